//! What a logical ruleset has besides its rules, so that it can be printed again as it came.

use super::decoded;
use super::ruleset::{heading, is_divider};
use anyhow::Result;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct RulesetLayout {
    /// What stands above the first category of a short ruleset.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub heading: Option<String>,
    /// Its last line, if that is no divider.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ending: Option<String>,
    /// By category, with their indentation.
    pub descriptions: BTreeMap<String, String>,
    /// The blank lines within a rule are indented too.
    pub pads: bool,
}

/// A table has none.
pub fn ruleset_layout(bytes: &[u8]) -> Result<Option<RulesetLayout>> {
    let text = decoded(bytes)?;
    let lines: Vec<&str> = text.lines().collect();
    let is_ruled = |line: &str| is_divider(line.trim_end(), '=') || is_divider(line.trim_end(), '-');
    let Some(first_rule) = lines.iter().position(|line| heading(line.trim_end()).is_some()) else {
        return Ok(None);
    };
    let mut layout = RulesetLayout {
        ending: lines.iter().rfind(|line| line.starts_with("END OF THE ")).map(|line| line.trim_end().into()),
        pads: lines.contains(&"      "),
        ..RulesetLayout::default()
    };
    for (place, _) in lines.iter().enumerate().filter(|(_, line)| is_divider(line.trim_end(), '=')) {
        let section: Vec<&str> = lines
            .iter()
            .skip(place + 1)
            .take_while(|line| !is_ruled(line))
            .map(|line| line.trim_end())
            .collect();
        let has_rules =
            lines.get(place + section.len() + 1).is_some_and(|line| is_divider(line.trim_end(), '-'));
        if let Some((name, description)) =
            section.split_first().filter(|(_, rest)| has_rules && !rest.concat().is_empty())
        {
            layout.descriptions.insert(name.trim().into(), description.join("\n").trim_end().into());
        }
    }
    // A full ruleset's heading would not suit the short one.
    if !lines.iter().any(|line| line.trim_end() == "History:") {
        let above = lines.get(..first_rule).unwrap_or_default();
        let start = above
            .iter()
            .rposition(|line| line.starts_with("THE ") && line.trim_end().ends_with("RULESET"))
            .unwrap_or(0);
        let preamble: Vec<&str> =
            above.iter().skip(start).take_while(|line| !is_ruled(line)).copied().collect();
        layout.heading = Some(preamble.join("\n").trim().to_owned()).filter(|heading| !heading.is_empty());
    }
    Ok(Some(layout))
}
