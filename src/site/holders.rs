//! A page for each person and thing.

use super::entries::LONGEST_VALUE;
use super::index::{CHANCE, Changed};
use super::{Site, digest, links};
use crate::contract::{Stop, Switch};
use crate::game::{CONTRACT, Installed, Owned, PERSON, Rulebook, written};
use crate::report::{Figure, Surroundings};
use crate::words::progress::Progress;
use crate::words::time;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::rc::Rc;

impl Site<'_> {
    pub(super) fn write_holders(&self, changed: &Changed) -> Result<()> {
        let book = self.game.rulebook()?;
        // A contract's page has its text with today's figures.
        let with_text = |by: &Rc<Installed>| {
            Ok((by.status.clone(), self.game.with_figures(by, by.code.source.text().unwrap_or_default())?))
        };
        let code = book.contracts.iter().map(with_text).collect::<Result<Vec<_>>>()?;
        let has_new_rules = self.index.swap("contracts", &digest(&json!(code)))?;
        let mut holders: BTreeSet<String> =
            changed.histories.keys().chain(&changed.holders).cloned().collect();
        if has_new_rules {
            holders.extend(self.index.subjects()?.into_iter().chain(self.permanent_holders()?));
        }
        holders.extend(self.index.drifting()?);
        holders.remove(CHANCE);
        let (mut classes, mut altered) = (changed.classes.clone(), BTreeSet::new());
        let progress = Progress::new("Writing holders", holders.len());
        for name in holders {
            progress.step();
            let is_touched = has_new_rules || changed.histories.contains_key(&name);
            let listing = self.write_holder(&name, is_touched)?;
            altered.extend((has_new_rules || !listing.is_empty()).then_some(name));
            classes.extend(listing);
        }
        if has_new_rules || changed.replayed_from.is_some() {
            classes.extend(book.classes.keys().cloned().chain([PERSON.into(), CONTRACT.into()]));
        }
        classes.iter().try_for_each(|class| self.write_list(class, &altered))?;
        self.write_library()
    }

    /// Gives the holder's classes if what they list of it may have changed.
    fn write_holder(&self, name: &str, is_touched: bool) -> Result<Vec<String>> {
        let (path, now) = (links::holder(name), self.present());
        if !self.has_page(name, i64::MAX)? {
            self.index.abandon(&path)?;
            self.index.set_sources(name, &BTreeSet::new())?;
            return Ok(Vec::new());
        }
        let (book, mut switches, mut assets) = (self.game.rulebook()?, Vec::new(), Vec::new());
        let mut sources = BTreeSet::new();
        for switch in book.switches.iter().filter(|switch| switch.is_public()) {
            if self.game.has_switch(name, switch)? {
                switches.push(self.stated(name, switch)?);
                sources.extend(self.game.sources(name, switch)?);
            }
        }
        self.index.set_sources(name, &sources)?;
        for holding in self.game.holdings(name, None)? {
            let act = now.act_behind(&Figure::named(&holding.asset).of(name))?;
            assets.push(json!({ "name": holding.asset, "value": [{ "text": holding.count, "act": act }] }));
        }
        let classes = self.game.classes_of(name)?;
        let is_new =
            self.index.swap(&format!("holder {name}"), &digest(&json!([switches, assets, classes])))?;
        if is_new || is_touched {
            let context = json!({
                "name": name, "switches": switches, "assets": assets, "classes": self.nouns(&classes)?,
                "is_person": classes.iter().any(|class| class == PERSON),
                "contract": self.contract_titled(name)?, "history": self.latest_of(name)?,
            });
            self.page(&path, "holder", context)?;
        }
        Ok(if is_new { classes } else { Vec::new() })
    }

    /// A switch as a page shows it. One that is worked out from a secret has no value.
    pub(super) fn stated(&self, holder: &str, switch: &Owned<Switch>) -> Result<Value> {
        let (value, is_known) = match self.game.in_the_open(|| self.game.value(holder, switch)) {
            Err(Stop::Fault(error)) => return Err(error),
            Err(_) => (Value::Null, false),
            Ok(value) => (value, true),
        };
        let (now, time) = (self.present(), value.as_i64().filter(|_| switch.value_type() == "time"));
        let items: Vec<String> = match &value {
            _ if !is_known => vec!["not public".into()],
            Value::Null => Vec::new(),
            Value::Bool(flag) => vec![if *flag { "yes" } else { "no" }.into()],
            Value::Array(items) => items.iter().map(written).collect(),
            value => vec![time.map_or_else(|| written(value), |time| time::spoken(time::from_seconds(time)))],
        };
        let act = now.act_behind(&Figure::named(&switch.name).of(holder))?;
        // A title may happen to be a holder's name.
        let page = |text: &str| if switch.value_type() == "text" { Ok(None) } else { now.holder_link(text) };
        let item = |text: &String| Ok(json!({ "text": text, "act": act, "page": page(text)? }));
        Ok(json!({
            "name": switch.name, "help": switch.help, "setting": switch.setting, "act": act,
            "text": value.as_str().filter(|text| text.len() > LONGEST_VALUE || text.contains('\n')),
            "value": items.iter().map(item).collect::<Result<Value>>()?,
        }))
    }

    /// What the classes are called, but for the one that every person is in.
    pub(super) fn nouns(&self, classes: &[String]) -> Result<Vec<String>> {
        let book = self.game.rulebook()?;
        Ok(classes.iter().filter(|class| *class != PERSON).map(|class| noun(&book, class).into()).collect())
    }
}

/// "R" is short for "rule", but "Knight of the Grid" is the proper name of "knight".
pub(super) fn noun<'a>(book: &'a Rulebook, class: &'a str) -> &'a str {
    let called = book.class_noun(class);
    if called.to_lowercase().starts_with(&class.to_lowercase()) { called } else { class }
}
