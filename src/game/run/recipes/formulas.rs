//! Works out a formula: its variables, and the forms that choose which arguments are worked out.

use super::{Cook, STEPS_A_CALL};
use crate::contract::{Attempt, Formula, RefusalCode, Stop, broken};
use serde_json::Value;

pub const FORMS: &[&str] = &["quote", "do", "if", "and", "or", "let", "each", "those", "all", "try"];
const BYTES_A_STEP: usize = 32;
/// Luau's allocator does not see a formula's values, so they have a limit of their own.
const MOST_BYTES: usize = 32 << 20;
/// Fixed, and not `size_of`, since a replay on another machine must stop in the same place.
const BYTES_A_VALUE: usize = 32;
const BYTES_A_TABLE: usize = 640;
const DEEPEST_FORMULA: usize = 128;
const DEEPEST_VALUE: usize = 8;

pub fn is_true(value: &Value) -> bool {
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
        // Through an event, a formula can come to be within itself.
        let depth = &self.turn.runner.formula_depth;
        if depth.get() >= DEEPEST_FORMULA {
            return Err(broken!("formulas call each other too deeply"));
        }
        let (outer, gathered) = (depth.replace(depth.get() + 1), self.gathered_bytes);
        let value = match formula {
            Value::String(text) if let Some(path) = text.strip_prefix('$') => {
                self.vm.spend(path.len() / BYTES_A_STEP).map(|()| self.variable(path))
            }
            Value::Array(list) if let [Value::String(name), args @ ..] = list.as_slice() => {
                self.vm.spend(STEPS_A_CALL).and_then(|()| self.call(name, args))
            }
            Value::Object(fields) => {
                let field = |(name, field): (&String, _)| Ok((name.clone(), self.gather(field)?));
                fields.iter().map(field).collect::<Attempt<_>>().map(Value::Object)
            }
            plain => Ok(plain.clone()),
        };
        depth.set(outer);
        self.gathered_bytes = gathered;
        let value = value?;
        self.vm.spend(weight(&value) / BYTES_A_STEP)?;
        Ok(value)
    }

    /// A value that stays in memory until the formula that it is part of is done.
    fn gather(&mut self, formula: &Formula) -> Attempt<Value> {
        let value = self.value(formula)?;
        self.make_room(&value)?;
        Ok(value)
    }

    fn make_room(&mut self, value: &Value) -> Attempt<()> {
        self.gathered_bytes += weight(value);
        self.check_memory()
    }

    fn check_memory(&self) -> Attempt<()> {
        match self.kept_bytes + self.gathered_bytes > MOST_BYTES {
            true => Err(broken!("its formulas took too much memory")),
            false => Ok(()),
        }
    }

    pub(super) fn holds(&mut self, formula: &Formula) -> Attempt<bool> {
        Ok(is_true(&self.value(formula)?))
    }

    /// "change.holder" is a field of the variable "change", and "what.1" the first item of "what".
    pub(super) fn variable(&self, path: &str) -> Value {
        let mut names = path.split('.');
        let whole = names.next().and_then(|name| self.variables.get(name));
        let part = whole.and_then(|whole| {
            names.try_fold(whole, |value, name| match value {
                Value::Array(items) => items.get(name.parse::<usize>().ok()?.checked_sub(1)?),
                _ => value.get(name),
            })
        });
        part.cloned().unwrap_or_default()
    }

    /// A loop could otherwise nest a value until it overflowed the stack.
    pub(super) fn keep(&mut self, variable: &str, value: Value) -> Attempt<()> {
        if is_deeper_than(&value, DEEPEST_VALUE) {
            return Err(broken!("the value of `{variable}` is too deeply nested"));
        }
        self.vm.spend(variable.len() / BYTES_A_STEP)?;
        self.kept_bytes += weight(&value);
        let former = self.variables.insert(variable.into(), value);
        self.kept_bytes = self.kept_bytes.saturating_sub(former.as_ref().map_or(0, weight));
        self.check_memory()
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
                for item in items(self.gather(list)?) {
                    self.keep(variable, item.clone())?;
                    let value = self.sequence(body)?;
                    match name {
                        "those" => results.extend(is_true(&value).then_some(item)),
                        "all" => self.make_room(&value).map(|()| results.push(value))?,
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
                let args = args.iter().map(|arg| self.gather(arg)).collect::<Attempt<Vec<_>>>()?;
                self.apply(name, &args)
            }
        }
    }
}

/// About what a value takes in memory.
fn weight(value: &Value) -> usize {
    let field = |(name, field): (&String, _)| name.len() + weight(field);
    BYTES_A_VALUE
        + match value {
            Value::String(text) => text.len(),
            Value::Array(items) => items.iter().map(weight).sum(),
            Value::Object(fields) => BYTES_A_TABLE + fields.iter().map(field).sum::<usize>(),
            _ => 0,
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
