//! Words that point back at the act before: "it", "them", "I do so again".

use super::scene::Scene;
use crate::reading::engine::{lexicon::Lexicon, product::Match, rules::VALUE};
use crate::reading::english::{ballot, lots::lots, terms};
use crate::reading::model::{Kind, Reading, Stance};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::Class;
use crate::reading::text::token::{Prepared, Token};
use std::collections::BTreeSet;

const LONGEST_TALK: usize = 40;

/// `last` is the act before these, and `talk` the sentence before them if that had no act.
pub fn resolve(acts: &mut [Reading], words: &[Token], last: Option<&Reading>, talk: &[Token], scene: Scene) {
    if let [act] = acts
        && act.condition.is_none()
    {
        doubt_bare_resolution(act, words.until(words.find("do so|do this|do that|do it").unwrap_or(0)));
        doubt_bare_resolution(act, talk);
    }
    let subject =
        if acts.len() == 1 { words.iter().rposition(|token| token.word == "i") } else { words.find("i") };
    let (lead, own) = words.split_at(subject.unwrap_or(0));
    let nearest = if lead.trimmed().len() > 2 { lead } else { talk };
    for act in acts.iter_mut() {
        name_the_matter(act, nearest, own, scene);
    }
    if let (Some(first), Some(last)) = (acts.first_mut(), last) {
        doubt_sequel(first, last, nearest, words);
    }
    if words.has("second|seconded")
        && scene.quoted_acts().last().is_some_and(|quoted| quoted.kind == Kind::Object)
    {
        for act in acts.iter_mut().filter(|act| act.kind == Kind::Support) {
            act.doubt.get_or_insert_with(|| "it may second the objection that it quotes".into());
        }
    }
    let mut before = last.filter(|_| talk.is_empty());
    for act in acts {
        if let Some(before) = before {
            repeat(act, before);
            if before.stance == Stance::Announce && is_bare_resolution(act) && !terms::is_outcome(words) {
                doubt_resolution(act);
            }
            doubt_bare_joining(act, before);
            fill_pronoun(act, before);
        } else if has_pronoun(act)
            && talk.is_empty()
            && let [quoted] = scene.quoted_acts().as_slice()
            && quoted.kind == act.kind
            && act.kind != Kind::Transfer
        {
            fill_pronoun(act, quoted);
        }
        // A game's own verb may know what "it" is.
        if act.stance == Stance::Announce && act.parses.iter().all(|parse| parse.form().is_some()) {
            name_the_goods(act, talk, scene.lexicon);
        }
        before = Some(act);
    }
}

fn is_pronoun(slot: &str, value: &str) -> bool {
    is(slot, "group|what") && is(&value.to_ascii_lowercase(), "it|them")
}

fn has_pronoun(act: &Reading) -> bool {
    act.parses.iter().flat_map(|parse| &parse.slots).any(|(slot, value)| is_pronoun(slot, value))
}

/// "Bo sent me 7 Coins by mistake. I give them back to Bo."
fn name_the_goods(act: &mut Reading, talk: &[Token], lexicon: &Lexicon) {
    let slots = act.parses.iter_mut().filter_map(|parse| parse.slots.get_mut("what"));
    for what in slots.filter(|what| is_pronoun("what", what)) {
        let found = lexicon.read("goods-spoken-of", talk);
        let agrees = |found: &&Match| (found.number("count") == Some(1.0)) == what.eq_ignore_ascii_case("it");
        match found.as_ref().filter(agrees).and_then(|found| found.get(VALUE)) {
            Some(goods) => *what = goods.into(),
            None => drop(act.doubt.get_or_insert_with(|| format!("it is not clear what \"{what}\" is"))),
        }
    }
}

/// "I do so again" repeats an announcement.
fn repeat(act: &mut Reading, before: &Reading) {
    let Stance::Resolve { terms: None, .. } = act.stance else { return };
    if !act.phrase.to_ascii_lowercase().starts_with("do ") || before.stance != Stance::Announce {
        return;
    }
    let source = Prepared::new(&act.phrase);
    if source.tokens().has("again|more") {
        let (condition, times) = (act.condition.take(), act.times.or(before.times));
        let is_clear = act.doubt.is_none()
            && before.condition.is_none()
            && (act.times.is_none() || before.times.is_none());
        let doubt = (!is_clear).then(|| "it is not clear how much it repeats".into());
        let doubt = doubt.or(before.doubt.clone());
        *act = Reading { condition, times, doubt, lists: Vec::new(), ..before.clone() };
    }
}

/// "Proposal 7 is broken. I vote AGAINST it." With no matter, the ballot would fall on that of the thread or the last act.
/// `before` are the nearest words ahead of its `own`.
fn name_the_matter(act: &mut Reading, before: &[Token], own: &[Token], scene: Scene) {
    let [vote] = act.parses.as_mut_slice() else { return };
    if !matches!(vote.verb.as_str(), "@vote" | "@retract")
        || own.iter().any(|token| token.class == Class::Number)
    {
        return;
    }
    let numbers = before.iter().filter(|token| token.class == Class::Number).count();
    let Some(found) = scene.lexicon.read("matter-spoken-of", before.until(LONGEST_TALK)) else { return };
    let named = ballot::matters(&found, before, scene).pop().flatten().unwrap_or_default();
    let (is_unsure, points_back) = (found.get("is-unsure").is_some(), own.has("it|this|that"));
    match vote.slots.get("matter") {
        None if is_unsure && !points_back => {}
        None if !is_unsure && numbers == 1 && (points_back || found.get("heading").is_some()) => {
            drop(vote.slots.insert("matter".into(), named))
        }
        Some(matter) if *matter == named || !own.has("it") || found.get("subject").is_none() => {}
        _ => drop(act.doubt.get_or_insert_with(|| ballot::MATTER_BEFORE.into())),
    }
}

