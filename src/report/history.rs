//! What the public is told of the game's steps, and which report tells it.

use super::{Described, Ruling, described};
use crate::contract::Report;
use crate::game::{Audience, Effect, Game, Outcome, Owned, Remark, Space, Step, StepKind, intents, merged};
use crate::words::ids::StepId;
use crate::words::time::Time;
use crate::words::{names, text};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The rest of a proposal's text is in the mail that brought it.
const LONGEST_QUOTE: usize = 200;
/// A week's awards to fifty players would otherwise bury the acts around them.
const MOST_LINES: usize = 12;
const LONGEST_LINE: usize = 2000;
const BYTES_AN_ACTOR: usize = 60_000;
/// Under the text that follows "14:02  ".
const HANG: &str = "       ";

/// A line of a report's history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// An act's id, or "ruling 12".
    pub id: String,
    pub time: Time,
    pub actor: Option<String>,
    pub text: String,
    pub outcome: Outcome,
    pub reason: Option<String>,
    pub lines: Vec<String>,
}

/// Whether the public may hear of a step, and whether there is anything to hear.
pub fn is_news(step: &Step) -> bool {
    let is_spoken = step.remarks.iter().any(|remark| matches!(remark, Remark::Say(_) | Remark::Note(_)));
    let shows = is_spoken || step.effects.iter().any(|effect| effect.audience == Audience::All);
    // An order's own words give the value or the address.
    let is_confidential = step.effects.is_empty() && step.outcome == Outcome::Done
        || step
            .effects
            .iter()
            .any(|effect| effect.audience == Audience::Holder || effect.key.0 == Space::Address);
    match step.kind {
        _ if step.private => false,
        StepKind::Act | StepKind::Clause => true,
        StepKind::Order => step.outcome == Outcome::Done && !is_confidential,
        StepKind::Duty => shows || step.outcome != Outcome::Done,
        StepKind::Record => is_spoken,
    }
}

/// A step as the public knows it. Of one that is no news itself, that is what it announced and the holders that it
/// thereby brought in.
pub fn in_public(mut step: Step) -> Option<Step> {
    if is_news(&step) {
        return Some(step);
    }
    step.remarks.retain(|remark| matches!(remark, Remark::Announce { .. }));
    let Some(Remark::Announce { subject, .. }) = step.remarks.first() else { return None };
    let is_introduced = |effect: &Effect| {
        effect.key.0 == Space::Name && effect.after.as_str().is_some_and(|name| names_in(subject, name))
    };
    step.effects.retain(is_introduced);
    Some(Step {
        id: StepId::duty("announcement", step.time, subject),
        time: step.time,
        kind: StepKind::Duty,
        text: subject.clone(),
        effects: step.effects,
        remarks: step.remarks,
        ..Step::default()
    })
}

pub(super) fn names_in(text: &str, name: &str) -> bool {
    places_of(text, name).next().is_some()
}

/// Where a text has a whole name. "Rule 10" is not in "Rule 101".
pub fn places_of(text: &str, name: &str) -> impl Iterator<Item = usize> {
    text.match_indices(name).map(|(at, _)| at).filter(move |at| {
        let before = text.get(..*at).and_then(|before| before.chars().next_back());
        let after = text.get(at + name.len()..).and_then(|after| after.chars().next());
        !before.into_iter().chain(after).any(char::is_alphanumeric)
    })
}

/// The first report also takes the acts that no other would, so that each is told somewhere.
pub(super) fn steps_of(game: &Game, report: &Owned<Report>, steps: &[Step]) -> Result<Vec<Step>> {
    let book = game.rulebook()?;
    let tellers = || book.reports.iter().filter(|report| report.history);
    let is_first = tellers().next().is_some_and(|first| first.name == report.name);
    let mut told = Vec::new();
    for step in steps.iter().filter(|step| report.history && is_news(step)) {
        if concerns(game, report, step) {
            let mut step = step.clone();
            if step.contract.as_ref() != Some(&report.by.id)
                && step.effects.iter().any(|effect| game.is_stated_by(report, &effect.key))
            {
                step.effects.retain(|effect| game.is_stated_by(report, &effect.key));
            }
            told.push(step);
        } else if is_first && !tellers().any(|other| concerns(game, other, step)) {
            told.push(step.clone());
        }
    }
    Ok(told)
}

/// Steps and rulings, the oldest first.
pub(super) fn events(game: &Game, steps: &[Step], rulings: &[Ruling]) -> Result<Vec<Event>> {
    let sentences: Vec<Step> = steps.chunk_by(is_same_sentence).filter_map(as_one).collect();
    let mut events = rationed(described(game, &sentences, None)?);
    events.extend(rulings.iter().map(of_ruling));
    events.sort_by_key(|event| event.time);
    Ok(events)
}

/// Each actor, and each contract's duties, get only so much of a report.
fn rationed(acts: Vec<Described>) -> Vec<Event> {
    let (mut events, mut used) = (Vec::new(), BTreeMap::<_, (usize, Option<(Event, usize)>)>::new());
    for act in acts {
        let (bytes, omitted) = used.entry(act.actor.clone().or(act.contract.clone())).or_default();
        let event = of_act(act);
        if *bytes < BYTES_AN_ACTOR {
            *bytes += event.text().len();
            events.push(event);
        } else {
            omitted.get_or_insert((event, 0)).1 += 1;
        }
    }
    events.extend(used.into_values().filter_map(|(_, omitted)| omitted).map(|(first, count)| Event {
        text: format!("[There is no room here for {}, from this one on.]", names::counted(count, "more act")),
        outcome: Outcome::Done,
        reason: None,
        lines: Vec::new(),
        ..first
    }));
    events
}

