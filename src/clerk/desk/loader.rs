//! Turns the officer's own tables into entries.

use super::orders::{Desk, Entered, RefusedOrder, Terms};
use crate::game::{EarlierIntent, Entrant, Opening, Order};
use crate::mail::Body;
use crate::offices::tables::{self, OpenIntent, Sheet, SwitchValue};
use crate::reading;
use anyhow::{Context, Result, anyhow, bail};

owner!(Loader { books, game, desk: Desk });

impl Loader<'_> {
    /// Enters all the tables, or nothing.
    pub fn load(&self, mut sheets: Vec<(String, Sheet)>, terms: &Terms) -> Result<Entered> {
        // Each kind may name what the kinds before it have entered.
        sheets.sort_by_key(|(_, sheet)| match sheet {
            Sheet::Roster(_) => 0,
            Sheet::NextNumbers(_) => 1,
            Sheet::Switches(_) => 2,
            Sheet::Balances(_) => 3,
            Sheet::Intents(_) => 4,
        });
        let work = || {
            let (mut places, mut orders) = (Vec::new(), Vec::new());
            for (name, sheet) in &sheets {
                for (row, order) in self.statements(sheet).with_context(|| format!("in {name}"))? {
                    places.push(format!("{name}, row {row}"));
                    orders.push(order);
                }
            }
            let place = |position: usize| places.get(position).cloned().unwrap_or_default();
            let entered = self.desk.order(&Terms { dry_run: false, ..terms.clone() }, || Ok(orders.clone()));
            let entered = entered.map_err(|error| match error.downcast_ref::<RefusedOrder>() {
                Some(refusal) => anyhow!("nothing is loaded: in {}: {refusal}", place(refusal.position)),
                None => error,
            })?;
            if let Some((first, second, what)) = self.game.repetition(&orders)? {
                bail!(
                    "nothing is loaded: in {}: {what} is also in {}; keep one",
                    place(second),
                    place(first)
                );
            }
            Ok(entered)
        };
        if terms.dry_run { self.books.rehearse(work) } else { self.books.write(work) }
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
