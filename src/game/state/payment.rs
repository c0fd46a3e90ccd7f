//! Which assets a player's words part with, and how a price is paid.

use super::{Holding, Ledger, short, whole};
use crate::contract::{Attempt, held, refused};
use crate::game::model::BoundLot;
use crate::words::names::{counted, listed};
use std::collections::BTreeMap;

impl Ledger {
    /// Exactly which of an owner's assets some lots mean. It is held if they could mean several things.
    pub fn settle(&self, owner: &str, lots: &[BoundLot]) -> Attempt<Vec<Holding>> {
        let mut left = self.holdings(owner, None)?;
        let mut taken: Vec<Holding> = Vec::new();
        let mut lots: Vec<&BoundLot> = lots.iter().collect();
        lots.sort_by_key(|lot| (lot.asset.is_none(), lot.any));
        for lot in lots {
            let name = lot.asset.as_ref().unwrap_or(&lot.family);
            let fits = |holding: &&mut Holding| {
                holding.count > 0
                    && (holding.asset == *name || lot.asset.is_none() && holding.family == *name)
            };
            let mut candidates: Vec<&mut Holding> = left.iter_mut().filter(fits).collect();
            let available: i64 = candidates.iter().map(|holding| holding.count).sum();
            let mut wanted = whole(lot.count.unwrap_or(available.max(1)))?;
            if available < wanted {
                let owned = self.count(owner, name)?;
                return Err(short(owner, name, owned, owned - available + wanted));
            } else if lot.any {
                candidates.sort_by_key(|holding| std::cmp::Reverse(holding.count));
            } else if available > wanted && candidates.len() > 1 {
                return Err(held!("{owner} has several kinds of {name}, so the act must name which"));
            }
            for holding in &mut candidates {
                let count = holding.count.min(wanted);
                if count == 0 && lot.any {
                    break;
                }
                (holding.count, wanted) = (holding.count - count, wanted - count);
                match taken.iter_mut().find(|earlier| earlier.asset == holding.asset) {
                    Some(earlier) => earlier.count += count,
                    None => taken.push(Holding { count, ..holding.clone() }),
                }
            }
        }
        Ok(taken)
    }

    /// What a payer hands over for one of `prices`, each a count of one asset or family.
    pub fn price_paid(
        &self,
        payer: &str,
        payment: Option<&[BoundLot]>,
        prices: &BTreeMap<String, i64>,
    ) -> Attempt<Vec<Holding>> {
        let wording: Vec<String> = prices.iter().map(|(name, count)| counted(count, name)).collect();
        let wrong = |why: &str| refused!("the price is {}, {why}", listed(&wording, "or"));
        if let Some(lots) = payment {
            if let Some(other) =
                lots.iter().filter_map(|lot| lot.owner.as_ref()).find(|owner| *owner != payer)
            {
                return Err(refused!("{payer} cannot pay with {other}'s assets"));
            }
            let is_in =
                |lot: &BoundLot, name: &String| lot.family == *name || lot.asset.as_ref() == Some(name);
            let price = prices.iter().find(|(name, _)| lots.iter().all(|lot| is_in(lot, name)));
            let (_, price) = price.ok_or_else(|| wrong("all of one sort"))?;
            let stated = lots.iter().try_fold(0, |sum: i64, lot| Some(sum.saturating_add(lot.count?)));
            if let Some(stated) = stated.filter(|stated| stated != price) {
                return Err(wrong(&format!("not {stated}")));
            }
            let paid = self.settle(payer, lots)?;
            let total: i64 = paid.iter().map(|holding| holding.count).sum();
            return if total == *price { Ok(paid) } else { Err(wrong(&format!("not {total}"))) };
        }
        if prices.values().any(|price| *price == 0) {
            return Ok(Vec::new());
        }
        let mut affordable = Vec::new();
        for (name, price) in prices {
            if self.count(payer, name)? >= *price {
                let is_family = self.rulebook()?.family(name).is_some_and(|family| family.kinds.is_some());
                affordable.push(BoundLot {
                    family: name.clone(),
                    asset: (!is_family).then(|| name.clone()),
                    count: Some(*price),
                    ..BoundLot::default()
                });
            }
        }
        match affordable.len() {
            0 => Err(wrong(&format!("which {payer} does not have"))),
            1 => self.settle(payer, &affordable),
            _ => Err(held!("{payer} could pay {}, so the act must name which", listed(&wording, "or"))),
        }
    }
}
