//! A member's post, as a relay forum passes it on.

use super::draft::{header, header_text};
use crate::config::{Config, Forum};
use crate::mail;
use anyhow::{Context, Result};
use lettre::message::header::{self as typed, Headers};
use lettre::message::{Mailbox, Mailboxes};

/// All others tell of the way that it came, or are signatures that the new From would break.
const KEPT: [&str; 6] = ["subject", "date", "in-reply-to", "references", "mime-version", "content-"];

pub struct Forward<'a> {
    pub raw: &'a [u8],
    pub author: &'a mail::Mailbox,
    /// The post's own, so that replies name the message that the game knows.
    pub message_id: &'a str,
}

/// RFC 2369 and RFC 2919. `token` lets this one member leave.
pub fn list_headers(config: &Config, forum: &Forum, token: &str) -> Vec<(String, String)> {
    let commands = &config.address;
    let headers = [
        ("Reply-To", forum.address.clone()),
        ("List-Id", format!("<{}>", forum.list_id)),
        ("List-Post", format!("<mailto:{}>", forum.address)),
        ("List-Help", format!("<mailto:{commands}?subject=help>")),
        ("List-Unsubscribe", format!("<mailto:{commands}?subject=unsubscribe%20{token}>")),
        ("Precedence", "list".into()),
    ];
    headers.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

impl Forward<'_> {
    /// The headers of one member's copy. It is from the mailbox, whose host signs it, so it passes DMARC whoever wrote it.
    pub fn head(&self, config: &Config, to: &str, list_headers: &[(String, String)]) -> Result<Vec<u8>> {
        let mailbox = |name: Option<String>, address: &str| {
            let address = address.parse().with_context(|| format!("{address:?} is not a mail address"))?;
            anyhow::Ok(Mailboxes::from(Mailbox::new(name, address)))
        };
        // Spam filters dislike an address in a name.
        let name = self.author.name.as_ref().unwrap_or(&self.author.address).replace('@', " at ");
        let mut headers = Headers::new();
        headers.set(typed::From::from(mailbox(
            Some(header_text(&format!("{name} via {}", config.name))),
            config.sender(),
        )?));
        headers.set(typed::To::from(mailbox(None, to)?));
        headers.insert_raw(header("Message-ID", &format!("<{}>", self.message_id))?);
        headers.insert_raw(header("X-Original-From", &self.author.address)?);
        for (name, value) in list_headers {
            headers.insert_raw(header(name, value)?);
        }
        Ok(headers.to_string().into_bytes())
    }

    /// All that follows the `head`.
    pub fn content(&self) -> Vec<u8> {
        let mut copy = Vec::new();
        let (mut in_body, mut is_kept) = (false, false);
        for line in lines(self.raw) {
            in_body |= line.is_empty();
            if !line.starts_with(b" ") && !line.starts_with(b"\t") {
                is_kept = is_kept_header(line);
            }
            if in_body || is_kept {
                copy.extend([line, b"\r\n"].concat());
            }
        }
        copy
    }
}

fn is_kept_header(line: &[u8]) -> bool {
    let name =
        String::from_utf8_lossy(line.split(|byte| *byte == b':').next().unwrap_or_default()).to_lowercase();
    name != "content-length"
        && KEPT.iter().any(|kept| name == *kept || kept.ends_with('-') && name.starts_with(kept))
}

/// A lone CR ends a line too, since some servers would take it so.
fn lines(raw: &[u8]) -> impl Iterator<Item = &[u8]> {
    let lines = raw.strip_suffix(b"\n").unwrap_or(raw).split(|byte| *byte == b'\n');
    lines.flat_map(|line| line.strip_suffix(b"\r").unwrap_or(line).split(|byte| *byte == b'\r'))
}

#[test]
fn a_copy_keeps_the_content_and_the_thread_and_nothing_of_the_route() {
    let config = Config::parse(&crate::config::starter("Tuesday", &[])).unwrap();
    let raw = b"DKIM-Signature: v=1;\n d=example.net\nBcc: cy@example.org\nSubject: Two\n lines\nIn-Reply-To: <0@x>\n\
        Content-Type: text/plain; charset=latin1\n\nCaf\xe9\n\nTo: nobody\r.\r\n";
    let author = mail::Mailbox { name: Some("Zoë\r\nBcc: x".into()), address: "zoe@example.net".into() };
    let forward = Forward { raw, author: &author, message_id: "1@x" };
    let copy = [forward.head(&config, "bo@example.org", &[]).unwrap(), forward.content()].concat();
    assert!(copy.ends_with(b"charset=latin1\r\n\r\nCaf\xe9\r\n\r\nTo: nobody\r\n.\r\n"));
    let letter = mail::open(&copy, &[]).unwrap();
    let from = letter.author.unwrap();
    assert_eq!(
        (from.name.unwrap().as_str(), from.address.as_str()),
        ("Zoë Bcc: x via Tuesday", "nomicd@example.org")
    );
    assert_eq!((letter.subject.as_str(), letter.message_id.unwrap().as_str()), ("Two lines", "1@x"));
    assert_eq!(
        (letter.parents, letter.recipients),
        (vec!["0@x".to_owned()], vec!["bo@example.org".to_owned()])
    );
    let text = String::from_utf8_lossy(&copy);
    assert!(!text.contains("DKIM") && !text.contains("d=example") && !text.contains("cy@"), "{text}");
}
