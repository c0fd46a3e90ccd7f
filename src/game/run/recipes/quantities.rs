//! Gains, losses and prices, which are alike for an asset and for a switch that holds a number.

use super::Cook;

use super::functions::{figure, number};
use crate::contract::{Attempt, refused};
use crate::game::model::BoundLot;
use crate::words::names::{counted, listed};
use serde_json::{Value, json};
use std::collections::BTreeMap;

impl Cook<'_> {
    fn is_asset(&self, name: &str) -> Attempt<bool> {
        let ledger = &self.turn.ledger;
        let book = ledger.rulebook()?;
        Ok(book.family(name).is_some()
            || book.switches_named(name).is_empty() && ledger.family_of(name)?.is_some())
    }

    pub(super) fn has(&self, holder: &str, name: &str) -> Attempt<Value> {
        self.serve(if self.is_asset(name)? { "count" } else { "get" }, &[holder.into(), name.into()])
    }

    /// Gives the change that it made, which stops at the bounds.
    pub(super) fn shift(&self, holder: &str, name: &str, amount: f64) -> Attempt<Value> {
        let before = number(&self.has(holder, name)?);
        let is_decimal =
            self.turn.ledger.switch_of(holder, name)?.is_some_and(|own| own.value_type() == "decimal");
        let amount = if is_decimal { amount } else { amount.trunc() };
        figure(number(&self.put(holder, name, &figure(before + amount)?)?) - before)
    }

    /// Gives the value that the holder then has. One that cannot have the thing is left as it is.
    pub(super) fn put(&self, holder: &str, name: &str, value: &Value) -> Attempt<Value> {
        let ledger = &self.turn.ledger;
        if self.is_asset(name)? {
            let change = number(value).max(0.0) as i64 - ledger.count(holder, name)?;
            if change < 0 || change > 0 && ledger.may_own_asset(holder, name)? {
                let function = if change < 0 { "revoke" } else { "grant" };
                self.serve(function, &[holder.into(), name.into(), change.abs().into()])?;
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
            figure(amount)
        } else if !self.is_asset(name)? {
            let gained = self.shift(to, name, amount)?;
            self.shift(from, name, -number(&gained)).map(|_| gained)
        } else if ledger.may_own_asset(to, name)? {
            let count = json!(amount as i64);
            self.serve("transfer", &[from.into(), to.into(), name.into(), count.clone()]).map(|_| count)
        } else {
            figure(0.0)
        }
    }

    /// The actor pays in full. If e has stated a payment, that must be the price.
    pub(super) fn charge(&self, price: &BTreeMap<String, f64>, payee: Option<&str>) -> Attempt<()> {
        let mut stated: Vec<BoundLot> = serde_json::from_value(self.variable("payment")).unwrap_or_default();
        let actor = self.variable("actor");
        let (payer, is_stated) = (actor.as_str().unwrap_or_default(), !stated.is_empty());
        let wording = || {
            let parts = price.iter().map(|(name, amount)| counted(amount, name));
            listed(&parts.collect::<Vec<_>>(), "and")
        };
        for (name, amount) in price {
            if !self.is_asset(name)? {
                let owned = number(&self.has(payer, name)?);
                if owned < *amount {
                    return Err(refused!("the price is {amount} {name}, and {payer} has {owned}"));
                }
                self.shift(payer, name, -amount)?;
                payee.map(|payee| self.shift(payee, name, *amount)).transpose()?;
                continue;
            }
            let is_in = |lot: &mut BoundLot| lot.family == *name || lot.asset.as_ref() == Some(name);
            let lots: Vec<BoundLot> = stated.extract_if(.., is_in).collect();
            if is_stated && lots.is_empty() {
                return Err(refused!("the price is {}", wording()));
            }
            let due = [(name.clone(), amount.ceil() as i64)].into();
            for paid in self.turn.ledger.price_paid(payer, is_stated.then_some(&lots), &due)? {
                let (asset, count) = (paid.asset.into(), paid.count.into());
                match payee {
                    Some(payee) => self.serve("transfer", &[payer.into(), payee.into(), asset, count])?,
                    None => self.serve("revoke", &[payer.into(), asset, count])?,
                };
            }
        }
        if stated.is_empty() || price.is_empty() {
            Ok(())
        } else {
            Err(refused!("the price is {}", wording()))
        }
    }
}
