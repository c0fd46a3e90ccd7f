//! Replies as mail programs write them. Ada moves north, and the quoted move east is Bo's.

use super::*;

const HTML: &str = "Content-Type: text/html";
const EAST: &str = "Good morning.\n\nI move east.";

const ATTRIBUTIONS: [&str; 17] = [
    "On Mon, Jun 1, 2009 at 10:00 AM Bo the Bold via business <business@example.org> wrote:",
    "On Mon, 01 Jun 2009 10:00:00 +0000 Bo <bo@example.org> wrote",
    "---- Am Mo, 01 Jun 2009 10:00:00 +0000 Bo <bo@example.org> schrieb ----",
    "man. 1. jun. 2009 kl. 10:00 skrev Bo via business <business@example.org>:",
    "to 4. kesäk. 2009 klo 10.00 Bo (bo@example.org) kirjoitti:",
    "Bo via business <business@example.org> schrieb am Mo., 1. Juni 2009, 10:00:",
    "Bo <bo@example.org> ezt írta (időpont: 2009. jún. 1., H, 10:00):",
    "Le lun. 1 juin 2009 à 10:00, Bo <bo@example.org> a écrit :",
    "Pada tanggal Sen, 1 Jun 2009 pukul 10.00 Bo <bo@example.org> menulis:",
    "Ar Llun, 1 Meh 2009 am 10:00 ysgrifennodd Bo <bo@example.org>:",
    "пн, 1 июн. 2009 г. в 10:00, Bo <bo@example.org>:",
    "Στις Δευ 1 Ιουν 2009 στις 10:00 π.μ., ο/η Bo <bo@example.org> έγραψε:",
    "2009年6月1日(月) 10:00 Bo <bo@example.org>:",
    "Bo <bo@example.org> 于2009年6月1日周一 10:00写道:",
    "2009년 6월 1일 (월) 오전 10:00, Bo <bo@example.org>님이 작성:",
    "בתאריך יום ב׳, 1 ביוני 2009 ב-10:00 מאת Bo <bo@example.org>:",
    "في الاثنين، ١ يونيو ٢٠٠٩ في ١٠:٠٠ ص تمت كتابة ما يلي بواسطة Bo <bo@example.org>:",
];

fn escaped(text: &str) -> String {
    text.replace('<', "&lt;").replace('>', "&gt;").replace('\n', "<br>")
}

#[track_caller]
fn both(plain: &str, html: &str) -> String {
    let letter = multipart("alternative", &[("text/plain", plain), ("text/html", html)]);
    assert_eq!(letter.body_doubt, None, "{plain}");
    letter.body.fresh().trim().into()
}

#[track_caller]
fn assert_held(headers: &str, body: &str) {
    let letter = letter(headers, body);
    assert!(
        letter.body_doubt.is_some() && letter.body.fresh().contains(NORTH),
        "{body}\n{:?}",
        outline(&letter)
    );
}

#[test]
fn an_attribution_is_known_in_any_language() {
    for attribution in ATTRIBUTIONS {
        for body in [
            format!("{NORTH}\n\n{attribution}\n\n{EAST}"),
            format!("{NORTH}\n{attribution}\n    Plans for June\n\nI move east."),
            format!("{attribution}\n> I move east.\n\n{NORTH}\n\n> I move west."),
        ] {
            assert_eq!(fresh("", &body), NORTH, "{body}");
            assert_eq!(fresh(HTML, format!("<pre>{}", escaped(&body))), NORTH, "{body}");
        }
        assert_held("", &format!("Hello all,\n\n{attribution}\n{EAST}\n-- \nBo\n\n{NORTH}"));
    }
}

