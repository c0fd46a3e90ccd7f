//! Sorts the lines of a message into the sender's own words, quoted text and what is neither.

mod advertisement;
mod armour;
mod attribution;
mod banner;
mod english;
mod flowed;
mod footer;
mod header_block;
mod heading;
mod notice;
mod quotation;
mod signature;
mod signs;
mod spill;
mod unicode;

pub use flowed::unflowed;
pub use notice::TIP_LINK;
pub use quotation::UNMARKED;
pub use unicode::normalised;

use super::Line;

/// The most lines that a message may have.
pub const MAX_LINES: usize = 200_000;

#[derive(Clone, Default)]
pub struct Text {
    pub lines: Vec<Line>,
    /// Why this may not be what players saw.
    pub doubt: Option<&'static str>,
}

impl Text {
    /// Reads at most one line more than the limit.
    pub fn plain(text: &str) -> Self {
        let plain = normalised(text);
        let breaks = || memchr::memchr_iter(b'\n', plain.as_bytes());
        let unended = (!plain.is_empty() && !plain.ends_with('\n')).then_some(plain.len());
        let (mut lines, mut start) = (Vec::with_capacity(breaks().count().min(MAX_LINES) + 1), 0);
        let has_inner_breaks = !plain.is_ascii() && plain.contains(unicode::INNER_BREAK);
        for end in breaks().chain(unended).take(MAX_LINES + 1) {
            let (line, mut depth) = (plain.get(start..end).unwrap_or_default(), 0);
            if has_inner_breaks {
                for piece in line.split(unicode::INNER_BREAK).take(MAX_LINES + 1 - lines.len()).map(marked) {
                    depth = piece.depth.max(depth);
                    lines.push(Line { depth, ..piece });
                }
            } else {
                lines.push(marked(line));
            }
            start = end + 1;
        }
        let read = Self { lines, doubt: None };
        if unicode::is_disguised(text) {
            read.doubted("control characters change how its text is shown")
        } else {
            read
        }
    }

    pub fn doubted(self, why: &'static str) -> Self {
        Self { doubt: self.doubt.or(Some(why)), ..self }
    }

    pub fn is_blank(&self) -> bool {
        self.lines.iter().all(Line::is_blank)
    }

    /// As someone else's words.
    pub fn quoted(self) -> Self {
        let mut lines = self.tidied().lines;
        lines.iter_mut().for_each(Line::deepen);
        Self { lines, doubt: None }
    }

    /// Whether the sender wrote nothing outside the quotations, or says that eir answers are inside them.
    pub fn is_answered_inside(&self) -> bool {
        quotation::Preamble::of(&self.clone().tidied().lines).leaves_answer_for_below()
    }

    /// The first line of each heading that a mail program put above a quotation.
    pub fn headings(&self) -> impl Iterator<Item = &Line> {
        let headings = heading::find_all(&self.lines).into_iter();
        let certain = headings.filter(|heading| heading.certainty == heading::Certainty::Certain);
        certain
            .filter(|heading| heading.before.is_empty())
            .filter_map(|heading| self.lines.get(heading.lines.start))
    }

    /// Adds a later part, as a new paragraph.
    pub fn append(&mut self, next: Self) {
        if !self.lines.is_empty() && !next.lines.is_empty() {
            self.lines.push(Line::default());
        }
        self.lines.extend(next.lines);
        self.doubt = self.doubt.or(next.doubt);
    }

    /// Finds the quotations that have no marks, and drops what mail programs, hosts and lists add.
    pub fn tidied(mut self) -> Self {
        armour::remove(&mut self);
        notice::remove(&mut self.lines);
        advertisement::remove(&mut self.lines);
        spill::unmark_brackets(&mut self.lines);
        if spill::mark(&mut self.lines) {
            self = self.doubted(UNMARKED);
        }
        quotation::mark(&mut self);
        signature::remove(&mut self);
        for line in &mut self.lines {
            line.text.truncate(line.text.trim_end().len());
        }
        while self.lines.last().is_some_and(Line::is_blank) {
            self.lines.pop();
        }
        let blank = self.lines.iter().take_while(|line| line.is_blank()).count();
        self.lines.drain(..blank);
        self
    }
}

impl Line {
    fn is_blank(&self) -> bool {
        self.text.chars().all(char::is_whitespace)
    }

    fn deepen(&mut self) {
        self.depth = self.depth.saturating_add(1);
    }

    fn indentation(&self) -> usize {
        self.text
            .chars()
            .map_while(|c| [(' ', 1), ('\t', 8)].iter().find(|pair| pair.0 == c))
            .map(|pair| pair.1)
            .sum()
    }
}

/// Counts and removes a line's quotation marks: ">", or Emacs's "Bo> ".
fn marked(line: &str) -> Line {
    // Most quoted lines have just this mark, and then a word.
    if let Some(text) = line.strip_prefix("> ").filter(|text| text.starts_with(char::is_alphanumeric)) {
        return Line { depth: 1, text: text.into(), marks: "> ".into() };
    }
    let (mut depth, mut rest) = (0_u8, line);
    let start = line.trim_start();
    let name = start.bytes().take(12).take_while(u8::is_ascii_alphanumeric).count();
    if start.starts_with(char::is_alphabetic) && start.get(name..name + 2) == Some("> ") {
        rest = start.get(name..).unwrap_or(line);
    }
    while let Some(after) = rest.trim_start_matches([' ', '\t']).strip_prefix('>') {
        depth = depth.saturating_add(1);
        rest = after;
    }
    let text = if depth > 0 { rest.strip_prefix(' ').unwrap_or(rest) } else { line };
    Line { depth, text: text.into(), marks: line.strip_suffix(text).unwrap_or_default().to_owned().into() }
}

/// The place of the first line from `start` on that has words.
fn next_filled(lines: &[Line], start: usize) -> Option<(usize, &Line)> {
    lines.iter().enumerate().skip(start).find(|(_, line)| !line.is_blank())
}

/// Which lines stand in a block that the sender set off with braces, as proposals and evidence are.
/// What looks like a header or a signature there does not end eir own text.
fn braced(lines: &[Line]) -> Vec<bool> {
    let mut braced = vec![false; lines.len()];
    let (mut depth, mut start) = (0_usize, 0);
    for (place, line) in lines.iter().enumerate().filter(|(_, line)| line.depth == 0) {
        let text = line.text.trim();
        if text.starts_with('}') && depth > 0 {
            depth -= 1;
            if depth == 0 {
                braced.iter_mut().take(place).skip(start).for_each(|inside| *inside = true);
            }
        }
        if text.ends_with('{') {
            start = if depth == 0 { place } else { start };
            depth += 1;
        }
    }
    braced
}

fn remove_lines(lines: &mut Vec<Line>, unwanted: &[bool]) {
    let mut unwanted = unwanted.iter();
    lines.retain(|_| unwanted.next() != Some(&true));
}
