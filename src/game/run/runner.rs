//! The one Luau VM, made when it is first needed.

use crate::contract::{Host, Vm};
use anyhow::Result;
use std::cell::{OnceCell, RefCell};
use std::rc::Weak;

/// Fails to give up a game that is only a trial.
pub type Watchdog = Box<dyn Fn() -> Result<()>>;

pub struct Runner {
    host: Weak<dyn Host>,
    services: &'static [&'static str],
    vm: OnceCell<Vm>,
    pub watchdog: RefCell<Option<Watchdog>>,
}

impl Runner {
    pub fn new(host: Weak<dyn Host>, services: &'static [&'static str]) -> Self {
        Self { host, services, vm: OnceCell::new(), watchdog: RefCell::default() }
    }

    pub fn vm(&self) -> Result<&Vm> {
        if let Some(vm) = self.vm.get() {
            return Ok(vm);
        }
        let vm = Vm::new(Some(self.host.clone()), self.services)?;
        Ok(self.vm.get_or_init(|| vm))
    }

    pub fn forget(&self) {
        self.vm.get().into_iter().for_each(Vm::forget);
    }
}
