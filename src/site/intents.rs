//! The list of intents, and a page for each.

use super::index::{Changed, INTENT, intent_subject};
use super::{Site, links};
use crate::contract::Stop;
use crate::game::Space;
use crate::game::intents::{Intent, Status, Tabled};
use crate::report::{Figure, Surroundings};
use crate::words::time::{self, Time, WEEK};
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Closed intents are listed for this long after they were announced.
const LATELY: i64 = 8 * WEEK;

impl Site<'_> {
    /// Gives the open ones.
    pub(super) fn write_intents(&self, changed: &Changed) -> Result<Vec<Value>> {
        let (now, mut numbers) = (self.game.now(), changed.intents.clone());
        numbers
            .extend(self.index.fact("open intents")?.iter().flat_map(|open| open.lines().map(String::from)));
        let lately = time::after(now, -LATELY);
        let mut since = lately;
        for number in &numbers {
            let intent: Option<Intent> =
                serde_json::from_value(self.game.row(&Space::Intent.key(number, ""))?)?;
            since = intent.map_or(since, |intent| since.min(intent.announced));
            self.index.abandon(&links::intent(number))?;
        }
        let (mut open, mut closed, mut still_open) = (Vec::new(), Vec::new(), BTreeSet::new());
        for intent in self.game.intents_since(since).map_err(Stop::into_error)? {
            let (number, item) = (intent.number.to_string(), self.intent(&intent)?);
            let is_open = matches!(intent.status, Status::Pending | Status::Ready);
            if is_open || numbers.contains(&number) {
                let context = json!({ "item": item, "history": self.latest_of(&intent_subject(&number))? });
                self.page(&links::intent(&number), "intent", context)?;
            }
            if is_open {
                open.push(item);
                still_open.insert(number);
            } else if intent.announced >= lately {
                closed.push(item);
            }
        }
        self.index.swap("open intents", &Vec::from_iter(still_open).join("\n"))?;
        closed.reverse();
        self.page("intents.html", "intents", json!({ "open": open, "closed": closed, "now": now }))?;
        Ok(open)
    }

    fn intent(&self, intent: &Tabled) -> Result<Value> {
        let (book, now, number) = (self.game.rulebook()?, self.present(), intent.number.to_string());
        let responder = |name: &String| {
            let response = Figure { by: Some(name.clone()), ..Figure::named(INTENT).of(&number) };
            Ok(json!({ "text": name, "page": now.holder_link(name)?, "act": now.act_behind(&response)? }))
        };
        let named = |names: &[String]| names.iter().map(responder).collect::<Result<Value>>();
        let span = (intent.closes - intent.announced).num_seconds().max(1);
        let share = |time: Time| ((time - intent.announced).num_seconds() * 100 / span).clamp(0, 100);
        let url = now.act_link(&intent.act, intent.announced)?;
        Ok(json!({
            "intent": intent, "by": now.named(&intent.by)?, "page": links::intent(&number),
            "message": intent.act.entry().filter(|_| url.is_some()).map(links::message), "url": url,
            "objectors": named(&intent.objectors)?, "supporters": named(&intent.supporters)?,
            "opens_at": share(intent.opens), "now_at": share(self.game.now()), "is_waiting": self.game.now() < intent.opens,
            "forum": self.public_forum(&intent.nomic), "is_abroad": intent.nomic != book.home(),
        }))
    }
}
