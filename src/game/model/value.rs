//! A switch's value, to and from text.

use serde_json::Value;

pub const LARGEST_NUMBER: f64 = 1e15;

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

pub fn number(text: &str) -> Option<Value> {
    let number: f64 = text.trim().parse().ok().filter(|number: &f64| number.abs() <= LARGEST_NUMBER)?;
    Some(if number.fract() == 0.0 { (number as i64).into() } else { number.into() })
}

/// About what a value takes to store.
pub fn bytes_in(value: &Value) -> usize {
    match value {
        Value::Null => 0,
        Value::String(text) => text.len() + 3,
        Value::Array(items) => items.iter().map(|item| bytes_in(item) + 1).sum(),
        Value::Object(fields) => fields.iter().map(|(name, field)| name.len() + 4 + bytes_in(field)).sum(),
        _ => 8,
    }
}
