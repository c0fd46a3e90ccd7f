//! Words, and the wordings of each kind of act.

pub mod ballot;
pub mod ballot_lines;
pub mod glossary;
pub mod heading_signs;
pub mod headings;

pub mod instrument;
pub mod intent;
pub mod lots;
pub mod number;
pub mod paraphrase;
pub mod payment;
pub mod response;
pub mod statement;
pub mod taught;
pub mod terms;
pub mod vote;
pub mod words;
