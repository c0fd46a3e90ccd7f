//! Conditions that only ask whether the act itself can be done, or still needs doing. Trying the act settles them.

use super::condition;
use super::frame::Frame;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::model::{Condition, Kind, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::Token;

const ABLE: &str = "i can|i may|i am able to|i 'm able to|i am allowed to|it is possible to|it is possible for me to|\
    it 's possible to|possible to";
const NOT_YET: &str = "i have not|i haven't|i haven’t|i did not|i didn't|i didn’t|i am not|i 'm not|not";
const ALREADY: &str = "i have|i already have|i 've|i did|i already did|i am already|already";
const THERE_IS: &str = "there is|there are|there exists|there exist|there 's";

/// Spells out "do so" or "it" from the condition: "If I can register, I do so."
pub fn complete<'a>(words: &mut Vec<Token<'a>>, frame: &mut Frame<'a>, lexicon: &'a Lexicon) {
    let clause = frame.proviso.after(condition::OPENERS).unwrap_or_default().trimmed();
    if let Some(rest) = words.after("do so|do it|do that") {
        let able = clause.after(ABLE).map(|action| action.past("still|now").to_vec());
        let is_possible = able.is_some() && !frame.proviso.opens("unless");
        let undone = || {
            let done = clause.after(NOT_YET)?.past("already|yet|currently").short_of("already|yet");
            Some([&[Token::implied(lexicon.uninflected(done.word(0))?)], done.onward(1)].concat())
        };
        if let Some(action) = able.or_else(undone).filter(|action| lexicon.is_verb(action.word(0))) {
            *words = [&action, rest].concat();
            frame.condition = if is_possible { Some(Condition::Possible) } else { frame.condition.take() };
        }
    } else if let Some(thing) = clause.after(THERE_IS).filter(|_| words.opens("object|support"))
        && let Some(verb) = words.before("it|them|it all|them all|all of them|each of them")
    {
        *words = [verb, thing].concat();
    }
}

/// Lets the act be tried where doing it twice, or with nothing to act on, would change nothing.
pub fn settle(acts: &[Reading], frame: &mut Frame, lexicon: &Lexicon) {
    let (Some(Condition::Unknown(_)), [act]) = (&frame.condition, acts) else { return };
    let Some(clause) = frame.proviso.after(condition::OPENERS).map(Span::trimmed) else { return };
    let is_unless = frame.proviso.opens("unless");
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
    let is_undone = clause.after(if is_unless { ALREADY } else { NOT_YET }).is_some_and(is_same_act);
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
            clause.after(THERE_IS).is_some_and(|thing| act.phrase.ends_with(&thing.written()))
        }
        Kind::Withdraw => clause
            .past(ALREADY)
            .past("already|previously|voted|objected|supported|any|one|on|to|it|this|them")
            .is_empty(),
        _ => false,
    };
    if is_undone && is_repeatable || has_object && !is_unless {
        frame.condition = Some(Condition::Possible);
    }
}
