//! Posts of which no list copy comes. Mailman 2.1 sends none to a member who is named in To or Cc.
//!
//! Anyone can name a list in Cc and send it nothing, so such a post is held until the officer admits it.

use super::intake::{self, Arrival};
use super::posts::Taken;
use super::{Clerk, Terms};
use crate::config::{Forum, Publicity};
use crate::game::Verdict;
use crate::mail::Letter;
use crate::store;
use crate::store::direct;
use crate::store::mail::{self, Class};
use crate::words::time::{self, Time};
use anyhow::Result;

/// How long the list's copy is waited for, in seconds.
const PATIENCE: i64 = 30 * 60;

impl Clerk {
    /// The public lists that a message names in To or Cc, the home nomic's first.
    pub(super) fn lists_addressed(&self, letter: &Letter) -> Vec<&Forum> {
        let is_named = |forum: &&Forum| {
            forum.publicity == Publicity::Public && letter.addressees.contains(&forum.address)
        };
        let mut lists: Vec<&Forum> = self.config.lists().filter(is_named).collect();
        lists.sort_by_key(|forum| forum.nomic != self.config.name);
        lists
    }

    /// The post as Gmail filed it when the mailbox's owner sent it. Gmail checks all mail that comes from outside.
    pub(super) fn is_owners_sent_copy(&self, letter: &Letter, address: &str) -> bool {
        self.config.is_at_gmail()
            && address == self.config.sender()
            && letter.authentication_results.is_empty()
    }

    /// Enters each post whose wait has ended by `until`. Gives those with acts, and their entries.
    pub(super) fn take_direct_copies(&self, until: Time, now: Time) -> Result<Vec<(Arrival<'_>, i64)>> {
        let mut entered = Vec::new();
        for mail in direct::take_until(&self.store, time::after(until, -PATIENCE))? {
            let (mut letter, fault) =
                intake::open(&mail::raw(&self.store, mail.number)?, &self.list_addresses);
            self.settle_author(&mut letter)?;
            let arrival =
                Arrival { forum: self.lists_addressed(&letter).first().copied(), mail, letter, fault };
            if !self.has_list_copy(&arrival)? {
                let entry = self.or_refuse(&arrival, now, || self.enter_direct_copy(&arrival, now))?;
                entered.extend(entry.map(|entry| (arrival, entry)));
            }
        }
        Ok(entered)
    }

    /// A list that wraps a post gives it another Message-ID, so the same words from the same author count too.
    fn has_list_copy(&self, Arrival { mail, letter, .. }: &Arrival) -> Result<bool> {
        if mail::copies(&self.store, &mail.message_id)?.iter().any(|copy| copy.class == Class::Public) {
            return Ok(true);
        }
        let words = letter.body.fresh();
        for post in mail::posts_after(&self.store, mail)? {
            let (other, _) = intake::open(&mail::raw(&self.store, post.number)?, &self.list_addresses);
            if other.body.fresh().split_whitespace().eq(words.split_whitespace()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn enter_direct_copy(&self, arrival: &Arrival, now: Time) -> Result<Option<i64>> {
        let entry = match self.take_post(arrival)? {
            Taken::Entered(entry) => entry,
            Taken::Refused(limit) => return self.refuse(arrival, &limit, now).map(|()| None),
            Taken::NoActs | Taken::Copy => return Ok(None),
        };
        // It is held, so putting it at its own time changes nothing yet; once admitted, it has lost nothing by the wait.
        let sent = arrival.mail.time;
        if arrival.mail.proven && sent < self.game.now() {
            match self.check_faithful(sent, &Terms::default()) {
                Err(error) if store::is_fault(&error) => return Err(error),
                Err(_) => {}
                Ok(()) => drop(self.rule_as_clerk(
                    vec![(entry.to_string(), Verdict::Move { to: sent })],
                    "it waited for the list's copy",
                )?),
            }
        }
        Ok(Some(entry))
    }
}
