//! Offices that are declared in a file.

use super::guide::{Desk, succeeded};
use crate::post::mail::Note;

const ROSTER: &str = "name,email,status\nAda,ada@example.org,\nBo,bo@example.org,inactive\nEd,,former";

/// Plays each sender's text, and checks its outcomes.
#[track_caller]
fn play(desk: &mut Desk, turns: &[(&str, &str, &str)]) {
    let notes: Vec<Note> = turns
        .iter()
        .map(|(sender, text, _)| desk.post("2026-03-03 10:00", Note::public(sender, text)))
        .collect();
    desk.run_at("2026-03-03 11:00");
    let found: Vec<_> = turns.iter().map(|turn| turn.1).zip(desk.outcomes(&notes)).collect();
    assert_eq!(found, turns.iter().map(|turn| (turn.1, turn.2.to_owned())).collect::<Vec<_>>());
}

#[test]
fn stamps_are_printed_traded_and_spent() {
    let mut desk = Desk::with_game(&["--office", "Collector"]);
    desk.load(ROSTER);
    desk.load("owner,Ada Stamps,Ed Stamps\nAda,,2\nBo,5,");
    play(
        &mut desk,
        &[
            ("Ada", "I pay a fee of 5 spendies to grant myself 2 stamps of my own type.", "done"),
            ("Ada", "I pay 5 Spendies to grant myself stamps of my own type.", "done"),
            // Nine exist now, so the price buys one.
            ("Ada", "I pay 5 Spendies to gain 2 Ada Stamps.", "held"),
            ("Ada", "I pay 5 Spendies to gain a Stamp.", "done"),
            ("Ada", "I pay 4 Spendies to gain a Stamp.", "held"),
            ("Ada", "I pay 5 Spendies to gain a Bo Stamp.", "held"),
            ("Ada", "I transfer one stamp of Ed's type to Bo.", "done"),
            ("Ada", "I transfer a stamp to Bo.", "held"),
            ("Ada", "I pay one Ada Stamp and one Ed Stamp to gain 3 radiance.", "done"),
            ("Bo", "I pay 6 Ada Stamps to gain 10 radiance.", "failed"),
            ("Bo", "I destroy one of Ada's Ada Stamps.", "held"),
            ("Bo", "I act on behalf of Ada to transfer one Ada Stamp to Bo.", "held"),
            ("Bo", "I pay 2 Spendies to gain 1 radiance.", "logged"),
        ],
    );
    assert_eq!(
        [desk.count("Ada", "Ada Stamp"), desk.count("Ada", "Ed Stamp"), desk.count("Bo", "Ed Stamp")],
        [4, 0, 1]
    );
    assert!(
        desk.ok(&["log", "--effects"])
            .contains("5 Spendies is another office's to check, and is assumed good")
    );
    assert!(desk.ok(&["report", "stamps"]).contains("5 Ada, 1 Ed"));
}

#[test]
fn rewards_keep_to_their_amounts_and_limits() {
    let mut desk = Desk::with_game(&["--office", "treasuror"]);
    desk.load(ROSTER);
    desk.load("holder,switch,value\nArbitor,Holder,Ada\nTreasury,Total Buoyancy,\"2,750\"");
    play(
        &mut desk,
        &[
            ("Bo", "I claim 10 boatloads for publishing the Herald's report.", "done"),
            ("Bo", "I claim 16 boatloads for my report.", "held"),
            ("Bo", "I grant myself 1 Justice Card as my focus grant.", "done"),
            ("Bo", "I grant myself 1 Voting Card as my focus grant.", "failed"),
            ("Bo", "I grant myself 3 boatloads for my birthday.", "failed"),
            ("Bo", "I grant Ada 3 boatloads of coins for eir birthday.", "done"),
            ("Bo", "I grant Ada 5 boatloads for judging CFJ 1.", "held"),
            ("Ada", "I grant myself 500 coins.", "held"),
            ("Bo", "I flip the Total Buoyancy to 99999.", "held"),
            ("Ada", "I grant Bo 5 radiance for judging.", "logged"),
        ],
    );
    // A boatload would be 1.1 Coins, and is rounded up before it is multiplied.
    assert_eq!([desk.count("Bo", "Coin"), desk.count("Ada", "Coin")], [20, 6]);
    desk.ok(&["grant", "Ada", "20", "boatloads"]);
    assert_eq!(desk.json(&["show", "Ada"])["assets"], serde_json::json!({ "Coin": 46 }));
}

