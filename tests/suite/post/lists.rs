//! Lists that hold reports or send no copy, and hosts that replace a Message-ID.

use super::mail::{Mail, Note};
use super::office::{Office, Sent, at};

const OFFICIAL: &str = "agora-official@example.org";
const BUSINESS: &str = "agora-business@example.org";

fn is_wizards(mail: &Mail) -> bool {
    mail.to == OFFICIAL && mail.subject.contains("[Wizard]")
}

/// A list's copy of the daemon's mail.
fn echo(office: &Office, mail: &Mail, forum: &str, time: &str) {
    let head = format!(
        "Received: by lists.example.org; {}\nList-Id: <{forum}.example.org>\n",
        at(time).to_rfc2822()
    );
    office.drop_in(&format!("echo-{forum}-{}", mail.id), (head + &mail.raw).as_bytes());
}

/// As Outlook sends it on.
fn renamed(mail: &Mail) -> Mail {
    let id = format!("{}@outlook.example", mail.raw.len());
    Mail { raw: mail.raw.replace(&format!("<{}>", mail.id), &format!("<{id}>")), id, ..mail.clone() }
}

fn reply(sender: &str, to: &Mail, body: &str) -> Note {
    Note::reply(sender, to, body)
        .with("References", &format!("{} <{}>", to.header("References").unwrap(), to.id))
}

fn status(office: &Office, report: &str) -> String {
    let all = office.json(&["publications"]);
    all.as_array().unwrap().iter().find(|one| one["report"] == report).unwrap()["status"]
        .as_str()
        .unwrap()
        .into()
}

fn doctor(office: &Office) -> String {
    office.ok(&["doctor"]).split_whitespace().collect::<Vec<_>>().join(" ")
}

fn quoting(mail: &Mail, words: &str) -> String {
    format!("{words}\n\n> {}", mail.body.replace('\n', "\n> "))
}

/// Monday's reports, of which all but the Wizard's come back.
fn monday(office: &mut Office) -> Sent {
    let sent = office.run_at("2009-06-08 01:00");
    for mail in sent.0.iter().filter(|mail| mail.to == OFFICIAL && !is_wizards(mail)) {
        echo(office, mail, "agora-official", "2009-06-08 01:05");
    }
    sent
}

#[test]
fn a_report_counts_from_its_return_to_the_home_forum() {
    let mut office = Office::new();
    let sent = monday(&mut office);
    let report = sent.only(is_wizards);
    echo(&office, &sent.one_to("spoon-business"), "spoon-business", "2009-06-08 01:05");
    echo(&office, &report, "agora-discussion", "2009-06-08 01:05");
    assert!(office.run_at("2009-06-08 02:00").0.is_empty());
    assert_eq!(status(&office, "grid"), "sent");

    let notice = office.run_at("2009-06-08 08:00").one_to("Officer");
    assert!(
        notice.says("has not come back") && notice.says("[Wizard]") && notice.says("nomicd revise"),
        "{}",
        notice.body
    );
    assert!(office.run_at("2009-06-09 08:00").0.is_empty());
    assert_eq!(status(&office, "grid"), "unseen");
    assert!(doctor(&office).contains("never came back"));

    echo(&office, &renamed(&report), "agora-official", "2009-06-10 12:00");
    office.run_at("2009-06-17 11:00");
    assert_eq!([status(&office, "grid"), status(&office, "luck")], ["posted", "ratified"]);
    office.run_at("2009-06-17 13:00");
    assert_eq!(status(&office, "grid"), "ratified");
}

