//! The lines of a play.

use crate::game::Outcome;
use crate::words::time::{self, Time};
use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::ValueEnum;
use regex::Regex;
use std::sync::LazyLock;

const INDENT: &str = "    ";
const ATTACH: &str = "@ ";
const MOST_OUTCOMES: usize = 100_000;

/// A line that starts a step, with the indented lines that continue it.
pub struct Line<'a> {
    pub number: usize,
    pub text: &'a str,
    pub continued: Vec<&'a str>,
}

pub enum Direction<'a> {
    Game(&'a str),
    Founder(String),
    Offices(Vec<String>),
    Rules(Vec<u64>),
    At(Time),
    Players(Vec<String>),
    Mail(Mail<'a>),
    /// `refusal` is words of the reason for which it must be refused. Any reason has the empty ones.
    Command {
        text: &'a str,
        refusal: Option<&'a str>,
    },
    Check(Check<'a>),
}

/// What must have come of one act.
#[derive(Clone)]
pub struct Expected<'a> {
    /// It had one of these.
    pub outcomes: Vec<Outcome>,
    /// Words that its reason has.
    pub reason: &'a str,
}

#[derive(Default)]
pub struct Mail<'a> {
    pub sender: &'a str,
    /// None means the main public forum.
    pub fora: Vec<&'a str>,
    pub name: Option<&'a str>,
    pub parent: Option<&'a str>,
    pub first_line: Option<&'a str>,
}

pub enum Check<'a> {
    Outcomes { mail: &'a str, expected: Vec<Expected<'a>> },
    Intent { position: usize, status: &'a str },
    Report { name: &'a str, words: &'a str, is_present: bool },
    Told { who: &'a str, words: &'a str, is_present: bool },
    Count { owner: &'a str, asset: &'a str, wanted: &'a str },
    Switch { holder: &'a str, switch: &'a str, wanted: &'a str },
}

pub fn lines(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    for (text, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let is_blank = text.trim().is_empty();
        match lines.last_mut() {
            Some(last) if is_blank || text.starts_with(INDENT) => {
                last.continued.push(text.get(INDENT.len()..).unwrap_or_default())
            }
            _ if is_blank || text.starts_with('#') => {}
            _ => lines.push(Line { number, text: text.trim_end(), continued: Vec::new() }),
        }
    }
    lines
}

/// The groups of a pattern that matches the whole text. One that took no part is empty.
macro_rules! groups {
    ($pattern:literal, $text:expr) => {{
        static PATTERN: LazyLock<Option<Regex>> =
            LazyLock::new(|| Regex::new(concat!("^", $pattern, "$")).ok());
        let found = PATTERN.as_ref().and_then(|pattern| pattern.captures($text));
        found.map(|found| std::array::from_fn(|group| found.get(group + 1).map_or("", |part| part.as_str())))
    }};
}

impl<'a> Line<'a> {
    pub fn step(&self) -> Result<Direction<'a>> {
        let (word, rest) = self.text.split_once(' ').unwrap_or((self.text, ""));
        let step = match word {
            "game" => Direction::Game(rest.trim()),
            "options" => match words(rest)?.as_slice() {
                [flag, founder] if flag == "--founder" => Direction::Founder(founder.clone()),
                pairs
                    if !pairs.is_empty()
                        && pairs.chunks(2).all(|pair| matches!(pair, [flag, _] if flag == "--office")) =>
                {
                    Direction::Offices(pairs.iter().skip(1).step_by(2).cloned().collect())
                }
                _ => bail!("the options are --founder NAME, or else --office NAME for each office"),
            },
            "rules" => Direction::Rules(
                rest.split_whitespace()
                    .map(str::parse)
                    .collect::<Result<_, _>>()
                    .context("`rules` takes numbers")?,
            ),
            "at" => Direction::At(time::parse(rest.trim()).map_err(|why| anyhow!(why))?),
            "players" => Direction::Players(words(rest)?),
            "$" => Direction::Command { text: rest, refusal: None },
            "!" => {
                let (reason, text) = leading_reason(rest)?;
                Direction::Command { text, refusal: Some(reason) }
            }
            "=" => Direction::Check(Check::Outcomes { mail: "", expected: outcomes(rest)? }),
            "?" => Direction::Check(question(rest)?),
            _ => return mail(self.text).map(Direction::Mail),
        };
        if !matches!(step, Direction::Command { .. })
            && self.continued.iter().any(|line| !line.trim().is_empty())
        {
            bail!("an indented line follows, but only a mail or a command can be continued");
        }
        Ok(step)
    }

    /// The paths of the files that a mail attaches.
    pub fn attachments(&self) -> impl Iterator<Item = &'a str> {
        self.continued.iter().filter_map(|line| line.strip_prefix(ATTACH)).map(str::trim)
    }

    /// A mail's text. `read` gives that of an included file.
    pub fn body(&self, first_line: Option<&str>, read: &dyn Fn(&str) -> Result<String>) -> Result<String> {
        let more = self
            .continued
            .iter()
            .filter(|line| !line.starts_with(ATTACH))
            .map(|line| line.strip_prefix("< ").map_or_else(|| Ok((*line).into()), read));
        let lines: Vec<String> =
            first_line.map(|line| Ok(line.into())).into_iter().chain(more).collect::<Result<_>>()?;
        Ok(lines.join("\n").trim_end().into())
    }
}

