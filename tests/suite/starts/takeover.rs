//! Starting from a published report, and `load` and `reconcile` of one.

use super::guide::Desk;
use crate::post::mail::Note;
use serde_json::{Value, json};
use std::fs;
use std::path::Path;

pub fn sample(name: &str) -> String {
    fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/reports").join(name)).unwrap()
}

/// One office of today's Agora, and what `init` said of its reports, on one line.
pub fn started(office: &str, reports: &[&str]) -> (Desk, String) {
    let desk = Desk::empty("game");
    let mut arguments = vec!["init", "game", "--at", "2026-03-02", "--office", office];
    arguments.extend(["--game", "agora-2026"].into_iter().filter(|_| office != "treasuror"));
    let names: Vec<String> = (0..reports.len()).map(|place| format!("{place}.txt")).collect();
    for (name, report) in names.iter().zip(reports) {
        desk.save(name, report);
        arguments.extend(["--from", name]);
    }
    let said = desk.said(&arguments);
    (desk, said)
}

impl Desk {
    pub fn switch(&self, holder: &str, name: &str) -> Value {
        self.json(&["show", holder])["switches"][name].clone()
    }

    pub fn assets(&self, owner: &str) -> Value {
        self.json(&["show", owner])["assets"].clone()
    }

    #[track_caller]
    pub fn assert_unknown(&self, name: &str) {
        assert!(self.refused(&["show", name]).contains("is called"));
    }

