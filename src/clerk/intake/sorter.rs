//! Stores a message, and decides what kind of mail it is.

use super::shared_mailbox::SharedMailbox;
use crate::clerk::arrival::Arrival;
use crate::clerk::correspondence::{Threads, private};
use crate::clerk::membership::Members;
use crate::config::{Forum, Publicity};
use crate::mail::{self, Letter, Origin};
use crate::store::Purpose;
use crate::store::mail::{self as stored_mail, Class, Stored};
use crate::words::time::Time;
use anyhow::Result;
use sha2::{Digest, Sha256};

/// How a message reached the clerk.
#[derive(Clone, Copy)]
pub enum Route<'a> {
    /// From the inbox. Its headers must be proven.
    Inbox,
    /// From an archive, which is trusted. The forum is that of mail whose headers name none.
    Archive(Option<&'a Forum>),
}

owner!(Sorter {
    books,
    config,
    store,
    game,
    members: Members,
    shared_mailbox: SharedMailbox,
    threads: Threads
});

impl<'a> Sorter<'a> {
    /// Gives nothing if these very bytes are already stored as the same kind of mail, or are the officer's own affair.
    pub fn store_mail(
        &self,
        raw: &[u8],
        (mut letter, fault): (Letter, Option<String>),
        time: Time,
        route: Route<'a>,
    ) -> Result<Option<Arrival<'a>>> {
        let derived = || format!("{}@nomicd.invalid", hex::encode(Sha256::digest(raw)));
        let message_id = letter.message_id.clone().unwrap_or_else(derived);
        self.settle_author(&mut letter)?;
        let address = letter.author.as_ref().map(|author| author.address.clone()).unwrap_or_default();
        let is_fetched = matches!(route, Route::Inbox);
        let carrier = self.forum_of(&letter, route);
        // A reply to a relay's mail goes to the forum, even from a member who only wants it to stop.
        let is_plea = is_fetched && carrier.is_some_and(|forum| forum.relay) && letter.list_id.is_none() && {
            let answered = self.threads.answered_by(&letter)?;
            private::is_plea_to_stop(&letter, answered.is_some_and(|mail| mail.purpose != Purpose::Post))
        };
        let carrier = carrier.filter(|_| !is_plea);
        let is_direct = is_fetched && carrier.is_none() && letter.list_id.is_none();
        let forum =
            carrier.or_else(|| self.config.lists_addressed(&letter).first().copied().filter(|_| is_direct));
        let is_sent_copy = is_direct && forum.is_some() && self.config.is_owners_sent_copy(&letter, &address);
        if is_fetched && forum.is_none() && self.shared_mailbox.is_personal(&letter)? {
            return Ok(None);
        }
        let is_relayed = is_fetched && forum.is_some_and(|forum| forum.relay);
        let class = match &letter.origin {
            _ if time < self.books.began()? => Class::Early,
            _ if self.threads.original_of(&letter)?.is_some() => Class::Own,
            Origin::Bounce { .. } => Class::Bounce,
            // A list may have given it another Message-ID. The officer may write from the same address.
            _ if [&self.config.address, self.config.sender()].contains(&address.as_str())
                && (address != self.config.officer || !letter.wants_replies) =>
            {
                Class::Own
            }
            // Only the daemon's copies of posts have a relay's List-Id.
            _ if is_relayed && letter.list_id.is_some() => Class::Own,
            Origin::Automatic => Class::Automatic,
            Origin::Person if is_relayed && !self.members.may_post(&address)? => Class::Foreign,
            Origin::Person if fault.is_some() => Class::Unreadable,
            Origin::Person => match forum.map(|forum| forum.publicity) {
                Some(_) if is_direct && !is_sent_copy => Class::Direct,
                Some(Publicity::Public) => Class::Public,
                Some(Publicity::Discussion) => Class::Discussion,
                None if is_plea || self.is_for_daemon(&letter, route)? => Class::Private,
                None => Class::Foreign,
            },
        };
        if stored_mail::is_stored(self.store, &message_id, class, raw)? {
            return Ok(None);
        }
        let speaker = carrier.filter(|forum| !forum.relay).map_or(&address, |forum| &forum.address);
        let proven = !is_fetched
            || is_sent_copy
            || self.config.is_from(&letter, speaker)
            || is_relayed && self.members.accepts_invitation(&letter, &address)?
            || self.shared_mailbox.is_officers_reply(&letter, &address)?;
        let mut mail = Stored { number: 0, time, class, message_id, address, proven };
        mail.number = stored_mail::add(self.store, &mail, raw)?;
        Ok(Some(Arrival { mail, letter, forum, fault }))
    }

    /// Headers alone cannot tell a list from a person at the list's domain, but the game knows its people.
    pub fn settle_author(&self, letter: &mut Letter) -> Result<()> {
        let Some(rewritten) = &letter.rewritten else { return Ok(()) };
        let mut people = Vec::new();
        for address in rewritten.addresses() {
            people.extend(self.game.person_at(address)?.map(|_| address.as_str()));
        }
        if !people.is_empty() {
            (letter.author, letter.author_doubt) = rewritten.author(|address| people.contains(&address));
        }
        Ok(())
    }

    fn forum_of(&self, letter: &Letter, route: Route<'a>) -> Option<&'a Forum> {
        let fora = &self.config.fora;
        match (&letter.list_id, route) {
            (Some(list_id), _) => fora.iter().find(|forum| forum.list_id == *list_id),
            (None, Route::Inbox) => self.config.relay_addressed(letter),
            // Mailman's archives keep no List-Id.
            (None, Route::Archive(named)) => named.or_else(|| {
                let addressed = fora.iter().filter(|forum| letter.recipients.contains(&forum.address));
                addressed.min_by_key(|forum| forum.publicity != Publicity::Public)
            }),
        }
    }

    /// The direct copy of a post to a list is not private mail.
    fn is_for_daemon(&self, letter: &Letter, route: Route) -> Result<bool> {
        // A relay's mailbox takes private mail too.
        let is_list = |to: &String| self.config.fora.iter().any(|forum| !forum.relay && forum.address == *to);
        match route {
            _ if letter.list_id.is_some() || letter.recipients.iter().any(is_list) => Ok(false),
            Route::Inbox => self.shared_mailbox.is_meant_for_daemon(letter),
            Route::Archive(_) => Ok(letter.recipients.contains(&self.config.address)),
        }
    }

    /// The topmost `Received` stamp, or that of the host which the message's forum names.
    pub fn stamp_of(&self, letter: &Letter, route: Route) -> Option<Time> {
        // Anyone can write a lower stamp in mail that the list never carried.
        let is_carried = |forum: &&Forum| {
            matches!(route, Route::Archive(_)) || self.config.is_from(letter, &forum.address)
        };
        let host = self
            .forum_of(letter, Route::Inbox)
            .filter(|forum| forum.stamped_by.is_some())
            .filter(is_carried)
            .and_then(|forum| forum.stamped_by.as_deref());
        let is_hosts = |stamp: &&mail::Stamp| {
            stamp.by.as_deref().zip(host).is_some_and(|(by, host)| by.eq_ignore_ascii_case(host))
        };
        letter.received.iter().find(is_hosts).or(letter.received.first()).map(|stamp| stamp.time)
    }
}
