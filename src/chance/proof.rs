//! What is published with a draw, and how a reader gets the result again from that alone.

use super::beacon::{self, Beacon};
use super::{SeedSource, pick, sha256};
use crate::words::time;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use std::fmt;

const WIDTH: usize = 72;
const INDENT: &str = "  ";
const HEX_A_LINE: usize = 64;
/// Ends a line of a label that goes on below.
const BREAK: char = '\\';
/// In words.
const LONGEST_RESULT: usize = 40;
const FIRST_FIELD: &str = "Label";
const LAST_FIELD: &str = "Result";
const FIELDS: [&str; 9] =
    [FIRST_FIELD, "Source", "Commitment", "Round", "Signature", "Seed", "Sides", "Candidates", LAST_FIELD];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Proof {
    pub label: String,
    pub entropy: Entropy,
    pub seed: String,
    pub candidates: Candidates,
    pub result: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Candidates {
    /// The numbers from 1 to this.
    Sides(u64),
    Listed(Vec<String>),
}

/// What shows that nobody chose the seed after the deadline.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "source", rename_all = "lowercase")]
pub enum Entropy {
    Sealed { commitment: String },
    Drand { round: u64, signature: String },
}

impl Candidates {
    pub fn count(&self) -> u64 {
        match self {
            Self::Sides(sides) => *sides,
            Self::Listed(items) => items.len() as u64,
        }
    }

    pub fn get(&self, index: u64) -> Option<String> {
        match self {
            Self::Sides(sides) => (index < *sides).then(|| (index + 1).to_string()),
            Self::Listed(items) => items.get(usize::try_from(index).ok()?).cloned(),
        }
    }

    pub fn contains(&self, result: &str) -> bool {
        match self {
            Self::Sides(sides) => result.parse().is_ok_and(|side| (1..=*sides).contains(&side)),
            Self::Listed(items) => items.iter().any(|item| item == result),
        }
    }
}

impl Entropy {
    pub fn source(&self) -> SeedSource {
        match self {
            Self::Sealed { .. } => SeedSource::Sealed,
            Self::Drand { .. } => SeedSource::Drand,
        }
    }
}

impl Proof {
    /// Fails with the first thing that does not follow from the rest.
    pub fn check(&self) -> Result<()> {
        match &self.entropy {
            Entropy::Sealed { commitment } => {
                ensure!(sha256(&self.seed) == *commitment, "the seed's SHA-256 is not the commitment");
            }
            Entropy::Drand { round, signature } => {
                let due =
                    self.deadline().and_then(beacon::round_after).context("the label gives no deadline")?;
                ensure!(*round == due, "the first round after the deadline is {due}, not {round}");
                Beacon::verified(*round, signature)?;
                ensure!(
                    beacon::seed_of(signature)? == self.seed,
                    "the seed is not the SHA-256 of the signature"
                );
            }
        }
        let index = pick(&self.seed, &self.label, self.candidates.count());
        let drawn = self.candidates.get(index).context("there are no candidates")?;
        ensure!(drawn == self.result, "the formula gives {drawn}, not {}", self.result);
        Ok(())
    }

    /// What a proof that checks has shown, and what is left to the reader.
    pub fn finding(&self) -> String {
        let drawn = format!(
            "The result, {}, follows from the seed and its {} candidates.",
            self.result,
            self.candidates.count()
        );
        match &self.entropy {
            Entropy::Sealed { commitment } => {
                format!("{drawn} See that this commitment was published beforehand: {commitment}")
            }
            Entropy::Drand { round, .. } => {
                format!(
                    "{drawn} The seed is round {round} of drand's quicknet, the first after the deadline."
                )
            }
        }
    }

    /// The time in a duty's label: "game|luck/draw@2009-06-08T00:00:00Z|lotto|1".
    fn deadline(&self) -> Option<time::Time> {
        time::parse(self.label.split(['@', '|']).nth(2)?).ok()
    }

    /// Every proof in a text, though it be quoted, wrapped afresh or run into one line.
    pub fn all_in(text: &str) -> Result<Vec<Self>> {
        let lines = text.lines().map(|line| line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()));
        let text = lines.collect::<Vec<_>>().join("\n");
        let (mut proofs, mut fields, mut is_quoted) = (Vec::<Self>::new(), Fields::default(), false);
        let mut rest = text.as_str();
        for piece in text.split_inclusive(char::is_whitespace) {
            rest = rest.get(piece.len()..).unwrap_or_default();
            let word = piece.trim_end();
            match word.strip_suffix(':').filter(|name| FIELDS.contains(name) && !is_quoted) {
                Some(FIRST_FIELD) => fields.0 = vec![(FIRST_FIELD, Vec::new())],
                _ if fields.0.is_empty() || word.is_empty() => {}
                Some(LAST_FIELD) => proofs.push(std::mem::take(&mut fields).proof(proofs.last(), rest)?),
                Some(name) => fields.0.push((name, Vec::new())),
                None => {
                    if let Some((name, words)) = fields.0.last_mut() {
                        words.push(word);
                        is_quoted = *name == "Candidates"
                            && (is_quoted || word.starts_with(['\'', '"']))
                            && !word.ends_with(['\'', '"']);
                    }
                }
            }
        }
        Ok(proofs)
    }
}

