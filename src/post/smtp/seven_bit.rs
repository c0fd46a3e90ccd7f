//! Re-encodes a message for a server without 8BITMIME (RFC 6152 3). What is ASCII already is left as it is.

use crate::mail::charset;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use lettre::message::header::{HeaderName, HeaderValue, Headers};
use mail_parser::{ContentType, parsers::MessageStream};

/// Parts that are nested deeper go as one attachment.
const MOST_DEPTH: usize = 30;
const TYPE: &str = "Content-Type";
const ENCODING: &str = "Content-Transfer-Encoding";

/// `raw` has CRLF line ends.
pub fn convert(raw: &[u8]) -> Vec<u8> {
    message(raw, 0)
}

fn message(raw: &[u8], depth: usize) -> Vec<u8> {
    let mut entity = Entity::split(raw);
    if !entity.body.is_ascii() && entity.value("MIME-Version").is_none() {
        entity.set("MIME-Version", "1.0");
    }
    entity.converted("text/plain", depth)
}

/// A message, or a part of one.
struct Entity<'a> {
    /// Each with its folds and its line end.
    fields: Vec<Vec<u8>>,
    body: &'a [u8],
}

impl<'a> Entity<'a> {
    fn split(raw: &'a [u8]) -> Self {
        let mut entity = Self { fields: Vec::new(), body: raw };
        for line in lines(raw) {
            let rest = entity.body.get(line.len()..).unwrap_or_default();
            let whole_line = [line.strip_suffix(b"\r\n").unwrap_or(line), b"\r\n"].concat();
            match entity.fields.last_mut() {
                _ if line == b"\r\n" => return Self { body: rest, ..entity },
                Some(field) if line.starts_with(b" ") || line.starts_with(b"\t") => field.extend(whole_line),
                _ if name_and_value(line).is_some() => entity.fields.push(whole_line),
                _ => break,
            }
            entity.body = rest;
        }
        entity
    }

