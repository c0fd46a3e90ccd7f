//! Who pays for what is played, and how much each may spend. docs/officers/limits.md has the table.

use crate::contract::{Cost, Measure};
use crate::game::book::Installed;
use crate::game::state::Records;
use anyhow::Result;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

const MB: u64 = 1 << 20;
// Work, bytes, lines, notices, names and acts.
const MESSAGE: Cost = Cost([40_000_000, 8 * MB, 10_000, 100, 200, u64::MAX]);
const SENDERS_DAY: Cost = Cost([100_000_000, 16 * MB, 20_000, 200, 300, 10_000]);
const PRIVATE_CONTRACTS_DAY: Cost = Cost([60_000_000, 8 * MB, 10_000, 30, 1000, u64::MAX]);
const RULES_CONTRACTS_DAY: Cost = Cost([200_000_000, 128 * MB, 200_000, 5000, 20_000, u64::MAX]);
/// A message may hold this many trials, which are taken back and so leave nothing on the day's account.
const TRIALS_A_MESSAGE: u64 = 10;

#[derive(Clone, Debug, PartialEq)]
pub enum Payer {
    /// For a message's acts. A person, or else an address.
    Sender(String),
    /// For the clauses of an adopted text, so that they cannot ruin the duty that carries them out.
    Instrument(String),
    /// For its duties and, if it is private, for all of its code that nobody called for.
    Contract { id: String, is_private: bool },
}

pub struct Budgets {
    records: Rc<dyn Records>,
    /// Each account's day, and what it has spent then.
    accounts: RefCell<BTreeMap<String, (i64, Cost)>>,
    message: Cell<Cost>,
    /// Otherwise accounts start from nothing and are not kept, as suits a replay or a mere look.
    is_stored: Cell<bool>,
}

impl Payer {
    pub fn of(contract: &Installed) -> Self {
        Self::Contract { id: contract.id.clone(), is_private: !contract.status.authority }
    }

    fn account(&self) -> String {
        match self {
            Self::Sender(name) => format!("sender {name}"),
            Self::Instrument(name) => format!("instrument {name}"),
            Self::Contract { id, .. } => format!("contract {id}"),
        }
    }

    fn daily(&self) -> Cost {
        match self {
            Self::Sender(_) => SENDERS_DAY,
            Self::Instrument(_) => MESSAGE,
            Self::Contract { is_private: true, .. } => PRIVATE_CONTRACTS_DAY,
            Self::Contract { is_private: false, .. } => RULES_CONTRACTS_DAY,
        }
    }
}

/// What a payer has left, from each of eir budgets.
pub struct Means {
    today: Cost,
    message: Option<Cost>,
    /// A measure of which more than the whole has been spent.
    pub exhausted: Option<Measure>,
}

impl Means {
    pub fn allowed(&self) -> Cost {
        self.message.map_or(self.today, |message| message.combined(self.today, u64::min))
    }

    pub fn complaint(&self, payer: &Payer, measure: Measure) -> String {
        let what = match measure {
            Measure::Work => "work",
            Measure::Bytes => "stored text",
            Measure::Lines => "lines said",
            Measure::Notices => "notices",
            Measure::Names => "new names",
            Measure::Acts => "acts",
        };
        match payer {
            Payer::Sender(_)
                if self.message.is_some_and(|left| left.of(measure) <= self.today.of(measure)) =>
            {
                format!(
                    "this message has used up its budget of {what}, so neither this act nor any after it is played; send them in another"
                )
            }
            Payer::Sender(_) => format!(
                "its sender has used up the day's budget of {what}, so neither this act nor any after it is played; send them after 00:00 UTC"
            ),
            Payer::Instrument(name) => format!("{name} has used up its budget of {what}"),
            Payer::Contract { id, .. } => format!("{id} has used up the day's budget of {what}"),
        }
    }
}

impl Budgets {
    pub fn new(records: Rc<dyn Records>) -> Self {
        Self { records, accounts: RefCell::default(), message: Cell::default(), is_stored: Cell::new(false) }
    }

    /// Runs `work` on the stored accounts, or else on fresh ones that are then forgotten.
    pub fn on_accounts<T>(&self, is_stored: bool, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (outer, was_stored) = (self.accounts.take(), self.is_stored.replace(is_stored));
        let result = work();
        let used = self.accounts.replace(outer);
        self.is_stored.set(was_stored);
        for (account, (day, cost)) in used.iter().filter(|_| is_stored && result.is_ok()) {
            self.records.keep_spent(account, *day, *cost)?;
        }
        result
    }

    pub fn forget(&self) {
        self.accounts.take();
    }

    pub fn begin_message(&self, is_trial: bool) {
        let others = MESSAGE.combined(MESSAGE, |whole, _| whole - whole / TRIALS_A_MESSAGE);
        self.message.set(if is_trial { others } else { Cost::default() });
    }

    /// `factor` multiplies each budget.
    pub fn means(&self, payer: &Payer, day: i64, factor: u8) -> Result<Means> {
        let mut exhausted = None;
        let mut left = |budget: Cost, spent: Cost| {
            let budget = budget.combined(budget, |whole, _| whole.saturating_mul(factor.into()));
            exhausted = exhausted.or(spent.excess_over(budget));
            budget.combined(spent, u64::saturating_sub)
        };
        let today = left(payer.daily(), self.spent(&payer.account(), day)?);
        let message = matches!(payer, Payer::Sender(_)).then(|| left(MESSAGE, self.message.get()));
        Ok(Means { today, message, exhausted })
    }

    pub fn charge(&self, payer: &Payer, day: i64, cost: Cost) -> Result<()> {
        if let Payer::Sender(_) = payer {
            self.message.update(|spent| spent.combined(cost, u64::saturating_add));
        }
        let account = payer.account();
        let spent = self.spent(&account, day)?.combined(cost, u64::saturating_add);
        self.accounts.borrow_mut().insert(account, (day, spent));
        Ok(())
    }

    fn spent(&self, account: &str, day: i64) -> Result<Cost> {
        let spent = match self.accounts.borrow().get(account) {
            Some((then, cost)) => return Ok(if *then == day { *cost } else { Cost::default() }),
            None if self.is_stored.get() => self.records.spent(account, day)?,
            None => Cost::default(),
        };
        self.accounts.borrow_mut().insert(account.into(), (day, spent));
        Ok(spent)
    }
}
