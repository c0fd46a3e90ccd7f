//! Keyed switches, which have an entry for each key. One voter's ballot is then one small row, however many vote.

use super::{Game, Key, Owned, Space};
use crate::contract::Switch;
use crate::words::names::natural;
use anyhow::Result;
use serde_json::{Value, json};

/// No name has one.
const SEPARATOR: char = '\t';

impl Key {
    /// The holder and the switch, if this is an entry's row.
    pub fn entry_of(&self) -> Option<(&str, &str)> {
        self.1.split_once(SEPARATOR).filter(|_| self.0 == Space::Entry)
    }
}

fn table(holder: &str, switch: &Switch) -> String {
    format!("{holder}{SEPARATOR}{}", switch.name)
}

impl Game {
    pub(super) fn entry(&self, holder: &str, switch: &Switch, key: &str) -> Result<Value> {
        self.row(&Space::Entry.key(&table(holder, switch), key))
    }

    /// Null removes it.
    pub(super) fn set_entry(&self, holder: &str, switch: &Switch, key: &str, value: Value) -> Result<()> {
        self.write(Space::Entry.key(&table(holder, switch), key), value)
    }

    /// Each `key` with its `value`, in the order of names.
    pub(super) fn entries(&self, holder: &str, switch: &Switch) -> Result<Value> {
        let mut rows = self.rows_of_holder(Space::Entry, &table(holder, switch))?;
        rows.sort_by(|left, right| natural(&left.0, &right.0));
        Ok(rows.into_iter().map(|(key, value)| json!({ "key": key, "value": value })).collect())
    }

    pub(super) fn clear_entries(&self, holder: &str, switch: &Switch) -> Result<()> {
        let rows = self.rows_of_holder(Space::Entry, &table(holder, switch))?;
        rows.iter().try_for_each(|(key, _)| self.set_entry(holder, switch, key, Value::Null))
    }

    /// Removes the entries of every holder that has it. Another contract's switch may share its name.
    pub(super) fn clear_keyed(&self, switch: &Owned<Switch>) -> Result<()> {
        for (key, _) in self.rows_of_space(Space::Entry)? {
            if let Some((holder, name)) = key.entry_of()
                && name == switch.name
                && self.has_switch(holder, switch)?
            {
                self.write(key, Value::Null)?;
            }
        }
        Ok(())
    }
}
