//! The daemon's work: the waiting mail, the duties and the reports, all in the order of their times.

use super::direct_copies::DirectCopies;
use super::last_resort::LastResort;
use super::posts::{Posts, Taken};
use super::sorter::{Route, Sorter};
use crate::chance::beacon::Awaited;
use crate::clerk::Blame;
use crate::clerk::arrival::{self, Arrival};
use crate::clerk::books::Task;
use crate::clerk::correspondence::Mailer;
use crate::clerk::correspondence::{HeldActs, News, PrivateMail, Receipts, Reminders, Threads};
use crate::clerk::desk::{Deputies, OfficersAnswers, Postponed};
use crate::clerk::membership::Relay;
use crate::clerk::publishing::{Mishap, Obligations, Postings, Publisher, Ratifier, Reporter, Subscriptions};
use crate::store::mail::{Class, Stored};
use crate::store::{direct, inbox, meta, outbox};
use crate::words::time::{self, Time};
use anyhow::Result;
use std::time::{Duration, Instant};

/// A batch is one transaction. Its receipts wait for it, and a death loses it.
const BATCH: (usize, Duration) = (200, Duration::from_secs(5));

#[derive(Clone, Copy)]
pub struct Round {
    pub now: Time,
    /// All mail sent up to this time has been fetched, so duties may run up to it.
    pub duties_until: Option<Time>,
    /// `now` is pretended.
    pub rehearsal: bool,
}

owner!(Rounds {
    books,
    config,
    store,
    game,
    vigil,
    deputies: Deputies,
    direct_copies: DirectCopies,
    held_acts: HeldActs,
    last_resort: LastResort,
    mailer: Mailer,
    news: News,
    officers_answers: OfficersAnswers,
    postings: Postings,
    posts: Posts,
    private_mail: PrivateMail,
    publisher: Publisher,
    ratifier: Ratifier,
    receipts: Receipts,
    relay: Relay,
    reminders: Reminders,
    reporter: Reporter,
    sorter: Sorter,
    subscriptions: Subscriptions,
    threads: Threads
});

impl<'a> Rounds<'a> {
    /// Plays a batch, and says whether more mail is ready.
    pub fn work(&self, round: Round) -> Result<bool> {
        self.last_resort.set_aside_fatal(round.now)?;
        let played = self.books.write(|| self.play_batch(round, None));
        // What comes before a draw need not wait for the beacon.
        if let Some(awaited) = played.as_ref().err().and_then(|error| error.downcast_ref::<Awaited>()) {
            self.books.write(|| self.play_batch(round, Some(time::after(awaited.due, -1))))?;
        }
        played
    }

    /// Nothing after `horizon` is played.
    fn play_batch(&self, round: Round, horizon: Option<Time>) -> Result<bool> {
        self.mark_run(round.rehearsal)?;
        let until = round
            .duties_until
            .unwrap_or(self.game.now())
            .min(horizon.unwrap_or(round.now))
            .max(self.game.now());
        let (mut entered, mut mishaps) = (Vec::new(), Vec::new());
        let has_more = self.news.with_news(round.now, || {
            let (mut due, waiting, began) =
                (self.reporter.reports_due(until)?, self.waiting_mail(&round)?, Instant::now());
            for (count, (time, id)) in waiting.into_iter().enumerate() {
                if horizon.is_some_and(|horizon| time.max(self.game.now()) > horizon) {
                    break;
                } else if count >= BATCH.0 || count > 0 && began.elapsed() > BATCH.1 {
                    return Ok(true);
                }
                entered.extend(self.direct_copies.take_direct_copies(time.min(until), round.now)?);
                self.pass_time(time.min(until), &mut due, round.now)?;
                // Mail sent before the next duty may still be on its way.
                if time > until && self.next_event()?.is_some_and(|event| event <= time) {
                    break;
                }
                let take = || self.books.write(|| self.take_waiting(id, time, round.now, &mut mishaps));
                entered.extend(self.with_spooled(Task::Playing(id), id, round.now, take)?.flatten());
            }
            entered.extend(self.direct_copies.take_direct_copies(until, round.now)?);
            self.pass_time(until, &mut due, round.now).map(|()| false)
        })?;
        // Only now, so that a post to two lists has one receipt that covers both.
        for (arrival, entry) in &entered {
            self.receipts.send_receipt(arrival, *entry, round.now)?;
        }
        // A claim of error or a list's copy may be among the mail that is left.
        self.follow_up(if has_more { self.game.now().min(until) } else { until }, mishaps, round.now)?;
        Ok(has_more)
    }

