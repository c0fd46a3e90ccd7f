//! Changing a game by the officer's word, or by old mail.

pub mod chance;
pub mod code;
pub mod deputy;
pub mod import;
pub mod instructions;
pub mod load;
pub mod outcome;
