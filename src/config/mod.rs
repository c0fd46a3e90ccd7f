//! A game's `nomicd.toml`.

mod fora;
mod reports;
mod site;
mod transport;
pub mod trust;

pub use transport::*;
pub use trust::Trust;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Deserializer, de::Error};
use std::num::NonZeroU32;
use std::path::{Path, PathBuf};

pub const FILE: &str = "nomicd.toml";

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    /// The home nomic.
    pub name: String,
    #[serde(deserialize_with = "address")]
    pub address: String,
    #[serde(deserialize_with = "address")]
    pub officer: String,
    /// The From of the daemon's mail, where the mail host allows none but the mailbox's own address.
    #[serde(default, deserialize_with = "some_address")]
    pub from: Option<String>,
    /// All mail goes to the officer instead.
    #[serde(default)]
    pub shadow: bool,
    #[serde(default)]
    pub held_mail: HeldMail,
    #[serde(default)]
    pub weekly_mail: WeeklyMail,
    #[serde(default)]
    pub inbox: Inbox,
    #[serde(default)]
    pub outbox: Outbox,
    #[serde(default)]
    pub trust: Trust,
    #[serde(default)]
    pub limits: Limits,
    #[serde(default)]
    pub chance: Chance,
    #[serde(default, rename = "forum")]
    pub fora: Vec<Forum>,
    #[serde(default)]
    pub reports: reports::Reports,
    #[serde(default, rename = "report")]
    pub schedules: std::collections::BTreeMap<String, reports::Schedule>,
    #[serde(default)]
    pub site: site::Site,
    /// The game folder, to which the paths in the file are relative.
    #[serde(skip)]
    pub folder: PathBuf,
}

/// When the officer is asked about held acts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum HeldMail {
    #[default]
    Each,
    Daily,
}

