//! Drand's quicknet: a public beacon that signs a new round every three seconds.

use crate::words::time::{self, Time};
use anyhow::{Context, Result, anyhow, ensure};
use drand_verify::{G2PubkeyRfc, Pubkey};
use std::fmt;

pub const CHAIN: &str = "52db9ba70e0cc0f6eaf7803dd07447a1f5477735fd3f661792ba94600c84e971";
const PUBLIC_KEY: &str = "83cf0f2896adee7eb8b5f01fcad3912212c437e0073e911fb90022d3e760183c\
                          8c4b450b6a0a6c3ac6a5776a2d1064510d1fec758c921cc22b0e17e63aaf4bcb\
                          5ed66304de9cf809bd274ca73bab4af5a6e9c76a4bc09e76eae8991ef5ece45a";
/// When round 1 came out.
const GENESIS: i64 = 1_692_803_367;
const PERIOD: i64 = 3;

/// A round whose signature has been verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Beacon {
    round: u64,
    signature: Vec<u8>,
}

impl Beacon {
    pub fn verified(round: u64, signature: &str) -> Result<Self> {
        let signature = hex::decode(signature).context("the signature is not hexadecimal")?;
        let key =
            G2PubkeyRfc::from_variable(&hex::decode(PUBLIC_KEY)?).map_err(|error| anyhow!("{error}"))?;
        let is_signed = key.verify(round, b"", &signature).unwrap_or(false);
        ensure!(is_signed, "the signature is not drand's for round {round}");
        Ok(Self { round, signature })
    }

    pub fn round(&self) -> u64 {
        self.round
    }

    pub fn signature(&self) -> String {
        hex::encode(&self.signature)
    }
}

/// Marks the error of a draw that cannot be made yet. The game waits at that moment, and loses nothing.
#[derive(Debug)]
pub struct Awaited {
    pub round: u64,
    /// When the duty that draws is due.
    pub due: Time,
}

impl fmt::Display for Awaited {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (round, due) = (self.round, time::spoken(time_of(self.round)));
        write!(
            out,
            "play waits for round {round} of the drand beacon, due at {due}. `nomicd chance beacon` can enter it, and `nomicd chance give-up` lets play go on without the draw"
        )
    }
}

/// What drand calls a round's randomness.
pub fn seed_of(signature: &str) -> Result<String> {
    Ok(hex::encode(drand_verify::derive_randomness(&hex::decode(signature)?)))
}

/// The first round that comes out after `deadline`. There is none for a time before the beacon began.
pub fn round_after(deadline: Time) -> Option<u64> {
    let elapsed = u64::try_from(deadline.timestamp() - GENESIS).ok()?;
    Some(elapsed / PERIOD.unsigned_abs() + 2)
}

pub fn time_of(round: u64) -> Time {
    let periods = i64::try_from(round.saturating_sub(1)).unwrap_or(i64::MAX);
    time::from_seconds(periods.saturating_mul(PERIOD).saturating_add(GENESIS))
}
