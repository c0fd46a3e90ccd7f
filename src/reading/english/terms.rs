//! The methods of dependent actions, by the rules of `grammar/intents.toml`: "without 3 objections", "with Party Consent".

use crate::reading::clause::frame::Frame;
use crate::reading::engine::{lexicon::Lexicon, product::Match};
use crate::reading::model::{Method, Terms, Trace};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Token};

fn terms(found: &Match) -> Option<Terms> {
    let method = found.get("method")?.parse().ok()?;
    Some(Terms {
        method,
        n: found.number("n").or(matches!(method, Method::Objection | Method::Support).then_some(1.0)),
        among: found.get("among").map(String::from),
        notice_hours: found
            .number("hours")
            .map(|hours| (hours * found.number("periods").unwrap_or(1.0)) as u32),
    })
}

/// One in brackets counts as their one token.
fn opening(product: &'static str, run: &[Token]) -> Option<Match<'static>> {
    match run.first()? {
        first if first.class == Class::Aside => Lexicon::plain()
            .read_opening(product, &first.inner_tokens())
            .map(|found| Match { end: 1, ..found }),
        _ => Lexicon::plain().read_opening(product, run),
    }
}

/// The terms that a run starts with, and their length.
pub fn leading(run: &[Token]) -> Option<(Terms, usize)> {
    let found = opening("terms", run)?;
    Some((terms(&found)?, found.end))
}

/// Removes the first statement of a method from a run, wherever it stands.
pub fn take(product: &'static str, run: &mut Vec<Token>, trace: &mut Trace) -> Option<Terms> {
    let (start, found) = (0..run.len()).find_map(|at| Some((at, opening(product, run.onward(at))?)))?;
    let after = run.onward(start + found.end).after(",");
    // The comma before a remark is the remark's own.
    let is_own = after.is_some_and(|rest| start == 0 || !rest.opens("$after-terms"));
    let end = start + found.end + usize::from(is_own);
    run.drain(start - usize::from(run.word_before(start) == ",")..end);
    trace.fired(&found.rules);
    terms(&found)
}

/// The method in a condition before an intent: "Unless two players object, I intend...".
pub fn take_proviso(frame: &mut Frame) -> Option<Terms> {
    let found = Lexicon::plain().read("loose-terms", frame.proviso.short_of(","))?;
    frame.condition = None;
    frame.note(&found);
    terms(&found)
}

/// The method that an action has without saying so.
pub fn implied(action: &[Token], trace: &mut Trace) -> Option<Terms> {
    let found = Lexicon::plain().read("implied-terms", action)?;
    trace.fired(&found.rules);
    terms(&found)
}

/// The period in "24 hours' notice" or plain "notice".
pub fn notice(run: &[Token]) -> Option<Terms> {
    let end = run.find("notice")?;
    leading(&[&[Token::implied("with")], run.until(end + 1)].concat()).map(|(terms, _)| terms)
}

/// Whether a run reports how an intent fared: "having heard no objection", "Bo having supported".
pub fn is_outcome(run: &[Token]) -> bool {
    Lexicon::plain().fits("outcome", run.until(60))
}
