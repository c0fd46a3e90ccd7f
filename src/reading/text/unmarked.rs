//! Finds the end of a text that no braces or rules enclose.

use super::document::{Extent, Found, Page};
use super::lines;
use super::sentence::{self, End, Sentence};
use super::span::Span;
use super::token::{Class, Gap, Token};
use crate::reading::clause::subjects;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::english::heading_signs;

/// How much of a sentence shows that it closes a letter, and of a paragraph that it is talk.
const CLOSING_WORDS: usize = 8;
const LONGEST_TALK: usize = 400;
/// In tokens. A longer sentence is no heading.
const LONGEST_HEADING: usize = 16;

/// A text, as far as it has been read.
struct Text<'p, 's, 'a> {
    page: &'p Page<'s, 'a>,
    start: usize,
    extent: Extent,
    /// The indentation of the sentence that announces it.
    margin: usize,
    is_indented: bool,
    /// It starts on the line of an item of a list.
    is_in_item: bool,
    /// It ends with its paragraph.
    is_statement: bool,
    /// Headings alone are no text, so what follows them is the text whatever it says.
    has_body: bool,
    last: Sentence<'s, 'a>,
}

/// The text that starts at `start`.
pub fn text<'a>(page: &Page<'_, 'a>, start: usize, extent: Extent, margin: usize) -> Option<Found<'a>> {
    let first =
        page.tokens.get(start).filter(|first| first.class != Class::Citation && !page.is_signature(start))?;
    let (last, second_line) = (sentence_at(page.tokens, start, extent), page.line_end(start));
    let is_labelled =
        |line: usize| heading_signs::is_labelled(page.tokens.between(line, page.line_end(line)));
    let has_title = last.next > second_line && (is_labelled(second_line) || page.starts_order(second_line));
    let is_statement = extent == Extent::Paragraph
        || !first.starts_line() && last.end == End::Stop && !has_title && !is_labelled(last.next);
    let mut text = Text {
        page,
        start,
        extent,
        margin,
        is_indented: page.indent(start) > margin,
        is_in_item: !first.starts_line() && lines::is_in_item(page.tokens, start),
        is_statement,
        has_body: is_statement || is_body(last, extent),
        last,
    };
    while let Some(token) = page.tokens.get(text.last.next) {
        let next = sentence_at(page.tokens, text.last.next, extent);
        if let Some(found) = text.ending_before(token, next) {
            return Some(found);
        }
        text.has_body |=
            is_body(next, extent) || next.words.len() > LONGEST_HEADING || next.words.opens("$orders");
        text.last = next;
    }
    page.cut(start, page.tokens.len(), false)
}

fn sentence_at<'s, 'a>(tokens: &'s [Token<'a>], at: usize, extent: Extent) -> Sentence<'s, 'a> {
    if matches!(tokens.class(at), Some(Class::Citation | Class::Rule)) {
        return Sentence { words: &[], written: &[], end: End::Open, bulleted: false, next: at + 1 };
    }
    sentence::at(tokens, at, &|line| {
        line.opens("$act-headings")
            || is_case_label(line)
            || extent == Extent::Paragraph && line.opens("$apart-from-statement")
    })
}

fn is_body(sentence: Sentence, extent: Extent) -> bool {
    sentence.end == End::Stop || extent == Extent::Open && (sentence.bulleted || sentence.words.has(","))
}

impl<'a> Text<'_, '_, 'a> {
    /// The whole text, if it ends before the sentence `next`, which starts with `token`.
    fn ending_before(&self, token: &Token, next: Sentence) -> Option<Found<'a>> {
        let Self { page, start, extent, last, .. } = *self;
        let (here, rest) = (last.next, page.tokens.onward(last.next));
        let is_apart = token.gap == Gap::Paragraph;
        let is_inset =
            page.indent(here) > self.margin || next.bulleted || self.is_indented && !token.starts_line();
        let goes_on = extent == Extent::Proposal && page.goes_on(here);
        let may_act = self.has_body
            && !is_inset
            && last.end != End::Colon
            && (token.starts_line() || self.is_statement || self.is_in_later_talk(here));
        let may_close = (is_apart || token.starts_line() && last.end == End::Stop) && !is_inset && !goes_on;

