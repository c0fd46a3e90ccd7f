//! A game in which Wiz has founded The Grid, Ada is a Knight and Bo is a player.

use super::mail::{Mail, Note, address, read_maildir};
use super::stack::{PASSWORD, Stack};
use super::{tail, wait_for};
use chrono::{DateTime, NaiveDateTime, Utc};
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Output};
use tempfile::TempDir;

pub const NOMICD: &str = env!("CARGO_BIN_EXE_nomicd");

pub fn at(text: &str) -> DateTime<Utc> {
    NaiveDateTime::parse_from_str(text, "%Y-%m-%d %H:%M").unwrap().and_utc()
}

pub struct Office {
    pub folder: PathBuf,
    /// The time of the last rehearsal, which stamps the mail that is posted next.
    now: DateTime<Utc>,
    seen: BTreeSet<PathBuf>,
    scratch: TempDir,
}

impl Office {
    /// For rehearsals, from Monday 2009-06-01.
    pub fn new() -> Self {
        Self::begun(at("2009-06-01 10:00"))
    }

    pub fn begun(start: DateTime<Utc>) -> Self {
        Self::under(start, "rules.tsv", "number\ttitle\tpower\n101\tOnly\t1\n")
    }

    /// With a ruleset, in a file of that name.
    pub fn under(start: DateTime<Utc>, file_name: &str, ruleset: &str) -> Self {
        let scratch = TempDir::new().unwrap();
        let (folder, rules) = (scratch.path().join("game"), scratch.path().join(file_name));
        fs::write(&rules, ruleset).unwrap();
        let mut init = Command::new(NOMICD);
        init.arg("init").arg(&folder).args(["--at", &start.to_rfc3339(), "--rules"]).arg(rules);
        succeeded(init.output().unwrap());
        let office = Self { folder, now: start, seen: BTreeSet::new(), scratch };
        office.import(&["Wiz", "Ada", "Bo"].map(|name| Note::public(name, "I register.")));
        office.ok(&["install", "grid", "--founder", "Wiz"]);
        office.import(&[Note::public("Ada", "I join The Grid.")]);
        office
    }

    /// Another game: one that Ada has founded, and that has no other player.
    pub fn founded(game: &str) -> Self {
        let (scratch, start) = (TempDir::new().unwrap(), at("2027-01-04 10:00"));
        let folder = scratch.path().join("game");
        let mut init = Command::new(NOMICD);
        init.arg("init").arg(&folder).args(["--game", game, "--at", &start.to_rfc3339()]);
        succeeded(init.args(["--founder", "Ada <ada@example.org>"]).output().unwrap());
        Self { folder, now: start, seen: BTreeSet::new(), scratch }
    }

    /// Begun a minute ago, on real servers.
    pub fn on(stack: &Stack) -> Self {
        let office = Self::begun(Utc::now() - chrono::TimeDelta::minutes(1));
        office.connect(stack);
        office
    }

    pub fn connect(&self, stack: &Stack) {
        fs::write(self.folder.join("mail.secret"), format!("{PASSWORD}\n")).unwrap();
        self.configure("inbox", &stack.inbox());
        self.configure("outbox", &stack.outbox());
        self.configure("trust", "unauthenticated = true");
        self.configure("limits", "grace_seconds = 0");
    }

    pub fn edit_config(&self, edit: impl FnOnce(&mut toml::Table)) {
        let path = self.folder.join("nomicd.toml");
        let mut config: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
        edit(&mut config);
        fs::write(path, config.to_string()).unwrap();
    }

    /// Replaces one table of the configuration.
    pub fn configure(&self, table: &str, keys: &str) {
        self.edit_config(|config| {
            drop(config.insert(table.into(), keys.parse::<toml::Table>().unwrap().into()))
        });
    }

