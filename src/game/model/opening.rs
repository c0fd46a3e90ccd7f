//! The state of a game as the officer found it: rows of the tables that e loads.

use crate::reading::model::{Glossary, Parse, Terms, is_default};
use crate::words::time::Time;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "opening", rename_all = "snake_case")]
pub enum Opening {
    /// The owner has exactly this many.
    Balance {
        owner: String,
        asset: String,
        count: i64,
    },
    Entrant(Entrant),
    Intent(EarlierIntent),
    NextNumber {
        series: String,
        next: u64,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Entrant {
    pub name: String,
    pub aliases: Vec<String>,
    pub addresses: Vec<String>,
    /// Unstated, someone new is an active player and anyone else stays as e is.
    pub standing: Option<Standing>,
    /// The first mail in eir name gives em its address.
    pub awaited: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Standing {
    Active,
    Inactive,
    /// A person who is no player.
    Former,
    Contract,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct EarlierIntent {
    pub by: String,
    pub action: String,
    pub parses: Vec<Parse>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub typed: Glossary,
    pub terms: Terms,
    pub announced: Time,
    pub objectors: Vec<String>,
    pub supporters: Vec<String>,
}

impl Opening {
    pub fn wording(&self) -> String {
        match self {
            Self::Balance { owner, asset, count } => format!("Record that {owner} has {count} {asset}."),
            Self::Entrant(entrant) => format!("Put {} on the roster.", entrant.name),
            Self::Intent(intent) => format!("Record {}'s intent to {}.", intent.by, intent.action),
            Self::NextNumber { series, next } => format!("Number the next {series} {next}."),
        }
    }
}

impl Standing {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
