//! Sentences that fit nothing: which to hold, and which to leave as talk.

use super::frame::Frame;
use super::remark;
use super::scene::Scene;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::suggestion;
use crate::reading::english::{lots, number, payment, words};
use crate::reading::model::Trace;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Prepared, Token};

/// An unknown verb with more words than this after it is taken for talk.
const LONGEST_WITH_UNKNOWN_VERB: usize = 12;
const LONGEST_WITH_PRICE: usize = 40;

/// The held act for a phrase that fits nothing, unless it is ordinary talk.
pub fn unread<'a>(
    phrase: &[Token<'a>],
    frame: &Frame<'a>,
    scene: Scene<'a>,
    hereby: bool,
) -> Option<Reading> {
    let lexicon = scene.lexicon;
    let core = remark::core(phrase);
    let verb = core.first().filter(|verb| verb.class == Class::Word)?.word;
    let may_be_slip = lexicon.is_verb(verb) || !words::is_talk(verb);
    let respelt = may_be_slip.then(|| suggestion::respelt(core, lexicon)).flatten();
    let is_paid_for = core.has("$by-fee") || frame.fronted.opens("$by-fee");
    if !(hereby || is_priced(core) || respelt.is_some() || may_act(core, scene)) {
        return None;
    }
    let has_purpose = payment::has_purpose(core, scene.lexicon) || is_paid_for;
    let kind = match verb {
        "destroy" => Kind::Destroy,
        "spend" | "expend" => Kind::Spend,
        _ if has_purpose => Kind::Spend,
        "transfer" | "give" | "pay" => Kind::Transfer,
        "create" | "award" | "grant" => Kind::Create,
        "flip" => Kind::Flip,
        _ if core.opens("register as")
            || respelt.as_deref().is_some_and(|meant| meant.starts_with("I register")) =>
        {
            Kind::Register
        }
        _ => Kind::Other,
    };
    let doubt = match (has_purpose, lexicon.is_empty()) {
        // What a payment buys is a game's own affair, so with no game there is nothing to doubt.
        (true, true) => None,
        (true, false) => Some("what the payment is for is not an act that this game knows"),
        (false, _) if kind == Kind::Spend => Some("it does not say what the payment is for"),
        (false, true) => Some("it fits no form that every game shares"),
        (false, false) => Some("it fits no sentence that this game knows"),
    };
    let suggestion = doubt.and_then(|_| respelt.or_else(|| suggestion::nearest(core, kind, lexicon)));
    let trace = Trace { left_over: Vec::from_iter(doubt.map(|_| core.abridged())), ..Trace::default() };
    Some(Reading {
        phrase: core.abridged(),
        trace,
        kind,
        doubt: doubt.map(String::from),
        suggestion,
        ..Reading::default()
    })
}

/// A game binds a name only if something has it. With no game to ask, it must at least read as one.
pub fn check_names(act: &mut Reading) {
    let lexicon = Lexicon::plain();
    let is_talk = |product, name: &str| lexicon.fits(product, &Prepared::new(name).tokens());
    let is_unlikely = |(slot, words): &(&String, &String)| match slot.as_str() {
        _ if act.phrase.split(['"', '“', '”']).any(|quoted| quoted == *words) => false,
        "what" => lots::lots(words, lexicon).map_or_else(
            || is_talk("no-asset", words),
            |lots| lots.iter().any(|lot| is_talk("no-asset", &lot.asset)),
        ),
        "matter" => is_talk("no-matter", words),
        "to" | "from" | "group" | "switch" | "value" => is_talk("no-name", words),
        _ => false,
    };
    if let Some((_, words)) = act.parses.first().and_then(|parse| parse.slots.iter().find(is_unlikely)) {
        act.doubt.get_or_insert_with(|| format!("\"{words}\" may be more than a name"));
    }
}

