//! The week's mail to players and readers.

use super::mail::{Mail, Note};
use super::office::{Office, Sent};

const LIST: &str = "agora-official@example.org";

/// Six friends' first week, with one ruling. Di subscribes.
fn friends() -> Office {
    let mut office = Office::founded("agora");
    for name in ["Bo", "Cy", "Di", "Eve", "Flo"] {
        office.post(Note::public(name, "I register. I join The Grid. I move north."));
    }
    office.post(Note::public(
        "Bo",
        "I submit the following proposal, titled \"<b>Hush\": {\nNobody may sing.\n}",
    ));
    let moved = office.post(Note::public("Cy", "I move east."));
    let request = office.ask(Note::private("Di", "subscribe"));
    office.ask(Note::reply("Di", &request, "yes"));
    office.ok(&["void", office.acts(&moved)[0]["id"].as_str().unwrap()]);
    office
}

fn weekly(sent: &Sent) -> Mail {
    sent.only(|mail| mail.to == LIST && mail.subject.contains("the week to"))
}

#[test]
fn friends_get_one_short_mail_with_the_news_the_map_and_the_votes() {
    let mut office = friends();
    office.ok(&["note", "grid", "Mind the paint."]);
    let sent = office.run_at("2027-01-11 01:00");
    let mail = weekly(&sent);
    assert!(
        sent.0.iter().all(|other| other.to != LIST || other.id == mail.id || other.subject.contains("lotto"))
    );
    assert!(
        mail.body.lines().count() < 160 && mail.body.lines().all(|line| line.len() <= 72),
        "{}",
        mail.body
    );
    let order = [
        "Mind the paint.",
        "is void",
        "joined",
        "Bo: (50, 51)",
        "Nobody may sing.",
        "DEADLINES",
        "report NAME",
    ];
    let flat = mail.body.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(order.map(|words| flat.find(words).expect(words)).is_sorted(), "{}", mail.body);
    assert!(mail.says(office.json(&["chance"])["commitment"].as_str().unwrap()));
    let message = mail_parser::MessageParser::new().parse(mail.raw.as_bytes()).unwrap();
    let html = message.body_html(0).unwrap();
    assert!(html.contains("<pre>") && html.contains("Hush") && !html.contains("<b>Hush"), "{html}");
}

#[test]
fn the_short_mail_states_what_ratifies_and_can_be_doubted() {
    let mut office = friends();
    office.ok(&["grant", "Eve", "77", "Water Gnome"]);
    office.ok(&["set", "Flo", "Luck", "88"]);
    let mail = weekly(&office.run_at("2027-01-11 01:00"));
    let gnomes = &office.json(&["show", "Eve"])["assets"]["Water Gnome"];
    assert!(mail.says(&format!("Eve: Water {gnomes}")) && mail.says("Flo: Luck 88"), "{}", mail.body);
    office.post(Note::reply("Bo", &mail, "CoE: the gnomes report gives Eve too many.").on("agora-business"));
    office.run_at("2027-01-18 02:00");
    let published = office.json(&["publications"]);
    let status =
        |name: &str| &published.as_array().unwrap().iter().find(|it| it["report"] == name).unwrap()["status"];
    assert_eq!([status("gnomes"), status("luck")], ["doubted", "ratified"]);
}

#[test]
fn a_ruling_is_printed_once_in_the_reports_and_once_in_the_digest() {
    let mut office = friends();
    office.edit_config(|config| drop(config.remove("weekly_mail")));
    let sent = office.run_at("2027-01-11 01:00");
    assert!(sent.only(|mail| mail.to == LIST && mail.says("RULING:")).subject.contains("[Wizard]"));
    let digest = sent.one_to("Di");
    assert!(
        digest.body.lines().take(8).any(|line| line.contains("- Ruling")) && !digest.says("RULING:"),
        "{}",
        digest.body
    );
    assert!(
        office.ask(Note::reply("Di", &digest, "Please take me off this list")).says("subscribe to nothing")
    );
}

#[test]
fn the_reports_go_in_full_if_the_short_mail_cannot_be_written() {
    let mut office = friends();
    std::fs::create_dir(office.folder.join("templates")).unwrap();
    std::fs::write(office.folder.join("templates/weekly.txt"), "{{ 'soon' | date }}").unwrap();
    let sent = office.run_at("2027-01-11 01:00");
    assert!(
        sent.one_to("Officer").says("soon is not a time")
            && sent.0.iter().any(|mail| mail.to == LIST && mail.says("KNIGHTS"))
    );
}
