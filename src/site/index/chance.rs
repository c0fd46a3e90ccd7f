//! The seeds of public draws, the reports that pledged them, and the draws that replays have changed.

use super::Index;
use crate::chance::Entropy;
use crate::clerk::Books;
use crate::game::{Drawn, Remark, Step};
use crate::report::is_news;
use crate::store::steps;
use anyhow::Result;
use serde::Serialize;

const DIGITS_OF_A_DIGEST: usize = 64;

#[derive(Serialize)]
pub struct Seed {
    /// Its commitment, or "round-12".
    name: String,
    revealed: i64,
    round: Option<i64>,
    /// The first report to give the commitment, and its time, if that was before the seed was revealed.
    issue: Option<i64>,
    pledged: Option<i64>,
}

pub fn draws_in(step: &Step) -> impl Iterator<Item = &Drawn> {
    step.remarks
        .iter()
        .filter_map(|remark| if let Remark::Chance(drawn) = remark { Some(drawn) } else { None })
}

pub fn seed_name(entropy: &Entropy) -> String {
    match entropy {
        Entropy::Sealed { commitment } => commitment.clone(),
        Entropy::Drand { round, .. } => format!("round-{round}"),
    }
}

impl Index {
    pub(super) fn add_seeds(&self, step: &Step) -> Result<()> {
        for drawn in draws_in(step) {
            let round = if let Entropy::Drand { round, .. } = drawn.entropy {
                Some(i64::try_from(round)?)
            } else {
                None
            };
            let row = (seed_name(&drawn.entropy), drawn.revealed.timestamp(), round);
            self.run("INSERT OR IGNORE INTO seed VALUES (?, ?, ?)", row)?;
        }
        Ok(())
    }

    pub(super) fn add_former_draws(&self, books: &Books) -> Result<()> {
        let last = self.watermark("superseded")?;
        let last = steps::each_superseded_after(books.store(), last, |number, cause, step| {
            if draws_in(&step).next().is_some() && is_news(&step) {
                self.add_seeds(&step)?;
                let step = serde_json::to_string(&Step { effects: Vec::new(), ..step })?;
                self.run("REPLACE INTO former_draw VALUES (?, ?, ?)", (number, cause, step))?;
            }
            Ok(())
        })?;
        self.swap("superseded", &last.to_string()).map(drop)
    }

    /// Each with the entry that changed it, the latest first.
    pub fn former_draws(&self, most: i64) -> Result<Vec<(i64, Step)>> {
        let rows = self.pairs::<i64, String>(
            "SELECT cause, step FROM former_draw ORDER BY number DESC LIMIT ?",
            [most],
        )?;
        rows.into_iter().map(|(cause, step)| Ok((cause, serde_json::from_str(&step)?))).collect()
    }

    pub fn add_pledges(&self, issue: i64, text: &str) -> Result<()> {
        let upsert = "INSERT INTO pledge VALUES (?1, ?2) ON CONFLICT DO UPDATE SET issue = min(issue, ?2)";
        for digest in
            text.split(|c: char| !c.is_ascii_hexdigit()).filter(|word| word.len() == DIGITS_OF_A_DIGEST)
        {
            self.run(upsert, (digest, issue))?;
        }
        Ok(())
    }

    /// The latest first.
    pub fn seeds(&self) -> Result<Vec<Seed>> {
        let mut select = self.0.prepare_cached(
            "SELECT name, revealed, round, entry, time FROM seed LEFT JOIN pledge ON digest = name
             LEFT JOIN issue ON entry = issue AND time < revealed AND listing IS NOT NULL ORDER BY revealed DESC, name",
        )?;
        let seed = |row: &rusqlite::Row| {
            let (name, revealed, round, issue, pledged) = row.try_into()?;
            Ok(Seed { name, revealed, round, issue, pledged })
        };
        Ok(select.query_map([], seed)?.collect::<Result<_, _>>()?)
    }
}
