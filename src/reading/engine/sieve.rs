//! What a pattern needs of a run, worked out when it is compiled. It rules most runs out far sooner than a search would.

use super::pattern::{Node, Op};
use crate::reading::english::words::spellings;
use crate::reading::text::choices::WordFilter;
use crate::reading::text::token::Token;

/// Of the sets of words that a pattern needs, only the rarest few are looked for.
const MOST_NEEDS: usize = 3;
/// A pattern that forgives can do without these, and lets them be put in.
const SLACK: [&str; 6] = ["a", "an", "the", "my", ",", ":"];

type Need = WordFilter<32>;

#[derive(Clone, Debug, Default)]
pub struct Sieve {
    /// A run that fits has a word of each.
    needs: Vec<Need>,
    /// By step: the words that can come next, unless anything can.
    next_words: Vec<Option<WordFilter<2>>>,
}

impl Sieve {
    /// A pattern that `forgives` takes other spellings of its words, and can do without some.
    pub(super) fn needing(nodes: &[Node], forgives: bool) -> Self {
        let mut needs = needs(nodes, forgives);
        needs.sort_by_key(|words| commonness(words));
        let needs = needs.into_iter().take(MOST_NEEDS).map(|words| filter(words, forgives)).collect();
        Self { needs, next_words: Vec::new() }
    }

    pub(super) fn learn(&mut self, steps: &[Op], forgives: bool) {
        let slack = WordFilter::of(SLACK.into_iter().filter(|_| forgives));
        self.next_words = vec![None; steps.len()];
        // A fork back to the start of a repeat finds nothing there yet, and so lets anything through.
        for (step, op) in steps.iter().enumerate().rev() {
            let after = |step: &usize| self.next_words.get(*step).copied().flatten();
            let words = match op {
                Op::Word(word) if forgives && SLACK.contains(&word.as_str()) => None,
                Op::Word(word) => Some(slack.with(&filter([word.as_str()], forgives))),
                Op::Class(class) => Some(slack.with(&WordFilter::of(class.first_words()))),
                Op::Fork(targets) => {
                    targets.iter().try_fold(WordFilter::default(), |all, step| Some(all.with(&after(step)?)))
                }
                Op::Look { wanted: true, next } => after(&(step + 1)).or(after(next)),
                Op::Look { next, .. } => after(next),
                _ => None,
            };
            self.next_words.get_mut(step).into_iter().for_each(|own| *own = words);
        }
    }

    pub fn may_fit(&self, run: &[Token]) -> bool {
        self.needs.iter().all(|words| run.iter().any(|token| words.may_have(token.hash())))
    }

    /// Whether a step could take the word with this hash.
    #[inline]
    pub fn may_take(&self, step: usize, hash: u32) -> bool {
        !matches!(self.next_words.get(step), Some(Some(words)) if !words.may_have(hash))
    }
}

/// The sieves of up to 64 patterns, turned round so that one pass over a run tries them all. Each pattern has a bit.
#[derive(Debug)]
pub struct Sieves {
    /// Those that need no word.
    unsifted: u64,
    /// By a word's bit: the patterns whose rarest need it may meet.
    meets: Box<[u64; Need::BITS]>,
}

impl Sieves {
    pub fn of<'s>(sieves: impl Iterator<Item = &'s Sieve>) -> Self {
        let (mut unsifted, mut meets) = (0, Box::new([0; Need::BITS]));
        for (sieve, own) in sieves.zip((0..u64::BITS).map(|number| 1 << number)) {
            let Some(rarest) = sieve.needs.first() else {
                unsifted |= own;
                continue;
            };
            rarest
                .bits()
                .for_each(|bit| meets.get_mut(bit).into_iter().for_each(|patterns| *patterns |= own));
        }
        Self { unsifted, meets }
    }

    /// The patterns that the run may fit.
    pub fn passing(&self, run: &[Token]) -> u64 {
        let met = run.iter().filter_map(|token| self.meets.get(Need::bit_of(token.hash())));
        met.fold(self.unsifted, |all, patterns| all | patterns)
    }
}

fn filter<'w, const BLOCKS: usize>(words: impl AsRef<[&'w str]>, forgives: bool) -> WordFilter<BLOCKS> {
    let words = words.as_ref().iter().copied();
    let others: Vec<String> = words.clone().filter(|_| forgives).flat_map(spellings).collect();
    WordFilter::of(words).with(&WordFilter::of(others.iter().map(String::as_str)))
}

/// Sets of words, of each of which every match has one.
fn needs(nodes: &[Node], forgives: bool) -> Vec<Vec<&str>> {
    let mut all = Vec::new();
    for node in nodes {
        match node {
            Node::Word { word, .. } if forgives && SLACK.contains(&word.as_str()) => {}
            Node::Word { word, .. } => all.push(vec![word.as_str()]),
            Node::Class(class) => all.push(class.first_words().collect::<Vec<&str>>()),
            Node::Look { wanted: true, group } => all.extend(needs(std::slice::from_ref(group), forgives)),
            Node::Group { choices, optional: false } => match choices.as_slice() {
                [only] => all.extend(needs(only, forgives)),
                _ => {
                    let rarest = choices.iter().map(|choice| {
                        needs(choice, forgives).into_iter().min_by_key(|words| commonness(words))
                    });
                    all.extend(rarest.collect::<Option<Vec<_>>>().map(|sets| sets.concat()));
                }
            },
            _ => {}
        }
    }
    all
}

/// Short words are common.
fn commonness(words: &[&str]) -> usize {
    words.iter().map(|word| 1 << 8usize.saturating_sub(word.len())).sum()
}

#[test]
fn only_a_pattern_that_lacks_a_word_is_ruled_out() {
    use super::pattern::{Dialect, Pattern};

    let source = crate::reading::text::token::Prepared::new("well, tea is hot");
    let fits = |text| Pattern::compile(text, Dialect::Rule).unwrap().sieve.may_fit(&source.tokens());
    for text in
        ["... (ale|tea) ...", "... [ale] (jam)* tea", "... !(ale) <word>", "$hesitations ... &(hot) <word>"]
    {
        assert!(fits(text), "{text}");
    }
    for text in ["... (ale|jam) ...", "... tea ale", "... &(ale) <word>", "... $claim"] {
        assert!(!fits(text), "{text}");
    }
}
