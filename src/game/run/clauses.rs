//! Carries out the clauses of an adopted text, each alone.

use super::provisos::Provisos;
use super::turn::BYTES_A_STEP;
use super::{Memos, Payer, StepDraft, Turn, deciding};
use crate::contract::{Attempt, Measure, Stop, Verb, broken, held};
use crate::game::bind::{Situation, Speaker};
use crate::game::book::Owned;
use crate::game::model::{Audience, Effect, Outcome, Remark, Space, Step, StepKind, Verdict, merged};
use crate::game::state::{Ledger, Records, Writer};
use crate::reading::model::{Form, Parse, Reading};
use crate::words::ids::StepId;
use anyhow::Context;
use serde_json::{Value, json};
use sha2::{Digest, Sha256};
use std::rc::Rc;

const WORK_A_BYTE_READ: usize = 5;
const NO_INSTRUCTION: &str = "no instruction";
const STATEMENT: &str = "statement";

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
    /// The officer's name for it, if e applies it.
    given_name: Option<&'a str>,
}

impl Turn {
    /// A text as it was first read, so that a better reader never changes what it did.
    pub fn first_reading(
        &self,
        purpose: &str,
        text: &str,
        read: impl FnOnce() -> Result<Vec<Reading>, String>,
    ) -> Attempt<Vec<Reading>> {
        let label = format!("{purpose}|{}|{}", self.memos.label(), hex::encode(Sha256::digest(text)));
        if let kept @ Value::Array(_) = self.memos.memo(&label)? {
            return Ok(serde_json::from_value(kept).with_context(|| format!("in the stored {purpose}"))?);
        }
        self.ledger.meter.count(Measure::Work, text.len() * WORK_A_BYTE_READ);
        let readings = read().unwrap_or_else(|limit| {
            vec![Reading { text: "The whole text.".into(), doubt: Some(limit), ..Reading::default() }]
        });
        self.keep_reading(label, json!(readings))?;
        Ok(readings)
    }

    /// A reading outlasts a failure, or a better reader would make the act work. But memos are public.
    pub fn keep_reading(&self, label: String, reading: Value) -> anyhow::Result<()> {
        match self.memos.in_step.get() && !self.situation.post().is_some_and(|post| post.private) {
            true => self.records.keep_memo(&label, &reading)?,
            false => self.memos.keep_memo(label, reading),
        }
        Ok(())
    }
}

impl<'a> Instrument<'a> {
    pub fn new(turn: &'a Turn, name: &'a str) -> Self {
        let Turn { ledger, writer, situation, draft, memos, .. } = turn;
        Self {
            turn,
            records: &*turn.records,
            ledger,
            writer,
            situation,
            draft,
            memos,
            name,
            given_name: None,
        }
    }

    pub fn known_as(self, name: &'a str) -> Self {
        Self { given_name: Some(name), ..self }
    }

