//! What a contract declares. These are extracted once, at install, and stored as JSON.

use super::Recipe;
use crate::words::time::Period;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Declarations {
    pub heading: Heading,
    pub classes: Vec<Class>,
    pub words: Vec<Words>,
    pub switches: Vec<Switch>,
    pub assets: Vec<Asset>,
    pub actions: Vec<Verb>,
    pub instructions: Vec<Verb>,
    pub duties: Vec<Duty>,
    pub timers: Vec<Duty>,
    pub standing: Vec<StandingCondition>,
    pub listeners: Vec<Listener>,
    pub offers: Vec<Offer>,
    pub reports: Vec<Report>,
    pub overrides: Vec<Override>,
    /// The declarative fields of each declaration that has any, by its index.
    pub recipes: BTreeMap<usize, Recipe>,
    /// The title of the rule that a declaration follows, by its index. The heading's stands for all that give none.
    pub rules: BTreeMap<usize, String>,
}

impl Declarations {
    pub fn rule_followed(&self, place: &Place) -> Option<&str> {
        self.rules
            .get(&place.index)
            .or(self.rules.get(&0))
            .map(String::as_str)
            .filter(|rule| !rule.is_empty())
    }
}

/// Where a declaration was made. `index` counts a contract's declarations in the order that they run.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Place {
    pub file: String,
    pub line: usize,
    pub index: usize,
}

