//! An act as `nomicd read --json` prints it.

use crate::reading::english::{lots, payment};
use crate::reading::model::{Assets, Form, Glossary, Kind, Quantity, Reading, Stance};
use crate::reading::text::span::is;
use crate::reading::text::token::Prepared;
use serde_json::{Map, Value, json};

/// What `nomicd read --json` prints for one act.
pub fn summary(reading: &Reading) -> Value {
    let mut fields = Map::new();
    let mut put =
        |name: &str, value: Option<Value>| fields.extend(value.map(|value| (name.to_string(), value)));
    put("kind", Some(json!(reading.kind)));
    put("sure", Some(json!(reading.held_because().is_none())));
    put("text", Some(json!(reading.text)));
    put("doubt", reading.held_because().map(Value::from));
    put("suggestion", reading.suggestion.clone().map(Value::from));
    put("conditional", reading.condition.as_ref().map(|_| json!(true)));
    put("on_behalf", reading.on_behalf.clone().map(Value::from));
    put("times", reading.times.map(Value::from));
    if let Stance::Intend(terms) | Stance::Resolve { terms: Some(terms), .. } = &reading.stance {
        put("method", Some(json!(terms.method)));
        put("n", Some(terms.n.map_or(Value::Null, number)));
        put("action", Some(json!(reading.phrase)));
    } else if let Some(parse) = reading.parses.first() {
        for (slot, value) in &parse.slots {
            match slot.as_str() {
                "what" => {
                    goods(value, &reading.typed).into_iter().for_each(|(name, value)| put(name, Some(value)))
                }
                "text" => put("document", Some(json!(value))),
                "count" | "ai" | "ii" => put(slot, value.parse().ok().map(number)),
                _ => put(slot, Some(json!(value))),
            }
        }
    }
    if reading.kind == Kind::Spend && reading.parses.is_empty() {
        put("payment", payment::price(&reading.phrase).map(Value::from));
    }
    if let Some((field, owner)) = owner(reading) {
        fields.entry(field).or_insert(json!(owner));
    }
    Value::Object(fields)
}

/// Bo is the `to` of "I create 2 Coins in Bo's possession", and the `from` of "I destroy 2 of Bo's Coins".
fn owner(reading: &Reading) -> Option<(&'static str, &String)> {
    let parse = reading.parses.first()?;
    let [only] = reading.typed.slot(parse.slots.get("what")?).assets.as_deref()? else { return None };
    let owner = only.lot.owner.as_ref()?;
    match parse.form()? {
        Form::Create => Some(("to", owner)),
        Form::Transfer | Form::Destroy if !is(owner, "$possessives") => Some(("from", owner)),
        _ => None,
    }
}

fn goods(what: &str, typed: &Glossary) -> [(&'static str, Value); 2] {
    let (quantity, asset) = match typed.slot(what).assets.as_deref() {
        Some([Assets { lot, .. }]) => (lot.quantity, lot.asset.clone()),
        Some(_) => return [("quantity", Value::Null), ("asset", json!(what))],
        None => (lots::quantity(&Prepared::new(what).tokens()).0, what.into()),
    };
    let quantity = match quantity {
        Quantity::Count(count) => number(count),
        Quantity::Unstated if !asset.ends_with('s') || what.to_lowercase().starts_with("the ") => json!(1),
        _ => Value::Null,
    };
    [("quantity", quantity), ("asset", json!(asset))]
}

/// A whole number without its ".0".
fn number(value: f64) -> Value {
    if value.fract() == 0.0 && value.abs() < 1e15 { json!(value as i64) } else { json!(value) }
}

/// With how the act was read, for `--explain`.
pub fn explained(reading: &Reading) -> Value {
    let mut fields = summary(reading);
    if let (Value::Object(fields), Value::Object(trace)) = (&mut fields, json!(reading.trace)) {
        fields.extend(trace);
    }
    fields
}
