//! Snapshots of all that the journal keeps of each reading, under the bundled games' own lexicons.
//! The reader's tables check only the fields that they name, so these catch a change to any other.

use regex::Regex;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

pub fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let within = |path: PathBuf| match path.is_dir() {
        true => files(&path, extension),
        false => Vec::from_iter(path.extension().is_some_and(|own| own == extension).then_some(path)),
    };
    folder.read_dir().unwrap().flat_map(|entry| within(entry.unwrap().path())).collect()
}

/// A line for each reading of each message, in a new game with some more contracts.
fn readings(game: &str, contracts: &[&str], messages: &BTreeSet<String>) -> String {
    let scratch = tempfile::tempdir().unwrap();
    let nomicd = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_nomicd"));
        let output = command.current_dir(&scratch).args(arguments).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    };
    nomicd(&["init", "game", "--game", game, "--at", "2020-01-06 09:00"]);
    contracts.iter().for_each(|contract| nomicd(&["-C", "game", "install", contract]));
    let list = if game.starts_with("agora") { "agora-business" } else { "business" };
    let mut mbox = String::new();
    for (number, message) in messages.iter().enumerate() {
        let body = message.replace("\nFrom ", "\n>From ");
        writeln!(
            mbox,
            "From ada Mon Jan  6 10:00:00 2020\nFrom: ada@example.org\nMessage-ID: <{number}@example.org>\n\
             Date: Mon, 6 Jan 2020 10:00:00 +0000\nList-Id: <{list}.example.org>\n\
             Content-Type: text/plain; charset=utf-8\n\n{body}\n"
        )
        .unwrap();
    }
    fs::write(scratch.path().join("mail.mbox"), mbox).unwrap();
    nomicd(&["-C", "game", "import", "mail.mbox"]);
    nomicd(&["-C", "game", "export", "--private", "export"]);

    let mut read = BTreeMap::new();
    for line in fs::read_to_string(scratch.path().join("export/journal.jsonl")).unwrap().lines() {
        let mut entry: Value = serde_json::from_str(line).unwrap();
        if let Value::Array(readings) = entry["readings"].take() {
            read.insert(entry["message_id"].as_str().unwrap().to_owned(), readings);
        }
    }
    let mut lines = String::new();
    for (number, message) in messages.iter().enumerate() {
        writeln!(lines, "{message:?}").unwrap();
        for mut reading in read.remove(&format!("{number}@example.org")).unwrap_or_default() {
            reading.as_object_mut().unwrap().retain(|field, value| field != "text" || value != message);
            writeln!(lines, "  {reading}").unwrap();
        }
    }
    assert!(read.is_empty() && lines.contains("\"phrase\""), "the journal does not match the mail");
    lines
}

#[test]
fn the_sentence_tables() {
    let mut sentences = BTreeSet::new();
    for table in files(&Path::new(ROOT).join("src/reading/tests/sentences"), "txt") {
        let table = fs::read_to_string(table).unwrap();
        let cases = table.lines().filter(|line| !line.is_empty() && !line.starts_with("= "));
        sentences.extend(cases.map(|line| line.replace("\\n", "\n")));
    }
    insta::assert_snapshot!("tables", readings("agora", &["grid"], &sentences));
}

/// The mail of a game's bundled plays, without the files that it attaches or includes.
fn mail_in_plays(game: &str) -> BTreeSet<String> {
    let mail = Regex::new(r"(?m)^\p{Lu}[^:\n]*: ?(.*(?:\n+    .*)*)").unwrap();
    let (file, named) = (Regex::new(r"\n    [@<] .*").unwrap(), Regex::new(r"(?m)^game (\S+)").unwrap());
    let mut messages = BTreeSet::new();
    let contracts = Path::new(ROOT).join("contracts");
    for path in files(&contracts, "play") {
        let (play, is_in) =
            (fs::read_to_string(&path).unwrap(), |folder| path.starts_with(contracts.join(folder)));
        // Only suber begins with every table contract, and no game with the verbs that rules declare in play.
        let own = named.captures(&play).and_then(|found| found.get(1)).map_or("agora", |name| name.as_str());
        if game == if is_in("table") { "suber" } else { own } && !is_in("common/plain") {
            let body = |text: &str| file.replace_all(text, "").replace("\n    ", "\n").trim().to_owned();
            messages.extend(mail.captures_iter(&play).map(|found| body(&found[1])));
        }
    }
    messages
}

macro_rules! plays {
    ($($game:ident $contracts:tt),*) => {
        $(#[test]
        fn $game() {
            let game = stringify!($game);
            insta::assert_snapshot!(game, readings(game, &$contracts, &mail_in_plays(game)));
        })*
    };
}

plays!(agora["grid"], atomica[], cycle13[], jenga[], runners[], suber[]);

#[test]
fn agora_2026() {
    insta::assert_snapshot!("agora-2026", readings("agora-2026", &[], &mail_in_plays("agora-2026")));
}
