//! The commands that keep a game safe, and hand it on.

use crate::cli::{Context, output};
use crate::export;
use crate::words::names::counted;
use anyhow::Result;
use std::path::PathBuf;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Copies the game to a new game folder. It is safe while the daemon runs
    Backup {
        dir: PathBuf,
        /// Overwrite an earlier backup in DIR
        #[arg(long)]
        replace: bool,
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
            Self::Backup { dir, replace } => {
                export::backup(&context.books()?, &dir, replace)?;
                output::remark(format_args!("{} is a copy of the game, without its password files.", dir.display()));
                Ok(())
            }
            Self::Export { dir, private } => context.show(&export::export(&context.books()?, &dir, private)?, |manifest| {
                let left_out = if private { "It holds secrets, so keep it private" } else { "Private data and secrets are left out; --private includes them" };
                format!("Exported {} to {}. {left_out}.", counts(manifest), dir.display())
            }),
            Self::Rebuild { export, dir } => context.show(&export::rebuild(&export, &dir)?, |manifest| {
                let caveat = " The export had no secrets, so private switches are at their defaults, and the next draw will not match \
                              the commitment that was published for it.";
                let caveat = if manifest.private { "" } else { caveat };
                format!("Rebuilt and verified {}. Put your addresses in {}/nomicd.toml.{caveat}", counts(manifest), dir.display())
            }),
        }
    }
}
