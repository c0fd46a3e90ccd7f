//! Duties on the calendar, and timers.

use super::intents::REVIEW;
use super::{Game, Key, Outcome, Owned, Space, Step, StepKind, Verdict};
use crate::contract::{Attempt, Duty, Stop, refused};
use crate::words::ids::StepId;
use crate::words::time::{self, DAY, Time};
use anyhow::Result;
use serde_json::{Value, json};

/// Stops a timer that sets itself without end.
const MOST_TIMERS_A_DAY: i64 = 5000;

impl Owned<Duty> {
    /// When a duty on the calendar is next due after `now`.
    pub(super) fn next_after(&self, now: Time) -> Option<Time> {
        let period = self.every?;
        let mut days = std::iter::successors(Some(period.next(now)), |day| Some(period.next(*day))).take(8);
        days.find(|day| self.on.is_empty() || self.on.contains(&day.format("%A").to_string()))
    }
}

impl Game {
    pub fn next_due(&self) -> Result<Option<Time>> {
        if let Some(due) = self.first_timer.get() {
            return Ok(due);
        }
        let due = self.records.first_timers()?.map(|(due, _)| due);
        self.first_timer.set(Some(due));
        Ok(due)
    }

    /// Does the duties due up to and including `time`.
    pub fn advance(&self, time: Time) -> Result<()> {
        self.scene.borrow_mut().message = None;
        while self.next_due()?.is_some_and(|due| due <= time) {
            let Some((due, mut keys)) = self.records.first_timers()? else { break };
            let book = self.rulebook()?;
            let order = |key: &Key| {
                book.duties.get(&key.2).map_or((i64::MAX, 0), |duty| (duty.order, duty.by.status.rank))
            };
            keys.sort_by(|left, right| {
                order(left).cmp(&order(right)).then_with(|| crate::words::names::natural(&left.1, &right.1))
            });
            self.scene.borrow_mut().now = due;
            for key in keys {
                // An earlier duty of this moment may have moved it.
                if self.row(&key)? == due.timestamp() {
                    self.do_duty(key)?;
                }
            }
        }
        self.scene.borrow_mut().now = time;
        Ok(())
    }

    fn do_duty(&self, key: Key) -> Result<Outcome> {
        let (book, now) = (self.rulebook()?, self.now());
        let Key(_, holder, name) = &key;
        let duty = book.duties.get(name);
        let id = StepId::duty(name, now, holder);
        // A timer can run again within the second, and each run needs its own rolls and rulings.
        let earlier = self.records.runs(&id)?;
        let mut head = Step {
            id: id.run_after(earlier),
            kind: StepKind::Duty,
            text: duty.map_or("review of an intent", |duty| duty.help.as_ref().unwrap_or(&duty.name)).into(),
            contract: duty.map(|duty| duty.by.id.clone()),
            private: duty.is_some_and(|duty| duty.private),
            ..Step::default()
        };
        // Outside the attempt, so that a duty which stops is not due again at once.
        let next = duty.and_then(|duty| duty.next_after(now)).filter(|next| *next > now);
        self.write(key.clone(), next.map(|next| next.timestamp()).into())?;
        let ruled = self
            .records
            .verdicts(&head.id)?
            .pop()
            .filter(|ruled| matches!(ruled.verdict, Verdict::Void | Verdict::Dismiss));
        if let Some(ruled) = ruled {
            (head.outcome, head.reason) = (Outcome::Void, Some(ruled.cited()));
            return self.step(head, || Ok(()));
        }
        match duty {
            None if name == REVIEW => self.step(head, || self.review_intent(holder)),
            None => self.step(head, || Ok(())),
            Some(duty) if duty.by.status.suspended.is_some() => {
                self.write(Space::Parked.key(holder, name), true.into())?;
                self.step(head, || Err(refused!("{} is suspended", duty.by.title)))
            }
            Some(duty) => self.step(head, || {
                self.scene.borrow_mut().clause.clone_from(&duty.clause);
                self.count_timer(duty)?;
                let holder = (!holder.is_empty()).then_some(holder.as_str());
                self.run(&duty.by, &duty.place, "run", &[holder.into()]).map(drop)
            }),
        }
    }

    fn count_timer(&self, duty: &Owned<Duty>) -> Attempt<()> {
        if duty.every.is_some() {
            return Ok(());
        }
        let (key, today) = (Space::Allowance.key(&duty.by.title, "timers"), self.now().timestamp() / DAY);
        let tally = self.row(&key)?;
        let earlier =
            tally.get(1).and_then(Value::as_i64).filter(|_| tally.get(0).is_some_and(|day| day == today));
        if earlier >= Some(MOST_TIMERS_A_DAY) {
            let error = format!("{}: its timers ran {MOST_TIMERS_A_DAY} times in one day", duty.place);
            return Err(Stop::Broken { contract: Some(duty.by.id.clone()), error });
        }
        Ok(self.write(key, json!([today, earlier.unwrap_or(0) + 1]))?)
    }

    /// A time already past is now. No time cancels the timer.
    pub(super) fn schedule(&self, timer: &str, holder: &str, due: Option<Time>) -> Result<()> {
        self.write(Space::Timer.key(holder, timer), due.map(|due| due.max(self.now()).timestamp()).into())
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
