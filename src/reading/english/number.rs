//! Numbers in digits or words, and "N times".

use crate::reading::text::choices::Choices;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Prepared, Token};

const UNITS: &str = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|\
    fifteen|sixteen|seventeen|eighteen|nineteen";
const TENS: &str = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety";

/// The number that a run starts with, and how many tokens it takes.
pub fn leading(tokens: &[Token]) -> Option<(f64, usize)> {
    let first = tokens.first()?;
    let (mut group, mut length) = match first.class {
        Class::Number => (first.word.replace(',', "").parse().ok()?, 1),
        _ if first.word == "a" && scale(tokens.word(1)).is_some() => (1.0, 1),
        _ if first.is_glued
            && let Some(value) = fraction(first.word) =>
        {
            (value, 1)
        }
        _ => below_hundred(tokens)?,
    };
    let mut total = 0.0;
    while let Some(factor) = scale(tokens.word(length)).filter(|_| length < 12) {
        group *= factor;
        length += 1;
        if factor >= 1e3 {
            (total, group) = (total + group, 0.0);
        }
        let and = usize::from(tokens.word(length) == "and");
        if let Some((more, taken)) = below_hundred(tokens.onward(length + and)) {
            group += more;
            length += and + taken;
        }
    }
    Some((total + group, length)).filter(|(value, _)| value.is_finite())
}

/// The value of a run that is one number and nothing else.
pub fn whole(tokens: &[Token]) -> Option<f64> {
    leading(tokens).filter(|(_, length)| *length == tokens.len()).map(|(value, _)| value)
}

fn fraction(word: &str) -> Option<f64> {
    let (above, below) = word.split_once('/')?;
    Some(f64::from(above.parse::<u16>().ok()?) / f64::from(below.parse::<u16>().ok()?))
}

fn rank(word: &str, names: Choices) -> Option<f64> {
    is(word, names).then(|| names.split('|').take_while(|name| *name != word).count() as f64)
}

fn below_hundred(tokens: &[Token]) -> Option<(f64, usize)> {
    let tens = |word| rank(word, TENS).map(|rank| rank * 10.0 + 20.0);
    let digit = |word| rank(word, UNITS).filter(|unit| (1.0..10.0).contains(unit));
    let Token { word, is_glued, .. } = *tokens.first()?;
    if is_glued && let Some((left, right)) = word.split_once('-') {
        return Some((tens(left)? + digit(right)?, 1));
    }
    match (tens(word), tokens.word(1)) {
        (Some(tens), next) => Some(digit(next).map_or((tens, 1), |unit| (tens + unit, 2))),
        (None, _) => Some((rank(word, UNITS)?, 1)),
    }
}

fn scale(word: &str) -> Option<f64> {
    match word {
        "dozen" => Some(12.0),
        "hundred" => Some(1e2),
        "thousand" => Some(1e3),
        "million" => Some(1e6),
        "billion" => Some(1e9),
        _ => None,
    }
}

pub fn count(value: f64) -> Option<u64> {
    (value >= 0.0 && value.fract() == 0.0).then_some(value as u64)
}

/// A leading "x3", "x 3", "* 3" or "3x", and its length.
pub fn multiplier(tokens: &[Token]) -> Option<(u64, usize)> {
    let word = tokens.word(0);
    if matches!(word, "x" | "*" | "×") && tokens.class(1) == Some(Class::Number) {
        return Some((count(whole(tokens.between(1, 2))?)?, 2));
    }
    if tokens.class(0) == Some(Class::Number) && matches!(tokens.word(1), "*" | "×") {
        return Some((word.parse().ok()?, 2));
    }
    Some((word.strip_prefix('x').or(word.strip_suffix('x'))?.parse().ok()?, 1))
}

/// A leading "twice" or "three more times", and its length.
pub fn times(tokens: &[Token]) -> Option<(u64, usize)> {
    let (times, length) = match tokens.word(0) {
        "once" => (1, 1),
        "twice" => (2, 1),
        "thrice" => (3, 1),
        _ => {
            let (value, length) = leading(tokens)?;
            let rest = tokens.onward(length);
            // "1 Time Crystal" is one of something.
            let starts_name = matches!(rest, [time, next, ..] if time.text == "Time" && next.text.starts_with(char::is_uppercase));
            let unit =
                rest.opening("times|time|more times|more time|separate times").filter(|_| !starts_name)?;
            (count(value)?, length + unit)
        }
    };
    Some((times, length + tokens.onward(length).opening("more|over|in a row|in succession").unwrap_or(0)))
}

/// The number that a whole text spells, in digits or words.
pub fn number_in(text: &str) -> Option<f64> {
    whole(&Prepared::new(text).tokens())
}

/// The number of a row, which may have a flag after it: "7001", "7001f".
pub fn serial(word: &str) -> Option<u64> {
    word.strip_suffix(|flag: char| flag.is_ascii_alphabetic() && word.len() > 3).unwrap_or(word).parse().ok()
}

/// "7", "7-9", "6001-04" or "7 through 9".
pub fn range(run: &[Token]) -> Option<std::ops::RangeInclusive<u64>> {
    const MOST: u64 = 200;
    let (first, last) = match run {
        [only] if !only.word.starts_with('+') => only.word.split_once('-').unwrap_or((only.word, only.word)),
        [first, to, last] if is(to.word, "-|to|through|thru|...") => (first.word, last.word),
        _ => return None,
    };
    let (first, mut end): (u64, u64) = (first.parse().ok()?, last.parse().ok()?);
    if end < first && last.len() < 4 {
        end = end.checked_add(first - first % 10_u64.pow(last.len() as u32))?;
    }
    (end >= first && end - first < MOST).then_some(first..=end)
}
