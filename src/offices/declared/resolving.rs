//! Checks an office's file, and turns it into the data that the shared code reads.

use super::amounts::{self, Amount, Catalogue, Choice};
use super::form::{Asset, Deal, Declaration, Kinds, Limit, Notice, Owners, Payday, Reward, Scaling, Unit};
use crate::words::names::fold;
use anyhow::{Context, Result, bail, ensure};
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;

/// Each table of one kind as it was written, with the fields that `resolve` gives in place of its own.
fn each<T: Serialize>(kind: &str, tables: &[T], resolve: impl Fn(&T) -> Result<Value>) -> Result<Value> {
    let mut names = BTreeSet::new();
    let one = |table: &T| {
        let Value::Object(mut fields) = serde_json::to_value(table)? else { bail!("a {kind} is a table") };
        let name = fields.get("name").and_then(Value::as_str).unwrap_or_default().to_owned();
        ensure!(!name.trim().is_empty(), "a {kind} has an empty `name`");
        ensure!(names.insert(fold(&name)), "the {kind} {name} is declared twice");
        let resolved = resolve(table).with_context(|| format!("in the {kind} {name}"))?;
        fields.extend(resolved.as_object().cloned().unwrap_or_default());
        Ok(Value::Object(fields))
    };
    tables.iter().map(one).collect()
}

impl Declaration {
    /// Every amount is checked, and spelt as it is stored.
    pub fn resolved(&self, id: &str) -> Result<Value> {
        let assets: Vec<&Asset> = self.currency.iter().chain(&self.family).collect();
        ensure!(
            !assets.is_empty() || !self.switch.is_empty(),
            "it declares nothing to keep; add a [[currency]], a [[family]] or a [[switch]]"
        );
        let report = if self.report.is_empty() { id } else { &self.report };
        ensure!(
            report == super::slug(report),
            "`report` is a name in lower case with no spaces, such as \"treasury\""
        );
        let names = Catalogue { assets: &assets, units: &self.unit, switches: &self.switch };
        let has_code = self.code.is_some();
        Ok(json!({
            "id": id,
            "office": self.office,
            "report": report,
            "title": self.title.clone().unwrap_or_else(|| format!("{}'s Records", self.office)),
            "accounts": self.accounts,
            "granted_by": self.granted_by.clone().unwrap_or_else(|| vec![self.office.clone()]),
            "complete": self.complete,
            "concerns": self.concerns,
            "headings": Some(&self.headings).filter(|headings| !headings.is_empty()),
            "assets": each("asset", &assets, |asset| self.asset(asset))?,
            "switches": each("switch", &self.switch, |_| Ok(Value::Null))?,
            "units": each("unit", &self.unit, |unit| self.unit(unit))?,
            "paydays": each("payday", &self.payday, |payday| names.payday(payday))?,
            "notices": each("notice", &self.notice, |notice| names.notice(notice))?,
            "rewards": each("reward", &self.reward, |reward| names.reward(reward, has_code))?,
            "sales": each("sale", &self.sale, |sale| names.sale(sale, has_code))?,
            "fees": each("fee", &self.fee, |fee| names.fee(fee))?,
        }))
    }

    fn asset(&self, asset: &Asset) -> Result<Value> {
        let is_family = self.family.iter().any(|family| std::ptr::eq(family, asset));
        ensure!(
            is_family == asset.kinds.is_some(),
            "a [[family]] needs `kinds`, and a [[currency]] has none"
        );
        ensure!(asset.owners.as_ref().is_none_or(|owners| !owners.is_empty()), "`owners` is empty");
        for kind in asset.aliases.values() {
            let is_listed = matches!(&asset.kinds, Some(Kinds::Listed(kinds)) if kinds.contains(kind));
            ensure!(is_listed, "`aliases` names {kind:?}, which is not among its `kinds`");
        }
        Ok(Value::Null)
    }

    fn unit(&self, unit: &Unit) -> Result<Value> {
        ensure!(self.currency.iter().any(|currency| currency.name == unit.of), "`of` must name a currency");
        ensure!(unit.divisor > 0.0 && unit.default >= 0.0, "`divisor` is above 0, and `default` at least 0");
        Ok(Value::Null)
    }
}

