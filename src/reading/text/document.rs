//! Finds the text that a sentence announces: in braces, between rules, indented, or just below.

use super::span::{Span, is};
use super::token::{CITATION, Class, Gap, Prepared, SCISSORS, Token, is_stroke};
use super::{lines, sentence, unmarked};
use crate::reading::english::heading_signs;
use crate::words::text::one_line;

/// How far past its sentence a document in braces may start, in tokens.
const FARTHEST: usize = 400;
const MOST_RULES: usize = 50;
const MOST_HEADINGS: usize = 12;
/// What may stand before the first token of a text, and is part of it. Marks of emphasis are no tokens.
pub const LEADING: [char; 4] = [' ', '\t', '*', '_'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// A statement: with nothing to bound it, one paragraph.
    Paragraph,
    /// With nothing to bound it, up to the sender's next act.
    Open,
    /// As `Open`, but never short of a line that changes a rule.
    Proposal,
}

pub struct Found<'a> {
    pub text: Token<'a>,
    pub start: usize,
    pub end: usize,
    /// Whether braces, rules or indentation show where it ends.
    pub bounded: bool,
    /// Why it may go on past `end`.
    pub doubt: Option<String>,
}

pub struct Page<'s, 'a> {
    whole: Token<'a>,
    pub tokens: &'s [Token<'a>],
    /// Where paragraphs, lines and rules start, so that no search for the next one walks the text.
    paragraphs: Vec<usize>,
    lines: Vec<usize>,
    rules: Vec<usize>,
    /// The lines that start as a clause of a proposal does, and those that start another proposal.
    orders: Vec<usize>,
    submissions: Vec<usize>,
    signatures: Vec<usize>,
}

fn next_of(places: &[usize], after: usize) -> Option<usize> {
    places.get(places.partition_point(|place| *place <= after)).copied()
}

impl<'s, 'a> Page<'s, 'a> {
    pub fn new(whole: Token<'a>, tokens: &'s [Token<'a>], signatures: Vec<usize>) -> Self {
        fn places(tokens: &[Token], is_wanted: impl Fn(&Token) -> bool) -> Vec<usize> {
            tokens.iter().enumerate().filter(|(_, token)| is_wanted(token)).map(|(at, _)| at).collect()
        }
        let lines = places(tokens, |token| token.starts_line());
        let opening = |words| {
            lines
                .iter()
                .copied()
                .filter(|at| {
                    tokens.onward(*at).opens(words)
                        && tokens.get(*at).is_some_and(|first| first.text != first.word)
                })
                .collect()
        };
        Self {
            whole,
            tokens,
            signatures,
            orders: opening("$orders"),
            submissions: opening("$act-headings|i submit|i propose|i also submit|i create"),
            paragraphs: places(tokens, |token| {
                token.gap == Gap::Paragraph || matches!(token.class, Class::Citation | Class::Rule)
            }),
            lines,
            rules: places(tokens, |token| token.class == Class::Rule),
        }
    }

    /// The number of blanks before a token that starts a line.
    pub fn indent(&self, index: usize) -> usize {
        let before = self
            .tokens
            .get(index)
            .filter(|token| token.starts_line())
            .and_then(|token| self.whole.text.get(..token.at));
        before.map_or(0, |before| {
            before
                .bytes()
                .rev()
                .map_while(|b| [(b' ', 1), (b'\t', 8)].iter().find(|blank| blank.0 == b).map(|blank| blank.1))
                .sum()
        })
    }

    pub fn cut(&self, start: usize, end: usize, bounded: bool) -> Option<Found<'a>> {
        let (first, last) = (self.tokens.between(start, end).first()?, self.tokens.until(end).last()?);
        let at = self.whole.text.get(..first.at)?.trim_end_matches(LEADING).len();
        let after = self.whole.text.get(last.end()..)?.trim_start_matches(['*', '_']);
        let span = at..self.whole.text.len() - after.len();
        let (text, word) = (self.whole.text.get(span.clone())?, self.whole.word.get(span)?);
        Some(Found {
            text: Token { at, gap: first.gap.max(Gap::Space), ..self.whole.spelt(text, word) },
            start,
            end,
            bounded,
            doubt: None,
        })
    }

