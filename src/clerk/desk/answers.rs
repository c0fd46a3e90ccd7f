//! The officer's answers by mail. The id of the mail answered is the token: nobody can guess it.

use super::decisions::Written;
use super::instruction::{Deputy, Instruction};
use super::orders::Terms;
use super::{Decision, Teacher, Teaching};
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
    teacher: Teacher,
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
                Purpose::Approval(entry) => Ok((self.approve_by_mail(&text, *entry)?, Purpose::Notice)),
                Purpose::Teaching(offered) => Ok((
                    self.teach_by_mail(&text, &serde_json::from_str::<Vec<Teaching>>(offered)?)?,
                    Purpose::Notice,
                )),
                Purpose::Held(acts) => self.rule_by_mail(&text, acts),
                other => bail!("a mail of the kind \"{other}\" takes no answer"),
            }
        });
        let (body, purpose) = match answered.blame()? {
            Err(mistake) => (
                self.templates
                    .render("unruled.txt", json!({ "why": mistake.to_string(), "renewed": renewed }))?,
                if renewed { request.purpose } else { Purpose::Notice },
            ),
            Ok(answer) => answer,
        };
        self.mailer.write_to_officer(
            Draft {
                subject: letter.subject.clone(),
                body,
                in_reply_to: letter.message_id.clone(),
                ..Draft::default()
            },
            &purpose,
            now,
        )?;
        Ok(true)
    }

    /// `acts` are those that the token is good for.
    fn rule_by_mail(&self, text: &str, acts: &[String]) -> Result<(String, Purpose)> {
        let Written { decisions, why, teachings, always, .. } =
            Written::parse(text, acts.first().map(String::as_str).filter(|_| acts.len() == 1))?;
        ensure!(
            !decisions.is_empty() || !teachings.is_empty(),
            "no line of it starts with restate, dismiss, accept, admit, void or teach"
        );
        for subject in decisions.iter().map(|decision| decision.subject()) {
            let is_covered = acts.iter().any(|act| {
                *act == subject || ids::entry_in(act).is_some_and(|entry| entry.to_string() == subject)
            });
            ensure!(is_covered, "that mail was about {}, not {subject}", acts.join(", "));
        }
        // Whatever is restated could be taught, and is offered if that would work.
        let mut offered = teachings
            .into_iter()
            .map(|teaching| Ok((self.teacher.preview(&teaching)?, teaching)))
            .collect::<Result<Vec<_>>>()?;
        for decision in &decisions {
            let Decision::Restate { act, text } = decision else { continue };
            let tried = self
                .teacher
                .teaching_of(act, text)
                .and_then(|teaching| Ok((self.teacher.preview(&teaching)?, teaching)));
            offered.extend(if always.contains(act) { Some(tried?) } else { tried.blame()?.ok() });
        }
        let mut body = String::new();
        if !decisions.is_empty() {
            let ruled = self.deputy.obey(Instruction::Rule(decisions), &Terms { why, ..Terms::default() })?;
            let values: Vec<String> = ruled.changes.values.iter().flat_map(report::effect_in_full).collect();
            let acts = report::changed_acts(&ruled.changes);
            let (number, outdated) = (ruled.number, &ruled.changes.outdated);
            let context = json!({ "number": number, "acts": acts, "values": values, "outdated": outdated });
            body = self.templates.render("ruled.txt", context)? + "\n";
        }
        if offered.is_empty() {
            return Ok((body.trim_end().to_owned() + "\n", Purpose::Notice));
        }
        let shown = |(preview, Teaching { wording, meaning }): &(_, Teaching)| json!({ "wording": wording, "meaning": meaning, "preview": preview });
        let shown: Vec<_> = offered.iter().map(shown).collect();
        body += &self.templates.render("teaching.txt", json!({ "offered": shown }))?;
        Ok((
            body,
            Purpose::Teaching(serde_json::to_string(&Vec::from_iter(
                offered.iter().map(|(_, teaching)| teaching),
            ))?),
        ))
    }

    fn teach_by_mail(&self, text: &str, offered: &[Teaching]) -> Result<String> {
        match first_line(text).as_str() {
            "yes" | "teach" => {}
            "no" => return self.mailer.notice("Nothing is taught."),
            _ => bail!("its first line is neither \"yes\" nor \"no\""),
        }
        let taught = |teaching: &Teaching| {
            let number = self.teacher.teach(teaching, &Terms::default())?.number;
            Ok(format!("\"{}\" is taught. `nomicd undo {number}` takes it back.", teaching.wording))
        };
        self.mailer.notice(&offered.iter().map(taught).collect::<Result<Vec<_>>>()?.join("\n\n"))
    }

    fn approve_by_mail(&self, text: &str, entry: i64) -> Result<String> {
        let is_approved = match first_line(text).as_str() {
            "approve" | "approved" | "i approve" | "yes" => true,
            "withhold" | "no" => false,
            _ => bail!("its first line is neither \"approve\" nor \"withhold\""),
        };
        let fate = if is_approved { "is on its way" } else { "is withheld" };
        self.mailer.notice(&format!("{} {fate}.", self.publisher.approve(entry, is_approved)?.subject))
    }
}

fn first_line(text: &str) -> String {
    text.lines()
        .map(str::trim)
        .find(|line| !line.is_empty())
        .unwrap_or_default()
        .trim_end_matches(['.', '!'])
        .to_lowercase()
}
