//! The sender of a held act settles it, by choosing a reading that its receipt offered.

use super::confirming::YES;
use super::{Asker, PrivateMail};
use crate::clerk::Blame;
use crate::game::{Entry, Judge, Post, Verdict};
use crate::store::{journal, steps};
use anyhow::{Context, Result, bail, ensure};

/// The ids of the acts that a reply says "yes" to, or none for all. Any other word may mean something else.
pub fn chosen(text: &str) -> Option<Vec<String>> {
    const HARMLESS: [&str; 12] =
        ["please", "thanks", "thank", "you", "that", "is", "s", "what", "i", "meant", "and", "to"];
    let line = text.lines().find(|line| !line.trim().is_empty())?.to_lowercase();
    let words = line
        .split(|c: char| !c.is_alphanumeric() && c != '.')
        .map(|word| word.trim_matches('.'))
        .filter(|word| !word.is_empty() && !YES.contains(word) && !HARMLESS.contains(word));
    words.map(|id| id.starts_with(|c: char| c.is_ascii_digit()).then(|| id.to_owned())).collect()
}

impl PrivateMail<'_> {
    /// The acts count at their own time if that is fair, and otherwise now.
    pub(super) fn take_offers(&self, entry: i64, asker: &Asker) -> Result<String> {
        let message = journal::get(self.store, entry)?.context("the message is gone")?;
        let Entry::Post(post) = &message.entry else { bail!("the message is gone") };
        let (ids, mut acts) = (
            chosen(&asker.arrival.letter.body.fresh()).unwrap_or_default(),
            steps::of_entry(self.store, entry)?,
        );
        acts.retain(|act| act.offer.is_some() && (ids.is_empty() || ids.contains(&act.id.to_string())));
        if let Some(id) = ids.iter().find(|id| acts.iter().all(|act| act.id != **id)) {
            bail!("no reading is on offer for {id}");
        }
        ensure!(!acts.is_empty(), "that message has been dealt with in the meantime");
        ensure!(
            self.history.check_faithful(message.placed).blame()?.is_ok(),
            "only the officer can rule on that message now"
        );

        let (mut restated, mut readings) = (Vec::new(), Vec::new());
        for act in &acts {
            let offered = act
                .id
                .position()
                .and_then(|position| post.reading_at(position))
                .context("the act is gone")?
                .offered
                .clone();
            readings.extend(offered.clone());
            restated.push((
                act.id.to_string(),
                Verdict::Restate { text: act.offer.clone().unwrap_or_default(), readings: offered },
            ));
        }
        let why = "its sender chose the reading that was offered";
        let (played, sent) = match self.hindsight.rule_in_time(&message, restated, why, Judge::Sender)? {
            Some(changes) => {
                self.tell_of_replay(entry, &changes, asker)?;
                (entry, Some(message.placed))
            }
            None => {
                let dismissed = acts.iter().map(|act| (act.id.to_string(), Verdict::Dismiss)).collect();
                self.verdicts.enter_ruling(
                    dismissed,
                    Some(format!("{why}, too late for it to count as sent")),
                    Judge::Sender,
                )?;
                (
                    self.books.enter(
                        self.game.now(),
                        &Entry::Post(Post { readings: readings.into(), doubt: None, ..post.clone() }),
                    )?,
                    None,
                )
            }
        };
        let heading = self.mailer.notice(&format!("That is settled. {}", self.when_it_counts(sent)))?;
        Ok(format!("{heading}\n{}", self.receipts.receipt(played, asker.address())?))
    }
}

#[test]
fn a_yes_can_choose_among_the_offers_and_change_none() {
    assert_eq!(chosen("Yes, that's what I meant. Thanks!\n\nAda"), Some(vec![]));
    assert_eq!(chosen("yes to 12.1 and 12.3."), Some(vec!["12.1".into(), "12.3".into()]));
    assert_eq!(chosen("yep"), Some(vec![]));
    assert_eq!(chosen("Yes, east."), None);
}
