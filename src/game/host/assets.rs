//! The services for assets.

use super::{Call, done};
use crate::contract::{Attempt, refused};
use crate::game::Game;
use crate::game::holders::{HOLDER, PARTY_TO};
use crate::game::payment::Lot;
use serde_json::{Value, json};

impl Game {
    pub(super) fn serve_assets(&self, call: &Call) -> Attempt<Value> {
        let count = |position| call.arg::<Option<i64>>(position).map(|count| count.unwrap_or(1));
        let holder = |position| self.member(call.text(position)?, HOLDER);
        match call.function {
            "count" => Ok(self.count(call.text(0)?, call.text(1)?)?.into()),
            "holdings" => Ok(json!(self.holdings(call.text(0)?, call.arg::<Option<String>>(1)?.as_deref())?)),
            "owners" => Ok(json!(self.owners(call.text(0)?)?)),
            "settle" => Ok(json!(self.settle(call.text(0)?, &call.arg::<Vec<Lot>>(1)?)?)),
            "grant" => {
                call.permit(call.by.status.authority || self.is_declared_by(call, call.text(1)?)?)?;
                done(self.grant(&holder(0)?, call.text(1)?, count(2)?))
            }
            "revoke" => done(self.take(call, call.text(0)?, call.text(1)?, count(2)?)),
            "transfer" => {
                self.take(call, call.text(0)?, call.text(2)?, count(3)?)?;
                done(self.grant(&holder(1)?, call.text(2)?, count(3)?))
            }
            "pay" => {
                let payment = call.arg::<Option<Vec<Lot>>>(1)?;
                let paid = self.price_paid(call.text(0)?, payment.as_deref(), &call.arg(2)?)?;
                paid.iter()
                    .try_for_each(|holding| self.take(call, &holding.owner, &holding.asset, holding.count))?;
                Ok(json!(paid))
            }
            _ => {
                let name = call.text(0)?;
                let family = self
                    .family_of(name)?
                    .map(|named| named.family)
                    .or(self.rulebook()?.family(name).cloned());
                Ok(json!(family.map(|family| {
                    json!({ "contract": family.by.title, "fixed": family.fixed, "indestructible": family.indestructible })
                })))
            }
        }
    }

    fn is_declared_by(&self, call: &Call, asset: &str) -> Attempt<bool> {
        Ok(self.family_of(asset)?.is_some_and(|named| named.family.by.id == call.by.id))
    }

    /// Without authority, a contract takes others' assets only from itself or from a party who is acting, as e could.
    fn take(&self, call: &Call, owner: &str, asset: &str, count: i64) -> Attempt<()> {
        if !call.by.status.authority && !self.is_declared_by(call, asset)? {
            let is_acting_party = self.actor().as_deref() == Some(owner)
                && self.scene.borrow().contract.as_ref() == Some(&call.by.id)
                && self.is(owner, &format!("{PARTY_TO}{}", call.by.title))?;
            call.permit(is_acting_party || owner == call.by.title)?;
            let is_barred = |named: crate::game::asset_names::Named| {
                if call.function == "transfer" { named.family.fixed } else { named.family.indestructible }
            };
            if self.family_of(asset)?.is_some_and(is_barred) {
                return Err(refused!("{} cannot {} {asset}", call.by.title, call.function));
            }
        }
        self.revoke(owner, asset, count)
    }
}
