//! Why something was not done.

use std::cell::LazyCell;
use std::fmt;

/// Whatever it had changed is undone.
#[derive(Debug)]
pub enum Stop {
    /// It was understood, and the rules refuse it.
    Refused(Refusal),
    /// It was not understood for certain.
    Held(Refusal),
    /// A contract's code erred. The `Vm` fills in whose, with the file and line.
    Broken { contract: Option<String>, error: String },
    /// The store failed, or a draw awaits the beacon, so the whole transaction is given up.
    Fault(anyhow::Error),
}

pub type Attempt<T> = Result<T, Stop>;

/// A reason for a player. Branch on its code, never on its wording.
pub struct Refusal {
    code: RefusalCode,
    text: String,
    /// Most refusals are of parses that lose, so a near name is sought only when one is shown.
    suggest: Option<Box<Suggestion>>,
}

type Suggestion = LazyCell<String, Box<dyn FnOnce() -> String>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalCode {
    AgainstRules,
    Unclear,
    UnknownName,
    /// An unknown name that is near a known one.
    Misspelt,
    /// A trial has come to chance or to a private switch, which it must not reveal.
    Unforeseeable,
    /// A budget is used up, so the rest of the message is not played.
    OverBudget,
}

impl Refusal {
    pub fn code(&self) -> RefusalCode {
        let is_near = self.suggest.as_ref().is_some_and(|suggest| !suggest.is_empty());
        if is_near { RefusalCode::Misspelt } else { self.code }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}{}", self.text, self.suggest.as_ref().map_or("", |suggest| suggest.as_str()))
    }
}

impl fmt::Debug for Refusal {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:?}: {self}", self.code())
    }
}

impl Stop {
    pub fn refused(text: impl Into<String>) -> Self {
        Self::Refused(Refusal { code: RefusalCode::AgainstRules, text: text.into(), suggest: None })
    }

    pub fn held(text: impl Into<String>) -> Self {
        Self::Held(Refusal { code: RefusalCode::Unclear, text: text.into(), suggest: None })
    }

    pub fn over_budget(text: String) -> Self {
        Self::Refused(Refusal { code: RefusalCode::OverBudget, text, suggest: None })
    }

    pub fn unforeseeable(cause: &str) -> Self {
        let text = format!("what happens next depends on {cause}");
        Self::Held(Refusal { code: RefusalCode::Unforeseeable, text, suggest: None })
    }

    /// `suggest` gives a `names::suggestion`.
    pub fn unknown_name(text: String, suggest: impl FnOnce() -> String + 'static) -> Self {
        let suggest = Suggestion::new(Box::new(suggest));
        Self::Held(Refusal { code: RefusalCode::UnknownName, text, suggest: Some(Box::new(suggest)) })
    }

    pub fn broken(error: impl Into<String>) -> Self {
        Self::Broken { contract: None, error: error.into() }
    }

    /// For callers to whom every kind of stop is an error.
    pub fn into_error(self) -> anyhow::Error {
        match self {
            Self::Refused(why) | Self::Held(why) => anyhow::anyhow!("{why}"),
            Self::Broken { error, .. } => anyhow::anyhow!(error),
            Self::Fault(error) => error,
        }
    }
}

impl From<anyhow::Error> for Stop {
    fn from(error: anyhow::Error) -> Self {
        Self::Fault(error)
    }
}

macro_rules! refused { ($($text:tt)*) => { $crate::contract::Stop::refused(format!($($text)*)) } }
macro_rules! held { ($($text:tt)*) => { $crate::contract::Stop::held(format!($($text)*)) } }
macro_rules! broken { ($($text:tt)*) => { $crate::contract::Stop::broken(format!($($text)*)) } }
pub(crate) use {broken, held, refused};
