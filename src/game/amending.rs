//! Code that changes in a running game: adopted by the players, replaced by the officer, or removed.

use super::rulebook::Status;
use super::{Game, Installed, Remark, Space, Staged};
use crate::contract::{Attempt, Stop, refused};
use anyhow::Result;
use serde_json::{Value, json};

impl Game {
    /// How stored code differs from what its contract runs now.
    pub fn code_difference(&self, digest: &str) -> Result<String> {
        self.metered_difference(digest, &mut 0)
    }

    pub(super) fn metered_difference(&self, digest: &str, work: &mut usize) -> Result<String> {
        let (code, book) = (self.records.code(digest)?, self.rulebook()?);
        let running = book.contracts.iter().find(|contract| contract.id == code.source.id);
        Ok(code.source.difference_from(running.map(|running| &running.code.source), work))
    }

    /// The officer's way. Players are shown what e changes in a running contract.
    pub(super) fn install_by_order(
        &self,
        digest: &str,
        founder: Option<&str>,
        authority: bool,
    ) -> Attempt<()> {
        let (code, book) = (self.records.code(digest)?, self.rulebook()?);
        if book
            .contracts
            .iter()
            .any(|running| running.id == code.source.id && running.status.digest != digest)
        {
            let subject = format!("The officer changes the code of {}", code.declared.heading.title);
            self.remark(Remark::Announce { subject, text: self.code_difference(digest)? });
        }
        self.install(digest, founder, authority)
    }

    /// The players' way, which `nomicd upgrade` then leaves alone.
    pub(super) fn adopt(&self, digest: &str, founder: Option<&str>, authority: bool) -> Attempt<()> {
        self.install(digest, founder, authority)?;
        let contract = self.contract_called(&self.records.code(digest)?.source.id)?;
        Ok(self.set_status(&contract.id, &Status { amended: true, ..contract.status.clone() })?)
    }

    pub(super) fn stage_by_order(&self, staged: &Staged) -> Attempt<()> {
        match self.emit("staged", &json!(staged), None)?.is_empty() {
            true => Err(refused!("no contract of this game lets players adopt code; use `install`")),
            false => Ok(()),
        }
    }

    /// Removes a contract's code, with the assets, switches, classes and timers that it declared.
    pub(super) fn uninstall(&self, contract: &Installed) -> Attempt<()> {
        let (book, id) = (self.rulebook()?, &contract.id);
        let needs_it = |other: &&std::rc::Rc<Installed>| {
            other
                .code
                .declared
                .heading
                .needs
                .iter()
                .any(|needed| book.contract(needed).is_some_and(|needed| needed.id == *id))
        };
        if let Some(other) = book.contracts.iter().find(needs_it) {
            return Err(refused!("{} needs {}, so that must go first", other.title, contract.title));
        }
        for family in book.assets.iter().filter(|family| family.by.id == *id) {
            for holding in self.owners(&family.name)? {
                self.revoke(&holding.owner, &holding.asset, holding.count)?;
            }
        }
        for switch in book.switches.iter().filter(|switch| switch.by.id == *id) {
            if switch.keyed {
                self.clear_keyed(switch)?;
            }
            for holder in self.flipped(switch)? {
                self.write(Space::Switch.key(&holder, &switch.name), Value::Null)?;
            }
        }
        for class in book.classes.values().filter(|class| class.by.id == *id) {
            for (holder, _) in self.rows_of_name(Space::Member, &class.name)? {
                self.expel(&holder, &class.name)?;
            }
        }
        for space in [Space::Timer, Space::Parked] {
            for (key, _) in self.rows_of_space(space)? {
                if key.2.starts_with(&format!("{id}/")) {
                    self.write(key, Value::Null)?;
                }
            }
        }
        self.write(Space::Contract.key(id, ""), Value::Null)?;
        let rest = self.rulebook()?;
        rest.contracts.iter().try_for_each(|other| rest.validate(other)).map_err(Stop::refused)
    }
}
