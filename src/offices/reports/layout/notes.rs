//! Footnotes, and the legends that say what codes stand for.

use crate::words::text::one_line;
use std::collections::BTreeMap;

#[derive(Clone, Debug)]
pub struct Note {
    pub line: usize,
    /// "1" for "[1]", or else the signs themselves.
    pub mark: String,
    pub text: String,
}

/// The mark and text of a line that starts a footnote: "[1] ...", "**...".
pub fn opening(line: &str) -> Option<(&str, &str)> {
    let [number, signs, text] =
        parts!(r"^ *(?:\[([0-9]{1,3}|[a-zA-Z])\]:? *|([*†‡^]{1,3})(?: ?[=:] *)?)([^ ].*)$", line)?;
    if number.is_empty() {
        Some((signs, text)).filter(|_| !text.starts_with('*'))
    } else {
        Some((number, text))
    }
}

/// A cell without its marks, and those marks.
pub fn unmarked(cell: &str) -> (String, Vec<String>) {
    let (mut text, mut marks) = (cell.to_owned(), Vec::new());
    while text.contains('[')
        && let Some([before, mark, after]) = parts!(r"^(.*?) *\[([0-9]{1,3}|[a-zA-Z])\](.*)$", &text)
    {
        marks.push(mark.into());
        text = format!("{before}{after}");
    }
    let is_sign = |c: char| "*†‡^".contains(c);
    let bare = text.trim().trim_matches(is_sign).trim();
    if bare.is_empty() {
        return (text.trim().into(), marks);
    }
    let signs = text.split(bare).map(str::trim).filter(|signs| !signs.is_empty());
    marks.extend(signs.map(String::from));
    (bare.into(), marks)
}

/// What each code may stand for, with the line that says so. Most are no legend, and mean nothing to the game.
#[derive(Clone, Debug, Default)]
pub struct Legend(BTreeMap<String, Vec<(usize, String)>>);

impl Legend {
    pub fn meanings(&self, code: &str) -> &[(usize, String)] {
        self.0.get(code).map_or(&[], Vec::as_slice)
    }

    /// Takes "Coins (cn), Gems (gm)", "cn = Coins", "* a: Activity: + is Active" and the like.
    pub fn learn(&mut self, number: usize, line: &str, is_in_table: bool) {
        let mut add = |code: &str, meaning: &str| {
            let meaning = one_line(meaning.trim_matches([' ', '.', '*', '-']));
            self.0.entry(code.trim_matches(['\'', '`']).into()).or_default().push((number, meaning));
        };
        for part in line.split([',', ';']).flat_map(|part| part.split(". ")) {
            if let Some([meaning, code]) = parts!(r"^(?:.*: )?(.+?) *[(\[]([^ ()]{1,6})[)\]]\.? *$", part) {
                add(code, meaning);
            }
            let words = super::columns::words(part);
            for (place, word) in words.iter().enumerate().take(12) {
                let mut rest = words.iter().skip(place + 1).peekable();
                let (code, joined) =
                    match word.text.split_once(['=', ':']).filter(|(code, _)| !code.is_empty()) {
                        Some((code, joined)) => (code, Some(joined)),
                        None => (word.text.as_str(), None),
                    };
                let is_linked = rest.next_if(|next| {
                    ["=", ":", "-", "--", "is", "means", "marks"].contains(&next.text.as_str())
                });
                let mut end = is_linked.unwrap_or(word).end;
                let is_sign = place == 0 && !code.contains(char::is_alphanumeric);
                let is_apart = rest.peek().is_some_and(|next| next.start > end + 1);
                if code.chars().count() > 6
                    || !(joined.is_some() || is_linked.is_some() || !is_in_table && (is_sign || is_apart))
                {
                    continue;
                }
                let mut meaning = joined.unwrap_or_default().to_owned();
                for word in rest {
                    if !meaning.is_empty() && (word.start > end + 1 || meaning.ends_with(':')) {
                        break;
                    }
                    (meaning, end) = (format!("{meaning} {}", word.text), word.end);
                }
                add(code, meaning.trim_end_matches(':'));
            }
        }
    }
}
