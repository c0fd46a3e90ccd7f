//! The one transition, from an entry to steps.

mod actions;
mod acts;
mod budgets;
mod chance;
mod clauses;
mod confinement;
mod contracts;
mod draft;
mod duties;
mod events;
mod holders;
mod intents;
mod memos;
mod opening;
mod orders;
mod presence;
mod provisos;
mod publications;
mod recipes;
mod runner;
mod spending;
mod squatters;
mod turn;
mod written;

pub use acts::deciding;
pub use budgets::{Budgets, Payer};
pub use chance::Chance;
pub use clauses::Instrument;
pub use contracts::Installer;
pub use draft::StepDraft;
pub use events::{ACTING_FOR, AFTER_ACT, BEFORE_ACT};
pub use memos::Memos;
pub use orders::Officer;
pub use publications::Ratification;
pub use runner::Runner;
pub use turn::{DutyWatch, Turn};
