//! The site's files: what they hold, what they must not, and what an update costs.

use super::game::{Game, MARKUP, files};
use regex::Regex;
use std::collections::BTreeMap;
use std::fs;

pub type Files = BTreeMap<String, String>;

fn assert_links_lead_somewhere(site: &Files) {
    let link = Regex::new(r##"href="([^"#]*)(?:#([^"]*))?""##).unwrap();
    for (path, page) in site.iter().filter(|(path, _)| path.ends_with(".html")) {
        for found in link.captures_iter(page).filter(|found| !found[1].contains(':')) {
            let target = found[1].to_owned();
            let target = match path.split_once('/') {
                _ if target.is_empty() => path.clone(),
                Some((folder, _)) => {
                    target.strip_prefix("../").map_or(format!("{folder}/{target}"), String::from)
                }
                None => target,
            };
            let has_anchor = |page: &String| {
                found.get(2).is_none_or(|id| page.contains(&format!("id=\"{}\"", id.as_str())))
            };
            assert!(site.get(&target).is_some_and(has_anchor), "{path} has a broken link: {}", &found[0]);
        }
    }
}

#[track_caller]
pub fn assert_as_if_new(game: &Game) -> Files {
    let updated = game.site("site");
    let _ = fs::remove_dir_all(game.path("new"));
    let new = game.site("new");
    assert_eq!(updated.keys().collect::<Vec<_>>(), new.keys().collect::<Vec<_>>());
    for (path, page) in &new {
        let difference = page.lines().zip(updated[path].lines()).find(|(new, updated)| new != updated);
        assert!(*page == updated[path], "{path}: {difference:#?}");
    }
    assert_links_lead_somewhere(&new);
    new
}

#[test]
fn an_updated_site_is_the_same_as_a_new_one() {
    let game = Game::busy();
    assert_as_if_new(&game);
    game.say(
        "2009-06-09 10:00",
        &[("Cy", "I register. I join The Grid. I move west."), ("Ada", "I move north.")],
    );
    game.run(&[
        "set",
        "Rule 101",
        "Text",
        "Tea is at five, unless it is raining, in which case it is whenever the kettle has boiled.",
    ]);
    game.run(&["set", "Luck", "First Class Luck", "3"]);
    assert_as_if_new(&game);
    assert!(game.site("site")["holders/rule-101.html"].contains("<del>Tea is at four.</del>"));

    // Enough for a player's history to need several pages.
    game.run(&["grant", "Cy", "130", "C Note"]);
    game.say("2009-06-10 10:00", &[("Cy", "I do this 120 times: I give Ada a C Note.")]);
    game.rehearse("2009-06-22 00:30");
    assert_as_if_new(&game);
    assert!(game.path("site/holders/cy.2.html").exists());

    let published = game.json(&["publications"]);
    let last = published.as_array().unwrap().iter().rfind(|one| one["report"] == "grid").unwrap();
    game.run(&["void", &game.act_saying("I move north.")]);
    game.run(&["revise", &last["number"].to_string()]);
    assert_as_if_new(&game);
    game.run(&["void", &game.act_saying("I register.")]);
    assert_as_if_new(&game);
}

#[test]
fn an_update_writes_only_what_changed() {
    let game = Game::busy();
    game.rehearse("2009-06-15 00:30");
    let before = game.site("site");
    assert_eq!(game.json(&["site", game.path("site").to_str().unwrap()])["written"], 0);
    // A page that was worked out again would be put right.
    let old = [
        "history/2009-06-01.html",
        "holders/rule-101.html",
        "messages/2.html",
        "search.html",
        before.keys().find(|path| path.starts_with("archive/")).unwrap(),
    ];
    old.iter().for_each(|path| drop(game.write(&format!("site/{path}"), "untouched")));
    game.say("2009-06-16 10:00", &[("Ada", "I move north.")]);
    let after = game.site("site");
    assert!(old.iter().all(|path| after[*path] == "untouched"));
    assert!(
        after["holders/ada.html"].contains("(50, 52)") && !before["holders/ada.html"].contains("(50, 52)")
    );
    game.run(&["site", game.path("site").to_str().unwrap(), "--all"]);
    assert!(files(&game.path("site")).values().all(|page| page != "untouched"));
}

#[test]
fn a_long_list_has_pages_and_an_update_leaves_alone_what_it_cannot_have_changed() {
    let game = Game::empty("agora");
    let players = ["Ada", "Bo", "Cy"];
    game.say("2009-06-01 10:00", &players.map(|name| (name, "I register.")));
    let proposals = "I submit this proposal:\n\n{\nTitle: Tea\n\nRepeal Rule 103.\n}\n\n".repeat(70);
    game.say("2009-06-01 11:00", &players.map(|name| (name, proposals.as_str())));
    let site = game.site("site");
    assert!(site["lists/proposal.html"].contains("proposal.2.html\">Proposal 201<"));
    // A proposal's Power is worked out from its Status.
    let old = ["lists/proposal.html", "holders/proposal-1.html"];
    old.iter().for_each(|path| drop(game.write(&format!("site/{path}"), "untouched")));
    game.say("2009-06-01 12:00", &[("Cy", "I retract Proposal 210.")]);
    let site = game.site("site");
    assert!(
        site["holders/proposal-210.html"].contains("Withdrawn")
            && old.iter().all(|path| site[*path] == "untouched")
    );
    old.iter().for_each(|path| drop(game.write(&format!("site/{path}"), &game.site("new")[*path])));
    game.run(&["void", &game.act_saying("I register.")]);
    assert_as_if_new(&game);
    assert!(!game.path("site/lists/proposal.2.html").exists());
}

#[test]
fn players_text_stays_text_and_loses_its_addresses() {
    let game = Game::busy();
    let pact = format!(
        "I agree to the following contract, titled \"{MARKUP}\":\n\n{{\n{MARKUP} Write to ada@home.example.\n}}"
    );
    game.say(
        "2009-06-09 10:00",
        &[("Ada", &pact), ("<b>Cy</b>", "I register. I join The Grid."), ("di@home.example", "I register.")],
    );
    game.run(&["address", "Ada", "ada@work.example"]);
    game.rehearse("2009-06-15 00:30");
    let site = game.site("site");
    assert!(site["history/2009-06-08.html"].contains("&lt;script&gt;alert(1)"));
    for (path, page) in &site {
        let page = page.replace("<script src=\"search.js\"></script>", "");
        assert!(path.ends_with(".txt") || !page.contains("<script") && !page.contains("<b>Cy"), "{path}");
        for address in ["home.example", "work.example", "person-", "officer@"] {
            assert!(!page.contains(address), "{path} has {address}");
        }
    }
    assert_links_lead_somewhere(&site);
}

#[test]
fn private_mail_and_switches_are_on_no_page() {
    let game = Game::empty("runners");
    game.say("2009-06-01 10:00", &[("Ada", "I register.")]);
    game.run(&["set", "Cell G2", "Value", "Empty"]);
    game.whisper("2009-06-01 11:00", "Ada", "I hereby enter at G2.");
    game.run(&["set", "Ada", "Power", "731973"]);
    assert_eq!(game.json(&["show", "Ada"])["switches"]["Power"], 731_973);
    assert!(!game.act_saying("I hereby enter").is_empty());
    let site = game.site("site");
    for (path, page) in &site {
        assert!(!page.contains("731973") && !page.contains("hereby enter"), "{path}");
    }
    assert!(!site["holders/ada.html"].contains("Location") && !site["holders/ada.html"].contains("Power"));
}

#[test]
fn every_game_has_a_site() {
    for name in ["agora", "agora-2026", "suber", "blank", "cycle13", "atomica", "jenga", "runners"] {
        let game = Game::empty(name);
        assert_links_lead_somewhere(&game.site("site"));
        game.say("2009-06-01 10:00", &[("Ada", "I register.")]);
        game.rehearse("2009-06-08 00:30");
        assert_as_if_new(&game);
        assert!(game.site("site").values().all(|page| !page.contains("cannot be written")), "{name}");
    }
}

#[test]
fn the_daemon_keeps_the_site_and_its_feed_fresh() {
    let game = Game::empty("agora");
    game.configure("\n[site]\nfolder = \"../site\"\nurl = \"https://example.org/agora\"\n");
    game.rehearse("2009-06-01 10:00");
    assert!(!files(&game.path("site"))["feed.xml"].contains("<entry>"));
    game.rehearse("2009-06-08 00:30");
    let feed = files(&game.path("site"))["feed.xml"].clone();
    assert!(feed.contains("<title>[Grand Poobah] Luck, 2009-06-08</title>"), "{feed}");
    assert!(feed.contains("<link href=\"https://example.org/agora/archive/"), "{feed}");
}

#[test]
fn it_refuses_the_games_own_folder_and_another_site() {
    let game = Game::empty("agora");
    game.write("other/index.html", "Mine");
    for (folder, why) in
        [("game", "holds the game itself"), ("", "holds the game itself"), ("other", "holds another site")]
    {
        let output = game.command(&["site", game.path(folder).to_str().unwrap()]).output().unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8(output.stderr).unwrap().contains(why));
    }
    assert_eq!(fs::read_to_string(game.path("other/index.html")).unwrap(), "Mine");
}
