//! The reader, as the game calls on it in play. The game keeps what it gives, so a replay never asks again.

use super::{Glossary, Provision, Reading, SlotType};
use crate::mail::{Body, Line};
use std::sync::Arc;

/// What follows a notice, and the quotations just above and just below its paragraph.
pub const NOTICE_SLOTS: [&str; 3] = ["notice", "above", "below"];

pub trait Reader {
    fn grammar(&self, vocabulary: &Vocabulary, shape_of: &dyn Fn(&SlotType) -> Shape) -> Arc<dyn Grammar>;

    /// Finds the mistake in a contract's file of rules.
    fn check_rules(&self, file: &str) -> Result<(), String>;

    /// The name and type of each slot of a pattern, or its mistake.
    fn slots(&self, pattern: &str) -> Result<Vec<(String, SlotType)>, String>;
    /// Types some words that came with no reading, from a contract or an officer's order.
    fn glossary(&self, words: &str) -> Glossary;
    /// The words that a pattern can start with.
    fn first_words(&self, pattern: &str) -> Vec<String>;
    /// The sentences of a rule's text by a contract's grammar, and the steps that they took. An error is the grammar's.
    fn provisions(&self, grammar: &str, text: &str) -> Result<(Vec<Provision>, usize), String>;
}

/// What a game adds to the grammar that all share.
pub struct Vocabulary<'a> {
    pub nomics: &'a [String],
    /// Verbs' ids, each with one of its patterns.
    pub patterns: Vec<(&'a str, &'a str)>,
    /// The ids of the verbs that take what follows them in a message, in the `NOTICE_SLOTS`.
    pub notices: Vec<&'a str>,
    /// The names of its assets.
    pub nouns: Vec<&'a str>,
    /// Contracts' files of rules.
    pub rules: Vec<&'a str>,
    /// The oldest first.
    pub lessons: &'a [Lesson],
    /// Whether a verb says `@change`. Older code has patterns of its own for rule changes.
    pub hears_changes: bool,
}

/// One game's verbs, compiled. An error names the limit that the text is past.
pub trait Grammar: Send + Sync {
    fn acts(&self, body: &Body) -> Result<Vec<Reading>, String>;
    /// The same for a text that came in no message of its own.
    fn acts_of(&self, text: &str) -> Result<Vec<Reading>, String> {
        let line = |text: &str| Line { text: text.into(), ..Line::default() };
        self.acts(&Body { lines: text.lines().map(line).collect() })
    }
    fn clauses(&self, text: &str) -> Result<Vec<Reading>, String>;
    /// A reading with no act, whose condition is what these words say.
    fn condition(&self, words: &str) -> Reading;

    /// Refuses a lesson that this grammar has, unless the one from `before` it is sure of what it means.
    fn check_lesson(&self, lesson: &Lesson, before: &dyn Grammar) -> Result<(), String>;
}

/// What a slot of a pattern can hold, as far as grammar can tell.
#[derive(Clone, Debug, PartialEq)]
pub enum Shape {
    /// Digits or number words; the slot gets digits.
    Number,
    /// A short noun phrase.
    Name,
    /// What `lots` accepts.
    Assets,
    /// Text in quotation marks or braces, or a document set off below the sentence.
    Text,
    /// Any run of words.
    Words,
    /// One of these phrases, in any case; the slot gets the spelling given here.
    OneOf(Vec<String>),
}

/// A wording that the officer has taught. `<word>` is a slot.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Lesson {
    pub number: u64,
    pub wording: String,
    /// The sentence that it stands for, unless it is talk.
    pub meaning: Option<String>,
}
