//! `[site]`: where the web site is written, and where it is served.

use serde::{Deserialize, Deserializer, de::Error};
use std::path::PathBuf;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Site {
    /// The daemon keeps the site fresh here.
    pub folder: Option<PathBuf>,
    #[serde(deserialize_with = "url")]
    url: Option<String>,
}

impl Site {
    /// It ends in a slash.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }
}

fn url<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let url = String::deserialize(deserializer)?;
    let rest = url.strip_prefix("https://").or(url.strip_prefix("http://")).unwrap_or_default();
    if rest.trim_matches('/').is_empty() || rest.contains(|c: char| c.is_whitespace() || "?#".contains(c)) {
        return Err(D::Error::custom(format!(
            "{url:?} is not a site's address, such as \"https://example.org/agora/\""
        )));
    }
    Ok(Some(format!("{}/", url.trim_end_matches('/'))))
}

/// A forum's page on the web.
pub(super) fn link<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    let url = String::deserialize(deserializer)?;
    let bare =
        ["{hash}", "{id}", "{year}", "{month}"].iter().fold(url.clone(), |url, name| url.replace(name, ""));
    if !(url.starts_with("https://") || url.starts_with("http://")) || url.contains(char::is_whitespace) {
        Err(D::Error::custom(format!("{url:?} is not a web address; start it with https://")))
    } else if bare.contains(['{', '}']) {
        Err(D::Error::custom(format!(
            "{url:?} has braces other than {{hash}}, {{id}}, {{year}} and {{month}}"
        )))
    } else {
        Ok(Some(url))
    }
}
