//! Works out a formula: its variables, and the forms that choose which arguments are worked out.

use super::Cook;
use crate::contract::{Attempt, Formula, RefusalCode, Stop, broken};
use crate::game::model::bytes_in;
use serde_json::Value;

pub const FORMS: &[&str] = &["quote", "do", "if", "and", "or", "let", "each", "those", "all", "try"];
const STEPS_A_CALL: usize = 10;
const BYTES_A_STEP: usize = 16;
const DEEPEST_VALUE: usize = 8;

fn is_true(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Bool(false))
}

/// Nothing is an empty list, and any other single value is a list of itself.
pub fn items(value: Value) -> Vec<Value> {
    match value {
        Value::Array(items) => items,
        _ if is_true(&value) => vec![value],
        _ => Vec::new(),
    }
}

impl Cook<'_> {
    pub(super) fn value(&mut self, formula: &Formula) -> Attempt<Value> {
        let value = match formula {
            Value::String(text) if let Some(path) = text.strip_prefix('$') => self.variable(path),
            Value::Array(list) if let [Value::String(name), args @ ..] = list.as_slice() => {
                self.vm.spend(STEPS_A_CALL)?;
                self.call(name, args)?
            }
            Value::Object(fields) => {
                let field = |(name, field): (&String, _)| Ok((name.clone(), self.value(field)?));
                Value::Object(fields.iter().map(field).collect::<Attempt<_>>()?)
            }
            plain => plain.clone(),
        };
        self.vm.spend(1 + bytes_in(&value) / BYTES_A_STEP)?;
        Ok(value)
    }

    pub(super) fn holds(&mut self, formula: &Formula) -> Attempt<bool> {
        Ok(is_true(&self.value(formula)?))
    }

    /// "change.holder" is a field of the variable "change".
    pub(super) fn variable(&self, path: &str) -> Value {
        let mut names = path.split('.');
        let whole = names.next().and_then(|name| self.variables.get(name));
        names.fold(whole, |value, field| value?.get(field)).cloned().unwrap_or_default()
    }

    /// A loop could otherwise nest a value until it overflowed the stack.
    fn keep(&mut self, variable: &str, value: Value) -> Attempt<()> {
        if is_deeper_than(&value, DEEPEST_VALUE) {
            return Err(broken!("the value of `{variable}` is too deeply nested"));
        }
        self.variables.insert(variable.into(), value);
        Ok(())
    }

    pub(super) fn sequence(&mut self, formulas: &[Formula]) -> Attempt<Value> {
        formulas.iter().try_fold(Value::Null, |_, formula| self.value(formula))
    }

    fn call(&mut self, name: &str, args: &[Formula]) -> Attempt<Value> {
        match (name, args) {
            ("quote", [value]) => Ok(value.clone()),
            ("do", _) => self.sequence(args),
            ("if", [condition, then, otherwise @ ..]) => match self.holds(condition)? {
                true => self.value(then),
                false => self.sequence(otherwise),
            },
            ("and" | "or", _) => {
                let mut value = Value::Bool(name == "and");
                for arg in args {
                    value = self.value(arg)?;
                    if is_true(&value) == (name == "or") {
                        break;
                    }
                }
                Ok(value)
            }
            ("let", [Value::String(variable), formula]) => {
                let value = self.value(formula)?;
                self.keep(variable, value)?;
                Ok(Value::Null)
            }
            ("each" | "those" | "all", [Value::String(variable), list, body @ ..]) => {
                let mut results = Vec::new();
                for item in items(self.value(list)?) {
                    self.keep(variable, item.clone())?;
                    let value = self.sequence(body)?;
                    match name {
                        "those" => results.extend(is_true(&value).then_some(item)),
                        "all" => results.push(value),
                        _ => {}
                    }
                }
                Ok(if name == "each" { Value::Null } else { results.into() })
            }
            ("try", _) => match self.turn.attempt(|| self.sequence(args)) {
                Err(Stop::Refused(why)) if why.code() != RefusalCode::OverBudget => {
                    self.serve("say", &[format!("{} has no effect here: {why}.", self.by.title).into()])
                }
                other => other,
            },
            _ if FORMS.contains(&name) => Err(broken!("`{name}` has the wrong arguments")),
            _ => {
                let args = args.iter().map(|arg| self.value(arg)).collect::<Attempt<Vec<_>>>()?;
                self.apply(name, &args)
            }
        }
    }
}

fn is_deeper_than(value: &Value, depth: usize) -> bool {
    let mut parts = value
        .as_array()
        .into_iter()
        .flatten()
        .chain(value.as_object().into_iter().flat_map(|fields| fields.values()));
    parts.any(|part| depth == 0 || is_deeper_than(part, depth - 1))
}
