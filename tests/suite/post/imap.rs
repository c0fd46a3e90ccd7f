//! The inbox on a real Dovecot, in good times and bad.

use super::mail::Note;
use super::office::Office;
use super::proxy::{Fault, Proxy};
use super::stack::{PASSWORD, Port, Stack};
use super::wait_for;
use chrono::{TimeDelta, Utc};
use std::fs;
use std::os::unix::fs::PermissionsExt;

fn step(stack: &Stack, way: &str) -> Note {
    let note = Note::public("Ada", &format!("I move {way}."));
    stack.deliver(&note.text());
    note
}

fn through(proxy: &Proxy, stack: &Stack, keys: &str) -> String {
    format!("imap = 'imaps://localhost:{}'\n{}\n{keys}", proxy.port, stack.login())
}

#[test]
fn spam_is_read_a_new_uidvalidity_repeats_nothing_and_no_mail_is_marked() {
    let stack = Stack::start();
    let office = Office::on(&stack);
    step(&stack, "north");
    stack.doveadm("move", &["Unwanted", "mailbox", "INBOX", "all"]);
    step(&stack, "east");
    step(&stack, "east");
    office.ok(&["run", "--once"]);
    assert_eq!(office.square("Ada"), "(52, 51)");

    // The folder is rebuilt, and the next message takes a UID that the daemon has passed.
    stack.doveadm("move", &["Unwanted", "mailbox", "INBOX", "uid", "1"]);
    for file in fs::read_dir(stack.maildir("nomicd")).unwrap().flatten() {
        let name = file.file_name().into_string().unwrap();
        if name.starts_with("dovecot.index") || name.starts_with("dovecot.list") || name == "dovecot-uidlist"
        {
            fs::remove_file(file.path()).unwrap();
        }
    }
    stack.doveadm("mailbox update", &["--uid-validity", "7", "INBOX"]);
    step(&stack, "north");
    office.ok(&["run", "--once"]);
    assert_eq!(office.square("Ada"), "(52, 52)");

    let flags = stack.doveadm("fetch", &["flags", "all"]);
    assert_eq!(flags.matches("flags:").count(), 4);
    assert!(!flags.contains("Seen") && !flags.contains("Deleted"), "{flags}");
}

#[test]
fn idle_brings_mail_at_once_and_polling_reads_named_folders() {
    let stack = Stack::start();
    let office = Office::on(&stack);
    office.configure("inbox", &format!("{}\npoll_seconds = 3600", stack.inbox()));
    let daemon = office.daemon();
    for way in ["north", "east"] {
        let note = step(&stack, way);
        stack.wait_for_mail("ada", |mail| mail.answers(&note));
    }
    stack.halt();
    stack.resume();
    let note = step(&stack, "north");
    stack.wait_for_mail("ada", |mail| mail.answers(&note));
    drop(daemon);

    let starttls = format!("imap = 'imap://localhost:{}'\n{}", stack.port(Port::Imap), stack.login());
    office
        .configure("inbox", &format!("{starttls}\nidle = false\npoll_seconds = 1\nfolders = ['Spielzüge']"));
    assert!(office.refused(&["run", "--once"]).contains("correct `folders`"));
    stack.doveadm("mailbox create", &["Spielzüge"]);
    let daemon = office.daemon();
    let note = step(&stack, "north");
    stack.doveadm("move", &["Spielzüge", "mailbox", "INBOX", "all"]);
    stack.wait_for_mail("ada", |mail| mail.answers(&note));
    drop(daemon);
    assert_eq!(office.square("Ada"), "(51, 53)");
}

#[test]
fn no_duty_runs_until_every_message_is_fetched() {
    let stack = Stack::start();
    let office = Office::begun(Utc::now() - TimeDelta::days(7));
    office.connect(&stack);
    let proxy = Proxy::to(stack.port(Port::Imaps));
    let padding = "> A long quotation, so that the connection breaks in the middle.\n".repeat(1000);
    step(&stack, "north");
    stack.deliver(&Note::public("Ada", &format!("I move east.\n\n{padding}")).text());
    step(&stack, "north");

    for (fault, keys, said) in [
        (Fault::Silent, "timeout_seconds = 1", "no answer in 1 s"),
        (Fault::CutAfter(30_000), "", "INBOX, UID 2"),
    ] {
        proxy.set(fault);
        office.configure("inbox", &through(&proxy, &stack, keys));
        let error = office.refused(&["run", "--once"]);
        assert!(error.contains(said), "{error}");
        assert_eq!(office.square("Ada"), "(50, 50)");
        assert!(stack.mailbox("agora-official").is_empty());
    }
    proxy.set(Fault::None);
    office.ok(&["run", "--once"]);
    assert_eq!(office.square("Ada"), "(51, 52)");
    stack.wait_for_mail("agora-official", |mail| mail.subject.contains("[Wizard]"));
}

