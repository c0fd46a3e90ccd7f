//! A server's response, split into words. Nothing is checked against a grammar, so a capability, a flag or a
//! response code that nomicd has no use for cannot stop it. imap-proto refuses many, and all of IMAP4rev2's.

use crate::post::incoming::MOST_BYTES;
use crate::post::net::Wire;
use anyhow::{Result, bail};
use std::borrow::Cow;

/// Room for a search that finds a million messages, and for the largest of them.
const LONGEST: usize = 2 * MOST_BYTES;

pub enum Response {
    /// The server waits for more of the command.
    GoOn,
    /// OK, NO, BAD, BYE or PREAUTH. Its tag is `*` unless it ends a command.
    Status {
        tag: String,
        status: String,
        text: String,
    },
    Data(Vec<Word>),
}

/// An atom, or the content of a string.
pub struct Word {
    pub bytes: Vec<u8>,
    is_atom: bool,
    /// How many parentheses it stands in.
    pub depth: usize,
}

impl Word {
    pub fn is(&self, atom: &str) -> bool {
        self.is_atom && self.bytes.eq_ignore_ascii_case(atom.as_bytes())
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    pub fn number(&self) -> Option<u32> {
        self.text().parse().ok()
    }

    pub fn is_string(&self) -> bool {
        !self.is_atom
    }
}

impl Response {
    pub async fn read(wire: &mut Wire) -> Result<Self> {
        let mut line = Vec::new();
        while line.is_empty() {
            line = wire.line(LONGEST).await?;
        }
        let text = String::from_utf8_lossy(&line);
        let mut pieces = text.splitn(3, ' ');
        let [tag, status, text] = [(); 3].map(|()| pieces.next().unwrap_or_default());
        let status = status.to_uppercase();
        if tag.starts_with('+') {
            return Ok(Self::GoOn);
        } else if ["OK", "NO", "BAD", "BYE", "PREAUTH"].contains(&status.as_str()) {
            return Ok(Self::Status { tag: tag.into(), status, text: text.into() });
        } else if tag != "*" {
            // It is not quoted, since it may be part of someone's mail.
            bail!("the server's answer is not IMAP");
        }
        let (mut words, mut depth, mut room) = (Vec::new(), 0, LONGEST);
        line.remove(0);
        while let Some((before, length)) = literal_at_end(&line) {
            split(before, &mut depth, &mut words);
            let bytes = wire.bytes(length, MOST_BYTES).await?;
            room = room.saturating_sub(line.len() + bytes.len());
            words.push(Word { bytes, is_atom: false, depth });
            line = wire.line(room).await?;
        }
        split(&line, &mut depth, &mut words);
        Ok(Self::Data(words))
    }

    /// What follows the name in a response such as `* SEARCH 1 2`.
    pub fn named(&self, name: &str) -> Option<&[Word]> {
        let Self::Data(words) = self else { return None };
        words.split_first().filter(|(first, _)| first.is(name)).map(|(_, rest)| rest)
    }

    /// The number and the rest of a response such as `* 3 FETCH (UID 7)`.
    pub fn numbered(&self, name: &str) -> Option<(u32, &[Word])> {
        match self {
            Self::Data(words) => match words.as_slice() {
                [number, given, rest @ ..] if given.is(name) => Some((number.number()?, rest)),
                _ => None,
            },
            _ => None,
        }
    }

    /// The number in a response code such as `[UIDNEXT 7]`.
    pub fn code(&self, name: &str) -> Option<u32> {
        let Self::Status { text, .. } = self else { return None };
        let (given, number) = text.trim_start().strip_prefix('[')?.split_once(']')?.0.split_once(' ')?;
        number.trim().parse().ok().filter(|_| given.eq_ignore_ascii_case(name))
    }
}

/// What stands before a closing `{12}` or `~{12}`, and that length (RFC 9051 4.3).
fn literal_at_end(line: &[u8]) -> Option<(&[u8], u64)> {
    let mut pieces = line.strip_suffix(b"}")?.rsplitn(2, |byte| *byte == b'{');
    let (length, before) = (str::from_utf8(pieces.next()?).ok()?.parse().ok()?, pieces.next()?);
    Some((before.strip_suffix(b"~").unwrap_or(before), length))
}

fn split(line: &[u8], depth: &mut usize, words: &mut Vec<Word>) {
    let mut rest = line.iter().copied().peekable();
    while let Some(first) = rest.next() {
        let mut bytes = Vec::new();
        match first {
            b' ' => {}
            b'(' => *depth += 1,
            b')' => *depth = depth.saturating_sub(1),
            b'"' => {
                while let Some(byte) = rest.next().filter(|byte| *byte != b'"') {
                    bytes.extend(if byte == b'\\' { rest.next() } else { Some(byte) });
                }
                words.push(Word { bytes, is_atom: false, depth: *depth });
            }
            _ => {
                bytes.push(first);
                bytes.extend(std::iter::from_fn(|| rest.next_if(|byte| !b" ()".contains(byte))));
                words.push(Word { bytes, is_atom: true, depth: *depth });
            }
        }
    }
}
