use super::*;
use crate::clerk::publishing::{Publisher, Ratifier, Reporter};
use crate::game::ClaimStatus;
use crate::store::publications;

/// Ada turns Red, and the Wizard reports it. Gives her act, the report's Message-ID and its entry.
fn reported(desk: &Fixture) -> (String, String, i64) {
    let act = desk.say("Ada", "2009-06-02", "I flip my Colour to Red.");
    let sent = desk.run("2009-06-08 01:00", &[]);
    let entry = publications::latest(desk.books.store(), "grid", at("2009-06-08")).unwrap().unwrap().entry;
    (act, only(&sent, OFFICIAL, "[Wizard]").id.clone(), entry)
}

#[test]
fn a_ratified_report_outlasts_a_ruling_until_the_ratification_is_undone() {
    let desk = Fixture::new();
    let (act, _, entry) = reported(&desk);
    desk.run("2009-06-15 00:59", &[]);
    assert_eq!(Ratifier::over(&desk.books).ratification_of(entry).unwrap(), None);
    desk.run("2009-06-15 01:00", &[]);
    desk.rule(Decision::Void(act));
    assert_eq!(desk.switch("Ada", "Colour"), "Red");
    assert!(Publisher::over(&desk.books).revise_each(&[entry], None).is_err());
    desk.rule(Decision::Undo(Ratifier::over(&desk.books).ratification_of(entry).unwrap().unwrap()));
    assert_eq!(desk.switch("Ada", "Colour"), "White");
}

#[test]
fn a_report_that_a_ruling_outdated_never_ratifies_itself_and_the_next_lists_the_ruling() {
    let desk = Fixture::new();
    let (act, _, entry) = reported(&desk);
    assert_eq!(desk.rule(Decision::Void(act.clone())).changes.outdated, [entry]);
    let sent = desk.run("2009-06-16", &[]);
    assert!(only(&sent, OFFICER, "Not ratified").text.contains(&format!("nomicd revise {entry}")));
    assert!(only(&sent, OFFICIAL, "[Wizard]").text.contains(&format!("{act} is void")));
    assert_eq!(
        (Ratifier::over(&desk.books).ratification_of(entry).unwrap(), desk.switch("Ada", "Colour")),
        (None, "White".into())
    );
}

#[test]
fn a_claim_holds_up_ratification_until_it_is_denied_in_public() {
    let desk = Fixture::new();
    let (_, report, entry) = reported(&desk);
    let claim = desk.note("Bo", "2009-06-09", "CoE: Ada is not Red.").answering(&report);
    assert!(
        desk.run("2009-06-16", &[claim])
            .iter()
            .any(|mail| mail.to == OFFICER && mail.text.contains("nomicd deny 1"))
    );
    assert_eq!(Ratifier::over(&desk.books).ratification_of(entry).unwrap(), None);
    Publisher::over(&desk.books).answer_claim(1, ClaimStatus::Denied, Some("E is.".into())).unwrap();
    assert!(only(&desk.run("2009-06-17", &[]), OFFICIAL, "denied").text.contains("E is."));
    assert!(Ratifier::over(&desk.books).ratification_of(entry).unwrap().is_some());
}

#[test]
fn a_revision_speaks_as_of_the_original_and_answers_its_claim() {
    let desk = Fixture::new();
    let moved = desk.say("Bo", "2009-06-01 12:00", "I move west.");
    let (_, report, entry) = reported(&desk);
    let claim = desk.note("Cy", "2009-06-09", "CoE: Bo never moved.").answering(&report);
    desk.run("2009-06-10", &[claim, desk.note("Bo", "2009-06-10", "I move north.")]);
    desk.rule(Decision::Void(moved));
    let revision =
        Publisher::over(&desk.books).revise_each(&[entry], Some("Bo stood still.".into())).unwrap().remove(0);
    let sent = desk.run("2009-06-11", &[]);
    let text = &only(&sent, OFFICIAL, "[Wizard]").text;
    assert!(
        text.contains("Bo stood still.") && !text.contains("(49, 50)") && !text.contains("(50, 51)"),
        "{text}"
    );
    assert_eq!(desk.books.read(|| desk.books.game().claims()).unwrap()[0].status, ClaimStatus::Revised);
    desk.run("2009-06-19", &[]);
    assert_eq!(
        [entry, revision.entry]
            .map(|entry| Ratifier::over(&desk.books).ratification_of(entry).unwrap().is_some()),
        [false, true]
    );
    assert_eq!(desk.switch("Bo", "Square"), "(50, 51)");
}

