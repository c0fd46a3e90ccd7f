use super::*;

const VIA: &str = "From: Ada via business <business@example.org>";

/// The author's address, and whether it is sure.
fn author(headers: &str) -> (String, bool) {
    let letter = letter(headers, "");
    (letter.author.map(|author| author.address).unwrap_or_default(), letter.author_doubt.is_none())
}

#[test]
fn the_author_is_in_from() {
    for from in [
        "\"Lovelace, Ada\" <ADA@Example.ORG>",
        "Lovelace, Ada <ada@example.org>",
        "\"bo@example.org\" <ada@example.org>",
        "Ada at home <ada@example.org>",
        "ada at example.org (Ada at home)",
        "Ada <ada at example.org>",
        "Bo via business <ada@example.org>\nReply-To: bo@example.org\nList-Post: <mailto:ada@example.org>",
    ] {
        assert_eq!(author(&format!("From: {from}")), ("ada@example.org".into(), true), "{from}");
    }
    assert!(!author("From: ada@example.org, bo@example.org").1);
    let twice = message("Subject: x\nFrom: bo@example.org", "");
    assert!(open(&twice, &[]).unwrap_err().contains("more than one From"));
    assert_eq!(open_headers(&twice, &[]).unwrap().author, None);
}

#[test]
fn a_rewritten_author_is_recovered() {
    for rest in [
        "Reply-To: Ada <ada@example.org>\nCc: Bo <bo@example.org>",
        "Reply-To: discussion@example.org\nCc: ada@example.org",
        "Reply-To: discussion@example.org, Ada <ada@example.org>",
        "Reply-To: Bo <bo@example.org>, Ada <ada@example.org>\nX-MailFrom: ada@example.org",
        "X-Original-From: Ada <ada@example.org>",
    ] {
        let letter = letter(&format!("{VIA}\n{rest}"), "");
        let ada = Mailbox { name: Some("Ada".into()), address: "ada@example.org".into() };
        assert_eq!((letter.author, letter.author_doubt), (Some(ada), None), "{rest}");
    }
}

#[test]
fn a_rewritten_author_who_may_be_someone_else_is_in_doubt() {
    for (rest, likeliest) in [
        ("Cc: ada@example.org, Bo <bo@example.org>", "ada@example.org"),
        (
            "Cc: bo@example.org, Ada <ada@example.org>\nX-MailFrom: ada@example.org\nX-MailFrom: bo@example.org",
            "bo@example.org",
        ),
        (
            "Reply-To: discussion@example.org, Ada <bo@example.org>\nCc: Ada <ada@example.org>",
            "ada@example.org",
        ),
        ("Reply-To: Bo <bo@example.net>", "bo@example.net"),
        ("Reply-To: discussion@example.org", ""),
    ] {
        assert_eq!(author(&format!("{VIA}\n{rest}")), (likeliest.into(), false), "{rest}");
    }
}

const MAILMAN_2: &str = "X-BeenThere: business@example.org";

#[test]
fn the_author_is_found_where_each_list_leaves_em() {
    for rest in [
        "Reply-To: chat@example.org\nCc: Ada <ada@example.net>".into(),
        "Reply-To: chat@example.org\nCc: Ada <ada@example.net>, Cy <cy@example.com>, di@example.com".into(),
        "Reply-To: chat@example.org\nCc: Cy <cy@example.com>, Ada <ada@example.net>".into(),
        "Reply-To: chat@example.org\nCc: cy@example.com, Ada <ada@example.net>\nX-MailFrom: ada@example.net"
            .into(),
        "Reply-To: chat@example.org, ada@example.net\nCc: Ada <ada@example.net>, Cy <cy@example.com>".into(),
        format!("{MAILMAN_2}\nReply-To: discussion@example.org\nCc: Ada <ada@example.net>, cy@example.com"),
    ] {
        assert_eq!(author(&format!("{VIA}\n{rest}")), ("ada@example.net".into(), true), "{rest}");
    }
    for headers in [
        format!("From: Countess via business <business@example.org>\n{MAILMAN_2}\nReply-To: chat@example.org\nCc: ada@example.net, Cy <cy@example.com>"),
        "From: Ada via Play <play@old.example.com>\nList-Id: <play.example.com>\nList-Post: <mailto:play@old.example.com>\nReply-To: Ada <ada@example.net>".into(),
        "From: Ada via Play <play@example.com>\nList-Id: <play.example.com>\nReply-To: Ada <ada@example.net>".into(),
        "From: \"Ada via groups.example\" <ada=example.net@groups.example>\nList-Id: <play.groups.example>\nReply-To: play@groups.example, bo@example.org".into(),
    ] {
        assert_eq!(author(&headers), ("ada@example.net".into(), true), "{headers}");
    }
}

