//! Words that a contract has kept for later: a deputy's act, a promise that is cashed, or a ballot's condition.

use super::business::Business;
use super::{Acts, MOST_TIMES, Sentence, repeats};
use crate::contract::{Attempt, Measure, Stop, held, refused};
use crate::game::bind::Speaker;
use crate::game::run::Turn;
use crate::game::run::turn::BYTES_A_STEP;
use crate::reading::model::unrolled;

impl Turn {
    /// Whether a condition in a person's words holds now. Nothing if the game cannot tell.
    pub fn condition_holds(&self, words: &str, person: &str) -> Attempt<Option<bool>> {
        let book = self.ledger.rulebook()?;
        let read = || Ok(vec![book.lexicon(&book.actions).condition(words)]);
        let Some(reading) = self.first_reading("condition", words, read)?.pop() else { return Ok(None) };
        let speaker = Speaker::new(person, book.home(), reading.typed);
        match reading.condition.map(|condition| self.situation.binder(&speaker).holds(&condition)).transpose()
        {
            Err(Stop::Held(_) | Stop::Refused(_)) => Ok(None),
            settled => settled,
        }
    }

    /// Does each act of a text as if `person` had sent it. The first that is not done stops the step.
    pub fn perform_text(&self, text: &str, person: &str) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        let readings = self.first_reading("acts", text, || book.lexicon(&book.actions).acts_of(text))?;
        let readings = unrolled(&readings);
        if readings.is_empty() {
            return Err(held!("the daemon finds no act in what {person} is to do"));
        } else if readings.iter().map(|reading| repeats(reading)).sum::<u64>() > MOST_TIMES {
            return Err(refused!("one text can have {person} do at most {MOST_TIMES} acts"));
        }
        let (post, mut sentence) = (self.situation.post().unwrap_or_default(), Sentence::default());
        let acts = Acts::new(self, &post, false);
        for reading in &readings {
            // The act that sets these off is then the office's business too.
            if acts.business(reading)? != Business::Others {
                self.draft.elsewhere.set(false);
            }
        }
        let (actor, citation) =
            (self.draft.actor.replace(Some(person.into())), self.situation.citation.take());
        let done = readings.into_iter().try_for_each(|reading| {
            sentence.reach(reading);
            (0..repeats(reading)).try_for_each(|_| {
                self.ledger.meter.count(Measure::Work, BYTES_A_STEP);
                acts.act(reading, &mut sentence)
            })
        });
        self.draft.actor.replace(actor);
        self.situation.citation.replace(citation);
        done
    }
}
