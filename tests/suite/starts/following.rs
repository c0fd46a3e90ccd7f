//! Reports that people post: another office's is followed, and one of the game's own office is audited.

use super::guide::Desk;
use super::takeover::{sample, started};
use crate::post::mail::{Mail, Note};
use serde_json::json;

/// An office kept by Ada, in which Rex holds the others.
fn office(name: &str) -> Desk {
    let desk = Desk::with_game(&["--game", "agora-2026", "--office", name]);
    desk.edit_config(|config| drop(config.insert("officer".into(), "ada@example.org".into())));
    desk.load("name,address\nAda,ada@example.org\nBo,bo@example.org\nCy,cy@example.org\nRex,rex@example.org");
    desk.load("holder,switch,value\nRegistrar,Holder,Rex\nADoP,Holder,Rex\nReferee,Holder,Rex");
    desk
}

fn report(sender: &str, subject: &str, text: &str) -> Note {
    Note::public(sender, text).on("agora-official").with("Subject", subject)
}

fn roster(date: &str, active: &[&str], inactive: &[&str]) -> String {
    let rows = |names: &[&str]| {
        names
            .iter()
            .map(|name| format!("{name:12}{} at example.org\n", name.to_lowercase()))
            .collect::<String>()
    };
    let header = "Player      Contact\n------      -------";
    let idle = if inactive.is_empty() {
        String::new()
    } else {
        format!("\nInactive Players\n\n{header}\n{}", rows(inactive))
    };
    format!("Date of this report: {date}\n\nActive Players\n\n{header}\n{}{idle}", rows(active))
}

/// Posts something, and gives the mail about a report that it leads to.
fn after(desk: &mut Desk, time: &str, note: Note) -> Option<Mail> {
    desk.post(time, note);
    let sent = desk.run_at(time).0;
    sent.into_iter()
        .find(|mail| mail.subject.contains("'s report as") || mail.subject.contains("is not used"))
}

#[test]
fn the_roster_follows_the_registrar_and_a_replay_reads_nothing_again() {
    let mut desk = office("Spendor");
    let text = roster("2026-03-04", &["Ada", "Rex", "Di"], &["Bo"]);
    let mail =
        after(&mut desk, "2026-03-04 10:00", report("Rex", "[Registrar] Weekly report", &text)).unwrap();
    assert_eq!(["Bo", "Di"].map(|name| desk.switch(name, "Activity")), ["Inactive", "Active"]);
    assert_eq!(["Cy", "Di"].map(|name| desk.switch(name, "Citizenship")), ["Unregistered", "Registered"]);
    assert!(
        mail.says("Cy is no longer a player") && mail.says("Di is a player (di@example.org)"),
        "{}",
        mail.body
    );
    assert_eq!(desk.json(&["held"]), json!([]));
    assert!(
        after(&mut desk, "2026-03-05 10:00", report("Rex", "[Registrar] Weekly report", &text)).is_none()
    );
    desk.ok(&["verify", "--deep"]);
    let entry = mail.body.split("void").nth(1).unwrap().split('`').next().unwrap().trim();
    desk.ok(&["void", entry]);
    assert_eq!(desk.switch("Cy", "Citizenship"), "Registered");
}

#[test]
fn only_the_holders_own_present_report_is_followed() {
    let mut desk = office("Spendor");
    let text = roster("2026-03-04", &["Ada", "Rex", "Cy"], &["Bo"]);
    let mail =
        after(&mut desk, "2026-03-04 10:00", report("Cy", "[Registrar] Weekly report", &text)).unwrap();
    assert!(mail.says("the game does not have em as the Registrar"), "{}", mail.body);
    let quoted: String = text.lines().map(|line| format!("> {line}\n")).collect();
    let others = [
        report("Rex", "[Registrar] Draft report", &text),
        report("Rex", "[Registrar] Monthly report", &text),
        report("Rex", "A thought", text.split_once("\n\n").unwrap().1),
        report("Rex", "[Registrar] Whom to make idle", text.split_once("\n\n").unwrap().1),
        report(
            "Rex",
            "[Registrar] Report",
            "I propose to list these as idle:\n\nPlayer  Activity\nBo      Inactive",
        ),
        report("Rex", "Re: [Registrar] Weekly report", &quoted),
        report("Rex", "[Registrar] Weekly report", &text).on("agora-discussion"),
    ];
    for note in others {
        after(&mut desk, "2026-03-04 11:00", note);
    }
    assert_eq!(desk.switch("Bo", "Activity"), "Active");
}

#[test]
fn a_report_does_not_undo_the_acts_since_it_was_written() {
    let mut desk = office("Spendor");
    for (sender, text) in [("Bo", "I become inactive."), ("Cy", "I deregister."), ("Eve", "I register.")] {
        desk.post("2026-03-05 09:00", Note::public(sender, text));
    }
    let text = roster("2026-03-05", &["Ada", "Bo", "Cy", "Rex", "Di"], &[]);
    let mail =
        after(&mut desk, "2026-03-05 10:00", report("Rex", "[Registrar] Weekly report", &text)).unwrap();
    assert_eq!(desk.switch("Bo", "Activity"), "Inactive");
    assert_eq!(
        ["Cy", "Di", "Eve"].map(|name| desk.switch(name, "Citizenship")),
        ["Unregistered", "Registered", "Registered"]
    );
    assert!(mail.says("Left as it is, for an act since"), "{}", mail.body);
    let older = roster("2026-03-03", &["Ada", "Rex", "Bo", "Eve"], &["Di"]);
    after(&mut desk, "2026-03-06 10:00", report("Rex", "[Registrar] Report, revised", &older));
    assert_eq!(desk.switch("Di", "Activity"), "Active");
}

