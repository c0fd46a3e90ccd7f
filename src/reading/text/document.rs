//! Finds the text that a sentence announces: in braces, between rules, indented, or just below.

use super::sentence::{self, End};
use super::span::{Span, is};
use super::token::{CITATION, Class, Gap, Prepared, Token};
use crate::reading::clause::subjects;
use crate::words::text::one_line;

/// How far past its sentence a document in braces may start, in tokens.
const FARTHEST: usize = 400;
const MOST_HEADINGS: usize = 12;
pub const ACT_HEADINGS: &str = "coe :|cfj :|proposal :";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// A statement: with nothing to bound it, one paragraph.
    Paragraph,
    /// With nothing to bound it, up to the sender's next act.
    Open,
}

pub struct Found<'a> {
    pub text: Token<'a>,
    pub start: usize,
    pub end: usize,
    /// Whether braces, rules or indentation show where it ends.
    pub bounded: bool,
}

pub struct Page<'s, 'a> {
    whole: Token<'a>,
    pub tokens: &'s [Token<'a>],
    /// Where paragraphs, lines and rules start, so that no search for the next one walks the text.
    paragraphs: Vec<usize>,
    lines: Vec<usize>,
    rules: Vec<usize>,
}

fn next_of(places: &[usize], after: usize) -> Option<usize> {
    places.get(places.partition_point(|place| *place <= after)).copied()
}

impl<'s, 'a> Page<'s, 'a> {
    pub fn new(whole: Token<'a>, tokens: &'s [Token<'a>]) -> Self {
        let places = |wanted: fn(&Token) -> bool| {
            (0..tokens.len()).filter(|at| tokens.get(*at).is_some_and(wanted)).collect()
        };
        Self {
            whole,
            tokens,
            paragraphs: places(|token| {
                token.gap == Gap::Paragraph || matches!(token.class, Class::Citation | Class::Rule)
            }),
            lines: places(|token| token.starts_line()),
            rules: places(|token| token.class == Class::Rule),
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
        let at = self.whole.text.get(..first.at)?.trim_end_matches([' ', '\t']).len();
        let (text, word) = (self.whole.text.get(at..last.end())?, self.whole.word.get(at..last.end())?);
        Some(Found { text: Token { text, word, at, ..self.whole }, start, end, bounded })
    }

    pub fn paragraph_end(&self, start: usize) -> usize {
        next_of(&self.paragraphs, start).unwrap_or(self.tokens.len())
    }

    pub fn line_end(&self, start: usize) -> usize {
        next_of(&self.lines, start).unwrap_or(self.tokens.len())
    }

    /// The document that starts at `start`. `margin` is the indentation of the sentence before it.
    pub fn at(&self, start: usize, extent: Extent, margin: usize) -> Option<Found<'a>> {
        self.enclosed(start).or_else(|| self.unenclosed(start, extent, margin))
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
        adjoining.or_else(|| {
            (start..start + FARTHEST).find(stands_alone).and_then(|index| self.cut(index, index + 1, true))
        })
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
                || (first.class == Class::Quote && first.text.ends_with(".\"") || is_bracketed)
                    && end == line + 1
            {
                return self.cut(start, line + 1, true);
            } else if first.class == Class::Rule {
                return self.cut(start, self.closing_rule(line)?, true);
            } else if !is_heading(words) {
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
        let closing = next_of(&self.rules, opening)?;
        let mut lines = self.tokens.between(opening + 1, closing).chunk_by(|_, next| !next.starts_line());
        Some(next_of(&self.rules, closing).filter(|_| lines.all(is_heading)).unwrap_or(closing) + 1)
    }

    fn unenclosed(&self, start: usize, extent: Extent, margin: usize) -> Option<Found<'a>> {
        let first = self.tokens.get(start).filter(|first| first.class != Class::Citation)?;
        let sentence_at = |at| sentence::at(self.tokens, at, &|line| line.opens(ACT_HEADINGS));
        let indented = self.indent(start) > margin;
        let mut previous = sentence_at(start);
        let is_statement = extent == Extent::Paragraph || !first.starts_line() && previous.end == End::Stop;
        // Headings alone are no text, so what follows them is the text whatever it says.
        let mut has_body = is_statement || previous.end == End::Stop;
        while let Some(token) = self.tokens.get(previous.next) {
            let (here, next) = (previous.next, sentence_at(previous.next));
            let rest = self.tokens.onward(here);
            let is_inset = self.indent(here) > margin || next.bulleted || indented && !token.starts_line();
            let may_act =
                has_body && !is_inset && previous.end != End::Colon && (token.starts_line() || is_statement);
            if is_closing(rest) {
                return self.cut(start, here, true).map(|found| Found { end: self.line_end(here), ..found });
            } else if token.gap == Gap::Paragraph && (is_statement || indented && !is_inset)
                || may_act && token.starts_line() && rest.opens(ACT_HEADINGS)
            {
                return self.cut(start, here, true);
            } else if token.class == Class::Citation || is_signed(rest) {
                return self.cut(start, here, false);
            } else if may_act && subjects::speaks(next.words) {
                return self.cut(start, here, is_statement && token.starts_line());
            }
            has_body |= next.end == End::Stop || next.words.len() > 16;
            previous = next;
        }
        self.cut(start, self.tokens.len(), false)
    }
}

/// "Title: Tea", "AI: 2" or a bare title, as against a sentence of the text.
pub fn is_heading(line: &[Token]) -> bool {
    let is_field = line.until(5).has(":|=") && line.opens("title|ai|adoption|ii|interest|author|co-author|co-authors|coauthor|coauthors|proposal|name|class|chamber|text");
    let is_command =
        line.opens("amend|enact|repeal|create|replace|append|add|retitle|rename|set|i") && line.len() > 2;
    let is_sentence = is(line.last_word(), ".|:|,")
        || line.len() > 16
        || line.iter().any(|token| matches!(token.class, Class::Block | Class::Citation));
    is_field || !(is_command || is_sentence)
}

/// "End Proposal".
fn is_closing(run: &[Token]) -> bool {
    let label = run.word(0).trim_matches(|c: char| !c.is_alphabetic());
    run.first().is_some_and(Token::starts_line)
        && (run.opens("end proposal|end of proposal|end contract|end of contract|end text")
            || matches!(run.class(0), Some(Class::Aside | Class::Rule))
                && (label == "end" || label.starts_with("end ")))
}

/// The last line, such as "-Ada".
fn is_signed(run: &[Token]) -> bool {
    run.len() <= 5 && run.opens("-|~") && run.first().is_some_and(|dash| dash.gap == Gap::Paragraph)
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
    for _ in 0..4 {
        match tokens.as_slice() {
            [only]
                if only.class == Class::Block
                    || only.class == Class::Quote
                    || only.text.starts_with("[[") =>
            {
                text = only.inner();
                tokens = only.inner_tokens();
            }
            [open, .., close]
                if open.class == Class::Rule
                    && close.class == Class::Rule
                    && text.len() == whole.text.len() =>
            {
                return unwrapped(
                    text.get(open.end()..close.at).unwrap_or("").trim_start_matches(['-', '=']),
                );
            }
            _ => break,
        }
    }
    dedent(&text.replace(CITATION, ""))
}

fn dedent(text: &str) -> String {
    let blanks = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let margin = text.lines().filter(|line| !line.trim().is_empty()).map(blanks).min().unwrap_or(0);
    let lines: Vec<_> = text.lines().map(|line| line.get(margin..).unwrap_or("").trim_end()).collect();
    lines.join("\n").trim().to_string()
}
