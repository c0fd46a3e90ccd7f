//! Empties the outbox, apart from the intake, so that neither waits for the other's server.

use super::queue::{Progress, Queue};
use super::{Backoff, Daemon};
use crate::post::Draft;
use crate::post::watch::Watch;
use crate::store::health::Part;
use crate::store::{Purpose, outbox};
use anyhow::Result;
use chrono::{DateTime, Utc};
use std::fmt::Write;
use std::time::Duration;
use tokio::time::{Instant, sleep, timeout};

/// How long a connection is kept for the next receipt.
const LINGER: Duration = Duration::from_secs(10);
const LONGEST_REST: Duration = Duration::from_secs(60);
/// Refusals are reported together, at most this often.
const BETWEEN_REPORTS: Duration = Duration::from_secs(600);
const MOST_LISTED: usize = 50;

pub(super) struct Sending<'a> {
    daemon: &'a Daemon,
    queue: Queue,
    next_report: Instant,
}

impl<'a> Sending<'a> {
    pub fn new(daemon: &'a Daemon) -> Self {
        // A restart is how an officer says "try again now".
        if let Err(error) = daemon.store().transaction(outbox::hurry) {
            tracing::debug!("deferred mail keeps its times: {error:#}");
        }
        Self { daemon, queue: Queue::new(&daemon.config), next_report: Instant::now() }
    }

    pub async fn once(mut self) -> Result<()> {
        let outcome = self.flush().await;
        self.queue.courier.hang_up().await;
        outcome.map(drop)
    }

    pub async fn until_stopped(mut self) {
        let daemon = self.daemon;
        // An officer's command that queues mail closes the database as it ends.
        let commands = Watch::new(std::slice::from_ref(&daemon.config.folder));
        let mut backoff = Backoff::default();
        while !daemon.stopping.get() {
            let Ok(resume) = self.flush().await else {
                let until = Instant::now() + backoff.next();
                while !daemon.stopping.get()
                    && tokio::time::timeout_at(until, daemon.queued.notified()).await.is_ok()
                {
                    self.send_urgent().await;
                }
                continue;
            };
            backoff = Backoff::default();
            let rest = resume.map_or(LONGEST_REST, |time| daemon.time_until(time).min(LONGEST_REST));
            let mut woken = std::pin::pin!(async {
                tokio::select! {
                    () = daemon.queued.notified() => {}
                    () = commands.changed() => {}
                    () = sleep(rest) => {}
                }
            });
            if timeout(LINGER, &mut woken).await.is_err() {
                self.queue.courier.hang_up().await;
                woken.await;
            }
        }
        self.queue.courier.hang_up().await;
    }

    /// Sends all that can be sent, and says when more can be.
    async fn flush(&mut self) -> Result<Option<DateTime<Utc>>> {
        self.send_urgent().await;
        let (daemon, mut dealt) = (self.daemon, false);
        while !daemon.stopping.get() {
            match self.queue.send_next(daemon.store(), daemon.clock).await {
                Ok(Progress::Dealt) => dealt = true,
                Ok(Progress::Resting(until)) => match self.report_refusals() {
                    Ok(true) => {}
                    Ok(false) if !dealt => return Ok(until),
                    outcome => return daemon.track(Part::Outbox, outcome.map(|_| until)),
                },
                Err(error) => return daemon.track(Part::Outbox, Err(error)),
            }
            // Writing to a Maildir never waits, and must not starve the intake or the watchdog.
            tokio::task::yield_now().await;
        }
        Ok(None)
    }

    async fn send_urgent(&mut self) {
        let Some(draft): Option<Draft> = self.daemon.urgent.take() else { return };
        if let Err(error) =
            self.queue.courier.send_unqueued(&self.daemon.config, &draft, self.daemon.clock).await
        {
            tracing::warn!("the officer cannot be told: {error:#}");
        }
    }

    /// Tells the officer of mail that was set aside, and says whether there was any.
    fn report_refusals(&mut self) -> Result<bool> {
        if Instant::now() < self.next_report {
            return Ok(false);
        }
        let daemon = self.daemon;
        let reported = daemon.store().transaction(|store| {
            let mut refused = outbox::take_unreported(store)?;
            refused.retain(|mail| mail.purpose != Purpose::Alert);
            if refused.is_empty() {
                return Ok(false);
            }
            let mut body = String::from("This mail could not be sent, and has been set aside:\n");
            for mail in refused.iter().take(MOST_LISTED) {
                let why = mail.error.as_deref().unwrap_or_default();
                write!(body, "\n{}. To {}: {}\n   {why}\n", mail.id, mail.recipient, mail.subject)?;
            }
            body += "\n`nomicd outbox` lists all of it. `nomicd outbox retry` sends it again, \
                     and `nomicd outbox discard` drops it.";
            daemon.alert(store, "Mail was refused", &body, daemon.clock.now())?;
            Ok(true)
        })?;
        if reported {
            self.next_report = Instant::now() + BETWEEN_REPORTS;
        }
        Ok(reported)
    }
}
