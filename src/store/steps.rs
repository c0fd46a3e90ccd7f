//! History: the steps as they now stand, and those that rulings superseded.

use super::Store;
use super::records::json;
use crate::game::{Effect, Step};
use crate::words::ids::StepId;
use crate::words::time::Time;
use anyhow::Result;
use rusqlite::{Params, Row};
use std::collections::{BTreeMap, BTreeSet};

const SELECT: &str = "SELECT body, effects FROM step";

fn step(row: &Row) -> Result<Step> {
    Ok(Step { effects: json(row, 1)?, ..json(row, 0)? })
}

fn select(store: &Store, sql: &str, params: impl Params) -> Result<Vec<Step>> {
    store.conn.prepare_cached(sql)?.query_and_then(params, step)?.collect()
}

pub(super) fn add(store: &Store, mut step: Step) -> Result<()> {
    let effects = serde_json::to_string(&std::mem::take(&mut step.effects))?;
    let mut insert = store.conn.prepare_cached(
        "INSERT INTO step (id, time, entry, outcome, body, effects) VALUES (?, ?, ?, ?, ?, ?)",
    )?;
    insert.execute((
        step.id.as_str(),
        step.time.timestamp(),
        step.entry,
        step.outcome.name(),
        serde_json::to_string(&step)?,
        effects,
    ))?;
    Ok(())
}

pub fn get(store: &Store, id: &str) -> Result<Option<Step>> {
    let entry = id.parse::<StepId>().ok().and_then(|id| id.entry());
    let mut found = match entry {
        Some(entry) => select(store, &format!("{SELECT} WHERE entry = ? AND id = ?"), (entry, id))?,
        None => select(store, &format!("{SELECT} WHERE entry IS NULL AND id = ?"), [id])?,
    };
    if found.is_empty() && entry.is_none() {
        // A clause that an order carried out.
        found = select(store, &format!("{SELECT} WHERE id = ?"), [id])?;
    }
    Ok(found.pop())
}

/// A step as it was before a replay last changed it.
pub fn former(store: &Store, id: &str) -> Result<Option<Step>> {
    Ok(select(store, "SELECT body, effects FROM superseded WHERE id = ? ORDER BY rowid DESC LIMIT 1", [id])?
        .pop())
}

/// Each step that an entry's replay changed, as it was before and as that replay left it. A step that it removed has
/// only the first, and a further act of a restatement only the second. Other steps that it added are not known.
pub fn replaced_by(store: &Store, cause: i64) -> Result<Vec<(Option<Step>, Option<Step>)>> {
    let old = select(store, "SELECT body, effects FROM superseded WHERE cause = ? ORDER BY rowid", [cause])?;
    let later = "SELECT body, effects FROM superseded
        WHERE cause > ?1 AND id IN (SELECT id FROM superseded WHERE cause = ?1) ORDER BY rowid DESC";
    let mut next: BTreeMap<StepId, Step> =
        select(store, later, [cause])?.into_iter().map(|step| (step.id.clone(), step)).collect();
    let (mut standing, mut pairs) = (BTreeMap::new(), Vec::new());
    for entry in old.iter().filter_map(|step| step.entry).collect::<BTreeSet<_>>() {
        standing.extend(of_entry(store, entry)?.into_iter().map(|step| (step.id.clone(), step)));
    }
    let ids: BTreeSet<StepId> = old.iter().map(|step| step.id.clone()).collect();
    for before in old {
        let mut after = next.remove(&before.id).or_else(|| standing.remove(&before.id));
        if after.is_none() {
            after = select(store, &format!("{SELECT} WHERE entry IS NULL AND id = ?"), [before.id.as_str()])?
                .pop();
        }
        let is_reworded = after.as_ref().is_some_and(|after| after.text != before.text);
        let further = (2..).take_while(|_| is_reworded).map(|position| before.id.restated(position));
        let further: Vec<Step> =
            further.map_while(|id| standing.remove(&id).filter(|_| !ids.contains(&id))).collect();
        pairs.push((Some(before), after));
        pairs.extend(further.into_iter().map(|step| (None, Some(step))));
    }
    Ok(pairs)
}

/// Each superseded step after one, with its number and cause. Gives the last number.
pub fn each_superseded_after(
    store: &Store,
    mut number: i64,
    mut visit: impl FnMut(i64, i64, Step) -> Result<()>,
) -> Result<i64> {
    let mut select = store.conn.prepare_cached(
        "SELECT body, effects, rowid, cause FROM superseded WHERE rowid > ? ORDER BY rowid",
    )?;
    let mut rows = select.query([number])?;
    while let Some(row) = rows.next()? {
        number = row.get(2)?;
        visit(number, row.get(3)?, step(row)?)?;
    }
    Ok(number)
}

