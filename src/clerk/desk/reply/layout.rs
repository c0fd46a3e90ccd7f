//! Undoes what a phone does to a reply: its punctuation, its wrapped lines and its sign-off.

use super::vocabulary::{self, CLOSINGS, DEVICES, LEAD_INS, RESERVATIONS, Verb, has, opening};
use crate::words::ids::StepId;

/// Mail programs wrap no line that is shorter.
const WRAPPED: usize = 58;

/// A word, and where it stands in its statement.
#[derive(Debug)]
pub struct Word<'a> {
    /// In lower case, without apostrophes.
    pub plain: String,
    /// Without the punctuation around it.
    pub written: &'a str,
    /// The statement from this word on, and after it.
    pub onward: &'a str,
    pub after: &'a str,
    /// Punctuation follows it.
    pub ends_clause: bool,
}

impl AsRef<str> for Word<'_> {
    fn as_ref(&self) -> &str {
        &self.plain
    }
}

impl Word<'_> {
    pub fn is_act(&self) -> bool {
        self.written.parse::<StepId>().is_ok()
    }

    /// Of an act, an entry or a message.
    pub fn is_id(&self) -> bool {
        self.is_act() || self.written.parse::<u64>().is_ok() || self.written.contains('@')
    }
}

pub fn words(text: &str) -> Vec<Word<'_>> {
    let is_mark = |c: char| c.is_ascii_punctuation() && c != '+' || ('\u{1f3fb}'..='\u{1f3ff}').contains(&c);
    let (mut words, mut onward) = (Vec::<Word>::new(), text);
    for piece in text.split_inclusive([' ', '\t', ',', ';', '&']) {
        let (bare, after) = (piece.trim_end(), onward.get(piece.len()..).unwrap_or_default());
        let (written, ends_clause) =
            (bare.trim_matches(is_mark), bare.ends_with([',', '.', ';', ':', '!', '?', '-']));
        if !written.is_empty() {
            words.push(Word {
                plain: written.to_lowercase().replace('\'', ""),
                written,
                onward,
                after,
                ends_clause,
            });
        } else if let Some(last) = words.last_mut() {
            last.ends_clause |= ends_clause;
        }
        onward = after;
    }
    words
}

/// Each is a line, with those that it was wrapped onto. `names` are the writer's.
pub fn statements(text: &str, names: &[String]) -> Vec<String> {
    let text = text
        .replace(['“', '”', '„', '«', '»'], "\"")
        .replace(['‘', '’'], "'")
        .replace("—always", "--always")
        .replace("—talk", "--talk")
        .replace("—why", "--why")
        .replace(['—', '–'], " - ")
        .replace('`', "");
    // The daemon's own words, quoted with no marks, follow the writer's first paragraph.
    let is_unmarked = text.lines().any(|line| line.starts_with("Reply \""));
    let text = text.trim().split("\n\n").next().filter(|_| is_unmarked).unwrap_or(&text);
    let lines: Vec<&str> =
        text.trim().lines().map(str::trim).filter(|line| !line.starts_with("# ")).collect();
    let end = (1..lines.len()).find(|at| begins_sign_off(&lines, *at, names)).unwrap_or(lines.len());
    let (mut statements, mut above) = (Vec::<String>::new(), "");
    for line in lines.into_iter().take(end) {
        match statements.last_mut() {
            _ if line.is_empty() => {}
            Some(statement) if runs_on(statement, above, line) => *statement += &format!(" {line}"),
            _ => statements.push(line.into()),
        }
        above = line;
    }
    statements
}

/// The command that a line starts with, after any lead-in, and the words that follow it.
fn command<'a, 'b>(mut words: &'a [Word<'b>]) -> Option<(Verb, &'a [Word<'b>])> {
    loop {
        if let Some((verb, length)) = vocabulary::verb_in(words) {
            return Some((verb, words.get(length..)?));
        }
        words = words.get(opening(words, LEAD_INS).or(words.first()?.is_act().then_some(1))?..)?;
    }
}

/// Whether some words surely start a command, even in the middle of a sentence that is being restated.
pub fn interrupts(words: &[Word]) -> bool {
    let Some(((verb, length), first)) = vocabulary::verb_in(words).zip(words.first()) else { return false };
    match verb {
        Verb::Why => first.onward.starts_with("--why") || first.plain != "because" && first.ends_clause,
        Verb::Teach => first.after.starts_with('"'),
        Verb::Yes | Verb::Dismiss | Verb::Void | Verb::Accept | Verb::Admit | Verb::Restate | Verb::Undo => {
            let rest = words.get(length..).unwrap_or_default();
            rest.first().is_some_and(Word::is_act) || opening(rest, "the rest|the other|the others").is_some()
        }
        _ => false,
    }
}

fn is_finished(line: &str) -> bool {
    line.ends_with(['.', '!', '?', '"'])
}

fn is_wrapped(line: &str) -> bool {
    line.chars().count() >= WRAPPED && !is_finished(line)
}

fn runs_on(statement: &str, above: &str, line: &str) -> bool {
    let (begun, next) = (words(statement), words(line));
    let text = (0..begun.len()).find_map(|at| match command(begun.get(at..)?)? {
        (Verb::Restate | Verb::Add | Verb::Why | Verb::Teach, text) => Some(text),
        _ => None,
    });
    let verb = vocabulary::verb_in(&next).map(|(verb, _)| verb);
    if interrupts(&next)
        || next.first().is_some_and(|first| first.is_act() && !is_wrapped(above) || first.plain == "why")
    {
        return false;
    }
    match text {
        Some(text) if text.iter().all(|word| word.is_id() || vocabulary::is(&word.plain, "it|as|to")) => {
            verb != Some(Verb::Help) && begun.last().is_none_or(|last| last.plain != "teach")
        }
        _ if above.is_empty() => false,
        _ if is_wrapped(above) => true,
        Some(_) if is_finished(above) => verb.is_none() && !is_name(line),
        Some(_) => verb.is_none_or(|verb| verb == Verb::Move) && !is_name(line),
        None => false,
    }
}

/// "Ada", "- A.", "Ada Lovelace".
fn is_name(line: &str) -> bool {
    let words = words(line);
    let is_capital = |word: &Word| word.written.starts_with(char::is_uppercase) && word.plain != "i";
    (1..=3).contains(&words.len()) && words.iter().all(is_capital)
}

fn begins_sign_off(lines: &[&str], at: usize, names: &[String]) -> bool {
    let Some(([.., above], rest @ [line, ..])) = lines.split_at_checked(at) else { return false };
    let first = words(line);
    let is_own = |word: &Word| word.plain.len() == 1 || names.contains(&word.plain);
    let begins = first.len() <= 5 && opening(&first, CLOSINGS).is_some()
        || first.len() <= 12 && has(&first, DEVICES)
        || is_name(line) && (above.is_empty() || line.starts_with(['-', '~']))
        || !first.is_empty() && first.iter().all(is_own);
    let says_more = |line: &&str| {
        let words = words(line);
        let is_afterthought = opening(&words, "i|ps|p.s").is_some() || has(&words, RESERVATIONS);
        command(&words).is_some()
            || words.iter().any(Word::is_act)
            || is_afterthought && !has(&words, DEVICES)
    };
    begins && !is_wrapped(above) && !rest.iter().any(says_more)
}
