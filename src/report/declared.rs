//! The sections of a report that has no template, made from its contract's declarations.

use super::document::{Block, Document};
use super::table::{Cell, Figure, Item, Table};
use crate::contract::{Attempt, Report, Switch};
use crate::game::{Game, Owned, written};
use crate::words::{names, time};
use serde_json::Value;
use std::collections::BTreeMap;

pub(super) fn sections(game: &Game, report: &Owned<Report>) -> Attempt<Document> {
    let (book, mut blocks) = (game.rulebook()?, Vec::new());
    let mut section = |title: &str, block: Block| {
        blocks.extend([Block::Heading { text: title.into(), ratifies: Some(true), minor: false }, block]);
    };
    let mut by_class: BTreeMap<Option<&str>, Vec<&Owned<Switch>>> = BTreeMap::new();
    for switch in book.switches.iter().filter(|switch| switch.by.id == report.by.id && switch.is_public()) {
        by_class.entry(switch.of.as_deref()).or_default().push(switch);
    }
    for (class, switches) in by_class {
        match class {
            None => section("State", own_switches(game, &report.by.title, &switches)?),
            Some(class) => {
                section(&format!("Each {}", book.class_noun(class)), members(game, class, &switches)?)
            }
        }
    }
    for family in book.assets.iter().filter(|family| family.by.id == report.by.id) {
        section(&format!("{} holdings", family.name), holdings(game, &family.name)?);
    }
    blocks.insert(0, Block::Prose { text: report.by.code.declared.heading.summary.clone() });
    Ok(Document(blocks))
}

fn cell(game: &Game, holder: &str, switch: &Owned<Switch>) -> Attempt<Cell> {
    Ok(match game.value(holder, switch)? {
        Value::Null => Cell::default(),
        Value::Bool(flag) => Cell::from(if flag { "yes" } else { "no" }),
        Value::Array(items) => {
            Cell(items.iter().map(|item| Item { text: written(item), ..Item::default() }).collect())
        }
        value => match value.as_i64().filter(|_| switch.value_type() == "time") {
            Some(seconds) => time::spoken(time::from_seconds(seconds)).as_str().into(),
            None => written(&value).as_str().into(),
        },
    })
}

fn own_switches(game: &Game, title: &str, switches: &[&Owned<Switch>]) -> Attempt<Block> {
    let row = |switch: &&Owned<Switch>| Ok(vec![switch.name.as_str().into(), cell(game, title, switch)?]);
    let rows = switches.iter().map(row).collect::<Attempt<_>>()?;
    Ok(Block::Facts(Table { rows, of: Some(title.into()), ..Table::default() }))
}

/// Of a plane's thousands of members, only those that differ from the default are listed.
fn members(game: &Game, class: &str, switches: &[&Owned<Switch>]) -> Attempt<Block> {
    let book = game.rulebook()?;
    let mut holders = Vec::new();
    if book.classes.get(class).is_some_and(|class| class.plane.is_some()) {
        for switch in switches {
            holders.extend(game.flipped(switch)?);
        }
        holders.sort_by(|left, right| names::natural(left, right));
        holders.dedup();
    } else {
        holders = game.members(class)?;
    }
    let row = |holder: &String| {
        let cells = switches.iter().map(|switch| cell(game, holder, switch));
        [Ok(holder.as_str().into())].into_iter().chain(cells).collect::<Attempt<Vec<Cell>>>()
    };
    let header =
        ["Name".into()].into_iter().chain(switches.iter().map(|switch| switch.name.clone())).collect();
    Ok(table(header, holders.iter().map(row).collect::<Attempt<_>>()?))
}

fn holdings(game: &Game, family: &str) -> Attempt<Block> {
    let all = game.owners(family)?;
    let has_kinds = all.iter().any(|holding| holding.asset != family);
    let rows = all.chunk_by(|a, b| a.owner == b.owner).filter_map(|held| {
        let items = held.iter().map(|holding| Item {
            text: if has_kinds {
                format!("{} {}", holding.count, holding.asset)
            } else {
                holding.count.to_string()
            },
            stands_for: None,
            figure: Some(Figure::named(&holding.asset)),
        });
        Some(vec![held.first()?.owner.as_str().into(), Cell(items.collect())])
    });
    Ok(table(vec!["Owner".into(), "Holds".into()], rows.collect()))
}

fn table(header: Vec<String>, rows: Vec<Vec<Cell>>) -> Block {
    match rows.is_empty() {
        true => Block::Prose { text: "There is nothing to list.".into() },
        false => Block::Table(Table { header, rows, ..Table::default() }),
    }
}
