//! The commands that keep a game safe, and hand it on.

use crate::cli::{Context, output};
use crate::export;
use crate::words::names::counted;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Copies the game to a new game folder, and verifies the copy. It is safe while the daemon runs
    Backup {
        dir: PathBuf,
        /// Take the place of an earlier backup in DIR, which becomes DIR.1
        #[arg(long)]
        replace: bool,
        /// How many generations to keep, the new one included
        #[arg(long, value_name = "N", default_value_t = 3, requires = "replace", value_parser = clap::value_parser!(u16).range(1..))]
        keep: u16,
    },
    /// Writes the mail as mbox, the journal as JSON Lines and the tables as CSV
    Export {
        dir: PathBuf,
        /// Include private mail and switches, subscribers, and the secrets of chance
        #[arg(long)]
        private: bool,
    },
    /// Makes a game folder from an export
    Rebuild { export: PathBuf, dir: PathBuf },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let counts = |manifest: &export::Manifest| {
            format!(
                "{} and {} of history",
                counted(manifest.messages, "message"),
                counted(manifest.steps, "step")
            )
        };
        match self {
            Self::Backup { dir, replace, keep } => {
                export::backup(&context.books()?, &dir, replace.then_some(keep.into()))?;
                output::remark(format_args!("{} is a copy of the game, without its password files.", dir.display()));
                Ok(())
            }
            Self::Export { dir, private } => context.show(&export::export(&context.books()?, &dir, private)?, |manifest| {
                let left_out = if private { "It holds secrets, so keep it private" } else { "Private data and secrets are left out; --private includes them" };
                format!("Exported {} to {}. {left_out}.", counts(manifest), dir.display())
            }),
            Self::Rebuild { export, dir } => context.show(&export::rebuild(&export, &dir)?, |manifest| {
                let caveat = " The export had no secrets, so private switches are at their defaults, only addresses that have posted are known, and the next draw will not match \
                              the commitment that was published for it.";
                let caveat = if manifest.private { "" } else { caveat };
                format!("Rebuilt and verified {}. Put your addresses in {}/nomicd.toml.{caveat}", counts(manifest), dir.display())
            }),
        }
    }
}
