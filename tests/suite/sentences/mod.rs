//! Rules and players' contracts whose own sentences run: what players are told of them, and how far they reach.

mod history;

use crate::post::mail::{Mail, Note};
use crate::post::office::Office;
use serde_json::Value;
use std::fs;

const PLAYERS: [&str; 3] = ["Wiz", "Ada", "Bo"];
const RUNNING: [&str; 2] = ["Players start with 2 Pies.", "Once a day, a player can bake, gaining 1 Pie."];
const PROSE: &str = "Nobody likes a <b>boaster</b>.";

fn enactment(title: &str, text: &str) -> String {
    format!("Enact a rule titled \"{title}\" with power 3 and the text: {{{{ {text} }}}}")
}

fn pies() -> String {
    enactment("Pies", &format!("{} {PROSE}", RUNNING.join(" ")))
}

/// The arguments by which the officer carries out a text.
fn applying(office: &Office, name: &str, text: &str) -> [String; 6] {
    let file = office.folder.with_file_name("adopted.txt");
    fs::write(&file, text).unwrap();
    ["apply", file.to_str().unwrap(), "--as", name, "--ai", "3"].map(String::from)
}

fn apply(office: &Office, name: &str, text: &str) {
    office.ok(&applying(office, name, text).each_ref().map(String::as_str));
}

fn owned(office: &Office, owner: &str, asset: &str) -> i64 {
    office.json(&["show", owner])["assets"][asset].as_i64().unwrap_or(0)
}

fn site_page(office: &Office, path: &str) -> String {
    let site = office.folder.with_file_name("site");
    office.ok(&["site", site.to_str().unwrap()]);
    fs::read_to_string(site.join(path)).unwrap()
}

fn marks() -> Vec<String> {
    let running = RUNNING.iter().map(|sentence| format!("Runs: \"{sentence}\""));
    running.chain([format!("Prose: \"{PROSE}\"")]).collect()
}

#[track_caller]
fn assert_marked(mail: &Mail) {
    marks().iter().for_each(|mark| assert!(mail.says(mark), "{mark} is not in {}", mail.body));
}

#[track_caller]
fn assert_page_is_marked(office: &Office, path: &str) {
    let page = site_page(office, path);
    let text = regex::Regex::new(r"(<[^>]*>|\s)+").unwrap().replace_all(&page, " ");
    let text = text.replace("&quot;", "\"").replace("&#x2f;", "/").replace("&lt;", "<").replace("&gt;", ">");
    marks().iter().for_each(|mark| assert!(text.contains(mark), "{mark} is not in {path}: {text}"));
    assert!(!page.contains("<b>boaster"), "{path} takes a rule's words as markup");
}

#[test]
fn each_sentence_is_marked_from_the_draft_to_the_ruleset() {
    let mut office = Office::new();
    let proposal = format!("I submit a proposal titled \"Pies\" (AI 3): {{ {} }}", pies());
    assert_marked(&office.ask(Note::private("Ada", &format!("try {proposal}"))));
    assert_marked(&office.ask(Note::public("Ada", &proposal)));
    assert_page_is_marked(&office, "holders/proposal-1.html");

    let distributed = office.run_at("2009-06-08 01:00");
    assert_marked(&distributed.only(|mail| mail.subject.starts_with("[Promotor]")));
    assert!(distributed.0.iter().all(|mail| !mail.subject.contains("Rules That Run")));
    assert_eq!(owned(&office, "Ada", "Pie"), 0);

    PLAYERS.iter().for_each(|voter| drop(office.post(Note::public(voter, "I vote FOR Proposal 1."))));
    let adopted = office.run_at("2009-06-15 01:00");
    assert_marked(&adopted.only(|mail| mail.subject.starts_with("[Rulekeepor]")));
    assert!(adopted.only(|mail| mail.subject.contains("Rules That Run")).says("Ada 2"));
    assert_page_is_marked(&office, "holders/rule-102.html");
    assert_page_is_marked(&office, "reports/ruleset.html");
}

#[test]
fn a_forecast_replays_as_it_was_whatever_is_numbered_or_ruled_later() {
    let mut office = Office::new();
    let clauses = [enactment("Hunger", "Every day, each player loses 1 Pie."), pies()].join("\n\n");
    office
        .ask(Note::public("Ada", &format!("I submit a proposal titled \"Pies\" (AI 3): {{\n{clauses}\n}}")));
    let forecast = office.json(&["show", "Proposal 1"])["switches"]["What Would Run"].to_string();
    assert!(forecast.contains("Rule 102"), "{forecast}");
    office.run_at("2009-06-08 01:00");
    apply(&office, "Decree", &enactment("Tea", "Tea is at four."));
    PLAYERS.iter().for_each(|voter| drop(office.post(Note::public(voter, "I vote FOR Proposal 1."))));
    office.run_at("2009-06-16 01:00");
    assert_eq!(owned(&office, "Ada", "Pie"), 1);
    office.ok(&["verify", "--deep"]);
    let export = office.folder.with_file_name("export");
    office.ok(&["export", export.to_str().unwrap()]);
    let records = fs::read_to_string(export.join("records.jsonl")).unwrap();
    assert!(records.lines().any(|memo| memo.contains("number|") && memo.contains("?Proposal 1")));

    office.ok(&["void", "Proposal1/2"]);
    assert_eq!(owned(&office, "Ada", "Pie"), 0);
    office.ok(&["verify", "--deep"]);
}

