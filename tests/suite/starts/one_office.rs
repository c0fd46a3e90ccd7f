//! docs/officers/one-office.md: from three reports and a mailbox to a running office.

use super::guide::{Desk, OFFLINE, succeeded, with};
use crate::post::mail::Note;

#[test]
fn three_commands_make_a_running_office() {
    let mut desk = Desk::following("officers/one-office.md", "purse");
    succeeded(desk.next("init"));
    succeeded(with(with(desk.next("setup"), &OFFLINE), &["--unauthenticated"]));
    desk.unplug();
    let posts = [
        ("Bo", "I buy 2 stamps."),
        ("Rex", "I pay 6 spendies to increase my radiance by 3."),
        ("Rex", "I award myself a Green Ribbon."),
    ]
    .map(|(sender, text)| desk.post("2026-06-03 10:00", Note::public(sender, text)));
    succeeded(with(desk.next("run"), &["--once", "--at", "2026-06-08 01:00"]));
    desk.assert_finished();

    assert_eq!(desk.outcomes(&posts), ["done", "failed", "logged"]);
    assert_eq!(["Ada", "Bo", "Rex"].map(|owner| desk.count(owner, "Spendy")), [20, 8, 4]);
    let sent = desk.sent();
    assert_eq!(sent.to("Ada").len(), sent.0.len(), "only the officer gets mail");
    assert!(sent.only(|mail| mail.subject.contains("[Spendor]")).says("Bo 8"));
    assert!(desk.ok(&["report", "Spendor"]).contains("Rex"));
}
