//! The game as a function of its journal: state and an entry give steps, each with its effects.
//! It knows no clock, socket, database or English, and no rule of any game.
//!
//! Each folder imports only those before it: `model` is the stored format, `book` what the contracts
//! declare, `state` the rows, `bind` what words stand for, `run` the transition, and `host` what contracts call.

mod bind;
mod book;
mod discrepancies;
mod host;
mod model;
mod run;
mod state;

pub use book::{CONTRACT, Installed, Openness, Owned, PERSON, Rulebook};
pub use discrepancies::Difference;
pub use host::SERVICES;
pub use model::*;
pub use run::{DutyWatch, deciding};
pub use state::{ANY, LOST_AND_FOUND, Profile, Records, View, intents};

use self::discrepancies::Comparison;
use self::intents::{Tabled, Window};
use self::run::{Instrument, Runner, Turn};
use crate::chance::Proof;
use crate::chance::beacon::Beacon;
use crate::contract::{Attempt, Fuse, Report, Stop};
use crate::reading::model::Reader;
use crate::words::time::Time;
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::rc::{Rc, Weak};

const DUE_ASKED: &str = "due asked";

/// Plays entries. What only looks at the game can take the `View` that it derefs to.
pub struct Game(Rc<Turn>);

impl std::ops::Deref for Game {
    type Target = View;

    fn deref(&self) -> &View {
        &self.0.view
    }
}

impl Game {
    pub fn new(records: Rc<dyn Records>, reader: &'static dyn Reader) -> Rc<Self> {
        let turn =
            |me: &Weak<Turn>| Turn::new(records, reader, me.clone(), Runner::new(me.clone(), SERVICES));
        Rc::new(Self(Rc::new_cyclic(turn)))
    }

    /// Call whenever the records may have changed behind the game's back.
    pub fn refresh(&self, now: Time) {
        self.0.refresh(now)
    }

    pub fn fit_fuse(&self, fuse: Box<dyn Fuse>) {
        self.0.ledger.meter.fuse.replace(Some(fuse));
    }

    pub fn watch_duties(&self, watch: DutyWatch) {
        self.0.duty_watch.replace(Some(watch));
    }

    pub fn play(&self, number: i64, time: Time, entry: &Entry) -> Result<()> {
        self.on_accounts(|| self.0.play(number, time, entry))
    }

    pub fn advance(&self, time: Time) -> Result<()> {
        self.on_accounts(|| self.0.advance(time))
    }

    /// Runs `work`, which plays history again for the sake of the entry `cause`.
    pub fn replaying<T>(&self, cause: i64, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = self.0.replay.replace(Some(cause));
        let result = self.0.budgets.on_accounts(false, work);
        self.0.replay.set(outer);
        result
    }

    fn on_accounts(&self, work: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.0.replay.get().is_some() { work() } else { self.0.budgets.on_accounts(true, work) }
    }

    pub fn undo(&self, effects: &[Effect]) -> Result<()> {
        self.0.writer.undo(effects)
    }

    pub fn intents(&self, open_only: bool) -> Attempt<Vec<Tabled>> {
        self.0.docket.intents(open_only)
    }

    pub fn intents_since(&self, time: Time) -> Attempt<Vec<Tabled>> {
        self.0.docket.intents_since(time)
    }

    pub fn windows(&self, person: &str) -> Attempt<Vec<Window>> {
        self.0.docket.windows(person)
    }

    pub fn next_draw(&self) -> Result<Value> {
        self.0.chance.next_draw()
    }

    pub fn pledge(&self) -> Result<String> {
        self.0.chance.pledge()
    }

    pub fn proof(&self, drawn: &Drawn) -> Result<Option<Proof>> {
        self.0.chance.proof(drawn)
    }

    pub fn keep_beacon(&self, beacon: &Beacon) -> Result<()> {
        self.0.chance.keep_beacon(beacon)
    }

    pub fn repetition(&self, orders: &[Order]) -> Result<Option<(usize, usize, String)>> {
        Comparison::new(&self.0).repetition(orders)
    }

    pub fn differences(&self, orders: &[Order]) -> Result<Vec<Difference>> {
        Comparison::new(&self.0).differences(orders)
    }

    /// The sentences that contracts would have a new player try.
    pub fn suggested_moves(&self, player: &str) -> Result<Vec<String>> {
        self.gather("welcome", &json!({ "actor": player }), None)
    }

    pub fn keeps_deadlines(&self) -> Result<bool> {
        Ok(self.rulebook()?.listeners.iter().any(|listener| listener.event == DUE_ASKED))
    }

    /// What officers and judges have yet to do, the most pressing first. It leaves out offices that are only followed.
    pub fn due(&self) -> Result<Vec<Due>> {
        let (book, remit, mut due) = (self.rulebook()?, self.remit()?, Vec::new());
        let is_kept = |contract: &Installed| remit.as_ref().is_none_or(|remit| remit.covers(contract));
        let reports_as = |office: &String| {
            book.reports.iter().any(|report| !report.draft && report.office == *office && is_kept(&report.by))
        };
        for contract in &book.contracts {
            let own: Vec<Due> = self.gather(DUE_ASKED, &json!({}), Some(&contract.id))?;
            due.extend(
                own.into_iter()
                    .filter(|item| is_kept(contract) || item.office.as_ref().is_some_and(reports_as)),
            );
        }
        due.sort_by_key(|item| item.by);
        Ok(due)
    }

    /// The items of the lists with which contracts answer an event. One that errs gives none.
    fn gather<T: DeserializeOwned>(
        &self,
        event: &str,
        details: &Value,
        only: Option<&str>,
    ) -> Result<Vec<T>> {
        match self.0.consult(|| self.0.emit(event, details, only)) {
            Err(Stop::Fault(error)) => Err(error),
            answers => {
                let lists = answers.unwrap_or_default().into_iter().map(serde_json::from_value::<Vec<T>>);
                Ok(lists.flatten().flatten().collect())
            }
        }
    }

    /// What each clause of a proposal would do today. It charges a budget, so the caller takes back what is stored.
    pub fn preview(&self, instrument: &str) -> Attempt<Vec<Step>> {
        Instrument::new(&self.0, instrument).preview()
    }

    pub fn report_data(&self, report: &Owned<Report>) -> Attempt<Value> {
        let run = || self.0.run(&report.by, &report.place, "data", &[]);
        let data = |_| self.0.consult(|| self.0.unbidden(&report.by, run));
        report.data.as_ref().map_or(Ok(Value::Null), data)
    }
}
