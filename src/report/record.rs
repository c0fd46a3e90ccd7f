//! The self-ratifying parts of a report in as few lines as state them, for a mail that does not carry the report.

use super::document::{Block, Document};
use super::table::{Cell, Table};
use crate::words::names::listed;

/// What a table prints for nothing.
const BLANKS: [&str; 3] = ["", ".", "-"];

/// The sections that are tagged as self-ratifying, or if none is, all that are not tagged otherwise.
pub(super) fn lines(Document(blocks): &Document) -> Vec<String> {
    let is_tagged = |block: &&Block| matches!(block, Block::Heading { ratifies: Some(true), .. });
    let sections = blocks.iter().filter(is_tagged).count();
    let (mut lines, mut is_stated, mut has_begun) = (Vec::new(), sections == 0, false);
    for block in blocks {
        match block {
            Block::Heading { ratifies, minor: false, .. } => {
                (is_stated, has_begun) = (ratifies.unwrap_or(sections == 0), true)
            }
            _ if !is_stated => {}
            Block::Table(table) => lines.extend(rows(table)),
            Block::Facts(table) => {
                let fact = |row: &Vec<Cell>| {
                    let (label, values) = row.split_first()?;
                    Some(format!(
                        "{}: {}",
                        words(label),
                        or_none(values.iter().map(words).collect::<Vec<_>>().join(" "))
                    ))
                };
                lines.extend(Some(table.rows.iter().filter_map(fact).collect::<Vec<_>>().join("; ")));
            }
            // Before the first heading there is only the frame's own prose.
            Block::Prose { text } | Block::Verbatim { text, .. } | Block::Heading { text, .. }
                if has_begun =>
            {
                lines.push(text.clone())
            }
            _ => {}
        }
    }
    lines
}

fn words(Cell(items): &Cell) -> String {
    let texts = items.iter().map(|item| item.text.as_str()).filter(|text| !BLANKS.contains(text));
    texts.collect::<Vec<_>>().join(", ")
}

fn or_none(text: String) -> String {
    if text.is_empty() { "none".into() } else { text }
}

/// "Ada: HP 10, Luck 2". Rows that are alike share a line, and what all have in common has the last.
fn rows(table: &Table) -> Vec<String> {
    let cells: Vec<Vec<String>> = table.rows.iter().map(|row| row.iter().map(words).collect()).collect();
    let column = |at: usize| cells.iter().map(move |row| row.get(at).map_or("", String::as_str));
    let width = cells.iter().map(Vec::len).max().unwrap_or(0);
    let key = (0..width).find(|at| column(*at).any(|cell| cell.parse::<f64>().is_err())).unwrap_or(0);
    let is_common = |at: &usize| cells.len() > 2 && column(*at).all(|cell| Some(cell) == column(*at).next());
    let (mut common, mut own): (Vec<usize>, Vec<usize>) =
        (0..width).filter(|at| *at != key).partition(is_common);
    // Otherwise a line would be spent to save little, or a row would seem to have nothing.
    let is_bare = |row: &Vec<String>| own.iter().all(|at| row.get(*at).is_none_or(String::is_empty));
    if common.iter().filter(|at| column(**at).any(|cell| !cell.is_empty())).count() < 3
        || cells.iter().any(is_bare)
    {
        own.append(&mut common);
        own.sort_unstable();
    }
    let stated = |row: &[String], columns: &[usize]| {
        let figure = |at: &usize| {
            let cell = row.get(*at).filter(|cell| !cell.is_empty())?;
            Some(table.header.get(*at).map_or(cell.clone(), |name| format!("{name} {cell}")))
        };
        let figures: Vec<String> = columns.iter().filter_map(figure).collect();
        figures.join(if figures.iter().any(|figure| figure.contains(',')) { "; " } else { ", " })
    };
    let shared = cells.first().map(|first| stated(first, &common)).unwrap_or_default();
    let mut groups: Vec<(Vec<&str>, String)> = Vec::new();
    for (row, name) in cells.iter().zip(column(key)) {
        let figures = stated(row, &own);
        match groups.iter_mut().find(|(_, others)| *others == figures) {
            Some((names, _)) => names.push(name),
            None => groups.push((vec![name], figures)),
        }
    }
    let lines = groups.into_iter().map(|(names, figures)| match listed(&names, "and") {
        names if width == 1 => names,
        names => format!("{names}: {}", or_none(figures)),
    });
    lines.chain((!shared.is_empty()).then(|| format!("Each of them: {shared}"))).collect()
}
