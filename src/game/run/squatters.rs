//! Takes back for the rules a name that a players' contract, or somebody's nickname, has taken.

use super::Installer;
use crate::contract::{Attempt, Code, Switch};
use crate::game::book::{CONTRACT, Installed, PARTY_TO, PERSON, check_names};
use crate::game::model::Space;
use crate::game::state::LOST_AND_FOUND;
use crate::words::names::fold;
use std::rc::Rc;

impl Installer<'_> {
    /// Code is staged only if it fits, so a private contract with one of its names took that during the vote.
    pub(super) fn evict_squatters(&self, code: &Code) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        for private in
            book.contracts.iter().filter(|other| self.ledger.confines(other) && other.id != code.source.id)
        {
            // Switches of one name share their rows, whatever their classes.
            let is_shared = |own: &&Switch| {
                let mut named = book.switches_named(&own.name).iter();
                named.any(|other| other.by.id == private.id && other.of.is_some() && own.of.is_some())
            };
            let shared = code.declared.switches.iter().find(is_shared).map(|switch| switch.name.clone());
            if let Some(clash) = check_names([&*private.code, code]).err().or(shared) {
                self.draft.say(format!(
                    "The code of {} is removed, since the rules need one of its names: {clash}.",
                    private.title
                ));
                self.remove(private)?;
            }
        }
        Ok(())
    }

    /// The holder that has a name, if the rules can take that from it. A person keeps eir own name.
    pub fn squatter(&self, name: &str) -> Attempt<Option<String>> {
        let book = self.ledger.rulebook()?;
        let Some(holder) = self.ledger.find_exactly(&book, &fold(name))? else { return Ok(None) };
        let is_squatting = if self.ledger.is(&holder, PERSON)? {
            fold(&holder) != fold(name)
        } else {
            let makers = self.makers_of(&holder)?;
            // One in no class at all is a contract that has ended.
            holder != LOST_AND_FOUND && makers.iter().all(|maker| !maker.status.authority)
        };
        Ok(is_squatting.then_some(holder))
    }

    /// Its own code, if it is a contract, and otherwise the contracts whose classes it is in.
    fn makers_of(&self, holder: &str) -> Attempt<Vec<Rc<Installed>>> {
        let book = self.ledger.rulebook()?;
        let own = book.contracts.iter().filter(|contract| contract.title == holder);
        let mut makers: Vec<_> = own.cloned().collect();
        for (name, class) in book.classes.iter().filter(|(_, class)| class.plane.is_none()) {
            if !self.ledger.is(holder, CONTRACT)? && self.ledger.is(holder, name)? {
                makers.push(class.by.clone());
            }
        }
        makers.dedup_by_key(|maker| maker.id.clone());
        Ok(makers)
    }

    /// Frees a name from its squatter, if it has one.
    pub fn evict(&self, name: &str) -> Attempt<()> {
        let Some(holder) = self.squatter(name)? else { return Ok(()) };
        if fold(&holder) != fold(name) {
            self.draft.say(format!("{holder} no longer answers to {name}, since the rules need that name."));
        } else {
            self.draft.say(format!("The players' {holder} ends, since the rules need that name."));
            self.makers_of(&holder)?.iter().try_for_each(|maker| self.remove(maker))?;
            self.dissolve(&holder)?;
        }
        Ok(self.writer.write(Space::Name.key(&fold(name), ""), serde_json::Value::Null)?)
    }

    fn dissolve(&self, holder: &str) -> Attempt<()> {
        let parties = format!("{PARTY_TO}{holder}");
        for (party, _) in self.ledger.rows_of_name(Space::Member, &parties)? {
            self.writer.expel(&party, &parties)?;
        }
        for (class, _) in self.ledger.rows_of_holder(Space::Member, holder)? {
            self.writer.expel(holder, &class)?;
        }
        for holding in self.ledger.holdings(holder, None)? {
            self.writer.revoke(holder, &holding.asset, holding.count)?;
            self.writer.grant(LOST_AND_FOUND, &holding.asset, holding.count)?;
        }
        Ok(())
    }
}
