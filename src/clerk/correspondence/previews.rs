//! Shows the author of a proposal what each of its clauses would do to the game as it is.

use crate::contract::Stop;
use crate::game::{Remark, Step};
use crate::report::{self, Described};
use anyhow::Result;

/// In one message.
const MOST_PREVIEWS: usize = 5;

owner!(Previews { books, game });

impl Previews<'_> {
    /// As `report::abridged`, with a preview for each act that asks for one.
    pub fn described(&self, steps: &[Step], reader: Option<&str>) -> Result<Vec<Described>> {
        let mut acts = report::abridged(self.game, steps, reader)?;
        let wanted = steps.iter().flat_map(|step| {
            step.remarks.iter().filter_map(|remark| {
                if let Remark::Preview(name) = remark { Some((&step.id, name)) } else { None }
            })
        });
        for (id, instrument) in wanted.take(MOST_PREVIEWS) {
            let Some(act) = acts.iter_mut().find(|act| *id == act.id) else { continue };
            match self.books.rehearse(|| Ok(self.game.preview(instrument)))? {
                Ok(clauses) => act.preview = report::previewed(self.game, &clauses)?,
                Err(Stop::Fault(error)) => return Err(error),
                Err(stop) => {
                    act.remarks.push(format!("Its clauses could not be tried: {}.", stop.into_error()))
                }
            }
        }
        Ok(acts)
    }
}
