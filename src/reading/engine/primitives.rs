//! The types of slot that no rule could state, since they turn on spelling, layout or the game's vocabulary.

use super::lexicon::Lexicon;
use super::rules::{Filler, Product};
use super::shape::{self, Fit};
use crate::reading::english::{lots, number, words};
use crate::reading::model::{Quantity, Shape};
use crate::reading::text::enclosure;
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Gap, Token};

#[derive(Debug)]
pub struct Primitive {
    pub name: &'static str,
    /// In tokens.
    pub longest: usize,
    test: Test,
}

#[derive(Debug)]
enum Test {
    Token(fn(&Token, &Lexicon) -> bool),
    Run(fn(&[Token], &Lexicon) -> bool),
    /// It holds only when names are being taken loosely.
    Loosely,
    Value(fn(&[Token]) -> Option<String>),
    /// Gives a verb's plain form.
    Inflection(for<'a> fn(&'a Lexicon, &str) -> Option<&'a str>),
}

const fn token(name: &'static str, test: fn(&Token, &Lexicon) -> bool) -> Primitive {
    Primitive { name, longest: 1, test: Test::Token(test) }
}

const fn run(name: &'static str, longest: usize, test: fn(&[Token], &Lexicon) -> bool) -> Primitive {
    Primitive { name, longest, test: Test::Run(test) }
}

const fn value(name: &'static str, longest: usize, test: fn(&[Token]) -> Option<String>) -> Primitive {
    Primitive { name, longest, test: Test::Value(test) }
}

pub static ALL: &[Primitive] = &[
    run("any", usize::MAX, |_, _| true),
    token("token", |_, _| true),
    token("word", |token, _| token.class == Class::Word),
    token("digits", |token, _| token.class == Class::Number),
    token("long-number", |token, _| token.class == Class::Number && token.word.len() > 3),
    token("mark", |token, _| token.class == Class::Mark),
    token("quote", |token, _| token.class == Class::Quote),
    token("aside", |token, _| token.class == Class::Aside),
    token("ruled-line", |token, _| token.class == Class::Rule),
    token("block", |token, _| token.class == Class::Block),
    token("document", |token, _| token.class == Class::Document),
    token("column", |token, _| token.gap == Gap::Wide),
    token("line-start", |token, _| token.starts_line()),
    token("capital", |token, _| {
        token.class == Class::Quote || token.text.starts_with(char::is_uppercase) && token.word != "i"
    }),
    // "2024-03-01", in brackets or not, or brackets with "2 Jan" in them.
    token("date", |token, _| {
        let has_day = |inner: Vec<Token>| {
            inner.until(6).has("$months") && inner.iter().any(|day| day.class == Class::Number)
        };
        token.inner().split('-').map(|part| part.parse::<u16>().map(|_| part.len())).eq([4, 2, 2].map(Ok))
            || token.class == Class::Aside && has_day(token.inner_tokens())
    }),
    token("shouted", |token, _| {
        token.text.len() > 2 && token.text.chars().all(|letter| letter.is_ascii_uppercase())
    }),
    token("one-letter", |token, _| token.class == Class::Word && token.text.len() == 1),
    token("lower", |token, _| token.class == Class::Word && token.text == token.word),
    token("plural", |token, _| token.class == Class::Word && token.word.ends_with('s')),
    token("manner", |token, _| words::is_manner(token.text)),
    token("finite", |token, _| {
        words::is_clausal(token.word)
            || words::is_plain_talk(token.word)
            || token.text.len() > 4 && token.text.ends_with("ed")
    }),
    token("ing", |token, _| token.word.len() > 4 && token.word.ends_with("ing")),
    token("verb", |token, lexicon| lexicon.is_verb(token.word)),
    token("game-verb", |token, lexicon| lexicon.starting(token.word).next().is_some()),
    token("game-value", |token, lexicon| lexicon.is_value(token.word)),
    token("game-noun", |token, lexicon| lexicon.is_noun(token.word)),
    token("game-word", words::sounds_like_game),
    Primitive { name: "gerund", longest: 1, test: Test::Inflection(Lexicon::plain_form) },
    Primitive { name: "participle", longest: 1, test: Test::Inflection(Lexicon::uninflected) },
    Primitive {
        name: "game-gerund",
        longest: 1,
        test: Test::Inflection(|lexicon, word| {
            lexicon.plain_form(word).filter(|verb| lexicon.starting(verb).next().is_some())
        }),
    },
    Primitive { name: "third-person", longest: 1, test: Test::Inflection(Lexicon::first_person) },
    Primitive { name: "loosely", longest: 1, test: Test::Loosely },
    run("plain-name", 8, |run, _| shape::is_name(run)),
    // A name in a rule: words that the grammar's `reserved` rules do not have.
    run("term", 4, |run, lexicon| match run {
        [quoted] if quoted.class == Class::Quote => quoted.inner().split_whitespace().count() <= 4,
        _ => run.iter().all(|token| token.class == Class::Word && !lexicon.is_reserved(token.word)),
    }),
    run("lots", 120, |run, lexicon| lots::parse(run, lexicon).is_some()),
    run("quantity", 2, |run, _| lots::quantity(run).0 != Quantity::Unstated),
    run("counted", 2, |run, _| lots::is_counted(run)),
    run("one-by-number", 5, lots::is_one_by_number),
    run("lot-in-name", 24, |run, _| lots::has_inner_count(run)),
    value("repeats", 6, |run| {
        number::times(run).filter(|(_, length)| *length == run.len()).map(|(times, _)| times.to_string())
    }),
    value("multiplier", 2, |run| {
        number::multiplier(run).filter(|(_, length)| *length == run.len()).map(|(times, _)| times.to_string())
    }),
    value("range", 3, |run| number::range(run).map(|range| format!("{}-{}", range.start(), range.end()))),
    value("glued-number", 1, |run| {
        run.word(0)
            .split_once('-')
            .filter(|(digits, _)| digits.parse::<f64>().is_ok())
            .map(|(digits, _)| digits.into())
    }),
    // "(2)" or "(ratio 2)".
    value("bracketed-number", 1, |run| {
        let inner = run.first().filter(|aside| aside.text.starts_with('('))?.inner_tokens();
        number::whole(inner.past("ratio|n|=|:|of")).map(|number| number.to_string())
    }),
    value("serial", 1, |run| number::serial(run.word(0)).map(|number| number.to_string())),
    value("ranking", 40, ranking),
    value("passage", 1, |run| run.first().filter(|token| token.is_text()).map(enclosure::passage)),
];

