//! The author of a proposal sees what it would do.

use super::*;

const TEXT: &str = "I submit a proposal titled \"Tea\" (AI 2): {\n\
    Amend Rule 101 by appending \"Tea is at five.\"\n\
    Amend Rule 101 by replacing \"five\" with \"six\".\n\
    Amend Rule 101 by deleting \"Tea is at sux\".\n\
    Repeal Rule 999.\n\
    Give everyone 2 C Notes.\n}";

fn answer(desk: &Fixture, note: Note) -> String {
    let sent = desk.run("2009-06-02 10:00", &[note]);
    sent.into_iter().filter(|mail| mail.to == "ada@example.org").map(|mail| mail.text).collect()
}

#[test]
fn a_receipt_shows_each_clause_against_the_rules_of_today_and_changes_nothing() {
    let desk = Fixture::new();
    let receipt = answer(&desk, desk.note("Ada", "2009-06-02 10:00", TEXT));
    for shown in [
        "Rule 101's Text: {+Tea is at five.+}",
        "Rule 101's Text: Tea is at [-five.-] {+six.+}",
        "Would be held for the officer: Rule 101 does not contain \"Tea is at sux\"",
        "Would fail: there is no Rule 999.",
        "Bo's C Note: 0 -> 2",
    ] {
        assert!(receipt.contains(shown), "{shown} in {receipt}");
    }
    assert_eq!(
        (desk.switch("Rule 101", "Revision"), desk.switch("Proposal 1", "Status")),
        (0.into(), "Pool".into())
    );
}

#[test]
fn a_draft_can_be_tried_in_private() {
    let desk = Fixture::new();
    let answer = answer(&desk, desk.note("Ada", "2009-06-02 10:00", &format!("try {TEXT}")).to(None));
    assert!(answer.contains("Would fail: there is no Rule 999."), "{answer}");
}
