//! Decides whether the system clock can be believed. A duty done too early cannot be undone.

use crate::clerk::Books;
use crate::store::health::{self, Health, Part};
use anyhow::{Result, bail};
use chrono::{DateTime, TimeDelta, Utc};
use std::time::Duration;

/// Time services step a clock by this much in the ordinary course of things.
const STEP_BACK: TimeDelta = TimeDelta::minutes(5);
/// A suspended machine sees its clock leap, since its own timers stood still.
const LEAP: TimeDelta = TimeDelta::days(1);

/// `elapsed` is the time since this process last believed the clock, by its own timers.
pub fn check_clock(books: &Books, now: DateTime<Utc>, elapsed: Option<Duration>) -> Result<()> {
    let believed = health::get(books.store(), Part::Clock)?.worked;
    let longest_outage = TimeDelta::days(books.config().limits.outage_days.get().into());
    Evidence { believed, elapsed, game_clock: books.clock()?, longest_outage }.check(now)
}

pub fn accept_clock(books: &Books, now: DateTime<Utc>) -> Result<()> {
    books.store().transaction(|store| {
        health::set(store, Part::Clock, &Health { worked: Some(now), ..Health::default() })
    })
}

struct Evidence {
    /// The last time that the daemon believed.
    believed: Option<DateTime<Utc>>,
    elapsed: Option<Duration>,
    game_clock: DateTime<Utc>,
    longest_outage: TimeDelta,
}

impl Evidence {
    fn check(&self, now: DateTime<Utc>) -> Result<()> {
        let last = self.believed.unwrap_or(self.game_clock);
        let latest = last.max(self.game_clock);
        let allowed = match self.elapsed.and_then(|elapsed| TimeDelta::from_std(elapsed).ok()) {
            Some(elapsed) => elapsed + LEAP,
            None => self.longest_outage,
        };
        let show = |time: DateTime<Utc>| time.format("%Y-%m-%d %H:%M UTC");
        let fault = if now < last - STEP_BACK {
            format!("has gone back: it says {}, and the game had reached {}", show(now), show(last))
        } else if now - latest > allowed {
            format!(
                "is implausibly far ahead: it says {}, and the game stands at {}",
                show(now),
                show(latest)
            )
        } else {
            return Ok(());
        };
        bail!("the clock {fault}. Set it right or, if it is right, run `nomicd accept-clock`")
    }
}

#[test]
fn a_jump_is_told_from_an_outage() {
    let (start, days) = (DateTime::UNIX_EPOCH + TimeDelta::days(20_000), TimeDelta::days);
    let minute = Some(Duration::from_secs(60));
    for (elapsed, moved, fault) in [
        (None, days(100), None),
        (None, days(181), Some("far ahead")),
        (None, -TimeDelta::minutes(1), None),
        (None, -TimeDelta::hours(1), Some("gone back")),
        (minute, TimeDelta::hours(9), None),
        (minute, days(3), Some("far ahead")),
        (Some(Duration::from_secs(200 * 86_400)), days(200), None),
    ] {
        let evidence =
            Evidence { believed: Some(start), elapsed, game_clock: start, longest_outage: days(180) };
        let found = evidence.check(start + moved).err().map(|error| error.to_string());
        assert_eq!(found.is_some(), fault.is_some(), "{moved}");
        assert!(found.unwrap_or_default().contains(fault.unwrap_or_default()));
    }
}