    /// Gives the id, text, outcome and reason of each clause. With `all_or_nothing`, the first that is not done stops the whole.
    pub fn carry_out(&self, text: &str, all_or_nothing: bool) -> Attempt<Vec<Value>> {
        let mut readings = self.clauses_of(text)?;
        if self.is_all_statements(&readings)? {
            let whole = Reading { text: text.into(), is_statement: true, ..Reading::default() };
            readings = vec![whole];
        }
        // A duty may come at another time in a replay, so there the instrument names its clauses.
        let step = (self.situation.post().is_some() || self.given_name.is_some()).then(|| self.memos.label());
        let step = self.draft.foresight.borrow().clone().or(step);
        let (earlier, mut provisos, mut fates) =
            (self.draft.clauses.borrow().len(), Provisos::default(), Vec::new());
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
                actor: Some(self.given_name.unwrap_or(self.name).into()),
                text: reading.text.clone(),
                ..Step::default()
            };
            let ruled = deciding(self.records.verdicts(&clause.id)?);
            let verdict = ruled.as_ref().map(|ruled| &ruled.verdict);
            clause.reason = ruled.as_ref().map(|ruled| ruled.cited());
            if !matches!(verdict, None | Some(Verdict::Accept | Verdict::Restate { .. })) {
                clause.outcome = Outcome::Void;
            }
            let (effects, remarks) = (self.writer.effects().len(), self.draft.remarks.borrow().len());
            let result = self.as_clause(&clause.id, || match verdict {
                None if self.is_taken_as_rule(reading)? => Ok(()),
                None => self.obey(reading, &mut provisos),
                Some(Verdict::Accept) => self.obey_in_spite_of_doubt(reading),
                Some(Verdict::Restate { readings, .. }) => {
                    let mut provisos = Provisos::default();
                    readings.iter().try_for_each(|reading| self.obey(reading, &mut provisos))
                }
                Some(_) => Ok(()),
            });
            match result {
                Err(stop) if all_or_nothing => return Err(stop),
                result => clause.conclude(result)?,
            }
            if matches!(clause.outcome, Outcome::Failed | Outcome::Held)
                && self.is_others_business(reading)?
            {
                clause.outcome = Outcome::Logged;
            }
            provisos.previous = Some(clause.outcome);
            if self.draft.is_preview.get() {
                clause.effects = merged(self.writer.effects().iter().skip(effects).cloned().collect());
                clause.remarks = self.draft.remarks.borrow().iter().skip(remarks).cloned().collect();
            }
            self.ledger.meter.count(Measure::Bytes, clause.text.len() + BYTES_A_STEP);
            fates.push(json!({ "id": clause.id, "text": clause.text, "outcome": clause.outcome, "reason": clause.reason }));
            self.draft.clauses.borrow_mut().push(clause);
        }
        Ok(fates)
    }

    /// In a game that keeps only some offices, most clauses that do not work are for other officers.
    fn is_others_business(&self, reading: &Reading) -> Attempt<bool> {
        let (Some(remit), book) = (self.ledger.remit()?, self.ledger.rulebook()?) else { return Ok(false) };
        let is_adopted_here = self.given_name.is_none();
        Ok(is_adopted_here
            && !remit.hears(&book.instructions, Form::Change)
            && !remit.is_mentioned_in(&reading.text))
    }

    /// Whether a text gives no instruction, in a game where such a text is a rule.
    fn is_all_statements(&self, readings: &[Reading]) -> Attempt<bool> {
        if readings.is_empty() || !readings.iter().all(|reading| reading.is_statement) {
            return Ok(false);
        }
        for reading in readings {
            if self.is_unknown(reading)? {
                let answers = self.turn.emit(NO_INSTRUCTION, &json!({ "instrument": self.name }), None)?;
                return Ok(answers.contains(&Value::Bool(true)));
            }
        }
        Ok(false)
    }

    fn is_unknown(&self, reading: &Reading) -> Attempt<bool> {
        match self.bound(&self.speaker(reading)?, &reading.parses, false) {
            Err(fault @ Stop::Fault(_)) => Err(fault),
            bound => Ok(matches!(bound, Err(Stop::Held(_))) || reading.held_because().is_some()),
        }
    }

    /// Offers the contracts a clause that says how things are, and is no instruction of theirs.
    fn is_taken_as_rule(&self, reading: &Reading) -> Attempt<bool> {
        let is_heard = self.ledger.rulebook()?.listeners.iter().any(|listener| listener.event == STATEMENT);
        if !is_heard || !reading.is_statement || reading.condition.is_some() || !self.is_unknown(reading)? {
            return Ok(false);
        }
        let details =
            json!({ "instrument": self.name, "text": reading.text, "whole": reading.phrase.is_empty() });
        Ok(self.turn.emit(STATEMENT, &details, None)?.contains(&Value::Bool(true)))
    }

    fn clauses_of(&self, text: &str) -> Attempt<Vec<Reading>> {
        let book = self.ledger.rulebook()?;
        self.turn.first_reading("clauses", text, || book.lexicon(&book.instructions).clauses(text))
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

    fn speaker(&self, reading: &Reading) -> Attempt<Speaker> {
        let speaker = Speaker::new(self.name, self.ledger.rulebook()?.home(), reading.typed.clone());
        Ok(Speaker { me: self.draft.actor(), ..speaker })
    }

    fn obey(&self, reading: &Reading, provisos: &mut Provisos) -> Attempt<()> {
        let speaker = self.speaker(reading)?;
        let ask = |question: &Parse| {
            let (verb, said) = self.bound(&speaker, std::slice::from_ref(question), false)?;
            Ok(self.turn.run(&verb.by, &verb.place, "act", &[self.name.into(), said])? == true)
        };
        let met = reading
            .condition
            .iter()
            .try_for_each(|condition| provisos.require(condition, &self.situation.binder(&speaker), &ask));
        let doubt = match (met, &reading.doubt) {
            (Err(Stop::Held(why)), _) => Some(why.to_string()),
            (met, doubt) => met.map(|()| doubt.clone())?,
        };
        let work = || self.repeat(reading, &speaker, false);
        match doubt {
            None => work(),
            // Accepting it lifts every doubt, so the officer must see them all.
            Some(doubt) => match self.ledger.in_the_open(|| self.turn.without_effect(work)) {
                Err(Stop::Held(why) | Stop::Refused(why)) if reading.doubt.is_none() => {
                    Err(held!("{doubt}; besides, {why}"))
                }
                Err(fault @ Stop::Fault(_)) => Err(fault),
                _ => Err(Stop::held(doubt)),
            },
        }
    }

    /// Its condition is taken as met, and a near miss as meant. For any other clause the officer enters the effects.
    fn obey_in_spite_of_doubt(&self, reading: &Reading) -> Attempt<()> {
        let is_change = reading.parses.iter().any(|parse| parse.form() == Some(Form::Change));
        match is_change || reading.condition.is_some() && !reading.parses.is_empty() {
            true => self.repeat(reading, &self.speaker(reading)?, true),
            false => Ok(()),
        }
    }

    fn repeat(&self, reading: &Reading, speaker: &Speaker, is_accepted: bool) -> Attempt<()> {
        if reading.parses.is_empty() {
            return Err(held!("the daemon cannot read this clause"));
        }
        let (verb, said) = self.bound(speaker, &reading.parses, is_accepted)?;
        (0..reading.times.unwrap_or(1).min(1000)).try_for_each(|_| {
            self.turn.run(&verb.by, &verb.place, "act", &[self.name.into(), said.clone()]).map(drop)
        })
    }

    fn bound(
        &self,
        speaker: &Speaker,
        parses: &[Parse],
        is_accepted: bool,
    ) -> Attempt<(Rc<Owned<Verb>>, Value)> {
        let book = self.ledger.rulebook()?;
        let mut deed = self.situation.binder(speaker).bind(&book.instructions, parses)?;
        let verb = book.instructions.by_id.get(&deed.verb).ok_or_else(|| broken!("lost an instruction"))?;
        self.situation.check_doer(verb, self.name)?;
        deed.said.extend(is_accepted.then(|| ("accepted".into(), true.into())));
        Ok((verb.clone(), json!(deed.said)))
    }

    /// Its clauses as they would come out today, each with its own effects.
    pub fn preview(&self) -> Attempt<Vec<Step>> {
        let (payer, was_preview) = (Payer::Instrument(self.name.into()), self.draft.is_preview.replace(true));
        let clauses = self.turn.consult(|| {
            self.turn.at_expense_of(Some(payer), || {
                self.turn.emit("previewing", &json!({ "instrument": self.name }), None)
            })?;
            Ok(self.draft.clauses.take())
        });
        self.draft.is_preview.set(was_preview);
        self.draft.clear();
        clauses
    }

    /// The lines that its clauses would say today. It is called within a step, and changes nothing.
    pub fn foresee(&self) -> Attempt<Vec<String>> {
        let (earlier, broken) = (self.draft.remarks.borrow().len(), self.draft.broken.borrow().len());
        let (memos, mut numbers) = (self.memos.pending.borrow().len(), Vec::new());
        let outer = self.draft.foresight.replace(Some(self.memos.label().foreseeing(self.name)));
        let said = self.turn.without_effect(|| {
            let details = json!({ "instrument": self.name });
            self.ledger.in_the_open(|| self.turn.emit("previewing", &details, None))?;
            numbers = self.memos.numbers_since(memos);
            let line =
                |remark: &Remark| if let Remark::Say(line) = remark { Some(line.clone()) } else { None };
            Ok(self.draft.remarks.borrow().iter().skip(earlier).filter_map(line).collect())
        });
        self.draft.foresight.replace(outer);
        // They are not used up, but a replay must foresee the same ones.
        self.memos.pending.borrow_mut().extend(numbers);
        self.draft.broken.borrow_mut().truncate(broken);
        if let Err(fault @ Stop::Fault(_)) = said { Err(fault) } else { Ok(said.unwrap_or_default()) }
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
