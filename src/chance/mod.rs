//! Chance that players can check. docs/players/chance.md gives the formula.

pub mod beacon;
mod proof;
pub mod relay;

pub use proof::{Candidates, Entropy, Proof};

use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

/// Where the seed of a draw comes from.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, strum::IntoStaticStr,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum SeedSource {
    /// A secret for each week, whose hash is published beforehand
    #[default]
    Sealed,
    /// The public beacon, which nobody can foresee
    Drand,
}

impl SeedSource {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

pub fn sha256(text: &str) -> String {
    hex::encode(Sha256::digest(text))
}

/// A number below `count`, each as likely as any other.
pub fn pick(seed: &str, label: &str, count: u64) -> u64 {
    let count = count.max(1);
    // Values from here up would favour the low results.
    let unbiased = (1u128 << 64) / u128::from(count) * u128::from(count);
    let candidate = |attempt: u64| {
        let digest = Sha256::digest(format!("{seed}|{label}|{attempt}"));
        digest.iter().take(8).fold(0, |value, byte| value << 8 | u64::from(*byte))
    };
    (0..).map(candidate).find(|value| u128::from(*value) < unbiased).unwrap_or(0) % count
}

#[cfg(test)]
mod tests;
