//! Any bytes, as an officer's table and as a ruleset: nothing panics.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the modules offer more than one target needs")]

#[path = "../../src/mail/mod.rs"]
mod mail;
#[path = "../../src/reading/mod.rs"]
mod reading;
#[path = "../../src/offices/tables/mod.rs"]
mod tables;
#[path = "../../src/words/mod.rs"]
mod words;

/// The one type that tables take from the game.
mod game {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
    pub enum Standing {
        Active,
        Inactive,
        Former,
        Contract,
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let _ = (tables::sheet_and_spare(bytes), tables::rules(bytes));
});
