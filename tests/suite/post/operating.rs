//! What an officer and systemd see of the daemon.

use super::mail::Note;
use super::office::{NOMICD, Office};
use super::{PATIENCE, wait_for};
use chrono::{TimeDelta, Utc};
use std::fs;
use std::os::unix::net::UnixDatagram;
use std::process::Command;

#[test]
fn the_daemon_reports_to_systemd_keeps_others_out_and_stops_cleanly() {
    let mut office = Office::begun(Utc::now() - TimeDelta::minutes(1));
    let socket = office.folder.join("notify");
    let systemd = UnixDatagram::bind(&socket).unwrap();
    systemd.set_read_timeout(Some(PATIENCE)).unwrap();
    let hear = |wanted: &str| {
        let mut said = [0; 512];
        while !systemd.recv(&mut said).map(|length| said[..length].starts_with(wanted.as_bytes())).unwrap() {}
    };
    let mut command = Command::new("sh");
    command.args(["-c", r#"WATCHDOG_PID=$$ exec "$0" -C "$1" run"#, NOMICD]).arg(&office.folder);
    command.env("NOTIFY_SOCKET", &socket).env("WATCHDOG_USEC", "400000").env("JOURNAL_STREAM", "1:1");
    let mut daemon = office.spawn(command);
    ["READY=1", "WATCHDOG=1", "WATCHDOG=1"].into_iter().for_each(hear);

    std::thread::scope(|scope| {
        // A socket that nobody reads would fill, and block the daemon.
        scope.spawn(|| hear("STOPPING=1"));
        assert!(office.refused(&["run", "--once"]).contains(&format!("process {}", daemon.process.id())));
        let note = office.post_at(Utc::now(), Note::public("Ada", "I move north."));
        wait_for("the receipt", || office.sent().0.into_iter().find(|mail| mail.answers(&note)));
        let status = office.json(&["status"]);
        assert!(status["running"] == true && status["inbox"]["worked"].is_string(), "{status}");
        assert!(status["next_duties"][0]["due"].is_string(), "{status}");
        assert!(daemon.terminate().success());
    });
    assert!(daemon.log().lines().all(|line| line.starts_with("<6>")), "{}", daemon.log());
    assert_eq!(office.json(&["status"])["running"], false);
    assert!(office.refused(&["run", "--once", "--at", "2100-01-01"]).contains("rehears"));
}

#[test]
fn a_clock_that_jumps_stops_play_and_alerts_the_officer_once() {
    let mut office = Office::new();
    office.run_at("2009-06-03 10:00");
    office.post(Note::public("Ada", "I move north."));
    for (time, fault) in [("2029-06-03 10:00", "far ahead"), ("2009-06-02 10:00", "gone back")] {
        for _ in 0..2 {
            assert!(office.refused(&["run", "--once", "--at", time]).contains(fault));
        }
        let sent = office.sent();
        assert!(sent.0.len() == 1 && sent.one_to("Officer").says(fault), "{sent:?}");
    }
    assert_eq!(office.square("Ada"), "(50, 50)");
    assert!(office.run_at("2009-06-03 11:00").one_to("Officer").subject.contains("Mended"));
    assert_eq!(office.square("Ada"), "(50, 51)");
}

#[test]
fn the_officer_can_vouch_for_the_clock_after_a_long_outage() {
    let mut office = Office::begun(Utc::now() - TimeDelta::days(15));
    office.configure("limits", "outage_days = 10");
    assert!(office.refused(&["run", "--once"]).contains("nomicd accept-clock"));
    assert!(office.refused(&["doctor"]).contains("accept-clock"));
    assert!(office.sent().to("agora-official").is_empty());
    office.ok(&["accept-clock"]);
    office.ok(&["run", "--once"]);
    office.sent().only(|mail| mail.to.starts_with("agora-official") && mail.subject.contains("[Wizard]"));
}

#[test]
fn duties_wait_for_the_inbox_and_the_officer_hears_of_a_long_failure() {
    let mut office = Office::new();
    let (inbox, away) = (office.folder.join("inbox"), office.folder.join("away"));
    fs::rename(&inbox, &away).unwrap();
    assert!(office.refused(&["run", "--once", "--at", "2009-06-08 01:00"]).contains("Maildir"));
    assert!(office.sent().0.is_empty());
    office.refused(&["run", "--once", "--at", "2009-06-08 01:20"]);
    assert!(office.sent().only(|_| true).subject.contains("unreachable"));
    fs::rename(&away, &inbox).unwrap();
    assert!(!office.run_at("2009-06-08 02:00").to("agora-official").is_empty());
}

#[test]
fn a_duty_gives_mail_in_transit_its_grace() {
    let mut office = Office::new();
    office.post_at(super::office::at("2009-06-08 00:01"), Note::public("Ada", "I move north."));
    assert!(office.run_at("2009-06-08 00:02").to("agora-official").is_empty());
    let ticket = Note::public("Ada", "I award Bo a Lotto Ticket numbered 101.");
    office.post_at(super::office::at("2009-06-07 23:59"), ticket);
    assert!(!office.run_at("2009-06-08 00:06").to("agora-official").is_empty());
    assert_eq!(office.json(&["show", "Bo"])["switches"]["Luck"], 2);
    assert_eq!(office.square("Ada"), "(50, 51)");
}

#[test]
fn run_refuses_imap_without_trust_and_a_rehearsal_over_smtp() {
    let office = Office::new();
    office.configure("outbox", "smtp = 'smtp://localhost:1'");
    assert!(office.refused(&["run", "--once", "--at", "2009-06-02"]).contains("Maildir"));
    office.configure("inbox", "imap = 'imaps://localhost:1'\nuser = 'u'\npassword_file = 'p'");
    assert!(office.refused(&["run"]).contains("authserv_id"));
    assert_eq!(office.command(&["run", "--at", "2009-06-02"]).output().unwrap().status.code(), Some(2));
}

#[test]
fn the_units_verify_and_are_hardened() {
    let scratch = tempfile::TempDir::new().unwrap();
    let units = ["nomicd.service", "nomicd-backup.service", "nomicd-backup.timer"];
    for name in units {
        let text = fs::read_to_string(format!("{}/systemd/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap();
        fs::write(scratch.path().join(name), text.replace("/usr/local/bin/nomicd", NOMICD)).unwrap();
    }
    let analyze = |arguments: &[&str], unit: &str| {
        let output =
            Command::new("systemd-analyze").args(arguments).arg(scratch.path().join(unit)).output().unwrap();
        assert!(output.status.success(), "{unit}: {output:?}");
    };
    for unit in units {
        analyze(&["verify", "--recursive-errors=no", "--man=no"], unit);
        if unit.ends_with(".service") {
            analyze(&["security", "--offline=true", "--threshold=20"], unit);
        }
    }
}

#[test]
fn the_backup_unit_runs_week_after_week_and_a_restored_game_catches_up() {
    let (mut office, backups) = (Office::new(), tempfile::TempDir::new().unwrap());
    let unit = include_str!("../../../systemd/nomicd-backup.service");
    let script = unit.lines().find_map(|line| line.strip_prefix("ExecStart=")).unwrap();
    let script = [
        ("$$", "$"),
        ("%%", "%"),
        ("/usr/local/bin/nomicd", NOMICD),
        ("/var/lib/nomicd-backup", backups.path().to_str().unwrap()),
        ("/var/lib/nomicd", office.folder.to_str().unwrap()),
    ]
    .iter()
    .fold(script.to_owned(), |script, (old, new)| script.replace(old, new));
    for _ in 0..2 {
        assert!(Command::new("sh").args(["-c", &script]).output().unwrap().status.success());
    }
    office.ask(Note::public("Ada", "I move north."));

    let backup = fs::read_dir(backups.path()).unwrap().next().unwrap().unwrap().path();
    fs::copy(backup.join("game.sqlite"), office.folder.join("game.sqlite")).unwrap();
    assert_eq!(office.square("Ada"), "(50, 50)");
    office.run();
    assert_eq!(office.square("Ada"), "(50, 51)");
}

#[test]
fn doctor_names_what_is_broken_and_its_remedy() {
    let office = Office::begun(Utc::now());
    assert!(office.json(&["doctor"]).as_array().unwrap().iter().all(|finding| finding["verdict"] == "ok"));
    fs::remove_dir_all(office.folder.join("inbox")).unwrap();
    fs::write(office.folder.join("game.sqlite"), "Not a database, but long enough to be taken for one.")
        .unwrap();
    let said = office.refused(&["doctor", "--json"]);
    assert!(
        said.contains("restore a backup") && said.contains("under [inbox]") && said.contains("2 faults"),
        "{said}"
    );
    office.configure("limits", "replys = 1");
    assert!(office.refused(&["doctor"]).contains("replys"));
}

#[test]
fn completions_and_the_manual_need_no_game() {
    for (arguments, mark) in [(&["completions", "bash"][..], "complete -F"), (&["man"], ".TH nomicd 1")] {
        let output = Command::new(NOMICD).args(arguments).current_dir("/").output().unwrap();
        let text = String::from_utf8(output.stdout).unwrap();
        assert!(text.contains(mark) && text.contains("doctor") && text.contains("once"), "{text}");
    }
}

#[test]
fn a_running_daemon_keeps_the_site_fresh_and_plays_on_when_it_cannot() {
    let mut office = Office::begun(Utc::now() - TimeDelta::minutes(1));
    office.configure("site", "folder = 'public'");
    let (mut daemon, site) = (office.daemon(), office.folder.join("public"));
    let shows = |square: &str| {
        let page = || fs::read_to_string(site.join("holders/ada.html")).ok();
        wait_for(square, || page().filter(|page| page.contains(square)))
    };
    shows("(50, 50)");
    office.post_at(Utc::now(), Note::public("Ada", "I move north."));
    shows("(50, 51)");

    // An update that is still under way may make the folder again.
    wait_for("a file in the site's place", || {
        fs::remove_dir_all(&site).and_then(|()| fs::write(&site, "in the way")).ok()
    });
    let note = office.post_at(Utc::now(), Note::public("Ada", "I move east."));
    wait_for("the receipt", || office.sent().0.into_iter().find(|mail| mail.answers(&note)));
    daemon.wait_for_log("cannot make the folder");
    fs::remove_file(&site).unwrap();
    office.post_at(Utc::now(), Note::public("Ada", "I move south."));
    shows("(51, 50)");
    assert!(daemon.terminate().success());
}
