//! What published reports stated, and the claims of error against them.

use super::{Ledger, Writer};
use crate::contract::{Attempt, Report, refused};
use crate::game::book::Owned;
use crate::game::model::{Claim, ClaimStatus, Key, Space};
use crate::words::time::Time;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeMap;

impl Ledger {
    /// The rows that a report answers for: the public switches and assets of its contract.
    pub fn stated_by(&self, report: &Owned<Report>) -> Result<Vec<(Key, Value)>> {
        let (book, mut rows) = (self.rulebook()?, BTreeMap::new());
        if !report.ratifies {
            return Ok(Vec::new());
        }
        for switch in book.switches.iter().filter(|switch| switch.by.id == report.by.id && switch.is_public())
        {
            for (holder, value) in self.rows_of_name(Space::Switch, &switch.name)? {
                if self.has_switch(&holder, switch)? {
                    rows.insert(Space::Switch.key(&holder, &switch.name), value);
                }
            }
        }
        for family in book.assets.iter().filter(|family| family.by.id == report.by.id) {
            let holdings = self.owners(&family.name)?.into_iter();
            rows.extend(
                holdings
                    .map(|holding| (Space::Asset.key(&holding.owner, &holding.asset), holding.count.into())),
            );
        }
        Ok(rows.into_iter().collect())
    }

    /// Whether a row is of a kind that a report's contract declares.
    pub fn is_stated_by(&self, report: &Owned<Report>, Key(space, _, name): &Key) -> bool {
        let Ok(book) = self.rulebook() else { return false };
        match space {
            Space::Switch => book
                .switches_named(name)
                .iter()
                .any(|switch| switch.by.id == report.by.id && switch.is_public()),
            Space::Asset => book.assets.iter().any(|family| {
                family.by.id == report.by.id && (family.name == *name || family.kind_in(name).is_some())
            }),
            _ => false,
        }
    }

    /// The entry of a report's latest publication up to a time.
    pub fn last_publication(&self, report: &str, until: Time) -> Result<Option<i64>> {
        let rows = self.rows_of_holder(Space::Published, report)?.into_iter();
        let published = rows.filter_map(|(entry, time)| Some((time.as_i64()?, entry.parse::<i64>().ok()?)));
        Ok(published.filter(|(time, _)| *time <= until.timestamp()).max().map(|(_, entry)| entry))
    }

    /// When a report was last published, in seconds.
    pub fn last_published(&self, report: &str) -> Result<Option<i64>> {
        Ok(self.rows_of_holder(Space::Published, report)?.iter().filter_map(|(_, time)| time.as_i64()).max())
    }

    /// Oldest first.
    pub fn claims(&self) -> Result<Vec<Claim>> {
        let rows = self.rows_of_name(Space::Claim, "")?.into_iter().map(|row| serde_json::from_value(row.1));
        let mut claims: Vec<Claim> = rows.collect::<Result<_, _>>()?;
        claims.sort_by_key(|claim| claim.number);
        Ok(claims)
    }
}

impl Writer {
    pub fn answer_claim(&self, number: u64, status: ClaimStatus) -> Attempt<()> {
        let claim = self.ledger.claims()?.into_iter().find(|claim| claim.number == number);
        match claim.ok_or_else(|| refused!("there is no claim of error {number}; see `nomicd claims`"))? {
            claim @ Claim { status: ClaimStatus::Open, .. } => {
                Ok(self.write(Space::Claim.key(&number.to_string(), ""), json!(Claim { status, ..claim }))?)
            }
            claim => Err(refused!("claim of error {number} is already {}", claim.status.name())),
        }
    }
}
