//! What each holder is called in lists, and which others it names.

use super::Index;
use crate::report::Card;
use anyhow::Result;
use std::collections::BTreeSet;

/// The role of a name in a holder's own text.
pub const CITES: &str = "";
/// The role of a name anywhere else in its switches. No switch is called this.
pub const MENTIONS: &str = "\t";

/// A role and a target.
pub type Tie = (String, String);

impl Index {
    pub fn card(&self, holder: &str) -> Result<Option<Card>> {
        Ok(self.cards("SELECT card FROM card WHERE holder = ?", [holder])?.pop())
    }

    fn cards(&self, sql: &str, params: impl rusqlite::Params) -> Result<Vec<Card>> {
        Ok(self
            .column::<String>(sql, params)?
            .iter()
            .map(|card| serde_json::from_str(card))
            .collect::<Result<_, _>>()?)
    }

    /// Says whether that changed what is searched.
    pub fn set_card(&self, holder: &str, card: Option<&Card>, text: Option<&str>) -> Result<bool> {
        let before = self
            .pairs::<String, Option<String>>("SELECT card, text FROM card WHERE holder = ?", [holder])?
            .pop();
        let after = card.map(serde_json::to_string).transpose()?.map(|card| (card, text.map(String::from)));
        match card.zip(after.as_ref()) {
            Some((card, (json, _))) => self.run(
                "REPLACE INTO card VALUES (?, ?, ?, ?, ?)",
                (holder, &card.kind, self.born(holder)?, json, text),
            )?,
            None => self.run("DELETE FROM card WHERE holder = ?", [holder])?,
        };
        Ok(before != after && before.iter().chain(&after).any(|(_, text)| text.is_some()))
    }

    fn born(&self, holder: &str) -> Result<i64> {
        Ok(self
            .column("SELECT step FROM mention WHERE subject = ? AND place = 0", [holder])?
            .pop()
            .unwrap_or(0))
    }

    /// Gives those that it had.
    pub fn set_ties(&self, holder: &str, ties: &BTreeSet<Tie>) -> Result<BTreeSet<Tie>> {
        let before = self.pairs("DELETE FROM tie WHERE holder = ? RETURNING role, target", [holder])?;
        let born = if ties.is_empty() { 0 } else { self.born(holder)? };
        for (role, target) in ties {
            self.run("INSERT INTO tie VALUES (?, ?, ?, ?)", (holder, role, target, born))?;
        }
        Ok(before.into_iter().collect())
    }

    /// Those whose words name a holder.
    pub fn naming(&self, target: &str) -> Result<Vec<String>> {
        self.column("SELECT holder FROM tie WHERE target = ? AND role IN (?, ?)", [target, CITES, MENTIONS])
    }

    /// Each role in which others name a holder, and how many do.
    pub fn roles(&self, target: &str) -> Result<Vec<(String, i64)>> {
        self.pairs(
            "SELECT role, count(*) FROM tie WHERE target = ? AND role != ? GROUP BY role",
            [target, MENTIONS],
        )
    }

    /// The newest first.
    pub fn in_role(&self, target: &str, role: &str, most: i64) -> Result<Vec<String>> {
        let select =
            "SELECT holder FROM tie WHERE target = ? AND role = ? ORDER BY born DESC, holder DESC LIMIT ?";
        self.column(select, (target, role, most))
    }

    /// The newest first.
    pub fn latest_cards(&self, kind: &str, most: i64) -> Result<Vec<Card>> {
        self.cards(
            "SELECT card FROM card WHERE kind = ? ORDER BY born DESC, holder DESC LIMIT ?",
            (kind, most),
        )
    }

    pub fn searched_cards(&self) -> Result<Vec<Card>> {
        self.cards("SELECT card FROM card WHERE text IS NOT NULL", [])
    }

    pub fn searched_text(&self, holder: &str) -> Result<Option<String>> {
        Ok(self.column("SELECT text FROM card WHERE holder = ?", [holder])?.pop().flatten())
    }
}
