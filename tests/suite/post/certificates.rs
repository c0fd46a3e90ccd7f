//! Which servers are trusted.

use super::mail::Note;
use super::office::Office;
use super::scripted::{Scripted, self_sign};
use super::stack::{Port, Stack};
use std::fs;

#[test]
fn the_systems_store_and_a_pinned_certificate_serve_every_kind_of_connection() {
    let stack = Stack::start();
    let office = Office::on(&stack);
    let works = |ca_file: &str, store: &str, is_trusted: bool| {
        let login = stack.login().replace("ca_file", &format!("{ca_file}\n#"));
        for (s, imap, smtp) in [("s", Port::Imaps, Port::Smtps), ("", Port::Imap, Port::Submission)] {
            office.configure("inbox", &format!("imap = 'imap{s}://localhost:{}'\n{login}", stack.port(imap)));
            office
                .configure("outbox", &format!("smtp = 'smtp{s}://localhost:{}'\n{login}", stack.port(smtp)));
            let output =
                office.command(&["doctor"]).env("SSL_CERT_FILE", stack.path(store)).output().unwrap();
            let said = String::from_utf8(output.stdout).unwrap();
            let refusals = if is_trusted { 0 } else { 2 };
            assert_eq!(
                (output.status.success(), said.matches("`ca_file`").count()),
                (is_trusted, refusals),
                "{said}"
            );
        }
    };
    works("", "ca.pem", true);
    works("", "missing.pem", false);

    stack.halt();
    self_sign(&stack.path(""), "server");
    self_sign(&stack.path(""), "other");
    stack.resume();
    works(&format!("ca_file = {:?}", stack.path("server.pem")), "ca.pem", true);
    works(&format!("ca_file = {:?}", stack.path("other.pem")), "ca.pem", false);
}

#[test]
fn a_pinned_certificate_is_no_use_without_its_key() {
    let office = Office::begun(chrono::Utc::now() - chrono::TimeDelta::minutes(1));
    office.post_at(chrono::Utc::now(), Note::private("Ada", "help"));
    ["server", "other"].into_iter().for_each(|name| self_sign(&office.folder, name));
    fs::copy(office.folder.join("other.key"), office.folder.join("server.key")).unwrap();
    let server = Scripted::start(&office.folder, |client| client.say("220 ready"));
    office
        .configure("outbox", &format!("smtp = 'smtps://localhost:{}'\nca_file = 'server.pem'", server.port));
    let said = office.refused(&["run", "--once"]);
    assert!(said.contains("TLS failed") && said.contains("BadSignature"), "{said}");
}
