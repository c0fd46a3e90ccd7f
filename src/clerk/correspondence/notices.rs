//! The mail that steps call for, gathered so that one post or one duty causes only a few.

use super::held::HeldActs;
use super::mailer::Mailer;
use super::replies::Replies;
use crate::config::HeldMail;
use crate::game::{Entry, Outcome, Remark, Step, StepKind};
use crate::post::Draft;
use crate::store::journal::{self, Journalled};
use crate::store::{Purpose, mail, steps, tally};
use crate::words::names::counted;
use crate::words::time::Time;
use anyhow::Result;
use chrono::NaiveDate;
use serde_json::json;
use std::collections::BTreeMap;

/// More than this many, for one reader and from one cause, go as one mail.
const MOST_APART: usize = 4;
const MOST_GATHERED: usize = 200;
const MOST_BYTES: usize = 180_000;
/// Mails a day from one player's acts or one contract's duties.
const TO_THE_OFFICER: u32 = 20;
const TO_A_PERSON: u32 = 100;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Reader<'a> {
    List,
    Officer,
    /// The officer, who is asked to rule.
    Judge,
    Person(&'a str),
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Cause<'a> {
    Entry(i64),
    /// One contract's on one day.
    Duties(Option<&'a str>, NaiveDate),
}

struct Notice<'a> {
    step: &'a Step,
    subject: String,
    text: &'a str,
}

owner!(Notices { config, store, game, templates, held_acts: HeldActs, mailer: Mailer, replies: Replies });

impl Notices<'_> {
    pub fn send_notices(&self, news: &[Step], now: Time) -> Result<()> {
        let (mut groups, mut places) = (Vec::<(Reader, Vec<Notice>)>::new(), BTreeMap::new());
        for step in news {
            let cause = step
                .entry
                .map_or(Cause::Duties(step.contract.as_deref(), step.time.date_naive()), Cause::Entry);
            for (reader, notice) in notices_in(step) {
                let place = *places.entry((reader.clone(), cause.clone())).or_insert_with(|| {
                    groups.push((reader, Vec::new()));
                    groups.len() - 1
                });
                groups
                    .get_mut(place)
                    .into_iter()
                    .zip([notice])
                    .for_each(|((_, group), notice)| group.push(notice));
            }
        }
        for (reader, group) in &groups {
            let is_gathered = group.len() > MOST_APART || *reader == Reader::Judge;
            for notices in group.chunks(if is_gathered { group.len() } else { 1 }) {
                let Some(first) = notices.first() else { continue };
                let send =
                    || self.send(reader, first, notices, MOST_BYTES * notices.len() / group.len(), now);
                self.mailer.fail_alone(&format!("word of {}", first.step.id), now, send)?;
            }
        }
        Ok(())
    }

    fn send(
        &self,
        reader: &Reader,
        first: &Notice,
        notices: &[Notice],
        room: usize,
        now: Time,
    ) -> Result<()> {
        let body = || {
            let context =
                json!({ "text": gathered(notices, room), "act": first.step.id, "time": first.step.time });
            self.templates.render("notice.txt", context)
        };
        let subject = match notices.len() {
            1 => first.subject.clone(),
            count => format!("{} (and {} more)", first.subject, count - 1),
        };
        match reader {
            Reader::List => {
                let Some(forum) = self.config.report_forum(self.game.rulebook()?.home()) else {
                    return Ok(());
                };
                let draft = Draft { to: forum.address.clone(), subject, body: body()?, ..Draft::default() };
                self.mailer.send(draft, &Purpose::Announcement, now)
            }
            Reader::Judge => self.ask_for_ruling(notices, now),
            Reader::Officer if self.has_room(None, first.step, now)? => {
                self.mailer.tell_officer(&subject, body()?, &Purpose::Notice, now)
            }
            Reader::Person(person)
                if !self.replies.is_left_alone(Some(person))?
                    && self.has_room(Some(person), first.step, now)? =>
            {
                self.mailer.tell(person, &subject, body()?, now)
            }
            Reader::Officer | Reader::Person(_) => Ok(()),
        }
    }

    /// The officer can answer it with a ruling.
    fn ask_for_ruling(&self, notices: &[Notice], now: Time) -> Result<()> {
        let mut held = Vec::new();
        for Notice { step, .. } in notices.iter().take(MOST_GATHERED) {
            held.extend(steps::get(self.store, &step.id)?.filter(|step| step.outcome == Outcome::Held));
        }
        let Some(first) = held.first() else { return Ok(()) };
        if self.config.held_mail == HeldMail::Daily {
            return self.held_acts.keep_for_daily_mail(now);
        }
        // A forger must not use up the mails about the player whom e names.
        let has_room = if self.is_unproven(first.entry)? {
            self.replies.has_room_for_doubtful(now)?
        } else {
            self.has_room(None, first, now)?
        };
        if !has_room {
            return Ok(());
        }
        self.held_acts.ask(&held, notices.len().saturating_sub(MOST_GATHERED), now)
    }

    fn is_unproven(&self, entry: Option<i64>) -> Result<bool> {
        match entry.map(|entry| journal::get(self.store, entry)).transpose()?.flatten() {
            Some(Journalled { entry: Entry::Post(post), .. }) => {
                Ok(!mail::get(self.store, post.mail)?.proven)
            }
            _ => Ok(false),
        }
    }

    /// Counts one more mail to a person, or else to the officer. The first that is one too many says so.
    fn has_room(&self, person: Option<&str>, step: &Step, now: Time) -> Result<bool> {
        let source = match step.kind {
            StepKind::Order | StepKind::Record => return Ok(true),
            StepKind::Duty => format!("the duties of {}", step.contract.as_deref().unwrap_or("intents")),
            StepKind::Act | StepKind::Clause => {
                format!("the acts of {}", step.actor.as_deref().unwrap_or("unknown senders"))
            }
        };
        let most = if person.is_some() { TO_A_PERSON } else { TO_THE_OFFICER };
        let count = tally::add(self.store, &format!("{source} to {}", person.unwrap_or_default()), now)?;
        if count == most + 1 {
            let subject = format!("No more today about {source}");
            let text = format!(
                "You have had {most} mails today about {source}, and will get no more until 00:00 UTC."
            );
            match person {
                Some(person) => self.mailer.tell(person, &subject, self.mailer.notice(&text)?, now)?,
                None => self.mailer.notify_officer(
                    &subject,
                    &format!("{text} Reply \"held\" for all that waits for you."),
                    now,
                )?,
            }
        }
        Ok(count <= most)
    }
}

