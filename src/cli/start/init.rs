//! `nomicd init`.

use crate::arguments::Files;
use crate::clerk::founding::Founding;
use crate::cli::rule::{instructions::Disk, load};
use crate::cli::{Context, output};
use crate::game::{Entrant, PLAYER};
use crate::offices::reports::Records;
use crate::offices::{declared, tables};
use crate::play;
use crate::words::names::listed;
use crate::words::time::{self, Time};
use anyhow::{Context as _, Result, ensure};
use chrono::TimeDelta;
use std::path::PathBuf;

const AGORA: &str = "agora";

/// Makes a new game
#[derive(clap::Args)]
pub struct Init {
    /// The folder to make it in
    dir: PathBuf,
    /// agora (as in 2009), agora-2026, suber, cycle13, atomica, jenga, runners or blank [default: agora]
    #[arg(long, value_name = "NAME")]
    game: Option<String>,
    /// Keep just this office of a running nomic: one of the game's, treasuror, a .toml file that declares one, or a contract's folder
    #[arg(long, value_name = "NAME", conflicts_with = "founder")]
    office: Vec<String>,
    /// Start from an officer's last report, in plain text. Give the Registrar's and the ADoP's too, for the roster and the officers
    #[arg(long, value_name = "REPORT")]
    from: Vec<PathBuf>,
    /// Begin among friends, with this first player (in agora, with The Grid and a kit for each): Ada, or "Ada <ada@example.org>"
    #[arg(long, value_name = "NAME", value_parser = founder)]
    founder: Option<Entrant>,
    /// What the nomic is called [default: as its game has it]
    #[arg(long, value_parser = clap::builder::NonEmptyStringValueParser::new())]
    name: Option<String>,
    /// A logical ruleset, or a table of number, title, power and text, in place of the starter rules
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,
    /// When the game begins; earlier mail never acts [default: the date of the office's own report, or now]
    #[arg(long, value_name = "TIME", value_parser = time::parse)]
    at: Option<Time>,
}

fn founder(text: &str) -> Result<Entrant, String> {
    if !text.contains(['<', '@']) {
        return Ok(Entrant { name: text.into(), awaited: true, ..Entrant::default() });
    }
    let mailbox: lettre::message::Mailbox =
        text.parse().map_err(|_| "write it as \"Ada <ada@example.org>\"")?;
    let name = mailbox.name.unwrap_or_else(|| mailbox.email.user().into());
    Ok(Entrant { name, addresses: vec![mailbox.email.to_string().to_lowercase()], ..Entrant::default() })
}

impl Init {
    pub fn run(self, context: &Context) -> Result<()> {
        let (mut records, mut ruleset) = (Vec::new(), self.rules.as_ref());
        for path in &self.from {
            let (bytes, name) = (Disk.read(path)?, path.display().to_string());
            match Records::of_report(&bytes) {
                Err(_) | Ok(Records::Report(_)) if tables::is_ruleset(&bytes) => {
                    ensure!(ruleset.replace(path).is_none(), "{name} is a second ruleset; give only one")
                }
                read => records.push((name.clone(), read.with_context(|| format!("in {name}"))?)),
            }
        }
        let mut founding = self.founding(ruleset)?;
        let date = match records.is_empty() {
            true => None,
            false => self.founding(ruleset)?.date_of_own(&records, play::try_out)?,
        };
        if let (None, Some(date)) = (self.at, date) {
            founding.at = date.last.min(founding.at);
        }
        let (at, rules_note) = (founding.at, founding.rules_note.take());
        let (name, began) = (founding.name.clone(), time::spoken(founding.at));
        let (folder, dir) = (context.folder.join(&self.dir), self.dir.display());
        let declarations: Vec<_> = founding.contracts.iter().flat_map(declared::files_of).collect();
        let (books, sources) = founding.create_from(records, &folder, play::try_out)?;
        for account in load::accounts(&books, &sources)? {
            output::print(account + "\n")?;
        }
        output::remark(format_args!("{name} begins at {began} UTC."));
        match date {
            Some(date) if self.at.is_none() && date.last - date.first > TimeDelta::hours(1) => {
                output::remark(
                    "The report gives only its day, so that day's mail is taken to be in it. \
                 If some is not, start again with the time at which it was sent as `--at`.",
                )
            }
            Some(date) if at < date.first => output::remark(format_args!(
                "The report is of {date}, so any acts from the start until then would count twice."
            )),
            Some(date) if at > date.last => output::remark(format_args!(
                "The report is of {date}, so any acts from then until the start are missed."
            )),
            _ => {}
        }
        rules_note.filter(|_| self.game.is_none()).into_iter().for_each(output::remark);
        let mut written = Vec::new();
        for (file, text) in declarations {
            if !folder.join(&file).exists() {
                std::fs::write(folder.join(&file), text)
                    .with_context(|| format!("cannot write {dir}/{file}"))?;
                written.extend(file.ends_with(".toml").then(|| format!("{dir}/{file}")));
            }
        }
        if !written.is_empty() {
            let (which, files) = (if written.len() == 1 { "the" } else { "an" }, listed(&written, "or"));
            output::remark(format_args!("To change {which} office, edit {files} and `install` it."));
        }
        if !self.office.is_empty() {
            let has_addresses = books.read(|| {
                let players = books.game().members(PLAYER)?;
                players
                    .iter()
                    .try_fold(false, |has, player| Ok(has || !books.game().addresses_of(player)?.is_empty()))
            })?;
            if sources.is_empty() {
                output::remark(format_args!(
                    "Enter the roster and the balances with `nomicd -C {dir} load`."
                ));
            } else if !has_addresses {
                output::remark(format_args!(
                    "No player has an address yet, so eir acts will be held. Give the latest roster to `nomicd -C {dir} load`."
                ));
            }
            output::remark(format_args!("While {dir}/nomicd.toml has `shadow = true`, only you get mail."));
        }
        if let Some(Entrant { name, awaited: true, .. }) = &self.founder {
            output::remark(format_args!(
                "{name} gets an address from the first mail in that name, such as \"I register as {name}.\""
            ));
        }
        output::remark(format_args!(
            "Connect a mailbox with `nomicd -C {dir} setup`, then start `nomicd -C {dir} run`."
        ));
        Ok(())
    }

    fn founding(&self, ruleset: Option<&PathBuf>) -> Result<Founding> {
        let mut founding =
            Founding::of(self.game.as_deref().unwrap_or(AGORA), self.at.unwrap_or_else(time::wall_clock))?;
        if !self.office.is_empty() {
            founding.narrow_to(&self.office, ruleset.is_some())?;
        }
        if let Some(founder) = &self.founder {
            founding.found_by(founder.clone())?;
        }
        if let Some(name) = self.name.as_deref().map(str::trim) {
            let is_sister = founding
                .fora
                .iter()
                .any(|forum| forum.nomic != founding.name && forum.nomic.eq_ignore_ascii_case(name));
            ensure!(
                !name.is_empty() && !is_sister,
                "the nomic needs a name of its own, which {name:?} is not"
            );
            founding.rename(name);
        }
        if let Some(path) = ruleset {
            let bytes = std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))?;
            founding.rules = tables::rules(&bytes).with_context(|| format!("in {}", path.display()))?;
            founding.layout = tables::ruleset_layout(&bytes)?;
        }
        Ok(founding)
    }
}
