//! Finds where sentences end, in spite of names such as "G." and "R. Lee".

use super::lines;
use super::span::{Span, is};
use super::token::{Class, Gap, Token};
use crate::reading::english::lots;
use crate::reading::english::words::{is_clausal, is_linking, is_third_person};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Stop,
    Question,
    Colon,
    /// The paragraph ended with no mark.
    Open,
}

#[derive(Clone, Copy, Debug)]
pub struct Sentence<'s, 'a> {
    /// Without a bullet or the closing mark.
    pub words: &'s [Token<'a>],
    /// With the closing mark.
    pub written: &'s [Token<'a>],
    pub end: End,
    pub bulleted: bool,
    /// The index of the token after it.
    pub next: usize,
}

impl<'s, 'a> Sentence<'s, 'a> {
    /// The text in braces that ends it.
    pub fn closing_block(&self) -> Option<Token<'a>> {
        let is_title = self.words.until(self.words.len().saturating_sub(1)).before("$naming").is_some();
        self.words.last().copied().filter(|last| last.class == Class::Block && !is_title)
    }

    /// With the next sentence, if that starts on the same line.
    pub fn joined(self, tokens: &'s [Token<'a>], starts_item: &dyn Fn(&[Token]) -> bool) -> Self {
        if tokens.get(self.next).is_none_or(Token::starts_line) {
            return self;
        }
        let (first, rest) = (self.next - self.written.len(), at(tokens, self.next, starts_item));
        let words = tokens.between(first, self.next + rest.words.len());
        Self { words, written: tokens.between(first, rest.next), bulleted: self.bulleted, ..rest }
    }

    /// Its first tokens, as if a colon ended them.
    pub fn cut_as_heading(self, length: usize) -> Self {
        let written = self.written.get(..length).unwrap_or(self.written);
        let next = self.next - (self.written.len() - written.len());
        Self { words: written.trimmed(), written, end: End::Colon, next, ..self }
    }
}

/// The sentence at `start`. In a list, a line that `starts_item` begins a new one.
pub fn at<'s, 'a>(
    tokens: &'s [Token<'a>],
    start: usize,
    starts_item: &dyn Fn(&[Token]) -> bool,
) -> Sentence<'s, 'a> {
    let first = start + bullet(tokens.onward(start));
    let bulleted = first > start;
    let sentence = |last: usize, next: usize, end| Sentence {
        words: tokens.between(first, last),
        written: tokens.between(first, next),
        end,
        bulleted,
        next: next.max(start + 1),
    };
    let may_end = |(_, token): &(usize, &Token)| token.class != Class::Word || token.starts_line();
    for (index, token) in tokens.iter().enumerate().skip(first).filter(may_end) {
        let rest = tokens.onward(index);
        let breaks = matches!(token.class, Class::Rule | Class::Citation)
            || token.gap == Gap::Paragraph
            || token.starts_line()
                && (bullet(rest) > 0 && (token.word == "*" || lines::is_in_item(tokens, first))
                    || starts_item(rest))
            || token.starts_line() && lines::end_sentence(tokens, first, index);
        if index > first && breaks {
            return sentence(index, index, End::Open);
        }
        let next = rest.get(1);
        let end = match token.word {
            // A title may end in any mark.
            "." | "!" | "?" if next.is_some_and(|mark| mark.gap == Gap::None && is(mark.word, ",|:")) => {
                continue;
            }
            "." if ends_at_dot(tokens.onward(first), index - first) => End::Stop,
            "!" | ":)" => End::Stop,
            "?" => End::Question,
            ":" if !is_whole_text(rest.onward(1)) => End::Colon,
            _ if token.is_text() && closes_sentence(token, next) => {
                return sentence(index + 1, index + 1, End::Stop);
            }
            _ => continue,
        };
        let marks = rest.iter().take_while(|mark| is(mark.word, ".|!|?") && end != End::Colon).count().max(1);
        return sentence(index, index + marks, if rest.until(marks).has("?") { End::Question } else { end });
    }
    sentence(tokens.len(), tokens.len(), End::Open)
}

