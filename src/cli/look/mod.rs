//! Looking at a game, which changes nothing.

pub mod inquiries;
pub mod queries;
pub mod read;
pub mod reconcile;
mod reconcile_rules;
pub mod rulings;
pub mod taught;
