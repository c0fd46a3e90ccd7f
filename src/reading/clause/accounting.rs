//! Every word is accounted for: those that no act uses must be harmless by the rules of `grammar/asides.toml`.

use crate::reading::engine::lexicon::Lexicon;
use crate::reading::model::{Kind, Reading, Trace};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Token};

/// How far the rules look for what kind of words these are. A qualifier counts anywhere.
const OPENING: usize = 40;
const LONGEST_SHOWN: usize = 12;

/// Why an act must be held for some words that it does not use, if it must. `place` is where they stand.
pub fn doubt(place: &'static str, words: &[Token], lexicon: &Lexicon, trace: &mut Trace) -> Option<String> {
    if words.trimmed().is_empty() {
        return None;
    }
    let qualifier =
        (place != "lead").then(|| lexicon.find("qualifier", words)).flatten().map(|(_, found)| found);
    let found = qualifier.or_else(|| lexicon.read(place, words.until(OPENING)));
    let doubt = match &found {
        Some(found) => {
            trace.fired(&found.rules);
            found.get("doubt").map(String::from)
        }
        None => Some(format!(
            "it has words that are not understood: \"{}\"",
            words.trimmed().until(LONGEST_SHOWN).abridged()
        )),
    };
    if doubt.is_some() { &mut trace.left_over } else { &mut trace.harmless }
        .push(words.trimmed().until(OPENING).abridged());
    doubt
}

pub fn set_aside(acts: &mut [Reading], place: &'static str, words: &[Token], lexicon: &Lexicon) {
    let mut trace = Trace::default();
    let doubt = acts.first().and_then(|_| doubt(place, words, lexicon, &mut trace));
    for act in acts {
        act.trace.add(&trace);
        act.doubt = act.doubt.take().or(doubt.clone());
    }
}

/// Holds all the acts of a sentence or line that takes itself back. A text that is the rest of its sentence may say anything.
pub fn doubt_recantation(acts: &mut [Reading], words: &[Token], lexicon: &Lexicon) {
    let in_brackets = || {
        let mut asides = words.iter().filter(|token| token.class == Class::Aside);
        asides.find_map(|aside| {
            lexicon.read_opening("recantation", &[vec![Token::implied(",")], aside.inner_tokens()].concat())
        })
    };
    let Some(found) = lexicon.find("recantation", words).map(|(_, found)| found).or_else(in_brackets) else {
        return;
    };
    let is_inline = |act: &Reading| {
        matches!(act.kind, Kind::Agree | Kind::Cfj | Kind::Coe) && !words.iter().any(Token::is_text)
    };
    for act in acts.iter_mut().filter(|act| act.doubt.is_none() && !is_inline(act)) {
        act.doubt = found.doubt();
        act.trace.fired(&found.rules);
    }
}
