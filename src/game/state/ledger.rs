//! Reads the state of the game, which is keyed rows. Only a `Writer` changes them.

use super::Records;
use super::rankings::Ranking;
use crate::contract::{Measure, Meter};

use crate::game::book::{Installed, LESSON, REPEALED, Rulebook};
use crate::game::model::{ContractStatus, Key, Space, bytes_in};
use crate::reading::model::Reader;
use crate::words::time::Time;
use anyhow::Result;
use foldhash::HashMap;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// In a source, stands for every holder or every name.
pub const ANY: &str = "";
const MOST_ROWS_CACHED: usize = 50_000;
// What the engine's own work counts as, in steps of Luau.
const WORK_A_ROW: usize = 15;
const WORK_A_QUERY: usize = 60;
const WORK_A_RULEBOOK: usize = 100_000;
const BYTES_A_WORK: usize = 8;

type Cached<T> = RefCell<Option<Rc<T>>>;

pub struct Ledger {
    pub(super) records: Rc<dyn Records>,
    reader: &'static dyn Reader,
    pub now: Cell<Time>,
    rows: RefCell<HashMap<Key, Value>>,
    /// The last rulebook built, and whether the rows that it came from may have changed since.
    rulebook: Cached<Rulebook>,
    rulebook_is_stale: Cell<bool>,
    pub(super) first_timer: Cell<Option<Option<Time>>>,
    /// Every holder by its folded names, once a name has been missed.
    names: Cached<BTreeMap<String, String>>,
    /// The person and rank of each address that has been found, since every act asks who sent it.
    pub(super) addresses: RefCell<HashMap<String, (String, Value)>>,
    /// The last one asked for.
    pub(super) ranking: Cell<Option<Ranking>>,
    /// Goes up with each change that could alter the tally of an intent.
    pub(super) revision: Cell<u64>,
    /// While a value is being traced, the rows that have been read.
    pub(super) sources: RefCell<Option<BTreeSet<Key>>>,
    /// What runs is for a player's or the public's eyes, so it may not touch what is secret.
    is_in_the_open: Cell<bool>,
    pub meter: Rc<Meter>,
    /// False in a step that was first played before there were budgets, which must come out as it did then.
    pub is_guarded: Cell<bool>,
}

impl Ledger {
    pub fn new(records: Rc<dyn Records>, reader: &'static dyn Reader, meter: Rc<Meter>) -> Self {
        let (now, rows, rulebook, first_timer, names, revision, sources, is_in_the_open) = Default::default();
        let rulebook_is_stale = Cell::new(true);
        Self {
            records,
            reader,
            now,
            rows,
            rulebook,
            rulebook_is_stale,
            first_timer,
            names,
            addresses: RefCell::default(),
            ranking: Cell::default(),
            revision,
            sources,
            is_in_the_open,
            meter,
            is_guarded: Cell::new(true),
        }
    }

    pub(super) fn forget(&self) {
        self.rows.borrow_mut().clear();
        self.rulebook_is_stale.set(true);
        self.first_timer.set(None);
        self.names.take();
        self.addresses.take();
        self.ranking.take();
        self.revision.update(|revision| revision + 1);
        self.is_in_the_open.set(false);
        self.is_guarded.set(true);
    }

    pub fn now(&self) -> Time {
        self.note_source(Space::Game, ANY, ANY);
        self.now.get()
    }

