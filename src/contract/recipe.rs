//! The declarative fields of an action, duty or listener: what it does, as data.
//! docs/authors/declaring.md has the format.

use super::Place;
use serde::de::Error;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const FIELDS: [&str; 11] =
    ["applies", "requires", "times", "limit", "costs", "payee", "each", "takes", "gives", "sets", "does"];

/// A plain value, a variable such as "$actor", or a list of a function's name and its arguments.
pub type Formula = Value;

/// In the order of doing.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Recipe {
    /// Those of its declaration.
    pub name: String,
    pub place: Place,
    /// Unless it holds, the sentence or the event is not meant for this declaration.
    pub applies: Option<Formula>,
    pub requires: Vec<Requirement>,
    /// How many rounds one act is. Each uses up the limit, and adds to the price.
    pub times: Option<Formula>,
    pub limit: Option<Formula>,
    pub costs: BTreeMap<String, Formula>,
    /// Who gets the price. With none, it is destroyed.
    pub payee: Option<Formula>,
    /// Whom the next three are for, if not the actor.
    pub each: Option<Formula>,
    pub takes: BTreeMap<String, Formula>,
    pub gives: BTreeMap<String, Formula>,
    pub sets: BTreeMap<String, Formula>,
    pub does: Vec<Formula>,
    /// Its declaration has an `act` or a `run`, which comes last.
    pub has_function: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Requirement {
    pub that: Formula,
    pub otherwise: Formula,
}

impl Recipe {
    /// Takes its fields out of a declaration, if that has any.
    pub(super) fn extract(declaration: &mut Map<String, Value>) -> serde_json::Result<Option<Self>> {
        let fields = FIELDS.iter().filter_map(|name| declaration.remove_entry(*name));
        let mut fields: Map<String, Value> = fields.collect();
        if fields.is_empty() {
            return Ok(None);
        }
        fields.extend(
            ["name", "place"]
                .iter()
                .filter_map(|name| Some((name.to_string(), declaration.get(*name)?.clone()))),
        );
        // Luau cannot tell an empty list from an empty table of fields.
        let given =
            fields.into_iter().filter(|(_, value)| value.as_array().is_none_or(|list| !list.is_empty()));
        let given: Map<String, Value> = given.collect();
        // Serde's own complaint would not name the field.
        let is_wrong =
            |(name, value): &(&String, &Value)| Self::deserialize(json!({ *name: value })).is_err();
        if let Some((name, _)) = given.iter().find(is_wrong) {
            return Err(Error::custom(format!("`{name}` must be {}", shape_of(name))));
        }
        Self::deserialize(Value::Object(given)).map(Some)
    }

    /// The name of each function that its formulas call, or else what stands in a name's place.
    pub fn functions(&self) -> Vec<&Value> {
        let required = self.requires.iter().flat_map(|required| [&required.that, &required.otherwise]);
        let single = [&self.times, &self.limit, &self.payee, &self.each, &self.applies].into_iter().flatten();
        let named =
            [&self.costs, &self.takes, &self.gives, &self.sets].into_iter().flat_map(BTreeMap::values);
        let mut formulas: Vec<&Formula> = required.chain(single).chain(named).chain(&self.does).collect();
        let mut functions = Vec::new();
        while let Some(formula) = formulas.pop() {
            match formula {
                Value::Array(list) if let Some((name, arguments)) = list.split_first() => {
                    functions.push(name);
                    formulas.extend(arguments.iter().filter(|_| name != "quote"));
                }
                Value::Object(fields) if fields.get("function") == Some(&true.into()) => {
                    functions.push(formula)
                }
                Value::Object(fields) => formulas.extend(fields.values()),
                _ => {}
            }
        }
        functions
    }
}

fn shape_of(field: &str) -> &'static str {
    match field {
        "name" => "text",
        "requires" => "a list of { that = ..., otherwise = ... }",
        "does" => "a list of formulas",
        _ => "a table of formulas, each under the name of an asset or switch",
    }
}
