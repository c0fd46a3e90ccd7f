//! The officer's desk, through the command line and a mail host's checks.

use super::mail::Note;
use super::office::Office;

fn proven(note: Note) -> Note {
    note.with("Authentication-Results", "mail.example.org; dkim=pass header.d=example.org")
}

#[test]
fn neither_the_officers_nor_a_deputys_reply_rules_unless_it_is_proven() {
    let mut office = Office::new();
    office.configure("trust", "authserv_id = 'mail.example.org'");
    office.ok(&["deputy", "Pat@example.org"]);
    office.post(proven(Note::public("Ada", "I mvoe north.")));
    let sent = office.run();
    for name in ["Officer", "Pat"] {
        for words in ["yes", "set Ada Square (1, 1)"] {
            assert!(office.ask(Note::reply(name, &sent.one_to(name), words)).says("nothing proves"));
        }
        office.post(Note::private(name, "void 6.1"));
        assert!(office.run().0.is_empty());
    }
    assert_eq!(office.square("Ada"), "(50, 50)");
    office.ask(proven(Note::reply("Pat", &sent.one_to("Pat"), "yes")));
    assert_eq!(office.square("Ada"), "(50, 51)");
    let ruling = &office.json(&["rulings"])[0];
    assert!(ruling["by"] == "deputy" && ruling["deputy"]["address"] == "pat@example.org", "{ruling}");

    let export = office.folder.join("export");
    office.ok(&["export", export.to_str().unwrap()]);
    let journal = std::fs::read_to_string(export.join("journal.jsonl")).unwrap();
    assert!(journal.contains("\"Pat\"") && !journal.contains("pat@example.org"));
}

#[test]
fn a_deputy_gets_the_reports_that_await_approval_and_can_be_removed() {
    let mut office = Office::new();
    office.configure("report", "grid.approve = true");
    office.run_at("2009-06-08 01:00");
    assert!(
        office.refused(&["deputy", "pat@example.org", "--until", "2009-06-01"]).contains("must be after")
    );
    assert!(office.refused(&["deputy", "agora-business@example.org"]).contains("own addresses"));
    office.ok(&["deputy", "pat@example.org"]);
    let request =
        office.run().only(|mail| mail.to == "pat@example.org" && mail.subject.contains("To approve"));
    office.post(Note::reply("Pat", &request, "Looks good, send it"));
    office.run().only(|mail| mail.to == "agora-official@example.org" && mail.subject.contains("[Wizard]"));
    office.ok(&["deputy", "pat@example.org", "--remove"]);
    assert!(office.ok(&["deputy"]).contains("no deputy") && office.run().one_to("Pat").says("no longer"));
}

#[test]
fn revise_all_publishes_each_report_that_a_ruling_made_wrong() {
    let mut office = Office::new();
    let post = office.post(Note::public("Ada", "I move north."));
    office.run_at("2009-06-08 01:00");
    assert!(office.refused(&["revise", "all"]).contains("none to revise"));
    office.ok(&["void", office.acts(&post)[0]["id"].as_str().unwrap()]);
    assert!(office.ok(&["revise", "all"]).contains("[Wizard]"));
}