    /// All that a command prints, however it is wrapped.
    #[track_caller]
    pub fn said(&self, arguments: &[&str]) -> String {
        let output = self.nomicd(arguments).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success(), "{said}");
        said.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

#[track_caller]
fn assert_has(said: &str, parts: &[&str]) {
    for part in parts {
        assert!(said.contains(part), "{part:?} is not in: {said}");
    }
}

#[test]
fn a_roster_gives_players_dates_and_addresses_and_names_the_rest() {
    let (mut desk, said) = started("Registrar", &[&sample("roster-ruled.txt")]);
    let activity =
        ["Ada", "Bo B.", "Zoë the Younger", "cy", "D'Arcy"].map(|name| desk.switch(name, "Activity"));
    assert_eq!(activity, ["Active", "Active", "Active", "Inactive", "Inactive"]);
    assert_eq!(desk.switch("Bo B.", "Registered"), "1999-08-25T00:00:00Z");
    assert_eq!(desk.switch("cy", "Activity Changed"), "2022-03-23T00:00:00Z");
    assert_eq!(desk.switch("Fay", "Citizenship"), "Unregistered");
    assert_eq!(desk.switch("spare at example.net", "Publicity"), "Public");
    desk.assert_unknown("Gus");
    assert_has(
        &said,
        &[
            "Line 12: the number of players is given as 6, but the rows make it 5",
            "Line 47: an address that may not be in use, of Bo B.",
            "Lines 62-64: under \"Onlookers\"",
        ],
    );
    let from = |address| Note::public("X", "I become inactive.").with("From", address);
    let notes = ["ada@example.net", "bo.b@mail.example.org", "bob@example.org"]
        .map(|address| desk.post("2026-03-03 10:00", from(address)));
    desk.run_at("2026-03-03 11:00");
    assert_eq!(desk.outcomes(&notes), ["done", "done", "held"]);
    desk.ok(&["verify", "--deep"]);
}

#[test]
fn coded_cells_are_read_by_their_legend() {
    let (desk, _) = started("Registrar", &[&sample("roster-coded.txt")]);
    assert_eq!(desk.switch("Cy of the Long Names", "Activity"), "Inactive");
    assert_eq!(desk.switch("小狐", "Activity Changed"), "2025-11-30T00:00:00Z");
    assert_eq!(desk.switch("Bo", "Activity Changed"), "2021-02-03T00:00:00Z");
    desk.assert_unknown("Gus");
}

#[test]
fn a_table_of_offices_makes_offices_and_officers() {
    let (desk, said) = started("ADoP", &[&sample("offices.txt")]);
    let holders = ["ADoP", "Arbitor", "Assessor", "Distributor", "Dream Keeper", "Herald"]
        .map(|office| desk.switch(office, "Holder"));
    assert_eq!(json!(holders), json!(["Ada", null, "Bo", "Publia Quinta Rufa", "小狐", "Cy"]));
    assert_eq!(
        json!(["Herald", "Dream Keeper"].map(|office| desk.switch(office, "Complexity"))),
        json!([0, 2])
    );
    assert_eq!([desk.switch("Assessor", "Interim"), desk.switch("ADoP", "Interim")], [true, false]);
    assert_eq!(desk.switch("Herald", "Last Election"), "2025-11-30T00:00:00Z");
    assert_eq!(desk.switch("Herald", "Last Monthly"), "2026-01-07T00:00:00Z");
    assert_eq!(desk.json(&["show", "PQR"])["name"], "Publia Quinta Rufa");
    desk.assert_unknown("Di");
    assert_has(&said, &["the column Days", "the note on Herald: \"Monthly report\""]);
}

#[test]
fn one_set_of_holdings_is_the_same_in_every_layout() {
    let cases = [
        (
            "Spendor",
            &["spendies-boxed.txt", "spendies-lines.txt"][..],
            json!({ "Ada": { "Spendy": 15 }, "Bo the Bold": { "Spendy": 1025 }, "Cy": {}, "Lost and Found": { "Spendy": 3 } }),
        ),
        (
            "Numerator",
            &["cards-matrix.txt", "cards-sparse.txt", "cards-listed.txt", "cards-dotted.txt"],
            json!({ "Ada": { "Number Card 0": 2, "Number Card 3": 1 }, "Bo the Bold": { "Number Card 7": 3, "Number Card 9": 1 }, "Cy": {} }),
        ),
        (
            "Collector",
            &[
                "stamps.txt",
                "stamps-indented.txt",
                "stamps-by-kind.txt",
                "stamps-matrix.txt",
                "stamps-rows.txt",
            ],
            json!({ "the Wandering Star": { "R. Bo Stamp": 1 }, "Lost and Found": { "Eve Stamp": 2 }, "D'Arcy": {} }),
        ),
        (
            "Referee",
            &["blots.txt"],
            json!({ "Ada": { "Blot": 3 }, "Bo": { "Blot": 12 }, "Eve": { "Blot": 8 } }),
        ),
    ];
    for (office, samples, wanted) in cases {
        for name in samples {
            let (desk, _) = started(office, &[&sample(name)]);
            for (owner, assets) in wanted.as_object().unwrap() {
                assert_eq!(desk.assets(owner), *assets, "{owner} in {name}");
            }
            desk.assert_unknown("Di");
        }
    }
}

#[test]
fn a_report_is_the_same_however_it_was_saved() {
    let text = sample("blots.txt");
    let quoted: String = text.lines().map(|line| format!("> {line}\r\n")).collect();
    let tabbed = regex::Regex::new(" {2,}").unwrap().replace_all(&text, "\t");
    let encoded = format!(
        "From: a@example.org\nSubject: Blots\nContent-Type: text/plain\nContent-Transfer-Encoding: quoted-printable\n\n{}",
        text.replace('=', "=3D")
    );
    for saved in [&format!("Ada wrote:\r\n{quoted}"), &*tabbed, &text.replace(' ', "\u{a0}"), &encoded] {
        let (desk, _) = started("Referee", &[saved]);
        assert_eq!(["Ada", "Bo", "Eve"].map(|owner| desk.count(owner, "Blot")), [3, 12, 8], "{saved}");
        assert_eq!(
            [desk.switch("Bo", "Citizenship"), desk.switch("Eve", "Citizenship")],
            ["Registered", "Unregistered"]
        );
    }
}

#[test]
fn a_table_of_former_players_does_not_displace_the_players_own() {
    let report = "The Watch\nDate of this report: 31 May 2026\n\nBLOT HOLDINGS (self-ratifying)\n\
                  Person  Blots\n------  -----\nAda         4\nBo          1\n\n\
                  Fugitive  Blots\n--------  -----\nEve           8\n";
    let (desk, _) = started("Referee", &[report]);
    assert_eq!(["Ada", "Bo", "Eve"].map(|owner| desk.count(owner, "Blot")), [4, 1, 8]);
}

#[test]
fn switches_come_from_tables_lines_and_sentences_but_not_from_history() {
    let (desk, _) = started("Illuminator", &[&sample("radiance.txt")]);
    assert_eq!(["Ada", "Bo the Bold", "Cy"].map(|name| desk.switch(name, "Radiance")), [88, 41, 7]);
    desk.assert_unknown("Di");
    let (desk, _) =
        started("Illuminator", &["Scores\n------\n1. Ada: 73\n2. 4ce: 40 (+3)\n3. Bo - 12 radiance\n"]);
    assert_eq!(["Ada", "4ce", "Bo"].map(|name| desk.switch(name, "Radiance")), [73, 40, 12]);
    let (desk, _) = started(
        "Absurdor",
        &["Height: 17\nCurrent slope of the boulder: 3\nVeblen owner: Ada\nDays rolling: 99\n"],
    );
    assert_eq!((desk.switch("The Boulder", "Slope"), desk.count("Ada", "Veblen")), (json!(3), 1));
    desk.assert_unknown("Days rolling");
    let (desk, _) = started("Absurdor", &[&sample("boulder.txt")]);
    assert_eq!(["Height", "Slope", "Veblen Cost"].map(|name| desk.switch("The Boulder", name)), [23, 4, 9]);
    assert_eq!([desk.count("Bo", "Veblen"), desk.count("Agora", "Veblen")], [1, 0]);
}

#[test]
fn footnoted_names_and_coded_columns_are_written_out() {
    let (desk, said) = started("treasuror", &[&sample("treasury.txt")]);
    assert_eq!(desk.assets("Countess7"), json!({ "Coin": 300, "Justice Card": 2 }));
    assert_eq!(desk.assets("Big Blue Quilt"), json!({ "Coin": 5, "Pendant": 1 }));
    assert_eq!(desk.json(&["show", "BBQ"])["classes"], json!(["contract"]));
    assert_eq!(desk.switch("BBQ", "Donation Level"), 25);
    assert_eq!(desk.switch("Treasury", "Total Buoyancy"), 25000);
    assert_has(&said, &["cn as Coin", "beside Agora's roster and offices of 2009", "--game agora-2026"]);
}

#[test]
fn the_rows_win_over_the_totals_and_the_officer_is_told() {
    let (desk, said) = started("Collector", &[&sample("stamps.txt")]);
    assert_eq!(desk.count("Ada", "Ada Stamp"), 3);
    assert_has(
        &said,
        &[
            "the total for Ada is given as 5, but the rows make it 4",
            "Ada Stamp is given as 4, but the rows make it 3",
        ],
    );
}

#[test]
fn contracts_take_the_pool_and_the_cases() {
    let (desk, _) = started("Promotor", &[&sample("pool.txt")]);
    let draft = desk.ok(&["report", "distribution"]);
    assert_has(
        &draft,
        &["9401", "Tea at Four", "I like tea.", "9402", "A Very Long Title That Is Cut Short"],
    );
    assert!(!draft.contains("Sent Out") && !draft.contains("9403"), "{draft}");
    let (desk, _) = started("Arbitor", &[&sample("cases.txt")]);
    assert_eq!(
        ["Judge", "Statement", "Judge By"].map(|name| desk.switch("CFJ 4150", name)),
        ["Cy", "Tea is at four, and not at five.", "2026-03-09T00:00:00Z"]
    );
    assert_eq!(
        [desk.switch("CFJ 4151", "Status"), desk.switch("CFJ 4149", "Judgement")],
        ["Unassigned", "FALSE"]
    );
    assert_eq!(desk.switch("Bo", "Judging"), "Interested");
}

#[test]
fn what_is_unclear_is_named_and_never_guessed() {
    let report = "Player    Spendies\n------    --------\nAda       12\nBo        3.5\nCy        lots\nDi        7\nDi        9\nEve       1\nFay       2\n";
    let (desk, said) = started("Spendor", &[report]);
    assert_eq!(["Ada", "Bo", "Cy", "Di"].map(|owner| desk.count(owner, "Spendy")), [12, 0, 0, 7]);
    assert_has(
        &said,
        &[
            "Line 4: Bo's Spendy, which is given as \"3.5\"",
            "\"lots\"",
            "Line 7: Di's Spendy is 9 here, and 7 in line 6",
        ],
    );
    let others = "Spent this month\n\nPlayer  Spendies\nGus     9\n\nBalances\n\nPlayer  Spendies\nAda     3\n\nFines\n\nPlayer  Spendies  Reason\nHal     2         Late\n";
    desk.save("others.txt", format!("Purse\n=====\n\nAll is well.\n\n{others}"));
    assert_has(
        &desk.said(&["-C", "game", "load", "others.txt"]),
        &["a second table of Player and Spendies", "a table of events"],
    );
    ["Gus", "Hal"].into_iter().for_each(|name| desk.assert_unknown(name));
    desk.save("scores.txt", "Illuminator's report\n\nAda: 40\nBo: 50\n");
    assert_has(&desk.refused(&["load", "scores.txt"]), &["states nothing that this game keeps"]);
    desk.save("other.txt", sample("stamps.txt"));
    assert_has(&desk.refused(&["load", "other.txt"]), &["states nothing that this game keeps"]);
}

#[test]
fn the_roster_is_read_first_and_a_stranger_is_pointed_out() {
    let purse = "Player  Spendies\nAda     5\nD’Arcy  6\nZoë     7\n";
    let (desk, said) = started("Spendor", &[purse, &sample("roster-ruled.txt")]);
    assert_eq!([desk.count("D'Arcy", "Spendy"), desk.count("Zoë", "Spendy")], [6, 7]);
    assert_has(&said, &["Zoë is not on the roster, and is taken for a new player; is e Zoë the Younger?"]);
}

#[test]
fn the_game_begins_at_the_date_of_its_own_report() {
    let desk = Desk::empty("game");
    desk.save("purse.txt", sample("spendies-lines.txt"));
    let said =
        desk.said(&["init", "game", "--game", "agora-2026", "--office", "Spendor", "--from", "purse.txt"]);
    assert_has(&said, &["Agora begins at 2026-03-01 18:30 UTC"]);
    assert!(!said.contains("2009"), "{said}");
    assert_has(&desk.said(&["init", "old", "--office", "Assessor"]), &["rules of 2009", "--game agora-2026"]);
}

#[test]
fn load_and_reconcile_take_a_report_as_whole() {
    let (desk, _) = started("Spendor", &[&sample("spendies-boxed.txt")]);
    desk.save("next.txt", "Player   Spendies\n------   --------\nAda            16\nCy              0\nZed             1\nL&FD            3\n");
    let found = desk.json(&["reconcile", "next.txt"]);
    let lines: Vec<Value> = found
        .as_array()
        .unwrap()
        .iter()
        .map(|it| json!([it["row"], it["holder"], it["table"], it["game"]]))
        .collect();
    assert_eq!(
        json!(lines),
        json!([[5, "Zed", "active", null], [3, "Ada", 16, 15], [null, "Bo the Bold", 0, 1025]])
    );
    desk.ok(&["load", "next.txt", "--dry-run"]);
    desk.assert_unknown("Zed");
    desk.ok(&["load", "next.txt"]);
    assert_eq!(desk.json(&["reconcile", "next.txt"]), json!([]));
    assert_eq!(desk.count("Bo the Bold", "Spendy"), 0);
}

#[test]
fn a_claim_of_error_attaches_to_the_report_from_before_the_takeover() {
    let (mut desk, _) = started("Spendor", &[&sample("spendies-boxed.txt"), &sample("roster-coded.txt")]);
    let claim = |subject| {
        Note::public("Ada", "CoE: I have 16, not 15.")
            .with("Subject", subject)
            .with("In-Reply-To", "<old@example.org>")
    };
    let notes = ["Re: OFF: [Spendor] Weekly report", "Re: The Purse", "Re: [Herald] Weekly report"]
        .map(|subject| desk.post("2026-03-03 10:00", claim(subject)));
    desk.run_at("2026-03-03 11:00");
    assert_eq!(desk.outcomes(&notes), ["done", "done", "logged"]);
    let number = desk.json(&["publications"])[0]["number"].to_string();
    desk.ok(&["revise", &number]);
    assert_eq!(desk.json(&["claims"])[1]["status"], "revised");
    desk.ok(&["verify", "--deep"]);
}

#[test]
fn a_column_that_load_does_not_use_is_named() {
    let desk = Desk::with_game(&[]);
    desk.save("roster.csv", "name,address,Wins,C Notes,Hat\nAda,ada@example.org,2,3,Top\nBo,,many,,\n");
    desk.save("notes.csv", "owner,asset,count,Why\nBo,D Note,1,Luck\n");
    let said = desk.said(&["-C", "game", "load", "roster.csv", "notes.csv"]);
    assert_has(
        &said,
        &["the column \"Hat\"", "the column \"Why\"", "Set Bo's Wins to many. The game refuses it"],
    );
    assert_eq!((desk.switch("Ada", "Wins"), desk.count("Ada", "C Note")), (json!(2), 3));
}

/// A report without its history, nor the ADoP's line on when that very report last came out.
fn state(report: &str) -> Vec<&str> {
    let lines = report
        .lines()
        .skip_while(|line| !line.contains("elf-ratif"))
        .take_while(|line| !line.starts_with("HISTORY"));
    lines.filter(|line| !(line.starts_with("ADoP") && line.contains(" week "))).collect()
}

#[test]
fn a_game_started_from_the_daemons_own_report_prints_the_same_report() {
    let cases = [
        ("Registrar", "roster-coded.txt"),
        ("ADoP", "offices.txt"),
        ("Spendor", "spendies-boxed.txt"),
        ("Collector", "stamps.txt"),
        ("Illuminator", "radiance.txt"),
        ("Numerator", "cards-matrix.txt"),
        ("Absurdor", "boulder.txt"),
        ("Referee", "blots.txt"),
        ("Promotor", "pool.txt"),
        ("Arbitor", "cases.txt"),
        ("treasuror", "treasury.txt"),
    ];
    for (office, name) in cases {
        let (first, _) = started(office, &[&sample(name)]);
        let printed = first.ok(&["report", office]);
        let (second, said) = started(office, &[&printed]);
        assert_eq!(state(&second.ok(&["report", office])), state(&printed), "{said}");
        assert!(state(&printed).len() > 8 && !said.contains("Warnings"), "{said}");
        first.save("own.txt", &printed);
        assert_eq!(first.json(&["reconcile", "own.txt"]), json!([]), "{office}");
    }
}
