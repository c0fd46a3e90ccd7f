//! One issue of a report: the contract's own sections, in the frame that all reports share.

use super::document::{Block, Document};
use super::history::{self, Tally};
use super::{Ruling, Templates, chance, declared};
use crate::config::Config;
use crate::contract::{Report, Stop};
use crate::game::{Game, Owned, Step};
use crate::words::time::Time;
use anyhow::ensure;
use anyhow::{Context, Result};
use serde::Serialize;
use serde_json::json;

/// What has happened in the time that a report covers.
#[derive(Default)]
pub struct Chronicle {
    pub since: Time,
    pub steps: Vec<Step>,
    pub rulings: Vec<Ruling>,
    /// From the officer.
    pub note: Option<String>,
    /// The entry of the publication that this one revises.
    pub revises: Option<i64>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Issue {
    pub subject: String,
    pub body: String,
    #[serde(skip)]
    pub document: Document,
}

/// Which of some reports has most to do with `acts`: that of their contract, or one that tells of them, or else the first.
pub fn teller_of(game: &Game, reports: &[&Owned<Report>], acts: &[Step]) -> Result<Option<String>> {
    let mut teller =
        reports.iter().find(|report| acts.iter().any(|act| act.contract.as_ref() == Some(&report.by.id)));
    for report in reports {
        if teller.is_none() && !history::steps_of(game, report, acts)?.is_empty() {
            teller = Some(report);
        }
    }
    Ok(teller.or(reports.first()).map(|report| report.name.clone()))
}

pub fn issue(
    templates: &Templates,
    game: &Game,
    config: &Config,
    name: &str,
    chronicle: &Chronicle,
) -> Result<Issue> {
    let book = game.rulebook()?;
    let report = book.report(name).with_context(|| format!("no report is called {name}"))?;
    ensure!(
        report.by.status.authority || report.by.status.suspended.is_none(),
        "{} is suspended",
        report.by.title
    );
    let steps = history::steps_of(game, report, &chronicle.steps)?;
    let events = history::events(game, &steps, &chronicle.rulings)?;
    let data = game.report_data(report).map_err(Stop::into_error)?;
    let context = json!({
        "data": data, "game": config.name, "now": game.now(), "since": chronicle.since, "history": events,
    });
    let Document(mut sections) = match templates.sections(report, context)? {
        Some(sections) => sections,
        None => game.in_the_open(|| declared::sections(game, report)).map_err(Stop::into_error)?,
    };
    let (mut summary, mut ratifying) = (Vec::new(), Vec::new());
    for block in &mut sections {
        match block {
            Block::Summary { text } => summary.push(text.clone()),
            Block::Heading { ratifies, .. } if !report.ratifies => *ratifies = None,
            Block::Heading { text, ratifies: Some(true), .. } => ratifying.push(text.clone()),
            _ => {}
        }
    }
    sections.retain(|block| !matches!(block, Block::Summary { .. }));
    let context = json!({
        "name": report.name, "title": report.title, "office": report.office, "game": config.name,
        "address": config.address, "site": config.site.url(), "now": game.now(), "since": chronicle.since,
        "note": chronicle.note, "revises": chronicle.revises, "summary": summary.join(" "),
        "chance": chance::section(game, report, &steps)?, "ratifies": report.ratifies, "ratifying": ratifying,
        "ratifying_days": game.ratifying_days()?,
        "sections": sections, "history": report.history.then_some(events), "tally": Tally::of(&steps, chronicle.rulings.len()),
    });
    let document =
        if report.draft { Document(sections) } else { templates.document("report.txt", context)? };
    let revision = if chronicle.revises.is_some() { " (revised)" } else { "" };
    let subject =
        format!("[{}] {}, {}{revision}", report.office, report.title, game.now().format("%Y-%m-%d"));
    Ok(Issue { subject, body: document.text(), document })
}
