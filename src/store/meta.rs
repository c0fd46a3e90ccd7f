//! Single facts about the game.

use super::Store;
use crate::post::reference::token;
use crate::words::time::{self, Time};
use anyhow::{Context, Result};
use rusqlite::OptionalExtension;

pub const BEGAN: &str = "began";
pub const CLOCK: &str = "clock";
/// Present once `run` has been used: "rehearsal", or "live" from its first real use on.
pub const RUN: &str = "run";
pub const LIVE: &str = "live";
/// Followed by "id", "sealed" or "hidden".
pub const SEED: &str = "seed ";

pub fn get(store: &Store, name: &str) -> Result<Option<String>> {
    Ok(store
        .conn
        .prepare_cached("SELECT value FROM meta WHERE name = ?")?
        .query_row([name], |row| row.get(0))
        .optional()?)
}

pub fn set(store: &Store, name: &str, value: &str) -> Result<()> {
    store.conn.prepare_cached("REPLACE INTO meta VALUES (?, ?)")?.execute([name, value])?;
    Ok(())
}

/// Removes a fact, and gives it.
pub fn take(store: &Store, name: &str) -> Result<Option<String>> {
    let mut delete = store.conn.prepare_cached("DELETE FROM meta WHERE name = ? RETURNING value")?;
    Ok(delete.query_row([name], |row| row.get(0)).optional()?)
}

/// 256 random bits, in hex.
pub fn fresh_seed() -> Result<String> {
    Ok(token()? + &token()?)
}

pub fn time(store: &Store, name: &str) -> Result<Time> {
    let seconds = get(store, name)?.and_then(|text| text.parse().ok());
    seconds
        .map(time::from_seconds)
        .with_context(|| format!("the database has no time \"{name}\"; restore a backup"))
}

pub fn set_time(store: &Store, name: &str, time: Time) -> Result<()> {
    set(store, name, &time.timestamp().to_string())
}
