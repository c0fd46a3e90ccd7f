//! The reports as they were published: a page each, a list for each year, and the feed.

use super::index::Changed;
use super::{Site, digest, links};
use crate::clerk::publishing::{Ratifier, Reporter};
use crate::report::view;
use crate::store::publications::{self, Published, State};
use crate::words::progress::Progress;
use crate::words::time::{self, Time};
use anyhow::Result;
use chrono::{Datelike, TimeZone, Utc};
use serde_json::{Value, json};
use std::collections::BTreeSet;

const IN_THE_FEED: i64 = 60;

impl Site<'_> {
    /// Says whether any is new, or has changed its standing.
    pub(super) fn write_issues(&self, changed: &Changed) -> Result<bool> {
        let (conn, mut years) = (self.books.store(), BTreeSet::new());
        let mut entries = self.index.issues_in_doubt(changed.replayed_from)?;
        entries.extend(publications::entries_after(conn, self.index.last_issue()?)?);
        let progress = Progress::new("Writing reports", entries.len());
        for entry in entries {
            progress.step();
            let Some(published) = publications::get(conn, entry)? else { continue };
            let is_replayed = changed.replayed_from.is_some_and(|from| published.time >= from);
            if self.write_issue(&published, is_replayed)? {
                years.insert(published.time.year());
            }
        }
        for year in &years {
            let listings = self.index.listings(new_year(*year), new_year(year + 1), i64::MAX)?;
            self.page(&year_path(*year), "year", json!({ "year": year, "listings": listings }))?;
        }
        if changed.everything || !years.is_empty() {
            let listings = self.latest_issues(IN_THE_FEED)?;
            let updated = listings.first().and_then(|listing| listing.get("time")).cloned();
            let id = digest(&json!([self.books.config().address, self.books.began()?]));
            let context = json!({ "listings": listings, "id": id, "updated": updated.unwrap_or(json!(self.books.began()?)) });
            self.file("feed.xml", "site/feed.xml", context)?;
        }
        Ok(!years.is_empty())
    }

    fn write_issue(&self, published: &Published, is_replayed: bool) -> Result<bool> {
        let (book, entry) = (self.game.rulebook()?, published.entry);
        if matches!(published.state, State::Awaiting | State::Withheld) {
            return self.index.set_issue(entry, published.time, published.settled, None);
        }
        let (report, document) =
            (book.report(&published.report), Reporter::over(self.books).document_of(published)?);
        let (page, text) = (format!("archive/{entry}.html"), format!("archive/{entry}.txt"));
        let listing = json!({
            "entry": entry, "name": published.report, "time": published.time, "subject": published.subject,
            "title": report.map_or(&published.report, |report| &report.title), "summary": document.summary(),
            "standing": Ratifier::over(self.books).standing_of(published)?, "url": page, "text": text,
        });
        let is_new = self.index.set_issue(entry, published.time, published.settled, Some(&listing))?;
        if is_new || is_replayed {
            self.index.add_pledges(entry, &published.body)?;
            let then = self.as_of(self.index.number_of(&format!("{entry}.1"), published.time)?.unwrap_or(0));
            let blocks = view(&document, report.map_or("", |report| &report.by.title), &then)?;
            let latest = report.map(|report| links::report(&report.name));
            self.page(&page, "issue", json!({ "issue": listing, "blocks": blocks, "latest": latest }))?;
            self.write(&text, &published.body)?;
        }
        Ok(is_new)
    }

    pub(super) fn latest_issues(&self, most: i64) -> Result<Vec<Value>> {
        self.index.listings(time::from_seconds(0), time::from_seconds(i64::MAX), most)
    }

    /// The years in which anything was published, the latest first.
    pub(super) fn years(&self) -> Result<Vec<Value>> {
        let mut years = Vec::new();
        for year in (self.books.began()?.year()..=self.game.now().year()).rev() {
            let has_any = !self.index.listings(new_year(year), new_year(year + 1), 1)?.is_empty();
            years.extend(has_any.then(|| json!({ "year": year, "url": year_path(year) })));
        }
        Ok(years)
    }
}

fn new_year(year: i32) -> Time {
    Utc.with_ymd_and_hms(year, 1, 1, 0, 0, 0).single().unwrap_or_default()
}

fn year_path(year: i32) -> String {
    format!("archive/year-{year}.html")
}
