//! The officer's instructions, from the command line.

use super::outcome::{previewed, tell};
use crate::arguments::{Command, Files};
use crate::clerk::desk::{Decision, Entered, Instruction, Secretary, Teacher};
use crate::cli::{Context, output};
use crate::contract::{Source, bundled};
use crate::offices::declared;
use anyhow::{Context as _, Result, bail, ensure};
use std::io::{self, IsTerminal, Read};
use std::path::Path;

pub struct Disk;

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let bytes = if path == "-" { io::stdin().lock().bytes().collect() } else { std::fs::read(path) };
        bytes.with_context(|| format!("cannot read {}", path.display()))
    }

    /// A bare name is a bundled contract's if there is one; anything else is a folder.
    fn contract(&self, contract: &str) -> Result<Source> {
        match bundled::contract(contract).or(declared::bundled(contract)?) {
            Some(source) => Ok(source),
            None if contract.ends_with(".toml") => declared::from_file(Path::new(contract)),
            None if contract.contains('/') || Path::new(contract).exists() => {
                Source::from_folder(Path::new(contract))
            }
            None => bail!(
                "{contract} is neither a folder nor a bundled contract; those are {}",
                bundled::contract_ids().join(", ")
            ),
        }
    }
}

pub fn obey(context: &Context, command: Command) -> Result<()> {
    let books = context.books()?;
    let (instruction, terms) = command.instruction(&Disk)?;
    if let Instruction::Load(files) = instruction {
        return super::load::load(context, &books, files, &terms);
    }
    let (secretary, teacher) = (Secretary::over(&books), Teacher::over(&books));
    let mut is_teachable = false;
    match &instruction {
        Instruction::Rule(decisions) if let [Decision::Restate { act, text }] = decisions.as_slice() => {
            is_teachable = books.read(|| Ok(teacher.teaching_of(act, text).is_ok()))?
        }
        Instruction::Teach(teaching) if !terms.dry_run && !context.json && io::stdin().is_terminal() => {
            eprint!("{}\n\nTeach it? [y/N] ", previewed(&teacher.preview(teaching)?));
            ensure!(
                io::stdin()
                    .lines()
                    .next()
                    .transpose()?
                    .is_some_and(|answer| answer.to_lowercase().starts_with('y')),
                "nothing is taught"
            );
            return tell(
                context,
                &books,
                &Entered { preview: None, ..secretary.obey(instruction, &terms)? },
                &terms,
            );
        }
        _ => {}
    }
    tell(context, &books, &secretary.obey(instruction, &terms)?, &terms)?;
    if is_teachable && !terms.dry_run && !context.json {
        output::remark("To have those words mean that from now on, give the same command with --always.");
    }
    Ok(())
}
