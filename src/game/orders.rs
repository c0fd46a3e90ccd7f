//! The officer's own entries. They obey declared types and owners, but no prices or cooldowns.

use super::acts::deciding;
use super::holders::{HOLDER, PERSON};
use super::{Game, Order, Outcome, Remark, Space, Step, StepKind};
use crate::contract::{Attempt, Stop, refused};
use crate::words::ids::StepId;
use anyhow::Result;
use serde_json::Value;

impl Game {
    pub(super) fn play_orders(&self, number: i64, orders: &[Order], why: Option<&str>) -> Result<()> {
        let on_entry = deciding(self.records.verdicts(&number.to_string())?);
        for (order, position) in orders.iter().zip(1..) {
            let mut head = Step {
                id: StepId::act(number, position),
                entry: Some(number),
                kind: StepKind::Order,
                text: self.wording(order)?,
                private: self.is_private_order(order)?,
                remarks: why.map(|why| Remark::Say(why.into())).into_iter().collect(),
                ..Step::default()
            };
            match deciding(self.records.verdicts(&head.id)?).or_else(|| on_entry.clone()) {
                Some(ruled) => {
                    (head.outcome, head.reason) = (Outcome::Void, Some(ruled.cited()));
                    self.step(head, || Ok(()))?
                }
                // The officer is the one who would be asked.
                None => self.step(head, || {
                    self.obey_order(order)
                        .map_err(|stop| if let Stop::Held(why) = stop { Stop::Refused(why) } else { stop })
                })?,
            };
        }
        Ok(())
    }

    fn wording(&self, order: &Order) -> Result<String> {
        Ok(match order {
            Order::Grant { owner, count, asset } => format!("Grant {owner} {count} {asset}."),
            Order::Revoke { owner, count, asset } => format!("Revoke {count} {asset} from {owner}."),
            Order::Set { holder, switch, value } => {
                format!("Set {holder}'s {switch} to {}.", value.strip_suffix('.').unwrap_or(value))
            }
            Order::Open(opening) => opening.wording(),
            Order::Install { digest, .. } => {
                format!("Install {}.", self.records.code(digest)?.declared.heading.title)
            }
            Order::Stage(staged) => format!("Stage code for {}.", staged.title),
            Order::Chance { source } => format!("Use {} chance.", source.name()),
            Order::AddAddress { person, address } => format!("Add {address} to {person}'s addresses."),
            Order::RemoveAddress { person, address } => {
                format!("Remove {address} from {person}'s addresses.")
            }
            Order::Suspend { contract } => format!("Suspend {contract}."),
            Order::Resume { contract } => format!("Resume {contract}."),
            Order::Answer { claim, status } => format!("Claim of error {claim} is {}.", status.name()),
        })
    }

    fn is_private_order(&self, order: &Order) -> Result<bool> {
        Ok(match order {
            Order::Set { switch, .. } => {
                self.rulebook()?.switches_named(switch).iter().any(|switch| switch.private)
            }
            _ => matches!(order, Order::AddAddress { .. } | Order::RemoveAddress { .. }),
        })
    }

    fn is_running(&self, digest: &str) -> Result<bool> {
        let book = self.rulebook()?;
        Ok(book
            .contracts
            .iter()
            .any(|by| by.status.digest == digest && by.status.authority && by.status.suspended.is_none()))
    }

    fn obey_order(&self, order: &Order) -> Attempt<()> {
        match order {
            Order::Grant { count: count @ ..0, .. } | Order::Revoke { count: count @ ..0, .. } => {
                Err(refused!("{count} is not a number of assets; `grant` adds and `revoke` takes away"))
            }
            Order::Install { digest, .. } if self.is_running(digest)? => {
                Err(refused!("{} is installed already", self.records.code(digest)?.declared.heading.title))
            }
            Order::Grant { owner, count, asset } => {
                self.grant(&self.member(owner, HOLDER)?, &self.one_asset_called(asset)?, *count)
            }
            Order::Revoke { owner, count, asset } => {
                self.revoke(&self.member(owner, HOLDER)?, &self.one_asset_called(asset)?, *count)
            }
            Order::Set { holder, switch, value } => {
                let holder = self.member(holder, HOLDER)?;
                let switch = self.switch_called(&holder, switch)?;
                self.set(&holder, &switch, self.value_called(&switch, value)?)
            }
            Order::Install { digest, founder, confined } => {
                self.install_by_order(digest, founder.as_deref(), !confined)
            }
            Order::Stage(staged) => self.stage_by_order(staged),
            Order::Chance { source } => self.choose_chance(*source),
            Order::Open(opening) => self.open_with(opening),
            Order::AddAddress { person, address } => self.add_address(&self.member(person, PERSON)?, address),
            Order::RemoveAddress { person, address } => {
                let person = self.member(person, PERSON)?;
                if !self.addresses_of(&person)?.contains(address) {
                    return Err(refused!("{address} is not {person}'s address"));
                }
                Ok(self.write(Space::Address.key(&person, address), Value::Null)?)
            }
            Order::Suspend { contract } => {
                Ok(self.set_suspended(&*self.contract_called(contract)?, Some("by the officer".into()))?)
            }
            Order::Resume { contract } => Ok(self.set_suspended(&*self.contract_called(contract)?, None)?),
            Order::Answer { claim, status } => self.answer_claim(*claim, *status),
        }
    }
}
