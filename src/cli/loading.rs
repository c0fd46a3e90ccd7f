//! `nomicd load` and `nomicd reconcile`: the officer's own tables, entered or compared.

use super::{Context, output, rulings};
use crate::clerk::Books;
use crate::clerk::desk::{Loader, Terms};
use crate::game::{Order, written};
use crate::tables::{self, Sheet};
use crate::words::names::counted;
use crate::words::time::{self, Time};
use anyhow::{Context as _, Result};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub(super) enum Loading {
    /// Enters tables of balances, switches, players, open intents or next numbers: all of them, or nothing
    Load {
        /// CSV or TSV. Its header says what it holds: "owner, asset, count" for balances
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
        #[command(flatten)]
        terms: Terms,
    },
    /// Lists where a table differs from the game, and changes nothing
    Reconcile {
        /// Any table that `load` takes
        file: PathBuf,
        /// As the game stood then
        #[arg(long, value_name = "TIME", value_parser = time::parse)]
        as_of: Option<Time>,
    },
}

impl Loading {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        match self {
            Self::Load { files, terms } => load(context, &books, &files, &terms),
            Self::Reconcile { file, as_of } => reconcile(context, &books, &file, as_of),
        }
    }
}

fn read(path: &Path) -> Result<Sheet> {
    let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
    tables::sheet(&bytes).with_context(|| format!("in {}", path.display()))
}

fn load(context: &Context, books: &Books, files: &[PathBuf], terms: &Terms) -> Result<()> {
    let sheets = files.iter().map(|path| Ok((path.display().to_string(), read(path)?)));
    rulings::tell(context, books, &Loader::over(books).load(sheets.collect::<Result<_>>()?, terms)?, terms)
}

fn reconcile(context: &Context, books: &Books, path: &Path, as_of: Option<Time>) -> Result<()> {
    let sheet = read(path)?;
    let (rows, differences) = books.as_of(as_of, || {
        let statements =
            Loader::over(books).statements(&sheet).with_context(|| format!("in {}", path.display()))?;
        let (rows, orders): (Vec<usize>, Vec<Order>) = statements.into_iter().unzip();
        Ok((rows, books.game().differences(&orders)?))
    })?;
    let (mut data, mut lines) = (Vec::new(), Vec::new());
    for difference in &differences {
        let row = difference.position.and_then(|position| rows.get(position));
        let mut fields = json!(difference);
        fields.as_object_mut().into_iter().for_each(|fields| drop(fields.insert("row".into(), json!(row))));
        data.push(fields);
        let row = row.map_or("-".into(), usize::to_string);
        let (holder, name) = (difference.holder.clone(), difference.name.clone());
        lines.push(vec![row, holder, name, written(&difference.table), difference.in_game()]);
    }
    let agreement = format!("The table agrees with the game, in {}.", counted(rows.len(), "value"));
    context.show(&Value::from(data), |_| {
        output::table(&["Row", "Of", "What", "Table", "Game"], lines, &agreement)
    })
}
