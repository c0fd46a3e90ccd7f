//! Lines such as "----- Original Message -----", alone or run into their neighbours.

use super::heading::{Certainty, Form, Heading};
use super::signs::{DASHES, is_foreign};
use super::{Line, english, header_block};

/// A rule begins with one of these. The last begins all the dashes outside ASCII.
pub const RULE_BYTES: [u8; 3] = [b'-', b'_', 0xe2];
const REPLYING: [&str; 3] = ["original message", "original mail", "reply message"];
const FORWARDING: [&str; 2] = ["forwarded message", "forwarded by"];
/// With no headers below it, only its words tell a banner from the sender's own title.
const MESSAGE: [&str; 8] = ["messag", "mensa", "nachricht", "bericht", "meddel", "melding", "viesti", "mail"];

pub fn at(lines: &[Line], place: usize) -> Option<Heading> {
    let text = lines.get(place)?.text.trim_ascii();
    let alone = |form, certainty| Heading::new(place..place + 1, form, certainty);
    if text.eq_ignore_ascii_case("begin forwarded message:") || text.eq_ignore_ascii_case("original message:")
    {
        return Some(alone(Form::Banner, Certainty::Certain));
    }
    let (before, title, after) = split(text)?;
    let title = title.to_lowercase();
    let named = title.trim_start_matches("begin ").trim_start_matches("start of ");
    let begins = |names: &[&str]| names.iter().any(|name| named.starts_with(name));
    let below = lines.get(place + 1).map_or("", |line| &line.text);
    let heading = if header_block::is_run_together(after, below) {
        alone(Form::RunTogether, Certainty::Certain)
    } else if begins(&FORWARDING) || begins(&REPLYING) {
        let form = if begins(&FORWARDING) { Form::Enclosure } else { Form::Banner };
        // Players also mention a banner in a sentence.
        let is_mention = before.ends_with([' ', '"', '“']) && !after.is_empty();
        let after = after.into();
        (!is_mention).then(|| Heading { after, ..alone(form, Certainty::Certain) })?
    } else {
        let is_named = is_foreign(&title) || MESSAGE.iter().any(|stem| title.contains(stem));
        let is_brief = title.split(' ').count() <= 3 && !english::is_prose(&title);
        (is_named && is_brief && after.is_empty()).then(|| alone(Form::Banner, Certainty::Possible))?
    };
    Some(Heading { before: before.trim_end().into(), ..heading })
}

/// Whether the whole line is a title between two rules.
pub fn is_title(text: &str) -> bool {
    matches!(split(text.trim()), Some(("", title, "")) if !title.is_empty() && !english::is_own_voice(title))
}

pub fn is_end(text: &str) -> bool {
    text.starts_with("--") && {
        let words = text.trim_matches(['-', ' ']).to_lowercase();
        words.starts_with("end ") && (words.contains("forwarded") || words.contains("original message"))
    }
}

/// What stands before, between and after the first two rules of a line. One rule has no title.
fn split(text: &str) -> Option<(&str, &str, &str)> {
    let (before, rest) = around_rule(text.trim_matches('*'))?;
    Some(match around_rule(rest).filter(|(title, _)| title.len() <= 200) {
        Some((title, after)) => (before, title.trim(), after.trim()),
        None if before.is_empty() && rest.len() <= 200 && !rest.contains(':') => (before, rest.trim(), ""),
        None => (before, "", rest.trim()),
    })
}

fn around_rule(text: &str) -> Option<(&str, &str)> {
    let first = text.bytes().position(|byte| RULE_BYTES.contains(&byte))?;
    let is_rule = |place: &usize| {
        text.get(*place..)
            .is_some_and(|rest| rest.chars().take(2).filter(|c| DASHES.contains(c)).count() == 2)
    };
    let start = text.get(first..)?.match_indices(DASHES).map(|(place, _)| first + place).find(is_rule)?;
    let (before, rest) = text.split_at_checked(start)?;
    Some((before, rest.trim_start_matches(DASHES)))
}
