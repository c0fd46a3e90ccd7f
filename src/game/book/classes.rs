//! The classes of holders, and what players call them.

use super::Rulebook;
use crate::contract::{Attempt, refused};
use crate::words::names::{fold, is_form_of};
use std::borrow::Cow;

pub const PERSON: &str = "person";
/// Contracts that persons can be party to, with or without code.
pub const CONTRACT: &str = "contract";
/// The class of everything.
pub const HOLDER: &str = "holder";
/// Followed by a contract's name.
pub const PARTY_TO: &str = "party to ";
/// What the engine numbers itself.
const OWN_SERIES: [&str; 2] = ["intent", "claim"];

impl Rulebook {
    pub fn has_class(&self, class: &str) -> bool {
        is_built_in(class) || self.classes.contains_key(class)
    }

    /// Whether a class is of persons, as any is whose members can act.
    pub fn is_of_persons(&self, class: &str) -> bool {
        class == PERSON
            || class.starts_with(PARTY_TO)
            || self.actions.by_id.values().any(|verb| verb.doer.as_deref() == Some(class))
    }

    /// A nomic's own copy of a class, if each has one.
    pub fn class_within(&self, class: &str, nomic: &str) -> String {
        let is_per_nomic =
            self.classes.get(class).is_some_and(|class| class.per_nomic && class.nomic.is_none());
        if is_per_nomic { self.within(class, nomic) } else { class.into() }
    }

    /// What players call a member of a class.
    pub fn class_noun<'a>(&'a self, class: &'a str) -> &'a str {
        self.classes.get(class).and_then(|class| class.called.first()).map_or(class, String::as_str)
    }

    /// The class, then what else it is called, all folded.
    pub fn class_words(&self, class: &str) -> Cow<'_, [String]> {
        self.words_by_class.get(class).map_or_else(|| vec![fold(class)].into(), Cow::from)
    }

    pub(super) fn index_classes(&mut self) {
        self.words_by_class
            .extend([PERSON, CONTRACT, HOLDER].map(|class| (class.into(), vec![class.into()])));
        for (name, class) in &self.classes {
            let words: Vec<String> = [name].into_iter().chain(&class.called).map(|word| fold(word)).collect();
            self.class_nouns.extend(words.iter().map(|noun| (noun.clone(), name.clone())));
            self.words_by_class.insert(name.clone(), words);
        }
    }

    pub fn class_of_noun(&self, folded: &str) -> Option<&String> {
        let is_called = |class: &String| self.class_words(class).iter().any(|noun| is_form_of(folded, noun));
        let called = self.classes.iter().filter(|(name, _)| is_called(name));
        called.min_by_key(|(_, class)| !class.by.status.authority).map(|(name, _)| name)
    }

    /// A series has the name of the class whose members it numbers.
    pub fn series_called(&self, written: &str) -> Attempt<String> {
        let folded = fold(written);
        let own = OWN_SERIES.into_iter().find(|series| is_form_of(&folded, series));
        let found = self.class_of_noun(&folded).map(String::as_str).or(own);
        found.map(String::from).ok_or_else(|| {
            refused!("this game numbers nothing called \"{written}\"; correct it, or delete the row")
        })
    }
}

pub fn is_built_in(class: &str) -> bool {
    [PERSON, CONTRACT, HOLDER].contains(&class) || class.starts_with(PARTY_TO)
}
