//! A game stored by any release opens, whole. `tests/formats/N` has the demo's game as format N first stored it.

use serde_json::Value;
use std::fs::{self, File};
use std::path::Path;
use std::process::{Command, Output, Stdio};
use std::time::Duration;
use tempfile::TempDir;

const FORMATS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats");

fn unpacked(stored: &Path) -> TempDir {
    let game = TempDir::new().unwrap();
    let mut packed = flate2::read::GzDecoder::new(File::open(stored.join("game.sqlite.gz")).unwrap());
    std::io::copy(&mut packed, &mut File::create(game.path().join("game.sqlite")).unwrap()).unwrap();
    fs::copy(stored.join("nomicd.toml"), game.path().join("nomicd.toml")).unwrap();
    fs::create_dir_all(game.path().join("inbox/new")).unwrap();
    game
}

fn nomicd(game: &Path, arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_nomicd")).arg("-C").arg(game).args(arguments).output().unwrap()
}

fn format_of(file: &Path) -> u32 {
    rusqlite::Connection::open(file)
        .unwrap()
        .pragma_query_value(None, "user_version", |row| row.get(0))
        .unwrap()
}

#[test]
fn a_migration_that_fails_or_meets_a_running_daemon_changes_nothing() {
    let game = unpacked(&Path::new(FORMATS).join("1"));
    let (file, before) = (game.path().join("game.sqlite"), schema(game.path()));
    let refusal = || String::from_utf8(nomicd(game.path(), &["log"]).stderr).unwrap();
    let lock = File::create(game.path().join("nomicd.lock")).unwrap();
    lock.lock().unwrap();
    assert!(refusal().contains("stop that daemon"));
    drop(lock);

    let tamper = |sql| rusqlite::Connection::open(&file).unwrap().execute(sql, []).unwrap();
    tamper("INSERT INTO state VALUES ('asset', 'Ada', 'Unicorn', '1')");
    assert!(refusal().contains("is unchanged") && refusal().contains("Unicorn"));
    assert_eq!((format_of(&file), schema(game.path())), (1, before));

    tamper("DELETE FROM state WHERE name = 'Unicorn'");
    assert!(nomicd(game.path(), &["log"]).status.success());
    assert_eq!([format_of(&game.path().join("game.format-1.sqlite")), format_of(&file)], [1, 2]);
}

#[test]
fn a_migration_that_is_killed_loses_nothing() {
    let wanted = nomicd(unpacked(&Path::new(FORMATS).join("1")).path(), &["log", "--effects"]).stdout;
    for pause in [5, 15, 30, 60, 120] {
        let game = unpacked(&Path::new(FORMATS).join("1"));
        let mut command = Command::new(env!("CARGO_BIN_EXE_nomicd"));
        let mut first =
            command.arg("-C").arg(game.path()).arg("verify").stdout(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(pause));
        first.kill().and_then(|()| first.wait()).unwrap();
        assert!(
            !wanted.is_empty() && nomicd(game.path(), &["log", "--effects"]).stdout == wanted,
            "{pause} ms"
        );
    }
}

#[test]
fn a_game_of_each_format_opens_verifies_and_plays_on() {
    let formats: Vec<_> = fs::read_dir(FORMATS).unwrap().collect();
    assert!(!formats.is_empty());
    for stored in formats.into_iter().map(|entry| entry.unwrap().path()) {
        let game = unpacked(&stored);
        let run = |arguments: &[&str]| {
            let output = nomicd(game.path(), arguments);
            assert!(
                output.status.success(),
                "{}: {}",
                stored.display(),
                String::from_utf8_lossy(&output.stderr)
            );
            output.stdout
        };
        let ada: Value = serde_json::from_slice(&run(&["show", "Ada", "--json"])).unwrap();
        assert_eq!([&ada["switches"]["HP"], &ada["assets"]["Rusty Scimitar"]], [8, 2]);
        for command in [
            &["verify", "--deep"][..],
            &["report", "grid"],
            &["run", "--once", "--at", "2009-08-01"],
            &["verify"],
        ] {
            run(command);
        }
        let new = game.path().join("new");
        run(&["init", new.to_str().unwrap()]);
        assert_eq!(
            schema(game.path()),
            schema(&new),
            "a change to a table needs a new format, and a migration"
        );
    }
}

fn schema(game: &Path) -> Vec<Option<String>> {
    let store = rusqlite::Connection::open(game.join("game.sqlite")).unwrap();
    let mut select = store.prepare("SELECT sql FROM sqlite_schema ORDER BY name").unwrap();
    select.query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}
