//! The inbox at hosts that differ from Dovecot.

use super::mail::Note;
use super::office::Office;
use super::scripted::{Client, Scripted};
use std::sync::{Arc, Mutex};
use std::time::Duration;

const STUB: &str =
    "From: Microsoft Exchange Server\nSubject: Retrieval using the IMAP4 protocol failed\n\nNo.\n";

fn step(way: &str) -> String {
    Note::public("Ada", &format!("I move {way}.")).text()
}

fn fetch_line(uid: usize, text: &str) -> String {
    let size = text.replace('\n', "\r\n").len();
    let facts = format!("FLAGS (UID 9 [é] ) RFC822.SIZE {size} INTERNALDATE \" 1-Jun-2009 10:00:00 +0000\"");
    format!("* {uid} FETCH ({facts} BODY[] {{{size}}}\n{text} UID {uid})")
}

/// Every folder holds `mail`, from UID 1 on, and a search finds it all.
fn serve(mail: &[String], command: &str, client: &mut Client) -> Result<(), ()> {
    let count = mail.len();
    match command.split(' ').collect::<Vec<_>>()[..] {
        ["EXAMINE", ..] => {
            client.say(&format!("* {count} EXISTS\n* OK [UIDVALIDITY 7]\n* OK [UIDNEXT {}]", count + 1))
        }
        ["UID", "SEARCH", ..] => client.say(&format!("* ESEARCH (TAG \"A\") UID ALL {count}:1")),
        ["UID", "FETCH", set, ..] => {
            for span in set.split(',') {
                let ends: Vec<usize> = span.split(':').map(|end| end.parse().unwrap_or(count)).collect();
                (ends[0]..=ends[ends.len() - 1]).for_each(|uid| client.say(&fetch_line(uid, &mail[uid - 1])));
            }
        }
        _ => {}
    }
    Ok(())
}

#[test]
fn an_imap4rev2_server_is_searched_and_its_folders_are_named_in_utf8() {
    let mut office = Office::new();
    let mail = [step("east"), step("east"), step("north")];
    let server = Scripted::imap(&office, "folders = ['Züge & Co']", move |command, client| {
        client.say("* XNEWS (of \"no\" use)");
        match command {
            "CAPABILITY" => client.say("* CAPABILITY IMAP4rev2  X-ODD[1] "),
            _ if command.contains("SEARCH") => client.say("* ESEARCH (TAG \"A\") UID MIN 3 ALL 3"),
            _ => serve(&mail, command, client)?,
        }
        Ok(())
    });
    office.run();
    assert_eq!(office.square("Ada"), "(50, 51)");
    let heard = server.heard();
    assert!(heard.contains("EXAMINE \"Züge & Co\"") && heard.contains("SINCE 29-May-2009"), "{heard}");
    assert!(!heard.contains("FETCH 1"), "{heard}");
    office.run();
    assert!(!server.heard().contains("SEARCH"));
}

#[test]
fn a_server_that_cannot_search_is_listed() {
    let mut office = Office::new();
    let mail = [step("north")];
    Scripted::imap(&office, "", move |command, client| match command.contains("SEARCH") {
        true => Err(()),
        false => serve(&mail, command, client),
    });
    office.run();
    assert_eq!(office.square("Ada"), "(50, 51)");
}

#[test]
fn a_message_may_trickle_in_for_longer_than_the_timeout() {
    let mut office = Office::new();
    let mail = [step("north")];
    Scripted::imap(&office, "timeout_seconds = 2", move |command, client| {
        if !command.contains("BODY") {
            return serve(&mail, command, client);
        }
        let response = (fetch_line(1, &mail[0]) + "\n").replace('\n', "\r\n");
        for piece in response.as_bytes().chunks(response.len() / 30) {
            client.write(piece);
            std::thread::sleep(Duration::from_millis(100));
        }
        Ok(())
    });
    office.run();
    assert_eq!(office.square("Ada"), "(50, 51)");
}

#[test]
fn stubs_are_fetched_again_and_told_of_and_an_imitation_holds_nothing_up() {
    let mut office = Office::new();
    let mail = Arc::new(Mutex::new(vec![format!("Received: by mx.example.org\n{STUB}"), step("north")]));
    let served = mail.clone();
    Scripted::imap(&office, "", move |command, client| serve(&served.lock().unwrap(), command, client));
    office.run();
    assert_eq!(office.square("Ada"), "(50, 51)");

    mail.lock().unwrap().extend(vec![STUB.to_owned(); 12].into_iter().chain([step("east")]));
    let said = office.refused(&["run", "--once", "--at", "2009-06-01T10:05:00Z"]);
    assert!(said.contains("INBOX, UID 3 (Exchange") && said.contains("and 2 more"), "{said}");
    office.run_at("2009-06-01 10:25").only(|mail| mail.subject.contains("cannot be fetched"));
    assert_eq!(office.square("Ada"), "(51, 51)");

    mail.lock().unwrap()[2] = step("north");
    office.run_at("2009-06-01 10:30");
    assert_eq!(office.square("Ada"), "(51, 52)");
}
