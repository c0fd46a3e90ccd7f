//! A replay goes by what words were first read to mean, so a better reader changes no old act.

use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::TempDir;

fn works(folder: &TempDir, arguments: &[&str]) -> bool {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nomicd"));
    command.current_dir(folder).args(["-C", "game"]).args(arguments).output().unwrap().status.success()
}

/// Ada has destroyed two Notes, and the officer has then set a number in words.
fn game() -> TempDir {
    let folder = TempDir::new().unwrap();
    let run = |arguments: &[&str]| assert!(works(&folder, arguments), "{arguments:?}");
    let post = |name: &str, minute: u32, text: &str| {
        let mail = format!(
            "From: {name} <{name}@example.org>\nMessage-ID: <{minute}@example.org>\n\
             Date: Mon, 6 Jan 2020 10:{minute}:00 +0000\nList-Id: <agora-business.example.org>\n\n{text}\n"
        );
        fs::write(folder.path().join("post.eml"), mail).unwrap();
        run(&["import", "post.eml"]);
    };
    run(&["init", ".", "--at", "2020-01-06 09:00"]);
    post("Ada", 10, "I register.");
    run(&["grant", "Ada", "5", "C Note"]);
    post("Ada", 12, "I destroy two of my C Notes.");
    run(&["set", "Intents", "Waiting Days", "eleven"]);
    folder
}

fn replays_after(change: &str) -> bool {
    let folder = game();
    let store = rusqlite::Connection::open(folder.path().join("game/game.sqlite")).unwrap();
    assert_eq!(store.execute(change, []).unwrap(), 1, "{change}");
    works(&folder, &["verify", "--deep"])
}

#[test]
fn an_act_is_replayed_from_its_typed_slots_and_not_from_its_words() {
    let edit = |old: &str, new: &str| {
        format!("UPDATE journal SET body = replace(body, '{old}', '{new}') WHERE instr(body, '{old}')")
    };
    assert!(replays_after(&edit("\"two of my C Notes\"", "\"what no reader could read\"")));
    assert!(!replays_after(&edit("{\"count\":2.0}", "{\"count\":3.0}")));
}

#[test]
fn words_that_were_typed_in_play_are_kept_for_replay_and_never_published() {
    assert!(!replays_after("UPDATE glossary SET value = '{}' WHERE words = 'eleven'"));
    let folder = game();
    assert!(works(&folder, &["export", "public"]) && works(&folder, &["export", "--private", "private"]));
    let records =
        |export: &str| fs::read_to_string(folder.path().join(export).join("records.jsonl")).unwrap();
    let is_kept = |export| records(export).contains("\"words\":\"eleven\"");
    assert_eq!((is_kept("public"), is_kept("private")), (false, true));
}

#[test]
fn the_game_imports_only_the_readers_model_and_its_folders_only_those_before_them() {
    const FOLDERS: [&str; 6] = ["model", "book", "state", "bind", "run", "host"];
    let game = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/game");
    for file in super::readings::files(&game, "rs") {
        let text = fs::read_to_string(&file).unwrap();
        let imports = |path: &str| text.matches(&format!("crate::{path}")).count();
        assert_eq!(imports("reading"), imports("reading::model"), "{}", file.display());
        let later = FOLDERS.iter().skip_while(|folder| !file.starts_with(game.join(folder))).skip(1);
        later.for_each(|folder| assert_eq!(imports(&format!("game::{folder}")), 0, "{}", file.display()));
    }
}

#[test]
fn the_migration_marks_a_contracts_fault_and_types_restatements_and_clauses() {
    let (folder, stored) =
        (TempDir::new().unwrap(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats/1"));
    let game = folder.path().join("game");
    fs::create_dir(&game).unwrap();
    fs::copy(stored.join("nomicd.toml"), game.join("nomicd.toml")).unwrap();
    let mut packed = flate2::read::GzDecoder::new(fs::File::open(stored.join("game.sqlite.gz")).unwrap());
    std::io::copy(&mut packed, &mut fs::File::create(game.join("game.sqlite")).unwrap()).unwrap();
    let store = rusqlite::Connection::open(game.join("game.sqlite")).unwrap();
    let readings = r#"[{"parses":[{"verb":"@destroy","slots":{"what":"my Coin"}}]}]"#;
    let old = format!(
        "INSERT INTO memo VALUES ('clauses|old', '{readings}');
         INSERT INTO verdict VALUES ('old', 1, 1, NULL, '{{\"verdict\":\"restate\",\"text\":\"\",\"readings\":{readings}}}');
         UPDATE step SET outcome = 'held', body = json_set(body, '$.reason', 'a contract''s code is at fault: é \"x\"')
         WHERE id = '1.1'"
    );
    store.execute_batch(&old).unwrap();
    assert!(works(&folder, &["verify"]));
    let text = |sql: &str| store.query_row(sql, [], |row| row.get::<_, String>(0)).unwrap();
    assert!(text("SELECT body FROM step WHERE id = '1.1'").ends_with(r#","fault":"é \"x\""}"#));
    for sql in [
        "SELECT value FROM memo WHERE label = 'clauses|old'",
        "SELECT body FROM verdict WHERE subject = 'old'",
    ] {
        assert!(text(sql).contains(r#""my":{"reference":"speaker"}"#), "{sql}");
    }
}
