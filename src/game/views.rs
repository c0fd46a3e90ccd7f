//! The game as people ask to see it.

use super::holders::HOLDER;
use super::{Game, Owned, Space, shown};
use crate::contract::{Attempt, Code, Report, Stop};
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What `nomicd show` prints.
#[derive(Debug, Serialize)]
pub struct Profile {
    pub name: String,
    pub switches: BTreeMap<String, Value>,
    pub assets: BTreeMap<String, i64>,
    pub classes: Vec<String>,
}

impl Game {
    /// `with_private` is for the officer and the holder emself.
    pub fn profile(&self, name: &str, with_private: bool) -> Attempt<Profile> {
        let name = self.member(name, HOLDER)?;
        let mut switches = BTreeMap::new();
        for switch in self
            .rulebook()?
            .switches
            .iter()
            .filter(|switch| !switch.internal && (with_private || !switch.private))
        {
            if self.has_switch(&name, switch)? {
                let value = self.value(&name, switch)?;
                let time = value
                    .as_i64()
                    .filter(|_| switch.value_type() == "time")
                    .map(crate::words::time::from_seconds);
                switches.insert(
                    switch.name.clone(),
                    time.map_or_else(|| shown(&value), |time| crate::words::time::stamp(time).into()),
                );
            }
        }
        let assets =
            self.holdings(&name, None)?.into_iter().map(|holding| (holding.asset, holding.count)).collect();
        Ok(Profile { classes: self.classes_of(&name)?, name, switches, assets })
    }

    /// The classes that a holder has been enrolled in, and those that it was declared in.
    pub fn classes_of(&self, holder: &str) -> Result<Vec<String>> {
        let book = self.rulebook()?;
        let declared =
            book.classes.values().filter(|class| class.members.iter().any(|member| member == holder));
        let enrolled = self.rows_of_holder(Space::Member, holder)?.into_iter().map(|row| row.0);
        Ok(declared.map(|class| class.name.clone()).chain(enrolled).collect())
    }

    /// Any code that has ever been in force.
    pub fn code(&self, digest: &str) -> Result<Rc<Code>> {
        self.records.code(digest)
    }

    /// The sentences that contracts would have a new player try. It changes nothing.
    pub fn suggested_moves(&self, player: &str) -> Result<Vec<String>> {
        self.vm()?.forget();
        let answers = self
            .in_the_open(|| self.without_effect(|| self.emit("welcome", &json!({ "actor": player }), None)));
        match answers {
            Err(Stop::Fault(error)) => Err(error),
            answers => {
                let lists =
                    answers.unwrap_or_default().into_iter().map(serde_json::from_value::<Vec<String>>);
                Ok(lists.flatten().flatten().collect())
            }
        }
    }

    /// What a report's `data` gives. It changes nothing, and cannot read a private switch.
    pub fn report_data(&self, report: &Owned<Report>) -> Attempt<Value> {
        if report.data.is_none() {
            return Ok(Value::Null);
        }
        self.vm()?.forget();
        self.scene.borrow_mut().actor = None;
        self.in_the_open(|| self.without_effect(|| self.run(&report.by, &report.place, "data", &[])))
    }
}
