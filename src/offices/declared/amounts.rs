//! Amounts as an office's file writes them: "10 boatloads", "2 own Stamps", "X different Stamps", "3(X-1) Radiance".

use super::form::{Asset, Kinds, Switch, Unit};
use crate::words::names::{fold, is_form_of, plural, suggestion};
use anyhow::{Context, Result, anyhow, ensure};
use serde::Serialize;

/// It comes to `count`, and `per_x` more for each of the X that a player chooses to pay.
#[derive(Clone, Default, Serialize)]
pub struct Amount {
    pub count: i64,
    pub per_x: i64,
    /// A currency, family, unit or switch.
    pub family: String,
    /// Absent where the kind is the recipient's own, or is for em to choose.
    pub asset: Option<String>,
    pub kinds: Option<Choice>,
    pub is_switch: bool,
    /// Another office keeps it.
    pub is_foreign: bool,
}

#[derive(Clone, Copy, PartialEq, Serialize, strum::EnumString)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Choice {
    Own,
    Different,
    Alike,
}

pub struct Catalogue<'a> {
    pub assets: &'a [&'a Asset],
    pub units: &'a [Unit],
    pub switches: &'a [Switch],
}

/// "5", "X", "100X" or "3(X-1)", as a count and how much more there is for each of X.
fn quantity(text: &str) -> Option<(i64, i64)> {
    let whole = |digits: &str| digits.parse::<u32>().ok().map(i64::from);
    let Some((before, after)) = text.split_once('X') else { return Some((whole(text)?, 0)) };
    let (factor, offset) = match before.strip_suffix('(') {
        Some(factor) => (factor, after.strip_suffix(')')?),
        None if before.is_empty() || after.is_empty() => (before, after),
        None => return None,
    };
    let factor = if factor.is_empty() { 1 } else { whole(factor)? };
    let offset = match offset.split_at_checked(1) {
        None if offset.is_empty() => 0,
        Some(("+", digits)) => whole(digits)?,
        Some(("-", digits)) => -whole(digits)?,
        _ => return None,
    };
    Some((factor.checked_mul(offset)?, factor))
}

/// An amount whose name is still as it was written.
fn written(text: &str) -> Result<Amount> {
    let split = text.trim().split_once(' ').and_then(|(count, rest)| Some((quantity(count)?, rest.trim())));
    let ((count, per_x), rest) = split.with_context(|| {
        format!("{text:?} must start with a whole number, as \"5 Coins\" does, or with one such as X, 2X or 3(X-1)")
    })?;
    let chosen = rest.split_once(' ').and_then(|(word, name)| Some((Some(word.parse().ok()?), name.trim())));
    let (kinds, name) = chosen.unwrap_or((None, rest));
    Ok(Amount { count, per_x, family: name.into(), kinds, ..Amount::default() })
}

/// An amount of what another office keeps, whose declared name is taken to be the singular.
pub fn foreign(text: &str) -> Result<Amount> {
    let amount = written(text)?;
    let name = &amount.family;
    let singulars = [
        name.strip_suffix("ies").map(|stem| format!("{stem}y")),
        name.strip_suffix("es").filter(|stem| !stem.ends_with('s') || stem.ends_with("ss")).map(String::from),
        name.strip_suffix('s').map(String::from),
    ];
    let singular = singulars.into_iter().flatten().find(|singular| plural(singular) == *name);
    Ok(Amount { family: singular.unwrap_or_else(|| name.clone()), is_foreign: true, ..amount })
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

    pub fn switch(&self, written: &str) -> Result<&Switch> {
        let found =
            self.switches.iter().find(|switch| answers_to(&fold(written), &switch.name, &switch.called));
        found.ok_or_else(|| self.unknown(written))
    }

    pub fn amount(&self, text: &str) -> Result<Amount> {
        let amount = written(text)?;
        let named = self.named(&amount)?;
        let kinds = self
            .assets
            .iter()
            .find(|asset| asset.name == named.family)
            .and_then(|asset| asset.kinds.as_ref());
        ensure!(
            amount.kinds != Some(Choice::Own) || matches!(kinds, Some(Kinds::Each(_))),
            "\"own\" in {text:?} needs a family with `kinds = \"person\"`"
        );
        ensure!(amount.kinds.is_none() || named.asset.is_none(), "{text:?} has only one kind");
        Ok(named)
    }

    fn named(&self, amount: &Amount) -> Result<Amount> {
        let folded = fold(&amount.family);
        let named =
            |family: &str, asset: Option<String>| Amount { family: family.into(), asset, ..amount.clone() };
        let measure = folded.split(" of ").next().unwrap_or_default();
        if let Some(unit) = self.units.iter().find(|unit| answers_to(measure, &unit.name, &unit.called)) {
            return Ok(named(&unit.name, Some(unit.name.clone())));
        }
        for Asset { name, called, kinds, format, .. } in self.assets {
            if answers_to(&folded, name, called) {
                return Ok(named(name, kinds.is_none().then(|| name.clone())));
            }
            for kind in if let Some(Kinds::Listed(kinds)) = kinds { &kinds[..] } else { &[] } {
                let stored =
                    format.as_ref().map_or(format!("{kind} {name}"), |format| format.replace("{}", kind));
                let noun = folded.strip_prefix(&format!("{} ", fold(kind)));
                if noun.is_some_and(|noun| answers_to(noun, name, called)) || folded == fold(&stored) {
                    return Ok(named(name, Some(stored)));
                }
            }
        }
        let switch = self.switch(&amount.family)?;
        ensure!(
            switch.of.is_some() && switch.is_number(),
            "{} is not a number that each player has",
            switch.name
        );
        Ok(Amount { is_switch: true, ..named(&switch.name, Some(switch.name.clone())) })
    }

    fn unknown(&self, written: &str) -> anyhow::Error {
        let names =
            self.assets.iter().map(|asset| &asset.name).chain(self.units.iter().map(|unit| &unit.name));
        let names = names.chain(self.switches.iter().map(|switch| &switch.name));
        anyhow!("{written:?} is not declared{}", suggestion(written, names.map(String::as_str)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quantity_is_a_number_or_a_line_in_x() {
        let lines = [("5", (5, 0)), ("X", (0, 1)), ("100X", (0, 100)), ("3(X-1)", (-3, 3)), ("X+2", (2, 1))];
        for (text, line) in lines {
            assert_eq!(quantity(text), Some(line), "{text}");
        }
        for text in ["", "-1", "2X-1", "(X", "XX", "Xé", "3(X*2)", "1.5"] {
            assert_eq!(quantity(text), None, "{text}");
        }
    }

    #[test]
    fn another_offices_asset_goes_by_its_singular() {
        let names =
            ["5 Spendies", "2 Hectares", "3 Boxes", "2 Cases", "200 Pyrite", "2 Number Cards", "1 Pass"];
        let singulars = names.map(|text| foreign(text).unwrap().family);
        assert_eq!(singulars, ["Spendy", "Hectare", "Box", "Case", "Pyrite", "Number Card", "Pass"]);
    }
}