/// Whether a phrase names a price in figures, which shows an act whatever its verb and length.
pub fn is_priced(phrase: &[Token]) -> bool {
    let phrase = phrase.until(LONGEST_WITH_PRICE);
    let has_price = |at| {
        let price = phrase.onward(at).after("$by-fee").map(|price| price.past("of|a fee of"));
        price.is_some_and(|price| price.class(0) == Some(Class::Number))
    };
    !words::is_talk(phrase.word(0)) && (1..phrase.len()).any(has_price)
}

fn may_act(core: &[Token], scene: Scene) -> bool {
    let (verb, object) = (core.word(0), core.onward(1));
    if verb == "agree" && !core.opens("agree to") {
        return object.is_empty()
            && scene.quoted_acts().iter().any(|act| matches!(act.kind, Kind::Agree | Kind::Join));
    }
    if is_idiom(core, scene.lexicon) {
        false
    } else if core.opens("do so and|do so ,") {
        true
    } else if is(verb, "$verbs-of-opinion") {
        also_acts(core) || object.until(3).has("cfj|office") && scene.lexicon.is_verb(verb)
    } else if words::is_plain_talk(verb) && scene.lexicon.is_verb(verb) {
        let vocabulary = scene.lexicon.vocabulary(verb);
        let is_own = |token: &Token| {
            !is(token.word, "$articles|$prepositions|$possessives")
                && vocabulary.iter().any(|word| words::alike(token.word, &word.to_ascii_lowercase()))
        };
        also_acts(core) || object.iter().any(is_own) || number::whole(object).is_some()
    } else if scene.lexicon.starting(verb).next().is_some() && !is(verb, "use|play|go|make|take") {
        true
    } else if is(verb, "use|play") {
        (lots::is_counted(object) || object.has("on|to") || object.len() > 1 && verb == "play")
            && sounds_like_game(object, scene.lexicon)
            || (object.opens("it on|them on|it against") || object.is_only("it|them"))
                && scene.lexicon.starting(verb).next().is_some()
    } else if is(verb, "$everyday-verbs") {
        object.is_empty()
            || also_acts(core)
            || sounds_like_game(object, scene.lexicon)
            || object.has("worth of|half|all my|of my") && verb == "give"
            || payment::has_purpose(core, scene.lexicon)
    } else if scene.lexicon.is_verb(verb) || is_compound_verb(verb, scene.lexicon) || also_acts(core) {
        true
    } else if words::is_talk(verb) {
        false
    } else {
        let is_brief = core.len() <= LONGEST_WITH_UNKNOWN_VERB
            && !object.iter().any(|token| words::is_clausal(token.word));
        let is_verb = verb.len() > 2 && !words::is_linking(verb);
        is_verb && is_brief && (object.len() < 4 || sounds_like_game(object, scene.lexicon))
    }
}

/// "co-file".
fn is_compound_verb(word: &str, lexicon: &Lexicon) -> bool {
    word.rsplit_once('-').is_some_and(|(_, verb)| lexicon.is_verb(verb))
}

/// Whether a phrase would be at home in talk of one's plans.
pub fn is_everyday(phrase: &[Token]) -> bool {
    (phrase.opens("$everyday-verbs") || words::performative(phrase.word(0)).is_none()) && !phrase.has("hold")
}

/// Whether a verb of talk is used here as an act.
pub fn also_acts(phrase: &[Token]) -> bool {
    Lexicon::plain().fits("acting-talk", phrase.until(LONGEST_WITH_UNKNOWN_VERB))
}

fn is_idiom(core: &[Token], lexicon: &Lexicon) -> bool {
    let is_declared = lexicon.starting(core.word(0)).next().is_some();
    core.opens("$figures-of-speech")
        && !(is_declared && core.opens("go to|take it") && sounds_like_game(core, lexicon))
}

/// Whether any of the words does.
pub fn sounds_like_game(run: &[Token], lexicon: &Lexicon) -> bool {
    run.iter().any(|token| words::sounds_like_game(token, lexicon))
}
