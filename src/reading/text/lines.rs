//! Tells a line that the sender broke from one that a mail program wrapped.

use super::sentence::bullet;
use super::span::{Span, is};
use super::token::{Class, Gap, Token};
use crate::reading::english::words::{is_linking, is_talk, performative};
use std::ops::RangeInclusive;

/// The widths at which mail programs wrap a line, in bytes.
pub const WRAPPED: RangeInclusive<usize> = 60..=80;
/// In tokens.
const LONGEST: usize = 80;

pub fn of<'s, 'a>(run: &'s [Token<'a>]) -> impl DoubleEndedIterator<Item = &'s [Token<'a>]> + Clone {
    run.chunk_by(|_, next| !next.starts_line())
}

fn width(line: &[Token]) -> usize {
    line.first().zip(line.last()).map_or(0, |(first, last)| last.end() - first.at)
}

/// Whether a mail program may have ended a line for want of room for `next`.
pub fn may_be_wrapped(line: &[Token], next: &Token) -> bool {
    width(line) <= *WRAPPED.end() && width(line) + next.text.len() >= *WRAPPED.start()
}

/// Whether a line ends in a word that leads on to another.
pub fn dangles(line: &[Token]) -> bool {
    line.last().is_some_and(|last| is_linking(last.text))
        && line.before("do so|do that|support that|vote for|vote against").is_none()
}

/// The line that ends before `end`, unless it is very long.
fn above<'s, 'a>(tokens: &'s [Token<'a>], end: usize) -> &'s [Token<'a>] {
    let line = of(tokens.between(end.saturating_sub(LONGEST), end)).next_back();
    line.filter(|line| line.first().is_some_and(Token::starts_line)).unwrap_or_default()
}

/// Whether the line of a token starts with a bullet.
pub fn is_in_item(tokens: &[Token], at: usize) -> bool {
    let start = at + 1 - above(tokens, at + 1).len();
    start <= at && bullet(tokens.onward(start)) > 0
}

/// Whether the sender started the line at `at`. However narrow its lines, a mail program fills them, and leaves full stops.
fn is_started_by_hand(tokens: &[Token], at: usize, line: &[Token]) -> bool {
    let (above, [next, ..]) = (above(tokens, at), line) else { return false };
    let mut below = tokens.onward(at).iter().take(LONGEST).take_while(|token| token.gap < Gap::Paragraph);
    !above.is_empty()
        && !may_be_wrapped(above, next)
        && (width(above) + next.text.len() < width(line) || below.all(|token| token.word != "."))
}

fn opens_act(run: &[Token]) -> bool {
    run.word(0) == "i" && (performative(run.word(1)).is_some() || run.opens("i hereby|i also|i 'd like to"))
}

/// Other than the "I register" of "If I register".
fn has_act(run: &[Token]) -> bool {
    let start = if run.opens("$conditional|$temporal") { 2 } else { 0 };
    (start..run.len().min(LONGEST)).any(|at| opens_act(run.onward(at)))
}

/// Whether the sentence from `first` ends above the line at `at`. An act on a line of its own often has no full stop.
pub fn end_sentence(tokens: &[Token], first: usize, at: usize) -> bool {
    let (own, rest) = (tokens.between(first, at), tokens.onward(at));
    let ([start, .., last], [next, ..]) = (own, rest) else { return false };
    let is_capital = next.text.starts_with(char::is_uppercase) && next.text.ends_with(char::is_lowercase);
    if !is_capital && next.word != "i" || last.class == Class::Mark {
        return false;
    }
    let line = of(rest.until(LONGEST)).next().unwrap_or_default();
    let is_by_hand = is_started_by_hand(tokens, at, line);
    let is_prose =
        line.opens("$line-openers") && line.get(1).is_some_and(|second| second.text == second.word);
    let starts_anew = if next.word == "i" {
        let is_statement = is_by_hand && !start.starts_line() && is(tokens.word_before(first), ":|-");
        opens_act(line) && (is_statement || own.opens("i put|put me") || has_act(own))
    } else if line.opens("$prepositions|$conditional|$temporal|$joints") {
        is_prose || has_act(own) && has_act(line)
    } else {
        is_prose
            || is_by_hand && has_act(own) && performative(last.word).is_none() && !is_linking(line.word(1))
    };
    let goes_on = dangles(own)
        || is_talk(last.word) && !is_by_hand && own.word_before(own.len() - 1) != "as"
        || own
            .before("$naming|$reporting|$articles|$possessives|statement|statements|following|also|now")
            .is_some();
    starts_anew && !goes_on
}
