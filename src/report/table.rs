//! Tables, and how they are made to fit a page of text.

use crate::words::text::{self, COLUMNS, width};
use serde::{Deserialize, Serialize};

const GAP: usize = 2;
/// One long name must not push every other row's figures away from its name.
const LONGEST_NAME: usize = 28;
/// No column of words is squeezed below this.
const NARROWEST: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Table {
    pub header: Vec<String>,
    pub rows: Vec<Vec<Cell>>,
    /// The headers of the columns that run on to further lines instead of being shortened.
    pub wrap: Vec<String>,
    /// Whose figures these are, where a row does not say.
    pub of: Option<String>,
}

/// Its items are listed with commas.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cell(pub Vec<Item>);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Item {
    pub text: String,
    /// The holder that it stands for, if its text does not name that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stands_for: Option<String>,
    /// What it states, if its header does not name that.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figure: Option<Figure>,
}

/// The rows of the game that a figure comes from.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(default)]
pub struct Figure {
    /// Of switches, assets, families or classes.
    pub names: Vec<String>,
    /// With none, the table says whose they are.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub holders: Vec<String>,
    /// Only this person's acts count.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub by: Option<String>,
}

impl Figure {
    pub fn named(name: &str) -> Self {
        Self { names: vec![name.into()], ..Self::default() }
    }

