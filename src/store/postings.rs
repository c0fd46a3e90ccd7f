//! What became of the daemon's mail to lists.

use super::{Purpose, Store};
use crate::words::time::{self, Time};
use anyhow::Result;
use rusqlite::{Params, Row};
use serde::{Deserialize, Serialize};

/// One mail to a list. A long report is several.
#[derive(Clone, Debug)]
pub struct Posting {
    /// Its id in the outbox.
    pub mail: i64,
    pub list: String,
    pub purpose: Purpose,
    pub subject: String,
    pub sent: Option<Time>,
    /// The mail server would not take it, or the officer discarded it.
    pub is_abandoned: bool,
    /// When the list's copy came back.
    pub returned: Option<Time>,
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fault {
    /// The list says that it has held or refused it.
    Held,
    Bounced,
    Overdue,
}

fn select(store: &Store, filter: &str, params: impl Params) -> Result<Vec<Posting>> {
    let read = |row: &Row| {
        let moment =
            |column| row.get::<_, Option<i64>>(column).map(|seconds| seconds.map(time::from_seconds));
        Ok(Posting {
            mail: row.get(0)?,
            list: row.get(1)?,
            purpose: row.get(2)?,
            subject: row.get(3)?,
            sent: moment(4)?,
            is_abandoned: row.get(5)?,
            returned: moment(6)?,
            fault: serde_json::from_value(row.get::<_, Option<String>>(7)?.into())?,
        })
    };
    let sql = format!(
        "SELECT mail, list, purpose, subject, sent, state IN ('set aside', 'discarded'), returned, fault
         FROM posting JOIN outbox ON id = mail WHERE {filter} ORDER BY mail"
    );
    store.conn.prepare_cached(&sql)?.query_and_then(params, read)?.collect()
}

pub fn add(store: &Store, message_id: &str) -> Result<()> {
    let insert = "INSERT INTO posting (mail, list) SELECT id, recipient FROM outbox WHERE message_id = ?";
    Ok(store.conn.prepare_cached(insert)?.execute([message_id]).map(drop)?)
}

pub fn get(store: &Store, mail: i64) -> Result<Option<Posting>> {
    Ok(select(store, "mail = ?", [mail])?.pop())
}

pub fn of_purpose(store: &Store, purpose: &Purpose) -> Result<Vec<Posting>> {
    select(store, "purpose = ?", [purpose])
}

/// Those that have been sent to a list and have not come back, oldest first.
pub fn unreturned(store: &Store, list: &str) -> Result<Vec<Posting>> {
    select(store, "list = ? AND returned IS NULL AND sent IS NOT NULL", [list])
}

pub fn last_return(store: &Store, list: &str) -> Result<Option<Time>> {
    let mut select = store.conn.prepare_cached("SELECT max(returned) FROM posting WHERE list = ?")?;
    Ok(select.query_row([list], |row| row.get::<_, Option<i64>>(0))?.map(time::from_seconds))
}

pub fn mark_returned(store: &Store, mail: i64, time: Time) -> Result<()> {
    let update = "UPDATE posting SET returned = ?, fault = NULL WHERE mail = ? AND returned IS NULL";
    Ok(store.conn.prepare_cached(update)?.execute([time.timestamp(), mail]).map(drop)?)
}

pub fn mark_fault(store: &Store, mail: i64, fault: Fault) -> Result<()> {
    let name = serde_json::to_value(fault)?;
    Ok(store
        .conn
        .prepare_cached("UPDATE posting SET fault = ? WHERE mail = ?")?
        .execute((name.as_str(), mail))
        .map(drop)?)
}

/// It then counts from when it was sent.
pub fn forget(store: &Store, mail: i64) -> Result<()> {
    Ok(store.conn.prepare_cached("DELETE FROM posting WHERE mail = ?")?.execute([mail]).map(drop)?)
}
