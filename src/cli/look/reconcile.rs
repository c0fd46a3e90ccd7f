//! `nomicd reconcile`.

use super::reconcile_rules::{self, RuleDifference};
use crate::arguments::Files;
use crate::clerk::desk::Loader;
use crate::cli::rule::instructions::Disk;
use crate::cli::{Context, output};
use crate::game::{Order, written};
use crate::offices::tables;
use crate::words::names::counted;
use crate::words::text;
use crate::words::time::{self, Time};
use anyhow::{Context as _, Result};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Lists where a table or a ruleset differs from the game, and changes nothing
#[derive(clap::Args)]
pub struct Reconcile {
    /// Any table that `load` takes, or a ruleset
    file: PathBuf,
    /// As the game stood then
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    as_of: Option<Time>,
}

impl Reconcile {
    pub fn run(self, context: &Context) -> Result<()> {
        let (books, Self { file, as_of }) = (context.books()?, self);
        let bytes = Disk.read(&file)?;
        let place = || format!("in {}", file.display());
        let sheet = match tables::sheet(&bytes) {
            Err(_)
                if tables::rules(&bytes).is_ok() || matches!(tables::ruleset_layout(&bytes), Ok(Some(_))) =>
            {
                let rules = tables::rules(&bytes).with_context(place)?;
                let differences =
                    books.as_of(as_of, || reconcile_rules::differences(books.game(), &rules))?;
                return context.show(&differences, |_| of_rules(&differences, rules.len()));
            }
            sheet => sheet.with_context(place)?,
        };
        let (rows, differences) = books.as_of(as_of, || {
            let statements = Loader::over(&books).statements(&sheet).with_context(place)?;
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

fn of_rules(differences: &[RuleDifference], count: usize) -> String {
    if differences.is_empty() {
        return format!("The file agrees with the game, in {}.\n", counted(count, "rule"));
    }
    let lines = differences.iter().flat_map(|one| {
        one.words
            .iter()
            .map(|words| text::wrap(&format!("{}, {}: {words}", one.holder, one.name), "", "    "))
    });
    format!(
        "The game has [-these words-] where the file has {{+these+}}.\n\n{}\n",
        lines.collect::<Vec<_>>().join("\n")
    )
}
