//! What a player's words in one slot stand for.

use super::holders::{HOLDER, PARTY_TO, PERSON};
use super::payment::Lot;
use super::switches::number;
use super::{Game, Rulebook, Space};
use crate::contract::{Attempt, held, refused};
use crate::reading::model::{Assets, Glossary, Quantity, Reference, SlotType};
use crate::words::names::fold;
use anyhow::Result;
use serde_json::{Value, json};
use std::rc::Rc;

/// Whose words are being bound.
#[derive(Clone)]
pub(super) struct Speaker {
    /// Who does the act: the sender, the person that e acts for, or an instrument.
    pub actor: String,
    /// What "I" means.
    pub me: Option<String>,
    pub nomic: String,
    /// What "em" means.
    pub spoken_of: Option<String>,
    pub typed: Rc<Glossary>,
}

impl Speaker {
    pub fn new(person: &str, nomic: &str, typed: Glossary) -> Self {
        Self {
            actor: person.into(),
            me: Some(person.into()),
            nomic: nomic.into(),
            spoken_of: None,
            typed: typed.into(),
        }
    }

    /// The words for some assets and for their owner, with any person that they are named after.
    fn spelled(&self, Assets { lot, named_after }: &Assets) -> (String, Option<String>) {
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

impl Rulebook {
    pub(super) fn is_slot_type(&self, slot_type: &SlotType) -> bool {
        let SlotType::Declared(name) = slot_type else { return true };
        self.words.contains_key(name) || self.has_class(name) || self.family(name).is_some()
    }
}

impl Game {
    pub(super) fn slot_value(&self, speaker: &Speaker, slot_type: &SlotType, text: &str) -> Attempt<Value> {
        let book = self.rulebook()?;
        match slot_type {
            SlotType::Text | SlotType::Words | SlotType::Name => Ok(text.into()),
            SlotType::Number | SlotType::Decimal => match number(text) {
                Some(number) if number.is_i64() || *slot_type == SlotType::Decimal => Ok(number),
                Some(_) => Err(refused!("{text} is not a whole number")),
                None => Err(refused!("{text} is not a number within range")),
            },
            SlotType::Assets => Ok(json!(self.lots_called(speaker, text)?)),
            SlotType::Declared(words) if book.words.contains_key(words) => Ok(book.word(words, text)?.into()),
            SlotType::Declared(class) if book.has_class(class) => {
                Ok(self.holder_called(speaker, text, class)?.into())
            }
            SlotType::Declared(family) => {
                let lots = self.lots_called(speaker, text)?;
                match lots.iter().find(|lot| !book.is_of_family(lot, family)) {
                    Some(other) => Err(refused!("that takes {family}s, not {}s", other.family)),
                    None => Ok(json!(lots)),
                }
            }
        }
    }

    pub(super) fn lots_called(&self, speaker: &Speaker, text: &str) -> Attempt<Vec<Lot>> {
        let written = speaker.typed.slot(text).assets.as_ref();
        let written = written.ok_or_else(|| held!("\"{text}\" is not a list of assets"))?;
        let bind = |assets: &Assets| {
            let (asset, owner) = speaker.spelled(assets);
            let named = self.asset_called(&asset, Some(&speaker.nomic))?;
            let count = match assets.lot.quantity {
                Quantity::All => None,
                Quantity::Unstated if named.plural => {
                    return Err(held!("it does not say how many {asset}"));
                }
                Quantity::Unstated => Some(1),
                Quantity::Count(count) if count.fract() == 0.0 && count >= 0.0 => Some(count as i64),
                Quantity::Count(count) => {
                    return Err(refused!("assets come in whole numbers, and {count} is not one"));
                }
            };
            let owner = owner.map(|owner| self.holder_called(speaker, &owner, HOLDER)).transpose()?;
            Ok(Lot {
                family: named.family.name.clone(),
                asset: named.asset(),
                kind: named.kind,
                count,
                owner,
            })
        };
        written.iter().map(bind).collect()
    }

    /// A member of a class, by its name, a pronoun or a description: "my Square", "the Wizard".
    pub(super) fn holder_called(&self, speaker: &Speaker, text: &str, class: &str) -> Attempt<String> {
        let found = match self.find(text, Some(class))? {
            Some(holder) if self.is(&holder, class)? => return Ok(holder),
            named => self.described(speaker, text, class)?.or(named),
        };
        match found {
            Some(holder) => self.require_member(&holder, class).map(|()| holder),
            None => self.member(text, class),
        }
    }

    fn described(&self, speaker: &Speaker, text: &str, class: &str) -> Attempt<Option<String>> {
        let unclear = || held!("it is not clear who or what \"{text}\" is; use a name");
        let book = self.rulebook()?;
        let principal = speaker.me.as_ref().filter(|me| **me != speaker.actor).map(|_| speaker.actor.clone());
        let meant = match &speaker.typed.slot(text).reference {
            Some(Reference::Speaker) => speaker.me.clone(),
            Some(Reference::Actor) => Some(speaker.actor.clone()),
            Some(Reference::Principal) => principal,
            Some(Reference::ThirdPerson) => principal.or_else(|| speaker.spoken_of.clone()),
            Some(Reference::Topic(noun)) => {
                // "This Square" is the speaker's, if e has a switch of that name.
                let own =
                    noun.as_ref().map(|noun| self.pointed_at(&speaker.actor, noun, speaker)).transpose()?;
                self.topic(speaker, class)?.or(own.flatten())
            }
            Some(Reference::Possessed { owner, switch }) if !book.switches_named(switch).is_empty() => {
                return self.pointed_at(&self.holder_called(speaker, owner, HOLDER)?, switch, speaker);
            }
            _ => {
                return match book.switches_named(&fold(text)) {
                    [only] if only.of.is_none() && !self.are_apart(only.value_type(), class)? => {
                        self.pointed_at(&only.by.title, &fold(text), speaker)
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
            _ => self.members(class)?.first().map(|member| self.is(member, PERSON)).transpose(),
        };
        Ok(is_of_persons(one)?.zip(is_of_persons(other)?).is_some_and(|(one, other)| one != other))
    }

    /// The holder that a public switch names.
    fn pointed_at(&self, holder: &str, switch: &str, speaker: &Speaker) -> Attempt<Option<String>> {
        let book = self.rulebook()?;
        let local = self.switch_of(holder, &book.within(switch, &speaker.nomic))?;
        let switch = local.map_or_else(|| self.switch_of(holder, switch), |local| Ok(Some(local)))?;
        let Some(switch) = switch.filter(|switch| switch.is_public() && book.has_class(switch.value_type()))
        else {
            return Ok(None);
        };
        match self.value(holder, &switch)? {
            Value::String(named) => Ok(Some(named)),
            _ => Err(refused!("{holder} has no {} now", switch.name)),
        }
    }

    /// What "it" means: the thing last spoken of, the instrument itself, or the one thing that the thread is about.
    pub(super) fn topic(&self, speaker: &Speaker, class: &str) -> Result<Option<String>> {
        let spoken = self.in_message(|message| message.topic.clone()).flatten();
        let instrument = (!self.is(&speaker.actor, PERSON)?).then(|| speaker.actor.clone());
        for near in instrument.into_iter().chain(spoken) {
            if self.is(&near, class)? {
                return Ok(Some(near));
            }
        }
        let mut about = Vec::new();
        for holder in self.thread_subjects()? {
            about.extend(self.is(&holder, class)?.then_some(holder));
        }
        Ok(if about.len() == 1 { about.pop() } else { None })
    }

    /// What the nearest earlier message of the thread was about.
    pub(super) fn thread_subjects(&self) -> Result<Vec<String>> {
        for parent in self.post().iter().flat_map(|post| &post.parents) {
            let rows = self.rows_of_holder(Space::Thread, parent)?.into_iter().map(|row| row.0);
            let holders: Vec<String> = rows.filter(|name| !name.starts_with('#')).collect();
            if !holders.is_empty() {
                return Ok(holders);
            }
        }
        Ok(Vec::new())
    }

    pub(super) fn set_topic(&self, holder: &str) -> Result<()> {
        if !self.is(holder, PERSON)? {
            self.in_message(|message| message.topic = Some(holder.into()));
        }
        Ok(())
    }
}

impl Rulebook {
    /// Whether a lot is of a family, in whichever nomic.
    pub(super) fn is_of_family(&self, lot: &Lot, family: &str) -> bool {
        self.family(&lot.family).is_some_and(|found| found.base(&found.name) == family)
    }
}
