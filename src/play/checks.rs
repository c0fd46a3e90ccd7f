//! What a play asks of its game.

use super::Play;
use super::script::{Check, Expected};
use crate::contract::Stop;
use crate::game::{Outcome, Remark, Step, written};
use crate::words::names::{counted, is_form_of};
use crate::words::text::one_line;
use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};
use std::collections::BTreeMap;

const LIST: &str = "the list";
const OFFICER: &str = "the officer";

impl Play<'_> {
    pub(super) fn check(&self, check: &Check) -> Result<()> {
        let table = self.table()?;
        let (books, game) = (&table.books, table.books.game());
        match *check {
            Check::Outcomes { mail, ref expected } => expect_outcomes(&self.acts_of(mail)?, expected),
            Check::Intent { position, status } => {
                let intents = books.read(|| game.intents(false).map_err(Stop::into_error))?;
                let intent = position.checked_sub(1).and_then(|index| intents.get(index));
                let intent =
                    intent.with_context(|| format!("the game has {}", counted(intents.len(), "intent")))?;
                expect_value(&json!(intent.status), status)
            }
            Check::Report { name, words, is_present } => {
                let report = table.report(name)?;
                ensure!(has(&report, words) == is_present, "it does not. It reads:\n{report}");
                Ok(())
            }
            Check::Told { who, words, is_present } => {
                let who = if [LIST, OFFICER].contains(&who) { who.into() } else { table.profile(who)?.name };
                let told: Vec<String> =
                    table.steps_since_mark()?.iter().flat_map(|step| told_by(step, &who)).collect();
                ensure!(told.iter().any(|text| has(text, words)) == is_present, "{who} was told {told:?}");
                Ok(())
            }
            Check::Count { owner, asset, wanted } => expect_value(
                &called(&table.profile(owner)?.assets, asset).copied().unwrap_or(0).into(),
                wanted,
            ),
            Check::Switch { holder, switch, wanted } => {
                let switches = table.profile(holder)?.switches;
                expect_value(
                    called(&switches, switch).with_context(|| format!("{holder} has no switch {switch}"))?,
                    wanted,
                )
            }
        }
    }
}

pub fn expect_outcomes(acts: &[Step], expected: &[Expected]) -> Result<()> {
    let is_met = |(act, expected): (&Step, &Expected)| {
        expected.outcomes.contains(&act.outcome)
            && has(act.reason.as_deref().unwrap_or_default(), expected.reason)
    };
    if acts.len() == expected.len() && acts.iter().zip(expected).all(is_met) {
        return Ok(());
    }
    let outcome = |act: &Step| match &act.reason {
        Some(reason) => format!("{} ({reason})", act.outcome.name()),
        None => act.outcome.name().into(),
    };
    bail!(
        "got {}",
        if acts.is_empty() {
            "nothing".into()
        } else {
            acts.iter().map(outcome).collect::<Vec<_>>().join(", ")
        }
    )
}

pub fn expect_refusal(result: Result<()>, words: &str) -> Result<()> {
    let reason = format!("{:#}", result.err().context("it was not refused")?);
    ensure!(has(&reason, words), "it was refused for another reason: {reason}");
    Ok(())
}

fn expect_value(actual: &Value, wanted: &str) -> Result<()> {
    let range =
        wanted.split_once("..").and_then(|(low, high)| Some(low.parse::<i64>().ok()?..=high.parse().ok()?));
    let holds = match range {
        Some(range) => actual.as_i64().is_some_and(|number| range.contains(&number)),
        None => one_line(&written(actual)).to_lowercase() == wanted.to_lowercase(),
    };
    ensure!(holds, "it is {}", written(actual));
    Ok(())
}

fn called<'a, T>(table: &'a BTreeMap<String, T>, name: &str) -> Option<&'a T> {
    let name = name.to_lowercase();
    let named =
        |fits: fn(&str, &str) -> bool| table.iter().find(|(known, _)| fits(&name, &known.to_lowercase()));
    named(|name, known| name == known).or_else(|| named(is_form_of)).map(|(_, value)| value)
}

fn has(text: &str, words: &str) -> bool {
    one_line(text).contains(&one_line(words))
}

fn told_by(step: &Step, who: &str) -> Vec<String> {
    let is_actor = step.actor.as_deref() == Some(who);
    let remark = |remark: &Remark| match remark {
        Remark::Say(text) | Remark::Note(text) if is_actor => Some(text.clone()),
        Remark::Tell { person, subject, text } if person == who => Some(format!("{subject}\n{text}")),
        Remark::Announce { subject, text } if who == LIST => Some(format!("{subject}\n{text}")),
        Remark::Refer(text) if who == OFFICER => Some(text.clone()),
        _ => None,
    };
    let hears_reason = is_actor || who == OFFICER && step.outcome == Outcome::Held;
    let reason =
        step.reason.as_ref().filter(|_| hears_reason).map(|reason| format!("{}\n{reason}", step.text));
    step.remarks.iter().filter_map(remark).chain(reason).collect()
}
