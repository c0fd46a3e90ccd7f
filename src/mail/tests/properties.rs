use super::*;
use proptest::prelude::*;

/// Pieces that mean something to one stage or another.
#[rustfmt::skip]
const PIECES: &[&str] = &[
    "\n", "\n", "\n", "\n\n", "\r", " ", "  ", ">", "-- ", "--", "- ", "{", "}", ":", "=", "=C3", "é", "\u{200b}", "\u{2028}",
    "Bo wrote:", "On 1 June 2009, ", "From: bo@example.org", "Sent: 10:00", "-----Original Message-----",
    "----- End forwarded message -----", "-----BEGIN PGP SIGNED MESSAGE-----", "-----BEGIN PGP SIGNATURE-----",
    "-----END PGP SIGNATURE-----", "________________________", "business mailing list", "I move east.", "--c", "--c--",
    "<div>", "</div>", "<blockquote>", "<li>", "<style>", "</style>", "<p style='color:#é'>", "(", "\"", "<", " at ",
    "Bo <bo@example.org>", " 10:00 ", "写道:", "‐‐‐‐", ">>>", ". ", "[EXTERNAL]", "Sent from my phone", "<hr>",
];

fn soup() -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(PIECES), 0..40).prop_map(|pieces| pieces.concat())
}

/// Sixteen times the text may take 64 times as long, where a quadratic rule takes 256.
#[test]
fn finding_quotations_costs_linear_time() {
    let said = "On 1 June 2009 at 10:00, Bo <bo@example.org> wrote:";
    let (indented, marked) = (format!("Hi.\n{said}\n    Plans\n"), format!("{said}\n> Hi.\n"));
    let evidence = format!("{said}\n    I move east.\nI object.\n");
    let headers = "From: Bo\nSent: Monday\nSubject: x\n> Hi.\n";
    for piece in [
        said,
        &indented,
        &marked,
        &evidence,
        headers,
        "From: a\n",
        "\n",
        "----\n",
        "a> b:  ",
        "1 A. ",
        "<a@b> :",
    ] {
        let time = |bytes: usize| {
            let text = piece.repeat(bytes / piece.len()) + said;
            let start = std::time::Instant::now();
            std::hint::black_box(Body::from_text(&text));
            start.elapsed()
        };
        assert!((0..5).any(|_| time(32_000) < time(2_000) * 64), "{piece}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(3), ..ProptestConfig::default() })]

    #[test]
    fn quoted_text_is_never_the_senders(text in soup()) {
        let quoted: String = normalised(&text).lines().map(|line| format!("> {line}\n")).collect();
        for headers in ["", "Content-Type: text/plain; format=flowed"] {
            prop_assert_eq!(fresh(headers, format!("{NORTH}\n\n{quoted}")), NORTH);
        }
        let html = format!("{NORTH}<blockquote>{text}");
        prop_assert_eq!(fresh("Content-Type: text/html", html), NORTH);
    }

    #[test]
    fn the_encoding_never_changes_the_text(text in soup()) {
        let escaped: String = text.bytes().map(|byte| format!("={byte:02X}=\n")).collect();
        let read = |headers, body: &str| open(&message(headers, body), &[]).unwrap().body;
        prop_assert_eq!(read("Content-Transfer-Encoding: quoted-printable", &escaped), read("", &text));
    }

    #[test]
    fn any_message_is_read_as_clean_lines_or_refused(
        name in prop::sample::select(&["From", "Date", "Received", "Subject", "List-Id", "Content-Type"][..]),
        value in soup(),
        kind in prop::sample::select(&["text/plain", "text/html", "message/rfc822", "multipart/alternative; boundary=c"][..]),
        text in soup(),
        noise in prop::collection::vec(any::<u8>(), 0..20),
    ) {
        let raw = message(&format!("Content-Type: {kind}\n{name}: {value}"), [text.as_bytes(), &noise].concat());
        if let Ok(letter) = open(&raw, &lists()) {
            let mut texts = letter.body.lines.iter().map(|line| &line.text).chain([&letter.subject]);
            prop_assert!(texts.all(|text| !text.contains(|c: char| c.is_control() && c != '\t')));
        }
    }
}
