//! Cuts a text that is too long for its list into parts.

/// For the headers that the daemon and each server on the way add, signatures included.
const HEADERS: usize = 8 * 1024;
const SMALLEST: usize = 2 * 1024;

/// As few parts as keep each mail within `limit` bytes, cut between paragraphs where that can be done.
pub fn parts(text: &str, limit: usize) -> Vec<String> {
    let room = limit.saturating_sub(HEADERS).max(SMALLEST);
    let (mut parts, mut used) = (vec![String::new()], 0);
    for piece in pieces(text, room) {
        used += weight(piece);
        match parts.last_mut().filter(|_| used <= room) {
            Some(part) => part.push_str(piece),
            None => {
                parts.push(piece.into());
                used = weight(piece);
            }
        }
    }
    parts
}

/// Whether some texts, and pictures of so many bytes, make a mail within `limit`.
pub fn fits(texts: &[&str], pictures: usize, limit: usize) -> bool {
    texts.iter().map(|text| weight(text)).sum::<usize>() + (pictures * 11).div_ceil(8)
        <= limit.saturating_sub(HEADERS)
}

/// Its paragraphs, or the lines, words or letters of one that is too long.
fn pieces(text: &str, room: usize) -> Vec<&str> {
    ["\n\n", "\n", " ", ""].into_iter().fold(vec![text], |pieces, cut| {
        let smaller = |piece| {
            if weight(piece) <= room { vec![piece] } else { str::split_inclusive(piece, cut).collect() }
        };
        pieces.into_iter().flat_map(smaller).collect()
    })
}

/// The most bytes that it may take, since a host may send it on as base64 or quoted-printable.
fn weight(text: &str) -> usize {
    let escaped = text.bytes().filter(|byte| !byte.is_ascii() || *byte == b'=').count();
    let length = text.len() + text.matches('\n').count();
    (length * 11).div_ceil(8).max(length + 2 * escaped + length.div_ceil(25))
}

#[test]
fn parts_lose_nothing_fit_and_keep_paragraphs_whole() {
    let paragraph = "A line of a rule, which goes on for a while.\n".repeat(30) + "\n";
    let ruleset = paragraph.repeat(100);
    let cut = parts(&ruleset, 40 * 1024);
    assert!(cut.len() > 3 && cut.iter().all(|part| part.len() % paragraph.len() == 0));
    for text in [ruleset, "─".repeat(30_000), "word ".repeat(30_000), "Short.\n".into()] {
        let cut = parts(&text, 40 * 1024);
        assert_eq!(cut.concat(), text);
        assert!(cut.iter().all(|part| !part.is_empty() && weight(part) <= 32 * 1024));
    }
}
