//! Decides what each column of a table is for, and what its names are.

use super::names::Role;
use super::terms::{Common, Term, Thing, Topic, common, is_among};
use super::values::Kind;
use super::{Reader, Section};
use crate::contract::Asset;
use crate::game::{OFFICE, Opening, Owned, PERSON};
use crate::offices::reports::cells;
use crate::offices::reports::layout::{Table, unmarked};
use crate::words::names::{fold, listed};
use anyhow::Result;
use std::rc::Rc;

/// What a column is used for.
#[derive(Clone, Debug)]
pub enum Job {
    Key,
    Thing(Thing),
    /// "Active", with a yes or a no below it.
    Either(Thing, [String; 2]),
    /// Each cell is a topic, such as "Inactive" or "Contract".
    Status,
    /// The contract may keep the text as well.
    Addresses(Option<Thing>),
    Aliases,
    /// The asset that the row's count is of.
    Kind,
    Count,
    Lots,
    /// How many of the kind that the person in its heading has to eir name.
    KindOf(Rc<Owned<Asset>>, String),
    Total,
    Rank,
    Unused,
}

pub struct Plan {
    pub key: usize,
    pub jobs: Vec<Job>,
    pub topic: Topic,
    pub role: Role,
    /// Whether the key's heading says that it holds names.
    pub is_sure: bool,
    /// What is not understood of that heading.
    pub aside: Option<String>,
}

impl Plan {
    pub fn things(&self) -> impl Iterator<Item = &Thing> {
        self.jobs.iter().filter_map(|job| {
            if let Job::Thing(thing) | Job::Either(thing, _) = job { Some(thing) } else { None }
        })
    }

    pub fn place(&self, wanted: fn(&Job) -> bool) -> Option<usize> {
        self.jobs.iter().position(wanted)
    }
}

