//! How contracts hear of what happens: events, offers and standing conditions.

use super::Turn;
use crate::contract::{Attempt, Stop, broken, held};
use crate::game::book::Installed;
use crate::game::model::{Effect, Space};
use anyhow::Result;
use serde_json::Value;
use std::cell::LazyCell;

pub const BEFORE_ACT: &str = "before act";
pub const AFTER_ACT: &str = "after act";
pub const ACTING_FOR: &str = "acting for";
/// In `watches`.
const ANY_SETTING: &str = "any setting";
/// Conditions that set each other off for longer than this never settle.
const MOST_ROUNDS: usize = 200;

impl Turn {
    /// Tells the listeners of an event, and gives what they return. `only` keeps it to one contract.
    ///
    /// A listener with the rules' authority can refuse what is happening. Any other hears only of itself and its parties.
    pub fn emit(&self, event: &str, details: &Value, only: Option<&str>) -> Attempt<Vec<Value>> {
        let mut answers = Vec::new();
        for listener in self.ledger.rulebook()?.listeners.iter().filter(|listener| listener.event == event) {
            let contract = &listener.by;
            if listener.own && !concerns(details, &contract.title) {
                continue;
            }
            let hears = only.map_or_else(|| self.hears(contract, details), |only| Ok(only == contract.id))?;
            if !hears || self.is_out_of_order(contract) {
                continue;
            }
            match self.unbidden(contract, || {
                self.run(contract, &listener.place, "run", std::slice::from_ref(details))
            }) {
                Ok(answer) => answers.extend(Some(answer).filter(|answer| !answer.is_null())),
                Err(stop) if only.is_some() => return Err(stop),
                Err(Stop::Broken { contract: culprit, error }) => {
                    let culprit = culprit.unwrap_or_else(|| contract.id.clone());
                    self.draft.broken.borrow_mut().push((culprit, error.clone()));
                    // It might have refused the act, so the act cannot go on without it.
                    if event == BEFORE_ACT && contract.status.authority {
                        return Err(Stop::broken(error));
                    }
                }
                Err(Stop::Refused(_) | Stop::Held(_)) if !contract.status.authority => {}
                Err(stop) => return Err(stop),
            }
        }
        Ok(answers)
    }

    fn hears(&self, contract: &Installed, details: &Value) -> Result<bool> {
        let about = details.get("principal").or(details.get("actor")).and_then(Value::as_str);
        // A party's secret move in another game is none of its business.
        let is_secret =
            || self.ledger.confines(contract) && self.situation.post().is_some_and(|post| post.private);
        Ok(contract.status.authority
            || details.get("contract").is_some_and(|subject| *subject == contract.title)
            || !is_secret() && self.ledger.is(about.unwrap_or_default(), &contract.parties())?)
    }

    fn is_out_of_order(&self, contract: &Installed) -> bool {
        contract.status.suspended.is_some()
            || self.draft.broken.borrow().iter().any(|(id, _)| *id == contract.id)
    }

    pub fn call_offer(&self, caller: &Installed, name: &str, args: &[Value]) -> Attempt<Value> {
        let book = self.ledger.rulebook()?;
        let offer = book.offers.get(name).ok_or_else(|| broken!("no contract offers {name}"))?;
        if offer.by.status.suspended.is_some() {
            return Err(held!("{} is suspended", offer.by.title));
        }
        if offer.rules_only && !caller.status.authority {
            return Err(broken!("{} lacks the rules' authority to call {name}", caller.title));
        }
        self.run(&offer.by, &offer.place, "run", args).map_err(|stop| match stop {
            // It chose the arguments, so it answers for what comes of them.
            Stop::Broken { error, .. } if self.ledger.confines(caller) => Stop::Broken {
                contract: Some(caller.id.clone()),
                error: format!("in its call of {name}: {error}"),
            },
            other => other,
        })
    }

    /// Runs each condition that watches something this step has changed, until none has more to see.
    pub fn apply_standing_conditions(&self) -> Attempt<()> {
        let mut seen: Vec<(String, String, usize)> = Vec::new();
        let mut rounds = 0;
        'again: loop {
            for standing in &self.ledger.rulebook()?.standing {
                let id = (standing.by.id.as_str(), standing.name.as_str());
                let from = seen
                    .iter()
                    .rfind(|(by, name, _)| (by.as_str(), name.as_str()) == id)
                    .map_or(0, |(.., from)| *from);
                let (changes, until) = {
                    let effects = self.writer.effects();
                    (
                        self.watched(
                            &standing.by,
                            &standing.watches,
                            effects.get(from..).unwrap_or_default(),
                        )?,
                        effects.len(),
                    )
                };
                if changes.is_empty() || self.is_out_of_order(&standing.by) {
                    continue;
                }
                seen.push((id.0.into(), id.1.into(), until.max(from)));
                rounds += 1;
                let result = match rounds > MOST_ROUNDS {
                    true => Err(broken!("{}: standing conditions never settle", standing.place)),
                    false => self.unbidden(&standing.by, || {
                        self.run(&standing.by, &standing.place, "run", &[changes.into()])
                    }),
                };
                let (culprit, error) = match result {
                    Ok(_) => continue 'again,
                    Err(stop @ Stop::Fault(_)) => return Err(stop),
                    Err(stop @ Stop::Held(_)) if self.ledger.is_in_the_open() => return Err(stop),
                    Err(Stop::Broken { contract, error }) => (contract, error),
                    Err(Stop::Refused(reason) | Stop::Held(reason)) => {
                        (None, format!("{}: {reason}", standing.place))
                    }
                };
                self.draft
                    .broken
                    .borrow_mut()
                    .push((culprit.unwrap_or_else(|| standing.by.id.clone()), error));
                rounds = 0;
            }
            return Ok(());
        }
    }

    fn watched(&self, watcher: &Installed, watches: &[String], effects: &[Effect]) -> Result<Vec<Value>> {
        let book = self.ledger.rulebook()?;
        let families = LazyCell::new(|| {
            let is_watched = |base: &str| watches.iter().any(|watch| watch == base);
            book.assets.iter().filter(|family| is_watched(family.base(&family.name))).collect::<Vec<_>>()
        });
        let mut changes = Vec::new();
        for effect in effects {
            let (space, name) = (effect.key.0, &effect.key.2);
            let is_watched = |watch: &String| {
                name.strip_prefix(watch.as_str())
                    .is_some_and(|rest| rest.is_empty() || rest.starts_with(" in "))
                    || space == Space::Switch
                        && watch == ANY_SETTING
                        && book.switches_named(name).iter().any(|own| own.setting)
            };
            let is_of_family =
                || space == Space::Asset && families.iter().any(|family| family.kind_in(name).is_some());
            if !matches!(space, Space::Switch | Space::Asset | Space::Member)
                || !(watches.iter().any(is_watched) || is_of_family())
            {
                continue;
            }
            let is_secret = || {
                book.switches_named(name).iter().any(|switch| switch.private && switch.by.id != watcher.id)
            };
            if watcher.status.authority || !is_secret() && self.is_own_affair(watcher, effect)? {
                changes.push(effect.as_change());
            }
        }
        Ok(changes)
    }
}

fn concerns(details: &Value, contract: &str) -> bool {
    let slots = details.get("said").and_then(Value::as_object).into_iter().flat_map(|said| said.values());
    details.get("contract").into_iter().chain(slots).any(|named| named == contract)
}
