//! The mail that play calls for: receipts, hints, contracts' announcements, and word to the officer.

use super::Clerk;
use super::intake::Arrival;
use super::replies::RECEIPT;
use crate::config::{Forum, Publicity};
use crate::game::{Entry, Outcome, Remark, Step, StepKind};
use crate::mail::Body;
use crate::post::Draft;
use crate::reading::{Reading, Stance};
use crate::report;
use crate::store::journal::{self, Journalled};
use crate::store::mail::{self, Class};
use crate::store::{outbox, preferences, steps};
use crate::words::time::{self, Time};
use anyhow::Result;
use serde_json::json;

impl Clerk {
    /// Runs `work`, then acts on what the steps that it played call for. `now` dates the mail.
    pub(super) fn with_news<T>(&self, now: Time, work: impl FnOnce() -> Result<T>) -> Result<T> {
        let outer = self.store.listen(Some(Vec::new()));
        let result = work();
        let news = self.store.listen(outer).unwrap_or_default();
        let value = result?;
        self.act_on(news, now)?;
        Ok(value)
    }

    pub(super) fn act_on(&self, news: Vec<Step>, now: Time) -> Result<()> {
        for step in &news {
            step.remarks.iter().try_for_each(|remark| self.pass_on(step, remark, now))?;
        }
        self.tell_of_held(news.into_iter().filter(|step| step.outcome == Outcome::Held), now)
    }

    /// Plain words as the body of a mail.
    pub(super) fn notice(&self, text: &str) -> Result<String> {
        self.templates.render("notice.txt", json!({ "text": text }))
    }

    fn pass_on(&self, step: &Step, remark: &Remark, now: Time) -> Result<()> {
        let notice = |text: &str| {
            self.templates.render("notice.txt", json!({ "text": text, "act": step.id, "time": step.time }))
        };
        match remark {
            Remark::Announce { subject, text } => {
                let Some(forum) = self.report_forum(self.game.rulebook()?.home()) else { return Ok(()) };
                self.send(
                    Draft {
                        to: forum.address.clone(),
                        subject: subject.clone(),
                        body: notice(text)?,
                        ..Draft::default()
                    },
                    "announcement",
                    now,
                )
            }
            Remark::Tell { person, .. } if self.is_left_alone(Some(person))? => Ok(()),
            Remark::Tell { person, subject, text } => self.tell(person, subject, notice(text)?, now),
            Remark::Refer(text) => {
                self.tell_officer(&format!("About {}", step.id), notice(text)?, "notice", now)
            }
            Remark::Ratify(entry) => self.ratify_by(&step.id, *entry, now),
            Remark::Say(_) | Remark::Note(_) | Remark::Chance(_) => Ok(()),
        }
    }

    /// Where a nomic's reports and announcements go.
    pub(super) fn report_forum(&self, nomic: &str) -> Option<&Forum> {
        let public = self
            .config
            .fora
            .iter()
            .filter(|forum| forum.nomic == nomic && forum.publicity == Publicity::Public);
        public.min_by_key(|forum| !forum.reports)
    }

    /// Where players are told to send their acts.
    pub(super) fn main_forum(&self) -> Result<Option<&Forum>> {
        let book = self.game.rulebook()?;
        let is_public = |forum: &&Forum| forum.nomic == book.home() && forum.publicity == Publicity::Public;
        Ok(self.config.fora.iter().filter(is_public).min_by_key(|forum| forum.reports))
    }

    pub(super) fn send(&self, draft: Draft, purpose: &str, now: Time) -> Result<()> {
        match self.config.fora.iter().find(|forum| forum.address == draft.to && !self.config.shadow) {
            Some(forum) if forum.relay => self.send_to_members(forum, &draft, purpose, now),
            Some(forum) => self.send_to_list(forum, draft, purpose, now),
            None => self.queue(draft, purpose, now).map(drop),
        }
    }

