//! mbox files, including Mailman's, which leave "From " lines in a message unescaped.

use super::super::headers::{self, begins_with_mail_header, field};
use super::super::time::asctime;
use anyhow::Result;
use chrono::{DateTime, Utc};
use memchr::memmem::Finder;
use std::io::BufRead;

pub struct Message<'a> {
    /// Its headers.
    pub head: &'a [u8],
    /// From its "From " line.
    pub time: Option<DateTime<Utc>>,
    pub offset: u64,
    pub length: u64,
}

/// A "From " line, which begins a message if a header follows it.
struct Separator {
    /// Where the message before it ends.
    end: u64,
    time: Option<DateTime<Utc>>,
}

pub fn scan(mut reader: impl BufRead, mut each: impl FnMut(Message) -> Result<()>) -> Result<()> {
    let (mut line, mut head) = (Vec::new(), Vec::new());
    // The offset and time of the message being read.
    let mut open: Option<(u64, Option<DateTime<Utc>>)> = None;
    let mut separator: Option<Separator> = None;
    let (mut position, mut blank_before, mut in_head) = (0, 0, false);
    let from_line = Finder::new(b"\nFrom ");
    loop {
        if open.is_some() && !in_head && separator.is_none() {
            let passed = dull_length(reader.fill_buf()?, &from_line);
            reader.consume(passed);
            position += passed as u64;
        }
        line.clear();
        let length = reader.read_until(b'\n', &mut line)? as u64;
        let confirmed = separator.take().filter(|separator| match separator.time {
            _ if open.is_none() => true,
            Some(_) => field(&line).is_some(),
            None => begins_with_mail_header(&line),
        });
        if confirmed.is_some() || length == 0 {
            if let Some((offset, time)) = open {
                let end = confirmed.as_ref().map_or(position - blank_before, |separator| separator.end);
                each(Message { head: &head, time, offset, length: end.saturating_sub(offset) })?;
            }
            let Some(separator) = confirmed.filter(|_| length > 0) else { return Ok(()) };
            (open, in_head) = (Some((position, separator.time)), true);
            head.clear();
        }
        if line.starts_with(b"From ") || (open.is_none() && !line.trim_ascii().is_empty()) {
            let words = String::from_utf8_lossy(&line);
            let time = asctime(&words);
            // Some programs write only "From -", or an address.
            let bare = || {
                let sender = words.trim().trim_start_matches("From ");
                blank_before > 0 && !sender.contains(' ') && sender.contains(['@', '-'])
            };
            if open.is_none() || time.is_some() || bare() {
                separator = Some(Separator { end: position - blank_before, time });
            }
        }
        blank_before = if line == b"\n" || line == b"\r\n" { length } else { 0 };
        in_head &= blank_before == 0 && head.len() < headers::MAX_LENGTH;
        if in_head {
            head.extend_from_slice(&line);
        }
        position += length;
    }
}

/// The whole lines at the start that can be passed over, since neither they nor the line after them starts with "From ".
fn dull_length(lines: &[u8], from_line: &Finder) -> usize {
    let line_start = |end: usize| memchr::memrchr(b'\n', lines.get(..end)?);
    let end =
        from_line.find(lines).or_else(|| line_start(lines.len())).filter(|_| !lines.starts_with(b"From "));
    end.and_then(line_start).map_or(0, |at| at + 1)
}

/// Takes off the ">" that an mbox puts before "From ". Most writers leave a quoted ">From " as it is, so one
/// that stands beside a quotation or below "wrote:" stays quoted.
pub fn unescaped(raw: Vec<u8>) -> Vec<u8> {
    if memchr::memmem::find(&raw, b">From ").is_none() {
        return raw;
    }
    let mut plain = Vec::with_capacity(raw.len());
    let mut lines = raw.split_inclusive(|&byte| byte == b'\n').peekable();
    let is_quotation = |line: &[u8]| line.starts_with(b">") && !line.starts_with(b">From ");
    let (mut quoting, mut attributed) = (false, false);
    while let Some(line) = lines.next() {
        let marks = line.iter().take_while(|&&byte| byte == b'>').count();
        let escaped = marks > 0 && line.get(marks..).is_some_and(|rest| rest.starts_with(b"From "));
        let beside_quotation = quoting || lines.peek().is_some_and(|next| is_quotation(next));
        let kept =
            if escaped && (marks > 1 || !beside_quotation) { line.get(1..).unwrap_or(line) } else { line };
        plain.extend_from_slice(kept);
        let words = kept.trim_ascii_end();
        attributed = words.ends_with(b"wrote:") || (attributed && words.is_empty());
        quoting = attributed || kept.starts_with(b">");
    }
    plain
}

#[test]
fn messages_are_found_the_same_wherever_the_buffer_ends() {
    let message =
        "From a@x.org Mon Jun  1 10:00:00 2009\nFrom: a@x.org\n\nOne.\nTwo.\n\nFrom here on.\nThree.\n\n";
    let archive = [message, "From -\nSubject: b\n\n\n\n\n", &message.replace('\n', "\r\n")].concat();
    let places = |capacity| {
        let mut found = Vec::new();
        let note = |message: Message| {
            found.push((message.offset, message.length));
            Ok(())
        };
        scan(std::io::BufReader::with_capacity(capacity, archive.as_bytes()), note).unwrap();
        found
    };
    assert_eq!(places(1), [(38, 47), (93, 14), (147, 54)]);
    (2..=archive.len()).for_each(|capacity| assert_eq!(places(capacity), places(1), "{capacity}"));
}
