//! Fetches the beacon's rounds for the game, which has no network of its own.

use crate::chance::beacon::Awaited;
use crate::chance::relay;
use crate::clerk::Books;
use anyhow::{Result, anyhow};

/// Does `work` again after each round that it fails for want of. No transaction is open while a relay is asked.
pub fn with_beacon<T>(books: &Books, mut work: impl FnMut() -> Result<T>) -> Result<T> {
    loop {
        match work() {
            Ok(value) => return Ok(value),
            Err(error) => supply_beacon(books, &error.downcast()?)?,
        }
    }
}

pub fn supply_beacon(books: &Books, awaited: &Awaited) -> Result<()> {
    let fetched = relay::fetch(&books.config().chance.relays, awaited.round);
    let beacon = fetched.map_err(|error| anyhow!("{awaited}: {error:#}"))?;
    books.write(|| books.game().keep_beacon(&beacon))
}
