//! Tells people from robots (RFC 3834), and reads delivery reports (RFC 3464).

use super::Origin;
use super::headers::Headers;
use super::text::Text;

/// How out-of-office replies without `Auto-Submitted` begin. A bare "Out of office" may be a resignation.
const ROBOT_SUBJECTS: [&str; 9] = [
    "automatic reply:",
    "auto-reply:",
    "autoreply:",
    "auto reply:",
    "out of office autoreply:",
    "automatische antwort:",
    "réponse automatique",
    "respuesta automática:",
    "autosvar:",
];
const LIST_ROBOTS: [&str; 4] = ["-admin", "-bounces", "-request", "-owner"];

/// `sender` is the `local_part`.
pub fn classify(
    headers: &Headers,
    sender: &str,
    subject: &str,
    list_id: Option<&str>,
    list_addresses: &[String],
) -> Origin {
    let is_multipart = headers.keyword("Content-Type").is_some_and(|kind| !kind.starts_with("text/"));
    let report = is_multipart.then(|| headers.typed("Content-Type")).flatten();
    let report = report.filter(|kind| kind.subtype() == Some("report"));
    let undelivered = report.as_ref().is_some_and(|kind| {
        kind.attribute("report-type").is_none_or(|kind| kind.to_lowercase().contains("delivery-status"))
    });
    // Exim and Gmail name the failed recipients in a header.
    let failed: Vec<_> = headers.mailboxes("X-Failed-Recipients").into_iter().map(|to| to.address).collect();
    if undelivered || sender == "mailer-daemon" || !failed.is_empty() {
        Origin::Bounce { failed, returned: Vec::new(), may_mend: false }
    } else if report.is_some()
        || is_automatic_reply(headers, subject)
        || is_notice(headers, sender, list_id, list_addresses)
    {
        Origin::Automatic
    } else if headers.first("Return-Path").is_some_and(|path| path.replace(' ', "") == "<>") {
        Origin::Bounce { failed, returned: Vec::new(), may_mend: false }
    } else {
        Origin::Person
    }
}

/// Whether a person's message may be answered. Lists mark every post as bulk, so that says nothing there.
pub fn wants_replies(headers: &Headers, sender: &str, from_list: bool) -> bool {
    let suppressed = headers.first("X-Auto-Response-Suppress").is_some_and(|value| {
        value.split(',').any(|word| ["all", "autoreply"].contains(&word.trim().to_lowercase().as_str()))
    });
    let bulk = match headers.keyword("Precedence").as_deref() {
        Some("junk") => true,
        Some("bulk" | "list") => !from_list,
        _ => false,
    };
    let unread = ["noreply", "donotreply"].contains(&sender.replace(['-', '_', '.'], "").as_str())
        || sender.starts_with("owner-")
        || sender.ends_with("-request")
        || sender.ends_with("-bounces");
    !suppressed && !bulk && !unread && headers.keyword("Auto-Submitted").is_none_or(|word| word == "no")
}

/// The recipients that the body of a `message/delivery-status` part gives up on, each with whether its trouble may pass.
pub fn failed_recipients(mut status: &[u8]) -> Vec<(String, bool)> {
    let mut failed = Vec::new();
    while !status.is_empty() {
        let (group, rest) = Headers::of_part(status);
        status = if rest.len() < status.len() { rest } else { super::headers::split_line(rest).1 };
        // RFC 3464 2.3.3: "failed" is final even with a 4.x.x status, as when mail expires in a queue.
        let is_final = match group.keyword("Action") {
            Some(action) => action == "failed",
            None => group.keyword("Status").is_some_and(|code| code.starts_with("5.")),
        };
        let may_mend = group.keyword("Status").is_some_and(|code| code.starts_with("4."));
        let recipients =
            ["Original-Recipient", "Final-Recipient"].iter().filter_map(|name| group.first(name));
        for recipient in recipients.filter(|_| is_final) {
            let address = recipient.rsplit(';').next().unwrap_or_default();
            failed.push((address.trim_matches([' ', '<', '>']).to_lowercase(), may_mend));
        }
    }
    failed
}

/// qmail and Yahoo send no delivery report, but begin a line with each failed address: "<ada@example.org>:".
pub fn failed_in_prose(text: &Text) -> Vec<String> {
    let addresses =
        text.lines.iter().filter_map(|line| Some(line.text.strip_prefix('<')?.split_once(">:")?.0));
    addresses.filter(|address| address.contains('@')).map(str::to_lowercase).collect()
}

fn is_automatic_reply(headers: &Headers, subject: &str) -> bool {
    let marked = match headers.keyword("Auto-Submitted").as_deref() {
        None | Some("no") => false,
        // A player's scheduled move says this too, but answers nothing. Exchange's away notices do.
        Some("auto-generated") => headers.first("In-Reply-To").is_some(),
        Some(_) => true,
    };
    let subject = subject.to_lowercase();
    let untagged = untagged(&subject);
    marked
        || ["X-Autoreply", "X-Autorespond"]
            .iter()
            .any(|name| headers.keyword(name).is_some_and(|word| word != "no"))
        || ["Precedence", "X-Precedence"]
            .iter()
            .any(|name| headers.keyword(name).as_deref() == Some("auto_reply"))
        || ROBOT_SUBJECTS.iter().any(|start| subject.starts_with(start) || untagged.starts_with(start))
}

/// A subject without a list's tag, which is "[name] " or "BUS: ". A person's "Re: " is no tag.
fn untagged(subject: &str) -> &str {
    match subject.split_once(' ') {
        Some((tag, rest))
            if tag.ends_with(']') || (tag.len() == 4 && tag.ends_with(':') && tag != "fwd:") =>
        {
            rest
        }
        _ => subject,
    }
}

/// A list's own notices and digests carry `List-Id` like posts.
fn is_notice(headers: &Headers, sender: &str, list_id: Option<&str>, list_addresses: &[String]) -> bool {
    let is_list = |name: &str| {
        let begins =
            |whole: &str, next: char| whole.strip_prefix(name).is_some_and(|rest| rest.starts_with(next));
        list_id.is_some_and(|id| begins(id, '.')) || list_addresses.iter().any(|address| begins(address, '@'))
    };
    headers.keyword("X-List-Administrivia").as_deref() == Some("yes")
        || LIST_ROBOTS.iter().filter_map(|suffix| sender.strip_suffix(suffix)).any(is_list)
}

/// Mail servers often write `From: MAILER-DAEMON` with no domain, which is no mailbox.
pub fn local_part(headers: &Headers) -> String {
    let address = match headers.mailboxes("From").into_iter().next() {
        Some(mailbox) => mailbox.address,
        None => headers.keyword("From").unwrap_or_default(),
    };
    address.split(['@', '+']).next().unwrap_or_default().into()
}
