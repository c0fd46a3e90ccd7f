//! Asks the officer to rule on held acts, and shows what each answer would do.

use super::mailer::Mailer;
use crate::game::{Entry, Outcome, Post, Step, StepKind, Verdict};
use crate::reading::{Condition, Reading, Stance, plainly};
use crate::report::{self, Described};
use crate::store::{Purpose, journal, meta, steps};
use crate::words::names::counted;
use crate::words::text;
use crate::words::time::{Period, Time};
use anyhow::Result;
use serde::Serialize;
use serde_json::json;

/// Each trial has a tenth of a message's budget.
const MOST_TRIED: usize = 10;
/// In a mail of all that is held, and of the rest of one sentence.
const MOST_LISTED: usize = 50;
const MOST_PARTS: usize = 8;
const LONGEST_PART: usize = 200;
const LONGEST_SUBJECT: usize = 60;
/// When the first act was held that the daily mail has yet to tell of.
const UNTOLD: &str = "held since";

/// What "yes" takes a held act to mean.
pub struct Suggestion {
    pub text: String,
    pub readings: Vec<Reading>,
}

#[derive(Serialize)]
struct Question {
    #[serde(flatten)]
    act: Described,
    /// The other acts of its sentence, if they need no ruling.
    settled: Vec<(String, String, Outcome)>,
    is_conditional: bool,
    in_doubt: bool,
    /// It will follow once the act before it is ruled on.
    follows: bool,
    suggestion: Option<String>,
    /// The suggestion, as it would be played now.
    trial: Vec<Described>,
}

owner!(HeldActs { books, store, game, templates, mailer: Mailer });

