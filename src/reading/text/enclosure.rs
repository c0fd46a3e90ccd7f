//! Where a quotation or a bracket of an adopted text closes. Such a text quotes rules, which have quotations of their own.

use super::document::dedent;
use super::token::{Class, Token};
use crate::words::text::bullet;

/// In bytes. A longer run between apostrophes or round brackets is unlikely to be one enclosure.
const LONGEST_ASIDE: usize = 2000;

/// The length of the enclosure that `text` starts with, if it is ever closed.
pub fn length(text: &str) -> Option<usize> {
    let near = text.get(..text.floor_char_boundary(LONGEST_ASIDE))?;
    match text.chars().next()? {
        '{' => bracketed(text, '{', '}'),
        '[' => bracketed(text, '[', ']'),
        '(' => bracketed(near, '(', ')'),
        '«' => bracketed(text, '«', '»'),
        '<' => Some(text.find(">>")? + 2),
        '/' => Some(text.find("*/")? + 2),
        '\'' | '‘' | '`' => single_quoted(near),
        _ => quoted(text),
    }
}

fn bracketed(text: &str, opener: char, closer: char) -> Option<usize> {
    let mut depth = 0;
    let (at, _) = text.char_indices().find(|(_, c)| {
        depth += i32::from(*c == opener) - i32::from(*c == closer);
        depth == 0
    })?;
    Some(at + closer.len_utf8())
}

/// A straight mark opens an inner quotation if it stands before a word and after none.
fn quoted(text: &str) -> Option<usize> {
    let (mut depth, mut previous) = (0, ' ');
    for (at, c) in text.char_indices() {
        let end = at + c.len_utf8();
        if matches!(c, '"' | '“' | '”' | '„') {
            let is_before_word =
                text.get(end..)?.starts_with(|next: char| next.is_alphanumeric() || "(<[".contains(next));
            let is_after_none =
                previous.is_whitespace() || "([{/".contains(previous) || at == 1 && previous == '"';
            depth += if at == 0 || c != '”' && is_before_word && is_after_none { 1 } else { -1 };
            if depth == 0 {
                return Some(end);
            }
        }
        previous = c;
    }
    None
}

/// The mark of "players' votes" is passed over, since a word that joins no quotations follows it.
fn single_quoted(text: &str) -> Option<usize> {
    let closes = |at: usize, after: &str| {
        let next = after.split_whitespace().next().filter(|_| after.starts_with(' ')).unwrap_or_default();
        let is_plural = text.get(..at).is_some_and(|before| before.ends_with('s'))
            && next.starts_with(char::is_lowercase)
            && !["with", "by", "to", "and", "in", "from", "after", "before", "as"].contains(&next);
        !after.starts_with(char::is_alphanumeric) && !is_plural
    };
    let marks = text.char_indices().skip(1).filter(|(_, c)| matches!(c, '\'' | '’' | '`'));
    marks
        .map(|(at, c)| (at, at + c.len_utf8()))
        .find(|(at, end)| closes(*at, text.get(*end..).unwrap_or_default()))
        .map(|(_, end)| end)
}

/// The stroke of a line such as "-----" or "=== BEGIN ===".
pub fn fence(line: &str) -> Option<char> {
    let line = line.trim();
    let stroke = line.chars().next().filter(|stroke| "-=~`*_#\"'+".contains(*stroke))?;
    (line.chars().take_while(|c| *c == stroke).count() >= 3 && line.ends_with(stroke)).then_some(stroke)
}

/// The words of a text with their lines, and without what sets them off.
pub fn passage(token: &Token) -> String {
    let text = token.inner();
    if token.class == Class::Document && text.trim_start().starts_with('>') {
        let unmarked = text.lines().map(|line| line.trim_start().strip_prefix('>').unwrap_or(line));
        return dedent(&format!("\n{}", unmarked.collect::<Vec<_>>().join("\n")));
    }
    // A text that starts within a line has no indentation there, and its first break is where the mail was wrapped.
    let is_run_in = token.class == Class::Quote || !token.starts_line();
    match text.split_once('\n').filter(|(first, _)| is_run_in && !first.trim().is_empty()) {
        Some((first, rest)) => {
            let (first, second) = (first.trim(), rest.lines().next().unwrap_or_default());
            let rest = dedent(&format!("\n{rest}"));
            if second.trim().is_empty() {
                format!("{first}\n\n{rest}")
            } else if bullet(second).is_some() {
                format!("{first}\n{rest}")
            } else {
                format!("{first} {}", rest.trim_start())
            }
            .trim_end()
            .into()
        }
        None => dedent(&format!("\n{text}")),
    }
}
