//! Reports and the digest, as they are mailed. After a deliberate change, run with INSTA_UPDATE=always.

use super::game::{Game, files, letter};
use insta::assert_snapshot;
use mail_parser::{MessageParser, MimeHeaders};
use unicode_width::UnicodeWidthStr;

const AGORAN: [&str; 8] = ["grid", "luck", "players", "notes", "gnomes", "ribbons", "intents", "contests"];

fn assert_every_report_fits(game: &Game) {
    let reports = game.json(&["report"]);
    assert!(!reports.as_array().unwrap().is_empty());
    for report in reports.as_array().unwrap() {
        for line in game.run(&["report", report["name"].as_str().unwrap()]).lines() {
            assert!(line.width() <= 72 && line == line.trim_end(), "{report}: {line:?}");
        }
    }
}

#[test]
fn a_busy_week_with_wide_and_long_names() {
    let game = Game::busy();
    for name in AGORAN {
        assert_snapshot!(name, game.run(&["report", name]));
    }
    assert_every_report_fits(&game);
}

#[test]
fn a_game_with_no_players() {
    let game = Game::empty("agora");
    game.run(&["install", "grid"]);
    assert_snapshot!("empty", AGORAN.map(|name| game.run(&["report", name])).join("\n"));
    for name in ["agora", "cycle13", "atomica", "jenga", "runners"] {
        assert_every_report_fits(&Game::empty(name));
    }
}

const GARDEN: &str = r#"
contract { title = "Garden", interface = 1, summary = "Everyone grows something." }
switch { name = "Season", default = "Spring" }
switch { name = "Plots", of = "player", default = 1 }
switch { name = "Crop", of = "player", type = "text" }
switch { name = "Recipe", of = "player", type = "text", private = true }
words { name = "fruit", values = { "Apple", "Pear" } }
asset { name = "Seed", kinds = "fruit" }
report { name = "garden", title = "The Garden", office = "Groundskeeper" }
"#;

fn garden() -> Game {
    let game = Game::empty("agora");
    game.say("2009-06-01 10:00", &[("Ada", "I register."), ("Bo", "I register.")]);
    game.run(&["install", game.write("garden/main.luau", GARDEN).parent().unwrap().to_str().unwrap()]);
    game
}

#[test]
fn a_contract_with_no_template_is_reported_from_its_declarations() {
    let game = garden();
    game.run(&["set", "Ada", "Crop", "Leeks"]);
    game.run(&["set", "Ada", "Recipe", "Cock-a-leekie"]);
    game.run(&["grant", "Bo", "2", "Apple Seed"]);
    game.run(&["grant", "Bo", "1", "Pear Seed"]);
    let report = game.run(&["report", "garden"]);
    assert!(!report.contains("Cock-a-leekie") && !game.run(&["report", "players"]).contains("Cock-a-leekie"));
    assert_snapshot!("declared", report);
}

#[test]
fn the_officer_can_replace_a_template_and_is_told_of_its_faults() {
    let game = garden();
    game.write("game/templates/reports/garden.txt", "\u{feff}{{ heading('Weeds') }}\r\nNone.\r\n");
    assert!(game.run(&["report", "garden"]).contains(&format!("WEEDS\n{}\nNone.\n", "=".repeat(72))));
    game.write("game/templates/reports/garden.txt", "Fine.\n{{ 'soon' | date }}");
    let fault = String::from_utf8(game.command(&["report", "garden"]).output().unwrap().stderr).unwrap();
    assert!(fault.contains("soon is not a time") && fault.contains("reports/garden.txt:2"), "{fault}");
    assert!(game.site("site")["reports/garden.html"].contains("soon is not a time"));
}

#[test]
fn the_digest_has_every_report_in_text_and_html_with_pictures() {
    let game = Game::busy();
    let sent = |subject: &str| {
        let mut all = files(&game.path("game/outbox/new")).into_values();
        all.find(|raw| {
            MessageParser::new().parse(raw).unwrap().subject().unwrap().to_lowercase().contains(subject)
        })
        .unwrap()
    };
    game.write("game/inbox/new/1", &letter("2009-06-08 01:00", "Cy", "To: nomicd@example.org", "subscribe"));
    game.rehearse("2009-06-08 01:10");
    let request = sent("re: a turn");
    let reply = format!(
        "To: nomicd@example.org\nIn-Reply-To: <{}>",
        MessageParser::new().parse(&request).unwrap().message_id().unwrap()
    );
    game.write("game/inbox/new/2", &letter("2009-06-08 02:00", "Cy", &reply, "Yes."));
    game.rehearse("2009-06-08 02:10");

    let raw = sent("the week to 2009-06-08");
    let digest = MessageParser::new().parse(&raw).unwrap();
    let (text, html) = (digest.body_text(0).unwrap(), digest.body_html(0).unwrap());
    assert!(text.lines().all(|line| line.width() <= 72));
    assert!(text.contains("Ada's intent to flip the Wizard to Ada ends"), "{text}");
    for published in game.json(&["publications"]).as_array().unwrap() {
        let body = game.run(&["publications", &published["number"].to_string()]);
        // The digest's opening tells the ruling, so its report does not.
        let told = body.split("RULING:").next().unwrap().trim_end().rsplit_once("\n\n").unwrap().0;
        assert!(text.replace("\r\n", "\n").contains(told), "{published}");
        assert!(html.contains(&format!("id={}", published["report"])), "{published}");
    }
    let picture = digest.parts.iter().find(|part| part.content_id() == Some("board-1.png")).unwrap();
    assert!(html.contains("src=\"cid:board-1.png\""));
    let mut reader = png::Decoder::new(std::io::Cursor::new(picture.contents())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    let red = pixels.chunks(3).filter(|pixel| *pixel == [0xd1, 0x34, 0x2b]).count();
    assert!(red > 3000, "two Red Squares cover only {red} pixels");
    assert!(!sent("[wizard]").contains("text/html"), "list mail is plain");
}
