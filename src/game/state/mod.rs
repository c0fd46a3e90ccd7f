//! The state of the game. A `Ledger` reads it, a `View` adds what contracts work out, and a `Writer` changes it.

mod allowances;
mod asset_names;
mod assets;
mod contracts;
mod holders;
pub mod intents;
mod keyed;
mod ledger;
mod payment;
mod publications;
mod rankings;
mod records;
mod switches;
mod timers;
mod view;
mod writer;

pub use assets::{Holding, LOST_AND_FOUND, short, whole};
pub use contracts::BACKGROUND;
pub use holders::{AWAITED, is_number, point};
pub use ledger::{ANY, Ledger};
pub use records::Records;
pub use view::{Formulas, Profile, View};
pub use writer::Writer;
