//! The pages that show the present, and so are worked out at every update.

use super::cards::listed;
use super::entries::Focus;
use super::{Site, links, merge};
use crate::clerk::Blame;
use crate::clerk::publishing::Reporter;
use crate::contract::Report;
use crate::game::Owned;
use crate::report::{Board, Headline, Surroundings, Topic, board_view, deadlines, view, week};
use crate::words::time::{self, WEEK};
use anyhow::Result;
use serde_json::{Map, Value, json};

const LATEST_STEPS: i64 = 12;
const LATEST_ISSUES: i64 = 40;
/// Of the votes and cases that are open, and of each kind that is not.
const MOST_OPEN: usize = 300;
const LATEST_DECIDED: i64 = 30;

impl Site<'_> {
    /// Gives what the front page shows of each, and all their boards.
    pub(super) fn write_reports(&self) -> Result<(Vec<Value>, Vec<Board>)> {
        let (book, mut boards) = (self.game.rulebook()?, Vec::new());
        for path in self.index.fact("reports")?.iter().flat_map(|paths| paths.lines()) {
            self.index.abandon(path)?;
        }
        // A draft is for its officer to send, and says nothing until e does.
        let shown = || book.reports.iter().filter(|report| !report.draft);
        let paths: Vec<String> = shown().map(|report| links::report(&report.name)).collect();
        self.index.swap("reports", &paths.join("\n"))?;
        let reports = shown().map(|report| self.write_report(report, &mut boards));
        let reports = reports.collect::<Result<Vec<_>>>()?;
        let context = json!({ "reports": reports, "listings": self.latest_issues(LATEST_ISSUES)?, "years": self.years()? });
        self.page("reports.html", "reports", context)?;
        Ok((reports, boards))
    }

    /// One report that cannot be written stops no other.
    fn write_report(&self, report: &Owned<Report>, boards: &mut Vec<Board>) -> Result<Value> {
        let (url, now) = (links::report(&report.name), self.present());
        let (document, fault) = match Reporter::over(self.books).issue(&report.name, None).blame()? {
            Ok(issue) => (issue.document, None),
            Err(mistake) => (Default::default(), Some(mistake.to_string())),
        };
        let card = json!({
            "name": report.name, "title": report.title, "office": report.office, "url": url,
            "summary": document.summary(), "about": report.by.code.declared.heading.summary, "fault": fault,
            "boards": document.boards().map(|board| board_view(board, &now)).collect::<Result<Value>>()?,
        });
        boards.extend(document.boards().cloned());
        let blocks = view(&document, &report.by.title, &now)?;
        let contract = now.named(&report.by.title)?;
        self.page(&url, "report", json!({ "report": card, "blocks": blocks, "contract": contract }))?;
        Ok(card)
    }

    pub(super) fn write_front(&self, reports: &[Value], intents: &[Value]) -> Result<()> {
        let census: Option<Value> =
            self.index.fact("census")?.map(|fact| serde_json::from_str(&fact)).transpose()?;
        let context = json!({
            "now": self.game.now(), "week": self.week()?, "census": census, "reports": reports, "intents": intents,
            "deadlines": deadlines(self.game)?,
            "entries": self.entries(&self.index.latest_steps(LATEST_STEPS)?, Focus::Whole)?,
        });
        self.page("index.html", "front", context)
    }

    /// The last seven days, with a link for each name and act.
    fn week(&self) -> Result<Value> {
        let (now, present) = (self.game.now(), self.present());
        let chronicle = Reporter::over(self.books).chronicle(time::after(now, -WEEK), now)?;
        let week = week(self.books.templates(), self.game, &chronicle)?;
        let linked = |headline: &Headline| {
            let (mut links, url) = (
                present.links_in([&headline.text, &headline.detail])?,
                present.act_link(&headline.id, headline.time)?,
            );
            for name in &headline.about {
                links.extend(present.holder_link(name)?.map(|page| (name.clone(), page.into())));
            }
            links.extend(
                headline.id.strip_prefix("ruling ").map(|number| (format!("Ruling {number}"), json!(url))),
            );
            let mut shown = json!({ "links": links, "url": url });
            merge(&mut shown, json!(headline));
            Ok(shown)
        };
        let topic = |topic: &Topic| {
            let headlines = topic.headlines.iter().map(linked).collect::<Result<Value>>()?;
            Ok(json!({ "title": topic.title, "more": topic.more, "headlines": headlines }))
        };
        let topics = week.topics.iter().map(topic).collect::<Result<Value>>()?;
        let mut names: Vec<&String> = week.open.iter().map(|open| &open.card.name).collect();
        for moves in &week.moves {
            names.extend(moves.contract.iter().chain(moves.actors.iter().map(|(actor, _)| actor)));
        }
        let mut pages = Map::new();
        for name in names {
            pages.extend(present.holder_link(name)?.map(|page| (name.clone(), page.into())));
        }
        let mut shown = json!(week);
        merge(&mut shown, json!({ "topics": topics, "pages": pages }));
        Ok(shown)
    }

    /// The votes and cases.
    pub(super) fn write_docket(&self) -> Result<()> {
        let (open, mut latest) = (self.kinds.open(self.game)?, Map::new());
        for kind in self.kinds.decided() {
            let cards =
                self.index.latest_cards(kind, LATEST_DECIDED.saturating_add(open.len().try_into()?))?;
            let decided = cards.into_iter().filter(|card| !card.is_open).take(LATEST_DECIDED.try_into()?);
            latest.insert(kind.into(), decided.map(listed).collect());
        }
        let context = json!({
            "open": self.cards(open.get(..MOST_OPEN).unwrap_or(&open))?, "latest": latest, "classes": self.class_lists()?,
        });
        self.page("votes.html", "votes", context)
    }
}
