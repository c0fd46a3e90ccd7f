//! Conditions, as far as a game's state could settle them.

use crate::reading::engine::shape::{is_name, name, possessor};
use crate::reading::english::{lots, number};
use crate::reading::model::{Compare, Condition, Quantity};
use crate::reading::text::span::{self, Span};
use crate::reading::text::token::Token;

pub const OPENERS: &str = "if and only if|but only if|only if|if|iff|unless|provided that|provided|providing|\
    as long as|so long as|assuming that|assuming|on condition that|on the condition that|in the event that|\
    just in case|in case|conditional on|contingent on";
/// These make an act wait for something, which no act can.
pub const TEMPORAL: &str = "as soon as|whenever|when|once";

const LONGEST: usize = 60;

/// Reads a run that starts with one of `OPENERS` or `TEMPORAL`.
pub fn parse(run: &[Token]) -> Condition {
    let unknown = || Condition::Unknown(run.until(LONGEST).trimmed().abridged());
    let Some(clause) = run.after(OPENERS).filter(|_| run.len() <= LONGEST) else { return unknown() };
    match compound(clause.trimmed().short_of(",|then")) {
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

fn compound(run: &[Token]) -> Option<Condition> {
    simple(run).or_else(|| {
        let joint = (1..run.len()).find(|at| {
            run.onward(*at).opens("and|or") && !run.onward(*at).opens("or more|or less|or fewer|and found")
        })?;
        let rest = run.onward(joint + 1).past("if");
        let (first, second) = (simple(run.until(joint).short_of(","))?, compound(rest)?);
        match (run.word(joint), &second) {
            ("and", Condition::Any(_)) | ("or", Condition::All(_)) => None,
            ("and", _) => Some(Condition::All(vec![first, second])),
            _ => Some(Condition::Any(vec![first, second])),
        }
    })
}

fn simple(run: &[Token]) -> Option<Condition> {
    let mut negated = false;
    let mut words = Vec::new();
    for token in
        run.iter().filter(|token| !span::is(token.word, "currently|still|already|now|yet|indeed|do|does|did"))
    {
        match token.word.strip_suffix("n't").or(token.word.strip_suffix("n’t")) {
            Some(verb) => {
                negated = !negated;
                words.extend(span::is(verb, "is|are|have|has|was").then_some(Token { word: verb, ..*token }));
            }
            None if token.word == "not" => negated = !negated,
            None => words.push(*token),
        }
    }
    let condition = outcome(&words).or_else(|| owns(&words)).or_else(|| copula(&words))?;
    Some(if negated {
        not(Some(condition).filter(|condition| *condition != Condition::Possible)?)
    } else {
        condition
    })
}

fn outcome(run: &[Token]) -> Option<Condition> {
    let possible = "possible|able|necessary|needed|i can do so|i can|i am able to|i am able|i 'm able|it is possible to do so|it is possible|allowed|permitted";
    if run.after(possible).is_some_and(<[Token]>::is_empty) {
        return Some(Condition::Possible);
    }
    let previous = "the above action|the previous action|the preceding action|the above|that action|that|this|it|my registration";
    let verdict = run.after(previous).unwrap_or(run).past("is|was|has");
    match verdict.word(0) {
        _ if verdict.len() != 1 => None,
        "worked" | "works" | "work" | "succeeded" | "succeeds" | "succeed" | "successful" => {
            Some(Condition::PreviousDone)
        }
        "failed" | "fails" | "unsuccessful" => Some(not(Condition::PreviousDone)),
        _ => None,
    }
}

fn comparison<'s, 'a>(run: &'s [Token<'a>]) -> (Option<Compare>, &'s [Token<'a>]) {
    let comparisons = [
        ("at least|no fewer than|no less than|> =", Compare::AtLeast),
        ("at most|no more than|< =", Compare::AtMost),
        ("more than|greater than|higher than|over|above|>", Compare::More),
        ("fewer than|less than|lower than|under|below|<", Compare::Less),
        ("exactly|equal to", Compare::Equal),
    ];
    let found = comparisons.into_iter().find_map(|(words, compare)| Some((Some(compare), run.after(words)?)));
    found.unwrap_or((None, run))
}

/// Removes "or more" from a run.
fn open_ended<'a>(run: &[Token<'a>]) -> (Option<Compare>, Vec<Token<'a>>) {
    let ends = [
        ("or more|or higher|or above|or greater", Compare::AtLeast),
        ("or fewer|or less|or lower|or below", Compare::AtMost),
    ];
    let found = ends.into_iter().find_map(|(words, compare)| {
        run.around(words).map(|(left, right)| (Some(compare), [left, right].concat()))
    });
    found.unwrap_or((None, run.to_vec()))
}

fn subject(run: &[Token]) -> Option<String> {
    let is_person = run.len() == 1 && run.opens("i");
    (is_person || is_name(run) && !run.opens("there|it|this|that|you|anyone|someone|nobody|no|any|a"))
        .then(|| name(run))
}

fn owns(run: &[Token]) -> Option<Condition> {
    let (who, goods) = run.around("have|has|own|owns|hold|holds|possess|possesses")?;
    let (stated, goods) = comparison(goods);
    let (open, goods) = open_ended(goods);
    let (compare, count, goods) = match (goods.after("no"), goods.after("any|some")) {
        (Some(rest), _) => (Some(Compare::Equal), Some(0.0), rest),
        (_, Some(rest)) => (Some(Compare::AtLeast), Some(1.0), rest),
        _ => (stated.or(open), None, goods.as_slice()),
    };
    let [lot] = <[_; 1]>::try_from(lots::parse(goods)?).ok()?;
    let count = match lot.quantity {
        Quantity::Count(count) => count,
        _ => count.or(goods.opens("the").then_some(1.0))?,
    };
    let count = i64::try_from(number::count(count)?).ok()?;
    Some(Condition::Owns { who: subject(who)?, compare, count, asset: lot.asset })
}

fn copula(run: &[Token]) -> Option<Condition> {
    let (left, right) = run.around("am|'m|is|are")?;
    let (stated, right) = comparison(right);
    let (open, right) = open_ended(right);
    let compare = stated.or(open).unwrap_or(Compare::Equal);
    let switch = |holder: Option<String>, switch: &[Token]| {
        let value = number::whole(&right).map_or_else(|| name(&right), |value| value.to_string());
        (is_name(switch) && is_name(&right)).then(|| Condition::Switch {
            holder,
            switch: name(switch),
            compare,
            value,
        })
    };
    if let Some((holder, rest)) = possessor(left) {
        return switch(Some(holder), rest);
    }
    if let Some(rest) = left.after("the").filter(|_| !right.opens("a|an")) {
        return match rest.around("of") {
            Some((name_of_switch, holder)) => switch(Some(subject(holder)?), name_of_switch),
            None => switch(None, rest),
        };
    }
    let what = right.past("a|an|the");
    let is_plain = is_name(what)
        || what.opens("on hold")
        || what.after("party to|member of|standing on|on|at").is_some_and(is_name);
    (is_plain && stated.is_none()).then_some(Condition::Is { who: subject(left)?, what: what.written() })
}
