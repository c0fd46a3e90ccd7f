//! The officer rules from a phone.

use super::*;
use crate::clerk::desk::{Deputies, Inquiries};
use crate::store::journal;

const TIME: &str = "2009-06-02 12:00";
const TWO: &str = "If the moon is blue, I move north.\n\nIf the sea is pink, I move east.";

fn mail_to(sent: Vec<Sent>, to: &str) -> Sent {
    sent.into_iter().find(|mail| mail.to == to).unwrap()
}

/// Ada posts, and the officer is asked.
fn asked(desk: &Fixture, body: &str) -> (Note, Sent) {
    let post = desk.note("Ada", TIME, body);
    (post.clone(), mail_to(desk.run(TIME, &[post]), OFFICER))
}

fn reply(desk: &Fixture, from: &str, time: &str, to: &Sent, body: &str) -> Vec<Sent> {
    let body = format!("{body}\n\nSent from my iPhone");
    desk.run(time, &[desk.note(from, time, &body).to(None).answering(&to.id)])
}

fn answer(desk: &Fixture, to: &Sent, body: &str) -> Sent {
    mail_to(reply(desk, "Officer", TIME, to, body), OFFICER)
}

fn held(desk: &Fixture) -> usize {
    desk.books.read(|| Inquiries::over(&desk.books).held()).unwrap().len()
}

#[test]
fn yes_does_what_the_mail_showed_and_each_answer_can_be_answered() {
    let desk = Fixture::new();
    let (_, mail) = asked(&desk, "I mvoe north.");
    assert!(
        mail.text.contains("to make it: I move north. Ada's Square: (50, 50) -> (50, 51)"),
        "{}",
        mail.text
    );
    let puzzled = answer(&desk, &mail, "Hmm, what do I type here");
    assert!(puzzled.subject.starts_with("Re: ") && puzzled.text.contains("Still held"));
    let ruled = answer(&desk, &puzzled, "Yep, that’s right\n\nCheers,\nPat");
    assert_eq!(desk.switch("Ada", "Square"), "(50, 51)");
    assert!(reply(&desk, "Officer", TIME, &ruled, "OK, thanks!").is_empty());
    let undone = answer(&desk, &ruled, "Oops, undo that");
    assert_eq!((desk.switch("Ada", "Square"), held(&desk)), ("(50, 50)".into(), 1));
    answer(&desk, &undone, "No, e meant “I move west.”");
    assert_eq!(desk.switch("Ada", "Square"), "(49, 50)");
}

#[test]
fn what_is_not_certain_is_shown_first_and_waits_for_a_yes() {
    let desk = Fixture::new();
    let (post, mail) = asked(&desk, TWO);
    let first = desk.acts(&post)[0].id.clone();
    for body in [
        "yes",
        "dismiss all unless Bo objects",
        "Yes to both, but southwards",
        &format!("Yes.\ndismiss {first}"),
        "dismiss",
    ] {
        assert!(answer(&desk, &mail, body).text.contains("Nothing has changed yet"), "{body}");
        assert_eq!(held(&desk), 2, "{body}");
    }
    let rest = answer(&desk, &mail, &format!("OK.\ndismiss {first}"));
    assert_eq!(desk.outcomes(&post), ["void", "held"]);
    let shown = answer(&desk, &rest, "she meant south");
    answer(&desk, &shown, "yes please");
    assert_eq!(desk.switch("Ada", "Square"), "(50, 49)");
}

#[test]
fn only_the_held_clause_is_quoted_and_the_rest_is_never_done_twice() {
    let desk = Fixture::new();
    let (_, mail) = asked(&desk, "I move east, then I yeet myself north.");
    assert!(
        !format!("{} {}", mail.subject, mail.text).contains("I move east")
            && mail.text.contains("yeet myself north")
    );
    assert!(answer(&desk, &mail, "restate I move east.").text.contains("would do it again"));
    assert!(answer(&desk, &mail, "restate I move east, then I move north.").text.contains("is left out"));
    assert_eq!(desk.switch("Ada", "Square"), "(51, 51)");

    let (post, mail) = asked(&desk, "ok, moving north and then east");
    answer(&desk, &mail, &format!("restate {} I move north and move east.", desk.acts(&post)[0].id));
    assert_eq!((desk.switch("Ada", "Square"), held(&desk)), ("(52, 52)".into(), 0));
}

