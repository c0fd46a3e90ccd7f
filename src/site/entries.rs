//! A step, as a history on the site tells it.

use super::links::{self, AsOf};
use super::{Site, markup};
use crate::chance::{Candidates, Proof};
use crate::game::{Audience, Effect, Remark, Space, Step, StepKind, written};
use crate::report::described;
use crate::store::steps;
use crate::words::text;
use anyhow::Result;
use serde_json::{Value, json};

/// A longer value is a text, and its changes are shown word by word.
pub const LONGEST_VALUE: usize = 80;
const MOST_CHANGES: usize = 40;

impl Site<'_> {
    /// On a holder's own page, its changes are given in full, and others' only if it made them.
    pub(super) fn entries(&self, numbers: &[i64], holder: Option<&str>) -> Result<Vec<Value>> {
        let mut entries = Vec::new();
        for number in numbers {
            if let Some(step) = steps::numbered(self.books.store(), *number)? {
                entries.push(self.entry(step, &self.as_of(*number), holder)?);
            }
        }
        Ok(entries)
    }

    fn entry(&self, mut step: Step, then: &AsOf, holder: Option<&str>) -> Result<Value> {
        let effects = std::mem::take(&mut step.effects);
        let is_own = |effect: &Effect| Some(effect.key.1.as_str()) == holder;
        let is_told =
            |effect: &&Effect| holder.is_none() || step.actor.as_deref() == holder || is_own(effect);
        let public: Vec<&Effect> =
            effects.iter().filter(|effect| effect.audience == Audience::All).filter(is_told).collect();
        let changes = public.iter().take(MOST_CHANGES).map(|effect| change(effect, then, is_own(effect)));
        let mut chance = Vec::new();
        for remark in &step.remarks {
            if let Remark::Chance(drawn) = remark {
                // A holder's page leaves the proof out, and so need not change when the seed is revealed.
                let proof = holder.is_none().then(|| self.game.proof(drawn)).transpose()?.flatten();
                chance.push(json!({
                    "result": drawn.result, "count": drawn.candidates.count(), "revealed": drawn.revealed,
                    "is_roll": matches!(drawn.candidates, Candidates::Sides(_)), "is_brief": holder.is_some(),
                    "proof": proof.map(|proof| Proof::listed(&[proof])),
                }));
            }
        }
        let act = described(self.game, std::slice::from_ref(&step), None)?.pop();
        let named = |name: Option<&String>| name.map(|name| then.named(name)).transpose();
        Ok(json!({
            "anchor": links::anchor(&step.id), "url": links::act(&step.id, step.time),
            "number": (step.kind != StepKind::Duty && !step.id.is_duty()).then_some(&step.id),
            "actor": named(step.actor.as_ref())?, "contract": named(act.as_ref().and_then(|act| act.contract.as_ref()))?,
            "changes": changes.collect::<Result<Value>>()?, "more": public.len().saturating_sub(MOST_CHANGES),
            "chance": chance, "amendments": self.amendments(&effects, holder)?, "act": act,
        }))
    }
}

fn change(effect: &Effect, then: &AsOf, in_full: bool) -> Result<Value> {
    let (old, new) = (written(effect.old()), written(effect.new_value()));
    let is_text = [&old, &new].iter().any(|value| value.len() > LONGEST_VALUE);
    let whole =
        |value: &Value| if value.is_null() { String::new() } else { markup::unwrapped(&written(value)) };
    let gain =
        effect.old().as_i64().zip(effect.new_value().as_i64()).filter(|_| effect.key.0 == Space::Asset);
    Ok(json!({
        "holder": then.named(&effect.key.1)?, "name": effect.key.2,
        "old": text::shorten(&old, LONGEST_VALUE), "new": text::shorten(&new, LONGEST_VALUE),
        "gain": gain.map(|(old, new)| format!("{:+}", new.saturating_sub(old))),
        "difference": (is_text && in_full).then(|| markup::difference(&whole(effect.old()), &whole(effect.new_value()))),
    }))
}
