//! What a list adds below a post: a ruled line, and the way to leave the list.

use super::signs::is_rule;
use super::{Line, english, next_filled};

/// Mailman's note on a part that its archive left out, and the mark of Groups.io's HTML footer.
const MARKS: [&str; 2] = ["-------------- next part ---", "_._,_._,_"];
/// Parts of the addresses at which a subscription is managed, whatever the list's language.
#[rustfmt::skip]
const LINKS: [&str; 9] = [
    "/listinfo", "-leave@", "unsubscribe@", "-request@", "/postorius/", "/sympa", "sympa@", "/wws/", "/signoff/",
];
const OPENINGS: [&str; 3] =
    ["you received this message because", "you receive all messages sent to this group", "groups.io links"];

pub fn begins_at(lines: &[Line], place: usize) -> bool {
    let Some(line) = lines.get(place) else { return false };
    let text = line.text.trim_ascii();
    if MARKS.iter().any(|mark| text.starts_with(mark)) {
        return true;
    }
    let is_ruled = text == "--" || text == "---" || is_rule(text);
    let start = match is_ruled {
        true => next_filled(lines, place + 1).map(|(next, _)| next),
        false => is_last_paragraph(lines, place).then_some(place),
    };
    let Some(below) = start.and_then(|start| lines.get(start..)) else { return false };
    // Groups.io sets "Links:" as a paragraph of its own.
    let is_labelled = below.first().is_some_and(|first| first.text.trim_end().ends_with(':'));
    let paragraph = below.iter().enumerate().take(5);
    let paragraph = paragraph.take_while(|(at, line)| !line.is_blank() || (is_labelled && *at == 1));
    let paragraph =
        paragraph.map(|(_, line)| line.text.trim()).take_while(|text| !is_rule(text) && *text != "--");
    let paragraph: Vec<&str> = paragraph.filter(|text| !text.is_empty() && text.len() < 1000).collect();
    let Some(first) = paragraph.first() else { return false };
    let (opening, whole) = (first.to_lowercase(), paragraph.join(" ").to_lowercase());
    let has_link = |text: &str| LINKS.iter().any(|link| text.contains(link));
    let is_named = opening
        .split_once(" mailing list")
        .is_some_and(|(name, rest)| !name.contains(' ') && (rest.is_empty() || rest.starts_with(" --")));
    let is_opened = OPENINGS.iter().any(|words| whole.trim_start_matches("links: ").starts_with(words))
        || (opening.trim_start_matches("to ").starts_with("unsubscribe") && whole.contains(['@', '/']));
    // The sender's own sentence may stand between a rule and a footer that has none.
    let is_linked = || {
        let leads_to_link = has_link(&opening) || !first.ends_with(['.', '!']) || text.starts_with('_');
        let mut rest = below.iter().take(30).filter(|other| other.depth == line.depth);
        let mut is_own =
            || (!is_ruled && english::is_prose(first)) || rest.any(|line| english::is_own_voice(&line.text));
        has_link(&whole)
            && !is_own()
            && if is_ruled { leads_to_link } else { has_link(&opening) || is_labelled }
    };
    is_opened || (is_ruled && is_named) || is_linked()
}

/// Whether a short last paragraph begins at `place`, below other text.
fn is_last_paragraph(lines: &[Line], place: usize) -> bool {
    let Some((above, rest)) = lines.split_at_checked(place) else { return false };
    rest.len() <= 6
        && above.last().is_some_and(Line::is_blank)
        && rest.iter().skip_while(|line| !line.is_blank()).all(Line::is_blank)
}
