//! Duties on the calendar, and timers.

use super::intents::{Intents, REVIEW};
use super::{Payer, Turn};
use crate::contract::refused;
use crate::game::model::{Key, Outcome, Space, Step, StepKind, Verdict};
use crate::words::ids::StepId;
use crate::words::names::natural;
use crate::words::time::Time;
use anyhow::Result;

impl Turn {
    /// Does the duties due up to and including `time`.
    pub fn advance(&self, time: Time) -> Result<()> {
        self.situation.message.replace(None);
        while let Some(due) = self.ledger.next_due()?.filter(|due| *due <= time) {
            let (book, mut keys) = (self.ledger.rulebook()?, self.records.timers_at(due)?);
            let order = |key: &Key| {
                book.duties.get(&key.2).map_or((i64::MAX, 0), |duty| (duty.order, duty.by.status.rank))
            };
            keys.sort_by(|left, right| {
                order(left).cmp(&order(right)).then_with(|| natural(&left.1, &right.1))
            });
            self.writer.move_clock(due);
            for key in keys {
                // An earlier duty of this moment may have moved it.
                if self.ledger.row(&key)? == due.timestamp() {
                    self.do_duty(key)?;
                }
            }
        }
        self.writer.move_clock(time);
        Ok(())
    }

    fn do_duty(&self, key: Key) -> Result<Outcome> {
        let (book, now) = (self.ledger.rulebook()?, self.ledger.now());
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
        self.writer.write(key.clone(), next.map(|next| next.timestamp()).into())?;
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
            None if name == REVIEW => self.step(head, || Intents::new(self).review_intent(holder)),
            None => self.step(head, || Ok(())),
            Some(duty) if duty.by.status.suspended.is_some() => {
                self.writer.write(Space::Parked.key(holder, name), true.into())?;
                self.step(head, || Err(refused!("{} is suspended", duty.by.title)))
            }
            Some(duty) => {
                self.tell_watch(Some(&head.id));
                let played = self.paid_step(Some(Payer::of(&duty.by)), head, || {
                    self.situation.citation.borrow_mut().clause.clone_from(&duty.clause);
                    self.writer.count_timer(duty)?;
                    let holder = (!holder.is_empty()).then_some(holder.as_str());
                    self.run(&duty.by, &duty.place, "run", &[holder.into()]).map(drop)
                });
                self.tell_watch(None);
                Ok(played?.outcome)
            }
        }
    }

    /// A replay or a trial is the doing of whatever called for it.
    fn tell_watch(&self, duty: Option<&StepId>) {
        if self.replay.get().is_none() && !self.ledger.is_in_the_open() {
            self.duty_watch.borrow().iter().for_each(|watch| watch(duty));
        }
    }
}
