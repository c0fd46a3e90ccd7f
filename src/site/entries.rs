//! A step, as a history on the site tells it.

use super::index::{draws_in, seed_name};
use super::links::{self, AsOf};
use super::{Site, markup, merge};
use crate::chance::{Candidates, Proof};
use crate::game::{Audience, Effect, Outcome, Remark, Space, Step, StepKind, written};
use crate::report::{described, in_public, with_dates};
use crate::store::{journal, steps};
use crate::words::text;
use anyhow::Result;
use serde_json::{Value, json};

/// A longer value is a text, and its changes are shown word by word.
pub const LONGEST_VALUE: usize = 80;
const MOST_CHANGES: usize = 40;

/// Which page a step is told on.
#[derive(Clone, Copy, PartialEq)]
pub enum Focus<'a> {
    Whole,
    /// It leaves proofs out, and so need not change when a seed is revealed.
    Brief,
    /// As `Brief`. The holder's changes are given in full, and others' only if it made them.
    Holder(&'a str),
}

impl Site<'_> {
    pub(super) fn entries(&self, numbers: &[i64], focus: Focus) -> Result<Vec<Value>> {
        let mut entries = Vec::new();
        for number in numbers {
            let Some(step) = steps::numbered(self.books.store(), *number)? else { continue };
            if let Some(step) = shown(step) {
                entries.push(self.entry(step, &self.as_of(*number), focus)?);
            }
        }
        Ok(entries)
    }

    pub(super) fn entry(&self, mut step: Step, then: &AsOf, focus: Focus) -> Result<Value> {
        let holder = if let Focus::Holder(holder) = focus { Some(holder) } else { None };
        let effects = std::mem::take(&mut step.effects);
        let is_own = |effect: &Effect| Some(effect.key.1.as_str()) == holder;
        let is_told =
            |effect: &&Effect| holder.is_none() || step.actor.as_deref() == holder || is_own(effect);
        let public: Vec<&Effect> =
            effects.iter().filter(|effect| effect.audience == Audience::All).filter(is_told).collect();
        let changes = public.iter().take(MOST_CHANGES).map(|effect| change(effect, then, is_own(effect)));
        let mut chance = Vec::new();
        for drawn in draws_in(&step) {
            let proof = (focus == Focus::Whole).then(|| self.game.proof(drawn)).transpose()?.flatten();
            chance.push(json!({
                "result": drawn.result, "count": drawn.candidates.count(), "revealed": drawn.revealed,
                "is_roll": matches!(drawn.candidates, Candidates::Sides(_)), "is_brief": focus != Focus::Whole,
                "proof": proof.map(|proof| Proof::listed(&[proof])), "seed": seed_name(&drawn.entropy),
                "source": drawn.entropy.source(),
            }));
        }
        let announced = step.remarks.iter().filter_map(|remark| match remark {
            Remark::Announce { subject, text } => Some(json!({ "subject": subject, "text": text })),
            _ => None,
        });
        let act = described(self.game, std::slice::from_ref(&step), None)?.pop();
        let mut links =
            then.links_in(act.iter().flat_map(|act| [&act.text].into_iter().chain(&act.remarks)))?;
        if step.outcome == Outcome::Void {
            for ruled in journal::verdicts(self.books.store(), &step.id)? {
                let page = self.index.has_ruling(ruled.ruling)?.then(|| links::ruling(ruled.ruling).into());
                links.extend(page.map(|page| (format!("ruling {}", ruled.ruling), page)));
            }
        }
        let named = |name: Option<&String>| name.map(|name| then.named(name)).transpose();
        Ok(json!({
            "anchor": links::anchor(&step.id), "url": links::act(&step.id, step.time),
            "number": (step.kind != StepKind::Duty && !step.id.is_duty()).then_some(&step.id),
            "actor": named(step.actor.as_ref())?, "contract": named(act.as_ref().and_then(|act| act.contract.as_ref()))?,
            "changes": changes.collect::<Result<Value>>()?, "more": public.len().saturating_sub(MOST_CHANGES),
            "announced": announced.take(MOST_CHANGES).collect::<Value>(),
            "message": step.entry.filter(|_| step.kind == StepKind::Act).map(links::message),
            "links": links, "chance": chance, "amendments": self.amendments(&effects, holder)?, "act": act,
        }))
    }
}

/// `json!` would copy them all.
pub fn with_entries(mut context: Value, entries: Vec<Value>) -> Value {
    merge(&mut context, Value::from_iter([("entries", entries)]));
    context
}

/// What the site tells of a step. Besides the news, that is the founding of the game and changes to its footing.
pub fn shown(step: Step) -> Option<Step> {
    let is_founding = !step.private && step.effects.iter().any(|effect| effect.key.0 == Space::Game);
    if is_founding { Some(step) } else { in_public(step) }
}

pub fn change(effect: &Effect, then: &AsOf, in_full: bool) -> Result<Value> {
    let effect = with_dates(&*then.site.game.rulebook()?, effect);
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
