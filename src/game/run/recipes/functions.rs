//! The functions that a formula has besides the services.

use super::Cook;
use super::formulas::{is_true, items};
use crate::contract::{Attempt, broken, refused};
use crate::game::model::{LARGEST_NUMBER, written};
use crate::words::names::{fold, is_form_of};
use serde_json::{Value, json};

#[rustfmt::skip]
pub const FUNCTIONS: &[&str] = &[
    "+", "-", "*", "/", "floor", "ceil", "round", "min", "max", "sum", "=", "<", "<=", ">", ">=", "not",
    "list", "count_to", "size", "among", "text", "mentions", "pick", "dice", "has", "gain", "lose", "put", "move",
];
/// So that a tenth of 30 is 3, and is not rounded up to 4.
const PRECISION: f64 = 1e9;
const MOST_DICE: i64 = 100;

/// Whatever is no number counts as 0.
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_default()
}

pub fn figure(number: f64) -> Attempt<Value> {
    let near = number.trunc() + (number.fract() * PRECISION).round() / PRECISION;
    match near {
        _ if !(-LARGEST_NUMBER..=LARGEST_NUMBER).contains(&near) => Err(refused!("{number} is out of range")),
        _ if near.fract() == 0.0 => Ok(json!(near as i64)),
        _ => Ok(json!(near)),
    }
}

impl Cook<'_> {
    pub(super) fn apply(&self, name: &str, args: &[Value]) -> Attempt<Value> {
        let numbers = || args.iter().cloned().flat_map(items).map(|item| number(&item));
        match (name, args) {
            ("+" | "sum", _) => figure(numbers().sum()),
            ("-", [left, right]) => figure(number(left) - number(right)),
            ("*", [left, right]) => figure(number(left) * number(right)),
            // An average of nobody is 0.
            ("/", [_, right]) if number(right) == 0.0 => figure(0.0),
            ("/", [left, right]) => figure(number(left) / number(right)),
            ("floor", [value]) => figure(number(value).floor()),
            ("ceil", [value]) => figure(number(value).ceil()),
            ("round", [value]) => figure(number(value).round()),
            ("min", _) => figure(numbers().reduce(f64::min).unwrap_or_default()),
            ("max", _) => figure(numbers().reduce(f64::max).unwrap_or_default()),
            ("=", [left, right]) => Ok((left == right).into()),
            ("<", [left, right]) => Ok((number(left) < number(right)).into()),
            ("<=", [left, right]) => Ok((number(left) <= number(right)).into()),
            (">", [left, right]) => Ok((number(left) > number(right)).into()),
            (">=", [left, right]) => Ok((number(left) >= number(right)).into()),
            ("not", [value]) => Ok((!is_true(value)).into()),
            ("list", _) => Ok(args.iter().cloned().flat_map(items).collect()),
            ("count_to", [last]) => Ok((1..=(number(last) as i64).min(super::MOST_TIMES)).collect()),
            ("size", [list]) => Ok(items(list.clone()).len().into()),
            ("among", [item, list]) => Ok(items(list.clone()).contains(item).into()),
            ("text", _) => Ok(args.iter().map(written).collect::<String>().into()),
            ("mentions", [Value::String(text), Value::String(noun)]) => {
                let noun = fold(noun);
                Ok(text
                    .split(|c: char| !c.is_alphanumeric())
                    .any(|word| is_form_of(&fold(word), &noun))
                    .into())
            }
            ("pick", [list, subject @ ..]) => self.pick(items(list.clone()), subject),
            ("dice", [count, sides, subject @ ..]) => self.dice(count, sides, subject),
            // A vacant office has nothing, and gets nothing.
            ("has" | "gain" | "lose" | "put" | "move", [Value::Null | Value::Bool(false), ..]) => {
                Ok(Value::Null)
            }
            ("move", [_, Value::Null | Value::Bool(false), ..]) => Ok(Value::Null),
            ("has", [Value::String(holder), Value::String(name)]) => self.has(holder, name),
            ("gain", [Value::String(holder), Value::String(name), amount]) => {
                self.shift(holder, name, number(amount))
            }
            ("lose", [Value::String(holder), Value::String(name), amount]) => {
                self.shift(holder, name, -number(amount))
            }
            ("put", [Value::String(holder), Value::String(name), value]) => self.put(holder, name, value),
            ("move", [Value::String(from), Value::String(to), Value::String(name), amount]) => {
                self.hand_over(from, to, name, number(amount))
            }
            _ if FUNCTIONS.contains(&name) => Err(broken!("`{name}` has the wrong arguments")),
            _ => self.serve(name, args),
        }
    }

    fn pick(&self, list: Vec<Value>, subject: &[Value]) -> Attempt<Value> {
        if list.len() < 2 {
            return Ok(list.into_iter().next().unwrap_or_default());
        }
        let drawn =
            self.serve("draw", &[&["pick".into(), list.iter().map(written).collect()], subject].concat())?;
        Ok(list
            .into_iter()
            .find(|item| drawn.get("result").is_some_and(|result| *result == written(item)))
            .unwrap_or_default())
    }

    fn dice(&self, count: &Value, sides: &Value, subject: &[Value]) -> Attempt<Value> {
        let count = count.as_i64().filter(|count| (0..=MOST_DICE).contains(count));
        let count = count.ok_or_else(|| refused!("at most {MOST_DICE} dice are rolled at once"))?;
        let args = [std::slice::from_ref(sides), subject].concat();
        figure((0..count).map(|_| Ok(number(&self.serve("roll", &args)?))).sum::<Attempt<f64>>()?)
    }
}
