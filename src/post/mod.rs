//! Carries mail in and out. It knows nothing of the game.

pub mod courier;
pub mod draft;
pub mod forward;
mod imap;
pub mod incoming;
pub mod maildir;
mod net;
pub mod reference;
mod secret;
mod smtp;
pub mod spool;
mod tls;
pub mod watch;

pub use draft::Draft;

use chrono::{DateTime, SubsecRound, Utc};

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
