//! No loops, no backscatter, and no floods.

use super::mail::Note;
use super::office::Office;

#[test]
fn scheduled_mail_counts_and_has_its_receipt_but_an_away_notice_does_neither() {
    let mut office = Office::new();
    office.post(Note::public("Ada", "I move north.").with("Auto-Submitted", "auto-generated"));
    office.post(Note::public("Ada", "I move east.").with("Auto-Submitted", "auto-replied"));
    office.post(Note::private("Di", "help").with("Precedence", "bulk"));
    office.post(Note::private("No-Reply", "help"));
    office.post(Note::private("agora-business", "help"));
    office.post(Note::private("Di", "help").without("From"));
    assert!(office.run().only(|_| true).body.contains("> I move north."));
    assert_eq!(office.square("Ada"), "(50, 51)");
}

#[test]
fn the_daemons_mail_never_acts_under_another_id_or_returned_by_its_reader() {
    let mut office = Office::new();
    office.post(Note::public("Di", "I register."));
    office.post(Note::public("Ada", "I move north."));
    office.post(Note::private("Ada", "help"));
    let (sent, log) = (office.run_at("2009-06-08 01:00"), office.json(&["log"]));
    for mail in &sent.0 {
        office.post(Note::public("nomicd", &format!("I register.\n\n{}", mail.body)));
    }
    office.post(Note::public("Ada", &sent.to("Ada")[0].body));
    assert!(office.run().0.is_empty());
    assert_eq!(office.json(&["log"]), log);
}

#[test]
fn a_robot_that_answers_everything_is_soon_left_alone() {
    let mut office = Office::new();
    let mut last = office.ask(Note::private("Robot", "help"));
    for _ in 0..3 {
        last = office.ask(Note::reply("Robot", &last, "Your ticket has been received."));
    }
    office.post(Note::reply("Robot", &last, "Your ticket has been received."));
    assert!(office.run().0.is_empty());
}

#[test]
fn a_flood_is_capped_for_each_sender_and_overall_and_players_are_still_answered() {
    let mut office = Office::new();
    office.configure("limits", "replies_to_all_strangers = 25");
    for number in 0..30 {
        office.post(Note::private("Di", "status").with("From", &format!("di+{number}@example.org")));
    }
    let sent = office.run();
    assert!(sent.0.len() == 21 && sent.one_to("Officer").says("replies_to_stranger = 20"));
    for number in 0..30 {
        office.post(Note::private(&format!("Di{number}"), "status"));
    }
    office.post(Note::public("Ada", "I move north."));
    let sent = office.run();
    assert_eq!((sent.0.len(), sent.to("Ada").len(), sent.to("Officer").len()), (7, 1, 1));
    office.run_at("2009-06-02 00:10");
    office.ask(Note::private("Di", "status"));
}

#[test]
fn forgeries_flood_neither_the_officer_nor_the_player() {
    let mut office = Office::new();
    office.configure("trust", "authserv_id = 'mail.example.org'");
    for _ in 0..40 {
        office.post(Note::public("Ada", "I move north."));
    }
    let sent = office.run();
    assert_eq!((sent.to("Ada").len(), sent.to("Officer").len()), (20, 22));
    assert_eq!(office.json(&["status"])["held"], 40);
    let pass = "mail.example.org; spf=pass smtp.mailfrom=example.org";
    assert!(
        office.ask(Note::public("Ada", "I move east.").with("Authentication-Results", pass)).says("(51, 50)")
    );
}

#[test]
fn mail_past_a_limit_gets_a_refusal_that_names_it() {
    let mut office = Office::new();
    let nested = Note::public("Ada", &"Content-Type: message/rfc822\n\n".repeat(100));
    for (note, limit) in [
        (Note::public("Ada", &"I move north.\n".repeat(2001)), "2,000 acts"),
        (Note::public("Ada", &format!("I move north. {}", "{".repeat(65))), "64 deep"),
        (nested.with("Content-Type", "message/rfc822"), "30"),
        (Note::public("Ada", &"I move north.\n".repeat(2_000_000)), "25 MB"),
    ] {
        let refusal = office.ask(note);
        assert!(refusal.says("did nothing") && refusal.says(limit), "{}", refusal.body);
    }
    assert_eq!(office.square("Ada"), "(50, 50)");
}
