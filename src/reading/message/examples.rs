//! Stretches of a message in which a sentence may be shown rather than said, so that its acts are held.

use super::{Scanner, hold};
use crate::reading::clause::subjects;
use crate::reading::engine::product::Match;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::document::Extent;
use crate::reading::text::sentence::{self, End, Sentence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Prepared, Token};
use std::borrow::Cow;

const LONGEST_SENTENCE: usize = 80;
/// How much of a sentence shows what it does to those around it.
pub const OPENING: usize = 24;
const EXAMPLE: &str = "it may only be quoted or offered as an example";
const INDENTED: &str = "it is indented as a quotation is";

#[derive(Clone)]
pub struct Shadow {
    why: Cow<'static, str>,
    until: usize,
    /// An act that speaks of the document shows that the document has ended.
    of_document: bool,
}

impl Shadow {
    pub const OPEN_DOCUMENT: Self = Self {
        why: Cow::Borrowed("it may be part of the text above it, whose end is not marked"),
        until: usize::MAX,
        of_document: true,
    };
    pub const OPEN_LIST: Self =
        Self::new("it may belong to the list above it, whose end is not marked", usize::MAX);

    pub const fn new(why: &'static str, until: usize) -> Self {
        Self { why: Cow::Borrowed(why), until, of_document: false }
    }
}

fn is_label(token: &Token) -> bool {
    token.class == Class::Aside && token.inner_tokens().trimmed().is_only("$example-labels")
}

/// "10:00  Ada: I ...", as a report's history and a chat log give another's words.
fn is_logged_speech(words: &[Token]) -> bool {
    let is_numeral = |at: usize| words.word(at).starts_with(|c: char| c.is_ascii_digit());
    let is_clock = |at: usize| {
        is_numeral(at) && (words.word(at).contains(':') || words.word(at + 1) == ":" && is_numeral(at + 2))
    };
    let colon = (0..words.len()).rfind(|at| words.word(*at) == ":" && !is_numeral(at + 1));
    colon.is_some_and(|colon| (0..colon.saturating_sub(1)).any(is_clock))
}

impl Scanner<'_, '_> {
    /// Takes note of a sentence that puts those around it in doubt.
    pub(super) fn watch_for_shadows(&mut self, at: usize, words: &[Token]) {
        let unclosed =
            words.iter().find(|token| matches!(token.word, "{" | "\"" | "“") && token.gap != Gap::None);
        if let Some(open) = unclosed {
            let until = if open.word == "{" { usize::MAX } else { self.page.paragraph_end(at) };
            self.shade(Shadow::new("it follows a brace or quotation mark that is never closed", until));
        } else if is_logged_speech(self.page.tokens.between(at, at + words.len().min(16) + 2)) {
            self.shade(Shadow::new("it may be copied from a report or a log", self.page.paragraph_end(at)));
        } else {
            self.take_foreword(at, words);
            words.first().into_iter().for_each(|first| self.take_label(at, first));
        }
    }

    pub(super) fn take_foreword(&mut self, at: usize, words: &[Token]) {
        let Some(found) = self.scene.lexicon.read("foreword", words.until(OPENING)) else { return };
        let end = if found.get("points").is_some() { at + words.len() + 1 } else { at };
        self.shade_by(&found, self.page.paragraph_end(end));
    }

    /// Up to the token `until`, unless the rule points at the rest of the message or at the whole.
    fn shade_by(&mut self, found: &Match, until: usize) {
        let (points, why) = (found.get("points"), found.doubt().unwrap_or_default());
        if points == Some("whole") {
            hold(&mut self.acts, &why);
        }
        let until = if matches!(points, Some("rest" | "whole")) { usize::MAX } else { until };
        self.shade(Shadow { why: why.into(), until, of_document: false });
    }

    /// "[Draft]" at the start of a line.
    pub(super) fn take_label(&mut self, at: usize, token: &Token) {
        if (at == 0 || token.starts_line()) && is_label(token) {
            self.shade(Shadow::new(EXAMPLE, usize::MAX));
        }
    }

    pub(super) fn is_shaded(&self, at: usize) -> bool {
        self.shadow.as_ref().is_some_and(|shadow| at < shadow.until)
    }

    /// A short shadow never lifts a longer one.
    pub(super) fn shade(&mut self, shadow: Shadow) {
        if self.shadow.as_ref().is_none_or(|old| old.until <= shadow.until) {
            self.shadow = Some(shadow);
        }
    }

    pub(super) fn cast_shadow(&mut self, acts: &mut [Reading], at: usize) {
        let (Some(shadow), Some(first)) = (&self.shadow, acts.first()) else { return };
        let ends_document = shadow.of_document
            && (matches!(first.kind, Kind::Propose | Kind::Intend | Kind::Cfj)
                || Prepared::new(&first.text).tokens().has("$after-text"));
        if at >= shadow.until || ends_document {
            self.shadow = None;
        } else {
            hold(acts, &shadow.why);
        }
    }

