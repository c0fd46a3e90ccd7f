//! The sender of a held act settles it by reply.

use super::*;

/// Posts some words, and gives them with their receipt.
fn held(desk: &Fixture, from: &str, body: &str) -> (Note, Sent) {
    let post = desk.note(from, "2009-06-02 10:00", body);
    let address = format!("{}@example.org", from.to_lowercase());
    let sent = desk.run("2009-06-02 10:00", std::slice::from_ref(&post));
    (post, sent.into_iter().find(|mail| mail.to == address).unwrap())
}

fn reply(desk: &Fixture, from: &str, time: &str, to: &Sent, body: &str) -> String {
    let sent = desk.run(time, &[desk.note(from, time, body).to(None).answering(&to.id)]);
    sent.into_iter().filter(|mail| mail.to.starts_with(&from.to_lowercase())).map(|mail| mail.text).collect()
}

#[test]
fn a_yes_does_what_was_offered_as_of_when_it_was_sent_and_the_report_says_so() {
    let desk = Fixture::new();
    let (post, receipt) = held(&desk, "Ada", "ok, moving north twice and then east");
    assert!(receipt.text.contains("Reply \"yes\" if you meant"), "{}", receipt.text);
    let answer = reply(&desk, "Ada", "2009-06-02 10:20", &receipt, "Yes please!");
    assert!(answer.contains("It counts as sent"), "{answer}");
    assert_eq!((desk.outcomes(&post), desk.switch("Ada", "Square")), (vec!["done"; 3], "(51, 52)".into()));

    assert!(!reply(&desk, "Ada", "2009-06-02 10:30", &receipt, "yes").contains("settled"));
    assert_eq!(desk.switch("Ada", "Square"), "(51, 52)");
    let reports = desk.run("2009-06-08 10:00", &[]);
    assert!(reports.iter().any(|mail| mail.text.contains("its sender chose the reading that was offered")));
}

#[test]
fn only_its_sender_can_choose_and_only_among_the_offers() {
    let desk = Fixture::new();
    let (post, receipt) = held(&desk, "Ada", "I mvoe north. I'll go on hold.");
    let ids: Vec<String> = desk.acts(&post).iter().map(|act| act.id.to_string()).collect();
    reply(&desk, "Bo", "2009-06-02 10:10", &receipt, "yes");
    assert!(reply(&desk, "Ada", "2009-06-02 10:11", &receipt, "Yes, south.").contains("still waits"));
    assert!(!reply(&desk, "Ada", "2009-06-02 10:12", &receipt, "status").contains("still waits"));
    assert_eq!(desk.outcomes(&post), ["held", "held"]);
    reply(&desk, "Ada", "2009-06-02 10:13", &receipt, &format!("yes {}", ids[0]));
    assert_eq!(desk.outcomes(&post), ["done", "held"]);
}

#[test]
fn a_yes_that_would_change_what_others_did_counts_now() {
    let desk = Fixture::new();
    desk.grant("Bo", 1, "Rusty Scimitar");
    desk.say("Bo", "2009-06-02 09:00", "I move east.");
    let (post, receipt) = held(&desk, "Ada", "I'll move north 3 times.");
    let attack = desk.note("Bo", "2009-06-02 11:00", "I attack Ada.");
    desk.run("2009-06-02 11:00", std::slice::from_ref(&attack));
    let answer = reply(&desk, "Ada", "2009-06-02 12:00", &receipt, "yes");
    assert!(answer.contains("so it counts now"), "{answer}");
    assert_eq!(
        (desk.outcomes(&attack), desk.outcomes(&post)),
        (vec!["done"], vec!["void", "done", "done", "done"])
    );
    assert_eq!(desk.switch("Ada", "Square"), "(50, 53)");
}

#[test]
fn a_sentence_that_would_fail_is_not_offered() {
    let desk = Fixture::new();
    let (post, receipt) = held(&desk, "Ada", "I'll give Bo 500 X Points.");
    assert_eq!(desk.outcomes(&post), ["held"]);
    assert!(!receipt.text.contains("would work") && !receipt.text.contains("\"yes\""), "{}", receipt.text);
}

#[test]
fn a_held_intent_is_not_offered_as_its_action() {
    let desk = Fixture::new();
    desk.grant("Ada", 5, "X Point");
    let (post, receipt) = held(&desk, "Ada", "Intend, without objection, to give Bo 5 X Points.");
    assert!(!receipt.text.contains("I give Bo"), "{}", receipt.text);
    reply(&desk, "Ada", "2009-06-02 10:20", &receipt, "yes");
    assert_eq!(desk.outcomes(&post), ["held"]);
}

#[test]
fn a_newcomer_can_say_yes_too() {
    let desk = Fixture::new();
    let (post, receipt) = held(&desk, "Dee", "sign me up!");
    reply(&desk, "Dee", "2009-06-02 10:20", &receipt, "yes");
    assert_eq!(
        (desk.outcomes(&post), desk.switch("Dee", "Citizenship")),
        (vec!["done"], "Registered".into())
    );
}

#[test]
fn a_reply_that_quotes_nothing_is_held_if_it_would_act_below_the_post_that_it_answers() {
    let desk = Fixture::new();
    let step = desk.note("Ada", "2009-06-02 10:00", "I move north.");
    desk.run("2009-06-02 10:00", std::slice::from_ref(&step));
    let replies = [("Bo", "What fun, me too."), ("Bo", "What fun.")]
        .map(|(from, body)| desk.note(from, "2009-06-02 10:05", body).answering(&step.id));
    desk.run("2009-06-02 10:05", &replies);
    assert_eq!(replies.map(|reply| desk.outcomes(&reply)), [vec!["held"], vec![]]);
}
