//! The IMAP commands that find and fetch the open folder's messages. None of them changes a flag.

use super::response::{Response, Word};
use super::session::{Refused, Session, quoted};
use crate::post::incoming::MOST_BYTES;
use anyhow::{Error, Result, anyhow};
use chrono::{DateTime, TimeDelta, Utc};
use std::collections::BTreeMap;

/// Keeps a command within the 8,192 bytes of RFC 7162 4.
const SPANS_IN_A_COMMAND: usize = 300;

pub struct Wanted<'a> {
    /// The lowest UID.
    pub first: u32,
    pub since: DateTime<Utc>,
    /// Only mail that has one of these in To or Cc.
    pub addressees: Option<&'a [String]>,
}

#[derive(Clone, Copy, Default)]
pub struct Listed {
    pub uid: u32,
    pub size: usize,
    pub arrived: Option<DateTime<Utc>>,
}

/// The lowest and the highest of a run of UIDs.
type Span = (u32, u32);

impl Wanted<'_> {
    fn search(&self) -> String {
        // SINCE goes by the date in the server's own time zone (RFC 3501 6.4.4).
        let day = (self.since - TimeDelta::days(1)).format("%-d-%b-%Y");
        let addresses = self.addressees.unwrap_or_default().iter().map(|address| quoted(address));
        let keys: Vec<_> =
            addresses.flat_map(|address| [format!(" TO {address}"), format!(" CC {address}")]).collect();
        let any = " OR".repeat(keys.len().saturating_sub(1)) + &keys.concat();
        let charset = if any.is_ascii() { "" } else { "CHARSET UTF-8 " };
        format!("UID SEARCH {charset}UID {}:* SINCE {day}{any}", self.first)
    }
}

impl Session {
    /// In order. The server does the choosing, since a folder may hold years of mail; a few may be too old.
    pub async fn list(&mut self, wanted: &Wanted<'_>) -> Result<Vec<Listed>> {
        let (mut listed, spans) = (BTreeMap::new(), self.search(wanted).await?);
        // Exchange may find a message and then say nothing of it, which must not pass unnoticed.
        for &(uid, _) in spans.iter().flatten().filter(|(low, high)| low == high) {
            listed.insert(uid, Listed { uid, ..Listed::default() });
        }
        for set in spans.map_or_else(|| vec![format!("{}:*", wanted.first)], sets) {
            let command = format!("UID FETCH {set} (UID RFC822.SIZE INTERNALDATE)");
            self.ask(&command, |response| {
                let Some((uid, items)) = fetched(response) else { return };
                let (size, date) = (item(items, "RFC822.SIZE"), item(items, "INTERNALDATE"));
                // A change of flags is announced unasked, and may be of any message.
                if size.or(date).is_some() {
                    let one = listed.entry(uid).or_insert(Listed { uid, ..Listed::default() });
                    one.size = size.and_then(Word::number).map_or(one.size, |size| size as usize);
                    one.arrived = date.and_then(time).or(one.arrived);
                }
            })
            .await?;
        }
        // Past the end, `n:*` names the last message (RFC 3501 6.4.8).
        Ok(listed.split_off(&wanted.first).into_values().collect())
    }

    /// Nothing if the server cannot search, and all from the first UID on must be listed.
    async fn search(&mut self, wanted: &Wanted<'_>) -> Result<Option<Vec<Span>>> {
        let mut found = None::<Vec<Span>>;
        let command = wanted.search();
        let outcome = self.ask(&command, |response| {
            if let Some(spans) = matches(response) {
                found.get_or_insert_default().extend(spans.into_iter().filter(|span| span.1 >= wanted.first));
            }
        });
        match (outcome.await, wanted.addressees) {
            (Ok(()), None) => Ok(found),
            (Ok(()), Some(_)) => Ok(found.or(Some(Vec::new()))),
            (Err(error), _) if !error.is::<Refused>() => Err(error),
            (Err(_), None) => Ok(None),
            (Err(error), Some(_)) => Err(anyhow!(
                "cannot search the sent mail: {error}; to do without it, name the `folders` to read under [inbox]"
            )),
        }
    }

