//! A step is one act, entry or duty: it happens whole or not at all, and leaves a record.

use super::{Drawn, Effect, Game, Key, Scene};
use crate::contract::{Attempt, Stop};
use crate::reading::model::{Glossary, is_default};
use crate::words::ids::StepId;
use crate::words::time::Time;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::HashMap;
use strum::IntoStaticStr;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub id: StepId,
    #[serde(skip_serializing_if = "is_default")]
    pub entry: Option<i64>,
    pub time: Time,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: StepKind,
    #[serde(skip_serializing_if = "is_default")]
    pub message_id: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub actor: Option<String>,
    pub text: String,
    /// This act alone, where its sentence has others: "move north".
    #[serde(skip_serializing_if = "is_default")]
    pub phrase: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "is_default")]
    pub reason: Option<String>,
    /// The id of the contract that it came under, and the clause.
    #[serde(skip_serializing_if = "is_default")]
    pub contract: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub clause: Option<String>,
    /// It came by private mail, so no report or page shows it.
    #[serde(skip_serializing_if = "is_default")]
    pub private: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(skip_serializing_if = "is_default")]
    pub remarks: Vec<Remark>,
    /// The error, if it is held because a contract's code erred.
    #[serde(skip_serializing_if = "is_default")]
    pub fault: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum StepKind {
    #[default]
    Act,
    /// One of the officer's entries.
    Order,
    Duty,
    /// A clause of an adopted text. Its effects belong to the step that carried the text out.
    Clause,
    /// The start of the game, or a report's publication.
    Record,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    #[default]
    Done,
    Failed,
    Held,
    Void,
    /// In a game that keeps only some offices, the act is for another to judge.
    Logged,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remark {
    /// For the receipt and the history.
    Say(String),
    /// A SHALL was broken.
    Note(String),
    /// Mail to the list.
    Announce { subject: String, text: String },
    /// Private mail.
    Tell { person: String, subject: String, text: String },
    /// For the officer.
    Refer(String),
    /// What a player needs to check a roll or a draw.
    Chance(Drawn),
    /// The players have ratified the publication of this entry.
    Ratify(i64),
}

/// What the running step has done so far.
#[derive(Default)]
pub(super) struct Draft {
    pub effects: Vec<Effect>,
    pub remarks: Vec<Remark>,
    pub memos: Vec<(String, Value)>,
    pub clauses: Vec<Step>,
    /// Contracts to suspend, each with its error. These outlast a stop.
    pub broken: Vec<(String, String)>,
}

impl StepKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Step {
    pub fn code_fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Sets the outcome and the reason.
    pub(super) fn conclude(&mut self, result: Attempt<()>) -> Result<()> {
        (self.outcome, self.reason, self.fault) = match result {
            Ok(()) => return Ok(()),
            Err(Stop::Refused(why)) => (Outcome::Failed, Some(why.to_string()), None),
            Err(Stop::Held(why)) => (Outcome::Held, Some(why.to_string()), None),
            Err(Stop::Broken { error, .. }) => {
                (Outcome::Held, Some(format!("a contract's code is at fault: {error}")), Some(error))
            }
            Err(Stop::Fault(error)) => return Err(error),
        };
        Ok(())
    }
}

impl Game {
    /// Runs `work` and the standing conditions as the step that `head` describes, and records it.
    pub(super) fn step(&self, mut head: Step, work: impl FnOnce() -> Attempt<()>) -> Result<Outcome> {
        self.scene.replace_with(|scene| Scene {
            now: scene.now,
            label: head.id.clone(),
            in_step: true,
            in_duty: head.kind != StepKind::Act,
            contract: head.contract.clone(),
            in_the_open: scene.in_the_open,
            message: scene.message.take(),
            ..Scene::default()
        });
        if let Some(vm) = self.vm.get() {
            vm.forget();
        }
        let result = self.attempt(|| work().and_then(|()| self.apply_standing_conditions()));
        if let (StepKind::Duty, Err(Stop::Broken { contract: Some(contract), error })) = (head.kind, &result)
        {
            self.draft.borrow_mut().broken.push((contract.clone(), error.clone()));
        }
        head.conclude(result)?;
        if head.fault.is_none()
            && self.scene.borrow().elsewhere
            && matches!(head.outcome, Outcome::Failed | Outcome::Held)
        {
            // It comes under no contract. Why it did not work is worth keeping only if one knew the act.
            let is_known = self.scene.borrow_mut().contract.take().is_some();
            (head.outcome, head.reason) = (Outcome::Logged, head.reason.take().filter(|_| is_known));
        }
        let broken = std::mem::take(&mut self.draft.borrow_mut().broken);
        for (contract, error) in broken {
            self.suspend_for(&contract, &error)?;
        }
        let draft = self.draft.take();
        for (label, value) in &draft.memos {
            self.records.keep_memo(label, value)?;
        }
        let outcome = head.outcome;
        {
            let mut scene = self.scene.borrow_mut();
            head.actor = head.actor.or(scene.actor.take());
            (head.contract, head.clause) = (scene.contract.take(), scene.clause.take());
            (head.time, scene.in_step) = (scene.now, false);
        }
        head.effects = merged(draft.effects);
        head.remarks.extend(draft.remarks);
        let (entry, time, private, contract) = (head.entry, head.time, head.private, head.contract.clone());
        self.records.record(head)?;
        for clause in draft.clauses {
            self.records.record(Step { entry, time, private, contract: contract.clone(), ..clause })?;
        }
        Ok(outcome)
    }

    /// Runs `work`, and undoes all of it if it stops.
    pub(super) fn attempt<T>(&self, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        self.guarded(work, |result| result.is_ok())
    }

    /// Runs `work` for its result alone.
    pub(super) fn without_effect<T>(&self, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        self.guarded(work, |_| false)
    }

    fn guarded<T>(&self, work: impl FnOnce() -> Attempt<T>, keep: fn(&Attempt<T>) -> bool) -> Attempt<T> {
        let (effects, remarks, memos, clauses) = {
            let draft = self.draft.borrow();
            (draft.effects.len(), draft.remarks.len(), draft.memos.len(), draft.clauses.len())
        };
        let result = work();
        if !keep(&result) && !matches!(result, Err(Stop::Fault(_))) {
            let undone = {
                let mut draft = self.draft.borrow_mut();
                draft.remarks.truncate(remarks);
                draft.memos.truncate(memos);
                draft.clauses.truncate(clauses);
                draft.effects.split_off(effects)
            };
            self.undo(&undone)?;
        }
        result
    }

    pub(super) fn remark(&self, remark: Remark) {
        self.draft.borrow_mut().remarks.push(remark);
    }

    pub(super) fn say(&self, text: impl Into<String>) {
        self.remark(Remark::Say(text.into()));
    }

    pub(super) fn memo(&self, label: &str) -> Result<Value> {
        let pending =
            self.draft.borrow().memos.iter().rfind(|(kept, _)| kept == label).map(|memo| memo.1.clone());
        pending.map_or_else(|| self.records.memo(label), Ok)
    }

    /// Types words that came with no reading. A step finds them as it first did, even if it failed.
    pub(super) fn glossary_of(&self, words: &str) -> Result<Glossary> {
        let scene = self.scene.borrow();
        if !scene.in_step {
            return Ok(self.reader.glossary(words));
        } else if let Some(kept) = self.records.glossary(&scene.label, words)? {
            return Ok(kept);
        }
        let glossary = self.reader.glossary(words);
        self.records.keep_glossary(&scene.label, words, &glossary).map(|()| glossary)
    }

    pub(super) fn keep_memo(&self, label: String, value: Value) {
        self.draft.borrow_mut().memos.push((label, value));
    }
}

/// One effect for each row that ends up changed, in the order of first change.
pub fn merged(effects: Vec<Effect>) -> Vec<Effect> {
    let mut places: HashMap<Key, usize> = HashMap::new();
    let mut merged: Vec<Effect> = Vec::new();
    for effect in effects {
        match places.get(&effect.key).and_then(|place| merged.get_mut(*place)) {
            Some(first) => first.after = effect.after,
            None => {
                places.insert(effect.key.clone(), merged.len());
                merged.push(effect);
            }
        }
    }
    merged.retain(|effect| effect.before != effect.after);
    merged
}