impl Catalogue<'_> {
    /// What is given for nothing, so that there is no X.
    fn gifts(&self, texts: &[String]) -> Result<Vec<Amount>> {
        let gifts = texts.iter().map(|text| self.amount(text)).collect::<Result<Vec<_>>>()?;
        check_goods(&gifts, false)?;
        Ok(gifts)
    }

    fn scaling(&self, scaling: &Scaling) -> Result<Value> {
        ensure!(scaling.by >= 0.0 && scaling.by.is_finite(), "`by` is a number from 0 up, such as 0.5");
        let scaled = self.amount(&format!("1 {}", scaling.what))?;
        let is_unit = self.units.iter().any(|unit| unit.name == scaled.family);
        ensure!(
            scaled.asset.is_some() && !is_unit,
            "`scales` takes a currency, one kind of a family, or a switch"
        );
        Ok(json!({ "what": scaled, "by": scaling.by, "round": scaling.round }))
    }

    fn payday(&self, payday: &Payday) -> Result<Value> {
        let clears = payday.clears.iter().map(|name| self.family(name)).collect::<Result<Vec<_>>>()?;
        let gives = self.gifts(&payday.gives)?;
        ensure!(
            gives.iter().all(|gift| gift.asset.is_some() || gift.kinds.is_some()),
            "`gives` must name each kind"
        );
        ensure!(
            gives.iter().all(|gift| gift.kinds.is_none())
                || matches!(payday.to, Owners::Player | Owners::Person),
            "only a person has a kind of eir own"
        );
        let times = payday.times.as_ref().map(|name| self.switch(name)).transpose()?;
        ensure!(
            times.is_none_or(|switch| switch.is_number() && switch.of == Some(payday.to)),
            "`times` must name a switch that is a number, and whose `of` is the payday's `to`"
        );
        let scales = payday.scales.as_ref().map(|scaling| self.scaling(scaling)).transpose()?;
        Ok(
            json!({ "gives": gives, "clears": clears, "scales": scales, "times": times.map(|switch| &switch.name) }),
        )
    }

    fn notice(&self, notice: &Notice) -> Result<Value> {
        ensure!(notice.due_days.is_none() || notice.once_per.is_some(), "`due_days` needs `once_per`");
        Ok(json!({ "scales": self.scaling(&notice.scales)? }))
    }

    fn reward(&self, reward: &Reward, has_code: bool) -> Result<Value> {
        ensure!(!reward.gives.is_empty() || has_code, "`gives` is empty");
        Ok(json!({ "gives": self.gifts(&reward.gives)? }))
    }

    fn sale(&self, sale: &Deal, has_code: bool) -> Result<Value> {
        let has_price = sale.price.is_some() || sale.foreign_price.is_some() || sale.paid_in.is_some();
        ensure!(has_price, "it needs either `price` or `foreign_price`");
        ensure!(!sale.gives.is_empty() || has_code, "`gives` is empty");
        ensure!(sale.about.is_none(), "`about` is for a fee");
        self.deal(sale, sale.gives.iter().map(|text| self.amount(text)).collect::<Result<_>>()?)
    }

    fn fee(&self, fee: &Deal) -> Result<Value> {
        ensure!(fee.price.is_some() || fee.paid_in.is_some(), "it needs either `price` or `paid_in`");
        ensure!(fee.scarcity.is_empty(), "`scarcity` is for a sale; a fee can have `at_most`");
        let gives = fee.gives.iter().map(|text| amounts::foreign(text)).collect::<Result<Vec<_>>>()?;
        if let Some(own) = gives.iter().find(|goods| self.amount(&format!("1 {}", goods.family)).is_ok()) {
            bail!("this office keeps {}, so that is a [[sale]]", own.family);
        }
        self.deal(fee, gives)
    }

    fn deal(&self, deal: &Deal, gives: Vec<Amount>) -> Result<Value> {
        let own = match (&deal.price, &deal.paid_in) {
            (Some(_), Some(_)) => bail!("it has both `price` and `paid_in`"),
            (Some(price), _) => Some(self.amount(price)?),
            (_, Some(name)) => Some(self.amount(&format!("X {}", self.family(name)?))?),
            _ => None,
        };
        let foreign = deal.foreign_price.as_deref().map(amounts::foreign).transpose()?;
        let prices: Vec<Amount> = own.into_iter().chain(foreign).collect();
        let is_chosen = |price: &&Amount| price.per_x != 0;
        let has_x = prices.iter().any(|price| is_chosen(&price));
        ensure!(prices.iter().all(|price| !price.is_switch), "a price is in assets, and not in a switch");
        ensure!(
            prices.iter().all(|price| price.kinds != Some(Choice::Own)),
            "a price cannot be of one's \"own\" kind"
        );
        ensure!(
            !deal.multiples || has_x || prices.iter().all(|price| price.count > 0),
            "`multiples` needs a price above 0"
        );
        ensure!(
            prices
                .iter()
                .filter(is_chosen)
                .map(|price| (price.count, price.per_x))
                .eq(has_x.then_some((0, 1))),
            "a price has at most one X, which stands alone, as in \"X Coins\""
        );
        ensure!(!has_x || !deal.multiples, "a price of X needs no `multiples`");
        ensure!(
            deal.x.is_none_or(|[least, most]| has_x && least <= most),
            "`x` is the least and the most, for a price of X"
        );
        check_goods(&gives, has_x)?;
        ensure!(!gives.is_empty() || !deal.to.is_empty(), "it needs `gives` or `to`");
        ensure!(
            deal.scarcity.is_sorted_by_key(|step| step.from),
            "`scarcity` goes from the lowest `from` up"
        );
        ensure!(
            deal.scarcity.is_empty() || gives.first().is_some_and(|goods| !goods.is_switch),
            "`scarcity` needs an asset in `gives`"
        );
        ensure!(deal.once_per.is_none() || deal.limit.is_none(), "it has both `once_per` and `limit`");
        let limit = deal.limit.or(deal.once_per.map(|per| Limit { times: 1, per }));
        Ok(json!({ "prices": prices, "gives": gives, "limit": limit }))
    }
}

fn check_goods(goods: &[Amount], has_x: bool) -> Result<()> {
    ensure!(has_x || goods.iter().all(|goods| goods.per_x == 0), "`gives` has an X, and no price does");
    ensure!(
        goods.iter().all(|goods| matches!(goods.kinds, None | Some(Choice::Own))),
        "\"different\" and \"alike\" are for a price"
    );
    Ok(())
}
