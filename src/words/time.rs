//! Times and calendar periods, all in UTC and to the second.

use chrono::{DateTime, Datelike, Months, NaiveDate, NaiveDateTime, NaiveTime, Utc};
use serde::{Deserialize, Serialize};

pub type Time = DateTime<Utc>;

pub const HOUR: i64 = 3600;
pub const DAY: i64 = 24 * HOUR;
pub const WEEK: i64 = 7 * DAY;

/// The end of the year 9999, so that every time can be written in RFC 3339.
const LAST_SECOND: i64 = 253_402_300_799;

pub fn from_seconds(seconds: i64) -> Time {
    DateTime::from_timestamp(seconds.clamp(0, LAST_SECOND), 0).unwrap_or_default()
}

pub fn after(time: Time, seconds: i64) -> Time {
    from_seconds(time.timestamp().saturating_add(seconds))
}

/// The same day of a later month, or the last day of a month too short for that.
pub fn add_months(time: Time, months: i32) -> Time {
    let span = Months::new(months.unsigned_abs());
    let moved = if months < 0 { time.checked_sub_months(span) } else { time.checked_add_months(span) };
    from_seconds(moved.map_or(i64::from(months.signum()) * LAST_SECOND, |time| time.timestamp()))
}

/// For the daemon and the command line. Nothing in the game calls this.
pub fn wall_clock() -> Time {
    from_seconds(Utc::now().timestamp())
}

pub fn parse(text: &str) -> Result<Time, String> {
    let text = text.trim();
    let local = ["%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M", "%Y-%m-%dT%H:%M:%S", "%Y-%m-%dT%H:%M"];
    let day = || NaiveDate::parse_from_str(text, "%Y-%m-%d").ok().map(|day| day.and_time(NaiveTime::MIN));
    let naive = local.iter().find_map(|format| NaiveDateTime::parse_from_str(text, format).ok()).or_else(day);
    let zoned = DateTime::parse_from_rfc3339(text).ok().map(|time| time.timestamp());
    match zoned.or(naive.map(|time| time.and_utc().timestamp())) {
        Some(seconds @ 0..=LAST_SECOND) => Ok(from_seconds(seconds)),
        Some(_) => Err(format!("{text:?} is not between the years 1970 and 9999")),
        None => Err(format!(
            "{text:?} is not a time; write 2009-06-01, \"2009-06-01 10:00\" or 2009-06-01T10:00:00Z"
        )),
    }
}

/// "2009-06-01 10:00", for people.
pub fn spoken(time: Time) -> String {
    time.format(if time.timestamp() % 60 == 0 { "%Y-%m-%d %H:%M" } else { "%Y-%m-%d %H:%M:%S" }).to_string()
}

/// "2009-06-01T10:00:00Z", for programs.
pub fn stamp(time: Time) -> String {
    time.format("%Y-%m-%dT%H:%M:%SZ").to_string()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Period {
    Day,
    Week,
    Month,
    Quarter,
}

impl Period {
    /// The start of the period that holds `time`. A week starts on Monday.
    pub fn start(self, time: Time) -> Time {
        let days = match self {
            Self::Day => 0,
            Self::Week => time.weekday().num_days_from_monday(),
            Self::Month => time.day0(),
            Self::Quarter => return add_months(Self::Month.start(time), -((time.month0() % 3) as i32)),
        };
        from_seconds(time.timestamp() / DAY * DAY - i64::from(days) * DAY)
    }

    /// The first boundary after `time`.
    pub fn next(self, time: Time) -> Time {
        match self {
            Self::Day => after(self.start(time), DAY),
            Self::Week => after(self.start(time), WEEK),
            Self::Month => add_months(self.start(time), 1),
            Self::Quarter => add_months(self.start(time), 3),
        }
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(text: &str) -> Time {
        parse(text).unwrap()
    }

    #[test]
    fn every_way_to_write_a_time_is_utc() {
        assert_eq!(at("2009-06-01"), at("2009-06-01T02:00:00+02:00"));
        assert_eq!(stamp(at("2009-06-01 10:00")), "2009-06-01T10:00:00Z");
        assert!(parse("2009-02-30").is_err() && parse("1969-12-31").is_err() && parse("soon").is_err());
    }

    #[test]
    fn a_boundary_belongs_to_the_period_that_it_starts() {
        assert_eq!(Period::Week.start(at("2009-06-07 23:59")), at("2009-06-01"));
        assert_eq!(Period::Week.next(at("2009-06-08")), at("2009-06-15"));
        assert_eq!(Period::Month.next(at("2009-12-31 12:00")), at("2010-01-01"));
        assert_eq!(Period::Quarter.start(at("2009-06-30 23:59")), at("2009-04-01"));
        assert_eq!(Period::Quarter.next(at("2009-10-01")), at("2010-01-01"));
        assert_eq!(add_months(at("2009-01-31 10:00"), 1), at("2009-02-28 10:00"));
    }
}
