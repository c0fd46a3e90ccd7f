//! What follows a command: a sentence, an amount, a setting or a wording.

use super::Teaching;
use super::layout::{self, words};
use super::vocabulary::{self, CLOSINGS, COUNTS, Verb, is, opening};
use anyhow::{Context, Result, bail};

#[derive(Clone, Debug, PartialEq)]
pub struct Amount {
    pub owner: String,
    pub count: i64,
    pub asset: String,
}

impl Amount {
    /// "Ada 2 Coins", or "2 Coins to Ada".
    pub fn read(text: &str, verb: &str) -> Result<Self> {
        let terms = terms(text);
        let count_in = |term: &String| {
            let term = term.to_lowercase();
            let spelt = COUNTS.iter().zip(1..).find_map(|(word, count)| (*word == term).then_some(count));
            term.parse().ok().or(spelt).or(is(&term, "a|an").then_some(1))
        };
        let amount = terms.iter().enumerate().find_map(|(at, term)| {
            let (count, before, after) = (count_in(term)?, terms.get(..at)?, terms.get(at + 1..)?);
            let joint = after.iter().rposition(|term| is(&term.to_lowercase(), "to|from"));
            let (owner, asset) = match joint.filter(|_| before.is_empty()) {
                Some(joint) => (after.get(joint + 1..)?, after.get(..joint)?),
                None => (before, after),
            };
            (!owner.is_empty() && !asset.is_empty()).then(|| Self {
                owner: owner.join(" "),
                count,
                asset: asset.join(" "),
            })
        });
        amount.with_context(|| format!("write \"{verb} NAME COUNT ASSET\", with the count as a number"))
    }
}

/// Each way to take a text as a holder, a switch and a value, the longest switch first.
pub fn settings(text: &str) -> Vec<[String; 3]> {
    let (terms, mut ways) = (terms(text), Vec::new());
    let joined = |from: usize, to: usize| terms.get(from..to).unwrap_or_default().join(" ");
    let is_at = |at: usize, list: &str| terms.get(at).is_some_and(|term| is(&term.to_lowercase(), list));
    for end in 2..terms.len().min(16) {
        let value = joined(end + usize::from(is_at(end, "to|=") && end + 1 < terms.len()), terms.len());
        for start in 1..end {
            let holder = joined(0, start);
            ways.push([
                holder.strip_suffix("'s").unwrap_or(&holder).into(),
                joined(start, end),
                value.clone(),
            ]);
            if is_at(start, "of|for") && start + 1 < end && !is_at(end - 1, "to|=") {
                ways.push([
                    joined(start + 1, end),
                    joined(usize::from(is_at(0, "the")), start),
                    value.clone(),
                ]);
            }
        }
    }
    ways.sort_by_key(|[holder, switch, _]| std::cmp::Reverse((switch.len(), holder.len())));
    ways
}

/// Words, of which several in quotation marks count as one.
fn terms(text: &str) -> Vec<String> {
    let pieces = text.split('"').zip([false, true].into_iter().cycle());
    let terms = pieces.flat_map(
        |(piece, is_quoted)| if is_quoted { vec![piece] } else { piece.split_whitespace().collect() },
    );
    terms.map(String::from).collect()
}

pub fn teaching(text: &str) -> Result<Teaching> {
    let (wording, meaning) = match text.split('"').map(str::trim).collect::<Vec<_>>()[..] {
        ["" | "that", wording, "--talk" | "talk" | "is talk"] => (wording, None),
        ["" | "that", wording, "" | "means" | "as" | "=", meaning, "" | "."] => {
            (wording, Some(meaning.into()))
        }
        _ => bail!("write `teach \"WORDING\" \"SENTENCE\"` or `teach \"WORDING\" --talk`"),
    };
    Ok(Teaching { wording: wording.into(), meaning })
}

pub fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let inner = |mark: char| text.strip_prefix(mark)?.strip_suffix(mark).filter(|inner| !inner.contains('"'));
    inner('"').or(inner('\'')).unwrap_or(text)
}

/// What follows the "it as" of "restate it as".
pub fn past_joint(text: &str) -> &str {
    let words = words(text);
    let pointer = opening(&words, "it|this|that|this one|that one").filter(|length| {
        words.get(length - 1).is_some_and(|last| last.ends_clause)
            || opening(words.get(*length..).unwrap_or_default(), "as|to|i").is_some()
    });
    let pointer = pointer.unwrap_or(0);
    let taken = pointer
        + opening(words.get(pointer..).unwrap_or_default(), "as|to|to be|to say|to read").unwrap_or(0);
    let rest = taken.checked_sub(1).and_then(|last| words.get(last)).map_or(text, |last| last.after);
    rest.trim_start_matches([' ', ':', '=', '-', '>', ','])
}

/// The text up to the next command, without a closing "thanks", and the rest.
fn until(text: &str, stops: impl Fn(&[layout::Word], bool) -> bool) -> (&str, &str) {
    let words = words(text);
    let is_end = |at: &usize| {
        let rest = words.get(*at..).unwrap_or_default();
        let is_apart = words.get(at - 1).is_some_and(|before| before.ends_clause || before.plain == "and");
        let is_quoted = rest
            .first()
            .and_then(|first| text.strip_suffix(first.onward))
            .is_some_and(|before| before.matches('"').count() % 2 == 1);
        let thanks =
            opening(rest, CLOSINGS).filter(|_| is_apart).or(opening(rest, "please|thanks|thank you"));
        !is_quoted && (thanks == Some(rest.len()) || layout::interrupts(rest) || stops(rest, is_apart))
    };
    let after = (1..words.len()).find(is_end).and_then(|at| words.get(at)).map_or("", |word| word.onward);
    let own = text.strip_suffix(after).unwrap_or(text).trim();
    let own = if after.is_empty() {
        own
    } else {
        own.strip_suffix(" and").unwrap_or(own).trim_end_matches([',', ';', '-', ' '])
    };
    (own, after)
}

/// The words of an act, and what follows them.
pub fn sentence(text: &str) -> (String, &str) {
    let text = text.trim();
    let quoted = text.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    // A title in the sentence has marks of its own.
    let is_closed = |(inner, _): &(&str, &str)| !inner.ends_with(' ');
    let (own, after) = quoted.filter(is_closed).unwrap_or_else(|| {
        until(text, |rest, is_apart| {
            is_apart && rest.first().is_some_and(|first| first.is_act() && first.ends_clause)
        })
    });
    let inner = own.strip_prefix('"').and_then(|own| own.trim_end_matches('.').strip_suffix('"'));
    (inner.unwrap_or(unquoted(own)).trim().into(), after)
}

/// The words of a grant or a setting, and what follows them.
pub fn entry(text: &str) -> (&str, &str) {
    let (own, after) = until(text, |rest, is_apart| match vocabulary::verb_in(rest) {
        Some((Verb::Why, _)) => true,
        Some((Verb::Grant | Verb::Revoke | Verb::Set | Verb::Revise | Verb::Dismiss, _)) => is_apart,
        _ => false,
    });
    (own.trim_end_matches(['.', '!']), after)
}
