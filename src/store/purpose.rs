//! What a mail of the daemon's is for. Its text is stored, and shown by `nomicd outbox --json`.

use anyhow::{Error, Result};
use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};
use serde::{Serialize, Serializer};
use std::fmt;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Purpose {
    /// It publishes the reports of these entries on the home nomic's forum.
    Report(Vec<i64>),
    /// The same reports, for a sister nomic or a subscriber.
    Copy(Vec<i64>),
    Announcement,
    /// For the acts of an entry.
    Receipt(i64),
    /// It asks the officer to rule on these acts.
    Held(Vec<String>),
    /// It asks the officer to approve the report of an entry.
    Approval(i64),
    /// Any other mail that the officer can answer with a ruling. What it is about is in JSON.
    Desk(String),
    Answer,
    /// An answer to mail that asked for nothing.
    Puzzled,
    Confirmation,
    Hint,
    Refusal,
    Notice,
    Invitation,
    /// A member's post, passed on by a relay.
    Post,
    Alert,
    /// It went to the officer, and not where its purpose says.
    #[strum(disabled)]
    Shadow(Box<Purpose>),
}

impl Purpose {
    /// Whether anyone may read it, so that a public export has it.
    pub fn is_public(&self) -> bool {
        matches!(self, Self::Report(_) | Self::Announcement)
    }

    /// The entries of the reports that it carries.
    pub fn reports(&self) -> &[i64] {
        if let Self::Report(entries) | Self::Copy(entries) = self { entries } else { &[] }
    }

    /// Whether the officer can answer it with a ruling.
    pub fn is_request(&self) -> bool {
        matches!(self, Self::Held(_) | Self::Approval(_) | Self::Desk(_))
    }

    fn parse(text: &str) -> Result<Self> {
        if let Some(meant) = text.strip_prefix("shadow ") {
            return Ok(Self::Shadow(Self::parse(meant)?.into()));
        }
        let (name, about) = text.split_once(':').unwrap_or((text, ""));
        let entries = || about.split(',').map(str::parse).collect::<Result<_, _>>();
        Ok(match Self::from_str(name)? {
            Self::Report(_) => Self::Report(entries()?),
            Self::Copy(_) => Self::Copy(entries()?),
            Self::Receipt(_) => Self::Receipt(about.parse()?),
            Self::Approval(_) => Self::Approval(about.parse()?),
            Self::Held(_) => Self::Held(about.lines().map(String::from).collect()),
            Self::Desk(_) => Self::Desk(about.into()),
            plain => plain,
        })
    }
}

impl fmt::Display for Purpose {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let about = match self {
            Self::Shadow(meant) => return write!(out, "shadow {meant}"),
            Self::Report(entries) | Self::Copy(entries) => {
                entries.iter().map(i64::to_string).collect::<Vec<_>>().join(",")
            }
            Self::Receipt(entry) | Self::Approval(entry) => entry.to_string(),
            Self::Held(acts) => acts.join("\n"),
            Self::Desk(matter) => matter.clone(),
            _ => return out.write_str(self.into()),
        };
        write!(out, "{}:{about}", <&str>::from(self))
    }
}

impl Serialize for Purpose {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

impl ToSql for Purpose {
    fn to_sql(&self, assign: Assign) -> rusqlite::Result<()> {
        self.to_string().to_sql(assign)
    }
}

impl FromSql for Purpose {
    fn column_result(value: ValueRef) -> FromSqlResult<Self> {
        Self::parse(value.as_str()?).map_err(|error: Error| FromSqlError::Other(error.into()))
    }
}

#[test]
fn each_shape_is_stored_as_format_1_stored_it() {
    for text in [
        "report:12,13",
        "copy:4",
        "receipt:7",
        "held:4.1\nluck/draw@2009-06-08T00:00:00Z",
        "notice",
        "shadow approval:9",
    ] {
        assert_eq!(Purpose::parse(text).unwrap().to_string(), text);
    }
    assert!(
        Purpose::parse("report:12").unwrap().is_public()
            && !Purpose::parse("shadow report:12").unwrap().is_public()
    );
}
