//! A forum that is just the daemon's mailbox. Only a member's proven post is passed on, and only to members.

use super::members::Members;
use crate::clerk::Blame;
use crate::clerk::arrival::{self, Arrival};
use crate::clerk::books::ActFinder;
use crate::clerk::correspondence::{Mailer, Replies};
use crate::config::Forum;
use crate::game::Verdict;
use crate::mail::Letter;
use crate::post::forward::Forward;
use crate::post::{Draft, reference};
use crate::store::mail::{self, Stored};
use crate::store::members::{self, Membership};
use crate::store::{Purpose, journal, outbox, tally};
use crate::words::time::{self, DAY, Time};
use anyhow::{Result, ensure};

/// Postfix's own limit, which many hosts keep.
const LARGEST_POST: usize = 10_000_000;
/// Ends a loop with a member's robot.
const POSTS_A_DAY: u32 = 200;
/// How long an unproven post waits to be admitted.
const PATIENCE: i64 = 30 * DAY;

owner!(Relay { config, store, mailer: Mailer, members: Members, act_finder: ActFinder, replies: Replies });

impl Relay<'_> {
    /// Passes a post on, if it came to a relay forum.
    pub fn relay(&self, arrival: &Arrival, now: Time) -> Result<()> {
        let Arrival { mail, letter, forum, .. } = arrival;
        let Some(forum) = forum.filter(|forum| forum.relay) else { return Ok(()) };
        if mail.proven && letter.author_doubt.is_none() {
            return self.pass_to_members(mail, letter, forum, now);
        }
        members::withhold(self.store, mail.number)?;
        // One with acts gets a request to confirm it.
        if self.act_finder.readings(&mail.address, &letter.body)?.is_ok_and(|readings| readings.is_empty()) {
            let text = format!(
                "A message in your name was not passed on to {}, since nothing proves that it came from you. \
                 If it did, send it through your mail host's own server, or write to the officer, {}.",
                self.config.name, self.config.officer
            );
            self.replies.reply(arrival, self.mailer.notice(&text)?, &Purpose::Refusal, now)?;
        }
        Ok(())
    }

    fn pass_to_members(&self, mail: &Stored, letter: &Letter, forum: &Forum, now: Time) -> Result<()> {
        let is_twin = |copy: &Stored| {
            copy.number != mail.number
                && copy.proven
                && copy.address == mail.address
                && copy.class == mail.class
        };
        let is_repeat = mail::copies(self.store, &mail.message_id)?.iter().any(is_twin);
        let Some(author) = letter.author.as_ref().filter(|_| !is_repeat) else { return Ok(()) };
        let raw = mail::raw(self.store, mail.number)?;
        ensure!(
            raw.len() <= LARGEST_POST,
            "the forum passes on no post over {} MB",
            LARGEST_POST / 1_000_000
        );
        let posts = tally::add(self.store, &format!("posts of {}", mail.address), now)?;
        ensure!(posts <= POSTS_A_DAY, "the forum takes {POSTS_A_DAY} posts a day from one member");
        self.members.set_membership(&mail.address, Membership::Joined)?;
        let forward = Forward { raw: &raw, author, message_id: &mail.message_id };
        let content = outbox::keep_content(self.store, &forward.content())?;
        for (to, headers) in self.mailer.members_with_headers(forum)? {
            let head = forward.head(self.config, &to, &headers);
            let draft = Draft { to, subject: letter.subject.clone(), bulk: true, ..Draft::default() };
            outbox::queue_composed(
                self.store,
                &draft,
                &reference::new_message_id(self.config)?,
                head,
                content,
                &Purpose::Post,
                now,
            )?;
        }
        Ok(())
    }

    /// An act counts as public, so a post that is admitted must reach the members after all.
    pub fn relay_admitted(&self, now: Time) -> Result<()> {
        for number in members::withheld(self.store)? {
            let (stored, mut is_admitted) = (mail::get(self.store, number)?, false);
            for journalled in journal::of_mail(self.store, number)? {
                let verdicts = journal::verdicts(self.store, &journalled.number.to_string())?;
                is_admitted |= verdicts.iter().any(|ruled| ruled.verdict == Verdict::Admit);
            }
            if is_admitted || time::after(stored.time, PATIENCE) < now {
                members::release(self.store, number)?;
            }
            if !is_admitted {
                continue;
            }
            let (letter, _) = arrival::reopen(self.store, self.config, number)?;
            let Some(forum) = self.config.relay_addressed(&letter) else { continue };
            if let Err(mistake) =
                self.store.transaction(|_| self.pass_to_members(&stored, &letter, forum, now)).blame()?
            {
                let text = format!("The admitted post <{}> was not passed on: {mistake}.", stored.message_id);
                self.mailer.notify_officer("A post was not passed on", &text, now)?;
            }
        }
        Ok(())
    }

    /// Answers a post from outside once a day. Unproven mail is left alone, since its From may be anyone's.
    pub fn turn_away(&self, arrival: &Arrival, now: Time) -> Result<()> {
        let (address, name) = (&arrival.mail.address, &self.config.name);
        let is_heard = arrival.forum.is_some_and(|forum| forum.relay)
            && arrival.mail.proven
            && arrival.letter.wants_replies;
        if !is_heard || tally::add(self.store, &format!("turned away {address}"), now)? > 1 {
            return Ok(());
        }
        let text = format!(
            "Only members can post to {name}, and {address} is not a member's address, so your message went to \
             nobody and did nothing. If you play from another address, send it from there."
        );
        self.replies.reply(arrival, self.mailer.notice(&text)?, &Purpose::Refusal, now)?;
        if self.replies.has_room_for_doubtful(now)? {
            let text = format!(
                "{address} is no member, so eir post was not passed on: {}\n\nTo let em in, run `nomicd invite {address}`.",
                arrival.letter.subject
            );
            self.mailer.notify_officer("A post from outside", &text, now)?;
        }
        Ok(())
    }
}
