//! Does a bound act: who may, by what method, and then the contract's own code.

use super::binding::Deed;
use super::events::{ACTING_FOR, AFTER_ACT, BEFORE_ACT};

use super::holders::PARTY_TO;
use super::slots::Speaker;
use super::{Game, Owned, Space};
use crate::contract::{Attempt, Given, Manner, Stop, Verb, Way, broken, held, refused};
use crate::reading::model::{Form, Parse};
use serde_json::{Value, json};
use std::rc::Rc;

impl Game {
    pub(super) fn bind_action(&self, parses: &[Parse], speaker: &Speaker) -> Attempt<Deed> {
        let deed = self.bind(&self.rulebook()?.actions, parses, speaker)?;
        let spoken_of =
            ["group", "contract", "holder"].iter().find_map(|slot| deed.said.get(*slot)?.as_str());
        spoken_of.map_or(Ok(()), |holder| self.set_topic(holder))?;
        Ok(deed)
    }

    /// The refusal of a plain flip that no verb claims, unless it may resolve an intent that no contract knows.
    pub(super) fn unflippable(&self, parses: &[Parse], speaker: &Speaker) -> Attempt<Option<Stop>> {
        let [parse] = parses else { return Ok(None) };
        if parse.form() != Some(Form::Flip)
            || parse.slots.contains_key("payment")
            || self.has_unknown_intent()?
        {
            return Ok(None);
        }
        let Ok(said) = self.bind_form(speaker, Form::Flip, parse) else { return Ok(None) };
        let switch = said.get("switch").and_then(Value::as_str).unwrap_or_default();
        Ok(Some(refused!("no rule or contract lets a player flip {switch} by announcement")))
    }

    /// The verb of an action, if its contract is running.
    pub(super) fn verb_of(&self, deed: &Deed) -> Attempt<Rc<Owned<Verb>>> {
        let verb = self.rulebook()?.actions.by_id.get(&deed.verb).cloned();
        let verb = verb.ok_or_else(|| held!("the action {} is no longer in any contract", deed.verb))?;
        self.cite(&verb);
        match verb.by.status.suspended {
            Some(_) => Err(held!("{} is suspended", verb.by.title)),
            None => Ok(verb),
        }
    }

    /// The ways in which the rules let this be done. None means by announcement.
    pub(super) fn ways(&self, verb: &Owned<Verb>, actor: &str, deed: &Deed) -> Attempt<Vec<Way>> {
        match &verb.dependent {
            None => Ok(Vec::new()),
            Some(Given::Fixed(ways)) => Ok(ways.clone()),
            Some(Given::Computed(_)) => {
                let ways = self.without_effect(|| {
                    self.run(&verb.by, &verb.place, "dependent", &[actor.into(), json!(deed.said)])
                })?;
                let ways = serde_json::from_value::<Option<Vec<Way>>>(ways);
                Ok(ways
                    .map_err(|error| broken!("{}: in what `dependent` returns: {error}", verb.place))?
                    .unwrap_or_default())
            }
        }
    }

    /// "I do X": at once if the rules allow, and otherwise by an intent that is ready.
    pub(super) fn announce(&self, deed: &Deed, speaker: &Speaker) -> Attempt<()> {
        let (verb, actor) = (self.verb_of(deed)?, &speaker.actor);
        if let Some(agent) = speaker.me.as_ref().filter(|me| *me != actor) {
            self.check_agency(agent, actor, &verb, deed)?;
        }
        let intents = if verb.dependent.is_some() { self.intents_to(deed)? } else { Vec::new() };
        let permitted = self.check_doer(&verb, actor).and_then(|()| self.ways(&verb, actor, deed));
        match permitted {
            Ok(ways) if is_by_announcement(&ways) => self.perform(&verb, actor, deed),
            Ok(_) | Err(Stop::Refused(_)) if !intents.is_empty() => {
                self.resolve_any(intents, Some(deed), speaker)
            }
            Ok(ways) => Err(refused!(
                "that can be done only {}; announce an intent first",
                self.rulebook()?.wording_of(&ways)
            )),
            Err(stop) => Err(stop),
        }
    }

    fn check_agency(&self, agent: &str, principal: &str, verb: &Owned<Verb>, deed: &Deed) -> Attempt<()> {
        let details = json!({ "actor": agent, "principal": principal, "contract": verb.by.title, "verb": verb.name, "said": deed.said });
        if self.emit(ACTING_FOR, &details, None)?.contains(&Value::Bool(true)) {
            self.say(format!("{agent} acted on behalf of {principal}."));
            return Ok(());
        }
        let refusal = format!("no contract's code lets {agent} act on behalf of {principal}");
        // A contract's text may allow it, which only the officer can tell.
        let is_bound = self
            .rows_of_holder(Space::Member, principal)?
            .iter()
            .any(|(class, _)| class.starts_with(PARTY_TO));
        Err(if is_bound { Stop::held(refusal) } else { Stop::refused(refusal) })
    }

    pub(super) fn perform(&self, verb: &Owned<Verb>, actor: &str, deed: &Deed) -> Attempt<()> {
        if deed.flips {
            self.check_flip(actor, &deed.said)?;
        }
        let said = Value::Object(deed.said.clone());
        let details = json!({
            "actor": actor, "contract": verb.by.title, "verb": verb.name,
            "clause": verb.clause, "tags": verb.tags, "said": said,
        });
        self.emit(BEFORE_ACT, &details, None)?;
        self.run(&verb.by, &verb.place, "act", &[actor.into(), said])?;
        self.emit(AFTER_ACT, &details, None).map(drop)
    }
}

pub(super) fn is_by_announcement(ways: &[Way]) -> bool {
    ways.is_empty() || ways.iter().any(|way| way.method == Manner::Announcement)
}
