//! Tells a line of a proposal's heading from a line of its text, or of talk.

use super::headings::{LONGEST_BARE_TITLE, LONGEST_LINE, opened};
use super::words::is_clausal;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::product::Match;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Prepared, Token, is_stroke};

const LONGEST_INDEXED: usize = 16;

/// "Title: Tea" or "(AI 2)".
pub fn is_labelled(line: &[Token]) -> bool {
    let is_labelled = |found: Match| found.get("bare").is_none();
    Lexicon::plain().read("heading-line", &opened(line.until(LONGEST_LINE))).is_some_and(is_labelled)
}

/// "Title: Tea" or "Tea (AI 2)".
pub fn gives_title_or_index(line: &str) -> bool {
    let source = Prepared::new(line.trim_matches(|c| c == '{' || c == ' ' || is_stroke(c)));
    let words = opened(source.tokens().until(LONGEST_LINE));
    Lexicon::plain().read("heading-line", &words).is_some_and(|found| {
        found.get("bare").is_none() && found.get("title").is_some()
            || found.span("fields", &words).has("ai|adoption index")
    })
}

/// Whether a later paragraph starts as a heading does, and is no part of a rule that the text sets out.
pub fn has_later_heading(text: &str) -> bool {
    let source = Prepared::new(text);
    let tokens = source.tokens();
    let paragraphs: Vec<_> = tokens.chunk_by(|_, next| next.gap < Gap::Paragraph).collect();
    let is_at_margin = |first: &Token| text.get(..first.at).is_some_and(|before| before.ends_with('\n'));
    paragraphs.iter().zip(paragraphs.iter().skip(1)).any(|(before, paragraph)| {
        paragraph.opens("$heading-labels")
            && paragraph.first().is_some_and(is_at_margin)
            && !(before.last_word() == ":" && before.has("rule|proposal|regulation|$orders"))
    })
}

/// "Title: Tea", or a few words with an adoption index.
pub fn may_head_a_proposal(line: &[Token]) -> bool {
    (line.iter().any(|token| token.class == Class::Aside || token.is_glued) || line.has("title|ai|a.i|index"))
        && (opened(line).opens("title :|proposal title :") || is_short_and_has_index(line))
}

/// Whether some words give an adoption index.
pub fn has_index(words: &[Token]) -> bool {
    let words = opened(words);
    let gives_index = |at| {
        Lexicon::plain()
            .read_opening("field", words.onward(at))
            .is_some_and(|found| found.get("ai").is_some())
    };
    (0..words.len()).filter(|at| is(words.word(*at), "ai|a.i|adoption")).any(gives_index)
}

fn is_short_and_has_index(line: &[Token]) -> bool {
    let is_prose =
        line.iter().filter(|token| token.class == Class::Word && token.text == token.word).count() > 3;
    line.len() <= LONGEST_INDEXED
        && !is_prose
        && !line.iter().any(|token| is_clausal(token.word))
        && has_index(line)
}

/// Whether a text starts with what looks like a heading that was not taken off.
pub fn keeps_a_heading(text: &str, has_title: bool) -> bool {
    let mut has_begun = false;
    text.lines().take(4).map(Prepared::new).any(|line| {
        let tokens = line.tokens();
        let order = tokens.until(LONGEST_LINE).find("$orders");
        let words = tokens.until(if has_begun { 0 } else { order.unwrap_or(LONGEST_LINE) });
        has_begun |= order.is_some();
        Lexicon::plain().fits("kept-heading", words) && !(has_title && words.until(3).has("title"))
            || words.last_word() != "." && words.len() <= LONGEST_BARE_TITLE && has_index(words)
            || words.iter().any(|token| token.text.starts_with('(') && has_index(&[*token]))
    })
}
