//! What kills the daemon twice is set aside, and what cannot be written fails alone.

use super::*;
use crate::post::wait_for;

const SLOW: &str = "for _ = 1, 1900000 do end";

/// Kills a round twice, each time while its notes name a task of that kind.
fn die_twice(office: &Office, time: &str, task: &str) {
    for earlier_deaths in 0..2 {
        let _daemon = office.spawn(office.command(&["run", "--once", "--at", time]));
        // Until the daemon has counted its last death, the notes still name the task that it died in.
        wait_for("the task to begin", || {
            let notes = fs::read_to_string(office.folder.join("nomicd.vigil")).ok()?;
            let (doing, deaths) = notes.lines().next()?.split_once("deaths")?;
            (doing.contains(task) && deaths.matches(task).count() == earlier_deaths).then_some(())
        });
    }
}

#[test]
fn a_message_is_set_aside_until_the_officer_retries_it() {
    let mut office = with_club(&sipping(SLOW));
    let poison = office.post(Note::public("Ada", "I sip 15 times."));
    die_twice(&office, "2009-06-01 10:00", "playing");
    assert!(plays_on(&mut office).one_to("officer").says("died twice"));
    assert!(office.acts(&poison).is_empty() && office.json(&["status"])["unplayable"] == 1);

    let id = office.json(&["inbox"])[0]["id"].to_string();
    assert!(office.ok(&["inbox", "show", &id]).contains("I sip 15 times."));
    assert!(office.refused(&["inbox", "retry", "99"]).contains("no mail that is set aside"));
    office.ok(&["inbox", "retry"]);
    office.run().only(|mail| mail.answers(&poison));
    assert_eq!(outcomes(&office, &poison), ["done"; 15]);
}

#[test]
fn a_player_still_hears_if_the_daemon_died_twice_in_eir_receipt() {
    let mut office = Office::new();
    let template = office.folder.join("templates/receipt.txt");
    fs::create_dir_all(template.parent().unwrap()).unwrap();
    fs::write(template, "{% for _ in range(1000) %}{% for _ in range(1000) %}{% endfor %}{% endfor %}")
        .unwrap();
    let note = office.post(Note::public("Ada", "I move north."));
    die_twice(&office, "2009-06-01 10:00", "the receipt");
    let sent = office.run();
    assert!(sent.one_to("officer").says("died twice"));
    assert!(sent.only(|mail| mail.answers(&note)).says("Do not send it again"));
    assert_eq!(outcomes(&office, &note), ["done"]);
}

#[test]
fn a_duty_is_set_aside_until_the_officer_undoes_that() {
    let mut office = Office::new();
    office.install(
        r#"contract { title = "Mill", interface = 1, summary = "Grinds." }
        switch { name = "Ground", default = 0 }
        duty { name = "grind", every = "day", run = function() for _ = 1, 30000000 do end this().Ground += 1 end }"#,
    );
    die_twice(&office, "2009-06-02 01:00", "extra/grind");
    let alert = office.run_at("2009-06-02 01:00").one_to("officer");
    let ground = |office: &Office| office.json(&["show", "Mill"])["switches"]["Ground"].clone();
    assert!(alert.says("The duty extra/grind@2009-06-02T00:00:00Z is set aside") && ground(&office) == 0);
    plays_on(&mut office);

    let ruling = office.json(&["rulings", "--all"])[0]["number"].to_string();
    assert!(alert.says(&format!("nomicd undo {ruling}")));
    office.ok(&["undo", &ruling]);
    assert_eq!(ground(&office), 1);
}

#[test]
fn a_receipt_a_notice_or_a_page_that_cannot_be_written_fails_alone() {
    let mut office = Office::new();
    fs::create_dir_all(office.folder.join("templates/site")).unwrap();
    for name in ["receipt.txt", "held.txt", "site/intents.html"] {
        fs::write(office.folder.join("templates").join(name), "{{ nothing() }}").unwrap();
    }
    let note = office.post(Note::public("Ada", "I move north. I transfre 1 Medal to Bo."));
    let help = office.post(Note::private("Bo", "help"));
    let sent = office.run();
    assert_eq!(outcomes(&office, &note), ["done", "held"]);
    assert!(sent.one_to("Bo").answers(&help));
    sent.only(|mail| mail.says("the receipt for message") && mail.says("receipt.txt"));
    sent.only(|mail| mail.says("held.txt"));
    assert!(sent.only(|mail| mail.answers(&note)).says("Your message was played"));

    let site = office.folder.with_file_name("site");
    assert!(office.refused(&["site", site.to_str().unwrap()]).contains("but not intents.html"));
    assert!(fs::read_to_string(site.join("index.html")).unwrap().contains("north"));
}
