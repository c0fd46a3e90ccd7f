//! What all the installed contracts declare, gathered for look-up.

mod assets;
mod classes;
mod openness;
mod remit;
mod switches;
mod validation;
mod verbs;
mod ways;

pub use assets::{Named, kind_for};
pub use classes::{CONTRACT, HOLDER, PARTY_TO, PERSON, is_built_in};
pub use openness::Openness;
pub use remit::Remit;
pub use switches::{LIST_OF, PLAIN_TYPES, one_of};
pub use validation::check_names;
pub use verbs::{Verbs, check_form, flip_narrowing};
pub use ways::{is_by_announcement, terms_of};

use crate::contract::{
    Asset, Class, Code, Duty, Listener, Offer, Override, Place, Report, StandingCondition, Switch, Words,
};
use crate::game::model::ContractStatus;
use crate::reading::model::Lesson;
use crate::reading::model::Reader;
use crate::words::names::{fold, folds_to};
use foldhash::HashMap;
use serde_json::Value;
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Debug)]
pub struct Installed {
    pub id: String,
    /// The holder that stands for it.
    pub title: String,
    pub code: Rc<Code>,
    pub status: ContractStatus,
}

/// A declaration, with the contract that made it.
#[derive(Debug)]
pub struct Owned<T> {
    pub by: Rc<Installed>,
    /// The sister nomic that this copy of it is for.
    pub nomic: Option<String>,
    declared: T,
}

impl<T> std::ops::Deref for Owned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.declared
    }
}

/// The name of the row of each taught wording.
pub const LESSON: &str = "lesson";

/// The name of the row of each repealed rule that code follows.
pub const REPEALED: &str = "repealed";

/// The nomics, the contracts, the lessons and the repealed rules.
type Rows = (Value, Vec<(String, Value)>, Vec<(String, Value)>, Vec<(String, Value)>);

pub struct Rulebook {
    /// Those that it was built from.
    pub rows: Rows,
    pub nomics: Vec<String>,
    /// The oldest first.
    pub lessons: Vec<Lesson>,
    pub contracts: Vec<Rc<Installed>>,
    pub classes: BTreeMap<String, Owned<Class>>,
    /// Each folded word for a class, with the class.
    pub class_nouns: Vec<(String, String)>,
    words_by_class: HashMap<String, Vec<String>>,
    /// The fixed members of classes, by folded name.
    pub fixed_holders: BTreeMap<String, String>,
    pub words: BTreeMap<String, Owned<Words>>,
    pub switches: Vec<Rc<Owned<Switch>>>,
    switches_by_name: HashMap<String, Vec<Rc<Owned<Switch>>>>,
    pub assets: Vec<Rc<Owned<Asset>>>,
    /// The folded words of each name for a family, in the order of `assets`.
    pub asset_labels: Vec<(Rc<Owned<Asset>>, Vec<String>)>,
    pub actions: Verbs,
    pub instructions: Verbs,
    /// Duties and timers, by "contract/name".
    pub duties: BTreeMap<String, Owned<Duty>>,
    pub standing: Vec<Owned<StandingCondition>>,
    pub listeners: Vec<Owned<Listener>>,
    /// By "contract.name".
    pub offers: BTreeMap<String, Owned<Offer>>,
    pub reports: Vec<Owned<Report>>,
    /// The one that prevails comes first.
    pub overrides: Vec<Owned<Override>>,
}

impl Installed {
    /// The assets and public switches that a text declares, of which no `text.md` or report of its own tells.
    pub fn kept_by_text(&self) -> Vec<&str> {
        let declared = &self.code.declared;
        let switches =
            declared.switches.iter().filter(|own| !own.private && !own.internal).map(|own| &*own.name);
        let names = declared.assets.iter().map(|asset| &*asset.name).chain(switches);
        names.filter(|_| self.status.from_text).collect()
    }

    /// The class of its parties.
    pub fn parties(&self) -> String {
        format!("{PARTY_TO}{}", self.title)
    }
}

