//! What lists show of each published report and each ruling.

use super::Index;
use crate::words::time::Time;
use anyhow::Result;
use serde_json::Value;

impl Index {
    pub fn last_issue(&self) -> Result<i64> {
        Ok(self.column("SELECT entry FROM issue ORDER BY entry DESC LIMIT 1", [])?.pop().unwrap_or(0))
    }

    /// The issues whose standing may have changed.
    pub fn issues_in_doubt(&self, replayed_from: Option<Time>) -> Result<Vec<i64>> {
        let select =
            "SELECT entry FROM issue WHERE NOT settled UNION SELECT entry FROM issue WHERE time >= ?";
        self.column(select, [replayed_from.map(|time| time.timestamp())])
    }

    /// Says whether the listing is new. An issue that the public has not seen has none.
    pub fn set_issue(&self, entry: i64, time: Time, settled: bool, listing: Option<&Value>) -> Result<bool> {
        let listing = listing.map(Value::to_string);
        let before =
            self.column::<Option<String>>("SELECT listing FROM issue WHERE entry = ?", [entry])?.pop();
        if before.as_ref() != Some(&listing) || settled {
            self.run("REPLACE INTO issue VALUES (?, ?, ?, ?)", (entry, time.timestamp(), settled, &listing))?;
        }
        Ok(before.flatten() != listing)
    }

    /// The latest first.
    pub fn listings(&self, from: Time, to: Time, most: i64) -> Result<Vec<Value>> {
        let select = "SELECT listing FROM issue WHERE listing IS NOT NULL AND time >= ? AND time < ?
            ORDER BY time DESC, entry DESC LIMIT ?";
        parsed(&self.column(select, [from.timestamp(), to.timestamp(), most])?)
    }

    /// Those that have a page.
    pub fn rulings_since(&self, time: Option<Time>) -> Result<Vec<i64>> {
        self.column(
            "SELECT number FROM ruling WHERE listing IS NOT NULL AND time >= ?",
            [time.map(|time| time.timestamp())],
        )
    }

    pub fn has_ruling(&self, number: i64) -> Result<bool> {
        Ok(self.column("SELECT listing IS NOT NULL FROM ruling WHERE number = ?", [number])?.contains(&true))
    }

    pub fn set_ruling(&self, number: i64, time: Time, listing: Option<&Value>) -> Result<()> {
        self.run(
            "REPLACE INTO ruling VALUES (?, ?, ?)",
            (number, time.timestamp(), listing.map(Value::to_string)),
        )
        .map(drop)
    }

    /// The latest first.
    pub fn latest_rulings(&self, most: i64) -> Result<Vec<Value>> {
        let select =
            "SELECT listing FROM ruling WHERE listing IS NOT NULL ORDER BY time DESC, number DESC LIMIT ?";
        parsed(&self.column(select, [most])?)
    }
}

fn parsed(listings: &[String]) -> Result<Vec<Value>> {
    Ok(listings.iter().map(|listing| serde_json::from_str(listing)).collect::<Result<_, _>>()?)
}
