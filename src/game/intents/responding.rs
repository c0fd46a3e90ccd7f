//! Objecting, supporting, and taking either back.

use super::{Answer, Intent, Status};
use crate::contract::{Attempt, Stop};
use crate::game::Game;
use crate::game::names::{a, counted};
use crate::game::slots::Speaker;
use crate::reading::{Reading, Response, Target};

fn noun(response: Response) -> &'static str {
    match response {
        Response::Objection => "objection",
        Response::Support => "support",
    }
}

impl Game {
    pub(in crate::game) fn respond(
        &self,
        reading: &Reading,
        response: Response,
        target: &Target,
        speaker: &Speaker,
    ) -> Attempt<()> {
        // A contract may have its own use for the words: "I support Ada for Mayor."
        let own_use = (!reading.parses.is_empty()).then(|| self.bind_action(&reading.parses, speaker));
        if let Some(Ok(deed)) = &own_use {
            return self.announce(deed, speaker);
        }
        let who = &speaker.actor;
        let applies = |intent: &Intent| {
            let is_own_support = response == Response::Support && intent.by == *who;
            Ok(intent.counts(response) && !is_own_support && self.is(who, &intent.responders)?)
        };
        let intents = match (self.targets(target, speaker, &applies), own_use) {
            (Err(Stop::Refused(_) | Stop::Held(_)), Some(Err(stop))) => return Err(stop),
            (intents, _) => intents?,
        };
        self.for_each_intent(intents, |intent| {
            let earlier =
                intent.responses.iter().find(|answer| answer.by == *who && answer.response == response);
            let refusal = match earlier {
                _ if !self.is(who, &intent.responders)? => Some(format!(
                    "only {} can respond to",
                    a(self.rulebook()?.class_noun(&intent.responders))
                )),
                _ if response == Response::Support && intent.by == *who => {
                    Some("its sponsor cannot support".into())
                }
                Some(Answer { withdrawn: Some(_), .. }) => {
                    Some(format!("{who} cannot renew eir withdrawn {} of", noun(response)))
                }
                Some(_) => Some(format!("{who}'s {} already stands on", noun(response))),
                None => None,
            };
            if let Some(refusal) = refusal {
                return Err(Stop::Refused(format!("{refusal} {}", intent.title())));
            }
            let answer = Answer { by: who.clone(), response, given: self.now(), withdrawn: None };
            Ok(self.keep_response(intent, None, answer)?)
        })
    }

    pub(in crate::game) fn withdraw(
        &self,
        response: Response,
        target: &Target,
        speaker: &Speaker,
    ) -> Attempt<()> {
        let stands = |answer: &Answer| {
            answer.by == speaker.actor && answer.response == response && answer.withdrawn.is_none()
        };
        let intents = self.targets(target, speaker, &|intent| Ok(intent.responses.iter().any(stands)))?;
        self.for_each_intent(intents, |intent| {
            let lacking =
                format!("{} has no {} standing on {}", speaker.actor, noun(response), intent.title());
            let found = intent.responses.iter().cloned().enumerate().find(|(_, answer)| stands(answer));
            let (place, answer) = found.ok_or(Stop::Refused(lacking))?;
            Ok(self.keep_response(intent, Some(place), Answer { withdrawn: Some(self.now()), ..answer })?)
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
        let objections = counted(self.responders(intent, Response::Objection)?.len(), "objection");
        let supporters = counted(self.responders(intent, Response::Support)?.len(), "supporter");
        let is_ready = self.standing_of(intent, &self.intent_settings()?)?.0 == Status::Ready;
        let readiness = if is_ready { " It is ready." } else { "" };
        self.say(format!("Now {} has {objections} and {supporters}.{readiness}", intent.title()));
        Ok(())
    }
}