    fn value(&self, name: &str) -> Option<String> {
        let mut fields = self.fields.iter().filter_map(|field| name_and_value(field));
        fields.find(|(given, _)| given.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }

    fn set(&mut self, name: &str, value: &str) {
        self.fields
            .retain(|field| name_and_value(field).is_none_or(|(old, _)| !old.eq_ignore_ascii_case(name)));
        self.fields.push(format!("{name}: {value}\r\n").into_bytes());
    }

    fn converted(mut self, default_kind: &str, depth: usize) -> Vec<u8> {
        let body = if self.body.is_ascii() { self.body.to_vec() } else { self.recode(default_kind, depth) };
        if self.is_encoded_as("8bit") || self.is_encoded_as("binary") {
            self.set(ENCODING, "7bit");
        }
        let head =
            self.fields.into_iter().flat_map(|field| if field.is_ascii() { field } else { header(&field) });
        head.chain(*b"\r\n").chain(body).collect()
    }

    fn is_encoded_as(&self, encoding: &str) -> bool {
        self.value(ENCODING).is_some_and(|value| value.to_lowercase().contains(encoding))
    }

    /// Gives the body in ASCII, and makes the headers say how.
    fn recode(&mut self, default_kind: &str, depth: usize) -> Vec<u8> {
        let typed = self.value(TYPE).and_then(|value| parameterised(&value));
        let kind = typed.as_ref().map_or(default_kind.into(), kind_of);
        let boundary = typed.as_ref().and_then(|typed| typed.attribute("boundary"));
        let is_multipart = kind.starts_with("multipart/");
        // RFC 2045 6.4: a container is never encoded itself; its parts are.
        if depth >= MOST_DEPTH {
            self.set(TYPE, "application/octet-stream");
        } else if is_multipart
            && let Some(parts) = boundary.and_then(|cut| parts(self.body, cut, &kind, depth))
        {
            return parts;
        } else if self.is_encoded_as("quoted-printable") {
            return escaped(self.body);
        } else if self.is_encoded_as("base64") {
            // Decoders skip such bytes (RFC 2045 6.8).
            return self.body.iter().copied().filter(u8::is_ascii).collect();
        } else if kind == "message/rfc822" {
            return message(self.body, depth + 1);
        } else if is_multipart || typed.is_none() {
            // RFC 1428 3.
            let charset = if str::from_utf8(self.body).is_ok() { "utf-8" } else { "unknown-8bit" };
            self.set(TYPE, &format!("text/plain; charset={charset}"));
        }
        // A soft line break of quoted-printable could make a boundary of the text that follows it.
        self.set(ENCODING, "base64");
        self.body.chunks(57).flat_map(|line| (STANDARD.encode(line) + "\r\n").into_bytes()).collect()
    }
}

/// A multipart body with each part converted, or nothing if the boundary is not in it (RFC 2046 5.1.1).
fn parts(body: &[u8], boundary: &str, kind: &str, depth: usize) -> Option<Vec<u8>> {
    let default_kind = if kind == "multipart/digest" { "message/rfc822" } else { "text/plain" };
    let convert = |section: &[u8], is_part: bool| match is_part {
        // The line end before a boundary belongs to the boundary.
        true if !section.is_empty() => {
            let part = Entity::split(section.strip_suffix(b"\r\n").unwrap_or(section));
            [part.converted(default_kind, depth + 1).as_slice(), b"\r\n"].concat()
        }
        _ => escaped(section),
    };
    let (mut converted, mut section, mut is_part) = (Vec::new(), Vec::new(), false);
    for line in lines(body) {
        let tail = line.strip_prefix(b"--").and_then(|line| line.strip_prefix(boundary.as_bytes()));
        match tail.map(<[u8]>::trim_ascii) {
            Some(tail @ (b"" | b"--")) if line.is_ascii() => {
                converted.extend(convert(&std::mem::take(&mut section), is_part));
                converted.extend(line);
                is_part = tail.is_empty();
            }
            _ => section.extend(line),
        }
    }
    (!converted.is_empty()).then(|| [converted, convert(&section, is_part)].concat())
}

/// A header that is not ASCII, by RFC 2231 if it has parameters and otherwise by RFC 2047.
fn header(field: &[u8]) -> Vec<u8> {
    let Some((name, value)) = name_and_value(field) else { return escaped(field) };
    let has_parameters = [TYPE, "Content-Disposition"].iter().any(|known| known.eq_ignore_ascii_case(name));
    if has_parameters && let Some(typed) = parameterised(&value) {
        let parameters = typed.attributes().unwrap_or_default().iter();
        let parameters: String = parameters.map(|one| parameter(&one.name, &one.value)).collect();
        return escaped(format!("{name}: {}{parameters}\r\n", kind_of(&typed)).as_bytes());
    }
    let Ok(name) = HeaderName::new_from_ascii(name.into()) else { return escaped(field) };
    let (mut headers, line) = (Headers::new(), value + "\n");
    let words = MessageStream::new(line.as_bytes()).parse_unstructured();
    let words = words.as_text().unwrap_or_default().replace(char::is_control, " ");
    headers.insert_raw(HeaderValue::new(name, words));
    headers.to_string().into_bytes()
}

fn parameter(name: &str, value: &str) -> String {
    if value.bytes().all(|byte| (b' '..=b'~').contains(&byte) && !b"\"\\".contains(&byte)) {
        return format!(";\r\n {name}=\"{value}\"");
    }
    let encoded: String = value.bytes().map(|byte| format!("%{byte:02X}")).collect();
    format!(";\r\n {name}*=utf-8''{encoded}")
}

/// With each byte that is not ASCII as quoted-printable writes it.
fn escaped(bytes: &[u8]) -> Vec<u8> {
    let escape = |&byte: &u8| if byte.is_ascii() { vec![byte] } else { format!("={byte:02X}").into_bytes() };
    bytes.iter().flat_map(escape).collect()
}

fn name_and_value(field: &[u8]) -> Option<(&str, String)> {
    let mut halves = field.splitn(2, |byte| *byte == b':');
    let (name, value) = (str::from_utf8(halves.next()?).ok()?.trim_end(), halves.next()?);
    let is_name = !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_graphic());
    is_name.then(|| (name, charset::unlabelled(value).replace(['\r', '\n'], "").trim().to_owned()))
}

