//! The patterns that a game knows, indexed by first word.

use super::matcher::{Match, matches};
use super::pattern::Pattern;
use super::shape::Fit;
use crate::reading::english::words;
use crate::reading::model::{Kind, Parse, Shape};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Prepared, Token};
use std::collections::BTreeMap;

/// The sentence patterns that a game's contracts declare.
#[derive(Debug, Default)]
pub struct Lexicon {
    entries: Vec<VerbPattern>,
    /// For each first word, the entries and the steps at which they have it.
    by_word: BTreeMap<String, Vec<(usize, usize)>>,
    /// The same for entries that start with a slot.
    by_slot: Vec<(usize, usize)>,
    by_verb: BTreeMap<String, Vec<usize>>,
    /// Each nomic's name, and its words.
    nomics: Vec<(String, Vec<String>)>,
}

#[derive(Debug)]
pub struct VerbPattern {
    pub verb: String,
    pub kind: Kind,
    pub pattern: Pattern,
    /// One for each of the pattern's slots.
    pub fillers: Vec<Filler>,
    /// A slot that the wording itself fills.
    pub implies: Option<(&'static str, &'static str)>,
}

#[derive(Debug)]
pub struct Filler {
    pub shape: Shape,
    pub admits: fn(&[Token], Fit) -> bool,
}

impl From<Shape> for Filler {
    fn from(shape: Shape) -> Self {
        Self { shape, admits: |_, _| true }
    }
}

/// One way to take a phrase: an act for each item of its list, if it has one.
#[derive(Clone, Debug, PartialEq)]
pub struct Sense {
    pub kind: Kind,
    pub items: Vec<Parse>,
    pub times: Option<u64>,
}

impl Lexicon {
    /// `nomics` are the names that can follow a closing "in".
    pub fn new(nomics: &[String]) -> Self {
        let closing = |name: &String| {
            let source = Prepared::new(name);
            (name.clone(), source.tokens().iter().map(|token| token.word.to_owned()).collect())
        };
        Self { nomics: nomics.iter().map(closing).collect(), ..Self::default() }
    }

    /// Adds a pattern for `verb`. `shape_of` maps a slot's type name to its shape.
    pub fn add(&mut self, verb: &str, pattern: &str, shape_of: &dyn Fn(&str) -> Shape) -> Result<(), String> {
        let pattern = Pattern::compile(pattern)?;
        let fillers = pattern.slots.iter().map(|slot| shape_of(&slot.type_name).into()).collect();
        self.insert(VerbPattern { verb: verb.into(), kind: Kind::Other, pattern, fillers, implies: None });
        Ok(())
    }

    pub fn insert(&mut self, entry: VerbPattern) {
        for (word, step) in entry.pattern.openings() {
            let list = word.map_or(&mut self.by_slot, |word| self.by_word.entry(word.into()).or_default());
            list.push((self.entries.len(), step));
        }
        self.by_verb.entry(entry.verb.clone()).or_default().push(self.entries.len());
        self.entries.push(entry);
    }

    /// The shape of a slot, in each of a verb's patterns that has it.
    pub fn shapes(&self, verb: &str, slot: &str) -> impl Iterator<Item = &Shape> {
        let entries =
            self.by_verb.get(verb).into_iter().flatten().filter_map(|index| self.entries.get(*index));
        let slots = entries.flat_map(|entry| entry.pattern.slots.iter().zip(&entry.fillers));
        slots.filter(move |(own, _)| own.name == slot).map(|(_, filler)| &filler.shape)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The entries that follow "I" and start with `word`.
    pub fn starting(&self, word: &str) -> impl Iterator<Item = &VerbPattern> {
        let places = self.by_word.get(word).into_iter().flatten();
        places.filter_map(|(index, _)| self.entries.get(*index)).filter(|entry| !entry.pattern.bare)
    }

    pub fn first_words(&self) -> impl Iterator<Item = &str> {
        self.by_word.keys().map(String::as_str)
    }

    /// Whether `word` can start an act, here or in any nomic.
    pub fn is_verb(&self, word: &str) -> bool {
        words::performative(word).is_some() || self.starting(word).next().is_some()
    }

    /// The plain form of a verb that ends in "-ing".
    pub fn plain_form(&self, word: &str) -> Option<&str> {
        self.first_verb(&words::stems(word, "ing"))
    }

    /// The plain form of a past participle.
    pub fn uninflected(&self, word: &str) -> Option<&str> {
        words::irregular(word).or_else(|| self.first_verb(&words::stems(word, "ed")))
    }

    fn first_verb(&self, stems: &[String]) -> Option<&str> {
        let declared = |stem| self.by_word.get_key_value(stem).map(|(verb, _)| verb.as_str());
        stems.iter().find_map(|stem| words::performative(stem).or_else(|| declared(stem)))
    }

    /// Splits off a closing "in B".
    pub fn nomic<'s, 'a>(&self, run: &'s [Token<'a>]) -> Option<(&'s [Token<'a>], &str)> {
        let without = |run: &'s [Token<'a>], name: &[String]| {
            let (rest, end) = run.split_at_checked(run.len().checked_sub(name.len())?)?;
            end.iter().map(|token| token.word).eq(name).then_some(rest)?.before("in")
        };
        self.nomics.iter().find_map(|(name, words)| {
            let rest = without(run, words).or_else(|| without(run.before("nomic")?, words))?;
            Some((rest.short_of(","), name.as_str()))
        })
    }

    pub fn senses(&self, run: &[Token], fit: Fit) -> Vec<Sense> {
        self.search(run, fit, false)
    }

    /// The senses of a sentence that has no "I".
    pub fn bare_senses(&self, run: &[Token]) -> Vec<Sense> {
        self.search(run, Fit::Strict, true)
    }

    fn search(&self, run: &[Token], fit: Fit, bare: bool) -> Vec<Sense> {
        let mut senses = Vec::new();
        for (index, step) in self.by_word.get(run.word(0)).into_iter().flatten().chain(&self.by_slot) {
            if let Some(entry) = self.entries.get(*index).filter(|entry| entry.pattern.bare == bare) {
                senses.extend(matches(entry, *step, run, fit).into_iter().map(|found| entry.sense(found)));
            }
        }
        senses
    }
}

impl VerbPattern {
    fn sense(&self, found: Match) -> Sense {
        let item = |position: usize| {
            let filled = found.slots.iter().filter_map(|(slot, values)| {
                Some((
                    self.pattern.slots.get(*slot)?.name.clone(),
                    values.get(position).or(values.first())?.clone(),
                ))
            });
            let implied = self.implies.map(|(name, value)| (name.into(), value.into()));
            Parse { verb: self.verb.clone(), slots: filled.chain(implied).collect(), nomic: None }
        };
        let count = found.slots.iter().map(|(_, values)| values.len()).max().unwrap_or(1);
        Sense { kind: self.kind, items: (0..count).map(item).collect(), times: found.times }
    }
}
