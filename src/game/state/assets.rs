//! Assets: who may own them, and how they move.

use super::{ANY, Ledger, Writer};
use crate::contract::{Asset, Attempt, Stop, refused};
use crate::game::book::{Owned, kind_for};
use crate::game::model::{Audience, Space};
use crate::words::names::{a, listed, natural};
use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

/// Owns whatever its owner may no longer own.
pub const LOST_AND_FOUND: &str = "Lost and Found";
const LARGEST_COUNT: i64 = 1_000_000_000_000_000;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Holding {
    pub family: String,
    pub asset: String,
    pub kind: Option<String>,
    pub count: i64,
    pub owner: String,
}

impl Ledger {
    /// How many of an asset, or of a whole family, an owner has.
    pub fn count(&self, owner: &str, asset: &str) -> Result<i64> {
        if self.rulebook()?.family(asset).is_some_and(|family| family.kinds.is_some()) {
            return Ok(self.holdings(owner, Some(asset))?.iter().map(|holding| holding.count).sum());
        }
        Ok(self.row(&Space::Asset.key(owner, asset))?.as_i64().unwrap_or(0))
    }

    pub fn holdings(&self, owner: &str, family: Option<&str>) -> Result<Vec<Holding>> {
        self.note_source(Space::Asset, owner, family.unwrap_or(ANY));
        let rows = self.counted(self.records.of_holder(Space::Asset, owner)?);
        self.holdings_in(rows.into_iter().map(|(asset, count)| (owner.into(), asset, count)), family)
    }

    /// Every holding of an asset or family.
    pub fn owners(&self, asset: &str) -> Result<Vec<Holding>> {
        if self.rulebook()?.family(asset).is_some_and(|family| family.kinds.is_some()) {
            self.note_source(Space::Asset, ANY, asset);
            let rows = self.counted(self.records.of_space(Space::Asset)?);
            return self.holdings_in(rows.into_iter().map(|(key, count)| (key.1, key.2, count)), Some(asset));
        }
        let rows = self.rows_of_name(Space::Asset, asset)?;
        self.holdings_in(rows.into_iter().map(|(owner, count)| (owner, asset.into(), count)), None)
    }

    fn holdings_in(
        &self,
        rows: impl Iterator<Item = (String, String, Value)>,
        family: Option<&str>,
    ) -> Result<Vec<Holding>> {
        let book = self.rulebook()?;
        let wanted = family.and_then(|family| book.family(family));
        let may_be =
            |asset: &str| wanted.is_none_or(|family| family.name == asset || family.kind_in(asset).is_some());
        let mut holdings = Vec::new();
        for (owner, asset, count) in rows.filter(|(_, asset, _)| may_be(asset)) {
            let Some(named) = self.family_of(&asset)? else { continue };
            if family.is_none_or(|family| family == named.family.name) {
                let count = count.as_i64().unwrap_or(0);
                holdings.push(Holding {
                    family: named.family.name.clone(),
                    asset,
                    kind: named.kind,
                    count,
                    owner,
                });
            }
        }
        holdings.sort_by(|left, right| {
            natural(&left.owner, &right.owner).then_with(|| natural(&left.asset, &right.asset))
        });
        Ok(holdings)
    }

    pub fn may_own_asset(&self, owner: &str, asset: &str) -> Result<bool> {
        self.family_of(asset)?.map_or(Ok(false), |named| self.may_own(owner, &named.family))
    }

    fn may_own(&self, owner: &str, family: &Owned<Asset>) -> Result<bool> {
        let Some(classes) = family.owners.as_ref().filter(|_| owner != LOST_AND_FOUND) else {
            return Ok(true);
        };
        classes.iter().try_fold(false, |may, class| Ok(may || self.is(owner, class)?))
    }
}

impl Writer {
    pub fn grant(&self, owner: &str, asset: &str, count: i64) -> Attempt<()> {
        let family = self
            .ledger
            .family_of(asset)?
            .ok_or_else(|| refused!("there is no such asset as {asset}"))?
            .family;
        if !self.ledger.may_own(owner, &family)? {
            let book = self.ledger.rulebook()?;
            let nouns: Vec<_> =
                family.owners.iter().flatten().map(|class| a(book.class_noun(class))).collect();
            return Err(refused!("{owner} cannot own {asset}, since only {} can", listed(&nouns, "or")));
        }
        match self
            .ledger
            .count(owner, asset)?
            .checked_add(whole(count)?)
            .filter(|total| *total <= LARGEST_COUNT)
        {
            Some(total) => Ok(self.set_count(owner, asset, total)?),
            None => Err(refused!("nobody can own more than {LARGEST_COUNT} of an asset")),
        }
    }

    pub fn revoke(&self, owner: &str, asset: &str, count: i64) -> Attempt<()> {
        let owned = self.ledger.row(&Space::Asset.key(owner, asset))?.as_i64().unwrap_or(0);
        if owned < whole(count)? {
            return Err(short(owner, asset, owned, count));
        }
        Ok(self.set_count(owner, asset, owned - count)?)
    }

    fn set_count(&self, owner: &str, asset: &str, count: i64) -> Result<()> {
        let count = if count == 0 { Value::Null } else { count.into() };
        self.change(Space::Asset.key(owner, asset), count, 0.into(), Audience::All)
    }

    pub fn give_up_unownable(&self, owner: &str) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        for holding in self.ledger.holdings(owner, None)? {
            let Some(family) = book.family(&holding.family) else { continue };
            if !self.ledger.may_own(owner, family)? {
                self.set_count(owner, &holding.asset, 0)?;
                if !family.perishable {
                    let lost = self.ledger.count(LOST_AND_FOUND, &holding.asset)?;
                    self.set_count(
                        LOST_AND_FOUND,
                        &holding.asset,
                        (lost + holding.count).min(LARGEST_COUNT),
                    )?;
                }
            }
        }
        Ok(())
    }

    /// Destroys the assets of the kind that a member of a class stands for.
    pub fn destroy_kind(&self, member: &str, class: &str) -> Result<()> {
        for family in
            self.ledger.rulebook()?.assets.iter().filter(|family| family.kinds.as_deref() == Some(class))
        {
            let asset = family.name_of_kind(&kind_for(member, class));
            // A private contract's `format` can spell another's asset.
            if self.ledger.confines(&family.by)
                && self.ledger.family_of(&asset)?.is_some_and(|named| named.family.name != family.name)
            {
                continue;
            }
            for (owner, _) in self.ledger.rows_of_name(Space::Asset, &asset)? {
                self.set_count(&owner, &asset, 0)?;
            }
        }
        Ok(())
    }
}

pub fn whole(count: i64) -> Attempt<i64> {
    if count < 0 { Err(refused!("{count} is not a number of assets")) } else { Ok(count) }
}

pub fn short(owner: &str, asset: &str, owned: i64, wanted: i64) -> Stop {
    Stop::refused(match owned {
        0 => format!("{owner} has no {asset}"),
        _ => format!("that takes {wanted} of {asset}, and {owner} has {owned}"),
    })
}
