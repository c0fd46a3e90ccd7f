//! No act counts earlier than it could have been known.

use super::*;
use crate::post::office::at;

/// A post to B, and what comes of its copy to Agora at a later time.
fn copied_later(office: &mut Office, text: &str, between: &str, later: &str) -> Vec<(String, String)> {
    let note = office.post(Note::public("Bo", text).on("spoon-business"));
    office.post_at(at("2009-06-01 10:01"), Note::public("Wiz", between));
    office.post_at(at(later), note.clone().on("agora-business"));
    office.run_at(later);
    office.ok(&["verify", "--deep"]);
    let field = |act: &serde_json::Value, name: &str| act[name].as_str().unwrap().to_owned();
    office
        .acts(&note)
        .iter()
        .map(|act| (field(act, "outcome"), field(act, "time").chars().skip(5).take(11).collect()))
        .collect()
}

fn pairs<const N: usize>(expected: [(&str, &str); N]) -> [(String, String); N] {
    expected.map(|(outcome, time)| (outcome.into(), time.into()))
}

const REST: &str = "If I am a player, I flip my Activity in Agora to Inactive.";

#[test]
fn a_prompt_copy_counts_with_the_first() {
    assert_eq!(
        copied_later(&mut Office::new(), REST, "I go on hold.", "2009-06-01 10:05"),
        pairs([("done", "06-01T10:00")])
    );
}

#[test]
fn a_copy_after_a_duty_counts_when_it_comes() {
    let acts = copied_later(&mut Office::new(), REST, "Hello.", "2009-06-08 10:00");
    assert_eq!(acts, pairs([("failed", "06-01T10:00"), ("done", "06-08T10:00")]));
}

#[test]
fn a_copy_cannot_change_what_others_have_done_since() {
    let acts = copied_later(&mut Office::new(), REST, "If Bo is active, I go on hold.", "2009-06-01 10:05");
    assert_eq!(acts, pairs([("failed", "06-01T10:00"), ("done", "06-01T10:05")]));
}

#[test]
fn a_copy_cannot_shorten_a_period_of_notice() {
    let intent = "If I am a player, I intend, without objection, to polish the cup.";
    let acts = copied_later(&mut Office::new(), intent, "Hello.", "2009-06-01 23:00");
    assert_eq!(acts, pairs([("failed", "06-01T10:00"), ("done", "06-01T23:00")]));
}

#[test]
fn a_late_copy_does_nothing_twice() {
    let gift = "I transfer 1 Lotto Ticket 101 to Wiz.";
    for (text, expected) in
        [(gift.to_owned(), vec!["done"]), (format!("{gift} {REST}"), vec!["done", "failed", "held", "held"])]
    {
        let mut office = Office::new();
        office.ok(&["grant", "Bo", "2", "Lotto Ticket 101"]);
        let acts = copied_later(&mut office, &text, "Hello.", "2009-06-08 09:00");
        assert_eq!(acts.iter().map(|(outcome, _)| outcome).collect::<Vec<_>>(), expected);
    }
}
