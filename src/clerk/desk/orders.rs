//! The officer's entries, and the terms on which any of eir commands changes the game.

use super::Preview;
use crate::clerk::books::History;
use crate::clerk::correspondence::News;
use crate::game::{Entry, Order, Outcome, Signature, Step, StepKind};
use crate::report::Changes;
use crate::store::{journal, steps};
use crate::words::time::{self, Time};
use anyhow::{Result, bail};

#[derive(Clone, Debug, Default)]
pub struct Terms {
    /// With none, at the game clock.
    pub at: Option<Time>,
    pub why: Option<String>,
    pub dry_run: bool,
    /// Replay history even if this version of nomicd plays it differently.
    pub force: bool,
    /// Who gives it in the officer's place.
    pub deputy: Option<Signature>,
}

impl Terms {
    /// For what has no other place to name a deputy.
    pub fn signed_why(&self) -> Option<String> {
        let Some(deputy) = &self.deputy else { return self.why.clone() };
        Some(format!(
            "By {}, as deputy{}",
            deputy.name,
            self.why.as_ref().map_or(".".into(), |why| format!(": {why}"))
        ))
    }
}

/// An entry of the officer's, and what came of it.
pub struct Entered {
    pub number: i64,
    pub steps: Vec<Step>,
    /// What it changed in the history after it.
    pub changes: Changes,
    /// If it teaches a wording.
    pub preview: Option<Preview>,
}

/// An order that the game refused, counting from 0.
#[derive(Debug)]
pub struct RefusedOrder {
    pub position: usize,
    pub reason: String,
}

impl std::fmt::Display for RefusedOrder {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(&self.reason)
    }
}

impl std::error::Error for RefusedOrder {}

owner!(Desk { books, store, game, history: History, news: News });

impl Desk<'_> {
    /// All or nothing. If the game refuses one, the error is a `RefusedOrder`.
    pub fn order(&self, terms: &Terms, orders: impl FnOnce() -> Result<Vec<Order>>) -> Result<Entered> {
        self.at_desk(terms, || {
            let entry = Entry::Orders { orders: orders()?, why: terms.signed_why() };
            let (number, changes) = match terms.at.filter(|at| *at < self.game.now()) {
                Some(at) => {
                    if !terms.force {
                        self.history.check_faithful(at)?;
                    }
                    let number = journal::append(self.store, at, &entry)?;
                    (number, self.history.replay(at, number)?)
                }
                None => (self.books.enter(self.game.now(), &entry)?, Changes::default()),
            };
            let steps = steps::of_entry(self.store, number)?;
            if let Some((position, step)) = steps
                .iter()
                .enumerate()
                .find(|(_, step)| step.outcome != Outcome::Done && step.kind != StepKind::Clause)
            {
                bail!(RefusedOrder { position, reason: step.reason.clone().unwrap_or_default() });
            }
            self.news.tell_affected(number, terms.why.as_deref(), None, &changes)?;
            Ok(Entered { number, steps, changes, preview: None })
        })
    }

    /// One of the officer's commands, as one transaction. A later `--at` first moves the clock.
    pub fn at_desk<T>(&self, terms: &Terms, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let work = || {
            let began = self.books.began()?;
            match terms.at {
                Some(at) if at < began => bail!("the game began only at {}", time::spoken(began)),
                Some(at) if at > self.game.now() => {
                    self.books
                        .check_not_live(&format!("an `--at` after {}", time::spoken(self.game.now())))?;
                    self.game.advance(at)?;
                }
                _ => {}
            }
            if self.books.sends_mail()? { self.news.with_news(self.books.mail_date()?, work) } else { work() }
        };
        if terms.dry_run { self.books.rehearse(work) } else { self.books.write(work) }
    }
}