impl HeldActs<'_> {
    /// `more` counts those of the same cause that are left out.
    pub fn ask(&self, held: &[Step], more: usize, now: Time) -> Result<()> {
        let Some(first) = held.first() else { return Ok(()) };
        let (body, ids) = self.question(held, more, false)?;
        let words = text::shorten(
            first.phrase.as_ref().filter(|_| held.len() == 1).unwrap_or(&first.text),
            LONGEST_SUBJECT,
        );
        self.mailer.tell_officer(&format!("Held: {} {words}", first.id), body, &Purpose::Held(ids), now)
    }

    pub fn keep_for_daily_mail(&self, now: Time) -> Result<()> {
        meta::get(self.store, UNTOLD)?.map_or_else(|| meta::set_time(self.store, UNTOLD, now), |_| Ok(()))
    }

    /// After a day on which acts were held, one mail has all that still are.
    pub fn send_daily_mail(&self, now: Time) -> Result<()> {
        if meta::get(self.store, UNTOLD)?.is_none() || now < Period::Day.next(meta::time(self.store, UNTOLD)?)
        {
            return Ok(());
        }
        meta::take(self.store, UNTOLD)?;
        let Some((body, ids)) = self.latest()? else { return Ok(()) };
        self.mailer.tell_officer(
            &format!("Held: {}", counted(ids.len(), "act")),
            body,
            &Purpose::Held(ids),
            now,
        )
    }

    /// As `question`, for the latest acts that are held, if any is.
    pub fn latest(&self) -> Result<Option<(String, Vec<String>)>> {
        let mut earlier = steps::held(self.store)?;
        let held = earlier.split_off(earlier.len().saturating_sub(MOST_LISTED));
        (!held.is_empty()).then(|| self.question(&held, earlier.len(), false)).transpose()
    }

    pub fn held_among(&self, ids: &[String]) -> Result<Vec<Step>> {
        let acts =
            ids.iter().filter_map(|id| steps::get(self.store, id).transpose()).collect::<Result<Vec<_>>>()?;
        Ok(acts.into_iter().filter(|act| act.outcome == Outcome::Held).collect())
    }

    /// The text that asks for a ruling, and the acts that it has room for.
    pub fn question(&self, held: &[Step], more: usize, is_repeated: bool) -> Result<(String, Vec<String>)> {
        let mut acts = Vec::new();
        for mut act in report::abridged(self.game, held, None)? {
            let Some(step) = held.iter().find(|step| step.id == act.id) else { continue };
            let (suggestion, mut rest) = (self.suggestion_for(step)?, self.rest_of_sentence(step)?);
            rest.retain(|other| other.outcome != Outcome::Held);
            // Acts that share their words are told apart by what they did.
            let part = |other: Described| {
                let is_alike = other.phrase == act.phrase && !other.effects.is_empty();
                let words =
                    if is_alike { other.effects.join("; ") } else { other.phrase.unwrap_or(other.text) };
                (other.id, text::shorten(&words, LONGEST_PART), other.outcome)
            };
            rest.truncate(MOST_PARTS);
            let settled = report::described(self.game, &rest, None)?.into_iter().map(part).collect();
            act.phrase.iter_mut().for_each(|phrase| text::cut(phrase, act.text.len().max(LONGEST_PART)));
            acts.push(Question {
                act,
                settled,
                is_conditional: self.readings_of(step)?.iter().any(|reading| reading.condition.is_some()),
                in_doubt: self.is_in_doubt(step)?,
                follows: self.follows_another(step)?,
                trial: suggestion
                    .as_ref()
                    .filter(|_| acts.len() < MOST_TRIED)
                    .map_or(Ok(Vec::new()), |it| self.tried(step, it))?,
                suggestion: suggestion.map(|suggestion| text::shorten(&suggestion.text, 10 * LONGEST_PART)),
            });
        }
        let context =
            json!({ "acts": acts, "more": more + held.len() - acts.len(), "is_repeated": is_repeated });
        Ok((
            self.templates.render("held.txt", context)?,
            acts.into_iter().map(|question| question.act.id).collect(),
        ))
    }

    /// As `try` does, it stops short of any roll or secret, since the officer may play too.
    fn tried(&self, act: &Step, suggestion: &Suggestion) -> Result<Vec<Described>> {
        let Some(post) = self.post_of(act)? else { return Ok(Vec::new()) };
        let post = Entry::Post(Post {
            readings: suggestion.readings.as_slice().into(),
            doubt: None,
            overlooked: false,
            ..post
        });
        self.books.rehearse(|| {
            let entry = self.game.in_the_open(|| self.books.enter(self.game.now(), &post))?;
            let mut acts = steps::of_entry(self.store, entry)?;
            acts.truncate(
                acts.iter().position(|act| act.unforeseeable).unwrap_or(MOST_PARTS).min(MOST_PARTS),
            );
            let mut acts = report::described(self.game, &acts, None)?;
            for act in &mut acts {
                act.effects.truncate(MOST_PARTS);
                act.remarks.truncate(MOST_PARTS);
                act.remarks.iter_mut().for_each(|remark| text::cut(remark, LONGEST_PART));
            }
            Ok(acts)
        })
    }

    /// The sentence that the reader offers, or else the act without the condition that could not be settled.
    pub fn suggestion_for(&self, act: &Step) -> Result<Option<Suggestion>> {
        if act.outcome != Outcome::Held
            || act.fault.is_some()
            || self.is_in_doubt(act)?
            || self.follows_another(act)?
        {
            return Ok(None);
        }
        let Some(reading) = self.readings_of(act)?.into_iter().next() else { return Ok(None) };
        if let Some(text) = act.offer.clone() {
            return Ok(Some(Suggestion { text, readings: reading.offered }));
        }
        let is_plain =
            reading.doubt.is_none() && reading.stance == Stance::Announce && reading.on_behalf.is_none();
        if reading.condition.is_none() || reading.parses.is_empty() || !is_plain {
            return Ok(None);
        }
        // Unless the reader itself held it, each of its repeats is an act of its own.
        let times = reading.times.filter(|_| reading.held_because().is_some());
        let reading = Reading { condition: None, times, lists: Vec::new(), ..reading };
        let text = plainly(&reading);
        Ok(Some(Suggestion { readings: vec![Reading { text: text.clone(), ..reading }], text }))
    }

    /// Its whole message is held, until it is admitted.
    pub fn is_in_doubt(&self, act: &Step) -> Result<bool> {
        Ok(self.post_of(act)?.is_some_and(|post| post.doubt.is_some() && post.doubt == act.reason))
    }

    /// It is held only because the act before it in its sentence is.
    pub fn follows_another(&self, act: &Step) -> Result<bool> {
        let follows =
            |reading: &Reading| reading.doubt.is_none() && reading.condition == Some(Condition::PreviousDone);
        Ok(self.readings_of(act)?.iter().any(follows) && !self.is_in_doubt(act)?)
    }

    /// Its condition ties it to the act before it.
    pub fn depends_on_previous(&self, act: &Step) -> Result<bool> {
        let depends = |reading: &Reading| match &reading.condition {
            Some(Condition::All(parts) | Condition::Any(parts)) => parts.contains(&Condition::PreviousDone),
            condition => *condition == Some(Condition::PreviousDone),
        };
        Ok(self.readings_of(act)?.iter().any(depends))
    }

    /// What a player's act is played as: the words of a ruling, or else eir own.
    pub fn readings_of(&self, act: &Step) -> Result<Vec<Reading>> {
        let ruled = journal::verdicts(self.store, &act.id)?.pop().map(|ruled| ruled.verdict);
        if let Some(Verdict::Restate { readings, .. }) = ruled {
            return Ok(readings.into_iter().take(1).collect());
        }
        let reading = |post: Post| post.reading_at(act.id.position()?).cloned();
        Ok(self.post_of(act)?.and_then(reading).into_iter().collect())
    }

    /// The other acts that were read in its sentence.
    pub fn rest_of_sentence(&self, act: &Step) -> Result<Vec<Step>> {
        let Some((post, entry)) = self.post_of(act)?.zip(act.entry) else { return Ok(Vec::new()) };
        let own = |step: &Step| post.reading_at(step.id.position()?);
        let (Some(reading), Some(place)) = (own(act), act.id.position()) else { return Ok(Vec::new()) };
        let mut acts = steps::of_entry(self.store, entry)?;
        acts.retain(|other| {
            other.id.position().is_some_and(|other| other.abs_diff(place) <= MOST_LISTED)
                && own(other).is_some_and(|other| {
                    other.text == reading.text
                        && (other.phrase != reading.phrase || other.parses != reading.parses)
                })
        });
        Ok(acts)
    }

    fn post_of(&self, act: &Step) -> Result<Option<Post>> {
        let journalled =
            act.entry.filter(|_| act.kind == StepKind::Act).map(|entry| journal::get(self.store, entry));
        Ok(match journalled.transpose()?.flatten().map(|journalled| journalled.entry) {
            Some(Entry::Post(post)) => Some(post),
            _ => None,
        })
    }
}
