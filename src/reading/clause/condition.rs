//! Conditions, as far as a game's state could settle them.

use crate::reading::engine::{lexicon::Lexicon, product::Match, rules::VALUE};
use crate::reading::english::{lots, number};
use crate::reading::model::Trace;
use crate::reading::model::{Compare, Condition, Quantity};
use crate::reading::text::span::{self, Span};
use crate::reading::text::token::Token;

const LONGEST: usize = 60;

/// Reads a run that starts with one of `OPENERS` or `TEMPORAL`.
pub fn parse(run: &[Token], trace: &mut Trace) -> Condition {
    parse_with(run, trace, &mut |_| None)
}

/// Reads one simple condition, with its "not" taken out, before the shared rules are tried.
pub type Question<'q> = &'q mut dyn FnMut(&[Token]) -> Option<Condition>;

pub fn parse_with(run: &[Token], trace: &mut Trace, question: Question) -> Condition {
    let unknown = || Condition::Unknown(run.until(LONGEST).trimmed().abridged());
    let Some(clause) = run.after("$conditional").filter(|_| run.len() <= LONGEST) else { return unknown() };
    match compound(clause.trimmed().short_of(",|then"), trace, question) {
        Some(condition) if run.opens("unless") => not(condition),
        Some(condition) => condition,
        None => unknown(),
    }
}

pub fn not(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        Condition::Unknown(_) => condition,
        _ => Condition::Not(Box::new(condition)),
    }
}

pub fn both(first: Option<Condition>, second: Option<Condition>) -> Option<Condition> {
    match (first, second) {
        (Some(first), Some(second)) => Some(Condition::All(vec![first, second])),
        (first, second) => first.or(second),
    }
}

/// A condition that governs several acts is judged once: the first act must not undo it for the next.
pub fn carried_on(condition: &Condition) -> Condition {
    match condition {
        Condition::Possible => Condition::Possible,
        _ if !condition.is_settled() => condition.clone(),
        _ => Condition::Any(vec![Condition::PreviousDone, condition.clone()]),
    }
}

/// The condition of an "otherwise".
pub fn otherwise(condition: Option<&Condition>) -> Condition {
    let undone = not(Condition::PreviousDone);
    match condition {
        None => Condition::Unknown("otherwise".into()),
        Some(Condition::Possible) => undone,
        Some(condition) if !condition.is_settled() => Condition::Unknown("otherwise".into()),
        Some(condition) => Condition::All(vec![undone, not(condition.clone())]),
    }
}

fn compound(run: &[Token], trace: &mut Trace, question: Question) -> Option<Condition> {
    simple(run, trace, question).or_else(|| {
        let joint = (1..run.len()).find(|at| {
            run.onward(*at).opens("and|or") && !run.onward(*at).opens("or more|or less|or fewer|and found")
        })?;
        let rest = run.onward(joint + 1).past("if");
        let (first, second) =
            (simple(run.until(joint).short_of(","), trace, question)?, compound(rest, trace, question)?);
        match (run.word(joint), &second) {
            ("and", Condition::Any(_)) | ("or", Condition::All(_)) => None,
            ("and", _) => Some(Condition::All(vec![first, second])),
            _ => Some(Condition::Any(vec![first, second])),
        }
    })
}

fn simple(run: &[Token], trace: &mut Trace, question: Question) -> Option<Condition> {
    let mut negated = false;
    let mut words = Vec::new();
    for token in run
        .iter()
        .filter(|token| !span::is(token.word, "currently|still|already|now|yet|indeed|somehow|do|does|did"))
    {
        match token.word.strip_suffix("n't").or(token.word.strip_suffix("n’t")) {
            Some(verb) => {
                negated = !negated;
                words.extend(span::is(verb, "is|are|have|has|was").then_some(token.spelt(token.text, verb)));
            }
            None if token.word == "not" => negated = !negated,
            None => words.push(*token),
        }
    }
    let condition = question(&words).or_else(|| {
        let found = Lexicon::plain().read("condition", &words).filter(|found| !found.is_tied)?;
        condition_of(&found, &words).inspect(|_| trace.fired(&found.rules))
    })?;
    Some(if negated {
        not(Some(condition).filter(|condition| *condition != Condition::Possible)?)
    } else {
        condition
    })
}

fn condition_of(found: &Match, words: &[Token]) -> Option<Condition> {
    let field = |name| found.get(name).map(String::from);
    let compare = found.get("compare").and_then(|compare| compare.parse().ok());
    Some(match found.get(VALUE)? {
        "possible" => Condition::Possible,
        "worked" => Condition::PreviousDone,
        "failed" => not(Condition::PreviousDone),
        "owns" => {
            let [lot] =
                <[_; 1]>::try_from(lots::parse(found.span("goods", words), Lexicon::plain())?).ok()?;
            let count = match lot.quantity {
                Quantity::Count(count) => count,
                Quantity::Unstated => found.number("count").unwrap_or(1.0),
                Quantity::All => return None,
            };
            Condition::Owns {
                who: field("who")?,
                compare,
                count: i64::try_from(number::count(count)?).ok()?,
                asset: lot.asset,
            }
        }
        "switch" => Condition::Switch {
            holder: field("holder"),
            switch: field("switch")?,
            compare: compare.unwrap_or(Compare::Equal),
            value: field("value")?,
        },
        _ => Condition::Is { who: field("who")?, what: found.span("what", words).written() },
    })
}
