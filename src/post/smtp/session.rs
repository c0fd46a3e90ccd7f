//! One SMTP connection. lettre's is not used, since its STARTTLS takes no TLS configuration of ours.

use crate::config::{Login, Smtp};
use crate::post::net::{self, Wire};
use crate::post::secret::Secret;
use anyhow::{Context, Result, anyhow, bail, ensure};
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use std::fmt;
use std::path::Path;
use std::time::Duration;

/// The server may have the message by now, so giving up sooner makes duplicates (RFC 5321 4.5.3.2.6).
const AFTER_FINAL_DOT: Duration = Duration::from_secs(600);
const LONGEST_LINE: usize = 16_384;
const MOST_LINES: usize = 200;

pub struct Session {
    wire: Wire,
    /// The lines of the answer to EHLO, as words in upper case.
    extensions: Vec<Vec<String>>,
}

/// As an error, it is one that the command did not ask for. The connection may still be good.
#[derive(Debug)]
pub struct Reply {
    pub code: u16,
    pub lines: Vec<String>,
}

impl fmt::Display for Reply {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{} {}", self.code, self.lines.join(" "))
    }
}

impl std::error::Error for Reply {}

impl Reply {
    /// Only the first digit of a code is binding (RFC 5321 4.2).
    fn of_class(self, class: u16) -> Result<Self> {
        if self.code / 100 == class { Ok(self) } else { Err(self.into()) }
    }
}

impl Session {
    pub async fn open(smtp: &Smtp, folder: &Path, from: &str, patience: Duration) -> Result<Self> {
        let server = &smtp.server;
        let mut session = Self { wire: Wire::connect(server, folder).await?, extensions: Vec::new() };
        session.wire.patience = patience;
        let greeting = session.reply().await.map_err(|error| net::no_greeting(server, "smtp", &error))?;
        greeting.of_class(2)?;
        session.introduce(from).await?;
        if server.starttls {
            ensure!(
                session.offers("STARTTLS"),
                "the server offers no STARTTLS; turn it on there, or use smtps://"
            );
            session.ask("STARTTLS").await.map_err(|error| anyhow!("the server refused STARTTLS: {error}"))?;
            session.wire = session.wire.secure(server, folder).await?;
            session.introduce(from).await?;
        }
        if let Some(login) = &smtp.login {
            session.log_in(login, &Secret::read(&login.secret, folder, server.timeout).await?).await?;
        }
        Ok(session)
    }

    async fn introduce(&mut self, from: &str) -> Result<()> {
        let domain = from.rsplit('@').next().filter(|domain| domain.is_ascii()).unwrap_or("[127.0.0.1]");
        let mut reply = self.exchange(&format!("EHLO {domain}")).await?;
        // A server that knows no extensions (RFC 5321 3.2).
        if matches!(reply.code, 500 | 502) {
            reply = self.exchange(&format!("HELO {domain}")).await?;
        }
        // Old servers write "AUTH=LOGIN".
        let words = |line: &String| line.split([' ', '=']).map(str::to_uppercase).collect();
        self.extensions = reply.of_class(2)?.lines.iter().skip(1).map(words).collect();
        Ok(())
    }

    /// The parameters of each line that offers an extension.
    fn offered(&self, extension: &str) -> impl Iterator<Item = &[String]> {
        let lines = self.extensions.iter().filter_map(|words| words.split_first());
        lines.filter(move |(name, _)| *name == extension).map(|(_, parameters)| parameters)
    }

    pub fn offers(&self, extension: &str) -> bool {
        self.offered(extension).next().is_some()
    }

    /// In bytes. Zero means no limit (RFC 1870 4).
    pub fn largest_message(&self) -> Option<usize> {
        self.offered("SIZE").flatten().next()?.parse().ok().filter(|most| *most > 0)
    }

