//! Finds the ways that a run of tokens fits a pattern, and the rules that its slots call on.

use super::candidates::{Candidates, Rules};
use super::lexicon::Lexicon;
use super::pattern::{Op, Placeholder};
use super::product::{Match, Record, Value};
use super::rules::{Compiled, Entry, Filler, Product, Rule, VALUE};
use super::shape::{self, Fit};

use crate::reading::clause::remark;
use crate::reading::english::number;
use crate::reading::english::words::alike;
use crate::reading::text::choices::Index;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;
use foldhash::fast::FixedState;
use std::collections::HashMap;
use std::ops::Range;

/// Contracts are untrusted, so a pattern that backtracks without end must stop.
const MOST_STEPS: usize = 6000;
/// For a product, with all the rules that it calls on.
const MOST_STEPS_IN_ALL: usize = 60_000;
const MOST_MATCHES: usize = 24;
/// So that the stack suffices.
const DEEPEST: usize = 700;
/// The most tokens that a rule called on by another may take.
const LONGEST_PART: usize = 80;

/// One search through one run.
pub struct Search<'s, 'a> {
    lexicon: &'a Lexicon,
    run: &'s [Token<'s>],

    fit: Fit,
    steps: usize,
    steps_left: usize,
    depth: usize,
    known: HashMap<([usize; 2], Range<usize>), Option<Match<'a>>, FixedState>,
}

/// One pattern against the tokens up to the end of `run`.
struct Walk<'w, 's, 'a> {
    search: &'w mut Search<'s, 'a>,
    compiled: &'a Compiled,
    run: &'s [Token<'s>],
    goal: Goal,
    /// By slot.
    captures: Vec<(usize, Match<'a>)>,
    times: Option<u64>,
    found: Vec<Match<'a>>,
}

