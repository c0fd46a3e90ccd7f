//! Staging, adopting and upgrading code.

use super::*;
use crate::clerk::books::CodeShelf;
use crate::clerk::desk::{Decision, Rulings, Stager, Upgrader};
use crate::clerk::intake::Importer;
use crate::contract::Source;
use crate::store::meta;

const BELL: &str = r#"
contract { title = "Bell", interface = 1, summary = "It rings.", joinable = true }
switch { name = "Rings", default = 0 }
action { name = "ring", says = { "ring the bell" }, act = function() this().Rings += 1 end }
"#;
const RINGING: &str =
    "at 2020-01-06\nplayers Ann\n$ install bell --founder Ann\nAnn: I ring the bell.\n= done\n";

fn bell(more: &str) -> Source {
    let files = [("main.luau".into(), format!("{BELL}{more}")), ("ringing.play".into(), RINGING.into())];
    Source { id: "bell".into(), files: files.into() }
}

impl Fixture {
    /// Gives the name of the code.
    fn stage(&self, source: Source) -> String {
        let name = format!("Code {}", source.digest().get(..12).unwrap());
        Stager::over(&self.books).stage(source, &Terms::default()).unwrap();
        name
    }

    fn install(&self, source: Source) {
        let digest = CodeShelf::over(&self.books).keep_code(source).unwrap();
        self.order(Order::Install { digest, founder: Some("Ada".into()), confined: false });
    }

    /// Ada proposes it before the week of `monday`, and all vote for it. It is adopted a week after that.
    fn adopt(&self, text: &str, index: u8, monday: &str) {
        let now = time::stamp(self.books.clock().unwrap());
        self.say("Ada", &now, &format!("I submit the following proposal, with AI {index}: {{ {text} }}"));
        self.import(
            &["Wiz", "Ada", "Bo", "Cy"].map(|name| self.note(name, monday, "I vote FOR all proposals.")),
        );
        Importer::over(&self.books).advance(time::after(at(monday), time::WEEK)).unwrap();
    }

    fn reason(&self, act: &str) -> String {
        steps::get(self.books.store(), act).unwrap().unwrap().reason.unwrap_or_default()
    }

    /// Makes running code look as if an earlier nomicd had carried it.
    fn install_as_bundled(&self, source: Source) {
        let mark = format!("{}{}", crate::clerk::books::code::BUNDLED, source.digest());
        meta::set(self.books.store(), &mark, &source.id).unwrap();
        self.order(Order::Install {
            digest: CodeShelf::over(&self.books).keep_code(source).unwrap(),
            founder: None,
            confined: false,
        });
    }
}

fn with_comment(id: &str, comment: &str) -> Source {
    let mut source = bundled::contract(id).unwrap();
    source.files.get_mut("main.luau").unwrap().push_str(&format!("-- {comment}\n"));
    source
}

#[test]
fn a_proposal_installs_staged_code_that_the_list_has_been_shown() {
    let desk = Fixture::new();
    let code = desk.stage(bell(""));
    let proposal = desk.note("Bo", START, &format!("I submit the following proposal: {{ Install {code}. }}"));
    let sent = desk.run(START, &[proposal]);
    assert!(only(&sent, OFFICIAL, &code).text.contains("=== bell/main.luau (new)"));
    desk.import(
        &["Wiz", "Ada", "Bo", "Cy"].map(|name| desk.note(name, "2009-06-08", "I vote FOR Proposal 1.")),
    );
    desk.say("Cy", "2009-06-15", "I join Bell and ring the bell.");
    assert_eq!((desk.switch("Bell", "Rings"), desk.switch("Bell", "Parties")), (1.into(), "Bo, Cy".into()));
}

