//! All that waits for the officer, in one text.

use crate::clerk::correspondence::HeldActs;
use crate::clerk::publishing::Ratifier;
use crate::game::ClaimStatus;
use crate::words::text;
use anyhow::Result;
use serde_json::json;

const MOST_CLAIMS: usize = 20;
const LONGEST_CLAIM: usize = 2000;

owner!(Waiting { game, templates, held_acts: HeldActs, ratifier: Ratifier });

impl Waiting<'_> {
    /// Gives too the held acts that it shows.
    pub fn all(&self) -> Result<(String, Vec<String>)> {
        let (held, acts) = self.held_acts.latest()?.unzip();
        let mut claims = self.game.claims()?;
        claims.retain(|claim| claim.status == ClaimStatus::Open);
        claims.truncate(MOST_CLAIMS);
        claims.iter_mut().for_each(|claim| text::cut(&mut claim.text, LONGEST_CLAIM));
        let outdated: Vec<String> =
            self.ratifier.outdated()?.into_iter().map(|published| published.subject).collect();
        let context = json!({ "held": held, "claims": claims, "outdated": outdated });
        Ok((self.templates.render("waiting.txt", context)?, acts.unwrap_or_default()))
    }
}
