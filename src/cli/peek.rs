//! A look at the mailbox's recent mail, which the game does not see.

use crate::config::Config;
use crate::mail::{self, Letter, Origin};
use crate::post::Clock;
use crate::post::incoming::Incoming;
use crate::store::{Store, inbox};
use crate::words::time;
use anyhow::Result;
use std::time::{Duration, Instant};

pub struct Peek {
    source: Incoming,
    scratch: Store,
    list_addresses: Vec<String>,
}

impl Peek {
    pub fn new(config: &Config) -> Result<Self> {
        Ok(Self {
            source: Incoming::new(config, time::wall_clock()),
            scratch: Store::in_memory()?,
            list_addresses: config.list_addresses(),
        })
    }

    /// The headers of the mail that has come since the last look, oldest first.
    pub async fn fetch(&mut self) -> Result<Vec<Letter>> {
        self.fetch_those(|_, _| true).await
    }

    async fn fetch_those(&mut self, is_wanted: impl Fn(&Letter, &[u8]) -> bool) -> Result<Vec<Letter>> {
        self.source.fetch(&self.scratch, Clock::Wall).await?;
        let (store, mut letters) = (&self.scratch, Vec::new());
        for id in inbox::waiting(store)? {
            let raw = inbox::get(store, id)?.raw;
            letters
                .extend(mail::open_headers(&raw, &self.list_addresses).ok().filter(|it| is_wanted(it, &raw)));
            inbox::remove(store, id)?;
        }
        Ok(letters)
    }

    /// The first message to come with these words in its subject, or the bounce of one.
    pub async fn wait_for(&mut self, subject: &str, patience: Duration) -> Result<Option<Letter>> {
        let began = Instant::now();
        // A bounce has a subject of its own, and quotes the one that it returns.
        let is_about_it = |letter: &Letter, raw: &[u8]| {
            letter.subject.contains(subject)
                || matches!(letter.origin, Origin::Bounce { .. })
                    && memchr::memmem::find(raw, subject.as_bytes()).is_some()
        };
        loop {
            let found = self.fetch_those(is_about_it).await?.into_iter().next();
            match patience.checked_sub(began.elapsed()) {
                Some(left) if found.is_none() => self.source.wait(left.min(Duration::from_secs(5))).await,
                _ => return Ok(found),
            }
        }
    }
}
