//! Carries mail in and out. It knows nothing of the game.

pub mod courier;
pub mod draft;
pub mod forward;
mod imap;
pub mod maildir;
mod net;
pub mod reference;
mod secret;
mod smtp;
pub mod source;
mod tls;
pub mod watch;

pub use draft::Draft;

use anyhow::Result;
use chrono::{DateTime, SubsecRound, Utc};
use rusqlite::Connection;

/// The database, lent for one transaction at a time and never across a wait.
pub trait Store {
    fn transaction<T>(&self, work: impl FnOnce(&Connection) -> Result<T>) -> Result<T>;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Clock {
    Wall,
    Rehearsal(DateTime<Utc>),
}

impl Clock {
    pub fn now(self) -> DateTime<Utc> {
        match self {
            Self::Wall => Utc::now().trunc_subsecs(0),
            Self::Rehearsal(time) => time,
        }
    }
}
