//! Nothing is dropped in silence: a sentence that is no act as it stands, but may be meant as one, is held.

use super::{doubt, frame::Frame, scene::Scene, subjects};
use crate::reading::engine::rules::VALUE;
use crate::reading::engine::suggestion;
use crate::reading::english::words;
use crate::reading::message::hold;
use crate::reading::model::{Kind, Reading, Stance};
use crate::reading::text::sentence::{End, Sentence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Class;
use crate::reading::text::token::Token;

pub const UNSPOKEN: &str = "it is not put as \"I\" and a verb, in words that the game knows";
const LONGEST: usize = 40;

/// How much a sentence stands out. Deep in a message, orders are advice and third persons are history.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Prominence {
    /// It is nearly all of its message.
    Alone,
    /// It starts a paragraph of a short message.
    Leading,
    Buried,
}

/// A sequel comes straight after one of the sender's acts.
pub fn acts<'a>(
    sentence: Sentence<'_, 'a>,
    scene: Scene<'a>,
    prominence: Prominence,
    is_sequel: bool,
) -> Vec<Reading> {
    // A raised thumb is all marks.
    let run = Some(sentence.words.trimmed()).filter(|run| !run.is_empty()).unwrap_or(sentence.words);
    let lexicon = scene.lexicon;
    if run.len() > LONGEST {
        return Vec::new();
    }
    // Reading the quotations is dear, so that waits until a rule has fitted.
    let may_have = |need: &str| match need {
        "brevity" | "invitation" | "matter" | "offer" | "reply" | "election" => {
            prominence == Prominence::Alone
        }
        "play" => prominence == Prominence::Alone && !lexicon.is_empty(),
        "sequel" => is_sequel,
        "colon" | "rows" => sentence.end == End::Colon,
        "prominence" | "act" | "claim" => prominence != Prominence::Buried,
        _ => true,
    };
    let is_met = |need: &str| match need {
        "act" => !scene.quoted_acts().is_empty(),
        "claim" => scene.quoted_acts().iter().any(|act| act.kind == Kind::Coe),
        "intent" | "reply" => !scene.quoted_intents().is_empty(),
        "invitation" => scene.may_be_invited(),
        "matter" => {
            !scene.quoted_matters().is_empty()
                || scene.quoted_acts().iter().any(|act| act.kind == Kind::Propose)
        }
        "row" => scene.row_answered().is_some(),
        "offer" => scene.answers_offer(),
        "rows" => scene.has_rows_below(),
        "election" => scene.answers_election(),
        _ => true,
    };
    let read = |product, words: &[Token<'a>]| {
        let mut lacking = Vec::new();
        let found = loop {
            let has = |need: &str| may_have(need) && !lacking.iter().any(|own| own == need);
            let found = lexicon.read_having(product, words, has)?;
            match found.get("needs") {
                Some(need) if !is_met(need) => lacking.push(need.to_owned()),
                _ => break found,
            }
        };
        let (phrase, prominent) = (found.tokens(VALUE, words), found.get("needs") == Some("brevity"));
        let mut acts = understood(&phrase, scene, prominent);
        if let Some((own, _)) = phrase.around(",").filter(|(own, _)| acts.is_empty() && own.len() > 1) {
            acts = understood(own, scene, false);
        }
        if acts.is_empty() && product != "implied" {
            acts.push(Reading { phrase: words.abridged(), ..Reading::default() });
        }
        acts.iter_mut().for_each(|act| act.trace.fired(&found.rules));
        Some(acts).filter(|acts| !acts.is_empty())
    };
    if sentence.end == End::Question {
        let mut acts = read("request", run).unwrap_or_default();
        hold(&mut acts, UNSPOKEN);
        return acts;
    }
    let is_start = |at: &usize| {
        *at == 0
            || prominence == Prominence::Alone
                && !run.until(*at).iter().any(|token| words::is_negated(token.word) || token.word == "cannot")
                && (is(run.word_before(*at), "$breaks|so")
                    || run.until(*at).past("$interjections").is_empty())
    };
    let implied = || (0..run.len()).filter(is_start).find_map(|at| read("implied", run.onward(at)));
    let bracketed = || {
        let asides = run.iter().filter(|token| token.class == Class::Aside && token.text.starts_with('('));
        let mut acts: Vec<Reading> = asides
            .flat_map(|aside| subjects::acts(aside.inner_tokens().trimmed(), &Frame::default(), scene, None))
            .collect();
        acts.retain(|act| {
            act.held_because().is_none() && (!act.parses.is_empty() || act.stance != Stance::Announce)
        });
        acts.iter_mut().for_each(|act| act.suggestion = Some(suggestion::plainly(act)));
        hold(&mut acts, "it stands in brackets inside other talk");
        Some(acts).filter(|acts| !acts.is_empty())
    };
    let aside = run.iter().rfind(|token| token.class == Class::Aside).map(Token::inner_tokens);
    let hinted =
        read("hint", run).or_else(|| read("hint", aside.as_deref().filter(|inner| inner.has("$claim"))?));
    let is_vague = hinted.iter().flatten().all(|act| act.kind == Kind::Other);
    let mut acts = is_vague.then(|| implied().or_else(bracketed)).flatten().or(hinted).unwrap_or_default();
    hold(&mut acts, UNSPOKEN);
    acts
}

/// The acts that would be beyond doubt after "I", each with that sentence.
/// Where it is `prominent`, a game's own verb with the game's words is enough.
pub fn understood<'a>(phrase: &[Token<'a>], scene: Scene<'a>, prominent: bool) -> Vec<Reading> {
    let own = super::remark::core(phrase);
    if own.iter().any(|token| words::is_clausal(token.word)) || own.has("it 's|that 's") {
        return Vec::new();
    }
    let is_of_game = prominent
        && scene.lexicon.starting(phrase.word(0)).next().is_some()
        && doubt::sounds_like_game(own.onward(1), scene.lexicon)
        || own.len() == 1 && own.opens("cfj")
        || own
            .after("$in-an-instant")
            .is_some_and(|rest| doubt::sounds_like_game(rest.until(5), scene.lexicon));
    let is_declared = |act: &Reading| act.parses.iter().any(|parse| !parse.verb.starts_with('@'));
    let is_of_intent = || own.has("intent") || !scene.quoted_intents().is_empty();
    let is_whole = |act: &Reading| {
        !act.parses.is_empty()
            || matches!(act.kind, Kind::Intend | Kind::Spend)
            || act.kind == Kind::Resolve && is_of_intent()
            || matches!(act.kind, Kind::Support | Kind::Object)
                && (prominent || own.onward(1).past("to|it|this").is_empty() || is_of_intent())
    };
    let mut acts = subjects::commands(phrase, &Frame::default(), scene);
    acts.retain(|act| {
        is_of_game || act.doubt.is_none() && is_whole(act) && (act.kind != Kind::Other || is_declared(act))
    });
    for act in acts.iter_mut().filter(|act| act.doubt.is_none()) {
        act.suggestion = Some(suggestion::plainly(act));
    }
    acts
}
