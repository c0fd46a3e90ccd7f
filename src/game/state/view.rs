//! The ledger, with the values that contracts work out from it.

use super::Ledger;
use crate::contract::{Attempt, Given, Place, Report, Stop, Switch};
use crate::game::book::{HOLDER, Installed, LIST_OF, Owned};
use crate::game::model::{Key, Space, written};
use crate::game::state::intents::SETTINGS;
use anyhow::{Context, Result};
use regex::{Captures, Regex};
use serde::Serialize;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::rc::{Rc, Weak};
use std::sync::LazyLock;

/// Runs one field of a declaration, and undoes whatever it changes.
pub trait Formulas {
    fn work_out(&self, by: &Installed, place: &Place, field: &str, args: &[Value]) -> Attempt<Value>;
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

    pub fn work_out(&self, by: &Installed, place: &Place, field: &str, args: &[Value]) -> Attempt<Value> {
        self.formulas.upgrade().context("the game is closed")?.work_out(by, place, field, args)
    }

    pub fn value(&self, holder: &str, switch: &Owned<Switch>) -> Attempt<Value> {
        self.ledger.check_readable(switch)?;
        for overriding in self.ledger.rulebook()?.overrides.iter().filter(|own| own.name == switch.name) {
            match self.work_out(&overriding.by, &overriding.place, "run", &[holder.into()])? {
                Value::Null => {}
                value => return Ok(value),
            }
        }
        if switch.derived.is_some() {
            return self.work_out(&switch.by, &switch.place, "derived", &[holder.into()]);
        }
        match self.ledger.row(&Space::Switch.key(holder, &switch.name))? {
            Value::Null => self.default_value(holder, switch),
            stored => Ok(stored),
        }
    }

    pub fn default_value(&self, holder: &str, switch: &Owned<Switch>) -> Attempt<Value> {
        match &switch.default {
            Some(Given::Fixed(value)) => Ok(value.clone()),
            Some(Given::Computed(_)) => self.work_out(&switch.by, &switch.place, "default", &[holder.into()]),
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

    /// A contract's own words with its settings as they now are: "{Daily Moves}", or "*Daily Moves* (5)".
    pub fn with_figures(&self, contract: &Installed, text: &str) -> Result<String> {
        static NAMED: LazyLock<Option<Regex>> =
            LazyLock::new(|| Regex::new(r"\{([A-Z][\w ]*)\}|(\*([A-Z][\w\s]*)\*\s+)\(([\d.]+|none)\)").ok());
        let book = self.ledger.rulebook()?;
        let figure = |name: &str| {
            let settings =
                book.switches_named(name).iter().filter(|switch| switch.setting && switch.is_public());
            let setting = settings.min_by_key(|setting| setting.by.id != contract.id)?;
            let value = self.value(&setting.by.title, setting).ok()?;
            Some(if value.is_null() { "none".into() } else { written(&value) })
        };
        let present = |found: &Captures| {
            let part = |group| found.get(group).map(|part| part.as_str());
            let stated = || Some(format!("{}({})", part(2)?, figure(part(3)?)?));
            part(1).and_then(figure).or_else(stated).unwrap_or_else(|| part(0).unwrap_or_default().into())
        };
        Ok(NAMED.as_ref().map_or(text.into(), |named| named.replace_all(text, present).into()))
    }

    /// Whether a report is to be published when its time comes.
    pub fn is_wanted(&self, report: &Owned<Report>) -> Result<bool> {
        let Some(flag) = &report.when else { return Ok(true) };
        Ok(self.ledger.row(&Space::Switch.key(&report.by.title, flag))? == true)
    }

    /// How many days a report must stand undoubted to ratify itself.
    pub fn ratifying_days(&self) -> Result<i64> {
        let setting = self.ledger.switch_of(SETTINGS, "Ratifying Days")?;
        let Some(setting) = setting.filter(|setting| setting.by.status.authority) else { return Ok(7) };
        Ok(self.value(SETTINGS, &setting).map_err(Stop::into_error)?.as_i64().unwrap_or(7))
    }
}
