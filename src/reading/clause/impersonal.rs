//! Sentences without "I" that may still be meant to act. All are held, with the sentence that would work.

use super::frame::Frame;
use super::scene::Scene;
use super::subjects;
use crate::reading::engine::shape::is_name;
use crate::reading::english::words;
use crate::reading::message::hold;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Token;

const LONGEST: usize = 40;
/// Words that tell of a wish or a state, and the act that would bring it about.
const HINTS: &[(&str, &[&str])] = &[
    (
        "my intent to register|my intention to register|my wish to register|my desire to register|\
      my request to register|my request for registration|my intent to become a player|my wish to become a player|\
      consider me registered|consider me a player|sign me up|count me in as a player|my registration as a player|\
      i declare that i am a player|i am now a player|i am hereby a player|i am hereby registered",
        &["register"],
    ),
    ("i am now on hold|i am hereby on hold|consider me on hold|put me on hold", &["go", "on", "hold"]),
    ("i am now off hold|i am hereby off hold|take me off hold", &["come", "off", "hold"]),
];

/// How much a sentence stands out. Deep in a message, orders are advice and third persons are history.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prominence {
    /// It is nearly all of its message.
    Alone,
    /// It starts a paragraph of a short message.
    Leading,
    Buried,
}

pub fn acts<'a>(run: &[Token<'a>], scene: Scene<'a>, prominence: Prominence) -> Vec<Reading> {
    if run.len() > LONGEST {
        return Vec::new();
    }
    let mut acts = if let Some((_, act)) =
        HINTS.iter().find(|(hint, _)| run.has(hint) && !run.has("if|whether|not|was"))
    {
        understood(&Vec::from_iter(act.iter().copied().map(Token::implied)), scene)
    } else if let Some(rest) = run.after("/ me|we hereby") {
        understood(&first_person(rest, scene).unwrap_or(rest.to_vec()), scene)
    } else if let Some((_, rest)) = run.around(",").filter(|(lead, _)| lead.has("behalf")) {
        third_person(rest.past("e|he|she|it"), 0, scene)
    } else if prominence == Prominence::Alone {
        without_subject(run, scene)
    } else if prominence == Prominence::Leading {
        third_person(run, 1, scene)
    } else {
        Vec::new()
    };
    for act in &mut acts {
        act.suggestion = Some(format!("I {}.", act.phrase));
    }
    if acts.is_empty() && run.has("hereby") && !run.has("i") {
        let is_said = run.has("is hereby|are hereby") && prominence != Prominence::Buried
            || run.until(6).has("hereby") && !run.has("is|are");
        acts.extend(is_said.then(|| Reading { phrase: run.abridged(), ..Reading::default() }));
    }
    let responds = run.iter().any(|token| {
        is(token.word, "objects|supports|objections|objectionable|supporting|objecting|oppose|opposed")
    });
    if acts.is_empty() && responds && run.len() <= 3 && !run.has("no") && !scene.quoted_intents().is_empty() {
        acts.push(Reading { phrase: run.abridged(), ..Reading::default() });
    }
    hold(&mut acts, "it is not put as \"I\" and a verb");
    acts
}

/// "Move north.", "Moving north.", "We join the Club." or "The Club gives Bo 5 coins."
fn without_subject<'a>(run: &[Token<'a>], scene: Scene<'a>) -> Vec<Reading> {
    if run.len() > 1 && (run.word(0).starts_with(|c: char| c.is_ascii_digit()) || run.has("you|your")) {
        return Vec::new();
    }
    let order = run.past("we|please");
    if let Some(verb) = scene.lexicon.plain_form(order.word(0)) {
        return understood(&[&[Token::implied(verb)], order.onward(1)].concat(), scene);
    } else if scene.lexicon.is_verb(order.word(0)) {
        return understood(order, scene);
    }
    third_person(run, 1, scene)
}

/// A subject of at least `shortest` words, and a verb in -s.
fn third_person<'a>(run: &[Token<'a>], shortest: usize, scene: Scene<'a>) -> Vec<Reading> {
    let is_subject = |name: &[Token]| {
        name.is_empty()
            || is_name(name)
                && !name.word(0).starts_with(|c: char| c.is_ascii_digit())
                && !name.opens("it|this|that|e|he|she|you|they|which|nobody|everyone|a|an|no|rule|proposal")
    };
    let phrase = (shortest..run.len().min(5))
        .filter(|at| is_subject(run.until(*at)))
        .find_map(|at| first_person(run.onward(at).past(words::ADVERBS), scene));
    let mut acts = phrase.map(|phrase| understood(&phrase, scene)).unwrap_or_default();
    acts.retain(|act| {
        !act.parses.is_empty() || act.kind == Kind::Intend || act.phrase.split(' ').count() == 1
    });
    acts
}

/// "gives Bo 5 coins" as "give Bo 5 coins".
fn first_person<'a>(run: &[Token<'a>], scene: Scene<'a>) -> Option<Vec<Token<'a>>> {
    let stem = run.word(0).strip_suffix('s')?;
    let verb = [Some(stem), stem.strip_suffix('e')]
        .into_iter()
        .flatten()
        .find(|verb| scene.lexicon.is_verb(verb))?;
    Some([&[Token::implied(verb)], run.onward(1)].concat())
}

/// The acts that would be beyond doubt after "I".
fn understood<'a>(phrase: &[Token<'a>], scene: Scene<'a>) -> Vec<Reading> {
    let mut acts = subjects::commands(phrase, &Frame::default(), scene);
    let is_declared = |act: &Reading| act.parses.iter().any(|parse| !parse.verb.starts_with('@'));
    acts.retain(|act| act.doubt.is_none() && (act.kind != Kind::Other || is_declared(act)));
    if phrase.iter().any(|token| words::is_clausal(token.word)) || phrase.has("it 's|that 's") {
        Vec::new()
    } else {
        acts
    }
}
