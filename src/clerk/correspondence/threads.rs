//! Finds the daemon's own mail behind a copy or a reply.
//! A mail has two secrets: its Message-ID, which any reply carries, and in a request a token, which only a quotation does.

use crate::clerk::arrival::Arrival;
use crate::mail::Letter;
use crate::post::reference;
use crate::post::reference::referred;
use crate::store::outbox::{self, Outgoing};
use anyhow::Result;

/// Of the ids and tokens in one message.
const MOST_SECRETS: usize = 200;

owner!(Threads { config, store });

impl Threads<'_> {
    /// The mail of which this is a copy.
    pub fn original_of(&self, letter: &Letter) -> Result<Option<Outgoing>> {
        // A reply's nearest parent is a Message-ID, so a stand-in comes first only in the mail itself.
        let stand_in = letter.parents.first().filter(|id| referred(id).is_some() && !letter.wants_replies);
        self.first_own(letter.message_id.iter().chain(stand_in))
    }

    /// The mail to which this is a direct reply.
    pub fn answered_by(&self, letter: &Letter) -> Result<Option<Outgoing>> {
        let stand_in = letter.parents.get(1).filter(|id| referred(id).is_some());
        match self.first_own(letter.parents.first().into_iter().chain(stand_in))? {
            None => Ok(self.requests_quoted(letter)?.into_iter().next()),
            found => Ok(found),
        }
    }

    /// The requests whose tokens a message has, of those still secret.
    pub fn requests_quoted(&self, letter: &Letter) -> Result<Vec<Outgoing>> {
        tokens_in(letter).filter_map(|token| outbox::with_token(self.store, token).transpose()).collect()
    }

    pub fn first_own<'a>(&self, ids: impl IntoIterator<Item = &'a String>) -> Result<Option<Outgoing>> {
        ids.into_iter().find_map(|id| outbox::find(self.store, id).transpose()).transpose()
    }

    /// A reply on a list, or with anyone else in Cc, gives away the ids of its thread and any token that it quotes.
    pub fn secrets_shown_by(&self, letter: &Letter) -> Result<Vec<String>> {
        let author = letter.author.as_ref().map_or("", |author| &author.address);
        let is_third_party = |to: &String| {
            self.config.is_forum(to)
                || ![author, &self.config.address, self.config.sender()].contains(&to.as_str())
        };
        if letter.list_id.is_none() && !letter.addressees.iter().any(is_third_party)
            || self.original_of(letter)?.is_some()
        {
            return Ok(Vec::new());
        }
        Ok(letter
            .parents
            .iter()
            .take(MOST_SECRETS)
            .cloned()
            .chain(tokens_in(letter).map(String::from))
            .collect())
    }

    /// Whether a reply shows that its sender has read `request`.
    pub fn has_secret_of(&self, request: &Outgoing, reply: &Letter) -> Result<bool> {
        Ok(!request.exposed || self.requests_quoted(reply)?.iter().any(|quoted| quoted.id == request.id))
    }

    /// Whether a reply to `request` can be believed. Without a secret, only the mail host's word will do.
    pub fn can_settle(&self, request: &Outgoing, Arrival { letter, mail, .. }: &Arrival) -> Result<bool> {
        Ok(mail.proven && self.config.trust.verifier().is_some() || self.has_secret_of(request, letter)?)
    }
}

fn tokens_in(letter: &Letter) -> impl Iterator<Item = &str> {
    let lines = letter.body.lines.iter().map(|line| &line.text).chain([&letter.subject]);
    let words = lines.flat_map(|line| line.split(|c: char| !c.is_ascii_hexdigit()));
    words.filter(|word| word.len() == reference::TOKEN_LENGTH).take(MOST_SECRETS)
}