pub fn numbered(store: &Store, number: i64) -> Result<Option<Step>> {
    Ok(select(store, &format!("{SELECT} WHERE number = ?"), [number])?.pop())
}

/// Each step with a higher number, and its number, in order.
pub fn each_after(store: &Store, number: i64, mut visit: impl FnMut(i64, Step) -> Result<()>) -> Result<()> {
    let mut select = store
        .conn
        .prepare_cached("SELECT body, effects, number FROM step WHERE number > ? ORDER BY number")?;
    select.query_and_then([number], |row| visit(row.get(2)?, step(row)?))?.collect()
}

pub fn of_entry(store: &Store, entry: i64) -> Result<Vec<Step>> {
    select(store, &format!("{SELECT} WHERE entry = ? ORDER BY number"), [entry])
}

pub fn held(store: &Store) -> Result<Vec<Step>> {
    select(store, &format!("{SELECT} WHERE outcome = 'held' ORDER BY number"), [])
}

/// Each step from one time to another, both included, in order.
pub fn each_between(
    store: &Store,
    since: Time,
    until: Time,
    mut visit: impl FnMut(Step) -> Result<()>,
) -> Result<()> {
    let mut select =
        store.conn.prepare_cached(&format!("{SELECT} WHERE time BETWEEN ? AND ? ORDER BY time, number"))?;
    select.query_and_then([since.timestamp(), until.timestamp()], step)?.try_for_each(|step| visit(step?))
}

/// Each step whose effects may touch a holder, in order.
pub fn each_touching(store: &Store, holder: &str, mut visit: impl FnMut(Step) -> Result<()>) -> Result<()> {
    let mut select =
        store.conn.prepare_cached(&format!("{SELECT} WHERE instr(effects, ?) ORDER BY number"))?;
    select.query_and_then([serde_json::to_string(holder)?], step)?.try_for_each(|step| visit(step?))
}

/// The effects of each step from a time on, with the step's id. `backwards` starts from the latest.
pub fn each_effects(
    store: &Store,
    from: Time,
    backwards: bool,
    mut visit: impl FnMut(&str, Vec<Effect>) -> Result<()>,
) -> Result<()> {
    let order = if backwards { "time DESC, number DESC" } else { "time, number" };
    let mut select = store
        .conn
        .prepare_cached(&format!("SELECT id, effects FROM step WHERE time >= ? ORDER BY {order}"))?;
    let mut rows = select.query([from.timestamp()])?;
    while let Some(row) = rows.next()? {
        visit(row.get_ref(0)?.as_str()?, json(row, 1)?)?;
    }
    Ok(())
}

/// Sets aside the steps from a time on, before they are played again.
pub fn supersede(store: &Store, from: Time, cause: i64) -> Result<()> {
    let copy = "INSERT INTO superseded SELECT ?1, id, body, effects FROM step WHERE time >= ?2 ORDER BY time, number";
    store.conn.prepare_cached(copy)?.execute([cause, from.timestamp()])?;
    store.conn.prepare_cached("DELETE FROM step WHERE time >= ?")?.execute([from.timestamp()])?;
    Ok(())
}

/// After a replay: the old steps that differ, and the new ones. The old steps that came out the same are dropped.
pub fn differences(store: &Store, from: Time, cause: i64) -> Result<(Vec<Step>, Vec<Step>)> {
    let same = "old.cause = ?1 AND old.id = step.id AND old.body = step.body AND old.effects = step.effects";
    let params = [cause, from.timestamp()];
    let new = format!(
        "{SELECT} WHERE time >= ?2 AND NOT EXISTS (SELECT 1 FROM superseded old WHERE {same}) ORDER BY time, number"
    );
    let new = select(store, &new, params)?;
    let unchanged =
        format!("SELECT old.rowid FROM step CROSS JOIN superseded old WHERE step.time >= ?2 AND {same}");
    store
        .conn
        .prepare_cached(&format!("DELETE FROM superseded WHERE rowid IN ({unchanged})"))?
        .execute(params)?;
    Ok((select(store, "SELECT body, effects FROM superseded WHERE cause = ? ORDER BY rowid", [cause])?, new))
}
