use super::*;

fn proves(results: &str) -> bool {
    let verifier = Verifier { names: vec!["mail.example.org".into()], ..Verifier::default() };
    verifier.proves(&letter(&format!("Authentication-Results: {results}"), ""), "lists.example.org")
}

#[test]
fn an_aligned_pass_from_our_server_is_proof() {
    for results in [
        "mail.example.org; dkim=pass header.d=lists.example.org",
        "Mail.Example.org 1;\n dkim=fail header.d=x.net;\n DKIM = Pass (2048-bit; ok) header.i=@example.org header.b=\"a;b=\"",
        "mail.example.org; spf=pass smtp.mailfrom=list-bounces+a=x.net@out.lists.example.org",
        "mail.example.org; dmarc=pass (p=none) header.from=\"lists.example.org\"",
    ] {
        assert!(proves(results), "{results}");
    }
}

#[test]
fn nothing_else_is_proof() {
    let pass = "dkim=pass header.d=example.org";
    for results in [
        format!("mail.example.org.x.net; {pass}"),
        format!("(mail.example.org) x.net; {pass}"),
        format!("mail.example.org; none\nAuthentication-Results: mail.example.org; {pass}"),
        format!("mail.example.org; dkim=fail (a (b) \\); {pass} )"),
        format!("mail.example.org; dkim=fail reason=\"a\\\"; {pass} \""),
        format!("mail.example.org; spf=fail (unclosed; {pass}"),
        format!("mail.example.org; arc=pass {pass}"),
        format!("mail.example.org; {pass} header.d=x.net"),
        "mail.example.org; dkim=pass header.d=x.net; dkim=fail header.d=example.org".into(),
        "mail.example.org; dkim=pass header.d=org".into(),
        "mail.example.org; dkim=pass header.d=evil-lists.example.org".into(),
        "mail.example.org; dkim=pass".into(),
        "mail.example.org; spf=pass smtp.helo=example.org smtp.mailfrom=\"a@example.org\"@x.net".into(),
    ] {
        assert!(!proves(&results), "{results}");
    }
}
