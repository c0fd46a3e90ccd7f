//! Queues mail, in the form that its recipient needs: a person, a list or a relay forum.

use crate::clerk::Blame;
use crate::clerk::books::Task;
use crate::clerk::membership::Members;
use crate::config::{Forum, Publicity};
use crate::post::forward::list_headers;
use crate::post::{Draft, reference};
use crate::report;
use crate::store::outbox::{self, Addressee};
use crate::store::tally;
use crate::store::{Purpose, deputies, members, postings};
use crate::words::text;
use crate::words::time::Time;
use anyhow::Result;
use serde_json::json;

/// Leaves room in a subject for the number of its part.
const LONGEST_SUBJECT: usize = 200;
const ALERTS_A_DAY: u32 = 20;

owner!(Mailer { books, config, store, game, templates, members: Members });

impl Mailer<'_> {
    /// Plain words as the body of a mail.
    pub fn notice(&self, text: &str) -> Result<String> {
        self.templates.render("notice.txt", json!({ "text": text }))
    }

    /// Where players are told to send their acts.
    pub fn main_forum(&self) -> Result<Option<&Forum>> {
        let book = self.game.rulebook()?;
        let is_public = |forum: &&Forum| forum.nomic == book.home() && forum.publicity == Publicity::Public;
        Ok(self.config.fora.iter().filter(is_public).min_by_key(|forum| forum.reports))
    }

    pub fn send(&self, draft: Draft, purpose: &Purpose, now: Time) -> Result<()> {
        match self.config.fora.iter().find(|forum| forum.address == draft.to && !self.config.shadow) {
            Some(forum) if forum.relay => self.send_to_members(forum, &draft, purpose, now),
            Some(forum) => self.send_to_list(forum, draft, purpose, now),
            None => self.queue(draft, purpose, now).map(drop),
        }
    }

    /// Mail to one person. Gives its Message-ID.
    pub fn queue(&self, draft: Draft, purpose: &Purpose, now: Time) -> Result<String> {
        outbox::queue(self.store, self.config, &draft, purpose, now)
    }

    pub fn tell(&self, person: &str, subject: &str, body: String, now: Time) -> Result<()> {
        let Some(to) = self.game.addresses_of(person)?.into_iter().next() else { return Ok(()) };
        self.send(
            Draft { to, subject: format!("[{}] {subject}", self.config.name), body, ..Draft::default() },
            &Purpose::Notice,
            now,
        )
    }

    /// If `work` fails or has killed the daemon twice, none of it is kept, and the officer is told. `what` names its mail.
    pub fn fail_alone(&self, what: &str, now: Time, work: impl FnOnce() -> Result<()>) -> Result<()> {
        self.attempt(what, now, work).map(drop)
    }

    /// As `fail_alone`, and says whether the mail was written.
    pub fn attempt(&self, what: &str, now: Time, work: impl FnOnce() -> Result<()>) -> Result<bool> {
        let task = Task::Writing(format!("{what} on {}", now.date_naive()));
        let Err(mistake) = self.books.vigil().during(task, || self.books.write(work)).blame()? else {
            return Ok(true);
        };
        if tally::add(self.store, &format!("failure of {what}"), now)? == 1 {
            let text = format!("Play goes on, but {what} could not be written: {mistake}");
            self.alert("Some mail could not be written", &text, now)?;
        }
        Ok(false)
    }

    /// Word of a fault. It uses no template, since one may be the fault.
    pub fn alert(&self, subject: &str, text: &str, now: Time) -> Result<()> {
        tracing::error!("{text}");
        let body = match tally::add(self.store, "alerts", now)? {
            ..ALERTS_A_DAY => text.into(),
            ALERTS_A_DAY => format!("{text}\n\nFor the rest of the day, such faults are only in the log."),
            _ => return Ok(()),
        };
        self.tell_officer(subject, text::wrap(&body, "", ""), &Purpose::Alert, now)
    }

    /// A few plain words that take no answer.
    pub fn notify_officer(&self, subject: &str, text: &str, now: Time) -> Result<()> {
        self.tell_officer(subject, self.notice(text)?, &Purpose::Notice, now)
    }

    pub fn tell_officer(&self, subject: &str, body: String, purpose: &Purpose, now: Time) -> Result<()> {
        let draft = Draft { subject: format!("[{}] {subject}", self.config.name), body, ..Draft::default() };
        self.write_to_officer(&draft, purpose, now)
    }

    /// If it is too long for the list, it goes as plain text, and if need be in parts.
    fn send_to_list(&self, forum: &Forum, mut draft: Draft, purpose: &Purpose, now: Time) -> Result<()> {
        let limit = if forum.max_kb == 0 { usize::MAX } else { usize::try_from(forum.max_kb)? * 1024 };
        let pictures = draft.images.iter().map(|image| image.png.len()).sum();
        if !report::fits(&[&draft.body, draft.html.as_deref().unwrap_or_default()], pictures, limit) {
            (draft.html, draft.images) = (None, Vec::new());
        }
        let texts = report::parts(&draft.body, limit);
        for (text, part) in texts.iter().zip(1..) {
            let (mut mail, parts) = (draft.clone(), texts.len());
            if parts > 1 {
                let subject: String = draft.subject.chars().take(LONGEST_SUBJECT).collect();
                mail.subject = format!("{subject} (part {part} of {parts})");
                let text = text.trim_end();
                mail.body = self
                    .templates
                    .render("part.txt", json!({ "text": text, "part": part, "parts": parts }))?;
            }
            postings::add(self.store, &self.queue(mail, purpose, now)?)?;
        }
        Ok(())
    }

    /// The daemon's own mail to a relay forum.
    fn send_to_members(&self, forum: &Forum, draft: &Draft, purpose: &Purpose, now: Time) -> Result<()> {
        outbox::queue_copies(self.store, self.config, draft, self.members_with_headers(forum)?, purpose, now)
    }

    pub fn members_with_headers(&self, forum: &Forum) -> Result<Vec<Addressee>> {
        let with_headers = |to: String| {
            let headers = list_headers(self.config, forum, &members::token_of(self.store, &to)?);
            Ok((to, headers))
        };
        self.members.recipients()?.into_iter().map(with_headers).collect()
    }

    /// The officer's address, and each deputy's. One who has yet to be briefed will get the requests then.
    pub fn desk(&self, is_request: bool, now: Time) -> Result<Vec<String>> {
        let deputies =
            deputies::serving(self.store, now)?.into_iter().filter(|deputy| deputy.is_briefed || !is_request);
        Ok([self.config.officer.clone()].into_iter().chain(deputies.map(|deputy| deputy.address)).collect())
    }

    pub fn write_to_officer(&self, draft: &Draft, purpose: &Purpose, now: Time) -> Result<()> {
        let mut desk = self.desk(purpose.is_request(), now)?.into_iter();
        desk.try_for_each(|to| self.write_to_desk(Draft { to, ..draft.clone() }, purpose, now))
    }

    /// To the officer or one deputy. A mail that e can answer with a ruling gets a token of its own.
    pub fn write_to_desk(&self, draft: Draft, purpose: &Purpose, now: Time) -> Result<()> {
        if !purpose.is_request() {
            return self.send(draft, purpose, now);
        }
        let token = reference::token()?;
        let body =
            format!("{}\n{}", draft.body, self.templates.render("key.txt", json!({ "token": token }))?);
        outbox::set_token(self.store, &self.queue(Draft { body, ..draft }, purpose, now)?, &token)
    }
}
