//! Carries out the clauses of an adopted text, each alone.

use super::acts::deciding;
use super::slots::Speaker;
use super::{Game, Outcome, Step, StepKind, Verdict};
use crate::contract::{Attempt, Stop, broken, held};
use crate::reading::model::Reading;
use crate::words::ids::StepId;
use anyhow::Context;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

impl Game {
    /// With `all_or_nothing`, the first clause that is not done stops the whole.
    pub(super) fn carry_out(&self, text: &str, instrument: &str, all_or_nothing: bool) -> Attempt<()> {
        let readings = self.clauses_of(text)?;
        // A duty may come at another time in a replay, so there the instrument names its clauses.
        let (step, earlier) =
            (self.post().map(|_| self.scene.borrow().label.clone()), self.draft.borrow().clauses.len());
        if readings.is_empty() && all_or_nothing {
            return Err(held!("it gives no change to make"));
        }
        for (reading, position) in readings.iter().zip(1..) {
            let mut clause = Step {
                id: match &step {
                    Some(step) => step.clause(earlier + position),
                    None => StepId::clause_of_instrument(instrument, position),
                },
                kind: StepKind::Clause,
                actor: Some(instrument.into()),
                text: reading.text.clone(),
                ..Step::default()
            };
            let ruled = deciding(self.records.verdicts(&clause.id)?);
            clause.reason = ruled.as_ref().map(|ruled| ruled.cited());
            let readings = match ruled.as_ref().map(|ruled| &ruled.verdict) {
                None => std::slice::from_ref(reading),
                Some(Verdict::Restate { readings, .. }) => readings,
                Some(Verdict::Accept) => &[],
                Some(_) => {
                    clause.outcome = Outcome::Void;
                    &[]
                }
            };
            match self.as_clause(&clause.id, || {
                readings.iter().try_for_each(|reading| self.obey(reading, instrument))
            }) {
                Err(stop) if all_or_nothing => return Err(stop),
                result => clause.conclude(result)?,
            }
            self.draft.borrow_mut().clauses.push(clause);
        }
        Ok(())
    }

    /// The text as it was first read, so that a better reader never changes what a proposal did.
    fn clauses_of(&self, text: &str) -> Attempt<Vec<Reading>> {
        let label = format!("clauses|{}|{}", self.scene.borrow().label, hex::encode(Sha256::digest(text)));
        if let kept @ Value::Array(_) = self.memo(&label)? {
            return Ok(serde_json::from_value(kept).context("in the stored clauses")?);
        }
        let book = self.rulebook()?;
        let readings = book.lexicon(&book.instructions).clauses(text).unwrap_or_else(|limit| {
            vec![Reading { text: "The whole text.".into(), doubt: Some(limit), ..Reading::default() }]
        });
        self.keep_memo(label, json!(readings));
        Ok(readings)
    }

    /// Gives a clause its own rolls and numbers, and leaves the step's citation alone.
    fn as_clause(&self, id: &StepId, work: impl FnOnce() -> Attempt<()>) -> Attempt<()> {
        let swap = |new: (StepId, u32, u32, Option<String>, Option<String>)| {
            let scene = &mut *self.scene.borrow_mut();
            let old =
                (scene.label.clone(), scene.rolls, scene.numbers, scene.contract.take(), scene.clause.take());
            (scene.label, scene.rolls, scene.numbers, scene.contract, scene.clause) = new;
            old
        };
        let outer = swap((id.clone(), 0, 0, None, None));
        let result = self.attempt(work);
        swap(outer);
        result
    }

    fn obey(&self, reading: &Reading, instrument: &str) -> Attempt<()> {
        let book = self.rulebook()?;
        if let Some(doubt) =
            reading.held_because().or(reading.parses.is_empty().then_some("no contract can read this clause"))
        {
            return Err(Stop::held(doubt));
        }
        let speaker =
            Speaker { me: self.actor(), ..Speaker::new(instrument, book.home(), reading.typed.clone()) };
        let deed = self.bind(&book.instructions, &reading.parses, &speaker)?;
        let verb = book.instructions.by_id.get(&deed.verb).ok_or_else(|| broken!("lost an instruction"))?;
        self.check_doer(verb, instrument)?;
        (0..reading.times.unwrap_or(1).min(1000)).try_for_each(|_| {
            self.run(&verb.by, &verb.place, "act", &[instrument.into(), json!(deed.said)]).map(drop)
        })
    }
}
