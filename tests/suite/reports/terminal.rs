//! Colour and progress bars, on a real pseudo-terminal.

use super::game::{Game, NOMICD, letter};
use std::process::{Command, Stdio};

fn on_a_terminal(game: &Game, arguments: &str, no_color: &str) -> String {
    let mut script = Command::new("script");
    script.args(["-qec", &format!("\"$NOMICD\" {arguments}"), "/dev/null"]).current_dir(game.folder());
    script.envs([("NOMICD", NOMICD), ("TERM", "xterm"), ("NO_COLOR", no_color)]).stdin(Stdio::null());
    String::from_utf8(script.output().unwrap().stdout).unwrap().replace("\r\n", "\n")
}

#[test]
fn colour_is_for_a_terminal_without_no_color() {
    let game = Game::empty("agora");
    game.say("2009-06-01 10:00", &[("Ada", "I register. I register.")]);
    assert!(on_a_terminal(&game, "log", "").contains("\x1b[31mfailed\x1b[0m"));
    assert!(on_a_terminal(&game, "report players", "").contains("\x1b[1mHISTORY"));
    assert!(!on_a_terminal(&game, "log --json", "").contains('\x1b'));
    assert_eq!(on_a_terminal(&game, "report players", "1"), game.run(&["report", "players"]));
    assert!(!game.run(&["log"]).contains('\x1b'));
}

#[test]
fn a_long_import_or_replay_shows_its_progress_on_a_terminal() {
    let game = Game::empty("agora");
    game.say("2009-06-01 10:00", &["Ada", "Bo"].map(|name| (name, "I register.")));
    let gift = |number| {
        let body = format!("I do this 50 times: I give Bo a C Note.\n\nGift {number}");
        format!(
            "From - Mon Jun  1 10:00:00 2009\n{}\n",
            letter("2009-06-01 11:00", "Ada", "List-Id: <agora-business.example.org>", &body)
        )
    };
    game.run(&["grant", "Ada", "10000", "C Note"]);
    game.write("game/gifts.mbox", &(0..120).map(gift).collect::<String>());
    let bar = regex::Regex::new(r"\[=*>? *\] \d+/\d+, .* left").unwrap();
    for command in ["import gifts.mbox", "verify --deep"] {
        let shown = on_a_terminal(&game, command, "");
        assert!(bar.is_match(&shown), "{command}: {shown}");
    }
    assert!(
        !String::from_utf8(game.command(&["verify", "--deep"]).output().unwrap().stderr)
            .unwrap()
            .contains("left")
    );
}
