//! What the officer asks before ruling: what is held, and where a figure came from.

use crate::clerk::arrival;
use crate::contract::Stop;
use crate::game::{Audience, Entry, Key, Space, Step};
use crate::mail::Body;
use crate::report::{self, Described};
use crate::store::{journal, mail, steps};
use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::Value;
use std::collections::BTreeMap;

/// How many lines of a message are shown on each side of a held sentence.
const LINES_AROUND: usize = 4;

/// A held act, in its message.
#[derive(Debug, Serialize)]
pub struct Held {
    #[serde(flatten)]
    pub act: Described,
    pub address: Option<String>,
    pub subject: Option<String>,
    pub context: Vec<String>,
    /// The whole message is in doubt, so it can be admitted.
    pub in_doubt: bool,
}

/// How some of a holder's figures came to be what they are.
#[derive(Debug, Serialize)]
pub struct Trace {
    pub name: String,
    pub values: BTreeMap<String, Value>,
    /// Each step that changed one, with those effects alone.
    pub steps: Vec<Described>,
}

owner!(Inquiries { config, store, game });

impl Inquiries<'_> {
    pub fn held(&self) -> Result<Vec<Held>> {
        let mut queue = Vec::new();
        for group in steps::held(self.store)?.chunk_by(|one, other| one.entry == other.entry) {
            let entry = group
                .first()
                .and_then(|step| step.entry)
                .map(|entry| journal::get(self.store, entry))
                .transpose()?
                .flatten();
            let post =
                entry.and_then(
                    |journalled| if let Entry::Post(post) = journalled.entry { Some(post) } else { None },
                );
            let raw = post.as_ref().map(|post| mail::raw(self.store, post.mail)).transpose()?;
            let body =
                raw.map(|raw| arrival::open(&raw, &self.config.list_addresses()).0.body).unwrap_or_default();
            queue.extend(report::described(self.game, group, None)?.into_iter().map(|act| Held {
                address: post.as_ref().map(|post| post.address.clone()),
                subject: post.as_ref().map(|post| post.subject.clone()),
                context: excerpt(&body, &act.text),
                in_doubt: post.as_ref().is_some_and(|post| post.doubt.is_some() && post.doubt == act.reason),
                act,
            }));
        }
        Ok(queue)
    }

    /// `thing` is a switch, an asset or a family of assets. Without one, it is all that the holder has had.
    pub fn trace(&self, name: &str, thing: Option<&str>) -> Result<Trace> {
        let profile = self.game.profile(name, true).map_err(Stop::into_error)?;
        let wanted = thing.map(|thing| self.figure_called(thing)).transpose()?;
        let is_wanted =
            |space: Space, name: &str| wanted.as_ref().is_none_or(|is_wanted| is_wanted(space, name));
        let assets = profile
            .assets
            .into_iter()
            .filter(|(asset, _)| is_wanted(Space::Asset, asset))
            .map(|(asset, count)| (asset, count.into()));
        let values = profile
            .switches
            .into_iter()
            .filter(|(switch, _)| is_wanted(Space::Switch, switch))
            .chain(assets)
            .collect();
        let mut trace = Trace { name: profile.name, values, steps: Vec::new() };
        let mut changing: Vec<Step> = Vec::new();
        steps::each_touching(self.store, &trace.name, |mut step| {
            step.effects.retain(|effect| {
                let Key(space, holder, name) = &effect.key;
                *holder == trace.name && effect.audience != Audience::Nobody && is_wanted(*space, name)
            });
            changing.extend(Some(step).filter(|step| !step.effects.is_empty()));
            Ok(())
        })?;
        trace.steps = report::described(self.game, &changing, Some(&trace.name))?;
        Ok(trace)
    }

    /// A test for the rows that a switch's, an asset's or a family's name stands for.
    fn figure_called(&self, thing: &str) -> Result<impl Fn(Space, &str) -> bool> {
        let switch = self
            .game
            .rulebook()?
            .switches_named(thing)
            .iter()
            .find(|switch| !switch.internal)
            .map(|switch| switch.name.clone());
        let asset = match self.game.asset_called(thing, None) {
            _ if switch.is_some() => None,
            Ok(named) => Some(named),
            Err(Stop::Fault(error)) => return Err(error),
            Err(stop) => bail!("no switch is called \"{thing}\", and {}", stop.into_error()),
        };
        Ok(move |space: Space, name: &str| match (space, &asset) {
            (Space::Switch, _) => switch.as_deref() == Some(name),
            (_, Some(named)) => {
                named.asset().map_or_else(|| named.family.kind_in(name).is_some(), |asset| asset == name)
            }
            _ => false,
        })
    }
}

/// The lines around the first words of a sentence, quoted ones marked.
fn excerpt(body: &Body, sentence: &str) -> Vec<String> {
    let words: Vec<&str> = sentence.split_whitespace().collect();
    let starts = (1..=words.len().min(6)).rev().filter_map(|count| Some(words.get(..count)?.join(" ")));
    let mut places = starts
        .filter_map(|start| body.lines.iter().position(|line| line.depth == 0 && line.text.contains(&start)));
    let first = places.next().unwrap_or(0).saturating_sub(LINES_AROUND);
    let lines = body.lines.iter().skip(first).take(2 * LINES_AROUND + 1);
    let marked: Vec<String> = lines.map(|line| "> ".repeat(line.depth.into()) + &line.text).collect();
    marked.join("\n").trim_matches('\n').lines().map(String::from).collect()
}
