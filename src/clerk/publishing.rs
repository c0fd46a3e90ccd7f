//! Publishes reports: on their schedules, on demand, after approval, and as revisions.

use super::Clerk;
use super::entries::Terms;
use crate::contract::Report;
use crate::game::{ClaimStatus, Entry, Judge, Order, Outcome, Owned, Publication};
use crate::post::Draft;
use crate::report::{self, Chronicle, Issue};
use crate::store::publications::{self, Published, State};
use crate::store::{Purpose, journal, meta, steps};
use crate::words::names;
use crate::words::time::{self, Period, Time, WEEK};
use anyhow::{Context, Result, anyhow, ensure};
use std::collections::BTreeMap;

impl Clerk {
    fn period_of(&self, report: &Owned<Report>) -> Option<Period> {
        self.config
            .schedule_of(&report.name)
            .every
            .map_or(report.weekly.then_some(Period::Week), |every| every.period())
    }

    /// The reports due since the game clock, the latest first. After an outage each is due only once.
    pub(super) fn reports_due(&self, until: Time) -> Result<Vec<(Time, Vec<String>)>> {
        let mut due: BTreeMap<Time, Vec<String>> = BTreeMap::new();
        for report in &self.game.rulebook()?.reports {
            if let Some(boundary) = self
                .period_of(report)
                .map(|period| period.start(until))
                .filter(|start| *start > self.game.now())
            {
                due.entry(boundary).or_default().push(report.name.clone());
            }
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
        report::issue(&self.templates, &self.game, &self.config, &name, &chronicle)
    }

    /// The time of a report's last publication before the game clock, or else a week ago.
    fn last_issued(&self, name: &str) -> Result<Time> {
        let last = publications::latest(&self.store, name, time::after(self.game.now(), -1))?;
        Ok(last.map_or(time::after(self.game.now(), -WEEK), |last| last.time))
    }

    /// The public steps from `since` to the game clock, and the officer's rulings up to `ruled_by`.
    pub fn chronicle(&self, since: Time, ruled_by: Time) -> Result<Chronicle> {
        let (since, now) = (since.max(self.began()?), self.game.now());
        let mut chronicle = Chronicle { since, ..Chronicle::default() };
        steps::each_between(&self.store, since, now, |mut step| {
            // A void act is told by the report that told it before.
            if step.outcome == Outcome::Void && step.contract.is_none() {
                step.contract = steps::former(&self.store, &step.id)?.and_then(|former| former.contract);
            }
            // The duties at a boundary were in the report as of that boundary.
            let is_reported = step.time == since && step.entry.is_none();
            chronicle.steps.extend((!step.private && !is_reported).then_some(step));
            Ok(())
        })?;
        chronicle.rulings = journal::rulings(&self.store, since, ruled_by)?;
        chronicle.rulings.retain(|ruling| ruling.by == Judge::Officer);
        Ok(chronicle)
    }

    /// One report that cannot be written stops no other.
    pub(super) fn publish_scheduled(&self, names: &[String], now: Time) -> Result<()> {
        let mut ready = Vec::new();
        for name in names {
            match self.write(|| self.record_publication(name)) {
                Ok(published) if self.config.needs_approval(name) => self.ask_approval(&published, now)?,
                Ok(published) => ready.push(published),
                Err(error) if crate::store::is_fault(&error) => return Err(error),
                Err(error) => {
                    let text = format!(
                        "The report {name} was not published: {error:#}\n\nWhen that is mended, run `nomicd publish {name}`."
                    );
                    let body = self.templates.render("notice.txt", serde_json::json!({ "text": text }))?;
                    self.tell_officer(&format!("The report {name} failed"), body, &Purpose::Notice, now)?;
                }
            }
        }
        self.post(ready, now)
    }

    /// Sends reports now, as of the game clock.
    pub fn publish(&self, names: &[String]) -> Result<Vec<Published>> {
        self.write(|| {
            let published =
                names.iter().map(|name| self.record_publication(name)).collect::<Result<Vec<_>>>()?;
            self.post(published.clone(), self.mail_date()?)?;
            Ok(published)
        })
    }

    /// The officer's note in the next issue of a report. With no text, it has none.
    pub fn set_note(&self, name: &str, text: Option<&str>) -> Result<()> {
        self.write(|| {
            let key = note_key(&self.report_called(name)?);
            text.map_or_else(
                || meta::take(&self.store, &key).map(drop),
                |text| meta::set(&self.store, &key, text),
            )
        })
    }

    pub fn note(&self, name: &str) -> Result<Option<String>> {
        meta::get(&self.store, &note_key(&self.report_called(name)?))
    }

    fn record_publication(&self, name: &str) -> Result<Published> {
        let name = self.report_called(name)?;
        let (publication, issue) =
            self.draft_publication(&name, meta::take(&self.store, &note_key(&name))?, None)?;
        let entry = self.enter(self.game.now(), &Entry::Publication(publication))?;
        for older in publications::unsettled(&self.store)? {
            if older.report == name && older.state == State::Awaiting {
                publications::put(
                    &self.store,
                    &Published { state: State::Withheld, settled: true, ..older },
                )?;
            }
        }
        self.keep_publication(entry, &name, self.game.now(), issue)
    }

    pub(super) fn draft_publication(
        &self,
        name: &str,
        note: Option<String>,
        revises: Option<i64>,
    ) -> Result<(Publication, Issue)> {
        let book = self.game.rulebook()?;
        let values = self
            .game
            .stated_by(book.report(name).with_context(|| format!("there was no report {name} then"))?)?;
        let ruled_by = if revises.is_some() { self.clock()? } else { self.game.now() };
        let chronicle = Chronicle { note, revises, ..self.chronicle(self.last_issued(name)?, ruled_by)? };
        let issue = report::issue(&self.templates, &self.game, &self.config, name, &chronicle)?;
        Ok((Publication { report: name.into(), values, revises }, issue))
    }

    pub(super) fn keep_publication(
        &self,
        entry: i64,
        name: &str,
        time: Time,
        Issue { subject, body, document }: Issue,
    ) -> Result<Published> {
        let published = Published {
            entry,
            report: name.into(),
            time,
            state: State::Awaiting,
            purpose: None,
            stale: false,
            settled: false,
            subject,
            body,
        };
        publications::put(&self.store, &published)?;
        publications::put_layout(&self.store, entry, &document)?;
        Ok(published)
    }

    fn ask_approval(&self, published: &Published, now: Time) -> Result<()> {
        let body = self.templates.render("approval.txt", published)?;
        self.tell_officer(
            &format!("To approve: {}", published.subject),
            body,
            &Purpose::Approval(published.entry),
            now,
        )
    }

    /// Sends a report that waits for approval, or else withholds it. If a ruling has outdated it, it is written afresh.
    pub fn approve(&self, entry: i64, is_approved: bool) -> Result<Published> {
        self.write(|| {
            let awaiting =
                publications::get(&self.store, entry)?.filter(|published| published.state == State::Awaiting);
            let published = awaiting
                .with_context(|| format!("no report {entry} awaits approval; see `nomicd publications`"))?;
            if is_approved && !published.stale {
                return self.post(vec![published.clone()], self.mail_date()?).map(|()| published);
            }
            publications::put(
                &self.store,
                &Published { state: State::Withheld, settled: true, ..published.clone() },
            )?;
            if is_approved { self.publish_again(&published, None, None) } else { Ok(published) }
        })
    }

    /// Publishes a report again as of its own time, and closes the claims of error against it.
    pub fn revise(&self, entry: i64, why: Option<String>) -> Result<Published> {
        self.write(|| {
            let posted =
                publications::get(&self.store, entry)?.filter(|published| published.state == State::Posted);
            let original = posted.with_context(|| {
                format!("no standing report has the number {entry}; see `nomicd publications`")
            })?;
            if let Some(ruling) = self.ratification_of(entry)? {
                anyhow::bail!(
                    "report {entry} is ratified, so it is true; to lift that, run `nomicd undo {ruling}`"
                );
            }
            publications::put(
                &self.store,
                &Published { state: State::Revised, settled: true, ..original.clone() },
            )?;
            let claims = self
                .game
                .claims()?
                .into_iter()
                .filter(|claim| claim.publication == entry && claim.status == ClaimStatus::Open);
            for claim in claims {
                self.answer_claim(claim.number, ClaimStatus::Revised, why.clone())?;
            }
            self.publish_again(&original, why, Some(entry))
        })
    }

    fn publish_again(
        &self,
        original: &Published,
        note: Option<String>,
        revises: Option<i64>,
    ) -> Result<Published> {
        let (publication, issue) =
            self.as_of(Some(original.time), || self.draft_publication(&original.report, note, revises))?;
        self.check_faithful(original.time, &Terms::default())?;
        let entry = journal::append(&self.store, original.time, &Entry::Publication(publication))?;
        let published = self.keep_publication(entry, &original.report, original.time, issue)?;
        self.replay(original.time, entry)?;
        self.post(vec![published.clone()], self.mail_date()?)?;
        Ok(published)
    }

    /// Closes a claim of error. A denial is announced, since that is what lets the report ratify.
    pub fn answer_claim(&self, number: u64, status: ClaimStatus, why: Option<String>) -> Result<()> {
        self.write(|| {
            self.order(&Terms { why: why.clone(), ..Terms::default() }, || {
                Ok(vec![Order::Answer { claim: number, status }])
            })?;
            let claim = self
                .game
                .claims()?
                .into_iter()
                .find(|claim| claim.number == number)
                .context("the claim is gone")?;
            let forum =
                self.report_forum(self.game.rulebook()?.home()).filter(|_| status == ClaimStatus::Denied);
            let Some(forum) = forum else { return Ok(()) };
            let body =
                self.templates.render("denial.txt", serde_json::json!({ "claim": claim, "why": why }))?;
            let draft = Draft {
                to: forum.address.clone(),
                subject: format!("Claim of error {number} is denied"),
                body,
                ..Draft::default()
            };
            self.send(draft, &Purpose::Announcement, self.mail_date()?)
        })
    }

    /// The subject and body of several reports as one mail.
    fn together(&self, reports: &[&Published]) -> Result<(String, String)> {
        if let [only] = reports {
            return Ok((only.subject.clone(), only.body.clone()));
        }
        let book = self.game.rulebook()?;
        let offices: String = reports
            .iter()
            .filter_map(|published| book.report(&published.report))
            .map(|report| format!("[{}] ", report.office))
            .collect();
        let date = reports.first().map_or(self.game.now(), |first| first.time).format("%Y-%m-%d");
        Ok((
            format!("{offices}Reports, {date}"),
            self.templates.render("together.txt", serde_json::json!({ "reports": reports }))?,
        ))
    }

    /// Queues reports for the public fora, as one mail to each forum if the officer wants that.
    fn post(&self, batch: Vec<Published>, now: Time) -> Result<()> {
        let book = self.game.rulebook()?;
        for nomic in &book.nomics {
            let goes_there = |published: &&Published| {
                nomic == book.home() || book.report(&published.report).is_some_and(|report| report.everywhere)
            };
            let reports: Vec<&Published> = batch.iter().filter(goes_there).collect();
            let forum = self.report_forum(nomic);
            ensure!(
                forum.is_some() || nomic != book.home(),
                "{nomic} has no public forum to send reports to; add one to nomicd.toml"
            );
            let Some(forum) = forum else { continue };
            for group in reports.chunks(if self.config.reports.together { usize::MAX } else { 1 }) {
                let entries = group.iter().map(|published| published.entry).collect();
                let purpose =
                    if nomic == book.home() { Purpose::Report(entries) } else { Purpose::Copy(entries) };
                let (subject, body) = self.together(group)?;
                self.send(
                    Draft { to: forum.address.clone(), subject, body, ..Draft::default() },
                    &purpose,
                    now,
                )?;
                for published in group.iter().filter(|_| nomic == book.home()) {
                    let settled = !book.report(&published.report).is_some_and(|report| report.ratifies);
                    let posted = Published {
                        state: State::Posted,
                        purpose: Some(purpose.clone()),
                        settled,
                        ..(*published).clone()
                    };
                    publications::put(&self.store, &posted)?;
                }
            }
        }
        self.copy_to_subscribers(&batch, now)
    }
}

fn note_key(report: &str) -> String {
    format!("note {report}")
}
