//! Paying what a declaration `costs`.

use super::Cook;
use super::functions::{figure, number};
use crate::contract::{Attempt, Stop, refused};
use crate::game::model::BoundLot;
use crate::words::names::{counted, fold, is_form_of, listed, plural};
use serde::Deserialize;
use std::collections::BTreeMap;

/// A stated payment in assets that the game does not know.
#[derive(Deserialize)]
struct ForeignLot {
    asset: String,
    count: f64,
}

impl ForeignLot {
    /// Only the noun is compared, since the game knows neither the asset's kinds nor its other names.
    fn is_of(&self, name: &str) -> bool {
        let name = fold(name);
        let noun = name.rsplit(' ').next().unwrap_or_default();
        let is_noun =
            |word: &str| is_form_of(word, noun) || is_form_of(noun, word) || plural(word) == plural(noun);
        fold(&self.asset).split(' ').any(is_noun)
    }
}

impl Cook<'_> {
    /// The actor pays in full. If e has stated a payment, that must be the price.
    pub(super) fn charge(
        &self,
        price: &BTreeMap<String, f64>,
        payee: Option<&str>,
        may_be_foreign: bool,
    ) -> Attempt<()> {
        if price.is_empty() {
            return Ok(());
        }
        let mut stated: Vec<BoundLot> = serde_json::from_value(self.variable("payment")).unwrap_or_default();
        let mut foreign: Vec<ForeignLot> =
            serde_json::from_value(self.variable("foreign")).unwrap_or_default();
        let (payer, is_stated) = (&*self.actor("costs")?, !stated.is_empty() || !foreign.is_empty());
        let wrong = || {
            let parts = price.iter().map(|(name, amount)| counted(amount, name));
            refused!("the price is {}", listed(&parts.collect::<Vec<_>>(), "and"))
        };
        for (name, amount) in price.iter().filter(|(_, amount)| **amount > 0.0) {
            let exact = number(&figure(*amount)?);
            let amount = if self.is_decimal(payer, name)? { exact } else { exact.ceil() };
            if self.is_asset(name)? {
                let is_in = |lot: &mut BoundLot| lot.family == *name || lot.asset.as_ref() == Some(name);
                let lots: Vec<BoundLot> = stated.extract_if(.., is_in).collect();
                if is_stated && lots.is_empty() {
                    return Err(wrong());
                }
                self.pay_assets(payer, is_stated.then_some(&lots), (name, amount), payee)?;
            } else if may_be_foreign && self.turn.ledger.rulebook()?.switches_named(name).is_empty() {
                let paid: f64 = foreign.extract_if(.., |lot| lot.is_of(name)).map(|lot| lot.count).sum();
                if is_stated && paid != amount {
                    return Err(wrong());
                }
                let paid = counted(amount, name);
                let note =
                    format!("The payment of {paid} is another office's to check, and is assumed good.");
                self.serve("say", &[note.into()])?;
            } else {
                self.pay_switch(payer, (name, amount), payee)?;
            }
        }
        if stated.is_empty() && foreign.is_empty() { Ok(()) } else { Err(wrong()) }
    }

    fn pay_assets(
        &self,
        payer: &str,
        stated: Option<&[BoundLot]>,
        (name, amount): (&str, f64),
        payee: Option<&str>,
    ) -> Attempt<()> {
        for paid in self.turn.ledger.price_paid(payer, stated, &[(name.into(), amount as i64)].into())? {
            let (asset, count) = (paid.asset.into(), paid.count.into());
            match payee {
                Some(payee) => self.serve("transfer", &[payer.into(), payee.into(), asset, count])?,
                None => self.serve("revoke", &[payer.into(), asset, count])?,
            };
        }
        Ok(())
    }

    fn pay_switch(&self, payer: &str, (name, amount): (&str, f64), payee: Option<&str>) -> Attempt<()> {
        let (owned, spare) = (number(&self.has(payer, name)?), self.spare(payer, name)?);
        if spare < amount {
            let means = if spare < owned { format!("can spare {spare}") } else { format!("has {owned}") };
            return Err(Stop::refused(format!("the price is {amount} {name}, and {payer} {means}")));
        }
        self.shift(payer, name, -amount)?;
        payee.map_or(Ok(()), |payee| self.shift(payee, name, amount).map(drop))
    }
}
