//! What the site was last written from.

mod cards;
mod catching_up;
mod chance;
mod listings;

pub use cards::{CITES, MENTIONS, Tie};
pub use catching_up::{Changed, figure_of};
pub use chance::{draws_in, seed_name};

use crate::game::Key;
use crate::words::time::{self, Time};
use anyhow::{Context, Result};
use rusqlite::types::FromSql;
use rusqlite::{Connection, Params};
use serde_json::json;
use std::collections::BTreeSet;
use std::path::Path;
use std::time::Duration;

/// In the game's folder, since it knows of private steps.
const FOLDER: &str = "cache";
/// Raise it with every change to index.sql.
const FORMAT: u32 = 3;
/// How long one update waits for another.
const PATIENCE: Duration = Duration::from_secs(600);
/// The subject whose history is every draw and roll. No holder has this name.
pub const CHANCE: &str = "";
/// The name under which an intent's changes are kept. Its holder is its number.
pub const INTENT: &str = "intent";

/// The subject whose history is an intent's. No holder's name has a tab.
pub fn intent_subject(number: &str) -> String {
    format!("\t{number}")
}

/// The number of the intent, if the subject is one.
pub fn intent_of(subject: &str) -> Option<&str> {
    subject.strip_prefix('\t')
}

/// It holds a transaction from `open` to `commit`, so an update that is cut short is done again.
pub struct Index(Connection);

#[derive(Clone, Copy)]
pub struct Change {
    pub step: i64,
    /// As against put back to its default.
    pub is_set: bool,
}

impl Index {
    pub fn open(game_folder: &Path, site: &Path) -> Result<Self> {
        let name: String = super::digest(&json!([FORMAT, site.to_string_lossy()])).chars().take(12).collect();
        let path = game_folder.join(FOLDER).join(format!("site-{name}.sqlite"));
        let open = || -> Result<Self> {
            std::fs::create_dir_all(game_folder.join(FOLDER))?;
            let conn = Connection::open(&path)?;
            conn.busy_timeout(PATIENCE)?;
            conn.execute_batch(concat!("BEGIN IMMEDIATE;", include_str!("index.sql")))?;
            Ok(Self(conn))
        };
        open().with_context(|| {
            format!("cannot use the site's index {}, which is safe to delete", path.display())
        })
    }

    pub fn commit(&self) -> Result<()> {
        Ok(self.0.execute_batch("COMMIT")?)
    }

