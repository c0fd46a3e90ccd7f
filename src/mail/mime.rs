//! Walks a message's parts, and keeps the text that a mail program would show.
//!
//! mail-parser's own walk is not used: it has no limit on depth, splits at a boundary in the middle of a
//! line, and decodes by the stated charset before anyone can check it.

use super::headers::{Headers, split_line};
use super::text::{self, Text};
use super::{Attachment, alternatives, charset, html, origin, transfer};
use mail_parser::ContentType;

const MAX_DEPTH: usize = 30;
const MAX_PARTS: usize = 1_000;

#[derive(Default)]
pub struct Content {
    pub text: Text,
    pub attachments: Vec<Attachment>,
    /// From a delivery report, if the message has one.
    pub failed_recipients: Option<Vec<(String, bool)>>,
    /// The Message-ID and the last reference of the first message that this one encloses.
    pub enclosed_ids: Vec<String>,
}

/// `wrapped_author` is the author of a message whose `From` a list rewrote.
pub fn read(headers: &Headers, body: &[u8], wrapped_author: Option<&str>) -> Result<Content, String> {
    let mut walk = Walk { content: Content::default(), parts: 0, lines: 0, wrapped_author };
    let text = walk.part(&Part::new(headers, body, "text/plain"), 0, true)?;
    Ok(Content { text, ..walk.content })
}

struct Part<'a, 'raw> {
    headers: &'a Headers<'raw>,
    body: &'a [u8],
    /// As "text/plain".
    kind: String,
    parameters: Option<ContentType<'static>>,
}

impl<'a, 'raw> Part<'a, 'raw> {
    fn new(headers: &'a Headers<'raw>, body: &'a [u8], default_kind: &str) -> Self {
        let parameters = headers.typed("Content-Type");
        let kind = parameters.as_ref().and_then(|kind| Some(format!("{}/{}", kind.ctype(), kind.subtype()?)));
        Self { headers, body, kind: kind.unwrap_or_else(|| default_kind.into()), parameters }
    }

    fn parameter(&self, name: &str) -> Option<&str> {
        self.parameters.as_ref()?.attribute(name)
    }

    fn has(&self, name: &str, value: &str) -> bool {
        self.parameter(name).is_some_and(|given| given.eq_ignore_ascii_case(value))
    }

    fn file_name(&self) -> Option<String> {
        let disposition = self.headers.typed("Content-Disposition");
        let name = disposition.as_ref().and_then(|disposition| disposition.attribute("filename"));
        name.or_else(|| self.parameter("name")).map(String::from)
    }
}

struct Walk<'a> {
    content: Content,
    parts: usize,
    lines: usize,
    wrapped_author: Option<&'a str>,
}