/// What the home nomic's forum gets as a week begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WeeklyMail {
    #[default]
    Reports,
    Brief,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forum {
    #[serde(deserialize_with = "list_id")]
    pub list_id: String,
    #[serde(deserialize_with = "address")]
    pub address: String,
    pub nomic: String,
    pub publicity: Publicity,
    /// Reports go here; with none marked, to the nomic's first public forum.
    #[serde(default)]
    pub reports: bool,
    /// The host whose `Received` stamp times this forum's mail, instead of the topmost.
    pub stamped_by: Option<String>,
    /// The daemon's mailbox is this forum, and the daemon passes its posts on to the members.
    #[serde(default)]
    pub relay: bool,
    /// The longest post that the list takes, in units of 1024 bytes. 0 is no limit.
    #[serde(default = "mailmans_limit")]
    pub max_kb: u32,
    /// Whether the list sends the daemon its own posts back. Otherwise that is learnt from the first that returns.
    pub echoes: Option<bool>,
    /// Where the list's own archive has a post. The site fills in the names in braces.
    #[serde(default, deserialize_with = "site::link")]
    pub archive: Option<String>,
    /// The page on which a newcomer subscribes to the list.
    #[serde(default, deserialize_with = "site::link")]
    pub join: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Publicity {
    Public,
    Discussion,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Limits {
    /// Replies a day to one address that is no player's.
    pub replies_to_stranger: u32,
    pub replies_to_player: u32,
    pub receipts_to_player: u32,
    /// Replies a day to all strangers together, so that a flood cannot crowd out the players.
    pub replies_to_all_strangers: u32,
    pub replies_to_all: u32,
    /// How long a duty waits for mail that was sent in time and is still on its way.
    pub grace_seconds: u32,
    /// A longer gap since the last run is taken for a wrong clock.
    pub outage_days: NonZeroU32,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Chance {
    /// The base URLs of drand's relays, in the order that they are asked.
    #[serde(deserialize_with = "urls")]
    pub relays: Vec<String>,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            replies_to_stranger: 20,
            replies_to_player: 100,
            receipts_to_player: 1000,
            replies_to_all_strangers: 500,
            replies_to_all: 10_000,
            grace_seconds: 300,
            outage_days: const { NonZeroU32::new(180).unwrap() },
        }
    }
}

impl Config {
    pub fn load(folder: &Path) -> Result<Self> {
        let path = folder.join(FILE);
        let text = std::fs::read_to_string(&path).with_context(|| {
            format!(
                "cannot read {}; name the game's folder with -C, or make a game with `nomicd init`",
                path.display()
            )
        })?;
        let config = Self::parse(&text).with_context(|| format!("in {}", path.display()))?;
        Ok(Self { folder: folder.to_owned(), ..config })
    }

    pub fn parse(text: &str) -> Result<Self> {
        let config: Self = toml::from_str(text)?;
        config.check(text)?;
        Ok(config)
    }

    /// Anyone can write to a mailbox, so the officer must say what to believe before mail from it acts.
    pub fn check_trust(&self) -> Result<()> {
        if matches!(self.inbox, Inbox::Imap(_)) && self.trust == Trust::Unstated {
            bail!(
                "anyone can forge a From header, so an IMAP inbox needs one of three keys under [trust] in {FILE}: \
                 `host`, if it is a well-known one; `authserv_id`, the first word of the Authentication-Results \
                 header that your mail server adds; or `unauthenticated = true` to believe every From. \
                 `nomicd setup` works out which"
            );
        }
        Ok(())
    }

    /// The address that the daemon sends from.
    pub fn sender(&self) -> &str {
        self.from.as_ref().unwrap_or(&self.address)
    }

    /// The fora that are lists, as against a relay.
    pub fn lists(&self) -> impl Iterator<Item = &Forum> {
        self.fora.iter().filter(|forum| !forum.relay)
    }

    /// Gmail keeps only the sent copy of one's own post, and drops the list's.
    pub fn is_at_gmail(&self) -> bool {
        matches!(&self.inbox, Inbox::Imap(imap) if ["imap.gmail.com", "imap.googlemail.com"].contains(&imap.server.host.as_str()))
            || self.trust.verifier().is_some_and(|verifier| verifier.signs_as("mx.google.com"))
    }

    /// The faults that lie between keys.
    fn check(&self, text: &str) -> Result<()> {
        let forum_lines =
            text.lines().zip(1..).filter(|(line, _)| line.trim_start().starts_with("[[forum]]"));
        let mut places = forum_lines.map(|(_, number)| format!("the forum at line {number}"));
        for (position, forum) in self.fora.iter().enumerate() {
            let place = places.next().unwrap_or_else(|| format!("forum {}", position + 1));
            if self.fora.iter().take(position).any(|earlier| earlier.list_id == forum.list_id) {
                bail!("{place} repeats the list_id {:?}; give each list one [[forum]]", forum.list_id);
            }
            if forum.relay && [&self.address, &self.officer].contains(&&forum.address) {
                bail!(
                    "{place} is a relay, so mail to {} goes to every member; give `address` and `officer` others, \
                     such as a plus address of that mailbox",
                    forum.address
                );
            }
            if forum.relay && self.shadow {
                bail!(
                    "{place} is a relay, which cannot work while `shadow = true` keeps all mail for the officer"
                );
            }
            if forum.reports && forum.publicity != Publicity::Public {
                bail!("{place} takes reports but is not public; move `reports = true` to a public forum");
            }
        }
        Ok(())
    }
}

fn mailmans_limit() -> u32 {
    40
}

fn address<'de, D: Deserializer<'de>>(value: D) -> Result<String, D::Error> {
    let text = String::deserialize(value)?;
    match text.parse::<lettre::Address>() {
        Ok(_) => Ok(text.to_lowercase()),
        Err(_) => Err(D::Error::custom(format!(
            "{text:?} is not a mail address; write it bare, like \"ada@example.org\""
        ))),
    }
}

fn urls<'de, D: Deserializer<'de>>(value: D) -> Result<Vec<String>, D::Error> {
    let urls = Vec::<String>::deserialize(value)?;
    match urls.iter().find(|url| !url.starts_with("https://") && !url.starts_with("http://")) {
        Some(url) => Err(D::Error::custom(format!("{url:?} is not a relay's URL; start it with https://"))),
        None => Ok(urls),
    }
}

fn some_address<'de, D: Deserializer<'de>>(value: D) -> Result<Option<String>, D::Error> {
    address(value).map(Some)
}

fn list_id<'de, D: Deserializer<'de>>(value: D) -> Result<String, D::Error> {
    let text = String::deserialize(value)?;
    if text.is_empty() || text.contains(['<', '>', ' ']) {
        return Err(D::Error::custom(
            "write only what stands between < and > in the list's List-Id header, \
             like \"business.example.org\"",
        ));
    }
    Ok(text.to_lowercase())
}

/// The commented `nomicd.toml` of a new game.
pub fn starter(name: &str, fora: &[Forum]) -> String {
    let quoted = |text: &str| toml::Value::from(text).to_string();
    let mut text = format!("name = {}\n{}", quoted(name), include_str!("starter.toml"));
    for forum in fora {
        let publicity = match forum.publicity {
            Publicity::Public => "\"public\"               # or \"discussion\"",
            Publicity::Discussion => "\"discussion\"",
        };
        text += &format!(
            "\n[[forum]]\nlist_id = {}\naddress = {}\nnomic = {}\npublicity = {publicity}\n",
            quoted(&forum.list_id),
            quoted(&forum.address),
            quoted(&forum.nomic),
        );
        if forum.reports {
            text += "reports = true\n";
        }
        if let Some(host) = &forum.stamped_by {
            text += &format!("stamped_by = {}\n", quoted(host));
        }
    }
    text
}

#[cfg(test)]
mod tests;
