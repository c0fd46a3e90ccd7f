//! Switches: their types, defaults and changes.

use super::holders::point;
use super::{Audience, Game, Owned, Rulebook, Space};
use crate::contract::{Attempt, Given, Stop, Switch, broken, held, refused};
use crate::reading::model::{Glossary, Literal};
use crate::words::names::{fold, listed, natural, suggestion};
use anyhow::Result;
use serde_json::Value;
use std::rc::Rc;

pub(super) const PLAIN_TYPES: [&str; 6] = ["number", "decimal", "flag", "text", "time", "data"];
pub(super) const LIST_OF: &str = "list of ";
const LARGEST_NUMBER: f64 = 1e15;

/// A value as `show` gives it: a list is one string, or null if empty.
pub fn shown(value: &Value) -> Value {
    match value.as_array() {
        Some(items) if items.is_empty() => Value::Null,
        Some(items) => items.iter().map(written).collect::<Vec<_>>().join(", ").into(),
        None => value.clone(),
    }
}

/// A value in a sentence.
pub fn written(value: &Value) -> String {
    match shown(value) {
        Value::Null => "nothing".into(),
        Value::String(text) => text,
        other => other.to_string(),
    }
}

impl Owned<Switch> {
    /// As declared, or else as its default implies.
    pub fn value_type(&self) -> &str {
        match (&self.type_name, &self.default) {
            (Some(name), _) => name,
            (None, Some(Given::Fixed(Value::Number(number)))) if number.is_i64() => "number",
            (None, Some(Given::Fixed(Value::Number(_)))) => "decimal",
            (None, Some(Given::Fixed(Value::Bool(_)))) => "flag",
            _ if self.internal && self.values.is_none() => "data",
            _ => "text",
        }
    }

    pub fn is_public(&self) -> bool {
        matches!(self.audience(), Audience::All)
    }

    fn audience(&self) -> Audience {
        match (self.internal, self.private) {
            (true, _) => Audience::Nobody,
            (false, true) => Audience::Holder,
            (false, false) => Audience::All,
        }
    }
}

impl Rulebook {
    /// The value of `words` that `text` spells, or a refusal that lists them.
    pub(super) fn word(&self, words: &str, text: &str) -> Attempt<String> {
        let Some(words) = self.words.get(words) else {
            return Err(broken!("no words are called {words}"));
        };
        let alias = words.aliases.iter().find(|(alias, _)| fold(alias) == fold(text));
        one_of(&words.values, alias.map_or(text, |(_, value)| value))
    }
}

fn one_of(values: &[String], text: &str) -> Attempt<String> {
    let found = values
        .iter()
        .find(|value| *value == text)
        .or_else(|| values.iter().find(|value| fold(value) == fold(text)));
    found.cloned().ok_or_else(|| refused!("\"{text}\" is not one of {}", listed(values, "or")))
}

impl Game {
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

    pub fn value(&self, holder: &str, switch: &Owned<Switch>) -> Attempt<Value> {
        if switch.private && self.scene.borrow().in_the_open {
            return Err(held!("what happens next depends on a private switch"));
        }
        if switch.derived.is_some() {
            return self.without_effect(|| self.run(&switch.by, &switch.place, "derived", &[holder.into()]));
        }
        match self.row(&Space::Switch.key(holder, &switch.name))? {
            Value::Null => self.default_value(holder, switch),
            stored => Ok(stored),
        }
    }

    pub(super) fn default_value(&self, holder: &str, switch: &Owned<Switch>) -> Attempt<Value> {
        match &switch.default {
            Some(Given::Fixed(value)) => Ok(value.clone()),
            Some(Given::Computed(_)) => {
                self.without_effect(|| self.run(&switch.by, &switch.place, "default", &[holder.into()]))
            }
            None if switch.value_type().starts_with(LIST_OF) => Ok(Value::Array(Vec::new())),
            None => Ok(Value::Null),
        }
    }

    /// Null puts it back to its default.
    pub(super) fn set(&self, holder: &str, switch: &Owned<Switch>, value: Value) -> Attempt<()> {
        if switch.derived.is_some() {
            return Err(refused!("{} is worked out from other things, and cannot be set", switch.name));
        }
        let mut value =
            if value.is_null() { value } else { self.checked(switch, switch.value_type(), value)? };
        if switch.accepts.is_some() && !value.is_null() {
            let accepted = self.run(&switch.by, &switch.place, "accepts", &[value.clone(), holder.into()])?;
            if accepted != true {
                return Err(refused!("{} is not a possible value of {}", written(&value), switch.name));
            }
        }
        let default = self.default_value(holder, switch)?;
        // A computed default may move, and a value that was set must not follow it.
        if value == default && !matches!(switch.default, Some(Given::Computed(_))) {
            value = Value::Null;
        }
        Ok(self.change(Space::Switch.key(holder, &switch.name), value, default, switch.audience())?)
    }

