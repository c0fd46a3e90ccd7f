//! Splits delimited text into rows, numbered as a spreadsheet numbers them.

use anyhow::{Result, bail};

const SEPARATORS: [u8; 5] = *b"\t,;|:";

pub struct Grid {
    pub separator: u8,
    /// Without the blank ones.
    pub rows: Vec<Row>,
    /// The first row with a quoted cell that does not end where a cell ends.
    misquoted: Option<usize>,
}

pub struct Row {
    pub number: usize,
    pub cells: Vec<String>,
}

impl Row {
    /// Empty past the end of the row.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", |cell| cell.trim_matches(is_padding))
    }

    /// The cells that are not blank, with their columns.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        (0..self.cells.len()).map(|column| (column, self.cell(column))).filter(|(_, cell)| !cell.is_empty())
    }
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

impl Grid {
    /// The text as each separator that it holds would split it.
    pub fn candidates(text: &str) -> Vec<Self> {
        let present = SEPARATORS.into_iter().filter(|separator| text.as_bytes().contains(separator));
        let grid = |separator| match Self::split(text, separator, true) {
            // Most programs that write tabs quote nothing, so a quotation mark there is just text.
            grid if grid.misquoted.is_some() && separator == b'\t' => Self::split(text, separator, false),
            grid => grid,
        };
        present.map(grid).collect()
    }

    /// An unclosed quotation mark swallows the rows below it.
    pub fn check_quoting(&self) -> Result<()> {
        match self.misquoted {
            Some(row) => {
                bail!("row {row}: a quotation mark is not closed; close it, or write it twice inside quotes")
            }
            None => Ok(()),
        }
    }

    fn split(text: &str, separator: u8, quoting: bool) -> Self {
        let text = if quoting { without_space_before_quotes(text, separator.into()) } else { text.into() };
        let mut reader = csv::ReaderBuilder::new()
            .delimiter(separator)
            .has_headers(false)
            .flexible(true)
            .quoting(quoting)
            .from_reader(text.as_bytes());
        let mut grid = Self { separator, rows: Vec::new(), misquoted: None };
        let (mut record, mut start, mut number) = (csv::StringRecord::new(), 0, 0);
        while reader.read_record(&mut record).unwrap_or(false) {
            let end = usize::try_from(reader.position().byte()).unwrap_or(text.len());
            let source = text.get(start..end).unwrap_or_default();
            start = end;
            // The reader passes over empty lines, and a spreadsheet counts them.
            let line = source.trim_start_matches('\n');
            number += 1 + source.len() - line.len();
            if quoting && grid.misquoted.is_none() && !is_well_quoted(line, separator.into()) {
                grid.misquoted = Some(number);
            }
            let row = Row { number, cells: record.iter().map(String::from).collect() };
            if row.filled().next().is_some() {
                grid.rows.push(row);
            }
        }
        grid
    }
}

/// People type `Ada, Coin, "1,200"`, where a strict reader sees no quoted cell.
fn without_space_before_quotes(text: &str, separator: char) -> String {
    let mut tidy = String::with_capacity(text.len());
    let mut quoted = false;
    for c in text.chars() {
        if c == '"' && quoted {
            quoted = false;
        } else if c == '"' {
            let before = tidy.trim_end_matches(' ');
            let begins_cell = before.is_empty() || before.ends_with([separator, '\n']);
            quoted = begins_cell || tidy.ends_with('"');
            if begins_cell {
                tidy.truncate(before.len());
            }
        }
        tidy.push(c);
    }
    tidy
}

fn is_well_quoted(mut line: &str, separator: char) -> bool {
    loop {
        let mut quoted = false;
        while let Some(inside) = line.strip_prefix('"') {
            let Some((_, after)) = inside.split_once('"') else { return false };
            (line, quoted) = (after, true);
        }
        let (rest_of_cell, next) = line.split_once(separator).unwrap_or((line, ""));
        if quoted && !rest_of_cell.trim().is_empty() {
            return false;
        }
        if next.is_empty() {
            return true;
        }
        line = next;
    }
}
