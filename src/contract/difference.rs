//! What differs between two texts, or two versions of a contract, laid out for mail.

use super::Source;
use similar::{ChangeTag, DiffOp, DiffTag, TextDiff, group_diff_ops};
use std::collections::BTreeSet;
use std::ops::Range;

const COLUMNS: usize = 72;
const CONTEXT_LINES: usize = 2;
const CONTEXT_WORDS: usize = 5;
/// In comparisons of lines. Past this the difference is still right, but may be longer than it need be.
const MOST_WORK: usize = 50_000_000;

/// Lines that go start with "-", and lines that come with "+". A "\" in the next column continues a long line.
/// It adds to `work` the comparisons that it takes.
pub fn difference(old: &str, new: &str, work: &mut usize) -> String {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let mut lines = Vec::new();
    for hunk in group_diff_ops(edits(&old, &new, work), CONTEXT_LINES) {
        lines.extend(hunk.first().map(|first| format!("@ line {}", first.new_range().start + 1)));
        for change in hunk.iter().flat_map(|op| op.iter_changes(&old, &new)) {
            let sign = match change.tag() {
                ChangeTag::Equal => ' ',
                ChangeTag::Delete => '-',
                ChangeTag::Insert => '+',
            };
            fold(sign, change.value(), &mut lines);
        }
    }
    lines.join("\n")
}

/// Each stretch that differs, with a few words around it: "Tea is at [-five-] {+six+} sharp".
pub fn by_words(old: &str, new: &str) -> Vec<String> {
    let (old, new): (Vec<&str>, Vec<&str>) =
        (old.split_whitespace().collect(), new.split_whitespace().collect());
    let words = |text: &[&str], range: Range<usize>| text.get(range).unwrap_or_default().join(" ");
    let stretch = |hunk: Vec<DiffOp>| {
        let mut parts = Vec::new();
        for (tag, gone, come) in hunk.iter().map(DiffOp::as_tag_tuple) {
            if tag == DiffTag::Equal {
                parts.push(words(&old, gone));
                continue;
            }
            parts.extend((!gone.is_empty()).then(|| format!("[-{}-]", words(&old, gone))));
            parts.extend((!come.is_empty()).then(|| format!("{{+{}+}}", words(&new, come))));
        }
        let (starts, ends) = (hunk.first().map(DiffOp::old_range), hunk.last().map(DiffOp::old_range));
        let dots = |is_cut| if is_cut { "..." } else { "" };
        format!(
            "{}{}{}",
            dots(starts.is_some_and(|range| range.start > 0)),
            parts.join(" ").trim(),
            dots(ends.is_some_and(|range| range.end < old.len()))
        )
    };
    group_diff_ops(edits(&old, &new, &mut 0), CONTEXT_WORDS).into_iter().map(stretch).collect()
}

fn edits(old: &[&str], new: &[&str], work: &mut usize) -> Vec<DiffOp> {
    let is_trivial = old.is_empty() || new.is_empty();
    let needed =
        if is_trivial { Some(0) } else { work_to_compare(old, new, MOST_WORK.saturating_sub(*work)) };
    *work = needed.map_or(MOST_WORK, |needed| *work + needed);
    match needed {
        Some(_) => TextDiff::from_slices(old, new).ops().to_vec(),
        None => vec![DiffOp::Replace { old_index: 0, old_len: old.len(), new_index: 0, new_len: new.len() }],
    }
}

/// Counts the steps of Myers's search for the fewest edits, which `similar` can bound only by the clock.
fn work_to_compare(old: &[&str], new: &[&str], most: usize) -> Option<usize> {
    // For each count of deletions among so many edits, how far into `old` they can reach.
    let (mut reached, mut work) = (Vec::<usize>::new(), 0);
    for edits in 0.. {
        let mut next = Vec::with_capacity(edits + 1);
        for deleted in 0..=edits {
            let by_deleting = reached.get(deleted.wrapping_sub(1)).map(|at| at + 1);
            let at = by_deleting.max(reached.get(deleted).copied()).unwrap_or(0);
            let at_new = at - deleted + (edits - deleted);
            let same = old.iter().skip(at).zip(new.iter().skip(at_new)).take_while(|(a, b)| a == b).count();
            work += same + 1;
            if at + same >= old.len() && at_new + same >= new.len() || work > most {
                return (work <= most).then_some(work);
            }
            next.push(at + same);
        }
        reached = next;
    }
    None
}

fn fold(sign: char, line: &str, lines: &mut Vec<String>) {
    let (mut rest, mut mark) = (line.trim_end(), ' ');
    loop {
        let room = rest.char_indices().nth(COLUMNS - 2).map(|(at, _)| at);
        let gap = |room| rest.get(..room)?.rfind(' ').filter(|gap| *gap > room / 2);
        let (piece, tail) = rest.split_at(room.map_or(rest.len(), |room| gap(room).unwrap_or(room)));
        lines.push(format!("{sign}{mark}{piece}").trim_end().into());
        if tail.is_empty() {
            return;
        }
        (rest, mark) = (tail, '\\');
    }
}

impl Source {
    /// Each file that differs from `old`. With nothing old, that is all of every file.
    pub fn difference_from(&self, old: Option<&Self>, work: &mut usize) -> String {
        let paths: BTreeSet<&String> =
            self.files.keys().chain(old.iter().flat_map(|old| old.files.keys())).collect();
        let of_file = |path: &String| {
            let (before, after) = (old.and_then(|old| old.files.get(path)), self.files.get(path));
            let fate = match (before, after) {
                _ if before == after => return None,
                (None, _) => " (new)",
                (_, None) => " (removed)",
                _ => "",
            };
            let lines = difference(before.map_or("", String::as_str), after.map_or("", String::as_str), work);
            Some(format!("=== {}/{path}{fate}\n{lines}", self.id))
        };
        paths.into_iter().filter_map(of_file).collect::<Vec<_>>().join("\n\n")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_near_a_change_is_shown() {
        assert_eq!(
            difference("a\nb\nc\nd\ne", "a\nb\nc\nD\ne\n", &mut 0),
            "@ line 2\n  b\n  c\n- d\n+ D\n  e"
        );
        assert_eq!(difference("same", "same", &mut 0), "");
    }

    #[test]
    fn words_are_compared_whatever_their_lines() {
        assert_eq!(
            by_words("Tea is\nat five sharp", "Tea is at six\nsharp"),
            ["Tea is at [-five-] {+six+} sharp"]
        );
        assert_eq!(by_words("a b c d e f g", "a b c d e f g h"), ["...c d e f g {+h+}"]);
    }

    #[test]
    fn past_the_bound_on_work_the_whole_text_is_replaced() {
        let mut work = MOST_WORK - 3;
        assert_eq!(difference("a\nb", "a\nc", &mut work), "@ line 1\n- a\n- b\n+ a\n+ c");
        assert_eq!(work, MOST_WORK);
    }

    #[test]
    fn a_long_line_keeps_its_sign_and_every_character() {
        for line in ["word ".repeat(40), "é".repeat(200)] {
            let shown = difference("", &line, &mut 0);
            assert!(
                shown.lines().skip(1).all(|part| part.starts_with('+') && part.chars().count() <= COLUMNS)
            );
            assert_eq!(shown.replace("\n+\\", ""), format!("@ line 1\n+ {}", line.trim_end()));
        }
    }
}
