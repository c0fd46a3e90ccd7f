//! `nomicd test`.

use crate::cli::Context;
use crate::contract::{MAIN, Source};
use crate::play::{self, Played, Stage};
use crate::words::names::counted;
use anyhow::{Context as _, Result, bail};
use std::path::{Path, PathBuf};

/// Runs plays: mail to a new game, with what must follow. Needs no game
#[derive(clap::Args)]
pub struct Test {
    /// A .play file, or a folder of them, such as a contract's
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Another seed gives other rolls
    #[arg(long, value_name = "TEXT", default_value = play::DEFAULT_SEED)]
    seed: String,
}

impl Test {
    pub fn run(self, context: &Context) -> Result<()> {
        let mut files = Vec::new();
        for path in &self.paths {
            let found = plays_under(path)?;
            if found.is_empty() {
                bail!("there is no .play file in {}", path.display());
            }
            files.extend(found);
        }
        let played: Vec<Played> = files.iter().map(|file| self.play(file)).collect::<Result<_>>()?;
        let short: Vec<String> =
            played.iter().filter(|played| !played.passed).map(|played| format!("{played}\n")).collect();
        let tally = format!("{} passed, {} failed", played.len() - short.len(), short.len());
        context.show(&played, |_| short.concat() + &tally)?;
        if short.is_empty() { Ok(()) } else { bail!("{} fell short", counted(short.len(), "play")) }
    }

    fn play(&self, file: &Path) -> Result<Played> {
        let unreadable = || format!("cannot read {}", file.display());
        let (text, whole) = (
            std::fs::read_to_string(file).with_context(unreadable)?,
            file.canonicalize().with_context(unreadable)?,
        );
        let home = whole.ancestors().skip(1).find(|folder| folder.join(MAIN).is_file());
        let contract = home.map(Source::from_folder).transpose()?;
        let stage =
            Stage { contract: contract.as_ref(), folder: whole.parent(), seed: &self.seed, trial: None };
        Ok(play::run(&file.display().to_string(), &text, stage))
    }
}

fn plays_under(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut found = Vec::new();
    for entry in path.read_dir().with_context(|| format!("cannot read {}", path.display()))? {
        let entry = entry?;
        let is_hidden = entry.file_name().to_string_lossy().starts_with('.');
        if !is_hidden && (entry.file_type()?.is_dir() || play::is_play(&entry.path())) {
            found.extend(plays_under(&entry.path())?);
        }
    }
    found.sort();
    Ok(found)
}
