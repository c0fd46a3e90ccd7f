//! The officer's deputies. They are few, so one fact holds them all.

use super::{Store, meta};
use crate::words::time::Time;
use anyhow::Result;
use serde::{Deserialize, Serialize};

const FACT: &str = "deputies";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Deputy {
    pub address: String,
    pub until: Time,
    /// E has been sent what was waiting.
    pub is_briefed: bool,
}

pub fn all(store: &Store) -> Result<Vec<Deputy>> {
    Ok(meta::get(store, FACT)?.map(|json| serde_json::from_str(&json)).transpose()?.unwrap_or_default())
}

pub fn serving(store: &Store, time: Time) -> Result<Vec<Deputy>> {
    Ok(all(store)?.into_iter().filter(|deputy| time < deputy.until).collect())
}

pub fn put(store: &Store, deputy: &Deputy) -> Result<()> {
    replace(store, &deputy.address, Some(deputy.clone()))
}

pub fn remove(store: &Store, address: &str) -> Result<()> {
    replace(store, address, None)
}

fn replace(store: &Store, address: &str, new: Option<Deputy>) -> Result<()> {
    let kept: Vec<Deputy> = all(store)?.into_iter().filter(|old| old.address != address).chain(new).collect();
    meta::set(store, FACT, &serde_json::to_string(&kept)?)
}
