//! `nomicd contract`.

use crate::cli::{Context, output};
use crate::contract::Source;
use crate::words::names::{counted, listed};
use anyhow::{Result, bail};
use std::path::PathBuf;

/// Starts or checks a contract of your own. Needs no game
#[derive(clap::Args)]
pub struct Contract {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Makes a folder with a contract that works, its text, a report, a play and the type definitions
    New {
        /// Its name is the contract's id
        dir: PathBuf,
    },
    /// Reports mistakes by file and line
    Check {
        /// Contracts' folders. One may need another
        #[arg(value_name = "DIR", default_value = ".")]
        dirs: Vec<PathBuf>,
    },
    /// Prints the type definitions of the contract interface, for an editor
    Types,
}

impl Contract {
    pub fn run(self, context: &Context) -> Result<()> {
        match self.command {
            Command::New { dir } => {
                let (files, dir) = (listed(&super::scaffold(&dir)?, "and"), dir.display());
                output::remark(format_args!("Wrote {files} in {dir}. Try `nomicd test {dir}`."));
                Ok(())
            }
            Command::Check { dirs } => check(context, &dirs),
            Command::Types => output::print(super::TYPES.trim_end()),
        }
    }
}

fn check(context: &Context, dirs: &[PathBuf]) -> Result<()> {
    let sources: Vec<Source> = dirs.iter().map(|dir| Source::from_folder(dir)).collect::<Result<_>>()?;
    let (mut mistakes, mut lines) = (Vec::new(), Vec::new());
    for (dir, source) in dirs.iter().zip(&sources) {
        let found = super::check(source, &sources)?;
        lines.extend(found.is_empty().then(|| format!("{}: no mistakes found", dir.display())));
        for mut mistake in found {
            mistake.file = dir.join(&mistake.file).display().to_string();
            lines.push(format!("{}:{}: {}", mistake.file, mistake.line, mistake.text));
            mistakes.push(mistake);
        }
    }
    context.show(&mistakes, |_| lines.join("\n"))?;
    if mistakes.is_empty() { Ok(()) } else { bail!("found {}", counted(mistakes.len(), "mistake")) }
}
