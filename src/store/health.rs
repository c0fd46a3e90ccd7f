//! When each part of the daemon last worked, and what is wrong with it now.

use super::Store;
use super::inbox::time;
use anyhow::Result;
use chrono::{DateTime, Utc};
use rusqlite::OptionalExtension;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::IntoStaticStr, strum::VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Part {
    Clock,
    Inbox,
    /// Single messages that the inbox lists and does not hand over.
    Messages,
    /// Playing mail and doing duties.
    Game,
    Outbox,
    /// Only in a game whose daemon keeps one.
    Site,
}

impl Part {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Health {
    pub worked: Option<DateTime<Utc>>,
    pub failing_since: Option<DateTime<Utc>>,
    pub error: Option<String>,
    #[serde(skip)]
    pub alerted: Option<DateTime<Utc>>,
}

pub fn get(store: &Store, part: Part) -> Result<Health> {
    let mut select = store
        .conn
        .prepare_cached("SELECT worked, failing_since, error, alerted FROM health WHERE part = ?")?;
    let found = select.query_row([part.name()], |row| {
        let moment = |column| row.get::<_, Option<i64>>(column).map(|seconds| seconds.map(time));
        Ok(Health { worked: moment(0)?, failing_since: moment(1)?, error: row.get(2)?, alerted: moment(3)? })
    });
    Ok(found.optional()?.unwrap_or_default())
}

pub fn set(store: &Store, part: Part, health: &Health) -> Result<()> {
    let seconds = |moment: Option<DateTime<Utc>>| moment.map(|moment| moment.timestamp());
    let Health { worked, failing_since, error, alerted } = health;
    let row = (part.name(), seconds(*worked), seconds(*failing_since), error, seconds(*alerted));
    store.conn.prepare_cached("REPLACE INTO health VALUES (?, ?, ?, ?, ?)")?.execute(row)?;
    Ok(())
}
