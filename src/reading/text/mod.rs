//! Text cut into tokens, sentences and documents.

pub mod brackets;
pub mod by_address;
pub mod choices;
pub mod courtesies;
pub mod document;
pub mod enclosure;
pub mod lines;
pub mod sentence;
pub mod span;
pub mod token;
pub mod unmarked;
