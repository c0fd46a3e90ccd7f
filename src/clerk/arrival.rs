//! A stored message, opened.

use crate::config::{Config, Forum};
use crate::mail::{self, Letter};
use crate::store::mail::Stored;
use crate::store::{self, Store};
use anyhow::Result;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A message that has been stored.
pub struct Arrival<'a> {
    pub mail: Stored,
    /// If it is unreadable, its headers alone.
    pub letter: Letter,
    pub forum: Option<&'a Forum>,
    /// Why it cannot be read.
    pub fault: Option<String>,
}

/// A message's letter, or else what its headers say and why the rest cannot be read.
pub fn open(raw: &[u8], list_addresses: &[String]) -> (Letter, Option<String>) {
    open_unless(raw, list_addresses, |_| false)
}

/// As `open`, for the stored message of that number.
pub fn reopen(store: &Store, config: &Config, number: i64) -> Result<(Letter, Option<String>)> {
    Ok(open(&store::mail::raw(store, number)?, &config.list_addresses()))
}

pub fn open_unless(
    raw: &[u8],
    list_addresses: &[String],
    is_unwanted: impl Fn(&Letter) -> bool,
) -> (Letter, Option<String>) {
    match guarded(|| mail::open_unless(raw, list_addresses, is_unwanted)) {
        Ok(letter) => (letter, None),
        Err(fault) => (open_headers(raw, list_addresses), Some(fault)),
    }
}

pub fn open_headers(raw: &[u8], list_addresses: &[String]) -> Letter {
    guarded(|| mail::open_headers(raw, list_addresses)).unwrap_or_default()
}

/// A message that trips a bug in a parser is refused. Otherwise it would stop the daemon again at every start.
pub fn guarded<T>(read: impl FnOnce() -> Result<T, String>) -> Result<T, String> {
    catch_unwind(AssertUnwindSafe(read))
        .unwrap_or_else(|_| Err("a bug in nomicd kept it from being read".into()))
}

#[test]
fn a_parser_that_panics_refuses_its_message() {
    assert!(guarded::<()>(|| panic!("a parser's bug")).unwrap_err().contains("bug in nomicd"));
}
