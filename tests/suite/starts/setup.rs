//! `setup`, as far as it needs no server.

use super::guide::{Desk, OFFLINE};
use std::io::Write;
use std::os::unix::fs::PermissionsExt;
use std::process::Stdio;

const LISTED: [&str; 7] = [
    "setup",
    "--mailbox",
    "game@example.org",
    "--officer",
    "ada@example.org",
    "--list",
    "play@lists.example.net",
];

#[test]
fn a_few_answers_make_a_config_for_a_known_host() {
    let desk = Desk::with_game(&[]);
    desk.edit_config(|config| drop(config.insert("limits".into(), toml::toml! { grace_seconds = 9 }.into())));
    let mut setup = desk.command(&["setup", "--unauthenticated", "--offline"]);
    let mut setup = setup.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    setup.stdin.take().unwrap().write_all(b"Example@gmail.com\n pass word\nada@example.org\n\n").unwrap();
    let output = setup.wait_with_output().unwrap();
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        output.status.success() && said.contains("app password") && !said.contains("pass word"),
        "{said}"
    );
    let wanted = toml::toml! {
        name = "Agora"
        address = "example+nomicd@gmail.com"
        from = "example@gmail.com"
        officer = "ada@example.org"
        inbox = { imap = "imaps://imap.gmail.com:993", user = "Example@gmail.com", password_file = "mail.secret" }
        outbox = { smtp = "smtps://smtp.gmail.com:465", user = "Example@gmail.com", password_file = "mail.secret" }
        trust = { unauthenticated = true }
        forum = [{ list_id = "example.gmail.com", address = "example@gmail.com", nomic = "Agora", publicity = "public", relay = true }]
        limits = { grace_seconds = 9 }
        reports = { together = true }
    };
    assert_eq!(desk.config(), wanted);
    let secret = desk.path("game/mail.secret");
    assert_eq!(std::fs::read_to_string(&secret).unwrap(), " pass word\n");
    assert_eq!(secret.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_missing_answer_names_its_flag_and_changes_nothing() {
    let desk = Desk::with_game(&[]);
    let before = desk.config();
    assert!(desk.refused(&["setup", "--offline", "--unauthenticated"]).contains("give --mailbox"));
    assert!(
        desk.refused(&[&LISTED[..], &["--offline", "--unauthenticated"]].concat())
            .contains("give --host, or --imap and --smtp")
    );
    let own = [
        "setup",
        "--mailbox",
        "ada@example.org",
        "--officer",
        "ada@example.org",
        "--relay",
        "--unauthenticated",
    ];
    assert!(desk.refused(&[&own[..], &OFFLINE].concat()).contains("cannot be your own mailbox"));
    assert_eq!(desk.config(), before);
}

#[test]
fn trust_is_worked_out_from_a_message_or_explained() {
    let desk = Desk::with_game(&[]);
    let flags = [&LISTED[..], &OFFLINE, &["--test-message", "test.eml"]].concat();
    let cases = [
        ("", "has no Authentication-Results"),
        ("Authentication-Results: spf=pass smtp.mailfrom=example.net\n", "does not sign"),
        ("Authentication-Results: mx.example.org; dkim=none\n", "no DKIM, SPF or DMARC pass for example.net"),
    ];
    for (header, wanted) in cases {
        desk.save("test.eml", format!("{header}From: bo@example.net\n\nHello"));
        let said = desk.refused(&flags);
        assert!(said.contains(wanted) && said.contains("--unauthenticated"), "{said}");
        assert!(!desk.config().contains_key("trust"));
    }
    let proof = "Authentication-Results: MX.example.org;\n spf=pass smtp.mailfrom=lists.example.net";
    desk.save(
        "test.eml",
        format!("{proof}\nList-Id: <play.lists.example.net>\nFrom: bo@example.com\n\nHello"),
    );
    desk.ok(&["setup", "--offline", "--test-message", "test.eml"]);
    assert_eq!(desk.config()["trust"]["authserv_id"].as_str(), Some("mx.example.org"));
    assert_eq!(desk.config()["forum"].as_array().unwrap().len(), 1);
}

#[test]
fn a_host_is_known_by_its_headers_or_else_its_layout_is_learnt() {
    let spf = "spf=pass smtp.mailfrom=example.net";
    for (headers, wanted) in [
        (
            vec!["in7.messagingengine.com; arc=none".into(), format!("in7.messagingengine.com; {spf}")],
            "host = 'fastmail'",
        ),
        (vec!["bimi.icloud.com; bimi=none".into(), format!("spf.icloud.com; {spf}")], "host = 'icloud'"),
        (vec![format!("{spf};compauth=pass reason=100")], "host = 'outlook'"),
        (
            vec![
                "in.example.org; dmarc=none".into(),
                format!("in.example.org; {spf}"),
                "in.example.org; dkim=none".into(),
            ],
            "authserv_id = 'in.example.org'\nlast_check = 'spf'",
        ),
    ] {
        let desk = Desk::with_game(&[]);
        let head: String = headers.iter().map(|value| format!("Authentication-Results: {value}\n")).collect();
        desk.save("test.eml", format!("{head}From: bo@example.net\n\nHello"));
        desk.ok(&[&LISTED[..], &OFFLINE, &["--test-message", "test.eml"]].concat());
        assert_eq!(desk.config()["trust"], wanted.parse::<toml::Table>().unwrap().into());
    }
}
