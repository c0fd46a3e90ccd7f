//! The reader, as the game calls on it in play. The game keeps what it gives, so a replay never asks again.

use super::{Glossary, Reading, SlotType};
use crate::mail::Body;
use std::sync::Arc;

pub trait Reader {
    /// `patterns` are verbs' ids, each with one of its patterns.
    fn grammar(
        &self,
        nomics: &[String],
        patterns: &[(&str, &str)],
        shape_of: &dyn Fn(&SlotType) -> Shape,
    ) -> Arc<dyn Grammar>;
    /// The name and type of each slot of a pattern, or its mistake.
    fn slots(&self, pattern: &str) -> Result<Vec<(String, SlotType)>, String>;
    /// Types some words that came with no reading, from a contract or an officer's order.
    fn glossary(&self, words: &str) -> Glossary;
}

/// One game's verbs, compiled. An error names the limit that the text is past.
pub trait Grammar: Send + Sync {
    fn acts(&self, body: &Body) -> Result<Vec<Reading>, String>;
    fn clauses(&self, text: &str) -> Result<Vec<Reading>, String>;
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
