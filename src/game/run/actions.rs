//! Does a bound act: who may, by what method, and then the contract's own code.

use super::intents::Intents;
use super::{ACTING_FOR, AFTER_ACT, BEFORE_ACT, Turn};
use crate::contract::{Attempt, Given, Stop, Tag, Verb, Way, broken, held, refused};
use crate::game::bind::Speaker;
use crate::game::book::{Owned, PARTY_TO, is_by_announcement};
use crate::game::model::{Deed, Remark, Space};
use crate::game::state::intents::Intent;
use crate::words::names::fold;
use serde_json::{Value, json};

impl Turn {
    /// The ways in which the rules let this be done. None means by announcement.
    pub fn ways(&self, verb: &Owned<Verb>, actor: &str, deed: &Deed) -> Attempt<Vec<Way>> {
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
    pub fn announce(&self, deed: &Deed, speaker: &Speaker) -> Attempt<()> {
        let (verb, actor) = (self.situation.verb_of(deed)?, &speaker.actor);
        if let Some(agent) = speaker.me.as_ref().filter(|me| *me != actor) {
            self.check_agency(agent, actor, &verb, deed)?;
        }
        let mut intents = if verb.dependent.is_some() { self.docket.intents_to(deed)? } else { Vec::new() };
        if intents.is_empty() && verb.dependent.is_some() && self.ledger.is_guarded.get() {
            // "I create the Medal" may leave out what its intent said, if only one could be meant.
            intents = self.docket.open_intents(Some(actor))?;
            intents.retain(|intent| intent.deed.as_ref().is_some_and(|intended| deed.is_short_for(intended)));
            intents.truncate(usize::from(intents.len() == 1));
        }
        let permitted = self.situation.check_doer(&verb, actor).and_then(|()| self.ways(&verb, actor, deed));
        match permitted {
            Ok(ways) if is_by_announcement(&ways) => self.perform(&verb, actor, deed),
            Ok(_) | Err(Stop::Refused(_)) if !intents.is_empty() => {
                Intents::new(self).resolve_any(intents, Some(deed), speaker)
            }
            Ok(_) if let Some(number) = self.unread_intent_to(deed, actor)? => Err(held!(
                "intent {number} may cover it, but that is for no single act that the daemon knows"
            )),
            Ok(ways) => Err(refused!(
                "that can be done only {}; announce an intent first",
                self.ledger.rulebook()?.wording_of(&ways)
            )),
            Err(stop) => Err(stop),
        }
    }

    /// An open intent that names everything in a deed among other things: "to deregister Cy and Di".
    fn unread_intent_to(&self, deed: &Deed, actor: &str) -> Attempt<Option<u64>> {
        let slots = deed.said.iter().filter(|(slot, _)| !["nomic", "switch"].contains(&slot.as_str()));
        let names: Vec<String> = slots.filter_map(|(_, value)| value.as_str()).map(fold).collect();
        let covers = |intent: &Intent| {
            let text = fold(&intent.text);
            intent.deed.is_none() && !names.is_empty() && names.iter().all(|name| text.contains(name))
        };
        let open =
            if self.ledger.is_guarded.get() { self.docket.open_intents(Some(actor))? } else { Vec::new() };
        Ok(open.into_iter().find(covers).map(|intent| intent.number))
    }

    fn check_agency(&self, agent: &str, principal: &str, verb: &Owned<Verb>, deed: &Deed) -> Attempt<()> {
        let details = json!({ "actor": agent, "principal": principal, "contract": verb.by.title, "verb": verb.name, "said": deed.said });
        if self.emit(ACTING_FOR, &details, None)?.contains(&Value::Bool(true)) {
            self.draft.say(format!("{agent} acted on behalf of {principal}."));
            return Ok(());
        }
        let refusal = format!("no contract's code lets {agent} act on behalf of {principal}");
        // A contract's text may allow it, which only the officer can tell.
        let is_bound = self
            .ledger
            .rows_of_holder(Space::Member, principal)?
            .iter()
            .any(|(class, _)| class.starts_with(PARTY_TO));
        Err(if is_bound { Stop::held(refusal) } else { Stop::refused(refusal) })
    }

    pub fn perform(&self, verb: &Owned<Verb>, actor: &str, deed: &Deed) -> Attempt<()> {
        if deed.flips {
            self.situation.check_flip(actor, &deed.said)?;
        }
        let said = Value::Object(deed.said.clone());
        let details = json!({
            "actor": actor, "contract": verb.by.title, "verb": verb.name, "id": verb.id(),
            "clause": verb.clause, "tags": verb.tags, "said": said,
        });
        self.emit(BEFORE_ACT, &details, None)?;
        self.run(&verb.by, &verb.place, "act", &[actor.into(), said])?;
        if verb.tags.contains(&Tag::Grave) {
            self.draft.remark(Remark::Grave);
        }
        self.emit(AFTER_ACT, &details, None).map(drop)
    }
}
