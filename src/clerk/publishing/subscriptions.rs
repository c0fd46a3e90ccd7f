//! Subscribers' copies of the reports, and the bounces that end a subscription.

use super::reporter::Reporter;
use crate::clerk::Blame;
use crate::clerk::arrival::Arrival;
use crate::clerk::books::Task;
use crate::clerk::correspondence::{Mailer, Replies, Threads};
use crate::mail::Origin;
use crate::post::Draft;
use crate::store::publications::{self, Published, State};
use crate::store::subscribers::{self, DIGEST, Subscriber};
use crate::store::{Purpose, meta, outbox};
use crate::words::time::{self, DAY, Period, Time};
use anyhow::Result;
use serde_json::json;

/// The game clock when the last digest went out.
const LAST_DIGEST: &str = "digest";

owner!(Subscriptions {
    config,
    store,
    game,
    templates,
    vigil,
    mailer: Mailer,
    replies: Replies,
    reporter: Reporter,
    threads: Threads
});

impl Subscriptions<'_> {
    /// Those who chose a report get it as it is posted.
    pub fn copy_to_subscribers(&self, batch: &[Published], now: Time) -> Result<()> {
        let everyone = subscribers::all(self.store)?;
        for published in batch {
            let topic = &published.report;
            self.send_copies(topic, std::slice::from_ref(published), &readers(&everyone, topic), now)?;
        }
        self.send_digest(now)
    }

    /// Once a week: the latest of each report that is new. It waits a day for reports that await approval.
    pub fn send_digest(&self, now: Time) -> Result<()> {
        let (clock, week) = (self.game.now(), Period::Week.start(self.game.now()));
        let last =
            meta::get(self.store, LAST_DIGEST)?.map(|_| meta::time(self.store, LAST_DIGEST)).transpose()?;
        if last.is_some_and(|last| last >= week) {
            return Ok(());
        }
        let is_awaited = |published: &Published| published.state == State::Awaiting && published.time >= week;
        let mut reports = self.latest_reports(|_| true)?;
        reports.retain(|published| Some(published.time) > last);
        if reports.is_empty()
            || clock < time::after(week, DAY) && publications::unsettled(self.store)?.iter().any(is_awaited)
        {
            return Ok(());
        }
        meta::set_time(self.store, LAST_DIGEST, clock)?;
        self.send_copies(DIGEST, &reports, &readers(&subscribers::all(self.store)?, DIGEST), now)
    }

    /// Sends a new subscriber what is already published, and says whether anything is.
    pub fn send_latest(&self, address: &str, topics: &[String], now: Time) -> Result<bool> {
        let Some(subscriber) = subscribers::find(self.store, address)? else { return Ok(false) };
        let mut is_sent = false;
        for topic in topics {
            let reports = self.latest_reports(|name| topic == DIGEST || topic == name)?;
            is_sent |= !reports.is_empty();
            self.send_copies(topic, &reports, &[&subscriber], now)?;
        }
        Ok(is_sent)
    }

    fn latest_reports(&self, is_wanted: impl Fn(&str) -> bool) -> Result<Vec<Published>> {
        let book = self.game.rulebook()?;
        let wanted = book.reports.iter().filter(|report| is_wanted(&report.name));
        wanted
            .filter_map(|report| publications::latest(self.store, &report.name, self.game.now()).transpose())
            .collect()
    }

    /// A copy that cannot be written must not keep the reports from the list.
    fn send_copies(
        &self,
        topic: &str,
        reports: &[Published],
        readers: &[&Subscriber],
        now: Time,
    ) -> Result<()> {
        if reports.is_empty() || readers.is_empty() {
            return Ok(());
        }
        let task = Task::Writing(format!("the copies of {topic} on {}", now.date_naive()));
        let draft = match self
            .vigil
            .during(task, || self.subscribers_draft(topic, reports, readers.len()))
            .blame()?
        {
            Err(mistake) => {
                let text = format!("Subscribers did not get their copies: {mistake}");
                return self.mailer.alert("Subscribers' mail failed", &text, now);
            }
            Ok(draft) => draft,
        };
        let (purpose, address) =
            (Purpose::Copy(reports.iter().map(|published| published.entry).collect()), &self.config.address);
        let with_headers = |reader: &&Subscriber| {
            let headers = [
                ("List-Id", format!("<reports.{}>", address.replace(['@', '+'], "."))),
                ("List-Unsubscribe", format!("<mailto:{address}?subject=unsubscribe%20{}>", reader.token)),
                ("List-Help", format!("<mailto:{address}?subject=help>")),
                ("Precedence", "bulk".into()),
            ];
            (reader.address.clone(), headers.map(|(name, value)| (name.into(), value)).into())
        };
        outbox::queue_copies(
            self.store,
            self.config,
            &draft,
            readers.iter().map(with_headers).collect(),
            &purpose,
            now,
        )
    }

    fn subscribers_draft(&self, topic: &str, reports: &[Published], readers: usize) -> Result<Draft> {
        match reports {
            [published] if topic != DIGEST => {
                let footer = self.templates.render("subscribed.txt", json!({ "game": self.config.name }))?;
                let body = format!("{}\n{footer}", published.body);
                Ok(Draft { subject: published.subject.clone(), body, ..Draft::default() })
            }
            _ => self.reporter.digest(reports, readers),
        }
    }

    /// Anyone can write a bounce, so one is believed only if it returns the Message-ID of mail that was sent.
    pub fn take_bounce(&self, Arrival { letter, mail, .. }: &Arrival, now: Time) -> Result<()> {
        let Origin::Bounce { failed, returned, may_mend } = &letter.origin else { return Ok(()) };
        let Some(returned) = self.threads.first_own(returned)?.filter(|_| !failed.is_empty()) else {
            return Ok(());
        };
        tracing::warn!("mail to {} bounced: {}", returned.recipient, returned.subject);
        if returned.bulk && *may_mend {
            return Ok(());
        } else if returned.bulk {
            return subscribers::bounced(self.store, &returned.recipient, returned.queued);
        }
        // Mail to a list has a notice of its own.
        if failed.contains(&returned.recipient)
            && !self.config.is_forum(&returned.recipient)
            && returned.recipient != self.config.officer
            && self.replies.has_room_for_doubtful(now)?
        {
            let text = format!(
                "This mail did not reach {}: {}\n\nThe bounce has the Message-ID {}; `nomicd mail` shows it.",
                returned.recipient, returned.subject, mail.message_id
            );
            self.mailer.notify_officer("Mail bounced", &text, now)?;
        }
        Ok(())
    }
}

fn readers<'a>(everyone: &'a [Subscriber], topic: &str) -> Vec<&'a Subscriber> {
    everyone.iter().filter(|subscriber| subscriber.topics.iter().any(|chosen| chosen == topic)).collect()
}
