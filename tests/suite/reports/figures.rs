//! Each figure on the site leads to the act behind it.

use super::game::Game;
use regex::Regex;

/// The ids of the acts that a table's row links to, from left to right. `first` is the text of its first cell.
#[track_caller]
fn acts_in_row(page: &str, first: &str) -> Vec<String> {
    let tags = Regex::new("<small>.*?</small>|<[^>]*>").unwrap();
    let is_wanted = |row: &&str| {
        let cell = row.split_inclusive("</t").next().unwrap().to_owned() + ">";
        tags.replace_all(&cell, "").trim() == first
    };
    let row = page.split("<tr>").find(is_wanted).unwrap();
    let links = Regex::new(r##"#act-([\d.]+)" title"##).unwrap();
    links.captures_iter(row.split("</tr>").next().unwrap()).map(|found| found[1].to_owned()).collect()
}

#[test]
fn a_tally_leads_to_each_voters_ballot_and_its_total_to_the_last() {
    let game = Game::empty("agora");
    game.say("2009-06-01 10:00", &["Ada", "Bo"].map(|name| (name, "I register.")));
    game.say(
        "2009-06-01 11:00",
        &[("Ada", "I submit this proposal:\n\n{\nTitle: Ale\n\nRepeal Rule 103.\n}")],
    );
    game.say("2009-06-08 10:00", &[("Ada", "I vote FOR Proposal 1."), ("Bo", "I vote AGAINST Proposal 1.")]);
    let (ada, bo) = (game.act_saying("I vote FOR"), game.act_saying("I vote AGAINST"));
    let votes = &game.site("site")["reports/votes.html"];
    assert_eq!(acts_in_row(votes, "Ada"), [ada]);
    assert_eq!(acts_in_row(votes, "Bo"), [bo.as_str()]);
    assert_eq!(acts_in_row(votes, "Total"), [bo.as_str(); 3]);
}

#[test]
fn a_default_leads_to_the_act_that_gave_it_and_a_derived_value_to_its_last_cause() {
    let game = Game::empty("agora");
    game.say("2009-06-01 10:00", &["Wiz", "Ada", "Bo"].map(|name| (name, "I register.")));
    game.run(&["install", "grid", "--founder", "Wiz"]);
    game.say("2009-06-01 11:00", &[("Ada", "I join The Grid."), ("Bo", "I become a Knight.")]);
    game.run(&["grant", "Bo", "2", "Red Paint Pot"]);
    game.say("2009-06-01 12:00", &[("Bo", "I flip my Colour to Red. I paint my Square Red. I move north.")]);
    let site = game.site("site");
    assert_eq!(acts_in_row(&site["holders/ada.html"], "HP"), [game.act_saying("I join The Grid")]);
    assert_eq!(acts_in_row(&site["reports/grid.html"], "Winning Colour"), [game.act_saying("I paint")]);

    game.run(&["set", "The Grid", "Full HP", "12"]);
    let setting = game.json(&["log"]).as_array().unwrap().last().unwrap()["id"].as_str().unwrap().to_owned();
    assert_eq!(acts_in_row(&game.site("site")["holders/ada.html"], "HP"), [setting]);
}

#[test]
fn an_intent_leads_to_each_objection_and_is_listed_once_resolved() {
    let game = Game::busy();
    let objection = game.act_saying("I object");
    let site = game.site("site");
    assert_eq!(acts_in_row(&site["reports/intents.html"], "Objecting"), [objection.as_str()]);
    assert!(site["intents.html"].contains(&format!("#act-{objection}\" title")));
    game.say("2009-06-10 10:00", &[("Ada", "I flip the Wizard to Ada.")]);
    assert_eq!(
        acts_in_row(&game.site("site")["reports/intents.html"], "1"),
        [game.act_saying("I flip the Wizard")]
    );
}

#[test]
fn each_of_a_merchants_items_leads_to_its_own_act() {
    let game = Game::empty("cycle13");
    let merchant = |name: &str| format!("I register. I register as a merchant with the currency \"{name}\".");
    game.say("2009-06-01 10:00", &[("Ada", &merchant("Cork")), ("Bo", &merchant("Button"))]);
    for name in ["Ada", "Bo"] {
        game.run(&["grant", name, "15", "Coin"]);
    }
    game.say("2009-06-01 11:00", &[("Ada", "I mint 2 Corks."), ("Bo", "I mint 3 Buttons.")]);
    let site = game.site("site");
    let (_, items) = site["reports/cycle.html"].split_once("Other items").unwrap();
    assert!(items.contains(">2 Cork<"));
    assert_eq!(acts_in_row(items, "Ada"), [game.act_saying("\"Cork\""), game.act_saying("I mint 2")]);
    assert_eq!(acts_in_row(items, "Bo"), [game.act_saying("\"Button\""), game.act_saying("I mint 3")]);
}

#[test]
fn no_report_of_the_demo_states_a_number_without_its_act() {
    let bare = Regex::new(r#"<td[^>]*>\s*[1-9][\d.]*%?\s*</td>"#).unwrap();
    let site = Game::demo().site("site");
    let reports: Vec<_> =
        site.iter().filter(|(path, _)| path.starts_with("reports/") || path.starts_with("lists/")).collect();
    assert!(reports.len() > 12);
    for (path, page) in reports {
        assert_eq!(bare.find(page).map(|cell| cell.as_str()), None, "{path}");
    }
}