#[test]
fn a_part_of_a_roster_or_a_new_name_deregisters_nobody() {
    let mut desk = office("Spendor");
    let mail = after(
        &mut desk,
        "2026-03-04 10:00",
        report("Rex", "[Registrar] Report", &roster("2026-03-04", &["Rex"], &[])),
    )
    .unwrap();
    assert!(mail.says("nobody is deregistered"), "{}", mail.body);
    let renamed = roster("2026-03-05", &["Ada", "Bo", "Cy", "Rex"], &[])
        .replace("Cy   ", "Zed  ")
        .replace("ada at", "spy at");
    let mail = after(&mut desk, "2026-03-05 10:00", report("Rex", "[Registrar] Report", &renamed)).unwrap();
    assert_eq!(
        (&desk.json(&["show", "Zed"])["name"], desk.switch("Cy", "Citizenship")),
        (&json!("Cy"), json!("Registered"))
    );
    assert!(mail.says("spy@example.org is given as your address, and only you can add one"), "{}", mail.body);
}

#[test]
fn holders_complexity_and_blots_are_followed_with_the_acts_since() {
    let mut desk = office("Assessor");
    desk.post("2026-03-05 09:00", Note::public("Ada", "I create 2 blots in my possession."));
    let blots = sample("blots.txt").replacen("\n\n", "\nAs of 2026-03-03\n\n", 1);
    after(&mut desk, "2026-03-05 10:00", report("Rex", "Naughty", &blots));
    assert_eq!(["Ada", "Bo", "Eve"].map(|owner| desk.count(owner, "Blot")), [5, 12, 8]);
    after(
        &mut desk,
        "2026-03-05 11:00",
        report("Rex", "[ADoP] Who does what", &sample("offices.txt").replace("2026-03-01", "2026-03-05")),
    );
    assert_eq!(
        (desk.switch("Herald", "Holder"), desk.switch("Assessor", "Complexity")),
        (json!("Cy"), json!(3))
    );
    assert_eq!(desk.json(&["held"]), json!([]));
}

#[test]
fn the_officers_own_report_is_compared_and_acts_beside_it_work() {
    let mut desk = office("Spendor");
    desk.load("owner,Spendies\nAda,20\nBo,20\nCy,4");
    let table = "Player  Spendies\n------  --------\nAda           20\nBo            18\n\nHistory\n-------\n2026-03-01 Bo: I transfer 2 Spendies to Ada.\nCy destroys 4 Spendies.";
    let note = report(
        "Ada",
        "[Spendor] Weekly report",
        &format!("I transfer 1 Spendy to Rex.\n\n{table}\n\nI transfer 2 Spendies to Rex."),
    );
    let mail = after(&mut desk, "2026-03-04 10:00", note.clone()).unwrap();
    assert!(mail.subject.contains("differs from the game in 2 places"), "{}", mail.body);
    assert!(
        mail.says("Bo's Spendy is 18 in the report, and 20 in the game")
            && mail.says("Cy's Spendy is 0 in the report, and 4"),
        "{}",
        mail.body
    );
    assert_eq!(desk.outcomes([&note]), ["done done"]);
    assert_eq!(["Ada", "Bo", "Rex"].map(|owner| desk.count(owner, "Spendy")), [17, 20, 3]);
    let claim = Note::public("Bo", "CoE: I have 20.").with("In-Reply-To", &format!("<{}>", note.id));
    desk.post("2026-03-05 10:00", claim.clone());
    let right = report("Ada", "Spendor's report", "Ada: 17\nBo: 20\nCy: 4\nRex: 3");
    assert!(after(&mut desk, "2026-03-05 11:00", right).unwrap().subject.contains("agrees with the game"));
    assert_eq!(desk.outcomes([&claim]), ["done"]);
    desk.run_at("2026-03-25 00:00");
    assert_eq!(desk.count("Bo", "Spendy"), 20);
    desk.ok(&["verify", "--deep"]);
}

#[test]
fn the_adop_notes_each_report_and_what_one_quotes_is_not_done() {
    let (mut desk, _) = started("ADoP", &[&sample("offices.txt"), &sample("roster-coded.txt")]);
    let text = "Titles\n======\n\nChampion: Ada, Bo\n\nFamous last words\n=================\n\nI resign as Herald.\n\n    I deregister.\n\nBadges\n======\n\nNone.";
    let note = report("Bo", "[Herald] Monthly report", text);
    desk.ok(&["set", "Herald", "Holder", "Bo"]);
    after(&mut desk, "2026-03-04 10:00", note.clone());
    assert_eq!(desk.outcomes([&note]), ["held"]);
    assert_eq!(
        (desk.switch("Herald", "Holder"), desk.switch("Herald", "Last Monthly")),
        (json!("Bo"), json!("2026-03-04T10:00:00Z"))
    );
}
