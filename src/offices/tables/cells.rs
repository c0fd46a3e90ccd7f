//! Numbers, times and lists as spreadsheets write them.

use crate::mail::{normalised, normalised_line};
use anyhow::{Result, bail};
use chrono::{DateTime, NaiveDate, NaiveTime, Utc};

/// Contracts count in doubles, which are exact up to here.
const LARGEST: u64 = 1 << 53;

/// Whether a cell is empty, or has the dash that stands for nothing.
pub fn is_nothing(cell: &str) -> bool {
    matches!(cell, "" | "-" | "–" | "—")
}

/// The items of a cell such as "Bo, Cy".
pub fn list(cell: &str) -> Vec<String> {
    cell.split([',', ';', '|', '\n']).map(normalised_line).filter(|item| !is_nothing(item)).collect()
}

/// A whole number of zero or more. `separator` is the file's, which tells how its author writes numbers.
pub fn whole(cell: &str, separator: u8) -> Result<u64> {
    let folded = normalised(cell);
    // A leading apostrophe is how a spreadsheet is told to leave a cell alone.
    let number = folded.trim_start_matches(['+', '\'']);
    if let Some(digits) = written_out(number) {
        return whole(&digits, separator);
    }
    if number.len() > 1 && number.starts_with(['-', '−', '(']) {
        bail!("{cell:?} is negative; write a whole number of 0 or more");
    }
    let groups: Vec<&str> = number.split([',', '.', ' ', '\'', '’', '_']).collect();
    if groups.iter().any(|group| group.is_empty() || !group.bytes().all(|byte| byte.is_ascii_digit())) {
        bail!("{cell:?} is not a number; write a whole number in plain digits, such as 1200");
    }
    let marks: Vec<char> = number.chars().filter(|c| !c.is_ascii_digit()).collect();
    let (mut integer, mut fraction) = (groups.as_slice(), "");
    if let ([earlier @ .., mark @ ('.' | ',')], [first @ .., last]) = (marks.as_slice(), integer) {
        let could_group = are_thousands(integer) && earlier.iter().all(|other| other == mark);
        if could_group && *mark == '.' && earlier.is_empty() && separator != b';' {
            bail!("{cell:?} may have a decimal point or a thousands separator; write it in plain digits");
        }
        if !could_group && !earlier.contains(mark) {
            (integer, fraction) = (first, last);
        }
    }
    if fraction.bytes().any(|digit| digit != b'0') || (integer.len() > 1 && !are_thousands(integer)) {
        bail!("{cell:?} is not a whole number; write one in plain digits, such as 1200");
    }
    match integer.concat().parse() {
        Ok(number) if number <= LARGEST => Ok(number),
        _ => bail!("{cell:?} is too large; the most is {LARGEST}"),
    }
}

/// "1.200E+03" as "1200". A spreadsheet rounds to make "1.2E+03", so that is not written out.
fn written_out(number: &str) -> Option<String> {
    let (mantissa, exponent) = number.split_once(['E', 'e'])?;
    let (units, decimals) = mantissa.split_once(['.', ',']).unwrap_or((mantissa, ""));
    let (shifted, fraction) = decimals.split_at_checked(exponent.parse().ok()?)?;
    fraction.bytes().all(|digit| digit == b'0').then(|| format!("{units}{shifted}"))
}

/// As 1,234,567, or 12,34,567 in India.
fn are_thousands(groups: &[&str]) -> bool {
    let [first, middle @ .., last] = groups else { return false };
    let even = |width: usize| first.len() <= width && middle.iter().all(|group| group.len() == width);
    !first.starts_with('0') && last.len() == 3 && (even(3) || even(2))
}

/// A small number such as a power, with a decimal point or a decimal comma.
pub fn decimal(cell: &str) -> Result<f64> {
    let number = normalised(cell).trim_start_matches(['+', '\'']).replace(',', ".");
    match number.parse::<f64>() {
        Ok(value) if value.is_finite() && value.is_sign_positive() => Ok(value),
        _ => bail!("{cell:?} is not a number of 0 or more; write one such as 1 or 1.5"),
    }
}

/// A number of 0 or more that may have thousands separators as well as a fraction.
pub fn fractional(cell: &str, separator: u8) -> Result<f64> {
    let point = if separator == b';' { ',' } else { '.' };
    match cell.rsplit_once(point).filter(|(_, digits)| digits.bytes().all(|digit| digit.is_ascii_digit())) {
        Some((units, digits)) if !units.is_empty() => {
            decimal(&format!("{}.{digits}", whole(units, separator)?))
        }
        _ => whole(cell, separator).map(|number| number as f64).or_else(|_| decimal(cell)),
    }
}

/// In UTC, unless the cell gives an offset.
pub fn time(cell: &str) -> Result<DateTime<Utc>> {
    let zoned = ["%+", "%Y-%m-%d %H:%M:%S%.f %z", "%Y-%m-%d %H:%M %z", "%Y-%m-%dT%H:%M%z"];
    let zoned = zoned.iter().find_map(|format| DateTime::parse_from_str(cell, format).ok());
    if let Some(time) = zoned.or_else(|| DateTime::parse_from_rfc2822(cell).ok()) {
        return Ok(time.to_utc());
    }
    let bare = cell.trim_end_matches("UTC").trim_end_matches("GMT").trim_end_matches('Z').trim_end();
    let dates =
        ["%Y-%m-%d", "%Y/%m/%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%d-%B-%Y", "%B %d, %Y"];
    let clocks = ["%H:%M:%S%.f", "%H:%M", "%I:%M:%S %p", "%I:%M %p"];
    let reading = |format: &&str| {
        let (date, rest) = NaiveDate::parse_and_remainder(bare, format).ok()?;
        let clock = match rest.trim_start_matches([' ', ',', 'T']) {
            "" => NaiveTime::MIN,
            rest => clocks.iter().find_map(|format| NaiveTime::parse_from_str(rest, format).ok())?,
        };
        // A year of two digits could be the day.
        (chrono::Datelike::year(&date) >= 1900).then(|| date.and_time(clock).and_utc())
    };
    let mut readings: Vec<_> = dates.iter().filter_map(reading).collect();
    readings.dedup();
    match readings[..] {
        [time] => Ok(time),
        [] => bail!("{cell:?} is not a time; write it as 2009-06-01 10:00"),
        _ => bail!("{cell:?} may have the day or the month first; write it as 2009-06-01 10:00"),
    }
}
