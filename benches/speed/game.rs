//! A game driven through the command line, as an officer would.

use crate::archive::{self, Letter};
use crate::seconds;
use chrono::{DateTime, Utc};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::Command;

pub const NOMICD: &str = env!("CARGO_BIN_EXE_nomicd");

/// A Monday morning.
pub fn start() -> DateTime<Utc> {
    "2009-06-01T10:00:00Z".parse().unwrap()
}

pub fn output(command: &mut Command) -> String {
    let output = command.output().map_err(|error| format!("cannot run {command:?}: {error}")).unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// What an import took.
#[derive(Clone, Copy)]
pub struct Used {
    pub seconds: f64,
    pub peak_mib: f64,
}

pub struct Game {
    pub folder: PathBuf,
    /// The first is the Wizard, and the others are Knights.
    pub players: Vec<String>,
}

impl Game {
    /// It has ten rules, from 101.
    pub fn new(folder: PathBuf, players: usize, start: DateTime<Utc>) -> Self {
        let rules = folder.with_extension("csv");
        std::fs::write(
            &rules,
            (101..=110).fold(String::from("number,title,power\n"), |rows, rule| {
                format!("{rows}{rule},Title {rule},1\n")
            }),
        )
        .unwrap();
        let game = Self::registered(folder, players, start, &["--rules", rules.to_str().unwrap()]);
        game.run(&["install", "grid", "--founder", &game.players[0]]);
        game.import(
            game.players[1..]
                .iter()
                .map(|name| Letter::public(name, start, format!("{name}.joins"), "I join The Grid.")),
        );
        game
    }

    /// It is made with these options to `init`, and its players have done nothing but register.
    pub fn registered(folder: PathBuf, players: usize, start: DateTime<Utc>, options: &[&str]) -> Self {
        output(
            Command::new(NOMICD).arg("init").arg(&folder).args(["--at", &start.to_rfc3339()]).args(options),
        );
        let game = Self { folder, players: (0..players).map(|number| format!("Player{number}")).collect() };
        let registers =
            |name: &String| Letter::public(name, start, format!("{name}.registers"), "I register.");
        game.import(game.players.iter().map(registers));
        game
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(NOMICD);
        command.arg("-C").arg(&self.folder).args(arguments);
        command
    }

    pub fn run(&self, arguments: &[&str]) -> String {
        output(&mut self.command(arguments))
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(&[arguments, &["--json"]].concat())).unwrap()
    }

    /// The mail stays in `mbox`.
    pub fn import(&self, letters: impl IntoIterator<Item = Letter>) -> Used {
        archive::write(&self.mbox(), letters);
        let (mut timed, peak) = (Command::new("/usr/bin/time"), self.folder.with_extension("peak"));
        timed
            .args(["-f", "%M", "-o"])
            .arg(&peak)
            .args([NOMICD, "-C"])
            .arg(&self.folder)
            .arg("import")
            .arg(self.mbox());
        let seconds = seconds(|| output(&mut timed));
        Used {
            seconds,
            peak_mib: std::fs::read_to_string(peak).unwrap().trim().parse::<f64>().unwrap() / 1024.0,
        }
    }

    pub fn mbox(&self) -> PathBuf {
        self.folder.with_extension("mbox")
    }

    /// How many acts have had that outcome.
    pub fn count(&self, outcome: &str) -> usize {
        self.json(&["log", "--outcome", outcome]).as_array().unwrap().len()
    }

    pub fn load(&self, table: String) {
        let path = self.folder.with_extension("csv");
        std::fs::write(&path, table).unwrap();
        self.run(&["load", path.to_str().unwrap()]);
    }

    pub fn database(&self) -> PathBuf {
        self.folder.join("game.sqlite")
    }

    /// Replaces tables of the configuration.
    pub fn configure(&self, tables: &str) {
        let path = self.folder.join("nomicd.toml");
        let mut config: toml::Table = std::fs::read_to_string(&path).unwrap().parse().unwrap();
        config.extend(tables.parse::<toml::Table>().unwrap());
        std::fs::write(path, config.to_string()).unwrap();
    }
}

pub fn size(path: &Path) -> f64 {
    std::fs::metadata(path).unwrap().len() as f64
}
