//! What a switch's declaration implies.

use super::{Owned, Rulebook};
use crate::contract::{Attempt, Given, Stop, Switch, broken, refused};
use crate::game::model::{Audience, shown};
use crate::words::names::{fold, folds_to, listed, suggestion};
use crate::words::time;
use serde_json::Value;
use std::rc::Rc;

pub const PLAIN_TYPES: [&str; 6] = ["number", "decimal", "flag", "text", "time", "data"];
pub const LIST_OF: &str = "list of ";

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

    /// One of its values as `show` gives it.
    pub fn show(&self, value: &Value) -> Value {
        let time = value.as_i64().filter(|_| self.value_type() == "time").map(time::from_seconds);
        time.map_or_else(|| shown(value), |time| time::stamp(time).into())
    }

    pub fn fixed_default(&self) -> Option<&Value> {
        if let Some(Given::Fixed(value)) = &self.default { Some(value) } else { None }
    }

    pub fn is_public(&self) -> bool {
        matches!(self.audience(), Audience::All)
    }

    pub fn audience(&self) -> Audience {
        match (self.internal, self.private) {
            (true, _) => Audience::Nobody,
            (false, true) => Audience::Holder,
            (false, false) => Audience::All,
        }
    }
}

impl Switch {
    /// Whether code can give its value.
    pub fn is_computed(&self) -> bool {
        self.derived.is_some() || matches!(self.default, Some(Given::Computed(_)))
    }
}

impl Rulebook {
    /// The value of `words` that `text` spells, or a refusal that lists them.
    pub fn word(&self, words: &str, text: &str) -> Attempt<String> {
        let Some(words) = self.words.get(words) else {
            return Err(broken!("no words are called {words}"));
        };
        let folded = fold(text);
        let alias = words.aliases.iter().find(|(alias, _)| folds_to(alias, &folded));
        one_of(&words.values, alias.map_or(text, |(_, value)| value))
    }

    pub fn no_such_switch(self: &Rc<Self>, name: &str) -> Stop {
        let (book, written) = (self.clone(), name.to_owned());
        Stop::unknown_name(format!("no switch is called \"{name}\""), move || {
            let known = book.switches.iter().filter(|switch| !switch.internal);
            suggestion(&written, known.map(|switch| switch.name.as_str()))
        })
    }
}

pub fn one_of(values: &[String], text: &str) -> Attempt<String> {
    let found = values.iter().find(|value| *value == text).or_else(|| {
        let folded = fold(text);
        values.iter().find(|value| folds_to(value, &folded))
    });
    found.cloned().ok_or_else(|| refused!("\"{text}\" is not one of {}", listed(values, "or")))
}
