//! Finds the nearest wording that the grammar reads, for a sentence that it does not.

use super::{LONGEST_SENTENCE, Reader, layout};
use crate::reading::model::{Provision, Shortened};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Prepared, Token};
use std::collections::BTreeSet;

const MOST_TRIES: usize = 40;
const MOST_FOUND: usize = 3;
/// The share of their words that a sentence and an example must have in common.
const LEAST_LIKENESS: f64 = 0.3;

impl Reader {
    pub(super) fn with_advice(&self, words: &[Token], mut provision: Provision) -> Provision {
        if provision.meaning.is_none() && words.len() <= LONGEST_SENTENCE {
            provision.shortened = self.shortened(words.short_of(".|!"));
            provision.example = self.likest_example(words);
        }
        provision
    }

    /// Leaves out one stretch, which starts where a `side-phrase` does, or the sentence does.
    fn shortened(&self, words: &[Token]) -> Vec<Shortened> {
        let starts_phrase = |at: usize| {
            words.class(at) == Some(Class::Aside)
                || self.lexicon.read_opening("side-phrase", words.onward(at)).is_some()
        };
        let may_end = |at: usize| {
            at == words.len() || words.word(at) == "," || self.lexicon.is_reserved(words.word(at))
        };
        let mut cuts: Vec<(usize, usize)> = Vec::new();
        for start in (0..words.len()).filter(|at| *at == 0 || starts_phrase(*at)) {
            let ends =
                (start + 1..=words.len()).filter(|end| may_end(*end) && 2 * (end - start) <= words.len() + 2);
            cuts.extend(ends.map(|end| (start, end)));
        }
        cuts.sort_by_key(|(start, end)| end - start);
        let without = |(start, end): (usize, usize)| {
            let kept = [words.until(start), words.onward(end)].concat();
            let kept = kept.past(",").short_of(",");
            let meaning = self.meaning(kept)?;
            let mut text = kept.written() + ".";
            text.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
            Some(Shortened {
                text,
                without: words.between(start, end).past(",").short_of(",").written(),
                meaning,
            })
        };
        cuts.into_iter().take(MOST_TRIES).filter_map(without).take(MOST_FOUND).collect()
    }

    fn likest_example(&self, words: &[Token]) -> Option<String> {
        let vocabulary = |words: &[Token]| -> BTreeSet<String> {
            let words = layout::opened(words)
                .into_iter()
                .filter(|token| token.class == Class::Word && token.word.len() > 2 && token.word != "the");
            words.map(|token| token.word.trim_end_matches('s').to_owned()).collect()
        };
        let own = vocabulary(words);
        let offered = self.lexicon.own.examples.iter().filter(|(rule, _)| rule.starts_with("statement."));
        let scored = offered.map(|(_, example)| {
            let other = vocabulary(&Prepared::new(example).tokens());
            (2.0 * own.intersection(&other).count() as f64 / (own.len() + other.len()) as f64, example)
        });
        let near = scored.filter(|(likeness, _)| *likeness >= LEAST_LIKENESS);
        near.max_by(|left, right| left.0.total_cmp(&right.0)).map(|(_, example)| example.clone())
    }
}