    /// Whether a star stands against a token, with none to close it on that line.
    pub fn is_starred(&self, token: &Token) -> bool {
        let (before, rest) = self.whole.text.split_at_checked(token.at).unwrap_or_default();
        before.ends_with('*') && !rest.chars().take(80).take_while(|c| *c != '\n').any(|c| c == '*')
    }

    pub fn paragraph_start(&self, at: usize) -> usize {
        let before = self.paragraphs.partition_point(|start| *start <= at);
        self.paragraphs.get(before.wrapping_sub(1)).copied().unwrap_or(0)
    }

    pub fn paragraph_end(&self, start: usize) -> usize {
        next_of(&self.paragraphs, start).unwrap_or(self.tokens.len())
    }

    /// Whether the line of a token has no indentation.
    pub fn is_at_margin(&self, at: usize) -> bool {
        self.indent(self.line_start(at)) == 0
    }

    pub fn line_start(&self, at: usize) -> usize {
        self.lines.get(self.lines.partition_point(|start| *start <= at).wrapping_sub(1)).copied().unwrap_or(0)
    }

    pub fn is_signature(&self, at: usize) -> bool {
        self.signatures.binary_search(&at).is_ok()
    }

    /// Where a text starts that a signature stands above, with a rule between them.
    pub fn past_signature(&self, at: usize) -> usize {
        let end = self.line_end(at);
        let is_signed = self.tokens.onward(at).opens("-|~") && end - at <= 3;
        if is_signed && self.tokens.class(end) == Some(Class::Rule) { end } else { at }
    }

    pub(super) fn starts_order(&self, at: usize) -> bool {
        self.orders.binary_search(&at).is_ok()
    }

    pub fn has_rule_after(&self, at: usize) -> bool {
        next_of(&self.rules, at).is_some()
    }

    pub fn line_end(&self, start: usize) -> usize {
        next_of(&self.lines, start).unwrap_or(self.tokens.len())
    }

