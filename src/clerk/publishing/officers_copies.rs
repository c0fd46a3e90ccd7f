//! A copy of a report in a post. The officer publishes it so; and whoever posts it, its history is not eir acts.

use super::postings::Delivery;
use super::publisher::Publisher;
use super::ratifier::Ratifier;
use super::reporter::Reporter;
use crate::clerk::Blame;
use crate::clerk::arrival::Arrival;
use crate::clerk::books::History;
use crate::game::Entry;
use crate::mail::Body;
use crate::store::mail::Class;
use crate::store::publications::{self, Published, State};
use crate::store::{Purpose, journal, outbox, steps};
use crate::words::time::{self, Time};
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// What stands before the time in a report's banner.
const DATED: &str = "As of ";
/// "2009-06-01 10:00".
const TIME_LENGTH: usize = 16;
const MOST_MINUTES: usize = 4;

/// The times as of which the reports in a text speak, in its order.
fn minutes_in(body: &Body) -> Vec<Time> {
    let (text, mut minutes) = (body.fresh().split_whitespace().collect::<Vec<_>>().join(" "), Vec::new());
    for minute in text.split(DATED).skip(1).filter_map(|rest| time::parse(rest.get(..TIME_LENGTH)?).ok()) {
        minutes.extend((minutes.len() < MOST_MINUTES && !minutes.contains(&minute)).then_some(minute));
    }
    minutes
}

/// Each word with the place of its line, since a mail program may wrap lines afresh.
fn words(body: &Body) -> Vec<(usize, &str)> {
    let lines = body.lines.iter().enumerate();
    lines.flat_map(|(place, line)| line.text.split_whitespace().map(move |word| (place, word))).collect()
}

/// A report as the mail reader would see it, less its last paragraph, which a list's footer may take along.
fn as_read(report: &str) -> Body {
    Body::from_text(report.trim_end().rsplit_once("\n\n").map_or(report, |(most, _)| most))
}

/// The lines of a message that give a whole report, unquoted.
fn place_of(report: &str, message: &Body) -> Option<RangeInclusive<usize>> {
    let found = words(message);
    let run = [Body::from_text(report), as_read(report)].iter().find_map(|report| {
        let wanted = words(report);
        let is_report =
            |run: &&[(usize, &str)]| run.iter().map(|word| word.1).eq(wanted.iter().map(|word| word.1));
        found.windows(wanted.len().max(1)).find(is_report)
    })?;
    let (first, last) = (run.first()?.0, run.last()?.0);
    (message.lines.get(first)?.depth == 0).then_some(first..=last)
}

/// The lines that a message has in common with a report, if they are most of the report.
fn likeness(report: &str, message: &Body) -> Option<BTreeSet<String>> {
    let fresh =
        |body: &Body| -> BTreeSet<String> { body.fresh().lines().map(|line| line.trim().into()).collect() };
    let (own, other) = (fresh(&as_read(report)), fresh(message));
    let is_most = own.intersection(&other).count() * 4 >= own.len() * 3;
    is_most.then(|| fresh(&Body::from_text(report)).intersection(&other).cloned().collect())
}

/// A post without the lines of the game's report.
pub struct Rest {
    pub body: Body,
    /// Why the officer's copy does not count. Each line then keeps its place.
    pub complaint: Option<String>,
}

owner!(OfficersCopies {
    books,
    config,
    store,
    game,
    history: History,
    publisher: Publisher,
    ratifier: Ratifier,
    reporter: Reporter
});

