//! Tells a mistake in someone's input from a fault of our own.

use super::desk::Postponed;
use crate::chance::beacon::Awaited;
use crate::store;
use anyhow::Result;
use std::fmt;

/// Why a message, an order or a template did nothing. Its author is told, and other work goes on.
#[derive(Debug)]
pub struct Mistake(String);

impl fmt::Display for Mistake {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

pub trait Blame<T> {
    /// The outer error is the database's, the beacon's or a trial's. It must be passed on, so that the input is tried again.
    fn blame(self) -> Result<Result<T, Mistake>>;
}

impl<T> Blame<T> for Result<T> {
    fn blame(self) -> Result<Result<T, Mistake>> {
        match self {
            Err(error) if error.is::<Awaited>() || error.is::<Postponed>() || store::has_failed(&error) => {
                Err(error)
            }
            outcome => Ok(outcome.map_err(|error| Mistake(format!("{error:#}")))),
        }
    }
}
