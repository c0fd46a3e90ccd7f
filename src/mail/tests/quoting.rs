use super::*;

#[test]
fn quotation_marks_give_the_depth() {
    let letter = letter("", "> > a\n>>> b\n  >   c\n  Bo> d\n＞ e\n  own");
    assert_eq!(outline(&letter), ["2 a", "3 b", "1   c", "1 d", "1 e", "0   own"]);
}

#[test]
fn marks_are_kept_as_written_below_an_attribution() {
    let lines = Body::from_text("On Monday, Bo wrote:\n> a\n>>b\n  >  c").lines;
    assert_eq!(Vec::from_iter(lines.iter().map(|line| &*line.marks)), ["> ", ">>", "  > "]);
}

#[test]
fn a_rare_line_break_does_not_end_a_quotation() {
    assert_eq!(outline(&letter("", "a\u{2028}> b\n> c\x0cd\re")), ["0 a", "1 b", "1 c", "1 d", "1 e"]);
    assert_eq!(Body::from_text("> a\rb\r").fresh(), "b");
}

#[test]
fn attributions_are_dropped() {
    for attribution in [
        "Bo wrote:",
        "On Monday, Bo wrote:",
        "On Mon, 1 Jun 2009 at 10:00, Bo\n<bo@example.org> wrote:",
        "On Mon, Jun 1, 2009 at 10:00 AM Bo via business <\nbusiness@example.org>\nwrote:",
        "Le 1 juin 2009 à 10:00, Bo a écrit :",
        "Am 01.06.2009 um 10:00 schrieb Bo:",
        "2009/6/1 Bo <bo@example.org>:",
        "Quoting Bo <bo@example.org>:",
        "Begin forwarded message:\n",
    ] {
        let letter = letter("", format!("{attribution}\n> I move east.\n{NORTH}"));
        assert_eq!(outline(&letter), ["1 I move east.", "0 I move north."], "{attribution}");
    }
    let apple = letter("", "Hello.\n\n> On 1 Jun 2009, at 10:00, Bo wrote:\n>\n> I move east.");
    assert_eq!(outline(&apple), ["0 Hello.", "1 I move east."]);
}

#[test]
fn a_sentence_that_introduces_a_quotation_is_kept() {
    for own in ["I object to what Bo wrote:", "On 1 June 2009 I vote as Bo wrote:", "AGAINST, as Bo wrote:"] {
        assert_eq!(fresh("", format!("{own}\n> Paint it red.")), own);
    }
    assert_eq!(fresh("", "Ada moves on 1 June 2009.\nBo wrote:\n> Hello."), "Ada moves on 1 June 2009.");
    assert_eq!(fresh("", format!("{NORTH}\nOn 1 June 2009, Bo wrote:\n> Hello.")), NORTH);
}

#[test]
fn a_message_pasted_without_marks_is_quoted() {
    for heading in [
        "-----Original Message-----\nFrom: Bo\nSent: Monday\nSubject: x\n",
        "-----Original Message-----",
        "________________________________\nFrom: Bo\nSent: Monday\nTo: a;\nb\nSubject: x\n",
        "*Von:* Bo\n*Gesendet:* Montag\n*An:* Liste\n*Betreff:* x\n",
        "De : Bo\n\nEnvoyé : lundi\n\nObjet : x\n",
        "发件人：Bo\n发送时间：2009年6月1日\n收件人：x\n主题：x\n",
        "Kutoka: Bo <bo@example.org>\nImetumwa: 1 Juni 2009 10:00\nKwa: orodha\nMada: x\n",
        "________________\nKutoka: Bo\nImetumwa: 1 Juni 2009 10:00\nKwa: orodha\nMada: x\n",
        "---------- Forwarded message ---------\nFrom: Bo <bo@example.org>\nDate: Mon\n",
        "-------- Välitetty viesti --------\nSubject: x\nDate: Mon\nFrom: Bo\n",
        "Begin forwarded message:\n\nFrom: Bo\nSubject: x\n",
        "On 1 June 2009 10:00, Bo <bo@example.org> wrote:\n",
        "---- On Mon, 01 Jun 2009 Bo wrote ----",
    ] {
        let letter = letter("", format!("{NORTH}\n\n{heading}\nI move east.\n> I move west."));
        assert_eq!(outline(&letter), ["0 I move north.", "1 I move east.", "2 I move west."], "{heading}");
        assert_eq!(letter.body_doubt, None);
    }
}

#[test]
fn own_text_resumes_after_a_quotation_with_a_clear_end() {
    for quotation in [
        "----- Forwarded message from Bo -----\n\nI move east.\n\n----- End forwarded message -----",
        "Bo wrote:\n\n    I move east.",
        "Bo wrote:\n    As the sun is out and the road is dry and nobody is looking,\nI move east.",
        "Bo wrote:\n| I move east.",
        "> From: Bo\n> Sent: Monday\n>\n> I move east.",
    ] {
        assert_eq!(fresh("", format!("{quotation}\n\n{NORTH}")), NORTH, "{quotation}");
    }
}