impl Reader<'_> {
    /// An error says why the table is of no use.
    pub(super) fn plan(&self, table: &Table, section: &Section) -> Result<Result<Plan, String>> {
        let thing = section.thing();
        let family = if let Some(Thing::Family(family)) = thing { Some(family) } else { None };
        let mut terms = Vec::new();
        for heading in &table.header {
            let bare = unmarked(heading).0;
            let term = match self.terms.column(&bare, family)? {
                // What is in brackets may narrow the names, but it may make a figure another one.
                Term::Unknown if let Some((noun, _)) = bare.split_once('(') => {
                    match self.terms.column(noun.trim(), None)? {
                        Term::Thing(_) => Term::Unknown,
                        term => term,
                    }
                }
                term => term,
            };
            terms.push(term);
        }
        let Some((key, is_sure)) = key_column(table, &terms) else { return unkept(table) };
        let is_dated = |column: usize| {
            table.column(column).next().is_some()
                && table.column(column).all(|cell| cells::date_in(cell).is_some())
        };
        if (0..key).any(is_dated) {
            return Ok(Err("a table of events".into()));
        }
        let mut own =
            if let Some(Term::Holders(topic)) = terms.get(key) { topic.clone() } else { Topic::default() };
        let heading = table.header.get(key).map_or("", String::as_str);
        let mut aside = None;
        if let Some([noun, inside]) =
            parts!(r"^(.+?) *\((.+)\)$", heading).filter(|_| self.terms.declared(heading).is_none())
        {
            let switch = self
                .terms
                .declared(&format!("{noun}(*)"))
                .and_then(|name| self.terms.switches_called(name).pop());
            match (switch, inside.parse::<u64>()) {
                (Some(switch), Ok(value)) => own.values.push((switch, value.to_string())),
                _ if inside == "s" || own.names_holders() && !own.values.is_empty() => {}
                _ => aside = Some(format!("what \"({inside})\" says of the names below it")),
            }
        }
        // "Former players" and "Contracts" say more than the "Player" below them.
        let class = section
            .topic
            .class
            .clone()
            .filter(|_| own.class.as_ref().is_none_or(|class| self.terms.are_persons(class)));
        let mut topic = own.within(&section.topic);
        topic.class = class.filter(|class| !self.terms.are_persons(class) || class == PERSON).or(topic.class);
        // A case or a proposal is more than its switches, so its own contract reads it.
        let class = topic
            .class
            .as_ref()
            .filter(|class| *class != OFFICE && !self.terms.are_persons(class))
            .and_then(|class| self.terms.book.classes.get(class));
        if class.is_some_and(|class| {
            self.terms
                .book
                .listeners
                .iter()
                .any(|listener| listener.event == Opening::ITEM && listener.by.id == class.by.id)
        }) {
            return unkept(table);
        }
        let mut jobs = Vec::new();
        for (column, term) in terms.iter().enumerate() {
            jobs.push(if column == key { Job::Key } else { self.job(table, column, term, &topic, thing)? });
        }
        let mut plan = Plan { key, jobs, role: Role::Known, topic, is_sure, aside };
        if let Some(family) = family {
            self.settle_kinds(&mut plan, table, family)?;
        }
        self.settle_counts(&mut plan, thing);
        let is_counted = plan.things().any(Thing::is_counted);
        let is_of_events =
            |heading: &String| is_among(&fold(heading), &["reason", "event", "cause", "why", "when"]);
        if is_counted
            && !section.topic.names_holders()
            && section.topic.thing.is_none()
            && table.header.iter().any(is_of_events)
        {
            return Ok(Err("a table of events".into()));
        } else if section.is_foreign
            && plan.things().any(|thing| thing.is_counted() && self.plainly_listed.contains(thing.name()))
        {
            return Ok(Err(format!("a second table of {}, which may count something else", headed(table))));
        }
        let names: Vec<String> = plan.things().map(|thing| thing.name().into()).collect();
        for job in &mut plan.jobs {
            // Either of two columns for one thing could be the present one.
            if matches!(job, Job::Thing(thing) if names.iter().filter(|name| *name == thing.name()).count() > 1)
            {
                *job = Job::Unused;
            }
        }
        self.settle_role(plan, table, section)
    }

    /// Says what the table's names are: the roster, players by presumption, or only those known already.
    fn settle_role(&self, mut plan: Plan, table: &Table, section: &Section) -> Result<Result<Plan, String>> {
        let (thing, key) = (section.thing(), plan.key);
        let has_addresses = plan.place(|job| matches!(job, Job::Addresses(_))).is_some();
        let has_holdings = plan.place(|job| matches!(job, Job::Lots | Job::Kind | Job::KindOf(..))).is_some();
        let is_said = section.topic.names_holders() && section.is_plain;
        let is_rosters = |thing: &Thing| Some(thing.keeper()) == self.roster_keeper.as_deref();
        let has_activity =
            !plan.topic.values.is_empty() || plan.place(|job| matches!(job, Job::Status)).is_some();
        if plan.things().next().is_none() && !has_addresses && !has_holdings && !is_said && !has_activity {
            return unkept(table);
        }
        let role = self.role_of(&plan.topic, plan.things().next().or(thing.filter(|_| has_holdings)));
        let is_all_rosters = plan.things().all(is_rosters);
        plan.role = match role {
            _ if !plan.is_sure && !is_said => Role::Known,
            Role::Known if has_holdings => Role::Presumed,
            Role::Presumed if has_holdings || !is_all_rosters => Role::Presumed,
            Role::Presumed if is_said || has_activity => Role::Player,
            Role::Presumed if section.is_plain || has_addresses && !section.is_foreign => Role::Contact,
            Role::Presumed if has_addresses => Role::Person,
            Role::Presumed => Role::Known,
            Role::Known if has_activity => Role::Player,
            role => role,
        };
        let is_activity = |thing: &Thing| {
            is_rosters(thing)
                && matches!(thing, Thing::Switch(switch) if self.terms.value_of(switch, "active").is_some())
        };
        if matches!(plan.role, Role::Contact | Role::Known) && plan.is_sure && plan.things().any(is_activity)
        {
            plan.role = Role::Player;
        }
        let is_anyone_known =
            table.column(key).any(|cell| self.known(&unmarked(cell).0).is_ok_and(|known| known.is_some()));
        let is_only_addresses = plan.things().next().is_none() && !section.topic.is_addresses;
        if plan.role == Role::Known && (!is_anyone_known || is_only_addresses && section.is_foreign) {
            return Ok(Err(format!(
                "a table of {}, whose names are not said to be the game's",
                headed(table)
            )));
        }
        Ok(Ok(plan))
    }

    fn job(
        &self,
        table: &Table,
        column: usize,
        term: &Term,
        topic: &Topic,
        thing: Option<&Thing>,
    ) -> Result<Job> {
        let heading = unmarked(table.header.get(column).map_or("", String::as_str)).0;
        let filled =
            || table.column(column).map(|cell| unmarked(cell).0).filter(|cell| !cells::is_nothing(cell));
        let are_numbers = filled().all(|cell| cells::count(&cell).is_some());
        let is_signed = filled().any(|cell| cell.starts_with('+') && cells::is_number(&cell));
        let class = topic.class.as_deref();
        Ok(match term {
            _ if is_signed => Job::Unused,
            Term::Thing(thing) if common(&heading) == Some(Common::Address) => {
                Job::Addresses(Some(thing.clone()))
            }
            Term::Thing(Thing::Switch(first)) => {
                let named = self.terms.switches_called(&first.name).into_iter();
                let mut fitting =
                    named.filter(|switch| class.is_none_or(|class| self.terms.fits(switch, class)));
                fitting.next().map_or(Job::Unused, |switch| Job::Thing(Thing::Switch(switch)))
            }
            // One number under a family's name is how many there are, unless it could be a kind.
            Term::Thing(Thing::Family(family)) if are_numbers => {
                let is_list =
                    filled().any(|cell| cell.contains([' ', ','])) && self.kind("1", Some(family))?.is_some();
                if is_list { Job::Thing(Thing::Family(family.clone())) } else { Job::Count }
            }
            Term::Thing(thing) => Job::Thing(thing.clone()),
            Term::Holders(Topic { values, class: None, .. }) if let [(switch, value)] = values.as_slice() => {
                let all = switch.values.as_ref().or(self
                    .terms
                    .book
                    .words
                    .get(switch.value_type())
                    .map(|words| &words.values));
                match all.map(|all| all.iter().filter(|other| *other != value).collect::<Vec<_>>()).as_deref()
                {
                    Some([other]) if filled().all(|cell| cells::flag(&cell).is_some()) => {
                        Job::Either(Thing::Switch(switch.clone()), [(*other).clone(), value.clone()])
                    }
                    _ => Job::Unused,
                }
            }
            Term::Common(Common::Address) => Job::Addresses(None),
            Term::Common(Common::Aliases) => Job::Aliases,
            Term::Common(Common::Status | Common::Kind) | Term::Unknown
                if filled().next().is_some()
                    && (heading.len() < 3 || !matches!(term, Term::Unknown))
                    && filled().all(|cell| self.status(&cell).is_ok_and(|topic| topic.is_some())) =>
            {
                Job::Status
            }
            Term::Common(Common::Kind) => Job::Kind,
            Term::Common(Common::Count) if heading == "#" && column == 0 => Job::Rank,
            Term::Common(Common::Count) => Job::Count,
            Term::Common(Common::Holdings) if are_numbers && !matches!(thing, Some(Thing::Family(_))) => {
                Job::Count
            }
            Term::Common(Common::Holdings) => Job::Lots,
            Term::Common(Common::Total) => Job::Total,
            Term::Common(Common::Rank) => Job::Rank,
            _ => Job::Unused,
        })
    }

    /// In a matrix of owners and kinds, where each person has a kind, a heading may be a name that is new.
    fn settle_kinds(&self, plan: &mut Plan, table: &Table, family: &Rc<Owned<Asset>>) -> Result<()> {
        let is_owner = |heading: &String| table.column(plan.key).any(|name| fold(name) == fold(heading));
        let owners = table.header.iter().filter(|heading| is_owner(heading)).count();
        if owners * 3 < table.header.len() {
            return Ok(());
        }
        for (job, heading) in plan.jobs.iter_mut().zip(&table.header) {
            if let (Job::Unused, Some((family, Kind::Person(name)))) =
                (&job, self.kind(heading, Some(family))?)
            {
                *job = Job::KindOf(family, name);
            }
        }
        Ok(())
    }

    /// A column such as "Balance" is of the section's thing, or of the row's kind, or else it is a total.
    fn settle_counts(&self, plan: &mut Plan, thing: Option<&Thing>) {
        let counts = plan.jobs.iter().filter(|job| matches!(job, Job::Count)).count();
        let has_kind = plan.place(|job| matches!(job, Job::Kind)).is_some();
        let has_holdings = plan.things().any(|thing| !matches!(thing, Thing::Switch(_)))
            || plan.place(|job| matches!(job, Job::Lots | Job::KindOf(..))).is_some();
        let is_given = thing.is_some_and(|thing| plan.things().any(|own| own.name() == thing.name()));
        let single = thing.filter(|thing| {
            thing.is_counted() && !matches!(thing, Thing::Family(_)) && !is_given && !has_holdings
        });
        for job in &mut plan.jobs {
            *job = match (&job, single) {
                (Job::Kind | Job::Count, _) if has_kind && counts == 1 => continue,
                (Job::Count, Some(thing)) if counts == 1 => Job::Thing(thing.clone()),
                (Job::Total, Some(thing)) if counts == 0 => Job::Thing(thing.clone()),
                (Job::Count, _) if has_holdings && !is_given && counts == 1 => Job::Total,
                (Job::Total, _) if has_holdings => continue,
                (Job::Kind | Job::Count | Job::Total, _) => Job::Unused,
                _ => continue,
            };
        }
    }

    /// What a cell such as "Inactive" says, itself or by the legend.
    pub(super) fn status(&self, cell: &str) -> Result<Option<Topic>> {
        let meanings = self.layout.legend.meanings(cell).iter().map(|(_, meaning)| meaning.as_str());
        for words in [cell].into_iter().chain(meanings) {
            if let Some(topic) =
                self.terms.topic(words)?.filter(|topic| topic.names_holders() && topic.thing.is_none())
            {
                return Ok(Some(topic));
            }
        }
        Ok(None)
    }
}

