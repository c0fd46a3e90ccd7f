//! Plain text laid out by display width.

use std::io::Write;
use unicode_width::UnicodeWidthStr;

pub const COLUMNS: usize = 72;

pub fn width(text: &str) -> usize {
    text.width()
}

/// Fills each line of `text` to the page. `first` starts the first line, and `rest` every other.
pub fn wrap(text: &str, first: &str, rest: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.trim_end().split('\n') {
        let (line, lead) = (printable(line), if lines.is_empty() { first } else { rest });
        let indent = " ".repeat(indent_of(&line).min(COLUMNS / 2));
        lines.extend(fill(
            line.trim_start(),
            &format!("{lead}{indent}"),
            &format!("{rest}{indent}"),
            COLUMNS,
        ));
    }
    lines.join("\n")
}

/// As `wrap`, but the later lines of a list's item hang under its first word.
pub fn prose(text: &str) -> String {
    let filled = |line: &str| {
        let line = printable(line);
        let (indent, words) = (indent_of(&line).min(COLUMNS / 2), line.trim_start());
        let hang = bullet(words).map_or(0, |bullet| width(bullet) + 1);
        fill(words, &" ".repeat(indent), &" ".repeat(indent + hang), COLUMNS)
    };
    text.trim_end().split('\n').flat_map(filled).collect::<Vec<_>>().join("\n")
}

/// A text that is already wrapped gives up as much of the indent as it needs to keep its lines.
pub fn indented(text: &str, indent: usize) -> String {
    let widest = text.lines().map(|line| width(line.trim_end())).max().unwrap_or(0);
    let margin = " ".repeat(COLUMNS.checked_sub(widest).map_or(indent, |spare| spare.min(indent)));
    prose(&text.lines().map(|line| format!("{margin}{line}\n")).collect::<String>())
}

/// Fills only the lines that are too wide for mail (RFC 5322, 2.1.1).
pub fn as_it_came(text: &str) -> String {
    let kept = |line: &str| if width(line) <= 78 { printable(line).to_string() } else { prose(line) };
    text.split('\n').map(kept).collect::<Vec<_>>().join("\n")
}

/// The "-", "3." or "(a)" that starts an item of a list.
pub fn bullet(line: &str) -> Option<&str> {
    let (word, _) = line.trim_start().split_once(' ')?;
    let label = word.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']).unwrap_or_default();
    let is_number = (1..=4).contains(&label.len()) && label.chars().all(|c| c.is_ascii_digit());
    let is_letter = label.len() == 1 || !label.is_empty() && label.chars().all(|c| "ivx".contains(c));
    (["-", "*", "•"].contains(&word) || is_number || is_letter).then_some(word)
}

pub fn indent_of(line: &str) -> usize {
    line.chars().take_while(|c| *c == ' ').count()
}

/// One line as several of at most `columns`. A line that fits keeps its spacing.
pub fn fill(line: &str, first: &str, rest: &str, columns: usize) -> Vec<String> {
    if width(first) + width(line.trim_end()) <= columns {
        return vec![format!("{first}{line}").trim_end().into()];
    }
    let options = textwrap::Options::new(columns)
        .initial_indent(first)
        .subsequent_indent(rest)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    // A no-break space keeps a point such as "(50, 51)" on one line.
    let opens_point = |word: &str| {
        word.strip_prefix('(').and_then(|word| word.strip_suffix(',')?.parse::<i32>().ok()).is_some()
    };
    let words: String = line
        .split_whitespace()
        .flat_map(|word| [word, if opens_point(word) { "\u{a0}" } else { " " }])
        .collect();
    textwrap::wrap(words.trim_end(), options).iter().map(|line| line.replace('\u{a0}', " ")).collect()
}

pub fn centred(text: &str) -> String {
    let centre = |line: &String| " ".repeat(COLUMNS.saturating_sub(width(line)) / 2) + line;
    fill(&one_line(text), "", "", COLUMNS).iter().map(centre).collect::<Vec<_>>().join("\n")
}

/// `text`, with `tag` against the right margin of its last line.
pub fn tagged(text: &str, tag: &str) -> String {
    let last = width(text.rsplit('\n').next().unwrap_or_default());
    match COLUMNS.checked_sub(last + width(tag)) {
        _ if last > COLUMNS => tagged(&prose(text), tag),
        _ if tag.is_empty() => text.into(),
        Some(gap @ 2..) => format!("{text}{}{tag}", " ".repeat(gap)),
        _ => format!("{text}\n{}", pad_left(tag, COLUMNS)),
    }
}

pub fn pad(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(width(text)))
}

pub fn pad_left(text: &str, columns: usize) -> String {
    " ".repeat(columns.saturating_sub(width(text))) + text
}

/// As much of the start of `text` as fits.
pub fn start(text: &str, columns: usize) -> &str {
    let ends = text.char_indices().map(|(at, c)| at + c.len_utf8());
    let fitting = ends.filter_map(|end| text.get(..end)).take_while(|start| width(start) <= columns);
    fitting.last().unwrap_or_default().trim_end()
}

/// One line of at most `columns`, which ends in "..." if anything was cut.
pub fn shorten(text: &str, columns: usize) -> String {
    let line = one_line(text);
    if width(&line) <= columns { line } else { format!("{}...", start(&line, columns.saturating_sub(3))) }
}

/// Keeps about that many bytes, and "..." in place of the rest.
pub fn cut(text: &mut String, bytes: usize) {
    if text.len() > bytes {
        text.replace_range(text.floor_char_boundary(bytes).., "...");
    }
}

pub fn one_line(text: &str) -> String {
    printable(text).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Players' text must not steer a terminal, or turn the rest of a line around.
pub fn printable(text: &str) -> String {
    text.replace(is_steering, " ")
}

pub fn is_steering(c: char) -> bool {
    c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{2028}' | '\u{2029}')
}

/// Rows in aligned columns, two spaces apart, however wide that makes them.
pub fn table(rows: &[Vec<String>]) -> String {
    let lines = aligned(rows.iter().map(|row| row.iter().map(|cell| printable(cell)).collect()));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

/// Each row with every cell padded, the last too. Cells may have colours, but no other control character.
pub fn aligned(rows: impl Iterator<Item = Vec<String>>) -> Vec<String> {
    let mut writer = tabwriter::TabWriter::new(Vec::new()).minwidth(0).padding(2).ansi(true);
    for row in rows {
        // Writing to memory cannot fail.
        let _ = writeln!(writer, "{}\t", row.join("\t"));
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).lines().map(String::from).collect()
}
