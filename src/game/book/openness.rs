//! Which switches and timers anyone may know of, by what some code declares.

use crate::contract::Code;
use crate::game::model::{Key, Space};
use crate::words::names::fold;
use std::collections::BTreeMap;

/// Each name is public only if no code makes it private.
#[derive(Default)]
pub struct Openness {
    /// By folded name.
    switches: BTreeMap<String, bool>,
    /// By "contract/name".
    timers: BTreeMap<String, bool>,
}

impl Openness {
    pub fn learn(&mut self, code: &Code) {
        for switch in &code.declared.switches {
            for name in switch.called.iter().chain([&switch.name]) {
                *self.switches.entry(fold(name)).or_insert(true) &= !switch.private;
            }
        }
        for duty in code.declared.duties.iter().chain(&code.declared.timers) {
            // Anyone can read the calendar in the code.
            let is_public = !duty.private || duty.every.is_some();
            *self.timers.entry(format!("{}/{}", code.source.id, duty.name)).or_insert(true) &= is_public;
        }
    }

    /// A sister nomic's copy ends in "in B".
    pub fn has_switch(&self, name: &str) -> bool {
        let folded = fold(name);
        let of_base = || self.switches.get(folded.rsplit_once(" in ")?.0);
        self.switches.get(&folded).or_else(of_base) == Some(&true)
    }

    /// Whether any contract could read the row.
    pub fn has_row(&self, key: &Key) -> bool {
        match key.0 {
            Space::Switch => self.has_switch(&key.2),
            Space::Entry => key.entry_of().is_some_and(|(_, switch)| self.has_switch(switch)),
            // The engine's own timers are of no contract.
            Space::Timer | Space::Parked => !key.2.contains('/') || self.timers.get(&key.2) == Some(&true),
            Space::Address => false,
            Space::Game | Space::Contract | Space::Name | Space::Member | Space::Asset | Space::Allowance => {
                true
            }
            Space::Intent
            | Space::Response
            | Space::Open
            | Space::Thread
            | Space::Claim
            | Space::Published
            | Space::Posted => true,
        }
    }
}
