//! What the site's pages tell: the week, messages, votes, intents, rulings and draws.

use super::game::{Game, letter};
use super::site::{Files, assert_as_if_new};
use regex::Regex;

const PLAYERS: [&str; 10] = ["Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ivy", "Jo"];

/// Ten Knights. The last week has an amendment, a judgement, an arrival, two rulings, an open vote and an intent.
pub fn eventful_week() -> Game {
    let game = Game::empty("agora");
    let proposal =
        |title: &str, text: &str| format!("I submit this proposal:\n\n{{\nTitle: {title}\n\n{text}\n}}");
    game.say("2009-06-01 10:00", &PLAYERS.map(|name| (name, "I register.")));
    game.say("2009-06-01 10:30", &[("Wiz", "I register.")]);
    game.run(&["install", "grid", "--founder", "Wiz"]);
    game.say("2009-06-01 11:00", &PLAYERS.map(|name| (name, "I become a Knight.")));
    for (name, place) in PLAYERS.iter().skip(2).zip(1..) {
        game.run(&["set", name, "Square", &format!("({}, {})", place * 11, place * 37 % 100)]);
    }
    game.run(&[
        "set",
        "Rule 101",
        "Text",
        "Tea is at four each day, or as soon after that as the kettle has come to the boil again.",
    ]);
    game.say(
        "2009-06-02 10:00",
        &[
            ("Ada", &proposal("Later tea", "Amend Rule 101 by replacing \"four\" with \"five\".")),
            ("Bo", "I agree to the following contract, titled \"Tea Club\": {Members share a kettle.}"),
        ],
    );
    game.rehearse("2009-06-08 00:30");
    game.say("2009-06-09 10:00", &PLAYERS.map(|name| (name, "I vote FOR Proposal 1.")));
    game.say(
        "2009-06-10 10:00",
        &[
            ("Cy", &proposal("More cake", "Repeal Rule 103.")),
            ("Bo", "I call for judgement on the statement \"Rule 101 requires hot tea.\""),
            ("Kit", "I register."),
        ],
    );
    game.run(&["set", "CFJ 1", "Judge", "Di"]);
    game.say(
        "2009-06-11 10:00",
        &[("Di", "Nothing says that it must be hot.\n\nI judge CFJ 1 FALSE."), ("Bo", "I move east.")],
    );
    game.rehearse("2009-06-15 00:30");
    game.run(&["void", &game.act_saying("I move east."), "--why", "It was sent by mistake"]);
    game.run(&["void", "luck/draw@2009-06-15T00:00:00Z"]);
    game.say(
        "2009-06-15 10:00",
        &[
            ("Ada", "I vote FOR Proposal 2. I intend, without 3 objections, to flip the Wizard to Ada."),
            ("Cy", "I move south and move west."),
            ("Di", "I move north. I move north. I move north."),
        ],
    );
    game
}

/// A page's words, as they are read.
#[track_caller]
fn words(site: &Files, path: &str) -> String {
    let main = site[path].split_once("<main").unwrap().1;
    let text = Regex::new("</?(a|b|q)\\b[^>]*>").unwrap().replace_all(main, "");
    let text =
        Regex::new("<[^>]*>").unwrap().replace_all(&text, " ").replace("&quot;", "\"").replace("&#x27;", "'");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        assert!(rest.contains(part), "{part:?} is missing or out of place in: {text}");
        rest = rest.split_once(part).unwrap().1;
    }
}

fn ruling_on(game: &Game, words: &str) -> String {
    let rulings = game.json(&["rulings"]);
    let ruling =
        rulings.as_array().unwrap().iter().rfind(|ruling| ruling["text"].as_str().unwrap().contains(words));
    ruling.unwrap()["number"].to_string()
}

