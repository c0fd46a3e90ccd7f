//! Where fetched mail is kept until it is played.

use anyhow::Result;
use chrono::{DateTime, Utc};

#[derive(Clone, Debug)]
pub struct Spooled {
    pub raw: Vec<u8>,
    /// When it reached the mailbox, and never later than it was fetched.
    pub arrived: DateTime<Utc>,
    /// For errors: "INBOX, UID 12".
    pub source: String,
}

/// How far an IMAP folder has been fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cursor {
    pub uid_validity: u32,
    pub next_uid: u32,
}

/// What says that a batch need not be fetched again.
pub enum Bookmark<'a> {
    Folder(&'a str, Cursor),
    /// The keys of a Maildir's files.
    Files(Vec<&'a str>),
}

pub trait Spool {
    fn cursor(&self, folder: &str) -> Result<Option<Cursor>>;
    fn knows_file(&self, key: &str) -> Result<bool>;
    /// Keeps both, or neither.
    fn keep(&self, batch: &[Spooled], bookmark: Bookmark) -> Result<()>;
}
