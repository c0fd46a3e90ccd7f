//! Keeps a private contract to its own affairs and its own parties.

use super::Turn;
use crate::contract::{Asset, Attempt, Code, Place, Stop, refused};
use crate::game::book::{Installed, Owned, PLAIN_TYPES, Rulebook, is_built_in};
use crate::game::model::{Effect, Key, Space};
use crate::words::names::fold;
use anyhow::Result;
use std::rc::Rc;

const MOST_DECLARATIONS: usize = 500;
const MOST_DUTIES: usize = 50;
const MOST_REPORTS: usize = 3;
const MOST_PATTERN_BYTES: usize = 20_000;
/// Of classes and of words together.
const MOST_MEMBERS: usize = 2000;

impl Turn {
    /// Refuses private code that is too large, or that takes a name which means something to others.
    pub fn check_confined(&self, code: &Code) -> Attempt<()> {
        check_size(code)?;
        let (book, declared, id) = (self.ledger.rulebook()?, &code.declared, &code.source.id);
        let at = |place: &Place, stop| match stop {
            Stop::Refused(why) => refused!("{place}: {why}"),
            other => other,
        };
        let earlier = book.by_id(id).into_iter().flat_map(|running| &running.code.declared.classes);
        let own: Vec<&String> =
            earlier.flat_map(|class| &class.members).chain([&declared.heading.title]).collect();
        for class in &declared.classes {
            for member in class.members.iter().filter(|member| !own.contains(member)) {
                self.check_name(member, |class| class.by.id == *id).map_err(|stop| at(&class.place, stop))?;
                if let Some(taken) = self.ledger.find_exactly(&book, &fold(member))? {
                    return Err(refused!("{}: the name {taken} is taken", class.place));
                }
            }
        }
        for asset in &declared.assets {
            // Rule 103 will have a Lotto Ticket, though it has none yet.
            let will_have = |family: &&Rc<Owned<Asset>>| {
                family.by.id != *id && is_kind_to_come(&book, family, &asset.name)
            };
            let named = self
                .ledger
                .family_of(&asset.name)?
                .map(|named| named.family)
                .filter(|family| family.by.id != *id);
            if let Some(family) = named.as_ref().or(book.assets.iter().find(will_have)) {
                return Err(refused!("{}: {} is an asset of {}", asset.place, asset.name, family.by.title));
            }
        }
        check_types(&book, code)?;
        check_reports(&book, code)
    }

    /// Whether a contract may watch a change: to what it declares, or to itself or a party.
    pub fn is_own_affair(
        &self,
        contract: &Installed,
        Effect { key: Key(space, holder, name), .. }: &Effect,
    ) -> Result<bool> {
        let book = self.ledger.rulebook()?;
        let is_own = |by: &Installed| by.id == contract.id;
        Ok(!self.ledger.confines(contract)
            || *holder == contract.title
            || self.ledger.is(holder, &contract.parties())?
            || match space {
                Space::Switch => book.switches_named(name).iter().all(|switch| is_own(&switch.by)),
                Space::Asset => self.ledger.family_of(name)?.is_some_and(|named| is_own(&named.family.by)),
                _ => {
                    *name == contract.parties()
                        || book.classes.get(name).is_some_and(|class| is_own(&class.by))
                }
            })
    }

    /// If the rules' code has erred in a step where private code ran, the step stops, and the private code takes the blame.
    pub fn check_meddling(&self) -> Attempt<()> {
        let Some(private) = self.draft.private.borrow().clone() else { return Ok(()) };
        let book = self.ledger.rulebook()?;
        let is_rules =
            |(id, _): &(String, String)| book.by_id(id).is_some_and(|contract| contract.status.authority);
        let Some((_, error)) = self.draft.broken.borrow().iter().find(|broken| is_rules(broken)).cloned()
        else {
            return Ok(());
        };
        Err(Stop::Broken {
            contract: Some(private),
            error: format!("it set off an error in the rules: {error}"),
        })
    }

