//! The record of one act, order or duty.

use super::Effect;
use crate::chance::{Candidates, Entropy};
use crate::contract::{Attempt, RefusalCode, Stop};
use crate::reading::model::is_default;
use crate::words::ids::StepId;
use crate::words::text;
use crate::words::time::Time;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use strum::IntoStaticStr;

/// In bytes. A step that stops is charged nothing for its reason.
const LONGEST_REASON: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Step {
    pub id: StepId,
    #[serde(skip_serializing_if = "is_default")]
    pub entry: Option<i64>,
    pub time: Time,
    #[serde(skip_serializing_if = "is_default")]
    pub kind: StepKind,
    #[serde(skip_serializing_if = "is_default")]
    pub message_id: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub actor: Option<String>,
    pub text: String,
    /// This act alone, where its sentence has others: "move north".
    #[serde(skip_serializing_if = "is_default")]
    pub phrase: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub outcome: Outcome,
    #[serde(skip_serializing_if = "is_default")]
    pub reason: Option<String>,
    /// The id of the contract that it came under, and the clause.
    #[serde(skip_serializing_if = "is_default")]
    pub contract: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub clause: Option<String>,
    /// It came by private mail, so no report or page shows it.
    #[serde(skip_serializing_if = "is_default")]
    pub private: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(skip_serializing_if = "is_default")]
    pub remarks: Vec<Remark>,
    /// The sentence that its sender can say it meant, if it is held.
    #[serde(skip_serializing_if = "is_default")]
    pub offer: Option<String>,
    /// The error, if it is held because a contract's code erred.
    #[serde(skip_serializing_if = "is_default")]
    pub fault: Option<String>,
    /// It is held only because it was played as a trial, which is always taken back.
    #[serde(skip_serializing_if = "is_default")]
    pub unforeseeable: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum StepKind {
    #[default]
    Act,
    /// One of the officer's entries.
    Order,
    Duty,
    /// A clause of an adopted text. Its effects belong to the step that carried the text out.
    Clause,
    /// The start of the game, or a report's publication.
    Record,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, clap::ValueEnum,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Outcome {
    #[default]
    Done,
    Failed,
    Held,
    Void,
    /// In a game that keeps only some offices, the act is for another to judge.
    Logged,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Remark {
    /// For the receipt and the history.
    Say(String),
    /// A SHALL was broken.
    Note(String),
    /// Mail to the list.
    Announce { subject: String, text: String },
    /// Private mail.
    Tell { person: String, subject: String, text: String },
    /// For the officer.
    Refer(String),
    /// What a player needs to check a roll or a draw.
    Chance(Drawn),
    /// The players have ratified the publication of this entry.
    Ratify(i64),
    /// The receipt is to show what this instrument would do.
    Preview(String),
    /// The receipt is to say how to dispute the act.
    Grave,
}

/// A roll or a draw, as its memo and its step keep it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Drawn {
    pub label: String,
    pub candidates: Candidates,
    /// The result's place among the candidates, counting from 0.
    pub index: u64,
    pub result: String,
    pub entropy: Entropy,
    /// When its seed may be published.
    pub revealed: Time,
}

impl Step {
    /// One of the steps of an entry, counting from 1.
    pub fn of_entry(entry: i64, position: usize, kind: StepKind, text: String) -> Self {
        Self { id: StepId::act(entry, position), entry: Some(entry), kind, text, ..Self::default() }
    }

    pub fn code_fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// Sets the outcome and the reason.
    pub fn conclude(&mut self, result: Attempt<()>) -> Result<()> {
        self.unforeseeable |=
            matches!(&result, Err(Stop::Held(why)) if why.code() == RefusalCode::Unforeseeable);
        (self.outcome, self.reason, self.fault) = match result {
            Ok(()) => return Ok(()),
            Err(Stop::Refused(why)) => (Outcome::Failed, Some(why.to_string()), None),
            Err(Stop::Held(why)) => (Outcome::Held, Some(why.to_string()), None),
            Err(Stop::Broken { error, .. }) => {
                (Outcome::Held, Some(format!("a contract's code is at fault: {error}")), Some(error))
            }
            Err(Stop::Fault(error)) => return Err(error),
        };
        self.reason.iter_mut().chain(&mut self.fault).for_each(|words| text::cut(words, LONGEST_REASON));
        Ok(())
    }
}

impl StepKind {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Outcome {
    pub fn name(self) -> &'static str {
        self.into()
    }
}
