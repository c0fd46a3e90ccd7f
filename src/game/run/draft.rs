//! What the running step has to record, besides its effects.

use super::Payer;
use crate::contract::{Measure, Meter};
use crate::game::model::{Remark, Step};
use crate::words::ids::StepId;
use crate::words::time::Time;
use std::cell::{Cell, RefCell};
use std::rc::Rc;

#[derive(Default)]
pub struct StepDraft {
    meter: Rc<Meter>,
    pub actor: RefCell<Option<String>>,
    pub is_act: Cell<bool>,
    /// The act is for another office to judge, so if it does not work it is only logged.
    pub elsewhere: Cell<bool>,
    /// When the intent that is being resolved was announced.
    pub intended: Cell<Option<Time>>,
    /// Code with the rules' authority is being adopted, so what it creates takes its name from any squatter.
    pub is_enacting: Cell<bool>,
    pub offer: RefCell<Option<String>>,
    pub remarks: RefCell<Vec<Remark>>,
    pub clauses: RefCell<Vec<Step>>,
    /// Clauses are only being shown, so each keeps its own effects.
    pub is_preview: Cell<bool>,
    /// Clauses are only being foreseen, so they take ids under this one, and no ruling on the real ones reaches them.
    pub foresight: RefCell<Option<StepId>>,
    /// Contracts to suspend, each with its error. These outlast a stop.
    pub broken: RefCell<Vec<(String, String)>>,
    /// The last private contract whose code has run.
    pub private: RefCell<Option<String>>,
    pub payer: RefCell<Option<Payer>>,
    /// A replay plays it for the first time, since a ruling has just admitted or restated it.
    pub is_new: Cell<bool>,
}

impl StepDraft {
    pub fn new(meter: Rc<Meter>) -> Self {
        Self { meter, ..Self::default() }
    }

    pub fn has_broken(&self) -> bool {
        !self.broken.borrow().is_empty()
    }

    pub fn clear(&self) {
        (_, _, _) = (self.private.take(), self.is_new.take(), self.offer.take());
        (_, _, _) = (self.actor.take(), self.elsewhere.take(), self.intended.take());
        (_, _, _) = (self.remarks.take(), self.clauses.take(), self.broken.take());
    }

    pub fn actor(&self) -> Option<String> {
        self.actor.borrow().clone()
    }

    pub fn remark(&self, remark: Remark) {
        let is_notice = matches!(remark, Remark::Announce { .. } | Remark::Refer(_));
        self.meter.count(Measure::Notices, is_notice.into());
        self.meter.count(Measure::Lines, 1);
        self.meter.count(Measure::Bytes, serde_json::to_vec(&remark).map_or(0, |json| json.len()));
        self.remarks.borrow_mut().push(remark);
    }

    pub fn say(&self, text: impl Into<String>) {
        self.remark(Remark::Say(text.into()));
    }
}
