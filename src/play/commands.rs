//! The officer's commands in a play.

use super::{Play, checks, script};
use crate::arguments::{Command, Files};
use crate::clerk::desk::{Instruction, Secretary};
use crate::clerk::publishing::Publisher;
use crate::contract::{Source, bundled};
use crate::offices::declared;
use anyhow::{Context, Result, anyhow, bail};
use clap::Parser;
use std::path::Path;

#[derive(Parser)]
#[command(name = "$", no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
struct Line {
    #[command(subcommand)]
    command: Command,
}

impl Play<'_> {
    pub(super) fn command(&self, text: &str, input: &str, refusal: Option<&str>) -> Result<()> {
        let words = script::words(&self.with_act_ids(text)?)?;
        if let Some((_, reports)) = words.split_first().filter(|(word, _)| *word == "publish") {
            let published = Publisher::over(&self.table()?.books).publish(reports).map(drop);
            return match refusal {
                Some(reason) => checks::expect_refusal(published, reason),
                None => published,
            };
        }
        let line = Line::try_parse_from(words).map_err(|error| {
            anyhow!(
                "{}; the commands are in docs/authors/plays.md",
                error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")
            )
        })?;
        self.table()?;
        match refusal {
            Some(reason) => checks::expect_refusal(self.obey(line, input), reason),
            None => self.obey(line, input),
        }
    }

    /// Puts the id of a named mail's first act in the place of each "{name}".
    fn with_act_ids(&self, text: &str) -> Result<String> {
        let mut text = text.to_owned();
        for name in self.mails.keys().filter(|name| !name.is_empty()) {
            let mark = format!("{{{name}}}");
            if text.contains(&mark) {
                let acts = self.acts_of(name)?;
                text = text
                    .replace(&mark, &acts.first().with_context(|| format!("the mail {name} has no act"))?.id);
            }
        }
        Ok(text)
    }

    fn obey(&self, line: Line, input: &str) -> Result<()> {
        let (mut instruction, terms) = line.command.instruction(&Props { play: self, input })?;
        if let Instruction::Install { source, confined, .. } = &mut instruction {
            let is_on_trial = self.stage.contract.is_some_and(|own| own.id == source.id);
            *confined |= is_on_trial && self.stage.trial.is_some_and(|trial| trial.confined);
        }
        Secretary::over(&self.table()?.books).obey(instruction, &terms).map(drop)
    }
}

/// A play's files, and the lines below a command.
struct Props<'p, 'a> {
    play: &'p Play<'a>,
    input: &'p str,
}

impl Files for Props<'_, '_> {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        Ok(if path == "-" {
            self.input.into()
        } else {
            self.play.stage.read(&path.to_string_lossy())?.into_bytes()
        })
    }

    fn contract(&self, name: &str) -> Result<Source> {
        let stage = &self.play.stage;
        if name.ends_with(".toml") {
            let text = if self.input.is_empty() { stage.read(name)? } else { self.input.into() };
            return declared::declared(&text, |page| stage.read(page));
        }
        let bundled = bundled::contract(name).or(declared::bundled(name)?);
        match (stage.stand_in(name).cloned().or(bundled), stage.folder) {
            (Some(source), _) => Ok(source),
            (None, Some(folder)) => Source::from_folder(&folder.join(name)),
            (None, None) => bail!("{name} is neither this contract nor a bundled one"),
        }
    }
}
