//! A game that keeps one office of a nomic which others run. Most of its mail is none of its business.

use super::deeds::is_by_announcement;
use super::slots::Speaker;
use super::{Game, Installed, Owned, Post, Rulebook, Space};
use crate::contract::{Attempt, Stop, Tag, Verb, Way};
use crate::reading::model::{Assets, Kind, Parse, Quantity, Reading, Shape, Stance};
use crate::words::names::{is_form_of, suggestion};
use anyhow::Result;
use serde_json::{Value, json};

/// The row that lists the contracts which only follow what other officers keep.
pub(super) const BACKGROUND: &str = "background";

/// An office's game, as far as that decides which acts are its business.
pub(super) struct Remit {
    background: Vec<String>,
    /// Each of the things that it keeps, as folded words.
    terms: Vec<Vec<String>>,
}

fn words(text: &str) -> Vec<String> {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

impl Remit {
    fn new(book: &Rulebook, background: Vec<String>) -> Self {
        let mut terms = Vec::new();
        for contract in book.contracts.iter().filter(|contract| !background.contains(&contract.id)) {
            let declared = &contract.code.declared;
            for asset in &declared.assets {
                terms.extend([&asset.name].into_iter().chain(&asset.called).map(|name| words(name)));
            }
            for switch in declared.switches.iter().filter(|switch| !switch.internal) {
                terms.extend([&switch.name].into_iter().chain(&switch.called).map(|name| words(name)));
            }
            // The kinds of an asset are everyday words, such as "Red".
            let is_kinds =
                |name: &String| declared.assets.iter().any(|asset| asset.kinds.as_ref() == Some(name));
            let named = declared.words.iter().filter(|listed| !is_kinds(&listed.name));
            terms.extend(named.flat_map(|listed| &listed.values).map(|value| words(value)));
        }
        terms.retain(|term| !term.is_empty());
        Self { background, terms }
    }

    fn covers(&self, contract: &Installed) -> bool {
        !self.background.contains(&contract.id)
    }

    pub fn is_mentioned_in(&self, text: &str) -> bool {
        let text = words(text);
        let is_term =
            |run: &[String], term: &[String]| run.iter().zip(term).all(|(word, noun)| is_form_of(word, noun));
        self.terms.iter().any(|term| text.windows(term.len()).any(|run| is_term(run, term)))
    }

    /// Whether a parse is of one of the office's own verbs, whatever assets turn out to be meant.
    fn claims(&self, book: &Rulebook, parse: &Parse) -> bool {
        let verbs = &book.actions;
        let mut types = parse.slots.keys().filter_map(|slot| verbs.slot_type(&parse.verb, slot));
        let names_assets = types.any(|slot_type| book.shape(slot_type) == Shape::Assets);
        let mut sayers = verbs.sayers(parse).iter();
        verbs.by_id.get(&parse.verb).is_some_and(|verb| self.covers(&verb.by) && !names_assets)
            || sayers.any(|(verb, narrowing)| self.covers(&verb.by) && narrowing.is_empty())
    }
}

impl Rulebook {
    fn has_asset_like(&self, written: &str) -> bool {
        let names = || self.assets.iter().map(|family| family.name.as_str());
        words(written).iter().any(|word| !suggestion(word.trim_end_matches('s'), names()).is_empty())
    }
}

impl Game {
    /// Whether this game keeps only some offices.
    pub fn is_office(&self) -> Result<bool> {
        Ok(!self.row(&Space::Game.key("", BACKGROUND))?.is_null())
    }

    pub(super) fn remit(&self) -> Result<Option<Remit>> {
        let background: Option<_> = serde_json::from_value(self.row(&Space::Game.key("", BACKGROUND))?)?;
        background.map(|background| Ok(Remit::new(&*self.rulebook()?, background))).transpose()
    }

    /// A payment as written, if the verb takes assets that are kept elsewhere and the game knows none of these.
    pub(super) fn foreign_payment(
        &self,
        speaker: &Speaker,
        verb: &Owned<Verb>,
        payment: &str,
    ) -> Attempt<Option<Value>> {
        let Some(lots) =
            speaker.typed.slot(payment).assets.as_ref().filter(|_| verb.tags.contains(&Tag::ForeignPayment))
        else {
            return Ok(None);
        };
        let mut foreign = Vec::new();
        for Assets { lot, .. } in lots {
            match (self.asset_called(&lot.asset, None), lot.quantity) {
                (Err(Stop::Held(_)), Quantity::Count(count))
                    if !self.rulebook()?.has_asset_like(&lot.asset) =>
                {
                    foreign.push(json!({ "asset": lot.asset, "count": count }));
                }
                (Err(stop @ Stop::Fault(_)), _) => return Err(stop),
                _ => return Ok(None),
            }
        }
        Ok(Some(foreign.into()))
    }

    /// Whether a dependent action is another office's, whose present terms this game does not know.
    pub(super) fn takes_any_terms(&self, verb: &Owned<Verb>, ways: &[Way]) -> Result<bool> {
        Ok(!is_by_announcement(ways) && self.remit()?.is_some_and(|remit| !remit.covers(&verb.by)))
    }

    /// Whether an act that does not work is only logged, since it is for another officer to judge.
    pub(super) fn is_others_business(&self, post: &Post, reading: &Reading) -> Result<bool> {
        let Some(remit) = self.remit()? else { return Ok(false) };
        let book = self.rulebook()?;
        if reading.parses.iter().any(|parse| remit.claims(&book, parse)) {
            return Ok(false);
        }
        let mut texts = match (reading.kind, reading.parses.is_empty()) {
            (Kind::Coe, _) if !post.publications.is_empty() => return Ok(false),
            // These talk about things, and move none.
            (Kind::Propose | Kind::Vote | Kind::Cfj | Kind::Agree, _) => return Ok(true),
            (_, true) => vec![reading.text.clone()],
            // One sentence may move the assets of several offices, each in an act of its own.
            (_, false) => reading.parses.iter().flat_map(|parse| parse.slots.values().cloned()).collect(),
        };
        if let Stance::Resolve { target, .. }
        | Stance::Respond { target, .. }
        | Stance::Withdraw { target, .. } = &reading.stance
        {
            texts.extend(target.about.iter().chain(&target.quoted).cloned());
            if reading.parses.is_empty() && target.about.is_none() && target.quoted.is_empty() {
                texts.extend(self.open_intent_texts()?);
            }
        }
        Ok(!texts.iter().any(|text| remit.is_mentioned_in(text)))
    }
}
