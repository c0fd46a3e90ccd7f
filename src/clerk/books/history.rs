//! Undoes history back to a time, plays it forward again, and finds what changed.

use crate::game::{Audience, Effect, Entry, Key, Step, StepKind};
use crate::report::Changes;
use crate::store::{Verified, journal, publications, steps};
use crate::words::progress::Progress;
use crate::words::time::{self, Time};
use anyhow::{Result, bail};
use std::collections::{BTreeMap, HashMap};

owner!(History { books, store, game });

impl History<'_> {
    /// An upgrade never rewrites history unasked.
    pub fn check_faithful(&self, from: Time) -> Result<()> {
        let drift = self.books.rehearse(|| self.replay(from, 0))?;
        let mut differing = drift.steps.iter().filter(|(old, new)| !is_alike(old.as_ref(), new.as_ref()));
        if let Some(step) = differing.next().and_then(|(old, new)| old.as_ref().or(new.as_ref())) {
            bail!(
                "even without this change, playing history again from {} gives other results, first at {}. \
                 See them with --dry-run --force, and accept them with --force",
                time::spoken(from),
                step.id
            );
        }
        Ok(())
    }

    /// The ids of the contracts' duties after one time, up to and including another.
    pub fn duties_after(&self, time: Time, until: Time) -> Result<Vec<String>> {
        let mut duties = Vec::new();
        steps::each_between(self.store, time::after(time, 1), until, |step| {
            duties.extend(
                (step.kind == StepKind::Duty && step.contract.is_some()).then(|| step.id.to_string()),
            );
            Ok(())
        })?;
        Ok(duties)
    }

    /// `cause` is the entry that calls for it.
    pub fn replay(&self, from: Time, cause: i64) -> Result<Changes> {
        let (store, clock) = (self.store, self.game.now());
        let mut changes = Changes::default();
        // For each row that is touched: its value before the replay, and after.
        let mut rows: BTreeMap<Key, Effect> = BTreeMap::new();
        steps::each_effects(store, from, true, |_, effects| {
            self.game.undo(&effects)?;
            for effect in effects.into_iter().filter(|effect| effect.audience != Audience::Nobody) {
                let undone = effect.before.clone();
                rows.entry(effect.key.clone())
                    .or_insert(Effect { before: effect.after.clone(), ..effect })
                    .after = undone;
            }
            Ok(())
        })?;
        steps::supersede(store, from, cause)?;
        self.game.refresh(from);
        self.books.unheard(|| {
            self.game.replaying(cause, || {
                let progress = Progress::new("Replaying", journal::count_from(store, from)?);
                journal::each_from(store, from, |journalled| {
                    progress.step();
                    self.game.play(journalled.number, journalled.placed, &journalled.entry)?;
                    changes.outdated.extend(
                        self.is_newly_stale(journalled.number, &journalled.entry)?
                            .then_some(journalled.number),
                    );
                    Ok(())
                })?;
                self.game.advance(clock)
            })
        })?;
        steps::each_effects(store, from, false, |_, effects| {
            for effect in effects.into_iter().filter(|effect| effect.audience != Audience::Nobody) {
                let after = effect.after.clone();
                rows.entry(effect.key.clone()).or_insert(effect).after = after;
            }
            Ok(())
        })?;
        changes.values = rows.into_values().filter(|effect| effect.old() != effect.new_value()).collect();
        changes.steps = paired(steps::differences(store, from, cause)?);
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
        Ok(publications::set_stale(self.store, number, is_stale)? && is_stale)
    }

    /// Checks the file, and folds every effect from the beginning. `deep` also plays every entry again.
    pub fn verify(&self, deep: bool) -> Result<Verified> {
        let verified = self.books.read(|| self.store.check_file().and_then(|()| self.store.verify()))?;
        if deep {
            let changes = self.books.rehearse(|| self.replay(self.books.began()?, 0))?;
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

/// Whether two steps differ at most in their wording.
pub fn is_alike(old: Option<&Step>, new: Option<&Step>) -> bool {
    old.zip(new).is_some_and(|(old, new)| old.outcome == new.outcome && old.effects == new.effects)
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
