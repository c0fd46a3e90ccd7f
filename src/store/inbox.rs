//! The spool: raw mail, kept from the moment it is fetched until it is in the journal.

use anyhow::Result;
use chrono::{DateTime, Utc};
use rusqlite::{Connection, OptionalExtension};
use sha2::{Digest, Sha256};

#[derive(Clone, Debug)]
pub struct Spooled {
    pub raw: Vec<u8>,
    /// When it reached the mailbox, and never later than it was fetched.
    pub arrived: DateTime<Utc>,
    /// For errors: "INBOX, UID 12".
    pub source: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub uid_validity: u32,
    pub next_uid: u32,
}

/// Spools a message, unless these very bytes were fetched before.
pub fn add(conn: &Connection, mail: &Spooled) -> Result<()> {
    let digest = Sha256::digest(&mail.raw);
    if conn.prepare_cached("INSERT OR IGNORE INTO inbox_seen VALUES (?)")?.execute([digest.as_slice()])? > 0 {
        let mut insert = conn.prepare_cached("INSERT INTO inbox (arrived, source, raw) VALUES (?, ?, ?)")?;
        insert.execute((mail.arrived.timestamp(), &mail.source, &mail.raw))?;
    }
    Ok(())
}

/// In the order of fetching.
pub fn waiting(conn: &Connection) -> Result<Vec<i64>> {
    let mut select = conn.prepare_cached("SELECT id FROM inbox ORDER BY id")?;
    Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn get(conn: &Connection, id: i64) -> Result<Spooled> {
    let mut select = conn.prepare_cached("SELECT raw, arrived, source FROM inbox WHERE id = ?")?;
    Ok(select.query_row([id], |row| {
        Ok(Spooled { raw: row.get(0)?, arrived: time(row.get(1)?), source: row.get(2)? })
    })?)
}

pub fn remove(conn: &Connection, id: i64) -> Result<()> {
    conn.prepare_cached("DELETE FROM inbox WHERE id = ?")?.execute([id])?;
    Ok(())
}

pub fn cursor(conn: &Connection, folder: &str) -> Result<Option<Cursor>> {
    let mut select =
        conn.prepare_cached("SELECT uid_validity, next_uid FROM inbox_cursor WHERE folder = ?")?;
    let read = |row: &rusqlite::Row| Ok(Cursor { uid_validity: row.get(0)?, next_uid: row.get(1)? });
    Ok(select.query_row([folder], read).optional()?)
}

pub fn set_cursor(conn: &Connection, folder: &str, cursor: Cursor) -> Result<()> {
    let mut replace = conn.prepare_cached("REPLACE INTO inbox_cursor VALUES (?, ?, ?)")?;
    replace.execute((folder, cursor.uid_validity, cursor.next_uid))?;
    Ok(())
}

pub fn knows_file(conn: &Connection, key: &str) -> Result<bool> {
    Ok(conn.prepare_cached("SELECT 1 FROM inbox_file WHERE key = ?")?.exists([key])?)
}

pub fn note_file(conn: &Connection, key: &str) -> Result<()> {
    conn.prepare_cached("INSERT OR IGNORE INTO inbox_file VALUES (?)")?.execute([key])?;
    Ok(())
}

pub(super) fn time(seconds: i64) -> DateTime<Utc> {
    DateTime::from_timestamp(seconds, 0).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mail_fetched_again_after_it_was_played_is_not_spooled() {
        let conn = crate::store::Store::in_memory().unwrap().conn;
        let mail = Spooled { raw: b"Hello".to_vec(), arrived: time(60), source: "INBOX, UID 1".into() };
        add(&conn, &mail).unwrap();
        let id = waiting(&conn).unwrap()[0];
        assert_eq!(get(&conn, id).unwrap().arrived, mail.arrived);
        remove(&conn, id).unwrap();
        add(&conn, &mail).unwrap();
        assert!(waiting(&conn).unwrap().is_empty());
    }
}
