//! Acts and their effects, as receipts and histories tell them.

use crate::contract::{Switch, by_words};
use crate::game::{Audience, Effect, Game, Outcome, Owned, Remark, Rulebook, Space, Step, StepKind, written};
use crate::words::names::counted;
use crate::words::text;
use crate::words::time::{self, Time};
use anyhow::Result;
use serde::Serialize;
use serde_json::Value;
use std::borrow::Cow;
use std::rc::Rc;

/// A longer value is cut short where it is only mentioned.
const LONGEST_VALUE: usize = 60;
const MAILS_BYTES: usize = 100_000;
const LONGEST_TEXT: usize = 20_000;
const BYTES_A_LINE: usize = 30;
const PREVIEWS_BYTES: usize = 30_000;
const MOST_PREVIEWED: usize = 100;
const LONGEST_DIFFERENCE: usize = 1500;
const LONGEST_CLAUSE: usize = 200;

/// A step in words.
#[derive(Clone, Debug, Serialize)]
pub struct Described {
    pub id: String,
    pub time: Time,
    pub kind: StepKind,
    pub message_id: Option<String>,
    pub actor: Option<String>,
    pub text: String,
    /// This act alone, where its sentence has others.
    pub phrase: Option<String>,
    pub outcome: Outcome,
    pub reason: Option<String>,
    /// The sentence that its sender can say it meant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<String>,
    /// The title of the contract that it came under, and the clause.
    pub contract: Option<String>,
    pub clause: Option<String>,
    /// That contract was made from a text, so it is cited even with no clause.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub from_text: bool,
    pub effects: Vec<String>,
    pub remarks: Vec<String>,
    /// The SHALLs that it broke.
    pub notes: Vec<String>,
    /// What each clause would do today, if it submits a proposal.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub preview: Vec<Described>,
}

impl Described {
    /// Cuts it down, and takes what is left of it from `room`.
    fn fit_in(&mut self, room: &mut usize) {
        text::cut(&mut self.text, LONGEST_TEXT);
        *room =
            room.saturating_sub(BYTES_A_LINE + self.text.len() + self.reason.as_ref().map_or(0, String::len));
        let mut omitted = 0;
        for lines in [&mut self.notes, &mut self.remarks, &mut self.effects] {
            lines.retain_mut(|line| {
                let fits = *room > 0;
                text::cut(line, MAILS_BYTES);
                *room = room.saturating_sub(BYTES_A_LINE + line.len());
                omitted += usize::from(!fits);
                fits
            });
        }
        self.remarks.extend(
            (omitted > 0).then(|| format!("There is no room here for {}.", counted(omitted, "more line"))),
        );
    }

    /// The sentence, or this act's part of it.
    pub fn wording(&self) -> String {
        self.phrase.as_ref().map_or_else(|| self.text.clone(), |phrase| format!("... {phrase}"))
    }
}

/// `reader` is shown eir own private switches.
pub fn described(game: &Game, steps: &[Step], reader: Option<&str>) -> Result<Vec<Described>> {
    let book = game.rulebook()?;
    let is_shown = |effect: &&Effect| {
        effect.audience == Audience::All
            || effect.audience == Audience::Holder && Some(effect.key.1.as_str()) == reader
    };
    let describe = |step: &Step| {
        let (mut remarks, mut notes) = (Vec::new(), Vec::new());
        for remark in &step.remarks {
            match remark {
                Remark::Say(text) => remarks.push(text.clone()),
                Remark::Note(text) => notes.push(text.clone()),
                _ => {}
            }
        }
        let under = step.contract.as_ref().map(|id| (id, book.contract(id)));
        Described {
            id: step.id.to_string(),
            time: step.time,
            kind: step.kind,
            message_id: step.message_id.clone(),
            actor: step.actor.clone(),
            text: step.text.clone(),
            phrase: step.phrase.clone(),
            outcome: step.outcome,
            reason: step.reason.clone(),
            offer: step.offer.clone(),
            contract: under.map(|(id, contract)| contract.map_or(id, |contract| &contract.title).clone()),
            clause: step.clause.clone(),
            from_text: under.and_then(|(_, contract)| contract).is_some_and(|own| own.status.from_text),
            effects: step
                .effects
                .iter()
                .filter(is_shown)
                .map(|effect| effect_line(&with_dates(&book, effect)))
                .collect(),
            remarks,
            notes,
            preview: Vec::new(),
        }
    };
    Ok(steps.iter().map(describe).collect())
}

