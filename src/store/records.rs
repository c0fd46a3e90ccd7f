//! The game's rows, code and memos, as the game reads and writes them.

use super::{Store, intents, journal, meta, steps};
use crate::contract::{Code, Cost};
use crate::game::{Key, Outcome, Records, Remark, Ruled, Space, Step};
use crate::reading::Glossary;
use crate::words::time::{self, Time};
use anyhow::{Context, Result};
use rusqlite::{OptionalExtension, Params, Row};
use serde_json::Value;
use std::rc::Rc;

/// The JSON in a column.
pub(super) fn json<T: serde::de::DeserializeOwned>(row: &Row, column: usize) -> Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .context("the database holds a damaged value; restore a backup")
}

impl Store {
    pub fn digest_starting(&self, start: &str) -> Result<Option<String>> {
        let mut select =
            self.conn.prepare_cached("SELECT digest FROM code WHERE substr(digest, 1, length(?1)) = ?1")?;
        Ok(select.query_row([start], |row| row.get(0)).optional()?)
    }

    pub fn highest_numbers(&self) -> Result<Vec<(String, Value)>> {
        self.named_values(
            "SELECT label, value FROM memo WHERE label > ? AND label < ?",
            ["highest|", "highest}"],
        )
    }

    /// Every row of the state, in the order of the keys' text.
    pub fn each_row(&self, mut visit: impl FnMut(Key, Value) -> Result<()>) -> Result<()> {
        let mut select = self.conn.prepare_cached("SELECT space, holder, name, value FROM state")?;
        let mut rows = select.query([])?;
        while let Some(row) = rows.next()? {
            visit(
                Key(serde_json::from_value(Value::String(row.get(0)?))?, row.get(1)?, row.get(2)?),
                json(row, 3)?,
            )?;
        }
        Ok(())
    }

    /// Leaves the index of intents as it is.
    pub fn put_row(&self, Key(space, holder, name): &Key, value: &Value) -> Result<()> {
        if value.is_null() {
            let mut delete =
                self.conn.prepare_cached("DELETE FROM state WHERE space = ? AND holder = ? AND name = ?")?;
            delete.execute([space.name(), holder, name])?;
        } else {
            let sql =
                "INSERT INTO state VALUES (?, ?, ?, ?) ON CONFLICT DO UPDATE SET value = excluded.value";
            self.conn.prepare_cached(sql)?.execute([space.name(), holder, name, &value.to_string()])?;
        }
        Ok(())
    }

    fn value(&self, sql: &str, params: impl Params) -> Result<Value> {
        let mut select = self.conn.prepare_cached(sql)?;
        select.query(params)?.next()?.map_or(Ok(Value::Null), |row| json(row, 0))
    }

    fn named_values(&self, sql: &str, params: [&str; 2]) -> Result<Vec<(String, Value)>> {
        self.conn
            .prepare_cached(sql)?
            .query_and_then(params, |row| Ok((row.get(0)?, json(row, 1)?)))?
            .collect()
    }
}

impl Records for Store {
    fn get(&self, Key(space, holder, name): &Key) -> Result<Value> {
        self.value(
            "SELECT value FROM state WHERE space = ? AND holder = ? AND name = ?",
            [space.name(), holder, name],
        )
    }

    fn put(&self, key: &Key, value: &Value) -> Result<()> {
        self.put_row(key, value)?;
        if matches!(key.0, Space::Intent | Space::Open) { intents::index(&self.conn, &key.1) } else { Ok(()) }
    }

    fn of_holder(&self, space: Space, holder: &str) -> Result<Vec<(String, Value)>> {
        self.named_values(
            "SELECT name, value FROM state WHERE space = ? AND holder = ? ORDER BY name",
            [space.name(), holder],
        )
    }

    fn of_name(&self, space: Space, name: &str) -> Result<Vec<(String, Value)>> {
        let sql = "SELECT holder, value FROM state INDEXED BY state_name WHERE space = ? AND name = ? ORDER BY holder";
        self.named_values(sql, [space.name(), name])
    }

    fn of_space(&self, space: Space) -> Result<Vec<(Key, Value)>> {
        let mut select = self
            .conn
            .prepare_cached("SELECT holder, name, value FROM state WHERE space = ? ORDER BY holder, name")?;
        select
            .query_and_then([space.name()], |row| Ok((Key(space, row.get(0)?, row.get(1)?), json(row, 2)?)))?
            .collect()
    }

    fn intents_since(&self, time: Time) -> Result<Vec<Value>> {
        let mut select = self.conn.prepare_cached(
            "SELECT value FROM state INDEXED BY state_intent WHERE space = 'intent' AND value ->> 'announced' >= ?",
        )?;
        select.query_and_then([time::stamp(time)], |row| json(row, 0))?.collect()
    }

    fn intents_labelled(&self, label: &str, most: u32) -> Result<Vec<u64>> {
        intents::labelled(self, label, most)
    }

    fn intent_labels(&self, start: &str) -> Result<Vec<String>> {
        intents::labels(self, start)
    }