fn notices_in(step: &Step) -> impl Iterator<Item = (Reader<'_>, Notice<'_>)> {
    let said = step.remarks.iter().filter_map(move |remark| {
        let (reader, subject, text) = match remark {
            Remark::Announce { subject, text } => (Reader::List, subject.clone(), text),
            Remark::Tell { person, subject, text } => (Reader::Person(person), subject.clone(), text),
            Remark::Refer(text) => (Reader::Officer, format!("About {}", step.id), text),
            Remark::Say(_)
            | Remark::Note(_)
            | Remark::Chance(_)
            | Remark::Ratify(_)
            | Remark::Preview(_)
            | Remark::Grave => {
                return None;
            }
        };
        Some((reader, Notice { step, subject, text }))
    });
    let held = (step.outcome == Outcome::Held)
        .then(|| (Reader::Judge, Notice { step, subject: String::new(), text: "" }));
    said.chain(held)
}

/// Only the longest are cut, so that no long notice can push out another.
fn gathered(notices: &[Notice], room: usize) -> String {
    let shown = notices.get(..MOST_GATHERED).unwrap_or(notices);
    let mut lengths: Vec<usize> = shown.iter().map(|notice| notice.text.len()).collect();
    lengths.sort_unstable();
    let (mut left, mut longest) = (room, 0);
    for (length, others) in lengths.iter().zip((1..=lengths.len()).rev()) {
        longest = (left / others).min(*length);
        left -= longest;
    }
    let text_of = |Notice { subject, text, .. }: &Notice| {
        let (kept, cut) = text.split_at(text.floor_char_boundary(longest));
        let heading = if notices.len() > 1 {
            format!("== {} ==\n\n", crate::words::text::shorten(subject, 200))
        } else {
            String::new()
        };
        let mark = if cut.is_empty() {
            String::new()
        } else {
            format!("\n\n[This is too long for a mail, so its last {} bytes are left out.]", cut.len())
        };
        format!("{heading}{}{mark}", kept.trim_end())
    };
    let rest = (notices.len() > shown.len())
        .then(|| format!("[{} left out.]", counted(notices.len() - shown.len(), "more notice")));
    shown.iter().map(text_of).chain(rest).collect::<Vec<_>>().join("\n\n\n")
}
