//! The journal's entries, and the index of the verdicts among them.

use super::Store;
use super::records::json;
use crate::game::{Entry, Ruled, Verdict};
use crate::report::Ruling;
use crate::words::time::{self, Time};
use anyhow::Result;
use rusqlite::{Params, Row};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Journalled {
    pub number: i64,
    /// When it was first played, and when it counts now.
    pub time: Time,
    pub placed: Time,
    #[serde(flatten)]
    pub entry: Entry,
}

const SELECT: &str = "SELECT id, time, placed, body FROM journal";

fn journalled(row: &Row) -> Result<Journalled> {
    let (time, placed) = (time::from_seconds(row.get(1)?), time::from_seconds(row.get(2)?));
    Ok(Journalled { number: row.get(0)?, time, placed, entry: json(row, 3)? })
}

fn select(store: &Store, filter: &str, params: impl Params) -> Result<Vec<Journalled>> {
    store.conn.prepare_cached(&format!("{SELECT} {filter}"))?.query_and_then(params, journalled)?.collect()
}

/// Gives the entry's number.
pub fn append(store: &Store, time: Time, entry: &Entry) -> Result<i64> {
    let mail = if let Entry::Post(post) = entry { Some(post.mail) } else { None };
    let mut insert = store
        .conn
        .prepare_cached("INSERT INTO journal (kind, time, placed, mail, body) VALUES (?1, ?2, ?2, ?3, ?4)")?;
    let number = insert.insert((entry.kind(), time.timestamp(), mail, serde_json::to_string(entry)?))?;
    if let Entry::Ruling { verdicts, why, .. } = entry {
        let mut insert = store.conn.prepare_cached("INSERT INTO verdict VALUES (?, ?, ?, ?, ?)")?;
        for ((subject, verdict), position) in verdicts.iter().zip(1i64..) {
            insert.execute((subject, number, position, why, serde_json::to_string(verdict)?))?;
        }
    }
    Ok(number)
}

/// Appends an exported entry, which must be the next.
pub fn restore(store: &Store, journalled: &Journalled) -> Result<()> {
    let number = append(store, journalled.time, &journalled.entry)?;
    anyhow::ensure!(number == journalled.number, "entry {number} is missing");
    place(store, number, journalled.placed)
}

pub fn get(store: &Store, number: i64) -> Result<Option<Journalled>> {
    Ok(select(store, "WHERE id = ?", [number])?.pop())
}

/// The entries made from one stored message.
pub fn of_mail(store: &Store, mail: i64) -> Result<Vec<Journalled>> {
    select(store, "WHERE mail = ? ORDER BY id", [mail])
}

/// The rulings made from one time to another, both included.
pub fn rulings(store: &Store, since: Time, until: Time) -> Result<Vec<Ruling>> {
    let found = select(
        store,
        "WHERE kind = 'ruling' AND time BETWEEN ? AND ? ORDER BY id",
        [since.timestamp(), until.timestamp()],
    )?;
    found.into_iter().filter_map(|one| worded(store, one).transpose()).collect()
}

pub fn ruling(store: &Store, number: i64) -> Result<Option<Ruling>> {
    get(store, number)?.map_or(Ok(None), |one| worded(store, one))
}

fn worded(store: &Store, one: Journalled) -> Result<Option<Ruling>> {
    Ruling::of(one.number, one.time, one.entry, |id| super::steps::get(store, id))
}

/// The numbers of the rulings after an entry, and the number of the last entry of all.
pub fn rulings_after(store: &Store, entry: i64) -> Result<(BTreeSet<i64>, i64)> {
    let mut select = store.conn.prepare_cached("SELECT id FROM journal WHERE id > ? AND +kind = 'ruling'")?;
    let numbers = select.query_map([entry], |row| row.get(0))?.collect::<Result<_, _>>()?;
    Ok((numbers, store.conn.query_row("SELECT coalesce(max(id), 0) FROM journal", [], |row| row.get(0))?))
}

/// Each entry placed at or after a time, in the order of play.
pub fn each_from(store: &Store, from: Time, visit: impl FnMut(Journalled) -> Result<()>) -> Result<()> {
    each(store, &format!("WHERE placed >= {} ORDER BY placed, id", from.timestamp()), visit)
}

pub fn count_from(store: &Store, from: Time) -> Result<usize> {
    let mut count = store.conn.prepare_cached("SELECT count(*) FROM journal WHERE placed >= ?")?;
    Ok(count.query_row([from.timestamp()], |row| row.get::<_, i64>(0))?.try_into()?)
}

/// Each entry, in the order of entering.
pub fn each_entered(store: &Store, visit: impl FnMut(Journalled) -> Result<()>) -> Result<()> {
    each(store, "ORDER BY id", visit)
}

fn each(store: &Store, filter: &str, mut visit: impl FnMut(Journalled) -> Result<()>) -> Result<()> {
    store
        .conn
        .prepare(&format!("{SELECT} {filter}"))?
        .query_and_then([], journalled)?
        .try_for_each(|entry| visit(entry?))
}

pub fn place(store: &Store, number: i64, time: Time) -> Result<()> {
    store
        .conn
        .prepare_cached("UPDATE journal SET placed = ? WHERE id = ?")?
        .execute([time.timestamp(), number])?;
    Ok(())
}

/// The verdicts on an act or entry whose rulings have not been undone, oldest first.
pub fn verdicts(store: &Store, subject: &str) -> Result<Vec<Ruled>> {
    let mut select = store.conn.prepare_cached(
        "SELECT ruling, why, body FROM verdict WHERE subject = ? ORDER BY ruling, position",
    )?;
    let read = |row: &Row| Ok(Ruled { ruling: row.get(0)?, why: row.get(1)?, verdict: json(row, 2)? });
    let all: Vec<Ruled> = select.query_and_then([subject], read)?.collect::<Result<_>>()?;
    let mut in_force = Vec::new();
    for ruled in all {
        if !is_undone(store, ruled.ruling)? {
            in_force.push(ruled);
        }
    }
    Ok(in_force)
}

/// An undoing can itself be undone. Each is later than its subject, so this ends.
pub fn is_undone(store: &Store, ruling: i64) -> Result<bool> {
    Ok(verdicts(store, &ruling.to_string())?.iter().any(|ruled| ruled.verdict == Verdict::Undo))
}
