//! The services for holders, classes and switches.

use super::Call;
use crate::contract::{Attempt, Switch, broken, refused};
use crate::game::bind::Speaker;
use crate::game::book::{HOLDER, Owned, PERSON};
use crate::game::run::Installer;
use serde_json::{Value, json};
use std::rc::Rc;

impl Call<'_> {
    pub(super) fn class(&self, position: usize) -> Attempt<&str> {
        let class = self.text(position)?;
        self.ledger
            .rulebook()?
            .has_class(class)
            .then_some(class)
            .ok_or_else(|| broken!("no class is called \"{class}\""))
    }

    pub(super) fn is(&self) -> Attempt<bool> {
        self.arg::<Option<String>>(0)?
            .map_or(Ok(false), |holder| Ok(self.ledger.is(&holder, self.class(1)?)?))
    }

    pub(super) fn find(&self) -> Attempt<Option<String>> {
        let class = self.arg::<Option<String>>(1)?;
        Ok(match (self.ledger.find(self.text(0)?, class.as_deref())?, class) {
            (Some(holder), Some(class)) if !self.ledger.is(&holder, &class)? => None,
            (found, _) => found,
        })
    }

    pub(super) fn named(&self) -> Attempt<String> {
        let (me, typed) = (self.turn.draft.actor(), self.turn.memos.glossary_of(self.text(0)?)?);
        let speaker = Speaker::new(me.as_deref().unwrap_or_default(), self.ledger.rulebook()?.home(), typed);
        self.turn.situation.binder(&Speaker { me, ..speaker }).holder_called(self.text(0)?, HOLDER)
    }

    pub(super) fn create(&self) -> Attempt<String> {
        let class = self.class(0)?;
        self.permit(self.owns_class(class)?)?;
        if self.turn.draft.is_enacting.get() && self.by.status.authority {
            Installer::new(self.turn).evict(self.text(1)?)?;
        }
        self.turn.create(Some(class).filter(|class| *class != HOLDER), self.text(1)?)
    }

    pub(super) fn move_member(&self, is_joining: bool) -> Attempt<()> {
        let (holder, class, writer) = (self.holder(0)?, self.class(1)?, &self.turn.writer);
        if [PERSON, HOLDER].contains(&class) {
            return Err(broken!("nobody can be moved in or out of the class \"{class}\""));
        }
        // Nobody becomes a party but by eir own act.
        let is_own_verb = self.turn.situation.citation.borrow().contract.as_ref() == Some(&self.by.id);
        let is_actor = self.turn.draft.actor().as_ref() == Some(&holder);
        let is_willing = !is_joining || is_actor && (is_own_verb || !self.ledger.confines(self.by));
        self.permit(self.owns_class(class)? || class == self.by.parties() && is_willing)?;
        if is_joining { Ok(writer.enrol(&holder, class)?) } else { writer.expel(&holder, class) }
    }

    pub(super) fn get(&self) -> Attempt<Value> {
        let Some(switch) = self.field()? else { return Ok(Value::Null) };
        self.permit(!switch.private || switch.by.id == self.by.id)?;
        self.turn.view.value(self.text(0)?, &switch)
    }

    pub(super) fn set(&self) -> Attempt<()> {
        let (holder, name) = (self.text(0)?, self.text(1)?);
        let switch = self.field()?.ok_or_else(|| refused!("{holder} has no {name}"))?;
        self.permit(switch.by.id == self.by.id)?;
        self.turn.set(holder, &switch, self.arg(2)?)
    }

    pub(super) fn flipped(&self) -> Attempt<Vec<String>> {
        let mut holders = Vec::new();
        for switch in self.switches_called(self.text(0)?)? {
            self.permit(!switch.private || switch.by.id == self.by.id)?;
            self.ledger.check_readable(&switch)?;
            holders.extend(self.ledger.flipped(&switch)?);
        }
        Ok(holders)
    }

    pub(super) fn ranked(&self) -> Attempt<Vec<String>> {
        let (class, name) = (self.class(0)?, self.text(1)?);
        let is_plane = self.ledger.rulebook()?.classes.get(class).is_some_and(|class| class.plane.is_some());
        let own = self.switches_called(name)?.into_iter().find(|switch| switch.by.id == self.by.id);
        let default = own.as_ref().filter(|switch| switch.derived.is_none() && !switch.keyed && !is_plane);
        let Some((switch, default)) =
            default.and_then(|switch| Some((switch, switch.fixed_default()?.as_f64()?)))
        else {
            return Err(broken!(
                "`ranked` takes a class that is no plane, and a number switch of the contract's own with a fixed default"
            ));
        };
        self.ledger.check_readable(switch)?;
        Ok(self.ledger.ranked(class, switch, default, self.arg::<Option<usize>>(2)?.unwrap_or(usize::MAX))?)
    }

    pub(super) fn describe(&self) -> Attempt<Value> {
        let (holder, switch) = match self.arg::<Option<String>>(1)? {
            Some(holder) => (holder.clone(), self.ledger.switch_called(&holder, self.text(0)?)?),
            None => self
                .turn
                .situation
                .binder(&self.turn.situation.at_home(&self.by.title)?)
                .switch_meant(None, self.text(0)?)?,
        };
        Ok(json!({
            "holder": holder,
            "name": switch.name, "contract": switch.by.title, "setting": switch.setting, "secured": switch.secured,
        }))
    }

    pub(super) fn parse(&self) -> Attempt<Value> {
        let (switch, text) = (self.ledger.switch_called(self.text(0)?, self.text(1)?)?, self.text(2)?);
        self.turn.situation.value_called(&switch, text, &self.turn.memos.glossary_of(text)?)
    }

    pub(super) fn keyed(&self) -> Attempt<Rc<Owned<Switch>>> {
        let (holder, name) = (self.text(0)?, self.text(1)?);
        let switch = self.ledger.switch_of(holder, name)?.filter(|switch| switch.keyed);
        switch.ok_or_else(|| broken!("{holder} has no keyed switch {name}"))
    }

    pub(super) fn set_entry(&self) -> Attempt<()> {
        let switch = self.keyed()?;
        self.permit(switch.by.id == self.by.id)?;
        Ok(self.turn.writer.set_entry(self.text(0)?, &switch, self.text(2)?, self.arg(3)?)?)
    }

    /// The switch that `holder.Name` stands for. A holder outside its class has none.
    fn field(&self) -> Attempt<Option<Rc<Owned<Switch>>>> {
        let (holder, name) = (self.text(0)?, self.text(1)?);
        match self.ledger.switch_of(holder, name)? {
            Some(switch) if switch.keyed => Err(broken!("{name} is keyed; use `entry` and `set_entry`")),
            None => self.switches_called(name).map(|_| None),
            switch => Ok(switch),
        }
    }

    fn switches_called(&self, name: &str) -> Attempt<Vec<Rc<Owned<Switch>>>> {
        let switches = self.ledger.rulebook()?.switches_named(name).to_vec();
        if switches.is_empty() { Err(broken!("no switch is called \"{name}\"")) } else { Ok(switches) }
    }

    fn owns_class(&self, class: &str) -> Attempt<bool> {
        Ok(self.ledger.rulebook()?.classes.get(class).is_some_and(|class| class.by.id == self.by.id))
    }
}
