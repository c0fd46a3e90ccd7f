//! Decides whether a message is answered (RFC 3834), which is apart from whether it counts.

use super::mailer::Mailer;
use crate::clerk::arrival::Arrival;
use crate::post::Draft;
use crate::store::{Purpose, preferences, tally};
use crate::words::time::Time;
use anyhow::Result;

/// A robot that answers every mail, and does not say that it is one, is soon left alone.
const PUZZLED_A_DAY: u32 = 3;
/// Notices to the officer about mail that anyone could have sent.
const DOUBTFUL_A_DAY: u32 = 20;

/// One of the day's counts, and the key of `[limits]` that caps it.
struct Cap {
    tally: String,
    most: u32,
    key: Option<&'static str>,
}

owner!(Replies { config, store, game, mailer: Mailer });

impl Replies<'_> {
    /// "all", "failures" or "off".
    pub fn receipts_for(&self, person: Option<&str>) -> Result<String> {
        let chosen = person.map(|person| preferences::get(self.store, person, preferences::RECEIPTS));
        let usual = if self.game.is_office()? { "off" } else { "all" };
        Ok(chosen.transpose()?.flatten().unwrap_or_else(|| usual.into()))
    }

    /// An office is a guest on its list, so it writes only to those who have asked for receipts.
    pub fn is_left_alone(&self, person: Option<&str>) -> Result<bool> {
        Ok(self.game.is_office()? && self.receipts_for(person)? == "off")
    }

    /// A private answer to the author of a message, never to its `Reply-To`. Gives its Message-ID, if it is sent.
    pub fn reply(
        &self,
        arrival: &Arrival,
        body: String,
        purpose: &Purpose,
        now: Time,
    ) -> Result<Option<String>> {
        let Arrival { mail, letter, .. } = arrival;
        let is_unasked =
            arrival.forum.is_some() && self.is_left_alone(self.game.person_at(&mail.address)?.as_deref())?;
        // Otherwise a forger could mark a post as automatic, and its supposed author would never hear of it.
        let is_owed = matches!(purpose, Purpose::Receipt(_)) && self.game.person_at(&mail.address)?.is_some();
        if is_unasked || !(self.is_answerable(arrival) && (letter.wants_replies || is_owed)) {
            return Ok(None);
        }
        let caps = self.caps(arrival, purpose)?;
        if let Some(reached) = self.reached(&caps, now)? {
            return self.tell_of_cap(reached, &mail.address, now).map(|()| None);
        }
        caps.iter().try_for_each(|cap| tally::add(self.store, &cap.tally, now).map(drop))?;
        self.mailer.queue(Draft { body, ..self.draft_for(arrival) }, purpose, now).map(Some)
    }

    /// An answer with no body yet.
    pub fn draft_for(&self, Arrival { mail, letter, .. }: &Arrival) -> Draft {
        let subject = match letter.subject.as_str() {
            "" => format!("Re: your message to {}", self.config.name),
            subject if subject.to_lowercase().starts_with("re:") => subject.into(),
            subject => format!("Re: {subject}"),
        };
        Draft {
            to: mail.address.clone(),
            subject,
            in_reply_to: letter.message_id.clone(),
            ..Draft::default()
        }
    }

    /// Whether an answer would be sent, and so is worth working out.
    pub fn would_answer(&self, arrival: &Arrival, now: Time) -> Result<bool> {
        Ok(arrival.letter.wants_replies
            && self.is_answerable(arrival)
            && self.reached(&self.caps(arrival, &Purpose::Answer)?, now)?.is_none())
    }

    fn is_answerable(&self, Arrival { mail, letter, .. }: &Arrival) -> bool {
        letter.author_doubt.is_none() && !mail.address.is_empty() && !self.config.is_forum(&mail.address)
    }

    /// Unproven mail counts as a stranger's, so that a forger cannot use up a player's replies.
    fn caps(&self, Arrival { mail, .. }: &Arrival, purpose: &Purpose) -> Result<Vec<Cap>> {
        let (limits, mailbox) = (&self.config.limits, untagged(&mail.address));
        let cap = |key: &'static str, whose: &str, most| Cap {
            tally: format!("{key} {whose}"),
            most,
            key: Some(key),
        };
        let is_known = mail.address == self.config.officer || self.game.person_at(&mail.address)?.is_some();
        let mut caps = vec![cap("replies_to_all", "", limits.replies_to_all)];
        if !is_known || !mail.proven {
            caps.push(cap("replies_to_stranger", &mailbox, limits.replies_to_stranger));
            caps.push(cap("replies_to_all_strangers", "", limits.replies_to_all_strangers));
        } else if matches!(purpose, Purpose::Receipt(_)) {
            caps.push(cap("receipts_to_player", &mail.address, limits.receipts_to_player));
        } else {
            caps.push(cap("replies_to_player", &mail.address, limits.replies_to_player));
        }
        if *purpose == Purpose::Puzzled {
            caps.push(Cap { tally: format!("{purpose} {mailbox}"), most: PUZZLED_A_DAY, key: None });
        }
        Ok(caps)
    }

    fn reached<'a>(&self, caps: &'a [Cap], now: Time) -> Result<Option<&'a Cap>> {
        for cap in caps {
            if tally::get(self.store, &cap.tally, now)? >= cap.most {
                return Ok(Some(cap));
            }
        }
        Ok(None)
    }

    fn tell_of_cap(&self, cap: &Cap, address: &str, now: Time) -> Result<()> {
        tracing::info!("no reply to {address}: the day's cap is reached");
        let Some(key) = cap.key else { return Ok(()) };
        if tally::add(self.store, &format!("told of {key}"), now)? > 1 {
            return Ok(());
        }
        let text = format!(
            "Mail from {address} was not answered, because today's replies have reached `{key} = {}`. \
             The mail still counts.\n\nThe count starts again at 00:00 UTC. The cap is under [limits] in nomicd.toml.",
            cap.most
        );
        self.mailer.notify_officer("Replies are being left out", &text, now)
    }

    /// Whether the officer is to hear of one more message that is unproven or unreadable.
    pub fn has_room_for_doubtful(&self, now: Time) -> Result<bool> {
        let count = tally::add(self.store, "doubtful", now)?;
        if count == DOUBTFUL_A_DAY + 1 {
            let text = format!(
                "Over {DOUBTFUL_A_DAY} messages today were unproven or unreadable, so you will hear of no more \
                 until 00:00 UTC. All are stored, and `nomicd held` lists those with acts.\n\n\
                 If they are real, check [trust] in nomicd.toml; `nomicd doctor` shows what your server writes."
            );
            self.mailer.notify_officer("Much mail is in doubt", &text, now)?;
        }
        Ok(count <= DOUBTFUL_A_DAY)
    }
}

/// "ada+1@" and "ada+2@" fill one mailbox.
fn untagged(address: &str) -> String {
    let (local, domain) = address.rsplit_once('@').unwrap_or((address, ""));
    format!("{}@{domain}", local.split('+').next().unwrap_or_default())
}
