//! Dependent actions: an intent is announced, answered, and then resolved or left to expire.

mod answers;
mod earlier;
mod resolving;
mod responding;
mod review;
mod targets;
mod terms;
mod windows;

pub use review::REVIEW;

use super::binding::Deed;
use super::deeds::is_by_announcement;
use super::holders::PERSON;
use super::slots::Speaker;
use super::{ANY, Game, Space};
use crate::contract::{Attempt, RefusalCode, Stop, Way, refused};
use crate::reading::model::{Method, Reading, Response, Terms};
use crate::words::ids::StepId;
use crate::words::names::counted;
use crate::words::time::{self, DAY, HOUR, Time};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeSet;

/// The contract whose settings shape every intent.
pub const SETTINGS: &str = "Intents";

/// The value of a `Space::Intent` row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Intent {
    number: u64,
    act: StepId,
    by: String,
    nomic: String,
    /// The action as the sponsor worded it, and as it was bound if a contract knows it.
    text: String,
    deed: Option<Deed>,
    terms: Terms,
    /// The class that may respond.
    responders: String,
    unanimous: bool,
    announced: Time,
    /// How many objections and supports it has had, withdrawn or not.
    answers: u64,
    /// The latest time.
    objection_withdrawn: Option<Time>,
    resolved: Option<Time>,
    told_ready: bool,
    told_expiring: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pending,
    Ready,
    Resolved,
    Expired,
}

/// An intent as `nomicd intents`, reports and contracts see it.
#[derive(Clone, Debug, Serialize)]
pub struct Tabled {
    pub number: u64,
    pub act: StepId,
    pub by: String,
    pub nomic: String,
    pub text: String,
    pub method: Method,
    pub n: Value,
    pub among: Option<String>,
    /// "without 3 KotG objections".
    pub terms: String,
    pub status: Status,
    /// Why it is pending.
    pub obstacle: Option<String>,
    pub announced: Time,
    pub opens: Time,
    pub closes: Time,
    /// When it was last resolved.
    pub resolved: Option<Time>,
    pub objectors: Vec<String>,
    pub supporters: Vec<String>,
}

/// Spans are in seconds.
struct Settings {
    wait: i64,
    lifetime: i64,
    after_withdrawal: i64,
    after_speaker: i64,
    speaker: Option<String>,
    reusable: bool,
    stated_notice: bool,
    responders: String,
}

impl Intent {
    fn n(&self) -> f64 {
        self.terms.n.unwrap_or(1.0).max(1.0)
    }

    fn opens(&self, settings: &Settings) -> Time {
        let stated = self.terms.notice_hours.map(|hours| i64::from(hours) * HOUR);
        let wait = match (self.terms.method, stated) {
            _ if self.unanimous => 0,
            (Method::Support, _) => 0,
            (Method::Notice, Some(stated)) if settings.stated_notice => stated,
            (Method::Notice, Some(stated)) => stated.max(settings.wait),
            _ => settings.wait,
        };
        time::after(self.announced, wait)
    }

    fn closes(&self, settings: &Settings) -> Time {
        time::after(self.announced, settings.lifetime)
    }

    /// Whether its method turns on this kind of response.
    fn counts(&self, response: Response) -> bool {
        match self.terms.method {
            Method::Consent => true,
            Method::Objection => response == Response::Objection,
            Method::Support => response == Response::Support,
            Method::Notice => false,
        }
    }

    fn title(&self) -> String {
        format!("intent {} ({}'s, to {})", self.number, self.by, self.text)
    }
}

impl Game {
    pub(super) fn intend(&self, reading: &Reading, terms: &Terms, speaker: &Speaker) -> Attempt<()> {
        self.announce_intent(self.table_intent(reading, terms, speaker, self.now())?)
    }

