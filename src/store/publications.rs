//! The reports that have been published, and where each stands.

use super::{Purpose, Store};
use crate::words::time::{self, Time};
use anyhow::Result;
use rusqlite::{Params, Row};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum State {
    /// It waits for the officer's approval.
    Awaiting,
    Posted,
    /// A revision has taken its place.
    Revised,
    /// It was never approved.
    Withheld,
}

#[derive(Clone, Debug, Serialize)]
pub struct Published {
    pub entry: i64,
    pub report: String,
    /// The time as of which it speaks.
    pub time: Time,
    pub state: State,
    pub purpose: Option<Purpose>,
    pub stale: bool,
    pub settled: bool,
    pub subject: String,
    pub body: String,
}

impl State {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

fn select(store: &Store, filter: &str, params: impl Params) -> Result<Vec<Published>> {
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
    store
        .conn
        .prepare_cached(&format!("SELECT * FROM publication {filter}"))?
        .query_and_then(params, read)?
        .collect()
}

pub fn put(store: &Store, published: &Published) -> Result<()> {
    let Published { entry, report, time, state, purpose, stale, settled, subject, body } = published;
    let mut replace =
        store.conn.prepare_cached("REPLACE INTO publication VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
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

pub fn put_layout(store: &Store, entry: i64, blocks: &impl Serialize) -> Result<()> {
    store
        .conn
        .prepare_cached("REPLACE INTO layout VALUES (?, ?)")?
        .execute((entry, serde_json::to_string(blocks)?))?;
    Ok(())
}

pub fn layout<T: DeserializeOwned>(store: &Store, entry: i64) -> Result<Option<T>> {
    let mut select = store.conn.prepare_cached("SELECT blocks FROM layout WHERE entry = ?")?;
    select.query_and_then([entry], |row| super::records::json(row, 0))?.next().transpose()
}

pub fn get(store: &Store, entry: i64) -> Result<Option<Published>> {
    Ok(select(store, "WHERE entry = ?", [entry])?.pop())
}

/// The last one of a report that went out, as of no later than `until`.
pub fn latest(store: &Store, report: &str, until: Time) -> Result<Option<Published>> {
    let filter = "WHERE report = ? AND time <= ? AND state = 'posted' ORDER BY time DESC, entry DESC LIMIT 1";
    Ok(select(store, filter, (report, until.timestamp()))?.pop())
}

/// Those with an entry number above `entry`, oldest first.
pub fn after(store: &Store, entry: i64) -> Result<Vec<Published>> {
    select(store, "WHERE entry > ? ORDER BY entry", [entry])
}

pub fn entries_after(store: &Store, entry: i64) -> Result<Vec<i64>> {
    let mut select =
        store.conn.prepare_cached("SELECT entry FROM publication WHERE entry > ? ORDER BY entry")?;
    Ok(select.query_map([entry], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

/// Both times are included.
pub fn between(store: &Store, since: Time, until: Time) -> Result<Vec<Published>> {
    select(store, "WHERE time BETWEEN ? AND ? ORDER BY time, entry", [since.timestamp(), until.timestamp()])
}

pub fn stale(store: &Store) -> Result<Vec<Published>> {
    select(store, "WHERE stale AND state = 'posted' ORDER BY time, entry", [])
}

pub fn unsettled(store: &Store) -> Result<Vec<Published>> {
    select(store, "WHERE NOT settled ORDER BY entry", [])
}

/// Says whether that is a change.
pub fn set_stale(store: &Store, entry: i64, stale: bool) -> Result<bool> {
    Ok(store
        .conn
        .prepare_cached("UPDATE publication SET stale = ?1 WHERE entry = ?2 AND stale != ?1")?
        .execute((stale, entry))?
        > 0)
}
