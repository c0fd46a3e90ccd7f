//! Players and contracts that try to stop, flood or cheat the game.

mod backdating;
mod budgets;
mod confinement;
mod floods;
mod keeping;
mod last_resort;
mod luck;
mod simulation;

use crate::post::mail::Note;
use crate::post::office::{Office, Sent};
use std::fs;

const CLUB: &str = r#"contract { title = "Tea Club", interface = 1, summary = "Tea.", joinable = true }"#;
const PLAY: &str = "game blank\nat 2024-01-01 10:00\n$ install tea-club\n";
/// Luau compares two long strings in one step.
const UNMETERED: &str = r#"local a = string.rep("a", 900000) local b = a .. "b" while a < b do end"#;

/// Ada's private contract, with some more files.
fn install_club(office: &Office, code: &str, files: &[(&str, &str)]) {
    let folder = office.folder.with_file_name("tea-club");
    fs::create_dir_all(&folder).unwrap();
    for (name, text) in files.iter().chain(&[("main.luau", &*format!("{CLUB}\n{code}"))]) {
        fs::write(folder.join(name), text).unwrap();
    }
    office.ok(&["install", folder.to_str().unwrap(), "--confined", "--founder", "Ada"]);
}

fn with_club(code: &str) -> Office {
    let office = Office::new();
    install_club(&office, code, &[]);
    office
}

fn sipping(body: &str) -> String {
    format!(r#"action {{ name = "sip", says = {{ "sip" }}, act = function(player) {body} end }}"#)
}

fn staging(code: &str, play: &str) -> Note {
    let file = |name, text: &str| {
        format!(
            "--b\nContent-Type: text/plain\nContent-Disposition: attachment; filename=\"{name}\"\n\n{text}\n"
        )
    };
    let files = file("main.luau", &format!("{CLUB}\n{code}")) + &file("a.play", play);
    Note::public("Ada", &format!("--b\n\nI stage the attached code for Tea Club.\n{files}--b--"))
        .with("Content-Type", "multipart/mixed; boundary=b")
}

fn outcomes(office: &Office, note: &Note) -> Vec<String> {
    office.acts(note).iter().map(|act| act["outcome"].as_str().unwrap().into()).collect()
}

fn is_suspended(office: &Office, id: &str) -> bool {
    let contracts = office.json(&["code"]);
    contracts
        .as_array()
        .unwrap()
        .iter()
        .any(|contract| contract["id"] == id && contract["suspended"].is_string())
}

/// Bo's next act is done, and history replays as it was. Gives all the mail of that round.
#[track_caller]
fn plays_on(office: &mut Office) -> Sent {
    let next = office.post(Note::public("Bo", "I submit a proposal: {Repeal Rule 101.}"));
    let sent = office.run();
    assert!(sent.only(|mail| mail.answers(&next)).says("Done"));
    office.ok(&["verify", "--deep"]);
    sent
}
