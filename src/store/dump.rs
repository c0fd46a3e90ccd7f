//! The rows of the lesser tables, as an export carries them.

use super::Store;
use anyhow::{Context, Result, bail};
use rusqlite::types::Value as Sql;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

/// These have files of their own, follow from those, or describe one machine's mailbox.
const NEVER: [&str; 10] = [
    "intent_label",
    "mail",
    "journal",
    "verdict",
    "step",
    "state",
    "health",
    "inbox_seen",
    "inbox_cursor",
    "inbox_file",
];

/// The columns and rows that may be public. Anything not named here is private. `public` has the purposes that are.
const PUBLIC: [(&str, &str, &str); 7] = [
    ("meta", "name, value", "name IN ('began', 'clock', 'seed id')"),
    ("code", "digest, source, declared", "TRUE"),
    ("memo", "label, value", "TRUE"),
    (
        "publication",
        "entry, report, time, state, purpose, stale, settled, subject, body",
        "state IN ('posted', 'revised')",
    ),
    ("content", "id, bytes", "id IN (SELECT content FROM outbox WHERE purpose IN public AND NOT bulk)"),
    // A relay forum's members need not be players, and their addresses are their own affair.
    (
        "outbox",
        "id, message_id, purpose, iif(bulk, '', recipient) AS recipient, subject, bulk, queued, state, sent, head, content",
        "purpose IN public AND (state = 'sent' OR NOT bulk)",
    ),
    (
        "posting",
        "mail, list, returned, fault",
        "mail IN (SELECT id FROM outbox WHERE purpose IN public AND (state = 'sent' OR NOT bulk))",
    ),
];

#[derive(Debug, Serialize, Deserialize)]
pub struct Dumped {
    pub table: String,
    row: Map<String, Value>,
}

impl Dumped {
    pub fn text(&self, column: &str) -> &str {
        self.row.get(column).and_then(Value::as_str).unwrap_or_default()
    }
}

fn tables(store: &Store) -> Result<Vec<String>> {
    let mut select = store.conn.prepare_cached(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name",
    )?;
    let names: Vec<String> = select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    Ok(names.into_iter().filter(|name| !NEVER.contains(&name.as_str())).collect())
}

pub fn each_row(store: &Store, private: bool, mut visit: impl FnMut(Dumped) -> Result<()>) -> Result<()> {
    let mut public = super::outbox::purposes(store)?;
    public.retain(super::Purpose::is_public);
    let public = serde_json::to_string(&public)?;
    for table in tables(store)? {
        let (columns, filter) = match PUBLIC.iter().find(|(public, ..)| *public == table) {
            // The successor has not yet run it, and may want to rehearse.
            _ if private && table == "meta" => ("*", "name != 'run'"),
            _ if private => ("*", "TRUE"),
            Some((_, columns, filter)) => (*columns, *filter),
            None => continue,
        };
        let mut select = store.conn.prepare(&format!(
            "WITH public AS (SELECT value FROM json_each(?)) SELECT {columns} FROM {table} WHERE {filter}"
        ))?;
        let columns: Vec<String> = select.column_names().map(String::from).collect();
        let mut rows = select.query([&public])?;
        while let Some(row) = rows.next()? {
            let cell = |(index, column): (usize, &String)| Ok((column.clone(), to_json(row.get(index)?)));
            let row = columns.iter().enumerate().map(cell).collect::<Result<_>>()?;
            visit(Dumped { table: table.clone(), row })?;
        }
    }
    Ok(())
}

pub fn restore(store: &Store, Dumped { table, row }: &Dumped) -> Result<()> {
    let is_plain = |column: &String| column.chars().all(|c| c.is_ascii_lowercase() || c == '_');
    if !tables(store)?.contains(table) || !row.keys().all(is_plain) {
        bail!("this is not a row of any table");
    }
    let (columns, marks) = (
        row.keys().map(|column| format!("\"{column}\"")).collect::<Vec<_>>().join(", "),
        vec!["?"; row.len()].join(", "),
    );
    let values = row.values().map(to_sql).collect::<Result<Vec<_>>>()?;
    store
        .conn
        .prepare_cached(&format!("INSERT INTO {table} ({columns}) VALUES ({marks})"))?
        .execute(rusqlite::params_from_iter(values))?;
    Ok(())
}

fn to_json(value: Sql) -> Value {
    match value {
        Sql::Null => Value::Null,
        Sql::Integer(number) => number.into(),
        Sql::Real(number) => number.into(),
        Sql::Text(text) => text.into(),
        Sql::Blob(bytes) => json!({ "hex": hex::encode(bytes) }),
    }
}

fn to_sql(value: &Value) -> Result<Sql> {
    Ok(match value {
        Value::Null => Sql::Null,
        Value::Number(number) => {
            number.as_i64().map_or(Sql::Real(number.as_f64().unwrap_or_default()), Sql::Integer)
        }
        Value::String(text) => Sql::Text(text.clone()),
        other => Sql::Blob(hex::decode(
            other.get("hex").and_then(Value::as_str).context("a cell is of no known type")?,
        )?),
    })
}
