//! Takes mail from the outbox to the courier, one message at a time and at the rate allowed.

use crate::config::{Config, Outbox};
use crate::post::Clock;
use crate::post::courier::{Courier, Failure, file_name, is_bad_mailbox};
use crate::store::outbox::{self, Outgoing};
use crate::store::{Store, subscribers};
use anyhow::Result;
use chrono::{DateTime, TimeDelta, Utc};

/// Mail that is still deferred after this long, and this many attempts, is set aside (RFC 5321 4.5.4.1).
const PATIENCE: (TimeDelta, u32) = (TimeDelta::days(5), 24);

pub struct Queue {
    pub courier: Courier,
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

impl Queue {
    pub fn new(config: &Config) -> Self {
        let per_hour = if let Outbox::Smtp(smtp) = &config.outbox { Some(smtp.per_hour.get()) } else { None };
        Self { courier: Courier::new(config), per_hour, unrecorded: None }
    }

    pub async fn send_next(&mut self, store: &Store, clock: Clock) -> Result<Progress> {
        self.record(store)?;
        let (mail, raw) = match store.transaction(|store| self.choose(store, clock.now()))? {
            Ok(next) => next,
            Err(until) => return Ok(Progress::Resting(until)),
        };
        let outcome = self
            .courier
            .hand_over(&mail.recipient, &file_name(mail.queued, mail.id, &mail.message_id), &raw)
            .await;
        let (id, to, now) = (mail.id, &mail.recipient, clock.now());
        match outcome {
            Ok(()) => {
                tracing::info!(to, purpose = mail.purpose.to_string(), "sent");
                self.unrecorded = Some((id, now));
                self.record(store)?;
            }
            Err(Failure::Server(error)) => return Err(error),
            Err(Failure::Cut(error)) => {
                store.transaction(|store| put_off(store, &mail, &error.to_string(), now))?;
                return Err(error);
            }
            Err(Failure::Later(why)) => {
                tracing::warn!(to, "put off: {why}");
                store.transaction(|store| put_off(store, &mail, &why, now))?;
            }
            Err(Failure::Never(why)) => {
                tracing::warn!(to, "set aside: {why}");
                store.transaction(|store| {
                    if mail.bulk && is_bad_mailbox(&why) {
                        subscribers::bounced(store, to, mail.queued)?;
                    }
                    outbox::set_aside(store, id, &why)
                })?;
            }
        }
        Ok(Progress::Dealt)
    }

    fn record(&mut self, store: &Store) -> Result<()> {
        if let Some((id, sent)) = self.unrecorded {
            store.transaction(|store| outbox::mark_sent(store, id, sent))?;
            self.unrecorded = None;
        }
        Ok(())
    }

    /// The next message, or else when to look again.
    fn choose(&self, store: &Store, now: DateTime<Utc>) -> Result<Choice> {
        let Some((mail, raw)) = outbox::next(store, now)? else {
            return Ok(Err(outbox::next_retry(store)?));
        };
        // A tenth of the rate is kept for receipts, so that no flood can hold them up for an hour.
        if let Some(most) = self.per_hour.map(|most| if mail.is_urgent { most } else { most - most / 10 })
            && let Some(until) = outbox::full_until(store, most, now)?
        {
            return Ok(Err(Some(until)));
        }
        Ok(Ok((mail, raw)))
    }
}

type Choice = Result<(Outgoing, Vec<u8>), Option<DateTime<Utc>>>;

fn put_off(store: &Store, mail: &Outgoing, why: &str, now: DateTime<Utc>) -> Result<()> {
    if now - mail.queued > PATIENCE.0 && mail.attempts >= PATIENCE.1 {
        return outbox::set_aside(
            store,
            mail.id,
            &format!("still deferred after {} attempts: {why}", mail.attempts),
        );
    }
    let delay = TimeDelta::seconds(5 << mail.attempts.min(10)).min(TimeDelta::hours(1));
    outbox::put_off(store, mail.id, now + delay, why)
}
