//! The state of a game as the officer found it: rows of the tables that e loads.

use crate::reading::model::{Glossary, Parse, Terms, is_default};
use crate::words::time::Time;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use strum::IntoStaticStr;

/// The class of those who play, in a game that has a roster.
pub const PLAYER: &str = "player";
/// The class that a report's `office` is in, and the switch that says who holds one.
pub const OFFICE: &str = "office";
pub const OFFICEHOLDER: &str = "Holder";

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
    /// There is such a member of a class, such as an office.
    Member {
        name: String,
        class: String,
        aliases: Vec<String>,
    },
    Item(Item),
    /// The holder of an office has posted its report.
    Posted {
        office: String,
        monthly: bool,
    },
}

/// A row or a passage of a report, for its office's contract to make sense of.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Item {
    pub office: String,
    /// Those above it, the outermost first.
    pub headings: Vec<String>,
    /// By column or label, in lower case.
    pub fields: BTreeMap<String, String>,
    /// All that is under its heading, or below its labels. Empty for a row.
    pub text: String,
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
    pub const ITEM: &str = "report item";
    pub const POSTED: &str = "report posted";

    pub fn wording(&self) -> String {
        match self {
            Self::Balance { owner, asset, count } => format!("Record that {owner} has {count} {asset}."),
            Self::Entrant(entrant) => format!("Put {} on the roster.", entrant.name),
            Self::Intent(intent) => format!("Record {}'s intent to {}.", intent.by, intent.action),
            Self::NextNumber { series, next } => format!("Number the next {series} {next}."),
            Self::Member { name, class, .. } => format!("Record the {class} {name}."),
            Self::Posted { office, .. } => format!("Note that the {office}'s report is published."),
            Self::Item(item) => format!("Take an item from the {}'s report.", item.office),
        }
    }
}

impl Standing {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
