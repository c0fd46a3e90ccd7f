//! Sets aside a message or a duty that cannot be got through, so that play goes on.

use crate::clerk::books::{DIED_TWICE, Task};
use crate::clerk::correspondence::Mailer;
use crate::game::{Entry, Judge, Verdict};
use crate::store::{inbox, journal};
use crate::words::ids::StepId;
use crate::words::time::Time;
use anyhow::Result;

owner!(LastResort { books, store, game, vigil, mailer: Mailer });

impl LastResort<'_> {
    /// Call it outside any transaction.
    pub fn set_aside_fatal(&self, now: Time) -> Result<()> {
        for task in self.vigil.fatal() {
            match &task {
                Task::Sorting(id) | Task::Playing(id) => {
                    self.books.write(|| self.set_aside_mail(*id, DIED_TWICE, now))?
                }
                Task::Duty(id) => self.books.write(|| self.set_aside_duty(id, now))?,
                // It fails when its turn comes.
                Task::Writing(_) => continue,
            }
            self.vigil.forget(&task);
        }
        Ok(())
    }

    /// It is not opened again, so the officer is told only where it came from.
    pub fn set_aside_mail(&self, id: i64, why: &str, now: Time) -> Result<()> {
        if !inbox::set_aside(self.store, id, why)? {
            return Ok(());
        }
        let source = inbox::get(self.store, id)?.source;
        let text = format!(
            "A message ({source}) is set aside: {why}. It has done nothing, its sender has not been told, \
             and play goes on.\n\n`nomicd inbox show {id}` prints it, and `nomicd inbox retry {id}` tries it again."
        );
        self.mailer.alert("A message is set aside", &text, now)
    }

    /// The duty is still to come, so there is nothing to replay.
    fn set_aside_duty(&self, id: &StepId, now: Time) -> Result<()> {
        if !journal::verdicts(self.store, id)?.is_empty() {
            return Ok(());
        }
        let (verdicts, why) = (vec![(id.to_string(), Verdict::Void)], Some(DIED_TWICE.into()));
        let ruling = journal::append(
            self.store,
            self.game.now(),
            &Entry::Ruling { verdicts, why, by: Judge::Clerk, deputy: None },
        )?;
        let contract = id.split('/').next().unwrap_or_default();
        let suspension =
            self.books.suspend_if_private(contract, &format!("The daemon died twice in {id}."))?;
        let text = format!(
            "The duty {id} is set aside: {DIED_TWICE}. Play goes on without it.\n\n\
             To try it again, at its own time, run `nomicd undo {ruling}`.{suspension}"
        );
        self.mailer.alert("A duty is set aside", &text, now)
    }
}
