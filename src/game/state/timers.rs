//! When duties and timers are due.

use super::{Ledger, Writer};
use crate::contract::{Attempt, Duty, Stop};
use crate::game::book::{Installed, Owned};
use crate::game::model::{Key, Space};
use crate::words::time::{self, DAY, Time};
use anyhow::Result;
use serde_json::{Value, json};

/// Stops a timer that sets itself without end.
const MOST_TIMERS_A_DAY: i64 = 5000;

impl Owned<Duty> {
    /// When a duty on the calendar is next due after `now`.
    pub fn next_after(&self, now: Time) -> Option<Time> {
        let period = self.every?;
        let mut days = std::iter::successors(Some(period.next(now)), |day| Some(period.next(*day))).take(8);
        days.find(|day| self.on.is_empty() || self.on.contains(&day.format("%A").to_string()))
    }
}

impl Ledger {
    pub fn next_due(&self) -> Result<Option<Time>> {
        if let Some(due) = self.first_timer.get() {
            return Ok(due);
        }
        let due = self.records.first_due()?;
        self.first_timer.set(Some(due));
        Ok(due)
    }

    /// Every duty and timer to come, the soonest first: when, what, and about whom.
    pub fn agenda(&self) -> Result<Vec<(Time, String, Option<String>)>> {
        let book = self.rulebook()?;
        let rows = self.rows_of_space(Space::Timer)?.into_iter();
        let coming = rows.filter_map(|(Key(_, holder, name), due)| {
            let duty = book.duties.get(&name).filter(|duty| !duty.private)?;
            let what = duty.help.clone().unwrap_or_else(|| format!("{}: {}", duty.by.title, duty.name));
            Some((time::from_seconds(due.as_i64()?), what, Some(holder).filter(|holder| !holder.is_empty())))
        });
        let mut coming: Vec<_> = coming.collect();
        coming.sort();
        Ok(coming)
    }
}

impl Writer {
    /// A time already past is now. No time cancels the timer.
    pub fn schedule(&self, timer: &str, holder: &str, due: Option<Time>) -> Result<()> {
        self.write(
            Space::Timer.key(holder, timer),
            due.map(|due| due.max(self.ledger.now()).timestamp()).into(),
        )
    }

    /// Sets a contract's duties on the calendar, and lets those that waited for it run.
    pub fn restart_duties(&self, contract: &Installed) -> Result<()> {
        let (book, prefix) = (self.ledger.rulebook()?, format!("{}/", contract.id));
        for (Key(_, holder, name), _) in self.ledger.rows_of_space(Space::Timer)? {
            if name.starts_with(&prefix) && !book.duties.contains_key(&name) {
                self.schedule(&name, &holder, None)?;
            }
        }
        for (name, duty) in
            book.duties.iter().filter(|(name, duty)| name.starts_with(&prefix) && duty.every.is_some())
        {
            // One that is due at this very moment has yet to run.
            if self.ledger.row(&Space::Timer.key("", name))? != self.ledger.now().timestamp() {
                self.schedule(name, "", duty.next_after(self.ledger.now()))?;
            }
        }
        for (key, _) in self
            .ledger
            .rows_of_space(Space::Parked)?
            .into_iter()
            .filter(|(key, _)| key.2.starts_with(&prefix))
        {
            if book.duties.get(&key.2).is_some_and(|duty| duty.every.is_none()) {
                self.schedule(&key.2, &key.1, Some(self.ledger.now()))?;
            }
            self.write(key, Value::Null)?;
        }
        Ok(())
    }

    pub fn count_timer(&self, duty: &Owned<Duty>) -> Attempt<()> {
        if duty.every.is_some() {
            return Ok(());
        }
        let (key, today) =
            (Space::Allowance.key(&duty.by.title, "timers"), self.ledger.now().timestamp() / DAY);
        let tally = self.ledger.row(&key)?;
        let earlier =
            tally.get(1).and_then(Value::as_i64).filter(|_| tally.get(0).is_some_and(|day| day == today));
        if earlier >= Some(MOST_TIMERS_A_DAY) {
            let error = format!("{}: its timers ran {MOST_TIMERS_A_DAY} times in one day", duty.place);
            return Err(Stop::Broken { contract: Some(duty.by.id.clone()), error });
        }
        Ok(self.write(key, json!([today, earlier.unwrap_or(0) + 1]))?)
    }
}
