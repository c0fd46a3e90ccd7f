//! Exchange hands over a notice of its own for a message that it is still scanning, or cannot convert.

use mail_parser::MessageParser;

pub const WHY: &str = "Exchange gives only a notice in its place";

/// A host stamps these on all that it delivers, so no sender can pass for a stub and hold up play.
const STAMPS: [&str; 3] = ["Received", "Return-Path", "Authentication-Results"];

pub fn is_stub(raw: &[u8]) -> bool {
    let Some(message) = MessageParser::new().parse_headers(raw) else { return false };
    if STAMPS.iter().any(|stamp| message.header_raw(*stamp).is_some()) {
        return false;
    }
    let (from, subject) =
        (message.header_raw("From").unwrap_or_default(), message.subject().unwrap_or_default());
    // The notice is in the mailbox's language, and these names are the same in all.
    let signs = [from.contains("Microsoft Exchange"), !from.contains('@'), subject.contains("IMAP4")];
    signs.iter().filter(|sign| **sign).count() >= 2
}

#[test]
fn a_stub_is_known_in_any_language_and_delivered_mail_is_never_one() {
    let english =
        "From: Microsoft Exchange Server 2010\r\nSubject: Retrieval using the IMAP4 protocol failed\r\n\r\n";
    assert!(is_stub(english.as_bytes()));
    assert!(is_stub(b"From: Microsoft Exchange Server\r\nSubject: Fehler beim Abrufen\r\n\r\n"));
    assert!(!is_stub(format!("Received: by mx.example.org\r\n{english}").as_bytes()));
    assert!(!is_stub(b"From: ada@example.org\r\nSubject: IMAP4 is down\r\n\r\n"));
}
