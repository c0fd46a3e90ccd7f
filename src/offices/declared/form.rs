//! The keys of an office's file. docs/offices.md describes them.

use super::amounts::{Catalogue, counted};
use crate::words::names::fold;
use crate::words::time::Period;
use anyhow::{Context, Result, bail, ensure};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Declaration {
    pub office: String,
    #[serde(default)]
    pub report: String,
    title: Option<String>,
    #[serde(default)]
    accounts: Vec<String>,
    granted_by: Option<Vec<String>>,
    #[serde(default)]
    currency: Vec<Asset>,
    #[serde(default)]
    family: Vec<Asset>,
    #[serde(default)]
    unit: Vec<Unit>,
    #[serde(default)]
    payday: Vec<Payday>,
    #[serde(default)]
    reward: Vec<Reward>,
    #[serde(default)]
    sale: Vec<Sale>,
    #[serde(default)]
    fee: Vec<Fee>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Asset {
    pub name: String,
    #[serde(default)]
    pub called: Vec<String>,
    pub kinds: Option<Kinds>,
    #[serde(default)]
    fixed: bool,
    #[serde(default)]
    indestructible: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(untagged, expecting = "\"person\", or a list of names")]
pub enum Kinds {
    Listed(Vec<String>),
    Each(Each),
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Each {
    Person,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Unit {
    pub name: String,
    #[serde(default)]
    pub called: Vec<String>,
    pub of: String,
    switch: String,
    default: f64,
    #[serde(default = "one")]
    divisor: f64,
    #[serde(default)]
    round: Rounding,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Rounding {
    #[default]
    Up,
    Down,
    Nearest,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Payday {
    name: String,
    every: Period,
    #[serde(default)]
    gives: Vec<String>,
    #[serde(default)]
    clears: Vec<String>,
    #[serde(default)]
    inactive: bool,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Reward {
    name: String,
    #[serde(default)]
    called: Vec<String>,
    gives: Vec<String>,
    #[serde(default)]
    at_most: bool,
    #[serde(default)]
    given_by: Giver,
    once_per: Option<Occasion>,
}

#[derive(Default, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Giver {
    #[default]
    #[serde(rename = "self")]
    Oneself,
    Anyone,
    Others,
    Officers,
}

#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum Occasion {
    Day,
    Week,
    Month,
    Registration,
    Reason,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Sale {
    name: String,
    price: Option<String>,
    foreign_price: Option<String>,
    gives: Vec<String>,
    #[serde(default)]
    scarcity: Vec<Scarcity>,
    once_per: Option<Period>,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Scarcity {
    from: u32,
    count: u32,
}

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct Fee {
    name: String,
    to: Vec<String>,
    paid_in: String,
    once_per: Option<Period>,
}

fn one() -> f64 {
    1.0
}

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
    /// What the shared code reads, with every amount checked and spelt as it is stored.
    pub fn resolved(&self, id: &str) -> Result<Value> {
        let assets: Vec<&Asset> = self.currency.iter().chain(&self.family).collect();
        ensure!(!assets.is_empty(), "it declares nothing to keep; add a [[currency]] or a [[family]]");
        let report = if self.report.is_empty() { id } else { &self.report };
        ensure!(
            report == super::slug(report),
            "`report` is a name in lower case with no spaces, such as \"treasury\""
        );
        let catalogue = Catalogue { assets: &assets, units: &self.unit };
        let gives =
            |amounts: &[String]| amounts.iter().map(|text| catalogue.amount(text)).collect::<Result<Value>>();
        let some = |amounts: &[String]| {
            ensure!(!amounts.is_empty(), "`gives` is empty");
            gives(amounts)
        };
        let asset = |asset: &&Asset| {
            let is_family = self.family.iter().any(|family| std::ptr::eq(family, *asset));
            ensure!(
                is_family == asset.kinds.is_some(),
                "a [[family]] needs `kinds`, and a [[currency]] has none"
            );
            Ok(Value::Null)
        };
        let unit = |unit: &Unit| {
            ensure!(
                self.currency.iter().any(|currency| currency.name == unit.of),
                "`of` must name a currency"
            );
            ensure!(
                unit.divisor > 0.0 && unit.default >= 0.0,
                "`divisor` is above 0, and `default` at least 0"
            );
            Ok(Value::Null)
        };
        let payday = |payday: &Payday| {
            let clears =
                payday.clears.iter().map(|name| catalogue.family(name)).collect::<Result<Vec<_>>>()?;
            let gives = gives(&payday.gives)?;
            let is_named = |amount: &Value| amount["asset"].is_string() || amount["own"] == true;
            ensure!(gives.as_array().into_iter().flatten().all(is_named), "`gives` must name each kind");
            Ok(json!({ "gives": gives, "clears": clears }))
        };
        let sale = |sale: &Sale| {
            ensure!(
                sale.scarcity.is_sorted_by_key(|step| step.from),
                "`scarcity` goes from the lowest `from` up"
            );
            match (&sale.price, &sale.foreign_price) {
                (Some(price), None) => {
                    Ok(json!({ "gives": some(&sale.gives)?, "price": catalogue.amount(price)? }))
                }
                (None, Some(price)) => {
                    let (count, asset) = counted(price)?;
                    Ok(
                        json!({ "gives": some(&sale.gives)?, "foreign_price": { "count": count, "asset": asset } }),
                    )
                }
                _ => bail!("it needs either `price` or `foreign_price`"),
            }
        };
        Ok(json!({
            "office": self.office,
            "report": report,
            "title": self.title.clone().unwrap_or_else(|| format!("{}'s Records", self.office)),
            "accounts": self.accounts,
            "granted_by": self.granted_by.clone().unwrap_or_else(|| vec![self.office.clone()]),
            "assets": each("asset", &assets, asset)?,
            "units": each("unit", &self.unit, unit)?,
            "paydays": each("payday", &self.payday, payday)?,
            "rewards": each("reward", &self.reward, |reward| Ok(json!({ "gives": some(&reward.gives)? })))?,
            "sales": each("sale", &self.sale, sale)?,
            "fees": each("fee", &self.fee, |fee| Ok(json!({ "paid_in": catalogue.family(&fee.paid_in)? })))?,
        }))
    }
}
