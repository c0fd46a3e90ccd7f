//! The keys of the state's rows, and changes to them.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::IntoStaticStr;

/// No name has one.
pub const SEPARATOR: char = '\t';

/// What a row is. Its holder, name and value follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Space {
    /// Nothing, "nomics": their names. Nothing, "chance": its source. A wording, "lesson": what it means.
    Game,
    /// A contract's id, nothing: its digest and standing.
    Contract,
    /// A folded name or alias, nothing: the holder.
    Name,
    /// A person, an address: its rank, counting from the oldest.
    Address,
    /// A holder, a class: true.
    Member,
    /// A holder, a switch: its value, unless that is a fixed default.
    Switch,
    /// A holder and its keyed switch, a key: its value.
    Entry,
    /// An owner, an asset: the count.
    Asset,
    /// A holder, an allowance: when it was used.
    Allowance,
    /// A holder or nothing, a timer or duty: when it is due.
    Timer,
    /// As `Timer`, for one that came due while its contract was suspended.
    Parked,
    /// A number, nothing: the intent.
    Intent,
    /// An intent's number, "objection" or "support" and a person: when it was given and withdrawn.
    Response,
    /// An intent's number, nothing: true until it is used or expires.
    Open,
    /// A Message-ID, a holder or "#" and an intent's number: true if the message was about it.
    Thread,
    /// A number, nothing: the claim of error.
    Claim,
    /// A report, its entry's number: when it was published.
    Published,
    /// A person, nothing: the time and address of eir last public message.
    Posted,
}

/// A row's space, holder and name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Key(pub Space, pub String, pub String);

/// A change to one row. Null is no row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effect {
    pub key: Key,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub before: Value,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub after: Value,
    /// What no row meant at the time.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub default: Value,
    #[serde(default, skip_serializing_if = "Audience::is_nobody")]
    pub audience: Audience,
}

/// Who is shown an effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Audience {
    /// It is bookkeeping.
    #[default]
    Nobody,
    Holder,
    All,
}

impl Space {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn key(self, holder: &str, name: &str) -> Key {
        Key(self, holder.into(), name.into())
    }
}

impl Key {
    /// The holder and the switch, if this is an entry's row.
    pub fn entry_of(&self) -> Option<(&str, &str)> {
        self.1.split_once(SEPARATOR).filter(|_| self.0 == Space::Entry)
    }
}

impl Effect {
    pub fn old(&self) -> &Value {
        if self.before.is_null() { &self.default } else { &self.before }
    }

    /// As contracts are told of it.
    pub fn as_change(&self) -> Value {
        json!({ "holder": self.key.1, "name": self.key.2, "before": self.old(), "after": self.new_value() })
    }

    pub fn new_value(&self) -> &Value {
        if self.after.is_null() { &self.default } else { &self.after }
    }
}

impl Audience {
    fn is_nobody(&self) -> bool {
        *self == Self::Nobody
    }
}

/// One effect for each row that ends up changed, in the order of first change.
pub fn merged(effects: Vec<Effect>) -> Vec<Effect> {
    let mut places: HashMap<Key, usize> = HashMap::default();
    let mut merged: Vec<Effect> = Vec::new();
    for effect in effects {
        match places.get(&effect.key).and_then(|place| merged.get_mut(*place)) {
            Some(first) => first.after = effect.after,
            None => {
                places.insert(effect.key.clone(), merged.len());
                merged.push(effect);
            }
        }
    }
    merged.retain(|effect| effect.before != effect.after);
    merged
}
