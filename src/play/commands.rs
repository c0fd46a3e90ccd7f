//! The officer's commands in a play.

use super::{Play, checks, script};
use crate::clerk::Command;
use crate::clerk::books::CodeShelf;
use crate::clerk::desk::{Decision, Desk, Loader, Rulings, Terms};
use crate::contract::{Source, bundled};
use crate::game::Order;
use crate::tables;
use anyhow::{Context, Result, anyhow, bail};
use clap::Parser;

#[derive(Parser)]
#[command(name = "$", no_binary_name = true, disable_help_flag = true, disable_help_subcommand = true)]
enum Line {
    #[command(flatten)]
    Command(Command),
    Load {
        #[arg(required = true)]
        files: Vec<String>,
        #[command(flatten)]
        terms: Terms,
    },
    Install {
        contract: String,
        #[arg(long)]
        founder: Option<String>,
        #[arg(long)]
        confined: bool,
        #[command(flatten)]
        terms: Terms,
    },
    Void {
        #[arg(required = true)]
        acts: Vec<String>,
        #[command(flatten)]
        terms: Terms,
    },
    Restate {
        act: String,
        text: String,
        #[command(flatten)]
        terms: Terms,
    },
}

impl Play<'_> {
    pub(super) fn command(&self, text: &str, refusal: Option<&str>) -> Result<()> {
        let words = script::words(&self.with_act_ids(text)?)?;
        let line = Line::try_parse_from(words).map_err(|error| {
            anyhow!(
                "{}; the commands are in docs/plays.md",
                error.to_string().lines().next().unwrap_or_default().trim_start_matches("error: ")
            )
        })?;
        self.table()?;
        match refusal {
            Some(reason) => checks::expect_refusal(self.obey(line), reason),
            None => self.obey(line),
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

    fn obey(&self, line: Line) -> Result<()> {
        let books = &self.table()?.books;
        let entered = match line {
            Line::Command(command) => {
                let (order, terms) = command.into_order();
                Desk::over(books).order(&terms, || Ok(vec![order]))
            }
            Line::Load { files, terms } => {
                let read = |file: String| {
                    let sheet = tables::sheet(self.stage.read(&file)?.as_bytes())
                        .with_context(|| format!("in {file}"))?;
                    Ok((file, sheet))
                };
                Loader::over(books).load(files.into_iter().map(read).collect::<Result<_>>()?, &terms)
            }
            Line::Install { contract, founder, confined, terms } => Desk::over(books).order(&terms, || {
                let source = self.source_of(&contract)?;
                let is_on_trial = self.stage.contract.is_some_and(|own| own.id == source.id);
                let confined =
                    confined || is_on_trial && self.stage.trial.is_some_and(|trial| trial.confined);
                Ok(vec![Order::Install {
                    digest: CodeShelf::over(books).keep_code(source)?,
                    founder,
                    confined,
                }])
            }),
            Line::Void { acts, terms } => {
                Rulings::over(books).rule(&acts.into_iter().map(Decision::Void).collect::<Vec<_>>(), &terms)
            }
            Line::Restate { act, text, terms } => {
                Rulings::over(books).rule(&[Decision::Restate { act, text }], &terms)
            }
        };
        entered.map(drop)
    }

    fn source_of(&self, name: &str) -> Result<Source> {
        match (self.stage.stand_in(name).cloned().or_else(|| bundled::contract(name)), self.stage.folder) {
            (Some(source), _) => Ok(source),
            (None, Some(folder)) => Source::from_folder(&folder.join(name)),
            (None, None) => bail!("{name} is neither this contract nor a bundled one"),
        }
    }
}
