//! `nomicd taught`.

use crate::cli::{Context, output};
use anyhow::Result;

/// Lists the wordings that you have taught; `undo` takes one back by its number
#[derive(clap::Args)]
pub struct Taught {}

impl Taught {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        let lessons = books.read(|| Ok(books.game().rulebook()?.lessons.clone()))?;
        let rows = lessons.iter().map(|lesson| {
            vec![
                lesson.number.to_string(),
                lesson.wording.clone(),
                lesson.meaning.clone().unwrap_or("(no act)".into()),
            ]
        });
        context
            .show(&lessons, |_| output::table(&["#", "Wording", "Means"], rows, "Nothing has been taught."))
    }
}
