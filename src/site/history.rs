//! The pages of history: a week to a page for the game, and a hundred steps to a page for a holder.

use super::entries::{Focus, with_entries};
use super::index::{CHANCE, Changed, intent_of};
use super::{Site, links};
use crate::words::progress::Progress;
use crate::words::time::{self, Period, Time, WEEK};
use anyhow::Result;
use serde_json::{Value, json};

/// A full page never changes again, unless a ruling replays it.
const STEPS_A_PAGE: i64 = 100;
/// On a holder's own page.
const LATEST: i64 = 30;

impl Site<'_> {
    pub(super) fn write_history(&self, changed: &Changed) -> Result<()> {
        let (now, mut weeks) = (self.game.now(), changed.weeks.clone());
        let last_time = self.index.fact("clock")?.and_then(|clock| time::parse(&clock).ok());
        // The seeds of that week's rolls have since been revealed.
        let ended =
            last_time.map(|time| Period::Week.start(time)).filter(|week| *week < Period::Week.start(now));
        weeks.extend(ended);
        if let Some(from) =
            ended.map(|week| self.index.first_place_since(CHANCE, week)).transpose()?.flatten()
        {
            self.write_older_pages(CHANCE, from)?;
        }
        self.index.swap("clock", &time::stamp(now))?;
        let progress = Progress::new("Writing history", weeks.len() + changed.histories.len());
        for start in weeks {
            progress.step();
            self.write_week(start)?;
        }
        let listed = |(start, acts): (i64, i64)| json!({ "start": start, "acts": acts, "url": links::week(time::from_seconds(start)) });
        self.page(
            "history.html",
            "weeks",
            json!({ "weeks": self.index.weeks()?.into_iter().map(listed).collect::<Value>() }),
        )?;
        for (subject, from) in &changed.histories {
            progress.step();
            self.write_older_pages(subject, *from)?;
        }
        Ok(())
    }

    fn write_week(&self, start: Time) -> Result<()> {
        let (end, path) = (time::after(start, WEEK), links::week(start));
        let entries = self.entries(&self.index.between(start, end)?, Focus::Whole)?;
        let rulings = self.rulings(start, time::after(end, -1))?;
        let rulings = rulings.iter().map(|ruling| self.ruling_listing(ruling)).collect::<Result<Vec<_>>>()?;
        if entries.is_empty() && rulings.is_empty() {
            self.index.abandon(&path)?;
            return self.index.set_week(start, None);
        }
        let acts = entries
            .iter()
            .filter(|entry| entry.pointer("/act/kind").is_some_and(|kind| kind == "act"))
            .count();
        self.index.set_week(start, Some(acts.try_into()?))?;
        self.page(&path, "week", with_entries(json!({ "start": start, "rulings": rulings }), entries))
    }

    /// A subject's last steps, and the pages that hold all of them if there are more.
    pub(super) fn latest_of(&self, subject: &str) -> Result<Value> {
        let length = self.index.length(subject)?;
        let entries = self.entries(&self.index.history(subject, length - LATEST..length)?, focus(subject))?;
        let pages: Vec<String> = (0..page_count(length)).map(|page| page_path(subject, page)).collect();
        Ok(with_entries(json!({ "length": length, "pages": pages }), entries))
    }

    fn write_older_pages(&self, subject: &str, from: i64) -> Result<()> {
        let count = page_count(self.index.length(subject)?);
        let (name, home) = match (intent_of(subject), focus(subject)) {
            (Some(number), _) => (Some(format!("Intent {number}")), links::intent(number)),
            (_, Focus::Holder(holder)) => (Some(holder.into()), links::holder(holder)),
            _ => (None, "draws.html".into()),
        };
        for page in from / STEPS_A_PAGE..count {
            let steps = self.index.history(subject, page * STEPS_A_PAGE..(page + 1) * STEPS_A_PAGE)?;
            let context = json!({
                "name": name, "home": home, "page": page + 1,
                "older": (page > 0).then(|| page_path(subject, page - 1)),
            });
            self.page(
                &page_path(subject, page),
                "older",
                with_entries(context, self.entries(&steps, focus(subject))?),
            )?;
        }
        let mut page = count;
        while self.index.abandon(&page_path(subject, page))? {
            page += 1;
        }
        Ok(())
    }
}

fn focus(subject: &str) -> Focus<'_> {
    match subject {
        CHANCE => Focus::Whole,
        _ if intent_of(subject).is_some() => Focus::Brief,
        holder => Focus::Holder(holder),
    }
}

fn page_count(length: i64) -> i64 {
    if length > LATEST { (length - 1) / STEPS_A_PAGE + 1 } else { 0 }
}

fn page_path(subject: &str, page: i64) -> String {
    match (intent_of(subject), subject) {
        (Some(number), _) => format!("intents/{number}.{}.html", page + 1),
        (_, CHANCE) => format!("history/draws.{}.html", page + 1),
        (_, holder) => format!("holders/{}.{}.html", links::slug(holder), page + 1),
    }
}
