//! `nomicd reconcile`.

use super::reconcile_rules::{self, RuleDifference};
use crate::arguments::Files;
use crate::clerk::desk::{Loader, Sifter};
use crate::cli::rule::instructions::Disk;
use crate::cli::{Context, output};
use crate::game::{Order, written};
use crate::offices::reports::{self, Records, Remark, Use};
use crate::offices::tables;
use crate::words::names::counted;
use crate::words::text;
use crate::words::time::{self, Time};
use anyhow::{Context as _, Result};
use serde_json::{Value, json};
use std::path::PathBuf;

/// Lists where a table, a report or a ruleset differs from the game, and changes nothing
#[derive(clap::Args)]
pub struct Reconcile {
    /// Any table or report that `load` takes, or a ruleset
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
        let records = match Records::of(&bytes) {
            Err(_) | Ok(Records::Report(_)) if tables::is_ruleset(&bytes) => {
                let rules = tables::rules(&bytes).with_context(place)?;
                let differences =
                    books.as_of(as_of, || reconcile_rules::differences(books.game(), &rules))?;
                return context.show(&differences, |_| of_rules(&differences, rules.len()));
            }
            records => records.with_context(place)?,
        };
        let (loader, sifter) = (Loader::over(&books), Sifter::over(&books));
        let compare = || match &records {
            Records::Sheet(sheet, spare) => {
                let account = loader.account_of_spare(sheet, spare)?;
                let mut statements = loader.statements(sheet).with_context(place)?;
                statements.extend(account.statements.iter().map(|it| (it.line, it.order.clone())));
                let (rows, orders): (Vec<usize>, Vec<Order>) = statements.into_iter().unzip();
                Ok((rows, books.game().differences(&orders)?, account))
            }
            Records::Report(layout) => {
                let mut account = reports::read(layout, books.game(), None, Use::Load)?;
                let statements = account.all();
                let differences =
                    sifter.differences(&statements)?.into_iter().map(|(_, difference)| difference).collect();
                account.derived.clear();
                sifter.back_at(None, || sifter.sift(&mut account))?;
                account.check_useful(&file.display().to_string())?;
                Ok((statements.iter().map(|statement| statement.line).collect(), differences, account))
            }
        };
        let (rows, differences, account) =
            books.rehearse(|| books.as_of(Some(as_of.map_or_else(|| books.clock(), Ok)?), compare))?;
        let is_report = matches!(records, Records::Report(_));
        let (noun, title) =
            if is_report { ("report", ["Line", "Report"]) } else { ("table", ["Row", "Table"]) };
        let sections = [("Warnings", &account.warnings), ("Not compared", &account.left_out)];
        sections
            .iter()
            .filter_map(|(heading, remarks)| Remark::section(heading, remarks))
            .for_each(|section| output::remark(section + "\n"));
        let (mut data, mut lines) = (Vec::new(), Vec::new());
        for difference in &differences {
            let row = difference.position.and_then(|position| rows.get(position)).filter(|row| **row > 0);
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
        let agreement = format!("The {noun} agrees with the game, in {}.", counted(rows.len(), "value"));
        context.show(&Value::from(data), |_| {
            output::table(&[title[0], "Of", "What", title[1], "Game"], lines, &agreement)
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
