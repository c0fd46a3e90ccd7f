//! Counts what play uses, and stops code that goes past what it was allowed.

use mlua::Lua;
use serde::{Deserialize, Serialize};
use std::cell::{Cell, RefCell};
use strum::{EnumCount, VariantArray};

/// The most that confined code allocates at a stroke. Luau compares and copies a string in one step, however long.
const LARGEST_ALLOCATION: usize = 2 << 20;
/// For all confined code together, which could otherwise keep one call's memory through the next.
const CONFINED_MEMORY: usize = 256 << 20;
const NO_LIMIT: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumCount, VariantArray)]
pub enum Measure {
    /// Steps of Luau, and as many for the engine's own work and for memory as take the same time.
    Work,
    Bytes,
    Lines,
    /// Mail to the list or the officer.
    Notices,
    /// New holders.
    Names,
    Acts,
}

/// An amount of each measure.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost(pub [u64; Measure::COUNT]);

/// A limit of one call, as against a budget of many.
#[derive(Clone, Debug)]
pub struct Exhaustion {
    pub contract: String,
    pub error: String,
    pub has_blown_fuse: bool,
}

/// Watches for confined code that takes far longer than its counted work explains. The game has no clock to do that.
pub trait Fuse {
    /// A step begins. A replay is given more rope, since the step has been let through before.
    fn begin(&mut self, is_replay: bool);
    /// The time from now on is this contract's, or nobody's. `work` only ever rises.
    fn turn_to(&mut self, contract: Option<&str>, work: u64);
    fn has_blown(&mut self, work: u64) -> bool;
}

/// What is being spent from one budget.
#[derive(Default)]
pub struct Tab {
    pub used: Cost,
    /// With none, there is no budget.
    pub allowed: Option<Cost>,
    pub exhaustion: Option<Exhaustion>,
}

#[derive(Default)]
pub struct Meter {
    /// Left to the running call.
    pub(super) steps: Cell<u64>,
    /// The use of memory at which the running call stops.
    pub(super) memory_end: Cell<usize>,
    pub(super) is_confined: Cell<bool>,
    pub(super) has_blown: Cell<bool>,
    all_work: Cell<u64>,
    pub tab: RefCell<Tab>,
    pub fuse: RefCell<Option<Box<dyn Fuse>>>,
}

impl Cost {
    pub fn of(&self, measure: Measure) -> u64 {
        self.0.get(measure as usize).copied().unwrap_or(0)
    }

    pub fn excess_over(&self, allowed: Self) -> Option<Measure> {
        Measure::VARIANTS.iter().copied().find(|measure| self.of(*measure) > allowed.of(*measure))
    }

    pub fn combined(mut self, other: Self, combine: impl Fn(u64, u64) -> u64) -> Self {
        self.0.iter_mut().zip(other.0).for_each(|(own, other)| *own = combine(*own, other));
        self
    }
}

impl Tab {
    /// A measure of which more is used than was allowed.
    pub fn excess(&self) -> Option<Measure> {
        self.used.excess_over(self.allowed?)
    }
}

impl Meter {
    /// Only counts. The engine always finishes what it has begun, and contracts' code stops at its next step.
    pub fn count(&self, measure: Measure, amount: usize) {
        if let Some(used) = self.tab.borrow_mut().used.0.get_mut(measure as usize) {
            *used = used.saturating_add(amount as u64);
        }
        if measure == Measure::Work {
            self.all_work.update(|work| work.saturating_add(amount as u64));
        }
    }

    /// Makes the running call pay for some steps.
    pub(super) fn charge(&self, steps: usize) -> mlua::Result<()> {
        self.count(Measure::Work, steps);
        let left = self.steps.get().checked_sub(steps as u64);
        self.steps.set(left.unwrap_or(0));
        let tab = self.tab.borrow();
        let has_work =
            tab.allowed.is_none_or(|allowed| tab.used.of(Measure::Work) <= allowed.of(Measure::Work));
        left.filter(|_| has_work).map(drop).ok_or_else(|| mlua::Error::runtime("it took too many steps"))
    }

    pub(super) fn check_budget(&self) -> mlua::Result<()> {
        self.tab.borrow().excess().map_or(Ok(()), |_| Err(mlua::Error::runtime("it is past its budget")))
    }

    /// At each call, and each turn of a loop.
    pub(super) fn step(&self, lua: &Lua) -> mlua::Result<()> {
        self.charge(1)?;
        if self.is_confined.get() {
            self.check_fuse()?;
            self.ration_memory(lua)?;
        }
        Ok(())
    }

    pub(super) fn check_fuse(&self) -> mlua::Result<()> {
        if self.fuse.borrow_mut().as_mut().is_some_and(|fuse| fuse.has_blown(self.all_work.get())) {
            self.has_blown.set(true);
            return Err(mlua::Error::runtime("it took far longer than its steps explain"));
        }
        Ok(())
    }

    pub(super) fn turn_to(&self, confined: Option<&str>) {
        if self.is_confined.replace(confined.is_some()) || confined.is_some() {
            self.fuse.borrow_mut().iter_mut().for_each(|fuse| fuse.turn_to(confined, self.all_work.get()));
        }
    }

    /// Sets how much may be allocated before the next step.
    pub(super) fn ration_memory(&self, lua: &Lua) -> mlua::Result<()> {
        let ration =
            self.is_confined.get().then(|| (lua.used_memory() + LARGEST_ALLOCATION).min(CONFINED_MEMORY));
        lua.set_memory_limit(self.memory_end.get().min(ration.unwrap_or(usize::MAX))).map(drop)
    }

    /// For what the host allocates on the code's behalf, which is no larger than what it holds already. Under a limit
    /// mlua makes a protected call of every allocation, so the limit is checked once, afterwards.
    pub(super) fn unrationed<T>(&self, lua: &Lua, work: impl FnOnce() -> mlua::Result<T>) -> mlua::Result<T> {
        let end = self.memory_end.get().max(lua.used_memory());
        lua.set_memory_limit(NO_LIMIT)?;
        let result = work();
        self.ration_memory(lua)?;
        if lua.used_memory() > end {
            Err(mlua::Error::MemoryError("not enough memory".into()))
        } else {
            result
        }
    }
}
