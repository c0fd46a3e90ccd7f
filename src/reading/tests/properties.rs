use super::*;
use base64::Engine;
use proptest::prelude::*;
use proptest::sample::select;

#[rustfmt::skip]
const ACTS: &[&str] = &[
    "I register.", "I go on hold.", "I transfer two Rusty Swords and 3 Coins to R. Marsh.", "I give G. all my Coins.",
    "I intend, without 3 objections, to flip the Chair of the Tea Club to Bo.", "I support and do so.",
    "Having received no objection, I deregister Bo.", "I withdraw my objection.", "I vote FOR Proposals 7 and 8.",
    "If I have at least 2 Gnomes, I destroy 2 Gnomes to increase my HP by 2.", "I move north twice, then east.",
    "On behalf of Cy, I join the Tea Club.", "I use my Rusty Sword on Bo.", "I flip my Colour to Red.",
    "I call for judgement on the statement \"I deregister\".",
];

#[rustfmt::skip]
const TALK: &[&str] = &[
    "That was a close one.", "I think that Bo is right.", "Should I deregister?", "I do not object.", "Thanks, all!",
    "I might move north tomorrow.", "Bo wrote \"I deregister\" by mistake.", "I leave it to the courts.",
];

/// Pieces that mean something to one rule of the grammar or another.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "I ", "I ", "I ", "\n", "\n\n", "  ", "> ", ". ", ", ", ": ", "; ", "? ", " - ", "{", "}", "(", ")", "[", "]", "\"", "'", "'s ",
    "-----\n", "* ", "1. ", "and ", "then ", "to ", "of ", "for ", "by ", "on ", "with ", "without ", "if ", "not ", "each ",
    "my ", "the following ", "all ", "3 ", "x3 ", "0 ", "1/0 ", "99999999999999999999 ", "times ", "7-9 ", "G. ", "Bo ", "雪 ", "é",
    "Coins ", "give ", "spend ", "destroy ", "move ", "north ", "intend ", "support ", "objection ", "do so ", "do ", "vote ",
    "FOR ", "submit ", "proposal ", "CFJ", "CoE", "pledge ", "TTttPF", "me too", "behalf ", "cause ", "it ", "again ", "C# ",
];

fn soup() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

fn sentences(from: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(select(from), 1..4).prop_map(|sentences| sentences.join(" "))
}

/// What the acts would do, in lower case, without the words that they were written in.
fn meaning(acts: Vec<Reading>) -> String {
    let meant = |act| Reading {
        text: String::new(),
        phrase: String::new(),
        typed: Glossary::default(),
        trace: Trace::default(),
        ..act
    };
    format!("{:?}", acts.into_iter().map(meant).collect::<Vec<_>>()).to_lowercase()
}

fn meaning_of(text: &str) -> String {
    meaning(acts_in(text, &GAME))
}

fn wrapped(text: &str, width: usize, line_end: &str) -> String {
    let mut lines = vec![String::new()];
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.is_empty() => line.push_str(word),
            Some(line) if line.len() + word.len() < width => line.extend([" ", word]),
            _ => lines.push(word.into()),
        }
    }
    lines.join(line_end)
}

#[test]
fn the_sample_acts_are_sure_and_the_sample_talk_is_not_an_act() {
    for text in ACTS {
        let acts = acts_in(text, &GAME);
        assert!(!acts.is_empty() && acts.iter().all(|act| act.held_because().is_none()), "{text}");
    }
    assert_eq!(acts_in(&TALK.join(" "), &GAME), []);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn wrapping_never_changes_the_acts(text in sentences(ACTS), width in 12..80_usize) {
        prop_assert_eq!(meaning_of(&wrapped(&text, width, "\n")), meaning_of(&text));
    }

    #[test]
    fn case_never_changes_the_acts(text in sentences(ACTS)) {
        prop_assert_eq!(meaning_of(&text.to_lowercase()), meaning_of(&text));
        prop_assert_eq!(meaning_of(&text.to_uppercase()), meaning_of(&text));
    }

    #[test]
    fn encoding_never_changes_the_acts(text in sentences(ACTS), width in 12..80_usize) {
        let wide = |c: char| if c.is_ascii_alphabetic() { char::from_u32(c as u32 + 0xfee0).unwrap() } else { c };
        let forms = [
            ("Content-Transfer-Encoding: base64", base64::engine::general_purpose::STANDARD.encode(&text)),
            ("Content-Type: text/plain; format=flowed", wrapped(&text, width, " \r\n")),
            ("Content-Type: text/html", format!("<p>{}</p>", wrapped(&text.replace('"', "&quot;"), width, "<br>"))),
            ("Content-Type: text/plain; charset=utf-8", text.chars().map(wide).collect()),
        ];
        for (header, body) in forms {
            let letter = crate::mail::open(format!("From: ada@example.org\n{header}\n\n{body}").as_bytes(), &[]).unwrap();
            prop_assert_eq!(meaning(read(&letter.body, &GAME).unwrap()), meaning_of(&text), "{}", header);
        }
    }

    #[test]
    fn talk_and_quoted_talk_never_change_the_acts(text in sentences(ACTS), before in sentences(TALK), after in sentences(TALK)) {
        let reply = format!("Bo wrote:\n> {after}\n\n{before} {text} {after}\n\n> {before}\n\n-- \nAda");
        // Only the game can tell whether the thread shows which intent a response to talk means.
        prop_assert_eq!(meaning_of(&reply).replace("answers_talk: true", "answers_talk: false"), meaning_of(&text));
    }

    #[test]
    fn quoted_text_never_acts(text in sentences(ACTS), noise in soup(), talk in sentences(TALK), width in 12..80_usize) {
        let quoted = format!("{}\n{noise}", wrapped(&text, width, "\n")).replace('\n', "\n> ");
        prop_assert_eq!(acts_in(&format!("> {quoted}\n\n{talk}"), &GAME), []);
    }

    #[test]
    fn a_proposals_text_never_acts(
        text in sentences(ACTS),
        frame in select(&[("{", "}"), ("\n{{{\n", "\n}}}"), ("\n-----\n", "\n-----"), ("\n\n    ", "")][..]),
    ) {
        let acts = acts_in(&format!("I submit the following proposal: {}{text}{}", frame.0, frame.1), &GAME);
        prop_assert_eq!(acts.len(), 1);
        prop_assert_eq!(&acts[0].parses[0].slots["text"], &text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn any_text_is_read_into_acts_that_survive_the_journal(text in soup()) {

        let acts = [read(&Body::from_text(&text), &GAME), instructions(&text, &GAME)];
        for act in acts.into_iter().flatten().flatten() {
            prop_assert!(summary(&act)["sure"].is_boolean());
            let stored = serde_json::to_string(&act).unwrap();
            prop_assert_eq!(serde_json::from_str::<Reading>(&stored).unwrap(), act);
        }
    }
}
