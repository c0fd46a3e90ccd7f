//! Doing what an intent announced.

use super::Intents;
use crate::contract::{Attempt, Stop, held, refused};
use crate::game::bind::Speaker;
use crate::game::book::is_by_announcement;
use crate::game::model::{Deed, Space};
use crate::game::state::intents::{Intent, Status};
use crate::reading::model::{Reading, Response, Stance, Target};
use anyhow::Result;
use serde_json::json;

impl Intents<'_> {
    /// "I do so", or "Having received no objections, I do X".
    pub fn resolve(&self, reading: &Reading, target: &Target, speaker: &Speaker) -> Attempt<()> {
        let mut target = target.clone();
        if !reading.parses.is_empty() {
            match self.situation.binder(speaker).bind_action(&reading.parses) {
                Ok(deed) => return self.turn.announce(&deed, speaker),
                // It may repeat the words of an intent that no contract knows.
                Err(stop @ Stop::Held(_)) if !self.docket.has_unknown_intent()? => {
                    return Err(stop);
                }
                Err(Stop::Held(_)) => target.about = Some(reading.phrase.clone()),
                Err(stop) => return Err(stop),
            }
        }
        let intents = self
            .situation
            .binder(speaker)
            .targets(&target, &|intent| self.may_resolve(&speaker.actor, intent))?;
        intents.into_iter().try_for_each(|intent| self.resolve_any(vec![intent], None, speaker))
    }

    /// Marks an intent resolved whose action the officer applies by hand.
    pub fn accept_resolution(&self, reading: &Reading, speaker: &Speaker) -> Attempt<()> {
        let described = Target { about: Some(reading.phrase.clone()), ..Target::default() };
        let target = match &reading.stance {
            Stance::Resolve { target, .. } if reading.parses.is_empty() => target,
            Stance::Resolve { .. } | Stance::Announce => &described,
            _ => return Ok(()),
        };
        match self
            .situation
            .binder(speaker)
            .targets(target, &|intent| self.may_resolve(&speaker.actor, intent))
        {
            Ok(intents) => intents.into_iter().try_for_each(|mut intent| self.use_up(&mut intent)),
            Err(stop @ Stop::Fault(_)) => Err(stop),
            Err(_) => Ok(()),
        }
    }

    fn may_resolve(&self, person: &str, intent: &Intent) -> Result<bool> {
        Ok(intent.by == person
            || intent.counts(Response::Support)
                && self.docket.stands(intent, Response::Support, person)?
                && self.ledger.is(person, &intent.responders)?)
    }

    /// Resolves the first of some intents to one action that is ready. `announced` may name a payment.
    pub fn resolve_any(
        &self,
        intents: Vec<Intent>,
        announced: Option<&Deed>,
        speaker: &Speaker,
    ) -> Attempt<()> {
        let (settings, performer) = (self.docket.intent_settings()?, &speaker.actor);
        let mut refusal = None;
        for intent in intents {
            let title = intent.title();
            if let Some((deed, remit)) = intent.deed.as_ref().zip(self.ledger.remit()?)
                && remit.covers(&self.situation.verb_of(deed)?.by)
            {
                self.draft.elsewhere.set(false);
            }
            match (self.may_resolve(performer, &intent)?, self.docket.status_of(&intent, &settings)?) {
                (true, Status::Ready) => return self.carry_through(intent, announced, performer),
                (true, _) => {
                    let why = self.docket.obstacle_to(&intent, &settings)?;
                    refusal = Some(format!("{title} is not ready: {}", why.unwrap_or_default()))
                }
                (false, _) => {
                    let others = if intent.counts(Response::Support) { " or a supporter" } else { "" };
                    refusal = refusal.or(Some(format!("only its sponsor{others} can resolve {title}")));
                }
            }
        }
        Err(Stop::refused(refusal.unwrap_or_default()))
    }

    fn carry_through(&self, mut intent: Intent, announced: Option<&Deed>, performer: &str) -> Attempt<()> {
        let Some(mut deed) = intent.deed.clone() else {
            if self.ledger.remit()?.is_some_and(|remit| {
                !remit.is_mentioned_in(&intent.text) && !remit.is_concerned_by(&intent.text)
            }) {
                return self.use_up(&mut intent);
            }
            self.draft.elsewhere.set(false);
            return Err(held!(
                "{} is ready, but no contract knows that action, so the officer must apply it",
                intent.title()
            ));
        };
        let (verb, book) = (self.situation.verb_of(&deed)?, self.ledger.rulebook()?);
        self.situation.check_doer(&verb, &intent.by)?;
        let ways = self.turn.ways(&verb, &intent.by, &deed)?;
        let typed = intent
            .terms
            .among
            .as_ref()
            .map(|among| self.memos.glossary_of(among))
            .transpose()?
            .unwrap_or_default();
        if !is_by_announcement(&ways)
            && !self.ledger.takes_any_terms(&verb, &ways)?
            && book
                .way_for(&intent.terms, &typed, &ways, &self.docket.intent_settings()?.responders)
                .is_none()
        {
            return Err(refused!("that is now done {}", book.wording_of(&ways)));
        }
        let payment =
            announced.and_then(|announced| announced.said.get("payment")).filter(|_| performer == intent.by);
        deed.said.extend(payment.map(|payment| ("payment".into(), payment.clone())));
        deed.said
            .extend([("method".into(), json!(intent.terms.method)), ("performer".into(), performer.into())]);
        deed.said.insert("supporters".into(), self.docket.responders(&intent, Response::Support)?.into());
        deed.said.insert("announced".into(), intent.announced.timestamp().into());
        self.draft.intended.set(Some(intent.announced));
        self.use_up(&mut intent)?;
        self.turn.perform(&verb, &intent.by, &deed)
    }

    fn use_up(&self, intent: &mut Intent) -> Attempt<()> {
        intent.resolved = Some(self.ledger.now());
        if !self.docket.intent_settings()?.reusable {
            self.writer.write(Space::Open.key(&intent.number.to_string(), ""), serde_json::Value::Null)?;
        }
        self.draft.say(format!("This resolves {}.", intent.title()));
        self.touch_intent(intent.number)?;
        self.keep_intent(intent)
    }
}
