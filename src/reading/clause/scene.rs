//! What a sentence can draw on besides its own words: the game's patterns, its document and the quoted text.

use super::passage::{self, Passage};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::english::ballot::{self, Row};
use crate::reading::message;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::lines::WRAPPED;
use crate::reading::text::token::{Prepared, Token};

/// How many passages on each side of a sentence it may refer to.
const REACH: usize = 8;
const MOST_INTENTS: usize = 50;
/// In bytes.
const USUAL_WORD: usize = 5;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub lexicon: &'a Lexicon,
    pub passages: &'a [Passage<'a>],
    /// How many passages come before the sentence.
    pub seen: usize,
    /// How many came before the sender's last ballot.
    pub answered: usize,
    /// The text that the sentence announces.
    pub document: Option<Token<'a>>,
    /// The sentence answers only the last matter quoted above it.
    pub under_line: bool,
    /// A row that the sender copied out, with no quotation marks, since the last passage.
    pub row: Option<Token<'a>>,
}

impl<'a> Scene<'a> {
    pub fn new(lexicon: &'a Lexicon, passages: &'a [Passage<'a>]) -> Self {
        Self { lexicon, passages, seen: 0, answered: 0, document: None, under_line: false, row: None }
    }

    pub fn under_line(self) -> Self {
        Self { under_line: true, ..self }
    }

    fn above(&self) -> Option<&'a Passage<'a>> {
        self.passages.get(self.seen.wrapping_sub(1))
    }

    /// The passages above the sentence from the nearest, then those below.
    fn nearby(&self) -> impl Iterator<Item = &'a Passage<'a>> + use<'a> {
        let (above, below) = self.passages.split_at(self.seen.min(self.passages.len()));
        above.iter().rev().take(REACH).chain(below.iter().take(REACH))
    }

    pub fn quoted_intents(&self) -> Vec<String> {
        let passages = self.nearby().filter(|passage| passage.speaks_of_intent());
        let levels = passages.flat_map(|passage| passage.acts(self.lexicon));
        let mut intents = levels.map(|acts| {
            acts.iter()
                .filter(|act| act.kind == Kind::Intend && act.doubt.is_none())
                .take(MOST_INTENTS)
                .map(|act| act.phrase.clone())
                .collect::<Vec<_>>()
        });
        intents.find(|phrases| !phrases.is_empty()).unwrap_or_default()
    }

    /// The acts of the message that the sender answers.
    pub fn quoted_acts(&self) -> Vec<Reading> {
        self.nearby()
            .next()
            .and_then(|passage| passage.acts(self.lexicon).first())
            .cloned()
            .unwrap_or_default()
    }

    /// The acts of the passage above, or else the one below, read with the text that it quotes in turn.
    pub fn requoted_acts(&self) -> Result<Vec<Reading>, String> {
        for body in self.above().into_iter().chain(self.passages.get(self.seen)).map(Passage::lifted) {
            let (text, passages) = passage::divide(&body);
            let mut acts = message::scan_requoted(&text, Scene::new(self.lexicon, &passages))?;
            passage::restore(&mut acts, &passages)?;
            if !acts.is_empty() {
                return Ok(acts);
            }
        }
        Ok(Vec::new())
    }

    /// The matters of the nearest passage.
    pub fn quoted_matters(&self) -> Vec<String> {
        self.nearby()
            .next()
            .iter()
            .flat_map(|passage| passage.rows(self.lexicon))
            .map(|row| row.matter.clone())
            .collect()
    }

    /// Whether "these" may reach past the nearest passage, to rows that no ballot has answered.
    pub fn has_rows_apart(&self) -> bool {
        let apart = if self.seen == 0 { 1..self.passages.len() } else { self.answered..self.seen - 1 };
        let mut passages = self.passages.get(apart).into_iter().flatten().take(REACH);
        passages.any(|passage| !passage.rows(self.lexicon).is_empty())
    }

    /// Whether a row of the nearest passage ends in these words, as a title does.
    pub fn quotes_title(&self, title: &str) -> bool {
        let ending = format!(" {}", title.to_lowercase());
        let mut lines = self.nearby().next().into_iter().flat_map(|passage| passage.lines);
        lines.any(|line| {
            line.text.to_lowercase().ends_with(&ending)
                && ballot::row(&Prepared::new(&line.text).tokens(), self.lexicon).is_some()
        })
    }

    pub fn has_rows_below(&self) -> bool {
        self.passages.get(self.seen).is_some_and(|passage| !passage.rows(self.lexicon).is_empty())
    }

    /// The last row above the sentence, in the passage next to it.
    pub fn row_answered(&self) -> Option<Row> {
        let copied = self.row.and_then(|row| ballot::row(&row.inner_tokens(), self.lexicon));
        copied.or_else(|| self.above()?.rows(self.lexicon).last().cloned())
    }

    /// What a ballot that names no matter is on, if the layout or the quotation leaves no doubt.
    pub fn matter_answered(&self) -> Option<String> {
        let is_placed = self.row.is_some() || self.under_line && self.above().is_some();
        if is_placed {
            self.row_answered().map(|row| row.matter)
        } else {
            <[String; 1]>::try_from(self.quoted_matters()).ok().map(|[only]| only)
        }
    }

    pub fn quoted_topics(&self) -> Vec<String> {
        self.nearby().next().map(|passage| passage.topics().to_vec()).unwrap_or_default()
    }

    /// Whether a sentence is the last that the sender answers.
    pub fn quotation_ends_with(&self, sentence: &str) -> bool {
        self.nearby().next().is_some_and(|passage| passage.ends_with(sentence))
    }

    pub fn may_be_invited(&self) -> bool {
        self.nearby().next().is_none_or(|passage| passage.has(&["join", "regist", "play", "sign up"]))
    }

    pub fn answers_election(&self) -> bool {
        self.nearby()
            .next()
            .is_some_and(|passage| passage.has(&["election", "to elect", "runoff", "candidate"]))
    }

    pub fn quotes_a_contract(&self) -> bool {
        self.nearby()
            .next()
            .is_some_and(|passage| passage.has(&["contract", "contest", "agreement", "party"]))
    }

    pub fn quotes_a_condition(&self) -> bool {
        self.above()
            .is_some_and(|passage| passage.has(&["if ", "if\n", "unless", "whether", "?", "may ", "might"]))
    }

    pub fn answers_offer(&self) -> bool {
        let stems = ["offer", "trade", "swap", "sell", "buy", "give", "pay", "exchange"];
        self.nearby().next().is_some_and(|passage| passage.has(&stems))
    }

    /// Whether there is quoted text nearby, none of which speaks of an intent or a response to one.
    pub fn quotes_only_talk(&self) -> bool {
        self.has_quotations() && !self.nearby().any(Passage::speaks_of_intent)
    }

    pub fn quotes_i_intend(&self) -> bool {
        self.nearby().next().is_some_and(|passage| passage.has(&["i intend"]))
    }

    pub fn has_quotations(&self) -> bool {
        !self.passages.is_empty()
    }

    /// Whether the passage above breaks off in the middle of a long line's sentence.
    pub fn follows_broken_line(&self) -> bool {
        self.above().map(Passage::last_line).is_some_and(|line| {
            line.len() + USUAL_WORD > *WRAPPED.start()
                && line.ends_with(|c: char| c.is_alphabetic() || c == ',')
                && ballot::row(&Prepared::new(line).tokens(), self.lexicon).is_none()
        })
    }
}
