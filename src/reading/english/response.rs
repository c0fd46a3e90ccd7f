//! Supporting, objecting, withdrawing either, and "I do so".

use super::{ballot, intent, number};
use crate::reading::clause::frame::Frame;
use crate::reading::clause::remark;
use crate::reading::clause::scene::Scene;
use crate::reading::clause::{accounting, frame};
use crate::reading::engine::shape::possessor;
use crate::reading::model::{Kind, Reading, Response, Stance, Target};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

const NO_INTENT: &str = "the text that it quotes speaks of no intent";

pub fn act<'a>(words: &[Token<'a>], frame: &Frame<'a>, scene: Scene<'a>) -> Option<Reading> {
    // "I object, Bo is only away."
    let comment = words.around(",").filter(|(own, rest)| {
        own.len() <= 3 && (remark::is_statement(rest) || remark::is_clause(rest) && !rest.has("$intents|to"))
    });
    let core = remark::core(comment.map_or(words, |(own, _)| own));
    let found = scene.lexicon.read("response", core)?;
    let (kind, mut rest) =
        (found.get("kind")?.parse().ok()?, found.span("target", core).short_of("$adverbs").trimmed());
    let times = number::times(rest).filter(|_| kind == Kind::Resolve);
    rest = rest.onward(times.map_or(0, |(_, length)| length));
    let (mut target, doubt) =
        by_place(words, scene).map_or_else(|| target(rest, kind, frame, scene), |target| (target, None));
    let mut act =
        Reading { phrase: core.abridged(), kind, doubt: doubt.or(found.doubt()), ..Reading::default() };
    let is_objection = kind == Kind::Object || found.get("what") == Some("objection");
    let response = if is_objection { Response::Objection } else { Response::Support };
    act.stance = match kind {
        Kind::Resolve => {
            let is_bare = frame.terms.is_none()
                && !frame.resolves
                && core.opens("do")
                && target.quoted.is_empty()
                && target.about.is_none();
            if is_bare && scene.quotes_only_talk() {
                act.doubt.get_or_insert_with(|| NO_INTENT.into());
            }
            if !frame.resolves && frame.terms.is_none() && words.has("so too|so also|so as well") {
                act.doubt
                    .get_or_insert_with(|| "\"do so too\" may repeat another act; write the act out".into());
            }
            // The phrase keeps "again", by which `anaphora` knows a repeat.
            act.phrase = words.until(remark::start(words).unwrap_or(words.len())).trimmed().abridged();
            act.times = times.map(|(times, _)| times).filter(|times| *times != 1);
            Stance::Resolve { terms: frame.terms.clone(), target }
        }
        Kind::Withdraw => {
            target.every |= core.until(core.len() - rest.len()).has("objections|all|both|any");
            Stance::Withdraw { response, target }
        }
        // It comments on a matter that is being voted on.
        _ if !core.has("$intents")
            && scene.quotes_only_talk()
            && scene.row_answered().is_some_and(|row| row.is_plain) =>
        {
            act.doubt.get_or_insert_with(|| NO_INTENT.into());
            Stance::Respond { response, target: Target { answers_talk: true, ..target } }
        }
        _ if core.is_only("consent") && target.quoted.is_empty() && scene.quotes_a_contract() => {
            act.doubt.get_or_insert_with(|| {
                "it may consent to the contract that it quotes; write \"I join\"".into()
            });
            Stance::Respond { response, target }
        }
        _ if act.doubt.is_some() && frame::is_not_now(rest) => return None,
        _ => {
            let answers_talk =
                scene.quotes_only_talk() || target.quoted.is_empty() && scene.quotes_i_intend();
            Stance::Respond { response, target: Target { answers_talk, ..target } }
        }
    };
    act.trace.fired(&found.rules);
    accounting::set_aside(std::slice::from_mut(&mut act), "remark", words.onward(core.len()), scene.lexicon);
    Some(act)
}

/// "The second" of several quoted intents.
fn by_place(words: &[Token], scene: Scene) -> Option<Target> {
    let found = scene.lexicon.read("intent-by-place", words)?;
    let quoted = ballot::at_places(found.records.first()?, &scene.quoted_intents())?;
    Some(Target { quoted, ..Target::default() })
}

/// The clues in "Ada's intent to flip the Wizard", and a doubt if the words may name no intent at all.
fn target<'a>(
    run: &[Token<'a>],
    kind: Kind,
    frame: &Frame<'a>,
    scene: Scene<'a>,
) -> (Target, Option<String>) {
    let noun = run.find("$intents").filter(|at| !run.until(*at).has("to"));
    let head = run.until(noun.map_or(run.len(), |at| at + 1));
    let plural = is(head.last_word(), "$intents") && head.last_word().ends_with('s');
    let every = frame.every || plural || head.has("everything|both|all|each|every|these|those|them");
    let mut target = Target { every, quoted: scene.quoted_intents(), ..Target::default() };
    let mut doubt =
        run.has("$excepting").then(|| "it makes an exception; name each intent that is meant".into());
    let mut rest = run.past("$pointers");
    if let Some(noun) = noun {
        let mut before = run.until(noun).past("$pointers");
        if let Some((owner, others)) = possessor(before) {
            target.by = Some(if owner == "my" { "me".into() } else { owner })
                .filter(|by| !is(by, "your|eir|his|her|their|its"));
            before = others.past("$pointers");
        }
        rest = run.onward(noun + 1).past("above|below|quoted");
        if let Some(who) = rest.after("by|from|made by") {
            let end = who.find("to").unwrap_or(who.len());
            (target.by, rest) = (Some(who.until(end).written()), who.onward(end));
        }
        rest = if rest.past("$pointers").is_empty() { before } else { rest.past(",|to|of") };
        // "Ada's and Bo's intents" are the quoted ones.
        if every && rest.has("'s") && rest.last_word() == "'s" {
            rest = &[];
        }
    } else if let Some((owner, [])) = possessor(rest).filter(|_| rest.last_word() == "'s") {
        (target.by, rest) = (Some(owner), &[]);
    }
    if !rest.is_empty() {
        let verb = scene.lexicon.plain_form(rest.word(0));
        let action = verb.map_or(rest.to_vec(), |verb| [&[Token::implied(verb)], rest.onward(1)].concat());
        let described = intent::described(&action, scene);
        let names_action =
            rest.until(3).iter().any(|token| token.word.ends_with("ation") || token.word == "proposed")
                || rest.opens("being")
                    && scene.lexicon.uninflected(rest.word(1)).is_some()
                    && !rest.opens("being called|being given");
        // Only an intent can have had the objection that is withdrawn.
        if noun.is_none()
            && verb.is_none()
            && described.parses.is_empty()
            && !names_action
            && kind != Kind::Withdraw
        {
            doubt = Some("it does not clearly name an intent".into());
        } else if rest.around("and").is_some_and(|(_, more)| more.until(5).has("intent|intention")) {
            doubt = Some("it names more than one intent; give each its own sentence".into());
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
            || verb == "cause" && phrase.before("to do so").is_some()
            || scene.quoted_intents().iter().any(is_intended))
}
