//! Tools for those who write contracts.

mod check;
pub mod contract;
mod lint;
mod scaffold;
pub mod test;
#[cfg(test)]
mod tests;

pub use check::check;
pub use scaffold::scaffold;

/// The contract interface, for editors and type checkers.
pub const TYPES: &str = include_str!("../../../contracts/nomicd.d.luau");
const TYPES_FILE: &str = "nomicd.d.luau";
