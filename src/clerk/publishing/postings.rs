//! The daemon's mail to lists, and whether it arrived. A report that nobody saw must not ratify.

use crate::clerk::correspondence::{Mailer, Threads};
use crate::config::{Forum, Publicity};
use crate::mail::{self, Letter, Origin};
use crate::store::postings::{self, Fault, Posting};
use crate::store::{Purpose, outbox};
use crate::words::time::{self, DAY, HOUR, Time};
use anyhow::Result;
use serde_json::json;

/// Long enough for greylisting and a busy server.
pub const OVERDUE: i64 = 6 * HOUR;
/// When a list first sends a post back, nothing is expected of those that went this long before.
const FORGOTTEN: i64 = 30 * DAY;
const LONGEST_NOTICE: usize = 25;
const MOST_LISTED: usize = 30;
/// Who writes a list's notices, besides addresses such as business-bounces@ and business+owner@.
const ROBOTS: [&str; 6] = ["sympa", "listserv", "mailman", "majordomo", "noreply", "no-reply"];
/// A list may also say that all went well.
const GOOD_NEWS: [&str; 3] = ["acknowledg", "successfully", "has been approved"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Delivery {
    Queued,
    /// It is sent, and the list's copy is expected.
    Awaited,
    Unseen,
    /// It counts from this time.
    Seen(Time),
}

/// A posting that has gone wrong, of which the officer has yet to hear.
pub struct Mishap {
    posting: Posting,
    fault: Fault,
    notice: Option<String>,
}

owner!(Postings { config, store, templates, mailer: Mailer, threads: Threads });

impl Postings<'_> {
    /// Whether a list's copy is expected of each post.
    pub fn echoes(&self, list: &str) -> Result<bool> {
        let stated = self.config.lists().find(|forum| forum.address == list).and_then(|forum| forum.echoes);
        stated.map_or_else(|| Ok(postings::last_return(self.store, list)?.is_some()), Ok)
    }

    /// Of the mail with a purpose. The officer's own copy or a relay's counts as it is sent, and a list's when it is whole.
    pub fn delivery_of(&self, purpose: &Purpose) -> Result<Delivery> {
        let (mut whole, mut parts) = (None, Vec::new());
        for posting in postings::of_purpose(self.store, purpose)? {
            let (echoes, fault) = (self.echoes(&posting.list)?, posting.fault);
            parts.push(match (posting.returned, posting.sent) {
                (Some(returned), _) => Delivery::Seen(returned),
                _ if posting.is_abandoned || fault.is_some_and(|fault| echoes || fault != Fault::Overdue) => {
                    Delivery::Unseen
                }
                (None, None) => Delivery::Queued,
                (None, Some(_)) if echoes => Delivery::Awaited,
                (None, Some(sent)) => Delivery::Seen(sent),
            });
            if let Some(Delivery::Seen(time)) = parts.last() {
                whole = whole.max(Some(*time));
            }
        }
        let lacking = [Delivery::Unseen, Delivery::Queued, Delivery::Awaited]
            .into_iter()
            .find(|state| parts.contains(state));
        let seen = outbox::first_sent(self.store, purpose)?
            .into_iter()
            .chain(whole.filter(|_| lacking.is_none()))
            .min();
        Ok(seen.map(Delivery::Seen).or(lacking).unwrap_or(Delivery::Queued))
    }

    /// Notes what a message from the inbox says of a posting: it may be the list's copy, a notice or a bounce.
    pub fn hear_of_postings(&self, letter: &Letter, time: Time) -> Result<Vec<Mishap>> {
        if let Some(own) = self.threads.original_of(letter)? {
            let posting = postings::get(self.store, own.id)?;
            return posting
                .map_or(Ok(()), |posting| self.take_echo(&posting, letter, time))
                .map(|()| Vec::new());
        }
        let mut mishaps = Vec::new();
        for (posting, fault) in self.postings_faulted_by(letter)? {
            let lines = letter.body.lines.iter().filter(|line| line.depth == 0).take(LONGEST_NOTICE);
            let notice = lines.map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n");
            mishaps.extend(self.mark_fault(posting, fault, Some(notice))?);
        }
        Ok(mishaps)
    }

    fn take_echo(&self, posting: &Posting, letter: &Letter, time: Time) -> Result<()> {
        let carrier = self.config.lists().find(|forum| Some(&forum.list_id) == letter.list_id.as_ref());
        let is_where_it_went = |carrier: &&Forum| {
            carrier.publicity == Publicity::Public
                && self
                    .config
                    .lists()
                    .any(|forum| forum.address == posting.list && forum.nomic == carrier.nomic)
        };
        if !carrier
            .filter(is_where_it_went)
            .is_some_and(|carrier| self.config.is_from(letter, &carrier.address))
        {
            return Ok(());
        }
        if !self.echoes(&posting.list)? {
            let long_ago = Some(time::after(time, -FORGOTTEN));
            for old in postings::unreturned(self.store, &posting.list)? {
                if old.sent < long_ago && old.fault.is_none() && old.mail != posting.mail {
                    postings::forget(self.store, old.mail)?;
                }
            }
        }
        postings::mark_returned(self.store, posting.mail, posting.sent.map_or(time, |sent| sent.max(time)))
    }

    /// A bounce must name the mail by its secret id. A notice names only a subject, so it must come from the list.
    fn postings_faulted_by(&self, letter: &Letter) -> Result<Vec<(Posting, Fault)>> {
        let sender = letter.author.as_ref().map_or("", |author| &author.address);
        let (failed, returned) = match &letter.origin {
            Origin::Bounce { failed, returned, .. } => (failed.as_slice(), returned.as_slice()),
            _ => Default::default(),
        };
        let mut faulted = Vec::new();
        for forum in self.config.lists() {
            let is_notice = !letter.wants_replies
                && is_robot_of(sender, forum)
                && self.config.is_from(letter, &forum.address);
            if !is_notice && !failed.contains(&forum.address) {
                continue;
            }
            let lines = letter.body.lines.iter().map(|line| line.text.as_str());
            let text = squeezed(&lines.chain([letter.subject.as_str()]).collect::<String>());
            let own_words = format!("{} {}", letter.subject, letter.body.fresh()).to_lowercase();
            let is_bad_news = is_notice && !GOOD_NEWS.iter().any(|words| own_words.contains(words));
            let mut unreturned = postings::unreturned(self.store, &forum.address)?;
            let ids = returned.iter().chain(&letter.parents).take(4);
            let named = ids.filter_map(|id| outbox::find(self.store, id).transpose()).next().transpose()?;
            // A report's subject begins that of its revision, so the longest is meant, and of equals the latest.
            unreturned.sort_by_key(|posting| posting.subject.len());
            for posting in unreturned.into_iter().rev() {
                let id = outbox::message_id(self.store, posting.mail)?;
                let is_named =
                    named.as_ref().map_or_else(|| text.contains(&id), |mail| mail.id == posting.mail);
                let is_quoted = named.is_none()
                    && !posting.subject.is_empty()
                    && text.contains(&squeezed(&posting.subject));
                if is_bad_news && (is_named || is_quoted) || is_named && failed.contains(&forum.address) {
                    faulted.push((posting, if is_bad_news { Fault::Held } else { Fault::Bounced }));
                    break;
                }
            }
        }
        Ok(faulted)
    }

    /// All mail sent up to `until` has been fetched.
    pub fn overdue_postings(&self, until: Time) -> Result<Vec<Mishap>> {
        let (mut mishaps, latest) = (Vec::new(), Some(time::after(until, -OVERDUE)));
        for forum in self.config.lists() {
            if self.echoes(&forum.address)? {
                for posting in postings::unreturned(self.store, &forum.address)? {
                    if posting.sent <= latest && posting.fault.is_none() {
                        mishaps.extend(self.mark_fault(posting, Fault::Overdue, None)?);
                    }
                }
            }
        }
        Ok(mishaps)
    }

    /// Gives nothing if the officer has heard as much of another part of the same report.
    fn mark_fault(&self, posting: Posting, fault: Fault, notice: Option<String>) -> Result<Option<Mishap>> {
        let is_known = |other: &Posting| {
            let is_same = other.mail == posting.mail
                || other.list == posting.list && !posting.purpose.reports().is_empty();
            is_same && other.fault.is_some_and(|known| known <= fault)
        };
        let is_news = !postings::of_purpose(self.store, &posting.purpose)?.iter().any(is_known);
        postings::mark_fault(self.store, posting.mail, fault)?;
        Ok(is_news.then_some(Mishap { posting, fault, notice }))
    }

    /// One mail for each list and kind of fault.
    pub fn tell_of_mishaps(&self, mut mishaps: Vec<Mishap>, now: Time) -> Result<()> {
        let kind = |mishap: &Mishap| (mishap.posting.list.clone(), mishap.fault);
        mishaps.sort_by_key(kind);
        for group in mishaps.chunk_by(|one, other| kind(one) == kind(other)) {
            let Some(Mishap { posting, fault, notice }) = group.first() else { continue };
            let postings = || group.iter().map(|mishap| &mishap.posting).take(MOST_LISTED);
            let context = json!({
                "list": posting.list, "fault": fault, "notice": notice, "hours": OVERDUE / HOUR, "sender": self.config.sender(),
                "max_kb": self.config.lists().find(|forum| forum.address == posting.list).map(|forum| forum.max_kb),
                "subjects": postings().map(|posting| &posting.subject).collect::<Vec<_>>(),
                "reports": postings().filter(|posting| posting.purpose.is_public()).flat_map(|posting| posting.purpose.reports()).collect::<Vec<_>>(),
            });
            let body = self.templates.render("unseen.txt", context)?;
            self.mailer.tell_officer(
                &format!("Not delivered to {}", posting.list),
                body,
                &Purpose::Notice,
                now,
            )?;
        }
        Ok(())
    }
}

fn is_robot_of(sender: &str, forum: &Forum) -> bool {
    let Some(((local, domain), (list, host))) = sender.rsplit_once('@').zip(forum.address.rsplit_once('@'))
    else {
        return false;
    };
    let is_named_for_it = local.strip_prefix(list).is_some_and(|rest| rest.starts_with(['-', '+']));
    (is_named_for_it || ROBOTS.contains(&local)) && mail::is_within(host, domain)
}

/// A notice wraps a subject afresh.
fn squeezed(text: &str) -> String {
    mail::normalised(text).split_whitespace().collect()
}
