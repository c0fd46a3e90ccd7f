//! The game as a function of its journal: state and an entry give steps, each with its effects.
//! It knows no clock, socket or database, and no rule of any game.

mod acts;
mod allowances;
mod amending;
mod asset_names;
mod assets;
mod binding;
mod chance;
mod clauses;
mod comparing;
mod conditions;
mod contracts;
mod deeds;
mod duties;
mod entry;
mod events;
mod forms;
mod holders;
mod host;
pub mod intents;
mod keyed;
mod office;
mod opening;
mod orders;
mod payment;
mod publications;
mod rulebook;
mod slots;
mod sources;
mod state;
mod step;
mod switches;
mod validation;
mod views;

pub use assets::LOST_AND_FOUND;
pub use chance::Drawn;
pub use entry::*;
pub use holders::{CONTRACT, PERSON};
pub use host::SERVICES;
pub use opening::{EarlierIntent, Entrant, Opening, Standing};
pub use publications::{Claim, ClaimStatus};
pub use rulebook::{Installed, Owned, Rulebook};
pub use sources::ANY;
pub use state::{Audience, Effect, Key, Records, Space};
pub use step::{Outcome, Remark, Step, StepKind, merged};
pub use switches::{shown, written};
pub use views::Profile;

use crate::contract::{Budget, Host, Vm};
use crate::reading::model::{Reader, Response};
use crate::words::ids::StepId;
use crate::words::time::Time;
use anyhow::{Result, anyhow};
use serde_json::Value;
use std::cell::{Cell, OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::rc::{Rc, Weak};

/// Fails to give up a game that is only a trial.
pub type Watchdog = Box<dyn Fn() -> Result<()>>;

pub struct Game {
    records: Rc<dyn Records>,
    reader: &'static dyn Reader,
    me: Weak<Game>,
    vm: OnceCell<Vm>,
    rows: RefCell<HashMap<Key, Value>>,
    /// The last rulebook built, and whether the rows that it came from may have changed since.
    rulebook: RefCell<Option<Rc<Rulebook>>>,
    rulebook_is_stale: Cell<bool>,
    first_timer: Cell<Option<Option<Time>>>,
    /// The count of each intent's objections and support, since the last change to a response or a class.
    tallies: RefCell<HashMap<(u64, Response), usize>>,
    /// Every holder by its folded names, once a name has been missed.
    names: RefCell<Option<Rc<BTreeMap<String, String>>>>,
    /// While a value is being traced, the rows that have been read.
    sources: RefCell<Option<BTreeSet<Key>>>,
    scene: RefCell<Scene>,
    draft: RefCell<step::Draft>,

    watchdog: RefCell<Option<Watchdog>>,
}

/// The circumstances of what is running.
#[derive(Default)]
struct Scene {
    now: Time,
    /// The id of the step or clause. It labels rolls and numbers.
    label: StepId,
    /// Otherwise the game is only being looked at.
    in_step: bool,
    rolls: u32,
    numbers: u32,
    actor: Option<String>,
    in_duty: bool,
    /// The act is for another office to judge, so if it does not work it is only logged.
    elsewhere: bool,
    /// The contract and clause that the step comes under.
    contract: Option<String>,
    clause: Option<String>,
    /// When the intent that is being resolved was announced.
    intended: Option<Time>,
    /// What runs is for a player's or the public's eyes, so it may not touch what is secret.
    in_the_open: bool,
    message: Option<Message>,
}

/// What one act of a message leaves for the next.
struct Message {
    post: Rc<Post>,
    /// What "it" means.
    topic: Option<String>,
    last_intent: Option<u64>,
    previous: Option<Outcome>,
}

impl Game {
    pub fn new(records: Rc<dyn Records>, reader: &'static dyn Reader) -> Rc<Self> {
        Rc::new_cyclic(|me| Self {
            records,
            reader,
            me: me.clone(),
            vm: OnceCell::new(),
            rows: RefCell::default(),
            rulebook: RefCell::default(),
            rulebook_is_stale: Cell::new(true),
            first_timer: Cell::default(),
            tallies: RefCell::default(),
            names: RefCell::default(),
            sources: RefCell::default(),
            scene: RefCell::default(),
            draft: RefCell::default(),

            watchdog: RefCell::default(),
        })
    }

    /// Call whenever the records may have changed behind the game's back.
    pub fn refresh(&self, now: Time) {
        self.rows.borrow_mut().clear();
        self.rulebook_is_stale.set(true);
        self.first_timer.set(None);
        self.tallies.take();
        self.names.take();
        self.scene.replace(Scene { now, ..Scene::default() });
        self.draft.take();
    }

    /// The watchdog is asked before each call of a contract's code.
    pub fn watch(&self, watchdog: Watchdog) {
        self.watchdog.replace(Some(watchdog));
    }

    pub fn now(&self) -> Time {
        self.note_source(Space::Game, ANY, ANY);
        self.scene.borrow().now
    }

    /// Does the duties due up to and including `time`, then the entry, then any duty that it made due.
    pub fn play(&self, number: i64, time: Time, entry: &Entry) -> Result<()> {
        self.advance(time)?;
        match entry {
            Entry::Genesis(genesis) => self.begin(number, genesis)?,
            Entry::Post(post) => self.play_post(number, post)?,
            Entry::Orders { orders, why } => self.play_orders(number, orders, why.as_deref())?,
            Entry::Publication(publication) => self.play_publication(number, publication)?,
            // A ruling works through the entries that it names.
            Entry::Ruling { .. } => {}
        }
        self.advance(time)
    }

    /// Runs `work` so that it stops at the first roll or read of a private switch.
    pub fn in_the_open<T>(&self, work: impl FnOnce() -> T) -> T {
        let before = std::mem::replace(&mut self.scene.borrow_mut().in_the_open, true);
        let result = work();
        self.scene.borrow_mut().in_the_open = before;
        result
    }

    fn vm(&self) -> Result<&Vm> {
        if self.vm.get().is_none() {
            let vm = Vm::new(Some(self.me.clone() as Weak<dyn Host>), SERVICES)?;
            self.vm.get_or_init(|| vm);
        }
        self.vm.get().ok_or_else(|| anyhow!("Luau did not start"))
    }

    fn budget(&self) -> Budget {
        let scene = self.scene.borrow();
        if scene.actor.is_some() && !scene.in_duty { Budget::ACT } else { Budget::DUTY }
    }

    fn actor(&self) -> Option<String> {
        self.scene.borrow().actor.clone()
    }

    fn post(&self) -> Option<Rc<Post>> {
        self.scene.borrow().message.as_ref().map(|message| message.post.clone())
    }

    fn in_message<T>(&self, work: impl FnOnce(&mut Message) -> T) -> Option<T> {
        self.scene.borrow_mut().message.as_mut().map(work)
    }
}
