//! Which code is in force, and which of it is this game's own business.

use super::{Ledger, Writer};
use crate::contract::{Attempt, Code, Verb, Way, refused};
use crate::game::book::{Installed, Owned, Remit, is_by_announcement};
use crate::game::model::{ContractStatus, Space};
use anyhow::Result;
use std::rc::Rc;

/// The row that lists the contracts which only follow what other officers keep.
pub const BACKGROUND: &str = "background";

impl Ledger {
    pub fn contract_called(&self, name: &str) -> Attempt<Rc<Installed>> {
        let book = self.rulebook()?;
        book.contract(name).cloned().ok_or_else(|| {
            let ids: Vec<&str> = book.contracts.iter().map(|contract| contract.id.as_str()).collect();
            refused!("no contract called {name} is installed; there are {}", ids.join(", "))
        })
    }

    /// Any code that has ever been in force.
    pub fn code(&self, digest: &str) -> Result<Rc<Code>> {
        self.records.code(digest)
    }

    /// How stored code differs from what its contract runs now.
    pub fn code_difference(&self, digest: &str) -> Result<String> {
        self.metered_difference(digest, &mut 0)
    }

    pub fn metered_difference(&self, digest: &str, work: &mut usize) -> Result<String> {
        let (code, book) = (self.records.code(digest)?, self.rulebook()?);
        let running = book.by_id(&code.source.id);
        Ok(code.source.difference_from(running.map(|running| &running.code.source), work))
    }

    pub fn is_running(&self, digest: &str) -> Result<bool> {
        let book = self.rulebook()?;
        Ok(book
            .contracts
            .iter()
            .any(|by| by.status.digest == digest && by.status.authority && by.status.suspended.is_none()))
    }

    /// Whether this game keeps only some offices.
    pub fn is_office(&self) -> Result<bool> {
        Ok(!self.row(&Space::Game.key("", BACKGROUND))?.is_null())
    }

    pub fn remit(&self) -> Result<Option<Remit>> {
        let background: Option<_> = serde_json::from_value(self.row(&Space::Game.key("", BACKGROUND))?)?;
        background.map(|background| Ok(Remit::new(&*self.rulebook()?, background))).transpose()
    }

    /// Whether a dependent action is another office's, whose present terms this game does not know.
    pub fn takes_any_terms(&self, verb: &Owned<Verb>, ways: &[Way]) -> Result<bool> {
        Ok(!is_by_announcement(ways) && self.remit()?.is_some_and(|remit| !remit.covers(&verb.by)))
    }
}

impl Writer {
    pub fn set_status(&self, id: &str, status: &ContractStatus) -> Result<()> {
        self.write(Space::Contract.key(id, ""), serde_json::to_value(status)?)
    }

    /// With no reason, it runs again.
    pub fn set_suspended(&self, contract: &Installed, reason: Option<String>) -> Result<()> {
        let is_resumed = reason.is_none();
        self.set_status(&contract.id, &ContractStatus { suspended: reason, ..contract.status.clone() })?;
        if is_resumed { self.restart_duties(contract) } else { Ok(()) }
    }
}
