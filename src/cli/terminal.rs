//! What only a terminal gets: colour, and tables that wrap to its width. No meaning rests on colour alone.

use crate::words::text;
use std::env;
use std::io::{self, IsTerminal};

/// A last column narrower than this is left to the terminal's own wrapping.
const NARROWEST: usize = 24;

#[derive(Clone, Copy)]
pub enum Tone {
    Strong = 1,
    Faint = 2,
    Bad = 31,
    Good = 32,
    Doubtful = 33,
}

#[derive(Clone, Copy)]
pub struct Screen {
    has_colour: bool,
    columns: Option<usize>,
}

impl Screen {
    pub fn output() -> Self {
        let columns = console::Term::stdout().size_checked().map(|(_, columns)| columns.into());
        Self { columns, ..Self::of(&io::stdout()) }
    }

    pub fn of(stream: &impl IsTerminal) -> Self {
        let is_refused = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty())
            || env::var_os("TERM").is_some_and(|kind| kind == "dumb");
        Self { has_colour: stream.is_terminal() && !is_refused, columns: None }
    }

    pub fn paint(self, text: &str, tone: impl Into<Option<Tone>>) -> String {
        match tone.into().filter(|_| self.has_colour && !text.trim().is_empty()) {
            Some(tone) => format!("\x1b[{}m{text}\x1b[0m", tone as u8),
            None => text.into(),
        }
    }

    /// The first row is the header. The last column wraps under itself.
    pub fn table(self, rows: &[Vec<String>]) -> String {
        let tone = |number: usize, cell: &str| if number == 0 { Some(Tone::Strong) } else { tone_of(cell) };
        let rows = || rows.iter().enumerate().filter_map(|(number, row)| Some((number, row.split_last()?)));
        let starts = text::aligned(rows().map(|(number, (_, cells))| {
            cells.iter().map(|cell| self.paint(&text::printable(cell), tone(number, cell))).collect()
        }));
        let margin = starts.first().map_or(0, |start| console::measure_text_width(start));
        let room =
            self.columns.and_then(|columns| columns.checked_sub(margin)).filter(|room| *room >= NARROWEST);
        let lines = rows().zip(starts).map(|((number, (last, _)), start)| {
            let last = text::printable(last);
            let indent = " ".repeat(text::indent_of(&last));
            let lines = text::fill(last.trim_start(), &indent, &indent, room.unwrap_or(usize::MAX));
            let rest = self.paint(&lines.join(&format!("\n{}", " ".repeat(margin))), tone(number, &last));
            (start + &rest).trim_end().to_owned()
        });
        lines.collect::<Vec<_>>().join("\n")
    }

    /// Picks out a report's headings, and the acts that went wrong.
    pub fn report(self, report: &str) -> String {
        let is_rule =
            |line: &str, mark: char| !line.is_empty() && line.chars().all(|c| c == mark || c == ' ');
        let following = report.lines().skip(1).chain([""]);
        let painted = |(line, next): (&str, &str)| {
            let verdict = line
                .trim_start()
                .split_once(':')
                .map(|(word, _)| word)
                .filter(|word| *word == word.to_uppercase());
            let tone = match verdict.and_then(|word| tone_of(&word.to_lowercase())) {
                _ if is_rule(line, '=') || is_rule(line, '-') => Some(Tone::Faint),
                _ if is_rule(next, '=') || is_rule(next, '-') => Some(Tone::Strong),
                tone => tone,
            };
            self.paint(line, tone) + "\n"
        };
        report.lines().zip(following).map(painted).collect()
    }
}

/// For the words that name an outcome or a standing.
fn tone_of(word: &str) -> Option<Tone> {
    match word {
        "done" | "ready" | "resolved" | "ratified" => Some(Tone::Good),
        "failed" | "outdated" => Some(Tone::Bad),
        "held" | "pending" | "doubted" | "awaiting" => Some(Tone::Doubtful),
        "void" | "expired" | "withheld" | "revised" => Some(Tone::Faint),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(screen: Screen) -> String {
        let rows =
            [["By", "Outcome", "Text"], ["天火狐", "failed", "I give Bo all of my Notes, and one more."]];
        screen.table(&rows.map(|row| row.map(String::from).to_vec()))
    }

    #[test]
    fn the_last_column_wraps_under_itself() {
        let expected = "By      Outcome  Text\n天火狐  failed   I give Bo all of my Notes,\n                 and one more.";
        assert_eq!(table(Screen { has_colour: false, columns: Some(44) }), expected);
    }

    #[test]
    fn colour_moves_no_column() {
        let coloured = table(Screen { has_colour: true, columns: None });
        assert!(coloured.contains("\x1b[31mfailed\x1b[0m"));
        let bare =
            ["\x1b[31m", "\x1b[1m", "\x1b[0m"].iter().fold(coloured, |text, code| text.replace(code, ""));
        assert_eq!(bare, table(Screen { has_colour: false, columns: None }));
    }
}