#[test]
fn help_and_a_report_tell_of_new_verbs_and_assets_until_the_repeal() {
    let mut office = Office::new();
    apply(&office, "Proposal 1", &pies());
    let receipt = office.ask(Note::public("Ada", "I bake."));
    assert!(receipt.says("Done (Rule 102") && receipt.says("Ada's Pie: 2 -> 3"), "{}", receipt.body);
    for (command, is_general) in [("help", true), ("help Rule 102", false), ("help pies", false)] {
        let help = office.ask(Note::private("Bo", command));
        assert!(help.says("> I bake.") && help.says("It keeps: Pie."), "{}", help.body);
        assert_eq!(help.says("I register."), is_general, "{command}");
    }
    let report = office.ask(Note::private("Bo", "report plain"));
    assert!(["Pie", "Ada 3", "Bo 2", "I bake."].iter().all(|words| report.says(words)), "{}", report.body);
    let page = site_page(&office, "help.html");
    assert!(page.contains("I bake.") && page.contains("It keeps: Pie."));

    apply(&office, "Proposal 2", "Repeal Rule 102.");
    let help = office.ask(Note::private("Bo", "help"));
    assert!(!help.says("I bake.") && !help.says("Pie"), "{}", help.body);
    assert!(!site_page(&office, "help.html").contains("I bake."));
    assert!(!site_page(&office, "holders/rule-102.html").contains("<h2>What Runs"));
}

#[test]
fn a_players_contract_runs_for_its_parties_and_changes_only_its_own() {
    const OWN: [&str; 4] = [
        "Biscuits are a currency.",
        "Every day, each player gets 2 Biscuits.",
        "A player can pay 1 Water Gnome to get 3 Biscuits.",
        "A player can poke another player, who then loses 1 Biscuit.",
    ];
    const BEYOND: [&str; 5] = [
        "Every day, each player loses 1 Water Gnome.",
        "Every day, each player gets 1 Fire Gnome.",
        "Voting lasts 1 day.",
        "The first player to have 3 Biscuits wins the game.",
        "A player cannot vote.",
    ];
    let mut office = Office::new();
    PLAYERS.iter().for_each(|player| drop(office.ok(&["grant", player, "5", "Water Gnome"])));
    let text = [OWN.join("\n\n"), BEYOND.join("\n\n")].join("\n\n");
    let agreement = format!("I agree to the following contract, titled \"Tea Club\": {{\n{text}\n}}");
    let receipt = office.ask(Note::public("Ada", &agreement));
    for (mark, sentences) in [("Runs", &OWN[..]), ("Prose", &BEYOND)] {
        let is_marked = |sentence: &&str| receipt.says(&format!("{mark}: \"{sentence}\""));
        assert!(sentences.iter().all(is_marked), "{}", receipt.body);
    }

    office.post(Note::public("Bo", "I join Tea Club."));
    office.run_at("2009-06-02 10:00");
    let notes = [
        Note::public("Bo", "I pay 1 Water Gnome to get 3 Biscuits. I poke Ada. I poke Wiz."),
        Note::public("Wiz", "I pay 1 Water Gnome to get 3 Biscuits. I poke Ada."),
    ];
    let notes = notes.map(|note| office.post(note));
    office.run();
    let done = |note| office.acts(note).iter().map(|act| act["outcome"] == "done").collect::<Vec<_>>();
    assert_eq!((done(&notes[0]), done(&notes[1])), (vec![true, true, false], vec![false, false]));
    let holdings = |asset| PLAYERS.map(|player| owned(&office, player, asset));
    assert_eq!(holdings("Biscuit"), [0, 1, 5]);
    assert_eq!((holdings("Water Gnome"), holdings("Fire Gnome")), ([5, 5, 4], [0; 3]));
    let switch = |holder, name: &str| -> Value { office.json(&["show", holder])["switches"][name].clone() };
    assert_eq!((switch("Bo", "Wins"), switch("Proposals", "Voting Days")), (0.into(), 7.into()));
    office.ok(&["verify", "--deep"]);
}
