//! Cuts text into words and marks. Anything in quotation marks or brackets is one token,
//! which is why embedded text cannot act by accident.

use super::brackets::Brackets;
use super::choices;

/// With a passage's number after it, stands in the sender's text where e quoted someone.
pub const CITATION: char = '\u{fffc}';
pub const SCISSORS: &str = "8<";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    Word,
    Number,
    Mark,
    /// In quotation marks.
    Quote,
    /// In round or square brackets.
    Aside,
    /// In braces.
    Block,
    /// Set off by layout alone. Made by `document`, never by `tokenize`.
    Document,
    /// A line of dashes or the like.
    Rule,
    Citation,
}

/// The white space before a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    None,
    Space,
    Wide,
    Line,
    Paragraph,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// In lower case, with one spelling for each dash and clitic.
    pub word: &'a str,
    pub class: Class,
    pub gap: Gap,
    /// The offset of `text` in its source.
    pub at: usize,
    /// Of `word`, which the grammar looks up again and again. Only `spelt` may change either.
    pub hashed: u32,
    /// It is a word with a digit or a joining mark in it: "FORx3", "AI-2".
    pub is_glued: bool,
}

impl<'a> Token<'a> {
    fn new(text: &'a str, word: &'a str, class: Class, gap: Gap, at: usize) -> Self {
        let is_glued =
            class == Class::Word && word.bytes().any(|byte| matches!(byte, b'0'..=b'9' | b'-' | b'/' | b'+'));
        Self { text, word, class, gap, at, hashed: choices::hash(word), is_glued }
    }

    /// The same token with other letters.
    pub fn spelt(self, text: &'a str, word: &'a str) -> Self {
        Self::new(text, word, self.class, self.gap, self.at)
    }

    #[inline]
    pub fn hash(&self) -> u32 {
        debug_assert_eq!(self.hashed, choices::hash(self.word));
        self.hashed
    }

    /// A word that the grammar supplies.
    pub fn implied(word: &'a str) -> Self {
        let (class, gap) = if matches!(word, "," | ":" | ";") {
            (Class::Mark, Gap::None)
        } else {
            (Class::Word, Gap::Space)
        };
        Self::new(word, word, class, gap, 0)
    }

    pub fn end(&self) -> usize {
        self.at + self.text.len()
    }

    pub fn is_text(&self) -> bool {
        matches!(self.class, Class::Quote | Class::Block | Class::Document)
    }

    pub fn starts_line(&self) -> bool {
        self.gap >= Gap::Line
    }

    /// What the quotation marks or brackets enclose.
    pub fn inner(&self) -> &'a str {
        self.peel(self.text)
    }

    pub fn inner_tokens(&self) -> Vec<Token<'a>> {
        tokenize(self.inner(), self.peel(self.word))
    }

    /// A word cut at its hyphens, slashes and pluses, and between its letters and its digits.
    fn pieces(&self) -> Vec<Self> {
        let class = |byte: u8| match byte {
            b'-' | b'/' | b'+' => Class::Mark,
            b'0'..=b'9' | b'.' => Class::Number,
            _ => Class::Word,
        };
        let is_times =
            |letter: u8, beside: Option<&u8>| letter == b'x' && beside.is_some_and(u8::is_ascii_digit);
        let bytes = self.word.as_bytes();
        let is_cut = |at: &usize| match (bytes.get(at - 1), bytes.get(*at)) {
            (Some(&left), Some(&right)) => {
                class(left) != class(right)
                    || is_times(right, bytes.get(at + 1))
                    || is_times(left, bytes.get(at.wrapping_sub(2)))
            }
            _ => true,
        };
        let mut start = 0;
        let piece = |end: usize| {
            let from = std::mem::replace(&mut start, end);
            let (gap, class) = (if from == 0 { self.gap } else { Gap::None }, class(*bytes.get(from)?));
            Some(Self::new(self.text.get(from..end)?, self.word.get(from..end)?, class, gap, self.at + from))
        };
        (1..=bytes.len()).filter(is_cut).filter_map(piece).collect()
    }

    fn peel(&self, text: &'a str) -> &'a str {
        let mut chars = text.chars();
        if matches!(self.class, Class::Quote | Class::Aside | Class::Block) {
            chars.next();
            chars.next_back();
        }
        chars.as_str()
    }
}

/// Takes apart "FORx3", "AI-2" or "C-E-G", if each word in it `is_known`.
pub fn unglued<'a>(run: &[Token<'a>], is_known: impl Fn(&Token) -> bool) -> Vec<Token<'a>> {
    let mut tokens = Vec::with_capacity(run.len());
    for token in run {
        let pieces = token
            .is_glued
            .then(|| token.pieces())
            .filter(|pieces| pieces.iter().all(|piece| piece.class != Class::Word || is_known(piece)));
        match pieces {
            Some(pieces) => tokens.extend(pieces),
            None => tokens.push(*token),
        }
    }
    tokens
}

