//! A report as blocks, so that one template gives both the mail and the web page.
//! Published reports are kept in this form, so these types are a stored format.

use super::board::Board;
use super::history::{self, Event};
use super::table::Table;
use crate::words::text::{self, COLUMNS};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// A template's output is prose, with each block as JSON between two of these.
pub(super) const FENCE: char = '\u{1}';

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Document(pub Vec<Block>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "block", rename_all = "lowercase")]
pub enum Block {
    Banner {
        title: String,
        lines: Vec<String>,
    },
    /// What happened, for the opening of the report, the digest and the front page.
    Summary {
        text: String,
    },
    Heading {
        text: String,
        ratifies: Option<bool>,
        minor: bool,
    },
    Prose {
        text: String,
    },
    /// Somebody's own text, such as a rule's.
    Verbatim {
        text: String,
        indent: usize,
        /// Its lines keep their last blanks, and may be as wide as mail allows.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        is_exact: bool,
    },
    Table(Table),
    Facts(Table),
    Board(Board),
    History {
        events: Vec<Event>,
    },
    Footer {
        text: String,
    },
}

pub(super) fn fenced(part: &impl Serialize) -> String {
    format!("{FENCE}{}{FENCE}", serde_json::to_string(part).unwrap_or_default())
}

/// A template's output in order: each run of prose, and what was fenced after it.
pub(super) fn unfenced<T: DeserializeOwned>(output: &str) -> serde_json::Result<Vec<(&str, Option<T>)>> {
    let (mut pieces, mut parts) = (output.split(FENCE), Vec::new());
    while let Some(prose) = pieces.next() {
        parts.push((prose, pieces.next().map(serde_json::from_str).transpose()?));
    }
    Ok(parts)
}

impl Document {
    /// For a report of which only the text is known.
    pub fn of_text(text: &str) -> Self {
        Self(vec![Block::Verbatim { text: text.into(), indent: 0, is_exact: false }])
    }

    pub(super) fn parse(output: &str) -> serde_json::Result<Self> {
        let mut blocks = Vec::new();
        for (prose, block) in unfenced(output)? {
            let lines: Vec<&str> = prose.lines().map(str::trim_end).collect();
            let paragraphs = lines.split(|line| line.is_empty()).filter(|lines| !lines.is_empty());
            blocks.extend(paragraphs.map(|lines| Block::Prose { text: lines.join("\n") }));
            blocks.extend(block);
        }
        Ok(Self(blocks))
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for block in &self.0 {
            text += &block.text();
            text += if matches!(block, Block::Heading { .. }) { "\n" } else { "\n\n" };
        }
        text.trim_end().to_owned() + "\n"
    }

    pub fn summary(&self) -> Option<&str> {
        self.0.iter().find_map(|block| match block {
            Block::Summary { text } => Some(text.as_str()),
            _ => None,
        })
    }

    pub fn boards(&self) -> impl Iterator<Item = &Board> {
        self.0.iter().filter_map(|block| match block {
            Block::Board(board) => Some(board),
            _ => None,
        })
    }
}

impl Block {
    pub(super) fn text(&self) -> String {
        let rule = |mark: &str| mark.repeat(COLUMNS);
        match self {
            Self::Banner { title, lines } => {
                let lines = [title.to_uppercase()].into_iter().chain(lines.iter().cloned());
                let lines: Vec<String> = lines.map(|line| text::centred(&line)).collect();
                format!("{0}\n{1}\n{0}", rule("="), lines.join("\n"))
            }
            Self::Summary { text } | Self::Prose { text } => text::prose(text),
            Self::Heading { text, minor: true, .. } => format!("{}\n{}", text::prose(text), rule("-")),
            Self::Heading { text, ratifies, .. } => {
                let tag = ratifies.map(|is| if is { "(self-ratifying)" } else { "(does not self-ratify)" });
                format!("\n{}\n{}", text::tagged(&text.to_uppercase(), tag.unwrap_or_default()), rule("="))
            }
            Self::Verbatim { text, is_exact: true, .. } => text::as_it_came(text),
            Self::Verbatim { text, indent, .. } => text::indented(text, *indent),
            Self::Table(table) => table.text(),
            Self::Facts(table) => table.facts(),
            Self::Board(board) => board.text(),
            Self::History { events } => history::text(events),
            Self::Footer { text } => format!("{}\n{}", rule("-"), text::prose(text)),
        }
    }
}
