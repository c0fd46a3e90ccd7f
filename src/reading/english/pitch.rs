//! Lists of musical pitches, which players write without counts: "C E G", "D, F sharp and A Notes".

use super::number;
use crate::reading::model::{Lot, Quantity};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;

const NOUNS: &str = "notes|note";
const DESCRIPTIONS: &str = "forming|which form|as a|, a major|, a minor|, the start of";

fn spelling(word: &str) -> Option<String> {
    let accidental = match word.strip_prefix(|letter| ('a'..='g').contains(&letter))? {
        "" => "",
        "#" | "♯" | "-sharp" => "#",
        "b" | "♭" | "-flat" => "b",
        _ => return None,
    };
    Some(word.get(..1)?.to_uppercase() + accidental)
}

/// The pitch that a run starts with, and its length.
fn leading(run: &[Token]) -> Option<(String, usize)> {
    let pitch = spelling(run.word(0))?;
    Some(match run.word(1) {
        "sharp" => (pitch + "#", 2),
        "flat" => (pitch + "b", 2),
        "natural" => (pitch, 2),
        _ => (pitch, 1),
    })
}

/// "F sharp Notes" as "F# Notes".
pub fn respelled(noun: &[Token]) -> Option<String> {
    let (pitch, length) = leading(noun)?;
    let rest = noun.onward(length);
    rest.opens(NOUNS).then(|| format!("{pitch} {}", rest.written()))
}

/// "2 Notes" and then "(C and E)" as "C and E Notes". False if the brackets hold pitches that are not so many.
pub fn specify<'a>(run: &mut Vec<Token<'a>>, brackets: &[Token<'a>]) -> bool {
    let [.., count, noun] = run.as_slice() else { return true };
    let (Some(count), noun) = (number::whole(&[*count]).filter(|_| is(noun.word, NOUNS)), *noun) else {
        return true;
    };
    let counts = |lots: Vec<Lot>| {
        lots.iter().map(|lot| if let Quantity::Count(count) = lot.quantity { count } else { 1.0 }).sum()
    };
    let replaced = match list(brackets).map(counts) {
        Some::<f64>(total) if total != count => return false,
        Some(_) => 2,
        None if leading(brackets).is_some_and(|(_, length)| length == brackets.len()) => 1,
        None => return true,
    };
    run.truncate(run.len() - replaced);
    run.extend(brackets.short_of(NOUNS).iter().chain([&noun]));
    true
}

/// "a C major chord", "an F sharp minor triad".
fn chord(run: &[Token]) -> Option<Vec<Lot>> {
    const PITCHES: [&str; 12] = ["C", "C#", "D", "Eb", "E", "F", "F#", "G", "Ab", "A", "Bb", "B"];
    let named = run.before("chord|triad")?;
    let named = named.after("a|an|the").filter(|rest| rest.len() > 1).unwrap_or(named);
    let (root, length) = leading(named).filter(|(_, length)| length + 1 == named.len())?;
    let third = match named.word(length) {
        "major" => 4,
        "minor" => 3,
        _ => return None,
    };
    let natural = PITCHES.iter().position(|pitch| root.get(..1) == Some(pitch))?;
    let root = natural + root.matches('#').count() + 11 * root.matches('b').count();
    let lot = |step: usize| {
        let asset = format!("{} Note", PITCHES.get((root + step) % 12)?);
        Some(Lot { quantity: Quantity::Count(1.0), asset, owner: None })
    };
    [0, third, 7].into_iter().map(lot).collect()
}

pub fn list(run: &[Token]) -> Option<Vec<Lot>> {
    if let Some(lots) = chord(run) {
        return Some(lots);
    }
    let run = run.around(DESCRIPTIONS).map_or(run, |(pitches, _)| pitches);
    let divided = run.has(",|and");
    let mut rest =
        run.past("the|my|major|minor|chord|scale|three notes|five notes|3 notes|5 notes|notes|:|,");
    let mut has_noun = run.until(run.len() - rest.len()).has(NOUNS);
    let mut counts: Vec<(String, f64)> = Vec::new();
    let mut count = 1.0;
    while let Some(token) = rest.first() {
        // "A" is a pitch in "A C E" and "A, C and E", but not in "a C and an E", "a C Note" or "a C".
        let counts_next = leading(rest.onward(1)).is_some_and(|(_, length)| {
            divided
                || token.word != "a"
                || token.text == "a"
                    && rest.len() == 1 + length
                    && rest.len() == run.len()
                    && rest.get(1).is_some_and(|next| next.text != next.word)
                || rest.word(1 + length) == "note" && rest.len() == run.len() && length + 2 == run.len()
        });
        let mut length = 1;
        if is(token.word, "a|an") && counts_next {
            count = 1.0;
        } else if let Some((number, taken)) = number::leading(rest).filter(|_| counts_next) {
            (count, length) = (number, taken);
        } else if let Some((pitch, taken)) = leading(rest) {
            counts.push((pitch, std::mem::replace(&mut count, 1.0)));
            length = taken;
        } else if is(token.word, NOUNS) && !counts.is_empty() {
            has_noun = true;
        } else if !is(token.word, ",|and|-|+|&|my") {
            let joined: Option<Vec<_>> = token.word.split(['-', '/', '+']).map(spelling).collect();
            counts.extend(joined?.into_iter().map(|pitch| (pitch, 1.0)));
        }
        rest = rest.onward(length);
    }
    let noun = if has_noun { " Note" } else { "" };
    let lot = |(pitch, count): (String, f64)| Lot {
        quantity: Quantity::Count(count),
        asset: pitch + noun,
        owner: None,
    };
    // "a Note and a C Note" names no pitch A.
    let has_bare_noun =
        run.windows(2).any(|pair| matches!(pair, [a, note] if a.text == "a" && note.word == "note"));
    (counts.len() > 1 && (!has_bare_noun || run.has("an a"))).then(|| counts.into_iter().map(lot).collect())
}
