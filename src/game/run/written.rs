//! Contracts that are made from a text, and rules that code follows.

use super::Installer;
use crate::contract::{Attempt, Code, Measure, Source, Stop, refused};
use crate::game::book::{Installed, REPEALED};
use crate::game::model::{Audience, ContractStatus, Key, Space};
use serde_json::Value;

const WORK_A_BYTE: usize = 5;

impl Installer<'_> {
    /// Puts declarations in force, in place of any of the same id. With none, it removes those.
    ///
    /// What they no longer declare keeps its rows until `discard`, since another text may declare it next.
    pub fn declare(&self, id: &str, declarations: &[(String, Value)], authority: bool) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        let old = book.by_id(id);
        if let Some(old) = old.filter(|old| !old.status.from_text) {
            return Err(refused!("{} has code of its own under the id {id}", old.title));
        } else if declarations.is_empty() {
            self.writer.write(Space::Contract.key(id, ""), Value::Null)?;
            return Ok(old.map_or(Ok(()), |old| self.writer.restart_duties(old))?);
        }
        let source = Source::declaring(id, declarations);
        if old.is_some_and(|old| old.status.digest == source.digest()) {
            return Ok(());
        }
        let bytes: usize = source.files.values().map(String::len).sum();
        self.ledger.meter.count(Measure::Bytes, bytes);
        self.ledger.meter.count(Measure::Work, bytes * WORK_A_BYTE);
        let code = Code::examine(source).map_err(|error| refused!("{error:#}"))?;
        if authority { self.evict_squatters(&code) } else { self.turn.check_confined(&code) }?;
        self.records.keep_code(&code)?;
        let last_rank = book.contracts.last().map_or(0, |last| last.status.rank);
        let rank = old.map_or(last_rank + 1, |old| old.status.rank);
        let status = ContractStatus {
            digest: code.digest,
            authority,
            suspended: None,
            rank,
            amended: false,
            from_text: true,
        };
        self.writer.set_status(id, &status)?;
        let contract = self.ledger.contract_called(id)?;
        self.ledger.rulebook()?.validate(&contract, |_| true).map_err(Stop::refused)?;
        self.turn.check_recipes(&contract)?;
        self.ledger.check_defaults(&contract)?;
        self.reset_misfits(&contract)?;
        Ok(self.writer.restart_duties(&contract)?)
    }

    /// A switch keeps its values through an amendment, except those that it can no longer have.
    fn reset_misfits(&self, contract: &Installed) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        for switch in book.switches.iter().filter(|switch| switch.by.id == contract.id && !switch.keyed) {
            for holder in self.ledger.flipped(switch)? {
                let value = self.ledger.row(&Space::Switch.key(&holder, &switch.name))?;
                match self.ledger.checked(switch, switch.value_type(), value) {
                    Err(Stop::Refused(_) | Stop::Held(_)) => self.turn.set(&holder, switch, Value::Null)?,
                    other => drop(other?),
                }
            }
        }
        Ok(())
    }

    /// Destroys the assets and switches of a name, unless something still declares them.
    pub fn discard(&self, name: &str) -> Attempt<()> {
        if self.ledger.family_of(name)?.is_none() {
            for (owner, _) in self.ledger.rows_of_name(Space::Asset, name)? {
                self.writer.change(Space::Asset.key(&owner, name), Value::Null, 0.into(), Audience::All)?;
            }
        }
        for (holder, _) in self.ledger.rows_of_name(Space::Switch, name)? {
            if self.ledger.switch_of(&holder, name)?.is_none() {
                self.writer.change(
                    Key(Space::Switch, holder, name.into()),
                    Value::Null,
                    Value::Null,
                    Audience::All,
                )?;
            }
        }
        Ok(())
    }

    /// Stops the code that follows a rule, or starts it again.
    pub fn set_repealed(&self, rule: &str, is_repealed: bool) -> Attempt<()> {
        self.writer.write(Space::Game.key(rule, REPEALED), is_repealed.then_some(true).into())?;
        let book = self.ledger.rulebook()?;
        let mut following =
            book.contracts.iter().filter(|by| by.code.declared.rules.values().any(|title| title == rule));
        Ok(following.try_for_each(|contract| self.writer.restart_duties(contract))?)
    }
}
