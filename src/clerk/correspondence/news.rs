//! The mail that play calls for: contracts' announcements, and word of held acts, late mail and rulings.

use super::mailer::Mailer;
use super::notices::Notices;
use super::replies::Replies;
use crate::clerk::arrival::Arrival;
use crate::clerk::books::{History, Verdicts};
use crate::clerk::publishing::Ratifier;
use crate::game::{Remark, Signature, Step};

use crate::report::{self, Changes};

use crate::store::Purpose;
use crate::words::time::Time;
use anyhow::Result;
use serde_json::json;
use std::collections::BTreeSet;

owner!(News {
    books,
    store,
    game,
    templates,
    history: History,
    mailer: Mailer,
    notices: Notices,
    ratifier: Ratifier,
    replies: Replies,
    verdicts: Verdicts
});

impl News<'_> {
    /// Runs `work`, then acts on what the steps that it played call for. `now` dates the mail.
    pub fn with_news<T>(&self, now: Time, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = self.store.listen(Some(Vec::new()));
        let result = work();
        let news = self.store.listen(outer).unwrap_or_default();
        let value = result?;
        self.act_on(news, now)?;
        Ok(value)
    }

    pub fn act_on(&self, news: Vec<Step>, now: Time) -> Result<()> {
        self.notices.send_notices(&news, now)?;
        let mut ratified = BTreeSet::new();
        for step in &news {
            for remark in &step.remarks {
                if let Remark::Ratify(entry) = remark
                    && ratified.insert(entry)
                {
                    self.mailer.fail_alone(&format!("word of {}", step.id), now, || {
                        self.ratifier.ratify_by(&step.id, *entry, now)
                    })?;
                }
            }
        }
        Ok(())
    }

    /// A message stamped before the clock acts now. If a duty fell in between, that may matter.
    pub fn tell_of_lateness(&self, arrival: &Arrival, entry: i64, clock: Time, now: Time) -> Result<()> {
        let missed = self.history.duties_after(arrival.mail.time, clock)?;
        if missed.is_empty() || !arrival.mail.proven {
            return Ok(());
        }
        let context = json!({ "entry": entry, "mail": arrival.mail, "clock": clock, "duties": missed });
        self.mailer.tell_officer(
            &format!("Message {entry} came late"),
            self.templates.render("late.txt", context)?,
            &Purpose::Notice,
            now,
        )
    }

    /// Tells each person whose acts or holdings a replay changed.
    pub fn tell_affected(
        &self,
        number: i64,
        why: Option<&str>,
        deputy: Option<&Signature>,
        changes: &Changes,
    ) -> Result<()> {
        if !self.books.sends_mail()? {
            return Ok(());
        }
        let actors = report::changed_acts(changes).into_iter().filter_map(|change| change.actor);
        let people: BTreeSet<String> =
            actors.chain(changes.values.iter().map(|effect| effect.key.1.clone())).collect();
        let accepted =
            self.verdicts.left_to_officer(changes.steps.iter().filter_map(|(_, new)| new.as_ref()))?;
        let ruling = json!({ "number": number, "why": why, "deputy": deputy.map(|deputy| &deputy.name), "accepted": accepted });
        for person in &people {
            if !self.game.addresses_of(person)?.is_empty() && !self.replies.is_left_alone(Some(person))? {
                let body = report::ruling_notice(self.templates, ruling.clone(), changes, person)?;
                self.mailer.tell(
                    person,
                    &format!("Ruling {number} affects you"),
                    body,
                    self.books.mail_date()?,
                )?;
            }
        }
        Ok(())
    }
}