    async fn log_in(&mut self, login: &Login, secret: &Secret) -> Result<()> {
        let offers = |mechanism: &str| self.offered("AUTH").flatten().any(|name| name == mechanism);
        let user = &login.user;
        let (command, answers) = match login.oauth2 {
            // A challenge is an error report, which wants an empty line.
            true if offers("XOAUTH2") => (format!("AUTH XOAUTH2 {}", secret.xoauth2(user)), vec![""]),
            false if offers("PLAIN") => (format!("AUTH PLAIN {}", secret.plain(user)), vec![]),
            false if offers("LOGIN") => ("AUTH LOGIN".into(), vec![user, secret.reveal()]),
            _ => bail!(
                "the server offers no login of this kind; check the port and `oauth2`, or leave `user` out of [outbox]"
            ),
        };
        let mut reply = self.exchange(&command).await?;
        for answer in answers {
            if reply.code == 334 {
                reply = self.exchange(&STANDARD.encode(answer)).await?;
            }
        }
        reply.of_class(2).map(drop).map_err(|reply| {
            let said = secret.redact(&reply.to_string());
            anyhow!("the login of {user} failed ({said}); check `user` and the password under [outbox]")
        })
    }

    /// Begins a message, and declares what its addresses and its text need.
    pub async fn name_sender(&mut self, from: &str, to: &str, raw: &[u8]) -> Result<()> {
        let mut command = format!("MAIL FROM:<{from}>");
        if !(from.is_ascii() && to.is_ascii()) && self.offers("SMTPUTF8") {
            command += " SMTPUTF8";
        }
        if !raw.is_ascii() && self.offers("8BITMIME") {
            command += " BODY=8BITMIME";
        }
        self.ask(&command).await
    }

    pub async fn name_recipient(&mut self, to: &str) -> Result<()> {
        self.ask(&format!("RCPT TO:<{to}>")).await
    }

    pub async fn transfer(&mut self, raw: &[u8]) -> Result<()> {
        self.exchange("DATA").await?.of_class(3)?;
        self.wire.send(&dotted(raw)).await?;
        let usual = self.wire.patience;
        self.wire.patience = usual.max(AFTER_FINAL_DOT);
        let verdict = self.reply().await;
        self.wire.patience = usual;
        verdict?.of_class(2).map(drop)
    }

    pub async fn ask(&mut self, command: &str) -> Result<()> {
        self.exchange(command).await?.of_class(2).map(drop)
    }

    async fn exchange(&mut self, command: &str) -> Result<Reply> {
        self.wire.send_line(command).await?;
        self.reply().await
    }

    async fn reply(&mut self) -> Result<Reply> {
        const NOT_SMTP: &str = "the server's answer is not SMTP";
        let mut lines = Vec::new();
        while lines.len() < MOST_LINES {
            let line = self.wire.line(LONGEST_LINE).await?;
            let line = String::from_utf8_lossy(&line).replace(char::is_control, " ");
            let (code, rest) = line.split_at_checked(3).context(NOT_SMTP)?;
            let code = code.parse().ok().context(NOT_SMTP)?;
            lines.push(rest.get(1..).unwrap_or_default().trim().to_owned());
            if !rest.starts_with('-') {
                return Ok(Reply { code, lines });
            }
        }
        bail!(NOT_SMTP)
    }
}

/// A message as DATA carries it (RFC 5321 4.5.2).
fn dotted(raw: &[u8]) -> Vec<u8> {
    let mut data = Vec::with_capacity(raw.len() + 8);
    for line in raw.split_inclusive(|byte| *byte == b'\n') {
        data.extend(line.first().filter(|first| **first == b'.'));
        data.extend_from_slice(line);
    }
    data.extend_from_slice(if raw.ends_with(b"\r\n") { b".\r\n" } else { b"\r\n.\r\n" });
    data
}

#[test]
fn only_the_last_line_is_a_lone_dot() {
    assert_eq!(dotted(b"a.\r\n.\r\n..b\r\n"), b"a.\r\n..\r\n...b\r\n.\r\n");
    assert_eq!(dotted(b"."), b"..\r\n.\r\n");
}
