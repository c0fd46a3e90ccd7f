//! The nearest sentence that would have been understood.

use super::lexicon::Lexicon;
use super::pattern::Op;
use super::rules::Entry;
use crate::mail::Body;
use crate::reading::clause::{doubt, phrase};
use crate::reading::english::number;
use crate::reading::english::{payment, words};
use crate::reading::model::Kind;
use crate::reading::model::{Reading, Stance};
use crate::reading::scan;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Prepared, Token};

/// Whether `written` is a slip of the fingers for `meant`.
pub fn is_near(written: &str, meant: &str) -> bool {
    let slips = if written.len() > 7 { 2 } else { 1 };
    written.len() > 3
        && written != meant
        && written.len().abs_diff(meant.len()) <= slips
        && meant.chars().filter(|letter| !written.contains(*letter)).count() <= slips
        && strsim::osa_distance(written, meant) <= slips
}

/// The sentence with one misspelt word put right.
pub fn respelt<'a>(core: &[Token<'a>], lexicon: &'a Lexicon) -> Option<String> {
    let verb = core.word(0);
    let with =
        |at: usize, word: &'a str| [core.until(at), &[Token::implied(word)], core.onward(at + 1)].concat();
    let mended = if lexicon.is_verb(verb) {
        let vocabulary = lexicon.vocabulary(verb);
        let is_slip = |at: usize, meant: &str| {
            !words::alike(core.word(at), meant) && !is(meant, "$articles") && is_near(core.word(at), meant)
        };
        (1..core.len().min(16))
            .filter(|at| !vocabulary.iter().any(|word| word.eq_ignore_ascii_case(core.word(*at))))
            .filter_map(|at| {
                Some(with(at, vocabulary.iter().find(|meant| is_slip(at, &meant.to_lowercase()))?))
            })
            .find(|mended| !phrase::acts(mended, lexicon).is_empty())
    } else {
        let is_tense = |meant: &str| verb.strip_prefix(meant).is_some_and(|ending| is(ending, "d|ed"));
        let fits = |run: &Vec<Token<'a>>| {
            run.opens("support|object|intend|vote|withdraw|submit|retract")
                || !phrase::declared(run, lexicon).is_empty()
                || verb.len() > 4 && !phrase::acts(run, lexicon).is_empty()
                || verb.len() == 4 && run.opens("give|join|flip")
        };
        let verbs = words::performatives().chain(lexicon.first_words());
        verbs.filter(|meant| is_near(verb, meant) && !is_tense(meant)).map(|meant| with(0, meant)).find(fits)
    };
    mended.map(|run| format!("I {}.", run.abridged()))
}

/// The game's pattern that has most words in common with the phrase or its purpose, or else a shared form.
pub fn nearest(core: &[Token], kind: Kind, lexicon: &Lexicon) -> Option<String> {
    let purpose =
        core.around("to").map(|(_, purpose)| purpose).filter(|_| payment::has_purpose(core, lexicon));
    let said = purpose.unwrap_or(core).until(24);
    let shared = |entry: &&Entry| {
        let is_said = |step: &&Op| matches!(step, Op::Word(word) if !is(word, "$articles") && said.iter().any(|token| token.word == word));
        entry.compiled.pattern.steps.iter().filter(is_said).count()
    };
    let entries: Vec<_> = lexicon.starting(said.word(0)).collect();
    // Sharing only a verb such as "take" makes no pattern near.
    let least = if doubt::is_everyday(said) { 2 } else { 1 };
    let best = entries.into_iter().rev().max_by_key(shared).filter(|entry| shared(entry) >= least);
    // A whole sentence can be accepted with a "yes", so it must say nothing that its sender did not.
    let is_close = |example: &String| {
        let source = Prepared::new(example);
        let tokens = source.tokens();
        let is_said = |own: &Token| {
            own.class == Class::Mark
                || is(own.word, "$articles|i")
                || core.iter().any(|token| words::alike(token.word, own.word))
        };
        tokens.iter().any(|own| is_blank(own.text)) || tokens.iter().all(is_said)
    };
    let declared = best.map(|entry| entry.compiled.pattern.example.clone()).filter(is_close);
    let form = match (kind, core.word(0)) {
        (Kind::Transfer, _) => Some("I transfer COUNT ASSET to PLAYER."),
        (Kind::Destroy, _) if purpose.is_none() => Some("I destroy COUNT ASSET."),
        (Kind::Flip, _) => Some("I flip my SWITCH to VALUE."),
        (_, "go") if core.has("hold") => Some("I go on hold."),
        (_, "register") => Some("I register."),
        (_, "deregister") if core.len() == 1 || core.onward(1).opens("$prepositions|,|myself") => {
            Some("I deregister.")
        }
        (_, "join" | "agree") => Some("I join CONTRACT."),
        (_, "leave") => Some("I leave CONTRACT."),
        _ => None,
    };
    form.map(String::from).or(declared)
}

/// "I attack VICTIM." is only a form to fill in.
fn is_blank(word: &str) -> bool {
    word.len() > 2 && word.bytes().all(|letter| letter.is_ascii_uppercase())
}

/// An act as its sender should have put it.
pub fn plainly(act: &Reading) -> String {
    let is_in_phrase = Prepared::new(&act.phrase).tokens().iter().any(|token| {
        number::whole(&[*token]).is_some_and(|count| number::count(count) == act.times)
            || is(token.word, "twice|thrice|times")
    });
    let times = act.times.filter(|_| !is_in_phrase).map(|times| format!(" {times} times"));
    let action = format!("{}{}", act.phrase, times.unwrap_or_default());
    match &act.stance {
        Stance::Intend(terms) => format!("I intend, {terms}, to {action}."),
        Stance::Resolve { terms: Some(terms), .. } => format!("I, {terms}, {action}."),
        _ => format!("I {action}."),
    }
}

/// Reads the sentence that is suggested for some held acts, so that their sender can say "yes" to it.
pub fn offer(acts: &mut [Reading], lexicon: &Lexicon) {
    let is_plain = |act: &Reading| {
        act.doubt.is_some()
            && act.condition.is_none()
            && act.on_behalf.is_none()
            && act.lists.is_empty()
            && !act.requoted
    };
    let Some(Reading { suggestion: Some(suggestion), text, phrase, .. }) =
        acts.first().filter(|_| acts.iter().all(is_plain))
    else {
        return;
    };
    let is_unfilled = |word: &str| is_blank(word) && !text.contains(word) && !phrase.contains(word);
    if suggestion.split([' ', '.', '\'']).any(is_unfilled) {
        return;
    }
    let offered = scan(&Body::from_text(suggestion), lexicon).unwrap_or_default();
    if offered.is_empty()
        || offered.iter().any(|own| own.held_because().is_some())
        || acts.len() > 1 && acts.len() != offered.len()
    {
        return;
    }
    let share = offered.len() / acts.len();
    for (act, own) in acts.iter_mut().zip(offered.chunks(share)) {
        act.offered = own.to_vec();
        // The suggestion alone has no quotation.
        if let [only] = act.offered.as_mut_slice()
            && only.kind == act.kind
            && !matches!(act.stance, Stance::Announce | Stance::Echo)
        {
            only.stance = act.stance.clone();
        }
    }
}