#[test]
fn the_week_is_told_and_its_pages_follow_each_change() {
    let game = eventful_week();
    let site = assert_as_if_new(&game);
    let week = [
        "Agora has 12 players",
        "Rule 101, \"Tea\", is amended by Proposal 1.",
        "Proposal 1, \"Later tea\", is adopted.",
        "CFJ 1 is judged FALSE by Di.",
        "Bo's \"I move east.\" is void. Why: It was sent by mistake",
        "Kit joined.",
        "More cake By Cy. FOR 1, AGAINST 0 so far.",
        "The Grid: 6 acts, by Di (3), Cy (2), Ada.",
    ];
    assert_in_order(&words(&site, "index.html"), &week);
    assert_in_order(
        &words(&site, "holders/rule-101.html"),
        &["Tea is at five", "Named in", "CFJ 1", "Proposal 1"],
    );
    assert_in_order(
        &words(&site, "holders/di.html"),
        &["Player · Knight of the Grid", "at (22, 77)", "Judge of CFJ 1"],
    );
    assert!(site.values().all(|page| !page.contains("<h2>Switches")));

    let (moved, drawn) = (ruling_on(&game, &game.act_saying("I move east.")), ruling_on(&game, "luck/draw"));
    let told = ["It was done and is now void", "Taken back Bo’s Square: (50, 50) → (51, 50)"];
    assert_in_order(&words(&site, &format!("rulings/{moved}.html")), &told);
    assert_in_order(
        &words(&site, "draws.html"),
        &["2009-06-15", &format!("no longer counts, by ruling {drawn}"), "Seed"],
    );

    // Each of these changes a page that its step does not touch.
    game.say(
        "2009-06-15 11:00",
        &[("Bo", "I vote AGAINST on Proposal 2. I move north. I object to intent 1.")],
    );
    game.run(&["set", "Rule 103", "Title", "Beer"]);
    game.run(&["undo", &drawn]);
    let site = assert_as_if_new(&game);
    assert_in_order(
        &words(&site, "holders/proposal-2.html"),
        &["FOR 1 AGAINST 1", "AGAINST: Bo.", "Rule 103 Beer"],
    );
    assert!(words(&site, "holders/ada.html").contains("Bo (50, 51)"));
    assert!(words(&site, &format!("rulings/{drawn}.html")).contains("It no longer stands"));
    assert!(!site["draws.html"].contains("no longer counts"));

    game.say("2009-06-20 10:00", &[("Ada", "I flip the Wizard to Ada.")]);
    game.run(&["void", &game.act_saying("I call for judgement")]);
    game.rehearse("2009-06-30 00:30");
    let site = assert_as_if_new(&game);
    assert_in_order(&words(&site, "intents/1.html"), &["Resolved at 2009-06-20", "I object to intent 1."]);
    let followed = ["What followed from that", "I judge CFJ 1 FALSE.", "It was done and is now failed"];
    let called = ruling_on(&game, &game.act_saying("I call for judgement"));
    assert_in_order(&words(&site, &format!("rulings/{called}.html")), &followed);
}

#[test]
fn an_act_leads_to_its_whole_message_and_a_long_intent_is_not_cut() {
    let game = Game::empty("agora");
    let config = std::fs::read_to_string(game.path("game/nomicd.toml")).unwrap();
    let archive = "archive = \"https://lists.example.org/{year}-{month}/\"\nnomic =";
    game.write("game/nomicd.toml", &config.replacen("nomic =", archive, 1));
    let plan = "tidy the hall and then ".repeat(60) + "sell the piano";
    let body = format!(
        "I register.\n\nEggs are 3@5, or 12@4.50. Ask ada@home.example or 7@163.example.\n\n> Earlier talk\n\n\
         I intend, without objection, to {plan}."
    );
    game.say("2009-06-01 10:00", &[("Ada", &body)]);
    let site = assert_as_if_new(&game);
    assert!(site["history/2009-06-01.html"].contains("href=\"../messages/2.html\""));
    let message = [
        "A turn From Ada List agora-business@example.org Time 2009-06-01 10:00 UTC",
        "Eggs are 3@5, or 12@4.50. Ask [address] or [address].",
        "Quoted text",
        &plan,
    ];
    assert_in_order(&words(&site, "messages/2.html"), &message);
    assert!(site["messages/2.html"].contains("href=\"https://lists.example.org/2009-June/\""));
    for page in ["index.html", "intents.html", "intents/1.html"] {
        assert_in_order(&words(&site, page), &[&plan, "It is safe to object until Fri 05 Jun 10:00 UTC"]);
    }
    game.write("game/nomicd.toml", &config.replacen("nomic =", &archive.replace("month", "moon"), 1));
    let refusal = game.command(&["status"]).output().unwrap().stderr;
    assert!(String::from_utf8(refusal).unwrap().contains("has braces other than"));
}

