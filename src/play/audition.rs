//! Tries staged code: its checks, its fit with the game, and its own plays.

use super::{DEFAULT_SEED, Probation, run_own};
use crate::apart::{self, Job};
use crate::clerk::desk::{Passed, Trial};
use crate::contract::{Code, bundled};
use anyhow::{Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Audition(Trial);

/// The journal keeps the verdict, so a replay never depends on how long this took.
pub fn try_out(trial: Trial) -> Result<Passed> {
    apart::run(Audition(trial))
}

impl Job for Audition {
    const NAME: &str = "trial";
    const SECONDS: u32 = 60;
    const MEGABYTES: u64 = 1024;
    type Output = Passed;

    fn work(self) -> Result<Passed> {
        let code = Code::examine(self.0.source.clone())?;
        let (plays, needs_authority) = match check_private(&code).and_then(|()| self.attempt(&code, true)) {
            Ok(plays) => (plays, None),
            Err(mistake) => (self.attempt(&code, false)?, Some(format!("{mistake:#}"))),
        };
        Ok(Passed { declared: code.declared, plays, needs_authority })
    }
}

impl Audition {
    /// Gives the number of its plays, or the first that falls short.
    fn attempt(&self, code: &Code, confined: bool) -> Result<usize> {
        self.0.check_fit(code, confined)?;
        let mut count = 0;
        for played in
            run_own(&code.source, DEFAULT_SEED, Some(Probation { running: &self.0.running, confined }))
        {
            ensure!(played.passed, "{played}");
            count += 1;
        }
        ensure!(count > 0, "{} has no play; add a .play file that shows it working", code.source.id);
        Ok(count)
    }
}

/// An upgrade may bring in any bundled contract, so its id is not for a different one to take.
fn check_private(Code { source, declared, .. }: &Code) -> Result<()> {
    ensure!(declared.heading.joinable, "nobody can be a party to it");
    match bundled::contract(&source.id).map(Code::examine).transpose()? {
        Some(bundled) if !bundled.declared.heading.joinable => Err(anyhow!(
            "the id {} is kept for {}, a part of the rules",
            source.id,
            bundled.declared.heading.title
        )),
        _ => Ok(()),
    }
}
