//! Which acts and rulings a reply is about, and whether the mail that it answers is good for them.

use super::interpreter::Meaning;
use super::matter::{Matter, Plan};
use super::reply::Which;
use super::{Decision, Teacher};
use crate::clerk::books::Verdicts;
use crate::game::{Outcome, Step};
use crate::store::steps;
use crate::words::ids;
use crate::words::names::listed;
use anyhow::{Context, Result, ensure};

owner!(Reach { store, teacher: Teacher, verdicts: Verdicts });

impl Reach<'_> {
    /// The matter's acts that are held, or else all of them.
    pub fn open_acts(&self, matter: &Matter) -> Result<Vec<Step>> {
        let mut acts: Vec<Step> = matter
            .acts
            .iter()
            .filter_map(|id| steps::get(self.store, id).transpose())
            .collect::<Result<_>>()?;
        if acts.iter().any(is_held) {
            acts.retain(is_held);
        }
        Ok(acts)
    }

    pub fn chosen(&self, which: &Which, open: &[Step], meaning: &mut Meaning) -> Result<Vec<Step>> {
        let excepted = match which {
            Which::Named(ids) => {
                return Ok(ids.iter().map(|id| self.named(id)).collect::<Result<Vec<_>>>()?.concat());
            }
            Which::All(but) => but.iter().map(|id| self.named(id)).collect::<Result<Vec<_>>>()?.concat(),
            Which::Unsaid => Vec::new(),
        };
        ensure!(!open.is_empty(), unnamed(open));
        let mut acts = open.to_vec();
        acts.retain(|act| !excepted.contains(act) && !meaning.decides(act));
        if *which == Which::Unsaid && (acts.len() < open.len() || !is_one_sentence(open)) {
            meaning.doubt("you did not say which act");
        }
        Ok(acts)
    }

    /// An act by its id, or the held acts of an entry by its number.
    fn named(&self, id: &str) -> Result<Vec<Step>> {
        let mut acts = match id.parse() {
            Ok(entry) => steps::of_entry(self.store, entry)?,
            Err(_) => {
                return Ok(vec![
                    steps::get(self.store, id)?.with_context(|| format!("there is no act {id}"))?,
                ]);
            }
        };
        acts.retain(is_held);
        ensure!(!acts.is_empty(), "message {id} has no held act; an act's id is like 12.1");
        Ok(acts)
    }

    /// With no id, a restatement stands for all that is held of one sentence.
    pub fn restated(&self, id: Option<&str>, open: &[Step]) -> Result<Vec<Step>> {
        match id {
            Some(id) => self.named(id),
            None if !open.is_empty() && is_one_sentence(open) => Ok(open.to_vec()),
            None => Err(unnamed(open)),
        }
    }

    pub fn undoing(&self, which: &Which, matter: &Matter) -> Result<Vec<Decision>> {
        let ruling_on =
            |act: &String| Ok(self.verdicts.deciding(act)?.map(|ruled| Decision::Undo(ruled.ruling)));
        let mut decisions = Vec::new();
        match which {
            Which::Named(ids) => {
                for id in ids {
                    decisions.push(match id.parse() {
                        Ok(entry) if self.verdicts.is_order(entry)? && !self.teacher.has_taught(entry)? => {
                            Decision::Void(id.clone())
                        }
                        Ok(number) => Decision::Undo(number),
                        Err(_) => ruling_on(id)?.with_context(|| {
                            format!("no ruling stands on {id}; to strike it out, write \"void {id}\"")
                        })?,
                    });
                }
            }
            _ if !matter.undoing.is_empty() => decisions.clone_from(&matter.undoing),
            _ => {
                let all = matter
                    .acts
                    .iter()
                    .filter_map(|act| ruling_on(act).transpose())
                    .collect::<Result<Vec<_>>>()?;
                decisions
                    .extend(all.into_iter().max_by_key(|decision| decision.subject().parse::<i64>().ok()));
                ensure!(
                    !decisions.is_empty(),
                    "that mail tells of nothing to undo; write \"undo\" and a ruling's number"
                );
            }
        }
        Ok(decisions)
    }

    /// A mail is good for its own acts as it showed them, and once for anything else. More needs a fresh mail.
    pub fn check_reach(&self, matter: &Matter, is_used: bool, meaning: &mut Meaning) -> Result<()> {
        let Plan { decisions, orders, lessons, errands, .. } = meaning.plan.clone();
        let mut is_general = !(orders.is_empty() && lessons.is_empty() && errands.is_empty());
        for decision in &decisions {
            let subject = decision.subject();
            let is_in_message =
                |act: &String| ids::entry_in(act).is_some_and(|entry| entry.to_string() == subject);
            let is_entry = subject.parse().map_or(Ok(false), |entry| self.verdicts.is_order(entry))?;
            if let Decision::Undo(number) = decision {
                let mut own = matter.acts.iter().filter_map(|act| self.verdicts.deciding(act).transpose());
                is_general |= !own
                    .try_fold(false, |is_own, ruled| ruled.map(|ruled| is_own || ruled.ruling == *number))?;
            } else if is_entry {
                is_general = true;
            } else if !matter.acts.iter().any(|act| *act == subject || is_in_message(act)) {
                meaning.doubt(format!("that mail was not about {subject}"));
            } else if let Some(ruled) =
                self.verdicts.deciding(&subject)?.filter(|ruled| ruled.ruling > matter.last_ruling)
            {
                meaning.doubt(format!("{subject} has been answered already, by {}", ruled.cited()));
            }
            is_general |= matches!(decision, Decision::Add { .. });
        }
        if is_general && is_used {
            meaning.doubt("that mail has been answered already");
        }
        Ok(())
    }
}

pub fn is_held(act: &Step) -> bool {
    act.outcome == Outcome::Held
}

pub fn is_one_sentence(acts: &[Step]) -> bool {
    acts.windows(2)
        .all(|pair| matches!(pair, [one, next] if one.entry == next.entry && one.text == next.text))
}

pub fn unnamed(open: &[Step]) -> anyhow::Error {
    let ids: Vec<&str> = open.iter().take(10).map(|act| act.id.as_str()).collect();
    match ids.as_slice() {
        [] => anyhow::anyhow!("it names no act; write the act's id, such as 12.1, after the command"),
        ids => anyhow::anyhow!("it does not say which act; write {} after the command", listed(ids, "or")),
    }
}