#[test]
fn a_sister_nomics_player_is_not_counted() {
    let game = Game::empty("agora");
    game.say("2009-06-01 10:00", &[("Ada", "I register.")]);
    let abroad = letter("2009-06-01 11:00", "Bo", "List-Id: <spoon-business.example.org>", "I register.");
    game.run(&["import", game.write("bo.eml", &abroad).to_str().unwrap()]);
    let site = game.site("site");
    assert_in_order(
        &words(&site, "index.html"),
        &["Agora has 1 player.", "Ada joined.", "Agora has 1 player."],
    );
    assert_in_order(&words(&site, "players.html"), &["1 player", "Ada", "Not players of Agora", "Bo"]);
}

#[test]
fn a_tick_is_news_though_private_mail_set_it_off() {
    let game = Game::empty("runners");
    game.say("2009-06-01 10:00", &[("Ada", "I register.")]);
    game.whisper(
        "2009-06-01 11:00",
        "Ada",
        "I enter at A1. I stay put. I call for judgment: {Set the Theme to Mist.}",
    );
    game.rehearse("2009-06-05 00:30");
    let site = assert_as_if_new(&game);
    assert_in_order(&words(&site, "index.html"), &["Announced", "Runners who downloaded: 0."]);
    assert!(words(&site, "history/2009-06-01.html").contains("The Watch Number is 2."));
    let call = words(&site, "holders/cfj-1.html");
    assert!(call.contains("Set the Theme to Mist.") && !call.contains("by Ada"), "{call}");
    assert!(
        site.values().all(|page| !page.contains("I enter at A1")
            && !page.contains("call for judgment: {Set the Theme to Mist"))
    );
}

#[test]
fn a_rule_that_takes_a_new_number_is_one_headline() {
    let game = Game::empty("suber");
    game.say("2009-06-01 10:00", &["Ada", "Bo"].map(|name| (name, "I register.")));
    game.say("2009-06-01 11:00", &[("Ada", "I propose: {Amend Rule 208 by replacing \"200\" with \"50\".}")]);
    game.say("2009-06-01 12:00", &["Ada", "Bo"].map(|name| (name, "I vote FOR.")));
    let site = assert_as_if_new(&game);
    let front = words(&site, "index.html");
    assert!(front.contains("is changed by Proposal 301, and is now Rule 301."), "{front}");
    assert!(!front.split_once("Other moves").unwrap().0.contains("enacted"), "{front}");
    assert!(words(&site, "holders/rule-208.html").contains("Its place is taken by Rule 301."));
}

