//! The services for holders, classes and switches.

use super::{Call, done};
use crate::contract::{Attempt, Stop, Switch, broken, held, refused};
use crate::game::holders::{HOLDER, PARTY_TO, PERSON};
use crate::game::slots::Speaker;
use crate::game::{Game, Owned};
use serde_json::{Value, json};
use std::rc::Rc;

impl Game {
    pub(super) fn serve_holders(&self, call: &Call) -> Attempt<Value> {
        let book = self.rulebook()?;
        let class = |position| {
            let class = call.text(position)?;
            if book.has_class(class) { Ok(class) } else { Err(broken!("no class is called \"{class}\"")) }
        };
        match call.function {
            "get" => match self.field(call)? {
                Some(switch) => {
                    call.permit(!switch.private || switch.by.id == call.by.id)?;
                    self.value(call.text(0)?, &switch)
                }
                None => Ok(Value::Null),
            },
            "set" => {
                let (holder, name) = (call.text(0)?, call.text(1)?);
                let switch = self.field(call)?.ok_or_else(|| refused!("{holder} has no {name}"))?;
                call.permit(switch.by.id == call.by.id)?;
                done(self.set(holder, &switch, call.arg(2)?))
            }
            "is" => Ok(call
                .arg::<Option<String>>(0)?
                .map_or(Ok(false), |holder| Ok::<_, Stop>(self.is(&holder, class(1)?)?))?
                .into()),
            "members" => Ok(self.members(class(0)?)?.into()),
            "find" => {
                let class = call.arg::<Option<String>>(1)?;
                match self.find(call.text(0)?, class.as_deref())? {
                    Some(holder) if class.map_or(Ok(true), |class| self.is(&holder, &class))? => {
                        Ok(holder.into())
                    }
                    _ => Ok(Value::Null),
                }
            }
            "named" => {
                let (actor, typed) = (self.actor().unwrap_or_default(), self.glossary_of(call.text(0)?)?);
                let speaker = Speaker { me: self.actor(), ..Speaker::new(&actor, book.home(), typed) };
                Ok(self.holder_called(&speaker, call.text(0)?, HOLDER)?.into())
            }
            "create" => {
                call.permit(self.owns_class(call, class(0)?)?)?;
                Ok(self.create(Some(class(0)?).filter(|class| *class != HOLDER), call.text(1)?)?.into())
            }
            "alias" => {
                call.permit(false)?;
                done(self.claim_name(call.text(1)?, &self.member(call.text(0)?, HOLDER)?, None))
            }
            "enrol" | "expel" => {
                done(self.serve_membership(call, &self.member(call.text(0)?, HOLDER)?, class(1)?))
            }
            "flipped" => {
                let mut holders = Vec::new();
                for switch in self.switches_called(call.text(0)?)? {
                    call.permit(!switch.private || switch.by.id == call.by.id)?;
                    if switch.private && self.scene.borrow().in_the_open {
                        return Err(held!("what happens next depends on a private switch"));
                    }
                    holders.extend(self.flipped(&switch)?);
                }
                Ok(holders.into())
            }
            "describe" => {
                let switch = self.switch_called(call.text(1)?, call.text(0)?)?;
                Ok(
                    json!({ "name": switch.name, "contract": switch.by.title, "setting": switch.setting, "secured": switch.secured }),
                )
            }
            "parse" => {
                let switch = self.switch_called(call.text(0)?, call.text(1)?)?;
                self.value_called(&switch, call.text(2)?)
            }
            "caller" => Ok(self
                .vm()?
                .caller()
                .and_then(|id| book.contract(&id))
                .map_or(&call.by.title, |caller| &caller.title)
                .clone()
                .into()),
            "nomics" => Ok(book.nomics.clone().into()),
            "within" => Ok(book.within(call.text(0)?, call.text(1)?).into()),
            other => Err(broken!("there is no function {other}")),
        }
    }

    pub(super) fn serve_entries(&self, call: &Call) -> Attempt<Value> {
        let (holder, name) = (call.text(0)?, call.text(1)?);
        let switch = self.switch_of(holder, name)?.filter(|switch| switch.keyed);
        let switch = switch.ok_or_else(|| broken!("{holder} has no keyed switch {name}"))?;
        match call.function {
            "entry" => Ok(self.entry(holder, &switch, call.text(2)?)?),
            "entries" => Ok(self.entries(holder, &switch)?),
            _ => {
                call.permit(switch.by.id == call.by.id)?;
                done(self.set_entry(holder, &switch, call.text(2)?, call.arg(3)?))
            }
        }
    }

    /// The switch that `holder.Name` stands for. A holder outside its class has none.
    fn field(&self, call: &Call) -> Attempt<Option<Rc<Owned<Switch>>>> {
        let (holder, name) = (call.text(0)?, call.text(1)?);
        match self.switch_of(holder, name)? {
            Some(switch) if switch.keyed => Err(broken!("{name} is keyed; use `entry` and `set_entry`")),
            None => self.switches_called(name).map(|_| None),
            switch => Ok(switch),
        }
    }

    fn switches_called(&self, name: &str) -> Attempt<Vec<Rc<Owned<Switch>>>> {
        let switches = self.rulebook()?.switches_named(name).to_vec();
        if switches.is_empty() { Err(broken!("no switch is called \"{name}\"")) } else { Ok(switches) }
    }

    fn owns_class(&self, call: &Call, class: &str) -> Attempt<bool> {
        Ok(self.rulebook()?.classes.get(class).is_some_and(|class| class.by.id == call.by.id))
    }

    fn serve_membership(&self, call: &Call, holder: &str, class: &str) -> Attempt<()> {
        if [PERSON, HOLDER].contains(&class) {
            return Err(broken!("nobody can be moved in or out of the class \"{class}\""));
        }
        let is_joining = call.function == "enrol";
        // Nobody becomes a party but by eir own act.
        let is_willing = !is_joining || self.actor().as_deref() == Some(holder);
        call.permit(
            self.owns_class(call, class)?
                || class.strip_prefix(PARTY_TO) == Some(&call.by.title) && is_willing,
        )?;
        if is_joining { Ok(self.enrol(holder, class)?) } else { self.expel(holder, class) }
    }
}
