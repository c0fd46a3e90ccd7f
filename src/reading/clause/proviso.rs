//! Conditions that only ask whether the act itself can be done, or still needs doing. Trying the act settles them.

use super::frame::Frame;
use crate::reading::engine::{lexicon::Lexicon, product::Match};
use crate::reading::model::{Condition, Kind, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::Token;

/// Spells out "do so" or "it" from the condition: "If I can register, I do so."
pub fn complete<'a>(words: &mut Vec<Token<'a>>, frame: &mut Frame<'a>, lexicon: &'a Lexicon) {
    let clause = frame.proviso.after("$conditional").unwrap_or_default().trimmed();
    if let Some(rest) = words.after("do so|do it|do that") {
        let able = clause.after("$able").map(|action| action.past("still|now").to_vec());
        let is_possible = able.is_some() && !frame.proviso.opens("unless");
        let undone = || {
            let done = clause.after("$not-yet")?.past("already|yet|currently").short_of("already|yet");
            Some([&[Token::implied(lexicon.uninflected(done.word(0))?)], done.onward(1)].concat())
        };
        if let Some(action) = able.or_else(undone).filter(|action| lexicon.is_verb(action.word(0))) {
            *words = [&action, rest].concat();
            frame.condition = if is_possible { Some(Condition::Possible) } else { frame.condition.take() };
        }
    } else if let Some(thing) = clause.after("$there-is").filter(|_| words.opens("object|support"))
        && let Some(verb) = words.before("it|them|it all|them all|all of them|each of them")
    {
        *words = [verb, thing].concat();
    } else if let Some(found) = lexicon.read("one-thing-owned", clause)
        && let Some(at) = words.find("it").filter(|at| *at == 1 && !frame.proviso.opens("unless"))
    {
        let is_taken_back = words.opens("$withdrawing");
        let own = [Token::implied(if is_taken_back { "my" } else { "a" })];
        *words = [words.until(at), &own, found.span("what", clause), words.onward(at + 1)].concat();
        frame.condition = if is_taken_back { Some(Condition::Possible) } else { frame.condition.take() };
    }
}

/// Lets the act be tried where doing it twice, or with nothing to act on, would change nothing.
pub fn settle(acts: &[Reading], frame: &mut Frame, lexicon: &Lexicon) {
    let proviso = frame.proviso.clone();
    let ([act], Some(clause)) = (acts, proviso.after("$conditional").map(Span::trimmed)) else { return };
    let is_unless = proviso.opens("unless");
    let is_for_act = |found: &Match| {
        !is_unless
            && found
                .get("kinds")
                .is_some_and(|kinds| kinds.split(' ').any(|kind| kind.parse() == Ok(act.kind)))
    };
    if let Some(found) = lexicon.read("precondition", clause).filter(is_for_act) {
        frame.note(&found);
        frame.condition = Some(Condition::Possible);
    }
    let Some(Condition::Unknown(_)) = frame.condition else { return };
    let is_same_act = |done: &[Token]| {
        let done = done.past("already|yet").short_of("already|yet");
        let verb =
            lexicon.uninflected(done.word(0)).map(|verb| [&[Token::implied(verb)], done.onward(1)].concat());
        let phrase = act.phrase.to_lowercase();
        done.past("done so|done this|done that|do so").is_empty()
            || verb.is_some_and(|verb| {
                phrase.starts_with(verb.short_of("it|this").written().to_lowercase().as_str())
            })
    };
    let is_undone = clause.after(if is_unless { "$already" } else { "$not-yet" }).is_some_and(is_same_act);
    let is_repeatable = matches!(
        act.kind,
        Kind::Register
            | Kind::Deregister
            | Kind::Activity
            | Kind::Join
            | Kind::Leave
            | Kind::Flip
            | Kind::Support
            | Kind::Object
            | Kind::Withdraw
    );
    let has_object = match act.kind {
        Kind::Support | Kind::Object => {
            clause.after("$there-is").is_some_and(|thing| act.phrase.ends_with(&thing.written()))
        }
        Kind::Withdraw => clause
            .past("$already")
            .past("already|previously|voted|objected|supported|any|one|on|to|it|this|them")
            .is_empty(),
        _ => false,
    };
    if is_undone && is_repeatable || has_object && !is_unless {
        frame.condition = Some(Condition::Possible);
    }
}
