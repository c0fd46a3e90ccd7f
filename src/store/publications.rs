//! The reports that have been published, and where each stands.

use crate::words::time::{self, Time};
use anyhow::Result;
use rusqlite::{Connection, Params, Row};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It waits for the officer's approval.
    Awaiting,
    Posted,
    /// A revision has taken its place.
    Revised,
    /// It was never approved.
    Withheld,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Published {
    pub entry: i64,
    pub report: String,
    /// The time as of which it speaks.
    pub time: Time,
    pub state: State,
    pub purpose: Option<String>,
    pub stale: bool,
    pub settled: bool,
    pub subject: String,
    pub body: String,
}

impl State {
    pub fn name(self) -> &'static str {
        match self {
            Self::Awaiting => "awaiting",
            Self::Posted => "posted",
            Self::Revised => "revised",
            Self::Withheld => "withheld",
        }
    }
}

fn select(conn: &Connection, filter: &str, params: impl Params) -> Result<Vec<Published>> {
    let read = |row: &Row| {
        Ok(Published {
            entry: row.get(0)?,
            report: row.get(1)?,
            time: time::from_seconds(row.get(2)?),
            state: serde_json::from_value(row.get::<_, String>(3)?.into())?,
            purpose: row.get(4)?,
            stale: row.get(5)?,
            settled: row.get(6)?,
            subject: row.get(7)?,
            body: row.get(8)?,
        })
    };
    conn.prepare_cached(&format!("SELECT * FROM publication {filter}"))?
        .query_and_then(params, read)?
        .collect()
}

pub fn put(conn: &Connection, published: &Published) -> Result<()> {
    let Published { entry, report, time, state, purpose, stale, settled, subject, body } = published;
    let mut replace = conn.prepare_cached("REPLACE INTO publication VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    replace.execute((
        entry,
        report,
        time.timestamp(),
        state.name(),
        purpose,
        stale,
        settled,
        subject,
        body,
    ))?;
    Ok(())
}

pub fn put_layout(conn: &Connection, entry: i64, blocks: &impl Serialize) -> Result<()> {
    conn.prepare_cached("REPLACE INTO layout VALUES (?, ?)")?
        .execute((entry, serde_json::to_string(blocks)?))?;
    Ok(())
}

pub fn layout<T: DeserializeOwned>(conn: &Connection, entry: i64) -> Result<Option<T>> {
    let mut select = conn.prepare_cached("SELECT blocks FROM layout WHERE entry = ?")?;
    select.query_and_then([entry], |row| super::records::json(row, 0))?.next().transpose()
}

pub fn get(conn: &Connection, entry: i64) -> Result<Option<Published>> {
    Ok(select(conn, "WHERE entry = ?", [entry])?.pop())
}

/// The last one of a report that went out, as of no later than `until`.
pub fn latest(conn: &Connection, report: &str, until: Time) -> Result<Option<Published>> {
    let filter = "WHERE report = ? AND time <= ? AND state = 'posted' ORDER BY time DESC, entry DESC LIMIT 1";
    Ok(select(conn, filter, (report, until.timestamp()))?.pop())
}

/// Those with an entry number above `entry`, oldest first.
pub fn after(conn: &Connection, entry: i64) -> Result<Vec<Published>> {
    select(conn, "WHERE entry > ? ORDER BY entry", [entry])
}

pub fn entries_after(conn: &Connection, entry: i64) -> Result<Vec<i64>> {
    let mut select = conn.prepare_cached("SELECT entry FROM publication WHERE entry > ? ORDER BY entry")?;
    Ok(select.query_map([entry], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn unsettled(conn: &Connection) -> Result<Vec<Published>> {
    select(conn, "WHERE NOT settled ORDER BY entry", [])
}

/// Says whether that is a change.
pub fn set_stale(conn: &Connection, entry: i64, stale: bool) -> Result<bool> {
    Ok(conn
        .prepare_cached("UPDATE publication SET stale = ?1 WHERE entry = ?2 AND stale != ?1")?
        .execute((stale, entry))?
        > 0)
}
