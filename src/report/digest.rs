//! The weekly digest: the week in brief, the deadlines ahead, and every report.

use super::document::Block;
use super::history::Tally;
use super::{Chronicle, Document, Picture, Surroundings, Templates, view};
use crate::config::Config;
use crate::contract::Stop;
use crate::game::intents::Status;
use crate::game::{Game, Remark};
use crate::post::Draft;
use crate::post::draft::Image;
use crate::store::publications::Published;
use crate::words::time::{self, Time, WEEK};
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use std::cell::RefCell;

const LONG_REPORT: usize = 8000;
/// The most text of reports in one digest. With its HTML, much more would pass the 10 MB that mail servers take.
const MOST_BYTES: usize = 1_000_000;
/// The same in all readers' copies together. Without it, the week's mail would grow as players times subscribers.
const MOST_BYTES_IN_ALL: usize = 120_000_000;

#[derive(Debug, Serialize)]
pub struct Deadline {
    time: Time,
    what: String,
    /// The holders that it is about.
    about: Vec<String>,
    intent: Option<u64>,
}

/// The duties, timers and intents' windows of the next fortnight, the soonest first.
pub fn deadlines(game: &Game) -> Result<Vec<Deadline>> {
    let mut deadlines: Vec<Deadline> = Vec::new();
    for (time, what, holder) in game.agenda()? {
        match deadlines.last_mut().filter(|last| last.time == time && last.what == what) {
            Some(last) => last.about.extend(holder),
            None => {
                deadlines.push(Deadline { time, what, about: holder.into_iter().collect(), intent: None })
            }
        }
    }
    for intent in game.intents(true).map_err(Stop::into_error)? {
        let is_waiting = intent.status == Status::Pending && intent.opens > game.now();
        let (time, change) =
            if is_waiting { (intent.opens, "ends its wait") } else { (intent.closes, "expires") };
        let what =
            format!("{}'s intent to {} {change}", intent.by, crate::words::text::shorten(&intent.text, 80));
        deadlines.push(Deadline { time, what, about: Vec::new(), intent: Some(intent.number) });
    }
    deadlines.retain(|deadline| deadline.time <= time::after(game.now(), 2 * WEEK));
    deadlines.sort_by_key(|deadline| deadline.time);
    Ok(deadlines)
}

/// The pictures that go with the mail.
#[derive(Default)]
struct Attachments(RefCell<Vec<Image>>);

impl Surroundings for Attachments {
    fn picture(&self, picture: &Picture) -> Result<Value> {
        let name = format!("board-{}.png", self.0.borrow().len() + 1);
        let shown = json!({ "src": format!("cid:{name}") });
        self.0.borrow_mut().push(Image { name, png: picture.png()? });
        Ok(shown)
    }
}

/// Each report with its text. The longest are cut to their openings until the rest fit.
fn within_limit<'a>(
    reports: &[(&'a Published, Document)],
    config: &Config,
    readers: usize,
) -> Vec<(&'a Published, Document, String)> {
    let room = MOST_BYTES.min(MOST_BYTES_IN_ALL / readers.max(1));
    let fit = |(published, document): &(&'a Published, Document)| {
        let lengths = reports.iter().map(|(other, _)| other.body.len());
        if lengths.filter(|length| *length <= published.body.len()).sum::<usize>() <= room {
            return (*published, document.clone(), published.body.clone());
        }
        let opening =
            document.0.iter().filter(|block| matches!(block, Block::Banner { .. } | Block::Summary { .. }));
        let board = document.0.iter().find(|block| matches!(block, Block::Board(_)));
        let text = format!(
            "This report is too long for the digest. For all of it, send \"report {}\" to {}.",
            published.report, config.address
        );
        let cut = Document(opening.chain(board).cloned().chain([Block::Prose { text }]).collect());
        let text = cut.text();
        (*published, cut, text)
    };
    reports.iter().map(fit).collect()
}

pub fn digest(
    templates: &Templates,
    game: &Game,
    config: &Config,
    week: &Chronicle,
    reports: &[(&Published, Document)],
    readers: usize,
) -> Result<Draft> {
    let book = game.rulebook()?;
    let announced = week.steps.iter().flat_map(|step| &step.remarks).filter_map(|remark| match remark {
        Remark::Announce { subject, .. } => Some(subject),
        _ => None,
    });
    // Mail readers cut a long message short, so a ruleset must not come before the news.
    let mut reports = within_limit(reports, config, readers);
    reports.sort_by_key(|(_, document, text)| (document.boards().next().is_none(), text.len() > LONG_REPORT));
    let attachments = Attachments::default();
    let described = |(published, document, _): &(&Published, Document, String)| {
        let report = book.report(&published.report);
        Ok(json!({
            "name": published.report, "title": report.map_or(&published.subject, |report| &report.title),
            "office": report.map(|report| &report.office), "summary": document.summary(),
            "blocks": view(document, "", &attachments)?,
        }))
    };
    let context = json!({
        "game": config.name, "address": config.address, "now": game.now(), "since": week.since,
        "tally": Tally::of(&week.steps, week.rulings.len()), "announcements": announced.collect::<Vec<_>>(),
        "deadlines": deadlines(game)?, "reports": reports.iter().map(described).collect::<Result<Value>>()?,
        "site": config.site.url(),
    });
    let bodies: String = reports.iter().map(|(.., text)| format!("\n\n{text}")).collect();
    Ok(Draft {
        subject: format!("{}: the week to {}", config.name, game.now().format("%Y-%m-%d")),
        body: templates.document("digest.txt", &context)?.text() + &bodies,
        html: Some(templates.render("digest.html", &context)?),
        images: attachments.0.take(),
        ..Draft::default()
    })
}
