//! Undoes history back to a time, plays it forward again, and finds what changed.

use super::Clerk;
use crate::game::{Audience, Effect, Entry, Key, Step};
use crate::progress::Progress;
use crate::store::{journal, publications, steps};
use crate::words::time::Time;
use anyhow::Result;
use std::collections::{BTreeMap, HashMap};

/// What a replay changed.
#[derive(Debug, Default)]
pub struct Changes {
    /// Each step that differs, as it was and as it is. One that is new or gone lacks a side.
    pub steps: Vec<(Option<Step>, Option<Step>)>,
    /// The present values that differ, of those that people see.
    pub values: Vec<Effect>,
    /// The publications, not ratified, that have ceased to state the game as of their time.
    pub outdated: Vec<i64>,
}

impl Clerk {
    /// `cause` is the entry that calls for it.
    pub(super) fn replay(&self, from: Time, cause: i64) -> Result<Changes> {
        let (conn, clock) = (self.conn(), self.game.now());
        let mut changes = Changes::default();
        // For each row that is touched: its value before the replay, and after.
        let mut rows: BTreeMap<Key, Effect> = BTreeMap::new();
        steps::each_effects(conn, from, true, |_, effects| {
            self.game.undo(&effects)?;
            for effect in effects.into_iter().filter(|effect| effect.audience != Audience::Nobody) {
                let undone = effect.before.clone();
                rows.entry(effect.key.clone())
                    .or_insert(Effect { before: effect.after.clone(), ..effect })
                    .after = undone;
            }
            Ok(())
        })?;
        steps::supersede(conn, from, cause)?;
        self.game.refresh(from);
        self.unheard(|| {
            let progress = Progress::new("Replaying", journal::count_from(conn, from)?);
            journal::each_from(conn, from, |journalled| {
                progress.step();
                self.game.play(journalled.number, journalled.placed, &journalled.entry)?;
                changes.outdated.extend(
                    self.is_newly_stale(journalled.number, &journalled.entry)?.then_some(journalled.number),
                );
                Ok(())
            })?;
            self.game.advance(clock)
        })?;
        steps::each_effects(conn, from, false, |_, effects| {
            for effect in effects.into_iter().filter(|effect| effect.audience != Audience::Nobody) {
                let after = effect.after.clone();
                rows.entry(effect.key.clone()).or_insert(effect).after = after;
            }
            Ok(())
        })?;
        changes.values = rows.into_values().filter(|effect| effect.old() != effect.new_value()).collect();
        changes.steps = paired(steps::differences(conn, from, cause)?);
        Ok(changes)
    }

    fn is_newly_stale(&self, number: i64, entry: &Entry) -> Result<bool> {
        let Entry::Publication(publication) = entry else { return Ok(false) };
        let stated = self
            .game
            .rulebook()?
            .report(&publication.report)
            .map(|report| self.game.stated_by(report))
            .transpose()?;
        let is_stale = stated.is_some_and(|stated| stated != publication.values);
        Ok(publications::set_stale(self.conn(), number, is_stale)? && is_stale)
    }
}

fn paired((old, new): (Vec<Step>, Vec<Step>)) -> Vec<(Option<Step>, Option<Step>)> {
    let mut old: HashMap<_, Step> = old.into_iter().map(|step| (step.id.clone(), step)).collect();
    let mut pairs: Vec<_> = new.into_iter().map(|step| (old.remove(&step.id), Some(step))).collect();
    let mut gone: Vec<Step> = old.into_values().collect();
    gone.sort_by(|left, right| left.id.cmp(&right.id));
    pairs.extend(gone.into_iter().map(|step| (Some(step), None)));
    pairs.sort_by_key(|(old, new)| new.as_ref().or(old.as_ref()).map(|step| step.time));
    pairs
}
