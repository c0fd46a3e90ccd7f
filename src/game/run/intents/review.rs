//! Reminds an intent's sponsor, and closes it when it expires.

use super::Intents;
use crate::contract::Attempt;
use crate::game::model::{Remark, Space};
use crate::game::state::intents::{Intent, Status};
use crate::words::time::{self, DAY};
use serde_json::{Value, json};

/// The name of the timer that each open intent has.
pub const REVIEW: &str = "review";
const WARNING: i64 = 2 * DAY;

impl Intents<'_> {
    pub fn review_intent(&self, number: &str) -> Attempt<()> {
        self.docket.intent(number)?.map_or(Ok(()), |mut intent| self.keep_intent(&mut intent))
    }

    /// Stores an intent, after any reminder that is due, and sets its timer.
    pub fn keep_intent(&self, intent: &mut Intent) -> Attempt<()> {
        let (settings, number, now) =
            (self.docket.intent_settings()?, intent.number.to_string(), self.ledger.now());
        let status = self.docket.status_of(intent, &settings)?;
        let closes = intent.closes(&settings);
        let warning = time::after(closes, -WARNING);
        let is_open = matches!(status, Status::Pending | Status::Ready);
        let awaits = is_open && intent.resolved.is_none();
        let how = format!(
            "To resolve it, write to the list by {}:\n\n    I resolve my intent to {}.",
            time::spoken(closes),
            intent.text
        );
        if awaits && status == Status::Ready && !intent.told_ready {
            intent.told_ready = true;
            self.remind(intent, "is ready", &format!("is ready.\n\n{how}"));
        } else if awaits && now >= warning && !intent.told_expiring {
            intent.told_expiring = true;
            let obstacle = self.docket.obstacle_to(intent, &settings)?;
            let state =
                obstacle.map_or("It is ready.".into(), |obstacle| format!("It is not ready: {obstacle}."));
            self.remind(intent, "expires soon", &format!("expires soon. {state}\n\n{how}"));
        }
        if !is_open {
            self.writer.write(Space::Open.key(&number, ""), Value::Null)?;
        }
        let moments = self
            .docket
            .delays(intent, &settings)?
            .into_iter()
            .map(|(until, _)| until)
            .chain([warning, time::after(closes, 1)]);
        self.writer.schedule(REVIEW, &number, moments.filter(|moment| is_open && *moment > now).min())?;
        Ok(self.writer.write(Space::Intent.key(&number, ""), json!(intent))?)
    }

    fn remind(&self, intent: &Intent, news: &str, detail: &str) {
        let text = format!("Your intent to {} {detail}", intent.text);
        self.draft.remark(Remark::Tell {
            person: intent.by.clone(),
            subject: format!("Your intent {} {news}", intent.number),
            text,
        });
    }
}
