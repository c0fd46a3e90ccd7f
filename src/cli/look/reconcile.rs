//! `nomicd reconcile`.

use crate::arguments::sheet_in;
use crate::clerk::desk::Loader;
use crate::cli::rule::instructions::Disk;
use crate::cli::{Context, output};
use crate::game::{Order, written};
use crate::words::names::counted;
use crate::words::time::{self, Time};
use anyhow::{Context as _, Result};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Lists where a table differs from the game, and changes nothing
#[derive(clap::Args)]
pub struct Reconcile {
    /// Any table that `load` takes
    file: PathBuf,
    /// As the game stood then
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    as_of: Option<Time>,
}

impl Reconcile {
    pub fn run(self, context: &Context) -> Result<()> {
        let (books, Self { file, as_of }) = (context.books()?, self);
        let sheet = sheet_in(&file, &Disk)?;
        let (rows, differences) = books.as_of(as_of, || {
            let statements =
                Loader::over(&books).statements(&sheet).with_context(|| format!("in {}", file.display()))?;
            let (rows, orders): (Vec<usize>, Vec<Order>) = statements.into_iter().unzip();
            Ok((rows, books.game().differences(&orders)?))
        })?;
        let (mut data, mut lines) = (Vec::new(), Vec::new());
        for difference in &differences {
            let row = difference.position.and_then(|position| rows.get(position));
            let mut fields = json!(difference);
            fields
                .as_object_mut()
                .into_iter()
                .for_each(|fields| drop(fields.insert("row".into(), json!(row))));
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
}
