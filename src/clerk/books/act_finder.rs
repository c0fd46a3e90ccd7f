//! Reads text by the verbs that the game has now.

use crate::clerk::arrival;
use crate::game::StepKind;
use crate::mail::Body;
use crate::reading::{Grammar, Reading, Stance};
use anyhow::{Result, anyhow, bail, ensure};
use std::sync::Arc;

owner!(ActFinder { game });

impl ActFinder<'_> {
    /// The sentences of a text that would act, if they were sent to the right place.
    pub fn sure_acts(&self, text: &Body, is_astray: impl Fn(&Reading) -> bool) -> Result<Vec<String>> {
        let mut acts: Vec<String> = Vec::new();
        for reading in self.readings(text)?.unwrap_or_default() {
            let is_known = !reading.parses.is_empty() || reading.stance != Stance::Announce;
            if reading.held_because().is_none() && is_known && is_astray(&reading) {
                acts.push(reading.text);
            }
        }
        acts.dedup();
        Ok(acts)
    }

    /// The acts in some text, by the game's own verbs.
    pub fn readings(&self, body: &Body) -> Result<Result<Vec<Reading>, String>> {
        let book = self.game.rulebook()?;
        Ok(arrival::guarded(|| book.lexicon(&book.actions).acts(body)))
    }

    pub fn lexicon(&self) -> Result<Arc<dyn Grammar>> {
        let book = self.game.rulebook()?;
        Ok(book.lexicon(&book.actions).clone())
    }

    pub fn sure_readings(&self, text: &str, kind: StepKind) -> Result<Vec<Reading>> {
        let book = self.game.rulebook()?;
        let readings = match kind {
            StepKind::Clause => book.lexicon(&book.instructions).clauses(text),
            _ => self.readings(&Body::from_text(text))?,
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
