//! The spool: raw mail, kept from the moment it is fetched until it is in the journal.

use super::Store;
use crate::post::spool::{Bookmark, Cursor, Spool, Spooled};
use anyhow::Result;
use chrono::{DateTime, Utc};
use rusqlite::OptionalExtension;
use sha2::{Digest, Sha256};

/// A message that could not be played, and waits for the officer.
#[derive(Debug, serde::Serialize)]
pub struct SetAside {
    pub id: i64,
    pub arrived: DateTime<Utc>,
    pub source: String,
    pub why: String,
}

/// Spools a message, unless these very bytes were fetched before.
pub fn add(store: &Store, mail: &Spooled) -> Result<()> {
    let digest = Sha256::digest(&mail.raw);
    if store
        .conn
        .prepare_cached("INSERT OR IGNORE INTO inbox_seen VALUES (?)")?
        .execute([digest.as_slice()])?
        > 0
    {
        let mut insert =
            store.conn.prepare_cached("INSERT INTO inbox (arrived, source, raw) VALUES (?, ?, ?)")?;
        insert.execute((mail.arrived.timestamp(), &mail.source, &mail.raw))?;
    }
    Ok(())
}

/// In the order of fetching.
pub fn waiting(store: &Store) -> Result<Vec<i64>> {
    let mut select = store.conn.prepare_cached("SELECT id FROM inbox WHERE set_aside IS NULL ORDER BY id")?;
    Ok(select.query_map([], |row| row.get(0))?.collect::<Result<_, _>>()?)
}

pub fn get(store: &Store, id: i64) -> Result<Spooled> {
    let mut select = store.conn.prepare_cached("SELECT raw, arrived, source FROM inbox WHERE id = ?")?;
    Ok(select.query_row([id], |row| {
        Ok(Spooled { raw: row.get(0)?, arrived: time(row.get(1)?), source: row.get(2)? })
    })?)
}

/// False if it is not waiting.
pub fn set_aside(store: &Store, id: i64, why: &str) -> Result<bool> {
    Ok(store.conn.execute("UPDATE inbox SET set_aside = ? WHERE id = ? AND set_aside IS NULL", (why, id))?
        > 0)
}

pub fn retry(store: &Store, id: i64) -> Result<()> {
    Ok(store.conn.execute("UPDATE inbox SET set_aside = NULL WHERE id = ?", [id]).map(drop)?)
}

pub fn all_set_aside(store: &Store) -> Result<Vec<SetAside>> {
    let mut select = store.conn.prepare_cached(
        "SELECT id, arrived, source, set_aside FROM inbox WHERE set_aside IS NOT NULL ORDER BY id",
    )?;
    let read = |row: &rusqlite::Row| {
        Ok(SetAside { id: row.get(0)?, arrived: time(row.get(1)?), source: row.get(2)?, why: row.get(3)? })
    };
    Ok(select.query_map([], read)?.collect::<Result<_, _>>()?)
}

pub fn remove(store: &Store, id: i64) -> Result<()> {
    store.conn.prepare_cached("DELETE FROM inbox WHERE id = ?")?.execute([id])?;
    Ok(())
}

impl Spool for Store {
    fn cursor(&self, folder: &str) -> Result<Option<Cursor>> {
        let mut select =
            self.conn.prepare_cached("SELECT uid_validity, next_uid FROM inbox_cursor WHERE folder = ?")?;
        let read = |row: &rusqlite::Row| Ok(Cursor { uid_validity: row.get(0)?, next_uid: row.get(1)? });
        Ok(select.query_row([folder], read).optional()?)
    }

    fn knows_file(&self, key: &str) -> Result<bool> {
        Ok(self.conn.prepare_cached("SELECT 1 FROM inbox_file WHERE key = ?")?.exists([key])?)
    }

    fn keep(&self, batch: &[Spooled], bookmark: Bookmark) -> Result<()> {
        self.transaction(|store| {
            batch.iter().try_for_each(|mail| add(store, mail))?;
            match bookmark {
                Bookmark::Folder(folder, Cursor { uid_validity, next_uid }) => {
                    store.conn.prepare_cached("REPLACE INTO inbox_cursor VALUES (?, ?, ?)")?.execute((
                        folder,
                        uid_validity,
                        next_uid,
                    ))?;
                }
                Bookmark::Files(keys) => {
                    for key in keys {
                        store
                            .conn
                            .prepare_cached("INSERT OR IGNORE INTO inbox_file VALUES (?)")?
                            .execute([key])?;
                    }
                }
            }
            Ok(())
        })
    }
}

pub(super) fn time(seconds: i64) -> DateTime<Utc> {
    DateTime::from_timestamp(seconds, 0).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn mail_fetched_again_after_it_was_played_is_not_spooled() {
        let store = Store::in_memory().unwrap();
        let mail = Spooled { raw: b"Hello".to_vec(), arrived: time(60), source: "INBOX, UID 1".into() };
        add(&store, &mail).unwrap();
        let id = waiting(&store).unwrap()[0];
        assert_eq!(get(&store, id).unwrap().arrived, mail.arrived);
        remove(&store, id).unwrap();
        add(&store, &mail).unwrap();
        assert!(waiting(&store).unwrap().is_empty());
    }
}
