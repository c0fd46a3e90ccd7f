//! Journals a ruling, and replays the history that it bears on.

use super::history::History;
use crate::game::{Entry, Judge, Verdict};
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
        let from = self.reach(&verdicts)?;
        let number = journal::append(
            self.store,
            self.game.now(),
            &Entry::Ruling { verdicts: verdicts.clone(), why, by },
        )?;
        self.place_moved(&verdicts)?;
        Ok((number, self.history.replay(from, number)?))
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
