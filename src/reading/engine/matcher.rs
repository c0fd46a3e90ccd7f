//! Finds every way that a run of tokens fits one pattern.

use super::lexicon::VerbPattern;
use super::pattern::Op;
use super::shape::Fit;
use crate::reading::clause::remark;
use crate::reading::english::number;
use crate::reading::english::words::{ARTICLES, alike};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;

/// Contracts are untrusted, so a pattern that backtracks without end must stop.
const MOST_STEPS: usize = 4000;
const MOST_MATCHES: usize = 24;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Match {
    /// Each slot's index and values. Only an `each` slot has several.
    pub slots: Vec<(usize, Vec<String>)>,
    pub times: Option<u64>,
}

struct Search<'s, 'a> {
    entry: &'s VerbPattern,
    run: &'s [Token<'a>],
    fit: Fit,
    steps: usize,
    current: Match,
    found: Vec<Match>,
}

pub fn matches(entry: &VerbPattern, first_step: usize, run: &[Token], fit: Fit) -> Vec<Match> {
    let mut search = Search { entry, run, fit, steps: 0, current: Match::default(), found: Vec::new() };
    search.go(first_step, 0);
    search.found
}

impl Search<'_, '_> {
    fn go(&mut self, step: usize, at: usize) {
        self.steps += 1;
        if self.steps > MOST_STEPS || self.found.len() >= MOST_MATCHES {
            return;
        }
        match self.entry.pattern.steps.get(step) {
            None if at == self.run.len() && !self.found.contains(&self.current) => {
                self.found.push(self.current.clone());
            }
            None => {}
            Some(Op::Fork(targets)) => targets.iter().for_each(|target| self.go(*target, at)),
            Some(Op::Word(word)) => self.word(word, step, at),
            Some(Op::Times) => self.times(step, self.past_pause(at)),
            // A name after "I attack," is someone spoken to.
            Some(Op::Placeholder(_)) if at == 1 && self.run.word(at) == "," => {}
            Some(Op::Placeholder(slot)) => self.slot(*slot, step, self.past_pause(at)),
        }
    }

    fn past_pause(&self, at: usize) -> usize {
        at + usize::from(matches!(self.run.word(at), "," | ":"))
    }

    /// Commas, colons and articles may be left out or put in.
    fn word(&mut self, wanted: &str, step: usize, at: usize) {
        let at = self.past_pause(at);
        let written = self.run.word(at);
        let is_article = |word| matches!(word, "a" | "an" | "the");
        if written == "one"
            && self.run.onward(at).opens("one of my")
            && (wanted == "my" || is_article(wanted))
        {
            self.go(step + 1, at + 3);
        }
        if is_article(wanted) {
            if is_article(written) || matches!(written, "my" | "one" | "1") && wanted != "the" {
                self.go(step + 1, at + 1);
            }
            self.go(step + 1, at);
        } else if matches!(wanted, "," | ":") {
            self.go(step + 1, at);
        } else if alike(written, wanted) {
            self.go(step + 1, at + 1);
        } else if is_article(written) && alike(self.run.word(at + 1), wanted) {
            self.go(step + 1, at + 2);
        }
    }

    fn times(&mut self, step: usize, at: usize) {
        let article = is(self.run.word(at), ARTICLES).then_some((1.0, 1));
        let both = (self.run.word(at) == "both").then_some((2.0, 1));
        if let Some((value, length)) = number::leading(self.run.onward(at)).or(article).or(both)
            && let Some(times) = number::count(value)
        {
            let outer = self.current.times.replace(times);
            self.go(step + 1, at + length);
            self.current.times = outer;
        }
    }

    /// Whether the pattern could go on from `step` at `at`: far cheaper than filling the slot before it.
    fn may_resume(&self, step: usize, at: usize, depth: usize) -> bool {
        match self.entry.pattern.steps.get(step) {
            None => at == self.run.len(),
            Some(Op::Fork(targets)) if depth < 6 => {
                targets.iter().any(|next| self.may_resume(*next, at, depth + 1))
            }
            Some(Op::Word(word)) if !matches!(word.as_str(), "a" | "an" | "the" | "," | ":") => {
                (at..at + 3).any(|index| alike(self.run.word(index), word))
            }
            Some(Op::Placeholder(_) | Op::Times) => at < self.run.len(),
            Some(_) => true,
        }
    }

    fn slot(&mut self, index: usize, step: usize, at: usize) {
        let (Some(slot), Some(filler)) = (self.entry.pattern.slots.get(index), self.entry.fillers.get(index))
        else {
            return;
        };
        let fit = self.fit;
        let value = |run: &[Token]| (filler.admits)(run, fit).then(|| filler.shape.value(run, fit)).flatten();
        let longest = if slot.each { usize::MAX } else { filler.shape.longest(fit) };
        for end in at + 1..=self.run.len().min(at.saturating_add(longest)) {
            if self.steps > MOST_STEPS || !self.may_resume(step + 1, end, 0) {
                continue;
            }
            self.steps += end - at;
            let run = self.run.between(at, end);
            let values = if slot.each && !is(run.last_word(), ",|and|then") {
                let is_item = |item: &[Token]| item.len() == run.len() || !remark::is_participle(item);
                run.items().into_iter().map(|item| value(item).filter(|_| is_item(item))).collect()
            } else {
                value(run).map(|value| vec![value])
            };
            if let Some(values) = values.filter(|values: &Vec<String>| !values.is_empty()) {
                self.current.slots.push((index, values));
                self.go(step + 1, end);
                self.current.slots.pop();
            }
        }
    }
}
