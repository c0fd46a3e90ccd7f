//! Reads an officer's published plain-text report. `layout` finds its parts, and `meaning` what they say of a game.

/// The groups of a pattern in a text, with "" for each that took no part.
macro_rules! parts {
    ($pattern:expr, $text:expr) => {{
        static PATTERN: std::sync::LazyLock<Option<regex::Regex>> =
            std::sync::LazyLock::new(|| regex::Regex::new($pattern).ok());
        debug_assert!(PATTERN.is_some());
        $crate::offices::reports::groups(PATTERN.as_ref(), $text)
    }};
}

mod account;
mod cells;
mod layout;
mod meaning;
#[cfg(test)]
mod tests;

pub use account::{Account, Remark, Statement};
pub use cells::{Dated, addresses_in};
pub use layout::{Layout, Page, Shape};
pub use meaning::{Use, mentions, read};

use super::tables::{self, Sheet, Spare};
use anyhow::Result;

fn groups<'a, const N: usize>(pattern: Option<&regex::Regex>, text: &'a str) -> Option<[&'a str; N]> {
    let found = pattern?.captures(text)?;
    Some(std::array::from_fn(|group| found.get(group + 1).map_or("", |group| group.as_str())))
}

/// A file of the officer's records.
#[derive(Clone, Debug)]
pub enum Records {
    /// With the columns that its kind of table has no use for.
    Sheet(Sheet, Vec<Spare>),
    Report(Box<Layout>),
}

impl Records {
    /// A spreadsheet's table is held to stricter terms than a report, so a file is that unless it is plainly laid out for people.
    pub fn of(bytes: &[u8]) -> Result<Self> {
        let (layout, sheet) = (Layout::of(Page::of_file(bytes)?), tables::sheet_and_spare(bytes));
        let is_ruled = layout.page.lines.iter().any(|line| layout::is_rule(line) && !line.contains('|'));
        let is_tabbed = bytes.contains(&b'\t') && layout.tables().next().is_some();
        let is_report = match &sheet {
            Ok(_) => is_ruled && layout.tables().next().is_some() && !is_tabbed,
            Err(error) => {
                error.is::<tables::NoHeader>() && layout.has_entries() && !is_tabbed
                    || is_ruled && layout.tables().next().is_some()
            }
        };
        if is_report {
            Ok(Self::Report(layout.into()))
        } else {
            sheet.map(|(sheet, spare)| Self::Sheet(sheet, spare))
        }
    }

    /// For a file that is said to be a report, though it may be a spreadsheet's table after all.
    pub fn of_report(bytes: &[u8]) -> Result<Self> {
        let layout = Layout::of(Page::of_file(bytes)?);
        match Self::of(bytes) {
            Ok(records @ Self::Sheet(..)) if !layout.has_entries() => Ok(records),
            Err(error) if !layout.has_entries() && !error.is::<tables::NoHeader>() => Err(error),
            _ => Ok(Self::Report(layout.into())),
        }
    }
}
