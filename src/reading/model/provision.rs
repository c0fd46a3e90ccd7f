//! What the reader makes of a sentence in a rule.

use super::Tree;
use serde::Serialize;

/// Contracts keep these, so a field keeps its meaning.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Provision {
    /// As written, on one line. An item of a list has its lead-in before it.
    pub text: String,
    pub paragraph: usize,
    /// It stands under a lead-in that ends in a colon.
    pub is_item: bool,
    /// There is none unless every word was understood.
    pub meaning: Option<Tree>,
    /// What the grammar's `cue` rules find anywhere in it, and its `opening-cue` rules at its start.
    pub cues: Vec<Tree>,
    /// If it has no meaning: itself without some of its words, the fewest first.
    pub shortened: Vec<Shortened>,
    /// The grammar's example that is most like it.
    pub example: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Shortened {
    pub text: String,
    pub without: String,
    pub meaning: Tree,
}