#[test]
fn a_sender_cannot_pass_for_another_by_filling_the_lists_headers() {
    for rest in [
        "Reply-To: eve@example.com\nCc: Ada <ada@example.net>".into(),
        "Reply-To: discussion@example.org, eve@example.com\nCc: Ada <ada@example.net>".into(),
        "Reply-To: eve@example.com, Ada <ada@example.net>".into(),
        "Reply-To: discussion@example.org\nCc: Ada <eve@example.com>, Ada <ada@example.net>".into(),
        "Reply-To: discussion@example.org\nCc: eve@example.com, Ada <ada@example.net>".into(),
        "Reply-To: discussion@example.org\nCc: Ada <ada@example.net>, eve@example.com\nX-MailFrom: eve@example.com".into(),
        format!("{MAILMAN_2}\nX-MailFrom: ada@example.net\nReply-To: discussion@example.org\nCc: eve@example.com, Ada <ada@example.net>"),
    ] {
        assert_ne!(author(&format!("{VIA}\n{rest}")), ("ada@example.net".into(), true), "{rest}");
    }
    let posing = "From: Ada via x <eve@example.com>\nList-Id: <business.example.org>\nList-Post: <mailto:eve@example.com>";
    assert!(!author(&format!("{posing}\nReply-To: Ada <ada@example.net>")).1);
    assert_eq!(author("From: ada=example.net@example.com"), ("ada=example.net@example.com".into(), true));
}

#[test]
fn a_list_that_is_not_configured_is_never_the_author() {
    assert_eq!(author(&format!("{VIA}\nReply-To: chat@example.org")), (String::new(), false));
    assert_eq!(
        author("From: Ada via chat <chat@example.com>\nReply-To: chat@example.com"),
        (String::new(), false)
    );
}

#[test]
fn the_game_tells_a_person_at_the_lists_domain_from_a_list() {
    let settled = |rest: &str| {
        let (mailbox, doubt) = letter(&format!("{VIA}\n{rest}"), "")
            .rewritten
            .unwrap()
            .author(|address| address == "al@example.org");
        (mailbox.unwrap().address, doubt.is_none())
    };
    assert_eq!(settled("Reply-To: al@example.org"), ("al@example.org".into(), true));
    assert_eq!(
        settled("Reply-To: al@example.org\nCc: Ada <ada@example.net>"),
        ("al@example.org".into(), true)
    );
}

#[test]
fn sympa_and_google_groups_keep_the_author_in_headers_of_their_own() {
    let list = VIA.split_once('>').unwrap();
    let address = list.0.rsplit_once('<').unwrap().1;
    for (name, rest) in [
        ("\"Ada\" (via business Mailing List)", ""),
        ("\"Ada (ada@example.org via business Mailing List)\"", ""),
        (
            "\"'Ada' via Business\"",
            "\nCc: Bo <bo@example.org>\nX-Google-Group-Id: 1\nX-Original-Sender: ada@example.org",
        ),
    ] {
        let headers =
            format!("From: {name} <{address}>{}\nX-Original-From: Ada <ada@example.org>{rest}", list.1);
        let letter = letter(&headers, "");
        let ada = Mailbox { name: Some("Ada".into()), address: "ada@example.org".into() };
        assert_eq!((letter.author, letter.author_doubt), (Some(ada), None), "{name}");
    }
}