/// Each field's name and words.
#[derive(Default)]
struct Fields<'a>(Vec<(&'a str, Vec<&'a str>)>);

impl Fields<'_> {
    fn joined(&self, name: &str, joint: &str) -> Result<String> {
        let (_, words) =
            self.0.iter().find(|field| field.0 == name).with_context(|| format!("a draw has no {name}"))?;
        Ok(words.join(joint))
    }

    fn entropy(&self) -> Result<Entropy> {
        Ok(match self.joined("Source", " ")?.as_str() {
            "sealed" => Entropy::Sealed { commitment: self.joined("Commitment", "")? },
            "drand" => Entropy::Drand {
                round: self.joined("Round", "")?.parse().context("a draw's Round is not a number")?,
                signature: self.joined("Signature", "")?,
            },
            other => bail!("a draw's Source is {other:?}, not sealed or drand"),
        })
    }

    /// A proof with no Source has the seed of the one `above`, as older reports have it. `rest` starts with its result.
    fn proof(&self, above: Option<&Proof>, rest: &str) -> Result<Proof> {
        let (entropy, seed) = match above.filter(|_| self.joined("Source", "").is_err()) {
            Some(above) => (above.entropy.clone(), above.seed.clone()),
            None => (self.entropy()?, self.joined("Seed", "")?),
        };
        let candidates = match self.joined("Sides", "") {
            Ok(sides) => sides.parse().ok().map(Candidates::Sides),
            Err(_) => shlex::split(&self.joined("Candidates", " ")?).map(Candidates::Listed),
        };
        let candidates = candidates.context("a draw's Sides or Candidates are garbled")?;
        // Whatever follows the result may have run onto its line, and a long result may have been wrapped.
        let words: Vec<&str> = rest.split_whitespace().take(LONGEST_RESULT).collect();
        let line = rest.lines().next().unwrap_or_default().trim().to_owned();
        let starts = (1..=words.len()).rev().filter_map(|count| Some(words.get(..count)?.join(" ")));
        let result = [line.clone()]
            .into_iter()
            .chain(starts)
            .find(|result| candidates.contains(result))
            .unwrap_or(line);
        Ok(Proof {
            label: self.joined(FIRST_FIELD, " ")?.replace(&format!("{BREAK} "), ""),
            entropy,
            seed,
            candidates,
            result,
        })
    }
}

impl Proof {
    /// One after another. Each is whole, so that it can be copied alone.
    pub fn listed(proofs: &[Self]) -> String {
        proofs
            .iter()
            .map(|proof| fmt::from_fn(|out| proof.write(out)).to_string())
            .collect::<Vec<_>>()
            .join("\n\n")
    }

    fn write(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let fits = FIRST_FIELD.len() + 2 + self.label.len() <= WIDTH;
        writeln!(out, "{FIRST_FIELD}:{}{}", if fits { " " } else { "\n  " }, broken(&self.label))?;
        writeln!(out, "Source: {}", self.entropy.source().name())?;
        match &self.entropy {
            Entropy::Sealed { commitment } => write_hex(out, "Commitment", commitment)?,
            Entropy::Drand { round, signature } => {
                writeln!(out, "Round: {round}")?;
                write_hex(out, "Signature", signature)?;
            }
        }
        write_hex(out, "Seed", &self.seed)?;
        match &self.candidates {
            Candidates::Sides(sides) => write!(out, "Sides: {sides}")?,
            Candidates::Listed(candidates) => write_list(out, candidates)?,
        }
        write!(out, "\n{LAST_FIELD}: {}", self.result)
    }
}

/// A label that is too wide for a page would be broken with no mark, and every letter of it counts.
fn broken(label: &str) -> String {
    let (mut text, mut column) = (String::new(), INDENT.len());
    for letter in label.chars() {
        if column >= WIDTH - 4 && letter != ' ' && INDENT.len() + label.len() > WIDTH {
            (text, column) = (format!("{text}{BREAK}\n{INDENT}"), INDENT.len());
        }
        text.push(letter);
        column += letter.len_utf8();
    }
    text
}

fn write_hex(out: &mut fmt::Formatter, name: &str, digits: &str) -> fmt::Result {
    writeln!(out, "{name}:")?;
    digits
        .as_bytes()
        .chunks(HEX_A_LINE)
        .try_for_each(|line| writeln!(out, "{INDENT}{}", String::from_utf8_lossy(line)))
}

fn write_list(out: &mut fmt::Formatter, candidates: &[String]) -> fmt::Result {
    write!(out, "Candidates:")?;
    let mut column = WIDTH;
    for candidate in candidates {
        let quoted = shlex::try_quote(candidate).unwrap_or_default();
        let gap = if column + 1 + quoted.len() > WIDTH { format!("\n{INDENT}") } else { " ".into() };
        column = quoted.len() + if gap == " " { column + 1 } else { INDENT.len() };
        write!(out, "{gap}{quoted}")?;
    }
    Ok(())
}
