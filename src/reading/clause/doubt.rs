//! Sentences that fit nothing: which to hold, and which to leave as talk.

use super::frame::Frame;
use super::remark;
use super::scene::Scene;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::suggestion;
use crate::reading::english::{lots, payment, words};
use crate::reading::model::{Kind, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

/// An unknown verb with more words than this after it is taken for talk.
const LONGEST_WITH_UNKNOWN_VERB: usize = 12;

/// Everyday senses of performative verbs.
const IDIOMS: &str = "agree to disagree|agree to some|agree to a|agree to an|vote with|register my|create a lot|switch to|return to|leave it|leave that|leave this|leave the rest|leave you|\
    leave for|give up|give you|give in|pay attention|pay taxes|pay tribute|pay my respects|pay for|pay no|take it|take your|take that|take the point|\
    take issue|take back|take no|make no|make mistakes|make sure|make a point|stand by|stand corrected|call it|\
    call that|call this|call them|go by|go with|go to|go for|go back|come from|come to|accept that|accept your|\
    accept the point|claim that|claim no|submit that|propose that|propose we|promise|point out|\
    point to|point you|add that|spend time|spend a lot|spend too|spend most|spend my|spend more|buy that|buy it|\
    buy the argument|close with|start with|start to|deny that|join you|join in|end my turn|second that|support|object|oppose|\
    offer my|send my|set out|set up|approve of|move that|retract what|withdraw my remark|\
    retract my remark|retract my statement|withdraw my comment|change my mind|vote for|vote on";
/// Verbs so common in talk that they are taken to act only on something that sounds like part of a game.
const EVERYDAY: &str = "propose|give|send|make|create|leave|go|come|take|set|change|return|offer|call|use|play|start|add|\
    close|open|place|order|point|end|raise|lower|increase|reduce|form|build|draw|act|hand|deal|enter|replace|remove";
/// Verbs that stay talk when they fit no pattern, even in a game whose patterns use them.
const OF_OPINION: &str = "assume|find|refuse|wish|acknowledge";
/// Verbs of talk that also act, in these phrases.
const ALSO_ACTS: &str = "assume the office|assume office|note an infraction|note the infraction|plan to flip|run for|\
    find the defendant";
const GAME_NOUNS: &str = "proposal|cfj|case|contract|pledge|promise|office|election|auction|intent|motion|rule|switch|\
    card|coin|point|ribbon|fee|myself|hold|judgement|judgment|appeal|distributable|undistributable|democratic|\
    inactive|active|player|party|following|victory|win|nickname|asset|stone|note|vote";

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
    if !(hereby || respelt.is_some() || may_act(core, scene)) {
        return None;
    }
    let is_paid_for = core.has(payment::BY_FEE) || frame.fronted.opens(payment::BY_FEE);
    let has_purpose = payment::has_purpose(core) || is_paid_for;
    let kind = match verb {
        "destroy" => Kind::Destroy,
        "spend" | "expend" => Kind::Spend,
        _ if has_purpose => Kind::Spend,
        "transfer" | "give" | "pay" => Kind::Transfer,
        "create" | "award" | "grant" => Kind::Create,
        "flip" => Kind::Flip,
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
    Some(Reading {
        phrase: core.abridged(),
        kind,
        doubt: doubt.map(String::from),
        suggestion,
        ..Reading::default()
    })
}

fn may_act(core: &[Token], scene: Scene) -> bool {
    let (verb, object) = (core.word(0), core.onward(1));
    if verb == "agree" && !core.opens("agree to") {
        return object.is_empty()
            && scene.quoted_acts().iter().any(|act| matches!(act.kind, Kind::Agree | Kind::Join));
    }
    if is_idiom(core, scene.lexicon) {
        false
    } else if is(verb, OF_OPINION) {
        also_acts(core) || object.until(3).has("cfj|office") && scene.lexicon.is_verb(verb)
    } else if scene.lexicon.starting(verb).next().is_some() && !is(verb, "use|play|run|go|make|take") {
        true
    } else if is(verb, "use|play") {
        (lots::is_counted(object) || object.has("on|to") || object.len() > 1 && verb == "play")
            && sounds_like_game(object)
    } else if is(verb, EVERYDAY) {
        object.is_empty()
            || sounds_like_game(object)
            || object.has("worth of|half|all my|of my") && verb == "give"
            || payment::has_purpose(core)
    } else if scene.lexicon.is_verb(verb) || also_acts(core) {
        true
    } else if words::is_talk(verb) {
        false
    } else {
        let is_brief = core.len() <= LONGEST_WITH_UNKNOWN_VERB
            && !object.iter().any(|token| words::is_clausal(token.word));
        let is_verb = verb.len() > 2 && !words::is_linking(verb);
        is_verb && is_brief && (object.len() < 4 || sounds_like_game(object))
    }
}

/// Whether a phrase would be at home in talk of one's plans.
pub fn is_everyday(phrase: &[Token]) -> bool {
    (phrase.opens(EVERYDAY) || words::performative(phrase.word(0)).is_none()) && !phrase.has("hold")
}

/// Whether a verb of talk is used here as an act.
pub fn also_acts(phrase: &[Token]) -> bool {
    let is_verdict = |token: &Token| is(token.text, "TRUE|FALSE|GUILTY|INNOCENT");
    phrase.opens(ALSO_ACTS) || phrase.opens("find") && phrase.until(12).iter().any(is_verdict)
}

fn is_idiom(core: &[Token], lexicon: &Lexicon) -> bool {
    let is_declared = lexicon.starting(core.word(0)).next().is_some();
    core.opens(IDIOMS) && !(is_declared && core.opens("go to|take it") && sounds_like_game(core))
}

/// Games name their things with capitals and numbers.
pub fn sounds_like_game(run: &[Token]) -> bool {
    let is_named = |token: &Token| {
        token.is_text()
            || token.word.contains(|c: char| c.is_ascii_digit())
            || token.text != token.word && token.word != "i" && token.class == Class::Word
    };
    run.iter()
        .any(|token| is_named(token) || is(token.word.strip_suffix('s').unwrap_or(token.word), GAME_NOUNS))
}