impl Rulebook {
    pub fn gather(
        rows: Rows,
        nomics: Vec<String>,
        contracts: Vec<Rc<Installed>>,
        reader: &'static dyn Reader,
    ) -> Self {
        let (classes, class_nouns, fixed_holders, words, switches, switches_by_name) = Default::default();
        let (assets, duties, standing, listeners, offers, reports, overrides) = Default::default();
        let mut lessons: Vec<Lesson> =
            rows.2.iter().filter_map(|(_, lesson)| serde_json::from_value(lesson.clone()).ok()).collect();
        lessons.sort_by_key(|lesson| lesson.number);
        let (actions, instructions) = (Verbs::new(reader), Verbs::new(reader));
        #[rustfmt::skip]
        let mut book = Self {
            rows, nomics, lessons, contracts: contracts.clone(), classes, class_nouns, fixed_holders, words, switches,
            switches_by_name, assets, actions, instructions, duties, standing, listeners, offers, reports, overrides,
            words_by_class: HashMap::default(), asset_labels: Vec::new(),
        };
        contracts.iter().for_each(|by| book.add_classes(by));
        book.index_classes();
        for by in &contracts {
            book.add_switches(by);
            book.add_assets(by);
            book.add_behaviour(by);
        }
        // Where a word could mean two things, the rules come before any private contract.
        book.assets.sort_by_key(|family| !family.by.status.authority);
        book.index_assets();
        book.switches_by_name
            .values_mut()
            .for_each(|named| named.sort_by_key(|switch| !switch.by.status.authority));
        book.standing.sort_by_key(|standing| standing.order);
        book.listeners.sort_by_key(|listener| listener.order);
        book.overrides
            .sort_by_key(|overriding| std::cmp::Reverse((overriding.order, overriding.by.status.rank)));
        book
    }

    /// One copy for the home nomic, and one for each sister nomic if it is `per_nomic`.
    fn copies(&self, per_nomic: bool) -> Vec<Option<String>> {
        let sisters = self.nomics.iter().skip(1).filter(|_| per_nomic).cloned().map(Some);
        [None].into_iter().chain(sisters).collect()
    }

    fn add_classes(&mut self, by: &Rc<Installed>) {
        for class in &by.code.declared.classes {
            self.fixed_holders.extend(class.members.iter().map(|member| (fold(member), member.clone())));
            for nomic in self.copies(class.per_nomic) {
                let mut declared = class.clone();
                rename(&mut declared.name, &mut declared.called, &nomic);
                self.classes.insert(declared.name.clone(), Owned { by: by.clone(), nomic, declared });
            }
        }
        self.words.extend(by.code.declared.words.iter().map(|words| (words.name.clone(), owned(by, words))));
    }

    fn add_switches(&mut self, by: &Rc<Installed>) {
        for switch in &by.code.declared.switches {
            for nomic in self.copies(switch.per_nomic) {
                let mut declared = switch.clone();
                rename(&mut declared.name, &mut declared.called, &nomic);
                for class in declared.of.iter_mut().chain(&mut declared.type_name) {
                    self.localise(class, &nomic);
                }
                let switch = Rc::new(Owned { by: by.clone(), nomic, declared });
                for name in [&switch.name].into_iter().chain(&switch.called) {
                    self.switches_by_name.entry(fold(name)).or_default().push(switch.clone());
                }
                self.switches.push(switch);
            }
        }
    }

    fn add_assets(&mut self, by: &Rc<Installed>) {
        for asset in &by.code.declared.assets {
            for nomic in self.copies(asset.per_nomic) {
                let mut declared = asset.clone();
                if declared.kinds.is_some() {
                    let format = declared.format.get_or_insert_with(|| format!("{{}} {}", asset.name));
                    rename(format, &mut [], &nomic);
                }
                rename(&mut declared.name, &mut declared.called, &nomic);
                declared.owners.iter_mut().flatten().for_each(|class| self.localise(class, &nomic));
                self.assets.push(Rc::new(Owned { by: by.clone(), nomic, declared }));
            }
        }
    }

    fn add_behaviour(&mut self, by: &Rc<Installed>) {
        let declared = &by.code.declared;
        declared.actions.iter().for_each(|verb| self.actions.add(owned(by, verb)));
        declared.instructions.iter().for_each(|verb| self.instructions.add(owned(by, verb)));
        let repealed = &self.rows.3;
        let is_in_force = |place: &Place| repealed_among(repealed, by, place).is_none();
        // A timer finishes what began under the rule.
        for duty in declared.duties.iter().filter(|duty| is_in_force(&duty.place)).chain(&declared.timers) {
            self.duties.insert(format!("{}/{}", by.id, duty.name), owned(by, duty));
        }
        self.standing.extend(declared.standing.iter().map(|standing| owned(by, standing)));
        let listeners = declared.listeners.iter().filter(|listener| is_in_force(&listener.place));
        self.listeners.extend(listeners.map(|listener| owned(by, listener)));
        let overrides = declared.overrides.iter().filter(|overriding| is_in_force(&overriding.place));
        let is_heeded = by.status.authority && by.status.suspended.is_none();
        self.overrides.extend(overrides.filter(|_| is_heeded).map(|overriding| owned(by, overriding)));
        let stands_for = declared.heading.stands_for.iter().filter(|_| by.status.authority);
        for id in stands_for.chain([&by.id]) {
            let offers = declared.offers.iter();
            self.offers.extend(offers.map(|offer| (format!("{id}.{}", offer.name), owned(by, offer))));
        }
        let report = |report: &Report| Report {
            weekly: report.weekly && !report.draft && is_in_force(&report.place),
            ratifies: report.ratifies && !report.draft,
            ..report.clone()
        };
        self.reports.extend(declared.reports.iter().map(|declared| owned(by, &report(declared))));
    }