#[test]
fn one_yes_takes_all_that_one_condition_holds_up() {
    let desk = Fixture::new();
    answer(&desk, &asked(&desk, "If the moon is blue, I move north and move east.").1, "yes");
    assert_eq!((desk.switch("Ada", "Square"), held(&desk)), ("(51, 51)".into(), 0));
}

#[test]
fn accept_either_does_the_act_or_says_that_nothing_has_happened() {
    let desk = Fixture::new();
    answer(&desk, &asked(&desk, "If the moon is blue, I move north.").1, "Accept");
    assert_eq!(desk.switch("Ada", "Square"), "(50, 51)");
    let (post, mail) = asked(&desk, "I yeet myself north.");
    let notice = mail_to(reply(&desk, "Officer", TIME, &mail, "accept"), "ada@example.org");
    assert!(notice.text.contains("changes nothing") && !notice.text.contains("done"), "{}", notice.text);
    let status = mail_to(reply(&desk, "Ada", TIME, &notice, "status"), "ada@example.org");
    assert!(status.text.contains(&format!("[{}, accepted]", desk.acts(&post)[0].id)), "{}", status.text);
}

#[test]
fn entries_by_mail_need_a_key_and_a_key_makes_them_once() {
    let desk = Fixture::new();
    let fresh = |from: &str, body: &str| desk.run(TIME, &[desk.note(from, TIME, body).to(None)]);
    let shown = mail_to(fresh("Officer", "grant Ada 2 C Notes"), OFFICER);
    fresh("Bo", "grant Ada 2 C Notes");
    reply(&desk, "Bo", TIME, &shown, "yes");
    assert_eq!(desk.count("Ada", "C Note"), 0);
    let granted = answer(&desk, &shown, "yes");
    assert!(answer(&desk, &shown, "yes").text.contains("answered already"));
    assert_eq!(desk.count("Ada", "C Note"), 2);
    let set = answer(&desk, &granted, "Set Ada’s HP to 7\nset The Grid Scimitar Damage 3");
    assert_eq!((desk.switch("Ada", "HP"), desk.switch("The Grid", "Scimitar Damage")), (7.into(), 3.into()));
    answer(&desk, &set, "undo");
    assert_eq!(desk.switch("Ada", "HP"), 10);

    desk.say("Ada", TIME, TWO);
    answer(&desk, &mail_to(fresh("Officer", "What's held?"), OFFICER), "Dismiss all");
    assert_eq!(held(&desk), 0);
}

#[test]
fn a_robot_that_answers_every_mail_is_left_alone_and_a_ruling_still_works() {
    let desk = Fixture::new();
    let (_, mail) = asked(&desk, "I mvoe north.");
    let notes: Vec<Note> = (0..45)
        .map(|_| desk.note("Officer", TIME, "Away until June.").to(None).answering(&mail.id))
        .collect();
    assert_eq!(desk.run(TIME, &notes).len(), 41);
    assert!(answer(&desk, &mail, "yes").text.contains("This is ruling"));
}

