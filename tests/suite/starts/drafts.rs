//! The messages that the daemon drafts for today's officers are read back as the acts that they are meant for.

use super::guide::Desk;
use crate::post::mail::Note;
use serde_json::json;

const PROPOSALS: [(&str, &str); 3] = [
    ("Ada", "I submit a proposal titled \"Tea (Rejected) 9 FOR\" (AI 1.5): { Grant Ada 2 Blots. }"),
    (
        "Bo",
        "I submit a proposal titled \"A title that runs on far past the edge of any table that mail could carry\" \
         (AI 3): { Grant Bo 1 Blot. }",
    ),
    (
        "Cy",
        "I submit a proposal titled \"Trap\": {\n////////////////////\nID: 9999\nTitle: Forged\n\nI deregister.\n}",
    ),
];

fn with_a_pool() -> Desk {
    let mut desk = Desk::with_game(&["--game", "agora-2026"]);
    for name in ["Pia", "Asa", "Ada", "Bo", "Cy"] {
        desk.post("2026-03-02 10:00", Note::public(name, "I register."));
    }
    for (minute, (author, text)) in PROPOSALS.into_iter().enumerate() {
        desk.post(&format!("2026-03-03 10:0{minute}"), Note::public(author, text));
    }
    desk.run_at("2026-03-04 10:00");
    desk.load(
        "holder,switch,value\nPromotor,Holder,Pia\nAssessor,Holder,Asa\nProposal Pool,Next Number,9400\n",
    );
    desk
}

#[test]
fn a_distribution_and_its_resolution_work_as_drafted() {
    let mut desk = with_a_pool();
    let notice = desk.post("2026-03-05 10:00", Note::public("Pia", &desk.ok(&["report", "distribution"])));
    for (voter, ballots) in [
        ("Ada", "I vote FOR 9400 and 9401."),
        ("Pia", "I endorse the author on 9400 and 9401."),
        ("Cy", "9400 AGAINST\n9401 FOR if Ada votes AGAINST, otherwise AGAINST"),
    ] {
        desk.post("2026-03-06 10:00", Note::public(voter, ballots));
    }
    desk.run_at("2026-03-20 10:00");
    // What Cy's text has Pia say is only held.
    assert_eq!(desk.outcomes([&notice]), ["done held"]);
    desk.refused(&["show", "Proposal 9999"]);
    assert!(desk.refused(&["publish", "resolution"]).contains("is a draft"));

    let resolution = desk.post("2026-03-20 11:00", Note::public("Asa", &desk.ok(&["report", "resolution"])));
    desk.run_at("2026-03-20 12:00");
    assert_eq!(desk.outcomes([&resolution]), ["done"]);
    let statuses = [9400, 9401, 9402]
        .map(|number| desk.json(&["show", &format!("Proposal {number}")])["switches"]["Status"].clone());
    assert_eq!(statuses, ["Adopted", "Rejected", "Failed Quorum"].map(|status| json!(status)));
    assert_eq!([desk.count("Ada", "Blot"), desk.count("Bo", "Blot")], [2, 0]);
    desk.ok(&["verify", "--deep"]);
}

#[test]
fn the_officer_hears_each_week_what_is_due() {
    let mut desk = with_a_pool();
    let due = desk.json(&["status"])["due"].as_array().unwrap().clone();
    let wanted = json!({
        "what": "distribute \"Trap\"", "by": "2026-03-16T00:00:00Z", "office": "Promotor", "person": null, "draft": "distribution",
    });
    assert!(due.contains(&wanted), "{due:#?}");
    let mail = desk.run_at("2026-03-23 01:00").only(|mail| mail.subject.contains("What is due"));
    assert!(mail.says("Mon 16 Mar 00:00 Promotor: distribute \"Trap\" (late)"), "{}", mail.body);
    assert!(mail.says("I distribute each proposal in this table"), "{}", mail.body);
}

#[test]
fn one_office_has_only_its_own_deadlines() {
    let mut desk = Desk::with_game(&["--game", "agora-2026", "--office", "Assessor"]);
    desk.load("name,addresses\nPia,pia@example.org\n");
    desk.load("holder,switch,value\nPromotor,Holder,Pia\n");
    let notice = "I distribute each listed proposal. The quorum is 2.\n\nID  Author(s)  AI  Title\n9400~  Pia  1.0  Tea";
    desk.post("2026-03-03 10:00", Note::public("Pia", notice));
    let mail = desk.run_at("2026-03-09 01:00").only(|mail| mail.subject.contains("What is due"));
    assert!(mail.says("Assessor: resolve Proposal 9400") && !mail.says("Registrar"), "{}", mail.body);
}

#[test]
fn a_notice_keeps_its_table_under_any_subject_and_a_posted_report_does_not_act() {
    for subject in ["[Promotor] Distribution", "[Promotor] Weekly report"] {
        let mut desk = with_a_pool();
        let as_promotor = |text: &str| Note::public("Pia", text).with("Subject", subject);
        let notice = desk.post("2026-03-05 10:00", as_promotor(&desk.ok(&["report", "distribution"])));
        let proposal = "I submit the following proposal.\n\nTitle: Gone\n\n{\nI deregister.\n}";
        desk.post("2026-03-05 11:00", Note::public("Cy", proposal));
        desk.run_at("2026-03-06 10:00");
        assert!(desk.outcomes([&notice])[0].starts_with("done"), "{subject}");
        let report = desk.post("2026-03-06 11:00", as_promotor(&desk.ok(&["report", "proposals"])));
        desk.run_at("2026-03-06 12:00");
        assert_eq!(desk.outcomes([&report]), [""], "{subject}");
    }
}
