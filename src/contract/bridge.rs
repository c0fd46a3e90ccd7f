//! Values between Luau and JSON, which is how the game holds them.

use mlua::{IntoLua, Lua, Value as Luau};
use serde_json::{Map, Value, json};

const DEEPEST: usize = 64;
/// One table can stand in many places, so a small value could unfold without end.
const MOST_BYTES: usize = 8 << 20;
/// Luau's numbers are exact up to here.
const LARGEST_EXACT: f64 = 9_007_199_254_740_992.0;

#[derive(Default)]
pub struct Unloader {
    /// Lets functions through, as markers.
    pub declaring: bool,
    /// About how much has been converted.
    pub bytes: usize,
}

impl Unloader {
    pub fn json(&mut self, value: &Luau) -> Result<Value, String> {
        self.convert(value, 0)
    }

    fn convert(&mut self, value: &Luau, depth: usize) -> Result<Value, String> {
        self.bytes += 32;
        if depth > DEEPEST || self.bytes > MOST_BYTES {
            return Err("a value is too large or too deeply nested".into());
        }
        Ok(match value {
            Luau::Nil => Value::Null,
            Luau::Boolean(flag) => Value::Bool(*flag),
            Luau::Integer(number) => number_from(*number as f64)?,
            Luau::Number(number) => number_from(*number)?,
            Luau::String(text) => {
                let text = text.to_str().map_or_else(|_| text.to_string_lossy(), |valid| valid.to_owned());
                self.bytes += text.len();
                Value::String(text)
            }
            Luau::Table(table) => self.table(table, depth + 1)?,
            Luau::Function(_) if self.declaring => json!({ "function": true }),
            other => return Err(format!("a {} cannot be stored or passed on", other.type_name())),
        })
    }

    fn table(&mut self, table: &mlua::Table, depth: usize) -> Result<Value, String> {
        let (mut items, mut fields) = (Vec::new(), Map::new());
        for pair in table.pairs::<Luau, Luau>() {
            let (key, value) = pair.map_err(|error| error.to_string())?;
            let value = self.convert(&value, depth)?;
            match key {
                Luau::String(key) => {
                    self.bytes += key.as_bytes().len();
                    fields.insert(key.to_string_lossy(), value);
                }
                Luau::Integer(position) => items.push((position, value)),
                _ => return Err("a table's keys must be text, or else count from 1".into()),
            }
        }
        items.sort_by_key(|(position, _)| *position);
        if items.is_empty() && !fields.is_empty() {
            Ok(Value::Object(fields))
        } else if fields.is_empty()
            && items.iter().zip(1..).all(|((position, _), wanted)| *position == wanted)
        {
            Ok(items.into_iter().map(|(_, value)| value).collect())
        } else {
            Err("a table must be a list with no gaps, or have only named fields".into())
        }
    }
}

fn number_from(number: f64) -> Result<Value, String> {
    if !number.is_finite() || number.abs() > LARGEST_EXACT {
        Err(format!("the number {number} is out of range"))
    } else if number.fract() == 0.0 {
        Ok(Value::from(number as i64))
    } else {
        Ok(Value::from(number))
    }
}

pub fn to_luau(lua: &Lua, value: &Value) -> mlua::Result<Luau> {
    Ok(match value {
        Value::Null => Luau::Nil,
        Value::Bool(flag) => Luau::Boolean(*flag),
        Value::Number(number) => Luau::Number(number.as_f64().unwrap_or_default()),
        Value::String(text) => Luau::String(lua.create_string(text)?),
        Value::Array(items) => {
            let table = lua.create_table_with_capacity(items.len(), 0)?;
            for (item, position) in items.iter().zip(1..) {
                put(lua, &table, position, item)?;
            }
            Luau::Table(table)
        }
        Value::Object(fields) => {
            let table = lua.create_table_with_capacity(0, fields.len())?;
            for (name, field) in fields {
                put(lua, &table, name.as_str(), field)?;
            }
            Luau::Table(table)
        }
    })
}

/// Text goes straight in, which spares making a handle for it.
fn put(lua: &Lua, table: &mlua::Table, key: impl IntoLua, value: &Value) -> mlua::Result<()> {
    match value {
        Value::String(text) => table.raw_set(key, text.as_str()),
        other => table.raw_set(key, to_luau(lua, other)?),
    }
}
