//! The holder that a name, a pronoun or a description means.

use super::Binder;
use crate::contract::Measure;
use crate::contract::{Attempt, held, refused};
use crate::game::book::{HOLDER, PARTY_TO, PERSON, foremost};
use crate::reading::model::Reference;
use crate::words::names::fold;
use anyhow::Result;
use serde_json::Value;
use std::collections::BTreeSet;

impl Binder<'_> {
    /// A member of a class, by its name, a pronoun or a description: "my Square", "the Wizard".
    pub fn holder_called(&self, text: &str, class: &str) -> Attempt<String> {
        let found = match self.ledger.find(text, Some(class))? {
            Some(holder) if self.ledger.is(&holder, class)? => return Ok(holder),
            None => self
                .described(text, class)?
                .map_or_else(|| self.by_one_name(text), |holder| Ok(Some(holder)))?,
            named => self.described(text, class)?.or(named),
        };
        match found {
            Some(holder) => self.ledger.require_member(&holder, class).map(|()| holder),
            None => self.ledger.member(text, class),
        }
    }

    /// The only person who has a word in eir name: "Dee", for Dee the Magnificent.
    fn by_one_name(&self, text: &str) -> Result<Option<String>> {
        let word = fold(text);
        if !self.ledger.is_guarded.get() || word.len() < 2 || word.contains(' ') {
            return Ok(None);
        }
        let names = self.ledger.names()?;
        self.ledger.meter.count(Measure::Work, names.len());
        let mut persons = BTreeSet::new();
        let has_word =
            |name: &str| name.bytes().any(|byte| byte == b' ') && name.split(' ').any(|own| own == word);
        for (name, holder) in names.iter().filter(|(name, _)| has_word(name)) {
            // "the" and "of" are no part of anyone's name.
            let is_proper = name.starts_with(&word)
                || holder.split(' ').any(|own| own.starts_with(char::is_uppercase) && fold(own) == word);
            if is_proper && self.ledger.is(holder, PERSON)? {
                persons.insert(holder);
            }
        }
        Ok(persons.first().filter(|_| persons.len() == 1).map(|person| person.to_string()))
    }

    fn described(&self, text: &str, class: &str) -> Attempt<Option<String>> {
        let unclear = || held!("it is not clear who or what \"{text}\" is; use a name");
        let book = self.ledger.rulebook()?;
        let principal = self
            .speaker
            .me
            .as_ref()
            .filter(|me| **me != self.speaker.actor)
            .map(|_| self.speaker.actor.clone());
        let meant = match &self.speaker.typed.slot(text).reference {
            Some(Reference::Speaker) => self.speaker.me.clone(),
            Some(Reference::Actor) => Some(self.speaker.actor.clone()),
            Some(Reference::Principal) => principal,
            Some(Reference::ThirdPerson) => principal.or_else(|| self.speaker.spoken_of.clone()),
            Some(Reference::Topic(noun)) => {
                // "This Square" is the speaker's, if e has a switch of that name.
                let own = noun.as_ref().map(|noun| self.pointed_at(&self.speaker.actor, noun)).transpose()?;
                self.topic(class)?.or(own.flatten())
            }
            Some(Reference::Possessed { owner, switch }) if !book.switches_named(switch).is_empty() => {
                return self.pointed_at(&self.holder_called(owner, HOLDER)?, switch);
            }
            _ => {
                let named = book
                    .switches_named(&fold(text))
                    .iter()
                    .map(|switch| (switch.by.status.authority, switch));
                return match foremost(named).as_slice() {
                    [only] if only.of.is_none() && !self.are_apart(only.value_type(), class)? => {
                        self.pointed_at(&only.by.title, &fold(text))
                    }
                    _ => Ok(None),
                };
            }
        };
        meant.map(Some).ok_or_else(unclear)
    }

    /// Whether one class is of persons and the other of things, so that "the Wizard" is not taken for an office.
    fn are_apart(&self, one: &str, other: &str) -> Result<bool> {
        let is_of_persons = |class: &str| match class {
            HOLDER => Ok(None),
            _ if class == PERSON || class.starts_with(PARTY_TO) => Ok(Some(true)),
            _ => self.ledger.members(class)?.first().map(|member| self.ledger.is(member, PERSON)).transpose(),
        };
        Ok(is_of_persons(one)?.zip(is_of_persons(other)?).is_some_and(|(one, other)| one != other))
    }

    /// The holder that a public switch names.
    fn pointed_at(&self, holder: &str, switch: &str) -> Attempt<Option<String>> {
        let book = self.ledger.rulebook()?;
        let local = self.ledger.switch_of(holder, &book.within(switch, &self.speaker.nomic))?;
        let switch = local.map_or_else(|| self.ledger.switch_of(holder, switch), |local| Ok(Some(local)))?;
        let Some(switch) = switch.filter(|switch| switch.is_public() && book.has_class(switch.value_type()))
        else {
            return Ok(None);
        };
        match self.view.value(holder, &switch)? {
            Value::String(named) => Ok(Some(named)),
            _ => Err(refused!("{holder} has no {} now", switch.name)),
        }
    }

    /// What "it" means: the thing last spoken of, the instrument itself, or the one thing that the words and the thread are about.
    pub fn topic(&self, class: &str) -> Result<Option<String>> {
        let spoken = self.situation.in_message(|message| message.topic.clone()).flatten();
        let instrument = (!self.ledger.is(&self.speaker.actor, PERSON)?).then(|| self.speaker.actor.clone());
        for near in instrument.into_iter().chain(spoken) {
            if self.ledger.is(&near, class)? {
                return Ok(Some(near));
            }
        }
        let mut about = Vec::new();
        for holder in self.situation.thread_subjects()? {
            about.extend(self.ledger.is(&holder, class)?.then_some(holder));
        }
        let mut named = Vec::new();
        for topic in &self.speaker.topics {
            if let Some(holder) = self.ledger.find(topic, Some(class))?
                && self.ledger.is(&holder, class)?
            {
                named.push(holder);
            }
        }
        // Where both the words and the thread point somewhere, they must agree.
        if about.is_empty() {
            about = named;
        } else if !named.is_empty() {
            about.retain(|holder| named.contains(holder));
        }
        Ok(if about.len() == 1 { about.pop() } else { None })
    }
}
