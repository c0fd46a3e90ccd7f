//! The officer's decisions, and how they are written in a mail or a file: one to a line.

use super::Teaching;
use crate::words::time::{self, Time};
use anyhow::{Context, Result, anyhow, bail, ensure};

const VERBS: [&str; 10] =
    ["teach", "void", "dismiss", "accept", "admit", "restate", "add", "move", "undo", "why"];

/// An act is named by its id in the log; a message by that, or by its entry or Message-ID.
#[derive(Clone, Debug, PartialEq)]
pub enum Decision {
    Void(String),
    Dismiss(String),
    Accept(String),
    Restate {
        act: String,
        text: String,
    },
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
    pub teachings: Vec<Teaching>,
    /// The restated acts whose words are to mean the same from now on.
    pub always: Vec<String>,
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
            | Self::Admit(act)
            | Self::Restate { act, .. } => act.clone(),
            Self::Move { message, .. } | Self::Add { message, .. } => message.clone(),
            Self::Undo(ruling) => ruling.to_string(),
        }
    }
}

impl Written {
    /// `only` is the act that a line means if it names none.
    pub fn parse(text: &str, only: Option<&str>) -> Result<Self> {
        let (mut written, mut commands) = (Self::default(), Vec::<(usize, String, String)>::new());
        let mut runs_on = false;
        for (line, number) in text.lines().map(str::trim).zip(1..) {
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            let verb = first.trim_end_matches([':', '.']).to_lowercase();
            if line.is_empty() || line.starts_with('#') {
                runs_on = false;
            } else if VERBS.contains(&verb.as_str())
                && (!runs_on
                    || verb == "why"
                    || verb == "teach" && rest.starts_with(['"', '“'])
                    || is_id(rest.split(' ').next().unwrap_or_default()))
            {
                runs_on = ["restate", "add", "why", "teach"].contains(&verb.as_str());
                commands.push((number, verb, rest.trim().into()));
            } else if let Some((_, _, rest)) = commands.last_mut().filter(|_| runs_on) {
                // Mail programs wrap long lines.
                *rest = format!("{rest} {line}");
            } else {
                written.stray_lines.push(number);
            }
        }
        for (number, verb, rest) in commands {
            written.add(&verb, rest.trim(), only).with_context(|| format!("line {number}"))?;
        }
        Ok(written)
    }

    fn add(&mut self, verb: &str, rest: &str, only: Option<&str>) -> Result<()> {
        if verb == "why" {
            self.why = Some(rest.into());
            return Ok(());
        } else if verb == "teach" {
            self.teachings.push(teaching(rest)?);
            return Ok(());
        }
        let always = rest.strip_suffix("--always").filter(|_| verb == "restate");
        let rest = always.unwrap_or(rest).trim_end();
        let (first, after) = rest.split_once(char::is_whitespace).unwrap_or((rest, ""));
        let (id, rest) = match only {
            _ if is_id(first) => (bare(first), after.trim()),
            Some(only) => (only.into(), rest),
            None => bail!("`{verb}` needs the id of an act, such as 12.1"),
        };
        let text = || {
            let unquoted = rest
                .strip_prefix('"')
                .and_then(|rest| rest.strip_suffix('"'))
                .filter(|inner| !inner.contains('"'));
            Some(unquoted.unwrap_or(rest).to_owned())
                .filter(|text| !text.is_empty())
                .with_context(|| format!("`{verb}` needs the text of an act"))
        };
        self.always.extend(always.map(|_| id.clone()));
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

fn teaching(text: &str) -> Result<Teaching> {
    let (wording, meaning) = match text.split(['"', '“', '”']).map(str::trim).collect::<Vec<_>>()[..] {
        ["", wording, "--talk" | "talk"] => (wording, None),
        ["", wording, "" | "means", meaning, ""] => (wording, Some(meaning.into())),
        _ => bail!("write `teach \"WORDING\" \"SENTENCE\"` or `teach \"WORDING\" --talk`"),
    };
    Ok(Teaching { wording: wording.into(), meaning })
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
    fn a_wrapped_reply_gives_its_decisions_and_nothing_else() {
        let reply = "Hello.\n\nRestate 4.1 I join The Grid and\nmove north.\ndismiss 4.2, 4.3.\nWhy: it was\nclear.\n\nDo not void 4.4";
        let written = Written::parse(reply, None).unwrap();
        let restated =
            Decision::Restate { act: "4.1".into(), text: "I join The Grid and move north.".into() };
        assert_eq!(
            written.decisions,
            [restated, Decision::Dismiss("4.2".into()), Decision::Dismiss("4.3".into())]
        );
        assert_eq!((written.why.as_deref(), written.stray_lines), (Some("it was clear."), vec![1, 9]));
    }

    #[test]
    fn the_id_may_be_left_out_only_where_there_is_one_act() {
        assert_eq!(
            Written::parse("Dismiss.", Some("4.1")).unwrap().decisions,
            [Decision::Dismiss("4.1".into())]
        );
        assert!(format!("{:#}", Written::parse("\ndismiss", None).unwrap_err()).starts_with("line 2: "));
        assert!(Written::parse("void 4.1 unless Bo objects", None).is_err());
        assert!(Written::parse("Accept my apologies.", Some("4.1")).is_err());
    }
}
