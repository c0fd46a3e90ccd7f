//! Objecting, supporting, and taking either back.

use super::Intents;
use crate::contract::{Attempt, Stop, refused};
use crate::game::bind::Speaker;
use crate::game::state::intents::{Answer, Intent, Status};
use crate::reading::model::{Reading, Response, Target};
use crate::words::names::{a, counted};

impl Intents<'_> {
    pub fn respond(
        &self,
        reading: &Reading,
        response: Response,
        target: &Target,
        speaker: &Speaker,
    ) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        // A contract may have its own use for the words: "I support Ada for Mayor."
        let own_use =
            (!reading.parses.is_empty()).then(|| self.situation.binder(speaker).bind_action(&reading.parses));
        let verb = own_use.iter().flatten().next().and_then(|deed| book.actions.by_id.get(&deed.verb));
        let is_private = reading
            .parses
            .iter()
            .flat_map(|parse| book.actions.meant_by(parse))
            .any(|verb| self.ledger.confines(&verb.by));
        if let Some(Ok(deed)) = &own_use
            && verb.is_none_or(|verb| !self.ledger.confines(&verb.by))
        {
            return self.turn.announce(deed, speaker);
        }
        let who = &speaker.actor;
        let applies = |intent: &Intent| {
            let is_own_support = response == Response::Support && intent.by == *who;
            Ok(intent.counts(response) && !is_own_support && self.ledger.is(who, &intent.responders)?)
        };
        let intents = match (self.situation.binder(speaker).targets(target, &applies), own_use) {
            // A private contract has the words only where they could answer no intent.
            (Err(Stop::Refused(_)), Some(Ok(deed))) => return self.turn.announce(&deed, speaker),
            (Err(Stop::Held(_)), Some(Ok(deed))) if target.about.is_some() => {
                return self.turn.announce(&deed, speaker);
            }
            (Err(Stop::Refused(_) | Stop::Held(_)), Some(Err(stop))) if !is_private => return Err(stop),
            (intents, _) => intents?,
        };
        self.for_each_intent(intents, |intent| {
            let refusal = match self.docket.answer(intent, response, who)? {
                _ if !self.ledger.is(who, &intent.responders)? => Some(format!(
                    "only {} can respond to",
                    a(self.ledger.rulebook()?.class_noun(&intent.responders))
                )),
                _ if response == Response::Support && intent.by == *who => {
                    Some("its sponsor cannot support".into())
                }
                Some(Answer { withdrawn: Some(_), .. }) => {
                    Some(format!("{who} cannot renew eir withdrawn {response} of"))
                }
                Some(_) => Some(format!("{who}'s {response} already stands on")),
                None => None,
            };
            if let Some(refusal) = refusal {
                return Err(refused!("{refusal} {}", intent.title()));
            }
            Ok(self.docket.add_answer(self.writer, intent, response, who, self.ledger.now())?)
        })
    }

    pub fn withdraw(&self, response: Response, target: &Target, speaker: &Speaker) -> Attempt<()> {
        let who = &speaker.actor;
        let intents = self
            .situation
            .binder(speaker)
            .targets(target, &|intent| self.docket.stands(intent, response, who))?;
        self.for_each_intent(intents, |intent| {
            match self.docket.withdraw_answer(self.writer, intent, response, who)? {
                true => Ok(()),
                false => Err(refused!("{who} has no {response} standing on {}", intent.title())),
            }
        })
    }

    /// Changes each intent that allows it. It is refused only if none does.
    fn for_each_intent(
        &self,
        intents: Vec<Intent>,
        change: impl Fn(&mut Intent) -> Attempt<()>,
    ) -> Attempt<()> {
        let (mut refusal, mut is_any_changed) = (None, false);
        for mut intent in intents {
            match change(&mut intent) {
                Err(stop @ Stop::Refused(_)) => refusal = refusal.or(Some(stop)),
                changed => {
                    changed?;
                    is_any_changed = true;
                    self.touch_intent(intent.number)?;
                    self.keep_intent(&mut intent)?;
                    self.say_tally(&intent)?;
                }
            }
        }
        refusal.filter(|_| !is_any_changed).map_or(Ok(()), Err)
    }

    fn say_tally(&self, intent: &Intent) -> Attempt<()> {
        let objections = counted(self.docket.tally(intent, Response::Objection)?, "objection");
        let supporters = counted(self.docket.tally(intent, Response::Support)?, "supporter");
        let is_ready = self.docket.status_of(intent, &self.docket.intent_settings()?)? == Status::Ready;
        let readiness = if is_ready { " It is ready." } else { "" };
        self.draft.say(format!("Now {} has {objections} and {supporters}.{readiness}", intent.title()));
        Ok(())
    }
}
