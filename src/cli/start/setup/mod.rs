//! `nomicd setup`: connects a game to a mailbox.

mod asking;
mod file;
mod fora;
mod hosts;
mod new_game;
mod server;
mod trial;

use crate::cli::{Context, machine, output};
use crate::config::{self, Config, Inbox};
use crate::post::courier::Courier;
use crate::post::incoming::Incoming;
use crate::store::lock;
use crate::words::time;
use crate::{daemon, mail};
use anyhow::{Context as _, Result, bail};
use asking::ask;
use file::File;
use fora::Fora;
use lettre::Address;
use new_game::NewGame;
use server::{Login, Server};
use std::path::{Path, PathBuf};
use std::time::Duration;
use toml::{Table, Value};

/// Connects the game to a mailbox, and tries it. It asks for what the flags leave out
#[derive(clap::Args)]
pub struct Setup {
    /// The address of the mailbox that the daemon reads and sends from. Without it, a connected game is only tried
    #[arg(long, value_name = "ADDRESS")]
    mailbox: Option<Address>,
    /// Your own address, which may be the mailbox's
    #[arg(long, value_name = "ADDRESS")]
    officer: Option<Address>,
    /// Where private commands go [default: the mailbox, or its +nomicd address if it is a relay or yours]
    #[arg(long, value_name = "ADDRESS")]
    commands: Option<Address>,
    #[command(flatten)]
    server: Server,
    #[command(flatten)]
    fora: Fora,
    #[command(flatten)]
    trust: Trust,
    /// How long to wait for the answer to the test message
    #[arg(long, value_name = "SECONDS", default_value_t = 600, help_heading = "Trust")]
    wait: u64,
    /// Write the file without trying the servers
    #[arg(long, requires = "Trust", help_heading = "Trust")]
    offline: bool,
}

#[derive(clap::Args)]
#[group(multiple = false)]
#[command(next_help_heading = "Trust")]
struct Trust {
    /// A message that reached the mailbox from another host, saved with all its headers, in place of the test
    #[arg(long, value_name = "FILE")]
    test_message: Option<PathBuf>,
    /// Believe this server's Authentication-Results, untested
    #[arg(long, value_name = "ID")]
    authserv_id: Option<String>,
    /// Believe every From, though anyone can forge one
    #[arg(long)]
    unauthenticated: bool,
}

struct Answers {
    mailbox: Address,
    officer: Address,
    login: Login,
}

fn read(path: &Path) -> Result<Vec<u8>> {
    std::fs::read(path).with_context(|| format!("cannot read {}", path.display()))
}

fn address(text: &str) -> Result<Address, String> {
    text.parse().map_err(|_| format!("{text:?} is not a mail address"))
}

fn lower(address: &Address) -> String {
    address.to_string().to_lowercase()
}

fn table<const N: usize>(entries: [(&str, Value); N]) -> Table {
    entries.into_iter().map(|(key, value)| (key.into(), value)).collect()
}

