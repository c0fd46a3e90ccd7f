//! The parts of a plain-text report: headings, tables, lists, footnotes and prose. It knows no game.

mod columns;
mod finder;
mod notes;
mod page;
mod tables;

pub use columns::Sort;
pub use notes::{Legend, Note, unmarked};
pub use page::Page;
pub use tables::{Row, Table};

use super::cells::{self, Dated};
use crate::words::text::{self, one_line};
use std::collections::BTreeSet;
use std::ops::RangeInclusive;

/// No more of a page is read.
pub const MOST_LINES: usize = 3000;
/// How many lines at the top may be the report's title.
const TITLE: usize = 6;

#[derive(Clone, Debug)]
pub struct Layout {
    pub page: Page,
    pub blocks: Vec<Block>,
    pub notes: Vec<Note>,
    pub legend: Legend,
    pub headings: Vec<Heading>,
}

#[derive(Clone, Debug)]
pub struct Block {
    /// Counting from 1.
    pub lines: RangeInclusive<usize>,
    /// The outermost first.
    pub headings: Vec<Heading>,
    pub shape: Shape,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Table(Table),
    /// Lines that each say one thing: "- 3 Coins", "Ada: 20". Each is without its bullet.
    Items(Vec<(usize, String)>),
    Prose(String),
    Notes,
}

#[derive(Clone, Debug)]
pub struct Heading {
    pub line: usize,
    /// Without what follows it in brackets.
    pub text: String,
    /// The 14 of "Active Players (14)".
    pub count: Option<u64>,
    style: Style,
}

/// A heading ends those of its own style and of any later one.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// With what, and whether there is a line above it too.
    Ruled(char, bool),
    Capitals,
    Plain,
    /// Of the one block below it.
    Label,
}

impl Style {
    fn rank(self) -> u8 {
        match self {
            Self::Ruled(..) => 0,
            Self::Capitals => 1,
            Self::Plain => 2,
            Self::Label => 3,
        }
    }
}

impl Heading {
    pub fn is_label(&self) -> bool {
        self.style == Style::Label
    }

    fn new(line: usize, text: &str, style: Style) -> Self {
        let (mut text, mut count) = (unmarked(one_line(text).trim_end_matches(':')).0, None);
        while let Some([before, inside]) = parts!(r"^(.+?) *[(\[]([^()]*)[)\]]$", &text) {
            let number = inside.split([' ', ':']).find_map(cells::count);
            if number.is_none() && style == Style::Label {
                break;
            }
            (text, count) = (before.into(), count.or(number.filter(|_| cells::date_in(inside).is_none())));
        }
        Self { line, text, count, style }
    }
}

pub fn is_rule(line: &str) -> bool {
    line.chars().all(|c| "-=_+|:~*#/ ".contains(c))
        && line.chars().filter(|c| "-=_~*#/".contains(*c)).count() >= 3
}

impl Layout {
    pub fn of(page: Page) -> Self {
        let lines = page.lines.get(..MOST_LINES).unwrap_or(&page.lines);
        let (blocks, notes, headings) = finder::parts_of(lines);
        let mut legend = Legend::default();
        // A table of two columns may be a legend, but in a wider one a cell does not explain its neighbour.
        let wide = blocks
            .iter()
            .filter(|block| matches!(&block.shape, Shape::Table(table) if table.header.len() > 2));
        let tabled: BTreeSet<usize> = wide.flat_map(|block| block.lines.clone()).collect();
        (1..).zip(lines).for_each(|(number, line)| {
            legend.learn(number, &line.replace('|', "  "), tabled.contains(&number))
        });
        Self { page, blocks, notes, legend, headings }
    }

    pub fn line(&self, number: usize) -> &str {
        self.page.lines.get(number.wrapping_sub(1)).map_or("", String::as_str)
    }

    pub fn tables(&self) -> impl Iterator<Item = &Table> {
        self.blocks
            .iter()
            .filter_map(|block| if let Shape::Table(table) = &block.shape { Some(table) } else { None })
    }

    /// Whether it has a table or a list, other than a spreadsheet's lines of commas.
    pub fn has_entries(&self) -> bool {
        let filled = || self.page.lines.iter().filter(|line| !line.is_empty());
        let is_delimited = filled().filter(|line| line.contains([',', ';']) && !line.contains(": ")).count()
            * 2
            > filled().count();
        self.tables().next().is_some()
            || !is_delimited && self.blocks.iter().any(|block| matches!(block.shape, Shape::Items(_)))
    }

