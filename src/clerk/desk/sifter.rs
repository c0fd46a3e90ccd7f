//! Tries what a report states on the game: what would be refused, what would change nothing, and what differs.

use crate::game::{
    Audience, Difference, Entry, Key, Opening, Order, Outcome, Publication, Remark as Said, Step,
};
use crate::offices::reports::{Account, Layout, Remark, Statement, addresses_in};
use crate::store::publications::{self, Published, State};
use crate::store::{Purpose, outbox, steps};
use crate::words::text::one_line;
use crate::words::time::{self, Time};
use anyhow::Result;
use serde_json::Value;

owner!(Sifter { books, config, store, game });

impl Sifter<'_> {
    /// Does `work` on the game as it stood at a time, or as it stands, and takes it all back.
    pub fn back_at<T>(&self, time: Option<Time>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.books.rehearse(|| {
            if let Some(time) = time.filter(|time| *time < self.game.now()) {
                let time = time.max(self.books.began()?);
                steps::each_effects(self.store, time::after(time, 1), true, |_, effects| {
                    self.game.undo(&effects)
                })?;
                self.game.refresh(time);
            }
            work()
        })
    }

    /// Enters orders, whether or not each works. Use it inside `back_at`.
    pub fn steps_of(&self, orders: Vec<Order>) -> Result<Vec<Step>> {
        steps::of_entry(self.store, self.books.enter(self.game.now(), &Entry::Orders { orders, why: None })?)
    }

    /// Enters an account's statements, and keeps only those that work. Gives their steps. Use it inside `back_at`.
    pub fn sift(&self, account: &mut Account) -> Result<Vec<Step>> {
        let statements = std::mem::take(&mut account.statements);
        let steps = self.steps_of(statements.iter().map(|statement| statement.order.clone()).collect())?;
        let mut kept = Vec::new();
        for (statement, step) in statements.into_iter().zip(steps) {
            let is_item = matches!(statement.order, Order::Open(Opening::Item(_)));
            let said: Vec<&str> = step
                .remarks
                .iter()
                .filter_map(|remark| if let Said::Say(text) = remark { Some(text.as_str()) } else { None })
                .collect();
            if step.outcome != Outcome::Done {
                let what = if is_item { "" } else { step.text.as_str() };
                let text =
                    format!("{what} The game refuses it: {}", step.reason.as_deref().unwrap_or_default());
                account.left_out.push(Remark::at(statement.line, text.trim()));
            } else if !is_item || !said.is_empty() {
                if is_item {
                    account.take_up(statement.line, said.join("; "));
                }
                account.statements.push(statement);
                kept.push(step);
            }
        }
        let derived: Vec<Order> = account.derived.iter().map(|statement| statement.order.clone()).collect();
        for difference in self.game.differences(&derived)? {
            if let Some(statement) = difference.position.and_then(|position| account.derived.get(position)) {
                account
                    .warnings
                    .push(Remark::at(statement.line, format!("{difference}, which works it out")));
            }
        }
        Ok(kept)
    }

    /// Where statements differ from the game, each with its place among them.
    pub fn differences(&self, statements: &[Statement]) -> Result<Vec<(usize, Difference)>> {
        let orders: Vec<Order> = statements.iter().map(|statement| statement.order.clone()).collect();
        let mut found: Vec<(usize, Difference)> = Vec::new();
        for difference in self.game.differences(&orders)? {
            // One line is enough for a name that the game lacks.
            let is_told = difference.problem.is_some()
                && found.iter().any(|(_, earlier)| earlier.problem == difference.problem);
            found.extend(difference.position.filter(|_| !is_told).map(|position| (position, difference)));
        }
        let items: Vec<(usize, Order)> = orders
            .into_iter()
            .enumerate()
            .filter(|(_, order)| matches!(order, Order::Open(Opening::Item(_))))
            .collect();
        if !items.is_empty() {
            let book = self.game.rulebook()?;
            let (places, orders): (Vec<usize>, Vec<Order>) = items.into_iter().unzip();
            for (place, step) in places.into_iter().zip(self.back_at(None, || self.steps_of(orders))?) {
                let shown = step.effects.iter().filter(|effect| effect.audience == Audience::All);
                found.extend(shown.map(|effect| {
                    (place, Difference { position: Some(place), ..Difference::of_effect(effect, &book) })
                }));
            }
        }
        Ok(found)
    }

    /// The report that an office was started from counts as its last, so that a claim of error can be made against it.
    pub fn keep_if_first(&self, account: &Account, layout: &Layout) -> Result<()> {
        let (book, remit) = (self.game.rulebook()?, self.game.remit()?);
        let report = account.report.as_ref().and_then(|name| book.report(name));
        match report.filter(|report| remit.as_ref().is_none_or(|remit| remit.covers(&report.by))) {
            Some(report) if self.game.last_publication(&report.name, self.game.now())?.is_none() => {
                let earlier = account.date.map(|date| date.last).filter(|date| *date < self.game.now());
                self.keep_as_published(&report.name, layout, self.game.stated_by(report)?, earlier)
            }
            _ => Ok(()),
        }
    }

    /// Records a report that a person wrote. It never ratifies itself here.
    pub fn keep_as_published(
        &self,
        name: &str,
        layout: &Layout,
        values: Vec<(Key, Value)>,
        earlier: Option<Time>,
    ) -> Result<()> {
        let (book, time, page) = (self.game.rulebook()?, self.game.now(), &layout.page);
        let Some(report) = book.report(name) else { return Ok(()) };
        let stale = values != self.game.stated_by(report)?;
        let entry = self.books.enter(
            time,
            &Entry::Publication(Publication { report: name.into(), values, revises: None, earlier }),
        )?;
        let title =
            layout.titles().into_iter().map(|(_, title)| one_line(title)).find(|title| !title.is_empty());
        let subject = title.unwrap_or_else(|| format!("[{}] {}", report.office, report.title));
        // The site shows every publication, and no page gives an address.
        let body: String = page.lines.iter().map(|line| addresses_in(line, "(address)").1 + "\n").collect();
        let body = body.trim_start_matches('\n').into();
        if let (Some(id), Some(forum)) = (&page.message_id, self.config.report_forum(book.home())) {
            outbox::note_sent(self.store, id, &Purpose::Report(vec![entry]), &forum.address, &subject, time)?;
        }
        let published = Published {
            entry,
            report: name.into(),
            time,
            state: State::Posted,
            purpose: None,
            stale,
            settled: true,
            subject,
            body,
        };
        publications::put(self.store, &published)
    }
}