#[test]
fn held_acts_can_come_in_one_mail_a_day() {
    let mut desk = Fixture::new();
    let path = desk.folder.path().join("nomicd.toml");
    std::fs::write(&path, std::fs::read_to_string(&path).unwrap().replace("# held_mail", "held_mail"))
        .unwrap();
    desk.books = Books::open(desk.folder.path(), play::try_out).unwrap();
    for (from, time) in [("Ada", "2009-06-02 10:00"), ("Bo", "2009-06-02 20:00")] {
        assert!(
            desk.run(time, &[desk.note(from, time, "I mvoe north.")]).iter().all(|mail| mail.to != OFFICER)
        );
    }
    let sent = desk.run("2009-06-03 00:10", &[]);
    reply(&desk, "Officer", "2009-06-03 08:00", only(&sent, OFFICER, "Held: 2 acts"), "yes to all");
    assert_eq!([desk.switch("Ada", "Square"), desk.switch("Bo", "Square")], ["(50, 51)", "(50, 51)"]);
    assert!(desk.run("2009-06-04 00:10", &[]).is_empty());
}

#[test]
fn one_late_ruling_makes_one_notice_and_one_reply_revises_every_report() {
    let desk = Fixture::new();
    desk.grant("Ada", 1, "C Note");
    desk.grant("Ada", 1, "Lotto Ticket 101");
    let acts = desk.say("Ada", "2009-06-02", "I move north. I destroy 1 C Note. I go on hold.");
    desk.run("2009-06-08 01:00", &[]);
    let outdated = desk.rule(Decision::Void(acts.replace(".1", ""))).changes.outdated;
    assert!(outdated.len() >= 3, "{outdated:?}");
    let sent = desk.run("2009-06-16", &[]);
    let sent = reply(&desk, "Officer", "2009-06-17", only(&sent, OFFICER, "Not ratified"), "Revise all");
    assert_eq!(
        sent.iter().filter(|mail| mail.to == OFFICIAL && mail.subject.contains("(revised)")).count(),
        outdated.len()
    );
}

#[test]
fn a_deputy_gets_what_waits_rules_in_eir_own_name_and_ends_by_emself() {
    let desk = Fixture::new();
    let (_, officers) = asked(&desk, "I mvoe north.");
    Deputies::over(&desk.books).appoint("bo@example.org", Some(at("2009-06-04"))).unwrap();
    let sent = reply(&desk, "Bo", TIME, &mail_to(desk.run(TIME, &[]), "bo@example.org"), "yes");
    assert_eq!(desk.switch("Ada", "Square"), "(50, 51)");
    assert!(
        only(&sent, OFFICER, "").text.contains("Bo, as deputy")
            && only(&sent, "ada@example.org", "").text.contains("Bo, as")
    );
    let rulings = journal::rulings(desk.books.store(), at(START), at(TIME)).unwrap();
    assert!(rulings[0].text.ends_with("(by Bo, as deputy)"), "{rulings:?}");
    assert!(answer(&desk, &officers, "dismiss").text.contains("answered already"));

    let sent = desk.run("2009-06-03", &[desk.note("Ada", "2009-06-03", "I mvoe east.")]);
    let (late, _) = (only(&sent, "bo@example.org", "Held"), only(&sent, OFFICER, "Held"));
    let sent = reply(&desk, "Bo", "2009-06-04 01:00", late, "yes");
    assert!(only(&sent, "bo@example.org", "Re:").text.contains("no longer a deputy") && held(&desk) == 1);
    only(&sent, OFFICER, "time is up");
    let sent = desk.run("2009-06-05", &[desk.note("Ada", "2009-06-05", "I mvoe west.")]);
    assert!(sent.iter().all(|mail| mail.to != "bo@example.org"));
}

#[test]
fn a_grave_acts_receipt_says_how_to_dispute_it() {
    let desk = Fixture::new();
    let receipt = |body: &str| mail_to(desk.run(TIME, &[desk.note("Ada", TIME, body)]), "ada@example.org");
    assert!(!receipt("I move north.").text.contains("dispute"));
    let grave = receipt("I deregister.");
    let command = grave.text.split('"').find(|quoted| quoted.starts_with("dispute ")).unwrap();
    answer(&desk, &mail_to(reply(&desk, "Ada", TIME, &grave, command), OFFICER), "Yes");
    assert_eq!(desk.switch("Ada", "Citizenship"), "Registered");
}
