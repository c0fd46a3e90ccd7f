//! Rulings, and what they changed.

use super::{Templates, effect_line, is_news};
use crate::game::{Audience, Effect, Entry, Judge, Outcome, Signature, Step, StepKind, Verdict};
use crate::words::text;
use crate::words::time::{self, Time};
use anyhow::Result;
use serde::Serialize;
use serde_json::json;

/// In a notice of a ruling.
const MOST_LISTED: usize = 200;
const LONGEST_QUOTE: usize = 500;

/// A ruling of the journal, in words.
#[derive(Clone, Debug, Serialize)]
pub struct Ruling {
    pub number: i64,
    pub time: Time,
    pub by: Judge,
    /// "12.1 is void; 14.2 is restated". It quotes no act, since one may be private.
    pub text: String,
    pub why: Option<String>,
    #[serde(skip)]
    pub verdicts: Vec<Finding>,
    /// `text` has eir name. The address is not for the public.
    #[serde(skip)]
    pub deputy: Option<Signature>,
}

/// One verdict of a ruling.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    /// The act or entry that it is about.
    pub subject: String,
    pub verdict: &'static str,
    /// "12.1 is void", and the same without its subject.
    pub text: String,
    pub finding: String,
    /// The act as it now stands, if it is public.
    pub actor: Option<String>,
    pub quote: Option<String>,
}

impl Ruling {
    /// Nothing if the entry is of another kind. `step` finds a step by its id.
    pub fn of(
        number: i64,
        time: Time,
        entry: Entry,
        step: impl Fn(&str) -> Result<Option<Step>>,
    ) -> Result<Option<Self>> {
        let Entry::Ruling { verdicts, why, by, deputy } = entry else { return Ok(None) };
        let found = |(subject, verdict): (String, Verdict)| {
            let (name, noun, finding) = wording(&verdict);
            let act = if noun.is_empty() { step(&subject)?.filter(is_news) } else { None };
            let (actor, quote) = act.map(|act| (act.actor, act.phrase.unwrap_or(act.text))).unzip();
            let text = format!("{noun}{subject} {finding}");
            Ok(Finding { subject, verdict: name, text, finding, actor: actor.flatten(), quote })
        };
        let verdicts = verdicts.into_iter().map(found).collect::<Result<Vec<_>>>()?;
        let text = verdicts.iter().map(|verdict| verdict.text.as_str()).collect::<Vec<_>>().join("; ");
        let text = text
            + &deputy.as_ref().map(|deputy| format!(" (by {}, as deputy)", deputy.name)).unwrap_or_default();
        Ok(Some(Self { number, time, by, text, why, deputy, verdicts }))
    }
}

/// What a replay changed.
#[derive(Debug, Default)]
pub struct Changes {
    /// Each step that differs, as it was and as it is. One that is new or gone lacks a side.
    pub steps: Vec<(Option<Step>, Option<Step>)>,
    /// The present values that differ, of those that people see.
    pub values: Vec<Effect>,
    /// The publications, not ratified, that have ceased to state the game as of their time.
    pub outdated: Vec<i64>,
}

/// An act whose outcome or wording a replay changed. One that is new or gone lacks an outcome.
#[derive(Debug, Serialize)]
pub struct ChangedAct {
    pub id: String,
    pub actor: Option<String>,
    pub text: String,
    /// This act alone, where its sentence has others.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub phrase: Option<String>,
    pub before: Option<Outcome>,
    pub after: Option<Outcome>,
    pub reason: Option<String>,
}

pub fn changed_acts(changes: &Changes) -> Vec<ChangedAct> {
    let changed = changes.steps.iter().filter_map(|(old, new)| {
        let step = new.as_ref().or(old.as_ref())?;
        let (before, after) = (old.as_ref().map(|old| old.outcome), new.as_ref().map(|new| new.outcome));
        let is_routine =
            matches!(step.kind, StepKind::Duty | StepKind::Record) && (before.is_none() || after.is_none());
        let is_changed = before != after || old.as_ref().is_some_and(|old| old.text != step.text);
        let (id, actor, text) = (step.id.clone(), step.actor.clone(), step.text.clone());
        (is_changed && !is_routine).then(|| ChangedAct {
            id: id.to_string(),
            actor,
            text,
            phrase: step.phrase.clone(),
            before,
            after,
            reason: new.as_ref().and_then(|new| new.reason.clone()),
        })
    });
    changed.collect()
}

/// What one person is told of a ruling. `context` has what everyone is.
pub fn ruling_notice(
    templates: &Templates,
    mut context: serde_json::Value,
    changes: &Changes,
    person: &str,
) -> Result<String> {
    let mut acts = changed_acts(changes);
    acts.retain(|act| act.actor.as_deref() == Some(person));
    let own =
        changes.values.iter().filter(|effect| effect.key.1 == person && effect.audience != Audience::Nobody);
    let values: Vec<String> = own.take(MOST_LISTED).map(effect_line).collect();
    acts.truncate(MOST_LISTED);
    acts.iter_mut().for_each(|act| text::cut(&mut act.text, LONGEST_QUOTE));
    if let Some(fields) = context.as_object_mut() {
        fields.extend([("acts".into(), json!(acts)), ("values".into(), json!(values))]);
    }
    templates.render("ruling.txt", context)
}

/// A verdict's name, and the words before and after its subject. Only an act has none before.
fn wording(verdict: &Verdict) -> (&'static str, &'static str, String) {
    match verdict {
        Verdict::Void => ("void", "", "is void".into()),
        Verdict::Dismiss => ("dismiss", "", "is dismissed".into()),
        Verdict::Accept => ("accept", "", "works".into()),
        Verdict::Restate { .. } => ("restate", "", "is restated".into()),
        Verdict::Admit => ("admit", "the acts of entry ", "count".into()),
        Verdict::Move { to } => ("move", "message ", format!("counts at {}", time::spoken(*to))),
        Verdict::Copy { nomic } => ("copy", "message ", format!("also reached {nomic}")),
        Verdict::Ratify => ("ratify", "report ", "is ratified".into()),
        Verdict::Undo => ("undo", "ruling ", "is undone".into()),
    }
}