    /// The document that starts at `start`. `margin` is the indentation of the sentence before it.
    pub fn at(&self, start: usize, extent: Extent, margin: usize) -> Option<Found<'a>> {
        let whole = self.enclosed(start).filter(|found| extent == Extent::Paragraph || self.is_whole(found));
        whole.or_else(|| unmarked::text(self, start, extent, margin))
    }

    /// Braces below other words may hold only the first of several texts that those words quote.
    /// Those above a proposal's first clause hold only its title or a comment.
    fn is_whole(&self, found: &Found) -> bool {
        let is_headed =
            || found.text.text.lines().take_while(|line| !line.contains('{')).all(is_blank_or_labelled);
        let starts_anew = |next: &Token| next.gap == Gap::Paragraph && next.text != next.word;
        if self.starts_order(found.end) && !Prepared::new(found.text.text).tokens().has("$orders") {
            return false;
        }
        matches!(self.tokens.class(found.start), Some(Class::Block | Class::Rule))
            || !self.tokens.onward(found.end).opens("$prepositions|,|then|and by|and replace|change")
            || self.tokens.get(found.end).is_some_and(starts_anew) && is_headed() && !self.goes_on(found.end)
    }

    /// The first document in braces or between rules that stands on lines of its own after `start`.
    pub fn further(&self, start: usize, is_claimed: &dyn Fn(usize) -> bool) -> Option<Found<'a>> {
        let paragraph =
            if self.tokens.get(start)?.gap == Gap::Paragraph { start } else { self.paragraph_end(start) };
        let stands_alone = |index: &usize| {
            self.tokens
                .get(*index)
                .is_some_and(|token| token.class == Class::Block && (token.starts_line() || *index == start))
                && !is_claimed(*index)
                && self.tokens.word_before(*index) != ":"
        };
        let adjoining = [start, paragraph]
            .into_iter()
            .filter(|index| !is_claimed(*index))
            .find_map(|index| self.enclosed(index));
        if let Some(found) = adjoining {
            return Some(found).filter(|found| self.is_whole(found));
        }
        let is_label = |index: &usize| {
            self.tokens.get(*index).is_some_and(Token::starts_line)
                && self.tokens.onward(*index).opens("$heading-labels")
        };
        // Braces below a heading, or a clause such as "Amend Rule 7 by replacing", may hold only part of the text.
        let end = next_of(&self.orders, start.saturating_sub(1)).unwrap_or(usize::MAX).min(start + FARTHEST);
        let block = (start..end).take_while(|index| !is_label(index)).find(stands_alone)?;
        let leads_in = self
            .tokens
            .get(block.wrapping_sub(1))
            .filter(|_| block > paragraph)
            .is_some_and(|last| is(last.text, "$announcing"));
        let is_in_list = sentence::bullet(self.tokens.onward(paragraph)) > 0
            && sentence::bullet(self.tokens.onward(block + 1)) > 0;
        self.cut(block, block + 1, true).filter(|_| !leads_in && !is_in_list)
    }

    /// Any headings, then braces, brackets or rules.
    pub fn enclosed(&self, start: usize) -> Option<Found<'a>> {
        let mut line = start;
        for _ in 0..MOST_HEADINGS {
            let (first, end) = (self.tokens.get(line)?, self.line_end(line));
            let is_bracketed = first.class == Class::Aside
                && (first.text.starts_with("[[")
                    || self.paragraph_end(line) == end && end == self.tokens.len());
            let words = self.tokens.between(line, end);
            if first.class == Class::Block
                || (first.class == Class::Quote && first.inner().ends_with('.') || is_bracketed)
                    && end == line + 1
            {
                return self.cut(start, line + 1, true);
            } else if first.class == Class::Rule {
                return self.cut(start, self.closing_rule(line)?, true);
            } else if !heading_signs::is_labelled(words)
                && (line > start || !is_heading(words) || sentence::bullet(words) > 0)
            {
                return None;
            } else if words.last()?.class == Class::Block {
                return self.cut(start, end, true);
            }
            line = end;
        }
        None
    }

    /// The end of the rule that closes the one at `opening`, passing one that only underlines a heading.
    fn closing_rule(&self, opening: usize) -> Option<usize> {
        let first = self.tokens.get(opening)?;
        let later = self
            .rules
            .get(self.rules.partition_point(|place| *place <= opening)..)?
            .iter()
            .take(MOST_RULES)
            .copied();
        let like = |is_like: &dyn Fn(&Token) -> bool| {
            later.clone().filter(|at| self.tokens.get(*at).is_some_and(is_like)).collect::<Vec<_>>()
        };
        let same = Some(like(&|rule| rule.text == first.text)).filter(|same| !same.is_empty());
        let mut closers = same.unwrap_or_else(|| like(&|rule| closes(first, rule)));
        let last = closers.last().copied();
        closers.retain(|rule| Some(*rule) == last || !self.underlines_a_part(*rule));
        let mut closers = closers.into_iter();
        let closing = closers.next()?;
        let lines = lines::of(self.tokens.between(opening + 1, closing));
        let is_underline = lines.clone().all(is_heading);
        let is_label = |line: &[Token]| heading_signs::is_labelled(line) && !line.has("text");
        // A bare title may stand above the labels.
        let labels = lines.clone().skip(usize::from(is_underline && lines.clone().count() > 1));
        let has_text = || !labels.clone().all(is_label);
        closers
            .find(|last| {
                is_underline || self.goes_on(closing) && next_of(&self.orders, closing) < Some(*last)
            })
            .or_else(|| has_text().then_some(closing))
            .map(|last| last + 1)
    }

    /// "Part 2", above a rule and more clauses.
    fn underlines_a_part(&self, rule: usize) -> bool {
        let heading = self.tokens.between(self.paragraph_start(rule.saturating_sub(1)), rule);
        (1..=4).contains(&heading.len())
            && heading.class(0) == Some(Class::Word)
            && is_heading(heading)
            && self.goes_on(rule)
    }

    /// Whether a proposal has another clause from `here` on.
    pub(super) fn goes_on(&self, here: usize) -> bool {
        let next = |places| next_of(places, here.saturating_sub(1));
        next(&self.orders)
            .is_some_and(|order| next(&self.submissions).is_none_or(|submission| order < submission))
    }
}

