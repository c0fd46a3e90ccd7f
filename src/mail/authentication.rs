//! Reads a mail server's verdict on where a message came from (RFC 8601).

use super::Letter;
use super::headers::without_comments;
use super::lists::is_within;

/// How one mail host writes its `Authentication-Results`, which it puts above any that the sender wrote.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verifier {
    /// The names that it signs with. "*.example.org" is any name in that domain, and "" is none.
    pub names: Vec<String>,
    /// The method that its header always opens with, if it has checked the message at all.
    pub first_check: Option<String>,
    /// If it writes several headers: the method that the last one always reports.
    pub last_check: Option<String>,
}

/// One `Authentication-Results` header, in lower case and without comments.
pub struct Results(String);

impl Verifier {
    /// Whether the host found a DKIM, SPF or DMARC pass for `domain`, a parent of it or a subdomain.
    pub fn proves(&self, letter: &Letter, domain: &str) -> bool {
        let domain = domain.to_lowercase();
        self.believed(letter).iter().any(|results| results.checks().any(|check| passes(&check, &domain)))
    }

    /// False for mail that never came in from outside, such as a mailbox's own.
    pub fn has_checked(&self, letter: &Letter) -> bool {
        !self.believed(letter).is_empty()
    }

    /// The host's own headers. One is read only while the host has more to write, so it cannot be the sender's.
    fn believed(&self, letter: &Letter) -> Vec<Results> {
        let mut believed: Vec<Results> = Vec::new();
        for results in Results::of(letter) {
            let opens_well =
                self.first_check.as_deref().is_none_or(|first| results.methods().next() == Some(first));
            // Only DKIM has a result for each signature.
            let is_repeat =
                |method: &str| method != "dkim" && believed.iter().any(|earlier| earlier.reports(method));
            if !self.signs_as(results.server()) || !opens_well || results.methods().any(is_repeat) {
                break;
            }
            let is_last = self.last_check.as_deref().is_none_or(|last| results.reports(last));
            believed.push(results);
            if is_last {
                break;
            }
        }
        believed
    }

    pub fn signs_as(&self, server: &str) -> bool {
        self.names
            .iter()
            .any(|name| name.strip_prefix("*.").map_or(name == server, |domain| is_within(server, domain)))
    }
}

impl Results {
    /// From the top, as far as they can be parsed.
    pub fn of(letter: &Letter) -> impl Iterator<Item = Self> {
        letter
            .authentication_results
            .iter()
            .map_while(|value| Some(Self(without_comments(value)?.to_lowercase())))
    }

    /// The name that it is signed with, which is empty if it starts with a result.
    pub fn server(&self) -> &str {
        let first = split_unquoted(&self.0, |c| c == ';' || c.is_whitespace()).first().copied();
        first.filter(|word| !word.contains('=')).unwrap_or_default().trim_matches('"')
    }

    pub fn methods(&self) -> impl Iterator<Item = &str> {
        self.checks().filter_map(|check| check.first()?.0.split('/').next())
    }

    pub fn reports(&self, method: &str) -> bool {
        self.methods().any(|own| own == method)
    }

    fn checks(&self) -> impl Iterator<Item = Vec<(&str, &str)>> {
        split_unquoted(&self.0, |c| c == ';')
            .into_iter()
            .skip(usize::from(!self.server().is_empty()))
            .map(pairs)
    }
}

fn passes(pairs: &[(&str, &str)], domain: &str) -> bool {
    let Some(((method, "pass"), properties)) = pairs.split_first() else { return false };
    let names: &[&str] = match method.split('/').next() {
        Some("dkim") => &["header.d", "header.i"],
        Some("spf") => &["smtp.mailfrom"],
        Some("dmarc") => &["header.from"],
        _ => return false,
    };
    // A sender's text that a server echoed may have added a property, so every one must agree.
    let mut identities = properties.iter().filter(|(name, _)| names.contains(name)).peekable();
    identities.peek().is_some() && identities.all(|(_, identity)| aligned(identity, domain))
}

fn aligned(identity: &str, domain: &str) -> bool {
    let passed =
        identity.rsplit('@').next().unwrap_or_default().trim_matches('"').trim_end_matches(['>', '.']);
    let is_domain = !passed.is_empty() && passed.chars().all(|c| c.is_alphanumeric() || "-._".contains(c));
    is_domain && (is_within(passed, domain) || is_within(domain, passed))
}

/// The `name=value` pairs of one result. Spaces may stand around the equals sign.
fn pairs(clause: &str) -> Vec<(&str, &str)> {
    let mut words = split_unquoted(clause, char::is_whitespace).into_iter().peekable();
    let mut pairs = Vec::new();
    while let Some(word) = words.next() {
        let (name, value) = match word.split_once('=') {
            Some(pair) => pair,
            None => match words.next_if(|next| next.starts_with('=')) {
                Some(next) => (word, next.trim_start_matches('=')),
                None => {
                    pairs.push((word, ""));
                    continue;
                }
            },
        };
        let value = if value.is_empty() { words.next().unwrap_or_default() } else { value };
        pairs.push((name, value));
    }
    pairs
}

/// Splits outside quoted strings, and leaves out empty pieces.
fn split_unquoted(text: &str, is_separator: fn(char) -> bool) -> Vec<&str> {
    let (mut quoted, mut escaped) = (false, false);
    let pieces = text.split(|c: char| {
        quoted ^= c == '"' && !escaped;
        escaped = quoted && c == '\\' && !escaped;
        !quoted && is_separator(c)
    });
    pieces.filter(|piece| !piece.is_empty()).collect()
}
