//! What the grammar asks of a run of tokens. Nothing here fails out of range.

use super::choices::{Choices, index};
use super::token::{Class, Gap, Token};
use crate::words::text::one_line;

pub fn is(word: &str, choices: Choices) -> bool {
    index(choices).has_word(word)
}

pub trait Span<'a> {
    fn tokens(&self) -> &[Token<'a>];

    fn word(&self, index: usize) -> &'a str {
        self.tokens().get(index).map_or("", |token| token.word)
    }

    fn hash(&self, index: usize) -> u32 {
        self.tokens().get(index).map_or(0, Token::hash)
    }

    fn word_before(&self, index: usize) -> &'a str {
        self.word(index.wrapping_sub(1))
    }

    fn last_word(&self) -> &'a str {
        self.word_before(self.tokens().len())
    }

    fn class(&self, index: usize) -> Option<Class> {
        self.tokens().get(index).map(|token| token.class)
    }

    fn onward(&self, index: usize) -> &[Token<'a>] {
        self.tokens().get(index..).unwrap_or(&[])
    }

    fn until(&self, index: usize) -> &[Token<'a>] {
        self.tokens().get(..index).unwrap_or(self.tokens())
    }

    fn between(&self, start: usize, end: usize) -> &[Token<'a>] {
        self.until(end).onward(start)
    }

    /// The length of the choice that the run starts with.
    fn opening(&self, choices: Choices) -> Option<usize> {
        index(choices).opening(self.tokens())
    }

    fn opens(&self, choices: Choices) -> bool {
        self.opening(choices).is_some()
    }

    fn after(&self, choices: Choices) -> Option<&[Token<'a>]> {
        self.opening(choices).map(|length| self.onward(length))
    }

    /// Whether the run is one choice and nothing more.
    fn is_only(&self, choices: Choices) -> bool {
        self.after(choices).is_some_and(<[_]>::is_empty)
    }

    /// What is left once every leading choice is dropped.
    fn past(&self, choices: Choices) -> &[Token<'a>] {
        let mut rest = self.tokens();
        while let Some(shorter) = rest.after(choices) {
            rest = shorter;
        }
        rest
    }

    /// What comes before a closing choice.
    fn before(&self, choices: Choices) -> Option<&[Token<'a>]> {
        index(choices).closing(self.tokens()).map(|length| self.until(self.tokens().len() - length))
    }

    /// What is left once every closing choice is dropped.
    fn short_of(&self, choices: Choices) -> &[Token<'a>] {
        let mut rest = self.tokens();
        while let Some(shorter) = rest.before(choices) {
            rest = shorter;
        }
        rest
    }

    fn find(&self, choices: Choices) -> Option<usize> {
        index(choices).find(self.tokens(), 0)
    }

    /// Each place after the first token at which a choice starts.
    fn later_places(&self, choices: Choices) -> impl Iterator<Item = usize> {
        let phrases = index(choices);
        std::iter::successors(Some(0), move |last| phrases.find(self.tokens(), last + 1)).skip(1)
    }

    fn has(&self, choices: Choices) -> bool {
        self.find(choices).is_some()
    }

    /// The two sides of the first choice found.
    fn around(&self, choices: Choices) -> Option<(&[Token<'a>], &[Token<'a>])> {
        let index = self.find(choices)?;
        Some((self.until(index), self.onward(index).after(choices)?))
    }

    /// Without marks at either end.
    fn trimmed(&self) -> &[Token<'a>] {
        let is_kept =
            |token: &Token| token.class != Class::Mark || matches!(token.word, "#" | "%" | "\"" | "{");
        let tokens = self.tokens();
        let end = tokens.iter().rposition(is_kept).map_or(0, |index| index + 1);
        self.between(tokens.iter().position(is_kept).unwrap_or(0), end)
    }

    /// The items of "a, b and then c".
    fn items(&self) -> Vec<&[Token<'a>]> {
        self.item_places("").into_iter().map(|place| self.between(place.start, place.end)).collect()
    }

    /// `before` is the word before the run, since "to 50, 52" has one item.
    fn item_places(&self, before: &str) -> Vec<std::ops::Range<usize>> {
        let tokens = self.tokens();
        let (mut items, mut start) = (Vec::new(), 0);
        for index in 0..=tokens.len() {
            let in_name = self.word_before(index) == "lost" && self.word(index + 1) == "found"
                || matches!(self.word_before(index), "hundred" | "thousand") && self.word(index) == "and";
            let in_point = self.word(index) == ","
                && (if index == 1 { before } else { self.word_before(index.wrapping_sub(1)) }) == "to"
                && self.class(index - 1) == Some(Class::Number)
                && self.class(index + 1) == Some(Class::Number);
            let divides = matches!(self.word(index), "," | ";" | "and" | "then" | "plus");
            if index == tokens.len() || (divides && !in_name && !in_point) {
                items.extend((start < index).then_some(start..index));
                start = index + 1;
            }
        }
        items
    }

    /// The run on one line.
    fn written(&self) -> String {
        render(self.tokens(), false)
    }

    /// The run on one line, with `{...}` for each document.
    fn abridged(&self) -> String {
        render(self.tokens(), true)
    }
}

impl<'a> Span<'a> for [Token<'a>] {
    fn tokens(&self) -> &[Token<'a>] {
        self
    }
}

fn render(tokens: &[Token], abridge: bool) -> String {
    let mut text = String::with_capacity(tokens.len() * 6);
    for token in tokens {
        if token.gap != Gap::None && !text.is_empty() {
            text.push(' ');
        }
        match token.class {
            Class::Block | Class::Document if abridge => text.push_str("{...}"),
            Class::Document => text.extend(["{", &one_line(token.text), "}"]),
            _ if token.text.contains(char::is_whitespace) => text.push_str(&one_line(token.text)),
            _ => text.push_str(token.text),
        }
    }
    text
}
