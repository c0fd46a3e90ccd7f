//! When each person last wrote in public, for a game whose rules ask.

use super::Turn;
use crate::game::model::{Space, Step, StepKind};
use anyhow::Result;
use serde_json::json;

impl Turn {
    pub(super) fn play_talk(&self, number: i64, address: &str) -> Result<()> {
        // It is no news, so it is kept out of the public history.
        let head = Step { private: true, ..Step::of_entry(number, 1, StepKind::Record, "Talk.".into()) };
        self.step(head, || Ok(self.note_presence(address)?)).map(drop)
    }

    pub(super) fn note_presence(&self, address: &str) -> Result<()> {
        if self.ledger.rulebook()?.hears_talk()
            && let Some(person) = self.ledger.person_at(address)?
        {
            let posted = json!({ "time": self.ledger.now().timestamp(), "address": address });
            self.writer.write(Space::Posted.key(&person, ""), posted)?;
        }
        Ok(())
    }
}