impl std::fmt::Display for Place {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

/// Stands for a field that holds a function.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a function")]
pub struct Function {
    pub function: bool,
}

/// A field that holds a value, or a function that works it out.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(untagged, expecting = "a function, or a value of the kind that docs/authors/contracts.md gives")]
pub enum Given<T> {
    Computed(Function),
    Fixed(T),
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heading {
    pub title: String,
    pub interface: u32,
    pub summary: String,
    #[serde(default)]
    pub needs: Vec<String>,
    /// The id of a contract whose place it takes, for others' `needs` and calls.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub stands_for: Option<String>,
    #[serde(default)]
    pub joinable: bool,
    /// Messages with no act are journalled too, for `last_posted`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hears_talk: bool,
    /// Wordings of others' acts that may change what it keeps without naming that. `*` is any words.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub concerns: Vec<String>,
    pub place: Place,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Class {
    pub name: String,
    #[serde(default)]
    pub called: Vec<String>,
    #[serde(default)]
    pub members: Vec<String>,
    pub plane: Option<Plane>,
    #[serde(default)]
    pub per_nomic: bool,
    pub place: Place,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plane {
    pub min: i64,
    pub max: i64,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Words {
    pub name: String,
    pub values: Vec<String>,
    #[serde(default)]
    pub aliases: BTreeMap<String, String>,
    pub place: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Switch {
    pub name: String,
    /// The class that has it; absent for a switch of the contract itself.
    pub of: Option<String>,
    #[serde(rename = "type")]
    pub type_name: Option<String>,
    pub values: Option<Vec<String>>,
    #[serde(default)]
    pub called: Vec<String>,
    pub default: Option<Given<Value>>,
    pub derived: Option<Function>,
    pub accepts: Option<Function>,
    pub min: Option<f64>,
    pub max: Option<f64>,
    #[serde(default)]
    pub private: bool,
    #[serde(default)]
    pub internal: bool,
    #[serde(default)]
    pub keyed: bool,
    #[serde(default)]
    pub per_nomic: bool,
    #[serde(default)]
    pub setting: bool,
    pub secured: Option<f64>,
    /// The words of its rule that give its value, with "{}" for that.
    pub figure: Option<String>,
    pub help: Option<String>,
    pub place: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Asset {
    pub name: String,
    #[serde(default)]
    pub called: Vec<String>,
    /// The words or the class of which there is one kind each.
    pub kinds: Option<String>,
    pub format: Option<String>,
    pub owners: Option<Vec<String>>,
    #[serde(default)]
    pub fixed: bool,
    #[serde(default)]
    pub indestructible: bool,
    #[serde(default)]
    pub perishable: bool,
    #[serde(default)]
    pub per_nomic: bool,
    pub place: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Verb {
    pub name: String,
    pub says: Vec<String>,
    pub clause: Option<String>,
    pub help: Option<String>,
    pub example: Option<String>,
    /// `help` and the site leave it out, as suits one that only explains a refusal.
    #[serde(default)]
    pub unlisted: bool,
    /// The class that may do it.
    #[serde(rename = "by")]
    pub doer: Option<String>,
    #[serde(default)]
    pub strangers: bool,
    pub payment: Option<Payment>,
    #[serde(default)]
    pub forum: Forum,
    #[serde(default)]
    pub tags: Vec<Tag>,
    pub dependent: Option<Given<Vec<Way>>>,
    pub act: Option<Function>,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(expecting = "a tag must be a string")]
pub enum Tag {
    /// It can be paid for in assets which the game does not keep.
    #[serde(rename = "foreign payment")]
    ForeignPayment,
    /// The code attached to its message is checked before it is played.
    #[serde(rename = "stages code")]
    StagesCode,
    /// What follows it in its message belongs to it, as the slot `notice`.
    #[serde(rename = "notice")]
    Notice,
    /// It is hard to take back, so its receipt says how to dispute it.
    #[serde(rename = "grave")]
    Grave,
    /// For contracts' listeners alone.
    #[serde(untagged)]
    Other(String),
}

impl Verb {
    /// What it says in words of its own.
    pub fn patterns(&self) -> impl Iterator<Item = &str> {
        self.says.iter().map(String::as_str).filter(|said| !said.starts_with('@'))
    }

    /// The shared forms that it says, each with its narrowing: "@transfer Medal".
    pub fn forms(&self) -> impl Iterator<Item = &str> {
        self.says.iter().map(String::as_str).filter(|said| said.starts_with('@'))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Payment {
    Required,
    Optional,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Forum {
    #[default]
    Public,
    Private,
    Any,
}

/// One way in which the rules let an action be done.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Way {
    pub method: Manner,
    pub n: Option<f64>,
    /// The class that may respond, and what players call it.
    pub among: Option<String>,
    #[serde(default)]
    pub called: Vec<String>,
    /// Everyone in that class must support it, and there is no wait.
    #[serde(default)]
    pub unanimous: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Manner {
    Announcement,
    Objection,
    Support,
    Consent,
    Notice,
}

/// A duty on the calendar or, with no `every`, a timer.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Duty {
    pub name: String,
    pub every: Option<Period>,
    #[serde(default)]
    pub on: Vec<String>,
    #[serde(default = "middle")]
    pub order: i64,
    /// No agenda, report or page shows when it runs.
    #[serde(default)]
    pub private: bool,
    /// The class whose members can ask to be reminded a day before it runs.
    pub reminds: Option<String>,
    pub clause: Option<String>,
    pub help: Option<String>,
    pub run: Option<Function>,
    pub place: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StandingCondition {
    pub name: String,
    pub watches: Vec<String>,
    #[serde(default = "middle")]
    pub order: i64,
    pub run: Option<Function>,
    pub place: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Listener {
    pub name: String,
    pub event: String,
    /// It hears only of acts under its own contract, or that name it.
    #[serde(default)]
    pub own: bool,
    #[serde(default = "middle")]
    pub order: i64,
    pub run: Option<Function>,
    pub place: Place,
}

/// Gives a switch's value in place of the stored one.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Override {
    /// The switch's.
    pub name: String,
    #[serde(default = "middle")]
    pub order: i64,
    pub run: Option<Function>,
    pub place: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pub name: String,
    /// Only a contract with the rules' authority may call it.
    #[serde(default)]
    pub rules_only: bool,
    pub run: Function,
    pub place: Place,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Report {
    pub name: String,
    pub title: String,
    pub office: String,
    #[serde(default = "yes")]
    pub weekly: bool,
    /// In place of each week.
    pub every: Option<Period>,
    /// It goes to every nomic, not only the home one.
    #[serde(default)]
    pub everywhere: bool,
    #[serde(default = "yes")]
    pub ratifies: bool,
    /// If false, the report gives the present state alone: no "what happened" and no history, in mail or on its page.
    #[serde(default = "yes")]
    pub history: bool,
    /// Names a flag of its contract. It is published on schedule only while that is set.
    pub when: Option<String>,
    /// It is a message for its office's holder to send: printed bare, and never published by the daemon.
    #[serde(default)]
    pub draft: bool,
    /// The game's own words for those that people use in the headings of this report.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub headings: BTreeMap<String, String>,
    pub data: Option<Function>,
    pub place: Place,
}

fn middle() -> i64 {
    50
}

fn yes() -> bool {
    true
}
