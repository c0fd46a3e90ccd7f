//! Brings the index up to date with the game's steps, and finds which pages they touch.

use super::{CHANCE, INTENT, Index, draws_in, intent_of, intent_subject};
use crate::clerk::Books;
use crate::game::{Audience, CONTRACT, Effect, Key, Rulebook, Space, Step, StepKind};
use crate::site::{digest, entries};
use crate::store::steps;
use crate::words::time::{self, Period, Time};
use anyhow::Result;
use serde_json::json;
use std::collections::{BTreeMap, BTreeSet};

const ADD_CHANGE: &str = "REPLACE INTO change VALUES (?, ?, ?, ?, ?)";

#[derive(Default)]
pub struct Changed {
    pub everything: bool,
    pub steps: bool,
    /// The time from which a replay has rewritten history.
    pub replayed_from: Option<Time>,
    pub weeks: BTreeSet<Time>,
    /// Each subject, with the first place in its history that changed.
    pub histories: BTreeMap<String, i64>,
    /// The holder and name of each row whose readers are already in `holders`.
    rows: BTreeSet<(String, String)>,
    /// Those whose switches or assets may have changed, even by a step that is not public.
    pub holders: BTreeSet<String>,
    pub classes: BTreeSet<String>,
    /// The entries of public posts.
    pub messages: BTreeSet<i64>,
    /// By number.
    pub intents: BTreeSet<String>,
}

impl Index {
    pub fn catch_up(&self, books: &Books, changed: &mut Changed) -> Result<()> {
        let last = self.rewind(books, changed)?;
        steps::each_after(books.store(), last, |number, step| self.add(books, number, step, changed))?;
        changed
            .intents
            .extend(changed.histories.keys().filter_map(|subject| intent_of(subject)).map(String::from));
        self.add_former_draws(books)
    }

    /// Forgets the steps that the game no longer has, which are always the latest. Gives the last that stands.
    fn rewind(&self, books: &Books, changed: &mut Changed) -> Result<i64> {
        let mut last = 0;
        let mut select = self.0.prepare("SELECT number, time, digest FROM step ORDER BY number DESC")?;
        for row in select.query_map([], |row| <(i64, i64, String)>::try_from(row))? {
            let (number, time, digest) = row?;
            if steps::numbered(books.store(), number)?.is_some_and(|step| digest_of(&step) == digest) {
                last = number;
                break;
            }
            changed.steps = true;
            changed.replayed_from = Some(time::from_seconds(time));
            changed.weeks.insert(Period::Week.start(time::from_seconds(time)));
        }
        for (subject, place) in
            self.pairs::<String, i64>("DELETE FROM mention WHERE step > ? RETURNING subject, place", [last])?
        {
            changed.histories.entry(subject).and_modify(|first| *first = place.min(*first)).or_insert(place);
        }
        changed.holders.extend(self.column("DELETE FROM change WHERE step > ? RETURNING holder", [last])?);
        if changed.steps {
            changed.holders.extend(self.column("SELECT DISTINCT reader FROM source", [])?);
            let messages =
                self.column::<Option<i64>>("DELETE FROM step WHERE number > ? RETURNING message", [last])?;
            changed.messages.extend(messages.into_iter().flatten());
        }
        Ok(last)
    }

    fn add(&self, books: &Books, number: i64, step: Step, changed: &mut Changed) -> Result<()> {
        let (book, digest) = (books.game().rulebook()?, digest_of(&step));
        changed.steps = true;
        self.add_changes(&book, number, &step, changed)?;
        let (id, time) = (step.id.clone(), step.time);
        let shown = entries::shown(step);
        let message = shown.as_ref().filter(|step| step.kind == StepKind::Act).and_then(|step| step.entry);
        let id = shown.as_ref().map_or(&id, |step| &step.id);
        let row = (number, id.as_str(), time.timestamp(), shown.is_some(), digest, message);
        self.run("INSERT INTO step VALUES (?, ?, ?, ?, ?, ?)", row)?;
        let Some(step) = &shown else { return Ok(()) };
        changed.messages.extend(message);
        changed.weeks.insert(Period::Week.start(time));
        self.add_seeds(step)?;
        for subject in subjects(&book, step) {
            let place = self.length(&subject)?;
            self.run("INSERT INTO mention VALUES (?, ?, ?)", (&subject, place, number))?;
            changed.histories.entry(subject).or_insert(place);
        }
        Ok(())
    }

