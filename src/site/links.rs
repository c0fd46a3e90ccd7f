//! Where each thing is on the site. Paths are from its root.

use super::Site;
use crate::game::LOST_AND_FOUND;
use crate::report::{Figure, Picture, Surroundings};
use crate::words::time::{Period, Time};
use anyhow::Result;
use regex::Regex;
use serde_json::{Map, Value, json};
use std::cell::RefCell;
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::LazyLock;

const LONGEST_SLUG: usize = 40;
const MOST_LINKS: usize = 100;

/// A file name that no other name shares. Any but the plainest has a digest, and an address has nothing else.
pub fn slug(name: &str) -> String {
    let words: Vec<&str> =
        name.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let plain: String = words.join("-").to_lowercase().chars().take(LONGEST_SLUG).collect();
    if words.join(" ") == name && (1..=LONGEST_SLUG).contains(&name.len()) {
        return plain;
    }
    format!("{}_{}", if name.contains('@') { "" } else { &plain }, short_digest(name))
}

pub fn holder(name: &str) -> String {
    format!("holders/{}.html", slug(name))
}

/// Reports are named like files already.
pub fn report(name: &str) -> String {
    let is_plain =
        !name.is_empty() && name.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit() || c == '-');
    format!("reports/{}.html", if is_plain { name.into() } else { slug(&format!("{name}.")) })
}

pub fn week(time: Time) -> String {
    format!("history/{}.html", Period::Week.start(time).format("%Y-%m-%d"))
}

/// A duty's id may name a holder, so it is given as a digest.
pub fn anchor(id: &str) -> String {
    match id.strip_prefix("ruling ") {
        Some(number) => format!("ruling-{number}"),
        None if id.chars().all(|c| c.is_ascii_digit() || c == '.') => format!("act-{id}"),
        None => format!("step-{}", short_digest(id)),
    }
}

fn short_digest(name: &str) -> String {
    super::digest(&name.into()).chars().take(10).collect()
}

pub fn message(entry: i64) -> String {
    format!("messages/{entry}.html")
}

pub fn ruling(number: impl std::fmt::Display) -> String {
    format!("rulings/{number}.html")
}

pub fn intent(number: &str) -> String {
    format!("intents/{number}.html")
}

/// What may be a numbered holder's name, as it is written and as the holder would have it: "rule 101", "Rule 101".
pub fn numbered_names(text: &str) -> impl Iterator<Item = (&str, String)> {
    static NAME: LazyLock<Option<Regex>> =
        LazyLock::new(|| Regex::new(r"(?-u)\b([A-Za-z])([A-Za-z]{2,11})\s([0-9]{1,6})\b").ok());
    NAME.iter().flat_map(move |name| name.captures_iter(text)).map(|found| {
        let (written, [initial, rest, number]) = found.extract();
        (written, format!("{}{rest} {number}", initial.to_uppercase()))
    })
}

pub fn act(id: &str, time: Time) -> String {
    format!("{}#{}", week(time), anchor(id))
}

/// The site as it stood after a step.
pub struct AsOf<'a> {
    pub(super) site: &'a Site<'a>,
    pub(super) step: i64,
    /// A list of a thousand parties is one figure.
    figure_links: RefCell<BTreeMap<Figure, Option<String>>>,
}

impl Site<'_> {
    pub(super) fn as_of(&self, step: i64) -> AsOf<'_> {
        AsOf { site: self, step, figure_links: RefCell::default() }
    }

    pub(super) fn present(&self) -> AsOf<'_> {
        self.as_of(i64::MAX)
    }

    /// The holders that have a page though no step has mentioned them.
    pub(super) fn permanent_holders(&self) -> Result<Vec<String>> {
        let book = self.game.rulebook()?;
        let fixed = book.classes.values().flat_map(|class| class.members.iter().cloned());
        Ok(fixed.chain([LOST_AND_FOUND.into()]).collect())
    }

    pub(super) fn has_page(&self, name: &str, by_step: i64) -> Result<bool> {
        let book = self.game.rulebook()?;
        let is_fixed = book.classes.values().any(|class| class.members.iter().any(|member| member == name));
        Ok(!name.is_empty()
            && (is_fixed || name == LOST_AND_FOUND || self.index.is_mentioned(name, by_step)?))
    }
}

impl AsOf<'_> {
    /// A name, with its page if it has one.
    pub fn named(&self, name: &str) -> Result<Value> {
        Ok(json!({ "text": name, "page": self.holder_link(name)? }))
    }

    /// For the filter `linked`: the page of each numbered holder that some texts name.
    pub fn links_in<'t>(&self, texts: impl IntoIterator<Item = &'t String>) -> Result<Map<String, Value>> {
        let mut links = Map::new();
        for (written, name) in texts.into_iter().flat_map(|text| numbered_names(text)).take(MOST_LINKS) {
            links.extend(self.holder_link(&name)?.map(|page| (written.into(), page.into())));
        }
        Ok(links)
    }
}

impl Surroundings for AsOf<'_> {
    fn holder_link(&self, name: &str) -> Result<Option<String>> {
        Ok(self.site.has_page(name, self.step)?.then(|| holder(name)))
    }

    fn figure_link(&self, figure: &Figure) -> Result<Option<String>> {
        Ok(match self.figure_links.borrow_mut().entry(figure.clone()) {
            Entry::Occupied(known) => known.get().clone(),
            Entry::Vacant(place) => place.insert(self.act_behind(figure)?).clone(),
        })
    }

    /// A past report may tell of a step that a ruling has since removed.
    fn act_link(&self, id: &str, time: Time) -> Result<Option<String>> {
        match id.strip_prefix("ruling ") {
            Some(number) => Ok(Some(ruling(number))),
            None => Ok(self.site.index.is_public(id, time)?.then(|| act(id, time))),
        }
    }

    fn picture(&self, picture: &Picture) -> Result<Value> {
        Ok(json!({ "svg": picture.svg() }))
    }
}