#[derive(Clone, Copy, PartialEq)]
enum Goal {
    /// Every way to take the whole run.
    All,
    First,
    /// The first way to take the start of it.
    Opening,
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(lexicon: &'a Lexicon, run: &'s [Token<'s>], fit: Fit) -> Self {
        Self {
            lexicon,
            run,
            fit,
            steps: MOST_STEPS_IN_ALL,
            steps_left: MOST_STEPS_IN_ALL,
            depth: 0,
            known: HashMap::default(),
        }
    }

    pub fn within(self, steps: usize) -> Self {
        Self { steps, steps_left: steps, ..self }
    }

    /// Whether it gave up, and so may have missed a second reading.
    pub fn is_spent(&self) -> bool {
        self.steps_left == 0
    }

    /// Every way that the whole run fits one pattern.
    pub fn all(&mut self, entry: &'a Entry) -> Vec<Match<'a>> {
        self.steps_left = MOST_STEPS;
        self.apply(entry, 0..self.run.len(), Goal::All)
    }

    pub fn whole(&mut self, product: &'static str) -> Option<Match<'a>> {
        self.whole_by(product, |_| true)
    }

    /// By only some of the product's rules.
    pub fn whole_by(&mut self, product: &'static str, applies: impl Fn(&Rule) -> bool) -> Option<Match<'a>> {
        let entries = self.candidates(product).filter(|entry| applies(&entry.rule));
        self.best(entries, 0..self.run.len(), Goal::First)
    }

    pub fn opening(&mut self, product: &'static str) -> Option<Match<'a>> {
        self.best(self.candidates(product), 0..self.run.len(), Goal::Opening)
    }

    #[inline]
    fn candidates(&self, product: &'static str) -> Candidates<'a, 's> {
        self.lexicon.rules_of(Product::named(product)).candidates(self.run)
    }

    pub fn steps_taken(&self) -> usize {
        self.steps - self.steps_left
    }

    /// The match of the highest rank. Within a rule, the first pattern that fits is taken.
    fn best(
        &mut self,
        entries: impl Iterator<Item = &'a Entry>,
        span: Range<usize>,
        goal: Goal,
    ) -> Option<Match<'a>> {
        let mut best: Option<(&Entry, Match)> = None;
        for entry in entries {
            if best.as_ref().is_some_and(|(other, _)| {
                other.rule.rank > entry.rule.rank
                    || other.rule.name == entry.rule.name && goal != Goal::Opening
            }) {
                continue;
            }
            let Some(found) = self.apply(entry, span.clone(), goal).pop() else { continue };
            match &mut best {
                Some((other, rival)) if (other.rule.rank, rival.end) >= (entry.rule.rank, found.end) => {
                    rival.is_tied |= rival.end == found.end
                        && other.rule.name != entry.rule.name
                        && !rival.means_the_same(&found);
                }
                _ => best = Some((entry, found)),
            }
        }
        best.map(|(_, found)| found)
    }

    fn apply(
        &mut self,
        Entry { rule, compiled }: &'a Entry,
        span: Range<usize>,
        goal: Goal,
    ) -> Vec<Match<'a>> {
        let mut matches = self.walk(compiled, span.clone(), goal);
        if matches.is_empty() {
            return matches;
        }
        matches.retain(|found| {
            rule.unless.iter().all(|unless| self.walk(unless, span.start..found.end, Goal::First).is_empty())
        });
        for found in &mut matches {
            found.rules.insert(0, &rule.name);
            for record in &mut found.records {
                rule.means
                    .iter()
                    .for_each(|(name, template)| record.set(name, template, span.start..found.end));
            }
        }
        // A search that was cut short may have missed an exception.
        if self.steps_left == 0 && !rule.unless.is_empty() { Vec::new() } else { matches }
    }

    fn walk(&mut self, compiled: &'a Compiled, span: Range<usize>, goal: Goal) -> Vec<Match<'a>> {
        let run = self.run.until(span.end);
        let (sieve, own) = (&compiled.pattern.sieve, run.onward(span.start));
        if !sieve.may_take(0, own.first(), goal == Goal::Opening) || !sieve.may_fit(own) {
            self.steps_left = self.steps_left.saturating_sub(1 + span.len() / 16);
            return Vec::new();
        }
        let mut walk =
            Walk { search: self, compiled, run, goal, captures: Vec::new(), times: None, found: Vec::new() };
        walk.go(0, span.start);
        walk.found
    }

    fn part(&mut self, rules: Rules<'a>, span: Range<usize>) -> Option<Match<'a>> {
        let mut entries = rules.candidates(self.run.between(span.start, span.end)).peekable();
        entries.peek()?;
        let key = (rules.identity(), span.clone());
        if let Some(known) = self.known.get(&key) {
            return known.clone();
        }
        // A rule that calls on itself for the same words then finds nothing.
        self.known.insert(key.clone(), None);
        let found = self.best(entries, span, Goal::First);
        if found.is_some() {
            self.known.insert(key, found.clone());
        }
        found
    }
}

impl<'a> Walk<'_, '_, 'a> {
    /// Says whether to stop.
    fn go(&mut self, step: usize, at: usize) -> bool {
        if self.search.steps_left == 0 || self.search.depth > DEEPEST {
            self.search.steps_left = 0;
            return true;
        }
        (self.search.steps_left, self.search.depth) = (self.search.steps_left - 1, self.search.depth + 1);
        let stops = match self.compiled.pattern.steps.get(step) {
            None => (at == self.run.len() || self.goal == Goal::Opening) && self.keep(at),
            Some(Op::Seen) => true,
            Some(Op::Fork(targets)) => {
                targets.iter().any(|target| self.may_take(*target, at) && self.go(*target, at))
            }
            Some(Op::Look { wanted, next }) => self.go(step + 1, at) == *wanted && self.go(*next, at),
            Some(Op::Gap) => {
                (at..=self.run.len()).any(|end| self.may_resume(step + 1, end, 0) && self.go(step + 1, end))
            }
            Some(Op::Word(word)) if self.compiled.forgives => self.word(word, step, at),
            Some(Op::Word(word)) => self.run.word(at) == word && self.go(step + 1, at + 1),
            Some(Op::Class(class)) => {
                let (at, lengths) = (self.past_pause(at), self.lengths(class, self.past_pause(at)));
                (1..u32::BITS - lengths.leading_zeros())
                    .rev()
                    .any(|length| lengths >> length & 1 == 1 && self.go(step + 1, at + length as usize))
            }
            Some(Op::Times) => self.times(step, self.past_pause(at)),
            // A name after "I attack," is someone spoken to.
            Some(Op::Placeholder(_)) if self.compiled.forgives && at == 1 && self.run.word(at) == "," => {
                false
            }
            Some(Op::Placeholder(slot)) => self.slot(*slot, step, self.past_pause(at)),
        };
        self.search.depth -= 1;
        stops
    }

    fn keep(&mut self, end: usize) -> bool {
        let mut found = Match { times: self.times, end, ..Match::default() };
        for (_, capture) in &self.captures {
            found.rules.extend(&capture.rules);
            found.is_tied |= capture.is_tied;
        }
        found.records = self.records();
        if !self.found.iter().any(|earlier| earlier.means_the_same(&found)) {
            self.found.push(found);
        }
        self.goal != Goal::All || self.found.len() >= MOST_MATCHES
    }

    /// Slots of one name make a list. Lists of different names go item by item, and a single value goes with each.
    fn records(&self) -> Vec<Record<'a>> {
        let name = |slot: usize| {
            let slot = self.compiled.pattern.slots.get(slot);
            slot.map(|slot| if slot.name.is_empty() { &slot.type_name } else { &slot.name })
        };
        let list = |first: usize| {
            let alike = self.captures.iter().filter(move |(slot, _)| name(*slot) == name(first));
            alike.flat_map(|(_, capture)| &capture.records).filter(|record| !record.0.is_empty())
        };
        let firsts = self.captures.iter().enumerate().filter_map(|(at, (slot, _))| {
            self.captures.iter().take(at).all(|(earlier, _)| name(*earlier) != name(*slot)).then_some(*slot)
        });
        let mut records = vec![Record::default()];
        records.resize_with(
            firsts.clone().map(|first| list(first).count()).fold(1, usize::max),
            Record::default,
        );
        for first in firsts {
            let (mut items, single) = (list(first), list(first).next());
            for record in &mut records {
                items.next().or(single).into_iter().for_each(|item| record.0.extend_from_slice(&item.0));
            }
        }
        records
    }

    fn past_pause(&self, at: usize) -> usize {
        at + usize::from(self.compiled.forgives && matches!(self.run.word(at), "," | ":"))
    }

    fn lengths(&self, class: &Index, at: usize) -> u32 {
        class.openings(self.run.onward(at))
    }

    fn word(&mut self, wanted: &str, step: usize, at: usize) -> bool {
        let at = self.past_pause(at);
        let written = self.run.word(at);
        let is_article = |word| matches!(word, "a" | "an" | "the");
        let is_one_of_mine = written == "one"
            && self.run.onward(at).opens("one of my")
            && (wanted == "my" || is_article(wanted));
        if is_one_of_mine && self.go(step + 1, at + 3) {
            true
        } else if is_article(wanted) {
            let stands_for_it =
                is_article(written) || matches!(written, "my" | "one" | "1") && wanted != "the";
            stands_for_it && self.go(step + 1, at + 1) || self.go(step + 1, at)
        } else if matches!(wanted, "," | ":") {
            self.go(step + 1, at)
        } else if alike(written, wanted) {
            self.go(step + 1, at + 1)
        } else {
            is_article(written) && alike(self.run.word(at + 1), wanted) && self.go(step + 1, at + 2)
        }
    }

    fn times(&mut self, step: usize, at: usize) -> bool {
        let article = is(self.run.word(at), "$articles").then_some((1.0, 1));
        let both = (self.run.word(at) == "both").then_some((2.0, 1));
        let Some((value, length)) = number::leading(self.run.onward(at)).or(article).or(both) else {
            return false;
        };
        let Some(times) = number::count(value) else { return false };
        let outer = self.times.replace(times);
        let stops = self.go(step + 1, at + length);
        self.times = outer;
        stops
    }

    #[inline]
    fn may_take(&self, step: usize, at: usize) -> bool {
        self.compiled.pattern.sieve.may_take(step, self.run.get(at), self.goal == Goal::Opening)
    }

    /// Whether the pattern could go on from `step` at `at`: far cheaper than filling the slot before it.
    #[inline]
    fn may_resume(&self, step: usize, at: usize, depth: usize) -> bool {
        self.may_take(step, at) && self.may_step(step, at, depth)
    }

    fn may_step(&self, step: usize, at: usize, depth: usize) -> bool {
        match self.compiled.pattern.steps.get(step) {
            Some(Op::Fork(targets)) if depth < 6 && !self.compiled.pattern.sieve.takes_any_word(step) => {
                targets.iter().any(|next| self.may_resume(*next, at, depth + 1))
            }
            Some(Op::Word(word)) if !self.compiled.forgives => self.run.word(at) == word,
            Some(Op::Word(word)) if !matches!(word.as_str(), "a" | "an" | "the" | "," | ":") => {
                (at..at + 3).any(|index| alike(self.run.word(index), word))
            }
            Some(Op::Class(class)) => self.lengths(class, self.past_pause(at)) != 0,
            _ => true,
        }
    }

    fn slot(&mut self, index: usize, step: usize, at: usize) -> bool {
        let compiled = self.compiled;
        let (Some(slot), Some(filler)) = (compiled.pattern.slots.get(index), compiled.fillers.get(index))
        else {
            return false;
        };
        let longest = match filler {
            _ if slot.each => usize::MAX,
            Filler::Shape(shape) => shape.longest(self.search.fit),
            Filler::Primitive(primitive) => primitive.longest,
            Filler::Product(product) => {
                let candidates =
                    self.search.lexicon.rules_of(product).candidates(self.run.between(at, at + LONGEST_PART));
                candidates.map(|entry| entry.compiled.pattern.longest).max().unwrap_or(0).min(LONGEST_PART)
            }
        };
        let last = self.run.len().min(at.saturating_add(longest));
        // An item takes all that it can, or "once a day" would be "once" and "a day".
        for end in (at + 1..=last).map(|end| if slot.is_listed { last + at + 1 - end } else { end }) {
            if self.search.steps_left == 0 || !self.may_resume(step + 1, end, 0) {
                continue;
            }
            // A nested product counts its own steps.
            let cost = if slot.is_nested { 1 } else { (end - at).min(LONGEST_PART) };
            self.search.steps_left = self.search.steps_left.saturating_sub(cost);
            let capture =
                if slot.each { self.items(slot, filler, at..end) } else { self.fill(slot, filler, at..end) };
            if let Some(capture) = capture {
                let kept = self.captures.len();
                if !capture.records.is_empty() {
                    self.captures.push((index, capture));
                }
                let stops = self.go(step + 1, end);
                self.captures.truncate(kept);
                if stops {
                    return true;
                }
            }
        }
        false
    }

    fn items(&mut self, slot: &'a Placeholder, filler: &'a Filler, span: Range<usize>) -> Option<Match<'a>> {
        let (run, mut list) = (self.run.between(span.start, span.end), Match::default());
        if is(run.last_word(), ",|and|then") {
            return None;
        }
        // A longer list after "to" is one of numbers.
        let places = run.item_places(if run.len() == 3 { self.run.word_before(span.start) } else { "" });
        places.first()?;
        for place in places {
            if place.len() < run.len() && remark::is_participle(run.between(place.start, place.end)) {
                return None;
            }
            let item = self.fill(slot, filler, span.start + place.start..span.start + place.end)?;
            list.records.extend(item.records);
            list.rules.extend(item.rules);
        }
        Some(list)
    }

    fn fill(&mut self, slot: &'a Placeholder, filler: &'a Filler, span: Range<usize>) -> Option<Match<'a>> {
        let (run, lexicon, fit) =
            (self.run.between(span.start, span.end), self.search.lexicon, self.search.fit);
        let (text, template) = match filler {
            Filler::Shape(shape) => (shape.value(run, fit, lexicon)?, None),
            Filler::Primitive(primitive) => primitive.value(run, fit, lexicon, !slot.name.is_empty())?,
            Filler::Product(product) => {
                let mut found = self.search.part(lexicon.rules_of(product), span.clone())?;
                if slot.is_nested {
                    let tree = found.tree()?;
                    let (text, is_listed) = (serde_json::to_string(&tree).ok()?, slot.is_listed);
                    let value = Value { text, span, template: None, tree: Some(tree.into()), is_listed };
                    return Some(Match { records: vec![Record(vec![(&slot.name, value)])], ..found });
                }
                for record in found.records.iter_mut().filter(|_| !slot.name.is_empty()) {
                    match record.0.iter_mut().rfind(|(name, _)| *name == VALUE) {
                        Some((name, _)) => *name = &slot.name,
                        None => record.0.push((
                            &slot.name,
                            Value { text: shape::name(run), span: span.clone(), ..Value::default() },
                        )),
                    }
                }
                return Some(found);
            }
        };
        let record =
            || Record(vec![(slot.name.as_str(), Value { text, span, template, ..Value::default() })]);
        Some(Match { records: Vec::from_iter((!slot.name.is_empty()).then(record)), ..Match::default() })
    }
}
