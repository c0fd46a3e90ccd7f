//! The greeting and the signature of a letter, which often stand right against its sentences.

use super::lines::{self, dangles, may_be_wrapped};
use super::sentence;
use super::span::{Span, is};
use super::token::{Class, Gap, Token};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::english::words::{is_clausal, performative};

/// In tokens.
const LONGEST_GREETING: usize = 8;
const LONGEST_SIGNATURE: usize = 24;
const LONGEST_FAREWELL: usize = 12;

/// Makes each a paragraph of its own, and gives the places at which signatures start.
pub fn set_apart(tokens: &mut [Token], lexicon: &Lexicon) -> Vec<usize> {
    let greeting =
        lines::of(tokens.until(LONGEST_GREETING)).next().filter(|line| lexicon.fits("greeting", line));
    let below_greeting = greeting.map(<[_]>::len).filter(|length| *length < LONGEST_GREETING);
    let is_end =
        |token: &Token| token.class == Class::Citation || token.starts_line() && is(token.word, "ps|p.s");
    let mut start = 0;
    let signatures: Vec<usize> = tokens
        .split(is_end)
        .filter_map(|own| {
            let offset = start;
            start += own.len() + 1;
            Some(offset + signature(own, lexicon)?)
        })
        .collect();
    for at in signatures.iter().chain(&below_greeting) {
        tokens.get_mut(*at).into_iter().for_each(|first| first.gap = Gap::Paragraph);
    }
    signatures
}

/// Where the lines start with which the sender signs a stretch of eir own words.
fn signature(own: &[Token], lexicon: &Lexicon) -> Option<usize> {
    (own.len().saturating_sub(LONGEST_SIGNATURE).max(1)..own.len()).find(|at| {
        let (above, block) = own.split_at(*at);
        let Some(first) = block.first().filter(|first| first.starts_line()) else { return false };
        let is_short = lines::of(block).next().is_some_and(|line| line.len() <= LONGEST_FAREWELL);
        let Some(found) = is_short.then(|| lexicon.read("signature", block)).flatten() else { return false };
        let line = lines::of(above).next_back().unwrap_or_default();
        let is_apart = first.gap == Gap::Paragraph || ends_sentence(line, first);
        let is_item = sentence::bullet(block) > 0 && lines::of(above).any(|line| line.word(0) == first.word);
        let may_follow = match found.get("needs") {
            Some("paragraph") => first.gap == Gap::Paragraph,
            Some(_) => is_apart || lexicon.fits("whole-line", line) || is_whole(line, first),
            None => true,
        };
        let is_farewell =
            (first.gap, first.class) == (Gap::Paragraph, Class::Word) && block.opens("$sign-offs");
        may_follow && !is_item && (is_farewell || !dangles(line) && !is(line.last_word(), ":|,"))
    })
}

fn ends_sentence(line: &[Token], next: &Token) -> bool {
    match line {
        // "R." may be wrapped away from "Lee".
        [.., initial, dot] if dot.word == "." && initial.word.len() == 1 && initial.class == Class::Word => {
            !may_be_wrapped(line, next)
        }
        [.., last] => {
            is(last.word, ".|!|?|:)")
                || last.inner().len() < last.text.len() && last.inner().ends_with(['.', '!', '?'])
        }
        [] => false,
    }
}

/// Whether the sender, and no mail program, broke a line before `next`, and where a sentence could end.
fn is_whole(line: &[Token], next: &Token) -> bool {
    let [_, _, .., last] = line else { return false };
    let is_unfinished = is_clausal(last.word)
        || is(last.word, "$articles|$possessives|of|,|hereby|i")
        || performative(last.word).is_some();
    let is_final = last.class == Class::Number && last.text.len() > 3 || line.before("do so|%").is_some();
    !is_unfinished && (is_final || !may_be_wrapped(line, next))
}
