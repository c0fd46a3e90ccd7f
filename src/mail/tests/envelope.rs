use super::*;

#[test]
fn headers_are_unfolded_and_decoded() {
    let letter = letter(
        "Subject: =?iso-8859-1?q?Zo=EB=0D=0As?=\n  turn\nMessage-ID: <c@x> (mine)\nIn-Reply-To: <b@x>\n\
         References: <a@x>\n <b@x>\nTo: Friends: A@x.org, b@x.org;\nDelivered-To: c@x.org\n\
         List-Id: \"Not <discussion.example.org> \\(PF\\)\"\n <Business.example.org>",
        "",
    );
    assert_eq!((letter.subject.as_str(), letter.message_id.as_deref()), ("Zoë s turn", Some("c@x")));
    assert_eq!(letter.parents, ["b@x", "a@x"]);
    assert_eq!(letter.recipients, ["a@x.org", "b@x.org", "c@x.org"]);
    assert_eq!(letter.list_id.as_deref(), Some("business.example.org"));
}

#[test]
fn two_lists_in_list_id_are_in_doubt() {
    assert!(
        letter("List-Id: <business.example.org>\nList-Id: <discussion.example.org>", "").body_doubt.is_some()
    );
}

#[test]
fn only_real_times_are_read() {
    let date = |text: &str| {
        let raw = format!(
            "Date: {text}

"
        );
        crate::mail::time::date(&crate::mail::Headers::of_message(raw.as_bytes()).0)
            .map(|time| time.to_rfc3339())
    };
    for text in [
        "Mon, 1 Jun 2009 06:00:00 -0400 (EDT)",
        "1 Jun 09 06:00 EDT",
        "Fri, 01 Jun 2009 12:00:00 +0200",
        "Mon, 1 Jun 2009 10:00:00",
        "Mon Jun  1 10:00:00 2009",
    ] {
        assert_eq!(date(text).as_deref(), Some("2009-06-01T10:00:00+00:00"), "{text}");
    }
    assert_eq!((date("31 Feb 2009 10:00:00 +0000"), date("soon")), (None, None));
    let stamps = "Received: by a; never\nReceived: from by (by fake; x) by Mail.example.org\n id 1; 1 Jun 2009 10:00 +0000";
    let hosts: Vec<_> = letter(stamps, "").received.into_iter().map(|stamp| stamp.by).collect();
    assert_eq!(hosts, [Some("mail.example.org".into())]);
}

#[test]
fn counting_and_answering_are_decided_apart() {
    for (headers, origin, wants_replies) in [
        ("Auto-Submitted: no", Origin::Person, true),
        ("Precedence: bulk\nList-Id: <business.example.org>", Origin::Person, true),
        ("Subject: Out of office", Origin::Person, true),
        ("Subject: Re: Automatic reply: hello", Origin::Person, true),
        ("Precedence: bulk", Origin::Person, false),
        ("X-Auto-Response-Suppress: DR, All", Origin::Person, false),
        ("Auto-Submitted: auto-generated", Origin::Person, false),
        ("Auto-Submitted: auto-generated\nIn-Reply-To: <a@x>", Origin::Automatic, false),
        ("Auto-Submitted: Auto-Replied (vacation)\nReturn-Path: <>", Origin::Automatic, false),
        ("X-Autoreply: yes", Origin::Automatic, false),
        ("Subject: BUS: Automatic reply: hello", Origin::Automatic, false),
        ("From: business-admin@example.org\nList-Id: <business.example.org>", Origin::Automatic, false),
        ("Return-Path: <>", Origin::Bounce { failed: vec![], returned: vec![], may_mend: false }, false),
        (
            "From: MAILER-DAEMON (Mail Delivery System)",
            Origin::Bounce { failed: vec![], returned: vec![], may_mend: false },
            false,
        ),
    ] {
        let letter = letter(headers, "");
        assert_eq!((letter.origin, letter.wants_replies), (origin, wants_replies), "{headers}");
    }
}

#[test]
fn a_bounce_names_the_recipients_that_failed_for_good() {
    let status = "Reporting-MTA: dns; mail.example.org\n\n\
                  Final-Recipient: rfc822; Gone@example.org\nAction: failed\nStatus: 5.1.1\n\n\
                  Final-Recipient: rfc822; late@example.org\nAction: failed\nStatus: 4.4.1\n\n\
                  Final-Recipient: rfc822; slow@example.org\nAction: delayed\nStatus: 4.2.2";
    let parts = [
        ("text/plain", "Sorry."),
        ("message/delivery-status", status),
        ("text/rfc822-headers", "Message-ID: <r@x>"),
    ];
    let wanted = Origin::Bounce {
        may_mend: false,
        failed: vec!["gone@example.org".into(), "late@example.org".into()],
        returned: vec!["r@x".into()],
    };
    assert_eq!(multipart("report; report-type=delivery-status", &parts).origin, wanted);
}

#[test]
fn a_bounce_in_prose_names_its_recipients_too() {
    let bounce =
        letter("From: MAILER-DAEMON@example.org", "I have given up.\n\n<Gone@example.org>:\nNo mailbox.");
    assert_eq!(
        bounce.origin,
        Origin::Bounce { failed: vec!["gone@example.org".into()], returned: vec![], may_mend: false }
    );
}
