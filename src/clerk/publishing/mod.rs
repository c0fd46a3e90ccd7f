//! Reports, from their writing to their ratification.

mod briefs;
mod obligations;
mod officers_copies;
mod postings;
mod publisher;
mod ratifier;
mod reporter;
mod subscriptions;

pub use obligations::Obligations;
pub use officers_copies::OfficersCopies;
pub use postings::{Mishap, OVERDUE, Postings};
pub use publisher::Publisher;
pub use ratifier::Ratifier;
pub use reporter::Reporter;
pub use subscriptions::Subscriptions;
