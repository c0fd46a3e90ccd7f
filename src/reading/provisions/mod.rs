//! The sentences of a rule's text, by a grammar that a contract brings.
//!
//! `layout` cuts the text up, and the rules of the product `provision` read each piece whole or not at all.

mod layout;
mod nearest;
#[cfg(test)]
mod tests;

use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::matcher::Search;
use crate::reading::engine::product::Match;
use crate::reading::engine::shape::Fit;
use crate::reading::model::{Provision, Tree};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Prepared, Token};
use layout::Piece;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

const MOST_BYTES: usize = 20_000;
const LONGEST_SENTENCE: usize = 80;
const STEPS_A_SENTENCE: usize = 600_000;
const STEPS_A_TEXT: usize = 6_000_000;
const LONGEST_CUE: usize = 12;
/// Products that put other words in place of theirs, each in one pass, before a sentence is read.
const REWORDINGS: [&str; 2] = ["rewording", "recasting"];

thread_local! {
    /// The last grammar that was compiled. A game has one, which seldom changes.
    static COMPILED: RefCell<Option<(String, Rc<Lexicon>)>> = const { RefCell::new(None) };
}

struct Reader {
    lexicon: Rc<Lexicon>,
    steps: Cell<usize>,
}

pub fn read(grammar: &str, text: &str) -> Result<(Vec<Provision>, usize), String> {
    if text.len() > MOST_BYTES {
        return Ok((Vec::new(), 0));
    }
    let (reader, source) = (Reader { lexicon: compiled(grammar)?, steps: Cell::new(0) }, Prepared::new(text));
    let mut read = Vec::new();
    for piece in layout::pieces(&source.tokens()) {
        read.extend(reader.sentences_of(&piece));
    }
    // Advice comes last, so that it never takes the steps that a sentence needs.
    let provisions =
        read.into_iter().map(|(words, provision)| reader.with_advice(&words, provision)).collect();
    Ok((provisions, reader.steps.get()))
}

fn compiled(grammar: &str) -> Result<Rc<Lexicon>, String> {
    if let Some((_, lexicon)) = COMPILED.with_borrow(Clone::clone).filter(|(known, _)| known == grammar) {
        return Ok(lexicon);
    }
    let mut lexicon = Lexicon::default();
    lexicon.own.add(grammar).map_err(|fault| format!("in sentences/: {fault}"))?;
    let lexicon = Rc::new(lexicon);
    COMPILED.set(Some((grammar.into(), lexicon.clone())));
    Ok(lexicon)
}

impl Reader {
    fn sentences_of<'a>(&self, piece: &Piece<'a>) -> Vec<(Vec<Token<'a>>, Provision)> {
        let read = |words: &[Token<'a>], is_item| {
            let (meaning, cues) = (self.meaning(words), self.cues(words));
            let (text, paragraph) = (words.written(), piece.paragraph);
            (words.to_vec(), Provision { text, paragraph, is_item, meaning, cues, ..Provision::default() })
        };
        if piece.is_heading {
            let (words, heading) = read(piece.words.past("#"), false);
            let is_telling = self.tree("telling-heading", &words).is_some();
            return Vec::from_iter(is_telling.then_some((words, Provision { meaning: None, ..heading })));
        }
        let whole = read(&piece.whole(), piece.is_governed);

        if whole.1.meaning.is_some() {
            return vec![whole];
        }
        let is_divisible = piece.items.iter().all(|item| item.trimmed().last_word() != "or")
            && self.tree("governing-lead", &layout::opened(piece.words.trimmed())).is_none();
        let parts: Vec<_> = match piece.items.as_slice() {
            [] => piece.lines().iter().map(|line| read(line, piece.is_governed)).collect(),
            items if is_divisible => items.iter().map(|item| read(&piece.with(item), false)).collect(),
            _ => Vec::new(),
        };
        let understood = parts.iter().filter(|(_, part)| part.meaning.is_some()).count();
        // Lines with no full stops are sentences only if each reads as one.
        if understood > 0 && (understood == parts.len() || !piece.items.is_empty()) {
            parts
        } else {
            vec![whole]
        }
    }

    /// A colon after a lead-in may stand where no pattern has one.
    fn meaning(&self, written: &[Token]) -> Option<Tree> {
        let words = layout::opened(written);
        let words = words.short_of(".|!|;|,|and").to_vec();
        let words = REWORDINGS.iter().fold(words, |words, product| self.reworded(product, &words));
        let words = words.past(",").short_of(",");
        let plain: Vec<Token> = words.iter().filter(|token| token.word != ":").copied().collect();
        let without_colons = || self.tree("provision", &plain);
        self.tree("provision", words).or_else(|| words.has(":").then(without_colons)?)
    }

    fn reworded<'a>(&'a self, product: &'static str, mut rest: &[Token<'a>]) -> Vec<Token<'a>> {
        let mut words = Vec::new();
        while let Some(first) = rest.first() {
            let found = self
                .opening(product, rest.until(LONGEST_SENTENCE))
                .filter(|found| found.end > 0 && !found.is_tied);
            words.extend(found.as_ref().map_or_else(|| vec![*first], |found| found.tokens("as", rest)));
            rest = rest.onward(found.map_or(1, |found| found.end));
        }
        words
    }

    fn opening(&self, product: &'static str, words: &[Token]) -> Option<Match<'_>> {
        let mut search = Search::new(&self.lexicon, words, Fit::Strict).within(self.steps_left());
        let found = search.opening(product);
        self.steps.update(|steps| steps + search.steps_taken());
        found.filter(|_| !search.is_spent())
    }

    fn steps_left(&self) -> usize {
        STEPS_A_SENTENCE.min(STEPS_A_TEXT.saturating_sub(self.steps.get()))
    }

    fn cues(&self, written: &[Token]) -> Vec<Tree> {
        let words = layout::opened(written);
        let from = |product, at: usize| {
            let mut search = Search::new(&self.lexicon, words.between(at, at + LONGEST_CUE), Fit::Strict);
            let found = search.opening(product);
            self.steps.update(|steps| steps + search.steps_taken());
            found?.tree()
        };
        let mut cues: Vec<Tree> = from("opening-cue", 0).into_iter().collect();
        for cue in (0..words.len()).filter_map(|at| from("cue", at)) {
            cues.extend(Some(cue).filter(|cue| !cues.contains(cue)));
        }
        cues
    }

    fn tree(&self, product: &'static str, words: &[Token]) -> Option<Tree> {
        if words.is_empty() || words.len() > LONGEST_SENTENCE {
            return None;
        }
        let mut search = Search::new(&self.lexicon, words, Fit::Strict).within(self.steps_left());
        let found = search.whole(product);
        self.steps.update(|steps| steps + search.steps_taken());
        found.filter(|_| !search.is_spent())?.tree()
    }
}
