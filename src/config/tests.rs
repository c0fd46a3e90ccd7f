use super::*;

const HEAD: &str = "name = \"N\"\naddress = \"bot@example.org\"\nofficer = \"Wiz@example.org\"\n";
const FORUM: &str = "[[forum]]\nlist_id = \"a.example.org\"\naddress = \"a@example.org\"\nnomic = \"N\"\npublicity = \"public\"\n";

fn parse(tail: &str) -> Result<Config> {
    Config::parse(&format!("{HEAD}{tail}"))
}

#[test]
fn the_starter_reads_back() {
    let mut fora = parse(FORUM).unwrap().fora;
    fora[0].reports = true;
    let config = Config::parse(&starter("The \"Club\"", &fora)).unwrap();
    assert_eq!(config.name, "The \"Club\"");
    assert_eq!(config.trust, Trust::Unstated);
    assert!(matches!(config.inbox, Inbox::Maildir(_)) && config.fora[0].reports);
}

#[test]
fn urls_give_host_port_and_kind_of_tls() {
    for (url, expected) in [
        ("smtp://mail.example.org", ("mail.example.org", 587, true)),
        ("smtps://mail.example.org/", ("mail.example.org", 465, false)),
        ("smtp://[::1]:2525", ("::1", 2525, true)),
        ("smtps://[::1]", ("::1", 465, false)),
    ] {
        let Outbox::Smtp(Smtp { server, .. }) = parse(&format!("[outbox]\nsmtp = {url:?}")).unwrap().outbox
        else {
            panic!("{url} is not SMTP")
        };
        assert_eq!((server.host.as_str(), server.port, server.starttls), expected);
    }
}

#[test]
fn faults_name_the_line_and_the_remedy() {
    for (tail, line, remedy) in [
        ("oficer = 1", "line 4", "expected one of"),
        ("[inbox]\nmaildir = \"in\"\nimap = \"imaps://h\"", "line 4", "keep exactly one"),
        ("[inbox]\nimap = \"https://h\"", "line 4", "imaps://HOST:PORT"),
        ("[inbox]\nimap = \"imaps://h\"", "line 4", "needs `user`"),
        ("[inbox]\nmaildir = \"in\"\npoll_seconds = 0", "line 6", "nonzero"),
        ("[outbox]\nsmtp = \"smtp://h\"\nuser = \"u\"", "line 4", "password_file"),
        ("[trust]\nauthserv_id = \"h\"\nunauthenticated = true", "line 4", "keep one"),
        (&FORUM.replace("a@example.org", "A <a@example.org>"), "line 6", "write it bare"),
        (&FORUM.replace("a.example.org", "<a.example.org>"), "line 5", "between < and >"),
        (&FORUM.repeat(2), "line 9", "one [[forum]]"),
    ] {
        let error = parse(tail).unwrap_err().to_string();
        assert!(error.contains(line) && error.contains(remedy), "{tail}: {error}");
    }
}

#[test]
fn a_password_in_the_file_is_refused_and_not_repeated() {
    for keys in
        ["imap = \"imaps://h\"\nuser = \"u\"\npassword = \"hunter2\"", "imap = \"imaps://u:hunter2@h\""]
    {
        let error = parse(&format!("[inbox]\n{keys}")).unwrap_err().to_string();
        assert!(!error.contains("hunter2"), "{error}");
    }
}

/// Each host's headers, from the top, with VERDICT where its result stands.
const LAYOUTS: [(&str, &[&str]); 7] = [
    ("host = 'gmail'", &["mx.google.com; spf=VERDICT smtp.mailfrom=a@example.net"]),
    (
        "host = 'yahoo'",
        &["atlas9.free.mail.ne1.yahoo.com; dkim=unknown; spf=VERDICT smtp.mailfrom=example.net;"],
    ),
    (
        "host = 'outlook'",
        &[
            "spf=none (sender IP is 192.0.2.1) smtp.mailfrom=x.com; dkim=VERDICT header.d=example.net;compauth=none",
        ],
    ),
    (
        "host = 'outlook'",
        &["mx.microsoft.com 1; spf=VERDICT smtp.mailfrom=example.net; dkim=none header.d=none"],
    ),
    (
        "host = 'fastmail'",
        &[
            "mx2.messagingengine.com; x-ptr=pass",
            "mx2.messagingengine.com; arc=none",
            "mx2.messagingengine.com; dkim=VERDICT header.d=example.net; spf=none",
        ],
    ),
    (
        "host = 'icloud'",
        &[
            "dmarc.icloud.com; dmarc=none header.from=x.com",
            "dkim-verifier.icloud.com; dkim=fail header.d=x.com",
            "dkim-verifier.icloud.com; dkim=VERDICT header.d=example.net",
            "spf.icloud.com; spf=none",
        ],
    ),
    (
        "authserv_id = '*.example.org'\nlast_check = 'spf'",
        &["in4.example.org; dmarc=none", "in4.example.org; spf=VERDICT smtp.mailfrom=example.net"],
    ),
];

fn is_proven(keys: &str, head: &str) -> bool {
    let letter = crate::mail::open_headers(format!("{head}From: a@example.net\n\n").as_bytes(), &[]).unwrap();
    parse(&format!("[trust]\n{keys}")).unwrap().trust.verifier().unwrap().proves(&letter, "example.net")
}

#[test]
fn each_host_proves_real_mail_and_nothing_that_a_sender_adds_below() {
    for (keys, layout) in LAYOUTS {
        let head = |verdict| -> Vec<String> {
            layout
                .iter()
                .map(|value| format!("Authentication-Results: {}\n", value.replace("VERDICT", verdict)))
                .collect()
        };
        assert!(is_proven(keys, &head("pass").concat()), "{keys}");
        let failed = head("fail").concat();
        for start in 0..layout.len() {
            assert!(
                !is_proven(keys, &(failed.clone() + &head("pass")[start..].concat())),
                "{keys}, from {start}"
            );
        }
        let earlier_hop =
            format!("{}Received: by mx.example.com\n{}", head("fail")[0], head("pass")[1..].concat());
        assert!(!is_proven(keys, &earlier_hop), "{keys}");
    }
    for server in ["evil-yahoo.com", "yahoo.com.example.com", "com"] {
        assert!(!is_proven(
            "host = 'yahoo'",
            &format!("Authentication-Results: {server}; dkim=pass header.d=example.net\n")
        ));
    }
}
