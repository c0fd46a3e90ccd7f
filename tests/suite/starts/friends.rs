//! docs/officers/friends.md, through real mail servers.

use super::guide::{Desk, succeeded};
use crate::post::mail::{Mail, Note, address};
use crate::post::stack::{PASSWORD, Port, Stack};
use std::io::Write;
use std::process::{Child, Stdio};

const FORUM: &str = "nomicd@example.org";

/// Killed when it is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The indented paragraphs of a welcome.
pub fn moves_in(welcome: &Mail) -> Vec<String> {
    let body = welcome.body.replace('\r', "");
    let paragraphs =
        body.split_once("Welcome to").unwrap().1.split("\n\n").filter(|text| text.starts_with("    "));
    paragraphs.map(|text| text.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

/// Sends a message as from a host that proves it, and waits for the answer.
fn ask(stack: &Stack, sender: &str, to: &str, note: Note) -> (Note, Mail) {
    let note = note.with("To", to);
    stack.send_to(Port::Vouched, &address(sender), to, &note.text());
    let answer = stack.wait_for_mail(sender, |mail| mail.answers(&note) && mail.header("List-Id").is_none());
    (note, answer)
}

#[test]
fn friends_paint_fight_and_play_a_chord_in_their_first_week() {
    let (stack, mut desk) = (Stack::start(), Desk::following("officers/friends.md", "game"));
    succeeded(desk.next("init"));

    let mut setup = desk.next("setup");
    let mut setup =
        Process(setup.arg("--ca-file").arg(stack.path("ca.pem")).stdin(Stdio::piped()).spawn().unwrap());
    let (imap, smtp) = (stack.port(Port::Imaps), stack.port(Port::Submission));
    writeln!(setup.0.stdin.take().unwrap(), "other\nlocalhost:{imap}\nsmtp://localhost:{smtp}\n{PASSWORD}")
        .unwrap();
    let test = stack.wait_for_mail("wiz", |mail| mail.subject.starts_with("nomicd test"));
    let commands = test.header("Reply-To").unwrap();
    assert_eq!(commands, "nomicd+nomicd@example.org");
    stack.send_to(
        Port::Vouched,
        "wiz@example.org",
        &commands,
        &Note::reply("Wiz", &test, "Here.").with("To", &commands).text(),
    );
    assert!(setup.0.wait().unwrap().success());
    assert_eq!(desk.config()["trust"]["authserv_id"].as_str(), Some("mail.example.org"));

    succeeded(desk.next("invite"));
    // A week that ended just now would hold the mail back.
    desk.edit_config(|config| drop(config.insert("limits".into(), toml::toml! { grace_seconds = 0 }.into())));
    let _daemon = Process(desk.next("run").env("NOMICD_LOG", "warn").spawn().unwrap());
    let (mut acts, mut welcomes) = (Vec::new(), Vec::new());
    for (user, name) in [("ada", "Ada"), ("bo", "Bo"), ("cy", "Cy")] {
        let invitation = stack.wait_for_mail(user, |mail| mail.says("Pizza is on the loser."));
        let answer = Note::reply(user, &invitation, &format!("I register as {name}."));
        let (registration, welcome) = ask(&stack, user, &invitation.header("Reply-To").unwrap(), answer);
        assert!(welcome.says(&format!("Welcome to Tuesday, {name}.")), "{}", welcome.body);
        acts.push(registration);
        welcomes.push(welcome);
    }
    assert!(welcomes[0].says("4 Earth Gnomes") && welcomes[0].says("1 Blue Ribbon"), "{}", welcomes[0].body);

    let (_, pointer) = ask(&stack, "bo", &commands, Note::private("Bo", "I join The Grid."));
    assert!(pointer.says("send it to nomicd@example.org"), "{}", pointer.body);
    let moves = moves_in(&welcomes[0]);
    assert_eq!(moves.len(), 3);
    let chord = "I spend G B D to create a Lotto Ticket numbered 101 for myself, a Lotto Ticket numbered 101 for Bo \
                 and a Draft Card numbered 101 for Cy.";
    let turns = moves.iter().map(|text| ("ada", text.as_str()));
    for (user, text) in turns.chain([("bo", "I join The Grid."), ("ada", "I attack Bo."), ("ada", chord)]) {
        acts.push(ask(&stack, user, FORUM, Note::private(user, text)).0);
    }
    let outcomes = desk.outcomes(&acts);
    assert!(outcomes.iter().flat_map(|all| all.split(' ')).all(|outcome| outcome == "done"), "{outcomes:?}");
    assert_eq!(desk.json(&["show", "(50, 51)"])["switches"]["Colour"], "Blue");
    assert_eq!(desk.json(&["show", "Bo"])["switches"]["HP"], 8);
    assert_eq!(desk.count("Cy", "Draft Card 101"), 1);
    assert_eq!(desk.json(&["show", "The Grid"])["switches"]["Contestmaster"], "Wiz");

    // Every member gets the post from the mailbox's own domain, and a reply to it finds its intent.
    ask(&stack, "ada", FORUM, Note::private("Ada", "I intend, with 3 support, to dance."));
    let (intent, _) =
        ask(&stack, "ada", FORUM, Note::private("Ada", "I intend, without objection, to put Bo on hold."));
    let copies =
        ["wiz", "ada", "bo", "cy"].map(|user| stack.wait_for_mail(user, |mail| mail.id == intent.id));
    let copy = &copies[2];
    assert_eq!(copy.header("From").unwrap().replace('"', ""), "Ada via Tuesday <nomicd@example.org>");
    assert_eq!(copy.header("Return-Path").unwrap(), "<nomicd@example.org>");
    assert_eq!(copy.header("List-Post").unwrap(), "<mailto:nomicd@example.org>");
    ask(&stack, "bo", &copy.header("Reply-To").unwrap(), Note::reply("Bo", copy, "I object."));
    assert_eq!(desk.json(&["intents"])[1]["objectors"], serde_json::json!(["Bo"]));

    let (outsider, refusal) = ask(&stack, "di", FORUM, Note::private("Di", "I register."));
    assert!(
        refusal.says("Only members can post")
            && stack.mailbox("bo").iter().all(|mail| mail.id != outsider.id)
    );
    assert_eq!(succeeded(desk.next("members")).matches("joined").count(), 4);
    desk.assert_finished();
}
