//! Acts that hide in a sentence, outside the clauses that were read: "Despite the hour I register."

use super::{impersonal, scene::Scene, subjects};
use crate::reading::engine::rules::VALUE;
use crate::reading::message::hold;
use crate::reading::model::Reading;
use crate::reading::text::span::Span;
use crate::reading::text::token::{Prepared, Token};

const WHY: &str = "the words around it may make it only talk; give it a sentence of its own";
/// In tokens: of a sentence, and of the words on each side of an "I" that are looked at.
const LONGEST: usize = 120;
const NEAR: usize = 24;
const MOST_ENDINGS: usize = 4;

/// Adds them to the acts that were found, as held ones, unless a rule of `grammar/leftovers.toml` knows them for talk.
pub fn add<'a>(acts: &mut Vec<Reading>, run: &[Token<'a>], scene: Scene<'a>) {
    let (run, found) = (run.until(LONGEST), acts.len());
    for at in run.find("i").unwrap_or(run.len())..run.len() {
        if !(run.word(at) == "i" || run.word(at) == "and" && acts.is_empty()) {
            continue;
        }
        let (before, after) = (run.between(at.saturating_sub(NEAR), at + 1), run.onward(at + 1).until(NEAR));
        let mut more = after_subject(before, after, acts, scene);
        hold(&mut more, WHY);
        let is_ahead = !more.is_empty() && !subjects::speaks(run.until(at));
        let place = if is_ahead { acts.len() - found } else { acts.len() };
        acts.splice(place..place, more);
    }
}

/// `before` ends with "I", or with an "and" that may carry one on.
fn after_subject<'a>(
    before: &[Token<'a>],
    after: &[Token<'a>],
    known: &[Reading],
    scene: Scene<'a>,
) -> Vec<Reading> {
    let lexicon = scene.lexicon;
    let (insert, rest) = subjects::verb_phrase(after, lexicon);
    if known.iter().any(|act| act.phrase.split(' ').next() == Some(rest.word(0))) {
        return Vec::new();
    }
    let Some(found) = lexicon.read("leftover-phrase", rest) else { return Vec::new() };
    let phrase = found.tokens(VALUE, rest);
    let has_verb =
        |act: &Reading| Prepared::new(&act.phrase).tokens().iter().any(|token| token.word == phrase.word(0));
    let is_formal = insert.has("hereby");
    let is_governed =
        || lexicon.read_having("governed", before, |_| !is_formal && !insert.has("now")).is_some();
    if known.iter().any(has_verb) || is_governed() {
        return Vec::new();
    }
    let cuts = phrase.later_places("$act-ends").take(MOST_ENDINGS);
    let mut readings = [phrase.len()]
        .into_iter()
        .chain(cuts)
        .map(|end| impersonal::understood(phrase.until(end), scene, false));
    let formal = || {
        (is_formal && known.is_empty())
            .then(|| vec![Reading { phrase: phrase.abridged(), ..Reading::default() }])
    };
    let mut acts = readings.find(|acts| !acts.is_empty()).or_else(formal).unwrap_or_default();
    // An act's phrase need not have the verb that was written: "I cast a ballot", "I intend".
    acts.retain(|act| known.iter().all(|other| other.kind != act.kind));
    acts
}
