//! Every cost has a budget.

use super::*;

#[test]
fn a_message_stops_at_its_budget_and_its_sender_at_the_days() {
    let mut office = with_club(&sipping(r#"for _ = 1, 3000 do say("Ah.") end"#));
    let greedy = [(); 3].map(|()| office.post(Note::public("Ada", "I sip 50 times.")));
    let sent = plays_on(&mut office);
    assert_eq!(outcomes(&office, &greedy[0]), ["done", "done", "done", "failed"]);
    let receipts = greedy.each_ref().map(|note| sent.only(|mail| mail.answers(note)));
    assert!(
        receipts[0].says("this message has used up its budget of lines said")
            && receipts[0].body.len() < 200_000
    );
    assert!(receipts[2].says("the day's budget of lines said") && !receipts[2].says("Done"));

    office.run_at("2009-06-02 00:01");
    assert!(office.ask(Note::public("Ada", "I sip.")).says("Done"));
}

#[test]
fn a_repeated_text_is_stored_once() {
    let mut office = Office::new();
    let text = "Tea is good.\n".repeat(20_000);
    office.post(Note::public(
        "Ada",
        &format!("I do the following 1000 times: {{ I move north. I submit a proposal: {{ {text} }} }}"),
    ));
    plays_on(&mut office);
    assert!(office.folder.join("game.sqlite").metadata().unwrap().len() < 40 << 20);
}

#[test]
fn a_private_contracts_duties_share_one_budget() {
    let duty = |name| {
        format!(
            r#"duty {{ name = "{name}", every = "day", run = function() for _ = 1, 4000 do say("Ah.") end end }}"#
        )
    };
    let mut office = with_club(&["a", "b", "c", "d"].map(duty).join("\n"));
    let sent = office.run_at("2009-06-02 01:00");
    assert!(sent.to("officer")[0].says("tea-club has used up the day's budget of lines said"));
    assert!(is_suspended(&office, "tea-club"));
    plays_on(&mut office);
}

#[test]
fn work_that_no_meter_sees_blows_a_fuse_and_a_replay_agrees() {
    let mut office = with_club(&sipping(UNMETERED));
    assert!(office.ask(Note::public("Ada", "I sip.")).says("far longer than its steps explain"));
    assert!(is_suspended(&office, "tea-club"));
    plays_on(&mut office);
}

#[test]
fn a_private_contract_that_runs_on_anothers_act_pays_for_itself() {
    let listener =
        r#"on { name = "l", event = "after act", run = function() for _ = 1, 9000 do say("Hm.") end end }"#;
    let mut office = with_club(listener);
    let moves = office.post(Note::public("Ada", "I move north. I go on hold. I become active."));
    plays_on(&mut office);
    assert_eq!(outcomes(&office, &moves), ["done"; 3]);
    assert!(is_suspended(&office, "tea-club"));
}

#[test]
fn a_private_template_that_eats_memory_or_time_fails_alone() {
    let doubling = r#"{% set n = namespace(s="a" * 1000000) %}{% for i in range(40) %}{% set n.s = n.s ~ n.s %}{% endfor %}"#;
    for (template, why) in [(doubling, "MB of memory"), (r#"{{ "tea " * 100000 }}"#, "makes over 50 kB")] {
        let mut office = Office::new();
        install_club(
            &office,
            r#"report { name = "tea", title = "Tea", office = "Urn" }"#,
            &[("tea.txt", template)],
        );
        let sent = office.run_at("2009-06-08 01:00");
        assert!(sent.one_to("officer").says(why) && is_suspended(&office, "tea-club"));
        sent.only(|mail| mail.subject.contains("[Registrar]") && mail.to.starts_with("agora"));
        assert!(office.run_at("2009-06-15 01:00").to("officer").is_empty());
    }
}

#[test]
fn a_trial_is_stopped_by_the_systems_limit_on_memory() {
    let mut office = Office::new();
    let report = r#"report { name = "tea", title = "Tea", office = "Urn" }"#;
    let template = r#"{% set n = namespace(s="a" * 1000000) %}{% for i in range(40) %}{% set n.s = n.s ~ n.s %}{% endfor %}"#;
    let folder = office.folder.with_file_name("tea-club");
    fs::create_dir(&folder).unwrap();
    for (name, text) in [
        ("main.luau", format!("{CLUB}\n{report}")),
        ("tea.txt", template.into()),
        ("a.play", format!("{PLAY}? report tea says a")),
    ] {
        fs::write(folder.join(name), text).unwrap();
    }
    assert!(office.refused(&["stage", folder.to_str().unwrap()]).contains("past 1024 MB of memory"));
    plays_on(&mut office);
}

#[test]
fn play_goes_on_during_a_trial() {
    let office = Office::begun(chrono::Utc::now() - chrono::TimeDelta::minutes(1));
    let slow = r#"duty { name = "d", every = "day", run = function() for _ = 1, 2000000 do end end }"#;
    let staged = office.post_at(chrono::Utc::now(), staging(slow, &format!("{PLAY}at 2024-01-08")));
    let next = office.post_at(chrono::Utc::now(), Note::public("Bo", "I go on hold."));
    let daemon = office.daemon();
    daemon.wait_for_log(&format!("<{}>", next.id));
    crate::post::wait_for("the verdict", || (outcomes(&office, &staged) == ["done"]).then_some(()));
    let entry = |note| office.acts(note)[0]["id"].as_str().unwrap().parse::<f64>().unwrap();
    assert!(entry(&next) < entry(&staged));
}