fn parameterised(value: &str) -> Option<ContentType<'static>> {
    MessageStream::new(format!("{value}\n").as_bytes()).parse_content_type().into_owned().into_content_type()
}

fn kind_of(typed: &ContentType) -> String {
    typed.subtype().map_or(typed.ctype().into(), |subtype| format!("{}/{subtype}", typed.ctype()))
}

fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| *byte == b'\n')
}

#[cfg(test)]
mod tests {
    use super::*;
    use mail_parser::{MessageParser, MimeHeaders};

    fn converted(text: &str) -> String {
        let raw = convert(text.replace('\n', "\r\n").as_bytes());
        assert!(raw.is_ascii(), "{}", String::from_utf8_lossy(&raw));
        String::from_utf8(raw).unwrap()
    }

    #[test]
    fn each_part_reads_as_it_did_and_no_container_is_encoded() {
        let raw = converted(
            "Subject: Zoë's\n =?utf-8?q?caf=C3=A9?=\nMIME-Version: 1.0\nContent-Transfer-Encoding: 8bit\n\
             Content-Type: multipart/mixed; boundary=a\n\nPréamble\n\
             --a\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n─┼─\n--ab\n\
             --a\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: quoted-printable\n\né=C3=A9\n\
             --a\nContent-Type: image/png\nContent-Disposition: attachment; filename=\"né 1.png\"\n\nas it was\n\
             --a\nContent-Type: multipart/digest; boundary=b\n\n--b\n\nFrom: Zoë <zoe@example.org>\n\nÇa va.\n--b--\n\
             --a--\n",
        );
        let message = MessageParser::new().parse(&raw).unwrap();
        assert_eq!(message.subject(), Some("Zoë's café"));
        assert_eq!([0, 1].map(|part| message.body_text(part).unwrap()), ["─┼─\r\n--ab", "éé"]);
        assert_eq!(message.attachment(0).unwrap().attachment_name(), Some("né 1.png"));
        let enclosed = message.attachment(1).unwrap().message().unwrap();
        let author = enclosed.from().unwrap().first().unwrap();
        assert_eq!((author.name(), author.address()), (Some("Zoë"), Some("zoe@example.org")));
        assert_eq!(enclosed.body_text(0).unwrap(), "Ça va.");
        assert_eq!(message.content_transfer_encoding(), Some("7bit"));
        assert!(raw.contains("\r\n\r\nas it was\r\n--a\r\n") && !raw.contains("8bit"), "{raw}");
    }

    #[test]
    fn a_misshapen_message_keeps_its_text() {
        for head in ["Subject: x", "Content-Type: multipart/mixed; boundary=none"] {
            let raw = converted(&format!("{head}\n\nZoë\n"));
            let message = MessageParser::new().parse(&raw).unwrap();
            assert_eq!(message.body_text(0).unwrap(), "Zoë\r\n");
            assert!(raw.contains("MIME-Version: 1.0\r\n"));
        }
        let nested = "Content-Type: message/rfc822\n\n".repeat(5000) + "é";
        assert!(converted(&nested).contains("application/octet-stream"));
    }

    proptest::proptest! {
        #[test]
        fn any_message_comes_out_ascii(
            text in "(Content-Type: (multipart/mixed; boundary=[aé]|message/rfc822|é/é; é=é)\n|--[aé](--)?\n|Xé?: é\n| é\n|\n|é){0,30}"
        ) {
            converted(&text);
        }
    }
}