    fn first_due(&self) -> Result<Option<Time>> {
        let mut select = self.conn.prepare_cached(
            "SELECT CAST(value AS INTEGER) FROM state INDEXED BY state_timer WHERE space = 'timer' ORDER BY 1 LIMIT 1",
        )?;
        Ok(select.query_row([], |row| row.get(0)).optional()?.map(time::from_seconds))
    }

    fn timers_at(&self, due: Time) -> Result<Vec<Key>> {
        let mut select = self.conn.prepare_cached(
            "SELECT holder, name FROM state INDEXED BY state_timer WHERE space = 'timer' AND CAST(value AS INTEGER) = ?",
        )?;
        let keys =
            select.query_map([due.timestamp()], |row| Ok(Key(Space::Timer, row.get(0)?, row.get(1)?)))?;
        let mut keys: Vec<Key> = keys.collect::<Result<_, _>>()?;
        keys.sort();
        Ok(keys)
    }

    fn spent(&self, account: &str, day: i64) -> Result<Cost> {
        let kept = self.value("SELECT cost FROM spent WHERE account = ? AND day = ?", (account, day))?;
        Ok(serde_json::from_value::<Option<_>>(kept)?.unwrap_or_default())
    }

    fn keep_spent(&self, account: &str, day: i64, cost: Cost) -> Result<()> {
        let mut replace = self.conn.prepare_cached("REPLACE INTO spent VALUES (?, ?, ?)")?;
        Ok(replace.execute((account, day, serde_json::to_string(&cost)?)).map(drop)?)
    }

    fn code(&self, digest: &str) -> Result<Rc<Code>> {
        if let Some(code) = self.codes.borrow().get(digest) {
            return Ok(code.clone());
        }
        let mut select = self.conn.prepare_cached("SELECT source, declared FROM code WHERE digest = ?")?;
        let found = select.query_row([digest], |row| Ok((json(row, 0), json(row, 1)))).optional()?;
        let (source, declared) =
            found.with_context(|| format!("the database has no code with the digest {digest}"))?;
        let code = Rc::new(Code { source: source?, digest: digest.into(), declared: declared? });
        self.codes.borrow_mut().insert(digest.into(), code.clone());
        Ok(code)
    }

    fn keep_code(&self, code: &Code) -> Result<()> {
        let (source, declared) =
            (serde_json::to_string(&code.source)?, serde_json::to_string(&code.declared)?);
        self.conn.prepare_cached("INSERT OR IGNORE INTO code VALUES (?, ?, ?)")?.execute([
            &code.digest,
            &source,
            &declared,
        ])?;
        Ok(())
    }

    fn has_code(&self, digest: &str) -> Result<bool> {
        Ok(self.conn.prepare_cached("SELECT 1 FROM code WHERE digest = ?")?.exists([digest])?)
    }

    fn memo(&self, label: &str) -> Result<Value> {
        self.value("SELECT value FROM memo WHERE label = ?", [label])
    }

    fn keep_memo(&self, label: &str, value: &Value) -> Result<()> {
        self.conn.prepare_cached("REPLACE INTO memo VALUES (?, ?)")?.execute([label, &value.to_string()])?;
        Ok(())
    }

    fn glossary(&self, step: &str, words: &str) -> Result<Option<Glossary>> {
        let kept = self.value("SELECT value FROM glossary WHERE step = ? AND words = ?", [step, words])?;
        Ok(serde_json::from_value(kept)?)
    }

    fn keep_glossary(&self, step: &str, words: &str, glossary: &Glossary) -> Result<()> {
        let mut insert = self.conn.prepare_cached("INSERT INTO glossary VALUES (?, ?, ?)")?;
        Ok(insert.execute([step, words, &serde_json::to_string(glossary)?]).map(drop)?)
    }

    fn seed(&self, name: &str) -> Result<String> {
        meta::get(self, &format!("{}{name}", meta::SEED))?
            .with_context(|| format!("the database has no seed \"{name}\""))
    }

    fn verdicts(&self, subject: &str) -> Result<Vec<Ruled>> {
        journal::verdicts(self, subject)
    }

    fn runs(&self, id: &str) -> Result<i64> {
        let mut select = self.conn.prepare_cached(
            "SELECT count(*) FROM step WHERE entry IS NULL AND id >= ?1 AND id < ?1 || '$'
             AND (id = ?1 OR substr(id, length(?1) + 1) NOT GLOB '#*[^0-9]*' AND id > ?1 || '#')",
        )?;
        Ok(select.query_row([id], |row| row.get(0))?)
    }

    fn record(&self, step: Step) -> Result<()> {
        let is_news = step.outcome == Outcome::Held
            || step
                .remarks
                .iter()
                .any(|remark| !matches!(remark, Remark::Say(_) | Remark::Note(_) | Remark::Chance(_)));
        if let Some(news) = self.news.borrow_mut().as_mut().filter(|_| is_news) {
            news.push(Step { effects: Vec::new(), ..step.clone() });
        }
        steps::add(self, step)
    }
}
