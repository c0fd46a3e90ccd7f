//! Mail is gathered and ranked.

use super::*;

#[test]
fn one_post_makes_one_mail_to_each_reader() {
    let mut office =
        with_club(&sipping(r#"announce("Sipped", "A cup.") tell(player, "You sipped", "A cup.")"#));
    let note = office.post(Note::public("Ada", "I sip 40 times."));
    let sent = office.run();
    assert_eq!(sent.0.len(), 3);
    let announcement = sent.one_to("agora-official");
    assert!(
        announcement.subject.ends_with("(and 39 more)") && announcement.body.matches("A cup.").count() == 40
    );
    sent.only(|mail| mail.answers(&note));
}

#[test]
fn many_intents_that_ripen_together_make_one_mail() {
    let mut office = Office::new();
    let intents: String =
        (1..=30).map(|n| format!("I intend, without objection, to polish cup {n}.\n")).collect();
    office.ask(Note::public("Bo", &intents));
    assert!(office.run_at("2009-06-05 11:00").one_to("Bo").says("polish cup 30"));
}

#[test]
fn the_officer_hears_of_one_player_only_so_often_in_a_day() {
    let mut office = Office::new();
    (0..30).for_each(|_| drop(office.post(Note::public("Ada", "I transfre 1 Medal to Bo."))));
    office.post(Note::public("Bo", "I transfre 1 Medal to Ada."));
    let sent = office.run();
    assert_eq!(sent.to("officer").len(), 22);
    sent.only(|mail| mail.subject.contains("No more today about the acts of Ada"));
    sent.only(|mail| mail.subject.contains("Held") && mail.says("from Bo"));
    assert_eq!(office.json(&["held"]).as_array().unwrap().len(), 31);
}

#[test]
fn a_receipt_goes_before_reports_and_before_anothers_flood_of_receipts() {
    let office = Office::new();
    (0..10).for_each(|_| drop(office.post(Note::public("Ada", "I move north."))));
    office.post(Note::public("Bo", "I go on hold."));
    let output = office.command(&["run", "--once", "--at", "2009-06-08 01:00"]).output().unwrap();
    let log = String::from_utf8(output.stderr).unwrap();
    let sent: Vec<&str> = log.lines().filter(|line| line.contains(" sent ")).collect();
    assert!(sent.len() > 15 && sent[3].contains("bo@example.org"), "{log}");
}

#[test]
fn one_player_gets_only_so_much_of_a_report() {
    let mut office = Office::new();
    office.post(Note::public("Ada", &"I go on hold. I become active.\n".repeat(900)));
    office.post(Note::public("Bo", "I go on hold."));
    office.run();
    let report = office.ok(&["report", "Registrar"]);
    assert!(
        report.len() < 80_000
            && report.contains("There is no room here")
            && report.contains("Bo: I go on hold."),
        "{}",
        report.len()
    );
}
