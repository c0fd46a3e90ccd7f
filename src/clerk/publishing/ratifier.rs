//! Reports ratify themselves after a set time on a public forum with no open claim of error.

use super::postings::{Delivery, Postings};
use crate::clerk::books::Verdicts;
use crate::clerk::correspondence::Mailer;
use crate::clerk::desk::{Errand, Matter};
use crate::game::{Claim, ClaimStatus, Entry, Judge, Verdict};
use crate::reading::Kind;
use crate::store::publications::{self, Published, State};
use crate::store::{journal, mail, meta, steps};
use crate::words::time::{self, DAY, Time};
use anyhow::Result;
use serde_json::json;

/// The entries of the outdated reports that the officer has heard of.
const TOLD: &str = "told of outdated";

owner!(Ratifier { store, game, templates, mailer: Mailer, postings: Postings, verdicts: Verdicts });

impl Ratifier<'_> {
    /// "ratified", "outdated" (by a ruling), "doubted" (by a claim of error), "unseen" (by the list),
    /// "sent" (and not yet back), or else its state.
    pub fn standing_of(&self, published: &Published) -> Result<&'static str> {
        let is_against =
            |claim: &Claim| claim.publication == published.entry && claim.status == ClaimStatus::Open;
        Ok(match published.state {
            _ if self.ratification_of(published.entry)?.is_some() => "ratified",
            State::Posted if published.stale => "outdated",
            State::Posted if self.game.claims()?.iter().any(is_against) => "doubted",
            State::Posted => match self.delivery(published)? {
                Delivery::Unseen => "unseen",
                Delivery::Awaited => "sent",
                Delivery::Queued | Delivery::Seen(_) => "posted",
            },
            state => state.name(),
        })
    }

    pub fn delivery(&self, published: &Published) -> Result<Delivery> {
        published.purpose.as_ref().map_or(Ok(Delivery::Queued), |purpose| self.postings.delivery_of(purpose))
    }

    /// The players have ratified a report by an act. That too needs it to have reached them.
    pub fn ratify_by(&self, act: &str, entry: i64, now: Time) -> Result<()> {
        let published = publications::get(self.store, entry)?;
        if published.map(|published| self.delivery(&published)).transpose()? == Some(Delivery::Unseen) {
            let text = format!(
                "Act {act} ratifies report {entry}, but that never reached the list, so it is not ratified. \
                 To send it again, run `nomicd revise {entry}`."
            );
            return self.mailer.notify_officer(&format!("Not ratified: report {entry}"), &text, now);
        }
        self.verdicts
            .rule_as_clerk(vec![(entry.to_string(), Verdict::Ratify)], &format!("ratified by {act}"))
            .map(drop)
    }

    /// Whether a claim of error against a publication, made by `due`, waits for the officer's ruling.
    fn has_held_claim(&self, entry: i64, due: Time) -> Result<bool> {
        for step in steps::held(self.store)?.iter().filter(|step| step.time <= due) {
            let journalled = step.entry.map(|number| journal::get(self.store, number)).transpose()?.flatten();
            if let Some(Entry::Post(post)) = journalled.map(|journalled| journalled.entry)
                && post.publications.contains(&entry)
                && post.readings.iter().any(|reading| reading.kind == Kind::Coe && reading.text == step.text)
                && mail::get(self.store, post.mail)?.proven
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The ruling by which a publication stands ratified.
    pub fn ratification_of(&self, entry: i64) -> Result<Option<i64>> {
        let verdicts = journal::verdicts(self.store, &entry.to_string())?;
        Ok(verdicts.iter().find(|ruled| ruled.verdict == Verdict::Ratify).map(|ruled| ruled.ruling))
    }

    /// Each publication whose time is running or has run out, with its end, unless a claim holds it up.
    fn maturing(&self) -> Result<Vec<(Time, Published)>> {
        let (mut maturing, claims) = (Vec::new(), self.game.claims()?);
        for published in publications::unsettled(self.store)?
            .into_iter()
            .filter(|published| published.state == State::Posted)
        {
            let Delivery::Seen(seen) = self.delivery(&published)? else { continue };
            let due = time::after(seen, self.game.ratifying_days()? * DAY);
            let is_doubted = claims.iter().any(|claim| {
                claim.publication == published.entry && claim.status == ClaimStatus::Open && claim.time <= due
            });
            if !is_doubted && (due > self.game.now() || !self.has_held_claim(published.entry, due)?) {
                maturing.push((due, published));
            }
        }
        Ok(maturing)
    }

    pub fn next_ratification(&self) -> Result<Option<Time>> {
        Ok(self.maturing()?.into_iter().map(|(due, _)| due).min())
    }

    /// The standing reports that a ruling has made wrong, oldest first.
    pub fn outdated(&self) -> Result<Vec<Published>> {
        let mut outdated = Vec::new();
        for published in publications::stale(self.store)? {
            outdated.extend(self.ratification_of(published.entry)?.is_none().then_some(published));
        }
        Ok(outdated)
    }

    /// One notice names every report that is wrong, so those that fall due later need none.
    fn tell_of_outdated(&self, due: &Published, now: Time) -> Result<()> {
        let told: Vec<i64> = serde_json::from_str(meta::get(self.store, TOLD)?.as_deref().unwrap_or("[]"))?;
        if told.contains(&due.entry) {
            return Ok(());
        }
        let outdated = self.outdated()?;
        meta::set(
            self.store,
            TOLD,
            &json!(outdated.iter().map(|it| it.entry).collect::<Vec<_>>()).to_string(),
        )?;
        let reports: Vec<_> =
            outdated.iter().map(|it| json!({ "entry": it.entry, "subject": it.subject })).collect();
        let mut context = serde_json::to_value(due)?;
        context.as_object_mut().map(|fields| fields.insert("reports".into(), reports.into()));
        let subject =
            if outdated.len() > 1 { format!("{} reports", outdated.len()) } else { due.subject.clone() };
        let purpose = Matter::proposing(Errand::Revise(Vec::new())).purpose()?;
        self.mailer.tell_officer(
            &format!("Not ratified: {subject}"),
            self.templates.render("outdated.txt", context)?,
            &purpose,
            now,
        )
    }

    pub fn ratify_due(&self, until: Time, now: Time) -> Result<()> {
        for (_, published) in self.maturing()?.into_iter().filter(|(due, _)| *due <= until) {
            publications::put(self.store, &Published { settled: true, ..published.clone() })?;
            // An earlier issue that never arrived is waited for no longer.
            for older in publications::unsettled(self.store)? {
                if older.report == published.report
                    && older.entry < published.entry
                    && self.delivery(&older)? == Delivery::Unseen
                {
                    publications::put(self.store, &Published { settled: true, ..older })?;
                }
            }
            if published.stale {
                // Ratifying it would quietly reverse the ruling.
                self.tell_of_outdated(&published, now)?;
            } else if self.ratification_of(published.entry)?.is_none() {
                // It states the game as it is, so there is nothing to replay.
                let verdicts = vec![(published.entry.to_string(), Verdict::Ratify)];
                let why = Some("its time passed with no open claim of error".into());
                journal::append(
                    self.store,
                    self.game.now(),
                    &Entry::Ruling { verdicts, why, by: Judge::Clerk, deputy: None },
                )?;
            }
        }
        Ok(())
    }
}
