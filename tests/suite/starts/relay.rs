//! The relay forum, rehearsed: above all, what it does not pass on.

use super::guide::{Desk, OFFLINE};
use crate::post::mail::{Mail, Note};
use crate::post::office::Sent;

const COMMANDS: &str = "nomicd+nomicd@example.org";
const PROOF: &str = "mx; dkim=pass header.d=example.org";

/// To the forum, and proven.
fn post(sender: &str, text: &str) -> Note {
    Note::private(sender, text).with("Authentication-Results", PROOF)
}

/// Who got a copy of a post.
fn readers(sent: &Sent, note: &Note) -> Vec<String> {
    let copies = sent.0.iter().filter(|mail| mail.id == note.id);
    let mut names: Vec<String> = copies.map(|mail| mail.to.replace("@example.org", "")).collect();
    names.sort();
    names
}

/// Wiz and Ada play, and Bo is invited.
fn forum() -> (Desk, Mail) {
    let mut desk = Desk::with_game(&["--founder", "Wiz"]);
    let flags = [
        "setup",
        "--mailbox",
        "nomicd@example.org",
        "--officer",
        "wiz@example.org",
        "--relay",
        "--authserv-id",
        "mx",
    ];
    desk.ok(&[&flags[..], &OFFLINE].concat());
    desk.unplug();
    desk.ok(&["invite", "ada@example.org", "bo@example.org"]);
    desk.post("2026-03-02 09:00", post("Wiz", "I register."));
    desk.post("2026-03-02 09:00", post("Ada", "I register."));
    let sent = desk.run_at("2026-03-02 10:00");
    assert!(sent.to("Wiz").iter().any(|mail| mail.says("Welcome to Agora, Wiz.")));
    (desk, sent.one_to("Bo"))
}

#[test]
fn a_public_export_names_no_member_who_only_reads() {
    let (mut desk, invitation) = forum();
    desk.post("2026-03-02 11:00", Note::reply("Bo", &invitation, "Hello."));
    assert!(desk.run_at("2026-03-09 01:00").to("Bo").iter().any(|mail| mail.says("FOR THE RECORD")));
    let export = tempfile::tempdir().unwrap();
    desk.ok(&["export", export.path().to_str().unwrap()]);
    let records = std::fs::read_to_string(export.path().join("records.jsonl")).unwrap();
    assert!(records.contains("report:") && !records.contains("bo@example.org"));
}

#[test]
fn only_a_members_proven_post_is_passed_on() {
    let (mut desk, _) = forum();
    let spam = || post("Zed", "I register.");
    let blocked = [
        spam(),
        spam().without("Authentication-Results").with("From", "yan@example.org"),
        spam().with("List-Id", "<nomicd.example.org>"),
        post("Ada", "Forged.").without("Authentication-Results"),
        post("Ada", "I am away.").with("Auto-Submitted", "auto-replied"),
        post("Ada", "A secret.").with("To", COMMANDS).with("Delivered-To", "nomicd@example.org"),
        post("Ada", "A blind copy.").with("To", "bo@example.org").with("Delivered-To", "nomicd@example.org"),
        post("Ada", "Another list.").with("List-Id", "<knitting.example.net>"),
    ];
    let blocked = blocked.map(|note| desk.post("2026-03-02 11:00", note));
    let good = desk.post("2026-03-02 11:00", post("Ada", "Hello.").with("Cc", "outsider@example.net"));
    desk.post("2026-03-02 11:01", good.clone());
    let sent = desk.run_at("2026-03-02 12:00");
    assert!(blocked.iter().all(|note| readers(&sent, note).is_empty()), "{:#?}", sent.0);
    assert_eq!(readers(&sent, &good), ["ada", "wiz"]);
    assert_eq!(desk.outcomes(&blocked), [""; 8]);
    assert!(sent.one_to("Zed").says("Only members can post") && sent.to("Yan").is_empty());
    assert!(sent.to("Wiz").iter().any(|mail| mail.says("nomicd invite zed@example.org")));

    // A member who forwards eir mail to the forum makes no loop.
    desk.drop_in(sent.only(|mail| mail.id == good.id && mail.to == "ada@example.org").raw);
    assert!(desk.run_at("2026-03-02 13:00").0.is_empty());
}

