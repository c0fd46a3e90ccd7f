//! The services for assets.

use super::Call;
use crate::contract::{Attempt, refused};
use crate::game::book::Named;
use crate::game::model::BoundLot;
use crate::game::state::Holding;
use serde_json::{Value, json};

impl Call<'_> {
    pub(super) fn traits(&self) -> Attempt<Value> {
        let (name, book) = (self.text(0)?, self.ledger.rulebook()?);
        let family = self.ledger.family_of(name)?.map(|named| named.family).or(book.family(name).cloned());
        Ok(family.map_or(Value::Null, |family| {
            json!({ "contract": family.by.title, "fixed": family.fixed, "indestructible": family.indestructible })
        }))
    }

    pub(super) fn grant(&self) -> Attempt<()> {
        self.permit(self.controls(self.text(1)?)?)?;
        self.turn.writer.grant(&self.holder(0)?, self.text(1)?, self.arg_or(2, 1)?)
    }

    pub(super) fn transfer(&self) -> Attempt<()> {
        let (owner, asset, count) = (self.text(0)?, self.text(2)?, self.arg_or(3, 1)?);
        self.take(owner, asset, count)?;
        self.turn.writer.grant(&self.holder(1)?, asset, count)
    }

    pub(super) fn pay(&self) -> Attempt<Vec<Holding>> {
        let payment = self.arg::<Option<Vec<BoundLot>>>(1)?;
        let paid = self.ledger.price_paid(self.text(0)?, payment.as_deref(), &self.arg(2)?)?;
        paid.iter().try_for_each(|holding| self.take(&holding.owner, &holding.asset, holding.count))?;
        Ok(paid)
    }

    fn controls(&self, asset: &str) -> Attempt<bool> {
        Ok(self.by.status.authority
            || self.ledger.family_of(asset)?.is_some_and(|named| named.family.by.id == self.by.id))
    }

    /// Without authority, a contract takes others' assets only from itself or from a party who is acting, as e could.
    pub(super) fn take(&self, owner: &str, asset: &str, count: i64) -> Attempt<()> {
        if !self.controls(asset)? {
            let is_acting_party = self.turn.draft.actor().as_deref() == Some(owner)
                && self.turn.situation.citation.borrow().contract.as_ref() == Some(&self.by.id)
                && self.ledger.is(owner, &self.by.parties())?;
            self.permit(is_acting_party || owner == self.by.title)?;
            let is_barred = |Named { family, .. }| {
                if self.function == "transfer" { family.fixed } else { family.indestructible }
            };
            if self.ledger.family_of(asset)?.is_some_and(is_barred) {
                return Err(refused!("{} cannot {} {asset}", self.by.title, self.function));
            }
        }
        self.turn.writer.revoke(owner, asset, count)
    }
}