    /// The title of the rule that a declaration follows, if that has been repealed.
    pub fn repealed_rule<'a>(&self, by: &'a Installed, place: &Place) -> Option<&'a str> {
        repealed_among(&self.rows.3, by, place)
    }

    fn localise(&self, class: &mut String, nomic: &Option<String>) {
        if self.classes.get(class).is_some_and(|class| class.per_nomic) {
            rename(class, &mut [], nomic);
        }
    }

    pub fn hears_talk(&self) -> bool {
        self.contracts.iter().any(|by| by.status.authority && by.code.declared.heading.hears_talk)
    }

    pub fn home(&self) -> &str {
        self.nomics.first().map_or("", String::as_str)
    }

    /// "Citizenship in B" for a sister nomic, and "Citizenship" for the home one.
    pub fn within(&self, name: &str, nomic: &str) -> String {
        if nomic == self.home() { name.into() } else { format!("{name} in {nomic}") }
    }

    /// Parts a closing "in B" from a name, and folds the rest.
    pub fn split_nomic(&self, name: &str) -> (String, Option<&str>) {
        let folded = fold(name);
        let (bare, nomic) = self.without_nomic(&folded);
        (bare.into(), nomic)
    }

    pub fn without_nomic<'a>(&self, folded: &'a str) -> (&'a str, Option<&str>) {
        let split = |nomic: &String| folded.strip_suffix(&fold(nomic))?.strip_suffix(" in ");
        let found = self.nomics.iter().find_map(|nomic| Some((split(nomic)?, Some(nomic.as_str()))));
        found.unwrap_or((folded, None))
    }

    pub fn by_id(&self, id: &str) -> Option<&Rc<Installed>> {
        self.contracts.iter().find(|contract| contract.id == id)
    }

    pub fn contract(&self, id_or_title: &str) -> Option<&Rc<Installed>> {
        self.by_id(id_or_title).or_else(|| {
            let name = fold(id_or_title);
            self.contracts
                .iter()
                .find(|contract| folds_to(&contract.title, &name) || folds_to(&contract.id, &name))
        })
    }

    /// The contract that meets a need: the one named, or one of the rules' that stands for it.
    pub fn needed(&self, name: &str) -> Option<&Rc<Installed>> {
        let stands_in =
            |contract: &&Rc<Installed>| contract.status.authority && contract.code.serves_as(name);
        self.contract(name).or_else(|| self.contracts.iter().find(stands_in))
    }

    pub fn report(&self, name: &str) -> Option<&Owned<Report>> {
        let name = fold(name);
        let by_name = self.reports.iter().find(|report| fold(&report.name) == name);
        by_name.or_else(|| {
            self.reports
                .iter()
                .filter(|report| fold(&report.office) == name)
                .min_by_key(|report| report.draft)
        })
    }

    /// The switches of that name, one for each class that has one.
    pub fn switches_named(&self, name: &str) -> &[Rc<Owned<Switch>>] {
        self.switches_by_name.get(&fold(name)).map_or(&[], Vec::as_slice)
    }
}

/// Those of the rules if there are any, and otherwise all.
pub fn foremost<T>(found: impl IntoIterator<Item = (bool, T)>) -> Vec<T> {
    let (rules, private): (Vec<_>, Vec<_>) = found.into_iter().partition(|(has_authority, _)| *has_authority);
    if rules.is_empty() { private } else { rules }.into_iter().map(|(_, one)| one).collect()
}

impl<T> Owned<T> {
    /// A name of this copy without its "in B".
    pub fn base<'a>(&self, name: &'a str) -> &'a str {
        let bare =
            self.nomic.as_ref().and_then(|nomic| name.strip_suffix(nomic.as_str())?.strip_suffix(" in "));
        bare.unwrap_or(name)
    }
}

fn owned<T: Clone>(by: &Rc<Installed>, declared: &T) -> Owned<T> {
    Owned { by: by.clone(), nomic: None, declared: declared.clone() }
}

fn repealed_among<'a>(repealed: &[(String, Value)], by: &'a Installed, place: &Place) -> Option<&'a str> {
    by.code.declared.rule_followed(place).filter(|rule| repealed.iter().any(|(title, _)| title == rule))
}

fn rename(name: &mut String, called: &mut [String], nomic: &Option<String>) {
    if let Some(nomic) = nomic {
        called.iter_mut().chain([name]).for_each(|name| *name += &format!(" in {nomic}"));
    }
}