/// Splits as a shell does.
pub fn words(text: &str) -> Result<Vec<String>> {
    shlex::split(text).context("a quotation mark is not closed")
}

fn mail(text: &str) -> Result<Mail<'_>> {
    let parts = groups!(r"([^:]+?)(?: to ([\w+-]+))?(?: as (\w+))?(?: re (\w+))?:(?: (.*))?", text);
    let [sender, fora, name, parent, first_line] =
        parts.context("this is not a line of a play; a mail is \"Ada: I register.\"")?;
    let given = |part| Some(part).filter(|part: &&str| !part.is_empty());
    let fora = fora.split('+').filter_map(given).collect();
    Ok(Mail { sender, fora, name: given(name), parent: given(parent), first_line: given(first_line) })
}

/// Parts "(a reason) the rest". No command or outcome starts with a bracket, so a text without one is all rest.
fn leading_reason(text: &str) -> Result<(&str, &str)> {
    let Some(inside) = text.trim_start().strip_prefix('(') else { return Ok(("", text)) };
    let mut depth = 1;
    let closes = |letter| {
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        depth == 0
    };
    let (reason, rest) = inside.split_once(closes).context("a reason's bracket is not closed")?;
    ensure!(!reason.trim().is_empty(), "the brackets name no reason");
    Ok((reason, rest))
}

fn outcomes(mut text: &str) -> Result<Vec<Expected<'_>>> {
    let mut expected = Vec::new();
    if text.trim() == "nothing" {
        return Ok(expected);
    }
    loop {
        let (item, rest) =
            text.find([',', '(']).and_then(|end| text.split_at_checked(end)).unwrap_or((text, ""));
        let (reason, rest) = leading_reason(rest)?;
        let (times, outcomes) = counted_outcomes(item.trim())?;
        expected.extend(std::iter::repeat_n(Expected { outcomes, reason }, times));
        if rest.trim().is_empty() {
            return Ok(expected);
        }
        text = rest.trim_start().strip_prefix(',').context("a comma must follow a reason")?;
    }
}

/// Reads "2 failed|held".
fn counted_outcomes(item: &str) -> Result<(usize, Vec<Outcome>)> {
    let (times, choices) = item.rsplit_once(' ').unwrap_or(("1", item));
    let times: usize = times
        .parse()
        .ok()
        .filter(|times| *times <= MOST_OUTCOMES)
        .with_context(|| format!("{times} is not a count of acts"))?;
    let outcome = |name| {
        Outcome::from_str(name, true).map_err(|_| anyhow!("{name:?} is not done, failed, held or void"))
    };
    Ok((times, choices.split('|').map(outcome).collect::<Result<_>>()?))
}

fn question(text: &str) -> Result<Check<'_>> {
    Ok(if let Some([position, status]) = groups!(r"intent (\d+) is (\w+)", text) {
        Check::Intent { position: position.parse()?, status }
    } else if let Some([mail, wanted]) = groups!(r"mail (\w+) is (.+)", text) {
        Check::Outcomes { mail, expected: outcomes(wanted)? }
    } else if let Some([name, verb, words]) = groups!(r"report (\S+) (says|omits) (.+)", text) {
        Check::Report { name, words, is_present: verb == "says" }
    } else if let Some([who, not, words]) = groups!(r"(.+?) is (not )?told (.+)", text) {
        Check::Told { who, words, is_present: not.is_empty() }
    } else if let Some([owner, wanted, asset]) = groups!(r"(.+?) has ([\d.]+) (.+)", text) {
        Check::Count { owner, asset, wanted }
    } else if let Some([holder, switch, wanted]) = groups!(r"(.+?)'s (.+?) is (.+)", text) {
        Check::Switch { holder, switch, wanted }
    } else {
        bail!(
            "this is not a question; ask \"Ada has 2 Coin\" or \"Ada's HP is 8\", or see docs/authors/plays.md"
        )
    })
}
