//! Requests that wait for a reply from the address that they concern.

use super::Store;
use crate::words::time::{self, DAY, Time};
use anyhow::Result;
use rusqlite::OptionalExtension;

/// An expired request is kept this long, so that a late reply can be told why it did nothing.
const REMEMBERED: i64 = 60 * DAY;

pub struct Confirmation {
    pub token: String,
    pub address: String,
    /// In JSON.
    pub request: String,
    pub expires: Time,
}

/// `message_id` is that of the mail which asks.
pub fn add(store: &Store, confirmation: &Confirmation, message_id: &str, now: Time) -> Result<()> {
    store.conn.execute("DELETE FROM confirmation WHERE expires < ?", [now.timestamp() - REMEMBERED])?;
    let Confirmation { token, address, request, expires } = confirmation;
    let row = (token, message_id, address, request, expires.timestamp());
    store.conn.execute("INSERT INTO confirmation VALUES (?, ?, ?, ?, ?)", row)?;
    super::outbox::set_token(store, message_id, token)
}

/// By its token, or by the Message-ID of the mail that asked.
pub fn find(store: &Store, key: &str, address: &str) -> Result<Option<Confirmation>> {
    let mut select = store.conn.prepare_cached(
        "SELECT token, request, expires FROM confirmation WHERE (token = ?1 OR message_id = ?1) AND address = ?2",
    )?;
    let found = select.query_row([key, address], |row| {
        let expires = time::from_seconds(row.get(2)?);
        Ok(Confirmation { token: row.get(0)?, address: address.into(), request: row.get(1)?, expires })
    });
    Ok(found.optional()?)
}

/// The Message-ID of the mail that asked.
pub fn carrier(store: &Store, token: &str) -> Result<Option<String>> {
    let mut select = store.conn.prepare_cached("SELECT message_id FROM confirmation WHERE token = ?")?;
    Ok(select.query_row([token], |row| row.get(0)).optional()?)
}

pub fn remove(store: &Store, token: &str) -> Result<()> {
    store.conn.execute("DELETE FROM confirmation WHERE token = ?", [token])?;
    Ok(())
}
