//! Mail that the daemon has yet to send, and its bytes.

use super::reference::stand_in;
use crate::config::Config;
use crate::words::text::one_line;
use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use lettre::message::header::{ContentTransferEncoding, ContentType, HeaderName, HeaderValue};
use lettre::message::{Attachment, Body, Mailbox, Message, MultiPart, SinglePart};
use sha2::{Digest, Sha256};

/// RFC 5322 2.1.1.
const LONGEST_LINE: usize = 998;
/// In characters, so that even an unbroken run of four-byte ones fits a line.
const LONGEST_HEADER: usize = 240;

#[derive(Clone, Debug, Default)]
pub struct Draft {
    /// One bare address.
    pub to: String,
    pub subject: String,
    pub body: String,
    pub html: Option<String>,
    pub images: Vec<Image>,
    /// A Message-ID, without angle brackets.
    pub in_reply_to: Option<String>,
    /// Further headers, such as `List-Unsubscribe`.
    pub headers: Vec<(String, String)>,
    /// One of many copies. It waits behind receipts.
    pub bulk: bool,
}

/// A PNG, which the HTML shows as `cid:NAME`. Without HTML it is attached.
#[derive(Clone, Debug)]
pub struct Image {
    pub name: String,
    pub png: Vec<u8>,
}

/// The message, with CRLF line ends. `message_id` has no angle brackets.
pub fn compose(draft: &Draft, config: &Config, message_id: &str, date: DateTime<Utc>) -> Result<Vec<u8>> {
    Ok([head(draft, config, message_id, date)?, content(draft, message_id)?].concat())
}

/// The headers that may differ from one copy to the next.
pub fn head(draft: &Draft, config: &Config, message_id: &str, date: DateTime<Utc>) -> Result<Vec<u8>> {
    let parse = |text: &str| text.parse().with_context(|| format!("{text:?} is not a mail address"));
    let automatic = if draft.in_reply_to.is_some() { "auto-replied" } else { "auto-generated" };
    let mut builder = Message::builder()
        .from(Mailbox::new(Some(header_text(&format!("{} (nomicd)", config.name))), parse(config.sender())?))
        .to(Mailbox::new(None, parse(&draft.to)?))
        .subject(header_text(&draft.subject))
        .message_id(Some(format!("<{message_id}>")))
        .raw_header(header("Date", &date.to_rfc2822())?)
        // RFC 3834 5, and Exchange's own way to say it.
        .raw_header(header("Auto-Submitted", automatic)?)
        .raw_header(header("X-Auto-Response-Suppress", "OOF, AutoReply")?);
    let mut references = format!("<{}>", stand_in(message_id));
    if let Some(parent) = draft.in_reply_to.as_deref().filter(|id| is_message_id(id)) {
        builder = builder.in_reply_to(format!("<{parent}>"));
        references = format!("<{parent}> {references}");
    }
    builder = builder.references(references);
    if config.sender() != config.address && draft.headers.iter().all(|(name, _)| name != "Reply-To") {
        builder = builder.reply_to(Mailbox::new(None, parse(&config.address)?));
    }
    for (name, value) in &draft.headers {
        builder = builder.raw_header(header(name, value)?);
    }
    let empty = builder.singlepart(SinglePart::plain(String::new()))?;
    Ok(empty.headers().to_string().into_bytes())
}

/// All that follows the `head`. Nobody must be able to guess `secret`, from which the parts' boundaries are made.
pub fn content(draft: &Draft, secret: &str) -> Result<Vec<u8>> {
    let text = SinglePart::builder().content_type(ContentType::TEXT_PLAIN).body(plain(&draft.body));
    let is_plain = draft.html.is_none() && draft.images.is_empty();
    Ok(if is_plain { text.formatted() } else { parts(draft, text, secret)?.formatted() })
}

fn parts(draft: &Draft, text: SinglePart, secret: &str) -> Result<MultiPart> {
    let boundary = |kind: &str| {
        let digest = hex::encode(Sha256::digest(format!("{kind} {secret}")));
        digest.chars().take(32).collect::<String>()
    };
    let png = ContentType::parse("image/png")?;
    let Some(html) = &draft.html else {
        let mixed = MultiPart::mixed().boundary(boundary("mixed")).singlepart(text);
        return Ok(draft.images.iter().fold(mixed, |mixed, image| {
            mixed.singlepart(Attachment::new(header_text(&image.name)).body(image.png.clone(), png.clone()))
        }));
    };
    let html = SinglePart::html(html.clone());
    let alternative = MultiPart::alternative().boundary(boundary("alternative")).singlepart(text);
    if draft.images.is_empty() {
        return Ok(alternative.singlepart(html));
    }
    let related = MultiPart::related().boundary(boundary("related")).singlepart(html);
    Ok(alternative.multipart(draft.images.iter().fold(related, |related, image| {
        let name = header_text(&image.name);
        let inline = Attachment::new_inline_with_name(name.clone(), name);
        related.singlepart(inline.body(image.png.clone(), png.clone()))
    })))
}

