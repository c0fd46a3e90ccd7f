//! The Luau host: a contract's files, what they declare, and the sandbox that runs them.

mod bridge;
pub mod bundled;
mod code;
mod declarations;
mod difference;
mod errors;
mod meter;
mod printing;
mod recipe;
mod sandbox;
mod search;
mod stop;
mod vm;

pub use code::{Code, MAIN, Source};
pub use declarations::*;
pub use difference::{by_words, difference};
pub use meter::{Cost, Exhaustion, Fuse, Measure, Meter, Tab};
pub use printing::as_luau;
pub use recipe::{Formula, Recipe};
pub use sandbox::STRING as STRING_METHODS;
pub use search::search;
pub use stop::{Attempt, RefusalCode, Stop};
pub(crate) use stop::{broken, held, refused};
pub use vm::{Budget, Host, Vm};

/// The version of `contracts/nomicd.d.luau`.
pub const INTERFACE: u32 = 1;

#[cfg(test)]
mod tests;
