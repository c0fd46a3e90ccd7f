//! What a refusal is about. Hosts report limits under any code, permanent ones too, so its words count as well.
//!
//! A limit that may be the account's or the recipient's is `Passing`, which neither drops mail nor holds up the rest.

use super::session::Reply;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    /// The account may send no more for now.
    SendingLimit,
    /// Something else that is true of every message.
    Server,
    /// This message may be taken later.
    Passing,
    Permanent,
}

/// Phrases between bars, as `searchable` writes them: a space is the edge of a word. Statuses are RFC 3463's.
type Signs = &'static str;

/// Outlook.com, Zoho and SES stop an account that sent too much, and do not always say "limit".
const ACCOUNT_STOPPED: Signs = "outboundspam|refusequota| unusual sending | unusual activity | sending paused \
    | sending suspended | continue sending | blocked from sending | bad outbound sender ";
/// The message is too much in itself. Exchange's MaxSubmissionExceeded is its size limit.
const OVERSIZE: Signs = " 5.2.3 | 5.3.4 | size |sizeexceed|too large|too big|too long|maxsubmission| length \
    | hop | hops | header| attachment";
const FULL_MAILBOX: Signs = " 4.2.2 | 5.2.2 | mailbox | inbox | over quota |overquota| storage | disk ";
/// The account's own mailbox may be the full one: Exchange keeps a copy of what is submitted.
const OWN_MAILBOX: Signs = "submission| sending limit| sending quota| your mailbox | your account ";
const LIMIT: Signs = "quota| limit|ratelimit|exceed|throttl| rate |too many|too much|too fast|too quickly\
    | full | storage | allowance | per hour | per day | per minute | 5.2.2 | 5.3.1 | 5.4.5 | 5.5.3 ";
const PERIOD: Signs = " daily | hourly | day | hour | hours | minute";
/// The limit is on what one recipient gets.
const OF_RECIPIENT: Signs = " receiv| recipient s | this recipient | that recipient | per recipient \
    | recipient address | recipient is | recipient has | trying to | destination ";
/// The limit is on what the account sends. Gmail's status for that is 5.4.5.
const OF_ACCOUNT: Signs = " 5.4.5 | send| sent |submission| outgoing | outbound | relay | tenant | rate \
    |ratelimit|throttl|too many messages|too many emails|too many mails|too much mail";
/// Yahoo answers a burst of mail with 6.6.0.
const WILL_PASS: Signs = " temporar| try again later | try later | 6.6.0 ";

pub fn cause(reply: &Reply) -> Cause {
    let words = searchable(&reply.lines.join(" "));
    let says = |signs: Signs| signs.split('|').any(|sign| words.contains(sign));
    // Shutting down, or a login is wanted (RFC 4954 6).
    let is_of_session = matches!(reply.code, 421 | 530 | 534 | 535 | 538);
    let is_oversize = says(OVERSIZE) && !says(PERIOD) && !says(FULL_MAILBOX) && !says("quota");
    let is_limit = says(LIMIT) && !is_oversize;
    let is_of_recipient = says(OF_RECIPIENT) || says(FULL_MAILBOX) && !says(OWN_MAILBOX);
    if says(ACCOUNT_STOPPED) || is_limit && (says(OF_ACCOUNT) || says(PERIOD)) && !is_of_recipient {
        Cause::SendingLimit
    } else if is_of_session {
        Cause::Server
    } else if reply.code < 500 || is_limit || says(WILL_PASS) && !is_bad_mailbox(&words) {
        Cause::Passing
    } else {
        Cause::Permanent
    }
}

/// Any other refusal may be of the daemon, and is no reason to drop a subscriber.
pub fn is_bad_mailbox(reply: &str) -> bool {
    reply
        .split_whitespace()
        .any(|word| ["5.1.1", "5.1.2", "5.1.3", "5.1.6", "5.1.10", "5.2.1"].contains(&word))
}

/// Without links and addresses: a server repeats the recipient's, which a stranger may have chosen.
fn searchable(text: &str) -> String {
    let outside = text.split('<').map(|piece| piece.split_once('>').map_or(piece, |(_, after)| after));
    let text = outside.collect::<Vec<_>>().join(" ").to_lowercase();
    let words = text.split_whitespace().filter(|word| !word.contains('@') && !word.contains("://"));
    let words = words.flat_map(|word| word.split(|c: char| !c.is_alphanumeric() && c != '.'));
    let words: Vec<_> = words.map(|word| word.trim_matches('.')).filter(|word| !word.is_empty()).collect();
    format!(" {} ", words.join(" "))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn all_are(expected: Cause, replies: &[&str]) {
        for text in replies {
            let (code, rest) = text.split_once(' ').unwrap();
            assert_eq!(
                cause(&Reply { code: code.parse().unwrap(), lines: vec![rest.into()] }),
                expected,
                "{text}"
            );
        }
    }

    #[test]
    fn an_accounts_limit_is_known_under_any_code() {
        all_are(
            Cause::SendingLimit,
            &[
                "554 5.2.0 STOREDRV.Submission.Exception:SubmissionQuotaExceededException",
                "554 5.2.0 STOREDRV.Submission.Exception:OutboundSpamException; verdict is RefuseQuota",
                "554 5.2.2 mailbox full; STOREDRV.Submission.Exception:QuotaExceededException",
                "550 5.1.90 You've reached your daily limit for message recipients",
                "550 5.3.4 Requested action not taken; To continue sending messages, please sign in",
                "550 5.4.5 Daily user sending limit exceeded. https://example.org/size",
                "550 5.4.6 Unusual sending activity detected. Please try after sometime.",
                "551 5.7.1 Already reached per-hour limit for messages sent by \"ada@example.org\"",
                "551 5.7.1 Hourly limit on the total size of messages reached",
                "454 Throttling failure: Maximum sending rate exceeded.",
                "554 5.7.1 <DATA>: Data command rejected: only 10 messages per day",
            ],
        );
    }

    #[test]
    fn a_recipients_limit_or_an_unclear_one_delays_one_message() {
        all_are(
            Cause::Passing,
            &[
                "552 5.2.2 <ada@example.org>: Mailbox full",
                "552 5.2.2 Mailbox size limit exceeded",
                "552 5.2.2 The email account that you tried to reach is over quota",
                "550 5.2.1 The user you are trying to contact is receiving mail at a rate that is too high",
                "550 5.2.122 Recipient's per hour message receive limit exceeded",
                "452 4.2.2 Mailbox full, try sending again in an hour",
                "550 Quota exceeded",
                "554 6.6.0 Error sending message for delivery.",
                "450 4.2.0 Greylisted",
            ],
        );
    }

    #[test]
    fn a_limit_on_the_message_itself_is_for_good_and_an_address_says_nothing() {
        all_are(
            Cause::Permanent,
            &[
                "552 5.3.4 Message exceeds the limit for this sender",
                "552 5.2.3 Your message exceeded the size limits for sending",
                "554 5.2.0 STOREDRV.Submission.Exception:MapiExceptionMaxSubmissionExceeded",
                "554 5.4.6 Too many hops",
                "550 5.1.1 <daily-sending-quota@example.org>: User unknown",
                "550 5.1.1 <\"daily sending quota\"@example.org>: User unknown",
                "554 5.7.1 Rejected as spam",
            ],
        );
        all_are(Cause::Server, &["421 4.3.2 Shutting down", "530 5.7.0 Authentication required"]);
    }
}
