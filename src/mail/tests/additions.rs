//! What lists and hosts add to a post.

use super::*;

#[track_caller]
fn assert_only_the_move(plain: &str, html: &str) {
    assert_eq!(fresh("", plain), NORTH, "{plain}");
    assert_eq!(fresh("Content-Type: text/html", html), NORTH, "{html}");
    let letter = multipart("alternative", &[("text/plain", plain), ("text/html", html)]);
    assert_eq!((letter.body.fresh().trim(), letter.body_doubt), (NORTH, None), "{plain}");
}

#[test]
fn footers_are_dropped_from_both_versions() {
    let (rule, everything) = ("-=".repeat(11), "You receive all messages sent to this group.");
    for (plain, html) in [
        (
            format!(
                "{rule}-\nGroups.io Links: {everything}\nMute This Topic: https://example.org/m\n{rule}-"
            ),
            format!(
                "<div style=color:white>_._,_._,_</div><hr>Groups.io Links:<p>{everything}<p><a>New Topic</a>"
            ),
        ),
        (
            format!("{rule}-\nLinks: {everything}"),
            format!("<hr>Links:<p>{everything}<p><a>Reply to Group</a>"),
        ),
        (
            "--\nYou received this message because you are subscribed.\nTo view it, visit the web.".into(),
            "<p></p>-- <br>You received this message because you are subscribed.".into(),
        ),
        (
            "-----\nPour vous désabonner :\nhttps://example.org/sympa/signoff/jeu".into(),
            "<p>To unsubscribe from this list, write to sympa@example.org.".into(),
        ),
    ] {
        assert_only_the_move(&format!("{NORTH}\n\n{plain}"), &format!("<div>{NORTH}</div>{html}"));
    }
}

#[test]
fn a_hosts_warnings_are_dropped_from_both_versions() {
    let link = "https://aka.ms/LearnAboutSenderIdentification";
    let caution = "CAUTION: This email came from outside the organization. Do not click links or open\n\
                   attachments unless you know the sender.";
    for (plain, html) in [
        (
            format!(
                "[You don't often get email from ada@example.org. Learn why this is important at\n{link} ]\n\n"
            ),
            format!(
                "<table><tr><td>You don't often get email from ada@example.org. <a href={link}>Learn why</a></table>"
            ),
        ),
        (
            format!("Du får ikke ofte mails fra ada@example.org. Få mere at vide<{link}>\n"),
            format!(
                "<div>Du får ikke ofte mails fra ada@example.org. <a href={link}>Få mere at vide</a></div>"
            ),
        ),
        (format!("{caution}\n"), format!("<b>{caution}</b> ")),
        ("[EXTERNAL] ".into(), "<p>External email: use caution</p>".into()),
        ("ZjQcmQRYFpfptBannerStart\nBe careful.\nZjQcmQRYFpfptBannerEnd\n\n".into(), String::new()),
    ] {
        assert_only_the_move(&format!("{plain}{NORTH}"), &format!("{html}{NORTH}"));
    }
}

#[test]
fn the_senders_own_warning_is_kept() {
    for own in [
        "Warning: I ignore messages from outside the forum.",
        "Warning: the vote ends soon.",
        "[Wizard] Report",
    ] {
        assert_eq!(fresh("", own), own);
    }
}
