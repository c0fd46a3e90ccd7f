//! The commands that show and change the code that a game runs.

use super::instructions::Disk;
use super::outcome;
use crate::arguments::{Files, Flags};
use crate::clerk::Books;
use crate::clerk::books::CodeShelf;
use crate::clerk::desk::{Stager, Terms, Upgrader};
use crate::cli::{Context, output};
use crate::contract::Source;
use crate::words::text;
use anyhow::{Context as _, Result, bail};
use serde_json::json;
use std::fs;
use std::path::{Path, PathBuf};

/// How many hex digits of a digest name its code.
const NAME_DIGITS: usize = 12;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Lists the running contracts, or shows the code of one or of a digest
    #[command(name = "code")]
    Show {
        /// A contract, or at least 12 digits of a digest
        name: Option<String>,
        /// Show how it differs from the running code
        #[arg(long, requires = "name")]
        diff: bool,
        /// Write its files to a new folder in DIR
        #[arg(long, value_name = "DIR", requires = "name", conflicts_with = "diff")]
        into: Option<PathBuf>,
    },
    /// Checks code, runs its plays, and names it for the players to adopt
    Stage {
        /// A contract's folder, or a bundled contract
        contract: String,
        #[command(flatten)]
        flags: Flags,
    },
    /// Replaces bundled contracts with this nomicd's, except those that players have amended
    Upgrade {
        /// Only these [default: all]
        #[arg(value_name = "CONTRACT")]
        contracts: Vec<String>,
        #[command(flatten)]
        flags: Flags,
    },
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        match self {
            Self::Show { name: None, .. } => list(context, &books),
            Self::Show { name: Some(name), diff, into } => {
                let code = books.read(|| CodeShelf::over(&books).code_named(&name, NAME_DIGITS))?;
                if diff {
                    let difference = books.read(|| books.game().code_difference(&code.digest))?;
                    return context.show(&difference, |difference| printable(difference));
                }
                into.map_or_else(|| context.show(&code.source, files), |folder| write(&code.source, &folder))
            }
            Self::Stage { contract, flags } => {
                let (source, terms) = (Disk.contract(&contract)?, flags.into());
                outcome::tell(context, &books, &Stager::over(&books).stage(source, &terms)?, &terms)
            }
            Self::Upgrade { contracts, flags } => upgrade(context, &books, &contracts, &flags.into()),
        }
    }
}

fn list(context: &Context, books: &Books) -> Result<()> {
    let book = books.read(|| books.game().rulebook())?;
    let data = book.contracts.iter().map(|contract| {
        let status = &contract.status;
        json!({
            "id": contract.id, "title": contract.title, "digest": status.digest,
            "authority": status.authority, "amended": status.amended, "suspended": status.suspended,
        })
    });
    context.show(&data.collect::<Vec<_>>(), |_| {
        let rows = book.contracts.iter().map(|contract| {
            let status = &contract.status;
            let marks = [
                ("amended", status.amended),
                ("confined", !status.authority),
                ("suspended", status.suspended.is_some()),
            ];
            let marks: Vec<&str> = marks.iter().filter(|mark| mark.1).map(|mark| mark.0).collect();
            let name = status.digest.chars().take(NAME_DIGITS).collect();
            vec![contract.id.clone(), contract.title.clone(), name, marks.join(", ")]
        });
        output::table(&["Id", "Title", "Code", "Remarks"], rows, "No contract is installed.")
    })
}

/// Players write this text, so it must not steer a terminal.
fn printable(lines: &str) -> String {
    lines.lines().map(|line| text::printable(line) + "\n").collect()
}

fn files(source: &Source) -> String {
    source
        .files
        .iter()
        .map(|(path, text)| format!("=== {}/{path}\n{}\n", source.id, printable(text)))
        .collect()
}

fn write(source: &Source, parent: &Path) -> Result<()> {
    let folder = parent.join(&source.id);
    if folder.exists() {
        bail!("{} exists already; choose another folder", folder.display());
    }
    for (path, text) in &source.files {
        let file = folder.join(path);
        let written = file.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&file, text));
        written.with_context(|| format!("cannot write {}", file.display()))?;
    }
    output::remark(format_args!("Wrote {}.", folder.display()));
    Ok(())
}

fn upgrade(context: &Context, books: &Books, names: &[String], terms: &Terms) -> Result<()> {
    let upgrades = books.read(|| Upgrader::over(books).upgrades(names))?;
    let is_due = upgrades.iter().any(|upgrade| upgrade.kept.is_none());
    let entry = is_due
        .then(|| Upgrader::over(books).upgrade(&upgrades, terms))
        .transpose()?
        .map(|entered| entered.number);
    context.show(&json!({ "entry": entry, "dry_run": terms.dry_run, "contracts": upgrades }), |_| {
        let made = upgrades.iter().filter(|upgrade| upgrade.kept.is_none());
        let differences = made.map(|upgrade| printable(&upgrade.difference) + "\n");
        let fates = upgrades.iter().map(|upgrade| match &upgrade.kept {
            Some(why) => format!("{} is left alone: {why}.\n", upgrade.title),
            None if terms.dry_run => format!("{} would be upgraded.\n", upgrade.title),
            None => format!("{} is upgraded.\n", upgrade.title),
        });
        let none = upgrades.is_empty().then(|| "There is nothing to upgrade.".into());
        differences.chain(fates).chain(none).collect()
    })
}
