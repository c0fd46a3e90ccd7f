//! Turns the officer's own tables and reports into entries.

use super::orders::{Desk, Entered, RefusedOrder, Terms};
use super::sifter::Sifter;
use crate::game::{EarlierIntent, Entrant, Opening, Order};
use crate::mail::Body;
use crate::offices::reports::{self, Account, Layout, Records, Remark, Statement, Use};
use crate::offices::tables::{self, OpenIntent, Sheet, Spare, SwitchValue};
use crate::reading;
use crate::words::names::listed;
use anyhow::{Context, Result, anyhow, bail};

/// What was made of one file.
pub struct Source {
    pub name: String,
    pub is_report: bool,
    pub account: Account,
}

owner!(Loader { game, desk: Desk, sifter: Sifter });

impl Loader<'_> {
    /// Enters all of each table or nothing at all, and as much of each report as is understood.
    pub fn load(&self, files: Vec<(String, Records)>, terms: &Terms) -> Result<(Entered, Vec<Source>)> {
        let (mut sheets, mut layouts) = (Vec::new(), Vec::new());
        for (name, records) in files {
            match records {
                Records::Sheet(sheet, spare) => sheets.push((name, sheet, spare)),
                Records::Report(layout) => layouts.push((name, *layout)),
            }
        }
        // Each kind may name what the kinds before it have entered.
        sheets.sort_by_key(|(_, sheet, _)| match sheet {
            Sheet::Roster(_) => 0,
            Sheet::NextNumbers(_) => 1,
            Sheet::Switches(_) => 2,
            Sheet::Balances(_) => 3,
            Sheet::Intents(_) => 4,
        });
        self.desk.at_desk(terms, || {
            let (mut rows, mut rosters) = (Vec::new(), 0);
            for (name, sheet, _) in &sheets {
                let statements = self.statements(sheet).with_context(|| format!("in {name}"))?;
                rosters += if matches!(sheet, Sheet::Roster(_)) { statements.len() } else { 0 };
                rows.extend(statements.into_iter().map(|(row, order)| (format!("{name}, row {row}"), order)));
            }
            let strict: Vec<Order> = rows.iter().map(|(_, order)| order.clone()).collect();
            let past = terms.at.filter(|at| *at < self.game.now());
            let sources = self.sifter.back_at(past, || {
                let has_more = !layouts.is_empty() || sheets.iter().any(|(_, _, spare)| !spare.is_empty());
                self.sifter
                    .steps_of(strict.iter().take(if has_more { rosters } else { 0 }).cloned().collect())?;
                let mut sources = Vec::new();
                for (name, sheet, spare) in &sheets {
                    let mut account = self.account_of_spare(sheet, spare)?;
                    self.sifter.sift(&mut account)?;
                    sources.push(Source { name: name.clone(), is_report: false, account });
                }
                sources.extend(self.read_reports(&mut layouts)?);
                Ok(sources)
            })?;
            let mut all = rows.clone();
            let lenient = sources.iter().flat_map(|source| {
                source.account.statements.iter().map(|it| (source.name.clone(), it.order.clone()))
            });
            all.splice(rosters..rosters, lenient);
            let orders = || Ok(all.iter().map(|(_, order)| order.clone()).collect());
            let place = |rows: &[(String, Order)], position: usize| {
                rows.get(position).map(|row| row.0.clone()).unwrap_or_default()
            };
            let entered = self.desk.order(&Terms { dry_run: false, ..terms.clone() }, orders);
            let entered = entered.map_err(|error| match error.downcast_ref::<RefusedOrder>() {
                Some(refusal) => {
                    anyhow!("nothing is loaded: in {}: {refusal}", place(&all, refusal.position))
                }
                None => error,
            })?;
            if let Some((first, second, what)) = self.game.repetition(&strict)? {
                bail!(
                    "nothing is loaded: in {}: {what} is also in {}; keep one",
                    place(&rows, second),
                    place(&rows, first)
                );
            }
            let reports = sources.iter().filter(|source| source.is_report && past.is_none());
            for (source, (_, layout)) in reports.zip(&layouts) {
                self.sifter.keep_if_first(&source.account, layout)?;
            }
            Ok((entered, sources))
        })
    }

    /// A roster is read first, so that the others' names are known. Each is entered for the sake of the next.
    fn read_reports(&self, layouts: &mut [(String, Layout)]) -> Result<Vec<Source>> {
        let read = |layout: &Layout| reports::read(layout, self.game, None, Use::Load);
        if layouts.len() > 1 {
            layouts.sort_by_cached_key(|(_, layout)| !read(layout).is_ok_and(|account| account.has_roster));
        }
        let mut sources: Vec<Source> = Vec::new();
        for (name, layout) in layouts.iter() {
            let mut account = read(layout)?;
            let is_given = |omission: &Statement| {
                sources
                    .iter()
                    .flat_map(|source| &source.account.statements)
                    .any(|given| given.subject() == omission.subject())
            };
            let (absent, emptied): (Vec<_>, Vec<_>) = std::mem::take(&mut account.omissions)
                .into_iter()
                .filter(|omission| !is_given(omission))
                .partition(|omission| matches!(omission.order, Order::Open(Opening::Entrant(_))));
            account.statements.extend(emptied);
            let absent: Vec<&str> = absent.iter().map(|omission| omission.subject().0).collect();
            if !absent.is_empty() {
                let text = format!(
                    "The game has {} as playing, and the report does not. That is left as it is.",
                    listed(&absent, "and")
                );
                account.warnings.push(Remark::at(0, text));
            }
            self.sifter.sift(&mut account)?;
            account.check_useful(name).context("nothing is loaded")?;
            if account.statements.is_empty() {
                account.warnings.push(Remark::at(0, "No value is loaded from it."));
            }
            sources.push(Source { name: name.clone(), is_report: true, account });
        }
        Ok(sources)
    }

    /// A roster's other columns are loaded if they name a switch or an asset. Any other spare column is named.
    pub fn account_of_spare(&self, sheet: &Sheet, spare: &[Spare]) -> Result<Account> {
        let (book, mut account) = (self.game.rulebook()?, Account::default());
        for column in spare {
            let is_switch = book
                .switches_named(&column.name)
                .iter()
                .any(|switch| switch.is_public() && switch.of.is_some());
            let members = match sheet {
                Sheet::Roster(members) if is_switch || self.game.one_asset_called(&column.name).is_ok() => {
                    members
                }
                _ => {
                    account.left_out.push(Remark::at(
                        0,
                        format!(
                            "the column \"{}\", which means nothing in a table of this kind",
                            column.name
                        ),
                    ));
                    continue;
                }
            };
            for member in members {
                let Some(cell) = column.cell_of(member) else { continue };
                let balance = |cell: SwitchValue| {
                    let count = cell
                        .in_plain_words("number")?
                        .parse()
                        .ok()
                        .filter(|count| *count >= 0)
                        .context("it is no count")?;
                    Ok(Order::Open(Opening::Balance { owner: cell.holder, asset: cell.switch, count }))
                };
                match if is_switch { self.setting(cell) } else { balance(cell) } {
                    Ok(order) => account.statements.push(Statement {
                        is_new: false,
                        line: member.row,
                        order,
                        keeper: None,
                    }),
                    Err(why) => account
                        .left_out
                        .push(Remark::at(0, format!("{}'s {}: {why}", member.name, column.name))),
                }
            }
        }
        Ok(account)
    }

    /// What a table states, each with its row.
    pub fn statements(&self, sheet: &Sheet) -> Result<Vec<(usize, Order)>> {
        let open = |row: usize, opening: Opening| Ok((row, Order::Open(opening)));
        match sheet.clone() {
            Sheet::Balances(balances) => balances
                .into_iter()
                .map(|it| {
                    open(
                        it.row,
                        Opening::Balance { owner: it.owner, asset: it.asset, count: it.count.try_into()? },
                    )
                })
                .collect(),
            Sheet::Switches(values) => values.into_iter().map(|it| Ok((it.row, self.setting(it)?))).collect(),
            Sheet::Roster(members) => members
                .into_iter()
                .map(|tables::Member { row, name, aliases, addresses, standing }| {
                    open(
                        row,
                        Opening::Entrant(Entrant { name, aliases, addresses, standing, awaited: false }),
                    )
                })
                .collect(),
            Sheet::Intents(intents) => {
                intents.into_iter().map(|it| open(it.row, self.earlier_intent(it)?)).collect()
            }
            Sheet::NextNumbers(numbers) => numbers
                .into_iter()
                .map(|it| open(it.row, Opening::NextNumber { series: it.series, next: it.next }))
                .collect(),
        }
    }

    fn setting(&self, cell: SwitchValue) -> Result<Order> {
        let book = self.game.rulebook()?;
        let mut types = book.switches_named(&cell.switch).iter().map(|switch| switch.value_type());
        let type_name = types.next().filter(|first| types.all(|other| other == *first));
        let value = cell.in_plain_words(type_name.unwrap_or("text"))?;
        Ok(Order::Set { holder: cell.holder, switch: cell.switch, value })
    }

    fn earlier_intent(&self, row: OpenIntent) -> Result<Opening> {
        let action = row.action.trim_end_matches('.');
        let action = ["to ", "To "].iter().find_map(|to| action.strip_prefix(to)).unwrap_or(action);
        let (book, sentence) = (self.game.rulebook()?, Body::from_text(&format!("I {action}.")));
        let (parses, typed) = match book.lexicon(&book.actions).acts(&sentence).unwrap_or_default().as_slice()
        {
            [only] if only.held_because().is_none() && only.times.is_none() && only.condition.is_none() => {
                (only.parses.clone(), only.typed.clone())
            }
            _ => Default::default(),
        };
        Ok(Opening::Intent(EarlierIntent {
            by: row.by,
            action: action.into(),
            parses,
            typed,
            terms: reading::Terms { method: row.method, n: row.n, among: None, notice_hours: None },
            announced: row.time,
            objectors: row.objectors,
            supporters: row.supporters,
        }))
    }
}