#[test]
fn an_attribution_may_be_wrapped_anywhere() {
    for attribution in ATTRIBUTIONS {
        let html = format!("{NORTH}<div>{}</div><blockquote>I move east.</blockquote>", escaped(attribution));
        let gaps: Vec<usize> = attribution.match_indices([' ', '<']).map(|(place, _)| place + 1).collect();
        let pairs = gaps
            .iter()
            .flat_map(|one| gaps.iter().filter(move |&other| other >= one).map(move |other| (*one, *other)));
        for (one, other) in pairs {
            let pieces =
                [0..one, one..other, other..attribution.len()].map(|range| attribution.get(range).unwrap());
            let pieces: Vec<&str> =
                pieces.into_iter().map(str::trim).filter(|piece| !piece.is_empty()).collect();
            let wrapped = format!("{NORTH}\n\n{}\n\n", pieces.join("\n"));
            let marked = multipart(
                "alternative",
                &[("text/plain", &format!("{wrapped}> I move east.")), ("text/html", &html)],
            );
            let unmarked = letter("", format!("{wrapped}{EAST}"));
            let is_read = |letter: &Letter| {
                let own = letter.body.fresh();
                letter.body_doubt.is_none() && own.starts_with(NORTH) && !own.contains("east")
            };
            assert!(is_read(&marked) && is_read(&unmarked), "{wrapped}");
        }
    }
}

#[test]
fn a_heading_may_run_into_its_neighbours() {
    let headers =
        "From: Bo <bo@example.org> Date: 6/1/09  10:00 AM  (GMT+00:00) To: business Subject: A turn ";
    for between in [
        "\n\nSent from Yahoo Mail on Android \n \n  On Mon, Jun 1, 2009 at 10:00 AM, Bo<bo@example.org> wrote:   ".into(),
        "    On Monday, June 1, 2009, 10:00:00 AM GMT, Bo <bo@example.org> wrote:  \n \n ".into(),
        "   Le lundi 1 juin 2009 à 10:00:00 UTC+2, Bo <bo@example.org> a écrit :  ".into(),
        "\n\n  Bo<bo@example.org> schrieb am 1. Juni 2009 um 10:00:   ".into(),
        "\n\n  Pe lun., iun. 1, 2009 la 10:00, Bo<bo@example.org> a scris:   ".into(),
        "---- On Mon, 01 Jun 2009 10:00:00 +0000 bo@example.org wrote ----".into(),
        format!("Sent from my Galaxy\n-------- Original message --------{headers}\n"),
        format!("-------- Original message --------{headers}"),
        format!("\n-------- Original message --------{headers}\n{}\n> Hello.\n\n", ATTRIBUTIONS[0]),
        format!("\n________________________________{headers}\n"),
        format!("\n\n{headers}\n"),
        "\n-------- 원본 이메일 --------발신: Bo <bo@example.org> 날짜: 09/6/1\n10:00 (GMT+09:00) 제목: x\n".into(),
        "\n\n>>> Bo <bo@example.org> 6/1/2009 10:00 AM >>>\n".into(),
        "\n\nOn Mon, Jun 1, 2009 at 10:00 AM, Bo <bo@example.org\n> wrote:\n\n> I move west.\n-- \n".into(),
    ] {
        assert_eq!(fresh("", format!("{NORTH}{between}{EAST}")), NORTH, "{between}");
    }
    assert_eq!(fresh("", format!("{NORTH}\n---- Original message ----{headers}I move east.")), NORTH);
    let german = "Von: Bo <bo@example.org> Datum: 01.06.09 10:00 (GMT+01:00) An: Liste Betreff: x";
    let body = format!(
        "{NORTH}Von meinem Galaxy gesendet\n-------- Ursprüngliche Nachricht --------{german}\n{EAST}"
    );
    assert_eq!(fresh("", body), "I move north. Von meinem Galaxy gesendet");
    assert_eq!(both("I move northAda", "I move north<br>Ada"), "I move north\nAda");
}

#[test]
fn headers_are_known_in_any_language() {
    for headers in [
        "Message du : 01/06/2009 10:00\nDe : \"Bo\" <bo@example.org>\nA : liste\nSujet : x",
        "Message du 01/06/09 10:00\nDe : Bo\nA : liste\nCopie à :\nObjet : x",
        "От: Bo\nОтправлено: 1 июня 2009 г. 10:00\nКому: список\nТема: x",
        "من: Bo <bo@example.org>\nتم الإرسال: ١ يونيو ٢٠٠٩\nإلى: x\nالموضوع: x",
        "------------------ 原始邮件 ------------------\n发件人: Bo\n发送时间: 2009年6月1日\n主题: x",
        "Oddi wrth: Bo <bo@example.org>\nAnfonwyd: 1 Mehefin 2009 10:00\nAt: business@example.org\nPwnc: x",
        "From: Bo via business\n<business@example.org>\nSent: Monday\nTo: a@example.org;\nb@example.org;\nc@example.org\nSubject: x",
    ] {
        let body = format!("{NORTH}\n\n{headers}\n\nCoE: wrong.\n\n{EAST}");
        let quoted = ["0 I move north.", "1 CoE: wrong.", "1 Good morning.", "1 I move east."];
        assert_eq!(outline(&letter("", &body)), quoted, "{headers}");
        assert_eq!(both(&body, &escaped(&body)), NORTH);
        assert_held("", &format!("{headers}\n\n{EAST}\n\n{NORTH}"));
    }
}

