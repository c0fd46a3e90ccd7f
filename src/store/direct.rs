//! Posts that came straight from their authors, while the list's copy is awaited.

use super::Store;
use super::mail::{self, Stored};
use crate::words::time::Time;
use anyhow::Result;

pub fn add(store: &Store, mail: i64) -> Result<()> {
    Ok(store.conn.prepare_cached("INSERT INTO direct VALUES (?)")?.execute([mail]).map(drop)?)
}

/// Removes those that came up to a time, and gives them in order.
pub fn take_until(store: &Store, until: Time) -> Result<Vec<Stored>> {
    let mut delete = store.conn.prepare_cached(
        "DELETE FROM direct WHERE (SELECT time FROM mail WHERE id = direct.mail) <= ? RETURNING mail",
    )?;
    let mut numbers: Vec<i64> =
        delete.query_map([until.timestamp()], |row| row.get(0))?.collect::<Result<_, _>>()?;
    numbers.sort();
    numbers.into_iter().map(|number| mail::get(store, number)).collect()
}
