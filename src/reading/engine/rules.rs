//! The grammar as data: named rules, each with patterns, a product, a rank and examples.
//! docs/developers/grammar.md has the format.

use super::candidates::Patterns;
use super::pattern::{Dialect, LONGEST, Pattern, Placeholder};
use super::primitives::{self, Primitive};
use crate::reading::model::Shape;
use crate::reading::text::by_address::ByAddress;
use crate::reading::text::choices::{WordFilter, hash};
use foldhash::HashMap;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

/// The product whose patterns forgive as a verb's do, and all of whose matches go to the game.
pub const ACT: &str = "act";
/// The field that is a match's value, where a slot has a name for it.
pub const VALUE: &str = "is";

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
    Product(Product),
}

/// What some rules give.
#[derive(Debug)]
pub struct Product {
    pub name: String,
    hash: u32,
    /// The shared rules that give it and the stock ones, which are looked up once.
    pub(super) built_in: OnceLock<[&'static Patterns; 2]>,
}

impl Product {
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), hash: hash(name), built_in: OnceLock::new() }
    }

    /// One that the program names.
    #[inline]
    pub fn named(name: &'static str) -> &'static Self {
        static NAMED: ByAddress<Product, 1024> = ByAddress::new();
        NAMED.get(name, Self::new)
    }
}

#[derive(Debug)]
pub struct Entry {
    pub rule: Arc<Rule>,
    pub compiled: Compiled,
}

/// Rules by their product.
#[derive(Debug, Default)]
pub struct RuleSet {
    products: HashMap<String, Patterns>,
    /// Most products are not a game's own, and this says so without a search.
    names: WordFilter<16>,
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

impl RuleSet {
    #[inline]
    pub fn of(&self, product: &Product) -> Option<&Patterns> {
        self.names.may_have(product.hash).then(|| self.products.get(&product.name)).flatten()
    }

    pub fn products(&self) -> impl Iterator<Item = (&str, &Patterns)> {
        self.products.iter().map(|(product, rules)| (product.as_str(), rules))
    }

    /// Adds the rules of a file. An error names the rule at fault.
    pub fn add(&mut self, text: &str) -> Result<(), String> {
        let File { words, products } = toml::from_str(text).map_err(|error| error.to_string())?;
        for product in products.keys() {
            self.products.entry(product.clone()).or_default();
        }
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
        // A stored game keeps its own product, even if a later release has a primitive of that name.
        let filler = |slot: &Placeholder| match self.products.contains_key(&slot.type_name) {
            true => Filler::Product(Product::new(&slot.type_name)),
            false => primitives::filler(&slot.type_name),
        };
        let compile = |text: &String, forgives| {
            let text = spelt_out(text, words)?;
            let pattern = Pattern::compile(&text, if forgives { Dialect::Act } else { Dialect::Rule })?;
            let fillers = pattern.slots.iter().map(filler).collect();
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
        let (mut entries, plain) = (Vec::new(), rule(None)?);
        for text in &written.says {
            entries.push((plain.clone(), compile(&format!("({text})"), product == ACT)?));
        }
        for (value, phrases) in &written.values {
            entries.push((rule(Some(value))?, compile(&format!("({phrases})"), false)?));
        }
        self.names = self.names.with(&WordFilter::of([product].into_iter()));
        let rules = self.products.entry(product.into()).or_default();
        entries.into_iter().for_each(|(rule, compiled)| rules.insert(rule, compiled));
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
