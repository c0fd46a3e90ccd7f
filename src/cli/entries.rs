//! The officer's entries.

use super::{Context, rulings};
use crate::clerk::Command;
use crate::clerk::books::CodeShelf;
use crate::clerk::desk::{Desk, Terms};
use crate::contract::{Source, bundled, office};
use crate::game::Order;
use anyhow::{Result, bail};
use std::path::Path;

#[derive(clap::Subcommand)]
pub(super) enum Entries {
    #[command(flatten)]
    Command(Command),
    /// Starts a bundled contract by name, or by path one in a folder or an office in a .toml file
    Install {
        contract: String,
        /// Its first party
        #[arg(long, value_name = "NAME")]
        founder: Option<String>,
        /// Without the rules' authority, as when its own parties adopt code
        #[arg(long)]
        confined: bool,
        #[command(flatten)]
        terms: Terms,
    },
}

impl Entries {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        match self {
            Self::Command(command) => {
                let (order, terms) = command.into_order();
                rulings::tell(context, &books, &Desk::over(&books).order(&terms, || Ok(vec![order]))?, &terms)
            }
            Self::Install { contract, founder, confined, terms } => {
                let source = source_of(&contract)?;
                let entered = Desk::over(&books).order(&terms, || {
                    Ok(vec![Order::Install {
                        digest: CodeShelf::over(&books).keep_code(source)?,
                        founder,
                        confined,
                    }])
                })?;
                rulings::tell(context, &books, &entered, &terms)
            }
        }
    }
}

/// A bare name is a bundled contract's if there is one; anything else is a folder.
pub(super) fn source_of(contract: &str) -> Result<Source> {
    match bundled::contract(contract).or(office::bundled(contract)?) {
        Some(source) => Ok(source),
        None if contract.ends_with(".toml") => office::from_file(Path::new(contract)),
        None if contract.contains('/') || Path::new(contract).exists() => {
            Source::from_folder(Path::new(contract))
        }
        None => bail!(
            "{contract} is neither a folder nor a bundled contract; those are {}",
            bundled::contract_ids().join(", ")
        ),
    }
}
