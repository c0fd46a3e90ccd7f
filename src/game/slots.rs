//! What a player's words in one slot stand for.

use super::holders::{HOLDER, PARTY_TO, PERSON};
use super::payment::Lot;
use super::switches::number;
use super::{Game, Rulebook, Space};
use crate::contract::{Attempt, Stop};
use crate::reading::{self, Quantity};
use crate::words::names::{fold, is_speaker, is_topic};
use anyhow::Result;
use serde_json::{Value, json};

const THIRD_PERSON: [&str; 13] =
    ["e", "em", "eir", "emself", "he", "him", "his", "himself", "she", "her", "herself", "their", "themself"];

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
}

impl Rulebook {
    pub(super) fn is_slot_type(&self, type_name: &str) -> bool {
        ["number", "decimal", "text", "words", "name", "assets"].contains(&type_name)
            || self.words.contains_key(type_name)
            || self.has_class(type_name)
            || self.family(type_name).is_some()
    }
}

impl Game {
    pub(super) fn slot_value(&self, speaker: &Speaker, type_name: &str, text: &str) -> Attempt<Value> {
        let book = self.rulebook()?;
        match type_name {
            "text" | "words" | "name" => Ok(text.into()),
            "number" | "decimal" => match number(text) {
                Some(number) if number.is_i64() || type_name == "decimal" => Ok(number),
                Some(_) => Err(Stop::Refused(format!("{text} is not a whole number"))),
                None => Err(Stop::Refused(format!("{text} is not a number within range"))),
            },
            "assets" => Ok(json!(self.lots_called(speaker, text)?)),
            _ if book.words.contains_key(type_name) => book.word(type_name, text).map(Value::from),
            _ if book.has_class(type_name) => self.holder_called(speaker, text, type_name).map(Value::from),
            family => {
                let lots = self.lots_called(speaker, text)?;
                match lots.iter().find(|lot| !book.is_of_family(lot, family)) {
                    Some(other) => Err(Stop::Refused(format!("that takes {family}s, not {}s", other.family))),
                    None => Ok(json!(lots)),
                }
            }
        }
    }

    pub(super) fn lots_called(&self, speaker: &Speaker, text: &str) -> Attempt<Vec<Lot>> {
        let written =
            reading::lots(text).ok_or_else(|| Stop::Held(format!("\"{text}\" is not a list of assets")))?;
        let bind = |lot: reading::Lot| {
            let lot = with_type_named(lot, speaker);
            let named = self.asset_called(&lot.asset, Some(&speaker.nomic))?;
            let count = match lot.quantity {
                Quantity::All => None,
                Quantity::Unstated if named.plural => {
                    return Err(Stop::Held(format!("it does not say how many {}", lot.asset)));
                }
                Quantity::Unstated => Some(1),
                Quantity::Count(count) if count.fract() == 0.0 && count >= 0.0 => Some(count as i64),
                Quantity::Count(count) => {
                    return Err(Stop::Refused(format!(
                        "assets come in whole numbers, and {count} is not one"
                    )));
                }
            };
            let owner = lot.owner.map(|owner| self.holder_called(speaker, &owner, HOLDER)).transpose()?;
            Ok(Lot {
                family: named.family.name.clone(),
                asset: named.asset(),
                kind: named.kind,
                count,
                owner,
            })
        };
        written.into_iter().map(bind).collect()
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
        let folded = fold(text);
        let unclear = || Stop::Held(format!("it is not clear who or what \"{text}\" is; use a name"));
        if THIRD_PERSON.contains(&folded.as_str()) {
            let is_another = speaker.me.as_ref().is_some_and(|me| *me != speaker.actor);
            return if is_another || folded == "emself" {
                Ok(Some(speaker.actor.clone()))
            } else {
                speaker.spoken_of.clone().filter(|_| !folded.ends_with("self")).map(Some).ok_or_else(unclear)
            };
        } else if is_speaker(text) {
            return speaker.me.clone().map(Some).ok_or_else(unclear);
        } else if is_topic(text) {
            let noun = folded.split_once(' ').map(|(_, noun)| noun);
            // "This Square" is the speaker's, if e has a switch of that name.
            let own = noun.map(|noun| self.pointed_at(&speaker.actor, noun, speaker)).transpose()?.flatten();
            return self.topic(speaker, class)?.or(own).map(Some).ok_or_else(unclear);
        }
        let possessive = folded
            .split_once("'s ")
            .or_else(|| folded.split_once(' ').filter(|(first, _)| is_pronoun(first)));
        let owned = possessive.or_else(|| folded.split_once(" of ").map(|(switch, owner)| (owner, switch)));
        let book = self.rulebook()?;
        if let Some((owner, switch)) = owned {
            let switch = switch.trim_start_matches("own ").trim_start_matches("current ");
            if !book.switches_named(switch).is_empty() {
                return self.pointed_at(&self.holder_called(speaker, owner, HOLDER)?, switch, speaker);
            }
        }
        match book.switches_named(&folded) {
            [only] if only.of.is_none() && !self.are_apart(only.value_type(), class)? => {
                self.pointed_at(&only.by.title, &folded, speaker)
            }
            _ => Ok(None),
        }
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
            _ => Err(Stop::Refused(format!("{holder} has no {} now", switch.name))),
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

/// "Stamps of my own type" and "Stamps of Bo's type" are "Ada Stamps" and "Bo Stamps".
fn with_type_named(lot: reading::Lot, speaker: &Speaker) -> reading::Lot {
    let named = || {
        let (noun, whose) = match lot.asset.strip_suffix(" type") {
            Some(rest) => rest.rsplit_once(" of ")?,
            // The reader takes "Stamps of Bo" for the owner of a "type".
            None => lot.owner.as_ref().filter(|_| lot.asset == "type")?.rsplit_once(" of ")?,
        };
        let person = match whose.trim_end_matches(" own") {
            "my" => speaker.me.as_deref()?,
            "eir" | "his" | "her" | "their" if speaker.me.as_ref() != Some(&speaker.actor) => &speaker.actor,
            name => name.trim_end_matches("'s"),
        };
        let owner = lot.owner.clone().filter(|_| lot.asset != "type");
        Some(reading::Lot { asset: format!("{person} {noun}"), owner, quantity: lot.quantity })
    };
    named().unwrap_or(lot)
}

fn is_pronoun(word: &str) -> bool {
    ["my", "its", "eir", "his", "her", "their"].contains(&word)
}

impl Rulebook {
    /// Whether a lot is of a family, in whichever nomic.
    pub(super) fn is_of_family(&self, lot: &Lot, family: &str) -> bool {
        self.family(&lot.family).is_some_and(|found| found.base(&found.name) == family)
    }
}
