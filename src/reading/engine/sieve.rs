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
    /// For each step, and then for the end.
    next: Vec<Next>,
}

/// What can come next at some step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Next {
    words: WordFilter<2>,
    /// The pattern may need no more words.
    may_end: bool,
}

impl Next {
    const ANY_WORD: Self = Self { words: WordFilter::ALL, may_end: false };
    const ANYTHING: Self = Self { may_end: true, ..Self::ANY_WORD };

    fn or(self, other: Self) -> Self {
        Self { words: self.words.with(&other.words), may_end: self.may_end || other.may_end }
    }
}

impl Sieve {
    /// A pattern that `forgives` takes other spellings of its words, and can do without some.
    pub(super) fn needing(nodes: &[Node], forgives: bool) -> Self {
        let mut needs = needs(nodes, forgives);
        needs.sort_by_key(|words| commonness(words));
        let needs = needs.into_iter().take(MOST_NEEDS).map(|words| filter(words, forgives)).collect();
        Self { needs, next: Vec::new() }
    }

    pub(super) fn learn(&mut self, steps: &[Op], forgives: bool) {
        let slack = WordFilter::of(SLACK.into_iter().filter(|_| forgives));
        let one_of = |words: &WordFilter<2>| Next { words: slack.with(words), may_end: false };
        let own = steps.iter().map(|op| match op {
            Op::Word(word) if forgives && SLACK.contains(&word.as_str()) => Next::ANYTHING,
            Op::Word(word) => one_of(&filter([word.as_str()], forgives)),
            Op::Class(class) => one_of(&WordFilter::of(class.first_words())),
            Op::Placeholder(_) | Op::Times => Next::ANY_WORD,
            Op::Gap | Op::Seen => Next::ANYTHING,
            Op::Fork(_) | Op::Look { .. } => Next::default(),
        });
        self.next = own.chain([Next { may_end: true, ..Next::default() }]).collect();
        // A repeat forks back to its start, which a first pass has yet to reach.
        while self.follow_forks(steps) {}
    }

    /// Says whether anything changed.
    fn follow_forks(&mut self, steps: &[Op]) -> bool {
        let mut has_changed = false;
        for (step, op) in steps.iter().enumerate().rev() {
            let at = |step: &usize| self.next.get(*step).copied().unwrap_or(Next::ANYTHING);
            let next = match op {
                Op::Fork(targets) => targets.iter().map(at).fold(Next::default(), Next::or),
                Op::Look { wanted: true, .. } if !self.takes_any_word(step + 1) => at(&(step + 1)),
                Op::Look { next, .. } => at(next),
                _ => continue,
            };
            has_changed |= self.next.get_mut(step).is_some_and(|own| std::mem::replace(own, next) != next);
        }
        has_changed
    }

    pub fn may_fit(&self, run: &[Token]) -> bool {
        self.needs.iter().all(|words| run.iter().any(|token| words.may_have(token.hash())))
    }

    /// Whether a step could take a token, or the end of the run. A pattern that `may_stop_short` can leave it over.
    #[inline]
    pub fn may_take(&self, step: usize, token: Option<&Token>, may_stop_short: bool) -> bool {
        self.next.get(step).is_none_or(|next| match token {
            Some(token) => next.words.may_have(token.hash()) || next.may_end && may_stop_short,
            None => next.may_end,
        })
    }

    #[inline]
    pub fn takes_any_word(&self, step: usize) -> bool {
        self.next.get(step).is_none_or(|next| next.words == WordFilter::ALL)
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

#[test]
fn a_step_knows_what_can_come_next_even_after_a_repeat() {
    use super::pattern::{Dialect, Pattern};

    let Pattern { sieve, steps, .. } = Pattern::compile("tea (ale|jam)* [hot]", Dialect::Rule).unwrap();
    let after_ale = steps.iter().position(|op| matches!(op, Op::Word(word) if word == "ale")).unwrap() + 1;
    let takes = |step, word| sieve.may_take(step, Some(&Token::implied(word)), false);
    assert_eq!(["ale", "jam", "hot", "tea"].map(|word| takes(after_ale, word)), [true, true, true, false]);
    assert_eq!([0, after_ale].map(|step| sieve.may_take(step, None, false)), [false, true]);
    assert_eq!(
        [0, after_ale].map(|step| sieve.may_take(step, Some(&Token::implied("cold")), true)),
        [false, true]
    );
}
