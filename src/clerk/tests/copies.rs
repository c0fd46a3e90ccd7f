use super::*;
use crate::clerk::publishing::Reporter;

#[test]
fn a_post_to_two_lists_acts_once_in_both_nomics_with_one_receipt() {
    let desk = Fixture::new();
    let note = desk.note("Ada", "2009-06-02", "I move north.");
    let sent = desk.run("2009-06-02", &[note.clone().to(Some("spoon-business")), note.clone()]);
    assert!(!only(&sent, "ada@example.org", "").text.contains("Noted"), "it was taken for the wrong nomic's");
    assert!(desk.run("2009-06-02", &[note.clone().to(Some("agora-discussion"))]).is_empty());
    assert_eq!((desk.outcomes(&note), desk.switch("Ada", "Square")), (vec!["done"], "(50, 51)".into()));

    let astray = desk.note("Ada", "2009-06-02", "I move north.").to(Some("spoon-business"));
    assert!(only(&desk.run("2009-06-02", &[astray]), "ada@example.org", "").text.contains("Noted"));
}

#[test]
fn importing_again_changes_nothing_and_a_reused_id_is_held() {
    let desk = Fixture::new();
    let note = desk.note("Ada", "2009-06-02", "I move north.");
    desk.import(&[note.clone(), note.clone(), Note { body: "I move east.".into(), ..note.clone() }]);
    assert_eq!(desk.outcomes(&note), ["done", "held"]);
    desk.rule(Decision::Admit(desk.acts(&note)[1].id.to_string()));
    assert_eq!(desk.switch("Ada", "Square"), "(51, 51)");
}

#[test]
fn tttpf_performs_only_ones_own_act_that_was_not_yet_public() {
    let desk = Fixture::new();
    let astray = desk.note("Ada", "2009-06-02", "I move north.").to(Some("agora-discussion"));
    let public = desk.note("Cy", "2009-06-02", "I move north.");
    let again =
        |from, first: &Note| desk.note(from, "2009-06-02", "TTttPF.\n\n> I move north.").answering(&first.id);
    let repeats = [again("Bo", &astray), again("Cy", &public), again("Ada", &astray)];
    desk.import(&[&[astray, public][..], &repeats].concat());
    assert_eq!(repeats.map(|note| desk.outcomes(&note)), [["held"], ["held"], ["done"]]);
}

#[test]
fn lines_pasted_from_a_reports_history_never_act() {
    let desk = Fixture::new();
    desk.say("Ada", "2009-06-02 10:00", "I move north. I flip my Colour to Red.");
    desk.say("Cy", "2009-06-03 11:00", "I move east.");
    let report = desk.books.read(|| Reporter::over(&desk.books).issue("grid", None)).unwrap().body;
    let lines: Vec<&str> =
        report.lines().filter(|line| line.contains(": I move") || line.contains(": I flip")).collect();
    assert_eq!(lines.len(), 3, "{report}");
    let pasted =
        desk.note("Bo", "2009-06-04", &format!("This looks odd.\n\n{}\n\nI move south.", lines.join("\n")));
    desk.import(std::slice::from_ref(&pasted));
    assert_eq!(desk.outcomes(&pasted), ["held", "held", "held", "done"]);
}
