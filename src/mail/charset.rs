//! Bytes as text.

use chardetng::EncodingDetector;
use encoding_rs::Encoding;
use std::borrow::Cow;

/// Text in the charset that a mail names for it. "us-ascii" is only MIME's default (RFC 2045 5.2), so it names none.
pub fn labelled<'a>(bytes: &'a [u8], label: Option<&str>) -> Cow<'a, str> {
    let label = label.filter(|label| !label.eq_ignore_ascii_case("us-ascii"));
    match label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes())) {
        Some(encoding) => encoding.decode(bytes).0,
        None => unlabelled(bytes),
    }
}

/// Text that names no charset, such as a file.
pub fn unlabelled(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new();
    detector.feed(bytes, true);
    detector.guess(None, true).decode(bytes).0
}
