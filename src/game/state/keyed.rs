//! Keyed switches, which have an entry for each key. One voter's ballot is then one small row, however many vote.

use super::{Ledger, Writer};
use crate::contract::Switch;
use crate::game::book::Owned;
use crate::game::model::{SEPARATOR, Space};
use crate::words::names::natural;
use anyhow::Result;
use serde_json::{Value, json};

impl Ledger {
    pub fn entry(&self, holder: &str, switch: &Switch, key: &str) -> Result<Value> {
        self.row(&Space::Entry.key(&table(holder, switch), key))
    }

    /// Each `key` with its `value`, in the order of names.
    pub fn entries(&self, holder: &str, switch: &Switch) -> Result<Value> {
        let mut rows = self.rows_of_holder(Space::Entry, &table(holder, switch))?;
        rows.sort_by(|left, right| natural(&left.0, &right.0));
        Ok(rows.into_iter().map(|(key, value)| json!({ "key": key, "value": value })).collect())
    }
}

impl Writer {
    /// Null removes it.
    pub fn set_entry(&self, holder: &str, switch: &Switch, key: &str, value: Value) -> Result<()> {
        self.write(Space::Entry.key(&table(holder, switch), key), value)
    }

    pub fn clear_entries(&self, holder: &str, switch: &Switch) -> Result<()> {
        let rows = self.ledger.rows_of_holder(Space::Entry, &table(holder, switch))?;
        rows.iter().try_for_each(|(key, _)| self.set_entry(holder, switch, key, Value::Null))
    }

    /// Removes the entries of every holder that has it. Another contract's switch may share its name.
    pub fn clear_keyed(&self, switch: &Owned<Switch>) -> Result<()> {
        for (key, _) in self.ledger.rows_of_space(Space::Entry)? {
            if let Some((holder, name)) = key.entry_of()
                && name == switch.name
                && self.ledger.has_switch(holder, switch)?
            {
                self.write(key, Value::Null)?;
            }
        }
        Ok(())
    }
}

fn table(holder: &str, switch: &Switch) -> String {
    format!("{holder}{SEPARATOR}{}", switch.name)
}
