//! The forms that every game shares ("@transfer"), and how a verb narrows one ("@transfer Medal").

use super::binding::Said;
use super::holders::HOLDER;
use super::payment::Lot;
use super::slots::Speaker;
use super::{Game, Installed, Owned, Rulebook};
use crate::contract::{Attempt, Stop, Switch, held, refused};
use crate::reading::model::{Form, Parse};
use crate::words::names::fold;
use anyhow::Result;
use serde_json::Value;
use std::rc::Rc;
use strum::IntoEnumIterator;

/// The parts of "@transfer Medal".
pub(super) fn narrowed(said: &str) -> Option<(Form, &str)> {
    let (form, narrowing) = said.split_once(' ').unwrap_or((said, ""));
    Some((Form::called(form)?, narrowing))
}

/// Checks one entry of a verb's `says`.
pub(super) fn check(book: &Rulebook, contract: &Installed, said: &str) -> Result<(), String> {
    let forms = || Form::iter().map(|form| form.to_string()).collect::<Vec<_>>().join(", ");
    let (form, narrowing) = narrowed(said).ok_or_else(|| format!("the forms are {}", forms()))?;
    if narrowing.is_empty() {
        return if contract.status.authority {
            Ok(())
        } else {
            Err("only the rules can claim a whole form".into())
        };
    }
    let (names, class) = if form == Form::Flip { flip_narrowing(book, narrowing) } else { (narrowing, None) };
    for name in names.split('|') {
        let owners: Vec<&Rc<Installed>> = match form {
            Form::Flip => {
                let switches = book.switches_named(name).iter();
                switches
                    .filter(|switch| class.is_none() || switch.of.as_deref() == class)
                    .map(|switch| &switch.by)
                    .collect()
            }
            Form::Transfer | Form::Destroy | Form::Create => {
                book.family(name).map(|family| &family.by).into_iter().collect()
            }
            Form::Join | Form::Leave if name == super::holders::CONTRACT && contract.status.authority => {
                continue;
            }
            Form::Join | Form::Leave => {
                let class = book
                    .classes
                    .values()
                    .find(|class| class.name == name || class.members.iter().any(|member| member == name));
                class.map(|class| &class.by).or(book.contract(name)).into_iter().collect()
            }
            _ => return Err(format!("{form} cannot be narrowed")),
        };
        if owners.is_empty() {
            return Err(format!("nothing that {form} could apply to is called \"{name}\""));
        } else if !contract.status.authority && owners.iter().any(|owner| owner.id != contract.id) {
            return Err(format!("\"{name}\" belongs to another contract"));
        }
    }
    Ok(())
}

/// The switches and the class in "Colour of square".
fn flip_narrowing<'a>(book: &Rulebook, narrowing: &'a str) -> (&'a str, Option<&'a str>) {
    let split = narrowing.rsplit_once(" of ").filter(|(_, class)| book.has_class(class));
    split.map_or((narrowing, None), |(names, class)| (names, Some(class)))
}

impl Game {
    pub(super) fn bind_form(&self, speaker: &Speaker, form: Form, parse: &Parse) -> Attempt<Said> {
        if form == Form::Flip {
            return self.bind_flip(speaker, parse);
        }
        let bind = |(slot, text): (&String, &String)| {
            Ok((slot.clone(), self.slot_value(speaker, &form.slot_type(slot), text)?))
        };
        parse.slots.iter().filter(|(slot, _)| *slot != "payment").map(bind).collect()
    }

    fn bind_flip(&self, speaker: &Speaker, parse: &Parse) -> Attempt<Said> {
        let slot = |name: &str| parse.slots.get(name).map(String::as_str);
        let (holder, switch) =
            self.switch_meant(speaker, slot("holder"), slot("switch").unwrap_or_default())?;
        let value = |text| {
            self.parse_value(&switch, text, &speaker.typed, &|name, class| {
                self.holder_called(speaker, name, class)
            })
        };
        let mut said = Said::new();
        said.insert("value".into(), value(slot("value").unwrap_or_default())?);
        said.extend(slot("former").map(value).transpose()?.map(|former| ("former".into(), former)));
        said.insert("holder".into(), holder.into());
        said.insert("switch".into(), switch.name.clone().into());
        Ok(said)
    }

