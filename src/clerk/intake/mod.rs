//! From a message to an entry of the journal.

mod bare_replies;
mod copies;
mod direct_copies;
mod importer;
mod last_resort;
mod observer;
mod posted_reports;
mod posts;
mod rounds;
mod shared_mailbox;
mod sorter;

pub use importer::Importer;
pub use posts::Posts;
pub use rounds::{Round, Rounds};
pub use sorter::Sorter;
