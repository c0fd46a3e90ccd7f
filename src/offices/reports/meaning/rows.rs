//! Reads a table: one column names holders, and the others say what each has.

use super::names::Role;
use super::plan::{Job, Plan, headed};
use super::terms::{Common, Term, Thing, common, words_of};
use super::values::{Kind, Lot};
use super::{Check, Reader, Section};
use crate::offices::reports::cells;
use crate::offices::reports::layout::{Block, Row, Sort, Table, unmarked};
use crate::words::names::{counted, fold, is_form_of, listed};
use anyhow::Result;
use std::collections::BTreeSet;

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
        // What former players hold says nothing of what the players do.
        self.listed.extend(plan.things().filter(|_| plan.role != Role::Former).cloned());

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
            return Ok(Err(format!("a table of {}, in which no row is understood", headed(table))));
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
                    .all(|cell| cell == "0" || cell.is_empty() || cells::is_nothing(cell)) =>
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
            Job::KindOf(family, name) => {
                let Some(count) = cells::count(&bare) else { return unclear() };
                self.take_lots(
                    line,
                    holder,
                    vec![Lot { count, family: family.clone(), kind: Kind::Person(name.clone()) }],
                )?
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
