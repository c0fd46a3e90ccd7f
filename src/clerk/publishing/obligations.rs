//! The officer's weekly mail of what people must do, with the drafts that are ready.

use super::reporter::Reporter;
use crate::clerk::correspondence::Mailer;
use crate::store::Purpose;
use crate::words::time::{Period, Time};
use anyhow::Result;
use serde_json::json;

owner!(Obligations { game, templates, mailer: Mailer, reporter: Reporter });

impl Obligations<'_> {
    /// It is sent as a week begins, if anything is due.
    pub fn remind_officer(&self, now: Time) -> Result<()> {
        let clock = self.game.now();
        if Period::Week.start(clock) != clock {
            return Ok(());
        }
        self.mailer.fail_alone("the list of what is due", now, || {
            let (due, book) = (self.game.due()?, self.game.rulebook()?);
            let is_wanted = |name: &str| due.iter().any(|item| item.draft.as_deref() == Some(name));
            let mut drafts = Vec::new();
            for report in book.reports.iter().filter(|report| report.draft && is_wanted(&report.name)) {
                drafts.push(
                    json!({ "name": report.name, "text": self.reporter.issue(&report.name, None)?.body }),
                );
            }
            let body =
                self.templates.render("due.txt", json!({ "due": due, "drafts": drafts, "now": clock }))?;
            let subject = format!("What is due, as of {}", clock.format("%Y-%m-%d"));
            if due.is_empty() {
                Ok(())
            } else {
                self.mailer.tell_officer(&subject, body, &Purpose::Notice, now)
            }
        })
    }
}
