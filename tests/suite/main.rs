//! The tests that drive the built program from outside.

#![allow(clippy::unwrap_used, clippy::indexing_slicing, reason = "a test's helper fails by panicking")]

mod declaring;
mod formats;
mod hostile;
mod lawmaking;
mod ports;
mod post;
mod reading;
mod readings;
mod replaying;
mod reports;
mod rules_that_run;
mod secrets;
mod sentences;
mod starts;
mod tutorial;
