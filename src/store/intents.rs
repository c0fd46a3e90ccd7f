//! The index of open intents, which follows from the state.

use super::Store;
use super::records::json;
use crate::game::intents::Intent;
use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};

/// Call it when an intent changes, opens or closes.
pub(super) fn index(conn: &Connection, number: &str) -> Result<()> {
    let mut select = conn.prepare_cached(
        "SELECT value FROM state WHERE space = 'intent' AND holder = ?1
         AND EXISTS (SELECT 1 FROM state WHERE space = 'open' AND holder = ?1)",
    )?;
    let open: Option<Intent> = select.query_and_then([number], |row| json(row, 0))?.next().transpose()?;
    conn.prepare_cached("DELETE FROM intent_label WHERE intent = ?")?.execute([number])?;
    for label in open.iter().flat_map(Intent::labels) {
        conn.prepare_cached("INSERT INTO intent_label VALUES (?, ?)")?.execute([&label, number])?;
    }
    Ok(())
}

pub(super) fn index_all(conn: &Connection) -> Result<()> {
    let mut select = conn.prepare("SELECT holder FROM state WHERE space = 'open'")?;
    let numbers: Vec<String> = select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?;
    numbers.iter().try_for_each(|number| index(conn, number))
}

pub(super) fn labelled(store: &Store, label: &str, most: u32) -> Result<Vec<u64>> {
    let mut select = store.conn.prepare_cached("SELECT intent FROM intent_label WHERE label = ? LIMIT ?")?;
    select.query_and_then((label, most), |row| Ok(row.get::<_, i64>(0)?.try_into()?))?.collect()
}

/// It leaps from label to label, and does not read each one's intents.
pub(super) fn labels(store: &Store, start: &str) -> Result<Vec<String>> {
    let mut next =
        store.conn.prepare_cached("SELECT label FROM intent_label WHERE label > ? ORDER BY label LIMIT 1")?;
    let mut labels: Vec<String> = Vec::new();
    loop {
        let last = labels.last().map_or(start, String::as_str);
        match next.query_row([last], |row| row.get::<_, String>(0)).optional()? {
            Some(label) if label.starts_with(start) => labels.push(label),
            _ => return Ok(labels),
        }
    }
}
