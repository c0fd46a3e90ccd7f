//! Plain text laid out by display width.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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
    let (mut lines, mut current, mut is_bare) = (Vec::new(), first.to_owned(), true);
    for word in words(line) {
        if !is_bare && width(&current) + 1 + width(&word) > columns {
            lines.push(std::mem::replace(&mut current, rest.into()));
        } else if !is_bare {
            current.push(' ');
        }
        for (position, c) in word.chars().enumerate() {
            let room = c.width().unwrap_or(0);
            if position > 0 && room > 0 && width(&current) + room > columns {
                lines.push(std::mem::replace(&mut current, rest.into()));
            }
            current.push(c);
        }
        is_bare = false;
    }
    lines.push(current);
    lines
}

/// "(50, 51)" counts as one word.
fn words(line: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let opens_point = |word: &str| {
        let number = word.strip_prefix('(').and_then(|word| word.strip_suffix(','));
        number.is_some_and(|number| number.parse::<i32>().is_ok())
    };
    for word in line.split_whitespace() {
        match words.last_mut().filter(|last| opens_point(last)) {
            Some(last) => *last += &format!(" {word}"),
            None => words.push(word.into()),
        }
    }
    words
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
    let mut widths: Vec<usize> = Vec::new();
    for row in rows {
        widths.resize(widths.len().max(row.len()), 0);
        widths.iter_mut().zip(row).for_each(|(widest, cell)| *widest = width(&printable(cell)).max(*widest));
    }
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).map(|(cell, width)| pad(&printable(cell), width + 2));
        cells.collect::<String>().trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
