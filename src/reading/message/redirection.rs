//! "TTttPF" performs the acts that it quotes.

use super::{Scanner, verb};
use crate::reading::model::{Kind, Reading, Stance};

impl Scanner<'_, '_> {
    pub(super) fn redirect(&mut self) -> Result<(), String> {
        if !self.mode.requoted {
            let mut acts = self.scene.requoted_acts()?;
            acts.retain(|act| self.acts.iter().all(|own| own.phrase != act.phrase));
            for act in &mut acts {
                act.requoted = true;
                doubt_beside(act, &self.acts);
            }
            self.acts.extend(acts);
            self.mode.requoted = true;
        }
        Ok(())
    }

    /// Drops the acts that the quotation has already performed.
    pub(super) fn compare_with_requoted(&mut self, acts: &mut Vec<Reading>) {
        acts.retain(|act| !self.acts.iter().any(|old| old.requoted && old.phrase == act.phrase));
        for old in self.acts.iter_mut().filter(|old| old.requoted) {
            doubt_beside(old, acts);
        }
    }
}

/// An act written beside "TTttPF" may be meant to replace the quoted one, or show that it is someone else's.
fn doubt_beside(requoted: &mut Reading, written: &[Reading]) {
    if written.iter().any(|act| verb(act) == verb(requoted)) {
        requoted.doubt.get_or_insert_with(|| "the message also has a like act, which may correct it".into());
    } else if requoted.kind == Kind::Intend
        && written.iter().any(|act| matches!(act.stance, Stance::Respond { .. }))
    {
        requoted.doubt.get_or_insert_with(|| "the message answers it, so it may be someone else's".into());
    }
}
