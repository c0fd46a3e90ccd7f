//! The grammar as data: named rules, each with patterns, a product, a rank and examples.
//! docs/developers/grammar.md has the format.

use super::pattern::{Dialect, LONGEST, Op, Pattern};
use super::primitives::{self, Primitive};
use super::sieve::Sieves;
use crate::reading::model::Shape;

use crate::reading::text::choices::{WordFilter, hash};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;
use foldhash::HashMap;
use serde::Deserialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// The product whose patterns forgive as a verb's do, and all of whose matches go to the game.
pub const ACT: &str = "act";
/// The field that is a match's value, where a slot has a name for it.
pub const VALUE: &str = "is";

/// Until a word could start more patterns than this, a table of their sieves would cost more than it saved.
const TRIED_SINGLY: usize = 2;

#[derive(Debug, Default)]
pub struct Rule {
    /// "terms.without-objection", or a verb's id.
    pub name: String,
    pub rank: i32,
    /// It does not apply to words that fit one of these.
    pub unless: Vec<Compiled>,
    /// Fields of its product. "{name}" stands for a slot.
    pub means: Vec<(String, String)>,
    /// The field `needs`: what the message must have for it to apply.
    pub needs: Option<String>,
}

#[derive(Debug)]
pub struct Compiled {
    pub pattern: Pattern,
    /// One for each of the pattern's slots.
    pub fillers: Vec<Filler>,
    /// Commas, colons and articles may be left out or put in, and a word may be singular or plural.
    pub forgives: bool,
}

#[derive(Debug)]
pub enum Filler {
    Shape(Shape),
    Primitive(&'static Primitive),
    Product(String),
}

#[derive(Debug)]
pub struct Entry {
    pub rule: Arc<Rule>,
    pub compiled: Compiled,
}

/// The patterns that give one product, indexed by first word.
#[derive(Debug, Default)]
pub struct Rules {
    entries: Vec<Entry>,
    by_word: HashMap<String, Vec<usize>>,
    first_words: WordFilter<8>,
    /// Those that can start with any word.
    unindexed: Vec<usize>,
    sieves: Sieves,
}

/// Rules by their product.
#[derive(Debug, Default)]
pub struct RuleSet {
    products: HashMap<String, Rules>,
    /// Most products are not a game's own, and this says so without a search.
    names: WordFilter<4>,
    /// Each with the name of its rule.
    pub examples: Vec<(String, String)>,
}

#[derive(Deserialize)]
struct File {
    /// Classes for this file alone.
    #[serde(default)]
    words: BTreeMap<String, String>,
    #[serde(flatten)]
    products: BTreeMap<String, BTreeMap<String, Written>>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Written {
    says: Vec<String>,
    /// Each value, and the phrases that have it.
    values: BTreeMap<String, String>,
    unless: Vec<String>,
    means: BTreeMap<String, String>,
    rank: i32,
    examples: Vec<String>,
}

impl Rules {
    pub fn insert(&mut self, rule: Arc<Rule>, compiled: Compiled) {
        let (mut words, mut is_open) = (BTreeSet::new(), false);
        for op in compiled.pattern.openings() {
            match op {
                Op::Word(word) if !(compiled.forgives && is(word, "$articles")) => {
                    words.extend([word.as_str()])
                }
                Op::Class(class) => class.first_words().for_each(|word| words.extend([word])),
                _ => is_open = true,
            }
        }
        self.first_words = self.first_words.with(&WordFilter::of(words.iter().copied()));
        let (number, mut rivals) = (self.entries.len(), 0);
        for word in words {
            let alike = self.by_word.entry(word.into()).or_default();
            alike.push(number);
            rivals = rivals.max(alike.len());
        }
        self.unindexed.extend(is_open.then_some(number));
        let is_crowded = rivals + self.unindexed.len() > TRIED_SINGLY;
        self.sieves.add(number, is_crowded.then_some(&compiled.pattern.sieve));
        self.entries.push(Entry { rule, compiled });
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// Those that have this as a first word.
    pub fn starting(&self, word: &str) -> impl Iterator<Item = &Entry> + use<'_> {
        self.by_word.get(word).into_iter().flatten().filter_map(|index| self.entries.get(*index))
    }

