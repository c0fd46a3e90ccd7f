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
use reading::{Lexicon, Reading, Shape};
use std::sync::LazyLock;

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

    let quoted: String = mail::normalised(&text).lines().map(|line| format!("> {line}\n")).collect();
    assert_eq!(reading::read(&Body::from_text(&quoted), &GAME), Ok(Vec::new()));
});
