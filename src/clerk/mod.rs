//! The clerk joins the steps: it takes in mail and the officer's word, journals them, has the game
//! play them, and queues the mail that follows. Each piece of its work is one transaction.

mod command;
mod decisions;
mod desk_mail;
mod digest;
mod direct_copies;
mod entries;
mod founding;
mod import;
mod inquiries;
mod intake;
mod loading;
mod membership;
mod notices;
mod officers_copies;
mod postings;
mod posts;
mod private;
mod publishing;
mod ratifying;
mod relaying;
mod reminders;
mod replay;
mod replies;
mod rounds;
mod rulings;
mod shared_mailbox;
mod staging;
mod starts;
mod subscriptions;
#[cfg(test)]
mod tests;
mod threads;
mod verifying;
mod welcome;

pub use command::Command;
pub use decisions::{Decision, Written};
#[cfg(test)]
pub use entries::Refusal;
pub use entries::{Entered, Terms};
pub use founding::{Founding, make_maildirs};
pub use inquiries::{Held, Trace};
pub use postings::OVERDUE;
pub use replay::Changes;
pub use rounds::Round;

use crate::chance::relay;
use crate::config::Config;
use crate::game::{Entry, Game};
use crate::report::Templates;
use crate::store::{self, Store, journal, meta, steps};
use crate::words::time::{self, Time};
use anyhow::{Result, bail};
use rusqlite::Connection;
use std::cell::Cell;
use std::path::Path;
use std::rc::Rc;

pub struct Clerk {
    config: Config,
    store: Rc<Store>,
    game: Rc<Game>,
    templates: Templates,
    /// The fora's addresses, which the mail reader needs.
    list_addresses: Vec<String>,
    began: Cell<Option<Time>>,
    /// Called for each message of a round, which after an outage may be long.
    pub heartbeat: fn(),
}

impl Clerk {
    pub fn open(folder: &Path) -> Result<Self> {
        let config = Config::load(folder)?;
        let clerk = Self::over(config, Store::open(&folder.join(store::FILE))?);
        clerk.read(|| clerk.check_nomics())?;
        Ok(clerk)
    }

    fn over(config: Config, store: Store) -> Self {
        let store = Rc::new(store);
        let game = Game::new(store.clone(), &crate::reading::English);
        Self {
            templates: Templates::new(&config.folder),
            list_addresses: config.fora.iter().map(|forum| forum.address.clone()).collect(),
            began: Cell::default(),
            heartbeat: || {},
            game,
            config,
            store,
        }
    }

    /// A misspelt nomic would otherwise make a forum's acts land at home.
    fn check_nomics(&self) -> Result<()> {
        let nomics = &self.game.rulebook()?.nomics;
        match self.config.fora.iter().find(|forum| !nomics.contains(&forum.nomic)) {
            None => Ok(()),
            Some(forum) => bail!(
                "in {}, the forum {} has `nomic = {:?}`, but this game's nomics are {}",
                crate::config::FILE,
                forum.list_id,
                forum.nomic,
                nomics.join(", ")
            ),
        }
    }

    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Use it only inside `read`, `as_of`, `write` or `rehearse`.
    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn store(&self) -> &Store {
        &self.store
    }

    pub fn conn(&self) -> &Connection {
        &self.store.conn
    }

    pub fn templates(&self) -> &Templates {
        &self.templates
    }

    pub fn began(&self) -> Result<Time> {
        let began = self.began.get().map_or_else(|| meta::time(self.conn(), meta::BEGAN), Ok)?;
        self.began.set(Some(began));
        Ok(began)
    }

    pub fn clock(&self) -> Result<Time> {
        meta::time(self.conn(), meta::CLOCK)
    }

    /// For work on the store that leaves the game alone.
    pub fn transaction<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T> {
        self.bracket("BEGIN IMMEDIATE", true, || work(self.conn()))
    }

    /// One unchanging view of the game, which holds up no writer.
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.with_game("BEGIN", false, work)
    }

    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.with_game("BEGIN IMMEDIATE", true, work)
    }

    /// Does `work` and then takes it all back. It may be nested in any other.
    pub fn rehearse<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.with_game("BEGIN IMMEDIATE", false, || self.unheard(work))
    }

    /// The game as it stood after everything at `time`, or as it stands.
    pub fn as_of<T>(&self, time: Option<Time>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let Some(time) = time else { return self.read(work) };
        self.rehearse(|| {
            let (began, clock) = (self.began()?, self.clock()?);
            if !(began..=clock).contains(&time) {
                bail!("the game runs from {} to {}, so far", time::spoken(began), time::spoken(clock));
            }
            steps::each_effects(self.conn(), time::after(time, 1), true, |_, effects| {
                self.game.undo(&effects)
            })?;
            self.game.refresh(time);
            work()
        })
    }

    fn with_game<T>(&self, begin: &str, keep: bool, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (is_outermost, now) = (self.conn().is_autocommit(), self.game.now());
        let result = self.bracket(begin, keep, || {
            if is_outermost {
                self.game.refresh(self.clock()?);
            }
            let value = work()?;
            if keep && is_outermost && self.game.now() > self.clock()? {
                meta::set_time(self.conn(), meta::CLOCK, self.game.now())?;
            }
            Ok(value)
        });
        if !is_outermost && (!keep || result.is_err()) {
            self.game.refresh(now);
        }
        result
    }

    /// A transaction, or a savepoint within one.
    fn bracket<T>(&self, begin: &str, keep: bool, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let conn = self.conn();
        let (begin, commit, undo) = match conn.is_autocommit() {
            true => (begin, "COMMIT", "ROLLBACK"),
            false => ("SAVEPOINT part", "RELEASE part", "ROLLBACK TO part; RELEASE part"),
        };
        conn.execute_batch(begin)?;
        let result = work()
            .and_then(|value| Ok(conn.execute_batch(if keep { commit } else { undo }).map(|()| value)?));
        if result.is_err() && !conn.is_autocommit() {
            conn.execute_batch(undo)?;
        }
        result
    }

    /// Runs `work` so that nothing which it plays leads to mail.
    fn unheard<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let news = self.store.listen(None);
        let result = work();
        self.store.listen(news);
        result
    }

    /// Does the duties that are due, fetching each round of the beacon that they await.
    fn do_duties(&self, time: Time) -> Result<()> {
        loop {
            let Err(error) = self.write(|| self.game.advance(time)) else { return Ok(()) };
            let awaited = error.downcast::<crate::chance::beacon::Awaited>()?;
            let fetched = relay::fetch(&self.config.chance.relays, awaited.round);
            self.game.keep_beacon(&anyhow::Context::context(fetched, awaited)?)?;
        }
    }

    /// Journals an entry and plays it, at `time` or else at the game clock if that is later.
    fn enter(&self, time: Time, entry: &Entry) -> Result<i64> {
        let time = time.max(self.game.now());
        let number = journal::append(self.conn(), time, entry)?;
        self.game.play(number, time, entry)?;
        Ok(number)
    }

    pub fn is_live(&self) -> Result<bool> {
        Ok(meta::get(self.conn(), meta::RUN)?.as_deref() == Some(meta::LIVE))
    }

    /// Once the daemon has run for real, only it moves the clock.
    pub fn check_not_live(&self, what: &str) -> Result<()> {
        if self.is_live()? {
            bail!("this game has been run for real, so only `nomicd run` moves its clock; {what} is refused");
        }
        Ok(())
    }
}