#[test]
fn units_count_in_paydays_fees_and_transfers() {
    let mut desk = Desk::with_game(&["--office", "Collector"]);
    desk.save(
        "banker.toml",
        r#"
        office = "Banker"
        currency = [{ name = "Coin" }, { name = "Soul", fixed = true }]
        family = [{ name = "Seal", kinds = "person" }]
        unit = [
            { name = "bag", of = "Coin", switch = "Bag Size", default = 1.5, round = "nearest" },
            { name = "wisp", of = "Soul", switch = "Wisp Size", default = 0.3333333, round = "down" },
        ]
        payday = [{ name = "Pay", every = "week", clears = ["Seals"], gives = ["2 own Seals", "3 bags", "3 wisps"] }]
        fee = [{ name = "Dancing", to = ["dance *"], paid_in = "Coin", once_per = "week" }]
        "#,
    );
    desk.ok(&["install", "banker.toml"]);
    desk.load(ROSTER);
    desk.load("holder,switch,value\nBanker,Holder,Ada");
    desk.load("owner,Coins,Ada Seals\nBo,20,1");
    play(
        &mut desk,
        &[
            ("Bo", "I pay 3 wisps to dance.", "held"),
            ("Bo", "I pay 1 bag and 1 coin to dance a jig.", "done"),
            ("Bo", "I pay 1 coin to dance.", "failed"),
            ("Bo", "I pay all my bags to dance.", "held"),
            ("Ada", "I flip the Bag Size to 2.1.", "done"),
            ("Bo", "I transfer 2 bags to Ada.", "done"),
            ("Bo", "I transfer 2 bags to Bo.", "failed"),
            ("Bo", "I transfer 1 bag from Ada to Bo.", "held"),
        ],
    );
    desk.run_at("2026-03-09 01:00");
    let counts = |owner| ["Coin", "Soul", "Ada Seal"].map(|asset| desk.count(owner, asset));
    assert_eq!([counts("Ada"), counts("Bo")], [[4 + 6, 1, 2], [20 - 3 - 4, 0, 0]]);
}

#[test]
fn the_manuals_office_works_and_can_be_amended() {
    let mut desk = Desk::following("authors/offices.md", "spendies");
    let mut init = desk.next("init");
    init.args(["--at", "2026-02-27"]);
    succeeded(init);
    desk.load(ROSTER);
    desk.load("owner,asset,count\nAda,Spendies,3");
    play(&mut desk, &[("Bo", "I pay 4 spendies to increase my radiance by 2.", "done")]);
    assert_eq!([desk.count("Ada", "Spendy"), desk.count("Bo", "Spendy")], [20, 16]);

    let declared = std::fs::read_to_string(desk.path("spendor.toml")).unwrap();
    desk.save("spendor.toml", declared.replace("20 Spendies", "20 Spendys of gold"));
    assert!(desk.refused(&["install", "spendor.toml"]).contains("in the payday Allowance"));
    desk.save("spendor.toml", declared.replace("20 Spendies", "25 Spendies"));
    succeeded(desk.next("install"));
    desk.assert_finished();
    assert_eq!(desk.count("Bo", "Spendy"), 16);
    desk.run_at("2026-04-01 01:00");
    assert_eq!(desk.count("Bo", "Spendy"), 25);
}

#[test]
fn an_office_of_the_whole_game_can_be_kept_alone() {
    let mut desk = Desk::with_game(&["--office", "Conductor"]);
    desk.load(ROSTER);
    desk.load("owner,asset,count\nAda,C Note,2");
    play(
        &mut desk,
        &[("Ada", "I destroy one C Note. I destroy one Water Gnome. I hum my Notes.", "done logged held")],
    );
    assert!(desk.refused(&["init", "other", "--office", "Treasurer"]).contains("did you mean treasuror?"));
}

#[test]
fn an_offices_page_of_code_is_copied_and_can_be_amended() {
    let mut desk = Desk::with_game(&["--game", "agora-2026", "--office", "Illuminator"]);
    desk.load(ROSTER);
    desk.load("holder,switch,value\nAda,Radiance,50");
    let (file, page) = ("game/illuminator.toml", "game/illuminator.luau");
    for (name, old, new) in [(file, "2 Spendies", "3 Spendies"), (page, "TO_WIN = 100", "TO_WIN = 52")] {
        desk.save(name, std::fs::read_to_string(desk.path(name)).unwrap().replace(old, new));
    }
    desk.ok(&["install", file]);
    play(
        &mut desk,
        &[
            ("Ada", "I pay 4 Spendies to gain 2 radiance.", "failed"),
            ("Ada", "I pay 6 Spendies to gain 2 radiance.", "done"),
            ("Ada", "I announce that my radiance is 52.", "done"),
        ],
    );
    std::fs::remove_file(desk.path(page)).unwrap();
    assert!(desk.refused(&["install", file]).contains("illuminator.luau"));
}

#[test]
fn the_officers_transfer_can_be_put_in_the_past() {
    let mut desk = Desk::with_game(&["--office", "treasuror"]);
    desk.load(ROSTER);
    desk.load("owner,Coins\nAda,10");
    play(&mut desk, &[("Bo", "I destroy 4 coins.", "failed")]);
    desk.ok(&["transfer", "Ada", "Bo", "6", "coins", "--at", "2026-03-03 09:00", "--why", "A wager."]);
    assert_eq!([desk.count("Ada", "Coin"), desk.count("Bo", "Coin")], [4, 2]);
    assert!(desk.ok(&["log", "--effects"]).contains("A wager."));
    desk.ok(&["verify", "--deep"]);
}
