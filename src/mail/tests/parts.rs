use super::*;

#[test]
fn transfer_encodings_are_undone_even_if_damaged() {
    let (printable, base64) =
        ("Content-Transfer-Encoding: Quoted-Printable", "Content-Transfer-Encoding: base64");
    assert_eq!(fresh(printable, "Caf=C3=A9: AI=2, no=\nrth == ="), "Café: AI=2, north ==");
    assert_eq!(fresh(base64, "SSBtb3ZlIG5v\ncnRoLg==\n"), NORTH);
    assert_eq!(fresh(base64, "SSBtb3ZlIG5vcnRoLg"), NORTH);
    assert_eq!(fresh(base64, "SSBtb3ZlIG5vcnRoLg==\n____\nbusiness mailing list"), NORTH);
    let misstated = letter(base64, NORTH);
    assert!(misstated.body_doubt.is_some() && misstated.body.fresh() == NORTH);
}

#[test]
fn text_is_read_in_its_charset_even_if_none_is_named() {
    let read = |label: &str, bytes: &[u8]| {
        let raw = message(&format!("Content-Type: text/plain; charset={label}"), bytes);
        open(&raw, &[]).unwrap().body.fresh()
    };
    for label in ["utf-8", "us-ascii", "x-unknown"] {
        assert_eq!(read(label, "Zoë moves.".as_bytes()), "Zoë moves.", "{label}");
    }
    for label in ["iso-8859-1", "us-ascii", "x-unknown"] {
        assert_eq!(read(label, b"Zo\xeb\xa0moves."), "Zoë moves.", "{label}");
    }
    assert_eq!(read("utf-8", b"Zo\xeb moves."), "Zo\u{fffd} moves.");
    let japanese = "わたしは北へ移動します。";
    assert_eq!(read("shift_jis", &encoding_rs::SHIFT_JIS.encode(japanese).0), japanese);
    assert_eq!(read("us-ascii", &encoding_rs::SHIFT_JIS.encode(japanese).0), japanese);
    assert_eq!(read("us-ascii", &encoding_rs::ISO_2022_JP.encode(japanese).0), japanese);
    assert_eq!(read("iso-8859-2", b"\xa3ukasz"), "Łukasz");
    assert_eq!(read("utf-16", b"\xfe\xff\0Z\0o\0\xeb"), "Zoë");
}

#[test]
fn alternatives_that_agree_are_read_once() {
    let plain = "*I move* north <https://example.org/map>. [image: a map]\n\n   1. Done";
    let html = "<b>I move</b> <a href=x>north</a>.<img alt='a map'><ol><li>Done</ol>";
    let letter = multipart("alternative", &[("text/plain", plain), ("text/html", html)]);
    assert_eq!((letter.body.fresh().as_str(), letter.body_doubt), (plain, None));
    for unshown in [("text/x-secret", "I move east."), ("text/plain", "")] {
        assert_eq!(multipart("alternative", &[unshown, ("text/html", NORTH)]).body.fresh(), NORTH);
    }
}

#[test]
fn alternatives_that_differ_are_in_doubt_and_lose_no_words() {
    for (plain, html, wanted) in [
        ("> I object.", "I object.", "I object."),
        ("Hi. I object.", "Hi. <i hidden>I object.</i>", "Hi. I object."),
        ("I move east.", "I move west.", "I move east.\n\nI move west."),
        ("I object.", "<s>I object.</s>", "I object."),
    ] {
        let letter = multipart("alternative", &[("text/plain", plain), ("text/html", html)]);
        assert_eq!((letter.body.fresh().as_str(), letter.body_doubt.is_some()), (wanted, true));
    }
}

#[test]
fn inline_parts_are_joined_and_attachments_set_aside() {
    let footer = "_".repeat(47) + "\nbusiness mailing list";
    let letter = multipart(
        "mixed",
        &[
            ("text/html", "One."),
            ("image/png; name=map.png", "PNG"),
            ("text/plain", "Two --cut\n--cutlery"),
            ("text/plain; name=a.txt", "I move east."),
            ("text/plain\nContent-Disposition: attachment; filename*=utf-8''Zo%C3%AB.txt", "I move east."),
            ("application/pgp-signature", "AAAA"),
            ("text/plain", &footer),
        ],
    );
    assert_eq!(outline(&letter), ["0 One.", "0 Two --cut", "0 --cutlery"]);
    let names: Vec<&str> = letter.attachments.iter().map(|attachment| attachment.name.as_str()).collect();
    assert_eq!(names, ["map.png", "a.txt", "Zoë.txt"]);
    assert_eq!(letter.attachments[1].content, b"I move east.");
}

#[test]
fn an_enclosed_message_is_quoted_unless_a_list_wrapped_it() {
    let enclosed = "From: ada@example.org\n\nI move east.";
    let forward = multipart("mixed", &[("text/plain", "See:"), ("message/rfc822", enclosed)]);
    assert_eq!(outline(&forward), ["0 See:", "1 I move east."]);
    assert_eq!(fresh("Content-Type: message/rfc822", enclosed), "");
    let rewritten = "From: Ada via business <business@example.org>\nReply-To: ada@example.org";
    let wrapped = letter(&format!("{rewritten}\nContent-Type: message/rfc822"), enclosed);
    assert!(wrapped.body_doubt.is_some() && wrapped.body.fresh() == "I move east.");
}

#[test]
fn broken_structure_loses_no_text() {
    let mixed = "Content-Type: multipart/mixed; boundary=cut";
    assert_eq!(fresh(mixed, NORTH), NORTH);
    assert_eq!(fresh(mixed, format!("I move east.\n--cut\n\n{NORTH}")), NORTH);
    assert!(letter(mixed, "--other\nContent-Type: text/x-secret\n\nI move east.").body_doubt.is_some());
    assert!(letter("Content-Type: text/plain\nContent-Type: text/html", NORTH).body_doubt.is_some());
}

#[test]
fn mail_past_a_limit_is_refused_but_its_headers_are_read() {
    let nested = "Content-Type: message/rfc822\n\n".repeat(60_000);
    for (raw, wanted) in [
        (message("", vec![b'x'; MAX_SIZE]), "the limit is 25 MB"),
        (message("Content-Type: message/rfc822", nested), "nested more than 30 deep"),
        (
            message("Content-Type: multipart/mixed; boundary=c", "--c\n\n".repeat(2_000)),
            "more than 1000 parts",
        ),
        (message("", "\n".repeat(200_001)), "more than 200000 lines"),
    ] {
        assert!(open(&raw, &[]).unwrap_err().contains(wanted), "{wanted}");
        assert_eq!(open_headers(&raw, &[]).unwrap().author.unwrap().address, "ada@example.org");
    }
    assert!(open(b"", &[]).is_err() && open(NORTH.as_bytes(), &[]).is_err());
}