    /// Mail to one person. Gives its Message-ID.
    pub(super) fn queue(&self, draft: Draft, purpose: &str, now: Time) -> Result<String> {
        outbox::queue(self.conn(), &self.config, &draft, purpose, now)
    }

    pub(super) fn tell(&self, person: &str, subject: &str, body: String, now: Time) -> Result<()> {
        let Some(to) = self.game.addresses_of(person)?.into_iter().next() else { return Ok(()) };
        self.send(
            Draft { to, subject: format!("[{}] {subject}", self.config.name), body, ..Draft::default() },
            "notice",
            now,
        )
    }

    pub(super) fn tell_officer(&self, subject: &str, body: String, purpose: &str, now: Time) -> Result<()> {
        self.write_to_officer(
            Draft { subject: format!("[{}] {subject}", self.config.name), body, ..Draft::default() },
            purpose,
            now,
        )
    }

    pub(super) fn send_receipt(&self, arrival: &Arrival, entry: i64, now: Time) -> Result<()> {
        if !arrival.mail.proven {
            // Its author can say that it is eirs, but not that it was public.
            return if arrival.mail.class == Class::Direct {
                Ok(())
            } else {
                self.ask_author(arrival, entry, now)
            };
        }
        let is_wanted =
            match self.receipts_for(self.game.person_at(&arrival.mail.address)?.as_deref())?.as_str() {
                "off" => false,
                "failures" => steps::of_entry(self.conn(), entry)?
                    .iter()
                    .any(|step| !matches!(step.outcome, Outcome::Done | Outcome::Logged)),
                _ => true,
            };
        if is_wanted {
            self.reply(
                arrival,
                self.receipt(entry, &arrival.mail.address)?,
                &format!("{RECEIPT}{entry}"),
                now,
            )?;
        }
        Ok(())
    }

    /// "all", "failures" or "off".
    pub(super) fn receipts_for(&self, person: Option<&str>) -> Result<String> {
        let chosen = person.map(|person| preferences::get(self.conn(), person, preferences::RECEIPTS));
        let usual = if self.game.is_office()? { "off" } else { "all" };
        Ok(chosen.transpose()?.flatten().unwrap_or_else(|| usual.into()))
    }

    /// An office is a guest on its list, so it writes only to those who have asked for receipts.
    pub(super) fn is_left_alone(&self, person: Option<&str>) -> Result<bool> {
        Ok(self.game.is_office()? && self.receipts_for(person)? == "off")
    }

    pub(super) fn is_only_logged(&self, entry: i64) -> Result<bool> {
        Ok(self.game.is_office()?
            && steps::of_entry(self.conn(), entry)?.iter().all(|step| step.outcome == Outcome::Logged))
    }

    pub(super) fn receipt(&self, entry: i64, address: &str) -> Result<String> {
        let (mut acts, reader) = (steps::of_entry(self.conn(), entry)?, self.game.person_at(address)?);
        acts.retain(|act| act.outcome != Outcome::Logged);
        report::receipt(&self.templates, &self.game, &acts, reader.as_deref(), self.welcome_after(&acts)?)
    }

    /// The sentences of a text that would act, if they were sent to the right place.
    pub(super) fn sure_acts(&self, text: &Body, is_astray: impl Fn(&Reading) -> bool) -> Result<Vec<String>> {
        let mut acts: Vec<String> = Vec::new();
        for reading in self.readings(text)?.unwrap_or_default() {
            let is_known = !reading.parses.is_empty() || reading.stance != Stance::Announce;
            if reading.held_because().is_none() && is_known && is_astray(&reading) {
                acts.push(reading.text);
            }
        }
        acts.dedup();
        Ok(acts)
    }

