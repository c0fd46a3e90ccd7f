//! Starting a game, and installing, amending, suspending and removing contracts.

use super::{StepDraft, Turn};
use crate::contract::{Attempt, Stop, refused};
use crate::game::book::{CONTRACT, Installed, PERSON};
use crate::game::model::{ContractStatus, Genesis, Outcome, Remark, Space, Step, StepKind};
use crate::game::state::{BACKGROUND, Ledger, Records, Writer};

use crate::words::names::fold;
use anyhow::{Result, bail};
use serde_json::{Value, json};

/// Changes which code is in force.
pub struct Installer<'a> {
    pub(super) turn: &'a Turn,
    pub(super) records: &'a dyn Records,
    pub(super) ledger: &'a Ledger,
    pub(super) writer: &'a Writer,
    pub(super) draft: &'a StepDraft,
}

impl<'a> Installer<'a> {
    pub fn new(turn: &'a Turn) -> Self {
        let Turn { ledger, writer, draft, .. } = turn;
        Self { turn, records: &*turn.records, ledger, writer, draft }
    }

    pub fn begin(&self, entry: i64, genesis: &Genesis) -> Result<()> {
        let head = Step::of_entry(entry, 1, StepKind::Record, "The game begins.".into());
        let mut fault = None;
        let outcome = self.turn.step(head, || {
            self.writer.write(Space::Game.key("", "nomics"), genesis.nomics.clone().into())?;
            self.writer.write(Space::Game.key("", BACKGROUND), json!(genesis.background))?;
            let installed = genesis.contracts.iter().try_for_each(|digest| self.install(digest, None, true));
            let events = [("rules", &genesis.rules)]
                .into_iter()
                .chain(Some(("ruleset layout", &genesis.layout)).filter(|_| !genesis.layout.is_null()));
            let started = installed.and_then(|()| {
                events
                    .map(|(event, details)| self.turn.emit(event, details, None))
                    .collect::<Attempt<Vec<_>>>()
            });
            fault = self.draft.broken.borrow().first().map(|(_, error)| error.clone());
            started.map(drop).map_err(|stop| {
                let error = stop.into_error();
                fault = Some(format!("{error:#}"));
                Stop::refused(String::new())
            })
        })?;
        match (outcome, fault) {
            (Outcome::Done, None) => Ok(()),
            (_, fault) => bail!("the game cannot begin: {}", fault.unwrap_or_default()),
        }
    }

    /// Puts stored code in force, in place of any of the same id. The state carries over.
    fn install(&self, digest: &str, founder: Option<&str>, authority: bool) -> Attempt<()> {
        let (code, book) = (self.records.code(digest)?, self.ledger.rulebook()?);
        let (id, heading) = (&code.source.id, &code.declared.heading);
        let title = &heading.title;
        // Code takes the place of what a contract's text was read to mean.
        if let Some(read) = book
            .contracts
            .iter()
            .find(|other| other.status.from_text && other.title == *title && other.id != *id)
        {
            self.writer.write(Space::Contract.key(&read.id, ""), Value::Null)?;
            self.writer.restart_duties(read)?;
        }
        let old = book.by_id(id);
        if let Some(old) = old.filter(|old| old.title != *title) {
            return Err(refused!("the contract {id} is called {}, and cannot become {title}", old.title));
        }
        if let Some(missing) = heading.needs.iter().find(|needed| book.needed(needed).is_none()) {
            return Err(refused!("{title} needs the contract {missing}; install that first"));
        }
        if !authority && self.ledger.is_guarded.get() {
            self.turn.check_confined(&code)?;
        }
        let is_created = old.is_none() && self.make_holder(title, heading.joinable)?;
        for member in code.declared.classes.iter().flat_map(|class| &class.members) {
            if member != title && !self.ledger.row(&Space::Name.key(&fold(member), ""))?.is_null() {
                return Err(refused!("{title} needs the name {member}, which is taken"));
            }
        }
        let last_rank = book.contracts.last().map_or(0, |last| last.status.rank);
        let rank = old.map_or(last_rank + 1, |old| old.status.rank);
        self.writer.set_status(
            id,
            &ContractStatus {
                digest: digest.into(),
                authority,
                suspended: None,
                rank,
                amended: false,
                from_text: false,
            },
        )?;
        let book = self.ledger.rulebook()?;
        let contract = self.ledger.contract_called(id)?;
        book.validate(&contract, |other| self.has_no_veto(other)).map_err(Stop::refused)?;
        self.turn.check_recipes(&contract)?;
        self.ledger.check_defaults(&contract)?;
        self.writer.restart_duties(&contract)?;

        let founder = founder.map(|founder| self.ledger.member(founder, PERSON)).transpose()?;
        if let Some(founder) = founder.as_ref().filter(|_| heading.joinable) {
            self.writer.enrol(founder, &contract.parties())?;
        }
        let details = json!({
            "contract": title, "founder": founder, "text": code.source.text(),
            "authority": authority, "created": is_created, "replaced": old.is_some(),
        });
        self.turn.emit("installed", &details, None)?;
        self.turn.emit("install", &details, Some(id)).map(drop)
    }

    /// Nothing is kept from changing for the sake of a private contract, or of one that is made anew from its text.
    fn has_no_veto(&self, contract: &Installed) -> bool {
        self.ledger.confines(contract) || contract.status.from_text
    }

