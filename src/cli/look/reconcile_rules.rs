//! `nomicd reconcile`, for a ruleset.

use crate::contract::{Stop, by_words};
use crate::game::{Game, written};
use crate::offices::tables::Rule;
use anyhow::{Result, ensure};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
pub struct RuleDifference {
    pub holder: String,
    pub name: &'static str,
    pub table: Value,
    pub game: Value,
    /// Each stretch that differs: the game's words go, and the file's come.
    pub words: Vec<String>,
}

/// Spacing does not matter, and neither does what the file or the game does not keep.
pub fn differences(game: &Game, rules: &[Rule]) -> Result<Vec<RuleDifference>> {
    ensure!(game.rulebook()?.has_class("rule"), "this game keeps no ruleset");
    let (mut unlisted, mut found) = (game.members("rule")?, Vec::new());
    let absence = |holder: String, is_in_file: bool| RuleDifference {
        holder,
        name: "In force",
        table: is_in_file.into(),
        game: (!is_in_file).into(),
        words: vec![if is_in_file { "only in the file" } else { "only in the game" }.into()],
    };
    for rule in rules {
        let holder = format!("Rule {}", rule.number);
        let Some(place) = unlisted.iter().position(|own| *own == holder) else {
            found.push(absence(holder, true));
            continue;
        };
        unlisted.remove(place);
        let stated = [
            ("Title", json!(rule.title)),
            ("Power", json!(rule.power)),
            ("Revision", json!(Some(rule.revision).filter(|_| rules.iter().any(|rule| rule.revision > 0)))),
            ("Category", json!(rule.category)),
            ("Text", json!(Some(&rule.text).filter(|text| !text.is_empty()))),
        ];
        for (name, table) in stated.into_iter().filter(|(_, value)| !value.is_null()) {
            let Some(switch) = game.switch_of(&holder, name)? else { continue };
            let kept = game.value(&holder, &switch).map_err(Stop::into_error)?;
            let is_same = table.as_f64().is_some_and(|number| kept.as_f64() == Some(number));
            let words = by_words(&written(&kept), &written(&table));
            let is_unkept = name == "Category" && kept.is_null();
            if !(is_same || is_unkept || words.is_empty()) {
                found.push(RuleDifference { holder: holder.clone(), name, table, game: kept, words });
            }
        }
    }
    found.extend(unlisted.into_iter().map(|holder| absence(holder, false)));
    Ok(found)
}
