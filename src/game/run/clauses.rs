//! Carries out the clauses of an adopted text, each alone.

use super::turn::BYTES_A_STEP;
use super::{Memos, Payer, StepDraft, Turn, deciding};
use crate::contract::{Attempt, Measure, Stop, broken, held};
use crate::game::bind::{Situation, Speaker};
use crate::game::model::{Audience, Effect, Outcome, Space, Step, StepKind, Verdict, merged};
use crate::game::state::{Ledger, Records, Writer};
use crate::reading::model::Reading;
use crate::words::ids::StepId;
use anyhow::Context;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const WORK_A_BYTE_READ: usize = 5;

/// A proposal or an amendment, which acts by the clauses of its text.
pub struct Instrument<'a> {
    turn: &'a Turn,
    records: &'a dyn Records,
    ledger: &'a Ledger,
    writer: &'a Writer,
    situation: &'a Situation,
    draft: &'a StepDraft,
    memos: &'a Memos,
    name: &'a str,
}

impl<'a> Instrument<'a> {
    pub fn new(turn: &'a Turn, name: &'a str) -> Self {
        let Turn { ledger, writer, situation, draft, memos, .. } = turn;
        Self { turn, records: &*turn.records, ledger, writer, situation, draft, memos, name }
    }

    /// With `all_or_nothing`, the first clause that is not done stops the whole.
    pub fn carry_out(&self, text: &str, all_or_nothing: bool) -> Attempt<()> {
        let readings = self.clauses_of(text)?;
        // A duty may come at another time in a replay, so there the instrument names its clauses.
        let (step, earlier) =
            (self.situation.post().map(|_| self.memos.label()), self.draft.clauses.borrow().len());
        if readings.is_empty() && all_or_nothing {
            return Err(held!("it gives no change to make"));
        }
        for (reading, position) in readings.iter().zip(1..) {
            let mut clause = Step {
                id: match &step {
                    Some(step) => step.clause(earlier + position),
                    None => StepId::clause_of_instrument(self.name, position),
                },
                kind: StepKind::Clause,
                actor: Some(self.name.into()),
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
            match self.as_clause(&clause.id, || readings.iter().try_for_each(|reading| self.obey(reading))) {
                Err(stop) if all_or_nothing => return Err(stop),
                result => clause.conclude(result)?,
            }
            self.ledger.meter.count(Measure::Bytes, clause.text.len() + BYTES_A_STEP);
            self.draft.clauses.borrow_mut().push(clause);
        }
        Ok(())
    }

    /// The text as it was first read, so that a better reader never changes what a proposal did.
    fn clauses_of(&self, text: &str) -> Attempt<Vec<Reading>> {
        let label = format!("clauses|{}|{}", self.memos.label(), hex::encode(Sha256::digest(text)));
        if let kept @ Value::Array(_) = self.memos.memo(&label)? {
            return Ok(serde_json::from_value(kept).context("in the stored clauses")?);
        }
        self.ledger.meter.count(Measure::Work, text.len() * WORK_A_BYTE_READ);
        let book = self.ledger.rulebook()?;
        let readings = book.lexicon(&book.instructions).clauses(text).unwrap_or_else(|limit| {
            vec![Reading { text: "The whole text.".into(), doubt: Some(limit), ..Reading::default() }]
        });
        // It outlasts a failure, or a better reader would make the act work. But memos are public.
        match self.memos.in_step.get() && !self.situation.post().is_some_and(|post| post.private) {
            true => self.records.keep_memo(&label, &json!(readings))?,
            false => self.memos.keep_memo(label, json!(readings)),
        }
        Ok(readings)
    }

    /// Gives a clause its own rolls and numbers, and leaves the step's citation alone.
    fn as_clause(&self, id: &StepId, work: impl FnOnce() -> Attempt<()>) -> Attempt<()> {
        let (counter, citation) = (self.memos.count_for(id), self.situation.citation.take());
        let is_duty = matches!(*self.draft.payer.borrow(), Some(Payer::Contract { .. }));
        let result = self.turn.at_expense_of(is_duty.then(|| Payer::Instrument(self.name.into())), work);
        self.memos.counter.replace(counter);
        self.situation.citation.replace(citation);
        result
    }

    fn obey(&self, reading: &Reading) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        if let Some(doubt) =
            reading.held_because().or(reading.parses.is_empty().then_some("no contract can read this clause"))
        {
            return Err(Stop::held(doubt));
        }
        let speaker =
            Speaker { me: self.draft.actor(), ..Speaker::new(self.name, book.home(), reading.typed.clone()) };
        let deed = self.situation.binder(&speaker).bind(&book.instructions, &reading.parses)?;
        let verb = book.instructions.by_id.get(&deed.verb).ok_or_else(|| broken!("lost an instruction"))?;
        self.situation.check_doer(verb, self.name)?;
        (0..reading.times.unwrap_or(1).min(1000)).try_for_each(|_| {
            self.turn.run(&verb.by, &verb.place, "act", &[self.name.into(), json!(deed.said)]).map(drop)
        })
    }

    /// What carrying out a text, all or nothing, would change now.
    pub fn rehearse(&self, text: &str) -> Attempt<Value> {
        let (earlier, broken) = (self.writer.effects().len(), self.draft.broken.borrow().len());
        let mut effects = Vec::new();
        let result = self.turn.without_effect(|| {
            self.ledger.in_the_open(|| self.carry_out(text, true))?;
            effects = merged(self.writer.effects().iter().skip(earlier).cloned().collect());
            Ok(())
        });
        // Code that is only being tried must not get the running code suspended.
        self.draft.broken.borrow_mut().truncate(broken);
        let mut verdict = Step::default();
        verdict.conclude(result)?;
        let public = effects.iter().filter(|effect| effect.audience == Audience::All);
        let changes: Value = public.map(Effect::as_change).collect();
        let installs = effects.iter().filter(|effect| effect.key.0 == Space::Contract);
        let code: Vec<&Value> = installs.filter_map(|effect| effect.after.get("digest")).collect();
        Ok(json!({ "outcome": verdict.outcome, "reason": verdict.reason, "changes": changes, "code": code }))
    }
}
