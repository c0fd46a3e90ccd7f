//! The keys of an office's file. docs/authors/offices.md describes them.

use crate::words::time::Period;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    pub office: String,
    #[serde(default)]
    pub report: String,
    pub title: Option<String>,
    #[serde(default)]
    pub accounts: Vec<String>,
    pub granted_by: Option<Vec<String>>,
    #[serde(default)]
    pub complete: bool,
    #[serde(default)]
    pub concerns: Vec<String>,
    #[serde(default)]
    pub headings: BTreeMap<String, String>,
    pub code: Option<String>,
    #[serde(default)]
    pub currency: Vec<Asset>,
    #[serde(default)]
    pub family: Vec<Asset>,
    #[serde(default)]
    pub switch: Vec<Switch>,
    #[serde(default)]
    pub unit: Vec<Unit>,
    #[serde(default)]
    pub payday: Vec<Payday>,
    #[serde(default)]
    pub notice: Vec<Notice>,
    #[serde(default)]
    pub reward: Vec<Reward>,
    #[serde(default)]
    pub sale: Vec<Deal>,
    #[serde(default)]
    pub fee: Vec<Deal>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Asset {
    pub name: String,
    #[serde(default)]
    pub called: Vec<String>,
    pub kinds: Option<Kinds>,
    #[serde(default)]
    pub aliases: BTreeMap<String, String>,
    pub format: Option<String>,
    pub owners: Option<Vec<Owners>>,
    #[serde(default)]
    fixed: bool,
    #[serde(default)]
    indestructible: bool,
    #[serde(default)]
    listed: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "\"person\", or a list of names")]
pub enum Kinds {
    Listed(Vec<String>),
    Each(Each),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Each {
    Person,
}

/// Each is stored as the name of its class.
#[derive(Clone, Copy, Default, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Owners {
    #[default]
    #[serde(alias = "players")]
    Player,
    #[serde(alias = "persons")]
    Person,
    #[serde(alias = "contracts")]
    Contract,
    #[serde(alias = "accounts")]
    Account,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub name: String,
    #[serde(default)]
    pub called: Vec<String>,
    pub of: Option<Owners>,
    #[serde(rename = "type")]
    type_name: Option<String>,
    values: Option<Vec<String>>,
    default: Option<Value>,
    min: Option<f64>,
    max: Option<f64>,
    flipped_by: Option<Flipper>,
}

impl Switch {
    pub fn is_number(&self) -> bool {
        self.default.as_ref().is_some_and(Value::is_number)
    }
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Flipper {
    Officer,
    #[serde(rename = "self")]
    Oneself,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub name: String,
    #[serde(default)]
    pub called: Vec<String>,
    pub of: String,
    switch: String,
    target: Option<String>,
    pub default: f64,
    #[serde(default = "one")]
    pub divisor: f64,
    round: Option<Rounding>,
    #[serde(default)]
    round_first: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Rounding {
    Up,
    Down,
    Nearest,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Payday {
    name: String,
    every: Period,
    #[serde(default)]
    pub to: Owners,
    pub times: Option<String>,
    #[serde(default)]
    pub clears: Vec<String>,
    pub scales: Option<Scaling>,
    #[serde(default)]
    pub gives: Vec<String>,
    #[serde(default)]
    inactive: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Scaling {
    pub what: String,
    pub by: f64,
    pub round: Option<Rounding>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Notice {
    name: String,
    pub scales: Scaling,
    pub once_per: Option<Period>,
    pub due_days: Option<u16>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Reward {
    name: String,
    #[serde(default)]
    called: Vec<String>,
    #[serde(default)]
    pub gives: Vec<String>,
    #[serde(default)]
    one_of: bool,
    #[serde(default)]
    at_most: bool,
    #[serde(default)]
    given_by: Giver,
    once_per: Option<Occasion>,
    days_apart: Option<u16>,
    #[serde(default)]
    unless_granted: bool,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Giver {
    #[default]
    #[serde(rename = "self")]
    Oneself,
    Anyone,
    Others,
    Officers,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Occasion {
    Day,
    Week,
    Month,
    Quarter,
    Registration,
    Reason,
}

/// A sale, whose goods this office keeps, or a fee, whose goods another does.
#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Deal {
    name: String,
    #[serde(default)]
    pub to: Vec<String>,
    pub price: Option<String>,
    pub paid_in: Option<String>,
    pub foreign_price: Option<String>,
    pub x: Option<[u32; 2]>,
    #[serde(default)]
    pub gives: Vec<String>,
    #[serde(default)]
    pub scarcity: Vec<Scarcity>,
    #[serde(default)]
    at_most: bool,
    #[serde(default)]
    pub multiples: bool,
    pub once_per: Option<Period>,
    pub limit: Option<Limit>,
    pub about: Option<String>,
    example: Option<String>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Scarcity {
    pub from: u32,
    count: u32,
}

#[derive(Clone, Copy, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Limit {
    pub times: u32,
    pub per: Period,
}

fn one() -> f64 {
    1.0
}
