//! The officer's answers by mail. The id of the mail answered is the token: nobody can guess it.

use super::decisions::Written;
use super::instruction::{Deputy, Instruction};
use super::orders::Terms;
use crate::clerk::Blame;
use crate::clerk::arrival::Arrival;
use crate::clerk::correspondence::{Mailer, Threads};
use crate::clerk::publishing::Publisher;
use crate::post::Draft;
use crate::report;
use crate::store::mail::Class;
use crate::store::{Purpose, meta};
use crate::words::ids;
use crate::words::time::Time;
use anyhow::{Result, bail, ensure};
use serde_json::json;

owner!(OfficersAnswers {
    books,
    config,
    store,
    templates,
    mailer: Mailer,
    publisher: Publisher,
    deputy: Deputy,
    threads: Threads
});

impl OfficersAnswers<'_> {
    /// Whether the message was the officer's answer to a mail that asked for one.
    pub fn take_officers_answer(
        &self,
        arrival @ Arrival { mail, letter, .. }: &Arrival,
        now: Time,
    ) -> Result<bool> {
        let is_officers = mail.class == Class::Private && mail.address == self.config.officer;
        let Some(request) =
            self.threads.answered_by(letter)?.filter(|request| is_officers && request.purpose.is_request())
        else {
            return Ok(false);
        };
        let (used, text) = (format!("answered {}", request.message_id), letter.body.fresh());
        let renewed = !self.threads.can_settle(&request, arrival)? && meta::get(self.store, &used)?.is_none();
        let answered = self.books.write(|| {
            ensure!(
                !renewed,
                "a reply to that mail has been seen by others, so anyone could answer it in your name"
            );
            ensure!(mail.proven, "nothing proves that it came from {}", mail.address);
            if let Some(doubt) = letter.author_doubt.as_ref().or(letter.body_doubt.as_ref()) {
                bail!("{doubt}");
            }
            ensure!(meta::get(self.store, &used)?.is_none(), "that mail has been answered already");
            meta::set(self.store, &used, &mail.message_id)?;
            match &request.purpose {
                Purpose::Approval(entry) => self.approve_by_mail(&text, *entry),
                Purpose::Held(acts) => self.rule_by_mail(&text, acts),
                other => bail!("a mail of the kind \"{other}\" takes no answer"),
            }
        });
        let body = match answered.blame()? {
            Err(mistake) => self
                .templates
                .render("unruled.txt", json!({ "why": mistake.to_string(), "renewed": renewed }))?,
            Ok(body) => body,
        };
        self.mailer.write_to_officer(
            Draft {
                subject: letter.subject.clone(),
                body,
                in_reply_to: letter.message_id.clone(),
                ..Draft::default()
            },
            if renewed { &request.purpose } else { &Purpose::Notice },
            now,
        )?;
        Ok(true)
    }

    /// `acts` are those that the token is good for.
    fn rule_by_mail(&self, text: &str, acts: &[String]) -> Result<String> {
        let Written { decisions, why, .. } =
            Written::parse(text, acts.first().map(String::as_str).filter(|_| acts.len() == 1))?;
        ensure!(!decisions.is_empty(), "no line of it starts with restate, dismiss, accept, admit or void");
        for subject in decisions.iter().map(|decision| decision.subject()) {
            let is_covered = acts.iter().any(|act| {
                *act == subject || ids::entry_in(act).is_some_and(|entry| entry.to_string() == subject)
            });
            ensure!(is_covered, "that mail was about {}, not {subject}", acts.join(", "));
        }
        let ruled = self.deputy.obey(Instruction::Rule(decisions), &Terms { why, ..Terms::default() })?;
        let values: Vec<String> = ruled.changes.values.iter().map(report::effect_line).collect();
        let acts = report::changed_acts(&ruled.changes);
        self.templates.render("ruled.txt", json!({ "number": ruled.number, "acts": acts, "values": values, "outdated": ruled.changes.outdated }))
    }

    fn approve_by_mail(&self, text: &str, entry: i64) -> Result<String> {
        let first = text.lines().map(str::trim).find(|line| !line.is_empty()).unwrap_or_default();
        let is_approved = match first.trim_end_matches(['.', '!']).to_lowercase().as_str() {
            "approve" | "approved" | "i approve" | "yes" => true,
            "withhold" | "no" => false,
            _ => bail!("its first line is neither \"approve\" nor \"withhold\""),
        };
        let fate = if is_approved { "is on its way" } else { "is withheld" };
        self.mailer.notice(&format!("{} {fate}.", self.publisher.approve(entry, is_approved)?.subject))
    }
}