    /// Runs `work` so that it stops at the first roll or read of a private switch.
    pub fn in_the_open<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = self.is_in_the_open.replace(true);
        let result = work();
        self.is_in_the_open.set(before);
        result
    }

    pub fn is_in_the_open(&self) -> bool {
        self.is_in_the_open.get()
    }

    /// Whether code is held to the rules for private contracts.
    pub fn confines(&self, contract: &Installed) -> bool {
        !contract.status.authority && self.is_guarded.get()
    }

    pub fn row(&self, key: &Key) -> Result<Value> {
        self.note_source(key.0, &key.1, &key.2);
        let cached = self.rows.borrow().get(key).cloned();
        let value =
            cached.map_or_else(|| self.records.get(key).inspect(|value| self.remember(key, value)), Ok)?;
        self.count_read(key.1.len() + key.2.len() + bytes_in(&value));
        Ok(value)
    }

    fn count_read(&self, bytes: usize) {
        self.meter.count(Measure::Work, WORK_A_ROW + bytes / BYTES_A_WORK);
    }

    pub(super) fn counted<K>(&self, rows: Vec<(K, Value)>) -> Vec<(K, Value)> {
        self.meter.count(Measure::Work, WORK_A_QUERY);
        rows.iter().for_each(|(_, value)| self.count_read(bytes_in(value)));
        rows
    }

    pub(super) fn put(&self, key: &Key, value: &Value) -> Result<()> {
        match key.0 {
            Space::Contract | Space::Game => self.rulebook_is_stale.set(true),
            Space::Timer => self.first_timer.set(None),
            Space::Address => _ = self.addresses.borrow_mut().remove(&key.2),
            Space::Name if let Some(names) = self.names.borrow_mut().as_mut().map(Rc::make_mut) => {
                match value.as_str() {
                    Some(holder) => names.insert(key.1.clone(), holder.into()),
                    None => names.remove(&key.1),
                };
            }
            _ => {}
        }
        self.ranking.set(self.ranking.take().and_then(|ranking| ranking.after(key, value)));
        if matches!(key.0, Space::Response | Space::Member | Space::Contract | Space::Name) {
            self.revision.update(|revision| revision + 1);
        }
        self.meter.count(Measure::Work, 3 * WORK_A_QUERY);
        self.remember(key, value);
        self.records.put(key, value)
    }

    /// The names as they are now, whatever happens to them later.
    pub fn names(&self) -> Result<Rc<BTreeMap<String, String>>> {
        self.note_source(Space::Name, ANY, "");
        if let Some(names) = self.names.borrow().clone() {
            return Ok(names);
        }
        let rows = self.records.of_name(Space::Name, "")?.into_iter();
        let names = rows.filter_map(|(name, holder)| Some((name, holder.as_str()?.into()))).collect();
        Ok(self.names.borrow_mut().insert(Rc::new(names)).clone())
    }

    fn remember(&self, key: &Key, value: &Value) {
        let mut rows = self.rows.borrow_mut();
        if rows.len() >= MOST_ROWS_CACHED {
            rows.clear();
        }
        rows.insert(key.clone(), value.clone());
    }

    pub fn note_source(&self, space: Space, holder: &str, name: &str) {
        if let Some(sources) = self.sources.borrow_mut().as_mut() {
            sources.insert(space.key(holder, name));
        }
    }

    /// The name and value of each row of a holder.
    pub fn rows_of_holder(&self, space: Space, holder: &str) -> Result<Vec<(String, Value)>> {
        self.note_source(space, holder, ANY);
        Ok(self.counted(self.records.of_holder(space, holder)?))
    }

    /// The holder and value of each row of a name.
    pub fn rows_of_name(&self, space: Space, name: &str) -> Result<Vec<(String, Value)>> {
        self.note_source(space, ANY, name);
        Ok(self.counted(self.records.of_name(space, name)?))
    }

    pub fn rows_of_space(&self, space: Space) -> Result<Vec<(Key, Value)>> {
        self.note_source(space, ANY, ANY);
        Ok(self.counted(self.records.of_space(space)?))
    }

    pub fn rulebook(&self) -> Result<Rc<Rulebook>> {
        let last = self.rulebook.borrow().clone();
        if let Some(book) = last.clone().filter(|_| !self.rulebook_is_stale.get()) {
            return Ok(book);
        }
        let rows = (
            self.row(&Space::Game.key("", "nomics"))?,
            self.rows_of_name(Space::Contract, "")?,
            self.rows_of_name(Space::Game, LESSON)?,
            self.rows_of_name(Space::Game, REPEALED)?,
        );
        let book = match last.filter(|book| book.rows == rows) {
            Some(book) => book,
            None => {
                self.meter.count(Measure::Work, WORK_A_RULEBOOK);
                let mut contracts = Vec::new();
                for (id, status) in &rows.1 {
                    let status: ContractStatus = serde_json::from_value(status.clone())?;
                    let code = self.records.code(&status.digest)?;
                    let title = code.declared.heading.title.clone();
                    contracts.push(Rc::new(Installed { id: id.clone(), title, code, status }));
                }
                contracts.sort_by_key(|contract| contract.status.rank);
                let nomics = serde_json::from_value::<Option<_>>(rows.0.clone())?.unwrap_or_default();
                Rc::new(Rulebook::gather(rows, nomics, contracts, self.reader))
            }
        };
        self.rulebook.replace(Some(book.clone()));
        self.rulebook_is_stale.set(false);
        Ok(book)
    }
}