    /// All the lines under a heading, or above the first.
    pub fn text_under(&self, heading: Option<&Heading>) -> String {
        let (line, rank) =
            heading.map_or((0, Style::Capitals.rank()), |heading| (heading.line, heading.style.rank()));
        let next = self.headings.iter().find(|next| {
            next.line > line
                && next.style.rank() <= rank
                && (rank > 0 || text::indent_of(self.line(next.line)) < 4)
        });
        let mut lines: Vec<&str> = (line + 1..next.map_or(self.page.lines.len() + 1, |next| next.line))
            .map(|line| self.line(line))
            .collect();
        let is_margin = |line: &&str| line.is_empty() || is_rule(line) && !line.starts_with(' ');
        while lines.pop_if(|line| is_margin(line)).is_some() {}
        lines.into_iter().skip_while(is_margin).collect::<Vec<_>>().join("\n")
    }

    /// Whether a block belongs to a sentence above it, such as "I grant the following:".
    pub fn is_part_of_act(&self, block: &Block) -> bool {
        let above = (1..*block.lines.start())
            .rev()
            .map(|line| self.line(line))
            .skip_while(|line| line.is_empty() || is_rule(line));
        let paragraph: Vec<&str> = above.take_while(|line| !line.is_empty()).take(4).collect();
        paragraph.first().is_some_and(|last| last.ends_with(':') && !last.to_lowercase().contains("report"))
            && paragraph.iter().any(|line| line.split(' ').any(|word| word == "I"))
    }

    /// The note that a mark refers to: the first below it, or else the last above.
    pub fn note(&self, line: usize, mark: &str) -> Option<&Note> {
        let marked = || self.notes.iter().filter(|note| note.mark == mark);
        marked().find(|note| note.line > line).or_else(|| marked().next_back())
    }

    /// The subject, and the short lines that stand above the first table.
    pub fn titles(&self) -> Vec<(usize, &str)> {
        let first_row =
            self.tables().find_map(|table| table.rows.first()).map_or(usize::MAX, |row| row.line - 1);
        let lines =
            (1..first_row).zip(&self.page.lines).filter(|(_, line)| !line.is_empty() && !is_rule(line));
        let is_title = |(number, line): &(usize, &String)| {
            self.headings.iter().any(|heading| heading.line == *number)
                || !line.ends_with('.') && !line.contains("://") && line.split_whitespace().count() <= 10
        };
        let own =
            lines.take(TITLE * 2).filter(is_title).take(TITLE).map(|(number, line)| (number, line.trim()));
        [(0, self.page.subject.as_str())].into_iter().chain(own).collect()
    }

    /// The time as of which it speaks, if it says so or was sent as mail.
    pub fn date(&self) -> Option<Dated> {
        const NEAR_TOP: usize = 60;
        let own = |text: &str, is_title: bool| {
            let (before, date, _) = cells::date_in(text)?;
            let words = format!(" {} ", one_line(&before.to_lowercase()));
            let has = |wanted: &[&str]| wanted.iter().any(|word| words.contains(word));
            let is_another = has(&["last", "previous", "next", "prior", "since", "ratif", "revision", "due"]);
            let is_named = has(&["as of ", " this ", " date:", " dated ", "report date", "date of report"]);
            (!is_another && (is_named || is_title)).then_some(date)
        };
        let named = self.page.lines.iter().take(NEAR_TOP).find_map(|line| own(line, false));
        let is_event = |title: &str| {
            cells::date_in(title).is_some_and(|(before, _, after)| before.is_empty() && !after.is_empty())
        };
        let titled = || {
            self.titles()
                .into_iter()
                .rev()
                .filter(|(_, title)| !is_event(title))
                .find_map(|(_, title)| own(title, true))
        };
        match (named.or_else(titled), self.page.sent) {
            (Some(date), Some(sent))
                if date.holds(sent) && date.last.timestamp() - date.first.timestamp() > 60 =>
            {
                Some(Dated::exactly(sent))
            }
            (date, sent) => date.or(sent.map(Dated::exactly)),
        }
    }
}
