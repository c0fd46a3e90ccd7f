//! Private state never leaks. Two games that differ only in their secrets must look the same to everyone else.

use chrono::{DateTime, TimeDelta, Utc};
use mail_parser::MessageParser;
use sha2::{Digest, Sha256};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

const START: &str = "2024-01-01T10:00:00Z";
const LIST: &str = "business@example.org";

/// A game that the daemon runs on Maildirs.
struct Game {
    scratch: TempDir,
    now: DateTime<Utc>,
    sent: usize,
}

impl Game {
    fn of(name: &str) -> Self {
        let mut game = Self { scratch: TempDir::new().unwrap(), now: START.parse().unwrap(), sent: 0 };
        game.run(&["init", ".", "--game", name, "--at", START]);
        for player in ["Ada", "Bo"] {
            game.mail(player, LIST, "I register.");
        }
        game
    }

    /// The same game, seeds and all, from here on apart.
    fn twin(&self) -> Self {
        let scratch = TempDir::new().unwrap();
        let copied = Command::new("cp").arg("-a").arg(self.folder().join(".")).arg(scratch.path()).status();
        assert!(copied.unwrap().success());
        Self { scratch, ..*self }
    }

    fn folder(&self) -> &Path {
        self.scratch.path()
    }

    fn run(&self, args: &[&str]) -> String {
        let output = Command::new(env!("CARGO_BIN_EXE_nomicd"))
            .args(args)
            .current_dir(self.folder())
            .output()
            .unwrap();
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn wait(&mut self, hours: i64) {
        self.now += TimeDelta::hours(hours);
        self.run(&["run", "--once", "--at", &self.now.to_rfc3339()]);
    }

    fn mail(&mut self, sender: &str, to: &str, body: &str) {
        self.sent += 1;
        let (date, number, address) = (self.now.to_rfc2822(), self.sent, sender.to_lowercase());
        let list = if to == LIST { "List-Id: <business.example.org>\n" } else { "" };
        let message = format!(
            "Received: from a.example.org by b.example.org; {date}\nFrom: {sender} <{address}@example.org>\nTo: {to}\n\
             {list}Subject: A turn\nDate: {date}\nMessage-ID: <{number}@example.org>\n\n{body}\n"
        );
        fs::write(self.folder().join(format!("inbox/new/{number}")), message).unwrap();
        self.wait(0);
    }

    fn whisper(&mut self, sender: &str, body: &str) {
        self.mail(sender, "nomicd@example.org", body);
    }

    /// The subject and text of each mail to an address, sorted.
    fn mail_to(&self, address: &str) -> Vec<String> {
        let mut found = Vec::new();
        for path in files_under(&self.folder().join("outbox")) {
            let raw = fs::read(path).unwrap();
            let mail = MessageParser::new().parse(&raw).unwrap();
            if mail.to().unwrap().first().unwrap().address() == Some(address) {
                found.push(format!("{}\n{}", mail.subject().unwrap(), mail.body_text(0).unwrap()));
            }
        }
        found.sort();
        found
    }

    /// All that anyone can read: the list, each report as it stands, and the site.
    fn published(&self) -> Vec<String> {
        let reports: Vec<serde_json::Value> = serde_json::from_str(&self.run(&["report", "--json"])).unwrap();
        let reports = reports.iter().map(|report| self.run(&["report", report["name"].as_str().unwrap()]));
        self.run(&["site", "site"]);
        let page = |path: PathBuf| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned();
        // That file holds only a random mark, by which a later build knows the folder.
        let is_page = |path: &PathBuf| !path.ends_with(".nomicd-site");
        let pages = files_under(&self.folder().join("site")).into_iter().filter(is_page).map(page);
        self.mail_to(LIST).into_iter().chain(reports).chain(pages).collect()
    }

    fn database(&self) -> rusqlite::Connection {
        rusqlite::Connection::open(self.folder().join("game.sqlite")).unwrap()
    }

    fn seed(&self, name: &str) -> String {
        self.database()
            .query_row("SELECT value FROM meta WHERE name = ?", [format!("seed {name}")], |row| row.get(0))
            .unwrap()
    }

    fn location_of(&self, holder: &str) -> serde_json::Value {
        let shown: serde_json::Value = serde_json::from_str(&self.run(&["show", holder, "--json"])).unwrap();
        shown["switches"]["Location"].clone()
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> =
        paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect();
    files.sort();
    files
}

fn assert_alike(one: &[String], other: &[String]) {
    assert!(!one.is_empty() && one.len() == other.len());
    for (one, other) in one.iter().zip(other) {
        assert!(one == other, "{}", similar::TextDiff::from_lines(one, other).unified_diff());
    }
}

#[test]
fn a_runners_secrets_change_nothing_that_others_can_see() {
    let first = Game::of("runners");
    first.run(&["set", "Cell H8", "Value", "Battery"]);
    first.run(&["set", "Ada", "Stack", "find.c"]);
    let mut games = [first.twin(), first];
    let secrets = [("C3", "north", "9", "H1"), ("F6", "west", "4", "E2")];
    for (game, (place, heading, power, lair)) in games.iter_mut().zip(secrets) {
        game.run(&["set", "Ada", "Power", power]);
        game.run(&["set", "Grue", "Location", lair]);
        game.whisper(
            "Ada",
            &format!("I enter at {place}. I execute find.c. I crunch {power} Power. I crunch 2 Power."),
        );
        game.whisper("Ada", &format!("I head {heading}."));
        game.whisper("Bo", "I enter at A1. I stay put.");
        game.mail("Ada", LIST, "I set my Power to 6. I flip my Heading to North.");
        game.mail("Bo", LIST, "I set Ada's Power to 6. If Ada's Power is 6, I go idle. If the Grue's Location is H1, I go idle.");
        game.whisper("Bo", "status\nreport watch\ntry I enter at H1.\ntry I set Ada's Location to C3.\ntry If Ada's Power is 6, I go idle.");
        game.mail("Bo", LIST, "I submit a proposal: {Set Ada's Number-Crunches to 7. Set Ada's Power to 6.}");
        game.mail("Ada", LIST, "I vote FOR Proposal 1.");
        game.wait(12);
        game.wait(7 * 24);
        assert!(game.mail_to("ada@example.org").concat().contains(&format!("The Grue is at {lair}")));
    }
    let [one, other] = &games;
    assert_ne!(one.run(&["show", "Ada"]), other.run(&["show", "Ada"]));
    assert!(one.mail_to(LIST).concat().contains("[Gridmaster]"));
    assert_alike(&one.published(), &other.published());
    assert_alike(&one.mail_to("bo@example.org"), &other.mail_to("bo@example.org"));
}

#[test]
fn a_public_export_does_not_tell_when_or_how_anyone_moved_in_private() {
    let first = Game::of("runners");
    first.run(&["set", "Cell H8", "Value", "Battery"]);
    let mut games = [first.twin(), first];
    let exports =
        games.iter_mut().zip([(1, "A1", "one"), (3, "C3", "two")]).map(|(game, (hours, place, word))| {
            game.wait(hours);
            game.whisper("Ada", &format!("I enter at {place}. I stay put."));
            game.wait(4 - hours);
            game.run(&["address", "Ada", &format!("{word}@example.org")]);
            game.run(&["export", "public"]);
            game.run(&["rebuild", "public", "rebuilt"]);
            files_under(&game.folder().join("public"))
                .into_iter()
                .map(|path| fs::read_to_string(path).unwrap())
                .collect()
        });
    let exports: Vec<Vec<String>> = exports.collect();
    assert_alike(&exports[0], &exports[1]);
}

#[test]
fn a_receipt_does_not_show_another_runners_power() {
    let mut game = Game::of("runners");
    for (holder, switch, value) in
        [("Ada", "Stack", "flow.c"), ("Ada", "Power", "1"), ("Bo", "Power", "7319")]
    {
        game.run(&["set", holder, switch, value]);
    }
    game.whisper("Bo", "I enter at A1.");
    game.whisper("Ada", "I enter at A1. I execute flow.c, choosing Bo.");
    let told = game.mail_to("ada@example.org").concat();
    assert!(
        told.contains("takes 1 Power from Bo") && !told.contains("7319") && !told.contains("7318"),
        "{told}"
    );
}

#[test]
fn nothing_published_depends_on_the_key_of_hidden_rolls() {
    let mut first = Game::of("runners");
    first.run(&["set", "Cell H8", "Value", "Battery"]);
    first.run(&["set", "Game", "Watch Number", "9"]);
    first.whisper("Ada", "I enter at A1. I stay put.");
    let mut games = [(); 8].map(|()| first.twin());
    for (key, game) in games.iter_mut().enumerate() {
        game.database()
            .execute("UPDATE meta SET value = ? WHERE name = 'seed hidden'", [format!("key {key}")])
            .unwrap();
        // Long enough for the week's public secret to be revealed.
        game.wait(8 * 24);
    }
    let [one, others @ ..] = &games;
    let other = others.iter().find(|other| other.location_of("Grue") != one.location_of("Grue")).unwrap();
    assert_alike(&one.published(), &other.published());
}

#[test]
fn the_secret_of_public_rolls_is_kept_until_its_week_is_over() {
    let mut game = Game::of("jenga");
    game.wait(7 * 24 - 9);
    game.mail("Ada", LIST, "I unidle. I build with block 1.");
    game.whisper("Bo", "try I build with block 2.\nreport site");
    let readable =
        [game.published(), game.mail_to("ada@example.org"), game.mail_to("bo@example.org")].concat().concat();
    let this_weeks = hex::encode(Sha256::digest(format!("{}|2024-01-15T00:00:00Z", game.seed("sealed"))));
    for secret in [this_weeks, game.seed("sealed"), game.seed("hidden")] {
        assert!(!readable.contains(&secret));
    }
    assert!(readable.contains("Ada rolls") && !readable.contains("Bo rolls"));
}

#[test]
fn a_private_call_for_judgment_does_not_tell_who_made_it() {
    let first = Game::of("atomica");
    let mut games = [first.twin(), first];
    for (game, caller) in games.iter_mut().zip(["Ada", "Bo"]) {
        game.whisper(caller, "I call for judgment: {Set the Theme to Whispers.}");
        game.wait(3 * 24);
    }
    assert!(games[0].mail_to(LIST).concat().contains("Whispers"));
    assert_alike(&games[0].published(), &games[1].published());
}
