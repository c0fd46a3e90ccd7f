//! The officer's rulings.

use super::{Context, output, queries};
use crate::clerk::Books;
use crate::clerk::desk::{Decision, Entered, Rulings, Terms, Written};
use crate::game::Judge;
use crate::report::{self, Ruling};
use crate::store::journal;
use crate::words::text;
use crate::words::time::{self, Time};
use anyhow::{Context as _, Result, bail, ensure};
use serde_json::{Value, json};
use std::path::{Path, PathBuf};

#[derive(clap::Subcommand)]
pub(super) enum Command {
    /// Rules that acts did nothing, and replays history from there
    Void(Acts),
    /// Rules that an act meant TEXT, and replays history from there
    Restate {
        /// An id from `log`
        act: String,
        text: String,
        #[command(flatten)]
        terms: Terms,
    },
    /// Rules that held sentences were no acts
    Dismiss(Acts),
    /// Rules that held acts work; you then enter their effects with grant, revoke and set
    Accept(Acts),
    /// Rules that messages in doubt are from whom they say
    Admit(Acts),
    /// Adds an act that was overlooked in a message
    Add {
        /// Its Message-ID, or the id of one of its acts
        message: String,
        text: String,
        #[command(flatten)]
        terms: Terms,
    },
    /// Moves a late message to its true time
    Move {
        /// Its Message-ID, or the id of one of its acts
        message: String,
        /// [default: its stamp]
        #[arg(value_name = "TIME", value_parser = time::parse)]
        to: Option<Time>,
        #[command(flatten)]
        terms: Terms,
    },
    /// Takes rulings back, ratifications included
    Undo {
        #[arg(required = true, value_name = "RULING")]
        rulings: Vec<i64>,
        #[command(flatten)]
        terms: Terms,
    },
    /// Makes one ruling of a file of decisions, one to a line: "void 12.1", "restate 14.2 TEXT"
    Rule {
        file: PathBuf,
        #[command(flatten)]
        terms: Terms,
    },
    /// Lists your rulings, oldest first
    #[command(name = "rulings")]
    List {
        /// The daemon's own too: ratifications, confirmations and second copies
        #[arg(long)]
        all: bool,
    },
}

#[derive(clap::Args)]
pub(super) struct Acts {
    /// An id from `log`, or the number before its dot for all of a message's acts
    #[arg(required = true, value_name = "ACT")]
    acts: Vec<String>,
    #[command(flatten)]
    terms: Terms,
}

impl Command {
    pub fn run(self, context: &Context) -> Result<()> {
        let books = context.books()?;
        let each = |Acts { acts, terms }, decide: fn(String) -> Decision| {
            (acts.into_iter().map(decide).collect(), terms)
        };
        let (decisions, terms): (Vec<Decision>, Terms) = match self {
            Self::Void(acts) => each(acts, Decision::Void),
            Self::Dismiss(acts) => each(acts, Decision::Dismiss),
            Self::Accept(acts) => each(acts, Decision::Accept),
            Self::Admit(acts) => each(acts, Decision::Admit),
            Self::Restate { act, text, terms } => (vec![Decision::Restate { act, text }], terms),
            Self::Add { message, text, terms } => (vec![Decision::Add { message, text }], terms),
            Self::Move { message, to, terms } => (vec![Decision::Move { message, to }], terms),
            Self::Undo { rulings, terms } => (rulings.into_iter().map(Decision::Undo).collect(), terms),
            Self::Rule { file, terms } => {
                let written = written_in(&file).with_context(|| format!("in {}", file.display()))?;
                (written.decisions, Terms { why: terms.why.or(written.why), ..terms })
            }
            Self::List { all } => return list(context, &books, all),
        };
        tell(context, &books, &Rulings::over(&books).rule(&decisions, &terms)?, &terms)
    }
}

fn written_in(file: &Path) -> Result<Written> {
    let bytes = std::fs::read(file)?;
    let text = crate::mail::charset::decode(&bytes, None);
    let written = Written::parse(text.trim_start_matches('\u{feff}'), None)?;
    if let Some(line) = written.stray_lines.first() {
        bail!(
            "line {line} does not start with void, restate, dismiss, accept, admit, add, move, undo, why or #"
        );
    }
    ensure!(!written.decisions.is_empty(), "there is no decision");
    Ok(written)
}

fn list(context: &Context, books: &Books, all: bool) -> Result<()> {
    let mut rulings = Vec::new();
    for ruling in books.read(|| journal::rulings(books.store(), Time::default(), books.game().now()))? {
        let Ruling { text, why, by, .. } = &ruling;
        if *by == Judge::Clerk && !all {
            continue;
        }
        let undone = journal::is_undone(books.store(), ruling.number)?;
        let state = if undone { " (undone)" } else { "" };
        let row = vec![
            ruling.number.to_string(),
            time::spoken(ruling.time),
            format!("{text}{state}"),
            why.clone().unwrap_or_default(),
        ];
        rulings.push((json!({ "number": ruling.number, "time": ruling.time, "by": by, "text": text, "why": why, "undone": undone }), row));
    }
    let (data, rows): (Vec<Value>, Vec<_>) = rulings.into_iter().unzip();
    context.show(&data, |_| output::table(&["#", "Time", "Ruling", "Why"], rows, "There are no rulings."))
}

/// Shows what an entry or a ruling did, and everything that it changed.
pub(super) fn tell(context: &Context, books: &Books, entered: &Entered, terms: &Terms) -> Result<()> {
    let Entered { number, steps, changes } = entered;
    let acts = books.read(|| report::described(books.game(), steps, None))?;
    let mut outcomes = report::changed_acts(changes);
    outcomes.retain(|changed| steps.iter().all(|own| own.id != changed.id));
    let values: Vec<Value> = changes
        .values
        .iter()
        .map(|effect| json!({ "holder": effect.key.1, "name": effect.key.2, "before": effect.old(), "after": effect.new_value() }))
        .collect();
    let data = json!({ "entry": number, "dry_run": terms.dry_run, "acts": acts, "outcomes": outcomes, "values": values, "outdated": changes.outdated });
    context.show(&data, |_| {
        let mut parts = vec![if acts.is_empty() { format!("Ruling {number}.") } else { queries::log(&acts, true) }];
        if !outcomes.is_empty() {
            let rows = outcomes.iter().map(|act| {
                let [before, after] = [act.before, act.after].map(|outcome| outcome.map_or("-", |outcome| outcome.name()).to_owned());
                let reason = act.reason.as_ref().map(|reason| format!(" ({reason})")).unwrap_or_default();
                vec![act.id.clone(), act.actor.clone().unwrap_or_default(), before, after, format!("{}{reason}", act.text)]
            });
            parts.push(output::table(&["Act", "By", "Was", "Is", "Text"], rows, ""));
        }
        if !changes.values.is_empty() {
            parts.push(changes.values.iter().map(|effect| text::printable(&report::effect_line(effect)) + "\n").collect::<String>().trim_end().into());
        } else if acts.is_empty() {
            parts.push("No present value changes.".into());
        }
        parts.extend(changes.outdated.iter().map(|entry| format!("Report {entry} is now wrong, and will not ratify itself; `nomicd revise {entry}` publishes it anew.")));
        parts.join("\n\n")
    })?;
    if terms.dry_run {
        output::remark("This was a dry run, so nothing has changed.");
    }
    Ok(())
}
