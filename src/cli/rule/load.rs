//! Shows what `load` and `init --from` made of each file.

use super::outcome::tell;
use crate::clerk::Books;
use crate::clerk::desk::{Loader, Source, Terms};
use crate::cli::{Context, output};
use crate::game::{Opening, Order, Standing};
use crate::offices::reports::{Account, Records, Remark};
use crate::words::names::{counted, listed};
use crate::words::text;
use anyhow::Result;

pub fn load(context: &Context, books: &Books, files: Vec<(String, Records)>, terms: &Terms) -> Result<()> {
    let (entered, sources) = Loader::over(books).load(files, terms)?;
    if context.json || sources.iter().all(|source| !source.is_report) {
        tell(context, books, &entered, terms)?;
        for text in accounts(books, &sources)? {
            output::remark(text);
        }
        return Ok(());
    }
    output::print(accounts(books, &sources)?.join("\n\n"))?;
    output::remark(match terms.dry_run {
        true => "\nThis was a dry run, so nothing has changed.".into(),
        false => format!("\nThis is entry {0}, and `nomicd void {0}` takes it back.", entered.number),
    });
    Ok(())
}

/// For each file, what was understood and what was not. A table that was used whole needs no word.
pub fn accounts(books: &Books, sources: &[Source]) -> Result<Vec<String>> {
    let book = books.read(|| books.game().rulebook())?;
    let account = |Source { name, is_report, account }: &Source| {
        let report = account.report.as_ref().and_then(|name| book.report(name));
        let whose = report.map_or("a report".into(), |report| format!("the {}'s report", report.office));
        let date = account.date.map_or(", with no date".into(), |date| format!(" as of {date}"));
        let opening =
            if *is_report { format!("{name} is read as {whose}{date}.") } else { format!("In {name}:") };
        let sections = [
            Remark::section("Understood", &account.understood),
            is_report.then(|| values(account)).flatten(),
            Remark::section("Left out", &account.left_out),
            Remark::section(
                "Warnings (where a total differs from the rows, the rows win)",
                &account.warnings,
            ),
        ];
        let sections: Vec<String> = sections.into_iter().flatten().collect();
        (!sections.is_empty()).then(|| format!("{opening}\n\n{}", sections.join("\n\n")))
    };
    Ok(sources.iter().filter_map(account).collect())
}

/// A line for each holder, to check against the report.
fn values(account: &Account) -> Option<String> {
    let mut holders: Vec<(&str, Vec<String>)> = Vec::new();
    for statement in &account.statements {
        let words = match &statement.order {
            Order::Open(Opening::Entrant(entrant)) => {
                let role = entrant
                    .standing
                    .filter(|standing| statement.is_new || *standing != Standing::Former)
                    .map(|standing| match standing {
                        Standing::Former => "no player",
                        Standing::Contract => "a contract",
                        Standing::Active | Standing::Inactive => "a player",
                    });
                let aliases = (!entrant.aliases.is_empty())
                    .then(|| format!("also called {}", listed(&entrant.aliases, "or")));
                role.map(String::from).into_iter().chain(aliases).chain(entrant.addresses.clone()).collect()
            }
            Order::Open(Opening::Member { class, .. }) if statement.is_new => vec![format!("a new {class}")],
            Order::Open(Opening::Balance { count: 0, .. }) if statement.line > 0 => Vec::new(),
            Order::Open(Opening::Balance { asset, count, .. })
                if asset.ends_with(|c: char| c.is_ascii_digit()) =>
            {
                vec![format!("{count} of {asset}")]
            }
            Order::Open(Opening::Balance { asset, count, .. }) => vec![counted(count, asset)],
            Order::Set { switch, value, .. } => {
                vec![format!("{switch} {}", value.trim_end_matches("T00:00:00Z"))]
            }
            _ => continue,
        };
        let holder = statement.subject().0;
        match holders.iter_mut().find(|(name, _)| *name == holder) {
            Some((_, all)) => all.extend(words),
            None => holders.push((holder, words)),
        }
    }
    let line = |(holder, words): &(&str, Vec<String>)| {
        Remark::at(
            0,
            text::one_line(&format!(
                "{holder}: {}",
                if words.is_empty() { "nothing".into() } else { words.join("; ") }
            )),
        )
    };
    Remark::section("Loaded", &holders.iter().map(line).collect::<Vec<_>>())
}
