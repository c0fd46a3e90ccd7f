//! The draws and rolls, with those that were voided, and the commitments behind them.

use super::entries::Focus;
use super::index::{CHANCE, draws_in};
use super::{Site, links};
use crate::chance::beacon::CHAIN;
use crate::game::Remark;
use crate::store::steps;
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeSet;

const MOST_VOIDED: i64 = 200;

impl Site<'_> {
    pub(super) fn write_draws(&self) -> Result<()> {
        let next = self.game.next_draw()?;
        let context = json!({ "history": self.latest_of(CHANCE)?, "voided": self.voided()?, "next": next });
        self.page("draws.html", "draws", context)?;
        self.page(
            "commitments.html",
            "commitments",
            json!({ "seeds": self.index.seeds()?, "next": next, "chain": CHAIN }),
        )
    }

    /// The draws that were public, and that history no longer has.
    fn voided(&self) -> Result<Vec<Value>> {
        let (mut voided, mut seen) = (Vec::new(), BTreeSet::new());
        for (cause, mut step) in self.index.former_draws(MOST_VOIDED)? {
            let standing = steps::get(self.books.store(), &step.id)?;
            step.remarks.retain(|remark| match remark {
                Remark::Chance(drawn) => {
                    !standing.iter().flat_map(draws_in).any(|kept| kept == drawn)
                        && seen.insert((drawn.label.clone(), drawn.result.clone()))
                }
                _ => false,
            });
            if !step.remarks.is_empty() {
                let then = self.as_of(self.index.last_step_by(step.time)?);
                let mut entry = self.entry(step, &then, Focus::Whole)?;
                let ruling = self.index.has_ruling(cause)?.then_some(cause);
                let url = ruling.map_or("draws.html".into(), links::ruling);
                super::merge(
                    &mut entry,
                    json!({ "is_voided": true, "ruling": ruling, "url": url, "message": null }),
                );
                voided.push(entry);
            }
        }
        Ok(voided)
    }
}
