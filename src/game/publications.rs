//! What published reports stated, the claims of error against them, and their ratification.

use super::intents::SETTINGS;
use super::{Audience, Game, Key, Owned, Publication, Remark, Space, Step, StepKind, Verdict};
use crate::contract::{Attempt, Given, Report, Stop, held, refused};
use crate::words::ids::StepId;
use crate::words::names::fold;
use crate::words::time::{self, Time};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;
use strum::IntoStaticStr;

/// The value of a `Space::Claim` row.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Claim {
    pub number: u64,
    pub act: StepId,
    /// The entry of the publication that it is against.
    pub publication: i64,
    pub report: String,
    pub by: String,
    pub text: String,
    pub time: Time,
    pub status: ClaimStatus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ClaimStatus {
    Open,
    Denied,
    Revised,
}

impl ClaimStatus {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl Game {
    /// The rows that a report answers for: the public switches and assets of its contract.
    pub fn stated_by(&self, report: &Owned<Report>) -> Result<Vec<(Key, Value)>> {
        let (book, mut rows) = (self.rulebook()?, BTreeMap::new());
        if !report.ratifies {
            return Ok(Vec::new());
        }
        for switch in book.switches.iter().filter(|switch| switch.by.id == report.by.id && switch.is_public())
        {
            for (holder, value) in self.rows_of_name(Space::Switch, &switch.name)? {
                if self.has_switch(&holder, switch)? {
                    rows.insert(Space::Switch.key(&holder, &switch.name), value);
                }
            }
        }
        for family in book.assets.iter().filter(|family| family.by.id == report.by.id) {
            let holdings = self.owners(&family.name)?.into_iter();
            rows.extend(
                holdings
                    .map(|holding| (Space::Asset.key(&holding.owner, &holding.asset), holding.count.into())),
            );
        }
        Ok(rows.into_iter().collect())
    }

    /// How many days a report must stand undoubted to ratify itself.
    pub fn ratifying_days(&self) -> Result<i64> {
        let Some(setting) = self.switch_of(SETTINGS, "Ratifying Days")? else { return Ok(7) };
        Ok(self.value(SETTINGS, &setting).map_err(Stop::into_error)?.as_i64().unwrap_or(7))
    }

    /// Whether a row is of a kind that a report's contract declares.
    pub fn is_stated_by(&self, report: &Owned<Report>, Key(space, _, name): &Key) -> bool {
        let Ok(book) = self.rulebook() else { return false };
        match space {
            Space::Switch => book
                .switches_named(name)
                .iter()
                .any(|switch| switch.by.id == report.by.id && switch.is_public()),
            Space::Asset => book.assets.iter().any(|family| {
                family.by.id == report.by.id && (family.name == *name || family.kind_in(name).is_some())
            }),
            _ => false,
        }
    }

    pub(super) fn play_publication(&self, number: i64, publication: &Publication) -> Result<()> {
        let book = self.rulebook()?;
        let report = book.report(&publication.report);
        let is_ratified =
            self.records.verdicts(&number.to_string())?.iter().any(|ruled| ruled.verdict == Verdict::Ratify);
        let title = report.map_or(&publication.report, |report| &report.title);
        let head = Step {
            id: StepId::act(number, 1),
            entry: Some(number),
            kind: StepKind::Record,
            text: format!("Published: {title}."),
            contract: report.map(|report| report.by.id.clone()),
            ..Step::default()
        };
        self.write(
            Space::Published.key(&publication.report, &number.to_string()),
            self.now().timestamp().into(),
        )?;
        self.step(head, || {
            report.filter(|_| is_ratified).map_or(Ok(()), |report| self.reimpose(report, &publication.values))
        })?;
        Ok(())
    }

    fn reimpose(&self, report: &Owned<Report>, stated: &[(Key, Value)]) -> Attempt<()> {
        let mut rows: BTreeMap<Key, Value> =
            self.stated_by(report)?.into_iter().map(|(key, _)| (key, Value::Null)).collect();
        rows.extend(stated.iter().cloned());
        let (book, earlier) = (self.rulebook()?, self.draft.borrow().effects.len());
        for (key, value) in rows {
            let default = match book.switches_named(&key.2).iter().find_map(|switch| switch.default.as_ref())
            {
                _ if key.0 == Space::Asset => 0.into(),
                Some(Given::Fixed(default)) => default.clone(),
                _ => Value::Null,
            };
            self.change(key, value, default, Audience::All)?;
        }
        if self.draft.borrow().effects.len() > earlier {
            self.say("The report is ratified, so what it stated stands.");
        }
        Ok(())
    }

