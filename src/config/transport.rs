//! The `[inbox]` and `[outbox]` tables.

use serde::Deserialize;
use std::fmt;
use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Keys")]
pub enum Inbox {
    Maildir(PathBuf),
    Imap(Imap),
}

#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "Keys")]
pub enum Outbox {
    Maildir(PathBuf),
    Smtp(Smtp),
}

#[derive(Clone, Debug)]
pub struct Imap {
    pub server: Server,
    pub login: Login,
    /// With none named: INBOX, and the folders that the server marks as spam or, if it is the officer's, as sent.
    pub folders: Vec<String>,
    pub poll: Duration,
    pub idle: bool,
}

#[derive(Clone, Debug)]
pub struct Smtp {
    pub server: Server,
    pub login: Option<Login>,
    pub per_hour: NonZeroU32,
    /// The wait for a reply while mail is being sent.
    pub reply_timeout: Duration,
}

#[derive(Clone, Debug)]
pub struct Server {
    pub host: String,
    pub port: u16,
    /// False where TLS starts with the first byte.
    pub starttls: bool,
    pub ca_file: Option<PathBuf>,
    /// The longest silence.
    pub timeout: Duration,
}

#[derive(Clone, Debug)]
pub struct Login {
    pub user: String,
    pub secret: SecretSource,
    /// The secret is an OAuth2 access token.
    pub oauth2: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SecretSource {
    File(PathBuf),
    Command(String),
    /// The name of a systemd credential.
    Credential(String),
}

impl Default for Inbox {
    fn default() -> Self {
        Self::Maildir("inbox".into())
    }
}

impl Default for Outbox {
    fn default() -> Self {
        Self::Maildir("outbox".into())
    }
}

impl fmt::Display for Server {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.host, self.port)
    }
}

/// Both tables as they are written.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    maildir: Option<PathBuf>,
    imap: Option<String>,
    smtp: Option<String>,
    user: Option<String>,
    /// Known only so that it is refused without quoting its line.
    password: Option<serde::de::IgnoredAny>,
    password_file: Option<PathBuf>,
    password_command: Option<String>,
    password_credential: Option<String>,
    #[serde(default)]
    oauth2: bool,
    ca_file: Option<PathBuf>,
    timeout_seconds: Option<NonZeroU32>,
    folders: Option<Vec<String>>,
    poll_seconds: Option<NonZeroU32>,
    idle: Option<bool>,
    per_hour: Option<NonZeroU32>,
}

const SECRET_KEYS: &str = "`password_file`, `password_command` or `password_credential`";

impl TryFrom<Keys> for Inbox {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, String> {
        if keys.smtp.is_some() || keys.per_hour.is_some() {
            return Err("`smtp` and `per_hour` belong under [outbox]".into());
        }
        match (&keys.maildir, &keys.imap) {
            (Some(path), None) => Ok(Self::Maildir(path.clone())),
            (None, Some(url)) => Ok(Self::Imap(Imap {
                server: keys.server(url, "imap", 143, 993)?,
                login: keys.login()?.ok_or(format!("`imap` needs `user`, and {SECRET_KEYS}"))?,
                poll: seconds(keys.poll_seconds, 60),
                idle: keys.idle.unwrap_or(true),
                folders: keys.folders.unwrap_or_default(),
            })),
            _ => Err("[inbox] needs either `maildir` or `imap`; keep exactly one".into()),
        }
    }
}

impl TryFrom<Keys> for Outbox {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, String> {
        if keys.imap.is_some() || keys.folders.is_some() || keys.poll_seconds.is_some() || keys.idle.is_some()
        {
            return Err("`imap`, `folders`, `poll_seconds` and `idle` belong under [inbox]".into());
        }
        match (&keys.maildir, &keys.smtp) {
            (Some(path), None) => Ok(Self::Maildir(path.clone())),
            (None, Some(url)) => Ok(Self::Smtp(Smtp {
                server: keys.server(url, "smtp", 587, 465)?,
                login: keys.login()?,
                per_hour: keys.per_hour.unwrap_or(const { NonZeroU32::new(1200).unwrap() }),
                // The longest that RFC 5321 4.5.3.2 asks for before the final dot.
                reply_timeout: seconds(keys.timeout_seconds, 300),
            })),
            _ => Err("[outbox] needs either `maildir` or `smtp`; keep exactly one".into()),
        }
    }
}

impl Keys {
    fn server(&self, url: &str, protocol: &str, starttls_port: u16, tls_port: u16) -> Result<Server, String> {
        // The URL is not quoted, since a mistaken one may hold a password.
        let misshapen = || {
            format!(
                "write `{protocol}` as \"{protocol}s://HOST:PORT\" for TLS, or \"{protocol}://HOST:PORT\" \
                 for STARTTLS; the port may be left out"
            )
        };
        let (starttls, rest) = match url.split_once("://") {
            Some((scheme, rest)) if scheme == protocol => (true, rest),
            Some((scheme, rest)) if scheme.strip_suffix('s') == Some(protocol) => (false, rest),
            _ => return Err(misshapen()),
        };
        let rest = rest.trim_end_matches('/');
        let (host, port) = match rest.rsplit_once(':').filter(|_| !rest.ends_with(']')) {
            Some((host, port)) => (host, port.parse().map_err(|_| misshapen())?),
            None => (rest, if starttls { starttls_port } else { tls_port }),
        };
        if host.is_empty() || host.contains(['@', '/', ' ']) || port == 0 {
            return Err(misshapen());
        }
        Ok(Server {
            host: host.trim_matches(['[', ']']).into(),
            port,
            starttls,
            ca_file: self.ca_file.clone(),
            timeout: seconds(self.timeout_seconds, 60),
        })
    }

    fn login(&self) -> Result<Option<Login>, String> {
        if self.password.is_some() {
            return Err(format!("a password does not belong in this file; use {SECRET_KEYS}"));
        }
        let sources = [
            self.password_file.clone().map(SecretSource::File),
            self.password_command.clone().map(SecretSource::Command),
            self.password_credential.clone().map(SecretSource::Credential),
        ];
        let mut sources = sources.into_iter().flatten();
        match (self.user.clone(), sources.next(), sources.next()) {
            (None, None, _) => Ok(None),
            (Some(user), Some(secret), None) => Ok(Some(Login { user, secret, oauth2: self.oauth2 })),
            (None, Some(_), _) => Err("a password needs its `user`".into()),
            _ => Err(format!("`user` needs exactly one of {SECRET_KEYS}")),
        }
    }
}

fn seconds(given: Option<NonZeroU32>, default: u32) -> Duration {
    Duration::from_secs(given.map_or(default, NonZeroU32::get).into())
}
