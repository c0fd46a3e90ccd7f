//! A game stored by any release opens, whole. `tests/formats/N` has the demo's game as format N first stored it.

use serde_json::Value;
use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

#[test]
fn a_game_of_each_format_opens_verifies_and_plays_on() {
    let formats: Vec<_> =
        fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats")).unwrap().collect();
    assert!(!formats.is_empty());
    for stored in formats.into_iter().map(|entry| entry.unwrap().path()) {
        let game = tempfile::tempdir().unwrap();
        let mut packed = flate2::read::GzDecoder::new(File::open(stored.join("game.sqlite.gz")).unwrap());
        std::io::copy(&mut packed, &mut File::create(game.path().join("game.sqlite")).unwrap()).unwrap();
        fs::copy(stored.join("nomicd.toml"), game.path().join("nomicd.toml")).unwrap();
        fs::create_dir_all(game.path().join("inbox/new")).unwrap();
        let run = |arguments: &[&str]| {
            let output = Command::new(env!("CARGO_BIN_EXE_nomicd"))
                .arg("-C")
                .arg(game.path())
                .args(arguments)
                .output()
                .unwrap();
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
