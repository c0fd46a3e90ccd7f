//! What the running step has to record, besides its effects.

use crate::game::model::{Remark, Step};
use crate::words::time::Time;
use std::cell::{Cell, RefCell};

#[derive(Default)]
pub struct StepDraft {
    pub actor: RefCell<Option<String>>,
    pub is_act: Cell<bool>,
    /// The act is for another office to judge, so if it does not work it is only logged.
    pub elsewhere: Cell<bool>,
    /// When the intent that is being resolved was announced.
    pub intended: Cell<Option<Time>>,
    pub remarks: RefCell<Vec<Remark>>,
    pub clauses: RefCell<Vec<Step>>,
    /// Contracts to suspend, each with its error. These outlast a stop.
    pub broken: RefCell<Vec<(String, String)>>,
}

impl StepDraft {
    pub fn clear(&self) {
        (_, _, _) = (self.actor.take(), self.elsewhere.take(), self.intended.take());
        (_, _, _) = (self.remarks.take(), self.clauses.take(), self.broken.take());
    }

    pub fn actor(&self) -> Option<String> {
        self.actor.borrow().clone()
    }

    pub fn remark(&self, remark: Remark) {
        self.remarks.borrow_mut().push(remark);
    }

    pub fn say(&self, text: impl Into<String>) {
        self.remark(Remark::Say(text.into()));
    }
}
