//! A report's blocks made ready for `blocks.html`: links found, texts unwrapped, boards drawn.

use super::board::{Board, Picture};
use super::document::{Block, Document};
use super::history::Event;
use super::table::{Cell, Figure, Item, Table};
use crate::words::text;
use crate::words::text::width;
use crate::words::time::Time;
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

/// A text whose longest line is in this range was wrapped by a mailer or by hand.
const WRAPPED: std::ops::RangeInclusive<usize> = 50..=80;

/// The page or mail that a report is shown in.
pub trait Surroundings {
    fn holder_link(&self, _name: &str) -> Result<Option<String>> {
        Ok(None)
    }

    /// To the act behind a figure.
    fn figure_link(&self, _figure: &Figure) -> Result<Option<String>> {
        Ok(None)
    }

    fn act_link(&self, _id: &str, _time: Time) -> Result<Option<String>> {
        Ok(None)
    }

    /// `svg` to include, or the `src` of an image.
    fn picture(&self, picture: &Picture) -> Result<Value>;
}

/// `contract` is the title of the holder whose figures a table states when it names no other.
pub fn view(document: &Document, contract: &str, around: &dyn Surroundings) -> Result<Vec<Value>> {
    let block = |block: &Block| {
        Ok(match block {
            Block::Prose { text } => json!({ "block": "prose", "paragraphs": paragraphs(text, false) }),
            Block::Verbatim { text, .. } => {
                json!({ "block": "verbatim", "paragraphs": paragraphs(text, true) })
            }
            Block::Table(table) => {
                let numeric: Vec<bool> =
                    (0..table.columns()).map(|column| table.is_numeric(column)).collect();
                let rows = rows(table, contract, around, |_, column| table.header.get(column).cloned())?;
                json!({ "block": "table", "header": table.header, "numeric": numeric, "rows": rows })
            }
            Block::Facts(table) => {
                let label = |row: &[Cell], column| row.first().filter(|_| column > 0).map(Cell::text);
                json!({ "block": "facts", "rows": rows(table, contract, around, label)? })
            }
            Block::Board(board) => board_view(board, around)?,
            Block::History { events } => {
                let events: Result<Value> = events.iter().map(|event| event_view(event, around)).collect();
                json!({ "block": "history", "events": events? })
            }
            Block::Heading { text, ratifies, minor } => {
                let name = text.split_once(": ").map_or(text.as_str(), |(name, _)| name);
                let page = if *minor { around.holder_link(name)? } else { None };
                json!({ "block": "heading", "text": text, "ratifies": ratifies, "minor": minor, "page": page })
            }
            plain => serde_json::to_value(plain)?,
        })
    };
    document.0.iter().map(block).collect()
}

/// `name_at` gives the switch or asset that a cell states unless it says otherwise.
fn rows(
    table: &Table,
    contract: &str,
    around: &dyn Surroundings,
    name_at: impl Fn(&[Cell], usize) -> Option<String>,
) -> Result<Vec<Vec<Value>>> {
    let row = |cells: &Vec<Cell>| {
        let mut subject = None;
        let mut item = |column: usize, item: &Item| {
            let own = item.stands_for.as_ref().unwrap_or(&item.text);
            let page = around.holder_link(own)?;
            let holder = subject.as_deref().or(table.of.as_deref()).unwrap_or(contract);
            let figure = item.figure.clone().or_else(|| Some(Figure::named(&name_at(cells, column)?)));
            let figure =
                figure.map(|figure| if figure.holders.is_empty() { figure.of(holder) } else { figure });
            let act = figure
                .filter(|_| !item.text.is_empty())
                .map(|figure| around.figure_link(&figure))
                .transpose()?
                .flatten();
            if page.is_some() && subject.is_none() {
                subject = Some(own.clone());
            }
            Ok(json!({ "text": item.text, "act": act, "page": page }))
        };
        let cells = cells.iter().enumerate();
        cells
            .map(|(column, cell)| cell.0.iter().map(|one| item(column, one)).collect::<Result<Value>>())
            .collect()
    };
    table.rows.iter().map(row).collect()
}

pub fn board_view(board: &Board, around: &dyn Surroundings) -> Result<Value> {
    let picture = |picture: &Picture| {
        let shown = around.picture(picture)?;
        Ok(json!({ "shown": shown, "width": picture.width, "description": picture.description }))
    };
    let legend = |legend: super::board::Legend| {
        let page = if legend.is_piece { around.holder_link(&legend.name)? } else { None };
        Ok(json!({ "page": page, "legend": legend }))
    };
    Ok(json!({
        "block": "board", "title": board.title, "note": board.caption(),
        "pictures": board.picture().iter().map(picture).collect::<Result<Value>>()?,
        "key": board.legends().into_iter().map(legend).collect::<Result<Value>>()?,
    }))
}

fn event_view(event: &Event, around: &dyn Surroundings) -> Result<Value> {
    let page = event.actor.as_deref().map(|actor| around.holder_link(actor)).transpose()?;
    Ok(json!({ "event": event, "url": around.act_link(&event.id, event.time)?, "page": page }))
}

#[derive(Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Paragraph {
    /// Each line with its indent.
    Lines(Vec<(usize, String)>),
    /// It is aligned by hand.
    Fixed(String),
    /// A line of dashes or equals signs.
    Rule,
}

/// With `unwrap`, lines that were broken only to fit a mail are joined again, to fit a phone.
pub fn paragraphs(text: &str, unwrap: bool) -> Vec<Paragraph> {
    let all: Vec<&str> = text.lines().map(str::trim_end).collect();
    let widest = all.iter().map(|line| width(line)).max().unwrap_or(0);
    let unwrap = unwrap && WRAPPED.contains(&widest);
    let is_rule = |line: &&str| line.len() >= *WRAPPED.start() && line.chars().all(|c| "-=".contains(c));
    let paragraph = |lines: &[&str]| {
        if lines.iter().all(is_rule) {
            return Paragraph::Rule;
        } else if lines.iter().any(|line| line.trim_start().contains("    ")) {
            return Paragraph::Fixed(lines.join("\n"));
        }
        let continues = |last: &&str, line: &&str| {
            let word = line.split_whitespace().next().unwrap_or_default();
            // Wrapping by hand is ragged, so allow for a few spare columns.
            unwrap && width(last) + width(word) + 6 > widest && text::bullet(line).is_none()
        };
        let joined = |run: &[&str]| {
            let indent = run.first().map_or(0, |first| text::indent_of(first));
            (indent.min(12), run.iter().map(|line| line.trim_start()).collect::<Vec<_>>().join(" "))
        };
        Paragraph::Lines(lines.chunk_by(continues).map(joined).collect())
    };
    let blocks = all.split(|line| line.is_empty());
    blocks.flat_map(|lines| lines.chunk_by(|a, b| is_rule(a) == is_rule(b))).map(paragraph).collect()
}