/// As `described`, but no more than suits a mail. What did not work has its own room, and the last act is always there.
pub fn abridged(game: &Game, steps: &[Step], reader: Option<&str>) -> Result<Vec<Described>> {
    let (mut shown, mut rooms, mut omitted) = (Vec::new(), [MAILS_BYTES; 2], [0; 2]);
    for (step, position) in steps.iter().zip(1..) {
        let ([done, other], [done_omitted, other_omitted]) = (&mut rooms, &mut omitted);
        let (room, omitted) =
            if step.outcome == Outcome::Done { (done, done_omitted) } else { (other, other_omitted) };
        if *room == 0 && position < steps.len() {
            *omitted += 1;
            continue;
        }
        for mut act in described(game, std::slice::from_ref(step), reader)? {
            act.fit_in(room);
            shown.push(act);
        }
    }
    if let ([done, other], Some(last)) = (omitted, shown.last_mut().filter(|_| omitted != [0; 2])) {
        last.remarks.push(format!(
            "There is no room here for {} done, and {other} not done. The game's history has them all.",
            counted(done, "more act")
        ));
    }
    Ok(shown)
}

/// A time is stored as seconds, which nobody can read.
pub fn with_dates<'a>(book: &Rulebook, effect: &'a Effect) -> Cow<'a, Effect> {
    let is_time = |switch: &Rc<Owned<Switch>>| switch.value_type() == "time";
    let switches = if effect.key.0 == Space::Switch { book.switches_named(&effect.key.2) } else { &[] };
    if switches.is_empty() || !switches.iter().all(is_time) {
        return Cow::Borrowed(effect);
    }
    let dated = |value: &Value| {
        value.as_i64().map_or(value.clone(), |at| time::spoken(time::from_seconds(at)).into())
    };
    Cow::Owned(Effect {
        before: dated(&effect.before),
        after: dated(&effect.after),
        default: dated(&effect.default),
        ..effect.clone()
    })
}

/// "Ada's HP: 10 -> 8", "Bo's C Note: 0 -> 2 (+2)".
pub fn effect_line(effect: &Effect) -> String {
    let (holder, name, old, new) = (&effect.key.1, &effect.key.2, effect.old(), effect.new_value());
    let texts = [old, new].map(written);
    let [old_words, new_words] = texts.each_ref().map(|text| text.split_whitespace().collect::<Vec<_>>());
    // Two long texts are shown from near where they part.
    let shared = old_words.iter().zip(&new_words).take_while(|(old, new)| old == new).count();
    let is_long = texts.iter().any(|text| text.chars().count() > LONGEST_VALUE);
    let skipped = if is_long { shared.saturating_sub(3) } else { 0 };
    let brief = |words: &[&str]| {
        let text = format!(
            "{}{}",
            if skipped > 0 { "..." } else { "" },
            words.get(skipped..).unwrap_or_default().join(" ")
        );
        if text.chars().count() > LONGEST_VALUE {
            text.chars().take(LONGEST_VALUE - 3).collect::<String>() + "..."
        } else {
            text
        }
    };
    let gain = old
        .as_i64()
        .zip(new.as_i64())
        .filter(|_| effect.key.0 == Space::Asset)
        .map(|(old, new)| format!(" ({:+})", new - old));
    format!("{holder}'s {name}: {} -> {}{}", brief(&old_words), brief(&new_words), gain.unwrap_or_default())
}

/// As `effect_line`, but with all the words that go and come in a long text.
pub fn effect_in_full(effect: &Effect) -> Vec<String> {
    let [old, new] =
        [effect.old(), effect.new_value()].map(|value| value.as_str().or(value.is_null().then_some("")));
    let is_text = |text: &str| text.len() > LONGEST_VALUE || text.contains(' ') && text.ends_with('.');
    match old.zip(new).filter(|(old, new)| !new.is_empty() && (is_text(old) || is_text(new))) {
        Some((old, new)) => by_words(old, new)
            .iter()
            .map(|words| format!("{}'s {}: {words}", effect.key.1, effect.key.2))
            .collect(),
        None => vec![effect_line(effect)],
    }
}

pub fn differences(effects: &[Effect]) -> Vec<String> {
    effects.iter().filter(|effect| effect.audience == Audience::All).flat_map(effect_in_full).collect()
}

/// The clauses of a proposal that has only been tried.
pub fn previewed(game: &Game, clauses: &[Step]) -> Result<Vec<Described>> {
    let (mut shown, mut room) =
        (described(game, clauses.get(..MOST_PREVIEWED).unwrap_or(clauses), None)?, PREVIEWS_BYTES);
    for (clause, step) in shown.iter_mut().zip(clauses) {
        clause.effects = differences(&step.effects);
        clause.effects.iter_mut().for_each(|line| text::cut(line, LONGEST_DIFFERENCE));
        clause.text = text::shorten(&clause.text, LONGEST_CLAUSE);
        clause.fit_in(&mut room);
    }
    if let Some(last) = shown.last_mut().filter(|_| clauses.len() > MOST_PREVIEWED) {
        last.remarks.push(format!(
            "There is no room here for {}.",
            counted(clauses.len() - MOST_PREVIEWED, "more clause")
        ));
    }
    Ok(shown)
}
