//! The times within which a person can still have a say.

use super::Docket;
use crate::contract::Attempt;
use crate::game::model::{Key, Space};
use crate::reading::model::Response;
use crate::words::time::{self, Time};
use serde::Serialize;

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Window {
    pub closes: Time,
    pub what: String,
}

impl Docket {
    /// The intents that e could object to and has not answered, and the timers that remind. The soonest is first.
    pub fn windows(&self, person: &str) -> Attempt<Vec<Window>> {
        let (book, settings, mut windows) = (self.ledger.rulebook()?, self.intent_settings()?, Vec::new());
        for intent in self.open_intents(None)? {
            let has_answered = self
                .answer(&intent, Response::Objection, person)?
                .or(self.answer(&intent, Response::Support, person)?)
                .is_some();
            let is_open = intent.counts(Response::Objection) && intent.resolved.is_none();
            if is_open
                && intent.by != person
                && !has_answered
                && self.ledger.is(person, &intent.responders)?
            {
                let what = format!("The wait for objections to {} ends", intent.title());
                windows.push(Window { closes: intent.opens(&settings), what });
            }
        }
        for (Key(_, holder, name), due) in self.ledger.rows_of_space(Space::Timer)? {
            let Some((duty, due)) = book.duties.get(&name).zip(due.as_i64()) else { continue };
            if let Some(class) = duty.reminds.as_ref().filter(|_| !duty.private)
                && self.ledger.is(person, class)?
            {
                let what = duty.help.as_ref().unwrap_or(&duty.name);
                let what = if holder.is_empty() { what.clone() } else { format!("{holder}: {what}") };
                windows.push(Window { closes: time::from_seconds(due), what });
            }
        }
        windows.sort();
        Ok(windows)
    }
}
