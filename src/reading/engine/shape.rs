//! What can fill a slot.

use super::lexicon::Lexicon;
use crate::reading::english::words::{alike, is_clausal, is_linking};
use crate::reading::english::{lots, number};
use crate::reading::model::Shape;
use crate::reading::text::document;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};
use crate::words::text::one_line;

/// A loose fit lets a name hold any words. It is the last resort, and safe because
/// nothing is dropped: the game binds only what names something exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Strict,
    Loose,
}

const LONGEST_NAME: usize = 8;
const LONGEST_LOOSE_NAME: usize = 24;

impl Shape {
    /// The most tokens that one value can take.
    pub fn longest(&self, fit: Fit) -> usize {
        match (self, fit) {
            (Self::Text, _) => 1,
            (Self::Name, Fit::Loose) => LONGEST_LOOSE_NAME,
            (Self::Number | Self::Name | Self::OneOf(_), _) => LONGEST_NAME,
            (Self::Assets | Self::Words, _) => usize::MAX,
        }
    }

    pub fn value(&self, run: &[Token], fit: Fit, lexicon: &Lexicon) -> Option<String> {
        let is_whole = run.first()?.word != "," && run.last_word() != ",";
        match (self, run) {
            _ if !is_whole => None,
            (Self::Text | Self::Words, [text]) if text.is_text() => Some(document::content(text)),
            (Self::Text, _) => None,
            (Self::Words, _) => Some(words(run)),
            (Self::Number, _) => number::whole(run.after("#").unwrap_or(run)).map(|value| value.to_string()),
            (Self::Name, [only]) if is(only.text, "$never-names") => None,
            (Self::Name, _) if fit == Fit::Loose => (is_name(run) || is_loose_name(run)).then(|| name(run)),
            (Self::Name, _) => (is_name(run) && !overreaches(run)).then(|| name(run)),
            (Self::Assets, _) => {
                let loosely = fit == Fit::Loose
                    && lots::is_counted(run)
                    && !lots::is_vague(run)
                    && !lots::has_inner_count(run)
                    && run.len() > 1
                    && is_loose_name(run);
                (loosely || lots::parse(run, lexicon).is_some()).then(|| run.written())
            }
            (Self::OneOf(phrases), _) => phrases
                .iter()
                .find(|phrase| spells(run, phrase) || spells(run.past("$articles"), phrase))
                .cloned(),
        }
    }
}

/// A run of words, in which a document keeps its lines.
fn words(run: &[Token]) -> String {
    match run.split_last() {
        Some((last, rest)) if matches!(last.class, Class::Block | Class::Document) => {
            format!("{} {{{}}}", rest.written(), document::content(last))
        }
        _ => run.written(),
    }
}

fn spells(run: &[Token], phrase: &str) -> bool {
    let first = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
    let may_match =
        run.class(0) == Some(Class::Quote) || !phrase.is_ascii() || first(run.word(0)) == first(phrase);
    may_match && alike(&name(run).to_lowercase(), &phrase.to_lowercase())
}

pub fn is_name(run: &[Token]) -> bool {
    match run {
        [] => false,
        [only] if only.class == Class::Quote => true,
        [that, _] if that.word == "that" => is_name(run.onward(1)),
        [x, comma, y] if comma.word == "," => x.class == Class::Number && y.class == Class::Number,
        _ => {
            let fits = |(index, token): (usize, &Token)| match token.class {
                Class::Word if token.word == "and" => run.word_before(index) == "lost",
                // "Points every Monday".
                Class::Word if index > 0 && token.text == "every" => run.word_before(index) == "of",
                Class::Word => !is_linking(token.word) && !is_clausal(token.word) && token.word != "using",
                Class::Number => true,
                Class::Quote => index + 1 == run.len(),
                Class::Mark => token.word == "#" || (index > 0 && !is(token.word, ",|;|:|-|...|?|=")),
                _ => false,
            };
            let dangles = is(run.last_word(), "the|my|of|'s")
                || is(run.word(0), "of|'s")
                || run.len() > 1
                    && run.last().is_some_and(|last| matches!(last.text, "a" | "an"))
                    && run.iter().any(|token| token.text != token.word);
            run.len() <= LONGEST_NAME && !dangles && run.iter().enumerate().all(fits)
        }
    }
}

/// Whether a name has taken in words of the next slot: "Bo a Lotto", "numbered 101".
fn overreaches(name: &[Token]) -> bool {
    name.len() > 1 && name.word(0) == "numbered"
        || name.iter().skip(1).any(|token| matches!(token.text, "a" | "an"))
}

fn is_loose_name(run: &[Token]) -> bool {
    let starts_well = run.class(0) != Some(Class::Mark)
        && !is_linking(run.word(0))
        && !run.opens("of|'s|whoever|whichever|whatever");
    let dangles = is(run.last_word(), "a|the|my|'s|of") || is_linking(run.last_word());
    let adds_clause = run.has(", and") && run.iter().filter(|token| token.word == ",").count() == 1;
    let is_one = !adds_clause
        && !run.has("or|;|but|until|while|everything|following|by paying|by spending|by destroying");
    let goes_on =
        (1..run.len()).any(|at| run.word_before(at) == "and" && run.class(at) == Some(Class::Number));
    starts_well
        && !dangles
        && is_one
        && !goes_on
        && run.iter().all(|token| !matches!(token.class, Class::Block | Class::Document))
}

/// A name as written, less any quotation marks. "50, 51" gets the brackets of a point.
pub fn name(run: &[Token]) -> String {
    match run {
        [only] if only.class == Class::Quote => one_line(only.inner()).trim_end_matches(',').into(),
        [x, comma, y] if comma.word == "," && x.class == Class::Number => format!("({}, {})", x.text, y.text),
        _ => run.written(),
    }
}

/// Splits "Bo's Notes" or "my Notes" into the owner and the rest.
pub fn possessor<'s, 'a>(run: &'s [Token<'a>]) -> Option<(String, &'s [Token<'a>])> {
    match run.iter().rposition(|token| token.word == "'s") {
        Some(index) if is_name(run.until(index)) => Some((name(run.until(index)), run.onward(index + 1))),
        _ => run.after("$possessives").map(|rest| (run.word(0).to_string(), rest.past("own"))),
    }
}
