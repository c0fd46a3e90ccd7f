//! Hands mail to SMTP or a Maildir.

use super::draft::{Draft, compose};
use super::reference::new_message_id;
use super::{Clock, maildir, smtp};
use crate::config::{Config, Outbox};
use anyhow::{Error, Result};
use chrono::{DateTime, Utc};
use std::path::PathBuf;

pub use smtp::is_bad_mailbox;

pub enum Failure {
    /// No mail can be sent for now.
    Server(Error),
    /// The connection broke during this message, which may be the cause.
    Cut(Error),
    Later(String),
    Never(String),
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Server(error) | Failure::Cut(error) => error,
            Failure::Later(why) | Failure::Never(why) => Self::msg(why),
        }
    }
}

pub enum Courier {
    Maildir(PathBuf),
    Smtp(Box<smtp::Sender>),
}

impl Courier {
    pub fn new(config: &Config) -> Self {
        match &config.outbox {
            Outbox::Maildir(path) => Self::Maildir(config.folder.join(path)),
            Outbox::Smtp(smtp) => {
                Self::Smtp(Box::new(smtp::Sender::new(smtp, &config.folder, config.sender())))
            }
        }
    }

    /// One attempt that needs no database.
    pub async fn send_unqueued(&mut self, config: &Config, draft: &Draft, clock: Clock) -> Result<()> {
        let message_id = new_message_id(config)?;
        let raw = compose(draft, config, &message_id, clock.now())?;
        Ok(self.hand_over(&draft.to, &file_name(clock.now(), 0, &message_id), &raw).await?)
    }

    pub async fn hand_over(&mut self, to: &str, file_name: &str, raw: &[u8]) -> Result<(), Failure> {
        match self {
            Self::Maildir(root) => maildir::deliver(root, file_name, raw).map_err(Failure::Server),
            Self::Smtp(sender) => sender.send(to, raw).await,
        }
    }

    pub async fn hang_up(&mut self) {
        if let Self::Smtp(sender) = self {
            sender.hang_up().await;
        }
    }

    /// Tries the way out without sending anything, and describes it.
    pub async fn probe(&mut self, to: &str) -> Result<String> {
        match self {
            Self::Maildir(root) => maildir::probe_outbox(root),
            Self::Smtp(sender) => sender.probe(to).await,
        }
    }
}

/// In a Maildir. It is the same on every attempt, so that a crash leaves one copy.
pub fn file_name(queued: DateTime<Utc>, id: i64, message_id: &str) -> String {
    let token = message_id.split('@').next().unwrap_or_default();
    format!("{}.Q{id:09}R{token}.nomicd", queued.timestamp())
}
