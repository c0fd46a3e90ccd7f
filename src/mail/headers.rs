//! A header section. Values are parsed only when asked for, which keeps indexing an archive cheap.

use super::{Mailbox, charset, text};
use mail_parser::{ContentType, HeaderValue, parsers::MessageStream};
use std::borrow::Cow;
use std::cell::OnceCell;

/// The longest header section that is read, in bytes.
pub const MAX_LENGTH: usize = 500_000;
/// With its colon.
const LONGEST_NAME: usize = 100;

pub struct Headers<'a> {
    fields: Vec<Field<'a>>,
    length: usize,
}

struct Field<'a> {
    name: &'a [u8],
    value: &'a [u8],
    unfolded: OnceCell<Cow<'a, str>>,
    mailboxes: OnceCell<Vec<Mailbox>>,
}

impl<'a> Field<'a> {
    fn new(name: &'a [u8], value: &'a [u8]) -> Self {
        Self { name, value, unfolded: OnceCell::new(), mailboxes: OnceCell::new() }
    }

    #[inline]
    fn is(&self, name: &str) -> bool {
        self.name.len() == name.len() && self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    fn text(&self) -> &str {
        self.unfolded.get_or_init(|| unfolded(self.value))
    }
}

impl<'a> Headers<'a> {
    /// Splits a whole message, which a delivery agent or an editor may have given a preamble.
    pub fn of_message(raw: &'a [u8]) -> (Self, &'a [u8]) {
        let raw = raw.strip_prefix(b"\xef\xbb\xbf").unwrap_or(raw).trim_ascii_start();
        let (first, rest) = split_line(raw);
        Self::of_part(if first.starts_with(b"From ") && field(first).is_none() { rest } else { raw })
    }

    /// Splits at the first line that is blank, or that is not part of a header.
    pub fn of_part(raw: &'a [u8]) -> (Self, &'a [u8]) {
        let mut headers = Self { fields: Vec::with_capacity(16), length: 0 };
        let mut rest = raw;
        while !rest.is_empty() && !headers.is_cut_short() {
            let (line, mut after) = split_line(rest);
            if line.trim_ascii().is_empty() {
                return (headers, after);
            }
            while matches!(after.first(), Some(b' ' | b'\t')) {
                after = split_line(after).1;
            }
            let folded = rest.get(..rest.len() - after.len()).unwrap_or_default();
            match field(folded) {
                Some((name, value)) => headers.fields.push(Field::new(name, value)),
                // A fold that lost its indentation must not turn the later headers into the body.
                None if !headers.is_empty() && begins_with_mail_header(after) => {}
                None => break,
            }
            headers.length += folded.len();
            rest = after;
        }
        (headers, rest)
    }

    pub fn is_empty(&self) -> bool {
        self.fields.is_empty()
    }

    pub fn is_cut_short(&self) -> bool {
        self.length > MAX_LENGTH
    }

    /// The unfolded values of a header, topmost first.
    pub fn all(&self, name: &str) -> impl Iterator<Item = &str> {
        self.fields.iter().filter(|field| field.is(name)).map(Field::text)
    }

    /// As `all`, but only those of the last hop: a `Received` or a `From` below the topmost ends them.
    pub fn of_last_hop(&self, name: &str) -> Vec<String> {
        let from_topmost = self.fields.iter().skip_while(|field| !field.is(name));
        let hop = from_topmost.take_while(|field| !field.is("Received") && !field.is("From"));
        hop.filter(|field| field.is(name)).map(|field| field.text().into()).collect()
    }

    pub fn first(&self, name: &str) -> Option<&str> {
        self.all(name).next()
    }

    /// The first word of a header such as `Precedence`, in lower case.
    pub fn keyword(&self, name: &str) -> Option<String> {
        let value = self.first(name)?;
        let value = without_comments(value).unwrap_or(value.into());
        value.split([';', ' ', '"']).find(|word| !word.is_empty()).map(str::to_lowercase)
    }

    /// Free text on one line, with its encoded words (RFC 2047) decoded.
    pub fn words(&self, name: &str) -> String {
        let value = [self.first(name).unwrap_or_default(), "\n"].concat();
        normalised_line(
            MessageStream::new(value.as_bytes()).parse_unstructured().as_text().unwrap_or_default(),
        )
    }

    /// Message ids, without their angle brackets.
    pub fn ids(&self, name: &str) -> Vec<String> {
        let value = self.first(name).unwrap_or_default();
        if !value.contains('<') {
            return Vec::from_iter((!value.is_empty() && !value.contains(' ')).then(|| value.into()));
        }
        let bracketed = value.split('<').skip(1).filter_map(|rest| rest.split_once('>'));
        let squeezed = bracketed.map(|(id, _)| id.replace(|c: char| c.is_whitespace() || c.is_control(), ""));
        squeezed.filter(|id| !id.is_empty()).collect()
    }

