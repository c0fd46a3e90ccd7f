//! The guide in docs/officers/tables.md, on a month of mail that is mostly about other offices.

use super::guide::{Desk, OFFLINE, succeeded, with};
use crate::post::mail::Note;
use serde_json::json;

/// The day of March, the sender, the text, and the outcomes of its acts.
const MARCH: [(u32, &str, &str, &str); 22] = [
    (2, "Cy", "I grant Bo 5 boatloads of coins for judging CFJ 4101.", "done"),
    (3, "Bo", "I claim a reward for judging CFJ 4101.", "failed"),
    (3, "Bo", "I transfer 20 coins and 3 spendies to the Countess.", "done logged"),
    (4, "Bo", "Without 3 objections, I deregister Di.", "done"),
    (5, "Fay", "I register. I claim a welcome package.", "done done"),
    (6, "Bo", "I pay 1 pendant to pend Proposal 9400.", "done"),
    (9, "Ada", "I pay 4 Victory Cards to gain 10 Winsomes.", "done"),
    (10, "Bo", "I intend, without objection, to declare apathy.", "done"),
    (11, "Cy", "I object to Bo's intent to declare apathy.", "done"),
    (12, "Fay", "I intend, with 2 days' notice, to repaint the fountain.", "done"),
    (15, "Bo", "Without objection, I declare apathy.", "logged"),
    (15, "Fay", "With 2 days' notice, I repaint the fountain.", "done"),
    (16, "Ada", "I flip the Total Buoyancy to 30000.", "done"),
    (17, "Cy", "I award Fay 2 boatloads of coins for Proposal 9400.", "done"),
    (18, "Bo", "I grant myself 1000 coins.", "held"),
    (19, "Zed", "I transfer 5 coins to Bo.", "held"),
    (20, "Cy", "I transfer 1 boatload of coins to Tea Club.", "done"),
    (23, "Cy", "I transfer 5000 coins to Bo.", "failed"),
    (24, "Bo", "I call for judgement on: \"Ada has 5 coins.\"", "logged"),
    (25, "Fay", "CoE: the Registrar's report leaves me out.", "logged"),
    (26, "Bo", "If that worked, I plant 3 turnips.", "logged"),
    (27, "Cy", "I go on hold.", "done"),
];

/// Other offices' business, of which some comes every day.
const OTHERS: [&str; 9] = [
    "I push the boulder.",
    "I vote FOR Proposal 9400.",
    "I pay 2 spendies to increase my radiance by 1.",
    "I transfer 2 Ada Stamps to Bo.",
    "I flip my Hat to Bowler.",
    "I assign CFJ 4102 to Bo.",
    "I award myself a Green Ribbon.",
    "I submit the following proposal: { Each player gains 5 coins. }",
    "I join the Chess Club.",
];

fn treasury() -> Desk {
    let mut desk = Desk::following("officers/tables.md", "treasury");
    succeeded(desk.next("init"));
    succeeded(desk.next("load"));
    succeeded(with(with(desk.next("setup"), &OFFLINE), &["--unauthenticated"]));
    desk.unplug();
    desk
}

fn to_daemon(sender: &str, text: &str) -> Note {
    Note::private(sender, text).with("To", "ada+nomicd@example.org")
}

#[test]
fn a_treasuror_shadows_a_month_and_then_posts() {
    let mut desk = treasury();
    let own = MARCH.map(|(day, sender, text, _)| {
        desk.post(&format!("2026-03-{day:02} 10:00"), Note::public(sender, text))
    });
    let mut others = Vec::new();
    for number in 0..90 {
        let note = Note::public(["Ada", "Bo", "Cy", "Zed"][number % 4], OTHERS[number % OTHERS.len()]);
        others.push(desk.post(&format!("2026-03-{:02} 12:00", 2 + number / 3), note));
    }
    desk.post("2026-03-20 13:00", Note::public("Bo", "I transfer 5 coins to Cy.").on("agora-discussion"));

    succeeded(with(desk.next("run"), &["--once", "--at", "2026-04-01 09:00"]));
    assert_eq!(desk.outcomes(&own), MARCH.map(|(.., outcomes)| outcomes));
    assert_eq!(desk.outcomes(&others), vec!["logged"; 90]);
    let sent = desk.sent();
    let mut subjects: Vec<&str> = sent.to("Ada").iter().map(|mail| mail.subject.as_str()).collect();
    subjects.sort();
    assert_eq!((sent.0.len(), subjects.len()), (3, 3), "{:#?}", sent.0);
    assert!(subjects[0].starts_with("Shadow, for agora-official@example.org: [Treasuror]"), "{subjects:?}");
    assert!(subjects[1].contains("Held:") && subjects[2].contains("Held:"), "{subjects:?}");

    let held = succeeded(desk.next("held"));
    assert!(
        held.contains("1000 coins") && held.contains("zed@example.org") && !held.contains("boulder"),
        "{held}"
    );
    // The payday of 1 April is 10 boatloads of 12, and Cy is on hold.
    let coins =
        ["Ada", "Bo", "Cy", "Fay", "Tea Club", "Lost and Found"].map(|owner| desk.count(owner, "Coin"));
    assert_eq!(coins, [1200 + 20 + 120, 300 + 50 - 20 + 120, 80 - 12, 100 + 24 + 120, 40 + 12, 15]);
    let differences: serde_json::Value =
        serde_json::from_str(&succeeded(with(desk.next("reconcile"), &["--json"]))).unwrap();
    let wanted =
        json!({ "row": 3, "holder": "Bo", "name": "Pendant", "table": 2, "game": 1, "problem": null });
    assert!(differences.as_array().unwrap().contains(&wanted), "{differences:#}");
    assert_eq!(desk.json(&["reconcile", "balances.csv", "--as-of", "2026-03-02 09:00"]), json!([]));

    let report = succeeded(desk.next("report"));
    desk.assert_finished();
    let text = format!("Here it is, by hand.\n\n{report}\nI transfer 1 coin to Bo.");
    let copy = desk.post("2026-04-01 11:00", Note::public("Ada", &text).on("agora-official"));
    desk.run_at("2026-04-15 10:00");
    assert_eq!(desk.outcomes([&copy]), ["done"]);
    let ratified = |desk: &Desk| {
        let all = desk.json(&["publications"]);
        let ratified = all.as_array().unwrap().iter().filter(|report| report["status"] == "ratified");
        ratified.map(|report| report["as_of"].as_str().unwrap().to_owned()).collect::<Vec<_>>()
    };
    assert_eq!(ratified(&desk), [""; 0]);
    desk.run_at("2026-04-15 12:00");
    assert_eq!(ratified(&desk), ["2026-04-01T08:55:00Z"]);
    desk.ok(&["verify", "--deep"]);
}

