//! Reminds the players who ask for it, a day before the time to object or to vote runs out.

use super::mailer::Mailer;
use crate::contract::Stop;
use crate::store::preferences::{self, REMINDERS};
use crate::words::time::{self, DAY, Time};
use anyhow::Result;
use serde_json::json;

owner!(Reminders { store, game, templates, mailer: Mailer });

impl Reminders<'_> {
    pub fn send_reminders(&self, now: Time) -> Result<()> {
        for person in preferences::persons_with(self.store, REMINDERS, "on")? {
            let mut windows = Vec::new();
            for window in self.game.windows(&person).map_err(Stop::into_error)? {
                let is_near = window.closes > now && window.closes <= time::after(now, DAY);
                if is_near
                    && preferences::note_reminder(self.store, &person, &window.what, window.closes, now)?
                {
                    windows.push(window);
                }
            }
            let subject = match windows.as_slice() {
                [] => continue,
                [only] => format!("Reminder: {}", only.what),
                several => format!("Reminder: {} matters close within a day", several.len()),
            };
            let context =
                json!({ "windows": windows, "forum": self.mailer.main_forum()?.map(|forum| &forum.address) });
            self.mailer.tell(&person, &subject, self.templates.render("reminder.txt", context)?, now)?;
        }
        Ok(())
    }
}
