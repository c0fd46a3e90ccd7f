//! Reads a table: one column names holders, and the others say what each has.

use super::names::Role;
use super::terms::{Common, Term, Thing, Topic, common, words_of};
use super::values::Lot;
use super::{Check, Reader, Section};
use crate::game::{OFFICE, Opening, PERSON};
use crate::offices::reports::cells;
use crate::offices::reports::layout::{Block, Row, Sort, Table, unmarked};
use crate::words::names::{counted, fold, is_form_of, listed};
use anyhow::Result;
use std::collections::BTreeSet;

/// What a column is used for.
#[derive(Clone, Debug)]
enum Job {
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
    Total,
    Rank,
    Unused,
}

struct Plan {
    key: usize,
    jobs: Vec<Job>,
    topic: Topic,
    role: Role,
    /// Whether the key's heading says that it holds names.
    is_sure: bool,
    /// What is not understood of that heading.
    aside: Option<String>,
}

impl Plan {
    fn things(&self) -> impl Iterator<Item = &Thing> {
        self.jobs.iter().filter_map(|job| {
            if let Job::Thing(thing) | Job::Either(thing, _) = job { Some(thing) } else { None }
        })
    }

    fn place(&self, wanted: fn(&Job) -> bool) -> Option<usize> {
        self.jobs.iter().position(wanted)
    }
}