/// Each button's address, subject and text.
fn buttons(page: &str) -> Vec<[String; 3]> {
    let decoded = |text: &str| {
        let bytes = text.split('%').enumerate().flat_map(|(index, part)| {
            let (code, rest) = part.split_at(if index == 0 { 0 } else { 2 });
            hex::decode(code).unwrap().into_iter().chain(rest.bytes())
        });
        String::from_utf8(bytes.collect()).unwrap().replace('\r', "")
    };
    let link =
        Regex::new(r#"class="button" href="mailto:([^?"]*)\?subject=([^&"]*)&amp;body=([^"]*)""#).unwrap();
    link.captures_iter(page).map(|found| found.extract().1.map(decoded)).collect()
}

#[test]
fn the_buttons_to_join_and_to_vote_do_so() {
    for (name, day) in [("agora", "08"), ("suber", "02"), ("cycle13", "03"), ("atomica", "02")] {
        let game = Game::empty(name);
        let [_, _, join] = &buttons(&game.site("site")["help.html"])[0];
        game.say("2009-06-01 10:00", &["Ada", "Bo", "Cy", "Di"].map(|name| (name, join.as_str())));
        game.say("2009-06-01 11:00", &[("Ada", "I submit a proposal titled \"Tea\": {Enact a rule titled \"Tea\" with the text: {Tea is at four.}.}")]);
        game.rehearse(&format!("2009-06-{day} 00:30"));
        let page = format!("holders/proposal-{}.html", if name == "suber" { 301 } else { 1 });
        let votes = buttons(&game.site("site")[&page]);
        game.say(&format!("2009-06-{day} 01:00"), &[("Bo", &votes[0][2]), ("Cy", &votes[1][2])]);
        let page = words(&game.site("site"), &page);
        assert!(page.contains(" Bo. AGAINST") && page.contains("AGAINST: Cy."), "{name}: {page}");
    }
}

#[test]
fn each_verbs_button_writes_a_sentence_that_is_read_as_an_act() {
    for name in ["agora", "suber", "cycle13", "jenga", "runners"] {
        let game = Game::empty(name);
        game.say("2009-06-01 10:00", &["Ada", "Bo"].map(|name| (name, "I register.")));
        let mut mails = buttons(&game.site("site")["help.html"]);
        mails.retain(|[_, _, text]| text.contains(' ') && !text.starts_with("try "));
        // Whoever has left can do nothing more.
        mails.sort_by_key(|[_, _, text]| text.contains("deregister"));
        let letter = |(place, [to, subject, text]): (usize, &[String; 3])| {
            let list = to.replace('@', ".");
            let route =
                if to.contains("business") { format!("List-Id: <{list}>") } else { format!("To: {to}") };
            let time = format!("2009-06-01 {:02}:{:02}", 11 + place / 60, place % 60);
            let mail = letter(&time, "Ada", &route, text).replace("A turn", subject);
            format!("From - Mon Jun  1 10:00:00 2009\n{mail}\n")
        };
        let mbox = game.write("buttons.mbox", &mails.iter().enumerate().map(letter).collect::<String>());
        game.run(&["import", mbox.to_str().unwrap()]);
        let log = game.json(&["log"]);
        for (place, [_, _, text]) in mails.iter().enumerate() {
            let time = format!("2009-06-01T{:02}:{:02}:00Z", 11 + place / 60, place % 60);
            let act = log.as_array().unwrap().iter().find(|act| act["time"] == time);
            // An example may name what this game has yet to have.
            let is_read = |act: &serde_json::Value| {
                act["outcome"] != "held"
                    || act["contract"].is_string()
                    || act["reason"].as_str().unwrap().contains(" is called ")
            };
            assert!(act.is_some_and(is_read), "{name}: {text}: {act:?}");
        }
    }
}

#[test]
fn a_plus_in_an_address_survives_a_button() {
    let game = Game::empty("agora");
    let config = std::fs::read_to_string(game.path("game/nomicd.toml")).unwrap();
    game.write("game/nomicd.toml", &config.replace("\"nomicd@example.org\"", "\"mail+game@example.org\""));
    assert!(game.site("site")["help.html"].contains("mailto:mail%2Bgame@example.org?subject=subscribe"));
}

#[test]
fn the_officer_can_say_what_is_news_and_a_faulty_kind_stops_no_page() {
    let game = Game::empty("agora");
    game.say("2009-06-01 10:00", &[("Ada", "I register. I go on hold.")]);
    game.run(&["restate", "2.2", "I become inactive."]);
    let restated = format!("Ruling {}: Ada's act is read as \"I become inactive\".", ruling_on(&game, "2.2"));
    assert_in_order(&words(&game.site("site"), "index.html"), &[&restated]);
    let news =
        "[[topic]]\ntitle = 'Rest'\n[[topic.news]]\nswitch = 'Activity'\ntext = '{{ name }} is {{ after }}.'";
    game.write("game/templates/news.toml", news);
    game.write(
        "game/templates/kinds.toml",
        "[[kind]]\nname = 'rule'\nclasses = ['rule']\ntitle = '{{ it.Text - 1 }}'",
    );
    let output = game.command(&["site", game.path("site").to_str().unwrap()]).output().unwrap();
    assert!(String::from_utf8(output.stderr).unwrap().contains("in kinds.toml a template is at fault"));
    let site = super::game::files(&game.path("site"));
    assert!(words(&site, "index.html").contains("Rest Ada is Inactive."));
    assert!(site["holders/rule-101.html"].contains("<h1>"));
}
