//! Amending code and checking draws, by the commands that players and the officer use.

use std::io::Write;
use std::process::{Command, Output, Stdio};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn nomicd(args: &[&str], input: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_nomicd"));
    command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

#[track_caller]
fn printed(args: &[&str]) -> String {
    let output = nomicd(args, "");
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn players_add_a_weapon_to_the_grid_by_mail() {
    assert!(printed(&["test", &format!("{ROOT}/tests/plays/new-weapon.play")]).contains("1 passed"));
}

/// The Grid's own plays must also pass without the rules' authority, and then the reader does not know its nouns.
#[test]
fn knights_say_several_things_in_one_breath() {
    assert!(printed(&["test", &format!("{ROOT}/tests/plays/one-breath.play")]).contains("1 passed"));
}

#[test]
fn the_draw_in_the_manual_checks_and_a_changed_one_does_not() {
    let manual = include_str!("../../docs/players/chance.md");
    assert!(nomicd(&["chance", "check"], manual).status.success());
    let wrong = nomicd(&["chance", "check"], &manual.replace("Result: ", "Result: 9"));
    assert_eq!(wrong.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&wrong.stdout).contains("WRONG: the formula gives"));
    assert_eq!(nomicd(&["chance", "check"], "No draw here.").status.code(), Some(1));
}

#[test]
fn a_draw_checks_from_the_mail_alone() {
    let scratch = tempfile::tempdir().unwrap();
    let game = scratch.path().to_str().unwrap();
    printed(&["init", game, "--at", "2020-01-06"]);
    printed(&["-C", game, "run", "--once", "--at", "2020-01-13 01:00"]);
    let sent = std::fs::read_dir(scratch.path().join("outbox/new")).unwrap();
    let mails = sent.map(|mail| std::fs::read_to_string(mail.unwrap().path()).unwrap());
    let draws: Vec<String> = mails.filter(|mail| mail.contains("Candidates:")).collect();
    assert_eq!(draws.len(), 2, "the announcement and the report");
    assert!(draws.iter().all(|mail| nomicd(&["chance", "check"], mail).status.success()));
}

#[test]
fn running_code_is_written_out_changed_staged_and_compared() {
    let scratch = tempfile::tempdir().unwrap();
    let (game, folder) = (scratch.path().to_str().unwrap(), scratch.path().join("gnomes"));
    printed(&["init", game, "--at", "2020-01-06"]);
    printed(&["-C", game, "code", "gnomes", "--into", game]);
    let stage = ["-C", game, "stage", folder.to_str().unwrap()];
    assert!(String::from_utf8_lossy(&nomicd(&stage, "").stderr).contains("already runs that code"));
    std::fs::write(folder.join("text.md"), "Gnomes are small.\n").unwrap();
    let receipt = printed(&stage);
    let name = receipt.split("Code ").nth(1).unwrap().get(..12).unwrap();
    assert!(printed(&["-C", game, "code", name, "--diff"]).contains("+ Gnomes are small."));
    assert_eq!(printed(&["-C", game, "upgrade"]), "There is nothing to upgrade.\n");
}