#[test]
fn an_unproven_post_goes_out_once_its_author_confirms_it() {
    let (mut desk, invitation) = forum();
    let joining = desk.post("2026-03-02 11:00", Note::reply("Bo", &invitation, "I register."));
    let moving = desk.post("2026-03-02 11:10", Note::reply("Bo", &invitation, "I join The Grid."));
    let sent = desk.run_at("2026-03-02 12:00");
    assert_eq!((readers(&sent, &joining).len(), readers(&sent, &moving).len()), (3, 0));
    assert_eq!(desk.outcomes([&joining, &moving]), ["done", "held"]);
    let request = sent.only(|mail| mail.answers(&moving));
    desk.post(
        "2026-03-02 12:10",
        Note::reply("Bo", &request, "yes").with("To", &request.header("Reply-To").unwrap()),
    );
    assert_eq!(readers(&desk.run_at("2026-03-02 13:00"), &moving), ["ada", "bo", "wiz"]);
    assert_eq!(desk.outcomes([&moving]), ["done"]);
    assert!(desk.run_at("2026-03-02 14:00").0.is_empty());
}

#[test]
fn members_leave_return_and_are_barred() {
    let (mut desk, _) = forum();
    let mut reports = desk.run_at("2026-03-09 01:00");
    reports.0.retain(|mail| mail.subject.contains("the week to"));
    assert_eq!(
        reports.0.iter().map(|mail| &mail.to).collect::<Vec<_>>(),
        ["ada@example.org", "wiz@example.org"]
    );
    let way_out = reports.one_to("Ada").header("List-Unsubscribe").unwrap();
    let subject = way_out.trim_end_matches('>').split_once("subject=").unwrap().1.replace("%20", " ");
    desk.post("2026-03-09 02:00", Note::private("Ada", "").with("To", COMMANDS).with("Subject", &subject));
    let unheard = desk.post("2026-03-09 03:00", post("Wiz", "Anyone?"));
    let back = desk.post("2026-03-09 04:00", post("Ada", "Back."));
    desk.post("2026-03-09 05:00", post("Wiz", "unsubscribe forum").with("To", COMMANDS));
    let alone = desk.post("2026-03-09 06:00", post("Ada", "Wiz?"));
    let sent = desk.run_at("2026-03-09 07:00");
    assert_eq!(
        [&unheard, &back, &alone].map(|note| readers(&sent, note).join(" ")),
        ["wiz", "ada wiz", "ada"]
    );

    desk.ok(&["members", "remove", "ada@example.org"]);
    let barred = desk.post("2026-03-09 08:00", post("Ada", "I join The Grid."));
    assert!(readers(&desk.run_at("2026-03-09 09:00"), &barred).is_empty());
    assert_eq!(desk.outcomes([&barred]), [""]);
}

#[test]
fn a_plea_to_stop_ends_the_posts_and_is_not_passed_on() {
    let (mut desk, _) = forum();
    let weekly = desk
        .run_at("2026-03-09 01:00")
        .only(|mail| mail.to == "ada@example.org" && mail.says("FOR THE RECORD"));
    assert!(weekly.raw.contains("text/html"));
    let hello = desk.post("2026-03-09 02:00", post("Wiz", "Hello."));
    let banter = desk
        .post("2026-03-09 03:00", post("Ada", "Stop it!").with("In-Reply-To", &format!("<{}>", hello.id)));
    let plea = desk
        .post("2026-03-09 04:00", Note::reply("Ada", &weekly, "STOP").with("Authentication-Results", PROOF));
    let unheard = desk.post("2026-03-09 05:00", post("Wiz", "Anyone?"));
    let sent = desk.run_at("2026-03-09 06:00");
    assert_eq!([&banter, &plea, &unheard].map(|note| readers(&sent, note).join(" ")), ["ada wiz", "", "wiz"]);
    assert!(sent.only(|mail| mail.answers(&plea)).says("no more posts"));
}

#[test]
fn a_plain_game_has_a_welcome_and_no_kit() {
    let mut desk = Desk::with_game(&[]);
    desk.post("2026-03-02 09:00", Note::public("Ada", "I register."));
    let welcome = desk.run_at("2026-03-09 01:00").one_to("Ada");
    assert!(welcome.says("You hold: 1 White Ribbon") && welcome.says("write to agora-business@example.org"));
    let moves = super::friends::moves_in(&welcome);
    let trial = desk.post("2026-03-09 02:00", Note::public("Ada", &moves.join("\n\n")));
    desk.run_at("2026-03-09 03:00");
    assert_eq!(desk.outcomes([&trial]), ["done done done"], "{}", welcome.body);
    assert_eq!(desk.count("Ada", "Water Gnome"), 0);
    desk.refused(&["show", "The Grid"]);
}