#[test]
fn on_a_list_that_never_echoes_only_its_own_notice_or_a_bounce_stops_a_report() {
    type Notice = fn(&Mail) -> Note;
    fn from(sender: &str, text: &str, report: &Mail) -> Note {
        Note::private(sender, &format!("{text}\n\n    {}", report.subject.replace(", ", ",\n    ")))
            .with("Precedence", "bulk")
    }
    fn bounce(recipient: &str, action: &str, report: &Mail) -> Note {
        let status = format!("Final-Recipient: rfc822; {recipient}\nAction: {action}\nStatus: 4.4.1");
        let returned = renamed(report).raw;
        let body = format!(
            "--b\nContent-Type: message/delivery-status\n\n{status}\n\n--b\nContent-Type: message/rfc822\n\n{returned}\n--b--"
        );
        Note::private("MAILER-DAEMON", &body)
            .with("Content-Type", "multipart/report; report-type=delivery-status; boundary=b")
    }
    let cases: [(Notice, &str); 6] = [
        (|report| from("agora-official-bounces", "Ihre Nachricht wird zurückgehalten.", report), "unseen"),
        (|report| bounce(OFFICIAL, "failed", report), "unseen"),
        (|report| bounce(OFFICIAL, "delayed", report), "ratified"),
        (|report| bounce("bo@example.org", "failed", report), "ratified"),
        (|report| from("agora-official-bounces", "This was successfully received:", report), "ratified"),
        (|report| from("Bo", "This was rejected:", report), "ratified"),
    ];
    for (notice, wanted) in cases {
        let mut office = Office::new();
        let report = office.run_at("2009-06-08 01:00").only(is_wizards);
        office.post(notice(&report));
        let told =
            office.run_at("2009-06-16 02:00").0.iter().any(|mail| mail.subject.contains("Not delivered"));
        assert_eq!(
            (status(&office, "grid").as_str(), told),
            (wanted, wanted == "unseen"),
            "{}",
            notice(&report).text()
        );
        assert_eq!(status(&office, "luck"), "ratified");
        assert!(doctor(&office).contains("none came back"));
    }
}

#[test]
fn the_officer_can_post_an_unseen_report_or_say_that_the_list_does_not_echo() {
    let mut office = Office::new();
    let report = monday(&mut office).only(is_wizards);
    office.run_at("2009-06-09 10:00");
    office.post(Note::public("Officer", &report.body).on("spoon-business"));
    office.run();
    assert_eq!(status(&office, "grid"), "unseen");
    office.edit_config(|config| {
        for forum in config["forum"].as_array_mut().unwrap() {
            forum.as_table_mut().unwrap().insert("echoes".into(), false.into());
        }
    });
    assert_eq!(status(&office, "grid"), "posted");

    let mut office = Office::new();
    let report = monday(&mut office).only(is_wizards);
    office.run_at("2009-06-09 10:00");
    office.post(Note::public("Officer", &report.body));
    office.run_at("2009-06-16 11:00");
    assert_eq!(status(&office, "grid"), "ratified");
}

#[test]
fn a_long_report_counts_when_its_last_part_is_back_and_a_claim_can_answer_any() {
    let mut office = Office::new();
    office.edit_config(|config| {
        for forum in config["forum"].as_array_mut().unwrap() {
            forum.as_table_mut().unwrap().insert("max_kb".into(), 10.into());
        }
    });
    let parts: Vec<Mail> = office.run_at("2009-06-08 01:00").0.into_iter().filter(is_wizards).collect();
    assert!(parts.len() > 1 && parts[1].subject.ends_with(&format!("(part 2 of {})", parts.len())));
    parts[1..].iter().for_each(|part| echo(&office, part, "agora-official", "2009-06-08 01:05"));
    office.run_at("2009-06-08 02:00");
    assert_eq!(status(&office, "grid"), "sent");
    echo(&office, &parts[0], "agora-official", "2009-06-08 02:00");
    office.run();
    assert_eq!(status(&office, "grid"), "posted");
    office.post(
        reply("Bo", &renamed(&parts[1]), "CoE: that is wrong.").with("Subject", "No").on("agora-business"),
    );
    office.run();
    assert_eq!(status(&office, "grid"), "doubted");
}

#[test]
fn a_post_with_no_list_copy_is_held_at_its_own_time_and_keeps_a_report_from_ratifying() {
    let mut office = Office::new();
    let report = office.run_at("2009-06-08 01:00").only(is_wizards);
    let claim = office.post(reply("Bo", &report, "CoE: Ada is not White.").with("Cc", BUSINESS));
    assert!(office.run_at("2009-06-08 01:20").0.is_empty());
    let sent = office.run_at("2009-06-08 03:00");
    assert!(sent.one_to("Bo").says("no copy came from"));
    office.run_at("2009-06-16 10:00");
    assert_eq!(status(&office, "grid"), "posted");
    office.ask(Note::reply("Officer", &sent.one_to("Officer"), "admit"));
    assert_eq!(
        (office.acts(&claim)[0]["outcome"].as_str(), status(&office, "grid").as_str()),
        (Some("done"), "doubted")
    );
    assert_eq!(office.json(&["claims"])[0]["time"], "2009-06-08T01:00:00Z");
    office.ok(&["verify", "--deep"]);
}

