//! Subscriptions, and the bounces that end them.

use super::Store;
use crate::post::reference::token;
use crate::words::time::{DAY, Time};
use anyhow::Result;
use rusqlite::OptionalExtension;

/// The topic of the weekly mail that holds every report.
pub const DIGEST: &str = "digest";

/// Hard bounces of the mail of three days, within sixty, end a subscription.
const BOUNCES: (u32, i64) = (3, 60);

#[derive(Clone, Debug)]
pub struct Subscriber {
    pub address: String,
    pub token: String,
    pub topics: Vec<String>,
}

pub fn subscribe(store: &Store, address: &str, topics: &[String]) -> Result<()> {
    store.conn.execute("INSERT OR IGNORE INTO subscriber VALUES (?, ?)", (address, token()?))?;
    store.conn.execute("DELETE FROM bounce WHERE address = ?", [address])?;
    for topic in topics {
        store.conn.execute("INSERT OR IGNORE INTO subscription VALUES (?, ?)", (address, topic))?;
    }
    Ok(())
}

/// With no topics, from everything. An address with nothing left is forgotten.
pub fn unsubscribe(store: &Store, address: &str, topics: &[String]) -> Result<()> {
    for topic in topics {
        store.conn.execute("DELETE FROM subscription WHERE address = ? AND topic = ?", (address, topic))?;
    }
    if topics.is_empty() || find(store, address)?.is_none() {
        store.conn.execute("DELETE FROM subscriber WHERE address = ?", [address])?;
    }
    Ok(())
}

pub fn all(store: &Store) -> Result<Vec<Subscriber>> {
    select(store, "", [])
}

pub fn find(store: &Store, address: &str) -> Result<Option<Subscriber>> {
    Ok(select(store, "WHERE address = ?", [address])?.pop())
}

pub fn address_of(store: &Store, token: &str) -> Result<Option<String>> {
    Ok(store
        .conn
        .query_row("SELECT address FROM subscriber WHERE token = ?", [token], |row| row.get(0))
        .optional()?)
}

fn select(store: &Store, filter: &str, values: impl rusqlite::Params) -> Result<Vec<Subscriber>> {
    let mut select = store.conn.prepare_cached(&format!(
        "SELECT address, token, group_concat(topic, char(10) ORDER BY topic)
         FROM subscriber JOIN subscription USING (address) {filter} GROUP BY address ORDER BY address"
    ))?;
    let rows = select.query_map(values, |row| {
        let topics = row.get::<_, String>(2)?.lines().map(Into::into).collect();
        Ok(Subscriber { address: row.get(0)?, token: row.get(1)?, topics })
    })?;
    Ok(rows.collect::<Result<_, _>>()?)
}

/// Counts a hard bounce of mail that was written at `written`.
pub fn bounced(store: &Store, address: &str, written: Time) -> Result<()> {
    if find(store, address)?.is_none() {
        return Ok(());
    }
    let day = written.timestamp() / DAY;
    store.conn.execute("DELETE FROM bounce WHERE address = ? AND day < ?", (address, day - BOUNCES.1))?;
    store.conn.execute("INSERT OR IGNORE INTO bounce VALUES (?, ?)", (address, day))?;
    let count: u32 =
        store.conn.query_row("SELECT count(*) FROM bounce WHERE address = ?", [address], |row| row.get(0))?;
    if count >= BOUNCES.0 {
        tracing::info!("{address} is unsubscribed, since mail to it keeps bouncing");
        unsubscribe(store, address, &[])?;
    }
    Ok(())
}

#[test]
fn only_recent_bounces_end_a_subscription() {
    let store = Store::in_memory().unwrap();
    subscribe(&store, "r@example.org", &["grid".into(), DIGEST.into()]).unwrap();
    assert_eq!(all(&store).unwrap()[0].topics, [DIGEST, "grid"]);
    let is_ended_by_bounce = |day: i64| {
        bounced(&store, "r@example.org", crate::words::time::from_seconds(day * DAY)).unwrap();
        all(&store).unwrap().is_empty()
    };
    assert_eq!([0, 7, 7, 100, 107, 114].map(is_ended_by_bounce), [false, false, false, false, false, true]);
}
