//! Crashes, restarts and a full disk.

use super::mail::Note;
use super::office::{NOMICD, Office};
use super::stack::Stack;
use super::wait_for;
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

const COUNTER: &str = r#"
contract { title = "Counter", interface = 1, summary = "Counts acts, with no limit." }
switch { name = "Count", of = "player", default = 0 }
action { name = "count", says = { "ring the bell" }, act = function(player) player.Count += 1 end }
"#;

fn counting(stack: &Stack) -> Office {
    let office = Office::on(stack);
    office.install(COUNTER);
    office
}

fn ring() -> Note {
    Note::public("Ada", "I ring the bell.")
}

/// Each note has one act, which was done once.
fn assert_each_acted_once(office: &Office, notes: &[Note]) {
    let mut outcomes: BTreeMap<String, Vec<String>> = BTreeMap::new();
    for act in office.json(&["log"]).as_array().unwrap() {
        let id = act["message_id"].as_str().unwrap_or_default();
        outcomes.entry(id.into()).or_default().push(act["outcome"].as_str().unwrap().into());
    }
    for note in notes {
        assert_eq!(outcomes.get(&note.id), Some(&vec!["done".to_string()]), "{}", note.id);
    }
    assert_eq!(office.json(&["show", "Ada"])["switches"]["Count"], notes.len());
    office.ok(&["verify"]);
}

/// A receipt may come twice, but always under one Message-ID.
fn wait_for_receipts(stack: &Stack, notes: &[Note]) {
    let receipts = wait_for("every receipt", || {
        let mut receipts: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        for mail in stack.mailbox("ada") {
            receipts.entry(mail.parent.unwrap_or_default()).or_default().insert(mail.id);
        }
        notes.iter().all(|note| receipts.contains_key(&note.id)).then_some(receipts)
    });
    assert!(notes.iter().all(|note| receipts[&note.id].len() == 1), "{receipts:?}");
}

#[test]
fn five_hundred_messages_act_once_through_fifty_kills_and_restarts() {
    let stack = Stack::start();
    let office = counting(&stack);
    let mut dice = TestRng::from_seed(RngAlgorithm::ChaCha, &[6; 32]);
    let notes: Vec<_> = (0..500).map(|_| ring()).collect();
    // A message that is set aside has no receipt yet, so each round counts its own.
    let mut earlier_receipts = 0;

    for (round, batch) in notes.chunks(10).enumerate() {
        std::thread::scope(|scope| {
            for note in batch {
                scope.spawn(|| stack.send("ada@example.org", "nomicd@example.org", &note.text()));
            }
        });
        let mut daemon = office.daemon();
        if round % 16 == 8 {
            stack.halt();
            stack.resume();
        }
        // Its log finds it starting, playing or sending, however slow the machine.
        let (stage, nth) = (dice.next_u32() % 3, dice.next_u32() as usize % batch.len());
        wait_for("the moment to kill", || match stage {
            0 => Some(()),
            1 => daemon.log().contains(&format!("<{}>", batch[nth].id)).then_some(()),
            _ => (daemon.log().matches("receipt:").count() > earlier_receipts + nth).then_some(()),
        });
        std::thread::sleep(Duration::from_micros(
            dice.next_u64() % if stage == 0 { 100_000 } else { 10_000 },
        ));
        assert!(daemon.process.try_wait().unwrap().is_none(), "the daemon ended by itself");
        daemon.process.kill().unwrap();
        daemon.process.wait().unwrap();
        earlier_receipts = daemon.log().matches("receipt:").count();
    }

    // Two kills may have fallen in one message, which is then set aside.
    office.ok(&["run", "--once"]);
    office.ok(&["inbox", "retry"]);
    let _daemon = office.daemon();
    wait_for_receipts(&stack, &notes);
    assert_each_acted_once(&office, &notes);
}

/// Runs the daemon where the disk can fill.
enum SmallDisk {
    /// A small file system in the daemon's own mount namespace.
    Mounted,
    /// Where namespaces are forbidden, a limit on the size of files.
    Limited,
}

