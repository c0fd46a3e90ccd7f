//! What every other folder needs: times, names, ids and the layout of text.

pub mod ids;
pub mod names;
pub mod progress;
pub mod text;
pub mod time;
