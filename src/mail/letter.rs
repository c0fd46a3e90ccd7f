//! A message as the rest of the program sees it.

use super::author::Rewritten;
use chrono::{DateTime, Utc};

#[derive(Clone, Debug, Default)]
pub struct Letter {
    /// Without angle brackets.
    pub message_id: Option<String>,
    /// `In-Reply-To`, then `References` from the nearest to the oldest.
    pub parents: Vec<String>,
    /// The author, recovered from a list's rewriting where need be.
    pub author: Option<Mailbox>,
    /// Why `author` is only the likeliest of several. Such a message is held.
    pub author_doubt: Option<String>,
    /// Present if a list replaced `From`.
    pub rewritten: Option<Rewritten>,
    /// Addresses in `To`, `Cc`, `Delivered-To` and `X-Original-To`, in lower case.
    pub recipients: Vec<String>,
    /// Those in `To` and `Cc` alone.
    pub addressees: Vec<String>,
    pub subject: String,
    /// The lower-case part of `List-Id` that names the list.
    pub list_id: Option<String>,
    /// The `Received` stamps that have a valid time, topmost first.
    pub received: Vec<Stamp>,
    pub origin: Origin,
    /// False where the sender's headers ask for no automatic reply (RFC 3834).
    pub wants_replies: bool,
    /// The values of the last hop's `Authentication-Results` headers, unfolded, topmost first.
    pub authentication_results: Vec<String>,
    pub body: Body,
    /// Why the text may not be what other players saw. Its acts are held.
    pub body_doubt: Option<String>,
    pub attachments: Vec<Attachment>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Mailbox {
    pub name: Option<String>,
    /// In lower case.
    pub address: String,
}

#[derive(Clone, Debug)]
pub struct Stamp {
    /// The host after "by", in lower case.
    pub by: Option<String>,
    pub time: DateTime<Utc>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// A person, or a person's scheduled mail.
    #[default]
    Person,
    /// An out-of-office reply or a list's own notice.
    Automatic,
    Bounce {
        /// The recipients that were given up on.
        failed: Vec<String>,
        /// The ids by which the returned mail may be known, likeliest first.
        returned: Vec<String>,
        /// The mail is lost, but later mail may arrive, as with a full mailbox.
        may_mend: bool,
    },
}

#[derive(Clone, Debug)]
pub struct Attachment {
    pub name: String,
    pub content: Vec<u8>,
}

/// What players saw, normalised, without signature, list footer or attribution lines.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Body {
    pub lines: Vec<Line>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line {
    /// 0 for the sender's own words; 1 or more for quoted or forwarded text.
    pub depth: u8,
    /// Without quotation marks ("> "), with its indentation.
    pub text: String,
    /// The marks as written, so that a proposal can have its line back.
    pub marks: std::borrow::Cow<'static, str>,
}

impl Body {
    /// The sender's own words.
    pub fn fresh(&self) -> String {
        let own = self.lines.iter().filter(|line| line.depth == 0);
        own.map(|line| line.text.as_str()).collect::<Vec<_>>().join("\n")
    }
}