/// Left as written wherever SMTP allows, so that tables stay tables in any archive.
fn plain(text: &str) -> Body {
    let printable = |c: &char| !c.is_control() || *c == '\t';
    let lines: Vec<String> = text.lines().map(|line| line.chars().filter(printable).collect()).collect();
    let joined = lines.join("\r\n");
    if lines.iter().any(|line| line.len() > LONGEST_LINE) {
        return Body::new(joined);
    }
    let encoding = match joined.is_ascii() {
        true => ContentTransferEncoding::SevenBit,
        false => ContentTransferEncoding::EightBit,
    };
    Body::dangerous_pre_encoded(joined.into_bytes(), encoding)
}

pub(super) fn header(name: &str, value: &str) -> Result<HeaderValue> {
    let name =
        HeaderName::new_from_ascii(name.into()).with_context(|| format!("bad header name {name:?}"))?;
    Ok(HeaderValue::new(name, header_text(value)))
}

/// Text that can neither end its header nor pass for an encoded word (RFC 2047).
pub(super) fn header_text(text: &str) -> String {
    one_line(text).replace("=?", "= ?").chars().take(LONGEST_HEADER).collect()
}

fn is_message_id(id: &str) -> bool {
    let allowed = |byte: u8| byte.is_ascii_graphic() && !b"<>".contains(&byte);
    (1..LONGEST_LINE - "In-Reply-To: <>".len()).contains(&id.len()) && id.bytes().all(allowed)
}

#[cfg(test)]
mod tests {
    use super::*;
    use mail_parser::{MessageParser, MimeHeaders};

    fn bytes(draft: Draft) -> Vec<u8> {
        let draft = Draft { to: "ada@example.org".into(), ..draft };
        let config = Config::parse(&crate::config::starter("Agora, Inc.", &[])).unwrap();
        compose(&draft, &config, "1@example.org", DateTime::UNIX_EPOCH).unwrap()
    }

    #[test]
    fn a_wide_table_is_sent_as_written() {
        let row = "─".repeat(72);
        let raw = String::from_utf8(bytes(Draft { body: format!("{row}\na = b\n"), ..Draft::default() }));
        let raw = raw.unwrap();
        assert!(raw.ends_with(&format!("\r\n\r\n{row}\r\na = b\r\n")), "{raw}");
        assert!(raw.contains("Auto-Submitted: auto-generated\r\n") && raw.contains("MIME-Version: 1.0\r\n"));
    }

    #[test]
    fn players_text_adds_no_header_and_no_overlong_line() {
        let raw = bytes(Draft {
            subject: format!("Hi\r\nBcc: bo@example.org =?utf-8?q?=0A?= {}", "x".repeat(5000)),
            in_reply_to: Some("a>\r\nBcc: <bo@example.org".into()),
            body: "y".repeat(5000),
            ..Draft::default()
        });
        let message = MessageParser::new().parse(&raw).unwrap();
        assert!(message.bcc().is_none() && message.in_reply_to().is_empty());
        assert!(message.subject().unwrap().starts_with("Hi Bcc: bo@example.org = ?utf-8"));
        assert_eq!(message.body_text(0).unwrap().trim(), "y".repeat(5000));
        assert!(raw.split(|byte| *byte == b'\n').all(|line| line.len() <= LONGEST_LINE));
    }

    #[test]
    fn pictures_go_inline_and_the_bytes_are_repeatable() {
        let draft = Draft {
            body: "Map".into(),
            html: Some("<img src=\"cid:grid.png\">".into()),
            images: vec![Image { name: "grid.png".into(), png: vec![0x89, 0, 10, 255] }],
            ..Draft::default()
        };
        let raw = bytes(draft.clone());
        assert_eq!(raw, bytes(draft));
        let message = MessageParser::new().parse(&raw).unwrap();
        let picture = message.parts.iter().find(|part| part.content_id() == Some("grid.png")).unwrap();
        assert_eq!(picture.contents(), [0x89, 0, 10, 255]);
    }
}
