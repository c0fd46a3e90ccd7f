//! What mail each player has asked for, and the reminders that e has had.

use super::Store;
use crate::words::time::Time;
use anyhow::Result;
use rusqlite::OptionalExtension;

/// "all", "failures" or "off".
pub const RECEIPTS: &str = "receipts";
/// "on" or "off".
pub const REMINDERS: &str = "reminders";

pub fn get(store: &Store, person: &str, name: &str) -> Result<Option<String>> {
    let mut select =
        store.conn.prepare_cached("SELECT value FROM preference WHERE person = ? AND name = ?")?;
    Ok(select.query_row([person, name], |row| row.get(0)).optional()?)
}

pub fn set(store: &Store, person: &str, name: &str, value: &str) -> Result<()> {
    store.conn.execute("REPLACE INTO preference VALUES (?, ?, ?)", [person, name, value])?;
    Ok(())
}

pub fn persons_with(store: &Store, name: &str, value: &str) -> Result<Vec<String>> {
    let mut select = store
        .conn
        .prepare_cached("SELECT person FROM preference WHERE name = ? AND value = ? ORDER BY person")?;
    Ok(select.query_map([name, value], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Notes a reminder, and says whether it is the first of that window.
pub fn note_reminder(store: &Store, person: &str, window: &str, closes: Time, now: Time) -> Result<bool> {
    store.conn.prepare_cached("DELETE FROM reminder WHERE closes < ?")?.execute([now.timestamp()])?;
    let mut insert = store.conn.prepare_cached("INSERT OR IGNORE INTO reminder VALUES (?, ?, ?)")?;
    Ok(insert.execute((closes.timestamp(), person, window))? > 0)
}