    fn announce_intent(&self, mut intent: Intent) -> Attempt<()> {
        self.keep_intent(&mut intent)?;
        let Some(deed) = &intent.deed else { return Ok(()) };
        let verb = self.verb_of(deed)?;
        let details = serde_json::json!({
            "actor": intent.by, "number": intent.number, "contract": verb.by.title, "verb": verb.name, "said": deed.said,
        });
        self.emit("intended", &details, None).map(drop)
    }

    /// The action, and the way to do it that the terms name. Another office's action may take any terms.
    fn deed_intended(
        &self,
        reading: &Reading,
        terms: &Terms,
        speaker: &Speaker,
    ) -> Attempt<(Deed, Option<Way>)> {
        let (book, deed) = (self.rulebook()?, self.bind_action(&reading.parses, speaker)?);
        let verb = self.verb_of(&deed)?;
        self.check_doer(&verb, &speaker.actor)?;
        let ways = self.ways(&verb, &speaker.actor, &deed)?;
        let way = book.way_for(terms, &speaker.typed, &ways, &self.intent_settings()?.responders).cloned();
        if way.is_none() && !self.takes_any_terms(&verb, &ways)? {
            let remedy = if is_by_announcement(&ways) { "; just announce it" } else { "" };
            let (allowed, stated) = (book.wording_of(&ways), terms::wording(terms));
            return Err(refused!("that is done {allowed}, not {stated}{remedy}"));
        }
        Ok((deed, way))
    }

    fn table_intent(
        &self,
        reading: &Reading,
        terms: &Terms,
        speaker: &Speaker,
        announced: Time,
    ) -> Attempt<Intent> {
        let (book, settings) = (self.rulebook()?, self.intent_settings()?);
        let nomic = reading
            .parses
            .iter()
            .find_map(|parse| parse.nomic.clone())
            .unwrap_or_else(|| speaker.nomic.clone());
        let (deed, way) = match self.deed_intended(reading, terms, speaker) {
            Ok((deed, way)) => (Some(deed), way),
            // An office's game knows few of the rules, so it tracks whatever is intended.
            Err(Stop::Held(_) | Stop::Refused(_)) if self.is_office()? => (None, None),
            Err(Stop::Held(why)) if why.code() != RefusalCode::Misspelt => {
                self.say(format!("The officer will have to apply it, since {why}."));
                (None, None)
            }
            Err(stop) => return Err(stop),
        };
        let narrowed =
            way.as_ref().map_or_else(|| book.class_called(terms.among.as_deref()?), |way| way.among.clone());
        let intent = Intent {
            number: self.next_number("intent", 0)?,
            act: self.scene.borrow().label.clone(),
            by: speaker.actor.clone(),
            responders: book.class_within(narrowed.as_ref().unwrap_or(&settings.responders), &nomic),
            nomic,
            text: reading.phrase.clone(),
            deed,
            terms: way
                .as_ref()
                .and_then(terms::of_way)
                .map_or(terms.clone(), |of_way| Terms { notice_hours: terms.notice_hours, ..of_way }),
            unanimous: way.is_some_and(|way| way.unanimous),
            announced,
            answers: 0,
            objection_withdrawn: None,
            resolved: None,
            told_ready: false,
            told_expiring: false,
        };
        let (opens, closes) = (time::spoken(intent.opens(&settings)), time::spoken(intent.closes(&settings)));
        let wording = terms::wording(&intent.terms);
        self.say(format!(
            "This is intent {}. It can be resolved {wording} from {opens} to {closes}.",
            intent.number
        ));
        self.write(Space::Open.key(&intent.number.to_string(), ""), true.into())?;
        self.touch_intent(intent.number)?;
        Ok(intent)
    }

    /// Makes the message, and so the replies to it, be about an intent.
    fn touch_intent(&self, number: u64) -> Result<()> {
        self.in_message(|message| message.last_intent = Some(number));
        self.post().map_or(Ok(()), |post| {
            self.write(Space::Thread.key(&post.message_id, &format!("#{number}")), true.into())
        })
    }

    fn intent(&self, number: &str) -> Result<Option<Intent>> {
        Ok(serde_json::from_value(self.row(&Space::Intent.key(number, ""))?)?)
    }

