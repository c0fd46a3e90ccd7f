//! The one Luau VM, made when it is first needed.

use crate::contract::{Attempt, Host, Meter, Vm};
use anyhow::{Context, Result};
use std::cell::{Cell, OnceCell};
use std::rc::{Rc, Weak};

pub struct Runner {
    host: Weak<dyn Host>,
    pub services: &'static [&'static str],
    vm: OnceCell<Vm>,
    pub meter: Rc<Meter>,
    /// How many formulas are being worked out one within another, in all contracts together.
    pub(super) formula_depth: Cell<usize>,
}

impl Runner {
    pub fn new(host: Weak<dyn Host>, services: &'static [&'static str]) -> Self {
        Self { host, services, vm: OnceCell::new(), meter: Rc::default(), formula_depth: Cell::default() }
    }

    pub fn vm(&self) -> Result<&Vm> {
        if let Some(vm) = self.vm.get() {
            return Ok(vm);
        }
        let vm = Vm::new(Some(self.host.clone()), self.services, self.meter.clone())?;
        Ok(self.vm.get_or_init(|| vm))
    }

    pub fn host(&self) -> Result<Rc<dyn Host>> {
        self.host.upgrade().context("the game is closed")
    }

    pub fn apart<T>(&self, work: impl FnOnce() -> Attempt<T>) -> Attempt<T> {
        match self.vm.get() {
            Some(vm) => vm.apart(work),
            None => work(),
        }
    }

    pub fn forget(&self, is_strict: bool) {
        self.vm.get().into_iter().for_each(|vm| vm.forget(is_strict));
    }
}
