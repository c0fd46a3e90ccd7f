//! Which switches a holder has, and which values fit them.

use super::{Ledger, Writer};
use crate::contract::{Attempt, Stop, Switch, refused};
use crate::game::book::{Installed, LIST_OF, Owned, one_of};
use crate::game::model::{LARGEST_NUMBER, Space, written};
use crate::words::names::natural;
use anyhow::Result;
use serde_json::Value;
use std::rc::Rc;

impl Ledger {
    pub fn has_switch(&self, holder: &str, switch: &Owned<Switch>) -> Result<bool> {
        switch.of.as_ref().map_or(Ok(holder == switch.by.title), |class| self.is(holder, class))
    }

    /// The switch of that name which the holder has.
    pub fn switch_of(&self, holder: &str, name: &str) -> Result<Option<Rc<Owned<Switch>>>> {
        for switch in self.rulebook()?.switches_named(name) {
            if self.has_switch(holder, switch)? {
                return Ok(Some(switch.clone()));
            }
        }
        Ok(None)
    }

    /// As `switch_of` for a name that a person wrote, with the reason if there is none.
    pub fn switch_called(&self, holder: &str, name: &str) -> Attempt<Rc<Owned<Switch>>> {
        let book = self.rulebook()?;
        let (base, nomic) = book.split_nomic(name);
        let exact = nomic.map_or(base.clone(), |nomic| book.within(&base, nomic));
        match self.switch_of(holder, &exact)?.filter(|switch| !switch.internal) {
            Some(switch) => Ok(switch),
            None if book.switches_named(&exact).is_empty() => Err(book.no_such_switch(name)),
            None => Err(refused!("{holder} has no {name}")),
        }
    }

    pub fn check_readable(&self, switch: &Switch) -> Attempt<()> {
        match switch.private && self.is_in_the_open() {
            true => Err(Stop::unforeseeable("a private switch")),
            false => Ok(()),
        }
    }

    /// The value in its stored spelling, if it is of the type.
    pub fn checked(&self, switch: &Owned<Switch>, type_name: &str, value: Value) -> Attempt<Value> {
        let (book, name) = (self.rulebook()?, &switch.name);
        let wrong = |wanted: &str| Err(refused!("{name} is {wanted}, not {}", written(&value)));
        match (type_name, &value) {
            ("data", _) | ("flag", Value::Bool(_)) => Ok(value),
            ("flag", _) => wrong("true or false"),
            ("number" | "time" | "decimal", Value::Number(number))
                if number.is_i64() || type_name == "decimal" =>
            {
                let (min, max) =
                    (switch.min.unwrap_or(-LARGEST_NUMBER), switch.max.unwrap_or(LARGEST_NUMBER));
                match number.as_f64().unwrap_or(f64::NAN) {
                    number if number < min => wrong(&format!("at least {min}")),
                    number if number > max => wrong(&format!("at most {max}")),
                    _ => Ok(value),
                }
            }
            ("number" | "time", _) => wrong("a whole number"),
            ("decimal", _) => wrong("a number"),
            (_, Value::Array(items)) if type_name.starts_with(LIST_OF) => {
                let item_type = type_name.trim_start_matches(LIST_OF);
                items.iter().map(|item| self.checked(switch, item_type, item.clone())).collect()
            }
            _ if type_name.starts_with(LIST_OF) => wrong("a list"),
            ("text", Value::String(text)) => match &switch.values {
                Some(values) => one_of(values, text).map(Value::from),
                None => Ok(value),
            },
            (_, Value::String(text)) if book.words.contains_key(type_name) => {
                book.word(type_name, text).map(Value::from)
            }
            (class, Value::String(text)) => self.member(text, class).map(Value::from),
            _ => wrong("a name or text"),
        }
    }

    /// The holders whose switch of that name has been set.
    pub fn flipped(&self, switch: &Owned<Switch>) -> Result<Vec<String>> {
        let mut holders = Vec::new();
        for (holder, _) in self.rows_of_name(Space::Switch, &switch.name)? {
            if self.has_switch(&holder, switch)? {
                holders.push(holder);
            }
        }
        holders.sort_by(|left, right| natural(left, right));
        Ok(holders)
    }

    pub fn check_defaults(&self, contract: &Installed) -> Attempt<()> {
        let book = self.rulebook()?;
        for switch in book.switches.iter().filter(|switch| switch.by.id == contract.id) {
            let Some(default) = switch.fixed_default() else { continue };
            match self.checked(switch, switch.value_type(), default.clone()) {
                Err(Stop::Refused(why) | Stop::Held(why)) => {
                    return Err(refused!("{}: its default does not fit: {why}", switch.place));
                }
                other => drop(other?),
            }
        }
        Ok(())
    }
}

impl Writer {
    /// Resets the switches that a holder has by being in a class, and those that name it as a member.
    pub fn lapse_switches(&self, holder: &str, class: &str) -> Attempt<()> {
        for switch in self.ledger.rulebook()?.switches.iter().filter(|switch| switch.derived.is_none()) {
            let mut lapsing = Vec::new();
            if switch.of.as_deref() == Some(class) {
                lapsing.push(holder.to_owned());
                if switch.keyed {
                    self.clear_entries(holder, switch)?;
                }
            }
            if switch.value_type() == class {
                let rows = self.ledger.rows_of_name(Space::Switch, &switch.name)?;
                lapsing.extend(rows.into_iter().filter(|(_, value)| value == holder).map(|row| row.0));
            }
            for holder in lapsing {
                let key = Space::Switch.key(&holder, &switch.name);
                if self.ledger.has_switch(&holder, switch)? && !self.ledger.row(&key)?.is_null() {
                    // No contract's code runs here, so none can keep a player from leaving.
                    let default = switch.fixed_default().cloned().unwrap_or_default();
                    self.change(key, Value::Null, default, switch.audience())?;
                }
            }
        }
        Ok(())
    }
}