pub fn filler(type_name: &str) -> Filler {
    match type_name {
        "number" => Filler::Shape(Shape::Number),
        "name" => Filler::Shape(Shape::Name),
        "assets" => Filler::Shape(Shape::Assets),
        "text" => Filler::Shape(Shape::Text),
        _ => ALL
            .iter()
            .find(|primitive| primitive.name == type_name)
            .map_or_else(|| Filler::Product(Product::new(type_name)), Filler::Primitive),
    }
}

impl Primitive {
    /// Its text, which is worked out only if `is_kept`, and any word that stands for it.
    pub fn value<'a>(
        &self,
        run: &[Token],
        fit: Fit,
        lexicon: &'a Lexicon,
        is_kept: bool,
    ) -> Option<(String, Option<&'a str>)> {
        let fits = match self.test {
            Test::Token(test) => test(run.first()?, lexicon),
            Test::Run(test) => test(run, lexicon),
            Test::Loosely => fit == Fit::Loose,
            Test::Value(test) => return Some((test(run)?, None)),
            Test::Inflection(plain) => {
                return plain(lexicon, run.word(0)).map(|verb| (verb.into(), Some(verb)));
            }
        };
        fits.then(|| (if is_kept { shape::name(run) } else { String::new() }, None))
    }
}

/// "[Bo, Cy]", "{Bo, Cy}" or "Bo > Cy", written the first way.
fn ranking(run: &[Token]) -> Option<String> {
    let (tokens, is_enclosed) = match run {
        [list] if list.text.starts_with(['[', '{']) => (list.inner_tokens(), true),
        _ => (run.to_vec(), false),
    };
    let names: Vec<&[Token]> =
        tokens.split(|token| token.word == ">" || is_enclosed && token.word == ",").collect();
    let is_candidate = |name: &&[Token]| shape::is_name(name) && name.len() <= 3;
    let is_list = (is_enclosed || names.len() > 1) && names.iter().all(is_candidate);
    is_list.then(|| format!("[{}]", names.into_iter().map(shape::name).collect::<Vec<_>>().join(", ")))
}
