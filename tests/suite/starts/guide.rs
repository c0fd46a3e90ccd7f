//! A folder in which a guide's files are saved and its commands are typed.

use crate::post::mail::{Mail, Note, read_maildir};
use crate::post::office::{NOMICD, Sent, at};
use serde_json::Value;
use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use tempfile::TempDir;

pub struct Desk {
    scratch: TempDir,
    pub game: &'static str,
    /// The guide's commands that have yet to be typed.
    commands: VecDeque<Vec<String>>,
    seen: BTreeSet<PathBuf>,
}

impl Desk {
    /// With a game in the folder "game", begun on Monday 2026-03-02.
    pub fn with_game(flags: &[&str]) -> Self {
        let desk = Self::empty("game");
        succeeded(desk.nomicd(&[&["init", "game", "--at", "2026-03-02"], flags].concat()));
        desk
    }

    pub fn empty(game: &'static str) -> Self {
        Self { scratch: TempDir::new().unwrap(), game, commands: VecDeque::new(), seen: BTreeSet::new() }
    }

    /// A fenced block is commands if it is marked "sh", and a file if a name follows its language.
    pub fn following(page: &str, game: &'static str) -> Self {
        let text = fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page)).unwrap();
        let mut desk = Self::empty(game);
        for (label, block) in text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            match label.split_once(' ') {
                Some((_, name)) => desk.save(name, block),
                None if label == "sh" => {
                    desk.commands
                        .extend(block.replace("\\\n", " ").lines().map(|line| shlex::split(line).unwrap()));
                }
                None => {}
            }
        }
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.scratch.path().join(name)
    }

    pub fn save(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(name), content).unwrap();
    }

    pub fn nomicd(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(NOMICD);
        command.current_dir(self.scratch.path()).args(arguments).stdin(Stdio::null());
        command
    }

    /// The guide's next command, which must be `verb`.
    #[track_caller]
    pub fn next(&mut self, verb: &str) -> Command {
        let words = self.commands.pop_front().unwrap();
        assert!(words[0] == "nomicd" && words.iter().any(|word| word == verb), "{words:?} is not {verb}");
        self.nomicd(&words[1..].iter().map(String::as_str).collect::<Vec<_>>())
    }

    #[track_caller]
    pub fn assert_finished(&self) {
        assert!(self.commands.is_empty(), "the guide goes on: {:?}", self.commands);
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        self.nomicd(&[&["-C", self.game], arguments].concat())
    }

    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> String {
        succeeded(self.command(arguments))
    }

    #[track_caller]
    pub fn refused(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{said}");
        said
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[arguments, &["--json"]].concat())).unwrap()
    }

    #[track_caller]
    pub fn load(&self, table: &str) {
        self.save("table.csv", table);
        self.ok(&["load", "table.csv"]);
    }

    #[track_caller]
    pub fn count(&self, owner: &str, asset: &str) -> i64 {
        self.json(&["show", owner])["assets"][asset].as_i64().unwrap_or(0)
    }

    /// Each message's outcomes, with spaces between.
    pub fn outcomes<'a>(&self, notes: impl IntoIterator<Item = &'a Note>) -> Vec<String> {
        let log = self.json(&["log"]);
        let of = |note: &Note| {
            let acts = log.as_array().unwrap().iter().filter(|act| act["message_id"] == *note.id);
            acts.map(|act| act["outcome"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
        };
        notes.into_iter().map(of).collect()
    }

    pub fn config(&self) -> toml::Table {
        fs::read_to_string(self.path(self.game).join("nomicd.toml")).unwrap().parse().unwrap()
    }

    pub fn edit_config(&self, edit: impl FnOnce(&mut toml::Table)) {
        let mut config = self.config();
        edit(&mut config);
        self.save(&format!("{}/nomicd.toml", self.game), config.to_string());
    }

    /// Puts the game's Maildirs in the place of its servers, so that weeks can be rehearsed.
    pub fn unplug(&self) {
        self.edit_config(|config| config.retain(|key, _| key != "inbox" && key != "outbox"));
    }

    pub fn post(&self, time: &str, note: Note) -> Note {
        self.drop_in(note.clone().stamped(at(time)).text());
        note
    }

    pub fn drop_in(&self, message: String) {
        let inbox = self.path(self.game).join("inbox/new");
        fs::write(inbox.join(format!("{:06}", fs::read_dir(&inbox).unwrap().count())), message).unwrap();
    }

    /// Rehearses one round, and gives the mail that it sent.
    #[track_caller]
    pub fn run_at(&mut self, time: &str) -> Sent {
        self.ok(&["run", "--once", "--at", time]);
        self.sent()
    }

    pub fn sent(&mut self) -> Sent {
        let mut all: Vec<Mail> = read_maildir(&self.path(self.game).join("outbox"));
        all.retain(|mail| self.seen.insert(mail.path.clone()));
        Sent(all)
    }
}

#[track_caller]
pub fn succeeded(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn with(mut command: Command, flags: &[&str]) -> Command {
    command.args(flags);
    command
}

/// Flags with which `setup` asks nothing about the servers, and connects to none.
pub const OFFLINE: [&str; 7] =
    ["--imap", "localhost", "--smtp", "localhost", "--password-command", "false", "--offline"];
