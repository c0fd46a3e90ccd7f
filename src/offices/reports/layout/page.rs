//! A report's lines, without what mail and editors have added. Each line keeps its number.

use crate::mail::{self, Body, normalised};
use crate::offices::reports::cells;
use crate::offices::tables::decoded;
use crate::words::text::width;
use crate::words::time::Time;
use anyhow::{Result, anyhow};

/// A longer line is no part of a table or a list.
const LONGEST_LINE: usize = 400;
const TAB: usize = 8;

#[derive(Clone, Debug, Default)]
pub struct Page {
    pub lines: Vec<String>,
    /// These are known if it is mail.
    pub subject: String,
    pub sent: Option<Time>,
    pub message_id: Option<String>,
}

impl Page {
    /// A report's text, perhaps quoted or below the headers of its mail.
    pub fn of_file(bytes: &[u8]) -> Result<Self> {
        let text = decoded(bytes)?;
        let mut lines: Vec<String> = normalised(&text).lines().map(String::from).collect();
        let mut page = Self::default();
        let is_header = |line: &&String| {
            const KNOWN: &str = r"(?i-u)^(From |(From|To|Subject|Received|Return-Path|Delivered-To|Message-ID|MIME-Version):)";
            parts!(KNOWN, line).is_some_and(|[]| true)
        };
        let headers = lines.iter().take_while(|line| !line.trim().is_empty()).count();
        if lines.iter().take(headers).filter(is_header).count() > 1 {
            let header = |name: &str| {
                let mut fields = lines.iter().take(headers).filter_map(|line| line.split_once(':'));
                fields.find(|(field, _)| field.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
            };
            page.sent = header("Date").and_then(cells::date_in).map(|(_, date, _)| date.last);
            page.subject = header("Subject").unwrap_or_default().into();
            page.message_id = header("Message-ID").map(|id| id.trim_matches(['<', '>']).into());
            if header("Content-Type").or(header("Content-Transfer-Encoding")).is_some() {
                let letter = mail::open(bytes, &[]).map_err(|why| anyhow!(why))?;
                let body = letter.body.lines.iter().map(|line| format!("{}{}", line.marks, line.text));
                lines = std::iter::repeat_n(String::new(), headers + 1).chain(body).collect();
                page.subject = letter.subject;
            }
            lines.iter_mut().take(headers).for_each(String::clear);
        }
        Ok(Self { lines: unquoted(lines).iter().map(|line| plain(line)).collect(), ..page })
    }

    /// The sender's own lines.
    pub fn of_mail(subject: &str, body: &Body) -> Self {
        let lines =
            body.lines.iter().map(|line| if line.depth == 0 { plain(&line.text) } else { String::new() });
        Self { lines: lines.collect(), subject: subject.into(), ..Self::default() }
    }
}

/// The lines at the depth of quotation that most of them have. The others are blank.
fn unquoted(mut lines: Vec<String>) -> Vec<String> {
    const DEEPEST: usize = 4;
    for _ in 0..DEEPEST {
        let filled = lines.iter().filter(|line| !line.trim().is_empty()).count();
        if lines.iter().filter(|line| line.starts_with('>')).count() * 2 <= filled {
            break;
        }
        for line in &mut lines {
            let inner = line.strip_prefix('>').unwrap_or_default();
            *line = inner.strip_prefix(' ').unwrap_or(inner).into();
        }
    }
    lines.iter_mut().filter(|line| line.starts_with('>')).for_each(String::clear);
    lines
}

/// With spaces for tabs, and ASCII for the lines of boxes.
fn plain(line: &str) -> String {
    let mut plain = String::new();
    for c in line.trim_end().chars().take(LONGEST_LINE) {
        match c {
            // A tab always parts two cells.
            '\t' => plain += &" ".repeat((TAB - width(&plain) % TAB).max(2)),
            '│' | '┃' | '║' | '¦' => plain.push('|'),
            '─' | '━' => plain.push('-'),
            '═' => plain.push('='),
            '\u{2500}'..='\u{257f}' => plain.push('+'),
            _ => plain.push(c),
        }
    }
    plain
}
