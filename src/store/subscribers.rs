//! Subscriptions, and the bounces that end them.

use super::outbox::token;
use crate::words::time::{DAY, Time};
use anyhow::Result;
use rusqlite::{Connection, OptionalExtension};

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

pub fn subscribe(conn: &Connection, address: &str, topics: &[String]) -> Result<()> {
    conn.execute("INSERT OR IGNORE INTO subscriber VALUES (?, ?)", (address, token()?))?;
    conn.execute("DELETE FROM bounce WHERE address = ?", [address])?;
    for topic in topics {
        conn.execute("INSERT OR IGNORE INTO subscription VALUES (?, ?)", (address, topic))?;
    }
    Ok(())
}

/// With no topics, from everything. An address with nothing left is forgotten.
pub fn unsubscribe(conn: &Connection, address: &str, topics: &[String]) -> Result<()> {
    for topic in topics {
        conn.execute("DELETE FROM subscription WHERE address = ? AND topic = ?", (address, topic))?;
    }
    if topics.is_empty() || find(conn, address)?.is_none() {
        conn.execute("DELETE FROM subscriber WHERE address = ?", [address])?;
    }
    Ok(())
}

pub fn all(conn: &Connection) -> Result<Vec<Subscriber>> {
    select(conn, "", [])
}

pub fn find(conn: &Connection, address: &str) -> Result<Option<Subscriber>> {
    Ok(select(conn, "WHERE address = ?", [address])?.pop())
}

pub fn address_of(conn: &Connection, token: &str) -> Result<Option<String>> {
    Ok(conn
        .query_row("SELECT address FROM subscriber WHERE token = ?", [token], |row| row.get(0))
        .optional()?)
}

fn select(conn: &Connection, filter: &str, values: impl rusqlite::Params) -> Result<Vec<Subscriber>> {
    let mut select = conn.prepare_cached(&format!(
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
pub fn bounced(conn: &Connection, address: &str, written: Time) -> Result<()> {
    if find(conn, address)?.is_none() {
        return Ok(());
    }
    let day = written.timestamp() / DAY;
    conn.execute("DELETE FROM bounce WHERE address = ? AND day < ?", (address, day - BOUNCES.1))?;
    conn.execute("INSERT OR IGNORE INTO bounce VALUES (?, ?)", (address, day))?;
    let count: u32 =
        conn.query_row("SELECT count(*) FROM bounce WHERE address = ?", [address], |row| row.get(0))?;
    if count >= BOUNCES.0 {
        tracing::info!("{address} is unsubscribed, since mail to it keeps bouncing");
        unsubscribe(conn, address, &[])?;
    }
    Ok(())
}

#[test]
fn only_recent_bounces_end_a_subscription() {
    let conn = crate::store::Store::in_memory().unwrap().conn;
    subscribe(&conn, "r@example.org", &["grid".into(), DIGEST.into()]).unwrap();
    assert_eq!(all(&conn).unwrap()[0].topics, [DIGEST, "grid"]);
    let is_ended_by_bounce = |day: i64| {
        bounced(&conn, "r@example.org", crate::words::time::from_seconds(day * DAY)).unwrap();
        all(&conn).unwrap().is_empty()
    };
    assert_eq!([0, 7, 7, 100, 107, 114].map(is_ended_by_bounce), [false, false, false, false, false, true]);
}
