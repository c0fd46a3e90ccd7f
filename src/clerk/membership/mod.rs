//! Who is on a relay forum, and what is passed on to them.

mod invitations;
mod members;
mod relay;

pub use invitations::Invitations;
pub use members::Members;
pub use relay::Relay;