    fn run(&self, sql: &str, params: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(params)?)
    }

    fn column<T: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    fn pairs<A: FromSql, B: FromSql>(&self, sql: &str, params: impl Params) -> Result<Vec<(A, B)>> {
        Ok(self.0.prepare_cached(sql)?.query_map(params, |row| row.try_into())?.collect::<Result<_, _>>()?)
    }

    pub fn fact(&self, name: &str) -> Result<Option<String>> {
        Ok(self.column("SELECT value FROM fact WHERE name = ?", [name])?.pop())
    }

    /// A fact that says how far one of the game's tables has been read.
    pub fn watermark(&self, table: &str) -> Result<i64> {
        Ok(self.fact(table)?.and_then(|last| last.parse().ok()).unwrap_or(0))
    }

    /// Sets a fact, and says whether that changed it.
    pub fn swap(&self, name: &str, value: &str) -> Result<bool> {
        let upsert =
            "INSERT INTO fact VALUES (?1, ?2) ON CONFLICT DO UPDATE SET value = ?2 WHERE value != ?2";
        Ok(self.run(upsert, [name, value])? > 0)
    }

    pub fn start_again(&self) -> Result<()> {
        Ok(self.0.execute_batch(
            "DELETE FROM fact WHERE name != 'design'; DELETE FROM step; DELETE FROM mention; DELETE FROM change;
             DELETE FROM source; DELETE FROM week; DELETE FROM issue; DELETE FROM card; DELETE FROM tie;
             DELETE FROM former_draw; DELETE FROM seed; DELETE FROM pledge; DELETE FROM ruling; UPDATE page SET abandoned = 1",
        )?)
    }

    /// How many steps a subject's history has.
    pub fn length(&self, subject: &str) -> Result<i64> {
        let last = "SELECT place + 1 FROM mention WHERE subject = ? ORDER BY place DESC LIMIT 1";
        Ok(self.column(last, [subject])?.pop().unwrap_or(0))
    }

    pub fn is_mentioned(&self, subject: &str, by_step: i64) -> Result<bool> {
        let first =
            self.column::<i64>("SELECT step FROM mention WHERE subject = ? AND place = 0", [subject])?;
        Ok(first.first().is_some_and(|first| *first <= by_step))
    }

    pub fn first_place_since(&self, subject: &str, time: Time) -> Result<Option<i64>> {
        let select = "SELECT min(place) FROM step CROSS JOIN mention ON step = number WHERE time >= ? AND +subject = ?";
        Ok(self.column(select, (time.timestamp(), subject))?.pop().flatten())
    }

    pub fn subjects(&self) -> Result<Vec<String>> {
        self.column("SELECT DISTINCT subject FROM mention", [])
    }

    /// The steps at these places in a subject's history, the latest first.
    pub fn history(&self, subject: &str, places: std::ops::Range<i64>) -> Result<Vec<i64>> {
        let select =
            "SELECT step FROM mention WHERE subject = ? AND place >= ? AND place < ? ORDER BY place DESC";
        self.column(select, (subject, places.start, places.end))
    }

    /// The public steps from one time to just before another, in order.
    pub fn between(&self, from: Time, to: Time) -> Result<Vec<i64>> {
        let select = "SELECT number FROM step WHERE public AND time >= ? AND time < ? ORDER BY number";
        self.column(select, [from.timestamp(), to.timestamp()])
    }

    /// The public steps of a message, in order.
    pub fn of_message(&self, entry: i64) -> Result<Vec<i64>> {
        self.column("SELECT number FROM step WHERE message = ? ORDER BY number", [entry])
    }

    pub fn last_step_by(&self, time: Time) -> Result<i64> {
        let select = "SELECT number FROM step WHERE time <= ? ORDER BY time DESC, number DESC LIMIT 1";
        Ok(self.column(select, [time.timestamp()])?.pop().unwrap_or(0))
    }

    pub fn latest_steps(&self, most: i64) -> Result<Vec<i64>> {
        self.column("SELECT number FROM step WHERE public ORDER BY number DESC LIMIT ?", [most])
    }

    /// The last change of a row, up to a step. An empty holder stands for any.
    pub fn last_change(
        &self,
        holder: &str,
        name: &str,
        actor: Option<&str>,
        by_step: i64,
    ) -> Result<Option<Change>> {
        let select = match holder {
            "" => "SELECT step, is_set FROM change INDEXED BY change_name
                   WHERE ?1 = '' AND name = ?2 AND step <= ?4 AND (?3 IS NULL OR actor = ?3) ORDER BY step DESC LIMIT 1",
            _ => "SELECT step, is_set FROM change
                  WHERE holder = ?1 AND name = ?2 AND step <= ?4 AND (?3 IS NULL OR actor = ?3) ORDER BY step DESC LIMIT 1",
        };
        Ok(self
            .pairs(select, (holder, name, actor, by_step))?
            .pop()
            .map(|(step, is_set)| Change { step, is_set }))
    }

    /// The id and time of a step, if it is public.
    pub fn public_step(&self, number: i64) -> Result<Option<(String, Time)>> {
        let step = self.pairs("SELECT id, time FROM step WHERE public AND number = ?", [number])?.pop();
        Ok(step.map(|(id, time)| (id, time::from_seconds(time))))
    }

    pub fn set_sources(&self, reader: &str, sources: &BTreeSet<Key>) -> Result<()> {
        self.run("DELETE FROM source WHERE reader = ?", [reader])?;
        for Key(_, holder, name) in sources {
            self.run("INSERT OR IGNORE INTO source VALUES (?, ?, ?)", [holder, name, reader])?;
        }
        Ok(())
    }

    /// The holders with a switch that time alone can change.
    pub fn drifting(&self) -> Result<Vec<String>> {
        self.column("SELECT reader FROM source WHERE holder = '' AND name = ''", [])
    }

    pub fn is_public(&self, id: &str, time: Time) -> Result<bool> {
        let select = "SELECT public FROM step WHERE time = ? AND id = ?";
        Ok(self.column(select, (time.timestamp(), id))?.contains(&true))
    }

    pub fn number_of(&self, id: &str, time: Time) -> Result<Option<i64>> {
        Ok(self.column("SELECT number FROM step WHERE time = ? AND id = ?", (time.timestamp(), id))?.pop())
    }

    /// With no count, the week has no page.
    pub fn set_week(&self, start: Time, acts: Option<i64>) -> Result<()> {
        match acts {
            Some(acts) => self.run("REPLACE INTO week VALUES (?, ?)", [start.timestamp(), acts]),
            None => self.run("DELETE FROM week WHERE start = ?", [start.timestamp()]),
        }
        .map(drop)
    }

    /// The start of each, and its count of acts, the latest first.
    pub fn weeks(&self) -> Result<Vec<(i64, i64)>> {
        self.pairs("SELECT start, acts FROM week ORDER BY start DESC", [])
    }

    pub fn keep_page(&self, path: &str) -> Result<()> {
        self.run(
            "INSERT INTO page VALUES (?, 0) ON CONFLICT DO UPDATE SET abandoned = 0 WHERE abandoned",
            [path],
        )
        .map(drop)
    }

    /// It is removed at the end of this update, unless it is written again. Says whether there was such a page.
    pub fn abandon(&self, path: &str) -> Result<bool> {
        Ok(self.run("UPDATE page SET abandoned = 1 WHERE path = ?", [path])? > 0)
    }

    pub fn take_abandoned(&self) -> Result<Vec<String>> {
        self.column("DELETE FROM page WHERE abandoned RETURNING path", [])
    }
}
