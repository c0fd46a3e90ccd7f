//! Subscriptions, from the request to the last bounce.

use super::mail::{Mail, Note};
use super::office::Office;

fn subscribe(office: &mut Office, reader: &str, names: &str) {
    let request = office.ask(Note::private(reader, &format!("subscribe {names}")));
    assert!(office.ask(Note::reply(reader, &request, "")).says("You subscribe to"));
}

fn readers(office: &Office) -> Vec<String> {
    let listed = office.json(&["subscribers"]);
    listed.as_array().unwrap().iter().map(|one| one["address"].as_str().unwrap().into()).collect()
}

fn bounce(of: &Mail, id: &str, status: &str) -> Note {
    let to = &of.to;
    let report = format!(
        "--b\nContent-Type: message/delivery-status\n\nReporting-MTA: dns; example.org\n\n\
         Final-Recipient: rfc822; {to}\nAction: failed\nStatus: {status}\n\n\
         --b\nContent-Type: text/rfc822-headers\n\nMessage-ID: <{id}>\nTo: {to}\n\n--b--"
    );
    Note::private("Mailer-Daemon", &report)
        .with("Content-Type", "multipart/report; report-type=delivery-status; boundary=b")
}

#[test]
fn each_reader_gets_one_copy_of_what_e_chose_and_the_latest_at_once() {
    let mut office = Office::new();
    subscribe(&mut office, "Reader", "");
    subscribe(&mut office, "Di", "to the Grand Poobah's report");
    let sent = office.run_at("2009-06-08 01:00");
    let (digest, luck) = (sent.one_to("Reader"), sent.one_to("Di"));
    assert!(digest.says("Wizard") && digest.says("Grand Poobah") && digest.header("List-Id").is_some());
    assert!(
        luck.subject.contains("[Grand Poobah]")
            && luck.header("List-Unsubscribe") != digest.header("List-Unsubscribe")
    );
    let mut reports = sent.to("agora-official");
    reports.retain(|mail| mail.subject.starts_with('['));
    assert!(reports.len() > 1 && reports.iter().all(|report| report.says("subscribe")));

    let request = office.ask(Note::private("Cy", "subscribe grid"));
    office.post(Note::reply("Cy", &request, "Yes, please."));
    office.run().only(|mail| mail.to == "cy@example.org" && mail.subject.contains("[Wizard]"));

    office.ok(&["publish", "grid"]);
    let sent = office.run_at("2009-06-09 01:00");
    assert_eq!((sent.to("Cy").len(), sent.to("Reader").len()), (1, 0), "the digest is weekly");

    office.post(Note::reply("Ada", &luck, "CoE: Bo won.").on("agora-business"));
    office.run();
    assert_eq!(office.json(&["claims"])[0]["report"], "luck");
}

#[test]
fn only_its_readers_timely_reply_starts_a_subscription() {
    let mut office = Office::new();
    let request = office.ask(Note::private("Reader", "subscribe"));
    office.post(Note::reply("Eve", &request, "Yes."));
    office.post(Note::reply("Reader", &request, "I am away.").with("Auto-Submitted", "auto-replied"));
    office.post(Note::reply("Reader", &request, "I did not ask for this."));
    office.post(Note::private("Reader", "confirm 00000000000000000000000000000000"));
    office.run();
    office.run_at("2009-06-09 10:00");
    assert!(office.ask(Note::reply("Reader", &request, "Yes.")).says("expired"));
    assert!(readers(&office).is_empty());

    let request = office.ask(Note::private("Reader", "subscribe"));
    let token = request.body.lines().map(str::trim).find(|line| line.starts_with("confirm ")).unwrap();
    office.ask(Note::private("Reader", "").with("Subject", token));
    assert_eq!(readers(&office), ["reader@example.org"]);
    office.ask(Note::private("Reader", "unsubscribe me, please"));
    office.ask(Note::reply("Reader", &request, "Yes."));
    assert!(readers(&office).is_empty(), "a request was confirmed twice");
}

#[test]
fn a_reader_can_leave_without_proof_and_nobody_can_leave_for_em() {
    let mut office = Office::new();
    office.configure("trust", "authserv_id = 'mail.example.org'");
    for reader in ["Cy", "Di", "Reader"] {
        subscribe(&mut office, reader, "grid");
    }
    let sent = office.run_at("2009-06-08 01:00");
    let link = sent.one_to("Cy").header("List-Unsubscribe").unwrap();
    let subject = link.trim_end_matches('>').split_once("?subject=").unwrap().1.replace("%20", " ");
    office.post(Note::private("Alias", "").with("Subject", &subject).with("Auto-Submitted", "auto-replied"));
    office.post(Note::reply("Di", &sent.one_to("Di"), "Unsubscribe"));
    office.post(Note::private("Reader", "unsubscribe"));
    office.run();
    assert_eq!(readers(&office), ["reader@example.org"]);
    office.ok(&["subscribers", "remove", "Reader@example.org"]);
    assert!(readers(&office).is_empty());
}

#[test]
fn three_hard_bounces_end_a_subscription_and_soft_or_forged_ones_do_not() {
    let mut office = Office::new();
    for reader in ["Cy", "Di", "Reader"] {
        subscribe(&mut office, reader, "grid");
    }
    for day in ["08", "15", "22"] {
        assert_eq!(readers(&office).len(), 3);
        let sent = office.run_at(&format!("2009-06-{day} 01:00"));
        let [gone, full, framed] = ["Cy", "Di", "Reader"].map(|reader| sent.one_to(reader));
        office.post(bounce(&gone, &gone.id, "5.1.1"));
        office.post(bounce(&gone, &gone.id, "5.1.1"));
        office.post(bounce(&full, &full.id, "4.2.2"));
        office.post(bounce(&framed, "guess@example.org", "5.1.1"));
        assert!(office.run().0.is_empty(), "a bounce was answered");
    }
    assert_eq!(readers(&office), ["di@example.org", "reader@example.org"]);
}

#[test]
fn the_officer_hears_of_a_report_that_the_list_returns() {
    let mut office = Office::new();
    let report = office.run_at("2009-06-08 01:00").to("agora-official")[0].clone();
    office.post(bounce(&report, &report.id, "5.7.1"));
    assert!(office.run().one_to("Officer").says("to agora-official@example.org has bounced"));
}
