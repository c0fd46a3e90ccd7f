//! What a replay must find as it was: numbers given out, results of chance, and words as first read.

use crate::contract::{Attempt, refused};
use crate::game::state::Records;
use crate::reading::model::{Glossary, Reader};
use crate::words::ids::StepId;
use anyhow::Result;
use serde_json::Value;
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

pub struct Memos {
    records: Rc<dyn Records>,
    reader: &'static dyn Reader,
    /// Otherwise the game is only being looked at, and nothing is kept.
    pub in_step: Cell<bool>,
    pub counter: RefCell<Counter>,
    /// Kept only if the step gets to its end.
    pub pending: RefCell<Vec<(String, Value)>>,
    /// The label of the budget that is open, and how many have been opened within it.
    pub budget: RefCell<(String, u32)>,
}

/// Labels the rolls and numbers of one step or clause.
#[derive(Default)]
pub struct Counter {
    step: StepId,
    /// By purpose.
    rolls: BTreeMap<String, u32>,
    numbers: u32,
}

impl Memos {
    pub fn new(records: Rc<dyn Records>, reader: &'static dyn Reader) -> Self {
        let (in_step, counter, pending, budget) = Default::default();
        Self { records, reader, in_step, counter, pending, budget }
    }

    /// Gives the counter that it sets aside.
    pub fn count_for(&self, step: &StepId) -> Counter {
        self.counter.replace(Counter { step: step.clone(), ..Counter::default() })
    }

    pub fn commit(&self) -> Result<()> {
        self.in_step.set(false);
        self.pending.take().iter().try_for_each(|(label, value)| self.records.keep_memo(label, value))
    }

    pub fn label(&self) -> StepId {
        self.counter.borrow().step.clone()
    }

    /// Counts the rolls of one subject, or of all that have none.
    pub fn next_roll(&self, subject: Option<&str>) -> u32 {
        let mut counter = self.counter.borrow_mut();
        let count = counter.rolls.entry(subject.unwrap_or_default().into()).or_default();
        *count += 1;
        *count
    }

    /// The label for the next budget that is opened: "overrun|12.1|1|3" is the third within the act's own.
    pub fn next_budget(&self) -> String {
        let (open, count) = &mut *self.budget.borrow_mut();
        *count += 1;
        format!("{open}|{count}")
    }

    /// Gives what to put back in `budget` afterwards.
    pub fn enter_budget(&self, label: Option<&String>) -> (String, u32) {
        self.budget.replace((label.cloned().unwrap_or_default(), 0))
    }

    pub fn memo(&self, label: &str) -> Result<Value> {
        let pending =
            self.pending.borrow().iter().rfind(|(kept, _)| kept == label).map(|memo| memo.1.clone());
        pending.map_or_else(|| self.records.memo(label), Ok)
    }

    pub fn keep_memo(&self, label: String, value: Value) {
        self.pending.borrow_mut().push((label, value));
    }

    /// Types words that came with no reading. A step finds them as it first did, even if it failed.
    pub fn glossary_of(&self, words: &str) -> Result<Glossary> {
        let step = &self.label();
        if !self.in_step.get() {
            return Ok(self.reader.glossary(words));
        } else if let Some(kept) = self.records.glossary(step, words)? {
            return Ok(kept);
        }
        let glossary = self.reader.glossary(words);
        self.records.keep_glossary(step, words, &glossary).map(|()| glossary)
    }

    /// The next number of a series, and above `above`. The same act gets the same number in every replay.
    pub fn next_number(&self, series: &str, above: u64) -> Result<u64> {
        self.counter.borrow_mut().numbers += 1;
        let label = format!("number|{series}|{}|{}", self.label(), self.counter.borrow().numbers);
        if let Some(number) = self.memo(&label)?.as_u64() {
            return Ok(number);
        }
        let highest = format!("highest|{series}");
        let number = self.memo(&highest)?.as_u64().unwrap_or(0).max(above) + 1;
        self.keep_memo(highest, number.into());
        self.keep_memo(label, number.into());
        Ok(number)
    }

    /// The numbers that this step has given out since it had `earlier` memos.
    pub fn numbers_since(&self, earlier: usize) -> Vec<(String, Value)> {
        let pending = self.pending.borrow();
        pending.iter().skip(earlier).filter(|(label, _)| label.starts_with("number|")).cloned().collect()
    }

    /// No number is given out twice, so a series only ever moves up.
    pub fn number_from(&self, series: &str, next: u64) -> Attempt<()> {
        let label = format!("number|{series}|{}", self.label());
        let first_free = self.coming_number(series)?;
        match self.memo(&label)?.is_null() {
            true if next < first_free => {
                Err(refused!("the next {series} is already {first_free}, and no number is used twice"))
            }
            true => {
                self.keep_memo(format!("highest|{series}"), (next - 1).into());
                self.keep_memo(label, next.into());
                Ok(())
            }
            // This is a replay.
            false => Ok(()),
        }
    }

    pub fn coming_number(&self, series: &str) -> Attempt<u64> {
        Ok(self.memo(&format!("highest|{series}"))?.as_u64().unwrap_or(0) + 1)
    }
}
