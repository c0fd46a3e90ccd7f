//! What a held act's sender is told to write in its place.

use super::{Acts, Sentence};
use crate::contract::{Attempt, RefusalCode, Stop};
use crate::reading::model::Reading;

impl Acts<'_> {
    /// A sentence is offered only if it would work now. A form to fill in is only shown.
    pub(super) fn advice(&self, reading: &Reading) -> Attempt<String> {
        let Some(sentence) = &reading.suggestion else { return Ok(String::new()) };
        if reading.offered.is_empty() {
            return Ok(format!(". The usual form is: {sentence}"));
        }
        let (actor, message) = (self.draft.actor(), self.situation.message.borrow().clone());
        // The trial stops at a roll or a secret, which it must not give away.
        let tried = self.ledger.in_the_open(|| {
            self.turn.without_effect(|| {
                reading.offered.iter().try_for_each(|offered| self.act(offered, &mut Sentence::default()))
            })
        });
        (_, _, _) = (
            self.draft.actor.replace(actor),
            self.situation.message.replace(message),
            self.situation.citation.take(),
        );
        match tried {
            Err(Stop::Held(why)) if why.code() != RefusalCode::Unforeseeable => Ok(String::new()),
            Err(Stop::Refused(_) | Stop::Broken { .. }) => Ok(String::new()),
            Err(fault @ Stop::Fault(_)) => Err(fault),
            Ok(()) | Err(Stop::Held(_)) => {
                self.draft.offer.replace(Some(sentence.clone()));
                Ok(format!(". This would work: {sentence}"))
            }
        }
    }
}