        let ends_by_layout = || {
            is_apart
                && (self.is_statement || self.is_indented && !is_inset)
                && !goes_on
                && !self.is_unfinished(token, next)
                || next.bulleted && self.is_in_item
        };
        let ends_by_words = || {
            let heads = |words| next.end == End::Colon && next.words.has(words);
            may_act && (rest.past("also|and|,").opens("$act-headings") || heads("$claim"))
                || extent == Extent::Open
                    && token.starts_line()
                    && !is_inset
                    && heads("for myself|my own|as myself")
                || extent == Extent::Paragraph && is_beside_statement(rest)
                || may_close && is_closing_talk(next.written)
        };
        let ends_own_words = || {
            token.class == Class::Citation && !goes_on && !self.takes_quotation(token)
                || is_apart && rest.opens("ps|p.s") && !goes_on
                || page.is_signature(here)
        };
        if is_end_mark(rest) {
            let line = page.tokens.between(here, page.line_end(here));
            let end = here + line.find("i").unwrap_or(line.len());
            page.cut(start, here, true).map(|found| Found { end, ..found })
        } else if ends_by_layout() || ends_by_words() {
            page.cut(start, here, true)
        } else if ends_own_words() {
            page.cut(start, here, false)
        } else if may_act && !goes_on && subjects::acts_anywhere(next.words) {
            page.cut(start, here, self.is_statement && token.starts_line())
        } else if may_act && may_close && extent == Extent::Proposal && (self.is_indented || is_apart) {
            let paragraph = page.tokens.between(here, page.paragraph_end(here)).until(LONGEST_TALK);
            let doubt = Lexicon::plain().read("authors-talk", paragraph)?.doubt();
            page.cut(start, here, false).map(|found| Found { doubt, ..found })
        } else {
            None
        }
    }

    fn is_unfinished(&self, token: &Token, next: Sentence) -> bool {
        let Self { page, last, .. } = *self;
        last.bulleted && next.bulleted
            || !self.has_body
                && (heading_signs::is_labelled(last.words) || page.enclosed(last.next).is_some())
            || last.end == End::Colon
                && token.class != Class::Citation
                && !is_case_label(page.tokens.onward(last.next))
    }

    /// Whether lines behind ">" only look quoted, and are part of it.
    fn takes_quotation(&self, quotation: &Token) -> bool {
        self.extent != Extent::Paragraph
            && (self.last.end == End::Open
                && (quotation.gap == Gap::Line || self.last.words.before("$announcing").is_some())
                || self.last.end == End::Colon
                || self.page.indent(self.last.next) > self.margin)
    }

    /// Whether a token is in a plain paragraph at the margin, below the first.
    fn is_in_later_talk(&self, at: usize) -> bool {
        let paragraph = self.page.paragraph_start(at);
        let words = self.page.tokens.onward(paragraph);
        paragraph > self.start
            && self.page.indent(paragraph) == 0
            && self.page.tokens.word_before(paragraph) != ":"
            && words.class(0) == Some(Class::Word)
            && !words.opens("$orders")
    }
}

pub fn is_case_label(line: &[Token]) -> bool {
    let label = line.past("my|caller 's");
    label.past("gratuitous").after("$case-labels").or(label.after("$case-labels")).is_some_and(|rest| {
        rest.opens(":") || [line, rest].iter().all(|run| run.first().is_some_and(Token::starts_line))
    })
}

/// Whether a run starts with the caller's arguments, opinion or choice of judge.
fn is_beside_statement(run: &[Token]) -> bool {
    let bracketed = run.first().filter(|first| first.class == Class::Aside).map(Token::inner_tokens);
    is_case_label(run) || bracketed.as_deref().unwrap_or(run).opens("$after-statement|$apart-from-statement")
}

/// "End Proposal".
fn is_end_mark(run: &[Token]) -> bool {
    let label = run.word(0).trim_matches(|c: char| !c.is_alphabetic());
    run.first().is_some_and(Token::starts_line)
        && (run
            .past("=|#|-|*")
            .opens("end =|end proposal|end of proposal|end contract|end of contract|end text")
            || matches!(run.class(0), Some(Class::Aside | Class::Rule))
                && (matches!(label, "end" | "cut here") || label.starts_with("end ")))
}

/// "Let me know what you think."
pub fn is_closing_talk(sentence: &[Token]) -> bool {
    Lexicon::plain().fits("closing", sentence.until(CLOSING_WORDS))
}
