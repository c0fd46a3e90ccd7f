//! Supporting, objecting, withdrawing either, and "I do so".

use super::words::ADVERBS;
use super::{intent, number, tense};
use crate::reading::clause::frame::Frame;
use crate::reading::clause::remark;
use crate::reading::clause::scene::Scene;
use crate::reading::engine::shape::possessor;
use crate::reading::model::{Kind, Reading, Response, Stance, Target};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

const SUPPORTING: &str = "support|second|lend my support to|give my support to|add my support to|lend my support|\
    give my support|add my support|announce my support for|announce my support of|announce my support|\
    express my support for|voice my support for|offer my support";
const OBJECTING: &str = "object|oppose|raise an objection|register an objection|register my objection|lodge an objection|\
    make an objection|announce my objection|add my objection|voice my objection|post an objection";
pub const WITHDRAWING: &str = "withdraw|retract|rescind|cancel|revoke|take back|remove|drop|lift";
const INTENTS: &str = "intent|intents|intention|intentions|motion|motions|appeal|appeals|action|actions|attempt|attempts|\
    effort|efforts|change|changes|amendment|amendments|ratification|one|ones|move|plan|notice";
/// Words that point at an intent without describing it.
const POINTERS: &str = "everything|this|that|it|these|those|them|both|all|each|every|any|of|the|above|below|quoted|pending|such|same|\
    two|three|four|five|current|open|outstanding|recent|so|doing|in|message|previous|earlier|an|to|for|dependent|other|and";

pub fn act<'a>(words: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>) -> Option<Reading> {
    let core = remark::core(words);
    let reading =
        |kind, stance, doubt| Reading { phrase: core.abridged(), kind, stance, doubt, ..Reading::default() };
    if let Some(rest) = resolving(core) {
        let times = number::times(rest);
        let (target, doubt) = target(rest.onward(times.map_or(0, |(_, length)| length)), frame, scene);
        let is_bare = frame.terms.is_none()
            && !frame.resolves
            && core.opens("do")
            && target.quoted.is_empty()
            && target.about.is_none();
        let answers_talk = is_bare && scene.quotes_only_talk();
        let doubt = doubt.or(answers_talk.then(|| "the text that it quotes speaks of no intent".into()));
        let act = reading(Kind::Resolve, Stance::Resolve { terms: frame.terms.clone(), target }, doubt);
        // The phrase keeps "again", by which `anaphora` knows a repeat.
        let phrase = words.until(remark::start(words).unwrap_or(words.len())).trimmed().abridged();
        return Some(Reading {
            phrase,
            times: times.map(|(times, _)| times).filter(|times| *times != 1),
            ..act
        });
    }
    if let Some(rest) = core.after(WITHDRAWING) {
        let noun = rest.until(5).find("objection|objections|support|opposition|intent/support")?;
        let response =
            if rest.word(noun).ends_with("support") { Response::Support } else { Response::Objection };
        let (mut target, doubt) =
            target(rest.onward(noun + 1).past("to|for|of|from|on|against"), frame, scene);
        target.every |= rest.word(noun) == "objections" || rest.opens("all|both|any");
        return Some(reading(Kind::Withdraw, Stance::Withdraw { response, target }, doubt));
    }
    // "I consent to being the Wizard" and "I consent to The Grid" are other acts.
    let consenting = core
        .after("consent|give my consent")
        .map(|rest| rest.past("to"))
        .filter(|rest| rest.past("this|that|it").is_empty() || rest.until(4).has("intent|amendment|change"));
    let (kind, response, rest) = match core.after(SUPPORTING).or(consenting) {
        Some(rest) => (Kind::Support, Response::Support, rest),
        None => (Kind::Object, Response::Objection, core.after(OBJECTING)?.past("to|against")),
    };
    let rest = rest.until(
        rest.find("with all|until|for now|on principle|on general|for the reason").unwrap_or(rest.len()),
    );
    let (target, doubt) = target(rest.short_of(ADVERBS).trimmed(), frame, scene);
    let is_opinion = rest.until(4).has("idea|notion|principle|concept|sentiment|spirit|characterisation|characterization|use|term|word|phrase|implication|being called|being described|view|general|your right")
        || tense::is_not_now(rest) && doubt.is_some();
    (!is_opinion).then(|| reading(kind, Stance::Respond { response, target }, doubt))
}

