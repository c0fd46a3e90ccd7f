//! A game in memory, played by real messages.

use crate::clerk::Books;
use crate::clerk::desk::Rulings;
use crate::clerk::founding::Founding;
use crate::clerk::intake::Importer;
use crate::clerk::publishing::Reporter;
use crate::config::{Forum, Publicity};
use crate::contract::Stop;
use crate::game::{Profile, Step, StepKind};
use crate::mail::{Archived, Attachment};
use crate::store::steps;
use crate::words::time::Time;
use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::cell::Cell;

/// In place of a forum, for private mail.
pub const DAEMON: &str = "daemon";

pub struct Table {
    pub books: Books,
    sent: Cell<usize>,
    /// A time, and how many steps it had then.
    mark: (Time, usize),
}

impl Table {
    pub fn new(founding: Founding) -> Result<Self> {
        Ok(Self { mark: (founding.at, 0), books: founding.in_memory(super::try_out)?, sent: Cell::new(0) })
    }

    /// Sends one message at the game clock, to the main public forum if none is named. Gives its Message-ID.
    pub fn send(
        &self,
        sender: &str,
        fora: &[&str],
        parent: Option<&str>,
        body: &str,
        attached: &[Attachment],
    ) -> Result<String> {
        let content = content(body, attached);
        self.sent.set(self.sent.get() + 1);
        let (id, time) = (format!("play{}@example.org", self.sent.get()), self.books.clock()?);
        let mut lists = fora.iter().map(|name| self.forum(Some(name))).collect::<Result<Vec<_>>>()?;
        if lists.is_empty() {
            lists.push(self.forum(None)?);
        }
        let (date, name) = (time.to_rfc2822(), sender.replace(['"', '\\'], ""));
        let thread = parent.map(|parent| format!("In-Reply-To: <{parent}>\n")).unwrap_or_default();
        let copy = |forum: &Option<&Forum>| {
            let to = forum.map_or(&self.books.config().address, |forum| &forum.address);
            let list = forum
                .map(|forum| format!("List-Id: <{}>\nPrecedence: list\n", forum.list_id))
                .unwrap_or_default();
            let raw = format!(
                "Received: from out.example.org by lists.example.org; {date}\nFrom: \"{name}\" <{}>\nTo: {to}\n\
                 Subject: A turn\nDate: {date}\nMessage-ID: <{id}>\n{thread}{list}\
                 MIME-Version: 1.0\n{content}",
                address_of(sender)
            );
            Ok(Archived { raw: raw.into_bytes(), time: Some(time), place: format!("<{id}>") })
        };
        Importer::over(&self.books).import(
            lists.iter().map(copy).collect::<Vec<_>>().into_iter(),
            None,
            || (),
        )?;
        Ok(id)
    }

    /// By the part of its address before the "@". Private mail has none.
    fn forum(&self, name: Option<&str>) -> Result<Option<&Forum>> {
        if name == Some(DAEMON) {
            return Ok(None);
        }
        let is_meant = |forum: &&Forum| match name {
            Some(name) => forum.address.split('@').next() == Some(name),
            None => forum.publicity == Publicity::Public,
        };
        let found = self.books.config().fora.iter().find(is_meant);
        found.map(Some).with_context(|| format!("the game has no forum {}", name.unwrap_or("that is public")))
    }

    /// A message's acts, as they now stand.
    pub fn acts(&self, message_id: &str) -> Result<Vec<Step>> {
        let mut acts =
            self.steps_from(self.books.read(|| Rulings::over(&self.books).mail_named(message_id))?.time)?;
        acts.retain(|step| step.kind == StepKind::Act && step.message_id.as_deref() == Some(message_id));
        Ok(acts)
    }

    pub fn profile(&self, name: &str) -> Result<Profile> {
        self.books.read(|| self.books.game().profile(name, true).map_err(Stop::into_error))
    }

    pub fn report(&self, name: &str) -> Result<String> {
        Ok(self.books.read(|| Reporter::over(&self.books).issue(name, None))?.body)
    }

    /// Sets the point from which `steps_since_mark` counts.
    pub fn mark(&mut self) -> Result<()> {
        let now = self.books.clock()?;
        self.mark = (now, self.steps_from(now)?.len());
        Ok(())
    }

    pub fn steps_since_mark(&self) -> Result<Vec<Step>> {
        Ok(self.steps_from(self.mark.0)?.into_iter().skip(self.mark.1).collect())
    }

    fn steps_from(&self, time: Time) -> Result<Vec<Step>> {
        let mut found = Vec::new();
        steps::each_between(self.books.store(), time, self.books.clock()?, |step| {
            found.push(step);
            Ok(())
        })?;
        Ok(found)
    }

    /// Fails if a contract's code has erred since the mark.
    pub fn check_code(&self) -> Result<()> {
        if let Some(reason) = self.steps_since_mark()?.iter().find_map(Step::code_fault) {
            bail!("{reason}");
        }
        let book = self.books.read(|| self.books.game().rulebook())?;
        match book
            .contracts
            .iter()
            .find_map(|contract| Some((&contract.title, contract.status.suspended.as_ref()?)))
        {
            Some((title, why)) => bail!("{title} is suspended: {why}"),
            None => Ok(()),
        }
    }
}

/// A message from its content's headers on.
fn content(body: &str, attached: &[Attachment]) -> String {
    let text =
        format!("Content-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: 8bit\n\n{body}\n");
    if attached.is_empty() {
        return text;
    }
    let file = |Attachment { name, content }: &Attachment| {
        format!(
            "--=part\nContent-Type: application/octet-stream\nContent-Transfer-Encoding: base64\n\
             Content-Disposition: attachment; filename=\"{name}\"\n\n{}\n",
            BASE64_STANDARD.encode(content)
        )
    };
    let files: String = attached.iter().map(file).collect();
    format!("Content-Type: multipart/mixed; boundary=\"=part\"\n\n--=part\n{text}{files}--=part--\n")
}

pub fn address_of(name: &str) -> String {
    let is_plain = name.chars().all(|c| c.is_ascii_alphanumeric());
    format!("{}@example.org", if is_plain { name.to_lowercase() } else { hex::encode(name) })
}
