//! How far a text runs that only its layout sets off.

use super::rules::Rules;
use crate::reading::text::enclosure::{self, fence};
use crate::reading::text::span::Span;
use crate::reading::text::token::Token;
use std::ops::Range;

/// A line at least this long, with the word after it, was broken by a mail program and not by choice.
const FULL_LINE: usize = 64;
/// How much of a line or paragraph shows what it is, in bytes.
const GLANCE: usize = 300;

/// The lines of an adopted text, by the offset of any byte in them.
#[derive(Clone, Copy)]
pub struct Lines<'r, 'a> {
    pub whole: Token<'a>,
    pub rules: &'r Rules<'a>,
}

impl<'a> Lines<'_, 'a> {
    pub fn text(&self, range: Range<usize>) -> &'a str {
        self.whole.text.get(range).unwrap_or_default()
    }

    pub fn rest(&self, at: usize) -> &'a str {
        self.text(at..self.len())
    }

    pub fn len(&self) -> usize {
        self.whole.text.len()
    }

    /// A part of it, as one token.
    pub fn cut(&self, range: Range<usize>) -> Token<'a> {
        let word = self.whole.word.get(range.clone()).unwrap_or_default();
        self.whole.spelt(self.text(range), word)
    }

    /// The first byte from `at` on that is no space.
    pub fn word_at(&self, at: usize) -> usize {
        self.len() - self.rest(at).trim_start().len()
    }

    /// The rest of the line.
    pub fn line(&self, at: usize) -> &'a str {
        let line = self.rest(at).split('\n').next().unwrap_or_default();
        self.rules.spend(line.len() / 64);
        line
    }

    /// The start of the line.
    fn before(&self, at: usize) -> &'a str {
        let before = self.text(0..at).rsplit('\n').next().unwrap_or_default();
        self.rules.spend(before.len() / 64);
        before
    }

    pub fn indent(&self, at: usize) -> usize {
        let blanks = self.before(at).chars().take_while(|c| c.is_whitespace());
        blanks.map(|blank| if blank == '\t' { 8 } else { 1 }).sum()
    }

    pub fn breaks(&self, gap: Range<usize>) -> usize {
        self.text(gap).matches('\n').count()
    }

    /// Whether the word at `next` would not have fitted on the line that ends at `end`.
    pub fn is_wrapped(&self, end: usize, next: usize) -> bool {
        let word = self.rest(next).split_whitespace().next().unwrap_or_default();
        self.breaks(end..next) == 1 && self.before(end).chars().count() + word.len() >= FULL_LINE
    }

    fn tokens(&self, at: usize, until: &str) -> Vec<Token<'a>> {
        let near = self.text(at..at + self.rest(at).floor_char_boundary(GLANCE));
        self.cut(at..at + near.find(until).unwrap_or(near.len())).inner_tokens()
    }

    pub fn line_opens(&self, product: &'static str, at: usize) -> bool {
        self.rules.opening(product, &self.tokens(at, "\n")).is_some()
    }

    /// Whether what starts here is written as a clause of a proposal is, and as a rule's own text is not.
    pub fn is_order(&self, product: &'static str, at: usize) -> bool {
        self.rest(at).starts_with(char::is_uppercase)
            && self.rules.opening(product, &super::changes::unglued(&self.tokens(at, "\n\n"))).is_some()
    }

    /// Whether a comment starts here, and has the rest of its last line to itself.
    pub fn is_comment(&self, at: usize) -> bool {
        let rest = self.rest(at);
        rest.starts_with("//")
            || rest.starts_with("/*")
            || rest.starts_with('[') && self.enclosure_end(at).is_none_or(|end| self.is_line_done(end))
            || self.is_labelled_talk(at)
    }

    /// A labelled comment or a signature, unless it says when the proposal takes effect.
    pub fn is_labelled_talk(&self, at: usize) -> bool {
        let is_dashed = self.rest(at).starts_with("--") && fence(self.line(at)).is_none();
        (is_dashed || self.line_opens("comment-label", at))
            && self.rules.opening("governing", &self.tokens(at, "\n\n")).is_none()
    }

    /// The end of the text between the fence at `start` and the next like it, and the end of that fence.
    pub fn fenced(&self, start: usize) -> Option<(Range<usize>, usize)> {
        let (stroke, first) = (fence(self.line(start))?, start + self.line(start).len());
        let mut at = self.word_at(first);
        while at < self.len() && fence(self.line(at)) != Some(stroke) {
            self.rules.spend(1);
            at = self.word_at(at + self.line(at).len());
        }
        (at < self.len()).then(|| (first..at, at + self.line(at).len()))
    }

    pub fn is_inset(&self, at: usize, margin: usize) -> bool {
        self.indent(at) > margin || self.rest(at).starts_with('>')
    }

    /// The end of the text that starts at `start`. `margin` is the indentation of the clause that announces it.
    pub fn end_of_text(&self, start: usize, margin: usize, is_inset: bool) -> usize {
        let (own_indent, is_marked) = (self.indent(start), self.rest(start).starts_with('>'));
        let (mut end, mut before_comments) = (start + self.line(start).trim_end().len(), None);
        loop {
            let next = self.word_at(end);
            let (opens_paragraph, is_within) =
                (self.breaks(end..next) > 1, is_inset && self.is_inset(next, margin));
            let is_level = is_within && (self.indent(next) >= own_indent || is_marked);
            let ends_sentence = opens_paragraph || self.text(start..end).ends_with(['.', '"', ':', ')']);
            let is_wrapped = !ends_sentence && self.is_wrapped(end, next);
            let is_comment = next < self.len() && ends_sentence && self.is_comment(next);
            let stops = next == self.len()
                || is_comment && !is_within
                || self
                    .line_opens(if is_level || is_wrapped { "plain-resumption" } else { "resumption" }, next)
                    && !(is_level && is_wrapped)
                || ends_sentence && self.is_order(if is_level { "rule-order" } else { "order" }, next)
                || opens_paragraph && !is_within && self.line_opens("section-heading", next)
                || opens_paragraph
                    && self.is_aside(next)
                    && (!is_inset || self.line_opens("comment-label", next + 1))
                || is_inset && !is_within && !self.is_spilt(end, next);
            if stops {
                return before_comments.unwrap_or(end);
            } else if is_comment && self.rest(next).starts_with('[') {
                before_comments = before_comments.or(Some(end));
                end = next + enclosure::length(self.rest(next)).unwrap_or(1);
                end += self.line(end).trim_end().len();
            } else if is_comment && opens_paragraph && !self.rest(next).starts_with("Note") {
                return before_comments.unwrap_or(end);
            } else {
                (end, before_comments) = (next + self.line(next).trim_end().len(), None);
            }
        }
    }

    fn is_aside(&self, at: usize) -> bool {
        self.rest(at).starts_with('(') && self.enclosure_end(at).is_some_and(|end| self.is_line_done(end))
    }

    /// Where the enclosure that opens at `at` ends, if it is ever closed.
    pub fn enclosure_end(&self, at: usize) -> Option<usize> {
        let length = enclosure::length(self.rest(at));
        self.rules.spend(length.unwrap_or(self.rest(at).len()) / 16);
        Some(at + length?)
    }

    fn is_line_done(&self, at: usize) -> bool {
        self.line(at).trim_matches([' ', '.']).is_empty()
    }

    /// Whether a line at the margin is only the end of an indented one.
    fn is_spilt(&self, end: usize, next: usize) -> bool {
        let is_item = crate::words::text::bullet(self.line(next)).is_some();
        let is_unfinished = self.breaks(end..next) == 1 && self.rest(next).starts_with(char::is_lowercase);
        !is_item && (self.is_wrapped(end, next) || is_unfinished)
    }

    /// Whether a text that nothing bounds may have run on into other clauses, or into talk.
    pub fn may_run_on(&self, text: Range<usize>, words: &[Token]) -> bool {
        let after = |mark: &'static str| {
            self.text(text.clone())
                .match_indices(mark)
                .map(move |(at, _)| self.word_at(text.start + at + mark.len()))
        };
        let is_one = words.onward(words.len().saturating_sub(4)).has("paragraph|sentence|line|item");
        let is_talk = |at: usize| self.rules.opening("talk", &self.tokens(at, "\n\n")).is_some();
        let first = self.text(text.clone()).split_once("\n\n").map(|(first, _)| first.trim_end());
        first.is_some_and(|first| {
            first.ends_with(char::is_alphanumeric) && !first.starts_with(char::is_uppercase)
        }) || after(". ")
            .any(|at| self.is_order("rule-order", at) || self.rest(at).starts_with('(') && is_talk(at + 1))
            || after("\n\n").any(|at| is_one && self.rest(at).starts_with(char::is_alphabetic) || is_talk(at))
    }
}
