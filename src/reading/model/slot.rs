//! Typed slots: what a player's words meant to the reader, short of anything that takes the state of the game.

use super::is_default;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Slots by their words as written. Words that it lacks are a plain name, or text.
/// The words within a slot, such as a lot's owner, are to be looked up in turn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Glossary(pub BTreeMap<String, Slot>);

impl Glossary {
    pub fn slot(&self, words: &str) -> &Slot {
        static PLAIN: LazyLock<Slot> = LazyLock::new(Slot::default);
        self.0.get(words.trim()).unwrap_or(&PLAIN)
    }
}

/// Each sense that some words can have. Only the state tells which applies: "on" may be a flag or a player.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Slot {
    #[serde(skip_serializing_if = "is_default")]
    pub reference: Option<Reference>,
    #[serde(skip_serializing_if = "is_default")]
    pub literal: Option<Literal>,
    #[serde(skip_serializing_if = "is_default")]
    pub qualifier: Option<Qualifier>,
    /// The items, if it is a list of other than one.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Option<Vec<String>>,
    #[serde(skip_serializing_if = "is_default")]
    pub assets: Option<Vec<Assets>>,
}

/// A way to mean a holder without naming it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reference {
    /// "me".
    Speaker,
    /// "em": the person acted for, or else the one spoken of.
    ThirdPerson,
    /// "herself": the person acted for.
    Principal,
    /// "emself": whoever acts.
    Actor,
    /// "it", or with its noun, "this Square".
    Topic(Option<String>),
    /// "my Square", "the Square of Bo".
    Possessed { owner: String, switch: String },
}

/// A value in words. Digits stand for themselves.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Literal {
    Nothing,
    Flag(bool),
    Number(f64),
}

/// Words that describe holders, each with the name that they qualify.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Qualifier {
    /// "a member of The Grid".
    PartyTo(String),
    /// "standing on (50, 51)".
    At(String),
    /// "all Party", in an intent's terms.
    Every(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Assets {
    #[serde(flatten)]
    pub lot: Lot,
    #[serde(default, skip_serializing_if = "is_default")]
    pub named_after: Option<Namesake>,
    /// "any Gnome".
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_kind: bool,
}

/// "Stamps of my own type" and "Stamps of Bo's type" are "Ada Stamps" and "Bo Stamps".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Namesake {
    pub noun: String,
    pub person: String,
    pub pronoun: Option<Reference>,
    pub owner: Option<String>,
}

/// One item of a slot of assets: "two of Bo's Lotto Tickets numbered 101".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lot {
    pub quantity: Quantity,
    /// The noun as written, plural or not, with any number after it: "Lotto Tickets 101".
    pub asset: String,
    /// From "Bo's", "my", "in Bo's possession" or "for Bo".
    #[serde(default, skip_serializing_if = "is_default")]
    pub owner: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quantity {
    Count(f64),
    All,
    /// A bare noun, or one after "the" or "my": one if singular, else unclear.
    Unstated,
}
