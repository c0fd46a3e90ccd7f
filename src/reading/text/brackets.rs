//! Pairs brackets and quotation marks, in time linear in the text.

use super::token::{CITATION, Class};

/// A longer run between apostrophes, or around an inner quotation, is unlikely to be one quotation.
const LONGEST_LOOSE_QUOTE: usize = 400;

pub struct Brackets<'a> {
    text: &'a str,
    /// The offsets of each opening bracket and its partner, in order.
    pairs: Vec<(usize, usize)>,
    /// For each kind of quotation mark, the offset up to which none closes.
    unclosed: [usize; 5],
}

impl<'a> Brackets<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, pairs: pairs(text), unclosed: [0; 5] }
    }

    /// The class and end of the token that `opener` starts at `at`, if it is ever closed.
    pub fn enclosure(&mut self, at: usize, opener: char) -> Option<(Class, usize)> {
        let (kind, closers): (usize, &[char]) = match opener {
            '{' | '(' | '[' => {
                let index = self.pairs.binary_search_by_key(&at, |pair| pair.0).ok()?;
                let class = if opener == '{' { Class::Block } else { Class::Aside };
                return Some((class, self.pairs.get(index)?.1 + 1));
            }
            '"' | '“' | '„' => (0, &['"', '”', '“']),
            '\'' | '‘' => (1, &['\'', '’']),
            '`' => (2, &['`', '\'']),
            '«' => (3, &['»']),
            '「' => (4, &['」']),
            _ => return None,
        };
        let before = self.text.get(..at)?;
        if before.ends_with(char::is_alphanumeric) || at < *self.unclosed.get(kind)? {
            return None;
        }
        // Only a quotation that a colon announces runs over paragraphs.
        let announced = kind == 0 && before.trim_end().ends_with(':');
        let start = at + opener.len_utf8();
        let rest = self.text.get(start..)?;
        let (mut reached, mut inner, mut first) = (rest.len(), 0_usize, None);
        for (index, c) in rest.char_indices() {
            let after = rest.get(index + c.len_utf8()..)?;
            if closers.contains(&c) && (kind == 0 || !after.starts_with(char::is_alphanumeric)) {
                let end = Some((Class::Quote, start + index + c.len_utf8()));
                first = first.or(end);
                let opens = kind == 0
                    && after.starts_with(char::is_alphabetic)
                    && rest.get(..index)?.ends_with(char::is_whitespace);
                match opens {
                    true => inner += 1,
                    false if inner == 0 => return end,
                    false => inner -= 1,
                }
            }
            let ends_paragraph = c == '\n' && after.trim_start_matches(' ').starts_with(['\n', CITATION]);
            if (ends_paragraph && !announced)
                || ((kind == 1 || first.is_some()) && index > LONGEST_LOOSE_QUOTE)
            {
                reached = index;
                break;
            }
        }
        if first.is_none() {
            *self.unclosed.get_mut(kind)? = start + reached;
        }
        first
    }
}

fn pairs(text: &str) -> Vec<(usize, usize)> {
    let (mut braces, mut squares, mut rounds) = (Vec::new(), Vec::new(), Vec::new());
    let mut pairs = Vec::new();
    if memchr::memchr3(b'{', b'[', b'(', text.as_bytes()).is_none() {
        return pairs;
    }
    let (bytes, is_sign) =
        (text.as_bytes(), |byte: &u8| matches!(byte, b'{' | b'}' | b'[' | b']' | b'(' | b')' | b'\n'));
    for (at, byte) in text.bytes().enumerate().filter(|(_, byte)| is_sign(byte)) {
        let before = bytes.get(..at).unwrap_or_default();
        let is_smiley = matches!(before, [.., b':' | b';'] | [.., b':' | b';', b'-']);
        match byte {
            b'{' => braces.push(at),
            b'[' => squares.push(at),
            b'(' if !is_smiley => rounds.push(at),
            b'}' if !before.ends_with(b":-") => pairs.extend(braces.pop().map(|open| (open, at))),
            b']' => pairs.extend(squares.pop().map(|open| (open, at))),
            b')' if !is_smiley => pairs.extend(rounds.pop().map(|open| (open, at))),
            b'\n' if before.ends_with(b"\n") => rounds.clear(),
            _ => {}
        }
    }
    pairs.sort_unstable();
    pairs
}

pub fn brace_depth(text: &str) -> usize {
    let bytes = text.as_bytes();
    let depths = memchr::memchr2_iter(b'{', b'}', bytes).scan(0_usize, |depth, at| {
        *depth = if bytes.get(at) == Some(&b'{') { *depth + 1 } else { depth.saturating_sub(1) };
        Some(*depth)
    });
    depths.max().unwrap_or(0)
}