#[test]
fn a_server_that_falls_silent_is_given_up_and_tried_again() {
    let stack = Stack::start();
    let office = Office::on(&stack);
    let proxy = Proxy::to(stack.port(Port::Imaps));
    office.configure("inbox", &through(&proxy, &stack, "timeout_seconds = 2\npoll_seconds = 1"));
    let daemon = office.daemon();
    let first = step(&stack, "north");
    stack.wait_for_mail("ada", |mail| mail.answers(&first));
    proxy.set(Fault::Silent);
    let second = step(&stack, "east");
    wait_for("status to show the fault", || office.json(&["status"])["inbox"]["error"].as_str().map(drop));
    proxy.set(Fault::None);
    stack.wait_for_mail("ada", |mail| mail.answers(&second));
    daemon.wait_for_log("inbox: working again");
}

#[test]
fn a_message_that_the_server_cannot_read_is_not_passed_over() {
    let stack = Stack::start();
    let office = Office::on(&stack);
    let (broken, _) = (step(&stack, "north"), step(&stack, "east"));
    stack.doveadm("fetch", &["size.virtual date.received", "all"]);
    let allow = |mode| {
        let folders = ["new", "cur"].map(|part| fs::read_dir(stack.maildir("nomicd").join(part)).unwrap());
        let first = folders
            .into_iter()
            .flatten()
            .flatten()
            .min_by_key(|file| file.metadata().unwrap().modified().unwrap());
        fs::set_permissions(first.unwrap().path(), fs::Permissions::from_mode(mode)).unwrap();
    };
    allow(0);
    assert!(office.refused(&["run", "--once"]).contains("INBOX, UID 1"));
    assert_eq!(office.json(&["status"])["unplayed"], 1);
    allow(0o600);
    office.ok(&["run", "--once"]);
    assert_eq!((office.acts(&broken).len(), office.square("Ada")), (1, "(51, 51)".into()));
}

#[test]
fn secrets_come_from_three_places_and_never_reach_the_log() {
    let stack = Stack::start();
    let office = Office::on(&stack);
    let source = "password_file = 'mail.secret'";
    for keys in
        [source, "password_command = 'cat mail.secret'\noauth2 = true", "password_credential = 'mail.secret'"]
    {
        office.configure("inbox", &stack.inbox().replace(source, keys));
        office.configure("outbox", &stack.outbox().replace(source, keys));
        let note = step(&stack, "north");
        for (password, works) in [("close-sesame", false), (PASSWORD, true)] {
            fs::write(office.folder.join("mail.secret"), password).unwrap();
            let mut run = office.command(&["run", "--once"]);
            let run =
                run.env("RUST_LOG", "trace").env("CREDENTIALS_DIRECTORY", &office.folder).output().unwrap();
            let log = String::from_utf8(run.stderr).unwrap();
            assert!(run.status.success() == works && !log.contains("sesame"), "{keys}: {log}");
            assert!(works || log.contains("refused the login"), "{keys}: {log}");
        }
        stack.wait_for_mail("ada", |mail| mail.answers(&note));
    }
}

#[test]
fn of_the_officers_sent_mail_only_posts_to_the_fora_are_fetched() {
    let stack = Stack::start();
    stack.halt();
    let settings = fs::read_to_string(stack.path("dovecot.conf")).unwrap();
    let sent = "mailbox Gesendet {\nspecial_use = \\Sent\nauto = create\n}\nmailbox Unwanted";
    fs::write(stack.path("dovecot.conf"), settings.replace("mailbox Unwanted", sent)).unwrap();
    stack.resume();
    let office = Office::on(&stack);
    let (forum, long) = ("agora-business@example.org", "Private.\n".repeat(10_000));
    let notes = [
        Note::private("Ada", &long).with("To", "bo@example.org"),
        Note::private("Ada", "Hello.").with("To", forum),
        Note::private("Ada", "Hello.").with("To", "bo@example.org").with("Cc", &forum.to_uppercase()),
        Note::private("Ada", "Hello.").with("To", &format!("not-{forum}")),
    ];
    notes.iter().for_each(|note| stack.deliver(&note.text()));
    stack.doveadm("move", &["Gesendet", "mailbox", "INBOX", "all"]);
    // Too little gets through for the private message.
    let proxy = Proxy::to(stack.port(Port::Imaps));
    proxy.set(Fault::CutAfter(30_000));
    let fetched = |officer: &str, keys: &str| -> i64 {
        office.edit_config(|config| drop(config.insert("officer".into(), officer.into())));
        office.configure("inbox", &through(&proxy, &stack, keys));
        office.configure("outbox", "maildir = 'outbox'");
        office.ok(&["run", "--once"]);
        let database = rusqlite::Connection::open(office.folder.join("game.sqlite")).unwrap();
        database.query_row("SELECT count(*) FROM inbox_seen", [], |row| row.get(0)).unwrap()
    };
    assert_eq!(fetched("officer@example.org", ""), 0);
    assert_eq!(fetched("nomicd@example.org", "folders = ['INBOX']"), 0);
    assert_eq!(fetched("nomicd@example.org", ""), 2);
}