#[test]
fn a_posted_shadow_report_takes_claims_and_an_edited_one_does_not_count() {
    let mut desk = treasury();
    desk.post("2026-03-03 10:00", Note::public("Bo", "I transfer 7 coins to Cy."));
    let report = desk.run_at("2026-03-09 01:00").one_to("Ada").body;
    let edited = desk.post("2026-03-09 02:00", Note::public("Ada", &report.replace("1200", "1300")));
    let notice = desk.run_at("2026-03-09 03:00").one_to("Ada");
    assert!(
        notice.says("its text differs")
            && notice.says("Ada's Coin is 1300 in the report, and 1200 in the game")
    );
    let pasted = desk.post("2026-03-09 03:30", Note::public("Bo", &report));
    let footer = "\n_______________________________________________\nagora-official mailing list\n";
    let copy = desk.post("2026-03-09 04:00", Note::public("Ada", &(report + footer)).on("agora-official"));
    let claim = Note::public("Bo", "CoE: I have more.").with("In-Reply-To", &format!("<{}>", copy.id));
    let claim = desk.post("2026-03-10 04:00", claim);
    desk.run_at("2026-03-24 00:00");
    assert_eq!(desk.outcomes([&edited, &pasted, &copy, &claim]), ["", "", "", "done"]);
    assert_eq!(desk.json(&["publications"])[0]["status"], "doubted");
    desk.ok(&["deny", "1"]);
    desk.run_at("2026-03-24 01:00");
    assert_eq!(desk.json(&["publications"])[0]["status"], "ratified");
}

#[test]
fn out_of_the_shadow_only_those_who_ask_get_receipts() {
    let mut desk = treasury();
    desk.edit_config(|config| drop(config.remove("shadow")));
    desk.post("2026-03-03 09:00", to_daemon("Bo", "receipts all"));
    desk.run_at("2026-03-03 09:30");
    let mixed =
        desk.post("2026-03-03 10:00", Note::public("Bo", "I push the boulder. I transfer 7 coins to Cy."));
    desk.post("2026-03-03 10:00", Note::public("Bo", "I push the boulder."));
    desk.post(
        "2026-03-03 10:00",
        Note::public("Cy", "I transfer 7000 coins to Bo. I intend, with notice, to sing."),
    );
    let sent = desk.run_at("2026-03-09 01:00");
    let receipt = sent.only(|mail| mail.answers(&mixed));
    assert!(receipt.says("Cy's Coin: 80 -> 87") && !receipt.says("boulder"), "{}", receipt.body);
    assert!(sent.one_to("agora-official").subject.starts_with("[Treasuror]"));
    assert_eq!(sent.0.iter().filter(|mail| mail.parent.is_some()).count(), 1);
    assert!(sent.to("Cy").is_empty());
}

#[test]
fn the_officers_own_mail_is_left_alone() {
    for address in ["ada+nomicd@example.org", "ada@example.org"] {
        let mut desk = treasury();
        desk.edit_config(|config| {
            config.remove("shadow");
            config.insert("address".into(), address.into());
        });
        let personal = |sender, text| Note::private(sender, text).with("To", "ada@example.org");
        desk.post("2026-03-03 09:00", personal("Mum", "Help me move the sofa"));
        desk.post("2026-03-03 09:00", personal("Bo", "Dinner?\n\nstatus of the cake: eaten"));
        desk.post("2026-03-03 09:00", personal("Cy", "Cheap yarn").with("List-Id", "<knitting.example.net>"));
        let asked = desk.post("2026-03-03 09:10", Note::private("Bo", "status").with("To", address));
        desk.post("2026-03-03 09:20", Note::public("Bo", "I grant myself 9 coins."));
        let sent = desk.run_at("2026-03-03 10:00");
        assert_eq!(sent.0.len(), 2, "{:#?}", sent.0);
        assert!(sent.only(|mail| mail.answers(&asked)).says("300 Coin"));
        let database = rusqlite::Connection::open(desk.path("treasury/game.sqlite")).unwrap();
        assert_eq!(
            database.query_row("SELECT count(*) FROM mail", [], |row| row.get::<_, i64>(0)).unwrap(),
            2
        );

        // The daemon's mail to the officer comes back to it, and so does eir answer, which no host has proven.
        desk.edit_config(|config| {
            drop(config.insert("trust".into(), toml::toml! { authserv_id = "mx" }.into()))
        });
        let held = sent.one_to("Ada");
        desk.drop_in(held.raw.clone());
        desk.post("2026-03-03 10:10", Note::reply("Ada", &held, "dismiss").with("To", address));
        assert_eq!(desk.run_at("2026-03-03 11:00").0.len(), 1);
        assert_eq!(desk.json(&["held"]), json!([]));
    }
}
