//! Balances, as one row for each or as a matrix of owners and assets.

use super::cells::{is_nothing, whole};
use super::columns::{Column, Headed, Layout, check_distinct, in_row, names};
use crate::mail::normalised_line;
use anyhow::{Result, anyhow, bail};

#[derive(Clone, Debug, PartialEq)]
pub struct Balance {
    pub row: usize,
    pub owner: String,
    pub asset: String,
    pub count: u64,
}

const OWNER: Column = &["owner", "owners", "player", "players", "person", "holder", "entity", "name"];
const ASSET: Column = &["asset", "assets", "currency", "item"];
const COUNT: Column = &["count", "amount", "quantity", "qty", "balance"];
const TOTAL: Column = &["total", "totals", "sum", "grandtotal"];
pub const REMARKS: Column = &["note", "notes", "comment", "comments", "remark", "remarks"];
pub const ROWS: Layout = Layout { required: &[OWNER, ASSET, COUNT], optional: &[], repeatable: &[] };

pub fn from_rows(table: &Headed) -> Result<Vec<Balance>> {
    let balances = table.read(&ROWS, |record| {
        let owner = record.required(OWNER)?;
        let asset =
            if is_total(&owner) { normalised_line(record.cell(ASSET)) } else { record.required(ASSET)? };
        Ok(Balance {
            row: record.row.number,
            owner,
            asset,
            count: whole(&record.required(COUNT)?, record.separator)?,
        })
    })?;
    checked(balances)
}

/// The column of a matrix that names its rows, if `table` is one: names across the top, and numbers below.
pub fn matrix_corner(table: &Headed) -> Option<usize> {
    let first = table.rows.iter().find(|row| row.filled().any(|(_, cell)| !cell.starts_with(['-', ':'])))?;
    let owners = table.header.filled().find(|(_, heading)| names(heading, OWNER));
    let (corner, _) = owners.or_else(|| first.filled().next())?;
    let label = table.header.cell(corner);
    let labelled =
        label.is_empty() || label.split(['/', '\\']).any(|word| names(word, OWNER) || names(word, ASSET));
    let headings = || table.header.filled().filter(|(place, _)| *place != corner);
    let named = headings().all(|(_, heading)| heading.contains(char::is_alphabetic));
    // A title has the header below it, not numbers.
    let is_number =
        |cell: &str| cell.contains(|c: char| c.is_numeric()) && !cell.contains(char::is_alphabetic);
    let below: Vec<&str> = headings().map(|(place, _)| first.cell(place)).collect();
    let counted = below.iter().any(|cell| is_number(cell))
        || first.filled().all(|(place, cell)| place == corner || is_nothing(cell));
    let has_assets = !below.is_empty() && !headings().any(|(_, heading)| names(heading, COUNT));
    (labelled && named && counted && has_assets).then_some(corner)
}

pub fn from_matrix(table: &Headed, corner: usize) -> Result<Vec<Balance>> {
    let assets_down =
        table.header.cell(corner).split(['/', '\\']).next().is_some_and(|word| names(word, ASSET));
    let mut balances = Vec::new();
    for row in table.body()? {
        let name = normalised_line(row.cell(corner));
        for (place, cell) in row.filled().filter(|(place, cell)| *place != corner && !is_nothing(cell)) {
            let heading = normalised_line(table.header.cell(place));
            if names(&heading, REMARKS) && cell.contains(char::is_alphabetic) {
                continue;
            }
            if name.is_empty() || heading.is_empty() {
                bail!("row {}: {cell:?} has no name beside or above it; add the name", row.number);
            }
            let count = whole(cell, table.grid.separator);
            let count = count.map_err(|error| in_row(row.number, anyhow!("under {heading}, {error}")))?;
            let (owner, asset) = if assets_down { (heading, name.clone()) } else { (name.clone(), heading) };
            balances.push(Balance { row: row.number, owner, asset, count });
        }
    }
    checked(balances)
}

fn is_total(name: &str) -> bool {
    TOTAL.contains(&name.to_lowercase().replace([' ', ':'], "").as_str())
}

/// Leaves out the sheet's own totals, once they have shown that no row was lost.
fn checked(balances: Vec<Balance>) -> Result<Vec<Balance>> {
    let (totals, balances): (Vec<_>, Vec<_>) =
        balances.into_iter().partition(|balance| is_total(&balance.owner) || is_total(&balance.asset));
    check_distinct(
        balances.iter().map(|balance| (balance.row, format!("{}'s {}", balance.owner, balance.asset))),
    )?;
    for total in totals {
        let covers = |all: &str, one: &str| all.is_empty() || is_total(all) || all.eq_ignore_ascii_case(one);
        let parts = balances
            .iter()
            .filter(|part| covers(&total.owner, &part.owner) && covers(&total.asset, &part.asset));
        let sum: u128 = parts.map(|part| u128::from(part.count)).sum();
        if sum != total.count.into() {
            bail!(
                "row {}: the total {} is not the sum, {sum}; correct it, or delete it",
                total.row,
                total.count
            );
        }
    }
    Ok(balances)
}
