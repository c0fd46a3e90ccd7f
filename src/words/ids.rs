//! The ids of steps, which are the same in every replay.

use super::time::{self, Time};
use serde::{Deserialize, Serialize};
use std::fmt;

/// | Id | Is |
/// |---|---|
/// | `12.3` | The third act of entry 12 |
/// | `12.3+2` | The second act of the words that a ruling put in its place |
/// | `12.3/2` | The second clause that it carried out |
/// | `Proposal7/2` | The second clause of an instrument that no message carried out |
/// | `luck/draw@2009-06-08T00:00:00Z` | A duty. `@Ada` adds whom it is about, and `#2` a second run |
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct StepId(String);

impl StepId {
    pub fn act(entry: i64, position: usize) -> Self {
        Self(format!("{entry}.{position}"))
    }

    /// `holder` is empty for a duty that is about nobody.
    pub fn duty(name: &str, due: Time, holder: &str) -> Self {
        let about = if holder.is_empty() { "" } else { "@" };
        Self(format!("{name}@{}{about}{holder}", time::stamp(due)))
    }

    pub fn clause_of_instrument(instrument: &str, position: usize) -> Self {
        Self(format!("{}/{position}", instrument.replace(' ', "")))
    }

    pub fn clause(&self, position: usize) -> Self {
        Self(format!("{self}/{position}"))
    }

    /// Labels what this step foresees of an instrument. No recorded step has such an id, and its memos count as this step's.
    pub fn foreseeing(&self, instrument: &str) -> Self {
        Self(format!("{self}|?{instrument}"))
    }

    /// The first act of a restatement keeps the id.
    pub fn restated(&self, position: usize) -> Self {
        if position == 1 { self.clone() } else { Self(format!("{self}+{position}")) }
    }

    pub fn run_after(self, earlier_runs: i64) -> Self {
        if earlier_runs == 0 { self } else { Self(format!("{self}#{}", earlier_runs + 1)) }
    }

    /// The entry that the id names. A duty's and an instrument's name none.
    pub fn entry(&self) -> Option<i64> {
        self.0.split_once('.')?.0.parse().ok()
    }

    /// The act as it was written, before any restatement.
    pub fn original(&self) -> Self {
        Self(self.0.split('+').next().filter(|_| self.entry().is_some()).unwrap_or(self).into())
    }

    /// An act's place in its message, counting from 1, unless it is a clause or a restatement.
    pub fn position(&self) -> Option<usize> {
        self.as_str().split_once('.')?.1.parse().ok()
    }

    pub fn as_str(&self) -> &str {
        self
    }

    pub fn is_duty(&self) -> bool {
        self.0.contains('@')
    }
}

/// The entry that "12" or "12.3" names.
pub fn entry_in(name: &str) -> Option<i64> {
    name.split('.').next()?.parse().ok()
}

impl std::str::FromStr for StepId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_number = |digits: &str| digits.parse::<u64>().is_ok();
        let is_act = text
            .split_once('.')
            .is_some_and(|(entry, rest)| is_number(entry) && rest.split(['+', '/']).all(is_number));
        let is_clause =
            text.rsplit_once('/').is_some_and(|(of, position)| !of.is_empty() && is_number(position));
        let is_duty = text.split(['@', '#']).skip(1).any(|due| time::parse(due).is_ok());
        (is_act || is_clause || is_duty)
            .then(|| Self(text.into()))
            .ok_or_else(|| format!("{text} is no step's id"))
    }
}

impl fmt::Display for StepId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self)
    }
}

impl std::ops::Deref for StepId {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl<T: AsRef<str> + ?Sized> PartialEq<T> for StepId {
    fn eq(&self, text: &T) -> bool {
        self.0 == text.as_ref()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_kind_of_id_is_read_back_as_it_was_written() {
        let (act, duty) =
            (StepId::act(12, 3), |holder| StepId::duty("luck/draw", time::from_seconds(0), holder));
        for (id, text, entry, original) in [
            (act.restated(1), "12.3", Some(12), "12.3"),
            (act.restated(2), "12.3+2", Some(12), "12.3"),
            (act.clause(2), "12.3/2", Some(12), "12.3/2"),
            (StepId::clause_of_instrument("Proposal 7", 2), "Proposal7/2", None, "Proposal7/2"),
            (
                duty("").run_after(1),
                "luck/draw@1970-01-01T00:00:00Z#2",
                None,
                "luck/draw@1970-01-01T00:00:00Z#2",
            ),
            (duty("G.+"), "luck/draw@1970-01-01T00:00:00Z@G.+", None, "luck/draw@1970-01-01T00:00:00Z@G.+"),
        ] {
            assert_eq!((text.parse(), serde_json::json!(id)), (Ok(id.clone()), text.into()));
            assert_eq!(
                (id.entry(), &*id.original(), id.is_duty()),
                (entry, original, text.starts_with("luck"))
            );
        }
        assert!(["", "12", "12.", "12.x", "/2", "a@b"].iter().all(|text| text.parse::<StepId>().is_err()));
    }
}
