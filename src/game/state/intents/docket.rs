//! Which intents there are, and how each stands.

use super::{Intent, SETTINGS, Settings, Status, Tabled};
use crate::contract::{Attempt, Stop};
use crate::game::book::PERSON;
use crate::game::model::{Space, number};
use crate::game::state::{ANY, Ledger, View};
use crate::reading::model::{Method, Response};
use crate::words::names::{counted, listed};
use crate::words::time::{self, DAY, HOUR, Time};
use anyhow::Result;
use serde_json::Value;
use std::cell::{RefCell, RefMut};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

pub struct Docket {
    pub(super) ledger: Rc<Ledger>,
    view: View,
    /// The count of each intent's objections and support, as of one revision of the ledger.
    tallies: RefCell<(u64, Tallies)>,
}

/// An intent's number, and one kind of its responses or else its electorate.
type Counted = (u64, Option<Response>);
type Tallies = HashMap<Counted, usize>;

impl Docket {
    pub fn new(view: View) -> Self {
        Self { ledger: view.ledger.clone(), view, tallies: RefCell::default() }
    }

    pub(super) fn tallies(&self) -> RefMut<'_, Tallies> {
        let (mut kept, revision) = (self.tallies.borrow_mut(), self.ledger.revision.get());
        if kept.0 != revision {
            *kept = (revision, Tallies::new());
        }
        RefMut::map(kept, |kept| &mut kept.1)
    }

    pub fn intent(&self, number: &str) -> Result<Option<Intent>> {
        Ok(serde_json::from_value(self.ledger.row(&Space::Intent.key(number, ""))?)?)
    }

    pub fn intent_settings(&self) -> Attempt<Settings> {
        let get = |name: &str| {
            self.ledger
                .switch_of(SETTINGS, name)?
                .filter(|switch| !self.ledger.confines(&switch.by))
                .map_or(Ok(Value::Null), |switch| self.view.value(SETTINGS, &switch))
        };
        let span = |name: &str, default: f64, unit: i64| {
            Ok::<_, Stop>((get(name)?.as_f64().unwrap_or(default) * unit as f64) as i64)
        };
        Ok(Settings {
            wait: span("Waiting Days", 4.0, DAY)?,
            lifetime: span("Lifetime Days", 14.0, DAY)?,
            after_withdrawal: span("Withdrawal Hours", 24.0, HOUR)?,
            after_speaker: span("Speaker Hours", 0.0, HOUR)?,
            speaker: get("Speaker")?.as_str().map(String::from),
            reusable: get("Reusable")? == true,
            stated_notice: get("Stated Notice")? == true,
            responders: get("Responders")?.as_str().unwrap_or(PERSON).into(),
        })
    }

    /// Each moment before which an intent cannot be resolved, with the cause.
    pub fn delays(&self, intent: &Intent, settings: &Settings) -> Result<Vec<(Time, &'static str)>> {
        let mut delays = vec![(intent.opens(settings), "its waiting period runs")];
        if let Some(withdrawn) = intent.objection_withdrawn.filter(|_| intent.counts(Response::Objection)) {
            delays.push((
                time::after(withdrawn, settings.after_withdrawal),
                "an objection was withdrawn, so it must wait",
            ));
        }
        if let Some(speaker) = &settings.speaker
            && let Some(objection) = self.answer(intent, Response::Objection, speaker)?
        {
            delays.push((
                time::after(objection.given, settings.after_speaker),
                "the Speaker objected, so it must wait",
            ));
        }
        Ok(delays)
    }

    pub fn status_of(&self, intent: &Intent, settings: &Settings) -> Result<Status> {
        let now = self.ledger.now();
        if now > intent.closes(settings)
            || self.ledger.row(&Space::Open.key(&intent.number.to_string(), ""))?.is_null()
        {
            return Ok(if intent.resolved.is_some() { Status::Resolved } else { Status::Expired });
        }
        let is_short = match intent.unanimous {
            true => self.tally(intent, Response::Support)? < self.electorate(intent)?,
            false => self.shortfall(intent)?.is_some(),
        };
        let must_wait = self.delays(intent, settings)?.iter().any(|(until, _)| *until > now);
        Ok(if is_short || must_wait { Status::Pending } else { Status::Ready })
    }

    /// Why it cannot be resolved now.
    pub fn obstacle_to(&self, intent: &Intent, settings: &Settings) -> Result<Option<String>> {
        Ok(match (self.status_of(intent, settings)?, intent.resolved) {
            (Status::Ready, _) => None,
            (Status::Pending, _) => self.awaited_by(intent, settings)?,
            (_, Some(when)) => Some(format!("it was resolved at {}", time::spoken(when))),
            (_, None) => Some(format!("it expired at {}", time::spoken(intent.closes(settings)))),
        })
    }

    /// What a pending intent still needs.
    fn awaited_by(&self, intent: &Intent, settings: &Settings) -> Result<Option<String>> {
        let delay =
            self.delays(intent, settings)?.into_iter().filter(|(until, _)| *until > self.ledger.now()).max();
        let delay = delay.map(|(until, cause)| format!("{cause} until {}", time::spoken(until)));
        Ok(self
            .shortfall(intent)?
            .into_iter()
            .chain(delay)
            .reduce(|first, second| format!("{first}, and {second}")))
    }

    /// How many could support it: all who may respond, but its sponsor.
    fn electorate(&self, intent: &Intent) -> Result<usize> {
        self.counted((intent.number, None), || {
            let members: BTreeSet<String> = self.ledger.members(&intent.responders)?.into_iter().collect();
            Ok(members.len() - usize::from(members.contains(&intent.by)))
        })
    }

    pub(super) fn counted(&self, key: Counted, count: impl FnOnce() -> Result<usize>) -> Result<usize> {
        if let Some(count) = self.tallies().get(&key) {
            return Ok(*count);
        }
        let count = count()?;
        self.tallies().insert(key, count);
        Ok(count)
    }

    fn shortfall(&self, intent: &Intent) -> Result<Option<String>> {
        if intent.unanimous {
            let supporters: BTreeSet<String> =
                self.responders(intent, Response::Support)?.into_iter().collect();
            let mut missing = self.ledger.members(&intent.responders)?;
            missing.retain(|member| *member != intent.by && !supporters.contains(member));
            return Ok(
                (!missing.is_empty()).then(|| format!("it lacks the support of {}", listed(&missing, "and")))
            );
        }
        let (support, objections) =
            (self.tally(intent, Response::Support)?, self.tally(intent, Response::Objection)?);
        let (has_support, has_objections) = (counted(support, "supporter"), counted(objections, "objection"));
        // In tenths, since 1.1 x 10 is not 11 in floating point.
        let outweighs = support as f64 * 10.0 > (intent.n() * 10.0).round() * objections as f64;
        Ok(match intent.terms.method {
            Method::Objection if objections as f64 >= intent.n() => Some(format!("it has {has_objections}")),
            Method::Support if (support as f64) < intent.n() => {
                Some(format!("it has {has_support} of the {} needed", intent.n()))
            }
            Method::Consent if !outweighs => Some(format!("it has {has_support} against {has_objections}")),
            _ => None,
        })
    }

    /// The open intents, or every one, oldest first.
    pub fn intents(&self, open_only: bool) -> Attempt<Vec<Tabled>> {
        if open_only {
            self.tabled(self.open_intents(None)?)
        } else {
            self.intents_since(time::from_seconds(0))
        }
    }

    /// The open intents, and the closed ones that were announced at or after `time`, oldest first.
    pub fn intents_since(&self, time: Time) -> Attempt<Vec<Tabled>> {
        self.ledger.note_source(Space::Intent, ANY, ANY);
        let mut intents = self.open_intents(None)?;
        for row in self.ledger.records.intents_since(time)? {
            intents.push(serde_json::from_value(row).map_err(anyhow::Error::from)?);
        }
        intents.sort_by_key(|intent| (intent.announced, intent.number));
        intents.dedup_by_key(|intent| intent.number);
        self.tabled(intents)
    }

    fn tabled(&self, intents: Vec<Intent>) -> Attempt<Vec<Tabled>> {
        let settings = self.intent_settings()?;
        let view = |intent: Intent| -> Result<Tabled> {
            let status = self.status_of(&intent, &settings)?;
            let obstacle =
                if status == Status::Pending { self.awaited_by(&intent, &settings)? } else { None };
            let has_n = intent.terms.method != Method::Notice;
            Ok(Tabled {
                n: number(&intent.n().to_string()).filter(|_| has_n).unwrap_or_default(),
                method: intent.terms.method,
                terms: intent.terms.to_string(),
                obstacle,
                status,
                opens: intent.opens(&settings),
                closes: intent.closes(&settings),
                objectors: self.responders(&intent, Response::Objection)?,
                supporters: self.responders(&intent, Response::Support)?,
                number: intent.number,
                act: intent.act,
                by: intent.by,
                nomic: intent.nomic,
                text: intent.text,
                among: intent.terms.among,
                announced: intent.announced,
                resolved: intent.resolved,
            })
        };
        Ok(intents.into_iter().map(view).collect::<Result<_>>()?)
    }

    pub fn open_intent_texts(&self) -> Result<Vec<String>> {
        Ok(self.open_intents(None)?.into_iter().map(|intent| intent.text).collect())
    }
}