    /// Installs a contract of one file.
    pub fn install(&self, code: &str) {
        let folder = self.scratch.path().join("extra");
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("main.luau"), code).unwrap();
        self.ok(&["install", folder.to_str().unwrap()]);
    }

    pub fn import(&self, notes: &[Note]) {
        let message = |note: &Note| {
            format!("From - Mon Jun  1 10:00:00 2009\n{}\n", note.clone().stamped(self.now).text())
        };
        let path = self.scratch.path().join("old.mbox");
        fs::write(&path, notes.iter().map(message).collect::<String>()).unwrap();
        self.ok(&["import", path.to_str().unwrap()]);
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(NOMICD);
        command.arg("-C").arg(&self.folder).args(arguments);
        command
    }

    pub fn ok(&self, arguments: &[&str]) -> String {
        succeeded(self.command(arguments).output().unwrap())
    }

    /// All that a command printed, which must have exited with 1.
    pub fn refused(&self, arguments: &[&str]) -> String {
        let output = self.command(arguments).output().unwrap();
        let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert_eq!(output.status.code(), Some(1), "{said}");
        said
    }

    pub fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.ok(&[arguments, &["--json"]].concat())).unwrap()
    }

    pub fn square(&self, knight: &str) -> String {
        self.json(&["show", knight])["switches"]["Square"].as_str().unwrap().into()
    }

    pub fn acts(&self, note: &Note) -> Vec<Value> {
        let log = self.json(&["log"]);
        log.as_array().unwrap().iter().filter(|act| act["message_id"] == *note.id).cloned().collect()
    }

    pub fn drop_in(&self, name: &str, message: &[u8]) {
        let draft = self.folder.join("inbox/tmp").join(name);
        fs::write(&draft, message).unwrap();
        fs::rename(draft, self.folder.join("inbox/new").join(name)).unwrap();
    }

    pub fn post(&self, note: Note) -> Note {
        self.post_at(self.now, note)
    }

    pub fn post_at(&self, time: DateTime<Utc>, note: Note) -> Note {
        let count = fs::read_dir(self.folder.join("inbox/new")).unwrap().count();
        self.drop_in(&format!("{count:06}"), note.clone().stamped(time).text().as_bytes());
        note
    }

    /// Rehearses one round, and returns the mail that it sent.
    pub fn run_at(&mut self, time: &str) -> Sent {
        self.now = at(time);
        self.run()
    }

    pub fn run(&mut self) -> Sent {
        self.ok(&["run", "--once", "--at", &self.now.to_rfc3339()]);
        self.sent()
    }

    /// Sends one message, and returns the one answer to it.
    pub fn ask(&mut self, note: Note) -> Mail {
        let note = self.post(note);
        self.run().only(|mail| mail.answers(&note))
    }

    /// What has reached the outbox since the last look.
    pub fn sent(&mut self) -> Sent {
        let mut all = read_maildir(&self.folder.join("outbox"));
        all.retain(|mail| self.seen.insert(mail.path.clone()));
        Sent(all)
    }

    pub fn daemon(&self) -> Daemon {
        self.spawn(self.command(&["run"]))
    }

    pub fn spawn(&self, mut command: Command) -> Daemon {
        let log = self.scratch.path().join("daemon.log");
        let file = File::options().append(true).create(true).open(&log).unwrap();
        Daemon { process: command.stderr(file).spawn().unwrap(), log }
    }
}

fn succeeded(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[derive(Debug)]
pub struct Sent(pub Vec<Mail>);

impl Sent {
    pub fn to(&self, name: &str) -> Vec<&Mail> {
        self.0.iter().filter(|mail| mail.to == address(name)).collect()
    }

    #[track_caller]
    pub fn only(&self, wanted: impl Fn(&Mail) -> bool) -> Mail {
        let found: Vec<_> = self.0.iter().filter(|mail| wanted(mail)).collect();
        assert_eq!(found.len(), 1, "{:#?}", self.0.iter().map(|mail| &mail.raw).collect::<Vec<_>>());
        found[0].clone()
    }

    #[track_caller]
    pub fn one_to(&self, name: &str) -> Mail {
        self.only(|mail| mail.to == address(name))
    }
}

/// A running daemon. Dropping it sends SIGKILL.
pub struct Daemon {
    pub process: Child,
    log: PathBuf,
}

impl Daemon {
    pub fn log(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    pub fn wait_for_log(&self, words: &str) {
        wait_for(&format!("{words:?} in the log"), || self.log().contains(words).then_some(()));
    }

    pub fn terminate(&mut self) -> ExitStatus {
        let pid = self.process.id().to_string();
        assert!(Command::new("sh").args(["-c", "kill -TERM $0", &pid]).status().unwrap().success());
        wait_for("the daemon to stop", || self.process.try_wait().unwrap())
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
        if std::thread::panicking() {
            eprintln!("--- the daemon's log\n{}", tail(&self.log));
        }
    }
}
