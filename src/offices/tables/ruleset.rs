//! Rulesets: Agora's short and full logical rulesets, or a table.

use super::columns::{Column, Layout, check_distinct, possible_headers};
use super::grid::Grid;
use super::{cells, decoded};
use crate::mail::normalised_line;
use anyhow::{Context, Result, anyhow, bail};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq, serde::Serialize)]
pub struct Rule {
    pub number: u64,
    pub title: String,
    pub power: f64,
    pub revision: u64,
    /// With its line breaks, and without the ruleset's margin.
    pub text: String,
    pub category: Option<String>,
    /// Oldest first, each entry on one line.
    pub history: Vec<String>,
    /// Each on one line, without its square brackets.
    pub annotations: Vec<String>,
    /// As its heading has it: "2.0".
    #[serde(skip_serializing_if = "Option::is_none")]
    pub written_power: Option<String>,
}

const NUMBER: Column = &["number", "rule", "id", "no", "rulenumber"];
const TITLE: Column = &["title", "name"];
const POWER: Column = &["power"];
const TEXT: Column = &["text", "body"];
const REVISION: Column = &["revision", "rev"];
const CATEGORY: Column = &["category"];
const TABLE: Layout =
    Layout { required: &[NUMBER, TITLE, POWER], optional: &[TEXT, REVISION, CATEGORY], repeatable: &[] };

/// How far a logical ruleset indents a rule's text.
const MARGIN: usize = 6;

/// The rules in the order of the file. An error names the row or the line, and the remedy.
pub fn rules(bytes: &[u8]) -> Result<Vec<Rule>> {
    let text = decoded(bytes)?;
    // A table's texts may quote a rule's heading, so a header above the first heading settles it.
    let heading = text.lines().position(|line| heading(line).is_some());
    let grids = Grid::candidates(&text);
    let mut tables = possible_headers(&grids);
    tables.retain(|table| heading.is_none_or(|line| table.header.number <= line));
    if let Some(table) = tables.iter().find(|table| TABLE.missing(table.header).is_empty()) {
        let rows = table.read(&TABLE, |record| {
            let revision = Some(record.cell(REVISION)).filter(|cell| !cell.is_empty());
            let rule = Rule {
                number: cells::whole(&record.required(NUMBER)?, record.separator)?,
                title: record.required(TITLE)?,
                power: cells::decimal(&record.required(POWER)?)?,
                revision: revision.map_or(Ok(0), |cell| cells::whole(cell, record.separator))?,
                text: table_text(record.verbatim(TEXT)),
                category: record.required(CATEGORY).ok(),
                ..Rule::default()
            };
            Ok((record.row.number, rule))
        })?;
        check_distinct(rows.iter().map(|(row, rule)| (*row, format!("rule {}", rule.number))))?;
        return Ok(rows.into_iter().map(|(_, rule)| rule).collect());
    }
    if heading.is_some() {
        return logical(&text);
    }
    Err(tables.iter().find_map(|table| table.near_miss(&TABLE)).unwrap_or_else(|| {
        anyhow!(
            "it has no rules; give a logical ruleset, whose rules begin as \"Rule 101/7 (Power=3)\", \
             or a table with the columns number, title, power and, if you like, text"
        )
    }))
}

/// Indentation matters only to a text of several lines.
fn table_text(cell: &str) -> String {
    if cell.trim().contains('\n') { cell.trim_end().trim_start_matches('\n') } else { cell.trim() }.into()
}

fn logical(text: &str) -> Result<Vec<Rule>> {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let (mut rules, mut category, mut seen) = (Vec::new(), None, BTreeMap::new());
    let mut after_divider = false;
    for (place, line) in lines.iter().enumerate().filter(|(_, line)| !line.is_empty()) {
        let (number, below) = (place + 1, lines.get(place + 1..).unwrap_or_default());
        if let Some(rule) = heading(line) {
            let length = below.iter().take_while(|line| !ends_rule(line)).count();
            let rule = filled(rule, below.get(..length).unwrap_or_default())
                .with_context(|| format!("line {number}"))?;
            if let Some(earlier) = seen.insert(rule.number, number) {
                bail!("line {number}: rule {} is also at line {earlier}; keep one", rule.number);
            }
            rules.push(Rule { category: category.clone(), ..rule });
        } else if is_spoilt_heading(line, after_divider) {
            bail!("line {number}: {line:?} is not a rule's heading; write it as \"Rule 101/7 (Power=3)\"");
        } else if is_divider(line, '=') {
            let name = below.first().filter(|name| !name.is_empty() && !ends_rule(name));
            category = name.map(|name| name.trim().to_string()).or(category);
        }
        after_divider = is_divider(line, '-');
    }
    Ok(rules)
}

