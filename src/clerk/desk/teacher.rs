//! Teaches the game a wording, and shows what that would have made of past mail.

use super::{Desk, Entered, Terms};
use crate::clerk::arrival;
use crate::game::{Entry, Order, StepKind};
use crate::reading::{Grammar, Lesson, Reading};
use crate::store::mail::{self, Class};
use crate::store::{journal, steps};
use crate::words::time::Time;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};

/// How many of the latest public messages are read again.
const MOST_MESSAGES: u32 = 2000;
const MOST_SHOWN: usize = 20;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Teaching {
    pub wording: String,
    /// Absent for talk.
    pub meaning: Option<String>,
}

/// The past sentences that a lesson would have changed. None of them is changed.
#[derive(Debug, Default, Serialize)]
pub struct Preview {
    pub messages_read: usize,
    pub changed: usize,
    /// The latest of them.
    pub sentences: Vec<Reread>,
}

#[derive(Debug, Serialize)]
pub struct Reread {
    pub time: Time,
    pub from: String,
    pub text: String,
    /// The acts that it was read as, and would be.
    pub before: String,
    pub after: String,
}

owner!(Teacher { books, config, store, game, desk: Desk });

impl Teacher<'_> {
    pub fn teach(&self, teaching: &Teaching, terms: &Terms) -> Result<Entered> {
        let lexicon = || self.game.rulebook().map(|book| book.lexicon(&book.actions));
        let Teaching { wording, meaning } = teaching.clone();
        self.desk.at_desk(terms, || {
            let before = lexicon()?;
            let order = Order::Teach { wording: wording.clone(), meaning: meaning.clone() };
            let entered = self.desk.order(&Terms { dry_run: false, ..terms.clone() }, || Ok(vec![order]))?;
            let after = lexicon()?;
            after
                .check_lesson(&Lesson { number: 0, wording, meaning }, &*before)
                .map_err(|fault| anyhow!(fault))?;
            Ok(Entered { preview: Some(self.reread(&*before, &*after)?), ..entered })
        })
    }

    /// Whether a wording that is in force came by that entry.
    pub fn has_taught(&self, entry: i64) -> Result<bool> {
        Ok(self.game.rulebook()?.lessons.iter().any(|lesson| lesson.number == entry.unsigned_abs()))
    }

    pub fn preview(&self, teaching: &Teaching) -> Result<Preview> {
        let entered = self.books.rehearse(|| self.teach(teaching, &Terms::default()))?;
        Ok(entered.preview.unwrap_or_default())
    }

    /// That the words of an act always mean `text`.
    pub fn teaching_of(&self, act: &str, text: &str) -> Result<Teaching> {
        let step = steps::get(self.store, act)?
            .filter(|step| step.kind == StepKind::Act && !step.private)
            .context("only the wording of a player's public act can be taught")?;
        let entry = step.entry.map(|entry| journal::get(self.store, entry)).transpose()?.flatten();
        let Some(Entry::Post(post)) = entry.map(|journalled| journalled.entry) else {
            bail!("{act} did not come by mail")
        };
        let reading = step
            .id
            .position()
            .and_then(|position| post.reading_at(position))
            .context("that act has been restated already; use `teach`")?;
        let has_subject =
            reading.text.split(|c: char| !c.is_alphabetic()).any(|word| word.eq_ignore_ascii_case("i"));
        let wording = if has_subject {
            format!("I {}", reading.phrase)
        } else {
            reading.text.trim_end_matches(['.', '!']).into()
        };
        ensure!(
            !wording.contains(['(', '[', '{', '<', '|']),
            "\"{wording}\" has brackets, which mean something else in a wording; use `teach`"
        );
        Ok(Teaching { wording, meaning: Some(text.into()) })
    }

    fn reread(&self, before: &dyn Grammar, after: &dyn Grammar) -> Result<Preview> {
        let mut preview = Preview::default();
        for stored in mail::latest(self.store, Class::Public, MOST_MESSAGES)? {
            let (letter, _) = arrival::reopen(self.store, self.config, stored.number)?;
            let [old, new] = [before, after]
                .map(|grammar| arrival::guarded(|| grammar.acts(&letter.body)).unwrap_or_default());
            let mut texts: Vec<&String> = old
                .iter()
                .filter(|act| !new.contains(act))
                .chain(new.iter().filter(|act| !old.contains(act)))
                .map(|act| &act.text)
                .collect();
            texts.sort();
            texts.dedup();
            preview.messages_read += 1;
            preview.changed += texts.len();
            let room = MOST_SHOWN.saturating_sub(preview.sentences.len());
            preview.sentences.extend(texts.into_iter().take(room).map(|text| Reread {
                time: stored.time,
                from: stored.address.clone(),
                text: text.clone(),
                before: gist(&old, text),
                after: gist(&new, text),
            }));
        }
        Ok(preview)
    }
}

fn gist(acts: &[Reading], text: &str) -> String {
    let told = |act: &Reading| {
        if act.held_because().is_some() { "held".into() } else { format!("I {}", act.phrase) }
    };
    let acts: Vec<String> = acts.iter().filter(|act| act.text == text).map(told).collect();
    if acts.is_empty() { "talk".into() } else { acts.join("; ") }
}
