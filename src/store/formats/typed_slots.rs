//! Format 1 kept only the words in a reading's slots. Here they are typed, once.

use crate::contract::Declarations;
use crate::game::{Entry, Opening, Order, Verdict};
use crate::reading::{English, Lexicon, Reader, Reading, Shape, SlotType};
use crate::store::records::json;
use anyhow::Result;
use rusqlite::Connection;
use serde::{Serialize, de::DeserializeOwned};
use std::sync::Arc;

pub(super) fn add(conn: &Connection) -> Result<()> {
    let lexicon = every_pattern(conn)?;
    let type_all = |readings: &mut [Reading]| readings.iter_mut().for_each(|one| lexicon.type_slots(one));
    let type_verdict = |verdict: &mut Verdict| {
        if let Verdict::Restate { readings, .. } = verdict {
            type_all(readings);
        }
    };
    let mut values = Vec::new();
    rewrite(conn, ["journal", "id", "body"], "kind IN ('post', 'orders', 'ruling')", |number, entry| {
        match entry {
            Entry::Post(post) => type_all(Arc::make_mut(&mut post.readings)),
            Entry::Ruling { verdicts, .. } => {
                verdicts.iter_mut().for_each(|(_, verdict)| type_verdict(verdict))
            }
            Entry::Orders { orders, .. } => {
                for (order, position) in orders.iter_mut().zip(1..) {
                    match order {
                        Order::Open(Opening::Intent(intent)) => {
                            intent.typed = lexicon.glossary_of(&intent.parses)
                        }
                        Order::Set { value, .. } => {
                            values.push((format!("{number}.{position}"), value.clone()))
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    })?;
    for (step, words) in values {
        let glossary = serde_json::to_string(&English.glossary(&words))?;
        conn.prepare_cached("INSERT INTO glossary VALUES (?, ?, ?)")?.execute([&step, &words, &glossary])?;
    }
    rewrite(
        conn,
        ["verdict", "ruling || '.' || position", "body"],
        "body ->> 'verdict' = 'restate'",
        |_, verdict| type_verdict(verdict),
    )?;
    rewrite(conn, ["memo", "label", "value"], "label GLOB 'clauses|*'", |_, readings: &mut Vec<Reading>| {
        type_all(readings)
    })
}

/// The verbs of all the code that the game has ever had. Only names and assets need typing.
fn every_pattern(conn: &Connection) -> Result<Lexicon> {
    let mut select = conn.prepare("SELECT source ->> 'id', declared FROM code")?;
    let rows = select.query_and_then([], |row| Ok((row.get(0)?, json(row, 1)?)))?;
    let codes: Vec<(String, Declarations)> = rows.collect::<Result<_>>()?;
    let is_asset = |name: &str| codes.iter().flat_map(|code| &code.1.assets).any(|asset| asset.name == name);
    let shape_of = |type_name: &str| match type_name.into() {
        SlotType::Assets => Shape::Assets,
        SlotType::Declared(_) if is_asset(type_name) => Shape::Assets,
        SlotType::Declared(_) => Shape::Name,
        _ => Shape::Words,
    };
    let mut lexicon = Lexicon::default();
    for (id, declared) in &codes {
        for verb in declared.actions.iter().chain(&declared.instructions) {
            // Code with a bad pattern was never installed, so no reading has its verbs.
            verb.patterns()
                .for_each(|said| drop(lexicon.add(&format!("{id}/{}", verb.name), said, &shape_of)));
        }
    }
    Ok(lexicon)
}

/// Changes the JSON in a column, one row at a time. `change` is given the row's key.
fn rewrite<T: Serialize + DeserializeOwned>(
    conn: &Connection,
    [table, key, column]: [&str; 3],
    filter: &str,
    mut change: impl FnMut(&str, &mut T),
) -> Result<()> {
    let mut keys = conn.prepare(&format!("SELECT CAST({key} AS TEXT) FROM {table} WHERE {filter}"))?;
    let mut select = conn.prepare(&format!("SELECT {column} FROM {table} WHERE {key} = ?"))?;
    let mut update = conn.prepare(&format!("UPDATE {table} SET {column} = ? WHERE {key} = ?"))?;
    for key in keys.query_map([], |row| row.get(0))?.collect::<Result<Vec<String>, _>>()? {
        let mut value = select.query_row([&key], |row| Ok(json(row, 0)))??;
        change(&key, &mut value);
        update.execute([&serde_json::to_string(&value)?, &key])?;
    }
    Ok(())
}