/// A text with its lower-case twin, from which tokens borrow.
#[derive(Debug)]
pub struct Prepared<'a> {
    text: std::borrow::Cow<'a, str>,
    lower: String,
}

impl<'a> Prepared<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text: text.into(), lower: text.to_ascii_lowercase() }
    }

    pub fn into_owned(self) -> Prepared<'static> {
        Prepared { text: self.text.into_owned().into(), lower: self.lower }
    }

    pub fn tokens(&self) -> Vec<Token<'_>> {
        tokenize(&self.text, &self.lower)
    }

    pub fn whole(&self) -> Token<'_> {
        Token::new(&self.text, &self.lower, Class::Document, Gap::Space, 0)
    }
}

fn tokenize<'a>(text: &'a str, lower: &'a str) -> Vec<Token<'a>> {
    let mut brackets = Brackets::new(lower);
    let mut tokens = Vec::with_capacity(text.len() / 4 + 1);
    let (mut at, mut gap, mut closing_star) = (0, Gap::Paragraph, None);
    while let Some(rest) = lower.get(at..) {
        // Most tokens are a plain word with a space after it.
        let plain = plain_length(rest);
        if plain > 0
            && rest.as_bytes().get(plain) == Some(&b' ')
            && let (Some(text), Some(word)) = (text.get(at..at + plain), rest.get(..plain))
        {
            let hashed = choices::hash(word);
            tokens.push(Token { text, word, class: Class::Word, gap, at, hashed, is_glued: false });
            (at, gap) = (at + plain + 1, Gap::Space);
            continue;
        }
        let Some(first) = rest.chars().next() else { break };
        if first.is_whitespace() {
            gap = widen(gap, first);
            at += first.len_utf8();
            continue;
        }
        let (class, length, spelling) = next_token(rest, first, gap, at, &mut brackets);
        let stress = stressed_length(rest, gap);
        closing_star = stress.map(|length| at + length).or(closing_star);
        if class == Class::Rule || !(is_emphasis(rest, gap) || stress.is_some() || closing_star == Some(at)) {
            let word = spelling.or(rest.get(..length)).unwrap_or("");
            tokens.push(Token::new(text.get(at..at + length).unwrap_or(""), word, class, gap, at));
            gap = Gap::None;
        }
        at += length;
    }
    tokens
}

fn widen(gap: Gap, space: char) -> Gap {
    match (space, gap) {
        ('\n', Gap::Line | Gap::Paragraph) => Gap::Paragraph,
        ('\n', _) => Gap::Line,
        (_, Gap::None) => Gap::Space,
        (_, Gap::Space) => Gap::Wide,
        _ => gap,
    }
}

/// The stars of `*north*`, but not a bullet or the star of `FOR*3`.
fn is_emphasis(rest: &str, gap: Gap) -> bool {
    let Some(after) = rest.strip_prefix(['*', '_']) else { return false };
    let digit_follows = after.trim_start_matches(' ').starts_with(|c: char| c.is_ascii_digit());
    (gap == Gap::None || !after.starts_with(char::is_whitespace)) && !(digit_follows && rest.starts_with('*'))
}

/// How far it is from a star to the one that closes it on the same line, which tells `*FOR* 3` from `FOR* 3`.
fn stressed_length(rest: &str, gap: Gap) -> Option<usize> {
    const LONGEST: usize = 80;
    let inner = rest.strip_prefix('*').filter(|inner| gap != Gap::None && inner.starts_with(is_letter))?;
    let end = inner.bytes().take(LONGEST).position(|byte| matches!(byte, b'*' | b'\n'))?;
    let (stressed, after) = inner.split_at_checked(end)?;
    (after.starts_with('*') && !stressed.ends_with(' ') && !digit_at(after, 1)).then_some(end + 1)
}

fn next_token(
    rest: &str,
    first: char,
    gap: Gap,
    at: usize,
    brackets: &mut Brackets,
) -> (Class, usize, Option<&'static str>) {
    if first.is_ascii_alphabetic() {
        return (Class::Word, word_length(rest), None);
    }
    if let Some((length, clitic)) = clitic(rest).filter(|_| gap == Gap::None || at == 0) {
        return (Class::Word, length, Some(clitic));
    }
    if let Some(length) = (gap >= Gap::Line).then(|| rule_length(rest)).flatten() {
        return (Class::Rule, length, None);
    }
    let signed = matches!(first, '-' | '+' | '.') && gap != Gap::None && digit_at(rest, 1);
    if is_letter(first) || signed {
        let length = word_length(rest);
        let numeric =
            rest.bytes().take(length).skip(usize::from(signed)).all(|b| b".,0123456789".contains(&b));
        return (if numeric { Class::Number } else { Class::Word }, length, None);
    }
    if let Some((class, end)) = brackets.enclosure(at, first) {
        let is_point = class == Class::Aside && is_point(rest.get(1..end - at - 1).unwrap_or(""));
        return (if is_point { Class::Word } else { class }, end - at, None);
    }
    let run = |mark: char| rest.len() - rest.trim_start_matches(mark).len();
    match first {
        CITATION => (
            Class::Citation,
            rest.len()
                - rest.trim_start_matches(CITATION).trim_start_matches(|c: char| c.is_ascii_digit()).len(),
            None,
        ),
        '-' | '–' | '—' => (Class::Mark, run(first), Some("-")),
        '.' if run('.') > 1 => (Class::Mark, run('.'), Some("...")),
        '\'' | '’' if gap == Gap::None => (Class::Word, first.len_utf8(), Some("'s")),
        '。' => (Class::Mark, first.len_utf8(), Some(".")),
        ':' if gap != Gap::None && rest.split_whitespace().next() == Some(":3") => {
            (Class::Mark, 2, Some(":)"))
        }
        _ => match smiley_length(rest) {
            Some(length) => (Class::Mark, length, Some(":)")),
            None => (Class::Mark, first.len_utf8(), None),
        },
    }
}

