//! Binds the forms that every game shares ("@transfer"), as a verb narrows them ("@transfer Medal").

use super::Binder;
use crate::contract::{Attempt, Stop, Switch, held, refused};
use crate::game::book::{CONTRACT, HOLDER, Owned, flip_narrowing, foremost};
use crate::game::model::Said;
use crate::reading::model::{Form, Parse};
use crate::words::names::fold;
use anyhow::{Context, Result};
use serde_json::Value;
use std::rc::Rc;

impl Binder<'_> {
    pub fn bind_form(&self, form: Form, parse: &Parse) -> Attempt<Said> {
        if form == Form::Flip {
            return self.bind_flip(parse);
        }
        let bind = |(slot, text): (&String, &String)| {
            Ok((slot.clone(), self.slot_value(&form.slot_type(slot), text)?))
        };
        let slots = parse.slots.iter().filter(|(slot, _)| *slot != "payment").map(bind);
        parse.parts.clone().into_iter().map(Ok).chain(slots).collect()
    }

    fn bind_flip(&self, parse: &Parse) -> Attempt<Said> {
        let slot = |name: &str| parse.slots.get(name).map(String::as_str);
        let name = slot("switch").unwrap_or_default();
        // "The Rate of Exchange" may be one switch's name.
        let as_one_name = |stop| {
            let whole = slot("holder").map(|holder| format!("{name} of {holder}"));
            whole.and_then(|whole| self.switch_meant(None, &whole).ok()).ok_or(stop)
        };
        let (holder, switch) = self.switch_meant(slot("holder"), name).or_else(as_one_name)?;
        let value = |text| {
            self.situation.parse_value(&switch, text, &self.speaker.typed, &|name, class| {
                self.holder_called(name, class)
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
    pub fn switch_meant(&self, holder: Option<&str>, name: &str) -> Attempt<(String, Rc<Owned<Switch>>)> {
        let book = self.ledger.rulebook()?;
        let (base, nomic) = book.split_nomic(name);
        let local = book.switches_named(&book.within(&base, nomic.unwrap_or(&self.speaker.nomic)));
        let named = if local.is_empty() { book.switches_named(&base) } else { local };
        let switches: Vec<_> = named.iter().filter(|switch| !switch.internal).collect();
        let Some(first) = switches.first() else { return Err(book.no_such_switch(name)) };
        let had_by = |holder: &str| -> Result<Option<_>> {
            for switch in &switches {
                if self.ledger.has_switch(holder, switch)? {
                    return Ok(Some((holder.to_owned(), (*switch).clone())));
                }
            }
            Ok(None)
        };
        let lacking = |holder: &str| refused!("{holder} has no {}", first.name);
        if let Some(text) = holder {
            let mut stops = Vec::new();
            for class in switches.iter().map(|switch| switch.of.as_deref().unwrap_or(HOLDER)) {
                match self.holder_called(text, class) {
                    Ok(holder) => return had_by(&holder)?.ok_or_else(|| lacking(&holder)),
                    Err(stop) => stops.push(stop),
                }
            }
            stops.sort_by_key(|stop| !matches!(stop, Stop::Refused(_)));
            return Err(stops.into_iter().next().unwrap_or_else(|| lacking(text)));
        }
        if let Some(own) = had_by(&self.speaker.actor)? {
            return Ok(own);
        }
        let mut holders = Vec::new();
        for switch in foremost(switches.iter().map(|switch| (switch.by.status.authority, switch))) {
            match &switch.of {
                None => holders.push(switch.by.title.clone()),
                Some(class) => match book.classes.get(class).map(|class| class.members.as_slice()) {
                    Some([only]) if self.ledger.members(class)?.len() == 1 => holders.push(only.clone()),
                    _ => holders.extend(self.topic(class)?),
                },
            }
        }
        if let ([], [only]) = (holders.as_slice(), switches.as_slice())
            && only.of.as_deref() == Some(CONTRACT)
        {
            holders = self.ledger.members(CONTRACT)?;
        }
        match holders.as_slice() {
            [only] => had_by(only)?.ok_or_else(|| lacking(only)),
            _ => Err(held!("it does not say whose {} is meant", first.name)),
        }
    }

    /// Whether what was said falls within a verb's narrowing of a form.
    pub fn fits_narrowing(&self, form: Form, narrowing: &str, said: &Said) -> Result<bool> {
        let book = self.ledger.rulebook()?;
        let text = |slot: &str| said.get(slot).and_then(Value::as_str).unwrap_or_default();
        match form {
            _ if narrowing.is_empty() => Ok(true),
            Form::Flip => {
                let (names, class) = flip_narrowing(&book, narrowing);
                let Some(switch) = self.ledger.switch_of(text("holder"), text("switch"))? else {
                    return Ok(false);
                };
                let is_named = names.split('|').any(|name| fold(name) == fold(switch.base(&switch.name)));
                Ok(is_named && (class.is_none() || switch.of.as_deref().map(|of| switch.base(of)) == class))
            }
            Form::Change => Ok(narrowing.split('|').any(|kind| kind == text("kind"))),
            Form::Join | Form::Leave => {
                for name in narrowing.split('|') {
                    if fold(name) == fold(text("group"))
                        || book.has_class(name) && self.ledger.is(text("group"), name)?
                    {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            _ => {
                let lots = said.get("what").and_then(Value::as_array).context("a form has no assets")?;
                let mut families = lots.iter().filter_map(|lot| lot.get("family")?.as_str());
                Ok(families
                    .all(|family| narrowing.split('|').any(|declared| book.is_copy_of(family, declared))))
            }
        }
    }
}