    /// Those that could fit a run or its start, in the order written.
    pub fn candidates(&self, run: &[Token]) -> impl Iterator<Item = &Entry> + use<'_> {
        let indexed = self.first_words.may_have(run.hash(0)).then(|| self.by_word.get(run.word(0))).flatten();
        let (mut indexed, mut open) = (indexed.map_or(&[][..], Vec::as_slice), self.unindexed.as_slice());
        let passes = self.sieves.passing(if indexed.is_empty() && open.is_empty() { &[] } else { run });
        std::iter::from_fn(move || {
            for numbers in [&mut indexed, &mut open] {
                while let [first, rest @ ..] = *numbers
                    && !passes(*first)
                {
                    *numbers = rest;
                }
            }
            let next = *indexed.first().into_iter().chain(open.first()).min()?;
            [indexed, open] = [indexed, open].map(|numbers| numbers.strip_prefix(&[next]).unwrap_or(numbers));
            self.entries.get(next)
        })
    }

    /// Whether any could fit a run that starts with this word.
    #[inline]
    pub fn may_start(&self, token: &Token) -> bool {
        !self.unindexed.is_empty() || self.first_words.may_have(token.hash())
    }

    pub fn first_words(&self) -> impl Iterator<Item = &str> {
        self.by_word.keys().map(String::as_str)
    }

    /// Its own copy of a first word.
    pub fn first_word(&self, word: &str) -> Option<&str> {
        self.by_word.get_key_value(word).map(|(own, _)| own.as_str())
    }
}

impl RuleSet {
    #[inline]
    pub fn of(&self, product: &str) -> Option<&Rules> {
        self.names.may_have(hash(product)).then(|| self.products.get(product)).flatten()
    }

    pub fn products(&self) -> impl Iterator<Item = (&str, &Rules)> {
        self.products.iter().map(|(product, rules)| (product.as_str(), rules))
    }

    /// Adds the rules of a file. An error names the rule at fault.
    pub fn add(&mut self, text: &str) -> Result<(), String> {
        let File { words, products } = toml::from_str(text).map_err(|error| error.to_string())?;
        for (product, rules) in products {
            for (name, written) in rules {
                let name = format!("{product}.{name}");
                self.add_rule(&product, &name, written, &words)
                    .map_err(|fault| format!("in [{name}]: {fault}"))?;
            }
        }
        Ok(())
    }

    fn add_rule(
        &mut self,
        product: &str,
        name: &str,
        written: Written,
        words: &BTreeMap<String, String>,
    ) -> Result<(), String> {
        let compile = |text: &String, forgives| {
            let text = spelt_out(text, words)?;
            let pattern = Pattern::compile(&text, if forgives { Dialect::Act } else { Dialect::Rule })?;
            let fillers = pattern.slots.iter().map(|slot| primitives::filler(&slot.type_name)).collect();
            Ok::<_, String>(Compiled { pattern, fillers, forgives })
        };
        let rule = |value: Option<&String>| {
            let unless = written.unless.iter().map(|text| compile(text, false)).collect::<Result<_, _>>()?;
            let means = value
                .map(|value| (VALUE.into(), value.clone()))
                .into_iter()
                .chain(written.means.clone())
                .collect();
            let needs = written.means.get("needs").cloned();
            Ok::<_, String>(Arc::new(Rule { name: name.into(), rank: written.rank, unless, means, needs }))
        };
        self.names = self.names.with(&WordFilter::of([product].into_iter()));
        let (rules, plain) = (self.products.entry(product.into()).or_default(), rule(None)?);
        for text in &written.says {
            rules.insert(plain.clone(), compile(&format!("({text})"), product == ACT)?);
        }
        for (value, phrases) in &written.values {
            rules.insert(rule(Some(value))?, compile(&format!("({phrases})"), false)?);
        }
        if written.says.is_empty() && written.values.is_empty() {
            return Err("it has neither `says` nor `values`".into());
        }
        self.examples.extend(written.examples.into_iter().map(|example| (name.into(), example)));
        Ok(())
    }
}

/// A pattern with its file's own classes written out.
fn spelt_out(pattern: &str, words: &BTreeMap<String, String>) -> Result<String, String> {
    let mut text = pattern.to_owned();
    let mut from = 0;
    while let Some(start) = text.get(from..).and_then(|rest| rest.find('$')).map(|place| from + place) {
        let name = text
            .get(start + 1..)
            .and_then(|rest| rest.split(|c: char| !c.is_ascii_lowercase() && c != '-').next())
            .unwrap_or_default();
        if let Some(phrases) = words.get(name) {
            text.replace_range(start..=start + name.len(), &format!("({phrases})"));
        }
        if text.len() > LONGEST {
            return Err(format!("a pattern is over {LONGEST} bytes long with its words written out"));
        }
        from = start + 1;
    }
    Ok(text)
}