#[test]
fn an_answer_below_a_banner_and_its_marked_quotation_is_the_senders() {
    for banner in ["------- Original Message -------", "‐‐‐‐‐‐‐ Message d'origine ‐‐‐‐‐‐‐"]
    {
        let body = format!(
            "Sent with Proton Mail secure email.\n\n{banner}\n{}\n\n> I move east.\n\n{NORTH}",
            ATTRIBUTIONS[0]
        );
        assert_eq!(fresh("", body), NORTH);
    }
}

#[test]
fn containers_quote_as_blockquotes_do() {
    let said = escaped(ATTRIBUTIONS[0]);
    for quotation in [
        format!(
            "<div class=ydp1yahoo_quoted><div>{said}</div><blockquote>Hi.</blockquote>I move east.</div>"
        ),
        "<div class=protonmail_quote>I move east.</div>".into(),
        "<div name=quote>I move east.</div>".into(),
        "<div style='border-left: 1px solid #ccc'>I move east.</div>".into(),
        "<span id=OLK_SRC_BODY_SECTION>I move east.</span>".into(),
    ] {
        assert_eq!(fresh(HTML, format!("<div>{NORTH}</div>{quotation}")), NORTH, "{quotation}");
        assert_eq!(fresh(HTML, format!("{quotation}<div>{NORTH}</div>")), NORTH, "{quotation}");
    }
    for wrapper in ["protonmail_quote", "zmail_extra", "gmail_quote"] {
        let body = format!("<div class={wrapper}>{said}<blockquote>I move east.</blockquote>{NORTH}</div>");
        assert_eq!(fresh(HTML, body), NORTH, "{wrapper}");
    }
    let outlook = format!("{NORTH}<hr><div id=x_divRplyFwdMsg><b>Kwa:</b> Bo</div><div>I move east.</div>");
    assert_eq!(fresh(HTML, outlook).trim_end_matches(['_', '\n']), NORTH);
    assert_held(HTML, &format!("<div class=yahoo_quoted>{said}<p>I move east.<p>{NORTH}</div>"));
}

#[test]
fn html_shows_where_an_unmarked_quotation_ends() {
    let html = format!("{}<blockquote>I move east.</blockquote>{NORTH}", escaped(ATTRIBUTIONS[1]));
    assert_eq!(both(&format!("{}\n\nI move east.\n\n{NORTH}", ATTRIBUTIONS[1]), &html), NORTH);
}

#[test]
fn words_that_may_be_anyones_are_held() {
    let (said, headers) = (ATTRIBUTIONS[0], "From: Bo <bo@example.org>\nDate: 1 June 2009 10:00\nSubject: x");
    for above in [
        format!("I call a CFJ on this. Evidence:\n\n{headers}\n\nI move east."),
        format!("I submit a proposal.\n\n{headers}\n\nIt rains."),
        format!("Von meinem iPhone gesendet\n\n{said}\nI move east."),
        format!("{said}\n\n    Good morning to all of you.\n\nI move east."),
        "> De : Bo\n> A : liste\n> Objet : x\n>\nI move east.".into(),
        "Nice weather.\n\nAda <ada@example.org> 2009-06-01 10:00:\n  5 coins".into(),
        "Nice weather.\n__________\nKnight: Ada\nMoved: 1 June 2009 10:00\nSquare: 5\nColour: Red".into(),
        format!("This is what came:\n\n{said}\nI move east."),
        format!("My answers are inline.\n\n-----Original Message-----\n{headers}\n\nI move east."),
        format!("Nice weather.\n\n{headers}\n\n> I move east."),
        format!("Nice weather.\n\n{said}\n\n    I move east."),
        "Nice weather.\n\nOn 1 June 2009, Bo wrote:\nI move east.".into(),
        "Nice weather.\n\nOn 1 June 2009 at 10:00, Bo <bo@example.org> scribbled:\nI move east.".into(),
        "Nice weather.\n\nKnight: Bo <bo@example.org>\nJoined: 1 June 2009 10:00\nColour: Red\nCoins: 5"
            .into(),
        "Nice weather.\n-- \nAda\n\nBo wrote:\n> I move east.".into(),
    ] {
        assert_held("", &format!("{above}\n\n{NORTH}"));
    }
}