    /// Even a step that is not public may change what pages show.
    fn add_changes(&self, book: &Rulebook, number: i64, step: &Step, changed: &mut Changed) -> Result<()> {
        for effect in &step.effects {
            let (holder, name) = (&effect.key.1, &effect.key.2);
            if !changed.everything {
                for name in [name.clone()].into_iter().chain(families(book, &effect.key)) {
                    if changed.rows.insert((holder.clone(), name.clone())) {
                        let readers = "SELECT reader FROM source WHERE holder IN (?, '') AND name IN (?, '')";
                        changed.holders.extend(self.column(readers, [holder, &name])?);
                    }
                }
            }
            if let Some((holder, name)) =
                figure_of(&effect.key).filter(|_| effect.audience != Audience::Holder)
            {
                for name in [name.to_owned()].into_iter().chain(families(book, &effect.key)) {
                    self.run(ADD_CHANGE, (holder, &name, number, &step.actor, !effect.after.is_null()))?;
                }
            }
            match effect.key.0 {
                Space::Switch | Space::Asset | Space::Timer if effect.audience != Audience::Holder => {
                    changed.holders.insert(holder.clone());
                }
                Space::Member => {
                    changed.classes.insert(name.clone());
                    changed.holders.insert(holder.clone());
                }
                Space::Intent => drop(changed.intents.insert(holder.clone())),
                Space::Contract if effect.before.is_null() => {
                    if let Some(contract) = book.contract(holder) {
                        self.run(ADD_CHANGE, (&contract.title, CONTRACT, number, &step.actor, true))?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}

/// Those in whose histories a public step belongs.
fn subjects(book: &Rulebook, step: &Step) -> BTreeSet<String> {
    let of_effect = |effect: &Effect| {
        let Key(space, holder, name) = &effect.key;
        match space {
            Space::Switch | Space::Asset if effect.audience == Audience::All => Some(holder.clone()),
            Space::Member => Some(holder.clone()),
            // A ballot changes nothing public, but belongs in its proposal's history.
            Space::Thread if !name.starts_with('#') => Some(name.clone()),
            Space::Name => effect.after.as_str().map(String::from),
            Space::Contract => book.contract(holder).map(|contract| contract.title.clone()),
            Space::Intent | Space::Response | Space::Open => Some(intent_subject(holder)),
            _ => None,
        }
    };
    let chance = draws_in(step).next().map(|_| CHANCE.into());
    step.effects.iter().filter_map(of_effect).chain(step.actor.clone()).chain(chance).collect()
}

/// The holder and name by which a figure knows a row, if one can.
pub fn figure_of(key: &Key) -> Option<(&str, &str)> {
    match key.0 {
        Space::Switch | Space::Asset | Space::Member => Some((&key.1, &key.2)),
        Space::Intent | Space::Response => Some((&key.1, INTENT)),
        _ => key.entry_of(),
    }
}

/// A figure or a source may name an asset's whole family.
fn families(book: &Rulebook, Key(space, _, name): &Key) -> Vec<String> {
    let families =
        book.assets.iter().filter(|family| *space == Space::Asset && family.kind_in(name).is_some());
    families.map(|family| family.name.clone()).collect()
}

fn digest_of(step: &Step) -> String {
    digest(&json!([step.id, step.time, step.text, step.outcome])).chars().take(16).collect()
}
