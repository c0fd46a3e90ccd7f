//! Checks the stored state against the journal.

use super::Clerk;
use super::entries::is_alike;
use crate::store::Verified;
use anyhow::{Result, bail};

impl Clerk {
    /// Folds every effect from the beginning. `deep` also plays every entry again.
    pub fn verify(&self, deep: bool) -> Result<Verified> {
        let verified = self.read(|| self.store.verify())?;
        if deep {
            let changes = self.rehearse(|| self.replay(self.began()?, 0))?;
            let mut differing =
                changes.steps.iter().filter(|(old, new)| !is_alike(old.as_ref(), new.as_ref()));
            if let Some(step) = differing.next().and_then(|(old, new)| old.as_ref().or(new.as_ref())) {
                bail!(
                    "playing the journal again gives another result at {}, and at {} later steps",
                    step.id,
                    differing.count()
                );
            }
        }
        Ok(verified)
    }
}
