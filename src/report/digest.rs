//! The weekly digest: the week in brief, the deadlines ahead, and every report.

use super::document::Block;
use super::history::Tally;
use super::{Chronicle, Document, Picture, Surroundings, Templates, view};
use crate::config::Config;
use crate::contract::Stop;
use crate::game::intents::Status;
use crate::game::{Game, Remark};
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

/// One published report, as the digest takes it.
pub struct Chapter<'a> {
    pub report: &'a str,
    pub subject: &'a str,
    pub body: &'a str,
    pub document: Document,
}

pub struct Digest {
    pub subject: String,
    pub body: String,
    pub html: String,
    /// Each PNG with the name by which the HTML shows it.
    pub pictures: Vec<(String, Vec<u8>)>,
}

#[derive(Default)]
struct Attachments(RefCell<Vec<(String, Vec<u8>)>>);

impl Surroundings for Attachments {
    fn picture(&self, picture: &Picture) -> Result<Value> {
        let name = format!("board-{}.png", self.0.borrow().len() + 1);
        let shown = json!({ "src": format!("cid:{name}") });
        self.0.borrow_mut().push((name, picture.png()?));
        Ok(shown)
    }
}

/// Each report with its text. The longest are cut to their openings until the rest fit.
fn within_limit<'a>(
    reports: &'a [Chapter<'a>],
    config: &Config,
    readers: usize,
) -> Vec<(&'a Chapter<'a>, Document, String)> {
    let room = MOST_BYTES.min(MOST_BYTES_IN_ALL / readers.max(1));
    let fit = |chapter @ Chapter { document, .. }: &'a Chapter| {
        let lengths = reports.iter().map(|other| other.body.len());
        if lengths.filter(|length| *length <= chapter.body.len()).sum::<usize>() <= room {
            return (chapter, document.clone(), chapter.body.to_owned());
        }
        let opening =
            document.0.iter().filter(|block| matches!(block, Block::Banner { .. } | Block::Summary { .. }));
        let board = document.0.iter().find(|block| matches!(block, Block::Board(_)));
        let text = format!(
            "This report is too long for the digest. For all of it, send \"report {}\" to {}.",
            chapter.report, config.address
        );
        let cut = Document(opening.chain(board).cloned().chain([Block::Prose { text }]).collect());
        let text = cut.text();
        (chapter, cut, text)
    };
    reports.iter().map(fit).collect()
}

pub fn digest(
    templates: &Templates,
    game: &Game,
    config: &Config,
    week: &Chronicle,
    reports: &[Chapter],
    readers: usize,
) -> Result<Digest> {
    let book = game.rulebook()?;
    let announced = week.steps.iter().flat_map(|step| &step.remarks).filter_map(|remark| match remark {
        Remark::Announce { subject, .. } => Some(subject),
        _ => None,
    });
    // Mail readers cut a long message short, so a ruleset must not come before the news.
    let mut reports = within_limit(reports, config, readers);
    reports.sort_by_key(|(_, document, text)| (document.boards().next().is_none(), text.len() > LONG_REPORT));
    let attachments = Attachments::default();
    let described = |(chapter, document, _): &(&Chapter, Document, String)| {
        let report = book.report(chapter.report);
        Ok(json!({
            "name": chapter.report, "title": report.map_or(chapter.subject, |report| &report.title),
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
    Ok(Digest {
        subject: format!("{}: the week to {}", config.name, game.now().format("%Y-%m-%d")),
        body: templates.document("digest.txt", &context)?.text() + &bodies,
        html: templates.render("digest.html", &context)?,
        pictures: attachments.0.take(),
    })
}
