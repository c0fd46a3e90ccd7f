//! No act counts earlier than it could have been known.
//!
//! A confirmation or a second copy lets an old message do more. Its sender must not first see what came of the wait.

use super::history::is_alike;
use super::{History, Verdicts};
use crate::clerk::Blame;
use crate::game::Judge;
use crate::game::{Space, Step, Verdict};
use crate::report::Changes;
use crate::store::journal::{self, Journalled};
use crate::store::tally;
use crate::words::time::{self, HOUR, Period, WEEK};
use anyhow::{Result, ensure};

/// A period of notice may begin this long before its act is known to count.
const GRACE: i64 = HOUR;
const REPLAYS_A_DAY: u32 = 50;

owner!(Hindsight { books, store, game, history: History, verdicts: Verdicts });

impl Hindsight<'_> {
    /// Rules on a message at its own time, unless that is too late.
    pub fn rule_in_time(
        &self,
        message: &Journalled,
        verdicts: Vec<(String, Verdict)>,
        why: &str,
        by: Judge,
    ) -> Result<Option<Changes>> {
        let (sent, now) = (message.placed, self.game.now());
        // The seed of a week's rolls is published as it ends.
        let is_fresh = Period::Week.start(now) <= sent && self.history.duties_after(sent, now)?.is_empty();
        let is_own = |step: &Step| step.entry.map_or(step.time == sent, |entry| entry == message.number);
        let gives_notice = |step: &Step| {
            step.effects.iter().any(|effect| effect.key.0 == Space::Timer && effect.before.is_null())
        };
        let is_fair = |(old, new): &(Option<Step>, Option<Step>)| {
            is_alike(old.as_ref(), new.as_ref())
                || is_fresh
                    && old.iter().chain(new).all(is_own)
                    && (now <= time::after(sent, GRACE) || !new.iter().any(gives_notice))
        };
        let ruled = self.books.write(|| {
            let (_, changes) = self.verdicts.enter_ruling(verdicts, Some(why.into()), by)?;
            ensure!(changes.steps.iter().all(is_fair), "it is too late");
            Ok(changes)
        });
        Ok(ruled.blame()?.ok())
    }

    /// Whether an address's mail may have history played again from a message, which is costly.
    pub fn may_replay(&self, message: &Journalled, address: &str) -> Result<bool> {
        let now = self.game.now();
        Ok(now <= time::after(message.placed, WEEK)
            && (journal::count_from(self.store, message.placed)? <= 2
                || tally::add(self.store, &format!("replays for {address}"), now)? <= REPLAYS_A_DAY))
    }
}
