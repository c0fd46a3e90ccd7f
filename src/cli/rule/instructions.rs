//! The officer's instructions, and what they changed.

use crate::arguments::{Command, Files};
use crate::clerk::Books;
use crate::clerk::desk::{Decision, Instruction, Preview, Teacher};
use crate::clerk::desk::{Deputy, Entered, Terms};
use crate::cli::look::queries;
use crate::cli::{Context, output};
use crate::contract::{Source, bundled};
use crate::game::{Effect, StepKind};
use crate::offices::declared;
use crate::report;
use crate::words::text;
use crate::words::{names::counted, time};
use anyhow::ensure;
use anyhow::{Context as _, Result, bail};
use serde_json::{Value, json};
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
    let (deputy, teacher) = (Deputy::over(&books), Teacher::over(&books));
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
                &Entered { preview: None, ..deputy.obey(instruction, &terms)? },
                &terms,
            );
        }
        _ => {}
    }
    tell(context, &books, &deputy.obey(instruction, &terms)?, &terms)?;
    if is_teachable && !terms.dry_run && !context.json {
        output::remark("To have those words mean that from now on, give the same command with --always.");
    }
    Ok(())
}

fn previewed(Preview { messages_read, changed, sentences }: &Preview) -> String {
    let rows = sentences.iter().map(|one| {
        vec![
            time::spoken(one.time),
            one.from.clone(),
            one.before.clone(),
            one.after.clone(),
            one.text.clone(),
        ]
    });
    let summary = format!(
        "Of the last {}, it would have changed how {} read. Past mail stays as it is.",
        counted(messages_read, "public message"),
        counted(changed, "sentence")
    );
    format!("{summary}\n\n{}", output::table(&["Time", "From", "Was", "Would be", "Text"], rows, ""))
        .trim_end()
        .into()
}

/// Shows what an entry or a ruling did, and everything that it changed.
pub fn tell(context: &Context, books: &Books, entered: &Entered, terms: &Terms) -> Result<()> {
    let Entered { number, steps, changes, preview } = entered;
    let applied =
        steps.iter().find(|step| step.kind == StepKind::Clause).and_then(|clause| clause.actor.as_ref());
    let mut acts = books.read(|| report::described(books.game(), steps, None))?;
    let is_changed = |effect: &&Effect| applied.is_some_and(|name| !effect.key.1.ends_with(name));
    let effects: Vec<Effect> =
        steps.iter().flat_map(|step| &step.effects).filter(is_changed).cloned().collect();
    let differences = report::differences(&effects);
    if let Some(order) = acts.first_mut().filter(|_| applied.is_some() && !context.json) {
        order.effects.clear();
    }
    let mut outcomes = report::changed_acts(changes);
    outcomes.retain(|changed| steps.iter().all(|own| own.id != changed.id));
    let values: Vec<Value> = changes
        .values
        .iter()
        .map(|effect| json!({ "holder": effect.key.1, "name": effect.key.2, "before": effect.old(), "after": effect.new_value() }))
        .collect();
    let mut data = json!({ "entry": number, "dry_run": terms.dry_run, "acts": acts, "outcomes": outcomes, "values": values, "outdated": changes.outdated, "differences": differences });
    if let (Some(preview), Some(fields)) = (preview, data.as_object_mut()) {
        fields.insert("preview".into(), json!(preview));
    }
    context.show(&data, |_| {
        let mut parts = vec![if acts.is_empty() { format!("Ruling {number}.") } else { queries::log(&acts, true) }];
        if !differences.is_empty() {
    parts.push(differences.iter().map(|line| text::wrap(line, "", "    ")).collect::<Vec<_>>().join("\n"));
}
if !outcomes.is_empty() {
            let rows = outcomes.iter().map(|act| {
                let [before, after] = [act.before, act.after].map(|outcome| outcome.map_or("-", |outcome| outcome.name()).to_owned());
                let reason = act.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
                vec![act.id.clone(), act.actor.clone().unwrap_or_default(), before, after, format!("{}{reason}", act.text)]
            });
            parts.push(output::table(&["Act", "By", "Was", "Is", "Text"], rows, ""));
        }
        if !changes.values.is_empty() && applied.is_none() {
            let lines = changes.values.iter().flat_map(report::effect_in_full);
parts.push(lines.map(|line| text::printable(&line)).collect::<Vec<_>>().join("\n"));
        } else if acts.is_empty() {
            parts.push("No present value changes.".into());
        }
        parts.extend(changes.outdated.iter().map(|entry| format!("Report {entry} is now wrong, and will not ratify itself; `nomicd revise {entry}` publishes it anew.")));
        parts.extend(preview.as_ref().map(previewed));
parts.join("\n\n").trim_end().to_owned() + "\n"
    })?;
    if terms.dry_run {
        output::remark("This was a dry run, so nothing has changed.");
    }
    Ok(())
}
