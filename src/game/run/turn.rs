//! A step is one act, order or duty: it happens whole or not at all, and leaves a record.

use super::recipes::Cook;
use super::{Budgets, Chance, Installer, Memos, Officer, Payer, Ratification, Runner, StepDraft};
use crate::contract::{Attempt, Budget, Measure, Place, RefusalCode, Stop};
use crate::game::bind::{Citation, Situation, UNSETTLED};
use crate::game::book::Installed;
use crate::game::model::{Entry, Outcome, Space, Step, StepKind, merged};
use crate::game::state::intents::Docket;
use crate::game::state::{Formulas, Ledger, Records, View, Writer};
use crate::reading::model::Reader;
use crate::words::ids::StepId;
use crate::words::time::Time;
use anyhow::Result;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

/// Hears of each duty as it begins, and of none as it ends.
pub type DutyWatch = Box<dyn Fn(Option<&StepId>)>;

/// What a step takes to store, besides its words and effects.
pub(super) const BYTES_A_STEP: usize = 200;

/// How a step came out.
pub struct Played {
    pub outcome: Outcome,
    pub is_over_budget: bool,
}

/// Owns the parts of a game in play, and lends each to the work that needs it.
pub struct Turn {
    pub records: Rc<dyn Records>,
    pub ledger: Rc<Ledger>,
    pub view: View,
    pub writer: Writer,
    pub docket: Rc<Docket>,
    pub situation: Situation,
    pub draft: Rc<StepDraft>,
    pub memos: Rc<Memos>,
    pub chance: Chance,
    pub runner: Runner,
    pub budgets: Budgets,
    /// During a replay, the entry that calls for it.
    pub replay: Cell<Option<i64>>,
    pub duty_watch: RefCell<Option<DutyWatch>>,
}

impl Formulas for Turn {
    fn work_out(&self, by: &Installed, place: &Place, field: &str, args: &[Value]) -> Attempt<Value> {
        self.without_effect(|| self.unbidden(by, || self.run(by, place, field, args)))
    }
}

impl Turn {
    pub fn new(
        records: Rc<dyn Records>,
        reader: &'static dyn Reader,
        me: Weak<Self>,
        runner: Runner,
    ) -> Self {
        let ledger = Rc::new(Ledger::new(records.clone(), reader, runner.meter.clone()));
        let (view, writer) = (View::new(ledger.clone(), me), Writer::new(ledger.clone()));
        let docket = Rc::new(Docket::new(view.clone()));
        let situation = Situation::new(view.clone(), docket.clone());
        let (draft, memos) =
            (Rc::new(StepDraft::new(runner.meter.clone())), Rc::new(Memos::new(records.clone(), reader)));
        let chance = Chance {
            records: records.clone(),
            ledger: ledger.clone(),
            memos: memos.clone(),
            draft: draft.clone(),
        };
        let (budgets, replay, duty_watch) =
            (Budgets::new(records.clone()), Cell::default(), RefCell::default());
        Self {
            records,
            ledger,
            view,
            writer,
            docket,
            situation,
            draft,
            memos,
            chance,
            runner,
            budgets,
            replay,
            duty_watch,
        }
    }

    pub fn refresh(&self, now: Time) {
        self.writer.refresh(now);
        self.draft.clear();
        self.budgets.forget();
        (_, _) = (self.situation.message.take(), self.situation.citation.take());
        (_, _, _) = (self.memos.in_step.take(), self.memos.counter.take(), self.memos.pending.take());
    }

    /// Does the duties due up to and including `time`, then the entry, then any duty that it made due.
    pub fn play(&self, number: i64, time: Time, entry: &Entry) -> Result<()> {
        self.advance(time)?;
        match entry {
            Entry::Genesis(genesis) => Installer::new(self).begin(number, genesis)?,
            Entry::Post(post) => self.play_post(number, post)?,
            Entry::Talk { address } => self.play_talk(number, address)?,
            Entry::Orders { orders, why } => {
                Officer::new(self).play_orders(number, orders, why.as_deref())?
            }
            Entry::Publication(publication) => {
                Ratification::new(self).play_publication(number, publication)?
            }
            // A ruling works through the entries that it names.
            Entry::Ruling { .. } => {}
        }
        self.advance(time)
    }

    /// A step that nobody pays for: the officer's, or the engine's own.
    pub fn step(&self, head: Step, work: impl FnOnce() -> Attempt<()>) -> Result<Outcome> {
        Ok(self.paid_step(None, head, work)?.outcome)
    }

    /// Runs `work` and the standing conditions as the step that `head` describes, and records it.
    pub fn paid_step(
        &self,
        payer: Option<Payer>,
        mut head: Step,
        work: impl FnOnce() -> Attempt<()>,
    ) -> Result<Played> {
        self.begin_step(&head)?;
        let result = self.at_expense_of(payer, || {
            let words = head.text.len() + head.phrase.as_ref().map_or(0, String::len);
            self.ledger.meter.count(Measure::Bytes, BYTES_A_STEP + words);
            work()?;
            self.apply_standing_conditions()?;
            self.check_meddling()
        });
        if let (StepKind::Duty, Err(Stop::Broken { contract: Some(contract), error })) = (head.kind, &result)
        {
            self.draft.broken.borrow_mut().push((contract.clone(), error.clone()));
        }
        let is_over_budget =
            matches!(&result, Err(Stop::Refused(why)) if why.code() == RefusalCode::OverBudget);
        head.conclude(result)?;
        Ok(Played { outcome: self.record_step(head)?, is_over_budget })
    }