    /// Makes the holder for a new contract, unless players have already agreed to one of that title.
    fn make_holder(&self, title: &str, is_joinable: bool) -> Attempt<bool> {
        let is_named = self.ledger.row(&Space::Name.key(&fold(title), ""))? == title;
        let has_no_code = is_named && self.ledger.rulebook()?.contract(title).is_none();
        if has_no_code && self.ledger.is(title, CONTRACT)? {
            return Ok(false);
        } else if has_no_code && self.ledger.rows_of_holder(Space::Member, title)?.is_empty() {
            // It is the name of a contract that has ended.
            self.writer.write(Space::Name.key(&fold(title), ""), Value::Null)?;
        }
        self.turn.create(is_joinable.then_some(CONTRACT), title).map(|_| true)
    }

    pub fn suspend_for(&self, id: &str, error: &str) -> Result<()> {
        let book = self.ledger.rulebook()?;
        let Some(contract) = book.contract(id).filter(|contract| contract.status.suspended.is_none()) else {
            return Ok(());
        };
        self.draft.remark(Remark::Refer(format!(
            "{} is suspended, because its code erred: {error}. Install mended code, or run `nomicd resume {id}`.",
            contract.title
        )));
        self.writer.set_suspended(contract, Some(error.into()))
    }

    /// The officer's way. Players are shown what e changes in a running contract.
    pub fn install_by_order(&self, digest: &str, founder: Option<&str>, authority: bool) -> Attempt<()> {
        let (code, book) = (self.records.code(digest)?, self.ledger.rulebook()?);
        if book.by_id(&code.source.id).is_some_and(|running| running.status.digest != digest) {
            let subject = format!("The officer changes the code of {}", code.declared.heading.title);
            self.draft.remark(Remark::Announce { subject, text: self.ledger.code_difference(digest)? });
        }
        self.install(digest, founder, authority)
    }

    /// The players' way, which `nomicd upgrade` then leaves alone.
    pub fn adopt(&self, digest: &str, founder: Option<&str>, authority: bool) -> Attempt<()> {
        let code = self.records.code(digest)?;
        if authority {
            self.evict_squatters(&code)?;
            let members = code.declared.classes.iter().flat_map(|class| &class.members);
            // Joinable code may be meant for the contract that has its title.
            let title = Some(&code.declared.heading.title).filter(|_| !code.declared.heading.joinable);
            let is_new = |name: &&String| **name != code.declared.heading.title;
            members.filter(is_new).chain(title).try_for_each(|name| self.evict(name))?;
        }
        let was_enacting = self.draft.is_enacting.replace(authority);
        let installed = self.install(digest, founder, authority);
        self.draft.is_enacting.set(was_enacting);
        installed?;
        let contract = self.ledger.contract_called(&code.source.id)?;
        Ok(self
            .writer
            .set_status(&contract.id, &ContractStatus { amended: true, ..contract.status.clone() })?)
    }

    /// Removes a contract's code, with the assets, switches, classes and timers that it declared.
    pub fn uninstall(&self, contract: &Installed) -> Attempt<()> {
        let (book, id) = (self.ledger.rulebook()?, &contract.id);
        let is_it = |needed: &String| book.needed(needed).is_some_and(|needed| needed.id == *id);
        if let Some(other) = book
            .contracts
            .iter()
            .filter(|other| !self.ledger.confines(other))
            .find(|other| other.code.declared.heading.needs.iter().any(is_it))
        {
            return Err(refused!("{} needs {}, so that must go first", other.title, contract.title));
        }
        self.remove(contract)?;
        let (rest, has_no_veto) = (self.ledger.rulebook()?, |other: &Installed| self.has_no_veto(other));
        let mut leaning = rest.contracts.iter().filter(|other| !has_no_veto(other));
        leaning.try_for_each(|other| rest.validate(other, has_no_veto)).map_err(Stop::refused)?;
        self.turn.emit("uninstalled", &json!({ "contract": contract.title }), None).map(drop)
    }

    pub(super) fn remove(&self, contract: &Installed) -> Attempt<()> {
        let (book, id) = (self.ledger.rulebook()?, &contract.id);
        for family in book.assets.iter().filter(|family| family.by.id == *id) {
            for holding in self.ledger.owners(&family.name)? {
                self.writer.revoke(&holding.owner, &holding.asset, holding.count)?;
            }
        }
        for switch in book.switches.iter().filter(|switch| switch.by.id == *id) {
            if switch.keyed {
                self.writer.clear_keyed(switch)?;
            }
            for holder in self.ledger.flipped(switch)? {
                self.writer.write(Space::Switch.key(&holder, &switch.name), Value::Null)?;
            }
        }
        for class in book.classes.values().filter(|class| class.by.id == *id) {
            for (holder, _) in self.ledger.rows_of_name(Space::Member, &class.name)? {
                self.writer.expel(&holder, &class.name)?;
            }
        }
        for space in [Space::Timer, Space::Parked] {
            for (key, _) in self.ledger.rows_of_space(space)? {
                if key.2.starts_with(&format!("{id}/")) {
                    self.writer.write(key, Value::Null)?;
                }
            }
        }
        Ok(self.writer.write(Space::Contract.key(id, ""), Value::Null)?)
    }
}
