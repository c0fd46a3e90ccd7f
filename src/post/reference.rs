//! The secrets by which the daemon knows its own mail again.

use crate::config::Config;
use anyhow::{Result, anyhow};

/// The id itself would make the mail its own parent in a threaded view.
const MARK: &str = "ref.";

pub const TOKEN_LENGTH: usize = 32;

/// 128 random bits, in hex.
pub fn token() -> Result<String> {
    let mut bytes = [0; TOKEN_LENGTH / 2];
    getrandom::fill(&mut bytes).map_err(|error| anyhow!("the system gives no random bytes: {error}"))?;
    Ok(hex::encode(bytes))
}

pub fn new_message_id(config: &Config) -> Result<String> {
    Ok(format!("{}@{}", token()?, config.address.rsplit('@').next().unwrap_or_default()))
}

/// Outlook and Amazon SES replace the Message-ID of what they send, but keep its `References`. So each mail
/// ends that header with this, which replies, bounces and a list's copy then carry.
pub fn stand_in(message_id: &str) -> String {
    format!("{MARK}{message_id}")
}

/// The Message-ID for which this is the stand-in.
pub fn referred(id: &str) -> Option<&str> {
    id.strip_prefix(MARK)
}
