//! The ends of quoted lines that lost their ">" when a mail program wrapped them again.

use super::{Line, english, next_filled, signs};

/// No program wraps a shorter line.
const FULL_WIDTH: usize = 58;

/// Gives back to an attribution the ">" that is no quotation mark: the end of an address that Gmail
/// wrapped, or the first of GroupWise's ">>> Bo <bo@example.org> 6/1/2009 10:00 >>>".
pub fn unmark_brackets(lines: &mut [Line]) {
    let mut open_at = None;
    for place in 0..lines.len() {
        let Some((line, below)) = lines.get_mut(place..).and_then(<[Line]>::split_first_mut) else { return };
        if open_at.is_some()
            && open_at == line.depth.checked_sub(1)
            && line.text.len() < 80
            && line.text.trim_end().ends_with(':')
        {
            *line = Line { depth: line.depth - 1, text: format!("> {}", line.text), ..Line::default() };
        } else if let (Some(depth), Some(words)) =
            (line.depth.checked_sub(3), line.text.trim_end().strip_suffix(">>>"))
            && signs::date_at(words).is_some()
            && !english::is_own_voice(words)
            && next_filled(below, 0).is_some_and(|(_, below)| below.depth == depth)
        {
            *line = Line { depth, text: format!("{words} wrote:"), ..Line::default() };
        }
        let is_above_mark = below.first().is_some_and(|next| next.depth > line.depth);
        let address = is_above_mark.then(|| line.text.get(line.text.rfind('<')?..)).flatten();
        let is_open =
            address.is_some_and(|address| address.contains('@') && !address.trim_end().contains(['>', ' ']));
        open_at = is_open.then_some(line.depth);
    }
}

/// Gives a line that only finishes the quoted line above it the depth of that line.
/// True if some line may be such an end, or else the sender's answer.
pub fn mark(lines: &mut [Line]) -> bool {
    let mut is_unclear = false;
    for place in 0..lines.len() {
        let Some([above, line, rest @ ..]) = lines.get_mut(place..) else { break };
        if line.depth > 0 || above.depth == 0 || line.is_blank() {
            continue;
        }
        let below = rest.first().filter(|below| below.depth > 0);
        let is_wedged = || {
            below.is_some_and(|below| below.text.starts_with(char::is_lowercase))
                && english::leaves_hanging(&above.text)
                && english::leaves_hanging(&line.text)
        };
        if !runs_on(above) && !is_wedged() {
            continue;
        }
        let (is_lower, first) =
            (line.text.starts_with(char::is_lowercase), english::words(&line.text).next());
        let is_awaited = english::leaves_hanging(&above.text) && first != Some("i");
        let carries_on = is_lower && (is_awaited || below.is_some() && !english::begins_answer(&line.text));
        let is_carried_on = below.is_some_and(|below| below.text.starts_with(char::is_lowercase))
            && above.text.trim_end().ends_with(|c: char| c.is_lowercase() || c == ',')
            && line.text.trim_end().ends_with(|c: char| c.is_lowercase() || c == ',');
        if carries_on || is_carried_on {
            line.depth = above.depth;
        } else {
            is_unclear |= first == Some("vote");
        }
    }
    is_unclear
}

/// Whether a line is full and stops in the middle of a sentence.
pub fn runs_on(line: &Line) -> bool {
    let text = line.text.trim_end();
    text.len() + 2 * usize::from(line.depth) >= FULL_WIDTH && !signs::ends_sentence(text)
}
