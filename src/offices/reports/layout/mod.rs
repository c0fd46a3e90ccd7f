//! The parts of a plain-text report: headings, tables, lists, footnotes and prose. It knows no game.

mod columns;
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
pub const MOST_LINES: usize = 20_000;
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
        let mut finder =
            Finder { lines, open: Vec::new(), blocks: Vec::new(), notes: Vec::new(), headings: Vec::new() };
        let mut place = 0;
        while place < lines.len() {
            place = finder.take(place).max(place + 1);
        }
        let Finder { blocks, notes, headings, .. } = finder;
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

struct Finder<'a> {
    lines: &'a [String],
    /// The headings that the next block is under.
    open: Vec<Heading>,
    blocks: Vec<Block>,
    notes: Vec<Note>,
    headings: Vec<Heading>,
}

impl<'a> Finder<'a> {
    fn line(&self, place: usize) -> &'a str {
        self.lines.get(place).map_or("", String::as_str)
    }

    fn is_text(&self, place: usize) -> bool {
        !self.line(place).is_empty() && !is_rule(self.line(place))
    }

    fn last_table(&self) -> Option<(&Block, &Table)> {
        let block = self.blocks.iter().rfind(|block| !matches!(block.shape, Shape::Notes))?;
        if let Shape::Table(table) = &block.shape { Some((block, table)) } else { None }
    }

    /// Takes what starts at a line, and gives the place of the line after it.
    fn take(&mut self, place: usize) -> usize {
        if !self.is_text(place) {
            return place + 1;
        }
        let continued = || self.last_table()?.1.continued(self.lines, place);
        let (shape, next) = if let Some((table, next)) = continued().or_else(|| Table::at(self.lines, place))
        {
            (Shape::Table(table), next)
        } else if self.note_at(place).is_some() {
            (Shape::Notes, self.take_notes(place))
        } else if let Some((text, style)) = self.heading_at(place) {
            self.open_heading(Heading::new(place + 1, text, style));
            return place + 1;
        } else if is_item(self.line(place)) {
            self.items(place)
        } else {
            let is_more = |next: &usize| self.is_text(*next) && !self.interrupts(*next);
            let next = place + 1 + (place + 1..self.lines.len()).take_while(is_more).count();
            let lines: Vec<&str> = (place..next).map(|place| self.line(place).trim()).collect();
            (Shape::Prose(lines.join("\n")), next)
        };
        self.blocks.push(Block { lines: place + 1..=next, headings: self.open.clone(), shape });
        self.open.retain(|heading| !heading.is_label());
        next
    }

    /// Whether a line within a paragraph starts something else.
    fn interrupts(&self, place: usize) -> bool {
        let is_list = is_item(self.line(place))
            && (self.line(place - 1).ends_with([':', '.']) || is_item(self.line(place + 1)));
        is_list
            || self.note_at(place).is_some()
            || self.is_text(place + 2)
                && is_rule(self.line(place + 1))
                && Table::at(self.lines, place).is_some()
    }

    fn open_heading(&mut self, heading: Heading) {
        self.open.retain(|open| open.style.rank() <= heading.style.rank());
        self.open
            .truncate(self.open.iter().position(|open| open.style == heading.style).unwrap_or(usize::MAX));
        self.headings.push(heading.clone());
        self.open.push(heading);
    }

    fn heading_at(&self, place: usize) -> Option<(&'a str, Style)> {
        let line = self.line(place).trim_matches([' ', '|']);
        let is_first = place == 0
            || !self.is_text(place - 1)
            || self
                .blocks
                .last()
                .is_some_and(|last| *last.lines.end() == place && !matches!(last.shape, Shape::Prose(_)));
        let is_first = is_first || self.headings.last().is_some_and(|last| last.line == place);
        let rule_at = |place: usize| {
            self.line(place).chars().find(|c| "-=_~*#/".contains(*c)).filter(|_| is_rule(self.line(place)))
        };
        if let Some([mark, text]) = parts!(r"^(==+|--+|\*\*+|~~+|#+ )[ >]*([^-=*~#].*?)[-=*~#< ]*$", line) {
            let style = Style::Ruled(mark.chars().next()?, mark.len() > 2);
            return cells::date_in(text)
                .is_none_or(|(before, ..)| !before.is_empty())
                .then_some((text, style));
        }
        let words = line.split('(').next().unwrap_or(line).split_whitespace().count();
        let is_fact = line
            .split_once(": ")
            .is_some_and(|(_, value)| value.trim().starts_with(|c: char| c.is_ascii_digit()));
        let is_event = cells::date_in(line)
            .is_some_and(|(before, ..)| !before.contains("as of") && before.split_whitespace().count() < 3);
        if is_fact
            || is_event
            || !line.contains(char::is_alphabetic)
            || text::bullet(line).is_some() && !line.ends_with(':') && !self.is_above_list(place)
        {
            return None;
        }
        if let Some(mark) = rule_at(place + 1).filter(|_| is_first && words <= 10) {
            return Some((line, Style::Ruled(mark, place > 0 && rule_at(place - 1) == Some(mark))));
        }
        let is_short = words <= 6 && tables::cut(line.split(['(', '[']).next().unwrap_or(line)).len() == 1;
        let below = if self.line(place + 1).is_empty() { place + 2 } else { place + 1 };
        if is_short
            && !line.contains(": ")
            && (line.ends_with(':') && self.is_text(below) || self.is_above_list(place))
        {
            let is_apart = below > place + 1 && !is_item(self.line(below));
            let line = text::bullet(line)
                .filter(|bullet| !bullet.contains(char::is_alphabetic))
                .and_then(|bullet| line.strip_prefix(bullet))
                .unwrap_or(line);
            let has_labels = self.is_text(below) && self.line(below).ends_with(':');
            return Some((line, if is_apart || has_labels { Style::Plain } else { Style::Label }));
        }
        let is_alone = !self.is_text(place + 1) || Table::at(self.lines, place + 1).is_some();
        let is_sentence =
            line.ends_with(['.', '!', '?', ',', '"', '{', '}']) || is_item(line) || line.starts_with("I ");
        let bare = line.split('(').next().unwrap_or(line);
        let style = if bare.contains(char::is_lowercase) { Style::Plain } else { Style::Capitals };
        (is_first && is_short && is_alone && !is_sentence).then_some((line, style))
    }

    /// Whether a line with no colon has a list of its own directly below it.
    fn is_above_list(&self, place: usize) -> bool {
        let (line, below) = (self.line(place), self.line(place + 1));
        let is_deeper = text::indent_of(below) > text::indent_of(line);
        let is_bare = !line.contains(": ")
            && !is_item(
                line.trim_start_matches([' ', '*', '-']).split('(').next().unwrap_or(line).trim_end(),
            );
        is_bare && is_item(below) && (is_deeper || text::bullet(line).is_none() && !line.ends_with('.'))
    }

    fn items(&self, first: usize) -> (Shape, usize) {
        let (mut items, mut place) = (Vec::<(usize, String)>::new(), first);
        let mut margin = 0;
        while self.is_text(place) {
            let line = self.line(place);
            let is_deeper = text::indent_of(line) > margin;
            if place > first
                && (!is_deeper && self.heading_at(place).is_some_and(|(_, style)| style == Style::Label)
                    || self.note_at(place).is_some())
            {
                break;
            }
            match items.last_mut() {
                Some((_, above)) if above.ends_with(',') || is_deeper && !is_item(line) => {
                    *above += &format!(" {}", line.trim())
                }
                _ if is_item(line) => {
                    let bullet = text::bullet(line)
                        .filter(|bullet| !bullet.contains(char::is_alphabetic))
                        .unwrap_or_default();
                    let text = line.trim_start().strip_prefix(bullet).unwrap_or(line).replace('|', "  ");
                    items.push((place + 1, text.trim().into()));
                    margin = text::indent_of(line);
                }
                _ => break,
            }
            place += 1;
        }
        (Shape::Items(items), place)
    }

    /// "1. Ada" is a note only if the table above refers to it.
    fn note_at(&self, place: usize) -> Option<(&'a str, &'a str)> {
        let line = self.line(place);
        let numbered = || {
            let [mark, text] = parts!(r"^ *([0-9]{1,3})[.):] +(.+)$", line)?;
            let (above, written) = (&self.last_table()?.0.lines, format!("[{mark}]"));
            above.clone().any(|number| self.line(number - 1).contains(&written)).then_some((mark, text))
        };
        let is_note = |(mark, text): &(&str, &str)| {
            !mark.contains('*') || !text.ends_with('*') && tables::cut(text).len() == 1
        };
        notes::opening(line).filter(is_note).or_else(numbered)
    }

    fn take_notes(&mut self, mut place: usize) -> usize {
        while self.is_text(place) {
            match (self.note_at(place), self.notes.last_mut()) {
                (Some((mark, text)), _) => {
                    self.notes.push(Note { line: place + 1, mark: mark.into(), text: text.into() })
                }
                // Only a full line runs on to one that is not indented.
                (None, Some(note))
                    if self.lines.get(place).is_some_and(|line| line.starts_with(' '))
                        || self.lines.get(place - 1).is_some_and(|line| line.len() > 50) =>
                {
                    note.text += &format!(" {}", self.lines.get(place).map_or("", |line| line.trim()))
                }
                _ => break,
            }
            place += 1;
        }
        place
    }
}

/// Whether a line says one thing by itself, as "- 3 Coins", "Ada: 20", "Ada   20" and "Ada has 20" do.
fn is_item(line: &str) -> bool {
    let words: Vec<&str> = line.split([' ', '|']).filter(|word| !word.is_empty()).collect();
    let is_figure = |word: &&str| cells::is_number(word.trim_matches(['x', '(', ')', '.', ':']));
    let is_labelled = line.split_once(": ").is_some_and(|(label, _)| label.split_whitespace().count() <= 7);
    let is_short = (2..=7).contains(&words.len()) && words.first() != Some(&"I");
    let is_counted = words.first().is_some_and(is_figure)
        || words.iter().rev().take(2).any(is_figure) && !line.ends_with([')', ':']);
    !is_rule(line)
        && (text::bullet(line).is_some_and(|bullet| !bullet.contains(char::is_alphabetic))
            || is_labelled
            || is_short && (is_counted || line.contains('@'))
            || tables::cut(line).len() > 1 && !line.contains(".  ") && !line.ends_with(')'))
}
