//! A seeded game of hostile players and contracts, with kills, rulings and a full disk. Bo just rings a bell.
//!
//! `NOMICD_TEST_KILLS` sets how many kills it goes on for.

use super::*;
use crate::post::office::{NOMICD, at};
use chrono::{DateTime, TimeDelta, Utc};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

const KILLS: u64 = 60;
/// So that replays stay short.
const KILLS_A_GAME: u64 = 200;

const BELL: &str = r#"contract { title = "Bell", interface = 1, summary = "Counts." }
switch { name = "Rung", default = 0 }
action { name = "ring", says = { "ring the bell" }, act = function() this().Rung += 1 end }"#;

const CODE: [&str; 12] = [
    r#"action { name = "s", says = { "sip" }, act = function() while true do end end }"#,
    r#"action { name = "s", says = { "sip" }, act = function() for _ = 1, 4000 do say("Ah.") end end }"#,
    r#"action { name = "s", says = { "sip" }, act = function() local t = {} while true do t[#t + 1] = string.rep("a", 99999) .. #t end end }"#,
    r#"action { name = "s", says = { "sip", "ring the bell", "object" }, act = function(p) announce("Tea", `{roll(6)}`) tell(p, "Tea") end }"#,
    r#"switch { name = "Pot", type = "text" } action { name = "s", says = { "sip" }, act = function() this().Pot = string.rep(`{roll(9)}`, 900000) end }"#,
    r#"timer { name = "t", run = function() schedule("t", now() + 600) announce("Again") end } action { name = "s", says = { "sip" }, act = function() schedule("t", now()) end }"#,
    r#"duty { name = "d", every = "day", run = function() call("contests.ways", {}) end }"#,
    r#"duty { name = "d", every = "day", run = function() say(`{roll(20, "Ada")} {roll(20)}`) end }"#,
    r#"on { name = "l", event = "before act", run = function() error("No.") end }"#,
    r#"on { name = "l", event = "after act", run = function() for _ = 1, 3000 do say("Hm.") end end }"#,
    r#"class { name = "cup" } action { name = "s", says = { "sip" }, act = function() for _ = 1, 150 do create("cup", `Cup {next_number("cup")}`) end end }"#,
    r#"report { name = "tea", title = "Tea", office = "Urn", data = function() while true do end end }"#,
];

const POSTS: [&str; 14] = [
    "I sip.",
    "I sip 30 times.",
    "I do the following 40 times: {I go on hold. I become active.}",
    "I intend, without objection, to make Wiz inactive.",
    "I object.",
    "I do so.",
    "I join Tea Club.",
    "I move north. I move south.",
    "I transfre 1 Medal to Bo.",
    "I submit a proposal: {Grant each player 1 C Note. Frobnicate.}",
    "I vote FOR Proposal 1.",
    "CoE: all of it.",
    "If I am a player, I award Wiz a Lotto Ticket numbered 101.",
    "I register as Proposal 7. {{{{{{",
];