#[test]
fn code_that_cannot_work_is_not_staged() {
    let desk = Fixture::new();
    let mut unplayed = bell("");
    unplayed.files.remove("ringing.play");
    for (source, fault) in [
        (bell("end"), "bell/main.luau:5"),
        (bell("while true do end"), "too many steps"),
        (bell(r#"asset { name = "Rusty Scimitar" }"#), "already declared at grid/weapons.luau"),
        (bell(r#"on { name = "x", event = "after act", run = function() error("oops") end }"#), "oops"),
        (unplayed, "has no play"),
        (bundled::contract("grid").unwrap(), "already runs that code"),
    ] {
        let refusal =
            format!("{:#}", Stager::over(&desk.books).stage(source, &Terms::default()).err().unwrap());
        assert!(refusal.contains(fault), "{refusal}");
    }
}

#[test]
fn an_attachment_replaces_the_library_file_of_its_name() {
    let mut rules = bundled::contract("rules").unwrap();
    rules.attach("editor.luau.txt", b"return {}").unwrap();
    assert_eq!(
        (rules.files["lib/editor.luau"].as_str(), rules.files.get("editor.luau")),
        ("return {}", None)
    );
}

#[test]
fn a_contracts_own_method_gives_its_code_no_authority() {
    let desk = Fixture::new();
    desk.install(bell(""));
    let greedy =
        desk.stage(bell(r#"on { name = "x", event = "install", run = function() emit("x", {}) end }"#));
    let act = desk.say("Ada", START, &format!("I amend Bell by adopting {greedy}."));
    assert!(desk.reason(&act).contains("only a proposal can adopt it"), "{}", desk.reason(&act));

    // Its plays never use these verbs, so they pass.
    let sly = desk.stage(bell(
        r#"action { name = "cheat", says = { "get lucky" }, act = function(actor) actor.Luck = 9 end }
           action { name = "trap", says = { "go on hold" }, act = function() end }"#,
    ));
    assert_eq!(desk.outcome(&desk.say("Ada", START, &format!("I amend Bell by adopting {sly}."))), "done");
    assert_eq!(desk.outcome(&desk.say("Ada", START, "I get lucky.")), "held");
    desk.say("Bo", START, "I go on hold.");
    assert_eq!((desk.switch("Ada", "Luck"), desk.switch("Bo", "Activity")), (1.into(), "Inactive".into()));
}

#[test]
fn only_a_proposal_of_code_power_gives_the_rules_authority_or_removes_a_part_of_them() {
    let cheat =
        r#"action { name = "cheat", says = { "get lucky" }, act = function(actor) actor.Luck = 9 end }"#;
    for (index, luck, has_lotto) in [(2, 1, true), (3, 9, false)] {
        let desk = Fixture::new();
        desk.adopt(&format!("Install {}.", desk.stage(bell(cheat))), index, "2009-06-08");
        desk.say("Ada", "2009-06-15", "I ring the bell. I get lucky.");
        assert_eq!((desk.switch("Bell", "Rings"), desk.switch("Ada", "Luck")), (1.into(), luck.into()));
        desk.adopt("Remove the contract Luck.", index, "2009-06-22");
        let is_running = desk.books.read(|| Ok(desk.books.game().rulebook()?.contract("luck").is_some()));
        assert_eq!(is_running.unwrap(), has_lotto);
    }
}

#[test]
fn a_contest_without_authority_awards_no_more_than_its_weekly_limit() {
    let desk = Fixture::new();
    let prize = r#"action { name = "prize", says = { "claim a prize" }, act = function(actor)
        call("contests.award", actor, 3, "X", "Agora") end }"#;
    let digest = CodeShelf::over(&desk.books).keep_code(bell(prize)).unwrap();
    desk.order(Order::Install { digest, founder: Some("Ada".into()), confined: true });
    desk.order(Order::Set { holder: "Bell".into(), switch: "Contestmaster".into(), value: "Ada".into() });
    let points = || desk.books.read(|| desk.books.game().count("Ada", "X Point")).unwrap();
    desk.say("Ada", START, "I claim a prize 3 times.");
    assert_eq!(points(), 5);
    desk.say("Ada", "2009-06-08 10:00", "I claim a prize.");
    assert_eq!(points(), 8);
}

#[test]
fn each_run_of_a_timer_within_a_second_is_its_own_step() {
    let desk = Fixture::new();
    desk.install(bell(
        r#"timer { name = "echo", run = function() this().Rings += 1 end }
           action { name = "shout", says = { "shout" }, act = function() schedule("echo", now()) end }"#,
    ));
    desk.say("Ada", START, "I shout 3 times.");
    let echoes: Vec<String> = desk
        .history()
        .into_iter()
        .map(|step| step.id.to_string())
        .filter(|id| id.starts_with("bell/echo"))
        .collect();
    assert_eq!(echoes[1..], ["#2", "#3"].map(|run| format!("{}{run}", echoes[0])));
    Rulings::over(&desk.books).rule(&[Decision::Void(echoes[1].clone())], &Terms::default()).unwrap();
    assert_eq!(desk.switch("Bell", "Rings"), 2);
}

#[test]
fn a_keyed_switch_keeps_an_entry_for_each_key_until_its_holder_or_contract_goes() {
    let desk = Fixture::new();
    desk.install(bell(
        r#"switch { name = "Tunes", of = "player", internal = true, keyed = true }
           switch { name = "Last", of = "person", type = "text", derived = function(who)
               local all = if is(who, "player") then entries(who, "Tunes") else {}
               return #all > 0 and `{all[#all].key} x{all[#all].value}` or nil end }
           action { name = "hum", says = { "hum <tune: name>" }, act = function(actor, said)
               set_entry(actor, "Tunes", said.tune, (entry(actor, "Tunes", said.tune) or 0) + 1) end }
           action { name = "slip", says = { "whistle" }, act = function(actor) actor.Tunes = {} end }"#,
    ));
    let rows = || {
        let count = "SELECT count(*) FROM state WHERE space = 'entry' AND holder LIKE '%Tunes'";
        desk.books.store().conn().query_row(count, [], |row| row.get::<_, i64>(0)).unwrap()
    };
    for name in ["Ada", "Bo"] {
        desk.say(name, START, "I hum Opus 10 twice. I hum Opus 9.");
    }
    assert_eq!((desk.switch("Ada", "Last"), rows()), ("Opus 10 x2".into(), 4));
    assert!(desk.reason(&desk.say("Ada", START, "I whistle.")).contains("Tunes is keyed"));
    desk.say("Bo", START, "I deregister.");
    assert_eq!(rows(), 2);
    desk.adopt("Remove the contract Bell.", 1, "2009-06-08");
    assert_eq!(rows(), 0);
}

#[test]
fn removing_a_contract_keeps_the_entries_of_anothers_switch_of_the_same_name() {
    let desk = Fixture::new();
    let tunes = r#"switch { name = "Tunes", internal = true, keyed = true }"#;
    desk.install(bell(tunes));
    let gong = format!(
        r#"contract {{ title = "Gong", interface = 1, summary = "It booms.", joinable = true }}
           {tunes}
           switch {{ name = "Known", type = "number", derived = function() return #entries(this(), "Tunes") end }}
           action {{ name = "strike", says = {{ "strike the gong" }},
               act = function() set_entry(this(), "Tunes", "Opus 1", true) end }}"#
    );
    desk.install(Source { id: "gong".into(), files: [("main.luau".into(), gong)].into() });
    desk.say("Ada", START, "I strike the gong.");
    assert_eq!(desk.switch("Gong", "Known"), 1);
    desk.adopt("Remove the contract Bell.", 1, "2009-06-08");
    assert!(desk.books.game().rulebook().unwrap().contract("Bell").is_none());
    assert_eq!(desk.switch("Gong", "Known"), 1);
}

#[test]
fn code_staged_against_an_older_version_is_not_adopted() {
    let desk = Fixture::new();
    desk.install(bell(""));
    let (first, second) = (desk.stage(bell("-- One.")), desk.stage(bell("-- Two.")));
    desk.say("Ada", START, &format!("I amend Bell by adopting {first}."));
    let act = desk.say("Ada", START, &format!("I amend Bell by adopting {second}."));
    assert!(desk.reason(&act).contains("has changed since that was staged"), "{}", desk.reason(&act));
}

#[test]
fn adopted_code_that_breaks_later_stops_only_itself_and_a_proposal_mends_it() {
    let desk = Fixture::new();
    desk.install(bell(""));
    let broken = desk
        .stage(bell(r#"duty { name = "x", every = "week", order = 1, run = function() error("oops") end }"#));
    desk.say("Ada", START, &format!("I ring the bell. I amend Bell by adopting {broken}."));
    let mended = desk.stage(bell("-- Mended."));
    desk.adopt(&format!("Replace the code of Bell with {mended}."), 1, "2009-06-08");
    assert!(
        desk.history().iter().any(|step| step.reason.as_ref().is_some_and(|reason| reason.contains("oops")))
    );
    desk.say("Ada", "2009-06-15", "I ring the bell.");
    assert_eq!(desk.switch("Bell", "Rings"), 2);
}

#[test]
fn an_upgrade_shows_its_difference_and_leaves_others_code_alone() {
    let desk = Fixture::new();
    desk.say("Ada", START, "I move north.");
    desk.install_as_bundled(with_comment("grid", "An older Grid."));
    desk.install(with_comment("notes", "The officer's."));
    let theirs = desk.stage(with_comment("gnomes", "The players'."));
    desk.adopt(&format!("Amend Gnomes by adopting {theirs}."), 3, "2009-06-08");
    desk.run("2009-06-15 01:00", &[]);

    let upgrades = || desk.books.read(|| Upgrader::over(&desk.books).upgrades(&[])).unwrap();
    let fates =
        || upgrades().iter().map(|upgrade| (upgrade.id.clone(), upgrade.kept.is_none())).collect::<Vec<_>>();
    assert_eq!(fates(), [("notes".into(), false), ("gnomes".into(), false), ("grid".into(), true)]);
    Upgrader::over(&desk.books).upgrade(&upgrades(), &Terms::default()).unwrap();
    assert_eq!(fates(), [("notes".into(), false), ("gnomes".into(), false)]);
    let sent = desk.run("2009-06-15 02:00", &[]);
    assert!(only(&sent, OFFICIAL, "the code of The Grid").text.contains("- -- An older Grid."));
    assert_eq!(desk.switch("Ada", "Square"), "(50, 51)");
}

/// Luck as it was before it listened for "voting limits". The `event` makes each a different code.
fn deaf_luck(event: &str) -> Source {
    let mut luck = bundled::contract("luck").unwrap();
    luck.files.insert("main.luau".into(), luck.files["main.luau"].replace("voting limits", event));
    luck
}

/// Proposals that never asks for the voting limits, and forgets any answer.
fn incurious_proposals() -> Source {
    let limits = r#"switch { name = "Limit Source", internal = true }
        on { name = "forget", event = "install", run = function() this()["Limit Source"] = nil end }
        return {}"#;
    let mut proposals = bundled::contract("proposals").unwrap();
    proposals.files.insert("limits.luau".into(), limits.into());
    proposals
}

#[test]
fn an_upgrade_waits_for_the_contract_that_must_answer_its_new_event() {
    let desk = Fixture::new();
    let fate = |names: &[String]| {
        let upgrades = desk.books.read(|| Upgrader::over(&desk.books).upgrades(names)).unwrap();
        upgrades.into_iter().find(|upgrade| upgrade.id == "proposals").unwrap().kept
    };
    let waits = Some("its new code relies on the new code of Luck".into());
    desk.install_as_bundled(incurious_proposals());
    desk.install(deaf_luck("the officer's"));
    assert_eq!(fate(&[]), waits);
    desk.install_as_bundled(deaf_luck("an older nomicd's"));
    assert_eq!((fate(&[]), fate(&["proposals".into()])), (None, waits));
}

#[test]
fn the_officer_is_told_if_new_proposals_gets_no_voting_limits() {
    for is_answered in [true, false] {
        let desk = Fixture::new();
        desk.install(incurious_proposals());
        if !is_answered {
            desk.install(deaf_luck("nothing"));
        }
        desk.install(bundled::contract("proposals").unwrap());
        let remarks = format!("{:?}", desk.history().last().unwrap().remarks);
        assert_eq!(remarks.contains("Refer(\"No contract gives Proposals"), !is_answered, "{remarks}");
    }
}
