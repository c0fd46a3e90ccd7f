//! Writes a report or the weekly digest as of the game clock, and knows when each is due.

use crate::contract::Report;
use crate::game::{Judge, Outcome, Owned, Publication};
use crate::post::draft::{Draft, Image};
use crate::report::{self, Chapter, Chronicle, Digest, Document, Edition, Issue, Ruling};
use crate::store::publications::{self, Published};
use crate::store::subscribers::DIGEST;
use crate::store::{journal, meta, steps};
use crate::words::names;
use crate::words::time::{self, Period, Time, WEEK};
use anyhow::{Context, Result, anyhow};
use std::collections::BTreeMap;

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

owner!(Reporter { books, config, store, game, templates });

impl Reporter<'_> {
    /// It has no recipient. Its week ends at the game clock. Use it inside `read` or `write`.
    pub fn digest(&self, reports: &[Published], readers: usize) -> Result<Draft> {
        self.edition(reports, time::after(self.game.now(), -WEEK), |edition| edition.digest(readers))
    }

    /// The short mail that stands for some reports. After an outage it covers the gap.
    pub fn weekly(&self, reports: &[Published], notes: &[String]) -> Result<Draft> {
        let issued = reports.iter().map(|published| {
            publications::latest(self.store, &published.report, time::after(self.game.now(), -WEEK))
        });
        let last = issued.collect::<Result<Vec<_>>>()?.into_iter().flatten().map(|last| last.time).max();
        self.edition(reports, last.unwrap_or(self.books.began()?), |edition| edition.weekly(notes))
    }

    fn edition(
        &self,
        reports: &[Published],
        since: Time,
        write: impl FnOnce(&Edition) -> Result<Digest>,
    ) -> Result<Draft> {
        let mut chapters = Vec::new();
        for published @ Published { report, subject, body, .. } in reports {
            chapters.push(Chapter { report, subject, body, document: self.document_of(published)? });
        }
        let (templates, game, config) = (self.templates, self.game, self.config);
        let digest = write(&Edition {
            templates,
            game,
            config,
            chronicle: self.chronicle(since, game.now())?,
            reports: &chapters,
        })?;
        let images = digest.pictures.into_iter().map(|(name, png)| Image { name, png }).collect();
        Ok(Draft {
            subject: digest.subject,
            body: digest.body,
            html: Some(digest.html),
            images,
            ..Draft::default()
        })
    }

    pub fn document_of(&self, published: &Published) -> Result<Document> {
        let layout = publications::layout(self.store, published.entry)?;
        Ok(layout.unwrap_or_else(|| Document::of_text(&published.body)))
    }

    fn period_of(&self, report: &Owned<Report>) -> Option<Period> {
        self.config
            .schedule_of(&report.name)
            .every
            .map_or(report.weekly.then(|| report.every.unwrap_or(Period::Week)), |every| every.period())
    }

    /// The reports due since the game clock, the latest first. After an outage each is due only once.
    pub fn reports_due(&self, until: Time) -> Result<Vec<(Time, Vec<String>)>> {
        let mut due: BTreeMap<Time, Vec<String>> = BTreeMap::new();
        for report in self
            .game
            .rulebook()?
            .reports
            .iter()
            .filter(|report| report.by.status.authority || report.by.status.suspended.is_none())
        {
            if let Some(boundary) = self
                .period_of(report)
                .map(|period| period.start(until))
                .filter(|start| *start > self.game.now())
            {
                due.entry(boundary).or_default().push(report.name.clone());
            }
        }
        // The officer hears each week what people must do, even if the daemon has nothing to publish.
        let week = Period::Week.start(until);
        if week > self.game.now() && self.game.keeps_deadlines()? {
            due.entry(week).or_default();
        }
        Ok(due.into_iter().rev().collect())
    }

    pub fn next_report_time(&self) -> Result<Option<Time>> {
        let book = self.game.rulebook()?;
        Ok(book
            .reports
            .iter()
            .filter_map(|report| self.period_of(report))
            .map(|period| period.next(self.game.now()))
            .min())
    }

    /// A report's own name, from that or its office's.
    pub fn report_called(&self, name: &str) -> Result<String> {
        let book = self.game.rulebook()?;
        let known: Vec<&str> = book.reports.iter().map(|report| report.name.as_str()).collect();
        let unknown =
            || anyhow!("no report is called \"{name}\"; this game has {}", names::listed(&known, "and"));
        Ok(book.report(name).ok_or_else(unknown)?.name.clone())
    }

    /// A report as of the game clock, for someone who asks. It covers at least the past week.
    pub fn issue(&self, name: &str, note: Option<String>) -> Result<Issue> {
        let (name, now) = (self.report_called(name)?, self.game.now());
        let since = self.last_issued(&name)?.min(time::after(now, -WEEK));
        let chronicle = Chronicle { note, ..self.chronicle(since, now)? };
        report::issue(self.templates, self.game, self.config, &name, &chronicle)
    }

    /// The time of a report's last publication before the game clock, or else a week ago.
    fn last_issued(&self, name: &str) -> Result<Time> {
        let last = publications::latest(self.store, name, time::after(self.game.now(), -1))?;
        Ok(last.map_or(time::after(self.game.now(), -WEEK), |last| last.time))
    }

    /// The public steps from `since` to the game clock, and the officer's rulings up to `ruled_by`.
    pub fn chronicle(&self, since: Time, ruled_by: Time) -> Result<Chronicle> {
        let (since, now) = (since.max(self.books.began()?), self.game.now());
        let mut chronicle = Chronicle { since, ..Chronicle::default() };
        steps::each_between(self.store, since, now, |mut step| {
            // A void act is told by the report that told it before.
            if step.outcome == Outcome::Void && step.contract.is_none() {
                step.contract = steps::former(self.store, &step.id)?.and_then(|former| former.contract);
            }
            // The duties at a boundary were in the report as of that boundary.
            let is_reported = step.time == since && step.entry.is_none();
            let step = if step.private { report::in_public(step) } else { Some(step) };
            chronicle.steps.extend(step.filter(|_| !is_reported));
            Ok(())
        })?;
        chronicle.rulings = journal::rulings(self.store, since, ruled_by)?;
        chronicle.rulings.retain(|ruling| ruling.by != Judge::Clerk);
        Ok(chronicle)
    }

    /// The officer's note in the next issue of a report. With no text, it has none.
    pub fn set_note(&self, name: &str, text: Option<&str>) -> Result<()> {
        self.books.write(|| {
            let key = note_key(&self.report_called(name)?);
            text.map_or_else(
                || meta::take(self.store, &key).map(drop),
                |text| meta::set(self.store, &key, text),
            )
        })
    }

    pub fn take_note(&self, name: &str) -> Result<Option<String>> {
        meta::take(self.store, &note_key(name))
    }

    pub fn note(&self, name: &str) -> Result<Option<String>> {
        meta::get(self.store, &note_key(&self.report_called(name)?))
    }

    pub fn draft_publication(
        &self,
        name: &str,
        note: Option<String>,
        revises: Option<i64>,
    ) -> Result<(Publication, Issue)> {
        let book = self.game.rulebook()?;
        let values = self
            .game
            .stated_by(book.report(name).with_context(|| format!("there was no report {name} then"))?)?;
        let ruled_by = if revises.is_some() { self.books.clock()? } else { self.game.now() };
        let mut chronicle = Chronicle { note, revises, ..self.chronicle(self.last_issued(name)?, ruled_by)? };
        if revises.is_none() {
            chronicle.rulings = self.rulings_told_by(name, chronicle.rulings)?;
        }
        let issue = report::issue(self.templates, self.game, self.config, name, &chronicle)?;
        Ok((Publication { report: name.into(), values, revises, earlier: None }, issue))
    }

    /// Each ruling is printed by one of the scheduled reports.
    fn rulings_told_by(&self, name: &str, rulings: Vec<Ruling>) -> Result<Vec<Ruling>> {
        let (book, mut told) = (self.game.rulebook()?, Vec::new());
        let is_regular = |report: &&Owned<Report>| {
            report.history
                && report.by.status.authority
                && report.when.is_none()
                && matches!(self.period_of(report), Some(Period::Day | Period::Week))
        };
        let tellers: Vec<_> = book.reports.iter().filter(is_regular).collect();
        for ruling in rulings {
            let mut acts = Vec::new();
            if let Some(first) = ruling.verdicts.first() {
                acts.extend(
                    steps::get(self.store, &first.subject)?
                        .into_iter()
                        .chain(steps::former(self.store, &first.subject)?),
                );
            }
            told.extend(
                report::teller_of(self.game, &tellers, &acts)?
                    .is_none_or(|teller| teller == name)
                    .then_some(ruling),
            );
        }
        Ok(told)
    }

    /// The reports that some words name, by their own names or their offices'. `others` are taken as they are.
    pub fn reports_called(&self, text: &str, others: &[&str]) -> Result<Vec<String>> {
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
}

fn note_key(report: &str) -> String {
    format!("note {report}")
}
