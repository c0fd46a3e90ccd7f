//! The two weekly mails. Both open with the week in brief; the digest then has every report, and the other only what ratifies.

use super::document::Block;
use super::history::Tally;
use super::kinds::Kinds;
use super::{Chronicle, Document, Picture, Surroundings, Templates, record, view, week};
use crate::config::{Config, Forum};
use crate::contract::Stop;
use crate::game::intents::Status;
use crate::game::{Game, Remark};
use crate::words::time::{self, Time, WEEK};
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use std::cell::RefCell;

/// Of the times in the deadlines, and of the things due at each.
const MOST_TIMES: usize = 12;
const MOST_DUE: usize = 8;
/// Of something that is to be decided.
const LONGEST_TEXT: usize = 280;
/// A list that takes less has no room for a picture beside the text.
const KB_FOR_PICTURES: u32 = 100;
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
        let (png, mut all) = (picture.png()?, self.0.borrow_mut());
        let place = all.iter().position(|(_, known)| *known == png).unwrap_or(all.len());
        let name = format!("board-{}.png", place + 1);
        if place == all.len() {
            all.push((name.clone(), png));
        }
        Ok(json!({ "src": format!("cid:{name}") }))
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
            let told = without_rulings(document);
            let text = if told == *document { chapter.body.to_owned() } else { told.text() };
            return (chapter, told, text);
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

/// The digest's opening has told them.
fn without_rulings(document: &Document) -> Document {
    let mut document = document.clone();
    for block in &mut document.0 {
        if let Block::History { events } = block {
            events.retain(|event| !event.id.starts_with("ruling "));
        }
    }
    document
}

/// The deadlines in words, by their times, but for those of `told` holders.
fn ahead(deadlines: &[Deadline], told: &[&str]) -> Vec<(Time, String)> {
    let some = |items: &[String], joint: &str| match items.split_at_checked(MOST_DUE) {
        Some((first, rest @ [_, ..])) => format!("{}{joint}and {} more", first.join(joint), rest.len()),
        _ => items.join(joint),
    };
    let worded = |Deadline { what, about, .. }: &Deadline| {
        let what = what.trim_end_matches('.');
        let untold: Vec<String> =
            about.iter().filter(|name| !told.contains(&name.as_str())).cloned().collect();
        match untold.as_slice() {
            [] => about.is_empty().then(|| what.to_owned()),
            untold => Some(format!("{what} ({})", some(untold, ", "))),
        }
    };
    let at_once = |due: &[Deadline]| {
        let all: Vec<String> = due.iter().filter_map(worded).collect();
        Some((due.first()?.time, some(&all, ". "))).filter(|_| !all.is_empty())
    };
    deadlines.chunk_by(|one, next| one.time == next.time).filter_map(at_once).take(MOST_TIMES).collect()
}

/// Writes the mails of one week.
pub struct Edition<'a> {
    pub templates: &'a Templates,
    pub game: &'a Game,
    pub config: &'a Config,
    pub chronicle: Chronicle,
    pub reports: &'a [Chapter<'a>],
}