    /// Whether a contract that has erred in this step is to be suspended.
    pub fn is_to_blame(&self, id: &str) -> Result<bool> {
        let is_rules = self.ledger.rulebook()?.by_id(id).is_some_and(|contract| contract.status.authority);
        Ok(!is_rules || self.draft.private.borrow().is_none())
    }
}

fn is_kind_to_come(book: &Rulebook, family: &Owned<Asset>, asset: &str) -> bool {
    let is_of_class = family.kinds.as_ref().is_some_and(|kinds| book.has_class(kinds));
    is_of_class && family.kind_in(asset).is_some_and(|kind| kind != asset)
}

fn check_size(Code { declared, source, .. }: &Code) -> Attempt<()> {
    let things =
        [declared.classes.len(), declared.words.len(), declared.switches.len(), declared.assets.len()];
    let functions =
        [declared.actions.len(), declared.standing.len(), declared.listeners.len(), declared.offers.len()];
    let patterns = declared.actions.iter().flat_map(|verb| &verb.says).map(String::len);
    let members = declared.classes.iter().map(|class| class.members.len() + class.called.len());
    let words = declared.words.iter().map(|words| words.values.len() + words.aliases.len());
    let aliases = declared
        .assets
        .iter()
        .map(|asset| &asset.called)
        .chain(declared.switches.iter().map(|switch| &switch.called));
    for (count, most, what) in [
        (things.iter().chain(&functions).sum(), MOST_DECLARATIONS, "declarations"),
        (declared.duties.len() + declared.timers.len(), MOST_DUTIES, "duties and timers"),
        (declared.reports.len(), MOST_REPORTS, "reports"),
        (patterns.sum(), MOST_PATTERN_BYTES, "bytes of patterns"),
        (members.chain(words).chain(aliases.map(Vec::len)).sum(), MOST_MEMBERS, "members and words"),
    ] {
        if count > most {
            return Err(refused!(
                "a private contract has at most {most} {what}, and {} has {count}",
                source.id
            ));
        }
    }
    Ok(())
}

/// A slot's type can be a class, words or an asset, so one of these could hide another's.
fn check_types(book: &Rulebook, Code { declared, source, .. }: &Code) -> Attempt<()> {
    let classes = book.classes.values().map(|class| (&class.name, &class.by));
    let words = book.words.values().map(|words| (&words.name, &words.by));
    let taken = classes.chain(words).chain(book.assets.iter().map(|asset| (&asset.name, &asset.by)));
    let taken: Vec<_> = taken.filter(|(_, by)| by.id != source.id).collect();
    let classes = declared.classes.iter().map(|class| (&class.name, &class.place));
    let words = declared.words.iter().map(|words| (&words.name, &words.place));
    for (name, place) in
        classes.chain(words).chain(declared.assets.iter().map(|asset| (&asset.name, &asset.place)))
    {
        if let Some((_, by)) = taken.iter().find(|(other, _)| *other == name) {
            return Err(refused!("{place}: {} already has something called {name}", by.title));
        } else if is_built_in(name) || PLAIN_TYPES.contains(&name.as_str()) {
            return Err(refused!("{place}: \"{name}\" is built in"));
        }
    }
    Ok(())
}

/// Players know a report by its name or its office's.
fn check_reports(book: &Rulebook, code: &Code) -> Attempt<()> {
    let of_rules =
        book.reports.iter().filter(|report| report.by.status.authority && report.by.id != code.source.id);
    for theirs in of_rules {
        let is_theirs =
            |name: &&String| [&theirs.name, &theirs.office].map(|own| fold(own)).contains(&fold(name));
        for report in &code.declared.reports {
            if let Some(name) = [&report.name, &report.office].into_iter().find(is_theirs) {
                return Err(refused!(
                    "{}: {name} already names a report of {}",
                    report.place,
                    theirs.by.title
                ));
            }
        }
    }
    Ok(())
}
