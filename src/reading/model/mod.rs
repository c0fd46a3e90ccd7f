//! All that the game knows of reading. Readings are journalled as JSON, so a change to their types is a
//! change of the stored format.

mod provision;
mod reader;
mod reading;
mod slot;
mod verb;

pub use provision::*;
pub use reader::*;
pub use reading::*;
pub use slot::*;
pub use verb::*;