#[test]
fn ratifying_without_objection_takes_the_report_that_the_intent_meant() {
    let desk = Fixture::new();
    let (act, report, entry) = reported(&desk);
    let claim = desk.note("Bo", "2009-06-09", "CoE: Ada is not Red.").answering(&report);
    desk.run(
        "2009-06-12",
        &[
            claim,
            desk.note("Ada", "2009-06-12", "I intend, without objection, to ratify the Wizard's report."),
        ],
    );
    desk.rule(Decision::Void(act));
    let resolution = desk.note("Ada", "2009-06-16", "I do so.");
    desk.run("2009-06-16", std::slice::from_ref(&resolution));
    assert_eq!(desk.outcomes(&resolution), ["done"]);
    assert!(Ratifier::over(&desk.books).ratification_of(entry).unwrap().is_some());
    assert_eq!(desk.switch("Ada", "Colour"), "Red");
}

#[test]
fn a_report_can_carry_a_note_wait_for_approval_and_keep_its_own_schedule() {
    let desk = Fixture::configured("[report.grid]\napprove = true\n[report.luck]\nevery = \"month\"\n");
    Reporter::over(&desk.books).set_note("Wizard", Some("Mind the paint.")).unwrap();
    let sent = desk.run("2009-06-08 01:00", &[]);
    let is_report = |mail: &Sent, office| {
        mail.to == OFFICIAL && mail.subject.contains(office) && mail.subject.contains("2009-")
    };
    assert!(!sent.iter().any(|mail| is_report(mail, "[Wizard]")));
    assert_eq!(
        publications::latest(desk.books.store(), "luck", at("2009-06-08"))
            .unwrap()
            .map(|published| published.entry),
        None
    );
    let approval = desk
        .note("Officer", "2009-06-09", "Approve.")
        .to(None)
        .answering(&only(&sent, OFFICER, "To approve").id);
    assert!(
        only(&desk.run("2009-06-09", &[approval]), OFFICIAL, "[Wizard]").text.contains("Mind the paint.")
    );
    let sent = desk.run("2009-07-01 01:00", &[]);
    assert!(!only(&sent, OFFICER, "To approve").text.contains("Mind the paint."));
    assert!(publications::latest(desk.books.store(), "luck", at("2009-07-01")).unwrap().is_some());
}

#[test]
fn a_digest_for_a_crowd_cuts_only_its_longest_reports() {
    let desk = Fixture::new();
    desk.run("2009-06-08 01:00", &[]);
    let mut reports = publications::after(desk.books.store(), 0).unwrap();
    reports.iter_mut().find(|published| published.report == "grid").unwrap().body +=
        &"filler\n".repeat(20_000);
    let whole = desk.books.read(|| Reporter::over(&desk.books).digest(&reports, 100)).unwrap();
    assert!(reports.iter().all(|published| whole.body.contains(&published.body)));
    let digest = desk.books.read(|| Reporter::over(&desk.books).digest(&reports, 1000)).unwrap();
    let text = digest.body.replace('\n', " ");
    assert!(!text.contains("filler") && text.contains("\"report grid\"") && !digest.images.is_empty());
    assert_eq!(text.matches("too long for the digest").count(), 1);
}

#[test]
fn reports_sent_together_are_one_mail_and_a_claim_names_its_own() {
    let desk = Fixture::configured("[reports]\ntogether = true\n");
    let sent = desk.run("2009-06-08 01:00", &[]);
    let all = only(&sent, OFFICIAL, "[Wizard]");
    assert!(all.subject.contains("[Grand Poobah]"));
    let claims = ["CoE: that is wrong.", "CoE: the Wizard's report omits me."]
        .map(|text| desk.note("Bo", "2009-06-09", text).answering(&all.id));
    desk.run("2009-06-09", &claims);
    assert_eq!([desk.outcomes(&claims[0]), desk.outcomes(&claims[1])], [["held"], ["done"]]);
    assert_eq!(desk.books.read(|| desk.books.game().claims()).unwrap()[0].report, "grid");
}
