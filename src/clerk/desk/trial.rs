//! The terms on which the plays of staged code run, since nobody has yet agreed to trust it.

use crate::contract::Source;
use crate::game::Watchdog;
use anyhow::{Result, ensure};
use std::time::{Duration, Instant};

/// For all of one contract's plays. The journal keeps the verdict, so a replay never depends on the clock.
const PATIENCE: Duration = Duration::from_secs(if cfg!(debug_assertions) { 600 } else { 60 });

#[derive(Clone, Copy)]
pub struct Trial<'a> {
    /// The code that the real game runs, which stands in for the bundled.
    pub running: &'a [Source],
    /// The code on trial is installed without the rules' authority.
    pub confined: bool,
    pub deadline: Instant,
}

impl<'a> Trial<'a> {
    pub fn new(running: &'a [Source]) -> Self {
        Self { running, confined: false, deadline: Instant::now() + PATIENCE }
    }

    pub fn watchdog(self) -> Watchdog {
        let deadline = self.deadline;
        Box::new(move || {
            ensure!(Instant::now() < deadline, "its plays take over {} seconds", PATIENCE.as_secs());
            Ok(())
        })
    }
}

/// Runs a contract's plays and counts them. Plays are run by a clerk, so the clerk is handed this and does not import it.
pub type TryOut = fn(&Source, Trial) -> Result<usize>;
