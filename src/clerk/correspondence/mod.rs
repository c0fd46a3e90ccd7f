//! The mail that the game writes to people, and their private commands.

mod held;
mod mailer;
mod news;
mod notices;
mod previews;
pub mod private;
mod receipts;
mod reminders;
mod replies;
mod requests;
mod threads;
mod welcome;

pub use held::HeldActs;
pub use mailer::Mailer;
pub use news::News;
pub use private::PrivateMail;
pub use receipts::Receipts;
pub use reminders::Reminders;
pub use replies::Replies;
pub use threads::Threads;
pub use welcome::Welcome;
