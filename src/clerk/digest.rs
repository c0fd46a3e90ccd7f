//! Gathers the week and its reports into one mail for subscribers.

use super::Clerk;
use crate::post::draft::{Draft, Image};
use crate::report::{self, Chapter, Document};
use crate::store::publications::{self, Published};
use crate::words::time::{self, WEEK};
use anyhow::Result;

impl Clerk {
    /// It has no recipient. Its week ends at the game clock. Use it inside `read` or `write`.
    pub fn digest(&self, reports: &[Published], readers: usize) -> Result<Draft> {
        let mut chapters = Vec::new();
        for published @ Published { report, subject, body, .. } in reports {
            chapters.push(Chapter { report, subject, body, document: self.document_of(published)? });
        }
        let now = self.game.now();
        let week = self.chronicle(time::after(now, -WEEK), now)?;
        let digest = report::digest(&self.templates, &self.game, &self.config, &week, &chapters, readers)?;
        let images = digest.pictures.into_iter().map(|(name, png)| Image { name, png }).collect();
        Ok(Draft {
            subject: digest.subject,
            body: digest.body,
            html: Some(digest.html),
            images,
            ..Draft::default()
        })
    }

    pub fn document_of(&self, published: &Published) -> Result<Document> {
        let layout = publications::layout(&self.store, published.entry)?;
        Ok(layout.unwrap_or_else(|| Document::of_text(&published.body)))
    }
}
