//! The members of a relay forum, and the posts that have not been passed on to them.

use super::Store;
use crate::post::reference::token;
use anyhow::Result;
use rusqlite::OptionalExtension;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Membership {
    /// E may post, and gets no posts until e does.
    Invited,
    Joined,
    /// E gets no posts until e posts again.
    Left,
    /// E cannot post.
    Removed,
}

impl Membership {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

pub fn get(store: &Store, address: &str) -> Result<Option<Membership>> {
    let mut select = store.conn.prepare_cached("SELECT state FROM member WHERE address = ?")?;
    let state: Option<String> = select.query_row([address], |row| row.get(0)).optional()?;
    Ok(state.map(|state| serde_json::from_value(state.into())).transpose()?)
}

pub fn set(store: &Store, address: &str, state: Membership) -> Result<()> {
    store
        .conn
        .prepare_cached(
            "INSERT INTO member VALUES (?1, ?2, ?3) ON CONFLICT (address) DO UPDATE SET state = ?3",
        )?
        .execute((address, token()?, state.name()))?;
    Ok(())
}

pub fn addresses(store: &Store) -> Result<Vec<String>> {
    let mut select = store.conn.prepare_cached("SELECT address FROM member ORDER BY address")?;
    Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn token_of(store: &Store, address: &str) -> Result<String> {
    store
        .conn
        .prepare_cached("INSERT OR IGNORE INTO member VALUES (?, ?, 'joined')")?
        .execute((address, token()?))?;
    Ok(store
        .conn
        .prepare_cached("SELECT token FROM member WHERE address = ?")?
        .query_row([address], |row| row.get(0))?)
}

pub fn address_of(store: &Store, token: &str) -> Result<Option<String>> {
    Ok(store
        .conn
        .query_row("SELECT address FROM member WHERE token = ?", [token], |row| row.get(0))
        .optional()?)
}

pub fn withhold(store: &Store, mail: i64) -> Result<()> {
    Ok(store.conn.execute("INSERT OR IGNORE INTO unrelayed VALUES (?)", [mail]).map(drop)?)
}

pub fn withheld(store: &Store) -> Result<Vec<i64>> {
    let mut select = store.conn.prepare_cached("SELECT mail FROM unrelayed ORDER BY mail")?;
    Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn release(store: &Store, mail: i64) -> Result<()> {
    Ok(store.conn.execute("DELETE FROM unrelayed WHERE mail = ?", [mail]).map(drop)?)
}
