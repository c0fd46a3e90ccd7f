//! Tries staged code while play goes on, one trial at a time.

use crate::clerk::desk::{Passed, Postponed, Trial};
use crate::play;
use anyhow::{Result, anyhow, bail};
use std::cell::RefCell;
use std::thread::{self, JoinHandle};

/// The digest of the code on trial, and the thread that waits for its process.
#[derive(Default)]
pub(super) struct Trials(RefCell<Option<(String, JoinHandle<Result<Passed>>)>>);

impl Trials {
    pub fn is_busy(&self) -> bool {
        self.0.borrow().as_ref().is_some_and(|(_, thread)| !thread.is_finished())
    }

    /// Gives the verdict if it is ready. Otherwise the trial begins, unless another is running.
    pub fn try_out(&self, trial: Trial) -> Result<Passed> {
        if !self.is_busy() {
            let digest = trial.source.digest();
            if let Some((_, thread)) = self.0.take().filter(|(tried, _)| *tried == digest) {
                return thread.join().map_err(|_| anyhow!("a bug in nomicd kept it from being tried"))?;
            }
            self.0.replace(Some((digest, thread::Builder::new().spawn(|| play::try_out(trial))?)));
        }
        bail!(Postponed)
    }
}
