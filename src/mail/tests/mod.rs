mod additions;
mod archives;
mod authentication;
mod authors;
mod envelope;
mod html;
mod parts;
mod properties;
mod quoting;
mod replies;

use super::*;

const NORTH: &str = "I move north.";

fn lists() -> Vec<String> {
    vec!["business@example.org".into(), "discussion@example.org".into()]
}

/// A message from Ada, unless `headers` give another `From`.
fn message(headers: &str, body: impl AsRef<[u8]>) -> Vec<u8> {
    let from = if headers.starts_with("From:") { "" } else { "From: Ada <ada@example.org>\n" };
    let end = if headers.is_empty() { "\n" } else { "\n\n" };
    [format!("{from}{headers}{end}").as_bytes(), body.as_ref()].concat()
}

/// Reads a message with each kind of line end, which must make no difference.
fn letter(headers: &str, body: impl AsRef<[u8]>) -> Letter {
    let raw = message(headers, body);
    let with_returns = raw.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]);
    let (letter, other) = (open(&raw, &lists()).unwrap(), open(&with_returns, &lists()).unwrap());
    assert_eq!((&letter.body, &letter.author, &letter.origin), (&other.body, &other.author, &other.origin));
    letter
}

/// The sender's own words, which must be beyond doubt.
#[track_caller]
fn fresh(headers: &str, body: impl AsRef<[u8]>) -> String {
    let letter = letter(headers, &body);
    assert_eq!(letter.body_doubt, None, "{}", String::from_utf8_lossy(body.as_ref()));
    letter.body.fresh().trim().into()
}

/// Each line that has words, after its depth.
fn outline(letter: &Letter) -> Vec<String> {
    let filled = letter.body.lines.iter().filter(|line| !line.text.is_empty());
    filled.map(|line| format!("{} {}", line.depth, line.text)).collect()
}

fn multipart(subtype: &str, parts: &[(&str, &str)]) -> Letter {
    let body: String =
        parts.iter().map(|(kind, text)| format!("--cut\nContent-Type: {kind}\n\n{text}\n")).collect();
    letter(&format!("Content-Type: multipart/{subtype}; boundary=cut"), body + "--cut--\nI move west.")
}
