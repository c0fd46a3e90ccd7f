//! Puts the game into words: receipts, reports and notices. It knows no clock, socket or database.

mod acts;
mod board;
mod chance;
mod changes;
mod declared;
mod digest;
mod document;
mod filters;
mod history;
mod issue;
mod kinds;
mod parts;
mod record;
mod table;
mod templates;
#[cfg(test)]
mod tests;
mod view;
mod week;

pub use acts::{
    Described, abridged, described, differences, effect_in_full, effect_line, previewed, with_dates,
};
pub use board::{Board, Picture};
pub use changes::{Changes, Ruling, changed_acts, ruling_notice};
pub use digest::{Chapter, Digest, Edition, deadlines};
pub use document::Document;
pub use history::{in_public, is_news, places_of};
pub use issue::{Chronicle, Issue, issue, teller_of};
pub use kinds::{Card, Kinds, Portrait};
pub use parts::{fits, parts};
pub use table::Figure;
pub use templates::{Sections, Templates, at_fault};
pub use view::{Paragraph, Surroundings, board_view, paragraphs, view};
pub use week::{Headline, Topic, week};
