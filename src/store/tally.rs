//! What has been sent today, counted against the caps. Days are UTC.

use super::Store;
use crate::words::time::{DAY, Time};
use anyhow::Result;
use rusqlite::OptionalExtension;

pub fn get(store: &Store, name: &str, now: Time) -> Result<u32> {
    let mut select = store.conn.prepare_cached("SELECT count FROM tally WHERE day = ? AND name = ?")?;
    Ok(select.query_row((now.timestamp() / DAY, name), |row| row.get(0)).optional()?.unwrap_or(0))
}

/// Counts one more, and gives the new count.
pub fn add(store: &Store, name: &str, now: Time) -> Result<u32> {
    let day = now.timestamp() / DAY;
    store.conn.prepare_cached("DELETE FROM tally WHERE day < ?")?.execute([day])?;
    let sql =
        "INSERT INTO tally VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET count = count + 1 RETURNING count";
    Ok(store.conn.prepare_cached(sql)?.query_row((day, name), |row| row.get(0))?)
}
