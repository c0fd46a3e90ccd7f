//! What waits for its author to confirm it.

use super::private::commands::Command;
use crate::post::reference;
use crate::store::confirmations::Confirmation;
use crate::words::time::{self, Time, WEEK};
use anyhow::Result;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

const LIFETIME: i64 = WEEK;

/// What waits for a reply. It is stored as JSON.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Request {
    Commands(Vec<Command>),
    /// The acts of an unproven message, by its entry.
    Post(i64),
    /// The readings that a receipt offered for the held acts of this entry.
    Offers(i64),
    /// The address is to be this person's, who has confirmed that from an old one.
    Address(String),
}

/// What the template "confirm.txt" needs.
pub fn terms(confirmation: &Confirmation) -> Value {
    json!({ "token": confirmation.token, "expires": confirmation.expires })
}

pub fn prepare_confirmation(address: &str, request: &Request, now: Time) -> Result<Confirmation> {
    let (request, expires) = (serde_json::to_string(request)?, time::after(now, LIFETIME));
    Ok(Confirmation { token: reference::token()?, address: address.into(), request, expires })
}
