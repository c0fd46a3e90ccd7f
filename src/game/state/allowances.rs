//! Limits on how often something can be done.

use super::Writer;
use crate::contract::{Attempt, refused};
use crate::game::model::Space;
use crate::words::names::counted;
use crate::words::time::{self, Period, Time, add_months, after};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Allowance {
    #[serde(default = "once")]
    times: usize,
    /// A calendar period.
    per: Option<Period>,
    /// A rolling span, in seconds or in months.
    within: Option<i64>,
    months: Option<i32>,
    /// The least time between two uses, in seconds.
    apart: Option<i64>,
}

impl Allowance {
    /// When a use stops counting; never, if there is no period.
    fn lapses(&self, used: Time) -> Option<Time> {
        let rolling = self.within.map(|span| after(used, span));
        self.per
            .map(|period| period.next(used))
            .or(rolling)
            .or(self.months.map(|months| add_months(used, months)))
    }

    fn wording(&self) -> String {
        let times = match self.times {
            1 => "once".into(),
            2 => "twice".into(),
            times => format!("{times} times"),
        };
        match (self.per, self.within, self.months) {
            (Some(period), ..) => format!("{times} a {}", period.name()),
            (_, Some(seconds), _) => format!("{times} in {}", span(seconds)),
            (_, _, Some(months)) => format!("{times} in {}", counted(months, "month")),
            _ => times,
        }
    }
}

impl Writer {
    /// Uses up one of a holder's allowance to do `deed` ("move"), or refuses.
    pub fn allow(&self, contract: &str, holder: &str, deed: &str, allowance: &Allowance) -> Attempt<()> {
        let (key, now) = (Space::Allowance.key(holder, &format!("{contract}/{deed}")), self.ledger.now());
        let stored = self.ledger.row(&key)?;
        let mut uses: Vec<Time> = stored
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(|used| used.as_i64())
            .map(time::from_seconds)
            .collect();
        let rested = allowance
            .apart
            .zip(uses.last())
            .map(|(apart, last)| after(*last, apart))
            .filter(|rested| *rested > now);
        let is_spacing_alone = allowance.apart.is_some() && allowance.lapses(now).is_none();
        uses.retain(|used| !is_spacing_alone && allowance.lapses(*used).is_none_or(|lapses| lapses > now));
        if uses.len() >= allowance.times {
            let freed = uses.get(uses.len() - allowance.times).and_then(|used| allowance.lapses(*used));
            let next = freed
                .map(|freed| format!(", and next at {}", time::spoken(freed.max(rested.unwrap_or(now)))));
            return Err(refused!(
                "{holder} can {deed} only {}{}",
                allowance.wording(),
                next.unwrap_or_default()
            ));
        }
        if let Some((rested, apart)) = rested.zip(allowance.apart) {
            let (wait, until) = (span(apart), time::spoken(rested));
            return Err(refused!("{holder} must wait {wait} to {deed} again, until {until}"));
        }
        Ok(self.write(key, uses.iter().chain([&now]).map(Time::timestamp).collect())?)
    }
}

fn once() -> usize {
    1
}

/// "4 days", "36 hours".
pub fn span(seconds: i64) -> String {
    let units = [(time::DAY, "day"), (time::HOUR, "hour"), (60, "minute")];
    let (length, unit) = units.into_iter().find(|(length, _)| seconds % length == 0).unwrap_or((1, "second"));
    counted(seconds / length, unit)
}
