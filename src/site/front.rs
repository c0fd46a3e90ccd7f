//! The pages that show the present, and so are worked out at every update.

use super::index::INTENT;
use super::{Site, links};
use crate::clerk::Blame;
use crate::clerk::publishing::Reporter;
use crate::contract::{Report, Stop};
use crate::game::Owned;
use crate::game::intents::{Status, Tabled};
use crate::report::{Figure, Surroundings, board_view, deadlines, view, week};
use crate::words::time::{self, Time, WEEK};
use anyhow::Result;
use serde_json::{Value, json};

const LATEST_STEPS: i64 = 12;
/// Closed intents are listed for this long after they were announced.
const LATELY: i64 = 8 * WEEK;
const LATEST_ISSUES: i64 = 40;

impl Site<'_> {
    pub(super) fn write_present(&self) -> Result<()> {
        let (book, now) = (self.game.rulebook()?, self.game.now());
        for path in self.index.fact("reports")?.iter().flat_map(|paths| paths.lines()) {
            self.index.abandon(path)?;
        }
        let paths: Vec<String> = book.reports.iter().map(|report| links::report(&report.name)).collect();
        self.index.swap("reports", &paths.join("\n"))?;
        let reports =
            book.reports.iter().map(|report| self.write_report(report)).collect::<Result<Value>>()?;
        let context = json!({ "reports": reports, "listings": self.latest_issues(LATEST_ISSUES)?, "years": self.years()? });
        self.page("reports.html", "reports", context)?;
        let open = self.intents(self.game.intents(true).map_err(Stop::into_error)?)?;
        let mut closed = self.game.intents_since(time::after(now, -LATELY)).map_err(Stop::into_error)?;
        closed.reverse();
        closed.retain(|intent| matches!(intent.status, Status::Resolved | Status::Expired));
        self.page(
            "intents.html",
            "intents",
            json!({ "open": open, "closed": self.intents(closed)?, "now": now }),
        )?;
        let chronicle = Reporter::over(self.books).chronicle(time::after(now, -WEEK), now)?;
        let context = json!({
            "week": week(self.books.templates(), self.game, &chronicle)?,
            "now": now, "reports": reports, "intents": open, "deadlines": deadlines(self.game)?,
            "entries": self.entries(&self.index.latest_steps(LATEST_STEPS)?, None)?,
        });
        self.page("index.html", "front", context)?;
        self.write_verbs()
    }

    /// Gives what the front page shows of it. One report that cannot be written stops no other.
    fn write_report(&self, report: &Owned<Report>) -> Result<Value> {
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
        let blocks = view(&document, &report.by.title, &now)?;
        let contract = now.named(&report.by.title)?;
        self.page(&url, "report", json!({ "report": card, "blocks": blocks, "contract": contract }))?;
        Ok(card)
    }

    fn intents(&self, intents: Vec<Tabled>) -> Result<Vec<Value>> {
        let (book, now) = (self.game.rulebook()?, self.present());
        let shown = |intent: &Tabled| {
            let responder = |name: &String| {
                let response =
                    Figure { by: Some(name.clone()), ..Figure::named(INTENT).of(&intent.number.to_string()) };
                Ok(json!({ "text": name, "page": now.holder_link(name)?, "act": now.act_behind(&response)? }))
            };
            let named = |names: &[String]| names.iter().map(responder).collect::<Result<Value>>();
            let span = (intent.closes - intent.announced).num_seconds().max(1);
            let share = |time: Time| ((time - intent.announced).num_seconds() * 100 / span).clamp(0, 100);
            Ok(json!({
                "intent": intent, "by": now.named(&intent.by)?, "url": now.act_link(&intent.act, intent.announced)?,
                "objectors": named(&intent.objectors)?, "supporters": named(&intent.supporters)?,
                "opens_at": share(intent.opens), "now_at": share(self.game.now()),
                "forum": self.public_forum(&intent.nomic), "is_abroad": intent.nomic != book.home(),
            }))
        };
        intents.iter().map(shown).collect()
    }
}
