//! The mailbox's servers, and how to log in to them.

use super::asking::{ask, ask_secret};
use super::hosts::{self, Host};
use super::{read, table};
use crate::cli::{machine, output};
use anyhow::{Context, Result};
use lettre::Address;
use std::path::{Path, PathBuf};
use toml::Table;

const SECRET_FILE: &str = "mail.secret";
const CA_FILE: &str = "mail-ca.pem";

/// Names in the game's folder, with their contents.
type Files = Vec<(&'static str, Vec<u8>)>;

pub struct Login {
    pub inbox: Table,
    pub outbox: Table,
    /// Those that the tables name, and that have yet to be written.
    pub files: Files,
}

#[derive(Default, PartialEq, clap::Args)]
#[command(next_help_heading = "Servers")]
pub struct Server {
    /// [default: by the mailbox's domain]
    #[arg(long, value_parser = hosts::names(), ignore_case = true)]
    host: Option<String>,
    /// imaps://HOST:PORT, or imap:// for STARTTLS
    #[arg(long, value_name = "URL")]
    imap: Option<String>,
    /// smtps://HOST:PORT, or smtp:// for STARTTLS
    #[arg(long, value_name = "URL")]
    smtp: Option<String>,
    /// [default: the mailbox's address]
    #[arg(long, value_name = "NAME")]
    user: Option<String>,
    #[arg(long, value_name = "FILE", conflicts_with = "password_command")]
    password_file: Option<PathBuf>,
    /// A command that prints the password
    #[arg(long, value_name = "COMMAND")]
    password_command: Option<String>,
    /// The password is an OAuth2 token
    #[arg(long)]
    oauth2: bool,
    /// The authority behind a server's own certificate
    #[arg(long, value_name = "FILE")]
    ca_file: Option<PathBuf>,
}

impl Server {
    fn host(&self, mailbox: &Address) -> Result<Option<&'static Host>> {
        let named = self.host.as_deref().and_then(hosts::called);
        if named.is_some() || self.imap.is_some() && self.smtp.is_some() {
            return Ok(named);
        }
        let guessed = hosts::of_domain(mailbox.domain());
        if guessed.is_some() || self.imap.is_some() || self.smtp.is_some() {
            return Ok(guessed);
        }
        let question = format!("Who hosts it ({}, or other)?", hosts::names().join(", "));
        ask(&question, "--host, or --imap and --smtp", |name| match hosts::called(name) {
            None if !name.eq_ignore_ascii_case("other") => Err(format!("{name:?} is none of those")),
            host => Ok(host),
        })
    }

    pub fn login(&self, mailbox: &Address, folder: &Path) -> Result<Login> {
        let host = self.host(mailbox)?;
        host.iter().for_each(|host| output::remark(format_args!("{} See {}", host.advice, host.page)));
        let url = |given: &Option<String>, preset: Option<&str>, protocol: &str| {
            let question =
                format!("Its {} server (a name, or {protocol}s://HOST:PORT):", protocol.to_uppercase());
            let known = given.as_deref().or(preset).map(String::from);
            let url = known.map_or_else(|| ask(&question, &format!("--{protocol}"), filled), Ok)?;
            // A bare name gets TLS from the first byte (RFC 8314), unless its port is one for STARTTLS.
            let tls = if url.ends_with(":587") || url.ends_with(":143") { "" } else { "s" };
            anyhow::Ok(if url.contains("://") { url } else { format!("{protocol}{tls}://{url}") })
        };
        let imap = url(&self.imap, host.map(|host| host.imap), "imap")?;
        let smtp = url(&self.smtp, host.map(|host| host.smtp), "smtp")?;
        let (oauth2, mut files) = (self.oauth2 || host.is_some_and(|host| host.oauth2), Files::new());
        let secret = match (&self.password_file, &self.password_command) {
            (Some(path), _) => ("password_file", from_game(path, folder, SECRET_FILE, &mut files)?),
            (_, Some(command)) => ("password_command", command.clone()),
            _ if oauth2 => {
                ("password_command", ask("A command that prints the token:", "--password-command", filled)?)
            }
            _ => {
                let typed = ask_secret("Its password:", "--password-file or --password-command")?;
                files.push((SECRET_FILE, format!("{typed}\n").into()));
                ("password_file", SECRET_FILE.into())
            }
        };
        let user = self.user.clone().unwrap_or_else(|| mailbox.to_string());
        let mut login = table([("user", user.into()), (secret.0, secret.1.into())]);
        login.extend(oauth2.then(|| ("oauth2".into(), true.into())));
        if let Some(path) = &self.ca_file {
            login.insert("ca_file".into(), from_game(path, folder, CA_FILE, &mut files)?.into());
        }
        let with =
            |key: &str, url: String| login.clone().into_iter().chain([(key.into(), url.into())]).collect();
        Ok(Login { inbox: with("imap", imap), outbox: with("smtp", smtp), files })
    }
}

fn filled(text: &str) -> Result<String, &'static str> {
    if text.is_empty() { Err("it is empty") } else { Ok(text.into()) }
}

/// A path as the game's configuration gives it: relative to the game's folder if it lies within.
/// A file that the systemd unit would hide from the daemon is to be copied in, as `copy`.
fn from_game(path: &Path, folder: &Path, copy: &'static str, files: &mut Files) -> Result<String> {
    let found = path.canonicalize().or_else(|error| folder.join(path).canonicalize().or(Err(error)));
    let found = found.with_context(|| format!("cannot find {}", path.display()))?;
    if machine::keeps(folder) && machine::hides(&found) {
        output::remark(format_args!("The daemon cannot see {}, so it gets a copy, {copy}.", found.display()));
        files.push((copy, read(&found)?));
        return Ok(copy.into());
    }
    let within = found.strip_prefix(folder.canonicalize()?).unwrap_or(&found);
    within.to_str().map(String::from).with_context(|| format!("the name of {} is not UTF-8", path.display()))
}