impl Edition<'_> {
    /// For subscribers.
    pub fn digest(&self, readers: usize) -> Result<Digest> {
        // Mail readers cut a long message short, so a ruleset must not come before the news.
        let mut reports = within_limit(self.reports, self.config, readers);
        reports.sort_by_key(|(_, document, text)| {
            (document.boards().next().is_none(), text.len() > LONG_REPORT)
        });
        let attachments = Attachments::default();
        let described = |(chapter, document, _): &(&Chapter, Document, String)| {
            Ok(merged(self.described(chapter)?, json!({ "blocks": view(document, "", &attachments)? })))
        };
        let own =
            json!({ "reports": reports.iter().map(described).collect::<Result<Value>>()?, "notes": [] });
        let mut digest = self.written("digest", own, Some(attachments))?;
        digest.body.extend(reports.iter().map(|(.., text)| format!("\n\n{text}")));
        Ok(digest)
    }

    /// For the players, in place of the reports. `notes` are the officer's.
    pub fn weekly(&self, notes: &[String]) -> Result<Digest> {
        let (book, mut stated) = (self.game.rulebook()?, Vec::new());
        for chapter in
            self.reports.iter().filter(|it| book.report(it.report).is_some_and(|report| report.ratifies))
        {
            stated
                .push(merged(self.described(chapter)?, json!({ "lines": record::lines(&chapter.document) })));
        }
        // A seed's commitment is of use only if it is public beforehand.
        let pledge = self.game.pledge()?;
        let commitment = pledge.split_whitespace().last().unwrap_or_default();
        let is_pledged =
            pledge.contains("drand") || self.reports.iter().any(|chapter| chapter.body.contains(commitment));
        let own = json!({
            "reports": self.reports.iter().map(|chapter| self.described(chapter)).collect::<Result<Value>>()?, "notes": notes,
            "record": stated, "ratifying_days": self.game.ratifying_days()?, "pledge": is_pledged.then_some(&pledge),
        });
        let has_room = |forum: &Forum| forum.relay || !(1..KB_FOR_PICTURES).contains(&forum.max_kb);
        self.written(
            "weekly",
            own,
            self.config.report_forum(book.home()).is_some_and(has_room).then(Attachments::default),
        )
    }

    fn described(&self, chapter: &Chapter) -> Result<Value> {
        let book = self.game.rulebook()?;
        let report = book.report(chapter.report);
        Ok(json!({
            "name": chapter.report, "title": report.map_or(chapter.subject, |report| &report.title),
            "office": report.map(|report| &report.office), "summary": chapter.document.summary(),
        }))
    }

    /// By the templates NAME.txt and NAME.html, which see `own` besides the week. With no attachments, maps are text.
    fn written(&self, name: &str, own: Value, attachments: Option<Attachments>) -> Result<Digest> {
        let Self { templates, game, config, chronicle, .. } = self;
        let announced =
            chronicle.steps.iter().flat_map(|step| &step.remarks).filter_map(|remark| match remark {
                Remark::Announce { subject, .. } => Some(subject),
                _ => None,
            });
        let mut maps = Vec::new();
        for chapter in self.reports {
            let boards = Document(chapter.document.boards().cloned().map(Block::Board).collect());
            if !boards.0.is_empty() {
                let blocks =
                    attachments.as_ref().map(|attachments| view(&boards, "", attachments)).transpose()?;
                let shown = json!({ "blocks": blocks, "text": boards.text(), "boards": boards });
                maps.push(merged(self.described(chapter)?, shown));
            }
        }
        let (week, deadlines) = (week(templates, game, chronicle)?, deadlines(game)?);
        let told: Vec<&str> = week.open.iter().map(|open| open.card.name.as_str()).collect();
        let (kinds, mut texts) = (Kinds::load(templates)?, serde_json::Map::new());
        for name in &told {
            let text = crate::words::text::shorten(&kinds.portrait(game, name)?.text, LONGEST_TEXT);
            texts.insert(name.to_string(), text.into());
        }
        let shared = json!({
            "game": config.name, "address": config.address, "site": config.site.url(), "now": game.now(), "since": chronicle.since,
            "tally": Tally::of(&chronicle.steps, chronicle.rulings.len()), "announcements": announced.collect::<Vec<_>>(),
            "ahead": ahead(&deadlines, &told), "deadlines": deadlines, "week": week, "maps": maps, "texts": texts,
        });
        let context = merged(shared, own);
        Ok(Digest {
            subject: format!(
                "{}: the week to {}",
                crate::words::text::shorten(&config.name, 50),
                game.now().format("%Y-%m-%d")
            ),
            body: templates.document(&format!("{name}.txt"), &context)?.text(),
            html: templates.render(&format!("{name}.html"), &context)?,
            pictures: attachments.unwrap_or_default().0.take(),
        })
    }
}

fn merged(mut fields: Value, more: Value) -> Value {
    if let (Value::Object(fields), Value::Object(more)) = (&mut fields, more) {
        fields.extend(more);
    }
    fields
}