    /// Tells a player that eir sure act went to a discussion list.
    pub(super) fn hint(&self, arrival: &Arrival, now: Time) -> Result<()> {
        let is_heard = arrival.mail.proven && !self.game.is_office()?;
        let Some(forum) = arrival.forum.filter(|_| is_heard) else { return Ok(()) };
        let is_public = |forum: &&Forum| forum.publicity == Publicity::Public;
        let public: Vec<&Forum> = self.config.fora.iter().filter(is_public).collect();
        let was_public = public.iter().any(|public| arrival.letter.recipients.contains(&public.address))
            || mail::copies(self.conn(), &arrival.mail.message_id)?
                .iter()
                .any(|copy| copy.class == Class::Public);
        let acts = self.sure_acts(&arrival.letter.body, |_| true)?;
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
        self.reply(arrival, body, "hint", now).map(drop)
    }

    /// Tells the sender and the officer that a message did nothing.
    pub(super) fn refuse(&self, arrival: &Arrival, why: &str, now: Time) -> Result<()> {
        let mail = &arrival.mail;
        tracing::warn!("mail <{}> did nothing: {why}", mail.message_id);
        let context = |officer: bool| json!({ "why": why, "officer": officer, "mail": mail, "subject": arrival.letter.subject });
        let is_players = self.game.person_at(&mail.address)?.is_some();
        if mail.proven || is_players {
            self.reply(arrival, self.templates.render("refusal.txt", context(false))?, "refusal", now)?;
        }
        if !(mail.proven && is_players || self.has_room_for_doubtful(now)?) {
            return Ok(());
        }
        self.tell_officer(
            "A message could not be read",
            self.templates.render("refusal.txt", context(true))?,
            "notice",
            now,
        )
    }

    /// One mail for each message with held acts, which the officer can answer with a ruling.
    fn tell_of_held(&self, held: impl Iterator<Item = Step>, now: Time) -> Result<()> {
        let mut standing = Vec::new();
        for step in held {
            standing.extend(steps::get(self.conn(), &step.id)?.filter(|step| step.outcome == Outcome::Held));
        }
        for group in standing.chunk_by(|one, other| one.entry == other.entry && one.time == other.time) {
            let Some(first) = group.first() else { continue };
            if self.is_unproven(first.entry)? && !self.has_room_for_doubtful(now)? {
                continue;
            }
            let acts = report::described(&self.game, group, None)?;
            let body = self.templates.render("held.txt", json!({ "acts": acts }))?;
            let ids: Vec<&str> = group.iter().map(|step| step.id.as_str()).collect();
            let subject = format!("Held: {} {}", first.id, first.text);
            self.tell_officer(&subject, body, &format!("held:{}", ids.join("\n")), now)?;
        }
        Ok(())
    }

    fn is_unproven(&self, entry: Option<i64>) -> Result<bool> {
        match entry.map(|entry| journal::get(self.conn(), entry)).transpose()?.flatten() {
            Some(Journalled { entry: Entry::Post(post), .. }) => {
                Ok(!mail::get(self.conn(), post.mail)?.proven)
            }
            _ => Ok(false),
        }
    }

    /// The ids of the contracts' duties after one time, up to and including another.
    pub(super) fn duties_after(&self, time: Time, until: Time) -> Result<Vec<String>> {
        let mut duties = Vec::new();
        steps::each_between(self.conn(), time::after(time, 1), until, |step| {
            duties.extend(
                (step.kind == StepKind::Duty && step.contract.is_some()).then(|| step.id.to_string()),
            );
            Ok(())
        })?;
        Ok(duties)
    }

    /// A message stamped before the clock acts now. If a duty fell in between, that may matter.
    pub(super) fn tell_of_lateness(
        &self,
        arrival: &Arrival,
        entry: i64,
        clock: Time,
        now: Time,
    ) -> Result<()> {
        let missed = self.duties_after(arrival.mail.time, clock)?;
        if missed.is_empty() || !arrival.mail.proven {
            return Ok(());
        }
        let context = json!({ "entry": entry, "mail": arrival.mail, "clock": clock, "duties": missed });
        self.tell_officer(
            &format!("Message {entry} came late"),
            self.templates.render("late.txt", context)?,
            "notice",
            now,
        )
    }
}