/// What follows "do so" or "resolve".
fn resolving<'s, 'a>(core: &'s [Token<'a>]) -> Option<&'s [Token<'a>]> {
    let is_pointed = |rest: &&[Token]| {
        rest.past(POINTERS).is_empty() || rest.opens("for|in") || number::times(rest).is_some()
    };
    // "with Bo and Cy supporting" only reports the tally.
    let core = core
        .around(", with|with")
        .filter(|(_, tally)| tally.has("supporting|support"))
        .map_or(core, |(core, _)| core);
    if let Some(rest) = core
        .after("perform|take|do|execute")
        .and_then(|rest| rest.past("the|above|intended|that|this|said").after("action|actions"))
    {
        return Some(rest).filter(is_pointed);
    }
    let did = core
        .after("do so|do it|do that|do this|do just that|do as intended|make it so|so do")
        .filter(is_pointed);
    did.or(core.after("do").filter(|rest| rest.opens("both|all|each|these|those") && is_pointed(rest))).or(
        core.after("resolve|act on|carry out|execute|perform").filter(|rest| {
            rest.until(5).has("intent|intents|intention|intended")
                || core.opens("resolve") && rest.len() == 1 && rest.opens("it")
        }),
    )
}

/// The clues in "Ada's intent to flip the Wizard", and a doubt if the words may name no intent at all.
fn target<'a>(run: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>) -> (Target, Option<String>) {
    let noun = run.find(INTENTS).filter(|at| !run.until(*at).has("to"));
    let head = run.until(noun.map_or(run.len(), |at| at + 1));
    let plural = is(head.last_word(), INTENTS) && head.last_word().ends_with('s');
    let every = frame.every || plural || head.has("everything|both|all|each|every|these|those|them");
    let mut target = Target { every, quoted: scene.quoted_intents(), ..Target::default() };
    let mut doubt = None;
    let mut rest = run.past(POINTERS);
    if let Some(noun) = noun {
        let mut before = run.until(noun).past(POINTERS);
        if let Some((owner, others)) = possessor(before) {
            target.by = Some(if owner == "my" { "me".into() } else { owner })
                .filter(|by| !is(by, "your|eir|his|her|their|its"));
            before = others.past(POINTERS);
        }
        rest = run.onward(noun + 1).past("above|below|quoted");
        if let Some(who) = rest.after("by|from|made by") {
            let end = who.find("to").unwrap_or(who.len());
            (target.by, rest) = (Some(who.until(end).written()), who.onward(end));
        }
        rest = if rest.past(POINTERS).is_empty() { before } else { rest.past(",|to|of") };
        // "Ada's and Bo's intents" are the quoted ones.
        if every && rest.has("'s") && rest.last_word() == "'s" {
            rest = &[];
        }
    }
    if !rest.is_empty() {
        let verb = scene.lexicon.plain_form(rest.word(0));
        let action = verb.map_or(rest.to_vec(), |verb| [&[Token::implied(verb)], rest.onward(1)].concat());
        let described = intent::described(&action, scene);
        let names_action = rest.until(3).iter().any(|token| token.word.ends_with("ation"))
            || rest.opens("being made|being deregistered");
        if noun.is_none() && verb.is_none() && described.parses.is_empty() && !names_action {
            doubt = Some("it does not clearly name an intent".into());
        }
        (target.about, target.about_parses) = (Some(described.phrase), described.parses);
    }
    (target, doubt)
}

/// Whether a phrase after "I support and" carries out the intent that is supported.
pub fn carries_out(phrase: &[Token], scene: Scene) -> bool {
    let verb = phrase.word(0);
    let is_intended = |intent: &String| intent.split(' ').take(4).any(|word| word.eq_ignore_ascii_case(verb));
    phrase.class(0) == Some(Class::Word)
        && (is(verb, "initiate|appeal|file") && !phrase.has("cfj")
            || scene.quoted_intents().iter().any(is_intended))
}