/// The length of a leading "*", "-", "1.", "(a)" or "2)".
pub fn bullet(run: &[Token]) -> usize {
    let is_label = |label: &str| {
        label.len() <= 2 && label.bytes().all(|b| b.is_ascii_digit()) || is(label, "a|b|c|d|e|f|i|ii|iii|iv")
    };
    let length = match run {
        [first, ..] if !first.starts_line() || first.class == Class::Word && first.word.len() > 3 => 0,
        [dash, head, ..] if is(dash.word, "-|=") && head.word == ">" => 2,
        [first, ..] if is(first.word, "*|-|+|•|·|◦") => 1,
        [first, ..] if first.class == Class::Aside && is_label(first.inner()) => 1,
        [first, mark, ..] if is(mark.word, ".|)|/") && is_label(first.word) => 2,
        _ => 0,
    };
    if run.get(length).is_some_and(|next| matches!(next.gap, Gap::Space | Gap::Wide)) { length } else { 0 }
}

/// Whether a run starts with a text of its own, as `"Tea" is a rule` does not.
fn is_whole_text(run: &[Token]) -> bool {
    let Some(text) = run.first().filter(|text| text.is_text() && text.gap < Gap::Paragraph) else {
        return false;
    };
    let is_joined = is(run.word(1), "and|or") && run.class(2) == Some(Class::Quote);
    let goes_on = run.get(if is_joined { 3 } else { 1 }).is_some_and(|verb| {
        verb.gap < Gap::Paragraph
            && verb.text == verb.word
            && verb.word != "i"
            && (is_clausal(verb.word) || is_third_person(verb.word) || is(verb.word, "can|does|did|means"))
    });
    text.class != Class::Quote || text.inner().ends_with(['.', '!', '?']) || !goes_on
}

fn closes_sentence(text: &Token, next: Option<&Token>) -> bool {
    let Some(next) = next.filter(|next| next.class != Class::Mark) else { return false };
    let is_finished = text.class == Class::Block || text.inner().ends_with(['.', '!', '?']);
    let goes_on =
        is_linking(next.word) && !next.text.starts_with(char::is_uppercase) || next.class == Class::Aside;
    is_finished
        && (next.word == "i" || !goes_on && (next.starts_line() || next.text.starts_with(char::is_uppercase)))
        && (next.class != Class::Block || text.class == Class::Block)
}

fn ends_at_dot(run: &[Token], dot: usize) -> bool {
    let word = run.word_before(dot);
    let Some(next) = run.get(dot + 1).filter(|next| next.gap != Gap::Paragraph) else { return true };
    if is(word, "e.g|i.e|cf|vs|viz|mr|mrs|ms|mx|dr|prof|hon") || word == "no" && next.class == Class::Number {
        return false;
    }
    // "5 sh. to Bo"
    let is_unit = word.len() <= 3 && run.class(dot.wrapping_sub(2)) == Some(Class::Number);
    if is_unit && next.gap == Gap::Space && is(next.text, "to|for|from|and") {
        return false;
    }
    let is_initial =
        word.split('.').all(|part| part.len() == 1 && part.bytes().all(|b| b.is_ascii_alphabetic()));
    if !is_initial && !is(word, "etc|jr|sr")
        || word.ends_with("p.s")
        || run.until(dot).before("do i|am i|will i").is_some()
    {
        return true;
    }
    if next.gap == Gap::None {
        return false;
    }
    if is(next.word, "$sentence-openers") && (next.word == "i" || next.text != next.word || next.word != "if")
        || matches!(next.class, Class::Citation | Class::Rule | Class::Block)
    {
        return true;
    }
    if next.starts_line() && (next.class == Class::Mark || bullet(run.onward(dot + 1)) > 0) {
        return true;
    }
    // "I give G. two Tickets": the verb still lacks what is given.
    let verb = run.word_before(dot.wrapping_sub(1));
    if is(verb, "give|pay|award|grant|send|offer|transfer|hand|make|and")
        && lots::is_counted(run.onward(dot + 1))
    {
        return false;
    }
    let beyond = run.word(dot + 2);
    let is_surname = !is(next.word, "a|an|the|my|good|well|have|see")
        && next.class == Class::Word
        && (beyond.is_empty()
            || is(beyond, ".|,|!|:)|'s|;|twice")
            || run.class(dot + 2) == Some(Class::Aside)
            || is_linking(beyond)
            || lots::is_counted(run.onward(dot + 2)))
        && !is_clausal(next.word);
    let is_lower = next.text.starts_with(char::is_lowercase);
    next.gap == Gap::Wide && !is_lower || !(is_surname || is_lower || next.class == Class::Aside)
}
