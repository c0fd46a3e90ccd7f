//! Takes mail from the outbox to SMTP or a Maildir, one message at a time.

use super::draft::{Draft, compose};
use super::{Clock, Store, maildir, smtp};
use crate::config::{Config, Outbox};
use crate::store::outbox::{self, Outgoing};
use crate::store::subscribers;
use anyhow::{Error, Result};
use chrono::{DateTime, TimeDelta, Utc};
use rusqlite::Connection;
use std::path::PathBuf;

/// Mail that is still deferred after this long, and this many attempts, is set aside (RFC 5321 4.5.4.1).
const PATIENCE: (TimeDelta, u32) = (TimeDelta::days(5), 24);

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

enum Sink {
    Maildir(PathBuf),
    Smtp(Box<smtp::Sender>),
}

pub struct Courier {
    sink: Sink,
    per_hour: Option<u32>,
    /// Sent while the database could not record it, and so not to be sent again.
    unrecorded: Option<(i64, DateTime<Utc>)>,
}

pub enum Progress {
    /// A message was sent, put off or set aside.
    Dealt,
    /// Nothing can be sent before this time, if any mail is waiting.
    Resting(Option<DateTime<Utc>>),
}

impl Courier {
    pub fn new(config: &Config) -> Self {
        let (sink, per_hour) = match &config.outbox {
            Outbox::Maildir(path) => (Sink::Maildir(config.folder.join(path)), None),
            Outbox::Smtp(smtp) => {
                let sender = smtp::Sender::new(smtp, &config.folder, config.sender());
                (Sink::Smtp(Box::new(sender)), Some(smtp.per_hour.get()))
            }
        };
        Self { sink, per_hour, unrecorded: None }
    }

    pub async fn send_next(&mut self, store: &impl Store, clock: Clock) -> Result<Progress> {
        self.record(store)?;
        let (mail, raw) = match store.transaction(|conn| self.choose(conn, clock.now()))? {
            Ok(next) => next,
            Err(until) => return Ok(Progress::Resting(until)),
        };
        let outcome =
            self.hand_over(&mail.recipient, &file_name(mail.queued, mail.id, &mail.message_id), &raw).await;
        let (id, to, now) = (mail.id, &mail.recipient, clock.now());
        match outcome {
            Ok(()) => {
                tracing::info!(to, purpose = mail.purpose, "sent");
                self.unrecorded = Some((id, now));
                self.record(store)?;
            }
            Err(Failure::Server(error)) => return Err(error),
            Err(Failure::Cut(error)) => {
                store.transaction(|conn| put_off(conn, &mail, &error.to_string(), now))?;
                return Err(error);
            }
            Err(Failure::Later(why)) => {
                tracing::warn!(to, "put off: {why}");
                store.transaction(|conn| put_off(conn, &mail, &why, now))?;
            }
            Err(Failure::Never(why)) => {
                tracing::warn!(to, "set aside: {why}");
                store.transaction(|conn| {
                    if mail.bulk && smtp::is_bad_mailbox(&why) {
                        subscribers::bounced(conn, to, mail.queued)?;
                    }
                    outbox::set_aside(conn, id, &why)
                })?;
            }
        }
        Ok(Progress::Dealt)
    }

    fn record(&mut self, store: &impl Store) -> Result<()> {
        if let Some((id, sent)) = self.unrecorded {
            store.transaction(|conn| outbox::mark_sent(conn, id, sent))?;
            self.unrecorded = None;
        }
        Ok(())
    }

    /// The next message, or else when to look again.
    fn choose(&self, conn: &Connection, now: DateTime<Utc>) -> Result<Choice> {
        let Some((mail, raw)) = outbox::next(conn, now)? else {
            return Ok(Err(outbox::next_retry(conn)?));
        };
        // A tenth of the rate is kept for receipts, so that a digest cannot hold them up for an hour.
        if let Some(most) = self.per_hour.map(|most| if mail.bulk { most - most / 10 } else { most })
            && let Some(until) = outbox::full_until(conn, most, now)?
        {
            return Ok(Err(Some(until)));
        }
        Ok(Ok((mail, raw)))
    }

    /// One attempt that needs no database.
    pub async fn send_unqueued(&mut self, config: &Config, draft: &Draft, clock: Clock) -> Result<()> {
        let message_id = outbox::new_message_id(config)?;
        let raw = compose(draft, config, &message_id, clock.now())?;
        Ok(self.hand_over(&draft.to, &file_name(clock.now(), 0, &message_id), &raw).await?)
    }

    async fn hand_over(&mut self, to: &str, file_name: &str, raw: &[u8]) -> Result<(), Failure> {
        match &mut self.sink {
            Sink::Maildir(root) => maildir::deliver(root, file_name, raw).map_err(Failure::Server),
            Sink::Smtp(sender) => sender.send(to, raw).await,
        }
    }

    pub async fn hang_up(&mut self) {
        if let Sink::Smtp(sender) = &mut self.sink {
            sender.hang_up().await;
        }
    }

    /// Tries the way out without sending anything, and describes it.
    pub async fn probe(&mut self, to: &str) -> Result<String> {
        match &mut self.sink {
            Sink::Maildir(root) => maildir::probe_outbox(root),
            Sink::Smtp(sender) => sender.probe(to).await,
        }
    }
}

type Choice = Result<(Outgoing, Vec<u8>), Option<DateTime<Utc>>>;

/// In a Maildir. It is the same on every attempt, so that a crash leaves one copy.
fn file_name(queued: DateTime<Utc>, id: i64, message_id: &str) -> String {
    let token = message_id.split('@').next().unwrap_or_default();
    format!("{}.Q{id:09}R{token}.nomicd", queued.timestamp())
}

fn put_off(conn: &Connection, mail: &Outgoing, why: &str, now: DateTime<Utc>) -> Result<()> {
    if now - mail.queued > PATIENCE.0 && mail.attempts >= PATIENCE.1 {
        return outbox::set_aside(
            conn,
            mail.id,
            &format!("still deferred after {} attempts: {why}", mail.attempts),
        );
    }
    let delay = TimeDelta::seconds(5 << mail.attempts.min(10)).min(TimeDelta::hours(1));
    outbox::put_off(conn, mail.id, now + delay, why)
}
