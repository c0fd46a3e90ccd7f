//! The members of a relay forum, and the posts that have not been passed on to them.

use super::outbox::token;
use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
        match self {
            Self::Invited => "invited",
            Self::Joined => "joined",
            Self::Left => "left",
            Self::Removed => "removed",
        }
    }
}

pub fn get(conn: &Connection, address: &str) -> Result<Option<Membership>> {
    let mut select = conn.prepare_cached("SELECT state FROM member WHERE address = ?")?;
    let state: Option<String> = select.query_row([address], |row| row.get(0)).optional()?;
    Ok(state.map(|state| serde_json::from_value(state.into())).transpose()?)
}

pub fn set(conn: &Connection, address: &str, state: Membership) -> Result<()> {
    conn.prepare_cached(
        "INSERT INTO member VALUES (?1, ?2, ?3) ON CONFLICT (address) DO UPDATE SET state = ?3",
    )?
    .execute((address, token()?, state.name()))?;
    Ok(())
}

pub fn addresses(conn: &Connection) -> Result<Vec<String>> {
    let mut select = conn.prepare_cached("SELECT address FROM member ORDER BY address")?;
    Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn token_of(conn: &Connection, address: &str) -> Result<String> {
    conn.prepare_cached("INSERT OR IGNORE INTO member VALUES (?, ?, 'joined')")?
        .execute((address, token()?))?;
    Ok(conn
        .prepare_cached("SELECT token FROM member WHERE address = ?")?
        .query_row([address], |row| row.get(0))?)
}

pub fn address_of(conn: &Connection, token: &str) -> Result<Option<String>> {
    Ok(conn.query_row("SELECT address FROM member WHERE token = ?", [token], |row| row.get(0)).optional()?)
}

pub fn withhold(conn: &Connection, mail: i64) -> Result<()> {
    Ok(conn.execute("INSERT OR IGNORE INTO unrelayed VALUES (?)", [mail]).map(drop)?)
}

pub fn withheld(conn: &Connection) -> Result<Vec<i64>> {
    let mut select = conn.prepare_cached("SELECT mail FROM unrelayed ORDER BY mail")?;
    Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn release(conn: &Connection, mail: i64) -> Result<()> {
    Ok(conn.execute("DELETE FROM unrelayed WHERE mail = ?", [mail]).map(drop)?)
}
