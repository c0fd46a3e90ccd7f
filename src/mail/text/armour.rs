//! Inline PGP (RFC 9580 7). Signatures are not checked.

use super::{Text, marked};

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Nothing,
    /// The "Hash:" lines.
    Heading,
    SignedText,
    /// A signature, a key or an encrypted message.
    Code,
}

pub fn remove(text: &mut Text) {
    let (mut within, mut depth) = (Within::Nothing, 0);
    text.lines.retain_mut(|line| {
        if let Some(kind) = line.text.trim_start().strip_prefix("-----BEGIN PGP ") {
            if kind.starts_with("MESSAGE") && line.depth == 0 {
                text.doubt = Some("it is encrypted, so its text cannot be read");
            }
            within = if kind.starts_with("SIGNED") { Within::Heading } else { Within::Code };
            depth = line.depth;
            return false;
        }
        if line.depth < depth {
            within = Within::Nothing;
        }
        match within {
            Within::Heading if line.text.starts_with("Hash:") || line.text.starts_with("Charset:") => {
                return false;
            }
            Within::Heading | Within::SignedText => {
                within = Within::SignedText;
                if let Some(escaped) = line.text.strip_prefix("- ") {
                    let plain = marked(escaped);
                    (line.depth, line.text) = (line.depth.saturating_add(plain.depth), plain.text);
                }
            }
            Within::Code => {
                if line.text.trim_start().starts_with("-----END PGP ") {
                    within = Within::Nothing;
                }
                return false;
            }
            Within::Nothing => {}
        }
        true
    });
}
