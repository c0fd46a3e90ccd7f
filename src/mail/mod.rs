//! Turns the bytes of a message into a `Letter`. The fuzz target includes this module by path, so it
//! uses nothing else in the crate.

mod alternatives;
mod archive;
mod authentication;
mod author;
pub mod charset;
mod headers;
mod html;
mod letter;
mod lists;
mod mime;
mod origin;
#[cfg(test)]
mod tests;
mod text;
mod time;
mod transfer;

pub use archive::*;
pub use authentication::{Results, Verifier};
pub use headers::normalised_line;
pub use letter::*;
pub use lists::is_within;
pub use text::normalised;

use headers::Headers;

/// The largest message that is read, in bytes.
pub const MAX_SIZE: usize = 25_000_000;

/// Reads a message, or says why it cannot be. `list_addresses` are the fora's, in lower case.
pub fn open(raw: &[u8], list_addresses: &[String]) -> Result<Letter, String> {
    open_unless(raw, list_addresses, |_| false)
}

/// As `open`, but leaves the body empty if its headers show that it `is_unwanted`.
pub fn open_unless(
    raw: &[u8],
    list_addresses: &[String],
    is_unwanted: impl Fn(&Letter) -> bool,
) -> Result<Letter, String> {
    if raw.len() > MAX_SIZE {
        let (size, limit) = (raw.len().div_ceil(1_000_000), MAX_SIZE / 1_000_000);
        return Err(format!("the message is {size} MB, and the limit is {limit} MB; send a shorter one"));
    }
    let (headers, body) = split_message(raw)?;
    if headers.all("From").nth(1).is_some() {
        return Err(author::SEVERAL_FROMS.into());
    }
    let mut letter = envelope(&headers, list_addresses);
    if is_unwanted(&letter) {
        return Ok(letter);
    }
    let wrapped_author =
        letter.author.as_ref().filter(|_| letter.rewritten.is_some()).map(|author| author.address.as_str());
    let content = mime::read(&headers, body, wrapped_author)?;
    if let Origin::Bounce { failed, returned, may_mend } = &mut letter.origin {
        match content.failed_recipients {
            Some(reported) => {
                *may_mend = !reported.is_empty() && reported.iter().all(|(_, may_mend)| *may_mend);
                failed.extend(reported.into_iter().map(|(address, _)| address));
            }
            None => failed.extend(origin::failed_in_prose(&content.text)),
        }
        failed.sort();
        failed.dedup();
        *returned = content.enclosed_ids.into_iter().chain(letter.parents.iter().take(2).cloned()).collect();
    }
    let shown = content.text.tidied();
    letter.body = Body { lines: shown.lines };
    letter.body_doubt = letter.body_doubt.or(shown.doubt.map(String::from));
    letter.attachments = content.attachments;
    Ok(letter)
}

/// As `open`, but only the headers: the body is left empty. Works on mail that is past a limit.
pub fn open_headers(raw: &[u8], list_addresses: &[String]) -> Result<Letter, String> {
    Ok(envelope(&split_message(raw)?.0, list_addresses))
}

/// Whether bytes begin with the headers of a message, as against a line of text such as "CoE: ...".
pub fn is_message(beginning: &[u8]) -> bool {
    let headers = Headers::of_message(beginning).0;
    let names = ["From", "Received", "Message-ID", "Return-Path", "Content-Type", "Subject"];
    names.iter().any(|name| headers.first(name).is_some())
}

impl Body {
    /// Reads plain text as the body of a message.
    pub fn from_text(text: &str) -> Self {
        Self { lines: text::Text::plain(text).tidied().lines }
    }
}

fn split_message(raw: &[u8]) -> Result<(Headers<'_>, &[u8]), String> {
    let (headers, body) = Headers::of_message(raw);
    if headers.is_empty() {
        return Err("this is not a mail message: it does not begin with headers such as From".into());
    }
    if headers.is_cut_short() {
        return Err(format!("the headers are longer than {} kB", headers::MAX_LENGTH / 1000));
    }
    Ok((headers, body))
}

/// What the headers say.
fn envelope(headers: &Headers, list_addresses: &[String]) -> Letter {
    let mut list_ids: Vec<String> = headers.all("List-Id").filter_map(list_id).collect();
    list_ids.dedup();
    let body_doubt = (list_ids.len() > 1).then(|| "its List-Id headers name more than one list".into());
    let list_id = list_ids.pop();
    let author = author::find(headers, &lists::Lists::of(headers, list_id.as_deref(), list_addresses));
    let sender = origin::local_part(headers);
    let subject = headers.words("Subject");
    let origin = origin::classify(headers, &sender, &subject, list_id.as_deref(), list_addresses);
    let mut parents = headers.ids("In-Reply-To");
    let references = headers.ids("References").into_iter().rev();
    let nearest = parents.first().cloned();
    parents.extend(references.filter(|id| Some(id) != nearest.as_ref()));
    let addresses = |names: [&str; 2]| -> Vec<String> {
        names.iter().flat_map(|name| headers.mailboxes(name)).map(|mailbox| mailbox.address).collect()
    };
    let addressees = addresses(["To", "Cc"]);
    Letter {
        message_id: headers.ids("Message-ID").into_iter().next(),
        parents,
        author: author.mailbox,
        author_doubt: author.doubt,
        rewritten: author.rewritten,
        recipients: addressees.iter().cloned().chain(addresses(["Delivered-To", "X-Original-To"])).collect(),
        addressees,
        subject,
        wants_replies: origin == Origin::Person && origin::wants_replies(headers, &sender, list_id.is_some()),
        list_id,
        received: time::stamps(headers).collect(),
        origin,
        authentication_results: headers.of_last_hop("Authentication-Results"),
        body_doubt,
        ..Letter::default()
    }
}

/// RFC 2919: the description may hold anything, so only the last angle brackets name the list.
fn list_id(value: &str) -> Option<String> {
    let value = headers::without_comments(value).unwrap_or_else(|| value.into());
    let id = match value.rsplit_once('<') {
        Some((_, rest)) => rest.split_once('>').filter(|(_, after)| !after.contains('"'))?.0,
        None => &value,
    };
    let id = id.trim();
    (!id.is_empty() && !id.contains(' ')).then(|| id.to_lowercase())
}
