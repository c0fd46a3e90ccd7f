//! The objections and support that an intent has had. Each is a row, so one more costs the same however many there are.

use super::{Docket, Intent};
use crate::game::model::{Key, Space};
use crate::game::state::Writer;
use crate::reading::model::Response;
use crate::words::time::Time;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::json;

/// The value of a `Space::Response` row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Answer {
    /// Among the intent's answers, counting from 0.
    place: u64,
    pub given: Time,
    pub withdrawn: Option<Time>,
}

impl Docket {
    pub fn answer(&self, intent: &Intent, response: Response, person: &str) -> Result<Option<Answer>> {
        Ok(serde_json::from_value(self.ledger.row(&key(intent, response, person))?)?)
    }

    pub fn stands(&self, intent: &Intent, response: Response, person: &str) -> Result<bool> {
        Ok(self.answer(intent, response, person)?.is_some_and(|answer| answer.withdrawn.is_none()))
    }

    /// Those whose response stands, and who may still respond, the earliest first.
    pub fn responders(&self, intent: &Intent, response: Response) -> Result<Vec<String>> {
        let (mut standing, kind) = (Vec::new(), format!("{response} "));
        for (name, row) in self.ledger.rows_of_holder(Space::Response, &intent.number.to_string())? {
            let Some(person) = name.strip_prefix(&kind) else { continue };
            let answer: Answer = serde_json::from_value(row)?;
            if answer.withdrawn.is_none() && self.ledger.is(person, &intent.responders)? {
                standing.push((answer.place, person.to_owned()));
            }
        }
        standing.sort();
        Ok(standing.into_iter().map(|(_, person)| person).collect())
    }

    /// How many `responders` there are.
    pub fn tally(&self, intent: &Intent, response: Response) -> Result<usize> {
        self.counted((intent.number, Some(response)), || Ok(self.responders(intent, response)?.len()))
    }

    /// The first such answer of someone who may respond.
    pub fn add_answer(
        &self,
        writer: &Writer,
        intent: &mut Intent,
        response: Response,
        person: &str,
        given: Time,
    ) -> Result<()> {
        // Writing the row forgets every tally.
        let mut tallies = std::mem::take(&mut *self.tallies());
        writer.write(
            key(intent, response, person),
            json!(Answer { place: intent.answers, given, withdrawn: None }),
        )?;
        intent.answers += 1;
        tallies.entry((intent.number, Some(response))).and_modify(|count| *count += 1);
        *self.tallies() = tallies;
        Ok(())
    }

    /// Says whether the person had such an answer standing.
    pub fn withdraw_answer(
        &self,
        writer: &Writer,
        intent: &mut Intent,
        response: Response,
        person: &str,
    ) -> Result<bool> {
        let standing = self.answer(intent, response, person)?.filter(|answer| answer.withdrawn.is_none());
        let (Some(answer), withdrawn) = (standing, Some(self.ledger.now())) else { return Ok(false) };
        writer.write(key(intent, response, person), json!(Answer { withdrawn, ..answer }))?;
        if response == Response::Objection {
            intent.objection_withdrawn = withdrawn;
        }
        Ok(true)
    }
}

fn key(intent: &Intent, response: Response, person: &str) -> Key {
    Space::Response.key(&intent.number.to_string(), &format!("{response} {person}"))
}
