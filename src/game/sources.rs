//! Finds out which rows a value is worked out from, by watching what its contract reads.

use super::{Game, Key, Owned, Space};
use crate::contract::{Given, Stop, Switch};
use anyhow::Result;
use serde_json::Value;
use std::collections::BTreeSet;

/// In a source, stands for every holder or every name.
pub const ANY: &str = "";

impl Switch {
    /// Whether code can give its value.
    fn is_computed(&self) -> bool {
        self.derived.is_some() || matches!(self.default, Some(Given::Computed(_)))
    }
}

impl Game {
    /// The rows that a switch's code reads for a holder whose switch is not set. A family's name stands for all
    /// its assets. If the code reads the clock, one source has `ANY` for both holder and name.
    pub fn sources(&self, holder: &str, switch: &Owned<Switch>) -> Result<BTreeSet<Key>> {
        if !switch.is_computed() {
            return Ok(BTreeSet::new());
        }
        // Building it would read rows too.
        self.rulebook()?;
        self.sources.replace(Some(BTreeSet::new()));
        let value = self.in_the_open(|| match switch.derived {
            Some(_) => self.value(holder, switch),
            None => self.default_value(holder, switch),
        });
        match (value, self.sources.take()) {
            (Err(Stop::Fault(error)), _) => Err(error),
            (_, sources) => Ok(sources.unwrap_or_default()),
        }
    }

    pub(super) fn note_source(&self, space: Space, holder: &str, name: &str) {
        if let Some(sources) = self.sources.borrow_mut().as_mut() {
            sources.insert(space.key(holder, name));
        }
    }

    /// The name and value of each row of a holder.
    pub(super) fn rows_of_holder(&self, space: Space, holder: &str) -> Result<Vec<(String, Value)>> {
        self.note_source(space, holder, ANY);
        self.records.of_holder(space, holder)
    }

    /// The holder and value of each row of a name.
    pub(super) fn rows_of_name(&self, space: Space, name: &str) -> Result<Vec<(String, Value)>> {
        self.note_source(space, ANY, name);
        self.records.of_name(space, name)
    }

    pub(super) fn rows_of_space(&self, space: Space) -> Result<Vec<(Key, Value)>> {
        self.note_source(space, ANY, ANY);
        self.records.of_space(space)
    }
}
