//! The tables that `load` and `reconcile` take. The header says which kind a file is.

pub use super::balances::Balance;

use super::columns::{
    Column, Headed, Layout, Record, check_distinct, in_row, names, places, possible_headers,
};
use super::grid::Grid;
use super::{balances, cells, decoded};
use crate::game::Standing;
use crate::mail::normalised_line;
use crate::reading::Method;
use anyhow::{Result, bail};
use chrono::{DateTime, Utc};

/// Each `row` is the number that a spreadsheet shows beside it.
#[derive(Clone, Debug, PartialEq)]
pub enum Sheet {
    Balances(Vec<Balance>),
    Switches(Vec<SwitchValue>),
    Roster(Vec<Member>),
    Intents(Vec<OpenIntent>),
    NextNumbers(Vec<NextNumber>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct SwitchValue {
    pub row: usize,
    pub holder: String,
    pub switch: String,
    /// As written, since only the game knows the switch's type. Empty for a blank cell.
    pub value: String,
    pub(super) separator: u8,
}

impl SwitchValue {
    /// The value as `nomicd set` takes it, for a switch of that type.
    pub fn in_plain_words(&self, type_name: &str) -> Result<String> {
        let (sign, digits) =
            self.value.strip_prefix(['-', '−']).map_or(("", &*self.value), |rest| ("-", rest));
        let is_numeric = digits.contains(|c: char| c.is_ascii_digit());
        let whole = || cells::whole(digits, self.separator).map(|number| format!("{sign}{number}"));
        let plain = match type_name {
            _ if cells::is_nothing(&self.value) => Ok("nothing".into()),
            "number" if is_numeric => whole(),
            "decimal" if is_numeric => {
                cells::fractional(digits, self.separator).map(|number| format!("{sign}{number}"))
            }
            "time" if is_numeric => cells::time(&self.value).map(crate::words::time::stamp),
            _ => Ok(crate::mail::normalised(&self.value).into()),
        };
        plain.map_err(|error| in_row(self.row, error))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Member {
    pub row: usize,
    pub name: String,
    pub aliases: Vec<String>,
    /// In lower case.
    pub addresses: Vec<String>,
    pub standing: Option<Standing>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct OpenIntent {
    pub row: usize,
    pub by: String,
    pub action: String,
    pub method: Method,
    pub n: Option<f64>,
    pub time: DateTime<Utc>,
    pub objectors: Vec<String>,
    pub supporters: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NextNumber {
    pub row: usize,
    pub series: String,
    pub next: u64,
}

const HOLDER: Column = &["holder", "owner", "player", "person", "entity", "name"];
const SWITCH: Column = &["switch"];
const VALUE: Column = &["value"];
const SWITCHES: Layout = Layout { required: &[HOLDER, SWITCH, VALUE], optional: &[], repeatable: &[] };

const NAME: Column = &["name", "player", "person"];
const ALIASES: Column = &["aliases", "alias", "aka", "nickname", "nicknames"];
const ADDRESSES: Column =
    &["addresses", "address", "email", "emails", "emailaddress", "emailaddresses", "mail"];
const STATUS: Column = &["status", "activity", "standing"];
const ROSTER: Layout = Layout { required: &[NAME], optional: &[STATUS], repeatable: &[ALIASES, ADDRESSES] };

const BY: Column = &["by", "initiator", "player"];
const ACTION: Column = &["action", "intent"];
const METHOD: Column = &["method"];
const N: Column = &["n"];
const TIME: Column = &["time", "date", "announced"];
const OBJECTORS: Column = &["objectors", "objector"];
const SUPPORTERS: Column = &["supporters", "supporter"];
const INTENTS: Layout =
    Layout { required: &[BY, ACTION, METHOD, TIME], optional: &[N], repeatable: &[OBJECTORS, SUPPORTERS] };

const SERIES: Column = &["series"];
const NEXT: Column = &["next", "nextnumber"];
const NUMBERS: Layout = Layout { required: &[SERIES, NEXT], optional: &[], repeatable: &[] };

/// A column that its kind of table has no use for.
#[derive(Clone, Debug, PartialEq)]
pub struct Spare {
    pub name: String,
    /// Those that are not blank, with their rows.
    cells: Vec<(usize, String)>,
    separator: u8,
}

impl Spare {
    pub fn cell_of(&self, member: &Member) -> Option<SwitchValue> {
        let (row, value) = self.cells.iter().find(|(row, _)| *row == member.row)?.clone();
        Some(SwitchValue {
            row,
            holder: member.name.clone(),
            switch: self.name.clone(),
            value,
            separator: self.separator,
        })
    }
}

/// The error for a file in which no row is a header.
#[derive(Debug)]
pub struct NoHeader;

impl std::fmt::Display for NoHeader {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(
            "no row is a header; add one that names the columns, with commas or tabs between:\n  \
             owner, asset, count\n  owner, and then each asset\n  holder, switch, value\n  \
             name, aliases, addresses, status\n  by, action, method, n, time, objectors, supporters\n  series, next",
        )
    }
}

impl std::error::Error for NoHeader {}

/// Reads a table of any kind. An error names the row and the remedy.
pub fn sheet_and_spare(bytes: &[u8]) -> Result<(Sheet, Vec<Spare>)> {
    let grids = Grid::candidates(&decoded(bytes)?);
    let tables = possible_headers(&grids);
    if let Some((table, (layout, sheet))) =
        tables.iter().find_map(|table| Some((table, with_named_columns(table)?)))
    {
        let used = table.columns(layout)?;
        return Ok((sheet?, spare(table, |place| used.iter().any(|(_, places)| places.contains(&place)))?));
    }
    let near_miss =
        |table: &Headed| [balances::ROWS, SWITCHES, INTENTS].iter().find_map(|kind| table.near_miss(kind));
    if let Some(error) = tables.iter().find_map(near_miss) {
        return Err(error);
    }
    let (table, corner) =
        tables.iter().find_map(|table| Some((table, balances::matrix_corner(table)?))).ok_or(NoHeader)?;
    let sheet = Sheet::Balances(balances::from_matrix(table, corner)?);
    Ok((sheet, spare(table, |place| !names(table.header.cell(place), balances::REMARKS))?))
}

fn with_named_columns(table: &Headed) -> Option<(&'static Layout, Result<Sheet>)> {
    let has = |layout: &Layout| layout.missing(table.header).is_empty();
    let has_any = |columns: &[Column]| columns.iter().any(|column| !places(table.header, column).is_empty());
    Some(if has(&balances::ROWS) {
        (&balances::ROWS, balances::from_rows(table).map(Sheet::Balances))
    } else if has(&SWITCHES) {
        (&SWITCHES, switches(table).map(Sheet::Switches))
    } else if has(&INTENTS) {
        (&INTENTS, table.read(&INTENTS, intent).map(Sheet::Intents))
    } else if has(&NUMBERS) {
        (&NUMBERS, next_numbers(table).map(Sheet::NextNumbers))
    } else if has(&ROSTER) && has_any(&[ALIASES, ADDRESSES, STATUS]) {
        (&ROSTER, roster(table).map(Sheet::Roster))
    } else {
        return None;
    })
}

fn spare(table: &Headed, is_used: impl Fn(usize) -> bool) -> Result<Vec<Spare>> {
    let rows = table.body()?;
    let column = |place: usize| {
        let filled = rows.iter().filter(|row| !cells::is_nothing(row.cell(place)));
        let cells: Vec<_> = filled.map(|row| (row.number, row.cell(place).to_owned())).collect();
        let name = Some(normalised_line(table.header.cell(place))).filter(|name| !name.is_empty());
        let name = name.or_else(|| (!cells.is_empty()).then(|| format!("number {}", place + 1)))?;
        Some(Spare { name, cells, separator: table.grid.separator })
    };
    Ok((0..table.header.cells.len()).filter(|place| !is_used(*place)).filter_map(column).collect())
}

fn switches(table: &Headed) -> Result<Vec<SwitchValue>> {
    let values = table.read(&SWITCHES, |record| {
        let (holder, switch) = (record.required(HOLDER)?, record.required(SWITCH)?);
        Ok(SwitchValue {
            row: record.row.number,
            holder,
            switch,
            value: record.cell(VALUE).into(),
            separator: record.separator,
        })
    })?;
    check_distinct(values.iter().map(|value| (value.row, format!("{}'s {}", value.holder, value.switch))))?;
    Ok(values)
}

fn next_numbers(table: &Headed) -> Result<Vec<NextNumber>> {
    let numbers = table.read(&NUMBERS, |record| {
        let next = cells::whole(&record.required(NEXT)?, record.separator)?;
        Ok(NextNumber { row: record.row.number, series: record.required(SERIES)?, next })
    })?;
    check_distinct(numbers.iter().map(|number| (number.row, format!("the series {}", number.series))))?;
    Ok(numbers)
}

fn roster(table: &Headed) -> Result<Vec<Member>> {
    let members = table.read(&ROSTER, |record| {
        let name = record.required(NAME)?;
        let mut aliases: Vec<String> = record.cells(ALIASES).flat_map(cells::list).collect();
        aliases.retain(|alias| alias.to_lowercase() != name.to_lowercase());
        let mut found = Vec::new();
        for item in record.cells(ADDRESSES).flat_map(cells::list) {
            found.extend(addresses(&item)?);
        }
        Ok(Member {
            row: record.row.number,
            name,
            aliases,
            addresses: found,
            standing: standing(record.cell(STATUS))?,
        })
    })?;
    check_distinct(members.iter().flat_map(|member| {
        let names =
            std::iter::once(&member.name).chain(&member.aliases).map(|name| format!("the name {name}"));
        names
            .chain(member.addresses.iter().map(|address| format!("the address {address}")))
            .map(|what| (member.row, what))
    }))?;
    Ok(members)
}

fn standing(cell: &str) -> Result<Option<Standing>> {
    Ok(Some(match normalised_line(cell).to_lowercase().as_str() {
        blank if cells::is_nothing(blank) => return Ok(None),
        "active" | "player" | "registered" => Standing::Active,
        "inactive" | "on hold" => Standing::Inactive,
        "former" | "former player" | "deregistered" | "unregistered" | "person" => Standing::Former,
        "contract" => Standing::Contract,
        _ => bail!("{cell:?} is not a status; write active, inactive, former or contract"),
    }))
}

/// Takes "Ada <ada@example.org>", a Registrar's "ada at example.org", and several with spaces between.
fn addresses(item: &str) -> Result<Vec<String>> {
    let lower = item.to_lowercase().replace(" at ", "@").replace(" dot ", ".").replace("mailto:", "");
    let words: Vec<&str> = match lower.contains('<') {
        true => lower.split([' ', '<', '>']).filter(|word| word.contains('@')).collect(),
        false => lower.split(' ').collect(),
    };
    let is_address = |word: &&str| {
        word.split_once('@')
            .is_some_and(|(local, host)| !local.is_empty() && !host.is_empty() && !host.contains('@'))
    };
    if words.is_empty() || !words.iter().all(is_address) {
        bail!("{item:?} is not an address; write it as ada@example.org");
    }
    Ok(words.into_iter().map(String::from).collect())
}

fn intent(record: &Record) -> Result<OpenIntent> {
    let (method, in_words) = method(&record.required(METHOD)?)?;
    let n = Some(record.cell(N)).filter(|cell| !cells::is_nothing(cell)).map(cells::decimal).transpose()?;
    if n.zip(in_words).is_some_and(|(one, other)| one != other) {
        bail!("the method and n give different numbers; keep one");
    }
    let n = n.or(in_words);
    let counts_people = matches!(method, Method::Objection | Method::Support);
    if n.is_some_and(|n| n <= 0.0 || (counts_people && n.fract() != 0.0)) {
        bail!("n must be above 0, and whole for objections and support; correct it, or leave it blank");
    }
    Ok(OpenIntent {
        row: record.row.number,
        by: record.required(BY)?,
        action: record.required(ACTION)?,
        method,
        n,
        time: cells::time(&record.required(TIME)?)?,
        objectors: record.cells(OBJECTORS).flat_map(cells::list).collect(),
        supporters: record.cells(SUPPORTERS).flat_map(cells::list).collect(),
    })
}

/// "objection", or as players say it: "without 3 objections".
fn method(cell: &str) -> Result<(Method, Option<f64>)> {
    let lower = cell.to_lowercase();
    let words: Vec<&str> =
        lower.split(' ').filter(|word| !["with", "without", "agoran"].contains(word)).collect();
    let (n, last) = match words[..] {
        [last] => (None, last),
        [n, last] if cells::decimal(n).is_ok() => (cells::decimal(n).ok(), last),
        _ => (None, ""),
    };
    let method = match last {
        "objection" | "objections" => Method::Objection,
        "support" | "supporters" => Method::Support,
        "consent" => Method::Consent,
        "notice" => Method::Notice,
        _ => bail!("{cell:?} is not a method; write objection, support, consent or notice"),
    };
    Ok((method, n))
}
