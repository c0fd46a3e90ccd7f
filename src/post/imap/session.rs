//! One IMAP connection, to a server of IMAP4rev1 (RFC 3501) or IMAP4rev2 (RFC 9051).

use super::response::Response;
use crate::config::{Imap, Login};
use crate::post::net::{self, CLOSED, Wire};
use crate::post::secret::Secret;
use anyhow::{Context, Result, anyhow, bail, ensure};
use std::path::Path;
use std::time::Duration;
use tokio::time::Instant;

pub struct Session {
    wire: Wire,
    /// Numbers the commands. The last one's is its tag.
    commands: u64,
    pub can_idle: bool,
    /// Folders' names are UTF-8, and not modified UTF-7.
    pub is_unicode: bool,
    /// The server has announced mail since this was last cleared.
    pub stirred: bool,
}

/// A command's NO or BAD. The connection is still good.
#[derive(Debug)]
pub struct Refused(String);

impl std::fmt::Display for Refused {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "the server said {:?}", self.0)
    }
}

impl std::error::Error for Refused {}

struct Capabilities(Vec<String>);

impl Capabilities {
    fn has(&self, name: &str) -> bool {
        self.0.iter().any(|offered| offered.eq_ignore_ascii_case(name))
    }
}

impl Session {
    pub async fn open(imap: &Imap, folder: &Path) -> Result<Self> {
        let server = &imap.server;
        let secret = Secret::read(&imap.login.secret, folder, server.timeout).await?;
        let wire = Wire::connect(server, folder).await?;
        let mut session = Self { wire, commands: 0, can_idle: false, is_unicode: false, stirred: false };
        session.greeting().await.map_err(|error| net::no_greeting(server, "imap", &error))?;
        if server.starttls {
            let agreed = session.ask("STARTTLS", |_| ()).await;
            agreed.context("the server offers no STARTTLS, and nomicd sends no password in the clear")?;
            session.wire = session.wire.secure(server, folder).await?;
        }
        session.log_in(&imap.login, &secret).await?;
        let offers = session.capabilities().await?;
        session.can_idle = imap.idle && (offers.has("IDLE") || offers.has("IMAP4rev2"));
        // A server of both revisions keeps to the first until it is told otherwise (RFC 9051 appendix A).
        session.is_unicode = offers.has("IMAP4rev2") && !offers.has("IMAP4rev1");
        // RFC 6855 6.
        if offers.has("UTF8=ONLY") {
            session.ask("ENABLE UTF8=ACCEPT", |_| ()).await?;
            session.is_unicode = true;
        }
        Ok(session)
    }

    async fn greeting(&mut self) -> Result<()> {
        match Response::read(&mut self.wire).await? {
            Response::Status { status, .. } if status == "OK" => Ok(()),
            Response::Status { text, .. } => bail!(Refused(text)),
            _ => bail!("the server's answer is not IMAP"),
        }
    }

    async fn capabilities(&mut self) -> Result<Capabilities> {
        let mut names = Vec::new();
        self.ask("CAPABILITY", |response| {
            names.extend(response.named("CAPABILITY").into_iter().flatten().map(|name| name.text().into()));
        })
        .await?;
        Ok(Capabilities(names))
    }

    async fn log_in(&mut self, login: &Login, secret: &Secret) -> Result<()> {
        let (user, password) = (&login.user, secret.reveal());
        // LOGIN carries only ASCII (RFC 3501 4.3).
        let fits_login = user.chars().chain(password.chars()).all(|c| c.is_ascii() && !c.is_control());
        let outcome = if login.oauth2 {
            self.authenticate("XOAUTH2", secret.xoauth2(user)).await
        } else if fits_login && !self.capabilities().await?.has("LOGINDISABLED") {
            self.ask(&format!("LOGIN {} {}", quoted(user), quoted(password)), |_| ()).await
        } else {
            self.authenticate("PLAIN", secret.plain(user)).await
        };
        outcome.map_err(|error| match error.downcast_ref() {
            Some(Refused(said)) => anyhow!(
                "the server refused the login of {user} ({}); check `user` and the password under [inbox]",
                secret.redact(said)
            ),
            None => anyhow!("{} during the login", secret.redact(&error.to_string())),
        })
    }

    /// Answers the first challenge. A second one is an error report, which wants an empty line.
    async fn authenticate(&mut self, mechanism: &str, answer: String) -> Result<()> {
        self.begin(&format!("AUTHENTICATE {mechanism}")).await?;
        let mut answers = [answer, String::new()].into_iter();
        while let Some(response) = self.next().await? {
            if let Response::GoOn = response {
                self.wire.send_line(&answers.next().context("the server kept asking for more")?).await?;
            }
        }
        Ok(())
    }

    /// Runs a command and shows `each` its responses. It succeeds only on the server's OK.
    pub async fn ask(&mut self, command: &str, mut each: impl FnMut(&Response)) -> Result<()> {
        self.begin(command).await?;
        while let Some(response) = self.next().await? {
            each(&response);
        }
        Ok(())
    }

    async fn begin(&mut self, command: &str) -> Result<()> {
        ensure!(!command.contains(['\r', '\n']), "a name holds a line break; correct it under [inbox]");
        self.commands += 1;
        self.wire.send_line(&format!("A{} {command}", self.commands)).await
    }

    /// The next response, or nothing once the command has succeeded.
    async fn next(&mut self) -> Result<Option<Response>> {
        let response = Response::read(&mut self.wire).await?;
        self.stirred |= response.numbered("EXISTS").is_some();
        match response {
            Response::Status { status, text, .. } if status == "BYE" => bail!("{CLOSED}: {text}"),
            Response::Status { tag, status, text } if tag != "*" => {
                ensure!(status == "OK" && tag == format!("A{}", self.commands), Refused(text));
                Ok(None)
            }
            response => Ok(Some(response)),
        }
    }

    /// RFC 2177. Returns on new mail, or after `longest`, whatever keepalives the server sends.
    pub async fn idle(&mut self, longest: Duration) -> Result<()> {
        let deadline = Instant::now() + longest;
        self.begin("IDLE").await?;
        let unwilling = || Refused("OK, without idling".into());
        while !matches!(self.next().await?.ok_or_else(unwilling)?, Response::GoOn) {}
        while !self.stirred && self.wire.speaks_before(deadline).await? {
            self.next().await?.context("the server ended IDLE unasked")?;
        }
        self.wire.send_line("DONE").await?;
        while self.next().await?.is_some() {}
        Ok(())
    }
}

pub fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