    /// The entry of a report's latest publication up to a time.
    fn last_publication(&self, report: &str, until: Time) -> Result<Option<i64>> {
        let rows = self.rows_of_holder(Space::Published, report)?.into_iter();
        let published = rows.filter_map(|(entry, time)| Some((time.as_i64()?, entry.parse::<i64>().ok()?)));
        Ok(published.filter(|(time, _)| *time <= until.timestamp()).max().map(|(_, entry)| entry))
    }

    /// The publication that the message answers, or else the latest of the one report that it names.
    fn publication_meant(&self, text: &str) -> Attempt<(String, i64)> {
        let (book, post) = (self.rulebook()?, self.post().unwrap_or_default());
        let mut answered = Vec::new();
        for entry in &post.publications {
            answered.extend(
                self.rows_of_name(Space::Published, &entry.to_string())?
                    .into_iter()
                    .map(|row| (row.0, *entry)),
            );
        }
        if let [only] = answered.as_slice() {
            return Ok(only.clone());
        }
        let words = fold(&format!("{} {text}", post.subject));
        let is_named = |report: &&Owned<Report>| {
            let office = fold(&report.office);
            [format!("[{office}]"), format!("{office}'s"), format!("{} report", report.name)]
                .iter()
                .any(|name| words.contains(name))
        };
        let named: Vec<_> = book.reports.iter().filter(is_named).collect();
        let [report] = named.as_slice() else {
            return Err(held!(
                "it is not clear which report is meant; reply to the report, and name its office"
            ));
        };
        let entry = answered.iter().find(|(name, _)| *name == report.name).map(|(_, entry)| *entry);
        let entry = entry.or(self.last_publication(&report.name, self.now())?);
        Ok((
            report.name.clone(),
            entry.ok_or_else(|| refused!("the report {} has never been published", report.name))?,
        ))
    }

    pub(super) fn claim_error(&self, text: &str) -> Attempt<u64> {
        let (report, publication) = self.publication_meant(text)?;
        let number = self.next_number("claim", 0)?;
        let (act, by) = (self.scene.borrow().label.clone(), self.actor().unwrap_or_default());
        self.say(format!("This is claim of error {number}. The officer will deny it, or revise the report."));
        self.remark(Remark::Refer(format!(
            "{by} claims an error in the report {report}: {text}\n\nAnswer with `nomicd deny {number}`, or correct the game and run `nomicd revise {publication}`."
        )));
        let claim = Claim {
            number,
            act,
            publication,
            report,
            by,
            text: text.into(),
            time: self.now(),
            status: ClaimStatus::Open,
        };
        self.write(Space::Claim.key(&number.to_string(), ""), json!(claim))?;
        Ok(number)
    }

    /// Oldest first.
    pub fn claims(&self) -> Result<Vec<Claim>> {
        let rows = self.rows_of_name(Space::Claim, "")?.into_iter().map(|row| serde_json::from_value(row.1));
        let mut claims: Vec<Claim> = rows.collect::<Result<_, _>>()?;
        claims.sort_by_key(|claim| claim.number);
        Ok(claims)
    }

    pub(super) fn answer_claim(&self, number: u64, status: ClaimStatus) -> Attempt<()> {
        let claim = self.claims()?.into_iter().find(|claim| claim.number == number);
        match claim.ok_or_else(|| refused!("there is no claim of error {number}; see `nomicd claims`"))? {
            claim @ Claim { status: ClaimStatus::Open, .. } => {
                Ok(self.write(Space::Claim.key(&number.to_string(), ""), json!(Claim { status, ..claim }))?)
            }
            claim => Err(refused!("claim of error {number} is already {}", claim.status.name())),
        }
    }

    /// Ratifies the report that was the latest when the intent to do so was announced.
    pub(super) fn ratify(&self, name: &str) -> Attempt<()> {
        let book = self.rulebook()?;
        let report = book.report(name).ok_or_else(|| held!("no report is called \"{name}\""))?;
        let until = self.scene.borrow().intended.unwrap_or(self.now());
        let unpublished =
            || refused!("the report {} had not been published by {}", report.name, time::spoken(until));
        self.remark(Remark::Ratify(self.last_publication(&report.name, until)?.ok_or_else(unpublished)?));
        self.say(format!("Ratified: {}.", report.title));
        Ok(())
    }
}