#[test]
fn the_lists_copy_stands_for_a_direct_one_however_late_it_is() {
    for (wait, id, outcomes) in
        [("10:10", None, 1), ("10:10", Some("<wrapped@example.org>"), 1), ("15:00", None, 2)]
    {
        let mut office = Office::new();
        let direct = office.post(Note::private("Ada", "I move north.").with("Cc", BUSINESS));
        office.run_at(&format!("2009-06-01 {wait}"));
        let copy = direct.on("agora-business");
        office.post(id.map_or(copy.clone(), |id| copy.with("Message-ID", id)));
        office.run_at("2009-06-02 10:00");
        let moves = office.json(&["log", "--text", "north"]);
        assert_eq!((moves.as_array().unwrap().len(), office.square("Ada").as_str()), (outcomes, "(50, 51)"));
        assert_eq!(office.json(&["status"])["held"], 0);
    }
}

#[test]
fn at_gmail_the_owners_sent_copy_acts_and_an_imitation_does_not() {
    let mut office = Office::new();
    office.configure("trust", "host = 'gmail'");
    office.edit_config(|config| config.extend(toml::toml! { address = "ada+nomicd@example.org"  from = "ada@example.org"  officer = "ada@example.org" }));
    office.post(Note::private("Ada", "I move north.").with("To", BUSINESS));
    let outside = "mx.google.com; spf=fail smtp.mailfrom=example.org";
    let imitation = office.post(
        Note::private("Ada", "I move east.").with("To", BUSINESS).with("Authentication-Results", outside),
    );
    office.run_at("2009-06-02 10:00");
    assert_eq!(
        (office.square("Ada").as_str(), office.acts(&imitation)[0]["outcome"].as_str()),
        ("(50, 51)", Some("held"))
    );
    assert!(doctor(&office).contains("--send"));
}

#[test]
fn a_reply_finds_its_request_under_another_id_and_works_once() {
    let mut office = Office::new();
    office.post(Note::public("Ada", "If the moon is blue, I move north."));
    office.post(Note::private("Reader", "subscribe"));
    let sent = office.run();
    let held = renamed(&sent.one_to("Officer"));
    office.post(reply("Reader", &renamed(&sent.one_to("Reader")), "Yes"));
    office.ask(reply("Officer", &held, "restate I move north."));
    assert!(office.ask(reply("Officer", &held, "restate I move east.")).says("answered already"));
    assert_eq!(office.square("Ada"), "(50, 51)");
    assert!(office.ok(&["subscribers"]).contains("reader@example.org"));
}

#[test]
fn what_a_reply_on_the_list_gives_away_settles_nothing() {
    let mut office = Office::new();
    office.post(Note::public("Ada", "If the moon is blue, I move north."));
    office.post(Note::private("Bo", "add address eve@example.org"));
    let sent = office.run();
    let (held, request) = (sent.one_to("Officer"), sent.one_to("Bo"));
    office.post(reply("Officer", &renamed(&held), "Ada, what did you mean?").on("agora-discussion"));
    office.post(Note::public("Bo", &quoting(&request, "What is this?")));
    office.run();

    let renewed = office.ask(reply("Officer", &held, "restate I move east."));
    assert!(renewed.says("seen by others") && office.square("Ada") == "(50, 50)");
    office.ask(reply("Officer", &renewed, "restate I move north."));
    assert_eq!(office.square("Ada"), "(50, 51)");

    office.post(reply("Bo", &request, "yes"));
    let renewed = office.run().only(|_| true);
    assert!(renewed.to == "bo@example.org" && renewed.says("seen by others"));
    office.post(reply("Bo", &renewed, "yes"));
    office.run().one_to("Eve");
}

#[test]
fn the_key_in_a_quotation_finds_its_request_until_it_too_is_quoted_on_the_list() {
    for (is_quoted_on_list, square) in [(false, "(50, 51)"), (true, "(50, 50)")] {
        let mut office = Office::new();
        office.post(Note::public("Ada", "If the moon is blue, I move north."));
        let held = office.run().one_to("Officer");
        let question = if is_quoted_on_list { quoting(&held, "Ada?") } else { "Ada?".into() };
        office.post(reply("Officer", &held, &question).on("agora-discussion"));
        office.ask(Note::private("Officer", &quoting(&held, "restate I move north.")));
        assert_eq!(office.square("Ada"), square);
    }
}

#[test]
fn doctor_names_a_list_whose_posts_have_no_certain_author() {
    let mut office = Office::new();
    office.post(Note::public("Ada", "Hello.").with("From", &format!("Ada via Business <{BUSINESS}>")));
    for _ in 0..2 {
        let said = doctor(&office);
        assert!(said.contains(&format!("on {BUSINESS} had no certain author")), "{said}");
        office.run();
    }
}