    /// Whether an intent is open for an action that no contract knows.
    pub(super) fn has_unknown_intent(&self) -> Result<bool> {
        Ok(self.open_intents()?.iter().any(|intent| intent.deed.is_none()))
    }

    fn open_intents(&self) -> Result<Vec<Intent>> {
        let mut intents = Vec::new();
        for (number, _) in self.rows_of_name(Space::Open, "")? {
            intents.extend(self.intent(&number)?);
        }
        intents.sort_by_key(|intent| (intent.announced, intent.number));
        Ok(intents)
    }

    fn intent_settings(&self) -> Attempt<Settings> {
        let get = |name: &str| {
            self.switch_of(SETTINGS, name)?.map_or(Ok(Value::Null), |switch| self.value(SETTINGS, &switch))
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
    fn delays(&self, intent: &Intent, settings: &Settings) -> Result<Vec<(Time, &'static str)>> {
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

    /// Its status, and why it cannot be resolved now.
    fn standing_of(&self, intent: &Intent, settings: &Settings) -> Result<(Status, Option<String>)> {
        let is_open = self.now() <= intent.closes(settings)
            && !self.row(&Space::Open.key(&intent.number.to_string(), ""))?.is_null();
        match intent.resolved {
            Some(when) if !is_open => {
                return Ok((Status::Resolved, Some(format!("it was resolved at {}", time::spoken(when)))));
            }
            None if !is_open => {
                return Ok((
                    Status::Expired,
                    Some(format!("it expired at {}", time::spoken(intent.closes(settings)))),
                ));
            }
            _ => {}
        }
        let delay = self.delays(intent, settings)?.into_iter().filter(|(until, _)| *until > self.now()).max();
        let delay = delay.map(|(until, cause)| format!("{cause} until {}", time::spoken(until)));
        let obstacle = self
            .shortfall(intent)?
            .into_iter()
            .chain(delay)
            .reduce(|first, second| format!("{first}, and {second}"));
        Ok((if obstacle.is_some() { Status::Pending } else { Status::Ready }, obstacle))
    }

    fn shortfall(&self, intent: &Intent) -> Result<Option<String>> {
        if intent.unanimous {
            let supporters: BTreeSet<String> =
                self.responders(intent, Response::Support)?.into_iter().collect();
            let mut missing = self.members(&intent.responders)?;
            missing.retain(|member| *member != intent.by && !supporters.contains(member));
            return Ok((!missing.is_empty()).then(|| {
                format!("it lacks the support of {}", crate::words::names::listed(&missing, "and"))
            }));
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
        if open_only { self.tabled(self.open_intents()?) } else { self.intents_since(time::from_seconds(0)) }
    }

    /// The open intents, and the closed ones that were announced at or after `time`, oldest first.
    pub fn intents_since(&self, time: Time) -> Attempt<Vec<Tabled>> {
        self.note_source(Space::Intent, ANY, ANY);
        let mut intents = self.open_intents()?;
        for row in self.records.intents_since(time)? {
            intents.push(serde_json::from_value(row).map_err(anyhow::Error::from)?);
        }
        intents.sort_by_key(|intent| (intent.announced, intent.number));
        intents.dedup_by_key(|intent| intent.number);
        self.tabled(intents)
    }

    fn tabled(&self, intents: Vec<Intent>) -> Attempt<Vec<Tabled>> {
        let settings = self.intent_settings()?;
        let view = |intent: Intent| -> Result<Tabled> {
            let (status, obstacle) = self.standing_of(&intent, &settings)?;
            let has_n = intent.terms.method != Method::Notice;
            Ok(Tabled {
                n: super::switches::number(&intent.n().to_string()).filter(|_| has_n).unwrap_or_default(),
                method: intent.terms.method,
                terms: terms::wording(&intent.terms),
                obstacle: obstacle.filter(|_| status == Status::Pending),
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
}
