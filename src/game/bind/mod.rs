//! Finds what a reading's words stand for in the game as it is now. It has no `Writer`, so it changes no row.

mod checks;
mod conditions;
mod forms;
mod references;
mod situation;
mod slots;
mod targets;
mod verbs;

pub use situation::{Citation, Message, Situation, UNSETTLED};

use crate::game::state::intents::Docket;
use crate::game::state::{Ledger, View};
use crate::reading::model::{Assets, Glossary, Reference};
use std::rc::Rc;

/// Binds one speaker's words.
pub struct Binder<'a> {
    ledger: &'a Ledger,
    view: &'a View,
    docket: &'a Docket,
    situation: &'a Situation,
    speaker: &'a Speaker,
}

/// Whose words are being bound.
#[derive(Clone)]
pub struct Speaker {
    /// Who does the act: the sender, the person that e acts for, or an instrument.
    pub actor: String,
    /// What "I" means.
    pub me: Option<String>,
    pub nomic: String,
    /// What "em" means.
    pub spoken_of: Option<String>,
    /// What the words around the act name, which "it" may mean.
    pub topics: Vec<String>,
    pub typed: Rc<Glossary>,
}

impl Speaker {
    pub fn new(person: &str, nomic: &str, typed: Glossary) -> Self {
        Self {
            actor: person.into(),
            me: Some(person.into()),
            nomic: nomic.into(),
            spoken_of: None,
            topics: Vec::new(),
            typed: typed.into(),
        }
    }

    /// The words for some assets and for their owner, with any person that they are named after.
    pub fn spelled(&self, Assets { lot, named_after, .. }: &Assets) -> (String, Option<String>) {
        let named = named_after.as_ref().and_then(|namesake| {
            let person = match namesake.pronoun {
                Some(Reference::Speaker) => self.me.as_ref()?,
                Some(_) if self.me.as_ref() != Some(&self.actor) => &self.actor,
                _ => &namesake.person,
            };
            Some((format!("{person} {}", namesake.noun), namesake.owner.clone()))
        });
        named.unwrap_or_else(|| (lot.asset.clone(), lot.owner.clone()))
    }
}
