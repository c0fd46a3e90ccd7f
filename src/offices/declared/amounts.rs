//! Amounts as an office's file writes them: "10 boatloads", "1 Victory Card", "2 own Stamps".

use super::form::{Asset, Kinds, Unit};
use crate::words::names::{fold, is_form_of, suggestion};
use anyhow::{Context, Result, anyhow, bail};
use serde_json::{Value, json};

pub struct Catalogue<'a> {
    pub assets: &'a [&'a Asset],
    pub units: &'a [Unit],
}

/// The count, and the words after it.
pub fn counted(text: &str) -> Result<(u32, &str)> {
    let split =
        text.trim().split_once(' ').and_then(|(count, rest)| Some((count.parse().ok()?, rest.trim())));
    split.with_context(|| format!("{text:?} must start with a whole number, as \"5 Coins\" does"))
}

fn answers_to(written: &str, name: &str, called: &[String]) -> bool {
    [name].into_iter().chain(called.iter().map(String::as_str)).any(|name| is_form_of(written, &fold(name)))
}

impl Catalogue<'_> {
    /// A currency's or a family's own name.
    pub fn family(&self, written: &str) -> Result<&str> {
        let found = self.assets.iter().find(|asset| answers_to(&fold(written), &asset.name, &asset.called));
        found.map(|asset| asset.name.as_str()).ok_or_else(|| self.unknown(written))
    }

    pub fn amount(&self, text: &str) -> Result<Value> {
        let (count, written) = counted(text)?;
        let folded = fold(written);
        let amount = |family: &str, asset: Option<String>| {
            Ok(json!({ "count": count, "family": family, "asset": asset }))
        };
        let measure = folded.split(" of ").next().unwrap_or_default();
        if let Some(unit) = self.units.iter().find(|unit| answers_to(measure, &unit.name, &unit.called)) {
            return amount(&unit.name, Some(unit.name.clone()));
        }
        for Asset { name, called, kinds, .. } in self.assets {
            let is_of_kind = |kind: &str| {
                folded
                    .strip_prefix(&format!("{} ", fold(kind)))
                    .is_some_and(|noun| answers_to(noun, name, called))
            };
            match kinds {
                _ if answers_to(&folded, name, called) => {
                    return amount(name, kinds.is_none().then(|| name.clone()));
                }
                Some(Kinds::Each(_)) if is_of_kind("own") => {
                    return Ok(json!({ "count": count, "family": name, "own": true }));
                }
                _ if is_of_kind("own") => {
                    bail!("\"own\" in {text:?} needs a family with `kinds = \"person\"`")
                }
                Some(Kinds::Listed(kinds)) => {
                    if let Some(kind) = kinds.iter().find(|kind| is_of_kind(kind)) {
                        return amount(name, Some(format!("{kind} {name}")));
                    }
                }
                _ => {}
            }
        }
        Err(self.unknown(written))
    }

    fn unknown(&self, written: &str) -> anyhow::Error {
        let names =
            self.assets.iter().map(|asset| &asset.name).chain(self.units.iter().map(|unit| &unit.name));
        anyhow!("{written:?} is not declared{}", suggestion(written, names.map(String::as_str)))
    }
}
