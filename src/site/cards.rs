//! Keeps each holder's card and ties, by which pages name and lead to one another.

use super::Site;
use super::index::{CITES, MENTIONS, Tie};
use super::links::{self, numbered_names};
use crate::game::written;
use crate::report::{Card, Portrait};
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Of those that name a holder in one role.
const MOST_RELATED: i64 = 12;
const MOST_TIES: usize = 300;

/// What the new cards call for.
#[derive(Default)]
pub struct Stirred {
    /// The holders whose pages show one of them.
    pub holders: BTreeSet<String>,
    pub search: bool,
}

impl Site<'_> {
    /// Nothing for one that is of no class and is no contract, such as a square.
    pub(super) fn portrait(&self, name: &str) -> Result<Option<Portrait>> {
        let is_contract = self.game.rulebook()?.contracts.iter().any(|contract| contract.title == name);
        let is_anything =
            self.has_page(name, i64::MAX)? && (is_contract || !self.game.classes_of(name)?.is_empty());
        is_anything.then(|| self.kinds.portrait(self.game, name)).transpose()
    }

    pub(super) fn renew_card(&self, name: &str, stirred: &mut Stirred) -> Result<()> {
        let (before, portrait) = (self.index.card(name)?, self.portrait(name)?);
        let card = portrait.as_ref().map(|portrait| &portrait.card);
        let text = portrait.as_ref().filter(|portrait| portrait.is_searched).map(|portrait| &*portrait.text);
        stirred.search |= self.index.set_card(name, card, text)?;
        let ties = portrait.as_ref().map(|portrait| self.ties(portrait)).transpose()?.unwrap_or_default();
        let former = self.index.set_ties(name, &ties)?;
        let shown_by: Vec<&Tie> = if before.as_ref() == card {
            ties.symmetric_difference(&former).collect()
        } else {
            ties.union(&former).collect()
        };
        stirred.holders.extend(
            shown_by.into_iter().filter(|(role, _)| role != MENTIONS).map(|(_, target)| target.clone()),
        );
        if before.as_ref() != card {
            stirred.holders.extend(self.index.naming(name)?);
        }
        Ok(())
    }

    fn ties(&self, portrait: &Portrait) -> Result<BTreeSet<Tie>> {
        let (book, name, mut ties) = (self.game.rulebook()?, &portrait.card.name, Vec::new());
        for (switch, value) in &portrait.values {
            let is_of_holders = book.switches_named(switch).iter().any(|switch| {
                switch.is_public() && book.has_class(switch.value_type().trim_start_matches("list of "))
            });
            let targets = value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice);
            ties.extend(
                targets.iter().filter(|_| is_of_holders).map(|target| (switch.clone(), written(target))),
            );
        }
        for (role, text) in [(CITES, &portrait.text), (MENTIONS, &words_in(portrait))] {
            ties.extend(numbered_names(text).map(|(_, target)| (role.into(), target)));
        }
        let mut kept = BTreeSet::new();
        for tie in ties.into_iter().filter(|(_, target)| target != name) {
            if kept.len() < MOST_TIES {
                kept.insert(tie);
            }
        }
        Ok(kept)
    }

    /// How a holder's page leads to others: `links` in its words, those that it `cites`, and those `related` to it.
    pub(super) fn connections(&self, name: &str, portrait: Option<&Portrait>) -> Result<Value> {
        let (mut links, mut cites) = (serde_json::Map::new(), Vec::new());
        if let Some(portrait) = portrait {
            let ties = self.ties(portrait)?;
            for (written, target) in numbered_names(&words_in(portrait)).chain(numbered_names(&portrait.text))
            {
                let is_tied =
                    [CITES, MENTIONS].iter().any(|role| ties.contains(&(role.to_string(), target.clone())));
                if is_tied && self.index.card(&target)?.is_some() {
                    links.insert(written.into(), links::holder(&target).into());
                }
            }
            for (_, target) in ties.iter().filter(|(role, _)| role == CITES) {
                cites.extend(self.index.card(target)?.map(listed));
            }
        }
        let related = |(role, count): (String, i64)| {
            let cards = self.cards(&self.index.in_role(name, &role, MOST_RELATED)?)?;
            Ok(json!({ "role": role, "count": count, "cards": cards }))
        };
        let related = self.index.roles(name)?.into_iter().map(related).collect::<Result<Value>>()?;
        Ok(json!({ "links": links, "cites": cites, "related": related }))
    }

    /// Those of them that have a card.
    pub(super) fn cards(&self, names: &[String]) -> Result<Vec<Value>> {
        names.iter().filter_map(|name| Some(self.index.card(name).transpose()?.map(listed))).collect()
    }
}

/// A card with the way to its page.
pub(super) fn listed(card: Card) -> Value {
    let Card { name, kind, title, status, detail, is_open } = card;
    json!({
        "page": links::holder(&name), "name": name, "kind": kind, "title": title, "status": status, "detail": detail,
        "is_open": is_open,
    })
}

/// All the text in the switches of a holder that has a page made for it.
fn words_in(portrait: &Portrait) -> String {
    let (mut words, mut values) = (String::new(), portrait.values.values().collect::<Vec<_>>());
    while let Some(value) = values.pop().filter(|_| !portrait.card.kind.is_empty()) {
        match value {
            Value::String(text) => words.extend([text, "\n\n"]),
            Value::Array(items) => values.extend(items),
            Value::Object(fields) => values.extend(fields.values()),
            _ => {}
        }
    }
    words
}
