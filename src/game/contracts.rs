//! Starting a game, and installing, replacing and suspending contracts.

use super::holders::{CONTRACT, PARTY_TO, PERSON};
use super::rulebook::Status;
use super::{Game, Genesis, Installed, Key, Outcome, Remark, Space, Step, StepKind};
use crate::contract::{Attempt, Stop, refused};
use crate::words::ids::StepId;
use crate::words::names::fold;
use anyhow::{Result, bail};
use serde_json::{Value, json};
use std::rc::Rc;

impl Game {
    pub(super) fn begin(&self, entry: i64, genesis: &Genesis) -> Result<()> {
        let head = Step {
            id: StepId::act(entry, 1),
            entry: Some(entry),
            kind: StepKind::Record,
            text: "The game begins.".into(),
            ..Step::default()
        };
        let mut fault = None;
        let outcome = self.step(head, || {
            self.write(Space::Game.key("", "nomics"), genesis.nomics.clone().into())?;
            self.write(Space::Game.key("", super::office::BACKGROUND), json!(genesis.background))?;
            let installed = genesis.contracts.iter().try_for_each(|digest| self.install(digest, None, true));
            let started = installed.and_then(|()| self.emit("rules", &genesis.rules, None));
            fault = self.draft.borrow().broken.first().map(|(_, error)| error.clone());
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
    pub(super) fn install(&self, digest: &str, founder: Option<&str>, authority: bool) -> Attempt<()> {
        let (code, book) = (self.records.code(digest)?, self.rulebook()?);
        let (id, heading) = (&code.source.id, &code.declared.heading);
        let title = &heading.title;
        let old = book.contracts.iter().find(|contract| contract.id == *id);
        if let Some(old) = old.filter(|old| old.title != *title) {
            return Err(refused!("the contract {id} is called {}, and cannot become {title}", old.title));
        }
        if let Some(missing) = heading.needs.iter().find(|needed| book.contract(needed).is_none()) {
            return Err(refused!("{title} needs the contract {missing}; install that first"));
        }
        let is_created = old.is_none() && self.make_holder(title, heading.joinable)?;
        for member in code.declared.classes.iter().flat_map(|class| &class.members) {
            if member != title && !self.row(&Space::Name.key(&fold(member), ""))?.is_null() {
                return Err(refused!("{title} needs the name {member}, which is taken"));
            }
        }
        let last_rank = book.contracts.last().map_or(0, |last| last.status.rank);
        let rank = old.map_or(last_rank + 1, |old| old.status.rank);
        self.set_status(
            id,
            &Status { digest: digest.into(), authority, suspended: None, rank, amended: false },
        )?;
        let book = self.rulebook()?;
        let contract = self.contract_called(id)?;
        book.validate(&contract).map_err(Stop::refused)?;
        self.check_defaults(&contract)?;
        self.restart_duties(&contract)?;

        let founder = founder.map(|founder| self.member(founder, PERSON)).transpose()?;
        if let Some(founder) = founder.as_ref().filter(|_| heading.joinable) {
            self.enrol(founder, &format!("{PARTY_TO}{title}"))?;
        }
        let details = json!({
            "contract": title, "founder": founder, "text": code.source.text(),
            "authority": authority, "created": is_created, "replaced": old.is_some(),
        });
        self.emit("installed", &details, None)?;
        self.emit("install", &details, Some(id)).map(drop)
    }

    /// Makes the holder for a new contract, unless players have already agreed to one of that title.
    fn make_holder(&self, title: &str, is_joinable: bool) -> Attempt<bool> {
        let is_named = self.row(&Space::Name.key(&fold(title), ""))? == title;
        let has_no_code = is_named && self.rulebook()?.contract(title).is_none();
        if has_no_code && self.is(title, CONTRACT)? {
            return Ok(false);
        } else if has_no_code && self.rows_of_holder(Space::Member, title)?.is_empty() {
            // It is the name of a contract that has ended.
            self.write(Space::Name.key(&fold(title), ""), Value::Null)?;
        }
        self.create(is_joinable.then_some(CONTRACT), title).map(|_| true)
    }

    /// Sets a contract's duties on the calendar, and lets those that waited for it run.
    fn restart_duties(&self, contract: &Installed) -> Result<()> {
        let (book, prefix) = (self.rulebook()?, format!("{}/", contract.id));
        for (Key(_, holder, name), _) in self.rows_of_space(Space::Timer)? {
            if name.starts_with(&prefix) && !book.duties.contains_key(&name) {
                self.schedule(&name, &holder, None)?;
            }
        }
        for (name, duty) in
            book.duties.iter().filter(|(name, duty)| name.starts_with(&prefix) && duty.every.is_some())
        {
            // One that is due at this very moment has yet to run.
            if self.row(&Space::Timer.key("", name))? != self.now().timestamp() {
                self.schedule(name, "", duty.next_after(self.now()))?;
            }
        }
        for (key, _) in
            self.rows_of_space(Space::Parked)?.into_iter().filter(|(key, _)| key.2.starts_with(&prefix))
        {
            if book.duties.get(&key.2).is_some_and(|duty| duty.every.is_none()) {
                self.schedule(&key.2, &key.1, Some(self.now()))?;
            }
            self.write(key, Value::Null)?;
        }
        Ok(())
    }

    pub fn contract_called(&self, name: &str) -> Attempt<Rc<Installed>> {
        let book = self.rulebook()?;
        book.contract(name).cloned().ok_or_else(|| {
            let ids: Vec<&str> = book.contracts.iter().map(|contract| contract.id.as_str()).collect();
            refused!("no contract called {name} is installed; there are {}", ids.join(", "))
        })
    }

    pub(super) fn set_status(&self, id: &str, status: &Status) -> Result<()> {
        self.write(Space::Contract.key(id, ""), serde_json::to_value(status)?)
    }

    /// With no reason, it runs again.
    pub(super) fn set_suspended(&self, contract: &Installed, reason: Option<String>) -> Result<()> {
        let is_resumed = reason.is_none();
        self.set_status(&contract.id, &Status { suspended: reason, ..contract.status.clone() })?;
        if is_resumed { self.restart_duties(contract) } else { Ok(()) }
    }

    pub(super) fn suspend_for(&self, id: &str, error: &str) -> Result<()> {
        let book = self.rulebook()?;
        let Some(contract) = book.contract(id).filter(|contract| contract.status.suspended.is_none()) else {
            return Ok(());
        };
        self.remark(Remark::Refer(format!(
            "{} is suspended, because its code erred: {error}. Install mended code, or run `nomicd resume {id}`.",
            contract.title
        )));
        self.set_suspended(contract, Some(error.into()))
    }
}
