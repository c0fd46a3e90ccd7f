//! The officer's orders, rulings and questions.

mod answers;
mod decisions;
mod inquiries;
mod instruction;
mod loader;
mod orders;
mod rulings;
mod stager;
mod teacher;
mod trial;
mod upgrader;

pub use answers::OfficersAnswers;
pub use decisions::{Decision, Written};
pub use inquiries::{Held, Inquiries, Trace};
pub use instruction::{Deputy, Instruction};
pub use loader::Loader;
#[cfg(test)]
pub use orders::RefusedOrder;
pub use orders::{Desk, Entered, Terms};
pub use rulings::Rulings;
pub use stager::Stager;
pub use teacher::{Preview, Teacher, Teaching};
pub use trial::{Passed, Postponed, Trial, TryOut};
pub use upgrader::Upgrader;