    fn begin_step(&self, head: &Step) -> Result<()> {
        self.memos.count_for(&head.id);
        self.memos.enter_budget(Some(&format!("overrun|{}", head.id)));
        self.memos.in_step.set(true);
        self.ledger.is_guarded.set(self.is_budgeted(head)?);
        self.ledger.meter.fuse.borrow_mut().iter_mut().for_each(|fuse| fuse.begin(self.is_replay()));
        self.draft.is_act.set(head.kind == StepKind::Act);
        self.situation.citation.replace(Citation { contract: head.contract.clone(), clause: None });
        // A replay spares no contract, so `verify --deep` would show a bundled one that kept something.
        self.runner.forget(self.replay.get().is_some());
        Ok(())
    }

    fn record_step(&self, mut head: Step) -> Result<Outcome> {
        Citation { contract: head.contract, clause: head.clause } = self.situation.citation.take();
        if head.fault.is_none()
            && self.draft.elsewhere.get()
            && matches!(head.outcome, Outcome::Failed | Outcome::Held)
        {
            // It comes under no contract. Why it did not work is worth keeping only if one knew the act.
            (head.outcome, head.reason) = (Outcome::Logged, head.contract.take().and(head.reason.take()));
        }
        for (contract, error) in self.draft.broken.take() {
            if head.contract.as_ref() == Some(&contract) && head.kind == StepKind::Duty
                || self.is_to_blame(&contract)?
            {
                Installer::new(self).suspend_for(&contract, &error)?;
            }
        }
        let is_unsettled =
            matches!(head.outcome, Outcome::Held | Outcome::Void) && self.ledger.is_guarded.get();
        if let Some(message) = head.message_id.as_ref().filter(|_| is_unsettled && !head.private) {
            self.writer.write(Space::Thread.key(message, UNSETTLED), true.into())?;
        }
        self.memos.commit()?;
        (head.actor, head.time) = (head.actor.or(self.draft.actor()), self.ledger.now());
        head.offer = self.draft.offer.take().filter(|_| head.outcome == Outcome::Held);
        head.effects = merged(self.writer.take_effects(0));
        head.remarks.extend(self.draft.remarks.take());
        let Step { entry, time, private, outcome, .. } = head;
        let contract = head.contract.clone();
        self.records.record(head)?;
        for clause in self.draft.clauses.take() {
            self.records.record(Step { entry, time, private, contract: contract.clone(), ..clause })?;
        }
        self.draft.clear();
        self.ledger.is_guarded.set(true);
        Ok(outcome)
    }

    /// Runs `work`, and undoes all of it if it stops.
    pub fn attempt<T>(&self, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        self.guarded(work, |result| result.is_ok())
    }

    /// Runs `work` for its result alone.
    pub fn without_effect<T>(&self, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        self.guarded(work, |_| false)
    }

    /// Asks contracts something between steps. It changes nothing, and cannot read a private switch.
    pub fn consult<T>(&self, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        self.runner.forget(false);
        self.ledger.in_the_open(|| self.without_effect(work))
    }

    fn guarded<T>(&self, work: impl FnOnce() -> Attempt<T>, keep: fn(&Attempt<T>) -> bool) -> Attempt<T> {
        let (effects, memos) = (self.writer.effects().len(), self.memos.pending.borrow().len());
        let (remarks, clauses) = (self.draft.remarks.borrow().len(), self.draft.clauses.borrow().len());
        let result = work();
        if !keep(&result) && !matches!(result, Err(Stop::Fault(_))) {
            self.draft.remarks.borrow_mut().truncate(remarks);
            self.draft.clauses.borrow_mut().truncate(clauses);
            self.memos.pending.borrow_mut().truncate(memos);
            self.writer.undo(&self.writer.take_effects(effects))?;
        }
        result
    }

    /// Calls the function in one field of a declaration, after its declarative fields.
    pub fn run(&self, contract: &Installed, place: &Place, field: &str, args: &[Value]) -> Attempt<Value> {
        let is_players = self.draft.is_act.get() && self.draft.actor.borrow().is_some();
        let mut budget = if is_players { Budget::ACT } else { Budget::DUTY }.times(self.budget_factor());
        if self.ledger.confines(contract) {
            budget.is_confined = true;
            self.draft.private.replace(Some(contract.id.clone()).filter(|_| self.memos.in_step.get()));
        }
        let (vm, code) = (self.runner.vm()?, &contract.code);
        let call = || vm.call(code, place, field, args, budget);
        let recipe = code.declared.recipes.get(&place.index).filter(|_| field != "dependent");
        let Some(recipe) = recipe else { return call() };
        match vm.on_behalf(code, budget, || Cook::new(self, vm, contract, args).follow(recipe, field))? {
            Some(_) if recipe.has_function && field != "applies" => call(),
            value => Ok(value.unwrap_or_default()),
        }
    }
}
