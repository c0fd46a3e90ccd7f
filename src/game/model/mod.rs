//! The stored format: the journal's entries, and the steps and effects that come of them.

mod effect;
mod entry;
mod opening;
mod rows;
mod step;
mod value;

pub use effect::*;
pub use entry::*;
pub use opening::*;
pub use rows::*;
pub use step::*;
pub use value::*;
