//! The IMAP commands that find and open folders. None of them changes a flag.

use super::response::Word;
use super::session::{Refused, Session, quoted};
use anyhow::{Context, Result, anyhow};
use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD;

pub struct Folder {
    /// As the server writes it.
    pub name: String,
    pub direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Received,
    /// The mailbox's owner wrote it, and no list has handled this copy.
    Sent,
}

pub struct Examined {
    pub uid_validity: u32,
    pub next_uid: Option<u32>,
    pub messages: u32,
}

impl Session {
    /// A folder that the configuration names.
    pub fn folder(&self, name: &str) -> Folder {
        let name = if self.is_unicode { name.into() } else { modified_utf7(name) };
        Folder { name, direction: Direction::Received }
    }

    /// The folders marked as spam or as sent (RFC 6154), and those named as spam.
    pub async fn special_folders(&mut self) -> Result<Vec<Folder>> {
        let mut found = Vec::new();
        self.ask(r#"LIST "" "*""#, |response| found.extend(response.named("LIST").and_then(special))).await?;
        Ok(found)
    }

    /// Opens a folder read-only.
    pub async fn examine(&mut self, folder: &str) -> Result<Examined> {
        let (mut uid_validity, mut next_uid, mut messages) = (None, None, 0);
        self.ask(&format!("EXAMINE {}", quoted(folder)), |response| {
            messages = response.numbered("EXISTS").map_or(messages, |(count, _)| count);
            uid_validity = response.code("UIDVALIDITY").or(uid_validity);
            next_uid = response.code("UIDNEXT").or(next_uid);
        })
        .await
        .map_err(|error| match error.is::<Refused>() {
            true => anyhow!(
                "cannot open the folder {folder}: {error}; make it, or correct `folders` under [inbox]"
            ),
            false => error,
        })?;
        self.stirred = false;
        let uid_validity = uid_validity.with_context(|| format!("the folder {folder} has no UIDVALIDITY"))?;
        Ok(Examined { uid_validity, next_uid, messages })
    }
}

/// A listing is `(attributes) delimiter name`, and perhaps more in parentheses.
fn special(listing: &[Word]) -> Option<Folder> {
    let has = |attribute| listing.iter().take_while(|word| word.depth > 0).any(|word| word.is(attribute));
    let name = listing.iter().filter(|word| word.depth == 0).nth(1)?.text().into_owned();
    let lower = name.to_lowercase();
    let leaf = lower.strip_prefix("inbox").map_or(lower.as_str(), |rest| rest.trim_start_matches(['.', '/']));
    let direction = if has(r"\Noselect") || has(r"\NonExistent") {
        return None;
    } else if has(r"\Junk") || ["junk", "spam", "junk email"].contains(&leaf) {
        Direction::Received
    } else if has(r"\Sent") {
        Direction::Sent
    } else {
        return None;
    };
    Some(Folder { name, direction })
}

/// A folder's name in modified UTF-7 (RFC 3501 5.1.3).
fn modified_utf7(name: &str) -> String {
    let printable = |unit: &u16| (0x20..0x7f).contains(unit);
    let units: Vec<u16> = name.encode_utf16().collect();
    let runs = units.chunk_by(|a, b| printable(a) == printable(b)).map(|run| {
        if run.iter().all(printable) {
            return String::from_utf16_lossy(run).replace('&', "&-");
        }
        let bytes: Vec<u8> = run.iter().flat_map(|unit| unit.to_be_bytes()).collect();
        format!("&{}-", STANDARD_NO_PAD.encode(bytes).replace('/', ","))
    });
    runs.collect()
}

#[test]
fn folder_names_are_written_in_modified_utf7() {
    assert_eq!(modified_utf7("mail/台北/日本語"), "mail/&U,BTFw-/&ZeVnLIqe-");
    assert_eq!(modified_utf7("Q&A Entwürfe"), "Q&-A Entw&APw-rfe");
}