    pub fn mailboxes(&self, name: &str) -> Vec<Mailbox> {
        let mut all = Vec::new();
        for field in self.fields.iter().filter(|field| field.is(name)) {
            all.extend_from_slice(field.mailboxes.get_or_init(|| mailboxes(field.text())));
        }
        all
    }

    /// A header with parameters, such as `Content-Type`.
    pub fn typed(&self, name: &str) -> Option<ContentType<'static>> {
        let value = [self.first(name)?, "\n"].concat();
        match MessageStream::new(value.as_bytes()).parse_content_type().into_owned() {
            HeaderValue::ContentType(typed) => Some(typed),
            _ => None,
        }
    }
}

fn unfolded(value: &[u8]) -> Cow<'_, str> {
    match charset::unlabelled(value) {
        Cow::Borrowed(text) if !text.trim_end().contains('\n') => text.trim().into(),
        text => {
            let lines = text.lines().map(str::trim).skip_while(|line| line.is_empty());
            lines.collect::<Vec<_>>().join(" ").into()
        }
    }
}

/// The first line with its line end, and the rest.
pub fn split_line(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1))
}

/// The name and the value of a header line.
pub fn field(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let length = line.iter().take(LONGEST_NAME).position(|&byte| byte == b':' || !byte.is_ascii_graphic())?;
    let (name, rest) = line.split_at_checked(length)?;
    let value = rest.trim_ascii_start().strip_prefix(b":")?;
    (!name.is_empty() && line.len() - value.len() <= LONGEST_NAME).then_some((name, value))
}

/// Whether the first line is a header that mail has and prose does not.
pub fn begins_with_mail_header(bytes: &[u8]) -> bool {
    const PLAIN: [&str; 8] = ["from", "to", "cc", "date", "subject", "received", "references", "sender"];
    field(split_line(bytes).0).is_some_and(|(name, _)| {
        let hyphenated = name.contains(&b'-') && name.first().is_some_and(u8::is_ascii_alphabetic);
        hyphenated || PLAIN.iter().any(|plain| name.eq_ignore_ascii_case(plain.as_bytes()))
    })
}

/// Replaces each comment (RFC 5322 3.2.2) with a space. None if a comment or a quoted string never ends.
pub fn without_comments(value: &str) -> Option<Cow<'_, str>> {
    let Some(first) = memchr::memchr3(b'(', b')', b'"', value.as_bytes()) else { return Some(value.into()) };
    let (mut kept, mut depth, mut quoted) = (String::with_capacity(value.len()), 0_usize, false);
    let (plain, rest) = value.split_at(first);
    kept.push_str(plain);
    let mut chars = rest.chars();
    while let Some(c) = chars.next() {
        match c {
            '\\' if quoted => kept.extend([c, chars.next()?]),
            '\\' if depth > 0 => _ = chars.next()?,
            '(' if !quoted => depth += 1,
            ')' if !quoted => {
                depth = depth.checked_sub(1)?;
                kept.push(' ');
            }
            _ if depth > 0 => {}
            _ => {
                quoted ^= c == '"';
                kept.push(c);
            }
        }
    }
    (depth == 0 && !quoted).then_some(kept.into())
}

pub fn mailboxes(value: &str) -> Vec<Mailbox> {
    let value = [unobscured(value).as_deref().unwrap_or(value), "\n"].concat();
    let parsed = MessageStream::new(value.as_bytes()).parse_address();
    let entries = parsed.as_address().into_iter().flat_map(|list| list.iter());
    let mailbox = |entry: &mail_parser::Addr| {
        // An obsolete route (RFC 5322 4.4) may stand before the address.
        let address = entry.address()?.trim();
        let address =
            address.split_once(':').filter(|_| address.starts_with('@')).map_or(address, |(_, end)| end);
        let (local, domain) = address.rsplit_once('@')?;
        let sound = !local.is_empty() && !domain.is_empty() && !address.contains(char::is_control);
        let name = entry.name().map(normalised_line).filter(|name| !name.is_empty());
        sound.then(|| Mailbox { name, address: address.to_lowercase() })
    };
    entries.filter_map(mailbox).collect()
}

/// Mailman's archives write "ada at example.org (Ada)", or "Ada <ada at example.org>".
fn unobscured(value: &str) -> Option<String> {
    let start = value.rfind('<').filter(|_| value.ends_with('>')).map_or(0, |bracket| bracket + 1);
    let (before, rest) = value.split_at_checked(start)?;
    let (local, after) = rest.split_once(" at ")?;
    let domain = after.split([' ', '>']).next()?;
    let tail = after.strip_prefix(domain)?.trim_start();
    let fits = !local.contains([' ', '@', '"']) && !domain.contains('@');
    (fits && (tail.is_empty() || tail.starts_with(['(', '>']))).then(|| format!("{before}{local}@{after}"))
}

/// As names and subjects are kept, so that one in a table matches one in a message.
pub fn normalised_line(words: &str) -> String {
    text::normalised(words).split_whitespace().collect::<Vec<_>>().join(" ")
}
