//! The one short mail that stands for a week's reports, where the game wants that.

use super::reporter::Reporter;
use crate::clerk::Blame;
use crate::clerk::books::Task;
use crate::clerk::correspondence::Mailer;
use crate::config::WeeklyMail;
use crate::post::Draft;
use crate::store::publications::Published;
use crate::words::time::{Period, Time};
use anyhow::Result;

owner!(Briefs { config, game, vigil, mailer: Mailer, reporter: Reporter });

impl Briefs<'_> {
    /// `notes` are the officer's, in those reports. With no mail, they go as they are.
    pub fn brief(&self, reports: &[Published], notes: &[String], now: Time) -> Result<Option<Draft>> {
        let clock = self.game.now();
        if self.config.weekly_mail != WeeklyMail::Brief
            || Period::Week.start(clock) != clock
            || reports.is_empty()
        {
            return Ok(None);
        }
        let task = Task::Writing(format!("the week in brief as of {clock}"));
        match self.vigil.during(task, || self.reporter.weekly(reports, notes)).blame()? {
            Ok(draft) => Ok(Some(draft)),
            Err(mistake) => {
                let text =
                    format!("The week in brief could not be written, so the reports go in full: {mistake}");
                self.mailer.alert("The week in brief failed", &text, now).map(|()| None)
            }
        }
    }
}
