//! A page for each ruling, with what it changed.

use super::entries::change;
use super::index::{Changed, draws_in};
use super::{Site, links};
use crate::game::{Audience, Effect, Judge, Step, Verdict};
use crate::report::{Ruling, Surroundings, is_news};
use crate::store::{journal, steps};
use crate::words::time::{self, Time};
use anyhow::Result;
use serde_json::{Value, json};

const MOST_STEPS: usize = 100;
const MOST_CHANGES: usize = 20;
/// On the list of rulings. Each week's page has its own.
const LATEST: i64 = 100;

impl Site<'_> {
    /// The daemon's own follow from the mail, and are left out.
    pub(super) fn rulings(&self, from: Time, to: Time) -> Result<Vec<Ruling>> {
        let mut rulings = journal::rulings(self.books.store(), from, to)?;
        rulings.retain(|ruling| ruling.by != Judge::Clerk);
        Ok(rulings)
    }

    /// Writes the new ones, those that they undo, and those whose acts were replayed. Gives their times.
    pub(super) fn write_rulings(&self, changed: &Changed) -> Result<Vec<Time>> {
        let (store, seen) = (self.books.store(), self.index.watermark("journal")?);
        let (mut numbers, last) = journal::rulings_after(store, seen)?;
        self.index.swap("journal", &last.to_string())?;
        numbers.extend(self.index.rulings_since(changed.replayed_from)?);
        let mut times = Vec::new();
        while let Some(number) = numbers.pop_last() {
            let Some(ruling) = journal::ruling(store, number)? else { continue };
            let undone = ruling.verdicts.iter().filter(|found| found.verdict == "undo");
            numbers.extend(
                undone
                    .filter_map(|found| found.subject.parse::<i64>().ok())
                    .filter(|earlier| *earlier < number),
            );
            let listing = (ruling.by != Judge::Clerk).then(|| self.write_ruling(&ruling)).transpose()?;
            times.extend(listing.as_ref().map(|_| ruling.time));
            self.index.set_ruling(number, ruling.time, listing.as_ref())?;
        }
        if changed.everything || !times.is_empty() {
            self.page("rulings.html", "rulings", json!({ "rulings": self.index.latest_rulings(LATEST)? }))?;
        }
        Ok(times)
    }

    /// What lists show of a ruling.
    pub(super) fn ruling_listing(&self, ruling: &Ruling) -> Result<Value> {
        let verdicts = journal::verdicts(self.books.store(), &ruling.number.to_string())?;
        let undone_by =
            verdicts.iter().rfind(|ruled| ruled.verdict == Verdict::Undo).map(|ruled| ruled.ruling);
        let mut listing = json!({
            "anchor": links::anchor(&format!("ruling {}", ruling.number)), "url": links::ruling(ruling.number),
            "verdicts": ruling.verdicts, "undone_by": undone_by,
            "deputy": ruling.deputy.as_ref().map(|deputy| &deputy.name),
        });
        super::merge(&mut listing, json!(ruling));
        Ok(listing)
    }

    fn write_ruling(&self, ruling: &Ruling) -> Result<Value> {
        let mut pairs = steps::replaced_by(self.books.store(), ruling.number)?;
        // A step that is no news on one side is told as if it were not there.
        for (old, new) in &mut pairs {
            (_, _) = (old.take_if(|old| !is_news(old)), new.take_if(|new| !is_news(new)));
        }
        pairs.retain(|(old, new)| old.as_ref().map(seen) != new.as_ref().map(seen));
        let is_subject = |(old, new): &(Option<Step>, Option<Step>)| {
            let named = |step: &Step| {
                ruling.verdicts.iter().any(|found| found.subject == step.id.original().as_str())
            };
            old.iter().chain(new).any(named)
        };
        pairs.sort_by_key(|pair| !is_subject(pair));
        let shown = |pair: &(Option<Step>, Option<Step>)| {
            self.difference(pair.0.as_ref(), pair.1.as_ref(), is_subject(pair))
        };
        let listing = self.ruling_listing(ruling)?;
        let context = json!({
            "links": self.as_of(self.index.last_step_by(time::after(ruling.time, -1))?).links_in(&ruling.why)?,
            "ruling": listing, "week": links::week(ruling.time), "more": pairs.len().saturating_sub(MOST_STEPS),
            "steps": pairs.iter().take(MOST_STEPS).map(shown).collect::<Result<Value>>()?,
        });
        self.page(&links::ruling(ruling.number), "ruling", context)?;
        Ok(listing)
    }

    fn difference(&self, old: Option<&Step>, new: Option<&Step>, is_subject: bool) -> Result<Value> {
        let Some(step) = new.or(old) else { return Ok(Value::Null) };
        let then = self.as_of(self.index.last_step_by(step.time)?);
        let side = |own: &Step, other: Option<&Step>| {
            let (own_effects, others) = (public_effects(own), other.map(public_effects).unwrap_or_default());
            let effects: Vec<_> = own_effects.into_iter().filter(|effect| !others.contains(effect)).collect();
            let changes = effects.iter().take(MOST_CHANGES).map(|effect| change(effect, &then, true));
            let draws = draws_in(own)
                .filter(|drawn| !other.is_some_and(|other| draws_in(other).any(|kept| kept == *drawn)));
            Ok::<_, anyhow::Error>(json!({
                "text": own.text, "time": own.time, "outcome": own.outcome, "reason": own.reason,
                "changes": changes.collect::<Result<Value>>()?, "more": effects.len().saturating_sub(MOST_CHANGES),
                "draws": draws.map(|drawn| &*drawn.result).collect::<Value>(),
            }))
        };
        Ok(json!({
            "number": (!step.id.is_duty()).then_some(&step.id), "kind": step.kind, "is_subject": is_subject,
            "actor": step.actor.as_ref().map(|actor| then.named(actor)).transpose()?,
            "url": then.act_link(&step.id, step.time)?,
            "before": old.map(|old| side(old, new)).transpose()?, "after": new.map(|new| side(new, old)).transpose()?,
        }))
    }
}

fn public_effects(step: &Step) -> Vec<&Effect> {
    step.effects.iter().filter(|effect| effect.audience == Audience::All).collect()
}

/// All of a step by which the public could tell that it had changed.
fn seen(step: &Step) -> impl PartialEq {
    (&step.text, step.time, step.outcome, public_effects(step), draws_in(step).collect::<Vec<_>>())
}
