//! The warnings that mail hosts put above a message, such as Microsoft 365's safety tips.

use super::{Line, english, spill};

/// The link that Microsoft's tips have in every language, in lower case.
pub const TIP_LINK: &str = "aka.ms/learnaboutsenderidentification";
/// Proofpoint's marks around its banner.
const MARKS: (&str, &str) = ("ZjQcmQRYFpfptBannerStart", "ZjQcmQRYFpfptBannerEnd");
const ALARMS: [&str; 6] = ["caution", "warning", "attention", "achtung", "extern", "organi"];
const ORIGINS: [&str; 2] = ["extern", "outside"];
const SUBJECTS: [&str; 3] = ["mail", "message", "sender"];
const ADVICE: [&str; 8] =
    ["click", "links", "attachments", "unless you", "phish", "suspicious", "learn why", "caution"];
const MOST_LINES: usize = 24;

pub fn remove(lines: &mut Vec<Line>) {
    let mut opening = lines.iter().take(MOST_LINES).filter(|line| !line.is_blank()).take(3);
    if !opening.any(|line| has_hint(&line.text)) {
        return;
    }
    let top = lines.iter().take(MOST_LINES).take_while(|line| line.depth == 0);
    let top: String =
        top.take_while(|line| line.text.len() < 2000).flat_map(|line| [&line.text, "\n"]).collect();
    let mut rest = top.trim_start();
    let mut has_begun = false;
    while let Some(after) = after_notice(rest, has_begun) {
        (rest, has_begun) = (after.trim_start(), true);
    }
    let Some(removed) = top.strip_suffix(rest).filter(|_| has_begun) else { return };
    lines.drain(..removed.matches('\n').count());
    if let Some(line) = lines.first_mut().filter(|_| !rest.is_empty()) {
        line.text = rest.lines().next().unwrap_or_default().into();
    }
}

/// A quick test that nearly every post fails.
fn has_hint(text: &str) -> bool {
    let text = text.to_ascii_lowercase();
    ["ext", "outside", "caution", "warning", "aka.ms", "often", "banner"]
        .iter()
        .any(|hint| text.contains(hint))
}

/// What follows the notice, or the sentence of one, that `text` begins with.
fn after_notice(text: &str, has_begun: bool) -> Option<&str> {
    if text.starts_with(MARKS.0) {
        return Some(text.split_once(MARKS.1)?.1);
    }
    let paragraph = text.split("\n\n").next()?;
    let length = match paragraph.strip_prefix('[') {
        Some(inner) => inner.find(']')? + 2,
        None => tip_length(paragraph).unwrap_or_else(|| sentence_length(paragraph)),
    };
    let (notice, after) = text.split_at_checked(length)?;
    let lower = notice.replace('\n', " ").to_lowercase();
    let has = |stems: &[&str]| stems.iter().any(|stem| lower.contains(stem));
    let is_tag = ["external", "ext", "extern", "caution", "warning"]
        .contains(&lower.trim_matches(|c: char| !c.is_alphabetic()));
    let is_of_this_mail = has(&["this ", "diese ", "organi"]) || lower.split_whitespace().count() <= 4;
    let is_notice = is_tag
        || has(&[TIP_LINK, "often get email from"])
        || (has(&ORIGINS) && has(&SUBJECTS) && has(&ALARMS) && is_of_this_mail)
        || (has_begun && has(&ADVICE));
    (is_notice && !english::is_own_voice(notice)).then_some(after)
}

/// A tip names the sender in its first lines, and ends on the line with the link.
fn tip_length(paragraph: &str) -> Option<usize> {
    let link = paragraph.to_ascii_lowercase().find(TIP_LINK)?;
    let (before, after) = paragraph.split_at_checked(link)?;
    (before.lines().count() <= 3).then(|| link + after.find('\n').unwrap_or(after.len()))
}

fn sentence_length(paragraph: &str) -> usize {
    let mut length = 0;
    for line in paragraph.split_inclusive('\n') {
        if length > 0 && english::begins_answer(line) {
            break;
        }
        if let Some(stop) = [". ", "! "].iter().filter_map(|stop| line.find(stop)).min() {
            return length + stop + 1;
        }
        length += line.len();
        if !spill::runs_on(&Line { depth: 0, text: line.into(), ..Line::default() }) {
            break;
        }
    }
    length
}
