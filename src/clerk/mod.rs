//! The clerk decides which entry to journal, and which mail follows.
//!
//! Its work is shared among small owners, which all borrow from one `Books`. See `owner!`.

#[macro_use]
mod owner;

mod arrival;
pub mod books;
mod correspondence;
pub mod desk;
pub mod founding;
pub mod intake;
pub mod membership;
mod mistake;
pub mod publishing;
#[cfg(test)]
mod tests;

pub use books::Books;
pub use mistake::{Blame, Mistake};
