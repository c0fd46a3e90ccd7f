//! Games played from end to end through real servers.

use super::mail::{Mail, Note, address};
use super::office::Office;
use super::stack::Stack;
use super::wait_for;
use chrono::{TimeDelta, Utc};

#[test]
fn a_move_through_postfix_and_dovecot_brings_the_receipt_the_report_and_the_draw() {
    let stack = Stack::start();
    let began = Utc::now() - TimeDelta::days(7);
    let office = Office::begun(began);
    office.connect(&stack);
    // The list host's stamp lets mail arrive now and count for last week.
    office.edit_config(|config| {
        for forum in config["forum"].as_array_mut().unwrap() {
            forum.as_table_mut().unwrap().insert("stamped_by".into(), "lists.example.org".into());
        }
    });
    let last_week =
        Note::public("Ada", "I move east. I award Bo a Lotto Ticket numbered 101.").stamped(began);
    stack.deliver(&last_week.text());

    let mut daemon = office.daemon();
    let wizard = stack.wait_for_mail("agora-official", |mail| mail.subject.contains("[Wizard]"));
    assert!(wizard.says("(51, 50)"), "{}", wizard.body);
    stack.wait_for_mail("spoon-business", |mail| mail.subject.contains("[Wizard]"));
    let draw = stack.wait_for_mail("agora-official", |mail| mail.subject.contains("[Grand Poobah]"));
    assert!(draw.says("101") && draw.says("Bo"), "{}", draw.body);
    assert_eq!(office.json(&["show", "Bo"])["switches"]["Luck"], 2);

    let step = Note::public("Ada", "I move north.");
    stack.deliver(&step.text());
    let receipt = stack.wait_for_mail("ada", |mail| mail.answers(&step));
    assert!(receipt.says("I move north.") && receipt.says("(51, 51)"), "{}", receipt.body);
    assert!(daemon.terminate().success());
    office.ok(&["verify"]);
}

/// The file that NOMICD_TEST_RULESET names, or else made-up rules as long as Agora's.
fn long_ruleset() -> (&'static str, String) {
    if let Some(path) = std::env::var_os("NOMICD_TEST_RULESET") {
        return ("rules.txt", std::fs::read_to_string(path).unwrap());
    }
    let rule = |number| {
        format!("{number}\tOn Matter {number}\t1\t{}\n", "A player may do as this rule says. ".repeat(35))
    };
    ("rules.tsv", format!("number\ttitle\tpower\ttext\n{}", (101..250).map(rule).collect::<String>()))
}

