//! Gathers the week and its reports into one mail for subscribers.

use super::Clerk;
use crate::post::Draft;
use crate::report::{self, Document};
use crate::store::publications::{self, Published};
use crate::words::time::{self, WEEK};
use anyhow::Result;

impl Clerk {
    /// It has no recipient. Its week ends at the game clock. Use it inside `read` or `write`.
    pub fn digest(&self, reports: &[Published], readers: usize) -> Result<Draft> {
        let laid_out = |published| Ok((published, self.document_of(published)?));
        let reports: Vec<_> = reports.iter().map(laid_out).collect::<Result<_>>()?;
        let now = self.game.now();
        let week = self.chronicle(time::after(now, -WEEK), now)?;
        report::digest(&self.templates, &self.game, &self.config, &week, &reports, readers)
    }

    pub fn document_of(&self, published: &Published) -> Result<Document> {
        let layout = publications::layout(self.conn(), published.entry)?;
        Ok(layout.unwrap_or_else(|| Document::of_text(&published.body)))
    }
}
