//! Where a sentence ends, given what the message is doing there.

use super::Scanner;
use crate::reading::clause::verbless;
use crate::reading::english::instrument;
use crate::reading::text::sentence::{self, End, Sentence};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Token};

impl<'s, 'a> Scanner<'s, 'a> {
    pub(super) fn sentence_at(&self, at: usize) -> Sentence<'s, 'a> {
        let (lexicon, listing) = (self.scene.lexicon, self.mode.listing);
        let tokens = self.page.tokens;
        let starts_item = |line: &[Token]| {
            listing && lexicon.is_verb(line.word(0))
                || line.opens("$act-headings")
                    && !is(
                        tokens.word_before(tokens.len() - line.len()),
                        "$articles|$possessives|'s|following",
                    )
                || line.opens("$heading-labels|author :")
                || self.is_listed_ballot(line)
        };
        let mut sentence = sentence::at(self.page.tokens, at, &starts_item);
        if sentence.end == End::Colon && lexicon.fits("label", sentence.words) {
            let whole = sentence.joined(self.page.tokens, &starts_item);
            sentence = verbless::heading(whole, lexicon).map_or(sentence, |_| whole);
        }
        // "I submit a proposal. Its title is Tea, and its text is:"
        if sentence.words.before("a proposal|a contract").is_some()
            && tokens.onward(sentence.next).opens("its|the title")
        {
            sentence = Some(sentence.joined(tokens, &starts_item))
                .filter(|whole| whole.words.has("text"))
                .unwrap_or(sentence);
        }
        sentence
    }

    /// Where "Cheers," and the name below it end. They would otherwise read as a ranking.
    pub(super) fn farewell_end(&self, at: usize) -> Option<usize> {
        let end = self.page.is_signature(at).then(|| self.page.line_end(self.page.line_end(at)))?;
        self.scene.lexicon.fits("farewell", self.page.tokens.between(at, end)).then_some(end)
    }

    /// Whether the text that ends a sentence is only the first of those that it announces.
    pub(super) fn starts_texts(&self, sentence: Sentence) -> bool {
        let (words, next) = (sentence.words, self.page.tokens.get(sentence.next));
        let [.., mark, text] = words else { return false };
        let Some(next) = next.filter(|next| next.class == text.class) else { return false };
        let is_quoted = text.class == Class::Quote && mark.word == ":" && words.has("$judgement|statements");
        is_quoted && next.gap == Gap::Line
            || (is_quoted || sentence.closing_block().is_some()) && instrument::is_plural(words)
    }
}
