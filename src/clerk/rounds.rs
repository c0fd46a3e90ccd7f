//! The daemon's work: the waiting mail, the duties and the reports, all in the order of their times.

use super::Clerk;
use super::intake::{self, Arrival, Route};
use super::postings::Mishap;
use super::posts::Taken;
use crate::store;
use crate::store::mail::{Class, Stored};
use crate::store::{direct, inbox, meta, outbox};
use crate::words::time::Time;
use anyhow::Result;

pub struct Round {
    pub now: Time,
    /// All mail sent up to this time has been fetched, so duties may run up to it.
    pub duties_until: Option<Time>,
    /// `now` is pretended.
    pub rehearsal: bool,
}

impl Clerk {
    pub fn work(&self, round: Round) -> Result<()> {
        self.write(|| {
            self.mark_run(round.rehearsal)?;
            let until = round.duties_until.unwrap_or(self.game.now()).max(self.game.now());
            let (mut entered, mut mishaps) = (Vec::new(), Vec::new());
            self.with_news(round.now, || {
                let mut due = self.reports_due(until)?;
                for (time, id) in self.waiting_mail(&round)? {
                    entered.extend(self.take_direct_copies(time.min(until), round.now)?);
                    self.pass_time(time.min(until), &mut due, round.now)?;
                    // Mail sent before the next duty may still be on its way.
                    if time > until && self.next_event()?.is_some_and(|event| event <= time) {
                        break;
                    }
                    entered.extend(self.take_waiting(id, time, round.now, &mut mishaps)?);
                }
                entered.extend(self.take_direct_copies(until, round.now)?);
                self.pass_time(until, &mut due, round.now)
            })?;
            // Only now, so that a post to two lists has one receipt that covers both.
            entered.iter().try_for_each(|(arrival, entry)| self.send_receipt(arrival, *entry, round.now))?;
            mishaps.extend(self.overdue_postings(until)?);
            self.tell_of_mishaps(mishaps, round.now)?;
            self.relay_admitted(round.now)?;
            self.send_digest(round.now)?;
            self.send_reminders(round.now)?;
            self.ratify_due(until, round.now)
        })
    }

    /// When there will next be work, even without mail.
    pub fn next_due(&self) -> Result<Option<Time>> {
        self.read(|| Ok(self.next_event()?.into_iter().chain(self.next_ratification()?).min()))
    }

    fn next_event(&self) -> Result<Option<Time>> {
        Ok(self.game.next_due()?.into_iter().chain(self.next_report_time()?).min())
    }

    fn mark_run(&self, is_rehearsal: bool) -> Result<()> {
        if is_rehearsal {
            self.check_not_live("`run --at`")?;
        }
        let mode = if is_rehearsal { "rehearsal" } else { meta::LIVE };
        if meta::get(self.conn(), meta::RUN)?.as_deref() == Some(mode) {
            Ok(())
        } else {
            meta::set(self.conn(), meta::RUN, mode)
        }
    }

    /// Each spooled message's time and id, in order. A rehearsal leaves what it would not yet have.
    fn waiting_mail(&self, round: &Round) -> Result<Vec<(Time, i64)>> {
        let mut waiting = Vec::new();
        for id in inbox::waiting(self.conn())? {
            let spooled = inbox::get(self.conn(), id)?;
            let letter = intake::open_headers(&spooled.raw, &self.list_addresses);
            let time = self.stamp_of(&letter).unwrap_or(spooled.arrived);
            waiting.extend((time <= round.now || !round.rehearsal).then_some((time.min(round.now), id)));
        }
        waiting.sort();
        Ok(waiting)
    }

    /// Moves the clock, and publishes each batch of `due` reports as of its own time.
    fn pass_time(&self, time: Time, due: &mut Vec<(Time, Vec<String>)>, now: Time) -> Result<()> {
        while let Some((boundary, reports)) = due.pop_if(|(boundary, _)| *boundary <= time) {
            self.do_duties(boundary.max(self.game.now()))?;
            self.publish_scheduled(&reports, now)?;
        }
        self.do_duties(time.max(self.game.now()))
    }

    /// Moves a message from the spool to the record. Gives it and its entry, if it has acts.
    fn take_waiting(
        &self,
        id: i64,
        time: Time,
        now: Time,
        mishaps: &mut Vec<Mishap>,
    ) -> Result<Option<(Arrival<'_>, i64)>> {
        (self.heartbeat)();
        let spooled = inbox::get(self.conn(), id)?;
        inbox::remove(self.conn(), id)?;
        let (letter, fault) = intake::open(&spooled.raw, &self.list_addresses);
        // In the officer's own mailbox these may come as eir mail, which is not stored.
        mishaps.extend(self.hear_of_postings(&letter, time)?);
        let shown = self.secrets_shown_by(&letter)?;
        let arrival = self.store_mail(&spooled.raw, (letter, fault), time, Route::Inbox)?;
        let mut taken = None;
        if let Some(mut arrival) = arrival {
            let Stored { class, message_id, .. } = &arrival.mail;
            tracing::info!("{}: {} mail <{message_id}>", spooled.source, class.name());
            let entry = self.or_refuse(&arrival, now, || self.answer(&arrival, now))?;
            // A round may hold a great deal of mail.
            (arrival.letter.body, arrival.letter.attachments) = Default::default();
            taken = entry.map(|entry| (arrival, entry));
        }
        shown.iter().try_for_each(|id| outbox::expose(self.conn(), id))?;
        Ok(taken)
    }

    /// If `work` fails through the message's fault, it is taken back, and the message is refused.
    pub(super) fn or_refuse(
        &self,
        arrival: &Arrival,
        now: Time,
        work: impl FnOnce() -> Result<Option<i64>>,
    ) -> Result<Option<i64>> {
        match self.write(work) {
            Err(error) if !store::is_fault(&error) => {
                self.refuse(arrival, &format!("{error:#}"), now).map(|()| None)
            }
            outcome => outcome,
        }
    }

    fn answer(&self, arrival: &Arrival, now: Time) -> Result<Option<i64>> {
        if matches!(arrival.mail.class, Class::Public | Class::Discussion) {
            self.relay(arrival, now)?;
        }
        match arrival.mail.class {
            Class::Private if self.take_officers_answer(arrival, now)? => {}
            Class::Public | Class::Private => {
                let clock = self.game.now();
                let entry = match self.take_post(arrival)? {
                    Taken::Entered(entry) if self.is_only_logged(entry)? => None,
                    Taken::Entered(entry) => Some(entry),
                    Taken::NoActs => None,
                    Taken::Copy => return Ok(None),
                    Taken::Refused(limit) => return self.refuse(arrival, &limit, now).map(|()| None),
                };
                entry.map_or(Ok(()), |entry| self.tell_of_lateness(arrival, entry, clock, now))?;
                if arrival.mail.class == Class::Private {
                    self.answer_private(arrival, entry.is_some(), now)?;
                }
                return Ok(entry);
            }
            Class::Direct => direct::add(self.conn(), arrival.mail.number)?,
            Class::Discussion => self.hint(arrival, now)?,
            Class::Unreadable => self.refuse(arrival, arrival.fault.as_deref().unwrap_or_default(), now)?,
            Class::Automatic => self.answer_automatic(&arrival.letter)?,
            Class::Bounce => self.take_bounce(arrival, now)?,
            Class::Foreign => self.turn_away(arrival, now)?,
            Class::Own | Class::Early => {}
        }
        Ok(None)
    }
}
