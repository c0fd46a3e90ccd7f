//! Any bytes, as text for the grammar: nothing panics, a reading can be stored, and quoted text never acts.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the modules offer more than reading needs")]

#[path = "../../src/mail/mod.rs"]
mod mail;
#[path = "../../src/reading/mod.rs"]
mod reading;
#[path = "../../src/words/mod.rs"]
mod words;

use mail::Body;
use reading::{English, Lexicon, Reader, Reading, Shape};
use std::sync::{Arc, LazyLock};

static GAME: LazyLock<Lexicon> = LazyLock::new(|| {
    let shape_of = |type_name: &str| match type_name {
        "way" => Shape::OneOf(vec!["north".into(), "east".into()]),
        "text" => Shape::Text,
        "assets" => Shape::Assets,
        _ => Shape::Name,
    };
    let patterns = [
        "move [<times> squares] <way: each way>",
        "(use|play) [my] <what: assets> on <victim: name>",
        "amend <rule: name> by replacing <old: text> with <new: text>",
        "^checkmate",
    ];
    let mut lexicon = Lexicon::new(&["B".into()]);
    for pattern in patterns {
        lexicon.add(pattern, pattern, &shape_of).unwrap();
    }
    lexicon
});

static SENTENCES: LazyLock<String> = LazyLock::new(|| {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../contracts/common/plain/sentences");
    let mut files: Vec<_> = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    files.iter().map(|path| std::fs::read_to_string(path).unwrap()).collect::<Vec<_>>().join("\n")
});

/// Today's Agora has conditional ballots and notices.
static TODAY: LazyLock<Arc<dyn reading::Grammar>> = LazyLock::new(|| {
    let vocabulary = reading::Vocabulary {
        nomics: &[],
        patterns: vec![("distribute", "distribute [the] (proposal|proposals) [<rest: words>]")],
        notices: vec!["distribute"],
        nouns: Vec::new(),
        rules: vec![include_str!("../../contracts/agora-2026/decisions/grammar.toml")],
        lessons: &[],
        hears_changes: true,
    };
    English.grammar(&vocabulary, &|_| Shape::Words)
});

fn show(acts: Result<Vec<Reading>, String>) {
    for act in acts.unwrap_or_default() {
        assert!(reading::summary(&act).is_object());
        let journalled = serde_json::to_string(&act).unwrap();
        assert_eq!(serde_json::from_str::<Reading>(&journalled).unwrap(), act);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    show(reading::read(&Body::from_text(&text), &GAME));
    show(reading::instructions(&text, &GAME));
    let _ = reading::slots_of(&text);

    show(TODAY.acts_of(&text));
    English.provisions(&SENTENCES, &text).unwrap();

    let quoted: String = mail::normalised(&text).lines().map(|line| format!("> {line}\n")).collect();
    assert_eq!(reading::read(&Body::from_text(&quoted), &GAME), Ok(Vec::new()));
});
