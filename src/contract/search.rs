//! Finds quoted words in a text. Spacing, case and the style of quotation marks and dashes do not matter.

use serde::Serialize;

/// In comparisons of letters. Past this no near miss is looked for.
const MOST_WORK: usize = 50_000_000;

/// In bytes from 1, both included, as Luau counts.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Span {
    pub first: usize,
    pub last: usize,
}

#[derive(Debug, Default, Serialize)]
pub struct Found {
    /// Each place where they stand as whole words.
    pub spans: Vec<Span>,
    /// If there is none, the whole words that are most like them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub nearest: Option<Span>,
    /// The share of their letters that are there, from 0 to 1.
    pub likeness: f64,
}

#[derive(Clone, Copy)]
struct Letter {
    folded: char,
    at: usize,
    length: usize,
    follows_space: bool,
}

fn letters(text: &str) -> Vec<Letter> {
    let mut previous = 'x';
    let letter = |(at, c): (usize, char)| {
        let follows_space = std::mem::replace(&mut previous, c).is_whitespace();
        let folded = match c {
            '“' | '”' | '„' | '‘' | '’' | '\'' | '`' | '«' | '»' => '"',
            '–' | '—' | '‐' | '‑' => '-',
            _ => c.to_lowercase().next()?,
        };
        (!c.is_whitespace()).then_some(Letter { folded, at, length: c.len_utf8(), follows_space })
    };
    text.char_indices().filter_map(letter).collect()
}

/// Whether a word goes on across the gap before a letter.
fn is_within_word(text: &[Letter], gap: usize) -> bool {
    let letter = |at: usize| text.get(at).filter(|letter| letter.folded.is_alphanumeric());
    letter(gap.wrapping_sub(1)).is_some() && letter(gap).is_some_and(|next| !next.follows_space)
}

fn span(text: &[Letter], start: usize, end: usize) -> Option<Span> {
    let (first, last) = (text.get(start..end)?.first()?, text.get(end - 1)?);
    Some(Span { first: first.at + 1, last: last.at + last.length })
}

/// It adds to `work` the comparisons that it takes. If `is_exact`, no near miss is looked for.
pub fn search(text: &str, words: &str, is_exact: bool, work: &mut usize) -> Found {
    let (text, words) = (letters(text), letters(words));
    *work += text.len() + words.len();
    if words.is_empty() {
        return Found::default();
    }
    let (mut spans, mut respaced, mut start) = (Vec::new(), Vec::new(), 0);
    while let Some(here) = text.get(start..start + words.len()).filter(|_| *work < MOST_WORK) {
        let (end, same) =
            (start + words.len(), here.iter().zip(&words).take_while(|(a, b)| a.folded == b.folded).count());
        *work += same;
        let fits = same == words.len() && !is_within_word(&text, start) && !is_within_word(&text, end);
        if fits {
            // "in to" is not "into" where that stands too.
            let is_alike =
                (1..words.len()).all(|gap| is_within_word(here, gap) == is_within_word(&words, gap));
            (if is_alike { &mut spans } else { &mut respaced }).extend(span(&text, start, end));
        }
        start = if fits { end } else { start + 1 };
    }
    let spans = if spans.is_empty() { respaced } else { spans };
    if *work >= MOST_WORK || is_exact && spans.is_empty() {
        return Found::default();
    } else if !spans.is_empty() {
        return Found { spans, nearest: None, likeness: 1.0 };
    }
    nearest(&text, &words, work).unwrap_or_default()
}

/// Sellers's search for the part of a text that takes the fewest edits to become the words.
fn nearest(text: &[Letter], words: &[Letter], work: &mut usize) -> Option<Found> {
    *work += text.len().checked_mul(words.len()).filter(|needed| *needed <= MOST_WORK)?;
    // For each count of the words' letters: the fewest edits, and where that part starts.
    let mut column: Vec<(usize, usize)> = (0..=words.len()).map(|edits| (edits, 0)).collect();
    let mut best = (words.len(), 0, 0);
    for (letter, end) in text.iter().zip(1..) {
        let (first, rest) = column.split_first_mut()?;
        let (mut diagonal, mut above) = (std::mem::replace(first, (0, end)), (0, end));
        for (cell, wanted) in rest.iter_mut().zip(words) {
            let kept = (diagonal.0 + usize::from(wanted.folded != letter.folded), diagonal.1);
            above = kept.min((cell.0 + 1, cell.1)).min((above.0 + 1, above.1));
            diagonal = std::mem::replace(cell, above);
        }
        if above.0 < best.0 || above.0 == best.0 && above.1 == best.1 {
            best = (above.0, above.1, end);
        }
    }
    let (edits, start, end) = best;
    let start = (0..=start).rfind(|gap| !is_within_word(text, *gap))?;
    let end = (end..=text.len()).find(|gap| !is_within_word(text, *gap))?;
    let likeness = 1.0 - edits as f64 / words.len() as f64;
    Some(Found { spans: Vec::new(), nearest: span(text, start, end), likeness })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found<'t>(text: &'t str, words: &str) -> (Vec<&'t str>, Option<&'t str>) {
        let Found { spans, nearest, .. } = search(text, words, false, &mut 0);
        let cut = |span: Span| text.get(span.first - 1..span.last).unwrap();
        (spans.into_iter().map(cut).collect(), nearest.map(cut))
    }

    #[test]
    fn spacing_case_and_marks_do_not_matter() {
        assert_eq!(found("Say “Café—\n  au lait”.", "say 'CAFÉ-au lait'").0, ["Say “Café—\n  au lait”"]);
        assert_eq!(found("Go in to it, or into it.", "into").0, ["into"]);
    }

    #[test]
    fn part_of_a_word_or_a_slip_is_only_near() {
        assert_eq!(found("Tea with steam.", "tea"), (vec!["Tea"], None));
        assert_eq!(found("With steam.", "tea"), (vec![], Some("steam")));
        assert_eq!(
            found("Tea is served at five. Be there.", "is servd at fivve."),
            (vec![], Some("is served at five."))
        );
        assert_eq!(found("", "tea"), (vec![], None));
    }
}
