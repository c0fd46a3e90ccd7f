//! Counts, dates, addresses and names as reports write them.

use crate::offices::tables::cells::whole;
use crate::words::time::{self, DAY, Time};
use chrono::{NaiveDate, NaiveTime};

/// A time that a report gives, to the day or more closely.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Dated {
    pub first: Time,
    pub last: Time,
}

impl Dated {
    pub fn exactly(time: Time) -> Self {
        Self { first: time, last: time }
    }

    pub fn holds(self, time: Time) -> bool {
        (self.first..=self.last).contains(&time)
    }
}

impl std::fmt::Display for Dated {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        match (self.last - self.first).num_hours() {
            0 => out.write_str(&time::spoken(self.first)),
            _ => write!(out, "{}", self.first.date_naive()),
        }
    }
}

/// A number with a sign is a change, and no count.
pub fn count(cell: &str) -> Option<u64> {
    cell.starts_with(|c: char| c.is_ascii_digit()).then(|| whole(cell, b',').ok()).flatten()
}

/// "40" from "40 (+3)", where the brackets give the change since last time.
pub fn without_change(cell: &str) -> &str {
    parts!(r"^([-0-9,]+) *\([-+−±][0-9,]+\)$", cell).map_or(cell, |[figure]| figure)
}

pub fn is_number(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['+', '-', '−']);
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.chars().all(|c| c.is_ascii_digit() || ",.%".contains(c))
}

/// The words inside any brackets, in lower case.
fn bare(cell: &str) -> String {
    cell.trim_matches(['(', ')', '[', ']', '<', '>', ' ']).to_lowercase()
}

pub fn is_nothing(cell: &str) -> bool {
    let is_dash = !cell.is_empty() && cell.chars().all(|c| "-–—.·_".contains(c));
    let words = ["none", "nothing", "nobody", "no one", "vacant", "never", "n/a", "nil", "null"];
    is_dash || words.contains(&bare(cell).trim_end_matches('.'))
}

/// The report itself does not know.
pub fn is_unknown(cell: &str) -> bool {
    ["?", "??", "???", "unknown"].contains(&bare(cell).as_str())
}

pub fn flag(cell: &str) -> Option<bool> {
    match bare(cell).as_str() {
        "y" | "yes" | "true" | "x" | "*" | "✓" => Some(true),
        "" | "n" | "no" | "false" | "-" => Some(false),
        _ => None,
    }
}

/// The first date in a text, with any time of day after it, and the text before and after.
pub fn date_in(text: &str) -> Option<(&str, Dated, &str)> {
    if !text.contains(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let [before, iso, day_first, month_first, clock, zone, after] = parts!(
        concat!(
            r"(?i-u)^((?u:.*?))(?:\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*,? +)?\b(?:(\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}[- ][a-z]{3,9}[- ]\d\d?)",
            r"|(\d\d?(?:st|nd|rd|th)?[ -]+(?:of )?(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[.,]?[ -]+(?:\d{4}|\d\d))",
            r"|((?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.? +\d\d?(?:st|nd|rd|th)?,? +\d{4}))",
            r"(?:(?:T|,? +(?:at )?)(\d\d?:\d\d(?::\d\d)?)(?: ?(Z|UTC|GMT|[-+]\d\d:?\d\d|[ap]m|[a-z]{1,3}T))?)?\b((?u:.*))$"
        ),
        text
    )?;
    let written = format!("{iso}{day_first}{month_first}");
    let words = || written.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    let words: Vec<&str> = words().filter(|word| *word != "of").collect();
    let (year, month, day) = match words[..] {
        [year, month, day] if !iso.is_empty() => (year, month, day),
        [day, month, year] if !day_first.is_empty() => (year, month, day),
        [month, day, year] => (year, month, day),
        _ => return None,
    };
    let year = match year.parse().ok()? {
        short @ 0..70 => 2000 + short,
        short @ 70..100 => 1900 + short,
        full => full,
    };
    let named = || Some(month.get(..3)?.parse::<chrono::Month>().ok()?.number_from_month());
    let day = day.trim_end_matches(char::is_alphabetic).parse().ok()?;
    let day =
        NaiveDate::from_ymd_opt(year, month.parse().ok().or_else(named)?, day).filter(|_| year >= 1970)?;
    let offset = match zone.to_uppercase().as_str() {
        "" | "Z" | "UTC" | "GMT" => Some(0),
        other => other.parse::<chrono::FixedOffset>().ok().map(|offset| offset.local_minus_utc()),
    };
    let seconds = NaiveTime::parse_from_str(clock, "%H:%M:%S").map(|clock| (clock, 0));
    let clock = seconds.or_else(|_| NaiveTime::parse_from_str(clock, "%H:%M").map(|clock| (clock, 59)));
    let ((clock, span), offset) = clock.ok().zip(offset).unwrap_or(((NaiveTime::MIN, DAY - 1), 0));
    let first = time::after(day.and_time(clock).and_utc(), -i64::from(offset));
    Some((before, Dated { first, last: time::after(first, span) }, after))
}

pub fn date(cell: &str) -> Option<Dated> {
    date_in(cell).filter(|(before, _, after)| before.is_empty() && after.is_empty()).map(|found| found.1)
}

/// The addresses in a text, also as "ada at example dot org", and the text with `mask` in their place.
pub fn addresses_in(mut text: &str, mask: &str) -> (Vec<String>, String) {
    let (mut addresses, mut rest) = (Vec::new(), String::new());
    while let Some([before, local, host, after]) = parts!(
        concat!(
            r"(?i-u)^((?u:.*?))((?:[\w.+'-]+ dot )*[\w][\w.+'-]*)(?:@| at | ?[(\[{]at[)\]}] ?| @ )",
            r"([a-z0-9-]+(?:(?:\.| dot | ?[(\[{]dot[)\]}] ?)[a-z0-9-]+)+)((?u:.*))$"
        ),
        text
    ) {
        let address = format!("{local}@{host}").to_lowercase().replace(" dot ", ".").replace(' ', "");
        let address = ["(dot)", "[dot]", "{dot}"].iter().fold(address, |text, dot| text.replace(dot, "."));
        // "At 3.5" and "at www.example.org/reports" are no addresses.
        if after.starts_with('/') || !address.ends_with(char::is_alphabetic) {
            rest += text.strip_suffix(after).unwrap_or_default();
        } else {
            addresses.push(address);
            rest += &format!("{before}{mask}");
        }
        text = after;
    }
    (addresses, rest + text)
}

/// Whether some words could be a name, as against a sentence or a label.
pub fn is_name(text: &str) -> bool {
    #[rustfmt::skip]
    const NEVER: [&str; 38] = [
        "is", "are", "has", "have", "there", "if", "when", "each", "every", "all", "other", "others", "everyone",
        "total", "totals", "sum", "average", "mean", "median", "date", "report", "revision", "version", "note",
        "notes", "week", "last", "next", "previous", "number", "count", "see", "none", "maximum", "largest", "highest", "greatest", "ever",
    ];
    let words: Vec<String> = text.split_whitespace().map(str::to_lowercase).collect();
    is_cell_name(text) && words.len() <= 5 && !words.iter().any(|word| NEVER.contains(&word.as_str()))
}

/// As `is_name`, for a cell that stands where a name belongs.
pub fn is_cell_name(text: &str) -> bool {
    text.contains(|c: char| c.is_alphabetic() || !c.is_ascii())
        && !text.contains(['@', '=', '|'])
        && !text.ends_with([':', ','])
        && !is_nothing(text)
        && date_in(text).is_none()
}
