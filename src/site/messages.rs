//! A page for each public message that had an act.

use super::entries::{Focus, with_entries};
use super::index::Changed;
use super::markup::url_part;
use super::{Site, links};
use crate::game::Entry;
use crate::mail::{self, Letter};
use crate::store::{self, journal};
use crate::words::progress::Progress;
use crate::words::time::Time;
use anyhow::Result;
use serde_json::{Value, json};

impl Site<'_> {
    pub(super) fn write_messages(&self, changed: &Changed) -> Result<()> {
        let progress = Progress::new("Writing messages", changed.messages.len());
        for number in &changed.messages {
            progress.step();
            self.write_message(*number)?;
        }
        Ok(())
    }

    fn write_message(&self, number: i64) -> Result<()> {
        let (config, path, steps) =
            (self.books.config(), links::message(number), self.index.of_message(number)?);
        let journalled = journal::get(self.books.store(), number)?.filter(|_| !steps.is_empty());
        let Some(journal::Journalled { entry: Entry::Post(post), placed, .. }) = journalled else {
            return self.index.abandon(&path).map(drop);
        };
        let raw = store::mail::raw(self.books.store(), post.mail)?;
        let letter = mail::open(&raw, &config.list_addresses()).ok().filter(|_| !post.private);
        let by_id = |letter: &Letter| {
            config.fora.iter().find(|forum| letter.list_id.as_ref() == Some(&forum.list_id))
        };
        let forum = letter.as_ref().and_then(|letter| {
            by_id(letter)
                .or(config.relay_addressed(letter))
                .or(config.lists_addressed(letter).first().copied())
        });
        let sent = store::mail::get(self.books.store(), post.mail)?.time;
        let archive = forum.and_then(|forum| forum.archive.as_deref());
        let context = json!({
            "number": number, "subject": post.subject, "list": forum.map(|forum| &forum.address), "sent": sent,
            "counts": placed, "doubt": post.doubt.is_some(), "parts": letter.as_ref().map(parts),
            "attachments": letter.iter().flat_map(|letter| &letter.attachments).map(|file| &*file.name).collect::<Value>(),
            "sender": self.sender(&steps)?,
            "archive": archive.map(|pattern| in_archive(pattern, &post.message_id, sent)),
        });
        self.page(&path, "message", with_entries(context, self.entries(&steps, Focus::Brief)?))
    }

    /// The person that the game took for its author.
    fn sender(&self, steps: &[i64]) -> Result<Option<Value>> {
        let Some(first) = steps.first() else { return Ok(None) };
        let actor = store::steps::numbered(self.books.store(), *first)?.and_then(|step| step.actor);
        actor.map(|actor| self.as_of(*first).named(&actor)).transpose()
    }
}

/// The body in runs, each of the sender's own words or of quotation.
fn parts(letter: &Letter) -> Vec<Value> {
    let runs = letter.body.lines.chunk_by(|one, next| (one.depth == 0) == (next.depth == 0));
    let part = |run: &[mail::Line]| {
        let text =
            run.iter().map(|line| format!("{}{}", line.marks, line.text)).collect::<Vec<_>>().join("\n");
        let is_quoted = run.first().is_some_and(|line| line.depth > 0);
        (!text.trim().is_empty()).then(|| json!({ "text": text.trim_matches('\n'), "is_quoted": is_quoted }))
    };
    runs.filter_map(part).collect()
}

/// Fills in a forum's `archive`. `{hash}` is Mailman 3's Message-ID-Hash.
fn in_archive(pattern: &str, message_id: &str, sent: Time) -> String {
    let hash = ring::digest::digest(&ring::digest::SHA1_FOR_LEGACY_USE_ONLY, message_id.as_bytes());
    pattern
        .replace("{hash}", &data_encoding::BASE32.encode(hash.as_ref()))
        .replace("{year}", &sent.format("%Y").to_string())
        .replace("{month}", &sent.format("%B").to_string())
        .replace("{id}", &url_part(message_id))
}

#[test]
fn an_archives_address_is_filled_in() {
    let sent = crate::words::time::parse("2009-06-01 10:00").unwrap();
    assert_eq!(
        in_archive("https://example.org/{year}-{month}/{hash}?{id}", "a/b@example.org", sent),
        "https://example.org/2009-June/2NC4ZKNKMHM47I6DPFAUK72GBNBTMAJH?a%2Fb%40example.org"
    );
}
