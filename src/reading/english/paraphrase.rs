//! Roundabout ways to say a verb phrase, put plainly.

use super::payment;
use super::words::ADVERBS;
use crate::reading::clause::frame::Frame;
use crate::reading::clause::phrase;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::shape::{is_name, name};
use crate::reading::text::span::Span;
use crate::reading::text::token::Token;

/// Before a verb, these still perform it.
const ATTEMPTS: &str = "attempt to|try to|choose to|elect to|opt to|decide to|proceed to|go ahead and|\
    take this opportunity to|announce that i|declare that i|state that i";
/// These perform a registration, which needs only a wish, and leave any other act in doubt.
const WISHES: &str = "wish to|would like to|'d like to|request to|ask to|want to|would love to|'d love to|apply to|\
    announce my wish to|announce my desire to|express my wish to|express my desire to|'ll|will|shall";

/// Each wording, and the words that it comes to.
const IDIOMS: &[(&str, &[&str])] = &[
    (
        "request registration|apply for registration|announce my registration|declare myself a player|\
      declare myself to be a player|request that i be registered|cause myself to be registered",
        &["register"],
    ),
    ("request deregistration|announce my deregistration", &["deregister"]),
    ("must object|have to object|vote object", &["object"]),
    ("give my approval to|give my approval of", &["approve"]),
    ("do as i intended", &["do", "so"]),
    ("vote support", &["support"]),
    ("cease to object|cease objecting|no longer object|unobject", &["withdraw", "my", "objection"]),
    ("cease to support|cease supporting|unsupport", &["withdraw", "my", "support"]),
    (
        "make a payment of|make a transfer of|make a donation of|make a gift of|pay out|\
      submit a transfer order to move|submit a transfer order to transfer|submit a transfer order for|\
      issue a transfer order for|execute a transfer order for",
        &["transfer"],
    ),
    ("make the following transfers|make the following payments", &["transfer", "the", "following"]),
    ("cause myself to receive|cause myself to gain|cause myself to earn", &["grant", "myself"]),
    ("cause myself to be deregistered", &["deregister"]),
    ("cause myself to", &[]),
];

/// How firmly a phrase commits the sender to acting now.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Plain,
    /// "I would like to ...", "I'll ...".
    Wish,
    /// "I am moving north."
    Progressive,
}

/// Whether a phrase that starts as talk does may yet hold an act.
pub fn may_wrap(phrase: &[Token], lexicon: &Lexicon) -> bool {
    let is_promise =
        phrase.opens("'ll|will|shall") && !phrase.onward(1).past(ADVERBS).opens("support|object|second");
    phrase.opens(ATTEMPTS)
        || phrase.opens(WISHES) && !is_promise
        || IDIOMS.iter().any(|(wording, _)| phrase.opens(wording))
        || progressive(phrase, lexicon).is_some()
        || delegated(phrase, lexicon).is_some()
        || phrase.opens("put") && phrase.has("on hold")
}

pub fn plain<'a>(
    phrase: &[Token<'a>],
    frame: &mut Frame<'a>,
    lexicon: &'a Lexicon,
) -> (Vec<Token<'a>>, Mood) {
    let mut rest = phrase.past(ATTEMPTS).past(ADVERBS);
    if let Some((_, right)) = rest.after("invoke my|exercise my").and_then(|rest| rest.around("right to")) {
        rest = right;
    }
    let (mut words, mood) = match (rest.after(WISHES), progressive(rest, lexicon)) {
        (Some(wish), _) => (wish.past(ADVERBS).to_vec(), Mood::Wish),
        (_, Some((verb, object))) => ([&[Token::implied(verb)], object].concat(), Mood::Progressive),
        _ => (rest.to_vec(), Mood::Plain),
    };
    take_agent(&mut words, frame, lexicon);
    let idiom = IDIOMS.iter().find_map(|(wording, meaning)| Some((meaning, words.after(wording)?)));
    if let Some((meaning, rest)) = idiom {
        words = meaning.iter().copied().map(Token::implied).chain(rest.iter().copied()).collect();
    }
    (reworded(&words, lexicon).unwrap_or(words), mood)
}

