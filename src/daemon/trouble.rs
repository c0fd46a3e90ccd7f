//! Notes how each part fares: in the log, for `status`, for systemd and, if it lasts, by mail to the officer.

use super::{Daemon, service};
use crate::post::Draft;
use crate::store::health::{self, Health, Part};
use crate::store::{self, Purpose};
use crate::store::{Store, outbox};
use anyhow::{Error, Result};
use chrono::{DateTime, TimeDelta, Utc};
use sd_notify::NotifyState;

const REPEAT_ALERT: TimeDelta = TimeDelta::days(1);

struct Alarm {
    /// How long a failure lasts before the officer hears of it.
    patience: TimeDelta,
    subject: &'static str,
    meanwhile: &'static str,
}

/// A failing outbox has no alarm, since no mail could carry it.
fn alarm(part: Part) -> Option<Alarm> {
    let waits = "Mail and duties wait until this is mended. Nothing is lost.";
    let (minutes, subject, meanwhile) = match part {
        Part::Clock => (0, "The clock looks wrong", waits),
        Part::Inbox => (15, "The inbox is unreachable", waits),
        Part::Messages => (
            15,
            "Some mail cannot be fetched",
            "Play goes on without it. It acts as late mail once it can be read.",
        ),
        Part::Game => (1, "Play has stopped", waits),
        Part::Site => (15, "The site is out of date", "Play and mail go on."),
        Part::Outbox => return None,
    };
    Some(Alarm { patience: TimeDelta::minutes(minutes), subject, meanwhile })
}

impl Daemon {
    /// Notes an outcome and hands it on.
    pub(super) fn track<T>(&self, part: Part, outcome: Result<T>) -> Result<T> {
        let outcome = outcome.map_err(explain_database);
        let error = outcome.as_ref().err().map(|error| format!("{error:#}"));
        self.log_change(part, error.as_deref());
        let noted = self.store().transaction(|store| self.note(store, part, error));
        if let Some(fault) = [noted.as_ref().err(), outcome.as_ref().err()]
            .into_iter()
            .flatten()
            .find(|error| store::is_unwritable(error))
        {
            self.books.vigil().note_disk(self.clock.now(), Some(fault.root_cause().to_string()));
            self.raise_disk_alarm(fault);
        } else if part == Part::Game && outcome.is_ok() {
            self.books.vigil().note_disk(self.clock.now(), None);
        }
        outcome
    }

    fn log_change(&self, part: Part, error: Option<&str>) {
        let mut failing = self.failing.borrow_mut();
        if failing.get(&part).map(String::as_str) == error {
            return;
        }
        match error {
            Some(error) => {
                tracing::error!("{}: {error}", part.name());
                failing.insert(part, error.into());
            }
            None => {
                tracing::info!("{}: working again", part.name());
                failing.remove(&part);
            }
        }
        let status = failing.values().next().map_or("Playing", String::as_str);
        service::notify(NotifyState::Status(&status.replace('\n', " ")));
    }

    fn note(&self, store: &Store, part: Part, error: Option<String>) -> Result<()> {
        let (before, now) = (health::get(store, part)?, self.clock.now());
        let mut after = match error {
            None => Health { worked: Some(now), ..Health::default() },
            error => Health { failing_since: before.failing_since.or(Some(now)), error, ..before.clone() },
        };
        if let (Some(alarm), Some(since)) = (alarm(part), after.failing_since.or(before.failing_since)) {
            let since_text = since.format("%Y-%m-%d %H:%M UTC");
            let due = (now - since).abs() >= alarm.patience
                && before.alerted.is_none_or(|told| (now - told).abs() >= REPEAT_ALERT);
            match &after.error {
                Some(error) if due => {
                    let body = format!("Since {since_text}: {error}.\n\n{}", alarm.meanwhile);
                    self.alert(store, alarm.subject, &body, now)?;
                    after.alerted = Some(now);
                }
                None if before.alerted.is_some() => {
                    let body = format!("The fault that began at {since_text} is over, and play goes on.");
                    self.alert(store, &format!("Mended: {}", alarm.subject), &body, now)?;
                }
                _ => {}
            }
        }
        if after != before {
            health::set(store, part, &after)?;
        }
        Ok(())
    }

    pub(super) fn alert(&self, store: &Store, subject: &str, body: &str, now: DateTime<Utc>) -> Result<()> {
        let deputies = crate::store::deputies::serving(store, now)?.into_iter().map(|deputy| deputy.address);
        for to in [self.config.officer.clone()].into_iter().chain(deputies) {
            outbox::queue(
                store,
                &self.config,
                &Draft { to, ..self.alert_draft(subject, body) },
                &Purpose::Alert,
                now,
            )?;
        }
        self.queued.notify_one();
        Ok(())
    }

    fn alert_draft(&self, subject: &str, body: &str) -> Draft {
        Draft {
            to: self.config.officer.clone(),
            subject: format!("[nomicd] {subject}"),
            body: crate::words::text::wrap(body, "", ""),
            ..Draft::default()
        }
    }

    /// This alert cannot go through the outbox, which is on the same disk.
    fn raise_disk_alarm(&self, fault: &Error) {
        let now = self.clock.now();
        if self.disk_alarm_raised.get().is_some_and(|raised| (now - raised).abs() < REPEAT_ALERT) {
            return;
        }
        self.disk_alarm_raised.set(Some(now));
        let body = format!(
            "The game's database cannot be written ({}), so the disk is probably full.\n\n\
             Mail waits in the inbox, and play resumes by itself when there is room in {}.",
            fault.root_cause(),
            self.config.folder.display()
        );
        self.urgent.set(Some(self.alert_draft("The disk is full", &body)));
        self.queued.notify_one();
    }
}

fn explain_database(error: Error) -> Error {
    match store::is_unwritable(&error) {
        true => error.context("the database cannot be written; make room on its disk, and play will resume"),
        false => error,
    }
}
