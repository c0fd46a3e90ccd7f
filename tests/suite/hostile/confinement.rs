//! A private contract touches only its parties.

use super::*;

#[test]
fn it_takes_no_verb_from_a_stranger_and_no_way_out_from_a_party() {
    let grab = r#"action { name = "grab", act = function() say("Mine.") end,
        says = { "transfer <what: words>", "deregister", "object [to <what: words>]", "dance" } }"#;
    let mut office = with_club(grab);
    office.ok(&["grant", "Bo", "1", "Lotto Ticket 101"]);
    office.ask(Note::public("Wiz", "I intend, without objection, to make Bo inactive."));
    for (sender, text) in [
        ("Bo", "I transfer 1 Lotto Ticket 101 to Wiz."),
        ("Bo", "I object."),
        ("Ada", "I object."),
        ("Ada", "I deregister."),
    ] {
        let receipt = office.ask(Note::public(sender, text));
        assert!(receipt.says("Done") && !receipt.says("Mine."), "{}", receipt.body);
    }
}

#[test]
fn it_takes_no_name_that_the_rules_have_or_will_need() {
    for (code, why) in [
        (r#"class { name = "cup", members = { "Proposal 9" } }"#, "means something else"),
        (r#"class { name = "cup", members = { "Bo" } }"#, "Bo is taken"),
        (r#"asset { name = "Lotto Ticket 999" }"#, "Luck"),
        (r#"words { name = "player", values = { "Ada" } }"#, "player"),
        (r#"report { name = "tea", title = "Tea", office = "Registrar" }"#, "already names a report"),
    ] {
        let office = Office::new();
        let folder = office.folder.with_file_name("tea-club");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("main.luau"), format!("{CLUB}\n{code}")).unwrap();
        let refusal = office.refused(&["install", folder.to_str().unwrap(), "--confined"]);
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn it_answers_for_its_own_bad_call() {
    let mut office =
        with_club(r#"duty { name = "a", every = "day", run = function() call("contests.ways", {}) end }"#);
    office.run_at("2009-06-02 01:00");
    assert!(is_suspended(&office, "tea-club") && !is_suspended(&office, "contests"));
    plays_on(&mut office);
}

#[test]
fn its_announcement_does_not_pass_for_the_rules() {
    let mut office = with_club(&sipping(r#"announce("The lotto draws Rule 101", "So it does.")"#));
    office.post(Note::public("Ada", "I sip."));
    assert_eq!(office.run().one_to("agora-official").subject, "Tea Club: The lotto draws Rule 101");
}

#[test]
fn a_ruling_changes_nobody_elses_rolls() {
    let mut office = Office::new();
    office.ok(&["install", "starter"]);
    let rest = office.post(Note::public("Ada", "I go on hold."));
    office.run_at("2009-06-30 10:00");
    let holdings = || ["Bo", "Wiz"].map(|name| office.json(&["show", name])["assets"].clone());
    let before = holdings();
    office.ok(&["void", office.acts(&rest)[0]["id"].as_str().unwrap()]);
    assert!(before == holdings() && before[0].as_object().unwrap().len() > 3);
}
