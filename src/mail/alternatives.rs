//! Chooses between the plain and the HTML version of a message, which some players see and others do not.

use super::Line;
use super::text::{Text, UNMARKED};

const DIFFER: &str = "its plain and HTML versions say different things";

/// The clearer version, if both say the same. Otherwise all that either says, in doubt.
pub fn choose(first: Text, second: Text) -> Text {
    if second.is_blank() {
        return first;
    }
    if first.is_blank() {
        return second;
    }
    let (mut one, other) = (first.clone().tidied(), second.clone().tidied());
    let (these, those) = (own_words(&one), own_words(&other));
    if these == those {
        // Striking out shows only in HTML.
        Text { doubt: first.doubt.or(other.doubt), ..first }
    } else if is_run_together(&these, &those)
        || is_wrapped_heading(&these, &those, &second)
        || (one.doubt == Some(UNMARKED) && is_marked_in(&second, &these, &those))
    {
        Text { doubt: second.doubt.or(first.doubt), ..second }
    } else if is_within(&those, &these) {
        one.doubted(DIFFER)
    } else if is_within(&these, &those) {
        other.doubted(DIFFER)
    } else {
        one.append(other);
        one.doubted(DIFFER)
    }
}

/// Whether the plain version has only lost some line breaks between words, as Samsung's does.
fn is_run_together(plain: &[String], html: &[String]) -> bool {
    let figures = |words: &[String]| words.iter().filter(|word| word.contains(char::is_numeric)).count();
    plain.len() < html.len() && figures(plain) == figures(html) && plain.concat() == html.concat()
}

/// Whether all that the plain version adds is the beginning of a heading, which it wrapped.
fn is_wrapped_heading(plain: &[String], html: &[String], page: &Text) -> bool {
    let same = plain.iter().zip(html).take_while(|(one, other)| one == other).count();
    let added = plain.get(same..).zip(html.get(same..)).and_then(|(plain, html)| plain.strip_suffix(html));
    added.is_some_and(|added| page.headings().any(|heading| words([heading]).starts_with(added)))
}

/// Whether all that the plain version adds is in the page too, which shows that it is quoted.
fn is_marked_in(page: &Text, plain: &[String], html: &[String]) -> bool {
    !html.is_empty() && is_within(html, plain) && is_within(plain, &words(&page.lines))
}

fn own_words(text: &Text) -> Vec<String> {
    words(text.lines.iter().filter(|line| line.depth == 0))
}

/// Without what mail programs add when they turn HTML into plain text.
fn words<'a>(lines: impl IntoIterator<Item = &'a Line>) -> Vec<String> {
    let mut words = Vec::new();
    let mut in_picture = false;
    for piece in lines.into_iter().flat_map(|line| line.text.split([' ', '\t', '<', '>'])) {
        in_picture |= piece.starts_with("[image:") || piece.starts_with("[cid:");
        let is_link = ["://", "@", "www.", "tel:"].iter().any(|sign| piece.contains(sign));
        if !in_picture && !is_link {
            let runs = piece.split(|c: char| !c.is_alphanumeric()).filter(|run| !run.is_empty());
            words.extend(runs.map(str::to_lowercase));
        }
        in_picture &= !piece.contains(']');
    }
    words
}

fn is_within(some: &[String], all: &[String]) -> bool {
    let mut all = all.iter();
    some.iter().all(|word| all.any(|other| other == word))
}
