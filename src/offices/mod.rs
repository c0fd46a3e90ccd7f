//! What an officer brings from elsewhere: an office declared in TOML, tables and rulesets.

pub mod declared;
pub mod tables;
