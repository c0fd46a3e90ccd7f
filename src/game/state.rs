//! The state of the game: keyed rows, changed only by effects.

use super::{Game, Ruled, Step};
use crate::contract::Code;
use crate::reading::model::Glossary;
use crate::words::time::Time;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;
use strum::IntoStaticStr;

const MOST_ROWS_CACHED: usize = 50_000;

/// What a row is. Its holder, name and value follow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Space {
    /// Nothing, "nomics": their names. Nothing, "chance": its source.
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
}

impl Space {
    pub fn name(self) -> &'static str {
        self.into()
    }

    pub fn key(self, holder: &str, name: &str) -> Key {
        Key(self, holder.into(), name.into())
    }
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

impl Audience {
    fn is_nobody(&self) -> bool {
        *self == Self::Nobody
    }
}

impl Effect {
    pub fn old(&self) -> &Value {
        if self.before.is_null() { &self.default } else { &self.before }
    }

    pub fn new_value(&self) -> &Value {
        if self.after.is_null() { &self.default } else { &self.after }
    }
}

/// Where the game is kept. Lists come in the order of their keys.
pub trait Records {
    fn get(&self, key: &Key) -> Result<Value>;
    fn put(&self, key: &Key, value: &Value) -> Result<()>;
    /// The name and value of each row of a holder.
    fn of_holder(&self, space: Space, holder: &str) -> Result<Vec<(String, Value)>>;
    /// The holder and value of each row of a name.
    fn of_name(&self, space: Space, name: &str) -> Result<Vec<(String, Value)>>;
    fn of_space(&self, space: Space) -> Result<Vec<(Key, Value)>>;
    /// The intents announced at or after a time.
    fn intents_since(&self, time: Time) -> Result<Vec<Value>>;
    /// The earliest time of any timer, and the timers due then.
    fn first_timers(&self) -> Result<Option<(Time, Vec<Key>)>>;

    fn code(&self, digest: &str) -> Result<Rc<Code>>;
    fn has_code(&self, digest: &str) -> Result<bool>;
    /// What replay must find again: numbers given out, results of chance, clauses as first read.
    fn memo(&self, label: &str) -> Result<Value>;
    fn keep_memo(&self, label: &str, value: &Value) -> Result<()>;
    /// As a memo, for the typing of some words in one step. It is kept apart, since they may be secret.
    fn glossary(&self, step: &str, words: &str) -> Result<Option<Glossary>>;
    fn keep_glossary(&self, step: &str, words: &str, glossary: &Glossary) -> Result<()>;
    /// "id", "sealed" or "hidden".
    fn seed(&self, name: &str) -> Result<String>;
    /// The verdicts in force on an act or entry, oldest first.
    fn verdicts(&self, subject: &str) -> Result<Vec<Ruled>>;
    /// How many runs of a duty have this id, or have it with "#" and their number added.
    fn runs(&self, id: &str) -> Result<i64>;
    fn record(&self, step: Step) -> Result<()>;
}

impl Game {
    pub(super) fn row(&self, key: &Key) -> Result<Value> {
        self.note_source(key.0, &key.1, &key.2);
        if let Some(value) = self.rows.borrow().get(key) {
            return Ok(value.clone());
        }
        let value = self.records.get(key)?;
        self.remember(key, &value);
        Ok(value)
    }

    /// A change that is only bookkeeping.
    pub(super) fn write(&self, key: Key, after: Value) -> Result<()> {
        self.change(key, after, Value::Null, Audience::Nobody)
    }

    pub(super) fn change(&self, key: Key, after: Value, default: Value, audience: Audience) -> Result<()> {
        let before = self.row(&key)?;
        if before != after {
            self.put(&key, &after)?;
            self.draft.borrow_mut().effects.push(Effect { key, before, after, default, audience });
        }
        Ok(())
    }

    pub fn undo(&self, effects: &[Effect]) -> Result<()> {
        effects.iter().rev().try_for_each(|effect| self.put(&effect.key, &effect.before))
    }

    fn put(&self, key: &Key, value: &Value) -> Result<()> {
        match key.0 {
            Space::Contract | Space::Game => self.rulebook_is_stale.set(true),
            Space::Timer => self.first_timer.set(None),
            Space::Name if let Some(names) = self.names.borrow_mut().as_mut().map(Rc::make_mut) => {
                match value.as_str() {
                    Some(holder) => names.insert(key.1.clone(), holder.into()),
                    None => names.remove(&key.1),
                };
            }
            _ => {}
        }
        if matches!(key.0, Space::Response | Space::Member | Space::Contract | Space::Name) {
            self.tallies.borrow_mut().clear();
        }
        self.remember(key, value);
        self.records.put(key, value)
    }

    /// The names as they are now, whatever happens to them later.
    pub(super) fn names(&self) -> Result<Rc<BTreeMap<String, String>>> {
        self.note_source(Space::Name, super::ANY, "");
        if let Some(names) = self.names.borrow().clone() {
            return Ok(names);
        }
        let rows = self.records.of_name(Space::Name, "")?.into_iter();
        let names = rows.filter_map(|(name, holder)| Some((name, holder.as_str()?.into()))).collect();
        Ok(self.names.borrow_mut().insert(Rc::new(names)).clone())
    }

    fn remember(&self, key: &Key, value: &Value) {
        let mut rows = self.rows.borrow_mut();
        if rows.len() >= MOST_ROWS_CACHED {
            rows.clear();
        }
        rows.insert(key.clone(), value.clone());
    }
}