impl OfficersCopies<'_> {
    /// If the message has reports of the game's in it, gives the rest of its text. The officer's count as posted.
    pub fn take_officers_copy(&self, arrival: &Arrival) -> Result<Option<Rest>> {
        let Arrival { mail, letter, forum, .. } = arrival;
        let is_dated = letter.body.lines.iter().any(|line| line.depth == 0 && line.text.contains(DATED));
        let Some(forum) = forum.filter(|_| matches!(mail.class, Class::Public | Class::Direct) && is_dated)
        else {
            return Ok(None);
        };
        let officer = self.game.person_at(&self.config.officer)?;
        let is_officers = forum.nomic == self.game.rulebook()?.home()
            && (mail.address == self.config.officer
                || officer.is_some() && self.game.person_at(&mail.address)? == officer);
        let is_sound = is_officers
            && mail.proven
            && mail.class == Class::Public
            && letter.author_doubt.is_none()
            && letter.body_doubt.is_none();
        let (minutes, mut candidates) = (minutes_in(&letter.body), Vec::new());
        for minute in &minutes {
            candidates.extend(publications::between(self.store, *minute, time::after(*minute, 59))?);
        }
        // The officer's own template may write the time otherwise.
        if minutes.is_empty() && is_officers {
            candidates = publications::unsettled(self.store)?;
        }
        let mut texts: Vec<String> = candidates.iter().map(|published| published.body.clone()).collect();
        candidates.retain(|published| !published.settled);
        if let Some(minute) = minutes.first().filter(|minute| is_officers && **minute <= self.game.now())
            && candidates.iter().all(|published| place_of(&published.body, &letter.body).is_none())
        {
            for (name, time, text) in self.printed_reports(&letter.body, *minute)? {
                if is_sound
                    && place_of(&text, &letter.body).is_some()
                    && candidates.iter().all(|it| it.body != text)
                {
                    candidates.extend(self.publish_printed(&name, time)?);
                    break;
                }
                texts.push(text);
            }
        }
        let (mut rest, mut posted) = (letter.body.clone(), Vec::new());
        for published in candidates.into_iter().rev() {
            if let Some(lines) = place_of(&published.body, &rest).filter(|_| is_sound) {
                rest.lines.drain(lines);
                posted.push(published);
            }
        }
        if !posted.is_empty() {
            return self
                .mark_posted(posted, arrival, &forum.address)
                .map(|()| Some(Rest { body: rest, complaint: None }));
        }
        let Some(common) = texts.iter().filter_map(|text| likeness(text, &rest)).max_by_key(BTreeSet::len)
        else {
            return Ok(None);
        };
        rest.lines
            .iter_mut()
            .filter(|line| common.contains(line.text.trim()))
            .for_each(|line| line.text.clear());
        let why =
            if is_sound { "its text differs from the report as it was written" } else { "it is in doubt" };
        let complaint = format!(
            "Your post \"{}\" looks like a report of the game's, but {why}, so nothing will ratify by it here. \
             Correct the game, and post the report unchanged. Words of your own can go above or below it.",
            letter.subject
        );
        Ok(Some(Rest { body: rest, complaint: is_officers.then_some(complaint) }))
    }

    /// What `nomicd report` printed in a minute, for each report that a text names.
    fn printed_reports(&self, body: &Body, minute: Time) -> Result<Vec<(String, Time, String)>> {
        let (text, book, mut printed) = (body.fresh(), self.game.rulebook()?, Vec::new());
        let (began, end) = (self.books.began()?, time::after(minute, 59).min(self.game.now()));
        let mut times = BTreeSet::from([minute.max(began), end]);
        steps::each_between(self.store, minute, end, |step| {
            times.insert(step.time);
            Ok(())
        })?;
        let text = text.to_lowercase();
        for report in book.reports.iter().filter(|report| text.contains(&report.title.to_lowercase())) {
            for time in times.iter().rev().filter(|time| (began..=end).contains(*time)) {
                let issue = self
                    .books
                    .as_of(Some(*time), || {
                        self.reporter.issue(&report.name, self.reporter.note(&report.name)?)
                    })
                    .blame()?;
                printed.extend(issue.map(|issue| (report.name.clone(), *time, issue.body)));
            }
        }
        Ok(printed)
    }

    /// Enters a report that was only printed as a publication of its own time, if history can be played again.
    fn publish_printed(&self, name: &str, time: Time) -> Result<Option<Published>> {
        if self.history.check_faithful(time).blame()?.is_err() {
            return Ok(None);
        }
        // What is printed may cover more days than what the daemon would have sent.
        let printed = || {
            Ok((
                self.reporter.draft_publication(name, None, None)?.0,
                self.reporter.issue(name, self.reporter.note(name)?)?,
            ))
        };
        let (publication, issue) = self.books.as_of(Some(time), printed)?;
        self.reporter.set_note(name, None)?;
        let entry = journal::append(self.store, time, &Entry::Publication(publication))?;
        let published = self.publisher.keep_publication(entry, name, time, issue)?;
        self.history.replay(time, entry)?;
        Ok(Some(published))
    }

    /// The post stands for the mail that the daemon would have sent: it starts the wait, and claims of error answer it.
    fn mark_posted(
        &self,
        posted: Vec<Published>,
        Arrival { mail, letter, .. }: &Arrival,
        forum: &str,
    ) -> Result<()> {
        let (purpose, book) = (
            Purpose::Report(posted.iter().map(|published| published.entry).collect()),
            self.game.rulebook()?,
        );
        for published in posted {
            if !matches!(self.ratifier.delivery(&published)?, Delivery::Seen(_)) {
                let settled = !book.report(&published.report).is_some_and(|report| report.ratifies);
                let purpose = Some(purpose.clone());
                publications::put(
                    self.store,
                    &Published { state: State::Posted, purpose, settled, ..published },
                )?;
            }
        }
        outbox::note_sent(self.store, &mail.message_id, &purpose, forum, &letter.subject, self.game.now())
    }
}
