//! The outbox on a real submission server.

use super::mail::Note;
use super::office::Office;
use super::proxy::{Fault, Proxy};
use super::stack::{PASSWORD, Port, Stack};
use chrono::Utc;
use std::fs;

/// Mail comes from a Maildir, so that only the way out is on trial.
fn sending(stack: &Stack) -> Office {
    let office = Office::on(stack);
    office.configure("inbox", "maildir = 'inbox'");
    office
}

fn ask_help(office: &Office, sender: &str) -> Note {
    office.post_at(Utc::now(), Note::private(sender, "help"))
}

#[test]
fn a_deferral_is_retried_a_refusal_is_set_aside_and_neither_blocks_the_rest() {
    let stack = Stack::start();
    let office = sending(&stack);
    let notes = ["Later", "Nobody", "Ada"].map(|sender| ask_help(&office, sender));
    office.ok(&["run", "--once"]);
    stack.wait_for_mail("ada", |mail| mail.answers(&notes[2]));
    let alert = stack.wait_for_mail("officer", |mail| mail.subject.contains("refused"));
    assert!(
        alert.says("nobody@example.org") && alert.says("550 5.1.1 ") && !alert.says("later@"),
        "{}",
        alert.body
    );

    office.ok(&["run", "--once"]);
    let outbox = office.json(&["outbox"]);
    assert_eq!(
        (&outbox["waiting"][0]["recipient"], &outbox["waiting"][0]["attempts"]),
        (&"later@example.org".into(), &2.into())
    );
    let refused = outbox["set_aside"][0]["id"].to_string();
    office.ok(&["outbox", "retry", &refused]);
    assert_eq!(office.json(&["outbox"])["waiting"].as_array().unwrap().len(), 2);
    office.ok(&["outbox", "discard", &refused]);
    assert!(office.refused(&["outbox", "retry", &refused]).contains(&refused));
    assert_eq!(office.json(&["status"])["set_aside"], 0);
}

#[test]
fn mail_outlasts_a_wrong_password_an_unknown_certificate_and_a_silent_server() {
    let stack = Stack::start();
    let office = sending(&stack);
    let note = ask_help(&office, "Ada");
    let proxy = Proxy::to(stack.port(Port::Submission));
    proxy.set(Fault::Silent);
    fs::write(office.folder.join("wrong.secret"), "guess").unwrap();
    for (keys, remedy) in [
        (stack.outbox().replace("mail.secret", "wrong.secret"), "the password under [outbox]"),
        (stack.outbox().replace("ca_file", "#"), "`ca_file`"),
        (stack.outbox().replace("smtp:", "smtps:"), "check the scheme"),
        (format!("smtp = 'smtp://localhost:{}'", stack.port(Port::Smtp)), "no STARTTLS"),
        (format!("smtp = 'smtp://localhost:{}'\ntimeout_seconds = 1", proxy.port), "no answer in 1 s"),
    ] {
        office.configure("outbox", &keys);
        for command in [&["run", "--once"][..], &["doctor"]] {
            let said = office.refused(command).split_whitespace().collect::<Vec<_>>().join(" ");
            assert!(said.contains(remedy) && !said.contains(PASSWORD), "{said}");
        }
        assert_eq!(office.json(&["status"])["unsent"], 1);
    }
    office.configure(
        "outbox",
        &format!("smtp = 'smtps://localhost:{}'\n{}", stack.port(Port::Smtps), stack.login()),
    );
    office.ok(&["doctor"]);
    office.ok(&["run", "--once"]);
    stack.wait_for_mail("ada", |mail| mail.answers(&note));
}

#[test]
fn the_sending_rate_holds_across_restarts() {
    let stack = Stack::start();
    let office = sending(&stack);
    office.configure("outbox", &format!("{}\nper_hour = 3", stack.outbox()));
    for _ in 0..5 {
        ask_help(&office, "Ada");
    }
    for _ in 0..2 {
        office.ok(&["run", "--once"]);
        assert_eq!(office.json(&["status"])["unsent"], 2);
    }
}

#[test]
fn doctor_finds_whether_mail_to_the_daemons_own_address_arrives() {
    let stack = Stack::start();
    let office = Office::on(&stack);
    let use_address = |address: &str| {
        office.edit_config(|config| {
            config.insert("from".into(), "nomicd@example.org".into());
            config["address"] = address.into();
        })
    };
    let as_one_line = |said: String| said.split_whitespace().collect::<Vec<_>>().join(" ");
    use_address("nomicd+game@example.org");
    assert!(as_one_line(office.ok(&["doctor"])).contains("doctor --send"));
    assert!(as_one_line(office.ok(&["doctor", "--send"])).contains("to nomicd+game@example.org arrived"));
    use_address("nobody@example.org");
    for command in [&["doctor"][..], &["doctor", "--send"]] {
        let said = as_one_line(office.refused(command));
        assert!(said.contains("nobody@example.org"), "{said}");
    }
}