/// Reads "Rule 101/7 (Power=3)".
pub(super) fn heading(line: &str) -> Option<Rule> {
    let (id, rest) = line.strip_prefix("Rule ")?.split_once('(')?;
    let (number, revision) = id.trim().split_once('/').unwrap_or((id.trim(), "0"));
    let (label, power) = rest.trim_end().strip_suffix(')')?.split_once('=')?;
    let written_power = Some(power.trim().to_owned()).filter(|power| power.ends_with(".0"));
    let power = cells::decimal(power.trim()).ok().filter(|_| label.trim().eq_ignore_ascii_case("power"))?;
    Some(Rule {
        number: number.parse().ok()?,
        revision: revision.parse().ok()?,
        power,
        written_power,
        ..Rule::default()
    })
}

/// Passing over such a line would lose a rule.
fn is_spoilt_heading(line: &str, after_divider: bool) -> bool {
    let line = line.to_lowercase();
    let numbered =
        line.trim_start().strip_prefix("rule ").is_some_and(|rest| rest.starts_with(char::is_numeric));
    numbered && (after_divider || (line.starts_with("rule") && line.contains("(power")))
}

pub(super) fn is_divider(line: &str, mark: char) -> bool {
    line.len() >= 10 && line.chars().all(|c| c == mark)
}

fn ends_rule(line: &str) -> bool {
    is_divider(line, '-')
        || is_divider(line, '=')
        || line.starts_with("END OF THE ")
        || heading(line).is_some()
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Text,
    Bracketed,
    History,
    Annotations,
}

/// Adds what stands below a rule's heading.
fn filled(mut rule: Rule, lines: &[&str]) -> Result<Rule> {
    let title = lines.iter().take_while(|line| line.starts_with(|c: char| !c.is_whitespace())).count();
    let (title, rest) = lines.split_at(title);
    rule.title = normalised_line(&title.join(" "));
    if rule.title.is_empty() {
        bail!("rule {} has no title; put one on the next line", rule.number);
    }
    let (mut section, mut text) = (Section::Text, Vec::new());
    for (place, &line) in rest.iter().enumerate() {
        let begins_entry = !line.starts_with([' ', '\t']);
        match section {
            _ if line == "History:" => section = Section::History,
            _ if line == "Annotations:" => section = Section::Annotations,
            Section::Text | Section::History if line.starts_with('[') && rule.history.is_empty() => {
                rule.annotations.push(line.into());
                section = Section::Bracketed;
            }
            Section::Text => text.push(line),
            _ if line.is_empty() => {}
            Section::Bracketed => add(&mut rule.annotations, line, false),
            Section::History => add(&mut rule.history, line, begins_entry),
            Section::Annotations => add(&mut rule.annotations, line, begins_entry),
        }
        let ends_paragraph = rest.get(place + 1).is_none_or(|next| next.is_empty());
        if section == Section::Bracketed && line.ends_with(']') && ends_paragraph {
            section = Section::Text;
        }
    }
    for annotation in &mut rule.annotations {
        if let Some(inner) = annotation.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            *annotation = inner.into();
        }
    }
    rule.text = without_margin(&text);
    Ok(rule)
}

fn add(entries: &mut Vec<String>, line: &str, begins_entry: bool) {
    match entries.last_mut().filter(|_| !begins_entry) {
        Some(entry) => entry.extend([" ", line.trim()]),
        None => entries.push(line.trim().into()),
    }
}

/// A picture keeps whatever indentation it has beyond the margin.
fn without_margin(lines: &[&str]) -> String {
    let indentation = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = lines.iter().map(|line| indentation(line)).filter(|&width| width > 0).min();
    let margin = least.unwrap_or_default().min(MARGIN);
    let lines = lines.iter().map(|line| line.get(margin.min(indentation(line))..).unwrap_or(line));
    lines.collect::<Vec<_>>().join("\n").trim_matches('\n').into()
}