impl Setup {
    pub fn run(mut self, context: &Context) -> Result<()> {
        let folder = &context.folder;
        let is_machines = machine::keeps(folder);
        let new_game = (is_machines && machine::check_begun().is_err()).then(NewGame::ask).transpose()?;
        let is_connected = new_game.is_none()
            && File::read(folder)?.config().is_ok_and(|config| matches!(config.inbox, Inbox::Imap(_)));
        let answers = match is_connected && self.mailbox.is_none() {
            true => self.check_only_trying().map(|()| None)?,
            false => Some(self.answers(folder)?),
        };
        let test_message = self.trust.test_message.as_deref().map(read).transpose()?;

        // Nothing is written before this.
        if is_machines {
            machine::leave_roots_files()?;
        }
        if let Some((new_game, answers)) = new_game.zip(answers.as_ref()) {
            new_game.make(folder, &answers.officer)?;
        }
        let mut file = File::read(folder)?;
        answers.iter().for_each(|answers| self.connect(answers, &mut file));
        let config = file.config()?;
        for (name, content) in answers.iter().flat_map(|answers| &answers.login.files) {
            file::write_private(&folder.join(name), content)?;
        }
        file.back_up()?;
        file.write()?;
        let path = folder.join(config::FILE);
        let unfinished = |how: &str| format!("{} is written, but {how}", path.display());
        if !self.offline {
            daemon::block_on(probe(&config))
                .with_context(|| unfinished("does not work. Mend it, and run `nomicd setup` again"))?;
        }
        let trust = self.trust(&config, test_message).with_context(|| {
            unfinished(
                "lacks [trust]. Run `nomicd setup` to test again, or with --unauthenticated to believe every From. \
                 It cannot be worked out",
            )
        })?;
        file.set("trust", trust);
        file.config()?;
        file.write()?;
        let invite =
            if config.fora.iter().any(|forum| forum.relay) { "`invite` the players, and " } else { "" };
        let start = match (is_machines, lock::is_held(folder)) {
            (true, true) => "run `systemctl restart nomicd`",
            (true, false) => "run `systemctl enable --now nomicd`",
            (false, true) => "restart `nomicd run`",
            (false, false) => "start `nomicd run`",
        };
        output::remark(format_args!(
            "{} is written. Private commands go to {}. Now {invite}{start}.",
            path.display(),
            config.address
        ));
        Ok(())
    }

    fn check_only_trying(&self) -> Result<()> {
        let is_plain = self.server == Server::default() && self.fora == Fora::default();
        if !is_plain || self.officer.is_some() || self.commands.is_some() {
            bail!(
                "the game is connected already; give --mailbox too to set it up afresh, or edit {}",
                config::FILE
            );
        }
        Ok(())
    }

    fn answers(&mut self, folder: &Path) -> Result<Answers> {
        let mailbox = self
            .mailbox
            .take()
            .map_or_else(|| ask("The address of the game's mailbox:", "--mailbox", address), Ok)?;
        let login = self.server.login(&mailbox, folder)?;
        let officer =
            self.officer.take().map_or_else(|| ask("Your own address:", "--officer", address), Ok)?;
        self.fora.complete()?;
        if self.fora.relay && lower(&mailbox) == lower(&officer) {
            bail!(
                "all mail to a relay goes to every member, so it cannot be your own mailbox; give the game one of its own"
            );
        }
        Ok(Answers { mailbox, officer, login })
    }

    /// Fills in all but `[trust]`.
    fn connect(&self, Answers { mailbox, officer, login }: &Answers, file: &mut File) {
        let (sender, officer) = (lower(mailbox), lower(officer));
        let commands = match &self.commands {
            Some(commands) => lower(commands),
            None if self.fora.relay || sender == officer => sender.replacen('@', "+nomicd@", 1),
            None => sender.clone(),
        };
        file.keys.remove("from");
        file.keys.remove("trust");
        if commands != sender {
            file.set("from", sender.as_str());
        }
        file.set("address", commands);
        file.set("officer", officer);
        file.set("inbox", login.inbox.clone());
        file.set("outbox", login.outbox.clone());
        self.fora.write(file, &sender);
    }

    fn trust(&self, config: &Config, test_message: Option<Vec<u8>>) -> Result<Table> {
        let keys = match (&self.trust, test_message) {
            (Trust { unauthenticated: true, .. }, _) => return Ok(table([("unauthenticated", true.into())])),
            (Trust { authserv_id: Some(server), .. }, _) => table([("authserv_id", server.as_str().into())]),
            (_, Some(raw)) => {
                trial::verdict(&mail::open_headers(&raw, &[]).map_err(anyhow::Error::msg)?, config)?
            }
            _ => daemon::block_on(trial::by_mail(config, Duration::from_secs(self.wait)))?,
        };
        let server = keys.get("host").or(keys.get("authserv_id")).and_then(Value::as_str).unwrap_or_default();
        output::remark(format_args!("Mail will count if {server} proves its sender."));
        Ok(keys)
    }
}

async fn probe(config: &Config) -> Result<()> {
    output::remark(Incoming::new(config, time::wall_clock()).probe().await?);
    output::remark(Courier::new(config).probe(&config.officer).await?);
    Ok(())
}
