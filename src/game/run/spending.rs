//! Runs work on a payer's budget, and stops it in a replay exactly where it was stopped at first.
//!
//! Counts of memory and of cached rows vary a little, and a later nomicd may count otherwise. So each stop is kept
//! as a memo, and a replay gives all other work twice its budget.

use super::{Payer, Turn};
use crate::contract::{Attempt, Exhaustion, Measure, Stop, Tab};
use crate::game::book::Installed;
use crate::game::model::{Step, UNBUDGETED, Unbudgeted};
use crate::words::time::DAY;
use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const REPLAY_FACTOR: u8 = 2;

/// Why work was stopped. It is stored as JSON.
#[derive(Serialize, Deserialize)]
struct Overrun {
    why: String,
    /// The contract whose code went too far. With none, the payer asked for too much.
    culprit: Option<String>,
    suspends: bool,
}

impl Turn {
    /// Whether the running step has been played before.
    pub fn is_replay(&self) -> bool {
        self.replay.get().is_some() && !self.draft.is_new.get()
    }

    pub fn budget_factor(&self) -> u8 {
        if self.is_replay() && self.draft.payer.borrow().is_some() { REPLAY_FACTOR } else { 1 }
    }

    /// False for the history of a game from before there were budgets.
    pub fn is_budgeted(&self, head: &Step) -> Result<bool> {
        if self.replay.get().is_none() {
            return Ok(true);
        }
        let until: Option<Unbudgeted> = serde_json::from_value(self.records.memo(UNBUDGETED)?)?;
        Ok(until.is_none_or(|until| {
            head.entry.map_or(self.ledger.now() > until.clock, |entry| entry > until.entry)
        }))
    }

    /// Runs code that nobody asked for: a listener, a standing condition, a formula. A private contract pays for its own.
    pub fn unbidden<T>(&self, contract: &Installed, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        let is_paying = |payer: &Payer| matches!(payer, Payer::Contract { id, .. } if *id == contract.id);
        let pays = !contract.status.authority && !self.draft.payer.borrow().as_ref().is_some_and(is_paying);
        self.at_expense_of(pays.then(|| Payer::of(contract)), work)
    }

    /// As `attempt`. What `work` uses is charged to `payer` alone or, with none, to whoever is paying already.
    pub fn at_expense_of<T>(&self, payer: Option<Payer>, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        let Some(payer) = payer.filter(|_| self.ledger.is_guarded.get()) else { return self.attempt(work) };
        let label = self.memos.in_step.get().then(|| self.memos.next_budget());
        let kept =
            label.as_ref().filter(|_| self.replay.get().is_some()).map(|label| self.records.memo(label));
        let kept: Option<Overrun> =
            serde_json::from_value(kept.transpose()?.unwrap_or_default()).context("in a stored overrun")?;
        let (was_stopped, broken) = (kept.is_some(), self.draft.broken.borrow().len());
        if let Some(overrun) = kept.filter(|_| self.is_replay()) {
            return Err(self.stop_for(overrun, &payer));
        }
        self.attempt(|| {
            let outer = self.memos.enter_budget(label.as_ref());
            let spent = self.spend(&payer, work);
            self.memos.budget.replace(outer);
            let spent = spent?;
            if let Some(label) = label.filter(|_| was_stopped || spent.is_err()) {
                self.records
                    .keep_memo(&label, &spent.as_ref().err().map_or(Value::Null, |overrun| json!(overrun)))?;
            }
            spent.unwrap_or_else(|overrun| {
                self.draft.broken.borrow_mut().truncate(broken);
                Err(self.stop_for(overrun, &payer))
            })
        })
    }

    fn spend<T>(
        &self,
        payer: &Payer,
        work: impl FnOnce() -> Attempt<T>,
    ) -> Result<Result<Attempt<T>, Overrun>> {
        let (meter, day) = (&self.ledger.meter, self.ledger.now.get().timestamp().div_euclid(DAY));
        let means = self.budgets.means(payer, day, if self.is_replay() { REPLAY_FACTOR } else { 1 })?;
        let outer_tab = meter.tab.replace(Tab { allowed: Some(means.allowed()), ..Tab::default() });
        let outer_payer = self.draft.payer.replace(Some(payer.clone()));
        meter.count(Measure::Acts, 1);
        let barred = means.exhausted.or(meter.tab.borrow().excess());
        let result = barred.map_or_else(|| self.runner.apart(work), |_| Err(Stop::refused("")));
        let tab = meter.tab.replace(outer_tab);
        self.draft.payer.replace(outer_payer);
        self.budgets.charge(payer, day, tab.used)?;

        let own = if let Payer::Contract { id, .. } = payer { Some(id.clone()) } else { None };
        // What the engine or the code has finished stands, though it leaves nothing for the next act.
        let excess = barred.or(tab.excess().filter(|_| result.is_err() || self.draft.has_broken()));
        Ok(match (result, excess, tab.exhaustion) {
            (Err(Stop::Fault(error)), ..) => return Err(error),
            (_, Some(measure), _) => {
                Err(Overrun { why: means.complaint(payer, measure), culprit: own, suspends: false })
            }
            (_, _, Some(Exhaustion { contract, error, has_blown_fuse })) => {
                let culprit = own.filter(|_| !has_blown_fuse).unwrap_or(contract);
                Err(Overrun { why: error, culprit: Some(culprit), suspends: has_blown_fuse })
            }
            (result, None, None) => Ok(result),
        })
    }

    fn stop_for(&self, Overrun { why, culprit, suspends }: Overrun, payer: &Payer) -> Stop {
        match (culprit, payer) {
            (Some(culprit), _) => {
                self.draft.broken.borrow_mut().extend(suspends.then(|| (culprit.clone(), why.clone())));
                Stop::Broken { contract: Some(culprit), error: why }
            }
            (None, Payer::Sender(_)) => Stop::over_budget(why),
            (None, _) => Stop::held(why),
        }
    }
}
