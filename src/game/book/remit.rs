//! A game that keeps one office of a nomic which others run. Most of its mail is none of its business.

use super::{Installed, Rulebook, Verbs};
use crate::contract::Asset;
use crate::reading::model::{Form, Parse, Shape};
use crate::words::names::{is_form_of, plural, suggestion};

/// A listed word as short as this is too common to stand for the office.
const LONGEST_ARTICLE: usize = 2;

/// An office's game, as far as that decides which acts are its business.
pub struct Remit {
    background: Vec<String>,
    /// Each of the things that it keeps, as folded words.
    terms: Vec<Vec<String>>,
    /// The `concerns` of its contracts, and the assets that players can move in those which have any.
    concerns: Vec<String>,
    liquid: Vec<String>,
}

impl Remit {
    pub fn new(book: &Rulebook, background: Vec<String>) -> Self {
        let (mut terms, mut concerns, mut liquid) = (Vec::new(), Vec::new(), Vec::new());
        for contract in book.contracts.iter().filter(|contract| !background.contains(&contract.id)) {
            let declared = &contract.code.declared;
            concerns.extend(declared.heading.concerns.iter().map(|wording| wording.to_lowercase()));
            let is_liquid = |asset: &&Asset| !asset.fixed && !declared.heading.concerns.is_empty();
            liquid
                .extend(declared.assets.iter().filter(is_liquid).flat_map(|asset| words(&asset.name).pop()));
            for asset in &declared.assets {
                terms.extend([&asset.name].into_iter().chain(&asset.called).map(|name| words(name)));
            }
            for switch in
                declared.switches.iter().filter(|switch| !switch.internal && switch.derived.is_none())
            {
                terms.extend([&switch.name].into_iter().chain(&switch.called).map(|name| words(name)));
            }
            // The kinds of an asset are everyday words, such as "Red".
            let is_kinds =
                |name: &String| declared.assets.iter().any(|asset| asset.kinds.as_ref() == Some(name));
            let named = declared.words.iter().filter(|listed| !is_kinds(&listed.name));
            let values =
                named.flat_map(|listed| &listed.values).filter(|value| value.len() > LONGEST_ARTICLE);
            terms.extend(values.map(|value| words(value)));
        }
        terms.retain(|term| !term.is_empty());
        Self { background, terms, concerns, liquid }
    }

    pub fn covers(&self, contract: &Installed) -> bool {
        !self.background.contains(&contract.id)
    }

    /// Whether the office has a verb for a shared form, so that even an unclear act of that kind is its business.
    pub fn hears(&self, verbs: &Verbs, form: Form) -> bool {
        verbs.by_form.get(&form).into_iter().flatten().any(|(verb, _)| self.covers(&verb.by))
    }

    pub fn is_mentioned_in(&self, text: &str) -> bool {
        let text = words(text);
        let is_term =
            |run: &[String], term: &[String]| run.iter().zip(term).all(|(word, noun)| is_form_of(word, noun));
        self.terms.iter().any(|term| text.windows(term.len()).any(|run| is_term(run, term)))
    }

    /// Whether a text has one of the wordings that may change what the office keeps without naming it.
    pub fn is_concerned_by(&self, text: &str) -> bool {
        let text = words(text);
        let follows = |from: usize, run: &str| {
            let wanted: Vec<&str> = run.split_whitespace().collect();
            let fits =
                |(word, choices): (&String, &&str)| choices.split('|').any(|noun| is_form_of(word, noun));
            let mut runs = text.get(from..)?.windows(wanted.len().max(1));
            Some(from + runs.position(|run| run.iter().zip(&wanted).all(fits))? + wanted.len())
        };
        self.concerns.iter().any(|wording| wording.split('*').try_fold(0, follows).is_some())
    }

    /// Whether it keeps assets that an unclear transfer might be of.
    pub fn has_liquid_assets(&self) -> bool {
        !self.liquid.is_empty()
    }

    /// Whether a text may misspell one of those.
    pub fn is_misspelt_in(&self, text: &str) -> bool {
        let names: Vec<String> = self.liquid.iter().flat_map(|name| [name.clone(), plural(name)]).collect();
        let is_like = |word: &String| {
            let alike = names.iter().filter(|name| name.chars().next() == word.chars().next());
            !suggestion(word, alike.map(String::as_str)).is_empty()
        };
        words(text).iter().any(is_like)
    }

    /// Whether a parse is of one of the office's own verbs, whatever assets turn out to be meant.
    pub fn claims(&self, book: &Rulebook, parse: &Parse) -> bool {
        let verbs = &book.actions;
        let mut types = parse.slots.keys().filter_map(|slot| verbs.slot_type(&parse.verb, slot));
        let names_assets = types.any(|slot_type| book.shape(slot_type) == Shape::Assets);
        let mut sayers = verbs.sayers(parse).iter();
        verbs
            .by_id
            .get(&parse.verb)
            .is_some_and(|verb| self.covers(&verb.by) && !names_assets && !verb.is_sale())
            || sayers.any(|(verb, narrowing)| self.covers(&verb.by) && narrowing.is_empty())
    }
}

impl Rulebook {
    pub fn has_asset_like(&self, written: &str) -> bool {
        let names = || self.assets.iter().map(|family| family.name.as_str());
        words(written).iter().any(|word| !suggestion(word.trim_end_matches('s'), names()).is_empty())
    }
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}
