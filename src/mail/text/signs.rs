//! What can be told of a line in any language.

/// What mail programs draw the rules of a banner with.
pub const DASHES: [char; 7] = ['-', '_', '=', '‐', '–', '—', '─'];

/// The place of the last address, which archives write as "<bo at example.org>".
pub fn address_at(text: &str) -> Option<usize> {
    let is_address = |&place: &usize| {
        let Some((before, after)) = text.split_at_checked(place) else { return false };
        before.ends_with(char::is_alphanumeric)
            && after.bytes().take(64).take_while(|&byte| byte != b' ').any(|byte| byte == b'.')
    };
    memchr::memrchr_iter(b'@', text.as_bytes()).find(is_address).or_else(|| {
        let (before, after) = text.rsplit_once('<')?;
        after.split_once('>')?.0.contains(" at ").then_some(before.len())
    })
}

/// The place of the last time of day: "10:00", "10.00" or "10h00".
pub fn time_at(text: &str) -> Option<usize> {
    last_figure(text, |figure| {
        let parts: Vec<usize> = figure.split([':', '.', 'h']).map(|part| part.chars().count()).collect();
        matches!(parts[..], [1 | 2, 2]) || (figure.contains(':') && parts.len() > 2)
    })
}

/// The place of the last year or date in figures. Thai years begin with 25, and Persian ones with 14.
pub fn date_at(text: &str) -> Option<usize> {
    last_figure(text, |figure| {
        let mut parts = figure.split(['/', '.', '-']);
        let is_year = |part: &str| {
            part.chars().count() == 4
                && (!part.is_ascii() || ["19", "20", "25", "14"].iter().any(|start| part.starts_with(start)))
        };
        parts.clone().count() == 3 || parts.any(is_year)
    })
}

/// A figure is a run of digits, in any script, with the marks that join them.
fn last_figure(text: &str, wanted: impl Fn(&str) -> bool) -> Option<usize> {
    let is_mark = |c: char| matches!(c, ':' | '.' | '/' | '-' | 'h');
    let mut rest = text;
    loop {
        rest = rest.trim_end_matches(|c: char| !c.is_numeric());
        let before = rest.trim_end_matches(|c: char| c.is_numeric() || is_mark(c));
        let figure = rest.get(before.len()..).filter(|figure| !figure.is_empty())?;
        if wanted(figure.trim_start_matches(is_mark)) {
            return Some(before.len());
        }
        rest = before;
    }
}

/// Whether there is a word that is neither English nor, by its capital, a name.
pub fn is_foreign(text: &str) -> bool {
    let is_foreign_word = |word: &str| !word.is_ascii() && !word.starts_with(char::is_uppercase);
    !text.is_ascii() && text.split(|c: char| !c.is_alphabetic()).any(is_foreign_word)
}

pub fn is_rule(text: &str) -> bool {
    let text = text.trim_ascii();
    text.len() >= 4 && text.chars().all(|c| DASHES.contains(&c) || "~*#".contains(c))
}

pub fn ends_sentence(text: &str) -> bool {
    text.trim_end().trim_end_matches(['"', '”', '\'', ')', ']']).ends_with(['.', '!', '?', ':', '}'])
}
