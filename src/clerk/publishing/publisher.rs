//! Publishes reports: on their schedules, on demand, after approval, and as revisions.

use super::briefs::Briefs;
use super::ratifier::Ratifier;
use super::reporter::Reporter;
use super::subscriptions::Subscriptions;
use crate::clerk::Blame;
use crate::clerk::books::History;
use crate::clerk::books::Task;
use crate::clerk::correspondence::Mailer;
use crate::clerk::desk::{Desk, Terms};
use crate::config::WeeklyMail;
use crate::game::{ClaimStatus, Entry, Order};
use crate::post::Draft;
use crate::report::Issue;
use crate::store::publications::{self, Published, State};
use crate::store::{Purpose, journal};
use crate::words::time::Time;
use anyhow::{Context, Result, ensure};

owner!(Publisher {
    books,
    config,
    store,
    game,
    templates,
    briefs: Briefs,
    desk: Desk,
    history: History,
    mailer: Mailer,
    ratifier: Ratifier,
    reporter: Reporter,
    subscriptions: Subscriptions
});

impl Publisher<'_> {
    /// One report that cannot be written stops no other.
    pub fn publish_scheduled(&self, names: &[String], now: Time) -> Result<()> {
        let (mut ready, mut notes) = (Vec::new(), Vec::new());
        for name in names {
            // Only now, since this moment's duties may have set its flag.
            if let Some(report) = self.game.rulebook()?.report(name)
                && !self.game.is_wanted(report)?
            {
                continue;
            }
            let note = self.reporter.note(name).blame()?.unwrap_or_default();
            let task = Task::Writing(format!("the report {name} as of {}", self.game.now()));
            match self
                .books
                .vigil()
                .during(task, || self.books.write(|| self.record_publication(name)))
                .blame()?
            {
                Ok(published) if self.config.needs_approval(name) => {
                    self.mailer.fail_alone(&format!("the request to approve {name}"), now, || {
                        self.mailer.write_to_officer(
                            &self.request_for_approval(&published)?,
                            &Purpose::Approval(published.entry),
                            now,
                        )
                    })?
                }
                Ok(published) => {
                    ready.push(published);
                    notes.extend(note);
                }
                Err(mistake) => {
                    let id = self
                        .game
                        .rulebook()?
                        .report(name)
                        .map(|report| report.by.id.clone())
                        .unwrap_or_default();
                    let suspension = self
                        .books
                        .suspend_if_private(&id, &format!("Its report {name} could not be written."))?;
                    let text = format!(
                        "The report {name} was not published: {mistake}\n\nWhen that is mended, run `nomicd publish {name}`.{suspension}"
                    );
                    self.mailer.alert(&format!("The report {name} failed"), &text, now)?;
                }
            }
        }
        let brief = self.briefs.brief(&ready, &notes, now)?;
        self.mailer.fail_alone("the mail that carries the reports", now, || self.post(ready, brief, now))
    }

    /// Sends reports now, as of the game clock.
    pub fn publish(&self, names: &[String]) -> Result<Vec<Published>> {
        self.books.write(|| {
            let published =
                names.iter().map(|name| self.record_publication(name)).collect::<Result<Vec<_>>>()?;
            self.post(published.clone(), None, self.books.mail_date()?)?;
            Ok(published)
        })
    }

    fn record_publication(&self, name: &str) -> Result<Published> {
        let name = self.reporter.report_called(name)?;
        ensure!(
            !self.game.rulebook()?.report(&name).is_some_and(|report| report.draft),
            "{name} is a draft, which counts only from the officer's own address; send what `nomicd report {name}` prints"
        );
        let (publication, issue) =
            self.reporter.draft_publication(&name, self.reporter.take_note(&name)?, None)?;
        let entry = self.books.enter(self.game.now(), &Entry::Publication(publication))?;
        for older in publications::unsettled(self.store)? {
            if older.report == name && older.state == State::Awaiting {
                publications::put(self.store, &Published { state: State::Withheld, settled: true, ..older })?;
            }
        }
        self.keep_publication(entry, &name, self.game.now(), issue)
    }

    pub fn keep_publication(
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
        publications::put(self.store, &published)?;
        publications::put_layout(self.store, entry, &document)?;
        Ok(published)
    }

    /// It has no recipient.
    pub fn request_for_approval(&self, published: &Published) -> Result<Draft> {
        let subject = format!("[{}] To approve: {}", self.config.name, published.subject);
        Ok(Draft { subject, body: self.templates.render("approval.txt", published)?, ..Draft::default() })
    }

    /// Sends a report that waits for approval, or else withholds it. If a ruling has outdated it, it is written afresh.
    pub fn approve(&self, entry: i64, is_approved: bool) -> Result<Published> {
        self.books.write(|| {
            let awaiting =
                publications::get(self.store, entry)?.filter(|published| published.state == State::Awaiting);
            let published = awaiting
                .with_context(|| format!("no report {entry} awaits approval; see `nomicd publications`"))?;
            if is_approved && !published.stale {
                return self.post(vec![published.clone()], None, self.books.mail_date()?).map(|()| published);
            }
            publications::put(
                self.store,
                &Published { state: State::Withheld, settled: true, ..published.clone() },
            )?;
            if !is_approved {
                return Ok(published);
            }
            let fresh = self.record_again(&published, None, None)?;
            self.post(vec![fresh.clone()], None, self.books.mail_date()?).map(|()| fresh)
        })
    }

    /// Publishes reports again as of their own times, or with none named, all that rulings have made wrong.
    pub fn revise_each(&self, entries: &[i64], why: Option<String>) -> Result<Vec<Published>> {
        self.books.write(|| {
            let outdated: Vec<i64> =
                self.ratifier.outdated()?.iter().map(|published| published.entry).collect();
            let entries = if entries.is_empty() { &outdated } else { entries };
            ensure!(
                !entries.is_empty(),
                "no ruling has made a standing report wrong, so there is none to revise"
            );
            let revised = entries
                .iter()
                .map(|entry| self.record_revision(*entry, why.clone()))
                .collect::<Result<Vec<_>>>()?;
            self.post(revised.clone(), None, self.books.mail_date()?).map(|()| revised)
        })
    }

    /// It closes the claims of error against the original.
    fn record_revision(&self, entry: i64, why: Option<String>) -> Result<Published> {
        self.books.write(|| {
            let posted =
                publications::get(self.store, entry)?.filter(|published| published.state == State::Posted);
            let original = posted.with_context(|| {
                format!("no standing report has the number {entry}; see `nomicd publications`")
            })?;
            if let Some(ruling) = self.ratifier.ratification_of(entry)? {
                anyhow::bail!(
                    "report {entry} is ratified, so it is true; to lift that, run `nomicd undo {ruling}`"
                );
            }
            publications::put(
                self.store,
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
            self.record_again(&original, why, Some(entry))
        })
    }

    fn record_again(
        &self,
        original: &Published,
        note: Option<String>,
        revises: Option<i64>,
    ) -> Result<Published> {
        let (publication, issue) = self.books.as_of(Some(original.time), || {
            self.reporter.draft_publication(&original.report, note, revises)
        })?;
        self.history.check_faithful(original.time)?;
        let entry = journal::append(self.store, original.time, &Entry::Publication(publication))?;
        let published = self.keep_publication(entry, &original.report, original.time, issue)?;
        self.history.replay(original.time, entry)?;
        Ok(published)
    }

    /// Closes a claim of error. A denial is announced, since that is what lets the report ratify.
    pub fn answer_claim(&self, number: u64, status: ClaimStatus, why: Option<String>) -> Result<()> {
        self.books.write(|| {
            self.desk.order(&Terms { why: why.clone(), ..Terms::default() }, || {
                Ok(vec![Order::Answer { claim: number, status }])
            })?;
            let claim = self
                .game
                .claims()?
                .into_iter()
                .find(|claim| claim.number == number)
                .context("the claim is gone")?;
            let forum = self
                .config
                .report_forum(self.game.rulebook()?.home())
                .filter(|_| status == ClaimStatus::Denied);
            let Some(forum) = forum else { return Ok(()) };
            let body =
                self.templates.render("denial.txt", serde_json::json!({ "claim": claim, "why": why }))?;
            let draft = Draft {
                to: forum.address.clone(),
                subject: format!("Claim of error {number} is denied"),
                body,
                ..Draft::default()
            };
            self.mailer.send(draft, &Purpose::Announcement, self.books.mail_date()?)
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
    /// At home, `brief` goes in their place.
    fn post(&self, batch: Vec<Published>, brief: Option<Draft>, now: Time) -> Result<()> {
        let is_one_mail = self.config.reports.together || self.config.weekly_mail == WeeklyMail::Brief;
        let book = self.game.rulebook()?;
        for nomic in &book.nomics {
            let goes_there = |published: &&Published| {
                nomic == book.home() || book.report(&published.report).is_some_and(|report| report.everywhere)
            };
            let reports: Vec<&Published> = batch.iter().filter(goes_there).collect();
            let forum = self.config.report_forum(nomic);
            ensure!(
                forum.is_some() || nomic != book.home(),
                "{nomic} has no public forum to send reports to; add one to nomicd.toml"
            );
            let Some(forum) = forum else { continue };
            for group in reports.chunks(if is_one_mail { usize::MAX } else { 1 }) {
                let entries = group.iter().map(|published| published.entry).collect();
                let purpose =
                    if nomic == book.home() { Purpose::Report(entries) } else { Purpose::Copy(entries) };
                let draft = match brief.clone().filter(|_| nomic == book.home()) {
                    Some(brief) => brief,
                    None => self.together(group).map(|(subject, body)| Draft {
                        subject,
                        body,
                        ..Draft::default()
                    })?,
                };
                self.mailer.send(Draft { to: forum.address.clone(), ..draft }, &purpose, now)?;
                for published in group.iter().filter(|_| nomic == book.home()) {
                    let settled = !book.report(&published.report).is_some_and(|report| report.ratifies);
                    let posted = Published {
                        state: State::Posted,
                        purpose: Some(purpose.clone()),
                        settled,
                        ..(*published).clone()
                    };
                    publications::put(self.store, &posted)?;
                }
            }
        }
        self.subscriptions.copy_to_subscribers(&batch, now)
    }
}
