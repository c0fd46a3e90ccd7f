//! `nomicd site`.

use crate::cli::{Context, output};
use crate::site::{self, Scope};
use crate::words::names::counted;
use anyhow::{Context as _, Result};
use std::path::PathBuf;

/// Writes the game's web site, or brings it up to date
#[derive(clap::Args)]
pub struct Site {
    /// The folder to write it in [default: `folder` under [site] in nomicd.toml]
    dir: Option<PathBuf>,
    /// Write every page, not only those that have changed
    #[arg(long)]
    all: bool,
    /// Write nothing unless the game has changed, or a new day has begun in it
    #[arg(long, conflicts_with = "all")]
    if_changed: bool,
}

impl Site {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        let configured = books.config().site.folder.as_ref().map(|folder| context.folder.join(folder));
        let folder = self.dir.or(configured).context("name the site's folder, as in `nomicd site public`")?;
        let scope = match (self.all, self.if_changed) {
            (true, _) => Scope::Everything,
            (_, true) => Scope::News,
            _ => Scope::Present,
        };
        let done = site::update(&books, &folder, scope)?;
        if context.json {
            return context.show(&done, |_| String::new());
        }
        let removed = if done.removed > 0 { format!(" and removed {}", done.removed) } else { String::new() };
        let front = folder.join("index.html");
        output::remark(format_args!(
            "Wrote {}{removed}. Open {}",
            counted(done.written, "file"),
            front.display()
        ));
        Ok(())
    }
}
