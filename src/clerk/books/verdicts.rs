//! Journals a ruling, and replays the history that it bears on.

use super::history::History;
use crate::game::{Audience, Entry, Judge, Outcome, Ruled, Signature, Step, StepKind, Verdict, deciding};
use crate::report::Changes;
use crate::store::journal::{self, Journalled};
use crate::store::steps;
use crate::words::ids;
use crate::words::time::Time;
use anyhow::Result;

owner!(Verdicts { store, game, history: History });

impl Verdicts<'_> {
    /// A ruling that follows from the mail itself.
    pub fn rule_as_clerk(&self, verdicts: Vec<(String, Verdict)>, why: &str) -> Result<Changes> {
        Ok(self.enter_ruling(verdicts, Some(why.into()), Judge::Clerk)?.1)
    }

    pub fn enter_ruling(
        &self,
        verdicts: Vec<(String, Verdict)>,
        why: Option<String>,
        by: Judge,
    ) -> Result<(i64, Changes)> {
        self.enter_signed(verdicts, why, by, None)
    }

    pub fn enter_signed(
        &self,
        verdicts: Vec<(String, Verdict)>,
        why: Option<String>,
        by: Judge,
        deputy: Option<Signature>,
    ) -> Result<(i64, Changes)> {
        let from = self.reach(&verdicts)?;
        let number = journal::append(
            self.store,
            self.game.now(),
            &Entry::Ruling { verdicts: verdicts.clone(), why, by, deputy },
        )?;
        self.place_moved(&verdicts)?;
        Ok((number, self.history.replay(from, number)?))
    }

    /// The verdict in force that says what an act does, whether it is on the act or on its entry.
    pub fn deciding(&self, act: &str) -> Result<Option<Ruled>> {
        let on_entry =
            ids::entry_in(act).map(|entry| journal::verdicts(self.store, &entry.to_string())).transpose()?;
        Ok(deciding(journal::verdicts(self.store, act)?).or(on_entry.and_then(deciding)))
    }

    /// The latest ruling that decides any of some acts, or else 0.
    pub fn last_on(&self, acts: &[String]) -> Result<i64> {
        acts.iter()
            .try_fold(0, |last, act| Ok(self.deciding(act)?.map_or(last, |ruled| ruled.ruling.max(last))))
    }

    /// The ids of the acts that are accepted but did nothing, so that the officer is to enter their effects.
    pub fn left_to_officer<'s>(&self, steps: impl IntoIterator<Item = &'s Step>) -> Result<Vec<String>> {
        let mut ids = Vec::new();
        for step in steps {
            let is_idle = step.effects.iter().all(|effect| effect.audience == Audience::Nobody);
            if step.kind == StepKind::Act
                && step.outcome == Outcome::Done
                && is_idle
                && self.deciding(&step.id)?.is_some_and(|ruled| ruled.verdict == Verdict::Accept)
            {
                ids.push(step.id.to_string());
            }
        }
        Ok(ids)
    }

    pub fn is_order(&self, entry: i64) -> Result<bool> {
        Ok(matches!(journal::get(self.store, entry)?, Some(Journalled { entry: Entry::Orders { .. }, .. })))
    }

    /// The earliest time that some verdicts bear on.
    pub fn reach(&self, verdicts: &[(String, Verdict)]) -> Result<Time> {
        let mut earliest = self.game.now();
        for (subject, verdict) in verdicts {
            let time = match self.entry_behind(subject)? {
                Some(Journalled { entry: Entry::Ruling { verdicts, .. }, .. }) => self.reach(&verdicts)?,
                Some(journalled) => journalled.placed.min(journalled.time),
                None => steps::get(self.store, subject)?.map_or(earliest, |step| step.time),
            };
            earliest = earliest.min(time).min(if let Verdict::Move { to } = verdict { *to } else { time });
        }
        Ok(earliest)
    }

    /// Puts each entry that the verdicts move, or cease to move, where the verdicts in force have it.
    fn place_moved(&self, verdicts: &[(String, Verdict)]) -> Result<()> {
        for (subject, _) in verdicts {
            match self.entry_numbered(subject)? {
                Some(Journalled { entry: Entry::Ruling { verdicts, .. }, .. }) => {
                    self.place_moved(&verdicts)?
                }
                Some(journalled) => {
                    let mut in_force = journal::verdicts(self.store, subject)?.into_iter().rev();
                    let moved = in_force.find_map(|ruled| {
                        if let Verdict::Move { to } = ruled.verdict { Some(to) } else { None }
                    });
                    journal::place(self.store, journalled.number, moved.unwrap_or(journalled.time))?;
                }
                None => {}
            }
        }
        Ok(())
    }

    /// By its number, or the id of one of its acts.
    pub fn entry_behind(&self, name: &str) -> Result<Option<Journalled>> {
        ids::entry_in(name).map_or(Ok(None), |number| journal::get(self.store, number))
    }

    pub fn entry_numbered(&self, text: &str) -> Result<Option<Journalled>> {
        text.parse().map_or(Ok(None), |number| journal::get(self.store, number))
    }
}
