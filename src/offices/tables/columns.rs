//! Finds a table's header below any title, and reads cells by the name of their column.

use super::grid::{Grid, Row};
use crate::mail::normalised_line;
use anyhow::{Result, anyhow, bail};

/// A column's name, and then the other names that people give it.
pub type Column = &'static [&'static str];

/// The columns of one kind of table.
pub struct Layout {
    pub required: &'static [Column],
    pub optional: &'static [Column],
    /// Optional, and may stand more than once, as "Address 1" and "Address 2".
    pub repeatable: &'static [Column],
}

impl Layout {
    /// The required columns that `header` lacks.
    pub fn missing(&self, header: &Row) -> Vec<&'static str> {
        let absent = self.required.iter().filter(|column| places(header, column).is_empty());
        absent.map(|column| name(column)).collect()
    }
}

pub fn name(column: Column) -> &'static str {
    column.first().copied().unwrap_or_default()
}

/// Whether a header cell names `column`, whatever its case, punctuation, number or note in brackets.
pub fn names(cell: &str, column: Column) -> bool {
    let before_note = cell.split(['(', '[']).next().unwrap_or_default();
    let letters: String = before_note.to_lowercase().chars().filter(|c| c.is_alphabetic()).collect();
    column.contains(&letters.as_str())
}

/// Where `column` stands, under any of its names.
pub fn places(header: &Row, column: Column) -> Vec<usize> {
    header.filled().filter(|(_, cell)| names(cell, column)).map(|(place, _)| place).collect()
}

/// The rows that could be a header, topmost first: each with its grid and the rows below it.
pub fn possible_headers(grids: &[Grid]) -> Vec<Headed<'_>> {
    const LONGEST_TITLE: usize = 50;
    let mut tables = Vec::new();
    for grid in grids {
        for start in 0..LONGEST_TITLE {
            if let Some([header, rows @ ..]) = grid.rows.get(start..) {
                tables.push(Headed { grid, header, rows });
            }
        }
    }
    tables.sort_by_key(|table| table.header.number);
    tables
}

#[derive(Clone, Copy)]
pub struct Headed<'a> {
    pub grid: &'a Grid,
    pub header: &'a Row,
    pub rows: &'a [Row],
}

impl<'a> Headed<'a> {
    /// Reads every row with `read`, whose error is given the row's number.
    pub fn read<T>(&self, layout: &Layout, read: impl Fn(&Record) -> Result<T>) -> Result<Vec<T>> {
        let columns = self.columns(layout)?;
        let record = |row| Record { row, columns: &columns, separator: self.grid.separator };
        self.body()?
            .into_iter()
            .map(|row| read(&record(row)).map_err(|error| in_row(row.number, error)))
            .collect()
    }

    /// Where each of a layout's columns stands.
    pub fn columns(&self, layout: &Layout) -> Result<Vec<(Column, Vec<usize>)>> {
        let mut columns = Vec::new();
        for &column in layout.required.iter().chain(layout.optional) {
            let mut found = places(self.header, column);
            // Beside a column with the very name, one with another of its names is only a note.
            let exact = |place: &usize| names(self.header.cell(*place), column.get(..1).unwrap_or_default());
            if found.iter().any(exact) {
                found.retain(exact);
            }
            if found.len() > 1 {
                bail!(
                    "row {}: more than one column gives the {}; keep one",
                    self.header.number,
                    name(column)
                );
            }
            columns.push((column, found));
        }
        columns.extend(layout.repeatable.iter().map(|&column| (column, places(self.header, column))));
        Ok(columns)
    }

    /// The rows below the header, without repeats of it, comments and ruled lines.
    pub fn body(&self) -> Result<Vec<&'a Row>> {
        self.grid.check_quoting()?;
        let is_data = |row: &&Row| {
            let is_comment = row.cell(0).starts_with("# ") || row.cell(0).starts_with("```");
            let is_rule =
                row.filled().all(|(_, cell)| cell.len() > 2 && cell.chars().all(|c| "-=:".contains(c)));
            !is_comment && !is_rule && !row.filled().eq(self.header.filled())
        };
        let rows: Vec<&Row> = self.rows.iter().filter(is_data).collect();
        if rows.is_empty() {
            bail!("row {}: there are no rows below this header", self.header.number);
        }
        for row in &rows {
            if let Some((_, cell)) = row.filled().find(|(place, _)| *place >= self.header.cells.len()) {
                let separator = char::from(self.grid.separator);
                bail!(
                    "row {}: {cell:?} is under no column; put quotation marks around a value with {separator:?} in it",
                    row.number
                );
            }
        }
        Ok(rows)
    }

    /// An error for a header that has most of `layout`.
    pub fn near_miss(&self, layout: &Layout) -> Option<anyhow::Error> {
        let missing = layout.missing(self.header);
        let all: Vec<&str> = layout.required.iter().map(|column| name(column)).collect();
        (!missing.is_empty() && all.len() - missing.len() >= 2).then(|| {
            let (row, missing, all) = (self.header.number, missing.join(" or "), all.join(", "));
            anyhow!("row {row}: no column is named {missing}; the header needs {all}")
        })
    }
}

pub fn in_row(row: usize, error: anyhow::Error) -> anyhow::Error {
    anyhow!("row {row}: {error}")
}

/// Refuses two rows that say the same thing, since either could be the one meant.
pub fn check_distinct(rows: impl Iterator<Item = (usize, String)>) -> Result<()> {
    let mut seen = std::collections::BTreeMap::new();
    for (row, what) in rows {
        match seen.insert(what.to_lowercase(), row) {
            Some(earlier) if earlier == row => bail!("row {row}: {what} is given twice; keep one"),
            Some(earlier) => bail!("row {row}: {what} is also in row {earlier}; make them one row"),
            None => {}
        }
    }
    Ok(())
}

/// A row, read by the names of its columns.
pub struct Record<'a> {
    pub row: &'a Row,
    pub separator: u8,
    columns: &'a [(Column, Vec<usize>)],
}

impl Record<'_> {
    fn places(&self, column: Column) -> impl Iterator<Item = usize> {
        self.columns.iter().filter(move |(known, _)| *known == column).flat_map(|(_, places)| places).copied()
    }

    /// Empty if the cell is, or if the table lacks the column.
    pub fn cell(&self, column: Column) -> &str {
        self.places(column).next().map_or("", |place| self.row.cell(place))
    }

    /// With its indentation and line ends.
    pub fn verbatim(&self, column: Column) -> &str {
        self.places(column).next().and_then(|place| self.row.cells.get(place)).map_or("", String::as_str)
    }

    /// On one line.
    pub fn required(&self, column: Column) -> Result<String> {
        match normalised_line(self.cell(column)) {
            cell if cell.is_empty() => bail!("the {} is blank; fill it in, or delete the row", name(column)),
            cell => Ok(cell),
        }
    }

    pub fn cells(&self, column: Column) -> impl Iterator<Item = &str> {
        self.places(column).map(|place| self.row.cell(place))
    }
}
