//! The lists of each class's members.

use super::holders::noun;
use super::{Site, digest, links};
use crate::game::{CONTRACT, PERSON, Rulebook};
use anyhow::Result;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The switches that a list gives for each member.
const MOST_COLUMNS: usize = 8;
/// A change to one of thousands of proposals then rewrites one short page.
const MEMBERS_A_PAGE: usize = 200;

impl Site<'_> {
    /// `altered` are the holders whose switches may have changed.
    pub(super) fn write_list(&self, class: &str, altered: &BTreeSet<String>) -> Result<()> {
        let book = self.game.rulebook()?;
        if !is_listed(&book, class) {
            return Ok(());
        }
        let mut members = Vec::new();
        for member in self.game.members(class)? {
            members.extend(self.has_page(&member, i64::MAX)?.then_some(member));
        }
        if class == PERSON {
            return self.write_players(&members);
        }
        // Classes of persons are on the players' page.
        if members.first().map_or(Ok(false), |first| self.game.is(first, PERSON))? {
            members.clear();
        }
        self.index.swap(&format!("class {class}"), &members.len().to_string())?;
        let pages: Vec<&[String]> = members.chunks(MEMBERS_A_PAGE).collect();
        let listed = |(page, members): (usize, &&[String])| json!({ "url": list_path(class, page), "first": members.first() });
        let all_pages: Value = pages.iter().enumerate().map(listed).collect();
        for (page, members) in pages.iter().enumerate() {
            let path = list_path(class, page);
            let is_rearranged = self.index.swap(&path, &digest(&json!([members, all_pages])))?;
            if is_rearranged || members.iter().any(|member| altered.contains(member)) {
                let named =
                    members.iter().map(|name| self.present().named(name)).collect::<Result<Value>>()?;
                let context = json!({
                    "class": noun(&book, class), "members": named, "columns": self.columns(class, members)?, "pages": all_pages,
                    "cards": self.cards(members)?,
                });
                self.page(&path, "list", context)?;
            }
        }
        let mut page = pages.len();
        while self.index.abandon(&list_path(class, page))? {
            self.index.swap(&list_path(class, page), "")?;
            page += 1;
        }
        Ok(())
    }

    fn write_players(&self, members: &[String]) -> Result<()> {
        let (mut people, mut census) = (Vec::new(), BTreeMap::<String, usize>::new());
        for name in members {
            let classes = self.game.classes_of(name)?;
            classes.iter().for_each(|class| *census.entry(class.clone()).or_default() += 1);
            people.push(json!({
                "name": self.present().named(name)?, "classes": self.nouns(&classes)?, "member_of": classes,
                "card": self.index.card(name)?,
            }));
        }
        self.index.swap("census", &serde_json::to_string(&census)?)?;
        self.page("players.html", "players", json!({ "people": people, "census": census }))
    }

    /// The class's first few switches, but for those that hold prose or nothing.
    fn columns(&self, class: &str, members: &[String]) -> Result<Vec<Value>> {
        let (book, mut columns) = (self.game.rulebook()?, Vec::new());
        for switch in
            book.switches.iter().filter(|switch| switch.is_public() && switch.of.as_deref() == Some(class))
        {
            if columns.len() < MOST_COLUMNS {
                let cells =
                    members.iter().map(|member| self.stated(member, switch)).collect::<Result<Vec<_>>>()?;
                let is_text = |cell: &Value| cell.get("text").is_some_and(Value::is_string);
                let is_prose = cells.iter().filter(|cell| is_text(cell)).count() * 4 > cells.len();
                let is_blank = cells.iter().all(|cell| cell.get("value") == Some(&json!([])));
                columns
                    .extend((!is_prose && !is_blank).then(|| json!({ "name": switch.name, "cells": cells })));
            }
        }
        Ok(columns)
    }

    /// Each class that has a list.
    pub(super) fn class_lists(&self) -> Result<Vec<Value>> {
        let (book, mut classes) = (self.game.rulebook()?, Vec::new());
        for class in book.classes.keys().map(String::as_str).chain([CONTRACT]) {
            let count = self.index.fact(&format!("class {class}"))?.filter(|count| count != "0");
            classes.extend(count.map(|count| {
                json!({
                    "name": noun(&book, class), "count": count.parse::<u64>().ok(), "url": list_path(class, 0),
                    "kind": self.kinds.name_of(&[class.into()]),
                })
            }));
        }
        Ok(classes)
    }
}

fn is_listed(book: &Rulebook, class: &str) -> bool {
    [PERSON, CONTRACT].contains(&class) || book.classes.get(class).is_some_and(|class| class.plane.is_none())
}

fn list_path(class: &str, page: usize) -> String {
    match page {
        0 => format!("lists/{}.html", links::slug(class)),
        _ => format!("lists/{}.{}.html", links::slug(class), page + 1),
    }
}
