//! Backups can be trusted, and `status` knows a full disk.

use super::*;
use crate::post::wait_for;
use std::os::unix::fs::FileExt;
use std::process::Command;

#[test]
fn backups_keep_their_generations_and_a_damaged_game_replaces_none() {
    let office = Office::new();
    let place =
        |suffix: &str| office.folder.with_file_name(format!("backup{suffix}")).to_str().unwrap().to_owned();
    let scimitars = |suffix| {
        let shown: serde_json::Value =
            serde_json::from_str(&office.ok(&["show", "Bo", "--json", "-C", &place(suffix)])).unwrap();
        shown["assets"]["C Note"].as_u64()
    };
    for _ in 0..4 {
        office.ok(&["grant", "Bo", "1", "C Note"]);
        office.ok(&["backup", "--replace", &place("")]);
    }
    assert!(!fs::exists(place(".3")).unwrap());

    let file = office.folder.join("game.sqlite");
    let sql = "SELECT (rootpage - 1) * page_size FROM sqlite_schema, pragma_page_size WHERE name = 'mail_message_id'";
    let offset: u32 =
        rusqlite::Connection::open(&file).unwrap().query_row(sql, [], |row| row.get(0)).unwrap();
    fs::File::options().write(true).open(&file).unwrap().write_all_at(&[0; 64], offset.into()).unwrap();
    assert!(office.refused(&["verify"]).contains("damaged"));
    assert!(office.refused(&["backup", "--replace", &place("")]).contains("any earlier one is kept"));
    assert_eq!(["", ".1", ".2"].map(scimitars), [4, 3, 2].map(Some));
}

#[test]
fn status_is_unhealthy_while_nothing_can_be_written() {
    let office = Office::begun(chrono::Utc::now() - chrono::TimeDelta::minutes(1));
    let daemon = office.daemon();
    daemon.wait_for_log("keeping");
    for (limit, is_healthy) in [("8192:", false), ("unlimited:", true)] {
        let set = Command::new("prlimit")
            .args([format!("--fsize={limit}"), format!("--pid={}", daemon.process.id())])
            .status();
        assert!(set.unwrap().success());
        office.post_at(chrono::Utc::now(), Note::public("Bo", "I go on hold."));
        wait_for("status to change", || (office.json(&["status"])["healthy"] == is_healthy).then_some(()));
    }
}