    pub fn of(self, holder: &str) -> Self {
        Self { holders: vec![holder.into()], ..self }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fit {
    Right,
    Shorten,
    Wrap,
}

#[derive(Clone)]
struct Column {
    header: String,
    cells: Vec<String>,
    fit: Fit,
    width: usize,
}

impl From<&str> for Cell {
    fn from(text: &str) -> Self {
        Self(vec![Item { text: text.into(), ..Item::default() }])
    }
}

impl Cell {
    pub fn text(&self) -> String {
        let items: Vec<&str> = self.0.iter().map(|item| item.text.as_str()).collect();
        if items.is_empty() { "-".into() } else { text::one_line(&items.join(", ")) }
    }
}

impl Table {
    pub fn columns(&self) -> usize {
        self.rows.iter().map(Vec::len).chain([self.header.len()]).max().unwrap_or(0)
    }

    /// Whether a column holds only numbers, which are set to the right.
    pub fn is_numeric(&self, column: usize) -> bool {
        let is_number = |text: &String| text.trim_end_matches('%').parse::<f64>().is_ok_and(f64::is_finite);
        let cells = self.rows.iter().filter_map(|row| row.get(column)).map(Cell::text);
        let stated: Vec<String> = cells.filter(|text| !["", "-"].contains(&text.as_str())).collect();
        !stated.is_empty() && stated.iter().all(|text| text == "." || is_number(text))
    }

    /// Columns that cannot share a page go in further tables, each with the first column again.
    pub(super) fn text(&self) -> String {
        let mut columns = (0..self.columns()).map(|index| self.column(index));
        let Some(first) = columns.next() else { return String::new() };
        let mut pages = vec![vec![first.clone()]];
        for column in columns {
            let has_room = |page: &&mut Vec<Column>| {
                page.len() == 1 || span(page.iter().chain([&column]).map(Column::least)) <= COLUMNS
            };
            match pages.last_mut().filter(has_room) {
                Some(page) => page.push(column),
                None => pages.push(vec![first.clone(), column]),
            }
        }
        let mut footnotes = Vec::new();
        let mut parts: Vec<String> = pages.into_iter().map(|page| self.page(page, &mut footnotes)).collect();
        let notes = (1..).zip(&footnotes).map(|(number, name)| text::prose(&format!("[{number}] {name}")));
        parts.extend((!footnotes.is_empty()).then(|| notes.collect::<Vec<_>>().join("\n")));
        parts.join("\n\n")
    }

    /// Each row as a label and its value.
    pub(super) fn facts(&self) -> String {
        let label = |row: &Vec<Cell>| row.first().map(Cell::text).unwrap_or_default() + ":";
        let widths = self.rows.iter().map(|row| width(&label(row))).filter(|width| *width <= LONGEST_NAME);
        let margin = widths.max().unwrap_or(0) + GAP;
        let line = |row: &Vec<Cell>| {
            let (label, hang) = (label(row), " ".repeat(margin));
            let value = row.iter().skip(1).map(Cell::text).collect::<Vec<_>>().join(" ");
            if width(&label) >= margin {
                text::wrap(&format!("{label} {value}"), "", "  ")
            } else if margin + width(&value) > COLUMNS && !value.contains(' ') {
                // A hash is kept whole, on a line of its own.
                format!("{label}\n{}", text::wrap(&value, "  ", "  "))
            } else {
                text::wrap(&value, &text::pad(&label, margin), &hang)
            }
        };
        self.rows.iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn column(&self, index: usize) -> Column {
        let header = self.header.get(index).map(|header| text::one_line(header)).unwrap_or_default();
        let cells: Vec<String> =
            self.rows.iter().map(|row| row.get(index).map(Cell::text).unwrap_or_default()).collect();
        let has_lists = self.rows.iter().filter_map(|row| row.get(index)).any(|cell| cell.0.len() > 1);
        let is_last = index > 0 && index + 1 == self.columns();
        let widest = cells.iter().map(|cell| width(cell)).max().unwrap_or(0);
        let (fit, widest) = match self.is_numeric(index) && widest <= LONGEST_NAME {
            true => (Fit::Right, widest),
            false if has_lists || is_last || self.wrap.contains(&header) => (Fit::Wrap, widest),
            false => (Fit::Shorten, widest.min(LONGEST_NAME)),
        };
        Column { width: widest.max(width(&header).min(LONGEST_NAME)).clamp(1, COLUMNS), header, cells, fit }
    }

    fn page(&self, mut columns: Vec<Column>, footnotes: &mut Vec<String>) -> String {
        while span(columns.iter().map(|column| column.width)) > COLUMNS {
            let loose = columns.iter_mut().filter(|column| column.width > column.least());
            let Some(widest) = loose.max_by_key(|column| column.width) else { break };
            widest.width -= 1;
        }
        let mut lines = Vec::new();
        if !self.header.is_empty() {
            lines.extend(row(&columns, |column| vec![column.shortened(&column.header, footnotes)]));
            lines.extend(row(&columns, |column| vec!["-".repeat(column.width)]));
        }
        for index in 0..self.rows.len() {
            lines.extend(row(&columns, |column| {
                let cell = column.cells.get(index).map_or("", String::as_str);
                match column.fit {
                    Fit::Wrap => text::fill(cell, "", "", column.width),
                    _ => vec![column.shortened(cell, footnotes)],
                }
            }));
        }
        lines.join("\n")
    }
}

impl Column {
    fn least(&self) -> usize {
        if self.fit == Fit::Right { self.width } else { self.width.min(NARROWEST) }
    }

    fn shortened(&self, cell: &str, footnotes: &mut Vec<String>) -> String {
        if width(cell) <= self.width {
            return cell.into();
        }
        let index = footnotes.iter().position(|note| note == cell).unwrap_or_else(|| {
            footnotes.push(cell.into());
            footnotes.len() - 1
        });
        let mark = format!("~[{}]", index + 1);
        text::start(cell, self.width.saturating_sub(mark.len())).to_owned() + &mark
    }
}

fn span(widths: impl Iterator<Item = usize>) -> usize {
    widths.map(|width| width + GAP).sum::<usize>().saturating_sub(GAP)
}

/// The lines of one row, given those of each of its cells.
fn row(columns: &[Column], lines_of: impl FnMut(&Column) -> Vec<String>) -> Vec<String> {
    let cells: Vec<Vec<String>> = columns.iter().map(lines_of).collect();
    let line = |index: usize| {
        let aligned = columns.iter().zip(&cells).map(|(column, lines)| {
            let align = if column.fit == Fit::Right { text::pad_left } else { text::pad };
            align(lines.get(index).map_or("", String::as_str), column.width)
        });
        aligned.collect::<Vec<_>>().join(&" ".repeat(GAP)).trim_end().to_owned()
    };
    (0..cells.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect()
}
