//! The trial of staged code, which nobody has yet agreed to trust. It is given nothing secret.

use crate::clerk::Books;
use crate::contract::{Code, Declarations, Source};
use crate::game::{Entry, Game, Key, Openness, Order, Outcome, Records, Space};
use crate::reading::English;
use crate::store::{Store, meta, steps};
use crate::words::time::Time;
use anyhow::{Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::rc::Rc;

/// Plays are run by a clerk, so the clerk is handed this and does not import it.
pub type TryOut = fn(Trial) -> Result<Passed>;

#[derive(Serialize, Deserialize)]
pub struct Trial {
    pub source: Source,
    /// The code that the real game runs, which stands in for the bundled.
    pub running: Vec<Code>,
    clock: Time,
    rows: Vec<(Key, Value)>,
    /// The memos of the last number given out in each series.
    numbers: Vec<(String, Value)>,
}

#[derive(Serialize, Deserialize)]
pub struct Passed {
    pub declared: Declarations,
    pub plays: usize,
    /// Why it does not work without the rules' authority.
    pub needs_authority: Option<String>,
}

/// Marks the error of a trial that has yet to end. Its message waits, and other mail is played.
#[derive(Debug)]
pub struct Postponed;

impl std::fmt::Display for Postponed {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("its code is still on trial")
    }
}

impl Trial {
    pub fn of(books: &Books, source: Source) -> Result<Self> {
        let (book, store) = (books.game().rulebook()?, books.store());
        let running: Vec<Code> = book.contracts.iter().map(|contract| (*contract.code).clone()).collect();
        let (mut openness, mut rows) = (Openness::default(), Vec::new());
        running.iter().for_each(|code| openness.learn(code));
        store.each_row(|key, value| {
            rows.extend((key.0 != Space::Thread && openness.has_row(&key)).then_some((key, value)));
            Ok(())
        })?;
        Ok(Self { source, running, clock: books.game().now(), rows, numbers: store.highest_numbers()? })
    }

    /// Installs the code in a copy of the game.
    pub fn check_fit(&self, code: &Code, confined: bool) -> Result<()> {
        let store = Rc::new(Store::in_memory()?);
        self.running.iter().chain([code]).try_for_each(|code| store.keep_code(code))?;
        self.rows.iter().try_for_each(|(key, value)| store.put(key, value))?;
        self.numbers.iter().try_for_each(|(label, value)| store.keep_memo(label, value))?;
        for name in ["id", "sealed", "hidden"] {
            meta::set(&store, &format!("{}{name}", meta::SEED), &meta::fresh_seed()?)?;
        }
        let game = Game::new(store.clone(), &English);
        game.refresh(self.clock);
        let orders = vec![Order::Install { digest: code.digest.clone(), founder: None, confined }];
        game.play(1, self.clock, &Entry::Orders { orders, why: None })?;
        if let Some(step) = steps::of_entry(&store, 1)?.into_iter().find(|step| step.outcome != Outcome::Done)
        {
            bail!(step.reason.unwrap_or_default());
        }
        let suspended = game.rulebook()?.by_id(&code.source.id).and_then(|own| own.status.suspended.clone());
        suspended.map_or(Ok(()), |error| Err(anyhow!(error)))
    }
}