    /// A switch by a player's words, and whose it is even where e did not say.
    pub(super) fn switch_meant(
        &self,
        speaker: &Speaker,
        holder: Option<&str>,
        name: &str,
    ) -> Attempt<(String, Rc<Owned<Switch>>)> {
        let book = self.rulebook()?;
        let (base, nomic) = book.split_nomic(name);
        let local = book.switches_named(&book.within(&base, nomic.unwrap_or(&speaker.nomic)));
        let named = if local.is_empty() { book.switches_named(&base) } else { local };
        let switches: Vec<_> = named.iter().filter(|switch| !switch.internal).collect();
        let Some(first) = switches.first() else { return Err(book.no_such_switch(name)) };
        let had_by = |holder: &str| -> Result<Option<_>> {
            for switch in &switches {
                if self.has_switch(holder, switch)? {
                    return Ok(Some((holder.to_owned(), (*switch).clone())));
                }
            }
            Ok(None)
        };
        let lacking = |holder: &str| refused!("{holder} has no {}", first.name);
        if let Some(text) = holder {
            let mut stops = Vec::new();
            for class in switches.iter().map(|switch| switch.of.as_deref().unwrap_or(HOLDER)) {
                match self.holder_called(speaker, text, class) {
                    Ok(holder) => return had_by(&holder)?.ok_or_else(|| lacking(&holder)),
                    Err(stop) => stops.push(stop),
                }
            }
            stops.sort_by_key(|stop| !matches!(stop, Stop::Refused(_)));
            return Err(stops.into_iter().next().unwrap_or_else(|| lacking(text)));
        }
        if let Some(own) = had_by(&speaker.actor)? {
            return Ok(own);
        }
        let mut holders = Vec::new();
        for switch in &switches {
            match &switch.of {
                None => holders.push(switch.by.title.clone()),
                Some(class) => match book.classes.get(class).map(|class| class.members.as_slice()) {
                    Some([only]) if self.members(class)?.len() == 1 => holders.push(only.clone()),
                    _ => holders.extend(self.topic(speaker, class)?),
                },
            }
        }
        if let ([], [only]) = (holders.as_slice(), switches.as_slice())
            && only.of.as_deref() == Some(super::holders::CONTRACT)
        {
            holders = self.members(super::holders::CONTRACT)?;
        }
        match holders.as_slice() {
            [only] => had_by(only)?.ok_or_else(|| lacking(only)),
            _ => Err(held!("it does not say whose {} is meant", first.name)),
        }
    }

    /// Whether what was said falls within a verb's narrowing of a form.
    pub(super) fn fits_narrowing(&self, form: Form, narrowing: &str, said: &Said) -> Result<bool> {
        let book = self.rulebook()?;
        let text = |slot: &str| said.get(slot).and_then(Value::as_str).unwrap_or_default();
        match form {
            _ if narrowing.is_empty() => Ok(true),
            Form::Flip => {
                let (names, class) = flip_narrowing(&book, narrowing);
                let Some(switch) = self.switch_of(text("holder"), text("switch"))? else { return Ok(false) };
                let is_named = names.split('|').any(|name| fold(name) == fold(switch.base(&switch.name)));
                Ok(is_named && (class.is_none() || switch.of.as_deref().map(|of| switch.base(of)) == class))
            }
            Form::Join | Form::Leave => {
                for name in narrowing.split('|') {
                    if fold(name) == fold(text("group"))
                        || book.has_class(name) && self.is(text("group"), name)?
                    {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => {
                let lots: Vec<Lot> = serde_json::from_value(said.get("what").cloned().unwrap_or_default())?;
                Ok(lots.iter().all(|lot| narrowing.split('|').any(|family| book.is_of_family(lot, family))))
            }
        }
    }

    /// Refuses a flip that would change nothing, or that mistakes the present value.
    pub(super) fn check_flip(&self, actor: &str, said: &Said) -> Attempt<()> {
        let text = |slot: &str| said.get(slot).and_then(Value::as_str).unwrap_or_default();
        let (holder, name) = (text("holder"), text("switch"));
        let switch = self.switch_called(holder, name)?;
        // The reason would give the value away.
        if switch.private && (holder != actor || !self.post().is_some_and(|post| post.private)) {
            return Ok(());
        }
        let present = self.value(holder, &switch)?;
        let state = |how: &str| refused!("{holder}'s {name} is {how}{}", super::written(&present));
        match (said.get("value").unwrap_or(&Value::Null), said.get("former")) {
            (value, _) if *value == present => Err(state("already ")),
            (_, Some(former)) if *former != present => Err(state("in fact ")),
            _ => Ok(()),
        }
    }
}
