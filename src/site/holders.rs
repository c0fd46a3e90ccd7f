//! A page for each person and thing.

use super::cards::Stirred;
use super::entries::LONGEST_VALUE;
use super::index::{CHANCE, Changed, intent_of};
use super::{Site, digest, links, merge};
use crate::contract::{Given, Stop, Switch};
use crate::game::{CONTRACT, Installed, Owned, PERSON, Rulebook, written};
use crate::report::{Board, Figure, Surroundings, board_view};
use crate::words::progress::Progress;
use crate::words::time;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

/// What is worked out once for all holders, by their names.
#[derive(Default)]
struct Circumstances<'a> {
    /// Each place on a board, with what is around it.
    maps: BTreeMap<&'a str, Vec<(String, Board)>>,
    timers: BTreeMap<String, Vec<Value>>,
}

impl Site<'_> {
    pub(super) fn write_holders(&self, changed: &Changed, boards: &[Board]) -> Result<()> {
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
        holders.retain(|name| name != CHANCE && intent_of(name).is_none());
        let mut stirred = Stirred::default();
        holders.iter().try_for_each(|name| self.renew_card(name, &mut stirred))?;
        holders.append(&mut stirred.holders);
        let circumstances = self.circumstances(boards, &mut holders)?;
        let (mut classes, mut altered) = (changed.classes.clone(), BTreeSet::new());
        let progress = Progress::new("Writing holders", holders.len());
        for name in holders {
            progress.step();
            let is_touched = has_new_rules || changed.histories.contains_key(&name);
            let listing = self.write_holder(&name, is_touched, &circumstances)?;
            altered.extend((has_new_rules || !listing.is_empty()).then_some(name));
            classes.extend(listing);
        }
        if has_new_rules || changed.replayed_from.is_some() {
            classes.extend(book.classes.keys().cloned().chain([PERSON.into(), CONTRACT.into()]));
        }
        classes.iter().try_for_each(|class| self.write_list(class, &altered))?;
        self.write_library(has_new_rules || stirred.search)
    }

    /// Adds to `holders` those whose surroundings on a board have changed.
    fn circumstances<'a>(
        &self,
        boards: &'a [Board],
        holders: &mut BTreeSet<String>,
    ) -> Result<Circumstances<'a>> {
        let mut found = Circumstances::default();
        for (name, place, near) in boards.iter().flat_map(Board::neighbourhoods) {
            found.maps.entry(name).or_default().push((place, near));
        }
        let after: BTreeMap<String, String> =
            found.maps.iter().map(|(name, maps)| (name.to_string(), digest(&json!(maps)))).collect();
        let before: BTreeMap<String, String> =
            serde_json::from_str(self.index.fact("maps")?.as_deref().unwrap_or("{}"))?;
        holders.extend(
            before.keys().chain(after.keys()).filter(|name| before.get(*name) != after.get(*name)).cloned(),
        );
        self.index.swap("maps", &serde_json::to_string(&after)?)?;
        for (time, what, holder) in self.game.agenda()? {
            if let Some(holder) = holder {
                found.timers.entry(holder).or_default().push(json!({ "time": time, "what": what }));
            }
        }
        Ok(found)
    }

    /// Gives the holder's classes if what they list of it may have changed.
    fn write_holder(&self, name: &str, is_touched: bool, around: &Circumstances) -> Result<Vec<String>> {
        let (path, now) = (links::holder(name), self.present());
        if !self.has_page(name, i64::MAX)? {
            self.index.abandon(&path)?;
            self.index.set_sources(name, &BTreeSet::new())?;
            return Ok(Vec::new());
        }
        let (book, mut switches, mut assets) = (self.game.rulebook()?, Vec::new(), Vec::new());
        let mut sources = BTreeSet::new();
        let portrait = self.portrait(name)?;
        let kind = portrait.as_ref().map_or("", |portrait| &portrait.card.kind);
        // A page that is made for a kind may show its internal switches too.
        let is_shown =
            |switch: &&Rc<Owned<Switch>>| switch.is_public() || !kind.is_empty() && !switch.private;
        for switch in book.switches.iter().filter(is_shown) {
            if self.game.has_switch(name, switch)? {
                switches.extend(switch.is_public().then(|| self.stated(name, switch)).transpose()?);
                sources.extend(self.game.sources(name, switch)?);
            }
        }
        self.index.set_sources(name, &sources)?;
        for holding in self.game.holdings(name, None)? {
            let act = now.act_behind(&Figure::named(&holding.asset).of(name))?;
            assets.push(json!({ "name": holding.asset, "value": [{ "text": holding.count, "act": act }] }));
        }
        let classes = self.game.classes_of(name)?;
        let listed = portrait.as_ref().map(|portrait| &portrait.card).map(|card| {
            // A list gives no running tally.
            json!([card.title, card.status, (!card.is_open).then_some(&card.detail)])
        });
        let is_new = self
            .index
            .swap(&format!("holder {name}"), &digest(&json!([switches, assets, classes, listed])))?;
        let maps = around.maps.get(name).into_iter().flatten();
        let maps = maps.map(|(place, near)| Ok(json!({ "place": place, "board": board_view(near, &now)? })));
        let mut context = json!({
            "name": name, "switches": switches, "assets": assets, "classes": self.nouns(&classes)?, "member_of": classes,
            "is_person": classes.iter().any(|class| class == PERSON), "forum": self.public_forum(book.home()),
            "card": portrait.as_ref().map(|portrait| &portrait.card), "text": portrait.as_ref().map(|portrait| &portrait.text),
            "it": portrait.as_ref().filter(|_| !kind.is_empty()).map(|portrait| &portrait.values),
            "maps": maps.collect::<Result<Value>>()?, "timers": around.timers.get(name),
        });
        merge(&mut context, self.connections(name, portrait.as_ref())?);
        if self.index.swap(&path, &digest(&context))? || is_touched {
            merge(
                &mut context,
                json!({ "contract": self.contract_titled(name)?, "history": self.latest_of(name)? }),
            );
            let own = format!("holder-{kind}");
            let has_own =
                self.templates.get_template(&format!("site/{own}.html")).map_err(|error| error.kind());
            let is_missing = has_own.err() == Some(minijinja::ErrorKind::TemplateNotFound);
            self.page(&path, if is_missing { "holder" } else { &own }, context)?;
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
            "name": switch.name, "help": switch.help, "setting": switch.setting, "act": act, "of": switch.of,
            "contract": switch.by.title, "is_default": matches!(&switch.default, Some(Given::Fixed(default)) if *default == value),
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
