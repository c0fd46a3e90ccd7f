//! The outbox at hosts that differ from Postfix.

use super::mail::Note;
use super::office::Office;
use super::scripted::Scripted;
use chrono::{TimeDelta, Utc};
use serde_json::Value;
use std::time::Duration;

/// A live game that owes each of these an answer.
fn owing(senders: &[&str]) -> Office {
    let office = Office::begun(Utc::now() - TimeDelta::minutes(1));
    for sender in senders {
        office.post_at(Utc::now(), Note::private(sender, "help").with("Subject", "Grüße"));
    }
    office
}

/// How many messages wait, and how many are set aside.
fn unsent(office: &Office) -> [usize; 2] {
    let outbox: Value = office.json(&["outbox"]);
    ["waiting", "set_aside"].map(|state| outbox[state].as_array().unwrap().len())
}

#[test]
fn a_sending_limit_at_any_stage_keeps_all_mail() {
    let office = owing(&["Ada", "Bo"]);
    for stage in ["MAIL", "RCPT", "DATA", "."] {
        let refusal = "550-5.7.1 You have reached your\n550 5.7.1 daily limit";
        let server = Scripted::smtp(&office, "", move |line| line.starts_with(stage).then(|| refusal.into()));
        let said = office.refused(&["run", "--once"]);
        assert!(said.contains("sending limit") && said.contains("`per_hour`"), "{said}");
        assert_eq!((unsent(&office), server.heard().matches("MAIL FROM").count()), ([2, 0], 1));
    }
    Scripted::smtp(&office, "", |_| None);
    office.ok(&["run", "--once"]);
    assert_eq!(unsent(&office), [0, 0]);
}

#[test]
fn a_full_mailbox_waits_alone_and_a_message_past_the_size_limit_is_set_aside() {
    let office = owing(&["Ada", "Bo"]);
    let server =
        Scripted::smtp(&office, "", |line| line.contains("<ada@").then(|| "552 5.2.2 Over quota".into()));
    office.ok(&["run", "--once"]);
    assert_eq!((unsent(&office), server.heard().matches("DATA\r\n").count()), ([1, 0], 1));

    let server =
        Scripted::smtp(&office, "", |line| line.starts_with("EHLO").then(|| "250-hi\n250 SIZE 900".into()));
    office.ok(&["run", "--once"]);
    assert_eq!(unsent(&office), [0, 1]);
    assert!(!server.heard().contains("RCPT TO:<ada@"));
}

#[test]
fn the_answer_to_the_final_dot_is_awaited_past_the_timeout() {
    let office = owing(&["Ada"]);
    Scripted::smtp(&office, "timeout_seconds = 2", |line| {
        std::thread::sleep(Duration::from_secs(if line == "." { 3 } else { 0 }));
        None
    });
    office.ok(&["run", "--once"]);
    assert_eq!(unsent(&office), [0, 0]);
}

#[test]
fn eight_bit_text_goes_as_it_is_only_where_that_is_offered() {
    let office = owing(&[]);
    for (sender, hello, is_eight_bit) in [("Zoë", "250-hi\n250 8bitmime", true), ("Noël", "502 What?", false)]
    {
        let from = format!("{sender} <{}@example.org>", sender.len());
        office.post_at(Utc::now(), Note::public(sender, "I register.").with("From", &from));
        let server = Scripted::smtp(&office, "", move |line| line.starts_with("EHLO").then(|| hello.into()));
        office.ok(&["run", "--once"]);
        let heard = server.heard();
        assert_eq!([!heard.is_ascii(), heard.contains("BODY=8BITMIME")], [is_eight_bit; 2], "{heard}");
        let data = heard.split_once("DATA\r\n").unwrap().1.split_once("\r\n.\r\n").unwrap().0;
        let message = mail_parser::MessageParser::new().parse(data).unwrap();
        assert!(message.body_text(0).unwrap().contains(sender), "{heard}");
    }
}

#[test]
fn a_server_that_offers_only_auth_login_is_answered_step_by_step() {
    let office = owing(&["Ada"]);
    Scripted::smtp(&office, "user = 'me'\npassword_command = 'echo secret'", |line| match line {
        "EHLO example.org" => Some("250-hi\n250 AUTH=LOGIN".into()),
        "AUTH LOGIN" | "bWU=" => Some("334 Pw==".into()),
        "c2VjcmV0" => Some("235 Welcome".into()),
        _ => (!line.contains(':') && line != "DATA" && line != ".").then(|| "535 No".into()),
    });
    office.ok(&["run", "--once"]);
    assert_eq!(unsent(&office), [0, 0]);
}