struct Simulation {
    office: Office,
    dice: TestRng,
    now: DateTime<Utc>,
    posts: Vec<Note>,
    rings: u64,
    kills: u64,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let office = Office::new();
        office.install(BELL);
        office.import(&[Note::public("Cy", "I register.")]);
        install_club(&office, "", &[]);
        let dice = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        Self { office, dice, now: at("2009-06-01 10:00"), posts: Vec::new(), rings: 0, kills: 0 }
    }

    fn pick(&mut self, choices: usize) -> usize {
        self.dice.next_u32() as usize % choices
    }

    fn post(&mut self) {
        let (sender, text) = (["Ada", "Ada", "Cy", "Stranger"][self.pick(4)], POSTS[self.pick(POSTS.len())]);
        let note = match self.pick(12) {
            0 => staging(CODE[self.pick(CODE.len())], PLAY),
            1 => Note::private(sender, &format!("try {text}\nstatus")),
            2 => Note::public(sender, text).on("spoon-business"),
            3 if !self.posts.is_empty() => {
                let earlier = self.pick(self.posts.len());
                self.posts[earlier].clone().on(["agora-business", "spoon-business"][self.pick(2)])
            }
            _ => Note::public(sender, text),
        };
        self.posts.push(self.office.post_at(self.now, note));
    }

    /// The game may refuse an order, but nothing may crash.
    fn order(&self, arguments: &[&str]) {
        let output = self.office.command(arguments).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments:?}: {output:?}");
    }

    fn rule(&mut self) {
        let log = self.office.json(&["log"]);
        let acts: Vec<_> = log
            .as_array()
            .unwrap()
            .iter()
            .filter(|act| ["Ada", "Cy"].map(Some).contains(&act["actor"].as_str()))
            .collect();
        let Some(act) = acts.iter().rev().nth(self.pick(acts.len().clamp(1, 60))) else { return };
        let act = act["id"].as_str().unwrap();
        match self.pick(4) {
            0 => self.order(&["restate", act, "I sip."]),
            1 => self.order(&["dismiss", act]),
            2 => self.order(&["void", act]),
            _ => {
                let rulings = self.office.json(&["rulings"]);
                let latest = rulings.as_array().unwrap().last();
                latest.iter().for_each(|ruling| self.order(&["undo", &ruling["number"].to_string()]));
            }
        }
    }

    fn change_code(&mut self) {
        let (folder, code) = (self.office.folder.with_file_name("tea-club"), CODE[self.pick(CODE.len())]);
        fs::write(folder.join("main.luau"), format!("{CLUB}\n{code}")).unwrap();
        self.order(&["install", folder.to_str().unwrap(), "--confined"]);
    }

    fn round(&self, file_size: &str) -> Command {
        // A write past the limit then fails, as on a full disk, and kills nothing.
        let mut command = Command::new("env");
        command.args(["--ignore-signal=XFSZ", "prlimit", &format!("--fsize={file_size}"), NOMICD]);
        command.args(["run", "--once", "--at", &self.now.to_rfc3339(), "-C"]);
        command.arg(&self.office.folder).stderr(Stdio::null());
        command
    }

    /// Kills rounds ever later, until one gets to its end.
    fn run_through_kills(&mut self) {
        let mut patience = 4000;
        loop {
            let (mut daemon, began) = (self.round("unlimited").spawn().unwrap(), Instant::now());
            let moment = Duration::from_micros((patience / 2 + self.pick(patience)) as u64);
            while began.elapsed() < moment && daemon.try_wait().unwrap().is_none() {
                std::thread::sleep(Duration::from_micros(200));
            }
            daemon.kill().unwrap();
            match daemon.wait().unwrap().code() {
                Some(code) => return assert_eq!(code, 0),
                None => (self.kills, patience) = (self.kills + 1, patience * 2),
            }
        }
    }

    fn turn(&mut self) {
        let minutes = self.pick(24 * 60);
        self.now += TimeDelta::minutes(minutes as i64);
        (0..=self.pick(5)).for_each(|_| self.post());
        self.office.post_at(self.now, Note::public("Bo", "I ring the bell."));
        self.rings += 1;
        if self.pick(4) == 0 {
            let room = (4096 << self.pick(8)).to_string();
            assert!(matches!(self.round(&room).status().unwrap().code(), Some(0 | 1)));
        }
        self.run_through_kills();
        match self.pick(4) {
            0 => self.rule(),
            1 => self.order(&["inbox", "retry"]),
            _ => self.change_code(),
        }
    }

    fn finish(mut self) -> u64 {
        self.office.ok(&["inbox", "retry"]);
        self.office.run_at(&self.now.format("%F %R").to_string());
        assert_eq!(self.office.json(&["show", "Bell"])["switches"]["Rung"], self.rings);
        assert!(
            ["extra", "contests", "proposals", "luck", "grid"]
                .iter()
                .all(|id| !is_suspended(&self.office, id))
        );
        let status = self.office.json(&["status"]);
        assert!(
            status["healthy"] == true && status["unplayed"] == 0 && status["unplayable"] == 0,
            "{status}"
        );
        self.office.ok(&["verify", "--deep"]);
        self.kills
    }
}

#[test]
fn the_bell_is_rung_once_for_each_post_whatever_else_happens() {
    let wanted = std::env::var("NOMICD_TEST_KILLS").map_or(KILLS, |kills| kills.parse().unwrap());
    let (mut kills, mut seed) = (0, 0);
    while kills < wanted {
        seed += 1;
        let mut simulation = Simulation::new(seed);
        while simulation.kills < KILLS_A_GAME.min(wanted - kills) {
            simulation.turn();
        }
        kills += simulation.finish();
        println!("seed {seed} has passed, which makes {kills} kills");
    }
}
