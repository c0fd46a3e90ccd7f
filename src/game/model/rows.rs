//! The values of rows that have fields of their own.

use crate::words::ids::StepId;
use crate::words::names::fold;
use crate::words::time::Time;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::IntoStaticStr;

const FLIPS_OWN: [&str; 2] = ["holder", "switch"];

/// The value of a `Space::Contract` row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContractStatus {
    pub digest: String,
    /// It has the rules' authority, so it may change what other contracts declare.
    pub authority: bool,
    /// Why it is suspended.
    pub suspended: Option<String>,
    /// Its place in the order of installing, which breaks ties.
    pub rank: usize,
    /// Players have amended its code.
    #[serde(default)]
    pub amended: bool,
    /// It was made from the text of its holder, such as a rule.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub from_text: bool,
}

/// What the holder of an office, or else a person, must do by a time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Due {
    pub what: String,
    #[serde(deserialize_with = "chrono::serde::ts_seconds::deserialize")]
    pub by: Time,
    pub office: Option<String>,
    pub person: Option<String>,
    /// The report that words it.
    pub draft: Option<String>,
}

/// The value of a `Space::Claim` row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub number: u64,
    pub act: StepId,
    /// The entry of the publication that it is against.
    pub publication: i64,
    pub report: String,
    pub by: String,
    pub text: String,
    pub time: Time,
    pub status: ClaimStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ClaimStatus {
    Open,
    Denied,
    Revised,
    Withdrawn,
}

/// The label of the memo that a game has if it is older than budgets.
pub const UNBUDGETED: &str = "unbudgeted";

/// How far such a game had come.
#[derive(Serialize, Deserialize)]
pub struct Unbudgeted {
    pub entry: i64,
    pub clock: Time,
}

/// The values of a verb's slots.
pub type Said = Map<String, Value>;

/// A verb with its slots filled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub verb: String,
    pub said: Said,
    /// It came by the form "@flip".
    pub flips: bool,
}

/// Some assets. `asset` is absent where only the family was named, and `count` for "all".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BoundLot {
    pub family: String,
    pub asset: Option<String>,
    pub kind: Option<String>,
    pub count: Option<i64>,
    pub owner: Option<String>,
    /// The choice of kinds is left to the game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub any: bool,
}

impl ClaimStatus {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Deed {
    /// Whether both do the same thing, wherever each was announced and however it is paid for.
    pub fn is_same_as(&self, other: &Self) -> bool {
        // "Flip the Wizard to Ada" names a switch and its holder, which "make Ada Wizard" leaves unsaid.
        let agrees_on = |slot: &&str| match (self.said.get(*slot), other.said.get(*slot)) {
            (Some(own), Some(other)) => plain(own) == plain(other),
            (own, others) => own == others || self.flips != other.flips,
        };
        self.essence() == other.essence() && FLIPS_OWN.iter().all(agrees_on)
    }

    /// Whether it is the other with the owners of its assets left unsaid.
    pub fn is_short_for(&self, other: &Self) -> bool {
        let mut bare = other.clone();
        let lots = bare.said.get_mut("what").and_then(Value::as_array_mut).into_iter().flatten();
        lots.filter_map(|lot| lot.get_mut("owner")).for_each(|owner| *owner = Value::Null);
        bare.said.retain(|slot, _| slot != "to" || self.said.contains_key(slot));
        self.is_same_as(&bare)
    }

    /// What all deeds that are the same have in common.
    pub fn essence(&self) -> Vec<String> {
        let is_essential =
            |slot: &str| !["nomic", "payment", "former"].contains(&slot) && !FLIPS_OWN.contains(&slot);
        let slots = self.said.iter().filter(|(slot, _)| is_essential(slot));
        [self.verb.clone()]
            .into_iter()
            .chain(slots.flat_map(|(slot, value)| [slot.clone(), plain(value)]))
            .collect()
    }
}

fn plain(value: &Value) -> String {
    value.as_str().map_or_else(|| value.to_string(), fold)
}
