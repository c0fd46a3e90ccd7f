//! Answers to a post: its receipt, a hint that it went astray, or the reason why it did nothing.

use super::mailer::Mailer;
use super::previews::Previews;
use super::replies::Replies;
use super::requests::{Request, prepare_confirmation, terms};
use super::welcome::Welcome;
use crate::clerk::Blame;
use crate::clerk::arrival::Arrival;
use crate::clerk::books::ActFinder;
use crate::config::{Forum, Publicity};
use crate::game::{Outcome, Remark};
use crate::report;
use crate::store::mail::{self, Class};
use crate::store::{Purpose, confirmations, journal, steps};
use crate::words::time::Time;
use anyhow::Result;
use serde_json::json;

/// Not a template, since one may be the fault.
const BARE_RECEIPT: &str = "\
Your message was played, but its receipt could not be written. The officer
has been told.

Do not send it again, or it may act twice. To see what it did, write
\"status\" to this address in a new message.
";

owner!(Receipts {
    books,
    config,
    store,
    game,
    templates,
    mailer: Mailer,
    act_finder: ActFinder,
    previews: Previews,
    replies: Replies,
    welcome: Welcome
});

impl Receipts<'_> {
    /// If the receipt cannot be written, a bare one goes, since a player who heard nothing might act again.
    pub fn send_receipt(&self, arrival: &Arrival, entry: i64, now: Time) -> Result<()> {
        let in_full = || self.send_in_full(arrival, entry, now);
        if self.mailer.attempt(&format!("the receipt for message {entry}"), now, in_full)? {
            return Ok(());
        }
        self.mailer.fail_alone(&format!("the bare receipt for message {entry}"), now, || {
            if arrival.mail.proven && self.is_wanted(arrival, entry)? {
                self.replies.reply(arrival, BARE_RECEIPT.into(), &Purpose::Receipt(entry), now)?;
            }
            Ok(())
        })
    }

    fn is_wanted(&self, arrival: &Arrival, entry: i64) -> Result<bool> {
        let sender = self.game.person_at(&arrival.mail.address)?;
        Ok(match self.replies.receipts_for(sender.as_deref())?.as_str() {
            "off" => false,
            "failures" => steps::of_entry(self.store, entry)?
                .iter()
                .any(|step| !matches!(step.outcome, Outcome::Done | Outcome::Logged)),
            _ => true,
        })
    }

    fn send_in_full(&self, arrival: &Arrival, entry: i64, now: Time) -> Result<()> {
        if !arrival.mail.proven {
            // Its author can say that it is eirs, but not that it was public.
            return if arrival.mail.class == Class::Direct {
                Ok(())
            } else {
                self.ask_author(arrival, entry, now)
            };
        }
        if !self.is_wanted(arrival, entry)? {
            return Ok(());
        }
        let has_offers = steps::of_entry(self.store, entry)?.iter().any(|step| step.offer.is_some());
        let body = self.worded(entry, &arrival.mail.address, has_offers)?;
        if let Some(id) =
            self.replies.reply(arrival, body, &Purpose::Receipt(entry), now)?.filter(|_| has_offers)
        {
            confirmations::add(
                self.store,
                &prepare_confirmation(&arrival.mail.address, &Request::Offers(entry), now)?,
                &id,
                now,
            )?;
        }
        Ok(())
    }

    pub fn is_only_logged(&self, entry: i64) -> Result<bool> {
        Ok(self.game.is_office()?
            && steps::of_entry(self.store, entry)?.iter().all(|step| step.outcome == Outcome::Logged))
    }

    pub fn receipt(&self, entry: i64, address: &str) -> Result<String> {
        self.worded(entry, address, false)
    }

    /// `can_settle` if a reply to it can choose a reading that it offers.
    fn worded(&self, entry: i64, address: &str, can_settle: bool) -> Result<String> {
        let (mut acts, reader) = (steps::of_entry(self.store, entry)?, self.game.person_at(address)?);
        acts.retain(|act| act.outcome != Outcome::Logged);
        let welcome = self.welcome.welcome_after(&acts)?;
        let grave = acts.iter().filter(|act| act.remarks.contains(&Remark::Grave)).map(|act| &act.id);
        // `dispute` takes one act, or else all of a message's.
        let grave = match grave.collect::<Vec<_>>().as_slice() {
            [] => None,
            [only] => Some(only.to_string()),
            _ => Some(entry.to_string()),
        };
        let acts = self.previews.described(&acts, reader.as_deref())?;
        self.templates.render(
            "receipt.txt",
            json!({ "acts": acts, "reader": reader, "welcome": welcome, "can_settle": can_settle, "grave": grave }),
        )
    }

    /// Tells a player that eir sure act went to a discussion list.
    pub fn hint(&self, arrival: &Arrival, now: Time) -> Result<()> {
        let is_heard = arrival.mail.proven && !self.game.is_office()?;
        let Some(forum) = arrival.forum.filter(|_| is_heard) else { return Ok(()) };
        let is_public = |forum: &&Forum| forum.publicity == Publicity::Public;
        let public: Vec<&Forum> = self.config.fora.iter().filter(is_public).collect();
        let was_public = public.iter().any(|public| arrival.letter.recipients.contains(&public.address))
            || mail::copies(self.store, &arrival.mail.message_id)?
                .iter()
                .any(|copy| copy.class == Class::Public);
        let acts = self.act_finder.sure_acts(&arrival.mail.address, &arrival.letter.body, |_| true)?;
        let Some(proper) = public
            .iter()
            .find(|public| public.nomic == forum.nomic)
            .filter(|_| !was_public && !acts.is_empty())
        else {
            return Ok(());
        };
        let body = self
            .templates
            .render("hint.txt", json!({ "acts": acts, "forum": forum.address, "public": proper.address }))?;
        self.replies.reply(arrival, body, &Purpose::Hint, now).map(drop)
    }

    /// Tells the sender and the officer that a message did nothing.
    pub fn refuse(&self, arrival: &Arrival, why: &str, now: Time) -> Result<()> {
        let mail = &arrival.mail;
        tracing::warn!("mail <{}> did nothing: {why}", mail.message_id);
        let context = |officer: bool| json!({ "why": why, "officer": officer, "mail": mail, "subject": arrival.letter.subject });
        let is_players = self.game.person_at(&mail.address)?.is_some();
        if mail.proven || is_players {
            self.replies.reply(
                arrival,
                self.templates.render("refusal.txt", context(false))?,
                &Purpose::Refusal,
                now,
            )?;
        }
        if !(mail.proven && is_players || self.replies.has_room_for_doubtful(now)?) {
            return Ok(());
        }
        self.mailer.tell_officer(
            "A message could not be read",
            self.templates.render("refusal.txt", context(true))?,
            &Purpose::Notice,
            now,
        )
    }

    /// Asks a player whether an unproven message is eirs. A stranger's address may be anyone's, and is left alone.
    fn ask_author(&self, arrival: &Arrival, entry: i64, now: Time) -> Result<()> {
        let (address, held) = (&arrival.mail.address, steps::of_entry(self.store, entry)?);
        if self.game.person_at(address)?.is_none() || !self.awaits_author(entry)? {
            return Ok(());
        }
        // Confirming lifts every doubt, and it can settle only the one about the author.
        if arrival.letter.body_doubt.is_some() {
            return self
                .replies
                .reply(arrival, self.receipt(entry, address)?, &Purpose::Receipt(entry), now)
                .map(drop);
        }
        let asking = prepare_confirmation(address, &Request::Post(entry), now)?;
        let context = json!({
            "acts": report::abridged(self.game, &held, None)?, "game": self.config.name, "time": arrival.mail.time,
            "forum": arrival.forum.filter(|forum| !forum.relay).map(|forum| &forum.address), "confirmation": terms(&asking),
        });
        let sent = self.replies.reply(
            arrival,
            self.templates.render("unproven.txt", context)?,
            &Purpose::Confirmation,
            now,
        )?;
        sent.map_or(Ok(()), |id| confirmations::add(self.store, &asking, &id, now))
    }

    pub fn awaits_author(&self, entry: i64) -> Result<bool> {
        Ok(journal::verdicts(self.store, &entry.to_string())?.is_empty()
            && steps::of_entry(self.store, entry)?.iter().any(|step| step.outcome == Outcome::Held))
    }

    /// If `work` fails through the message's fault, it is taken back, and the message is refused.
    pub fn or_refuse(
        &self,
        arrival: &Arrival,
        now: Time,
        work: impl FnOnce() -> Result<Option<i64>>,
    ) -> Result<Option<i64>> {
        match self.books.write(work).blame()? {
            Ok(entry) => Ok(entry),
            Err(mistake) => self.refuse(arrival, &mistake.to_string(), now).map(|()| None),
        }
    }
}