    /// The messages that came whole, by UID, and the error if the command then failed.
    pub async fn bodies(&mut self, batch: &[Listed]) -> (BTreeMap<u32, Vec<u8>>, Option<Error>) {
        let mut bodies = BTreeMap::new();
        if batch.is_empty() {
            return (bodies, None);
        }
        let uids: Vec<_> = batch.iter().map(|listed| listed.uid.to_string()).collect();
        let oversize = batch.iter().any(|listed| listed.size > MOST_BYTES);
        let part = if oversize { format!("<0.{MOST_BYTES}>") } else { String::new() };
        let command = format!("UID FETCH {} (UID BODY.PEEK[]{part})", uids.join(","));
        let outcome = self.ask(&command, |response| {
            let Some((uid, items)) = fetched(response) else { return };
            if let Some(raw) =
                item(items, "BODY[]").or(item(items, "BODY[]<0>")).filter(|raw| raw.is_string())
            {
                bodies.insert(uid, raw.bytes.clone());
            }
        });
        let error = outcome.await.err();
        (bodies, error)
    }
}

/// From `* SEARCH 2 3`, or IMAP4rev2's `* ESEARCH (TAG "A1") UID ALL 2:3,7`. Nothing if it cannot be read.
fn matches(response: &Response) -> Option<Vec<Span>> {
    if let Some(words) = response.named("SEARCH") {
        return words.iter().filter(|word| word.depth == 0).map(|word| span(&word.text())).collect();
    }
    let set = response.named("ESEARCH")?.iter().skip_while(|word| !word.is("ALL")).nth(1);
    set.map_or(Some(Vec::new()), |set| set.text().split(',').map(span).collect())
}

fn span(text: &str) -> Option<Span> {
    let (one, other) = text.split_once(':').unwrap_or((text, text));
    let (one, other): Span = (one.parse().ok()?, other.parse().ok()?);
    Some((one.min(other), one.max(other)))
}

/// A set of UIDs for each command that it takes to name them all.
fn sets(mut spans: Vec<Span>) -> Vec<String> {
    spans.sort_unstable();
    spans.dedup_by(|next, run| {
        let joins = next.0 <= run.1.saturating_add(1);
        run.1 = if joins { run.1.max(next.1) } else { run.1 };
        joins
    });
    let written: Vec<_> = spans
        .iter()
        .map(|(low, high)| if low == high { low.to_string() } else { format!("{low}:{high}") })
        .collect();
    written.chunks(SPANS_IN_A_COMMAND).map(|chunk| chunk.join(",")).collect()
}

fn fetched(response: &Response) -> Option<(u32, &[Word])> {
    let (_, items) = response.numbered("FETCH")?;
    Some((item(items, "UID")?.number()?, items))
}

fn item<'a>(items: &'a [Word], name: &str) -> Option<&'a Word> {
    items.iter().skip_while(|word| word.depth != 1 || !word.is(name)).nth(1)
}

fn time(word: &Word) -> Option<DateTime<Utc>> {
    DateTime::parse_from_str(word.text().trim(), "%d-%b-%Y %H:%M:%S %z").ok().map(|time| time.to_utc())
}

#[test]
fn runs_of_uids_are_joined_and_no_command_is_too_long() {
    assert_eq!(sets(vec![(9, 9), (1, 1), (2, 5), (3, 3), (10, u32::MAX), (7, 7)]), ["1:5,7,9:4294967295"]);
    let scattered = sets((0..1000).map(|n| (4_000_000_000 + 3 * n, 4_000_000_001 + 3 * n)).collect());
    assert!(scattered.iter().all(|set| set.len() < 8000));
    assert_eq!(scattered.join(",").split(',').count(), 1000);
}
