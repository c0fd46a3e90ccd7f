//! A game as it is kept: its configuration, database, state and templates. Each piece of work on it is one transaction.

mod act_finder;
pub(super) mod code;
mod fuse;
mod hindsight;
mod history;
mod verdicts;
mod vigil;

pub use act_finder::{ActFinder, Foreseen};
pub use code::CodeShelf;
pub use hindsight::Hindsight;
pub use history::History;
pub use verdicts::Verdicts;
pub use vigil::{DIED_TWICE, Task, Vigil};

use super::desk::{Passed, Trial, TryOut};
use crate::config::{self, Config};
use crate::game::{Entry, Game, Order};
use crate::reading::English;
use crate::report::Templates;
use crate::store::{self, Access, Store, journal, meta, steps};
use crate::words::time::{self, Time};
use anyhow::{Result, bail};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::path::Path;
use std::rc::Rc;

pub struct Books {
    config: Config,
    store: Rc<Store>,
    game: Rc<Game>,
    templates: Templates,
    began: Cell<Option<Time>>,
    /// The spooled messages whose code waits for its trial.
    pub postponed: RefCell<BTreeSet<i64>>,
    pub try_out: Box<dyn Fn(Trial) -> Result<Passed>>,
    vigil: Rc<Vigil>,
}

impl Books {
    pub fn open(folder: &Path, try_out: TryOut) -> Result<Self> {
        let config = Config::load(folder)?;
        let books = Self::new(config, Store::open(&folder.join(store::FILE))?, try_out);
        books.read(|| books.check_nomics())?;
        Ok(books)
    }

    pub(super) fn new(config: Config, store: Store, try_out: TryOut) -> Self {
        let store = Rc::new(store);
        let game = Game::new(store.clone(), &English);
        game.fit_fuse(Box::new(fuse::Stopwatch::new()));
        Self {
            templates: Templates::new(&config.folder),
            try_out: Box::new(try_out),
            vigil: Rc::default(),
            began: Cell::default(),
            postponed: RefCell::default(),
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
                config::FILE,
                forum.list_id,
                forum.nomic,
                nomics.join(", ")
            ),
        }
    }

    pub fn keep_vigil(&mut self, heartbeat: fn()) -> Result<()> {
        self.vigil = Vigil::keep(&self.config.folder, heartbeat)?.into();
        let vigil = self.vigil.clone();
        self.game.watch_duties(Box::new(move |duty| match duty {
            Some(id) => vigil.begin(Task::Duty(id.clone())),
            None => vigil.end(),
        }));
        Ok(())
    }

    pub fn vigil(&self) -> &Vigil {
        &self.vigil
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

    pub fn templates(&self) -> &Templates {
        &self.templates
    }

    pub fn began(&self) -> Result<Time> {
        let began = self.began.get().map_or_else(|| meta::time(&self.store, meta::BEGAN), Ok)?;
        self.began.set(Some(began));
        Ok(began)
    }

    pub fn clock(&self) -> Result<Time> {
        meta::time(&self.store, meta::CLOCK)
    }

    /// One unchanging view of the game, which holds up no writer.
    pub fn read<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.with_game(Access::Read, work)
    }

    pub fn write<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.with_game(Access::Write, work)
    }

    /// Does `work` and then takes it all back. It may be nested in any other.
    pub fn rehearse<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        self.with_game(Access::Rehearse, || self.unheard(work))
    }

    /// The game as it stood after everything at `time`, or as it stands.
    pub fn as_of<T>(&self, time: Option<Time>, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let Some(time) = time else { return self.read(work) };
        self.rehearse(|| {
            let (began, clock) = (self.began()?, self.clock()?);
            if !(began..=clock).contains(&time) {
                bail!("the game runs from {} to {}, so far", time::spoken(began), time::spoken(clock));
            }
            steps::each_effects(&self.store, time::after(time, 1), true, |_, effects| {
                self.game.undo(&effects)
            })?;
            self.game.refresh(time);
            work()
        })
    }

    fn with_game<T>(&self, access: Access, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let (is_outermost, now, keep) =
            (!self.store.is_in_transaction(), self.game.now(), access == Access::Write);
        let result = self.store.within(access, || {
            if is_outermost {
                self.game.refresh(self.clock()?);
            }
            let value = work()?;
            if keep && is_outermost && self.game.now() > self.clock()? {
                meta::set_time(&self.store, meta::CLOCK, self.game.now())?;
            }
            Ok(value)
        });
        if !is_outermost && (!keep || result.is_err()) {
            self.game.refresh(now);
        }
        result
    }

    /// Runs `work` so that nothing which it plays leads to mail.
    pub fn unheard<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let news = self.store.listen(None);
        let result = work();
        self.store.listen(news);
        result
    }

    /// Journals an entry and plays it, at `time` or else at the game clock if that is later.
    pub fn enter(&self, time: Time, entry: &Entry) -> Result<i64> {
        let time = time.max(self.game.now());
        let number = journal::append(&self.store, time, entry)?;
        self.game.play(number, time, entry)?;
        Ok(number)
    }

    /// Gives a paragraph that tells the officer so, or nothing.
    pub fn suspend_if_private(&self, id: &str, why: &str) -> Result<String> {
        let book = self.game.rulebook()?;
        if book
            .by_id(id)
            .is_none_or(|contract| contract.status.authority || contract.status.suspended.is_some())
        {
            return Ok(String::new());
        }
        let entry =
            Entry::Orders { orders: vec![Order::Suspend { contract: id.into() }], why: Some(why.into()) };
        let number = self.enter(self.game.now(), &entry)?;
        Ok(format!(
            "\n\nIts private contract is suspended. `nomicd resume {id}` ends that, and `nomicd void {number}` takes it back."
        ))
    }

    pub fn is_live(&self) -> Result<bool> {
        Ok(meta::get(&self.store, meta::RUN)?.as_deref() == Some(meta::LIVE))
    }

    /// Once the daemon has run for real, only it moves the clock.
    pub fn check_not_live(&self, what: &str) -> Result<()> {
        if self.is_live()? {
            bail!("this game has been run for real, so only `nomicd run` moves its clock; {what} is refused");
        }
        Ok(())
    }

    /// Until the daemon has run, the officer is only setting the game up.
    pub fn sends_mail(&self) -> Result<bool> {
        Ok(meta::get(&self.store, meta::RUN)?.is_some())
    }

    pub fn mail_date(&self) -> Result<Time> {
        Ok(if self.is_live()? { time::wall_clock() } else { self.game.now() })
    }
}