fn digit_at(text: &str, index: usize) -> bool {
    text.as_bytes().get(index).is_some_and(u8::is_ascii_digit)
}

#[inline]
fn is_letter(c: char) -> bool {
    let is_symbol = || matches!(c, '\u{80}'..='\u{bf}' | '×' | '\u{2000}'..='\u{3020}' | '\u{fe00}'..='\u{ffff}' | '\u{1f000}'..);
    c.is_alphanumeric() || (!c.is_ascii() && !is_symbol() && !c.is_whitespace())
}

fn clitic(rest: &str) -> Option<(usize, &'static str)> {
    let after = rest.strip_prefix(['\'', '’'])?;
    ["'s", "'ll", "'d", "'m", "'ve", "'re"].into_iter().find_map(|clitic| {
        let beyond = after.strip_prefix(clitic.get(1..)?)?;
        (!beyond.starts_with(is_letter)).then_some((rest.len() - beyond.len(), clitic))
    })
}

fn plain_length(rest: &str) -> usize {
    rest.bytes().position(|byte| !byte.is_ascii_lowercase()).unwrap_or(rest.len())
}

/// Marks stay inside a word where letters go on after them: "yank.c", "L&FD", "500,000", "F#".
fn word_length(rest: &str) -> usize {
    let plain = plain_length(rest);
    let others = rest.get(plain..).unwrap_or("").char_indices().map(|(index, c)| (plain + index, c));
    for (index, c) in others.filter(|(index, c)| *index > 0 && !is_letter(*c)) {
        let after = rest.get(index + c.len_utf8()..).unwrap_or("");
        let joins = match c {
            '#' => !digit_at(after, 0) && !digit_at(rest, index - 1),
            '♯' | '♭' => true,
            ',' => {
                digit_at(rest, index - 1) && after.bytes().take(4).take_while(u8::is_ascii_digit).count() == 3
            }
            ':' => after.starts_with("//") || (digit_at(rest, index - 1) && digit_at(after, 0)),
            '.' => after.starts_with(is_letter) && !after.starts_with("i "),
            '\'' | '’' => after.starts_with(is_letter) && clitic(rest.get(index..).unwrap_or("")).is_none(),
            '/' => after.starts_with(|c| is_letter(c) || c == '/'),
            '-' | '&' | '_' | '@' | '+' => after.starts_with(is_letter),
            _ => false,
        };
        if !joins {
            return index;
        }
    }
    rest.len()
}

pub fn is_stroke(c: char) -> bool {
    "-=~#*/_+%`─━═—".contains(c)
}

/// "-----", "= = = =", "--- begin proposal ---", "8<-----", or three quotation marks.
fn rule_length(rest: &str) -> Option<usize> {
    let line = rest.lines().next()?.trim_end();
    let mut marks = line.bytes().filter(|byte| *byte != b' ');
    let is_one_mark = marks.clone().count() > 4
        && marks.next().is_some_and(|first| b".!^".contains(&first) && marks.all(|mark| mark == first));
    if is_one_mark || matches!(line, "\"\"\"" | "'''" | "<<<" | "#begin" | "#end") {
        return Some(line.len());
    }
    let strokes = |c: &char| is_stroke(*c);
    let start = line.split(SCISSORS).flat_map(str::chars).filter(|c| *c != ' ').take(3);
    let opens = start.filter(strokes).count() == 3;
    let label = line.trim_matches(|c| is_stroke(c) || c == ' ');
    (opens && line.ends_with(is_stroke) && !label.starts_with("i ")).then_some(line.len())
}

fn is_point(inner: &str) -> bool {
    inner.split_once(',').is_some_and(|(x, y)| [x, y].iter().all(|part| part.trim().parse::<i64>().is_ok()))
}

fn smiley_length(rest: &str) -> Option<usize> {
    let nose = rest.strip_prefix([':', ';', '='])?;
    let beyond = nose.strip_prefix('-').unwrap_or(nose).strip_prefix([')', '(', 'p', 'd', '/', 's'])?;
    (beyond.is_empty() || beyond.starts_with(char::is_whitespace)).then_some(rest.len() - beyond.len())
}
