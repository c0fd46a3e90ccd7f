//! Subscribers' copies of the reports, and the bounces that end a subscription.

use super::Clerk;
use super::intake::Arrival;
use crate::mail::Origin;
use crate::post::Draft;
use crate::store::publications::{self, Published, State};
use crate::store::subscribers::{self, DIGEST, Subscriber};
use crate::store::{self, Purpose, meta, outbox};
use crate::words::time::{self, DAY, Period, Time};
use anyhow::Result;
use serde_json::json;

/// The game clock when the last digest went out.
const LAST_DIGEST: &str = "digest";
/// The longest name of an office, in words.
const LONGEST_NAME: usize = 4;
const FILLERS: [&str; 14] = [
    "me",
    "to",
    "from",
    "the",
    "and",
    "all",
    "everything",
    "report",
    "reports",
    "weekly",
    "this",
    "list",
    "now",
    "thanks",
];

impl Clerk {
    /// The reports that some words name, by their own names or their offices'. `others` are taken as they are.
    pub(super) fn reports_called(&self, text: &str, others: &[&str]) -> Result<Vec<String>> {
        let (book, text) = (self.game.rulebook()?, text.to_lowercase().replace(',', " ").replace("'s", ""));
        let words: Vec<&str> = text.split_whitespace().collect();
        let (mut rest, mut names) = (words.as_slice(), Vec::new());
        while let [first, after @ ..] = rest {
            let named = (1..=LONGEST_NAME).rev().find_map(|length| {
                let (name, after) = rest.split_at_checked(length)?;
                Some((book.report(&name.join(" "))?.name.clone(), after))
            });
            let (name, after) = match named {
                Some((name, after)) => (Some(name), after),
                None if others.contains(first) => (Some(first.to_string()), after),
                None if FILLERS.contains(first) => (None, after),
                None => (Some(self.report_called(first)?), after),
            };
            names.extend(name.filter(|name| !names.contains(name)));
            rest = after;
        }
        Ok(names)
    }

    pub fn topics_called(&self, text: &str) -> Result<Vec<String>> {
        self.reports_called(text, &[DIGEST])
    }

    /// Those who chose a report get it as it is posted.
    pub(super) fn copy_to_subscribers(&self, batch: &[Published], now: Time) -> Result<()> {
        let everyone = subscribers::all(&self.store)?;
        for published in batch {
            let topic = &published.report;
            self.send_copies(topic, std::slice::from_ref(published), &readers(&everyone, topic), now)?;
        }
        self.send_digest(now)
    }

    /// Once a week: the latest of each report that is new. It waits a day for reports that await approval.
    pub(super) fn send_digest(&self, now: Time) -> Result<()> {
        let (clock, week) = (self.game.now(), Period::Week.start(self.game.now()));
        let last =
            meta::get(&self.store, LAST_DIGEST)?.map(|_| meta::time(&self.store, LAST_DIGEST)).transpose()?;
        if last.is_some_and(|last| last >= week) {
            return Ok(());
        }
        let is_awaited = |published: &Published| published.state == State::Awaiting && published.time >= week;
        let mut reports = self.latest_reports(|_| true)?;
        reports.retain(|published| Some(published.time) > last);
        if reports.is_empty()
            || clock < time::after(week, DAY) && publications::unsettled(&self.store)?.iter().any(is_awaited)
        {
            return Ok(());
        }
        meta::set_time(&self.store, LAST_DIGEST, clock)?;
        self.send_copies(DIGEST, &reports, &readers(&subscribers::all(&self.store)?, DIGEST), now)
    }

    /// Sends a new subscriber what is already published, and says whether anything is.
    pub(super) fn send_latest(&self, address: &str, topics: &[String], now: Time) -> Result<bool> {
        let Some(subscriber) = subscribers::find(&self.store, address)? else { return Ok(false) };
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
            .filter_map(|report| publications::latest(&self.store, &report.name, self.game.now()).transpose())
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
        let draft = match self.subscribers_draft(topic, reports, readers.len()) {
            Err(error) if !store::is_fault(&error) => {
                let text = format!("Subscribers did not get their copies: {error:#}");
                return self.tell_officer(
                    "Subscribers' mail failed",
                    self.notice(&text)?,
                    &Purpose::Notice,
                    now,
                );
            }
            draft => draft?,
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
            &self.store,
            &self.config,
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
            _ => self.digest(reports, readers),
        }
    }

    /// Anyone can write a bounce, so one is believed only if it returns the Message-ID of mail that was sent.
    pub(super) fn take_bounce(&self, Arrival { letter, mail, .. }: &Arrival, now: Time) -> Result<()> {
        let Origin::Bounce { failed, returned } = &letter.origin else { return Ok(()) };
        let Some(returned) = self.first_own(returned)?.filter(|_| !failed.is_empty()) else { return Ok(()) };
        tracing::warn!("mail to {} bounced: {}", returned.recipient, returned.subject);
        if returned.bulk {
            return subscribers::bounced(&self.store, &returned.recipient, returned.queued);
        }
        // Mail to a list has a notice of its own.
        if failed.contains(&returned.recipient)
            && !self.list_addresses.contains(&returned.recipient)
            && returned.recipient != self.config.officer
            && self.has_room_for_doubtful(now)?
        {
            let text = format!(
                "This mail did not reach {}: {}\n\nThe bounce has the Message-ID {}; `nomicd mail` shows it.",
                returned.recipient, returned.subject, mail.message_id
            );
            self.tell_officer("Mail bounced", self.notice(&text)?, &Purpose::Notice, now)?;
        }
        Ok(())
    }
}

fn readers<'a>(everyone: &'a [Subscriber], topic: &str) -> Vec<&'a Subscriber> {
    everyone.iter().filter(|subscriber| subscriber.topics.iter().any(|chosen| chosen == topic)).collect()
}
