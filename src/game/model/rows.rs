//! The values of rows that have fields of their own.

use crate::words::ids::StepId;
use crate::words::names::fold;
use crate::words::time::Time;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use strum::IntoStaticStr;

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
}

impl ClaimStatus {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Deed {
    /// Whether both do the same thing, wherever each was announced and however it is paid for.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_essential = |slot: &str| match slot {
            "nomic" | "payment" | "former" => false,
            // "Flip the Wizard to Ada" names a switch and its holder, which "make Ada Wizard" leaves unsaid.
            "holder" | "switch" => {
                self.said.contains_key(slot) && other.said.contains_key(slot) || self.flips == other.flips
            }
            _ => true,
        };
        let essence = |deed: &Self| -> Vec<(String, String)> {
            let slots = deed.said.iter().filter(|(slot, _)| is_essential(slot));
            let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), fold);
            slots.map(|(slot, value)| (slot.clone(), plain(value))).collect()
        };
        self.verb == other.verb && essence(self) == essence(other)
    }
}
