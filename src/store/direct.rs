//! Posts that came straight from their authors, while the list's copy is awaited.

use super::mail::{self, Stored};
use crate::words::time::Time;
use anyhow::Result;
use rusqlite::Connection;

pub fn add(conn: &Connection, mail: i64) -> Result<()> {
    Ok(conn.prepare_cached("INSERT INTO direct VALUES (?)")?.execute([mail]).map(drop)?)
}

/// Removes those that came up to a time, and gives them in order.
pub fn take_until(conn: &Connection, until: Time) -> Result<Vec<Stored>> {
    let mut delete = conn.prepare_cached(
        "DELETE FROM direct WHERE (SELECT time FROM mail WHERE id = direct.mail) <= ? RETURNING mail",
    )?;
    let mut numbers: Vec<i64> =
        delete.query_map([until.timestamp()], |row| row.get(0))?.collect::<Result<_, _>>()?;
    numbers.sort();
    numbers.into_iter().map(|number| mail::get(conn, number)).collect()
}
