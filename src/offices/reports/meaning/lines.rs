//! Reads what is no table: lists by owner, "name: value" lines, and lists of names.

use super::names::Role;
use super::sentences::label_of;
use super::terms::{Common, Thing, common, words_of};
use super::values::{Kind, Lot};
use super::{Check, Reader, Section};
use crate::contract::Asset;
use crate::game::Owned;
use crate::offices::reports::cells;
use crate::offices::reports::layout::{Block, Heading, unmarked};
use crate::words::names::{counted, listed};
use crate::words::text::one_line;
use anyhow::Result;
use std::rc::Rc;

/// What one line was taken for.
pub enum Taken {
    /// What a holder has.
    Entry(String),
    /// A single value, by its name.
    Fact(String),
    /// A date or a total.
    Aside,
    Nothing,
}

/// A line's label and value.
fn pair(text: &str) -> Option<(&str, &str)> {
    let marked = parts!(r"^(.+?)(?:: +| *\.{3,} *| {2,}| = | -+ | – | has | owns | holds )(.+?)$", text);
    marked
        .or_else(|| parts!(r"^(.+?) +\(?(-?[0-9][0-9,]*)\)?$", text))
        .map(|[label, value]| (label.trim(), value.trim()))
}

impl Reader<'_> {
    pub(super) fn read_items(
        &mut self,
        block: &Block,
        items: &[(usize, String)],
        section: &Section,
    ) -> Result<bool> {
        self.weight = 1;
        if let Some(owner) = &section.owner
            && self.read_owners_list(block, owner, items, section)?
        {
            return Ok(true);
        }
        // Without a heading that says what they are, a few figures are more likely something else.
        let is_entry = |(_, text): &&(usize, String)| {
            pair(text).is_some_and(|(label, value)| {
                cells::is_name(&unmarked(label).0)
                    && (value.starts_with(|c: char| c.is_ascii_digit()) && cells::date_in(value).is_none()
                        || cells::is_number(label))
            })
        };
        let is_single = |text: &str| {
            pair(text).is_some_and(|(label, _)| {
                self.single_switch(&label_of(label).join(" ")).is_ok_and(|found| found.is_some())
            })
        };
        let entries = items.iter().filter(is_entry).filter(|(_, text)| !is_single(text)).count();
        let is_list = section.topic.thing.is_some()
            || section.topic.names_holders()
            || entries > 1 && entries * 2 > items.len();
        let (mut holders, mut facts, mut missed) = (Vec::new(), Vec::new(), Vec::new());
        for (line, text) in items {
            match self.read_item(*line, text, section, is_list)? {
                Taken::Entry(holder) => holders.push(holder),
                Taken::Fact(name) => facts.push(name),
                Taken::Aside => {}
                Taken::Nothing => missed.push((*line, one_line(text))),
            }
        }
        if missed.len() == items.len() {
            return Ok(false);
        }
        for (line, text) in missed {
            if holders.is_empty() {
                self.leave(line, format!("\"{text}\""))
            } else {
                self.leave_gap(line, format!("\"{text}\""))
            }
        }
        if !holders.is_empty() {
            self.count_under(block, &section.topic, section.thing().is_none(), &holders);
            let what = section.thing().map(|thing| format!(", with {}", thing.name())).unwrap_or_default();
            facts.insert(0, format!("{}{what}", counted(holders.len(), "name")));
        }
        if !facts.is_empty() {
            self.understand(block, listed(&facts, "and"));
        }
        Ok(true)
    }

    /// "Ada (3):" with a line for each thing that Ada has.
    fn read_owners_list(
        &mut self,
        block: &Block,
        owner: &Heading,
        items: &[(usize, String)],
        section: &Section,
    ) -> Result<bool> {
        let family = if let Some(Thing::Family(family) | Thing::Asset(_, family)) = section.outer_thing() {
            Some(family.clone())
        } else {
            None
        };
        let mut owner = owner.clone();
        if let Some((family, Kind::Person(name))) = self.kind(&owner.text, None)? {
            if !owner.text.replace('’', "'").starts_with(&format!("{name}'s ")) {
                return self.read_kinds_list(block, &family, &name, items, section);
            }
            owner.text = name;
        }
        let (mut lots, mut missed, mut total) = (Vec::new(), Vec::new(), owner.count);
        for (line, text) in items {
            match pair(text) {
                Some((label, value)) if common(label) == Some(Common::Total) => {
                    total = cells::count(value).or(total)
                }
                _ if cells::is_nothing(text) => {}
                _ => match self.lots(text, family.as_ref())? {
                    Some(found) => lots.push((*line, found)),
                    None => missed.push((*line, text)),
                },
            }
        }
        let is_known = self.known(&unmarked(&owner.text).0)?.is_some();
        let is_sure = is_known || cells::is_name(&owner.text) && (total.is_some() || section.is_one_of_many);
        let Some(first) =
            lots.first().and_then(|(_, lots)| lots.first()).filter(|_| is_sure && missed.len() <= lots.len())
        else {
            return Ok(false);
        };
        let role = self.role_of(&section.topic, Some(&Thing::Family(first.family.clone())));
        let holder = match self.holder(owner.line, &owner.text, role)? {
            Ok(holder) => holder,
            Err(why) => {
                self.leave_gap(owner.line, format!("what {} has: {why}", owner.text));
                return Ok(true);
            }
        };
        self.take_values(owner.line, &holder, &section.topic);
        for (line, lots) in lots {
            self.take_lots(line, &holder, lots)?;
        }
        for (line, text) in missed {
            self.leave_gap(line, format!("{holder}'s \"{text}\""));
        }
        self.asides.extend(total.map(|total| (owner.line, holder, total)));
        self.understand(block, "what each owner has".into());
        Ok(true)
    }

    /// "Ada stamps:" with a line for each owner.
    fn read_kinds_list(
        &mut self,
        block: &Block,
        family: &Rc<Owned<Asset>>,
        kind: &str,
        items: &[(usize, String)],
        section: &Section,
    ) -> Result<bool> {
        let entries = items.iter().map(|(line, text)| {
            let (name, count) = pair(text)?;
            Some((*line, name, cells::count(count).filter(|_| cells::is_name(name))?))
        });
        let Some(entries) = entries.collect::<Option<Vec<_>>>().filter(|_| section.outer_thing().is_some())
        else {
            return Ok(false);
        };
        let role = self.role_of(&section.topic, Some(&Thing::Family(family.clone())));
        for (line, name, count) in entries {
            match self.holder(line, name, role.clone())? {
                Ok(holder) => self.take_lots(
                    line,
                    &holder,
                    vec![Lot { count, family: family.clone(), kind: Kind::Person(kind.into()) }],
                )?,
                Err(why) => self.leave_gap(line, why),
            }
        }
        self.understand(block, "what each owner has".into());
        Ok(true)
    }

    fn read_item(&mut self, line: usize, text: &str, section: &Section, is_list: bool) -> Result<Taken> {
        if let Some(taken) = self.read_sentence(line, text, section)? {
            return Ok(taken);
        }
        let text = text.trim_end_matches([',', ';']);
        let text = text.strip_suffix('.').filter(|rest| rest.len() > 3 && text.contains(' ')).unwrap_or(text);
        // "1st  Ada  20", and "20  Ada".
        let ranked = parts!(
            r"^#?(?:[0-9]*(?:1st|2nd|3rd|[0-9]th)|[0-9]+[.):=]?) +(.*[^0-9 ].*[ :]-?[0-9][0-9,]*)$",
            text
        )
        .map_or(text, |[rest]| rest);
        let reversed = parts!(r"^(-?[0-9][0-9,]*)(?::| -+)? +([^0-9].*|.*[^0-9])$", ranked)
            .map(|[value, label]| (label, value));
        let Some((label, value)) = pair(ranked)
            .filter(|(label, _)| !cells::is_number(label) || reversed.is_none() || section.topic.is_totals)
            .or(reversed)
        else {
            return self.read_names(line, text, section);
        };
        if cells::date_in(value).is_some()
            && words_of(label).iter().any(|word| word == "date" || word == "report")
        {
            return Ok(Taken::Aside);
        } else if let Some(name) = self.take_single(line, label, value, section)? {
            return Ok(Taken::Fact(name));
        }
        let topic = self.terms.topic(label)?.filter(|_| self.known(label).is_ok_and(|known| known.is_none()));
        let is_total =
            section.topic.is_totals && !matches!(section.thing(), Some(Thing::Asset(..) | Thing::Switch(_)));
        if let Some(topic) = topic.clone().filter(|topic| topic.names_holders() && topic.thing.is_none()) {
            let inner = Section {
                topic: topic.within(&section.topic),
                is_plain: true,
                is_first: true,
                ..section.clone()
            };
            return match cells::count(value.split('/').next().unwrap_or(value).trim()) {
                Some(total) => {
                    self.count_of(line, &inner.topic, total);
                    Ok(Taken::Aside)
                }
                None => self.read_names(line, value, &inner),
            };
        } else if is_total || topic.is_some_and(|topic| topic.is_totals) {
            return Ok(if self.take_total(line, label, value, section)? {
                Taken::Aside
            } else {
                Taken::Nothing
            });
        }
        self.read_entry(line, label, value, section, is_list)
    }

    /// "Ada: 20", "Ada: 3 Coins, 1 Gem" or "Ada: ada at example.org".
    fn read_entry(
        &mut self,
        line: usize,
        label: &str,
        value: &str,
        section: &Section,
        is_list: bool,
    ) -> Result<Taken> {
        let is_known = self.known(&unmarked(label).0)?.is_some();
        let is_named =
            is_known || cells::is_name(unmarked(label).0.split('(').next().unwrap_or_default().trim());
        let family = if let Some(Thing::Family(family)) = section.thing() { Some(family) } else { None };
        let lots = self.lots(value, family)?.filter(|lots| !lots.is_empty());
        let is_sure = section.topic.thing.is_some() || is_list;
        let figure = unmarked(cells::without_change(value)).0;
        let thing = match (section.thing(), &lots) {
            _ if !is_named => return Ok(Taken::Nothing),
            (Some(Thing::Switch(switch)), _)
                if let Some([number, noun]) = parts!(r"^(-?[0-9,]+) (.+)$", value)
                    && self.terms.switches_called(noun).iter().any(|own| own.name == switch.name) =>
            {
                return self.read_entry(line, label, number, section, true);
            }
            (_, Some(lots)) if is_known || is_sure => {
                lots.first().map(|lot| Thing::Family(lot.family.clone()))
            }
            (Some(Thing::Family(_)), _) if !cells::is_nothing(&figure) => None,
            (Some(thing), _) if thing.is_counted() => Some(thing.clone())
                .filter(|_| is_sure && (cells::is_number(&figure) || cells::is_nothing(&figure))),
            (Some(thing), _) => Some(thing.clone()),
            (None, _) => None,
        };
        let is_contact = thing.is_none()
            && (section.topic.is_addresses || section.topic.names_holders())
            && section.is_plain
            && !cells::addresses_in(value, "").0.is_empty();
        let role = match &thing {
            Some(thing) if !thing.is_counted() && section.topic.class.is_none() => Role::Known,
            Some(thing) => self.role_of(&section.topic, Some(thing)),
            None if is_contact && section.topic.names_holders() => self.listed_role(section),
            None if is_contact => Role::Known,
            None => return Ok(Taken::Nothing),
        };
        let Ok(holder) = self.holder(line, label, role)? else { return Ok(Taken::Nothing) };
        self.take_values(line, &holder, &section.topic);
        match (thing, lots) {
            (Some(Thing::Family(_)), Some(lots)) => self.take_lots(line, &holder, lots)?,
            (Some(thing), _) => {
                self.listed.push(thing.clone());
                if self.take(line, &holder, &thing, value)?.is_err() {
                    return Ok(Taken::Nothing);
                }
            }
            (None, _) => drop(self.take_addresses(line, &holder, value)),
        }
        Ok(Taken::Entry(holder))
    }

    fn listed_role(&self, section: &Section) -> Role {
        match self.role_of(&section.topic, None) {
            Role::Presumed => Role::Player,
            role => role,
        }
    }

    /// "Ada, Bo and Cy", under a heading such as "Inactive players".
    pub(super) fn read_names(&mut self, line: usize, text: &str, section: &Section) -> Result<Taken> {
        let role = self.listed_role(section);
        let counted_names: Option<Vec<_>> = text.split(", ").map(pair).collect();
        if let Some(entries) =
            counted_names.filter(|_| section.thing().is_some() && section.topic.names_holders())
        {
            let mut taken = Taken::Nothing;
            for (name, count) in entries {
                match self.read_entry(line, name, count, section, true)? {
                    Taken::Nothing if matches!(taken, Taken::Nothing) => break,
                    Taken::Nothing => self.leave_gap(line, format!("\"{name} {count}\"")),
                    entry => taken = entry,
                }
            }
            return Ok(taken);
        } else if !section.is_plain
            || !section.is_first
            || matches!(role, Role::Known | Role::Member(_))
            || section.topic.thing.is_some()
        {
            return Ok(Taken::Nothing);
        } else if cells::is_nothing(text) {
            return Ok(Taken::Aside);
        }
        let joined = text.replace(", and ", ", ").replace(" and ", ", ");
        let names: Vec<&str> =
            joined.split([',', '\n']).map(str::trim).filter(|name| !name.is_empty()).collect();
        let mut last = Taken::Nothing;
        if !names
            .iter()
            .all(|name| cells::is_name(&cells::addresses_in(name, "").1) && name.split(' ').count() <= 4)
        {
            return Ok(last);
        }
        for written in &names {
            let rest = cells::addresses_in(written, "").1;
            let name = rest.trim_end_matches(['<', '>', '(', ')', ' ']);
            let name = if rest == *written { written } else { name };
            // The full stop of a sentence, unless it follows an initial.
            let name = name
                .strip_suffix('.')
                .filter(|name| name.rsplit(' ').next().is_some_and(|word| word.len() > 1))
                .unwrap_or(name);
            match self.holder(line, name, role.clone())? {
                Ok(holder) => {
                    self.take_values(line, &holder, &section.topic);
                    self.take_addresses(line, &holder, written);
                    last = if names.len() == 1 {
                        Taken::Entry(holder)
                    } else {
                        Taken::Fact(counted(names.len(), "name"))
                    };
                }
                Err(why) => self.leave_gap(line, format!("\"{written}\": {why}")),
            }
        }
        Ok(last)
    }

    /// Notes how many of a kind, or of all, the report says that there are.
    pub(super) fn take_total(
        &mut self,
        line: usize,
        label: &str,
        value: &str,
        section: &Section,
    ) -> Result<bool> {
        let Some(total) = cells::count(value) else { return Ok(false) };
        let thing = section.thing().or(self.listed.last()).cloned();
        let family = if let Some(Thing::Family(family)) = &thing { Some(family) } else { None };
        let thing = match self.terms.topic(label)?.filter(|topic| topic.is_totals) {
            Some(topic) => topic.thing.or(thing),
            None => match self.kind(label, family)? {
                Some((family, Kind::Asset(asset))) => Some(Thing::Asset(asset, family)),
                Some((family, Kind::Person(name))) => {
                    Some(Thing::Asset(family.name_of_kind(&self.known(&name)?.unwrap_or(name)), family))
                }
                None => None,
            },
        };
        self.checks.extend(thing.clone().map(|thing| Check::Sum {
            line,
            total,
            thing: Some(thing),
            holders: None,
        }));
        Ok(thing.is_some())
    }
}
