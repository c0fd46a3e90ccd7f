//! Ballots that turn on something at the close of voting, in a game whose grammar has a `conditional-ballot`.

use super::Scanner;
use crate::reading::engine::rules::Product;
use crate::reading::english::ballot;
use crate::reading::model::{Kind, Parse, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Token};

const PRODUCT: &str = "conditional-ballot";
const LONGEST: usize = 80;

impl Scanner<'_, '_> {
    /// Reads one that starts at `at`, and returns where it ends.
    pub(super) fn conditional_ballot(&mut self, at: usize) -> Option<usize> {
        let lexicon = self.scene.lexicon;
        lexicon.own.of(Product::named(PRODUCT))?;
        let paragraph = self.page.tokens.between(at, self.page.paragraph_end(at));
        let mut ends = (1..=paragraph.len().min(LONGEST)).filter(|end| may_end(paragraph, *end));
        let whole = paragraph.until(ends.next().filter(|end| paragraph.until(*end).has("$conditional"))?);
        let words = ballot::unglued(whole.trimmed(), lexicon);
        let found = lexicon.read(PRODUCT, &words)?;
        let parts = found.tree()?;
        let named = found.span("on", &words);
        let matters = match lexicon.read("matters", named) {
            Some(matters) => ballot::matters(&matters, named, self.scene),
            None if !named.is_empty() => vec![Some(named.written())],
            None if self.mode.voting || self.scene.row_answered().is_some() || words.has("i") => {
                vec![self.scene.under_line().matter_answered()]
            }
            None => return None,
        };
        let cast = |matter: Option<String>| {
            let phrase = matter.as_ref().map_or("vote".into(), |matter| format!("vote on {matter}"));
            let slots = matter.map(|matter| ("matter".into(), matter)).into_iter().collect();
            let parse = Parse { verb: "@vote".into(), slots, parts: parts.clone(), nomic: None };
            let mut act = Reading { phrase, kind: Kind::Vote, parses: vec![parse], ..Reading::default() };
            act.trace.fired(&found.rules);
            act
        };
        self.last_talk = &[];
        self.keep(matters.into_iter().map(cast).collect(), at, whole.written());
        Some(at + whole.len())
    }
}

/// A line may be wrapped anywhere, so a ballot runs on until a sentence ends or another ballot starts.
fn may_end(paragraph: &[Token], end: usize) -> bool {
    let rest = paragraph.onward(end);
    let Some(next) = rest.first() else { return true };
    let is_initial = paragraph.word(end.wrapping_sub(2)).chars().count() == 1
        && paragraph.class(end.wrapping_sub(2)) != Some(Class::Number);
    let is_stopped = paragraph.word_before(end) == "." && !is_initial;
    let is_listed =
        next.starts_line() && next.class == Class::Number && paragraph.class(0) == Some(Class::Number);
    is_listed || is_stopped && !rest.opens("otherwise|else|if not|but|or")
}
