//! The officer's decisions, and how they are written in a file: one to a line.

use crate::words::time::{self, Time};
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

const VERBS: [&str; 9] = ["void", "dismiss", "accept", "admit", "restate", "add", "move", "undo", "why"];

/// An act is named by its id in the log; a message by that, or by its entry or Message-ID.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Decision {
    Void(String),
    Dismiss(String),
    Accept(String),
    Restate {
        act: String,
        text: String,
    },
    /// The held act meant what is suggested for it.
    Adopt(String),
    Admit(String),
    /// With no time, to its stamp.
    Move {
        message: String,
        to: Option<Time>,
    },
    Add {
        message: String,
        text: String,
    },
    Undo(i64),
}

/// The decisions in a text, and their reason.
#[derive(Debug, Default, PartialEq)]
pub struct Written {
    pub decisions: Vec<Decision>,
    pub why: Option<String>,
    /// The number of each line that is none of those.
    pub stray_lines: Vec<usize>,
}

impl Decision {
    /// The act, message or ruling that it is about.
    pub fn subject(&self) -> String {
        match self {
            Self::Void(act)
            | Self::Dismiss(act)
            | Self::Accept(act)
            | Self::Adopt(act)
            | Self::Admit(act)
            | Self::Restate { act, .. } => act.clone(),
            Self::Move { message, .. } | Self::Add { message, .. } => message.clone(),
            Self::Undo(ruling) => ruling.to_string(),
        }
    }
}

impl Written {
    pub fn parse(text: &str) -> Result<Self> {
        let (mut written, mut commands) = (Self::default(), Vec::<(usize, String, String)>::new());
        let mut runs_on = false;
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let verb = first.trim_end_matches([':', '.']).to_lowercase();
            if line.is_empty() || line.starts_with('#') {
                runs_on = false;
            } else if VERBS.contains(&verb.as_str())
                && (!runs_on || verb == "why" || is_id(rest.split(' ').next().unwrap_or_default()))
            {
                runs_on = ["restate", "add", "why"].contains(&verb.as_str());
                commands.push((number, verb, rest.trim().into()));
            } else if let Some((_, _, rest)) = commands.last_mut().filter(|_| runs_on && verb != "teach") {
                // A long line may be wrapped.
                *rest = format!("{rest} {line}");
            } else {
                written.stray_lines.push(number);
            }
        }
        for (number, verb, rest) in commands {
            written.add(&verb, rest.trim()).with_context(|| format!("line {number}"))?;
        }
        Ok(written)
    }

    fn add(&mut self, verb: &str, rest: &str) -> Result<()> {
        if verb == "why" {
            self.why = Some(rest.into());
            return Ok(());
        }
        ensure!(!rest.ends_with("--always"), "a file of decisions cannot teach; use `nomicd teach`");
        let (first, rest) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        ensure!(is_id(first), "`{verb}` needs the id of an act, such as 12.1");
        let (id, rest) = (bare(first), rest.trim());
        let text = || {
            let unquoted = rest
                .strip_prefix(['"', '“'])
                .and_then(|rest| rest.strip_suffix(['"', '”']))
                .filter(|inner| !inner.contains(['"', '“']));
            Some(unquoted.unwrap_or(rest).to_owned())
                .filter(|text| !text.is_empty())
                .with_context(|| format!("`{verb}` needs the text of an act"))
        };
        match verb {
            "restate" => self.decisions.push(Decision::Restate { act: id, text: text()? }),
            "add" => self.decisions.push(Decision::Add { message: id, text: text()? }),
            "move" => {
                let to = (!rest.is_empty())
                    .then(|| time::parse(rest))
                    .transpose()
                    .map_err(|error| anyhow!(error))?;
                self.decisions.push(Decision::Move { message: id, to });
            }
            _ => {
                for word in [id.as_str()].into_iter().chain(rest.split_whitespace()) {
                    ensure!(
                        is_id(word),
                        "\"{word}\" is not an id; put the reason on a line that starts with `why`"
                    );
                    self.decisions.push(match verb {
                        "void" => Decision::Void(bare(word)),
                        "dismiss" => Decision::Dismiss(bare(word)),
                        "accept" => Decision::Accept(bare(word)),
                        "admit" => Decision::Admit(bare(word)),
                        _ => Decision::Undo(
                            bare(word).parse().with_context(|| format!("{word} is not a ruling's number"))?,
                        ),
                    });
                }
            }
        }
        Ok(())
    }
}

fn is_id(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_digit()) || word.contains(['@', '/'])
}

fn bare(id: &str) -> String {
    id.trim_end_matches(['.', ',', ':']).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wrapped_file_gives_its_decisions_and_nothing_else() {
        let file = "Hello.\n\nRestate 4.1 I join The Grid and\nmove north.\ndismiss 4.2, 4.3.\nWhy: it was\nclear.\n\nDo not void 4.4";
        let written = Written::parse(file).unwrap();
        let restated =
            Decision::Restate { act: "4.1".into(), text: "I join The Grid and move north.".into() };
        assert_eq!(
            written.decisions,
            [restated, Decision::Dismiss("4.2".into()), Decision::Dismiss("4.3".into())]
        );
        assert_eq!((written.why.as_deref(), written.stray_lines), (Some("it was clear."), vec![1, 9]));
    }

    #[test]
    fn a_line_names_its_acts_and_nothing_else() {
        assert!(format!("{:#}", Written::parse("\ndismiss").unwrap_err()).starts_with("line 2: "));
        assert!(Written::parse("void 4.1 unless Bo objects").is_err());
        assert!(Written::parse("restate 4.1 I run. --always").is_err());
    }
}
