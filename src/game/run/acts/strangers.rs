//! Mail from an address that the game does not know.

use super::Acts;
use crate::contract::{Attempt, Stop, refused};
use crate::game::book::PERSON;
use crate::game::model::Space;
use crate::game::state::AWAITED;
use crate::reading::model::{Form, Parse, Reading, Stance};
use crate::words::names::fold;
use serde_json::Value;

impl Acts<'_> {
    /// Makes a person of an unknown sender, if the act is one that strangers can do.
    pub(super) fn welcome(&self, reading: &Reading) -> Attempt<String> {
        let verbs = &self.ledger.rulebook()?.actions;
        let is_open = |parse: &&Parse| verbs.meant_by(parse).any(|verb| verb.strangers);
        let is_plain = reading.stance == Stance::Announce
            && reading.on_behalf.is_none()
            && reading.held_because().is_none();
        let Some(parse) = reading.parses.iter().find(is_open).filter(|_| is_plain) else {
            // An office's roster is a copy, which may well lack an address.
            let stop = if self.ledger.is_office()? { Stop::held } else { Stop::refused };
            return Err(stop(format!(
                "{} is not the address of anyone in the game; register first, or ask the officer to add it",
                self.post.address
            )));
        };
        // A name is published, so it is never a whole address.
        let written = parse.slots.get("name").or(self.post.name.as_ref()).unwrap_or(&self.post.address);
        let name = written
            .split_once('@')
            .filter(|(local, _)| !local.is_empty())
            .map_or(written.as_str(), |(local, _)| local);
        let person = self.turn.create(Some(PERSON), name).map_err(|stop| match stop {
            Stop::Refused(why) => refused!(
                "{why}; write \"I register as NAME.\", or if that is you, ask the officer to add this address"
            ),
            other => other,
        })?;
        self.writer.add_address(&person, &self.post.address)?;
        self.draft.actor.replace(Some(person.clone()));
        Ok(person)
    }

    /// Gives an unknown sender's address to the awaited person whose name e writes under, if there is one.
    pub(super) fn meet_awaited(&self, parses: &[Parse]) -> Attempt<Option<String>> {
        let registering = parses.iter().find(|parse| parse.form() == Some(Form::Register));
        let name = registering.and_then(|parse| parse.slots.get("name")).or(self.post.name.as_ref());
        let is_named = |person: &String| name.is_some_and(|name| fold(name) == fold(person));
        let Some(person) = self.ledger.awaited()?.into_iter().find(is_named) else { return Ok(None) };
        self.writer.add_address(&person, &self.post.address)?;
        self.writer.write(Space::Game.key(&person, AWAITED), Value::Null)?;
        self.draft.say(format!("{person} was on the roster with no address, and now has this one."));
        Ok(Some(person))
    }
}
