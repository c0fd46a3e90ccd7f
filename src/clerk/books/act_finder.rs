//! Reads text by the verbs that the game has now.

use crate::clerk::arrival;
use crate::game::StepKind;
use crate::mail::Body;
use crate::reading::Kind;
use crate::reading::{Grammar, Reading, Stance};
use anyhow::{Result, anyhow, bail, ensure};
use std::sync::Arc;

/// A whole message as it was read before its turn came.
pub struct Foreseen {
    pub lexicon: Arc<dyn Grammar>,
    pub readings: Result<Vec<Reading>, String>,
}

owner!(ActFinder { game });

impl ActFinder<'_> {
    /// The sentences of a text that would act, if they were sent to the right place.
    pub fn sure_acts(
        &self,
        sender: &str,
        text: &Body,
        is_astray: impl Fn(&Reading) -> bool,
    ) -> Result<Vec<String>> {
        let mut acts: Vec<String> = Vec::new();
        for reading in self.readings(sender, text)?.unwrap_or_default() {
            let is_known = !reading.parses.is_empty() || reading.stance != Stance::Announce;
            if reading.held_because().is_none() && is_known && is_astray(&reading) {
                acts.push(reading.text);
            }
        }
        acts.dedup();
        Ok(acts)
    }

    /// The acts in some text from an address. A private contract's verbs are heard only from its parties.
    pub fn readings(&self, sender: &str, body: &Body) -> Result<Result<Vec<Reading>, String>> {
        self.readings_foreseen(sender, body, None)
    }

    /// As `readings`. What was read ahead of time is used if the sender's verbs are the same.
    pub fn readings_foreseen(
        &self,
        sender: &str,
        body: &Body,
        foreseen: Option<Foreseen>,
    ) -> Result<Result<Vec<Reading>, String>> {
        let (book, closed) = (self.game.rulebook()?, self.closed_to(sender)?);
        let (is_whole, lexicon) = (closed.is_empty(), book.lexicon_without(&book.actions, closed));
        let read = match foreseen.filter(|foreseen| Arc::ptr_eq(&foreseen.lexicon, &lexicon)) {
            Some(foreseen) => foreseen.readings,
            None => arrival::guarded(|| lexicon.acts(body)),
        };
        let may_use_others = |reading: &Reading| reading.kind == Kind::Join || reading.on_behalf.is_some();
        let is_read = is_whole || !read.iter().flatten().any(may_use_others);
        Ok(if is_read { read } else { arrival::guarded(|| book.lexicon(&book.actions).acts(body)) })
    }

    /// The grammar of someone who is party to no private contract.
    pub fn lexicon(&self) -> Result<Arc<dyn Grammar>> {
        let book = self.game.rulebook()?;
        Ok(book.lexicon_without(&book.actions, self.closed_to("")?))
    }

    /// The ids of the private contracts whose verbs an address cannot use.
    fn closed_to(&self, sender: &str) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for contract in &self.game.rulebook()?.contracts {
            if !contract.status.authority
                && !contract.code.declared.actions.is_empty()
                && !self
                    .game
                    .person_at(sender)?
                    .map_or(Ok(false), |person| self.game.is(&person, &contract.parties()))?
            {
                ids.push(contract.id.clone());
            }
        }
        Ok(ids)
    }

    pub fn sure_readings(&self, text: &str, kind: StepKind) -> Result<Vec<Reading>> {
        let book = self.game.rulebook()?;
        let readings = match kind {
            StepKind::Clause => book.lexicon(&book.instructions).clauses(text),
            _ => arrival::guarded(|| book.lexicon(&book.actions).acts(&Body::from_text(text))),
        };
        let readings = readings.map_err(|limit| anyhow!("that text is too long: {limit}"))?;
        ensure!(
            !readings.is_empty(),
            "\"{text}\" holds no act; write it as the player should have, or use `void`"
        );
        for reading in &readings {
            let is_unknown = reading.parses.is_empty() && reading.stance == Stance::Announce;
            if let Some(doubt) = reading.held_because().or(is_unknown.then_some("no contract knows this act"))
            {
                bail!("\"{}\" would be held too: {doubt}", reading.text);
            }
        }
        Ok(readings)
    }
}
