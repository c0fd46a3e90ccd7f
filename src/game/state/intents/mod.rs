//! Dependent actions: an intent is announced, answered, and then resolved or left to expire.

mod answers;
mod docket;
mod labels;
mod windows;

pub use answers::Answer;
pub use docket::Docket;
pub use windows::Window;

use crate::game::model::Deed;
use crate::reading::model::{Method, Response, Terms};
use crate::words::ids::StepId;
use crate::words::time::{self, HOUR, Time};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// The contract whose settings shape every intent.
pub const SETTINGS: &str = "Intents";

/// The value of a `Space::Intent` row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Intent {
    pub number: u64,
    pub act: StepId,
    pub by: String,
    pub nomic: String,
    /// The action as the sponsor worded it, and as it was bound if a contract knows it.
    pub text: String,
    pub deed: Option<Deed>,
    pub terms: Terms,
    /// The class that may respond.
    pub responders: String,
    pub unanimous: bool,
    pub announced: Time,
    /// How many objections and supports it has had, withdrawn or not.
    pub answers: u64,
    /// The latest time.
    pub objection_withdrawn: Option<Time>,
    pub resolved: Option<Time>,
    pub told_ready: bool,
    pub told_expiring: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pending,
    Ready,
    Resolved,
    Expired,
}

/// An intent as `nomicd intents`, reports and contracts see it.
#[derive(Clone, Debug, Serialize)]
pub struct Tabled {
    pub number: u64,
    pub act: StepId,
    pub by: String,
    pub nomic: String,
    pub text: String,
    pub method: Method,
    pub n: Value,
    pub among: Option<String>,
    /// "without 3 KotG objections".
    pub terms: String,
    pub status: Status,
    /// Why it is pending.
    pub obstacle: Option<String>,
    pub announced: Time,
    pub opens: Time,
    pub closes: Time,
    /// When it was last resolved.
    pub resolved: Option<Time>,
    pub objectors: Vec<String>,
    pub supporters: Vec<String>,
}

/// Spans are in seconds.
pub struct Settings {
    pub wait: i64,
    pub lifetime: i64,
    pub after_withdrawal: i64,
    pub after_speaker: i64,
    pub speaker: Option<String>,
    pub reusable: bool,
    pub stated_notice: bool,
    pub responders: String,
}

impl Intent {
    pub fn n(&self) -> f64 {
        self.terms.n.unwrap_or(1.0).max(1.0)
    }

    pub fn opens(&self, settings: &Settings) -> Time {
        let stated = self.terms.notice_hours.map(|hours| i64::from(hours) * HOUR);
        let wait = match (self.terms.method, stated) {
            _ if self.unanimous => 0,
            (Method::Support, _) => 0,
            (Method::Notice, Some(stated)) if settings.stated_notice => stated,
            (Method::Notice, Some(stated)) => stated.max(settings.wait),
            _ => settings.wait,
        };
        time::after(self.announced, wait)
    }

    pub fn closes(&self, settings: &Settings) -> Time {
        time::after(self.announced, settings.lifetime)
    }

    /// Whether its method turns on this kind of response.
    pub fn counts(&self, response: Response) -> bool {
        match self.terms.method {
            Method::Consent => true,
            Method::Objection => response == Response::Objection,
            Method::Support => response == Response::Support,
            Method::Notice => false,
        }
    }

    pub fn title(&self) -> String {
        format!("intent {} ({}'s, to {})", self.number, self.by, self.text)
    }
}
