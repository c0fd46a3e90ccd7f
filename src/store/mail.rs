//! Raw mail, which is never changed.

use super::Store;
use crate::words::time::{self, Time};
use anyhow::Result;
use rusqlite::Row;
use serde::{Deserialize, Serialize};

/// What kind of mail a message is.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Class {
    Public,
    Discussion,
    Private,
    /// Addressed to a public list, but not the list's copy.
    Direct,
    /// The daemon's own.
    Own,
    Automatic,
    Bounce,
    /// It came by no forum of the game, and is not for the daemon alone.
    Foreign,
    /// It came before the game began.
    Early,
    Unreadable,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stored {
    pub number: i64,
    /// Its stamp, which may be before the time at which it acted.
    pub time: Time,
    pub class: Class,
    pub message_id: String,
    pub address: String,
    pub proven: bool,
}

impl Class {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

const SELECT: &str = "SELECT id, time, class, message_id, address, proven FROM mail";

fn stored(row: &Row) -> Result<Stored> {
    Ok(Stored {
        number: row.get(0)?,
        time: time::from_seconds(row.get(1)?),
        class: serde_json::from_value(row.get::<_, String>(2)?.into())?,
        message_id: row.get(3)?,
        address: row.get(4)?,
        proven: row.get(5)?,
    })
}

/// Gives the message its number, unless it has one above 0.
pub fn add(store: &Store, mail: &Stored, raw: &[u8]) -> Result<i64> {
    let Stored { number, time, class, message_id, address, proven } = mail;
    let mut insert = store.conn.prepare_cached("INSERT INTO mail VALUES (nullif(?, 0), ?, ?, ?, ?, ?, ?)")?;
    Ok(insert.insert((number, time.timestamp(), class.name(), message_id, address, proven, raw))?)
}

pub fn get(store: &Store, number: i64) -> Result<Stored> {
    store
        .conn
        .prepare_cached(&format!("{SELECT} WHERE id = ?"))?
        .query_row([number], |row| Ok(stored(row)))?
}

pub fn raw(store: &Store, number: i64) -> Result<Vec<u8>> {
    Ok(store
        .conn
        .prepare_cached("SELECT raw FROM mail WHERE id = ?")?
        .query_row([number], |row| row.get(0))?)
}

/// Every copy with that Message-ID, oldest first.
pub fn copies(store: &Store, message_id: &str) -> Result<Vec<Stored>> {
    store
        .conn
        .prepare_cached(&format!("{SELECT} WHERE message_id = ? ORDER BY id"))?
        .query_and_then([message_id], stored)?
        .collect()
}

/// The other copies from the same address, oldest first.
pub fn twins(store: &Store, mail: &Stored) -> Result<Vec<Stored>> {
    store
        .conn
        .prepare_cached(&format!("{SELECT} WHERE message_id = ? AND id != ? AND address = ? ORDER BY id"))?
        .query_and_then((&mail.message_id, mail.number, &mail.address), stored)?
        .collect()
}

/// Newest first.
pub fn latest(store: &Store, class: Class, most: u32) -> Result<Vec<Stored>> {
    let mut select = store.conn.prepare(&format!("{SELECT} WHERE class = ? ORDER BY id DESC LIMIT ?"))?;
    select.query_and_then((class.name(), most), stored)?.collect()
}

/// The public posts from the same address that were stored after a message.
pub fn posts_after(store: &Store, mail: &Stored) -> Result<Vec<Stored>> {
    let filter = "WHERE id > ? AND address = ? AND class = 'public'";
    store
        .conn
        .prepare_cached(&format!("{SELECT} {filter}"))?
        .query_and_then((mail.number, &mail.address), stored)?
        .collect()
}

pub fn is_stored(store: &Store, message_id: &str, class: Class, raw: &[u8]) -> Result<bool> {
    // Binding `raw` would copy it, and there is seldom anything to compare it with.
    let mut select = store.conn.prepare_cached("SELECT raw FROM mail WHERE message_id = ? AND class = ?")?;
    let mut copies = select.query((message_id, class.name()))?;
    while let Some(copy) = copies.next()? {
        if copy.get_ref(0)? == rusqlite::types::ValueRef::Blob(raw) {
            return Ok(true);
        }
    }
    Ok(false)
}

pub fn each(store: &Store, mut visit: impl FnMut(Stored) -> Result<()>) -> Result<()> {
    store
        .conn
        .prepare(&format!("{SELECT} ORDER BY id"))?
        .query_and_then([], stored)?
        .try_for_each(|mail| visit(mail?))
}