#[test]
fn a_week_through_mailman_acts_in_the_right_names_and_no_report_ratifies_unseen() {
    let stack = Stack::start();
    stack.start_lists();
    let (began, (file_name, ruleset)) = (Utc::now() - TimeDelta::days(7), long_ruleset());
    let mut office = Office::under(began, file_name, &ruleset);
    office.connect(&stack);
    let fora = |max_kb: u32| {
        ["business", "official"].map(|name| {
            let (list_id, address) = (format!("{name}.lists.example.org"), format!("{name}@lists.example.org"));
            let reports = name == "official";
            let mut forum = toml::toml! { list_id = list_id  address = address  nomic = "Agora"  publicity = "public"  reports = reports  stamped_by = "lists.example.org" };
            forum.extend((max_kb > 0).then(|| ("max_kb".into(), max_kb.into())));
            forum
        })
    };
    office.edit_config(|config| config["forum"] = fora(0).to_vec().into());
    office.configure("trust", "authserv_id = 'mail.example.org'");

    // The stamps let mail arrive now and count for last week.
    let post = |sender: &str, note: Note| {
        let note = note.with("To", "business@lists.example.org");
        stack.send(&address(sender), "business@lists.example.org", &note.text());
        let copy =
            stack.wait_for_mail("nomicd", |mail| mail.id == note.id && mail.header("List-Id").is_some());
        assert!(copy.header("From").unwrap().ends_with("via Business <business@lists.example.org>"));
        assert_eq!(copy.header("Reply-To").unwrap(), "talk@lists.example.org");
        note
    };
    let turns = [
        ("Cy", "I register. I join The Grid.", None),
        ("Di", "I register. I join The Grid.", Some("Wiz <wiz@example.org>")),
        ("Cy", "Déjà vu.\n\nI move south.", None),
        ("Ada", "> I move south.\n\nI move north.\n\n-- \nAda", Some("Someone <someone@example.net>")),
    ];
    let week = turns.map(|(sender, body, cc)| {
        let note = Note::private(sender, body).stamped(began);
        (sender, post(sender, cc.map_or(note.clone(), |cc| note.with("Cc", cc))))
    });
    let forged = Note::public("Ada", "I move west.").with("List-Id", "<business.lists.example.org>");
    stack.deliver(&forged.text());
    let mut daemon = office.daemon();

    let reports = || office.json(&["publications"]).as_array().unwrap().clone();
    let with_status =
        |status: &str| reports().into_iter().filter(|report| report["status"] == status).collect::<Vec<_>>();
    // All of its text that the member has, whatever parts it came in.
    let has_arrived = |report: &serde_json::Value| {
        let published = office.json(&["publications", &report["number"].to_string()]);
        let is_part = |mail: &Mail| mail.subject.contains(published["subject"].as_str().unwrap());
        let text: String =
            stack.mailbox("reader").into_iter().filter(is_part).map(|mail| mail.body).collect();
        published["body"].as_str().unwrap().lines().all(|line| text.contains(line))
    };
    wait_for("every report to reach the member", || {
        let all = reports();
        (all.iter().any(|report| report["report"] == "ruleset") && all.iter().all(has_arrived)).then_some(())
    });
    let parts = stack.mailbox("reader").into_iter().filter(|mail| mail.subject.contains("Ruleset")).count();
    assert!(parts > 4, "the ruleset came in {parts} parts");
    wait_for("every copy to come back", || with_status("sent").is_empty().then_some(()));

    for (sender, note) in &week {
        let acts = office.acts(note);
        assert!(
            !acts.is_empty() && acts.iter().all(|act| act["actor"] == *sender && act["outcome"] == "done"),
            "{acts:?}"
        );
        stack.wait_for_mail(&sender.to_lowercase(), |mail| mail.answers(note));
    }
    assert_eq!(office.acts(&forged)[0]["outcome"], "held");
    assert_eq!([office.square("Cy"), office.square("Ada")], ["(50, 49)", "(50, 51)"]);
    assert_eq!(
        office.json(&["log"]).as_array().unwrap().iter().filter(|act| act["outcome"] == "held").count(),
        1
    );

    // Sent whole, a long report is held without a word. One that follows it shows that the list has dealt with it.
    assert!(daemon.terminate().success());
    office.edit_config(|config| config["forum"] = fora(10_000).to_vec().into());
    office.ok(&["note", "grid", &"Mind the paint. ".repeat(3000)]);
    let again = office.json(&["publish", "grid", "luck"]);
    let mut daemon = office.daemon();
    wait_for("the second to come back", || {
        // Asked first, since a report that is still queued does not show as sent.
        let is_all_sent = office.json(&["status"])["unsent"] == 0;
        let sent: Vec<_> = with_status("sent").into_iter().map(|report| report["number"].clone()).collect();
        (is_all_sent && sent == [again[0]["number"].clone()]).then_some(())
    });
    assert!(daemon.terminate().success());

    // Only a copy of a live game can be taken into next week.
    let (export, copy) = (office.folder.with_file_name("export"), office.folder.with_file_name("copy"));
    office.ok(&["export", "--private", export.to_str().unwrap()]);
    office.ok(&["rebuild", export.to_str().unwrap(), copy.to_str().unwrap()]);
    let issued = reports().len();
    office.folder = copy;
    office.configure("inbox", "maildir = 'inbox'");
    office.configure("outbox", "maildir = 'outbox'");
    let sent =
        office.run_at(&(Utc::now() + TimeDelta::hours(7 * 24 + 1)).format("%Y-%m-%d %H:%M").to_string());
    assert!(sent.only(|mail| mail.subject.contains("Not delivered")).says("[Wizard]"));
    let later = office.json(&["publications"]);
    let standing = |name: &str| -> Vec<_> {
        let issues = later.as_array().unwrap()[..issued].iter().filter(|report| report["report"] == name);
        issues.map(|report| report["status"].as_str().unwrap()).collect()
    };
    assert_eq!([standing("grid"), standing("luck")], [["ratified", "unseen"], ["ratified", "ratified"]]);
    assert_eq!(standing("ruleset"), ["posted"]);
    office.ok(&["verify", "--deep"]);
}