/// Constructions that have their verb in the middle.
fn reworded<'a>(words: &[Token<'a>], lexicon: &'a Lexicon) -> Option<Vec<Token<'a>>> {
    let with = |verb, rest: &[Token<'a>]| Some([&[Token::implied(verb)], rest].concat());
    if !words.opens("become|take|go|cause") && !words.has("and")
        || !phrase::declared(words, lexicon).is_empty()
    {
        None
    } else if let Some((_, pledge)) = words.after("become").and_then(|rest| rest.around("by pledging")) {
        with("pledge", pledge)
    } else if let Some((action, rest)) = words.after("take the").and_then(|rest| rest.around("action")) {
        lexicon.starting(action.word(0)).next().map(|_| [action, rest].concat())
    } else if let Some(verb) = words.after("go").and_then(|rest| lexicon.plain_form(rest.word(0))) {
        with(verb, words.onward(2)).filter(|_| lexicon.starting(verb).next().is_some())
    } else if let Some((act, price)) = words.around("and").filter(|(_, price)| payment::is_bare_price(price))
    {
        Some(
            [act.short_of(","), &[Token::implied(","), Token::implied("spending")], price.onward(1)].concat(),
        )
    } else {
        caused(words.after("cause")?, lexicon)
    }
}

fn progressive<'s, 'a, 'l>(run: &'s [Token<'a>], lexicon: &'l Lexicon) -> Option<(&'l str, &'s [Token<'a>])> {
    let rest = run.after("am|'m")?.past(ADVERBS);
    Some((lexicon.plain_form(rest.word(0)).filter(|_| !rest.opens("going to"))?, rest.onward(1)))
}

/// The agent and the act of "cause Bo to ...", "have Bo ..." or "make Bo ...".
fn delegated<'s, 'a>(run: &'s [Token<'a>], lexicon: &Lexicon) -> Option<(&'s [Token<'a>], &'s [Token<'a>])> {
    let is_agent = |who: &[Token]| is_name(who) && !who.opens("myself");
    if let Some((who, act)) = run.after("cause").and_then(|rest| rest.around("to")) {
        return (is_agent(who) && lexicon.is_verb(act.past(ADVERBS).word(0)))
            .then_some((who, act.past(ADVERBS)));
    }
    let rest = run.after("have|make")?;
    let is_proper =
        |who: &[Token]| who.past("the").iter().all(|word| word.text != word.word) && is_agent(who);
    let is_act = |act: &[Token]| act.first().is_some_and(|verb| lexicon.is_verb(verb.text));
    (1..rest.len().min(4))
        .map(|at| (rest.until(at), rest.onward(at)))
        .find(|(who, act)| is_proper(who) && is_act(act))
}

/// Removes "act on behalf of Bo to" or "cause Bo to".
fn take_agent<'a>(words: &mut Vec<Token<'a>>, frame: &mut Frame<'a>, lexicon: &Lexicon) {
    let acting = words.after("act").and_then(|rest| rest.around("to")).filter(|(who, _)| who.has("behalf"));
    let act = if let Some((who, act)) = acting {
        frame.take_principal(&mut who.to_vec());
        act
    } else if let Some((who, act)) =
        delegated(words, lexicon).filter(|_| phrase::declared(words, lexicon).is_empty())
    {
        if !who.opens("em|it|him|her|them") || frame.on_behalf.is_none() {
            frame.on_behalf = Some(name(who));
        }
        act
    } else {
        return;
    };
    *words = act.past("cause em to|cause it to|cause him to|cause her to|cause them to|have em").to_vec();
}

/// "5 coins to be transferred to Bo" or "Bo to receive a Coin".
fn caused<'a>(rest: &[Token<'a>], lexicon: &'a Lexicon) -> Option<Vec<Token<'a>>> {
    if let Some((object, done)) = rest.around("to be") {
        return Some(
            [&[Token::implied(lexicon.uninflected(done.word(0))?)], object, done.onward(1)].concat(),
        );
    }
    let (who, what) = rest.around("to receive")?;
    Some([&[Token::implied("grant")], who, what].concat())
}
