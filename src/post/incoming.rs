//! Where mail comes from.

use super::spool::Spool;
use super::{Clock, imap, maildir};
use crate::config::{Config, Inbox};
use anyhow::{Context, Result};
use chrono::{DateTime, Utc};
use std::time::Duration;

/// A message is cut just past the size limit: enough to refuse it, and the whole stays in the mailbox.
pub(super) const MOST_BYTES: usize = crate::mail::MAX_SIZE + 1;
/// What is held in memory, and spooled in one transaction.
pub(super) const BATCH_BYTES: usize = 4 << 20;
pub(super) const BATCH_MESSAGES: usize = 200;

pub enum Incoming {
    Maildir(maildir::Reader),
    Imap(Box<imap::Reader>),
}

impl Incoming {
    /// Mail that arrived well before `game_began` is left alone.
    pub fn new(config: &Config, game_began: DateTime<Utc>) -> Self {
        // The slack allows for a mail server whose clock or time zone is wrong.
        let since = game_began - chrono::TimeDelta::days(2);
        match &config.inbox {
            Inbox::Maildir(path) => Self::Maildir(maildir::Reader::new(config.folder.join(path))),
            Inbox::Imap(imap) => Self::Imap(Box::new(imap::Reader::new(imap, config, since))),
        }
    }

    /// Spools all new mail, and names the messages that are there and could not be read.
    pub async fn fetch(&mut self, spool: &impl Spool, clock: Clock) -> Result<Vec<String>> {
        match self {
            Self::Maildir(reader) => reader.fetch(spool, clock),
            Self::Imap(reader) => reader.fetch(spool, clock).await.with_context(|| reader.to_string()),
        }
    }

    /// Returns when there may be new mail, and within `longest`.
    pub async fn wait(&mut self, longest: Duration) {
        match self {
            Self::Maildir(reader) => reader.wait(longest).await,
            Self::Imap(reader) => reader.wait(longest).await,
        }
    }

    /// Tries the mailbox without fetching anything, and describes it.
    pub async fn probe(&mut self) -> Result<String> {
        match self {
            Self::Maildir(reader) => reader.probe(),
            Self::Imap(reader) => reader.probe().await.with_context(|| reader.to_string()),
        }
    }
}
