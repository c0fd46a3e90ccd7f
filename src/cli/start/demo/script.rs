//! The demo's script: what happens when, and which of the daemon's mail to show.

use crate::config::Forum;
use crate::words::time::{self, Time};
use anyhow::{Context, Result};
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    pub game: String,
    pub seed: String,
    #[serde(deserialize_with = "moment")]
    pub begins: Time,
    #[serde(rename = "scene")]
    pub scenes: Vec<Episode>,
}

/// The officer's entries come first, then the post, and then the daemon has its round.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Episode {
    #[serde(deserialize_with = "moment")]
    pub at: Time,
    pub chapter: Option<String>,
    pub aside: Option<String>,
    pub install: Option<String>,
    #[serde(default)]
    pub grant: Vec<(String, i64, String)>,
    pub post: Option<Post>,
    /// The daemon's mail is shown if its subject has one of these.
    #[serde(default)]
    pub show: Vec<String>,
}

/// A player's message. Messages with one subject are one thread.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Post {
    pub from: String,
    /// The forum's name before the @, if it is not the game's first.
    pub to: Option<String>,
    pub subject: String,
    pub body: String,
}

fn moment<'de, D: Deserializer<'de>>(text: D) -> Result<Time, D::Error> {
    time::parse(&String::deserialize(text)?).map_err(serde::de::Error::custom)
}

impl Script {
    pub fn built_in() -> Result<Self> {
        toml::from_str(include_str!("script.toml")).context("in the demo's script")
    }
}

impl Post {
    /// As a list would deliver it. `number` is its place in the script, and `parent` that of the post it answers.
    pub fn raw(&self, forum: &Forum, at: Time, number: usize, parent: Option<usize>) -> String {
        let Self { from, subject, body, .. } = self;
        let (date, mailbox) = (at.to_rfc2822(), from.to_lowercase());
        let thread = parent.map(|parent| format!("In-Reply-To: <demo{parent}@example.org>\n"));
        format!(
            "Received: from mail.example.org by lists.example.org; {date}\n\
             From: {from} <{mailbox}@example.org>\nTo: {}\nSubject: {subject}\nDate: {date}\n\
             Message-ID: <demo{number}@example.org>\n{}List-Id: <{}>\nPrecedence: list\n\
             Content-Type: text/plain; charset=utf-8\n\n{body}\n",
            forum.address,
            thread.unwrap_or_default(),
            forum.list_id,
        )
    }
}