    /// All mail sent up to `until` has been played.
    fn follow_up(&self, until: Time, mut mishaps: Vec<Mishap>, now: Time) -> Result<()> {
        mishaps.extend(self.postings.overdue_postings(until)?);
        self.mailer
            .fail_alone("word of undelivered posts", now, || self.postings.tell_of_mishaps(mishaps, now))?;
        self.mailer.fail_alone("the admitted posts", now, || self.relay.relay_admitted(now))?;
        self.mailer.fail_alone("the digest", now, || self.subscriptions.send_digest(now))?;
        self.mailer.fail_alone("the reminders", now, || self.reminders.send_reminders(now))?;
        self.mailer.fail_alone("the day's held acts", now, || self.held_acts.send_daily_mail(now))?;
        self.mailer.fail_alone("word to deputies", now, || self.deputies.change_watch(until, now))?;
        self.mailer.fail_alone("word of ratifications", now, || self.ratifier.ratify_due(until, now))
    }

    /// If `work` fails, the message stays in the spool: for its trial, or else for the officer.
    fn with_spooled<T>(
        &self,
        task: Task,
        id: i64,
        now: Time,
        work: impl FnOnce() -> Result<T>,
    ) -> Result<Option<T>> {
        match self.vigil.during(task, work).blame() {
            Ok(Ok(value)) => return Ok(Some(value)),
            Ok(Err(mistake)) => self.last_resort.set_aside_mail(id, &mistake.to_string(), now)?,
            Err(error) if error.is::<Postponed>() => drop(self.books.postponed.borrow_mut().insert(id)),
            Err(error) => return Err(error),
        }
        Ok(None)
    }

    /// When there will next be work, even without mail.
    pub fn next_due(&self) -> Result<Option<Time>> {
        self.books.read(|| Ok(self.next_event()?.into_iter().chain(self.ratifier.next_ratification()?).min()))
    }

    fn next_event(&self) -> Result<Option<Time>> {
        Ok(self.game.next_due()?.into_iter().chain(self.reporter.next_report_time()?).min())
    }

    fn mark_run(&self, is_rehearsal: bool) -> Result<()> {
        if is_rehearsal {
            self.books.check_not_live("`run --at`")?;
        }
        let mode = if is_rehearsal { "rehearsal" } else { meta::LIVE };
        if meta::get(self.store, meta::RUN)?.as_deref() == Some(mode) {
            Ok(())
        } else {
            meta::set(self.store, meta::RUN, mode)
        }
    }

    /// Each spooled message's time and id, in order. A rehearsal leaves what it would not yet have.
    fn waiting_mail(&self, round: &Round) -> Result<Vec<(Time, i64)>> {
        let (mut waiting, lists) = (Vec::new(), self.config.list_addresses());
        for id in
            inbox::waiting(self.store)?.into_iter().filter(|id| !self.books.postponed.borrow().contains(id))
        {
            let spooled = inbox::get(self.store, id)?;
            let stamp =
                || Ok(self.sorter.stamp_of(&arrival::open_headers(&spooled.raw, &lists), Route::Inbox));
            let Some(stamp) = self.with_spooled(Task::Sorting(id), id, round.now, stamp)? else { continue };
            let time = stamp.unwrap_or(spooled.arrived);
            waiting.extend((time <= round.now || !round.rehearsal).then_some((time.min(round.now), id)));
        }
        waiting.sort();
        Ok(waiting)
    }

