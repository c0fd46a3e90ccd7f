//! Where words are said: the message, its thread, and the contract that they turn out to come under.

use super::{Binder, Speaker};
use crate::contract::{Attempt, Report, Switch, Verb, held, refused};
use crate::game::book::{Owned, PERSON};
use crate::game::model::{Outcome, Post, Space};
use crate::game::state::intents::Docket;
use crate::game::state::{Ledger, View};
use crate::words::names::fold;
use anyhow::Result;
use std::cell::RefCell;
use std::rc::Rc;

/// In a message's rows of the thread: an act of it has yet to take effect, or never will.
pub const UNSETTLED: &str = "#?";

pub struct Situation {
    pub(super) ledger: Rc<Ledger>,
    pub(super) view: View,
    docket: Rc<Docket>,
    pub message: RefCell<Option<Message>>,
    pub citation: RefCell<Citation>,
}

/// What one act of a message leaves for the next.
#[derive(Clone, Default)]
pub struct Message {
    pub post: Rc<Post>,
    /// What "it" means.
    pub topic: Option<String>,
    pub last_intent: Option<u64>,
    pub previous: Option<Outcome>,
    /// The whole sentence of the act that is being played.
    pub sentence: String,
}

/// The contract and clause that a step comes under.
#[derive(Default)]
pub struct Citation {
    pub contract: Option<String>,
    pub clause: Option<String>,
}

impl Situation {
    pub fn new(view: View, docket: Rc<Docket>) -> Self {
        let (message, citation) = Default::default();
        Self { ledger: view.ledger.clone(), view, docket, message, citation }
    }

    pub fn binder<'a>(&'a self, speaker: &'a Speaker) -> Binder<'a> {
        Binder { ledger: &self.ledger, view: &self.view, docket: &self.docket, situation: self, speaker }
    }

    pub fn post(&self) -> Option<Rc<Post>> {
        self.in_message(|message| message.post.clone())
    }

    pub fn in_message<T>(&self, work: impl FnOnce(&mut Message) -> T) -> Option<T> {
        self.message.borrow_mut().as_mut().map(work)
    }

    pub fn cite(&self, verb: &Owned<Verb>) {
        self.citation.replace(Citation { contract: Some(verb.by.id.clone()), clause: verb.clause.clone() });
    }

    /// Even one's own private switch is so only in private mail, since the outcome would be public.
    pub fn is_secret_from(&self, actor: &str, holder: &str, switch: &Switch) -> bool {
        switch.private && (holder != actor || !self.post().is_some_and(|post| post.private))
    }

    pub fn set_topic(&self, holder: &str) -> Result<()> {
        if !self.ledger.is(holder, PERSON)? {
            self.in_message(|message| message.topic = Some(holder.into()));
        }
        Ok(())
    }

    /// What the nearest earlier message of the thread was about.
    pub fn thread_subjects(&self) -> Result<Vec<String>> {
        for parent in self.post().iter().flat_map(|post| &post.parents) {
            let rows = self.ledger.rows_of_holder(Space::Thread, parent)?.into_iter().map(|row| row.0);
            let holders: Vec<String> = rows.filter(|name| !name.starts_with('#')).collect();
            if !holders.is_empty() {
                return Ok(holders);
            }
        }
        Ok(Vec::new())
    }

    /// Whether the message replies to one with a held or void act, and so may be about something that the game lacks.
    pub fn answers_unsettled(&self) -> Result<bool> {
        let key = self.post().and_then(|post| Some(Space::Thread.key(post.parents.first()?, UNSETTLED)));
        key.map_or(Ok(false), |key| Ok(!self.ledger.row(&key)?.is_null()))
    }

    /// The intents of the nearest earlier message of the thread that dealt with any.
    pub fn thread_intents(&self) -> Result<Option<Vec<u64>>> {
        for parent in self.post().iter().flat_map(|post| &post.parents) {
            let rows = self.ledger.rows_of_holder(Space::Thread, parent)?;
            let marks = rows.iter().filter(|(name, _)| name != UNSETTLED);
            let marks: Vec<&str> = marks.filter_map(|(name, _)| name.strip_prefix('#')).collect();
            if !marks.is_empty() {
                return Ok(Some(marks.iter().filter_map(|number| number.parse().ok()).collect()));
            }
        }
        Ok(None)
    }

    /// The publication that the message answers, or else the latest of the one report that it names.
    pub fn publication_meant(&self, text: &str) -> Attempt<(String, i64)> {
        let (book, post) = (self.ledger.rulebook()?, self.post().unwrap_or_default());
        let mut answered = Vec::new();
        for entry in &post.publications {
            let rows = self.ledger.rows_of_name(Space::Published, &entry.to_string())?;
            answered.extend(rows.into_iter().map(|row| (row.0, *entry)));
        }
        if let [only] = answered.as_slice() {
            return Ok(only.clone());
        }
        let sentence = self.in_message(|message| message.sentence.clone()).unwrap_or_default();
        let words = fold(&format!("{} {sentence} {text}", post.subject));
        let is_named = |report: &&Owned<Report>| {
            let office = fold(&report.office);
            [format!("[{office}]"), format!("{office}'s"), format!("{} report", report.name)]
                .iter()
                .any(|name| words.contains(name))
        };
        let mut named: Vec<_> = book.reports.iter().filter(|report| !report.draft).filter(is_named).collect();
        // An office may have several reports, of which only one has been published.
        let is_out =
            |report: &&Owned<Report>| matches!(self.ledger.last_published(&report.name), Ok(Some(_)));
        if named.iter().any(is_out)
            && named.iter().all(|report| Some(&report.office) == named.first().map(|first| &first.office))
        {
            named.retain(is_out);
        }
        let [report] = named.as_slice() else {
            return Err(held!(
                "it is not clear which report is meant; reply to the report, and name its office"
            ));
        };
        let entry = answered.iter().find(|(name, _)| *name == report.name).map(|(_, entry)| *entry);
        let entry = entry.or(self.ledger.last_publication(&report.name, self.ledger.now())?);
        match entry {
            Some(entry) => Ok((report.name.clone(), entry)),
            // A deputy may have posted one that the daemon did not know for a report.
            None if !post.parents.is_empty() && self.ledger.is_guarded.get() => Err(held!(
                "the daemon knows of no issue of the report {}, but this may answer one",
                report.name
            )),
            None => Err(refused!("the report {} has never been published", report.name)),
        }
    }
}