impl SmallDisk {
    fn available() -> Self {
        let probe = Command::new("unshare").args(["-Urm", "mount", "-t", "tmpfs", "probe", "/tmp"]).output();
        if probe.is_ok_and(|probe| probe.status.success()) { Self::Mounted } else { Self::Limited }
    }

    fn command(&self, office: &Office) -> Command {
        let Self::Mounted = self else { return office.command(&["run"]) };
        // The shell's working folder is still the one beneath the mount.
        let script = r#"cd "$1" && mount -t tmpfs -o size=16m small "$1" && cp -r . "$1" &&
                        exec "$0" -C "$1" run"#;
        let mut command = Command::new("unshare");
        command.args(["-Urm", "sh", "-c", script, NOMICD]).arg(&office.folder);
        command
    }

    fn folder(&self, office: &Office, pid: u32) -> PathBuf {
        match self {
            Self::Mounted => format!("/proc/{pid}/root{}", office.folder.display()).into(),
            Self::Limited => office.folder.clone(),
        }
    }

    fn set_full(&self, full: bool, office: &Office, pid: u32) {
        let ballast = self.folder(office, pid).join("ballast");
        match self {
            Self::Mounted if full => {
                let error = fs::File::create(ballast).unwrap().write_all(&vec![1; 17 << 20]).unwrap_err();
                assert_eq!(error.kind(), std::io::ErrorKind::StorageFull);
            }
            Self::Mounted => fs::remove_file(ballast).unwrap(),
            Self::Limited => {
                let limit = if full { "--fsize=16384:" } else { "--fsize=unlimited:" };
                assert!(
                    Command::new("prlimit")
                        .args([limit, &format!("--pid={pid}")])
                        .status()
                        .unwrap()
                        .success()
                );
            }
        }
    }
}

#[test]
fn a_full_disk_loses_nothing_and_play_resumes() {
    let stack = Stack::start();
    let office = counting(&stack);
    let disk = SmallDisk::available();
    let mut daemon = office.spawn(disk.command(&office));
    let pid = daemon.process.id();
    let first = ring();
    stack.deliver(&first.text());
    stack.wait_for_mail("ada", |mail| mail.answers(&first));

    disk.set_full(true, &office, pid);
    // Together they outgrow any room left in the database's own files.
    let padding = format!("{}\n", "QUJD".repeat(19)).repeat(6500);
    let body = format!("--b\n\nI ring the bell.\n--b\nContent-Type: image/png\n\n{padding}--b--");
    let heavy = || Note::public("Ada", &body).with("Content-Type", "multipart/mixed; boundary=b");
    let mut notes: Vec<_> = (0..10).map(|_| heavy()).collect();
    for note in &notes {
        stack.send("ada@example.org", "nomicd@example.org", &note.text());
    }
    stack.wait_for_mail("officer", |mail| mail.subject.contains("disk is full"));
    notes.push(first);
    assert!(stack.mailbox("ada").len() < notes.len(), "the disk was not full");

    disk.set_full(false, &office, pid);
    wait_for_receipts(&stack, &notes);
    assert_eq!(
        stack.mailbox("ada").iter().filter(|mail| mail.says("I ring")).count(),
        11,
        "a receipt was repeated"
    );
    // An open folder keeps the small file system alive after the daemon has left it.
    let inside = fs::File::open(disk.folder(&office, pid)).unwrap();
    assert!(daemon.terminate().success());
    if let SmallDisk::Mounted = disk {
        let inside = format!("/proc/self/fd/{}", std::os::fd::AsRawFd::as_raw_fd(&inside));
        for file in fs::read_dir(inside).unwrap().flatten().filter(|file| file.path().is_file()) {
            fs::copy(file.path(), office.folder.join(file.file_name())).unwrap();
        }
    }
    assert_each_acted_once(&office, &notes);
}