fn concerns(game: &Game, report: &Owned<Report>, step: &Step) -> bool {
    let keeps_intents = report.by.title == intents::SETTINGS;
    let classes = &report.by.code.declared.classes;
    let is_own_class = |effect: &Effect| {
        effect.key.0 == Space::Member && classes.iter().any(|class| class.name == effect.key.2)
    };
    // A transfer that failed has no effect to tell whose asset it was about.
    let names_its_asset = || {
        let words = names::fold(&step.text.replace(|c: char| c.is_ascii_punctuation(), " "));
        let assets =
            report.by.code.declared.assets.iter().flat_map(|asset| asset.called.iter().chain([&asset.name]));
        let nouns: Vec<String> =
            assets.filter_map(|name| names::fold(name).rsplit(' ').next().map(String::from)).collect();
        words.split(' ').any(|word| nouns.iter().any(|noun| names::is_form_of(word, noun)))
    };
    step.contract.as_ref() == Some(&report.by.id)
        || step.effects.iter().any(|effect| game.is_stated_by(report, &effect.key))
        || step.effects.iter().any(is_own_class)
        || keeps_intents
            && step.effects.iter().any(|effect| matches!(effect.key.0, Space::Intent | Space::Response))
        || step.outcome != Outcome::Done && names_its_asset()
}

fn is_same_sentence(one: &Step, next: &Step) -> bool {
    let sameness = |step: &Step| (step.entry, step.text.clone(), step.outcome, step.reason.clone());
    one.entry.is_some() && sameness(one) == sameness(next)
}

/// Several acts as the first of them, with their net effects.
fn as_one(steps: &[Step]) -> Option<Step> {
    let effects = merged(steps.iter().flat_map(|step| step.effects.clone()).collect());
    let remarks = steps.iter().flat_map(|step| step.remarks.clone()).collect();
    Some(Step { effects, remarks, ..steps.first()?.clone() })
}

fn of_act(act: Described) -> Event {
    let notes = act.notes.iter().map(|note| format!("Noted: {note}"));
    let remarks = act.remarks.iter().flat_map(|remark| remark.lines().map(String::from));
    let mut lines: Vec<String> = remarks.chain(notes).chain(act.effects).collect();
    if lines.len() > MOST_LINES + 1 {
        let more = lines.split_off(MOST_LINES).len();
        lines.push(format!("and {more} more changes"));
    }
    lines.iter_mut().for_each(|line| text::cut(line, LONGEST_LINE));
    Event {
        actor: act.actor.or_else(|| (act.kind == StepKind::Order).then(|| "The officer".into())),
        text: text::shorten(&act.text, LONGEST_QUOTE),
        id: act.id,
        time: act.time,
        outcome: act.outcome,
        reason: act.reason,
        lines,
    }
}

fn of_ruling(ruling: &Ruling) -> Event {
    Event {
        id: format!("ruling {}", ruling.number),
        time: ruling.time,
        actor: None,
        text: format!("RULING: {}.", ruling.text),
        outcome: Outcome::Done,
        reason: None,
        lines: ruling.why.iter().map(|why| format!("Why: {why}")).collect(),
    }
}

impl Event {
    fn text(&self) -> String {
        let actor = self.actor.as_ref().map(|actor| format!("{actor}: ")).unwrap_or_default();
        let said = format!("{actor}{}", self.text);
        let said = text::wrap(&said, &self.time.format("%H:%M  ").to_string(), HANG);
        // A duty's id only repeats its name and time.
        let tag = if self.id.parse().is_ok_and(|id: StepId| id.is_duty()) {
            String::new()
        } else {
            format!("[{}]", self.id)
        };
        let reason = self.reason.as_ref().map(|reason| format!(": {reason}")).unwrap_or_default();
        let verdict = (self.outcome != Outcome::Done).then(|| self.outcome.name().to_uppercase() + &reason);
        let under = |line: &String| text::wrap(line, &format!("{HANG}  "), &format!("{HANG}    "));
        let lines = verdict.iter().chain(&self.lines).map(under);
        [text::tagged(&said, &tag)].into_iter().chain(lines).collect::<Vec<_>>().join("\n")
    }
}

pub(super) fn text(events: &[Event]) -> String {
    let day = |events: &[Event]| {
        let date = events.first().map(|first| first.time.format("%a %d %b").to_string());
        date.into_iter().chain(events.iter().map(Event::text)).collect::<Vec<_>>().join("\n")
    };
    let days = events.chunk_by(|a, b| a.time.date_naive() == b.time.date_naive());
    days.map(day).collect::<Vec<_>>().join("\n\n")
}

/// How much went on.
#[derive(Debug, Default, Serialize)]
pub struct Tally {
    acts: usize,
    failed: usize,
    held: usize,
    rulings: usize,
    /// Those who acted, in natural order.
    actors: Vec<String>,
}

impl Tally {
    pub fn of(steps: &[Step], rulings: usize) -> Self {
        let mut tally = Self { rulings, ..Self::default() };
        for step in steps.iter().filter(|step| step.kind == StepKind::Act && is_news(step)) {
            tally.acts += 1;
            tally.failed += usize::from(step.outcome == Outcome::Failed);
            tally.held += usize::from(step.outcome == Outcome::Held);
            tally.actors.extend(step.actor.clone().filter(|actor| !tally.actors.contains(actor)));
        }
        tally.actors.sort_by(|left, right| names::natural(left, right));
        tally
    }
}
