//! Settles the conditions on the clauses of one adopted text.

use crate::contract::{Attempt, Stop, held, refused};
use crate::game::bind::Binder;
use crate::game::model::Outcome;
use crate::reading::model::{Condition, Parse};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Provisos {
    /// Each condition's verdict, or why there is none, by its number.
    verdicts: BTreeMap<usize, Result<bool, String>>,
    /// How the clause before came out.
    pub previous: Option<Outcome>,
}

/// Puts a question about the rules to the contract that keeps them.
pub type Ask<'a> = &'a dyn Fn(&Parse) -> Attempt<bool>;

impl Provisos {
    /// Refused if the condition is false, and held if nothing settles it.
    pub fn require(&mut self, condition: &Condition, binder: &Binder, ask: Ask) -> Attempt<()> {
        match self.holds(condition, binder, ask)? {
            true => Ok(()),
            false => Err(refused!("a condition on it is not met")),
        }
    }

    fn holds(&mut self, condition: &Condition, binder: &Binder, ask: Ask) -> Attempt<bool> {
        match condition {
            Condition::Not(inner) => Ok(!self.holds(inner, binder, ask)?),
            Condition::All(parts) => Ok(!self.any_is(false, parts, binder, ask)?),
            Condition::Any(parts) => self.any_is(true, parts, binder, ask),
            Condition::PreviousDone => match self.previous {
                None | Some(Outcome::Held) => Err(held!("the clause before it is not settled")),
                Some(outcome) => Ok(outcome == Outcome::Done),
            },
            Condition::Asked(question) => ask(question),
            Condition::Once { number, words, condition } => {
                let verdict = match self.verdicts.get(number) {
                    Some(known) => known.clone(),
                    None => match self.holds(condition, binder, ask) {
                        Err(Stop::Held(_)) if !condition.is_settled() => {
                            Err(format!("the state of the game cannot settle \"{words}\""))
                        }
                        Err(Stop::Held(why) | Stop::Refused(why)) => {
                            Err(format!("\"{words}\" is not settled: {why}"))
                        }
                        verdict => Ok(verdict?),
                    },
                };
                self.verdicts.insert(*number, verdict.clone());
                verdict.map_err(|why| held!("{why}"))
            }
            Condition::Unknown(words) if words.is_empty() => {
                Err(held!("a condition near it is not met, and may or may not govern it"))
            }
            Condition::Unknown(words) => Err(held!("it may depend on \"{words}\"")),
            _ => binder.holds(condition),
        }
    }

    /// One part that is so settles it, whatever is unknown of the others.
    fn any_is(&mut self, wanted: bool, parts: &[Condition], binder: &Binder, ask: Ask) -> Attempt<bool> {
        let mut unsettled = None;
        for part in parts {
            match self.holds(part, binder, ask) {
                Ok(verdict) if verdict == wanted => return Ok(true),
                Ok(_) => {}
                Err(stop @ Stop::Held(_)) => unsettled = unsettled.or(Some(stop)),
                Err(stop) => return Err(stop),
            }
        }
        unsettled.map_or(Ok(false), Err)
    }
}