/// "Title: Tea", "AI: 2" or a bare title, as against a sentence of the text.
pub fn is_heading(line: &[Token]) -> bool {
    let is_command =
        line.opens("amend|enact|repeal|create|replace|append|add|retitle|rename|set|i") && line.len() > 2;
    let is_sentence = is(line.last_word(), ".|:|,")
        || line.len() > 16
        || line.iter().any(|token| matches!(token.class, Class::Block | Class::Citation));
    heading_signs::is_labelled(line) || !(is_command || is_sentence)
}

fn is_blank_or_labelled(line: &str) -> bool {
    line.trim().is_empty() || heading_signs::is_labelled(&Prepared::new(line).tokens())
}

/// The words in a rule: "BEGIN PROPOSAL".
pub fn label<'a>(rule: &Token<'a>) -> &'a str {
    let words = rule.text.trim_start_matches(SCISSORS).trim_matches(|c| is_stroke(c) || c == ' ');
    if words.contains(char::is_alphabetic) { words } else { "" }
}

/// Whether a rule could close the text that another opens.
pub fn closes(opening: &Token, rule: &Token) -> bool {
    label(rule).trim_start_matches(|c: char| !c.is_alphabetic()).to_lowercase().starts_with("end")
        || rule.text == opening.text
        || label(rule).is_empty() && rule.text.chars().next() == opening.text.chars().next()
}

/// The text of a document, without what encloses it or its common indentation.
pub fn content(token: &Token) -> String {
    if token.class == Class::Quote && !token.text.contains("\n\n") {
        return one_line(token.inner());
    }
    unwrapped(token.inner())
}

pub fn unwrapped(text: &str) -> String {
    let source = Prepared::new(text);
    let whole = source.whole();
    let mut tokens = source.tokens();
    let mut text = text;
    for depth in 0..4 {
        match tokens.as_slice() {
            [only]
                if only.class == Class::Block
                    || depth == 0 && only.class == Class::Quote
                    || only.text.starts_with("[[")
                    || only.text.starts_with("[\n")
                    || only.text.starts_with('[')
                        && text.len() + 2 <= whole.text.len()
                        && whole.text.trim_start().starts_with("[[") =>
            {
                text = only.inner();
                tokens = only.inner_tokens();
            }
            [open, .., close]
                if depth == 0
                    && open.class == Class::Rule
                    && close.class == Class::Rule
                    && closes(open, close) =>
            {
                return unwrapped(text.get(open.end()..close.at).unwrap_or(""));
            }
            _ => break,
        }
    }
    dedent(text)
}

/// Without blank lines at either end, or the indentation that all lines share.
pub fn dedent(text: &str) -> String {
    let blanks = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let is_own = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with(CITATION);
    let margin = text.lines().filter(is_own).map(blanks).min().unwrap_or(0);
    let lines: Vec<_> =
        text.lines().map(|line| line.get(margin.min(blanks(line))..).unwrap_or("").trim_end()).collect();
    let lines = lines.join("\n");
    // Blanks after an opening brace are no indentation.
    let is_run_in = text.starts_with(' ') && !text.starts_with("  ");
    (if is_run_in { lines.trim() } else { lines.trim_matches('\n') }).into()
}