    /// Moves the clock, and publishes each batch of `due` reports as of its own time.
    fn pass_time(&self, time: Time, due: &mut Vec<(Time, Vec<String>)>, now: Time) -> Result<()> {
        while let Some((boundary, reports)) = due.pop_if(|(boundary, _)| *boundary <= time) {
            self.game.advance(boundary.max(self.game.now()))?;
            self.publisher.publish_scheduled(&reports, now)?;
            Obligations::over(self.books).remind_officer(now)?;
        }
        self.game.advance(time.max(self.game.now()))
    }

    /// Moves a message from the spool to the record. Gives it and its entry, if it has acts.
    fn take_waiting(
        &self,
        id: i64,
        time: Time,
        now: Time,
        mishaps: &mut Vec<Mishap>,
    ) -> Result<Option<(Arrival<'a>, i64)>> {
        let spooled = inbox::get(self.store, id)?;
        inbox::remove(self.store, id)?;
        let (letter, fault) = arrival::open(&spooled.raw, &self.config.list_addresses());
        // In the officer's own mailbox these may come as eir mail, which is not stored.
        mishaps.extend(self.postings.hear_of_postings(&letter, time)?);
        let shown = self.threads.secrets_shown_by(&letter)?;
        let arrival = self.sorter.store_mail(&spooled.raw, (letter, fault), time, Route::Inbox)?;
        let mut taken = None;
        if let Some(mut arrival) = arrival {
            let Stored { class, message_id, .. } = &arrival.mail;
            tracing::info!("{}: {} mail <{message_id}>", spooled.source, class.name());
            let entry = self.receipts.or_refuse(&arrival, now, || self.answer(&arrival, now))?;
            // A round may hold a great deal of mail.
            (arrival.letter.body, arrival.letter.attachments) = Default::default();
            taken = entry.map(|entry| (arrival, entry));
        }
        shown.iter().try_for_each(|id| outbox::expose(self.store, id))?;
        Ok(taken)
    }

    fn answer(&self, arrival: &Arrival, now: Time) -> Result<Option<i64>> {
        if matches!(arrival.mail.class, Class::Public | Class::Discussion) {
            self.relay.relay(arrival, now)?;
        }
        match arrival.mail.class {
            Class::Private if self.officers_answers.take_officers_answer(arrival, now)? => {}
            Class::Public | Class::Private => {
                let clock = self.game.now();
                let entry = match self.posts.take_post(arrival)? {
                    Taken::Entered(entry) if self.receipts.is_only_logged(entry)? => None,
                    Taken::Entered(entry) => Some(entry),
                    Taken::NoActs => None,
                    Taken::Copy => return Ok(None),
                    Taken::Refused(limit) => {
                        return self.receipts.refuse(arrival, &limit, now).map(|()| None);
                    }
                };
                entry.map_or(Ok(()), |entry| self.news.tell_of_lateness(arrival, entry, clock, now))?;
                if arrival.mail.class == Class::Private {
                    self.private_mail.answer_private(arrival, entry.is_some(), now)?;
                }
                return Ok(entry);
            }
            Class::Direct => direct::add(self.store, arrival.mail.number)?,
            Class::Discussion => self.receipts.hint(arrival, now)?,
            Class::Unreadable => {
                self.receipts.refuse(arrival, arrival.fault.as_deref().unwrap_or_default(), now)?
            }
            Class::Automatic => self.private_mail.answer_automatic(&arrival.letter)?,
            Class::Bounce => self.subscriptions.take_bounce(arrival, now)?,
            Class::Foreign => self.relay.turn_away(arrival, now)?,
            Class::Own | Class::Early => {}
        }
        Ok(None)
    }
}
