//! Checks the stored state against history.

use super::{Store, steps};
use crate::game::Key;
use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::Value;
use std::collections::HashMap;

#[derive(Debug, Default, Serialize)]
pub struct Verified {
    pub steps: usize,
    pub rows: usize,
}

fn place(Key(space, holder, name): &Key) -> String {
    format!("{holder}'s {name} ({})", space.name())
}

impl Store {
    /// Folds every effect from the beginning, which must give the state.
    pub fn verify(&self) -> Result<Verified> {
        let (mut state, mut verified) = (HashMap::<Key, Value>::new(), Verified::default());
        steps::each_effects(self, crate::words::time::from_seconds(0), false, |id, effects| {
            verified.steps += 1;
            for effect in effects {
                let found = state.remove(&effect.key).unwrap_or_default();
                if found != effect.before {
                    bail!(
                        "step {id} starts from {} for {}, but the steps before it give {found}",
                        effect.before,
                        place(&effect.key)
                    );
                }
                state.extend((!effect.after.is_null()).then_some((effect.key, effect.after)));
            }
            Ok(())
        })?;
        self.each_row(|key, stored| {
            verified.rows += 1;
            match state.remove(&key).unwrap_or_default() {
                folded if folded == stored => Ok(()),
                folded => bail!(
                    "{} is stored as {stored}, but the journal gives {folded}; restore a backup",
                    place(&key)
                ),
            }
        })?;
        match state.iter().min_by_key(|(key, _)| *key) {
            Some((key, value)) => {
                bail!("{} is missing, but the journal gives {value}; restore a backup", place(key))
            }
            None => Ok(verified),
        }
    }
}
