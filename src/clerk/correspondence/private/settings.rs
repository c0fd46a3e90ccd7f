//! The commands that choose what mail someone gets.

use super::{Asker, Obeyed};
use crate::clerk::correspondence::mailer::Mailer;
use crate::clerk::correspondence::threads::Threads;
use crate::clerk::membership::Members;
use crate::clerk::publishing::{Reporter, Subscriptions};
use crate::store::Purpose;
use crate::store::members::{self, Membership};
use crate::store::preferences::{self, RECEIPTS, REMINDERS};
use crate::store::subscribers::{self, DIGEST};
use crate::words::names::listed;
use anyhow::{Result, bail, ensure};

owner!(Settings {
    config,
    store,
    mailer: Mailer,
    members: Members,
    reporter: Reporter,
    subscriptions: Subscriptions,
    threads: Threads
});

impl Settings<'_> {
    pub fn subscribe(&self, names: &str, asker: &Asker) -> Result<Obeyed> {
        let mut topics = self.reporter.topics_called(names)?;
        if topics.is_empty() {
            topics.push(DIGEST.into());
        }
        let before = self.topics_of(asker.address())?;
        topics.retain(|topic| !before.contains(topic));
        if !topics.is_empty() && !asker.has_confirmed {
            return Ok(Obeyed::Unconfirmed);
        }
        subscribers::subscribe(self.store, asker.address(), &topics)?;
        let sent = self.subscriptions.send_latest(asker.address(), &topics, asker.now)?;
        let next =
            if sent { "The latest is on its way." } else { "The next issue will come when it is published." };
        let text =
            format!("{} {next} To stop, write \"unsubscribe\".", self.subscriptions_of(asker.address())?);
        self.mailer.notice(&text).map(Obeyed::Said)
    }

    pub fn is_sent_to_relay(&self, asker: &Asker) -> bool {
        self.config.relay_addressed(&asker.arrival.letter).is_some()
    }

    /// Ends the subscriptions, or for someone who has none, a relay forum's posts.
    pub fn stop(&self, asker: &Asker) -> Result<Obeyed> {
        let answered = self.threads.answered_by(&asker.arrival.letter)?;
        let is_copy = answered.is_some_and(|mail| matches!(mail.purpose, Purpose::Copy(_)));
        let is_member =
            self.config.has_relay() && self.members.membership(asker.address())? == Some(Membership::Joined);
        if is_member
            && !is_copy
            && (self.is_sent_to_relay(asker) || self.topics_of(asker.address())?.is_empty())
        {
            return self.unsubscribe("forum", asker);
        } else if is_copy || !self.topics_of(asker.address())?.is_empty() {
            return self.unsubscribe("", asker);
        }
        let own = if asker.person.is_some() {
            " Receipts and reminders stop at \"receipts off\" and \"reminders off\"."
        } else {
            ""
        };
        let list = self.mailer.main_forum()?.filter(|forum| !forum.relay).map(|forum| {
            format!(
                " Mail by way of {} is the list's own; its footer or its owner says how to leave.",
                forum.address
            )
        });
        bail!("{} has no subscription.{own}{}", asker.address(), list.unwrap_or_default())
    }

    pub fn unsubscribe(&self, names: &str, asker: &Asker) -> Result<Obeyed> {
        if self.unsubscribe_by_token(names)? {
            return Ok(Obeyed::Said("That subscription has ended.".into()));
        }
        if self.config.has_relay() && names.eq_ignore_ascii_case("forum") {
            if !asker.is_proven() {
                return Ok(Obeyed::Unconfirmed);
            }
            ensure!(self.members.leave_forum(asker.address())?, "{} gets no posts", asker.address());
            return self
                .mailer
                .notice("You will get no more posts, until you next post yourself.")
                .map(Obeyed::Said);
        }
        // A reply to a subscriber's copy speaks for that subscriber, even if the copy was sent on to another address.
        let answered = self.threads.answered_by(&asker.arrival.letter)?;
        let reader = answered.filter(|mail| mail.bulk && !mail.exposed).map(|mail| mail.recipient);
        let address = reader.as_deref().unwrap_or(asker.address());
        let before = self.topics_of(address)?;
        let other_way = if self.config.has_relay() {
            "; to stop the forum's posts, write \"unsubscribe forum\""
        } else {
            ""
        };
        ensure!(!before.is_empty(), "{} has no subscription{other_way}", asker.address());
        let is_all = names
            .split_whitespace()
            .any(|word| ["all", "everything"].contains(&word.to_lowercase().as_str()));
        let topics = if is_all { Vec::new() } else { self.reporter.topics_called(names)? };
        if let Some(absent) = topics.iter().find(|topic| !before.contains(topic)) {
            bail!("you do not subscribe to {absent}, but to {}", listed(&before, "and"));
        }
        if reader.is_none() && !asker.is_proven() {
            return Ok(Obeyed::Unconfirmed);
        }
        subscribers::unsubscribe(self.store, address, &topics)?;
        self.mailer.notice(&self.subscriptions_of(address)?).map(Obeyed::Said)
    }

    pub fn unsubscribe_by_token(&self, token: &str) -> Result<bool> {
        if let Some(member) = members::address_of(self.store, token)? {
            return self.members.leave_forum(&member).map(|_| true);
        }
        let Some(address) = subscribers::address_of(self.store, token)? else { return Ok(false) };
        subscribers::unsubscribe(self.store, &address, &[]).map(|()| true)
    }

    fn topics_of(&self, address: &str) -> Result<Vec<String>> {
        Ok(subscribers::find(self.store, address)?.map(|subscriber| subscriber.topics).unwrap_or_default())
    }

    pub fn subscriptions_of(&self, address: &str) -> Result<String> {
        let worded = |topic: String| match topic.as_str() {
            DIGEST => "the weekly digest of every report".into(),
            name => format!("the report {name}"),
        };
        let topics: Vec<String> = self.topics_of(address)?.into_iter().map(worded).collect();
        Ok(format!(
            "You subscribe to {}.",
            if topics.is_empty() { "nothing".into() } else { listed(&topics, "and") }
        ))
    }

    pub fn choose_receipts(&self, choice: &str, asker: &Asker) -> Result<String> {
        let choice = match choice.to_lowercase().as_str() {
            "all" | "on" => "all",
            "failures" | "failure" | "failures only" | "only failures" | "failed" => "failures",
            "off" | "none" => "off",
            _ => bail!("write \"receipts all\", \"receipts failures\" or \"receipts off\""),
        };
        preferences::set(self.store, asker.player()?, RECEIPTS, choice)?;
        let warning =
            "So you will not be told if someone else acts in your name; \"status\" lists your latest acts.";
        self.mailer.notice(&match choice {
            "all" => "You will get a receipt for every message with acts.".into(),
            "failures" => format!("You will get a receipt only when an act fails or is held. {warning}"),
            _ => format!("You will get no receipts. {warning}"),
        })
    }

    pub fn choose_reminders(&self, choice: &str, asker: &Asker) -> Result<String> {
        let (choice, text) = match choice.to_lowercase().as_str() {
            "on" | "" => ("on", "You will be reminded a day before the time to object or to vote runs out."),
            "off" | "none" => ("off", "You will not be reminded to object or to vote."),
            _ => bail!("write \"reminders on\" or \"reminders off\""),
        };
        preferences::set(self.store, asker.player()?, REMINDERS, choice)?;
        self.mailer.notice(text)
    }
}