#[test]
fn the_senders_own_headings_stay_eirs() {
    for own in [
        "On 1 June at 10:00 I paid Bo:",
        "On 1 June 2009 at 10:00 I paid Bo <bo@example.org>:",
        "On 1 June 2009 at 10:00 Bo paid Cy:",
        "Holdings as of 2009-06-01 10:00:",
        "Status 2009-06-01 10:00 UTC:",
        "Ada <ada@example.org> 2009-06-01 10:00\nBo <bo@example.org> 2009-06-02 11:00",
        "2009-06-01 10:00 Ada <ada@example.org> joins\n2009-06-02 11:00 Bo <bo@example.org> joins",
        "Title: Rain\nProposer: Ada <ada@example.org>\nSubmitted: 1 June 2009 10:00\nChamber: Green",
        "From: Ada\nTo: Bo\nDate: 1 June 2009\nAmount: 5",
        "Van: FOR\nBo: AGAINST\nCy: FOR",
        "--------------------\nWeb: https://example.org/listinfo/business",
        "----- My turn -----",
        "Why does it say \"-----Original Message-----\" there?",
        "--------------------\nAda moves on.\nSee https://example.org/listinfo/business",
        "--------------------\nTo unsubscribe from the Gazette, a player pays 5 coins.",
        "Sent from Ada to Bo by mail: 5 coins",
    ] {
        let body = format!("Nice weather.\n\n{own}\n\n{NORTH}");
        assert_eq!(fresh("", &body), body);
    }
}

#[test]
fn the_end_of_a_quoted_sentence_is_never_the_senders_vote() {
    let quoted = "> I have read the whole of it twice and I like it very much indeed, so I";
    for after in ["> Bye\n\n", "\n"] {
        assert_eq!(fresh("", format!("{quoted}\nvote FOR Proposal 12.\n{after}{NORTH}")), NORTH);
    }
    assert_held("", &format!("{quoted} too\nvote FOR Proposal 12.\n> Bye\n\n{NORTH}"));
}

#[test]
fn an_answer_below_a_snipped_quotation_is_kept() {
    let heading = format!("Good luck.\n\n{}", ATTRIBUTIONS[0]);
    for snip in ["[...]", "<snip>", "…\n"] {
        let fresh = fresh("", format!("{heading}\n{snip}\n> I move east.\n\n{NORTH}"));
        assert!(fresh.ends_with(NORTH) && !fresh.contains("east"), "{fresh}");
    }
    assert_held("", &format!("{heading}\nHello all.\n> I move east.\n\n{NORTH}"));
}

#[test]
fn an_answer_inside_webmails_unmarked_quotation_is_held() {
    let yahoo = "On Monday, June 1, 2009 at 10:00:00 AM GMT+2, Bo <bo@example.org> wrote:";
    assert_held("", &format!("{NORTH}\n\n{yahoo}\n\n> I register.\n\nI move east."));
}

#[test]
fn a_sender_and_a_time_need_no_labels() {
    for heading in [
        "Bo <mailto:bo@example.org>\nJune 1, 2009 at 10:00 AM",
        "Bo <bo@example.org>\nSent by: business-bounces@example.org\n06/01/2009 10:00 AM\n\nTo\nbusiness@example.org",
    ] {
        assert_eq!(fresh("", format!("{NORTH}\n\n{heading}\n\n{EAST}")), NORTH);
    }
    assert_held("", &format!("{NORTH}\n\nBo <bo@example.org>\n01.06.2009 10:00\n\n{EAST}"));
}
