//! Who is speaking.

use super::mail::Note;
use super::office::Office;

fn wary() -> Office {
    let office = Office::new();
    office.configure("trust", "authserv_id = 'mail.example.org'");
    office
}

fn proven(note: Note) -> Note {
    note.with("Authentication-Results", "mail.example.org; dkim=pass header.d=example.org")
}

#[test]
fn unproven_mail_acts_when_its_author_says_yes_and_only_then() {
    let mut office = wary();
    let note = Note::public("Ada", "I move north.").with("Reply-To", "eve@example.org");
    let request = office.ask(note.clone());
    assert!(request.to == "ada@example.org" && request.says("I move north.") && !request.says("(50, 51)"));
    assert!(office.ok(&["doctor"]).contains("not proven"));
    office.post(proven(Note::reply("Bo", &request, "Yes.")));
    office.post(Note::private("Ada", "Yes.").with("In-Reply-To", &format!("<{}>", note.id)));
    for wavering in ["", "What is this?", "Yes, but not yet."] {
        assert!(office.ask(Note::reply("Ada", &request, wavering)).says("still waits"));
    }
    office.post(proven(Note::reply("Ada", &request, "Yes.").on("agora-business")));
    let request = office.ask(Note::reply("Ada", &request, "Yes"));
    assert!(request.says("seen by others"));
    assert_eq!(office.square("Ada"), "(50, 50)");

    assert!(office.ask(Note::reply("Ada", &request, "Yes")).says("(50, 51)"));
    office.post(Note::reply("Ada", &request, "Yes"));
    office.post(proven(note.clone()));
    office.run();
    assert_eq!((office.acts(&note).len(), office.square("Ada")), (1, "(50, 51)".into()));
    office.ok(&["verify", "--deep"]);
}

#[test]
fn a_confirmation_cannot_reach_back_before_a_draw() {
    let mut office = wary();
    let request = office.ask(Note::public("Ada", "I award Bo a Lotto Ticket numbered 101."));
    office.run_at("2009-06-08 01:00");
    assert!(office.ask(Note::reply("Ada", &request, "yes")).says("it counts now"));
    let bo = office.json(&["show", "Bo"]);
    assert!(bo["switches"]["Luck"] == 1 && bo["assets"]["Lotto Ticket 101"] == 1, "{bo}");
    office.ok(&["verify", "--deep"]);
}

#[test]
fn a_player_disowns_a_forgery_and_a_stranger_is_not_written_to() {
    let mut office = wary();
    office.post(Note::public("Eve", "I register."));
    office.post(Note::private("Eve", "Cheap watches."));
    let forged = office.post(Note::public("Ada", "I move north."));
    let sent = office.run();
    assert!(sent.to("Eve").is_empty());
    office.post(Note::reply("Ada", &sent.one_to("Ada"), "No."));
    assert!(office.run().one_to("Officer").subject.contains("disowned"));
    assert_eq!(office.acts(&forged)[0]["outcome"], "void");
}

#[test]
fn a_list_pass_proves_no_private_mail_and_an_unproven_setting_waits() {
    let mut office = wary();
    let elsewhere = "mail.example.org; dkim=pass header.d=example.net";
    let request = office.ask(Note::private("Ada", "receipts off").with("Authentication-Results", elsewhere));
    assert!(office.ask(Note::private("Ada", "status")).says("Receipts: all"));
    office.ask(Note::reply("Ada", &request, "confirm"));
    assert!(office.ask(Note::private("Ada", "status")).says("Receipts: off"));
    let request = office.ask(Note::private("Eve", "report grid"));
    assert!(request.says("waits for your confirmation") && !request.says("Ada"));
}

#[test]
fn an_impersonated_player_has_the_officer_void_the_act() {
    let mut office = wary();
    let receipt = office.ask(proven(Note::public("Ada", "I move north.")));
    assert!(office.ask(proven(Note::reply("Bo", &receipt, "dispute"))).says("did nothing"));
    office.post(proven(Note::reply("Ada", &receipt, "dispute I never sent\nthat.")));
    let plea = office.run().one_to("Officer");
    assert!(plea.says("I never sent") && office.square("Ada") == "(50, 51)", "{}", plea.body);
    let ruling = plea.body.lines().find(|line| line.starts_with("    void ")).unwrap();
    office.ask(proven(Note::reply("Officer", &plea, ruling)));
    assert_eq!(office.square("Ada"), "(50, 50)");
}

#[test]
fn a_new_address_is_confirmed_from_both_sides() {
    let mut office = Office::new();
    let from_work = |text: &str| Note::public("Work", text);
    office.post(Note::private("Ada", "add address work@example.org"));
    let request = office.run().only(|_| true);
    office.post(Note::reply("Ada", &request, "yes"));
    let question = office.run().one_to("Work");
    office.post(Note::reply("Ada", &question, "yes"));
    assert!(office.ask(from_work("I move north.")).says("not the address of anyone"));

    office.post(Note::reply("Work", &question, "yes"));
    assert!(office.run().one_to("Ada").says("work@example.org is now"));
    assert!(office.ask(from_work("I move north.")).says("(50, 51)"));

    let request = office.ask(Note::private("Work", "remove address ada@example.org"));
    office.post(Note::reply("Work", &request, "yes"));
    assert!(office.run().one_to("Ada").says("no longer"));
    assert!(office.ask(Note::private("Work", "remove address work@example.org")).says("only address"));
    office.ok(&["verify", "--deep"]);
}
