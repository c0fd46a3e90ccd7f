//! What an officer brings from elsewhere: an office declared in TOML, tables, reports and rulesets.

pub mod declared;
pub mod reports;
pub mod tables;
