//! The `[trust]` table: how the daemon knows who is speaking.
//! docs/officers/trust.md says why each host can be believed.

use crate::mail::Verifier;
use serde::Deserialize;

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Keys")]
pub enum Trust {
    /// The officer has not said. A Maildir is believed, and IMAP is refused.
    #[default]
    Unstated,
    Unauthenticated,
    /// The server whose `Authentication-Results` are believed, under the name that the officer gave it.
    Server(String, Verifier),
}

/// A well-known mail host, and how it writes its verdicts.
pub struct Host {
    pub name: &'static str,
    signs_as: &'static [&'static str],
    first_check: Option<&'static str>,
    last_check: Option<&'static str>,
}

pub const HOSTS: [Host; 5] = [
    Host { name: "gmail", signs_as: &["mx.google.com"], first_check: None, last_check: None },
    Host {
        name: "fastmail",
        signs_as: &["*.messagingengine.com"],
        first_check: None,
        last_check: Some("spf"),
    },
    Host { name: "icloud", signs_as: &["*.icloud.com"], first_check: None, last_check: Some("spf") },
    Host { name: "outlook", signs_as: &["", "mx.microsoft.com"], first_check: Some("spf"), last_check: None },
    Host { name: "yahoo", signs_as: &["*.yahoo.com"], first_check: None, last_check: None },
];

impl Host {
    pub fn verifier(&self) -> Verifier {
        Verifier {
            names: self.signs_as.iter().map(|name| name.to_string()).collect(),
            first_check: self.first_check.map(String::from),
            last_check: self.last_check.map(String::from),
        }
    }
}

impl Trust {
    pub fn verifier(&self) -> Option<&Verifier> {
        if let Self::Server(_, verifier) = self { Some(verifier) } else { None }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    host: Option<String>,
    authserv_id: Option<String>,
    last_check: Option<String>,
    #[serde(default)]
    unauthenticated: bool,
}

impl TryFrom<Keys> for Trust {
    type Error = String;

    fn try_from(keys: Keys) -> Result<Self, String> {
        let lower = |text: Option<String>| text.map(|text| text.to_lowercase());
        let last_check = lower(keys.last_check);
        if last_check
            .as_deref()
            .is_some_and(|last| keys.authserv_id.is_none() || !["spf", "dkim", "dmarc"].contains(&last))
        {
            return Err("`last_check` goes with `authserv_id`, and is \"spf\", \"dkim\" or \"dmarc\"".into());
        }
        match (lower(keys.host), lower(keys.authserv_id), keys.unauthenticated) {
            (None, None, false) => Ok(Self::Unstated),
            (None, None, true) => Ok(Self::Unauthenticated),
            (Some(name), None, false) => match HOSTS.iter().find(|host| host.name == name) {
                Some(host) => Ok(Self::Server(name, host.verifier())),
                None => Err(format!("`host` is one of {}; for another, give `authserv_id`", HOSTS.map(|host| host.name).join(", "))),
            },
            (None, Some(id), false) if id.is_empty() || id.contains([' ', ';']) => Err(
                "`authserv_id` is the first word of your server's Authentication-Results header, such as \"mail.example.org\"".into(),
            ),
            (None, Some(id), false) => Ok(Self::Server(id.clone(), Verifier { names: vec![id], first_check: None, last_check })),
            _ => Err("`host`, `authserv_id` and `unauthenticated` contradict each other; keep one".into()),
        }
    }
}
