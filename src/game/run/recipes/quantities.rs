//! Gains and losses, which are alike for an asset and for a switch that holds a number.

use super::Cook;
use super::functions::{figure, number};
use crate::contract::{Attempt, refused};
use crate::game::model::{BoundLot, LARGEST_NUMBER};
use serde_json::{Value, json};

impl Cook<'_> {
    pub(super) fn is_asset(&self, name: &str) -> Attempt<bool> {
        let ledger = &self.turn.ledger;
        let book = ledger.rulebook()?;
        Ok(book.family(name).is_some()
            || book.switches_named(name).is_empty() && ledger.family_of(name)?.is_some())
    }

    pub(super) fn is_decimal(&self, holder: &str, name: &str) -> Attempt<bool> {
        Ok(self.turn.ledger.switch_of(holder, name)?.is_some_and(|own| own.value_type() == "decimal"))
    }

    fn has_kinds(&self, name: &str) -> Attempt<bool> {
        Ok(self.turn.ledger.rulebook()?.family(name).is_some_and(|family| family.kinds.is_some()))
    }

    /// Each asset and count that some of an asset or family come to. It is held if the owner has a choice.
    fn parts(&self, owner: &str, name: &str, count: i64) -> Attempt<Vec<(String, i64)>> {
        if count == 0 || !self.has_kinds(name)? {
            return Ok(Vec::from_iter((count > 0).then(|| (name.into(), count))));
        }
        let lot = BoundLot { family: name.into(), count: Some(count), ..BoundLot::default() };
        Ok(self.turn.ledger.settle(owner, &[lot])?.into_iter().map(|part| (part.asset, part.count)).collect())
    }

    pub(super) fn has(&self, holder: &str, name: &str) -> Attempt<Value> {
        self.serve(if self.is_asset(name)? { "count" } else { "get" }, &[holder.into(), name.into()])
    }

    /// Gives the change that it made, which stops at the bounds.
    pub(super) fn shift(&self, holder: &str, name: &str, amount: f64) -> Attempt<Value> {
        let before = number(&self.has(holder, name)?);
        let amount = if self.is_decimal(holder, name)? { amount } else { amount.trunc() };
        let amount = self.acceptable(holder, name, before, amount)?;
        // So that one holder's riches cannot stop everyone's pay.
        let after =
            if self.is_asset(name)? { (before + amount).min(LARGEST_NUMBER) } else { before + amount };
        figure(number(&self.put(holder, name, &figure(after)?)?) - before)
    }

    /// The most of a whole change that a switch's `accepts` allows, which is how a bound that moves is declared.
    fn acceptable(&self, holder: &str, name: &str, before: f64, amount: f64) -> Attempt<f64> {
        let switch = if self.is_asset(name)? { None } else { self.turn.ledger.switch_of(holder, name)? };
        let Some(switch) = switch.filter(|switch| switch.accepts.is_some()) else { return Ok(amount) };
        let accepts = |change: f64| -> Attempt<bool> {
            let args = [figure(before + change)?, holder.into()];
            Ok(self.turn.run(&switch.by, &switch.place, "accepts", &args)? == true)
        };
        if accepts(amount)? {
            return Ok(amount);
        }
        let (mut allowed, mut refused) = (0.0, amount.trunc());
        while (refused - allowed).abs() > 1.0 {
            let middle = f64::midpoint(allowed, refused).trunc();
            *(if accepts(middle)? { &mut allowed } else { &mut refused }) = middle;
        }
        Ok(allowed)
    }

    /// Gives the value that the holder then has. One that cannot have the thing is left as it is.
    pub(super) fn put(&self, holder: &str, name: &str, value: &Value) -> Attempt<Value> {
        let ledger = &self.turn.ledger;
        if self.is_asset(name)? {
            let change = number(value).max(0.0) as i64 - ledger.count(holder, name)?;
            if change <= 0 {
                for (asset, count) in self.parts(holder, name, -change)? {
                    self.serve("revoke", &[holder.into(), asset.into(), count.into()])?;
                }
            } else if self.has_kinds(name)? {
                return Err(refused!("it does not say which kind of {name}"));
            } else if ledger.may_own_asset(holder, name)? {
                self.serve("grant", &[holder.into(), name.into(), change.into()])?;
            }
        } else if let Some(switch) = ledger.switch_of(holder, name)? {
            let bounded = value.as_f64().map(|number| {
                let number = if switch.value_type() == "number" { number.floor() } else { number };
                figure(number.max(switch.min.unwrap_or(number)).min(switch.max.unwrap_or(f64::INFINITY)))
            });
            let is_nothing = *value == false && switch.value_type() != "flag";
            let value =
                bounded.unwrap_or_else(|| Ok(if is_nothing { Value::Null } else { value.clone() }))?;
            self.serve("set", &[holder.into(), name.into(), value])?;
        }
        self.has(holder, name)
    }

    /// As much as the one has and the other can take. Gives how much that was.
    pub(super) fn hand_over(&self, from: &str, to: &str, name: &str, amount: f64) -> Attempt<Value> {
        let (ledger, amount) = (&self.turn.ledger, amount.min(number(&self.has(from, name)?)).max(0.0));
        if from == to {
            return figure(amount);
        } else if !self.is_asset(name)? {
            let gained = self.shift(to, name, amount.min(self.spare(from, name)?))?;
            return self.shift(from, name, -number(&gained)).map(|_| gained);
        }
        let mut moved = 0;
        for (asset, count) in self.parts(from, name, amount as i64)? {
            if ledger.may_own_asset(to, &asset)? {
                self.serve("transfer", &[from.into(), to.into(), asset.into(), count.into()])?;
                moved += count;
            }
        }
        Ok(json!(moved))
    }

    /// How much of a switch its holder can part with, and be neither in debt nor under its `min`.
    pub(super) fn spare(&self, holder: &str, name: &str) -> Attempt<f64> {
        let least = self.turn.ledger.switch_of(holder, name)?.and_then(|switch| switch.min);
        let spare = number(&self.has(holder, name)?) - least.unwrap_or_default().max(0.0);
        Ok(number(&figure(spare.max(0.0))?))
    }
}
