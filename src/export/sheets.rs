//! The tables as CSV for spreadsheets.

use crate::clerk::Books;
use crate::game::{Game, Key, Step};
use crate::game::{Records, Space, StepKind, shown, written};
use crate::report;
use crate::words::time;
use anyhow::Result;
use serde_json::Value;
use std::fs::File;
use std::io::Write;
use std::path::Path;

pub fn write_state(books: &Books, folder: &Path, is_shown: impl Fn(&Key) -> bool) -> Result<()> {
    let book = books.game().rulebook()?;
    let mut assets = sheet(&folder.join("assets.csv"), &["owner", "asset", "count"])?;
    for (key, count) in books.store().of_space(Space::Asset)? {
        assets.write_record([text(&key.1), text(&key.2), count.to_string()])?;
    }
    let mut switches = sheet(&folder.join("switches.csv"), &["holder", "switch", "value"])?;
    for (key, value) in books.store().of_space(Space::Switch)? {
        if is_shown(&key) && book.switches_named(&key.2).iter().any(|switch| !switch.internal) {
            let cell = if let Value::Number(number) = shown(&value) {
                number.to_string()
            } else {
                text(&written(&value))
            };
            switches.write_record([text(&key.1), text(&key.2), cell])?;
        }
    }
    Ok([assets, switches].iter_mut().try_for_each(csv::Writer::flush)?)
}

pub struct Log(csv::Writer<File>);

impl Log {
    pub fn new(folder: &Path) -> Result<Self> {
        sheet(&folder.join("log.csv"), &["act", "time", "actor", "text", "outcome", "reason", "effects"])
            .map(Self)
    }

    pub fn add(&mut self, game: &Game, step: &Step) -> Result<()> {
        for act in report::described(game, std::slice::from_ref(step), step.actor.as_deref())? {
            if act.kind != StepKind::Record && (act.kind != StepKind::Duty || !act.effects.is_empty()) {
                let [actor, reason] = [act.actor, act.reason].map(|cell| text(&cell.unwrap_or_default()));
                let (outcome, effects) = (act.outcome.name().into(), text(&act.effects.join("\n")));
                self.0.write_record([
                    text(&act.id),
                    time::spoken(act.time),
                    actor,
                    text(&act.text),
                    outcome,
                    reason,
                    effects,
                ])?;
            }
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<()> {
        Ok(self.0.flush()?)
    }
}

fn sheet(path: &Path, header: &[&str]) -> Result<csv::Writer<File>> {
    let mut file = File::create(path)?;
    // Without this mark, Excel takes the file for the local code page.
    file.write_all("\u{feff}".as_bytes())?;
    let mut writer = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer(file);
    writer.write_record(header)?;
    Ok(writer)
}

/// An apostrophe keeps a spreadsheet from taking text for a formula, a number or a date.
fn text(cell: &str) -> String {
    let is_formula =
        cell.trim_start().starts_with(['=', '+', '-', '@', '\'']) || cell.starts_with(['\t', '\r']);
    let is_figure = cell.starts_with(|c: char| c.is_ascii_digit())
        && cell.chars().all(|c| c.is_ascii_digit() || ".,/-:eE% ".contains(c));
    if is_formula || is_figure { format!("'{cell}") } else { cell.into() }
}

#[test]
fn only_what_a_spreadsheet_would_reinterpret_is_marked() {
    let cells = ["=1+1", " @SUM(A1)", "12.10", "1e5", "Ada", "3 Coins", "(50, 51)"].map(text);
    assert_eq!(cells, ["'=1+1", "' @SUM(A1)", "'12.10", "'1e5", "Ada", "3 Coins", "(50, 51)"]);
}