    /// The value in its stored spelling, if it is of the type.
    pub(super) fn checked(&self, switch: &Owned<Switch>, type_name: &str, value: Value) -> Attempt<Value> {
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

    /// The value that a person's words stand for. `holder` finds a holder of a class by them.
    pub(super) fn parse_value(
        &self,
        switch: &Owned<Switch>,
        text: &str,
        typed: &Glossary,
        holder: &dyn Fn(&str, &str) -> Attempt<String>,
    ) -> Attempt<Value> {
        let is_listed = switch.values.iter().flatten().any(|value| fold(value) == fold(text));
        if typed.slot(text).literal == Some(Literal::Nothing) && !is_listed {
            return Ok(Value::Null);
        }
        let book = self.rulebook()?;
        let item = |type_name: &str, text: &str| -> Attempt<Value> {
            let text = text.trim();
            Ok(match (type_name, typed.slot(text).literal) {
                ("flag", Some(Literal::Flag(flag))) => flag.into(),
                ("time", _) => crate::words::time::parse(text).map_err(Stop::refused)?.timestamp().into(),
                ("number" | "decimal", Some(Literal::Number(spelled))) => {
                    number(text).or_else(|| number(&spelled.to_string())).unwrap_or_else(|| text.into())
                }
                ("number" | "decimal", _) => number(text).unwrap_or_else(|| text.into()),
                _ if book.has_class(type_name) => holder(text, type_name)?.into(),
                _ => text.into(),
            })
        };
        let value = match switch.value_type().strip_prefix(LIST_OF) {
            Some(type_name) => match &typed.slot(text).items {
                Some(items) if point(text).is_none() || !book.has_class(type_name) => {
                    items.iter().map(|text| item(type_name, text)).collect::<Attempt<_>>()?
                }
                _ => vec![item(type_name, text)?].into(),
            },
            None => item(switch.value_type(), text)?,
        };
        self.checked(switch, switch.value_type(), value)
    }

    /// As `parse_value`, for the words of an order or a contract, in which a holder goes by its name alone.
    pub(super) fn value_called(&self, switch: &Owned<Switch>, text: &str) -> Attempt<Value> {
        self.parse_value(switch, text, &self.glossary_of(text)?, &|name, class| self.member(name, class))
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

    /// Resets the switches that a holder has by being in a class, and those that name it as a member.
    pub(super) fn lapse_switches(&self, holder: &str, class: &str) -> Attempt<()> {
        for switch in self.rulebook()?.switches.iter().filter(|switch| switch.derived.is_none()) {
            let mut lapsing = Vec::new();
            if switch.of.as_deref() == Some(class) {
                lapsing.push(holder.to_owned());
                if switch.keyed {
                    self.clear_entries(holder, switch)?;
                }
            }
            if switch.value_type() == class {
                let rows = self.rows_of_name(Space::Switch, &switch.name)?;
                lapsing.extend(rows.into_iter().filter(|(_, value)| value == holder).map(|row| row.0));
            }
            for holder in lapsing {
                let key = Space::Switch.key(&holder, &switch.name);
                if self.has_switch(&holder, switch)? && !self.row(&key)?.is_null() {
                    // No contract's code runs here, so none can keep a player from leaving.
                    let default = if let Some(Given::Fixed(value)) = &switch.default {
                        value.clone()
                    } else {
                        Value::Null
                    };
                    self.change(key, Value::Null, default, switch.audience())?;
                }
            }
        }
        Ok(())
    }
}

impl Rulebook {
    pub(super) fn no_such_switch(self: &Rc<Self>, name: &str) -> Stop {
        let (book, written) = (self.clone(), name.to_owned());
        Stop::unknown_name(format!("no switch is called \"{name}\""), move || {
            let known = book.switches.iter().filter(|switch| !switch.internal);
            suggestion(&written, known.map(|switch| switch.name.as_str()))
        })
    }
}

pub(super) fn number(text: &str) -> Option<Value> {
    let number: f64 = text.trim().parse().ok().filter(|number: &f64| number.abs() <= LARGEST_NUMBER)?;
    Some(if number.fract() == 0.0 { (number as i64).into() } else { number.into() })
}
