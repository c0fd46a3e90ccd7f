//! Many large commits in a row, with the waiting for the disk done on another thread.

use super::{FORMAT, Store};
use anyhow::Result;
use rusqlite::Connection;
use std::sync::{Mutex, PoisonError, mpsc};

/// The log starts afresh only when it has been wholly copied, which the writer must wait for.
const COMMITS_A_LOG: usize = 16;
const HASTY: &str = "PRAGMA synchronous = NORMAL; PRAGMA wal_autocheckpoint = 0";
const CAREFUL: &str = "PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 1000";

/// Calls `commit` until it gives false. A power cut may lose the last few commits, each of them whole, but all
/// are on the disk when this returns.
pub fn in_batches(store: &Store, mut commit: impl FnMut() -> Result<bool>) -> Result<()> {
    let conn = &store.conn;
    let Some(path) = conn.path().filter(|path| !path.is_empty() && conn.is_autocommit()) else {
        while commit()? {}
        return Ok(());
    };
    let copier = Mutex::new(Connection::open(path)?);
    let copy_log = || {
        let copier = copier.lock().unwrap_or_else(PoisonError::into_inner);
        copier.query_row("PRAGMA wal_checkpoint(PASSIVE)", [], |_| Ok(()))
    };
    conn.execute_batch(HASTY)?;
    let committed = std::thread::scope(|scope| {
        let ((wake, woken), mut commits) = (mpsc::sync_channel(1), 0);
        // A copy that fails loses nothing, and the next does its work.
        scope.spawn(move || woken.iter().for_each(|()| drop(copy_log())));
        while commit()? {
            commits += 1;
            if commits % COMMITS_A_LOG == 0 {
                copy_log()?;
            } else {
                // If it is still busy, its next copy takes this commit too.
                let _ = wake.try_send(());
            }
        }
        anyhow::Ok(())
    });
    conn.execute_batch(CAREFUL)?;
    committed?;
    // Any careful commit makes those before it durable too.
    Ok(conn.pragma_update(None, "user_version", u32::try_from(FORMAT)?)?)
}

#[test]
fn every_batch_is_kept_and_the_log_stays_short() {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::prepare(Connection::open(folder.path().join("game")).unwrap()).unwrap();
    let conn = &store.conn;
    conn.execute_batch("PRAGMA journal_mode = WAL; CREATE TABLE batch (bytes)").unwrap();
    let number = |sql: &str| conn.query_row(sql, [], |row| row.get::<_, i64>(0)).unwrap();
    let commit = || {
        conn.execute("INSERT INTO batch VALUES (zeroblob(100000))", [])?;
        Ok(number("SELECT count(*) FROM batch") < 100)
    };
    in_batches(&store, commit).unwrap();
    assert_eq!(number("SELECT count(*) FROM batch"), 100);
    assert!(folder.path().join("game-wal").metadata().unwrap().len() < 5_000_000);
    assert!(in_batches(&store, || anyhow::bail!("refused")).is_err());
    assert_eq!(number("PRAGMA synchronous"), 2);
}
