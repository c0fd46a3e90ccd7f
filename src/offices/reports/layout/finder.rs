//! Goes through a report's lines, and tells headings, tables, lists, footnotes and prose apart.

use super::{Block, Heading, Note, Shape, Style, Table, is_rule, notes, tables};
use crate::offices::reports::cells;
use crate::words::text;

/// A longer line may have been wrapped.
const FULL_LINE: usize = 55;

pub fn parts_of(lines: &[String]) -> (Vec<Block>, Vec<Note>, Vec<Heading>) {
    let mut finder =
        Finder { lines, open: Vec::new(), blocks: Vec::new(), notes: Vec::new(), headings: Vec::new() };
    let mut place = 0;
    while place < lines.len() {
        place = finder.take(place).max(place + 1);
    }
    (finder.blocks, finder.notes, finder.headings)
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
                Some((_, above))
                    if above.ends_with(',')
                        || (is_deeper || self.line(place - 1).len() > FULL_LINE) && !is_item(line) =>
                {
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
                        || self.lines.get(place - 1).is_some_and(|line| line.len() > FULL_LINE) =>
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
