//! The ledger, with the values that contracts work out from it.

use super::Ledger;
use crate::contract::{Attempt, Given, Stop, Switch};
use crate::game::book::{HOLDER, LIST_OF, Owned};
use crate::game::model::{Key, Space};
use crate::game::state::intents::SETTINGS;
use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};

/// Runs the function in one field of a switch's declaration, and undoes whatever it changes.
pub trait Formulas {
    fn work_out(&self, switch: &Owned<Switch>, field: &str, holder: &str) -> Attempt<Value>;
}

#[derive(Clone)]
pub struct View {
    pub ledger: Rc<Ledger>,
    formulas: Weak<dyn Formulas>,
}

impl std::ops::Deref for View {
    type Target = Ledger;

    fn deref(&self) -> &Ledger {
        &self.ledger
    }
}

/// What `nomicd show` prints.
#[derive(Debug, Serialize)]
pub struct Profile {
    pub name: String,
    pub switches: BTreeMap<String, Value>,
    pub assets: BTreeMap<String, i64>,
    pub classes: Vec<String>,
}

impl View {
    pub fn new(ledger: Rc<Ledger>, formulas: Weak<dyn Formulas>) -> Self {
        Self { ledger, formulas }
    }

    fn work_out(&self, switch: &Owned<Switch>, field: &str, holder: &str) -> Attempt<Value> {
        self.formulas.upgrade().context("the game is closed")?.work_out(switch, field, holder)
    }

    pub fn value(&self, holder: &str, switch: &Owned<Switch>) -> Attempt<Value> {
        self.ledger.check_readable(switch)?;
        if switch.derived.is_some() {
            return self.work_out(switch, "derived", holder);
        }
        match self.ledger.row(&Space::Switch.key(holder, &switch.name))? {
            Value::Null => self.default_value(holder, switch),
            stored => Ok(stored),
        }
    }

    pub fn default_value(&self, holder: &str, switch: &Owned<Switch>) -> Attempt<Value> {
        match &switch.default {
            Some(Given::Fixed(value)) => Ok(value.clone()),
            Some(Given::Computed(_)) => self.work_out(switch, "default", holder),
            None if switch.value_type().starts_with(LIST_OF) => Ok(Value::Array(Vec::new())),
            None => Ok(Value::Null),
        }
    }

    /// The rows that a switch's code reads for a holder whose switch is not set. A family's name stands for all
    /// its assets. If the code reads the clock, one source has `ANY` for both holder and name.
    pub fn sources(&self, holder: &str, switch: &Owned<Switch>) -> Result<BTreeSet<Key>> {
        if !switch.is_computed() {
            return Ok(BTreeSet::new());
        }
        // Building it would read rows too.
        self.ledger.rulebook()?;
        self.sources.replace(Some(BTreeSet::new()));
        let value = self.ledger.in_the_open(|| match switch.derived {
            Some(_) => self.value(holder, switch),
            None => self.default_value(holder, switch),
        });
        match (value, self.sources.take()) {
            (Err(Stop::Fault(error)), _) => Err(error),
            (_, sources) => Ok(sources.unwrap_or_default()),
        }
    }

    /// `with_private` is for the officer and the holder emself.
    pub fn profile(&self, name: &str, with_private: bool) -> Attempt<Profile> {
        let name = self.ledger.member(name, HOLDER)?;
        let mut switches = BTreeMap::new();
        for switch in self
            .ledger
            .rulebook()?
            .switches
            .iter()
            .filter(|switch| !switch.internal && (with_private || !switch.private))
        {
            if self.ledger.has_switch(&name, switch)? {
                let value = match self.value(&name, switch) {
                    // A private contract's code must not keep the rest from being shown.
                    Err(Stop::Broken { .. } | Stop::Refused(_) | Stop::Held(_))
                        if !switch.by.status.authority =>
                    {
                        Value::Null
                    }
                    value => value?,
                };
                switches.insert(switch.name.clone(), switch.show(&value));
            }
        }
        let assets = self
            .ledger
            .holdings(&name, None)?
            .into_iter()
            .map(|holding| (holding.asset, holding.count))
            .collect();
        Ok(Profile { classes: self.ledger.classes_of(&name)?, name, switches, assets })
    }

    /// How many days a report must stand undoubted to ratify itself.
    pub fn ratifying_days(&self) -> Result<i64> {
        let setting = self.ledger.switch_of(SETTINGS, "Ratifying Days")?;
        let Some(setting) = setting.filter(|setting| setting.by.status.authority) else { return Ok(7) };
        Ok(self.value(SETTINGS, &setting).map_err(Stop::into_error)?.as_i64().unwrap_or(7))
    }
}
