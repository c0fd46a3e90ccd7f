//! Posts of which no list copy comes. Mailman 2.1 sends none to a member who is named in To or Cc.
//!
//! Anyone can name a list in Cc and send it nothing, so such a post is held until the officer admits it.

use super::posts::{Posts, Taken};
use super::sorter::Sorter;
use crate::clerk::Blame;
use crate::clerk::arrival::{self, Arrival};
use crate::clerk::books::{History, Verdicts};
use crate::clerk::correspondence::Receipts;
use crate::game::Verdict;
use crate::store::direct;
use crate::store::mail::{self, Class};
use crate::words::time::{self, Time};
use anyhow::Result;

/// How long the list's copy is waited for, in seconds.
const PATIENCE: i64 = 30 * 60;

owner!(DirectCopies {
    config,
    store,
    game,
    history: History,
    posts: Posts,
    receipts: Receipts,
    sorter: Sorter,
    verdicts: Verdicts
});

impl<'a> DirectCopies<'a> {
    /// Enters each post whose wait has ended by `until`. Gives those with acts, and their entries.
    pub fn take_direct_copies(&self, until: Time, now: Time) -> Result<Vec<(Arrival<'a>, i64)>> {
        let mut entered = Vec::new();
        for mail in direct::take_until(self.store, time::after(until, -PATIENCE))? {
            let (mut letter, fault) = arrival::reopen(self.store, self.config, mail.number)?;
            self.sorter.settle_author(&mut letter)?;
            let arrival =
                Arrival { forum: self.config.lists_addressed(&letter).first().copied(), mail, letter, fault };
            if !self.has_list_copy(&arrival)? {
                let entry =
                    self.receipts.or_refuse(&arrival, now, || self.enter_direct_copy(&arrival, now))?;
                entered.extend(entry.map(|entry| (arrival, entry)));
            }
        }
        Ok(entered)
    }

    /// A list that wraps a post gives it another Message-ID, so the same words from the same author count too.
    fn has_list_copy(&self, Arrival { mail, letter, .. }: &Arrival) -> Result<bool> {
        if mail::copies(self.store, &mail.message_id)?.iter().any(|copy| copy.class == Class::Public) {
            return Ok(true);
        }
        let words = letter.body.fresh();
        for post in mail::posts_after(self.store, mail)? {
            let (other, _) = arrival::reopen(self.store, self.config, post.number)?;
            if other.body.fresh().split_whitespace().eq(words.split_whitespace()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn enter_direct_copy(&self, arrival: &Arrival, now: Time) -> Result<Option<i64>> {
        let entry = match self.posts.take_post(arrival)? {
            Taken::Entered(entry) => entry,
            Taken::Refused(limit) => return self.receipts.refuse(arrival, &limit, now).map(|()| None),
            Taken::NoActs | Taken::Copy => return Ok(None),
        };
        // It is held, so putting it at its own time changes nothing yet; once admitted, it has lost nothing by the wait.
        let sent = arrival.mail.time;
        if arrival.mail.proven && sent < self.game.now() && self.history.check_faithful(sent).blame()?.is_ok()
        {
            self.verdicts.rule_as_clerk(
                vec![(entry.to_string(), Verdict::Move { to: sent })],
                "it waited for the list's copy",
            )?;
        }
        Ok(Some(entry))
    }
}
