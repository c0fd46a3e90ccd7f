//! The formats of a game, and the way from each to the next. A new game goes the same way, from nothing.

mod typed_slots;

use super::{Store, lock};
use anyhow::{Context, Result, ensure};
use rusqlite::Connection;
use std::path::Path;

/// The migration at each place makes the format of that number into the next. A released one never changes.
const MIGRATIONS: [fn(&Connection) -> Result<()>; 2] = [
    |conn| Ok(conn.execute_batch(include_str!("1.sql"))?),
    |conn| {
        conn.execute_batch(include_str!("2.sql"))?;
        typed_slots::add(conn)?;
        super::intents::index_all(conn)
    },
];

pub const FORMAT: usize = MIGRATIONS.len();

pub(super) fn of(conn: &Connection) -> Result<usize> {
    Ok(conn.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0))?.try_into()?)
}

/// Use it inside a transaction.
pub(super) fn migrate(conn: &Connection, to: usize) -> Result<()> {
    for (format, migration) in MIGRATIONS.iter().enumerate().take(to).skip(of(conn)?) {
        migration(conn).with_context(|| format!("on the way to format {}", format + 1))?;
        conn.execute_batch(&format!("PRAGMA user_version = {}", format + 1))?;
    }
    Ok(())
}

impl Store {
    /// Backs an older game up beside itself, then migrates and verifies it in one transaction.
    pub(super) fn upgrade(&self, path: &Path) -> Result<()> {
        self.conn.execute_batch("BEGIN IMMEDIATE")?;
        // Another command may have done it while this one waited.
        let format = of(&self.conn)?;
        if format < FORMAT {
            ensure!(
                !lock::is_held(path.parent().unwrap_or(Path::new("."))),
                "an older nomicd is still running it; stop that daemon first"
            );
            let backup = path.with_extension(format!("format-{format}.sqlite"));
            // One left by an attempt that failed may be older than the game.
            if backup.exists() {
                std::fs::remove_file(&backup)
                    .with_context(|| format!("cannot replace {}", backup.display()))?;
            }
            // SQLite copies from no connection that is writing.
            Self::prepare(Connection::open(path)?)?.copy_to(&backup)?;
            migrate(&self.conn, FORMAT)?;
            self.verify()?;
            tracing::warn!("converting the game to format {FORMAT}; {} has it as it was", backup.display());
        }
        Ok(self.conn.execute_batch("COMMIT")?)
    }
}
