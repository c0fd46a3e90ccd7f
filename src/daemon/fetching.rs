//! A round: check the clock, fetch all waiting mail, and only then play it and do the duties.

use super::{Backoff, Daemon, check_clock, with_beacon};
use crate::clerk::intake::{Round, Rounds};
use crate::post::Clock;
use crate::post::incoming::Incoming;
use crate::store::health::{self, Part};
use anyhow::{Result, anyhow};
use chrono::{DateTime, TimeDelta, Utc};
use std::time::{Duration, Instant};

/// How long play waits for a message that the inbox lists and does not hand over.
const WAIT_FOR_WITHHELD: TimeDelta = TimeDelta::minutes(15);

const WAIT_FOR_TRIAL: Duration = Duration::from_secs(1);

pub(super) struct Fetching<'a> {
    daemon: &'a Daemon,
    source: Incoming,
    /// When this process last believed the clock.
    believed: Option<Instant>,
}

impl<'a> Fetching<'a> {
    pub fn new(daemon: &'a Daemon) -> Result<Self> {
        let began = daemon.books.began()?;
        Ok(Self { daemon, source: Incoming::new(&daemon.config, began), believed: None })
    }

    pub async fn for_ever(mut self) {
        let mut backoff = Backoff::default();
        loop {
            match self.catch_up().await {
                Ok(()) => {
                    backoff = Backoff::default();

                    self.source.wait(self.time_to_next_duty()).await;
                }
                Err(_) => tokio::time::sleep(backoff.next()).await,
            }
        }
    }

    /// Rounds, until no mail is ready.
    pub async fn catch_up(&mut self) -> Result<()> {
        loop {
            let has_more = self.round().await?;
            // The receipts set off before anything else is done.
            tokio::task::yield_now().await;
            if !has_more {
                return Ok(());
            }
        }
    }

    async fn round(&mut self) -> Result<bool> {
        let daemon = self.daemon;
        if !daemon.trials.is_busy() {
            daemon.books.postponed.take();
        }
        // Nothing is fetched by a wrong clock, since it would misdate the mail.
        let began = self.trusted_time()?;
        let fetched = self.source.fetch(daemon.store(), daemon.clock).await;
        self.weigh(&daemon.track(Part::Inbox, fetched)?)?;
        let round = Round {
            now: self.trusted_time()?,
            duties_until: Some(began - self.grace()),
            rehearsal: daemon.clock != Clock::Wall,
        };
        let played = with_beacon(&daemon.books, || Rounds::over(&daemon.books).work(round));
        daemon.queued.notify_one();
        daemon.played.notify_one();
        daemon.track(Part::Game, played)
    }

    fn trusted_time(&mut self) -> Result<DateTime<Utc>> {
        let (daemon, now) = (self.daemon, self.daemon.clock.now());
        let elapsed = self.believed.map(|moment| moment.elapsed());
        let checked = check_clock(&daemon.books, now, elapsed);
        daemon.track(Part::Clock, checked)?;
        self.believed = Some(Instant::now());
        Ok(now)
    }

    /// Unreadable mail holds up play for a while, and then no longer.
    fn weigh(&self, withheld: &[String]) -> Result<()> {
        let daemon = self.daemon;
        let outcome = match withheld {
            [] => Ok(()),
            _ => Err(anyhow!("cannot read {}; mend or delete it in the mailbox", withheld.join(", "))),
        };
        let Err(error) = daemon.track(Part::Messages, outcome) else { return Ok(()) };
        let since = daemon.store().transaction(|store| health::get(store, Part::Messages))?.failing_since;
        match since {
            Some(since) if daemon.clock.now() - since >= WAIT_FOR_WITHHELD => Ok(()),
            _ => Err(error),
        }
    }

    fn grace(&self) -> TimeDelta {
        TimeDelta::seconds(self.daemon.config.limits.grace_seconds.into())
    }

    fn time_to_next_duty(&self) -> Duration {
        if !self.daemon.books.postponed.borrow().is_empty() {
            return WAIT_FOR_TRIAL;
        }
        match Rounds::over(&self.daemon.books).next_due() {
            // The floor keeps a duty that stays due from spinning the loop.
            Ok(Some(due)) => self.daemon.time_until(due + self.grace()).max(Duration::from_secs(1)),
            Ok(None) | Err(_) => Duration::MAX,
        }
    }
}