#[test]
fn an_unmarked_quotation_with_no_clear_end_is_in_doubt() {
    for body in
        ["Bo wrote:\nI move east.\n\nI object.", "On 1 June 2009, Bo wrote:\nI move east.\n\nI object."]
    {
        let letter = letter("", body);
        assert!(letter.body_doubt.is_some() && letter.body.fresh().ends_with("I object."), "{body}");
    }
}

#[test]
fn what_only_looks_like_headers_is_the_senders() {
    for own in [
        "Title: Rain\nAuthor: Ada <ada@example.org>\nDate: 1 June 2009\nAI: 1",
        "From: Ada\nTo: Bo\nAmount: 5",
        "5538: FOR\n5539: AGAINST\n5540: FOR",
        "Evidence: {\nFrom: Bo\nDate: Monday\n\nHello.\n-- \nBo\n}",
        "My turn\n------------------------------",
        "______________________________\nI like this mailing list",
        "I propose:\n--\nIt rains.\n--",
    ] {
        assert!(fresh("", format!("{own}\n\n{NORTH}")).ends_with(NORTH), "{own}");
    }
}

#[test]
fn the_wrapped_end_of_a_quoted_line_is_quoted() {
    let full = "> If the weather holds until the evening, and nobody minds, then";
    assert_eq!(fresh("", format!("{full}\nsurely\n> I move east.")), "");
    assert_eq!(fresh("", format!("{full}\nI move east\n> and stay there.")), "");
    assert_eq!(fresh("", format!("{full}\nagainst\n> 7002 Another")), "against");
    assert_eq!(fresh("", format!("{full}\n{NORTH}\n> and so on")), NORTH);
    assert_eq!(fresh("", "> I cause the Club to\nvote FOR 7 and to\n> leave."), "");
}

#[test]
fn signatures_and_footers_are_dropped() {
    let rule = "_".repeat(47);
    for tail in [
        "-- \nAda\nI move east.".into(),
        "--\nAda\nI move east.".into(),
        "-- \nAda\n> A motto.\nI move east.".into(),
        "Sent from my phone".into(),
        format!("{rule}\nbusiness mailing list\n\nI move east."),
        format!("{rule}\nBusiness mailing list -- business@example.org\nI move east."),
        format!("{rule}\nListe business\nhttps://example.org/mailman/listinfo/business"),
        "-------------- next part --------------\nAn HTML attachment was scrubbed...".to_string(),
    ] {
        assert_eq!(fresh("", format!("{NORTH}\n{tail}")), NORTH, "{tail}");
    }
}

#[test]
fn a_signature_ends_only_its_own_text() {
    assert_eq!(outline(&letter("", "> Hello.\n> -- \n> Bo\nI object.")), ["1 Hello.", "0 I object."]);
    assert_eq!(
        outline(&letter("", "I object.\n-- \nAda\n\nBo wrote:\n> Hello.")),
        ["0 I object.", "1 Hello."]
    );
    assert_eq!(fresh("", "-- \nAda\n\nBo wrote:\n> Hello.\n\nI object."), "I object.");
}

#[test]
fn much_text_below_two_bare_hyphens_is_in_doubt() {
    for tail in ["More.\n".repeat(11), "It rains.\n--\n".into()] {
        let letter = letter("", format!("Hello.\n--\n{tail}{NORTH}"));
        assert!(letter.body_doubt.is_some() && letter.body.fresh().ends_with(NORTH));
    }
}

#[test]
fn pgp_armour_is_dropped() {
    let signed = "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nI move north.\n- - a dash\n- -- \nI move east.\n\
                  -----BEGIN PGP SIGNATURE-----\n\nAAAA\n-----END PGP SIGNATURE-----";
    assert_eq!(fresh("", signed), "I move north.\n- a dash");
    assert!(
        letter("", "-----BEGIN PGP MESSAGE-----\n\nAAAA\n-----END PGP MESSAGE-----").body_doubt.is_some()
    );
}

#[test]
fn flowed_lines_are_joined_within_one_depth() {
    let flowed = "Content-Type: text/plain; format=Flowed";
    assert_eq!(fresh(flowed, "I move \nnorth. \n-- \nAda"), NORTH);
    assert_eq!(fresh(&format!("{flowed}; delsp=yes"), "I move nor \nth."), NORTH);
    let letter = letter(flowed, "> Bo \n> says \nno \n > I move east.\n From me");
    assert_eq!(outline(&letter), ["1 Bo says", "0 no", "1 I move east.", "0 From me"]);
}

#[test]
fn characters_are_normalised_without_changing_numbers() {
    assert_eq!(fresh("", "\u{feff}Ｉ\u{a0}mo\u{ad}ve\u{200b} ｎｏｒｔｈ．\u{e0041}"), NORTH);
    assert_eq!(fresh("", "Zoe\u{308} １２ 5² 1½"), "Zoë 12 5² 1½");
    assert!(letter("", "\u{202e}I move north.").body_doubt.is_some());
}
