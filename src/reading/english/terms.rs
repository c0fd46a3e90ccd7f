//! The methods of dependent actions: "without 3 objections", "with Party Consent".

use super::number;
use super::words::is_linking;
use crate::reading::model::{Method, Terms};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

fn method(word: &str) -> Option<Method> {
    match word {
        "objection" | "objections" | "objects" | "objectors" | "objector" => Some(Method::Objection),
        "support" | "supports" | "supporters" | "supporter" => Some(Method::Support),
        "consent" => Some(Method::Consent),
        "notice" => Some(Method::Notice),
        _ => None,
    }
}

/// Removes the first statement of a method from a run, wherever it stands.
pub fn take(run: &mut Vec<Token>) -> Option<Terms> {
    let (start, (terms, length)) =
        (0..run.len()).find_map(|index| Some((index, leading(run.onward(index))?)))?;
    let end = start + length + usize::from(run.word(start + length) == ",");
    run.drain(start - usize::from(run.word_before(start) == ",")..end);
    Some(terms)
}

/// The terms that a run starts with, and their length.
pub fn leading(run: &[Token]) -> Option<(Terms, usize)> {
    let first = run.first()?;
    if first.class == Class::Aside {
        let inner = first.inner_tokens();
        return leading(Some(inner.as_slice()).filter(|inner| inner.class(0) == Some(Class::Word))?)
            .map(|(terms, _)| (terms, 1));
    }
    let mut rest = run.after("without|with|w/o|w /|barring|absent")?;
    let is_with = matches!(first.word, "with" | "w");
    rest = rest.past("at least|any|an|a single|a|the|no more than");
    let none = rest.opening("no|fewer than|less than");
    rest = rest.onward(none.unwrap_or(0));
    let mut n = None;
    if let Some((value, length)) = number::leading(rest) {
        (n, rest) = (Some(value), rest.onward(length).past("or more"));
        rest = rest.onward(usize::from(rest.class(0) == Some(Class::Aside)));
    } else if let Some(value) = rest.word(0).strip_suffix("-agoran").and_then(|value| value.parse().ok()) {
        (n, rest) = (Some(value), rest.onward(1));
    }
    let mut notice_hours = None;
    if let Some(hours) = hours_in(rest.word(0)) {
        notice_hours = Some((n.take().unwrap_or(1.0) * hours) as u32);
        rest = rest.onward(1).past("'s|of");
    }
    let position = rest.iter().take(4).position(|token| method(token.word).is_some())?;
    let (among, method) = (rest.until(position), method(rest.word(position))?);
    let is_adjective = |token: &Token| {
        token.class == Class::Word
            && !is_linking(token.word)
            && !is(token.word, "my|your|eir|his|her|their|'s|much|further|little|such")
    };
    if !among.iter().all(is_adjective)
        || (method == Method::Objection) == (is_with && none.is_none()) && method != Method::Support
    {
        return None;
    }
    let mut among = Some(
        among
            .past("agoran|the|public|required|necessary|requisite|needed|proper|sufficient|enough|prior|due")
            .written(),
    );
    rest = rest.onward(position + 1);
    if let Some((count, class, beyond)) = rest.after("from|of|among|by").and_then(responders) {
        (n, among, rest) = (count.or(n), class.or(among), beyond);
    }
    if method == Method::Support && !is_with {
        n = Some(0.0);
    }
    let n = n.or(matches!(method, Method::Objection | Method::Support).then_some(1.0));
    Some((
        Terms { method, n, among: among.filter(|among| !among.is_empty()), notice_hours },
        run.len() - rest.len(),
    ))
}

/// "if there are no objections", "unless someone objects": the method put as a condition. Removes it.
pub fn take_conditional(run: &mut Vec<Token>) -> Option<Terms> {
    let wordings = "if there are no objections|if there is no objection|if nobody objects|if no one objects|\
        unless someone objects|unless anyone objects|unless somebody objects|unless there are objections";
    let (before, after) = run.around(wordings)?;
    *run = [before.short_of(","), after].concat();
    Some(Terms { method: Method::Objection, n: Some(1.0), among: None, notice_hours: None })
}

/// The period in "24 hours' notice" or plain "notice".
pub fn notice(run: &[Token]) -> Option<Terms> {
    let end = run.find("notice")?;
    leading(&[&[Token::implied("with")], run.until(end + 1)].concat()).map(|(terms, _)| terms)
}

/// The number and class in "two other Knights" or "any party", and what follows.
fn responders<'s, 'a>(run: &'s [Token<'a>]) -> Option<(Option<f64>, Option<String>, &'s [Token<'a>])> {
    if let Some(class) = run.after("all of the|all the|all its|all|every|each") {
        return Some((None, Some(format!("all {}", class.until(1).written())), class.onward(1)));
    }
    let run = run.past("any|the|other|at least|another");
    let (count, length) = number::leading(run).map_or((None, 0), |(count, length)| (Some(count), length));
    let noun = run.onward(length).past("other|more");
    let is_noun = noun.word(0).ends_with('s') || noun.opens("party|player|member|knight");
    if is_noun && (noun.len() == 1 || is(noun.word(1), ",|to|i")) {
        Some((
            count,
            Some(noun.until(1).written()).filter(|_| !noun.opens("player|players|others")),
            noun.onward(1),
        ))
    } else {
        count.map(|_| (count, None, noun))
    }
}

fn hours_in(unit: &str) -> Option<f64> {
    match unit.trim_end_matches('s') {
        "hour" => Some(1.0),
        "day" => Some(24.0),
        "week" => Some(168.0),
        _ => None,
    }
}

/// Whether a run reports how an intent fared: "having heard no objection", "Bo having supported".
pub fn is_outcome(run: &[Token]) -> bool {
    let reports = run.has(
        "having|there being|there were|there was|there are|there is|there have|there has|seeing|hearing|received|\
         with|given|no one|nobody|no-one|as no|since no|no objections|no objection",
    );
    let response = run
        .has("objection|objections|objected|objecting|objectors|support|supported|supporters|consent")
        || run.has("having|given") && run.has("notice|intent|intended");
    let is_other = run.has("your|despite|although|though|no support|not enough|insufficient|given up");
    let cites_intent = run.has(
        "per my intent|per my earlier intent|per my previous intent|pursuant to my intent|resolving my intent|\
         as intended|as i intended",
    );
    reports && response && !is_other || cites_intent
}