impl Walk<'_> {
    /// `leading` says that no text stands before this part.
    fn part(&mut self, part: &Part, depth: usize, leading: bool) -> Result<Text, String> {
        self.parts += 1;
        if depth > MAX_DEPTH {
            return Err(format!(
                "the message's parts are nested more than {MAX_DEPTH} deep; send plain text"
            ));
        }
        if self.parts > MAX_PARTS {
            return Err(format!("the message has more than {MAX_PARTS} parts; send plain text"));
        }
        let attached = part.headers.keyword("Content-Disposition").as_deref() == Some("attachment")
            || (!leading && part.file_name().is_some());
        let mut text = match part.kind.as_str() {
            "multipart/encrypted" | "application/pkcs7-mime" | "application/x-pkcs7-mime" => {
                Text::default().doubted("it is encrypted or sealed, so its text cannot be read")
            }
            kind if kind.starts_with("multipart/") => self.multipart(part, depth, leading)?,
            "message/rfc822" | "message/global" | "text/rfc822-headers" => {
                self.enclosed(part, depth, leading && !attached)?
            }
            "message/delivery-status" | "message/global-delivery-status" => {
                let status = transfer::decode(part.headers, part.body).0;
                self.content
                    .failed_recipients
                    .get_or_insert_default()
                    .extend(origin::failed_recipients(&status));
                Text::default()
            }
            "text/plain" | "text/html" if !attached => self.text(part)?,
            kind if kind.starts_with("text/") && depth == 0 && !attached => {
                self.text(part)?.doubted("its text is of a type that not every mail program shows")
            }
            kind if kind.ends_with("-signature") => Text::default(),
            _ => {
                let content = transfer::decode(part.headers, part.body).0.into_owned();
                self.content
                    .attachments
                    .push(Attachment { name: part.file_name().unwrap_or_default(), content });
                Text::default()
            }
        };
        for name in ["Content-Type", "Content-Transfer-Encoding"] {
            let mut values = part.headers.all(name);
            if values.next().is_some_and(|first| values.any(|other| !other.eq_ignore_ascii_case(first))) {
                text = text.doubted("its headers give its text more than one form");
            }
        }
        Ok(text)
    }

    fn text(&mut self, part: &Part) -> Result<Text, String> {
        let (bytes, whole) = transfer::decode(part.headers, part.body);
        let decoded = charset::labelled(&bytes, part.parameter("charset"));
        let text = if part.kind == "text/html" {
            html::shown(&decoded)
        } else if part.has("format", "flowed") {
            Text::plain(&text::unflowed(&decoded, part.has("delsp", "yes")))
        } else {
            Text::plain(&decoded)
        };
        self.lines += text.lines.len();
        if self.lines > text::MAX_LINES {
            return Err(format!("the message has more than {} lines; send a shorter one", text::MAX_LINES));
        }
        Ok(if whole { text } else { text.doubted("its text is not encoded as its headers say") })
    }

    fn multipart(&mut self, part: &Part, depth: usize, leading: bool) -> Result<Text, String> {
        let sections = part.parameter("boundary").map(|cut| sections(part.body, cut)).unwrap_or_default();
        if sections.is_empty() {
            // Mailman's archives keep this header on a message that they have reduced to its text.
            let text = self.text(part)?;
            let has_parts =
                text.lines.iter().any(|line| line.text.to_lowercase().starts_with("content-type:"));
            return Ok(if has_parts {
                text.doubted("its parts are not divided as its headers say")
            } else {
                text
            });
        }
        let default_kind = if part.kind == "multipart/digest" { "message/rfc822" } else { "text/plain" };
        let (mut text, mut versions) = (Text::default(), Vec::new());
        for (index, section) in sections.into_iter().enumerate() {
            let (headers, body) = Headers::of_part(section);
            let child = Part::new(&headers, body, default_kind);
            let shown = self.part(&child, depth + 1, leading && text.lines.is_empty())?;
            match part.kind.as_str() {
                "multipart/alternative" => versions.push(shown),
                // The later parts are what the first refers to, or its signature.
                "multipart/related" | "multipart/signed" if index > 0 && !text.lines.is_empty() => {}
                _ => text.append(shown),
            }
        }
        Ok(versions.into_iter().reduce(alternatives::choose).unwrap_or(text))
    }

    /// A forwarded or returned message is someone else's words, unless a list wrapped the author's own.
    fn enclosed(&mut self, part: &Part, depth: usize, leading: bool) -> Result<Text, String> {
        let raw = transfer::decode(part.headers, part.body).0;
        let (headers, body) = Headers::of_message(&raw);
        if self.content.enclosed_ids.is_empty() {
            self.content
                .enclosed_ids
                .extend(["Message-ID", "References"].iter().filter_map(|name| headers.ids(name).pop()));
        }
        let own =
            headers.mailboxes("From").first().is_some_and(|from| Some(&*from.address) == self.wrapped_author);
        let (attachments, failed) = (self.content.attachments.len(), self.content.failed_recipients.take());
        let text = self.part(&Part::new(&headers, body, "text/plain"), depth + 1, true)?;
        self.content.failed_recipients = failed;
        if own && leading {
            return Ok(text.doubted("its text is in an enclosed message, which may be a forward"));
        }
        self.content.attachments.truncate(attachments);
        Ok(text.quoted())
    }
}

/// The parts between boundary lines (RFC 2046 5.1.1), and at most one more than the limit.
fn sections<'a>(body: &'a [u8], boundary: &str) -> Vec<&'a [u8]> {
    let (mut sections, mut rest, mut open) = (Vec::new(), body, None::<&[u8]>);
    while !rest.is_empty() && sections.len() <= MAX_PARTS {
        let (line, after) = split_line(rest);
        let tail = line.strip_prefix(b"--").and_then(|line| line.strip_prefix(boundary.as_bytes()));
        if let Some(tail @ (b"" | b"--")) = tail.map(<[u8]>::trim_ascii) {
            if let Some(section) = open.and_then(|open| open.get(..open.len() - rest.len())) {
                let section = section.strip_suffix(b"\n").unwrap_or(section);
                sections.push(section.strip_suffix(b"\r").unwrap_or(section));
            }
            if tail == b"--" {
                return sections;
            }
            open = Some(after);
        }
        rest = after;
    }
    sections.extend(open);
    sections
}
