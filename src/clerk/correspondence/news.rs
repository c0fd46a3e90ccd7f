//! The mail that play calls for: contracts' announcements, and word of held acts, late mail and rulings.

use super::mailer::Mailer;
use super::replies::Replies;
use crate::clerk::arrival::Arrival;
use crate::clerk::books::History;
use crate::clerk::publishing::Ratifier;
use crate::game::{Entry, Outcome, Remark, Step};
use crate::post::Draft;
use crate::report::{self, Changes};
use crate::store::journal::{self, Journalled};
use crate::store::{Purpose, mail, steps};
use crate::words::time::Time;
use anyhow::Result;
use serde_json::json;
use std::collections::BTreeSet;

owner!(News {
    books,
    config,
    store,
    game,
    templates,
    history: History,
    mailer: Mailer,
    ratifier: Ratifier,
    replies: Replies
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
        for step in &news {
            step.remarks.iter().try_for_each(|remark| self.pass_on(step, remark, now))?;
        }
        self.tell_of_held(news.into_iter().filter(|step| step.outcome == Outcome::Held), now)
    }

    fn pass_on(&self, step: &Step, remark: &Remark, now: Time) -> Result<()> {
        let notice = |text: &str| {
            self.templates.render("notice.txt", json!({ "text": text, "act": step.id, "time": step.time }))
        };
        match remark {
            Remark::Announce { subject, text } => {
                let Some(forum) = self.config.report_forum(self.game.rulebook()?.home()) else {
                    return Ok(());
                };
                self.mailer.send(
                    Draft {
                        to: forum.address.clone(),
                        subject: subject.clone(),
                        body: notice(text)?,
                        ..Draft::default()
                    },
                    &Purpose::Announcement,
                    now,
                )
            }
            Remark::Tell { person, .. } if self.replies.is_left_alone(Some(person))? => Ok(()),
            Remark::Tell { person, subject, text } => self.mailer.tell(person, subject, notice(text)?, now),
            Remark::Refer(text) => {
                self.mailer.tell_officer(&format!("About {}", step.id), notice(text)?, &Purpose::Notice, now)
            }
            Remark::Ratify(entry) => self.ratifier.ratify_by(&step.id, *entry, now),
            Remark::Say(_) | Remark::Note(_) | Remark::Chance(_) => Ok(()),
        }
    }

    /// One mail for each message with held acts, which the officer can answer with a ruling.
    fn tell_of_held(&self, held: impl Iterator<Item = Step>, now: Time) -> Result<()> {
        let mut standing = Vec::new();
        for step in held {
            standing.extend(steps::get(self.store, &step.id)?.filter(|step| step.outcome == Outcome::Held));
        }
        for group in standing.chunk_by(|one, other| one.entry == other.entry && one.time == other.time) {
            let Some(first) = group.first() else { continue };
            if self.is_unproven(first.entry)? && !self.replies.has_room_for_doubtful(now)? {
                continue;
            }
            let acts = report::described(self.game, group, None)?;
            let body = self.templates.render("held.txt", json!({ "acts": acts }))?;
            let ids: Vec<String> = group.iter().map(|step| step.id.to_string()).collect();
            let subject = format!("Held: {} {}", first.id, first.text);
            self.mailer.tell_officer(&subject, body, &Purpose::Held(ids), now)?;
        }
        Ok(())
    }

    fn is_unproven(&self, entry: Option<i64>) -> Result<bool> {
        match entry.map(|entry| journal::get(self.store, entry)).transpose()?.flatten() {
            Some(Journalled { entry: Entry::Post(post), .. }) => {
                Ok(!mail::get(self.store, post.mail)?.proven)
            }
            _ => Ok(false),
        }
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
    pub fn tell_affected(&self, number: i64, why: Option<&str>, changes: &Changes) -> Result<()> {
        if !self.books.sends_mail()? {
            return Ok(());
        }
        let actors = report::changed_acts(changes).into_iter().filter_map(|change| change.actor);
        let people: BTreeSet<String> =
            actors.chain(changes.values.iter().map(|effect| effect.key.1.clone())).collect();
        for person in &people {
            if !self.game.addresses_of(person)?.is_empty() && !self.replies.is_left_alone(Some(person))? {
                let body = report::ruling_notice(self.templates, number, why, changes, person)?;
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
