//! Where the game is played: on lists, or in the mailbox itself.

use super::asking::ask;
use super::file::File;
use super::{lower, table};
use anyhow::Result;
use toml::Value;

/// Where a new game's fora are, until they are set up.
const PLACEHOLDER: &str = "@example.org";

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Fora")]
pub struct Fora {
    /// The mailbox is the forum, and the daemon passes posts on to the members
    #[arg(long, conflicts_with_all = ["list", "reports_to", "discussion"])]
    pub relay: bool,
    /// A public list that the mailbox is on. If its List-Id is not its address with a dot, write ADDRESS=ID
    #[arg(long, value_name = "ADDRESS", value_parser = list)]
    list: Vec<List>,
    /// A public list that takes the reports
    #[arg(long, value_name = "ADDRESS", value_parser = list)]
    reports_to: Option<List>,
    /// A list on which nothing acts
    #[arg(long, value_name = "ADDRESS", value_parser = list)]
    discussion: Vec<List>,
}

#[derive(Clone, PartialEq)]
struct List {
    address: String,
    id: String,
}

fn list(text: &str) -> Result<List, String> {
    let (address, id) = text.split_once('=').map_or((text, None), |(address, id)| (address, Some(id)));
    let address = lower(&super::address(address)?);
    Ok(List { id: id.map_or_else(|| address.replace('@', "."), str::to_lowercase), address })
}

impl Fora {
    pub fn complete(&mut self) -> Result<()> {
        if self.relay || !self.list.is_empty() || self.reports_to.is_some() {
            return Ok(());
        }
        let question = "The public lists that the mailbox is on, with the one for reports last \
                        (or nothing, to make the mailbox itself the forum):";
        self.list = ask(question, "--list or --relay", |text| {
            text.split([' ', ',']).filter(|item| !item.is_empty()).map(list).collect::<Result<Vec<_>, _>>()
        })?;
        self.reports_to = self.list.pop();
        self.relay = self.reports_to.is_none();
        Ok(())
    }

    /// Replaces the home nomic's fora.
    pub fn write(&self, file: &mut File, mailbox: &str) {
        let nomic = file.keys.get("name").cloned().unwrap_or_else(|| "".into());
        let forum = |List { address, id }: &List, publicity: &str, flag: Option<&str>| {
            let mut keys = table([
                ("list_id", id.as_str().into()),
                ("address", address.as_str().into()),
                ("nomic", nomic.clone()),
                ("publicity", publicity.into()),
            ]);
            keys.extend(flag.map(|flag| (flag.into(), true.into())));
            Value::from(keys)
        };
        let relay =
            self.relay.then(|| List { address: mailbox.into(), id: mailbox.replace(['@', '+'], ".") });
        let is_other =
            |list: &&List| self.reports_to.as_ref().is_none_or(|reports| reports.address != list.address);
        let mut fora: Vec<Value> = relay.iter().map(|relay| forum(relay, "public", Some("relay"))).collect();
        fora.extend(self.list.iter().filter(is_other).map(|list| forum(list, "public", None)));
        fora.extend(self.reports_to.iter().map(|list| forum(list, "public", Some("reports"))));
        fora.extend(self.discussion.iter().map(|list| forum(list, "discussion", None)));
        let is_sisters = |old: &&Value| {
            let is_real =
                old.get("address").and_then(Value::as_str).is_some_and(|it| !it.ends_with(PLACEHOLDER));
            is_real && old.get("nomic") != Some(&nomic)
        };
        fora.extend(
            file.keys
                .get("forum")
                .and_then(Value::as_array)
                .into_iter()
                .flatten()
                .filter(is_sisters)
                .cloned(),
        );
        file.set("forum", fora);
        if self.relay {
            // Each member gets a copy of each mail, and mail hosts count them.
            file.keys.entry("reports").or_insert_with(|| table([("together", true.into())]).into());
        }
    }
}
