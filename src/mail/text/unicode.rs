//! Makes text that looks the same be the same.

use std::borrow::Cow;
use unicode_normalization::{UnicodeNormalization, char::decompose_compatible};

/// Stands for the line breaks that a mail program does not mark with ">" when it quotes.
pub const INNER_BREAK: char = '\u{2028}';

/// NFKC without invisible characters, and with "\n" or `INNER_BREAK` for every kind of line end.
pub fn normalised(text: &str) -> Cow<'_, str> {
    // No early exit, so that the compiler can vectorise the common case.
    let plain = |byte: u8| (b' '..=b'~').contains(&byte) | (byte == b'\n') | (byte == b'\t');
    if text.bytes().fold(true, |all, byte| all & plain(byte)) {
        return text.into();
    }
    let returns_only = !text.trim_end().contains('\n');
    let mut folded = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            ' '..='~' | '\n' | '\t' => folded.push(c),
            '\r' if matches!(chars.peek(), Some('\n' | '\r')) => {}
            '\r' if returns_only => folded.push('\n'),
            '\r' | '\x0b' | '\x0c' | '\u{85}' | '\u{2028}' | '\u{2029}' => folded.push(INNER_BREAK),
            '\u{2800}' | '\u{1680}' => folded.push(' '),
            _ if c.is_control() || is_invisible(c) => {}
            _ if keeps_its_form(c) => folded.push(c),
            _ => decompose_compatible(c, |part| folded.push(part)),
        }
    }
    // Composing is slow, and most lines do not need it.
    let mut composed = String::with_capacity(folded.len());
    for line in folded.split_inclusive('\n') {
        if line.is_ascii() { composed.push_str(line) } else { composed.extend(line.nfc()) }
    }
    composed.into()
}

/// Whether the sender's own lines have characters that reverse or rub out what is shown.
pub fn is_disguised(text: &str) -> bool {
    let suspect = memchr::memchr2(0x08, 0xe2, text.as_bytes()).is_some();
    suspect && text.lines().any(|line| !line.starts_with('>') && line.contains(['\u{202e}', '\x08']))
}

/// NFKC would turn "5²" into "52" and "1½" into "11⁄2", an acute used as an apostrophe into a space,
/// and one Arabic ligature into eighteen letters.
fn keeps_its_form(c: char) -> bool {
    let is_digit = matches!(c, '０'..='９' | '\u{1d7ce}'..='\u{1d7ff}');
    (c.is_numeric() && !is_digit) || matches!(c, '´' | '™' | '\u{fdfa}' | '\u{fdfb}')
}

/// Unicode's Default_Ignorable_Code_Point property.
fn is_invisible(c: char) -> bool {
    matches!(c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}' | '\u{3164}'
        | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{206f}'
        | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' | '\u{ffa0}' | '\u{fff0}'..='\u{fff8}'
        | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}' | '\u{e0000}'..='\u{e0fff}')
}