/// The column that names the rows, and whether its heading says so.
fn key_column(table: &Table, terms: &[Term]) -> Option<(usize, bool)> {
    let has_names = |column: &usize| {
        table.column(*column).filter(|cell| cells::is_cell_name(cell)).count() * 2
            > table.column(*column).count()
    };
    let mut wordy = (0..terms.len())
        .filter(has_names)
        .filter(|column| table.column(*column).any(|cell| cell.chars().count() > 1) || table.rows.len() == 1);
    let is_class =
        |column: &usize| matches!(terms.get(*column), Some(Term::Holders(Topic { class: Some(_), .. })));
    let is_name = |column: &usize| {
        table
            .header
            .get(*column)
            .is_some_and(|heading| common(heading) == Some(Common::Name) || heading.is_empty())
            || matches!(terms.get(*column), Some(Term::Common(Common::Name) | Term::Holders(_)))
    };
    let sure =
        wordy.clone().find(|column| is_class(column) || is_name(column)).or((0..terms.len()).find(is_class));
    let key =
        sure.or_else(|| wordy.next().filter(|column| matches!(terms.get(*column), Some(Term::Unknown))))?;
    Some((key, sure.is_some()))
}

fn unkept(table: &Table) -> Result<Result<Plan, String>> {
    Ok(Err(format!("a table of {}, which the game does not keep", headed(table))))
}

/// A table's columns, for a remark on it.
pub fn headed(table: &Table) -> String {
    listed(
        &table
            .header
            .iter()
            .filter(|heading| !heading.is_empty())
            .map(|heading| unmarked(heading).0)
            .collect::<Vec<_>>(),
        "and",
    )
}
