//! The reader's vocabulary.

use crate::reading::engine::lexicon::Lexicon;
use crate::reading::text::choices::phrases;
use crate::reading::text::span::is;
use crate::reading::text::token::{Class, Token};
use foldhash::HashMap;
use std::sync::LazyLock;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Use {
    Performative,
    Talk,
}

static VERBS: LazyLock<HashMap<&str, Use>> = LazyLock::new(|| {
    let talk = phrases("$talk").into_iter().map(|verb| (verb, Use::Talk));
    talk.chain(performatives().map(|verb| (verb, Use::Performative))).collect()
});

pub fn performatives<'a>() -> impl Iterator<Item = &'a str> {
    phrases("$performative|agree").into_iter()
}

/// The vocabulary's own copy of a performative verb.
pub fn performative(word: &str) -> Option<&'static str> {
    VERBS.get_key_value(word).filter(|(_, usage)| **usage == Use::Performative).map(|(verb, _)| *verb)
}

pub fn is_talk(word: &str) -> bool {
    match VERBS.get(word) {
        Some(usage) => *usage == Use::Talk,
        None => word.ends_with("ed") && !is(word, "$not-past") || word.ends_with("ly") || is_negated(word),
    }
}

/// Whether a word is one of the listed verbs of talk, in lower case as a verb would be.
pub fn is_plain_talk(text: &str) -> bool {
    VERBS.get(text) == Some(&Use::Talk)
        && !is(text, "no|not|only|once|just|even|either|much|very|like|kind|sort")
}

/// "gives" or "says", in lower case. Many are nouns too.
pub fn is_third_person(text: &str) -> bool {
    text.strip_suffix('s').is_some_and(|verb| VERBS.contains_key(verb))
}

pub fn is_manner(word: &str) -> bool {
    word.len() > 4
        && word.ends_with("ly")
        && !is(word, "$unreal-adverbs")
        && !is(word, "apply|reply|supply|imply|comply|multiply|rally|tally")
}

pub fn is_negated(word: &str) -> bool {
    word.ends_with("n't")
        || word.ends_with("n’t")
        || matches!(word, "not" | "never" | "dont" | "cant" | "wont")
}

/// Words that join phrases, and so end a name.
#[rustfmt::skip]
pub fn is_linking(word: &str) -> bool {
    matches!(
        word,
        "to" | "from" | "by" | "with" | "without" | "for" | "on" | "onto" | "in" | "into" | "at" | "as" | "per"
            | "via" | "about" | "over" | "under" | "against" | "upon" | "and" | "or" | "but" | "if" | "unless"
            | "because" | "since" | "so" | "then" | "that" | "which" | "who" | "whom" | "whose" | "when"
            | "whenever" | "where" | "while" | "until" | "after" | "before" | "whether" | "though"
            | "although" | "than" | "except" | "how" | "why" | "what"
    )
}

/// Words that show a run to be a clause, not a name.
pub fn is_clausal(word: &str) -> bool {
    is(word, "i|is|are|was|were|has|have|had|will|would|could|should|be|been|'ll|'d|'m|'ve|'re")
        || is_negated(word)
}

/// British and American.
const SPELLINGS: [(&str, &str); 3] = [("our", "or"), ("dgem", "dgm"), ("ise", "ize")];

/// The same word, whatever its number or side of the Atlantic.
pub fn alike(written: &str, wanted: &str) -> bool {
    if written.as_bytes().first() != wanted.as_bytes().first() {
        return false;
    }
    let plural_of = |long: &str, short: &str| short.len() > 2 && long.strip_suffix('s') == Some(short);
    written == wanted
        || plural_of(written, wanted)
        || plural_of(wanted, written)
        || written.len() > 4
            && written.len().abs_diff(wanted.len()) < 2
            && written.as_bytes().last() == wanted.as_bytes().last()
            && respellings(wanted).any(|other| other == written)
}

/// Every other word that is `alike`, and a few that are not.
pub fn spellings(word: &str) -> impl Iterator<Item = String> {
    respellings(word).chain([format!("{word}s"), word.strip_suffix('s').unwrap_or(word).into()])
}

fn respellings(word: &str) -> impl Iterator<Item = String> {
    let both_ways =
        SPELLINGS.into_iter().flat_map(|(british, american)| [(british, american), (american, british)]);
    both_ways.flat_map(move |(own, other)| {
        let places = (0..word.len()).filter_map(|at| word.split_at_checked(at));
        places.filter_map(move |(before, rest)| Some([before, other, rest.strip_prefix(own)?].concat()))
    })
}

/// The verbs of which `word` could be the form that ends in `ending`.
pub fn stems(word: &str, ending: &str) -> Vec<String> {
    let Some(stem) = word.strip_suffix(ending).filter(|stem| stem.len() > 1) else { return Vec::new() };
    let mut undoubled = stem.chars();
    let doubled = undoubled.next_back() == undoubled.clone().next_back();
    let mut stems = vec![stem.to_string(), format!("{stem}e")];
    stems.extend(doubled.then(|| undoubled.collect()));
    stems
}

/// The plain form of an irregular past participle.
pub fn irregular(word: &str) -> Option<&'static str> {
    let forms = [
        ("paid", "pay"),
        ("given", "give"),
        ("made", "make"),
        ("sent", "send"),
        ("left", "leave"),
        ("gone", "go"),
        ("withdrawn", "withdraw"),
        ("spent", "spend"),
        ("set", "set"),
        ("cast", "cast"),
        ("come", "come"),
        ("become", "become"),
    ];
    forms.into_iter().find(|(participle, _)| *participle == word).map(|(_, verb)| verb)
}

/// Games name their things with capitals and numbers.
pub fn sounds_like_game(token: &Token, lexicon: &Lexicon) -> bool {
    token.is_text()
        || token.word.contains(|c: char| c.is_ascii_digit())
        || token.text != token.word && token.word != "i" && token.class == Class::Word
        || is(token.word.strip_suffix('s').unwrap_or(token.word), "$game-nouns")
        || lexicon.is_value(token.word)
        || lexicon.is_noun(token.word)
}
