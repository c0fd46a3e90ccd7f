//! The game's database: one SQLite file.

pub mod bulk;
pub mod confirmations;
pub mod deputies;
pub mod direct;
pub mod dump;
mod formats;
pub mod health;
pub mod inbox;
mod intents;
pub mod journal;
pub mod lock;
pub mod mail;
pub mod members;
pub mod meta;
pub mod outbox;
pub mod postings;
pub mod preferences;
pub mod publications;
mod purpose;
mod records;
pub mod steps;
pub mod subscribers;
pub mod tally;
mod transactions;
mod verifying;

pub use formats::FORMAT;
pub use purpose::Purpose;
pub use transactions::Access;
pub use verifying::Verified;

use crate::contract::Code;
use crate::game::Step;
use anyhow::{Context, Result, bail};
use rusqlite::{Connection, ErrorCode, OpenFlags};
use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

pub const FILE: &str = "game.sqlite";
/// "nomc".
const APPLICATION: i32 = 0x6e6f_6d63;
/// How long a command waits for another to finish writing.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Store {
    conn: Connection,
    codes: RefCell<HashMap<String, Rc<Code>>>,
    /// The steps recorded since `listen`, of those that call for mail or a ruling.
    news: RefCell<Option<Vec<Step>>>,
}

impl Store {
    /// Writes one moment of the game to a new file, which appears only when it is whole.
    pub fn copy_to(&self, path: &Path) -> Result<()> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        // Only its owner can read a temporary file, which suits the secrets of draws to come.
        let file = tempfile::NamedTempFile::new_in(folder)
            .with_context(|| format!("cannot write in {}", folder.display()))?;
        let mut copy = Connection::open(file.path())?;
        rusqlite::backup::Backup::new(&self.conn, &mut copy)?.run_to_completion(
            i32::MAX,
            Duration::from_millis(10),
            None,
        )?;
        copy.execute_batch("PRAGMA journal_mode = WAL")?;
        copy.close().map_err(|(_, error)| error)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(path)
            .map_err(|failure| failure.error)
            .with_context(|| format!("cannot create {}", path.display()))?;
        Ok(())
    }

    /// An empty store, which lasts as long as the process unless it is copied.
    pub fn in_memory() -> Result<Self> {
        Self::of_format(FORMAT)
    }

    /// As `in_memory`, with the tables of an earlier format.
    fn of_format(format: usize) -> Result<Self> {
        let conn = Connection::open_in_memory()?;
        // Large pages waste less room around each message.
        conn.execute_batch("PRAGMA page_size = 16384")?;
        conn.execute_batch(&format!("BEGIN; PRAGMA application_id = {APPLICATION}"))?;
        formats::migrate(&conn, format)?;
        conn.execute_batch("COMMIT")?;
        Self::prepare(conn)
    }

    /// Migrates a game of an earlier format.
    pub fn open(path: &Path) -> Result<Self> {
        let store = Self::open_as_it_is(path)?;
        if formats::of(&store.conn)? < FORMAT {
            let failed =
                || format!("{} cannot be brought up to format {FORMAT}, and is unchanged", path.display());
            store.upgrade(path).with_context(failed)?;
        }
        Ok(store)
    }

    fn open_as_it_is(path: &Path) -> Result<Self> {
        let shown = path.display();
        if !path.exists() {
            bail!("there is no {shown}; name the game's folder with -C, or make a game with `nomicd init`");
        }
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let conn =
            Connection::open_with_flags(path, flags).with_context(|| format!("cannot open {shown}"))?;
        conn.busy_timeout(PATIENCE)?;
        let application = conn.pragma_query_value(None, "application_id", |row| row.get::<_, i32>(0));
        let damaged = || format!("cannot read {shown}; if it is damaged, restore a backup");
        match (application.with_context(damaged)?, formats::of(&conn).with_context(damaged)?) {
            (APPLICATION, 1..=FORMAT) => Self::prepare(conn),
            (APPLICATION, newer) if newer > FORMAT => {
                bail!(
                    "{shown} has format {newer}, and this nomicd reads up to {FORMAT}; install a newer nomicd"
                )
            }
            _ => bail!("{shown} is not a game of nomicd's; restore a backup"),
        }
    }

    /// Makes a file of some format, for `fill` to restore an export's rows in. It is migrated when it is next opened.
    pub fn restore(path: &Path, format: usize, fill: impl FnOnce(&Self) -> Result<()>) -> Result<()> {
        Self::of_format(format)?.copy_to(path)?;
        let store = Self::open_as_it_is(path)?;
        store.transaction(|store| {
            store.conn.execute_batch("PRAGMA defer_foreign_keys = ON")?;
            fill(store)?;
            // A migration makes the index for an older one.
            if format == FORMAT { intents::index_all(&store.conn) } else { Ok(()) }
        })?;
        Ok(store.conn.close().map_err(|(_, error)| error)?)
    }

    /// SQLite's own check of every page and index.
    pub fn check_file(&self) -> Result<()> {
        let found: String = self
            .conn
            .query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))
            .with_context(|| format!("{FILE} is damaged; restore a backup"))?;
        anyhow::ensure!(found == "ok", "{FILE} is damaged ({found}); restore a backup");
        Ok(())
    }

    /// For tests that tamper with a game.
    #[cfg(test)]
    pub fn conn(&self) -> &Connection {
        &self.conn
    }

    fn prepare(conn: Connection) -> Result<Self> {
        conn.busy_timeout(PATIENCE)?;
        conn.execute_batch(
            "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA cache_size = -8000; PRAGMA journal_size_limit = 4194304",
        )?;
        conn.set_prepared_statement_cache_capacity(128);
        Ok(Self { conn, codes: RefCell::default(), news: RefCell::default() })
    }

    /// Starts or stops collecting the steps that call for mail or a ruling, and gives what was being collected.
    pub fn listen(&self, news: Option<Vec<Step>>) -> Option<Vec<Step>> {
        self.news.replace(news)
    }
}

/// Whether an error is the database's own, which would meet any other work too.
pub fn has_failed(error: &anyhow::Error) -> bool {
    code_of(error).is_some_and(|code| code != ErrorCode::TooBig)
}

pub fn is_unwritable(error: &anyhow::Error) -> bool {
    matches!(code_of(error), Some(ErrorCode::DiskFull | ErrorCode::SystemIoFailure))
}

fn code_of(error: &anyhow::Error) -> Option<ErrorCode> {
    error.chain().filter_map(|cause| cause.downcast_ref()).find_map(rusqlite::Error::sqlite_error_code)
}
