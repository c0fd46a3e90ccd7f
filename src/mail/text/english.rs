//! Players write in English, so its commonest words tell their sentences from a mail program's.

/// Words that begin the brief answers that players put between quoted lines.
const ANSWERS: [&str; 11] =
    ["i", "me", "for", "against", "present", "endorse", "support", "object", "coe", "cfj", "vote"];
const FIRST_PERSON: [&str; 8] = ["i'm", "i’m", "i've", "i'll", "me", "my", "we", "our"];
const JOINING: [&str; 20] = [
    "the", "of", "to", "is", "are", "was", "were", "that", "this", "these", "for", "and", "with", "as", "by",
    "what", "since", "has", "from", "hereby",
];
const HANGING: [&str; 13] =
    ["I", "i", "we", "a", "the", "to", "and", "or", "hereby", "also", "will", "would", "not"];
const POINTING_BELOW: [&str; 12] = [
    "are in red",
    "comments in ",
    "at the bottom",
    "inline",
    "in-line",
    "interspersed",
    "see below",
    "answers below",
    "comments below",
    "replies below",
    "responses below",
    "votes below",
];

pub fn is_among(words: &[&str], word: &str) -> bool {
    words.iter().any(|listed| listed.eq_ignore_ascii_case(word))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split_whitespace().map(|word| word.trim_matches([',', '.', ':', ';', '!', '?', '*', '(', ')']))
}

pub fn begins_answer(text: &str) -> bool {
    is_among(&ANSWERS, text.trim_start().split(|c: char| !c.is_alphabetic()).next().unwrap_or_default())
}

pub fn begins_postscript(text: &str) -> bool {
    words(text).next().is_some_and(|first| is_among(&["ps", "p.s"], first))
}

/// Whether the last word is one with which no sentence ends.
pub fn leaves_hanging(text: &str) -> bool {
    text.split_whitespace().last().is_some_and(|last| HANGING.contains(&last))
}

/// Whether a line only says that some quoted text is left out: "[...]" or "<snip>".
pub fn is_snip(text: &str) -> bool {
    let text = text.trim();
    let word = text.trim_matches(|c: char| !c.is_alphanumeric());
    is_among(&["snip", "snipped", "cut"], word) || word.is_empty() && text.contains("...")
}

/// Whether the writer speaks of emself, or answers. A capital word after "I" or "My" makes it a name.
pub fn is_own_voice(text: &str) -> bool {
    let is_name = |word: &str| word.starts_with(char::is_uppercase) && word.ends_with(char::is_lowercase);
    let speaks = |(word, next): (&str, &str)| match word {
        "FOR" | "AGAINST" | "PRESENT" => true,
        "I" | "i" => next.starts_with(char::is_alphabetic) && !is_name(next),
        _ => is_among(&FIRST_PERSON, word) && word.starts_with(char::is_lowercase),
    };
    begins_answer(text)
        || words(text).next().is_some_and(|first| is_among(&FIRST_PERSON, first))
        || words(text).zip(words(text).skip(1).chain([""])).any(speaks)
}

/// Whether words are joined as in a sentence. A first "to" is Thursday, in Finnish and Norwegian.
pub fn is_prose(text: &str) -> bool {
    let mut words = words(text);
    words.next().is_some_and(|first| first != "to" && is_among(&JOINING, first))
        || words.any(|word| JOINING.contains(&word))
}

pub fn is_greeting(text: &str) -> bool {
    let mut words = words(text);
    let greets = words.next().is_some_and(|first| is_among(&["hi", "hello", "hey", "dear"], first));
    ((greets && words.count() < 3) || text.ends_with(',')) && !is_own_voice(text)
}

/// Whether the writer says that eir answers are inside the quotation.
pub fn points_below(text: &str) -> bool {
    let text = text.to_lowercase();
    POINTING_BELOW.iter().any(|phrase| text.contains(phrase))
}