    /// Talk such as "how I am leaning" puts in doubt what only its layout makes an act, until the sender next says "I".
    pub(super) fn doubt_unspoken(&mut self, acts: &mut [Reading], at: usize) {
        let Some(why) = self.tentative.as_deref().filter(|_| !acts.is_empty()) else { return };
        if subjects::speaks(sentence::at(self.page.tokens.until(at + LONGEST_SENTENCE), at, &|_| false).words)
        {
            self.tentative = None;
        } else if acts.iter().all(|act| matches!(act.kind, Kind::Vote | Kind::Propose)) {
            hold(acts, why);
        }
    }

    /// Passes over what "Bo wrote:" or "Draft:" introduces, or shades it where its end is unclear.
    pub(super) fn mention(&mut self, at: usize, sentence: Sentence) -> usize {
        let (words, next) = (sentence.words, sentence.next);
        // After an act, talk is a comment on it unless it introduces something.
        if self.acts.is_empty() || sentence.end == End::Colon {
            let has = |need: &str| need != "colon" || sentence.end == End::Colon;
            let found = self.scene.lexicon.read_having("tentative", words.until(OPENING), has);
            self.tentative = found.and_then(|found| found.doubt()).or(self.tentative.take());
        }
        if sentence.end == End::Open
            && self.scene.lexicon.fits("showing", words.onward(words.len().saturating_sub(OPENING)))
        {
            self.shade(Shadow::new(EXAMPLE, self.page.paragraph_end(next)));
        }
        let is_quoted = self.page.tokens.class(next) == Some(Class::Citation);
        if sentence.end == End::Colon
            && !is_quoted
            && let Some(found) = self.scene.lexicon.read("introduction", words)
        {
            self.shade_by(&found, self.page.paragraph_end(next));
        }
        let points_ahead = sentence.end == End::Colon || words.has("following|below|here is|here 's");
        let is_retry = || {
            words.has("again|retry|one more try|another try|second try|this time|changes from|changes since")
                || words.before("so|now|anyway").is_some()
        };
        let reports = || {
            (0..words.len()).any(|at| {
                words.onward(at).after("$long-mentions").is_some_and(|rest| !rest.opens("since"))
                    && !is(words.word_before(at), "been|be|are|were")
            })
        };
        let introduces = points_ahead && (words.has("$mentions") || reports()) && !is_retry();
        let first = self.page.tokens.get(next).filter(|_| introduces && !is_quoted);
        let Some(first) = first else { return next };
        let margin = self.page.indent(at);
        let is_set_off = matches!(first.class, Class::Block | Class::Rule) || self.page.indent(next) > margin;
        if is_set_off && let Some(found) = self.page.at(next, Extent::Open, margin) {
            if reports() || words.has("text|reads|example") {
                return found.end;
            }
            self.shade(Shadow::new(EXAMPLE, found.end));
            return next;
        }
        if sentence.end != End::Colon {
            return next;
        }
        let runs_on = first.starts_line() && reports();
        self.shade(Shadow::new(EXAMPLE, if runs_on { usize::MAX } else { self.page.paragraph_end(next) }));
        next
    }

    /// Holds a sentence that is laid out as a quotation is.
    pub(super) fn doubt_layout(&self, acts: &mut [Reading], at: usize, sentence: Sentence) {
        let tokens = self.page.tokens;
        let is_quote = |index: usize| tokens.class(index) == Some(Class::Citation);
        let adjoins = |index: usize| tokens.get(index).is_some_and(|token| token.gap == Gap::Line);
        let is_wedged =
            is_quote(at.wrapping_sub(1)) && adjoins(at) && is_quote(sentence.next) && adjoins(sentence.next);
        if is_wedged && self.scene.follows_broken_line() {
            hold(acts, "it may be part of the quoted text around it");
        } else if !sentence.bulleted
            && self.mode.depth == 0
            && self.acts.iter().all(|act| act.doubt.as_deref() == Some(INDENTED))
            && self.is_answered_inset(at)
        {
            hold(acts, INDENTED);
        } else if self.acts.last().is_some_and(|act| act.doubt.as_deref() == Some(EXAMPLE))
            && self.page.indent(at) >= 2
            && self.places.last().is_some_and(|last| self.page.indent(*last) == self.page.indent(at))
        {
            hold(acts, EXAMPLE);
        }
        if !sentence.words.has("i") && acts.iter().all(|act| act.kind == Kind::Vote) {
            self.doubt_label(acts, at);
        }
    }

    /// Whether the paragraph from `at` on is indented, and lies under a rule or above a sentence at the margin.
    fn is_answered_inset(&self, at: usize) -> bool {
        let (page, tokens) = (&self.page, self.page.tokens);
        if page.indent(at) < 2 || is(tokens.word_before(at), ",|and|:") {
            return false;
        } else if tokens.class(at.wrapping_sub(1)) == Some(Class::Rule) {
            return true;
        }
        let end = page.paragraph_end(at);
        let stays_inset =
            |index: usize| !tokens.get(index).is_some_and(Token::starts_line) || page.indent(index) >= 2;
        (at..end).take(200).all(stays_inset)
            && tokens.class(end) == Some(Class::Word)
            && page.indent(end) == 0
            && tokens.len() > end + 2
            && sentence::at(tokens.until(end + LONGEST_SENTENCE), end, &|_| false).end != End::Open
    }
}
