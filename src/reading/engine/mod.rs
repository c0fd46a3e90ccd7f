//! Patterns, and how a run of tokens fits them.

mod candidates;
pub mod lexicon;
pub mod matcher;
pub mod pattern;
pub mod primitives;
pub mod product;
pub mod rules;
pub mod shape;
mod sieve;
pub mod suggestion;