impl Reader<'_> {
    /// An error says why nothing of it is used.
    pub(super) fn read_table(
        &mut self,
        block: &Block,
        table: &Table,
        section: &Section,
    ) -> Result<Result<(), String>> {
        let turned = self.turned(table, section)?;
        let table = turned.as_ref().unwrap_or(table);
        let plan = match self.plan(table, section)? {
            Ok(plan) => plan,
            Err(_) if self.take_supply(table, section)? => return Ok(Ok(())),
            Err(why) => return Ok(Err(why)),
        };
        let mut names = BTreeSet::new();
        let repeats = table.column(plan.key).filter(|name| !names.insert(fold(name))).count();
        if repeats * 5 > table.rows.len() && plan.place(|job| matches!(job, Job::Kind)).is_none() {
            return Ok(Err("a table that gives its names more than once, and so may be a history".into()));
        }
        self.weight = plan.jobs.iter().filter(|job| !matches!(job, Job::Unused)).count();
        self.listed.extend(plan.things().cloned());
        let (mut holders, mut above) = (Vec::new(), None);
        for row in &table.rows {
            match self.read_row(row, &plan, table, &holders, &mut above)? {
                Ok(holder) => holders.extend(holder),
                Err(why) => self.leave_gap(
                    row.line,
                    format!("\"{}\": {why}", crate::words::text::one_line(self.layout.line(row.line))),
                ),
            }
        }
        if holders.is_empty() {
            return Ok(Err(format!(
                "a table of {}, in which no row is understood",
                listed(&table.header, "and")
            )));
        }
        self.count_under(block, &plan.topic, plan.role == Role::Player, &holders);
        let (mut used, mut unused) = (Vec::new(), Vec::new());
        for (heading, job) in table.header.iter().map(|heading| unmarked(heading).0).zip(&plan.jobs) {
            match job {
                Job::Thing(thing) | Job::Either(thing, _)
                    if !is_form_of(&fold(&heading), &fold(thing.name()))
                        && !thing.name().ends_with(&format!(" {heading}")) =>
                {
                    used.push(format!("{heading} as {}", thing.name()))
                }
                Job::Unused if !heading.is_empty() => unused.push(heading),
                Job::Key | Job::Rank | Job::Unused => {}
                _ => used.push(heading),
            }
        }
        used.extend(plan.topic.values.iter().map(|(switch, value)| format!("{} {value}", switch.name)));
        let with = if used.is_empty() { String::new() } else { format!(", with {}", listed(&used, "and")) };
        self.understand(block, format!("{}{with}", counted(holders.len(), "row")));
        plan.aside.into_iter().for_each(|aside| self.leave(*block.lines.start(), aside));
        if !unused.is_empty() && !table.is_continued {
            let noun = if unused.len() == 1 { "column" } else { "columns" };
            self.leave(
                *block.lines.start(),
                format!("the {noun} {}, which the game does not keep", listed(&unused, "and")),
            );
        }
        Ok(Ok(()))
    }

    fn plan(&self, table: &Table, section: &Section) -> Result<Result<Plan, String>> {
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
        let unkept =
            || Ok(Err(format!("a table of {}, which the game does not keep", listed(&table.header, "and"))));
        let has_names = |column: &usize| {
            table.column(*column).filter(|cell| cells::is_cell_name(cell)).count() * 2
                > table.column(*column).count()
        };
        let mut wordy = (0..terms.len()).filter(has_names).filter(|column| {
            table.column(*column).any(|cell| cell.chars().count() > 1) || table.rows.len() == 1
        });
        let is_class =
            |column: &usize| matches!(terms.get(*column), Some(Term::Holders(Topic { class: Some(_), .. })));
        let is_name = |column: &usize| {
            table
                .header
                .get(*column)
                .is_some_and(|heading| common(heading) == Some(Common::Name) || heading.is_empty())
                || matches!(terms.get(*column), Some(Term::Common(Common::Name) | Term::Holders(_)))
        };
        let sure = wordy
            .clone()
            .find(|column| is_class(column) || is_name(column))
            .or((0..terms.len()).find(is_class));
        let Some(key) =
            sure.or_else(|| wordy.next().filter(|column| matches!(terms.get(*column), Some(Term::Unknown))))
        else {
            return unkept();
        };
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
            return unkept();
        }
        let mut jobs = Vec::new();
        for (column, term) in terms.iter().enumerate() {
            jobs.push(if column == key { Job::Key } else { self.job(table, column, term, &topic, thing)? });
        }
        let mut plan = Plan { key, jobs, role: Role::Known, topic, is_sure: sure.is_some(), aside };
        self.settle_counts(&mut plan, thing);
        let names: Vec<String> = plan.things().map(|thing| thing.name().into()).collect();
        for job in &mut plan.jobs {
            // Either of two columns for one thing could be the present one.
            if matches!(job, Job::Thing(thing) if names.iter().filter(|name| *name == thing.name()).count() > 1)
            {
                *job = Job::Unused;
            }
        }
        let has_addresses = plan.place(|job| matches!(job, Job::Addresses(_))).is_some();
        let has_holdings = plan.place(|job| matches!(job, Job::Lots | Job::Kind)).is_some();
        let is_said = section.topic.names_holders() && section.is_plain;
        let is_rosters = |thing: &Thing| Some(thing.keeper()) == self.roster_keeper.as_deref();
        let has_activity =
            !plan.topic.values.is_empty() || plan.place(|job| matches!(job, Job::Status)).is_some();
        if plan.things().next().is_none() && !has_addresses && !has_holdings && !is_said && !has_activity {
            return unkept();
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
                listed(&table.header, "and")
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

    /// A column such as "Balance" is of the section's thing, or of the row's kind, or else it is a total.
    fn settle_counts(&self, plan: &mut Plan, thing: Option<&Thing>) {
        let counts = plan.jobs.iter().filter(|job| matches!(job, Job::Count)).count();
        let has_kind = plan.place(|job| matches!(job, Job::Kind)).is_some();
        let has_holdings = plan.things().any(|thing| !matches!(thing, Thing::Switch(_)))
            || plan.place(|job| matches!(job, Job::Lots)).is_some();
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
    fn status(&self, cell: &str) -> Result<Option<Topic>> {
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

    /// Gives the row's holder, if it has one. `above` is the last one's name, which a row of another kind may leave out.
    fn read_row(
        &mut self,
        row: &Row,
        plan: &Plan,
        table: &Table,
        earlier: &[String],
        above: &mut Option<String>,
    ) -> Result<Result<Option<String>, String>> {
        let kind = plan.place(|job| matches!(job, Job::Kind));
        let name = match row.cell(plan.key) {
            _ if row.cells.is_empty() => return Ok(Err("its cells are out of line with the columns".into())),
            "" if kind.is_some() && above.is_some() => above.clone().unwrap_or_default(),
            name => name.into(),
        };
        if words_of(&name).iter().any(|word| ["other", "others", "else"].contains(&word.as_str()))
            && self.known(&name)?.is_none()
        {
            let taken = self
                .read_sentence(row.line, &row.cells.join(" "), &Section::default())?
                .filter(|_| plan.things().count() == 1);
            return Ok(taken.map(|_| None).ok_or_else(|| "it names nobody".into()));
        }
        if words_of(&name).first().is_some_and(|word| common(word) == Some(Common::Total))
            && self.known(&name)?.is_none()
        {
            for (job, cell) in plan.jobs.iter().zip(&row.cells) {
                if let (Job::Thing(thing), Some(total)) = (job, cells::count(cell)) {
                    self.checks.push(Check::Sum {
                        line: row.line,
                        total,
                        thing: Some(thing.clone()),
                        holders: Some(earlier.to_vec()),
                    });
                }
            }
            return Ok(Ok(None));
        }
        let is_bare = |row: &Row| row.cells.iter().filter(|cell| !cell.is_empty()).count() == 1;
        let may_be_bare = plan.things().filter(|thing| thing.is_counted()).count() > 1
            || table.rows.iter().filter(|row| is_bare(row)).count() == table.rows.len();
        let is_known = self.known(&unmarked(&name).0)?.is_some();
        if !is_known && is_bare(row) && !may_be_bare {
            return Ok(Err("it may be no row of the table".into()));
        }
        let mut topic = plan.topic.clone();
        if let Some(column) = plan.place(|job| matches!(job, Job::Status)) {
            topic = self.status(&unmarked(row.cell(column)).0)?.unwrap_or_default().within(&topic);
        }
        let has_left = plan.jobs.iter().zip(&table.header).zip(&row.cells).any(|((_, heading), cell)| {
            ["deregistered", "left", "departed", "to"].contains(&fold(heading).as_str())
                && cells::date(&unmarked(cell).0).is_some()
        });
        let role = match self.role_of(&topic, None) {
            role @ (Role::Former | Role::Contract) => role,
            _ if has_left && topic.values.is_empty() && matches!(plan.role, Role::Player | Role::Contact) => {
                Role::Former
            }
            _ => plan.role.clone(),
        };
        let holder = match self.holder(row.line, &name, role)? {
            Ok(holder) => holder,
            Err(_)
                if row
                    .cells
                    .iter()
                    .filter(|cell| **cell != name)
                    .all(|cell| cell == "0" || cells::is_nothing(cell)) =>
            {
                return Ok(Ok(None));
            }
            Err(why) => return Ok(Err(why)),
        };
        *above = Some(holder.clone());
        self.take_values(row.line, &holder, &topic);
        for (column, job) in plan.jobs.iter().enumerate() {
            let cell = self.repeated(row, column, table);
            if let Err(what) = self.read_cell(row, &holder, job, cell, plan)? {
                // A date or a name that is left out does not make the list of holdings any less whole.
                match job {
                    Job::Thing(thing) if !thing.is_counted() => self.leave(row.line, what),
                    Job::Addresses(_) => self.leave(row.line, what),
                    _ => self.leave_gap(row.line, what),
                }
            }
        }
        Ok(Ok(Some(holder)))
    }

    /// A cell's text, or that of the cell which it points to.
    fn repeated<'t>(&self, row: &'t Row, column: usize, table: &'t Table) -> &'t str {
        let cell = row.cell(column);
        let says = |word: &str| {
            cell.chars().all(|c| "\"'^<-".contains(c))
                && self
                    .layout
                    .legend
                    .meanings(cell)
                    .iter()
                    .any(|(_, meaning)| words_of(meaning).iter().any(|own| own == word))
        };
        if column > 0 && (["<--", "<-", "←"].contains(&cell) || says("left")) {
            row.cell(column - 1)
        } else if says("above") {
            let mut above =
                table.rows.iter().rev().filter(|other| other.line < row.line).map(|other| other.cell(column));
            above.find(|other| *other != cell).unwrap_or(cell)
        } else {
            cell
        }
    }

    fn read_cell(
        &mut self,
        row: &Row,
        holder: &str,
        job: &Job,
        cell: &str,
        plan: &Plan,
    ) -> Result<Result<(), String>> {
        let (line, bare) = (row.line, unmarked(cell).0);
        let family = match &plan.topic.thing.clone().or(self.sole.clone()) {
            Some(Thing::Family(family)) => Some(family.clone()),
            _ => None,
        };
        let unclear = || {
            Ok(Err(format!(
                "what {holder} has, which is given as \"{}\"",
                row.cells.get(plan.key + 1..).unwrap_or_default().join(" ").trim()
            )))
        };
        match job {
            Job::Thing(thing) => return self.take(line, holder, thing, cell),
            Job::Either(thing, [no, yes]) => {
                return self.take(
                    line,
                    holder,
                    thing,
                    if cells::flag(&bare) == Some(true) { yes } else { no },
                );
            }
            _ if bare.is_empty() || cells::is_nothing(&bare) || cells::is_unknown(&bare) => {}
            Job::Addresses(thing) => {
                let has_any = self.take_addresses(line, holder, cell);
                match thing {
                    Some(thing) => return self.take(line, holder, thing, &bare),
                    None if !has_any => {
                        return Ok(Err(format!("{holder}'s address, which is given as \"{cell}\"")));
                    }
                    None => {}
                }
            }
            Job::Aliases => {
                self.meet(line, holder, Role::Known, crate::offices::tables::cells::list(&bare))?
            }
            Job::Kind => {
                let count = plan
                    .place(|job| matches!(job, Job::Count))
                    .and_then(|column| cells::count(row.cell(column)));
                let (Some(count), Some((family, kind))) = (count, self.kind(cell, family.as_ref())?) else {
                    return unclear();
                };
                self.take_lots(line, holder, vec![Lot { count, family, kind }])?
            }
            Job::Lots => match self.lots(&bare, family.as_ref())? {
                Some(lots) => self.take_lots(line, holder, lots)?,
                None => return unclear(),
            },
            Job::Total if let Some(total) = cells::count(&bare) => {
                self.asides.push((line, holder.into(), total))
            }
            _ => {}
        }
        Ok(Ok(()))
    }

    /// A matrix with its owners across the top, turned so that they are down the side.
    fn turned(&self, table: &Table, section: &Section) -> Result<Option<Table>> {
        let is_asset = |text: &str| {
            Ok::<_, anyhow::Error>(matches!(self.terms.column(text, None)?, Term::Thing(Thing::Asset(..))))
        };
        let mut others = table.header.iter().skip(1).filter(|heading| common(heading) != Some(Common::Total));
        if section.topic.is_totals
            || !others.all(|heading| {
                cells::is_name(heading)
                    && self.terms.column(heading, None).is_ok_and(|term| matches!(term, Term::Unknown))
            })
        {
            return Ok(None);
        }
        for row in table.rows.iter().filter(|row| common(row.cell(0)) != Some(Common::Total)) {
            if !is_asset(row.cell(0))?
                || row.cells.iter().skip(1).any(|cell| {
                    Sort::of(cell) != Sort::Number && !cells::is_nothing(cell) && !cell.is_empty()
                })
            {
                return Ok(None);
            }
        }
        let is_sure = table.header.len() > 3
            || table
                .header
                .iter()
                .skip(1)
                .any(|heading| self.known(heading).is_ok_and(|known| known.is_some()));
        let line = table.rows.first().map_or(0, |row| row.line);
        let column = |column: usize| {
            table
                .header
                .get(column)
                .into_iter()
                .cloned()
                .chain(table.rows.iter().map(|row| row.cell(column).into()))
                .collect::<Vec<_>>()
        };
        let mut turned = table.clone();
        turned.header = ["Owner".to_owned()].into_iter().chain(column(0).into_iter().skip(1)).collect();
        turned.rows = (1..table.header.len()).map(|place| Row { line, cells: column(place) }).collect();
        Ok(is_sure.then_some(turned))
    }

    /// A table of how many there are of each kind is only checked.
    fn take_supply(&mut self, table: &Table, section: &Section) -> Result<bool> {
        let is_supply = matches!(table.header.as_slice(), [kind, count] if common(kind) == Some(Common::Kind) && matches!(common(count), Some(Common::Count | Common::Total)));
        let mut is_used = false;
        for row in
            table.rows.iter().filter(|_| is_supply || section.topic.is_totals && table.header.len() == 2)
        {
            is_used |= self.take_total(row.line, row.cell(0), row.cell(1), section)?;
        }
        Ok(is_used)
    }
}
