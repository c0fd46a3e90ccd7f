//! The times in a message's headers.

use super::{Stamp, headers::Headers, headers::without_comments};
use chrono::{DateTime, Month, NaiveDate, Utc};

pub fn stamps(headers: &Headers) -> impl Iterator<Item = Stamp> {
    headers.all("Received").filter_map(|value| {
        let value = without_comments(value).unwrap_or(value.into());
        let (route, time) = value.rsplit_once(';')?;
        // The word after "from" is the client's own choice, and may be "by".
        let client =
            if route.get(..5).is_some_and(|word| word.eq_ignore_ascii_case("from ")) { 2 } else { 0 };
        let mut words =
            route.split_whitespace().skip(client).skip_while(|word| !word.eq_ignore_ascii_case("by"));
        Some(Stamp { by: words.nth(1).map(str::to_lowercase), time: parse(time.trim())? })
    })
}

pub fn date(headers: &Headers) -> Option<DateTime<Utc>> {
    parse(headers.first("Date")?)
}

fn parse(text: &str) -> Option<DateTime<Utc>> {
    let strict = DateTime::parse_from_rfc2822(text).or_else(|_| DateTime::parse_from_rfc3339(text));
    strict.map(|time| time.to_utc()).ok().or_else(|| asctime(text)).or_else(|| lenient(text))
}

/// Allows a wrong weekday and a missing zone, but no day that the calendar lacks.
fn lenient(text: &str) -> Option<DateTime<Utc>> {
    let time =
        mail_parser::DateTime::parse_rfc822(&format!("{text} +0000\n")).filter(|time| time.is_valid())?;
    NaiveDate::from_ymd_opt(time.year.into(), time.month.into(), time.day.into())?;
    DateTime::from_timestamp(time.to_timestamp(), 0)
}

/// Finds "Jun  1 10:00:00 2009", as in an mbox's "From " line and in the `Date` of old archives.
/// A zone may stand on either side of the year; only a numeric one is applied.
pub fn asctime(text: &str) -> Option<DateTime<Utc>> {
    let words: Vec<&str> = text.split_whitespace().take(16).collect();
    let clock = words.iter().rposition(|word| word.contains(':'))?;
    let [month, day, clock, rest @ ..] = words.get(clock.checked_sub(2)?..)? else { return None };
    let year = rest.iter().find(|word| word.len() == 4 && word.bytes().all(|byte| byte.is_ascii_digit()))?;
    let month = month.parse::<Month>().ok().filter(|_| month.len() == 3)?.number_from_month();
    let time =
        NaiveDate::from_ymd_opt(year.parse().ok()?, month, day.parse().ok()?)?.and_time(clock.parse().ok()?);
    match rest.iter().find_map(|word| word.parse::<chrono::FixedOffset>().ok()) {
        Some(zone) => Some(time.and_local_timezone(zone).single()?.to_utc()),
        None => Some(time.and_utc()),
    }
}

#[test]
fn a_date_in_prose_is_no_mbox_time() {
    assert_eq!(asctime("From a@x.org Mon Jun  1 10:00 2009"), "2009-06-01T10:00:00Z".parse().ok());
    assert_eq!(asctime("From June 1 10:00 2009 onward"), None);
}
