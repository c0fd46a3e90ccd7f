//! The officer's orders, rulings and questions.

mod answers;
mod decisions;
mod deputies;
mod executor;
mod inquiries;
mod instruction;
mod interpreter;
mod loader;
mod matter;
mod orders;
mod reach;
mod reply;
mod restating;
mod rulings;
mod sifter;
mod stager;
mod teacher;
mod trial;
mod upgrader;
mod waiting;

pub use answers::OfficersAnswers;
pub use decisions::{Decision, Written};
pub use deputies::Deputies;
pub use inquiries::{Held, Inquiries, Trace};
pub use instruction::{Instruction, Secretary};
pub use loader::{Loader, Source};
pub use matter::{Errand, Matter, Plan};
#[cfg(test)]
pub use orders::RefusedOrder;
pub use orders::{Desk, Entered, Terms};
pub use rulings::Rulings;
pub use sifter::Sifter;
pub use stager::Stager;
pub use teacher::{Preview, Teacher, Teaching};
pub use trial::{Passed, Postponed, Trial, TryOut};
pub use upgrader::Upgrader;