/// The game takes "it" for what the last act dealt with, and each act for the sender's own.
fn doubt_sequel(act: &mut Reading, last: &Reading, before: &[Token], words: &[Token]) {
    let mut slots = act.parses.iter().flat_map(|parse| parse.slots.values());
    let is_alike = act.phrase.split(' ').next() == last.phrase.split(' ').next();
    if is_alike
        && last.on_behalf.is_some()
        && act.on_behalf.is_none()
        && words.opens("then|next|and then|after that")
    {
        act.doubt
            .get_or_insert_with(|| "it may be for the same person as the act before; say for whom".into());
    } else if slots.any(|value| value == "it") && Lexicon::plain().fits("new-subject", before) {
        act.doubt.get_or_insert_with(|| "the words before it may name what \"it\" is".into());
    }
}

/// After a new contract, "I join" may mean that.
fn doubt_bare_joining(act: &mut Reading, before: &Reading) {
    if (before.kind, act.kind) == (Kind::Agree, Kind::Register)
        && Lexicon::plain().fits("bare-joining", &Prepared::new(&act.phrase).tokens())
    {
        act.doubt.get_or_insert_with(|| "it does not say whether it joins the game or the contract".into());
    }
}

/// "I attack Bo. I attack him again."
fn name_the_person(act: &mut Reading, before: &Reading) {
    if act.on_behalf.is_some() || act.condition.is_some() {
        return;
    }
    for parse in act.parses.iter_mut().filter(|parse| parse.form().is_none()) {
        for (slot, value) in parse.slots.iter_mut().filter(|(_, value)| is(value, "him|her|em")) {
            let alike = before.parses.iter().filter(|earlier| earlier.verb == parse.verb);
            let names: BTreeSet<&String> = alike.filter_map(|earlier| earlier.slots.get(slot)).collect();
            names.iter().filter(|_| names.len() == 1).for_each(|name| value.clone_from(name));
        }
    }
}

/// "I create a Coin and give it to Bo", "I join the Club, then leave it".
fn fill_pronoun(act: &mut Reading, before: &Reading) {
    name_the_person(act, before);
    let ([earlier], None) = (before.parses.as_slice(), before.times) else { return };
    // "I CFJ on this and send it to the Referee" gives nothing away.
    let is_text = before.kind.has_text();
    let what = act.slot("what");
    if is_text && act.kind == Kind::Transfer && what.is_some_and(|what| is(what, "it|them|this|these")) {
        (act.kind, act.parses) = (Kind::Other, Vec::new());
        act.doubt.get_or_insert_with(|| "it speaks of the text before it, which is no asset".into());
    }
    // "I retract my vote on 7 and vote FOR."
    for parse in act.parses.iter_mut().filter(|parse| {
        parse.verb == "@vote" && earlier.verb == "@retract" && !parse.slots.contains_key("matter")
    }) {
        parse.slots.extend(earlier.slots.clone());
    }
    for (name, value) in act.parses.iter_mut().flat_map(|parse| &mut parse.slots) {
        if is_pronoun(name, value)
            && let Some(meant) = earlier.slots.get(name)
        {
            value.clone_from(meant);
        } else if let Some(count) = value.strip_suffix(" of them").filter(|_| name == "what")
            && let Some([lot]) =
                earlier.slots.get(name).and_then(|what| lots(what, Lexicon::plain())).as_deref()
        {
            *value = format!("{count} {}", lot.asset);
        } else if name == "to"
            && value == "it"
            && let Some(group) = earlier.slots.get("group")
        {
            value.clone_from(group);
        }
    }
}

fn is_bare_resolution(act: &Reading) -> bool {
    matches!(&act.stance, Stance::Resolve { terms: None, target } if target.quoted.is_empty() && target.about.is_none() && target.by.is_none())
        && act.parses.is_empty()
        && act.phrase.to_ascii_lowercase().starts_with("do ")
}

fn doubt_resolution(act: &mut Reading) {
    act.kind = Kind::Other;
    act.doubt.get_or_insert_with(|| "\"do so\" may refer to the words before it; write the act out".into());
}

/// After "I am required to publish a report", "I do so" resolves no intent.
fn doubt_bare_resolution(act: &mut Reading, talk: &[Token]) {
    let speaks_of_intent = talk.has("intent|intended|objection|objections|objected|support|consent|notice");
    if is_bare_resolution(act)
        && (talk.has("$leave-or-duty") || talk.opens("$giving|destroy|flip"))
        && !speaks_of_intent
    {
        doubt_resolution(act);
    }
}

/// The numbered things that some words name: "CFJ 7", "Rule 101".
pub fn topics(words: &[Token]) -> Vec<String> {
    const MOST: usize = 8;
    let named = |pair: &[Token]| match pair {
        [noun, number]
            if noun.text != noun.word && noun.class == Class::Word && number.class == Class::Number =>
        {
            Some(format!("{} {}", noun.text, number.text))
        }
        _ => None,
    };
    let kept: Vec<Token> = words.iter().copied().filter(|token| token.word != "#").collect();
    let topics: BTreeSet<String> = kept.windows(2).filter_map(named).collect();
    if topics.len() > MOST { Vec::new() } else { topics.into_iter().collect() }
}
