//! The ways to take one sentence, in the order in which they are tried.

use super::{Scanner, hold};
use crate::reading::clause::frame::Frame;
use crate::reading::clause::impersonal::{self, Prominence, UNSPOKEN};
use crate::reading::clause::scene::Scene;
use crate::reading::clause::{overlooked, phrase, subjects, verbless};
use crate::reading::english::{taught, terms};
use crate::reading::model::{Kind, Reading};
use crate::reading::text::sentence::{End, Sentence};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Gap, Token};

/// The most tokens in a message of a line or two, and in one of a few paragraphs.
const BRIEF: usize = 40;
pub const SHORT: usize = 200;
/// "Ah, I misread it."
const LONGEST_EXCLAMATION: usize = 8;

impl<'a> Scanner<'_, 'a> {
    /// The acts of a sentence, given the text that it announces.
    pub(super) fn read(&self, sentence: Sentence<'_, 'a>, document: Option<Token<'a>>) -> Vec<Reading> {
        let (words, scene) = (sentence.words, Scene { document, ..self.scene });
        let talk = self.last_talk;
        let resolves = talk.opens("there|no|nobody|no-one") && talk.len() < 12 && terms::is_outcome(talk);
        let frame = Frame { resolves, has_colon: sentence.end == End::Colon, ..Frame::default() };
        let mut taught = Frame::default();
        if let Some(meant) = taught::meaning(words, true, scene.lexicon, &mut taught.trace)
            .filter(|_| sentence.end != End::Question)
        {
            return subjects::commands(&meant, &taught, scene);
        }
        if let Some(heading) = verbless::heading(sentence, scene.lexicon) {
            return verbless::meant(&heading, words, &frame, scene);
        }
        let mut acts = self.in_first_person(sentence, &frame, scene);
        if sentence.end == End::Question {
            acts.retain(|act| act.doubt.is_none() && (words.opens("i") || scene.lexicon.fits("tag", words)));
            if !words.has("because|since|;|-") {
                hold(&mut acts, "it ends in a question mark");
            }
            return if acts.is_empty() {
                impersonal::acts(sentence, scene, self.prominence(words), self.follows_act())
            } else {
                acts
            };
        }
        // "I do so too" and "I vote likewise" repeat the act that they answer.
        if let [act] = acts.as_slice()
            && act.doubt.is_some()
            && scene.lexicon.fits("echo", words)
            && scene
                .quoted_acts()
                .first()
                .is_some_and(|quoted| act.kind == Kind::Resolve || act.kind == quoted.kind)
        {
            acts.clear();
        }
        if acts.is_empty() && sentence.end != End::Colon {
            acts = verbless::acts(words, &frame, scene);
        } else if acts.is_empty() && words.trimmed().len() > 2 {
            acts = phrase::readings(words.trimmed(), scene.lexicon.bare_senses(words.trimmed()));
            hold(&mut acts, "it ends in a colon, so it may be only a heading");
        }
        if acts.is_empty() && self.mode.listing {
            acts = subjects::commands(words, &frame, scene);
        }
        if acts.is_empty() && sentence.end != End::Colon {
            acts = self.closing_ballot(words);
        }
        if acts.is_empty() {
            let starred = self.starred(words).filter(|_| self.acts.is_empty());
            let sentence = Sentence { words: starred.as_deref().unwrap_or(words), ..sentence };
            acts = impersonal::acts(sentence, scene, self.prominence(words), self.follows_act());
        }
        let is_vague = |act: &Reading| act.kind == Kind::Other && act.doubt.as_deref() == Some(UNSPOKEN);
        // A sentence that is held anyway comes before the officer whole.
        if acts.iter().all(|act| act.doubt.is_none() || act.kind == Kind::Other) {
            let vague = Vec::from_iter(acts.extract_if(.., |act| is_vague(act)));
            overlooked::add(&mut acts, words, scene);
            if acts.is_empty() {
                return vague;
            }
        }
        acts
    }

    fn in_first_person(
        &self,
        sentence: Sentence<'_, 'a>,
        frame: &Frame<'a>,
        scene: Scene<'a>,
    ) -> Vec<Reading> {
        let spoken = self.spoken(sentence);
        let (words, talk) = (spoken.as_deref().unwrap_or(sentence.words), self.last_talk);
        let read = |frame| subjects::acts(words, frame, scene, self.last_condition.as_ref());
        let acts = read(frame);
        let fits_nothing = match acts.as_slice() {
            [] => !talk.is_empty() && subjects::speaks(words) && !scene.quoted_intents().is_empty(),
            [act] => act.kind == Kind::Other && act.parses.is_empty(),
            _ => false,
        };
        // After a longer report of how an intent fared, only such an act resolves it.
        let resolving = Frame { resolves: true, ..Frame::default() };
        let resolved = (fits_nothing && terms::is_outcome(talk)).then(|| read(&resolving));
        resolved.filter(|acts| !acts.is_empty()).unwrap_or(acts)
    }

    /// A sentence with the "I" that it leaves out, or without an "in that case" that only answers a quoted fact.
    fn spoken(&self, sentence: Sentence<'_, 'a>) -> Option<Vec<Token<'a>>> {
        let words = sentence.words;
        if words.opens("$curt-responses") {
            let verb = if words.opens("object") { "object" } else { "support" };
            return Some([&["i", verb].map(Token::implied), words.onward(1)].concat());
        }
        if let Some(own) = words.after("me too ,|same here ,").filter(|own| own.opens("i support|i object")) {
            return Some(own.to_vec());
        }
        let rest = words.after("in that case")?;
        let above = self.page.tokens.until(sentence.next - sentence.written.len());
        let since = above.rsplit(|token| token.class == Class::Citation).next().unwrap_or_default();
        let follows_quotation = since.len() < above.len()
            && since.len() <= LONGEST_EXCLAMATION
            && !since.has("$conditional|$misgivings|?|may|might|could");
        // A plan is held in any case.
        let is_plan = rest.past(",").after("i").is_some_and(|verb| verb.opens("$promises"));
        (is_plan || follows_quotation && !self.scene.quotes_a_condition()).then(|| rest.to_vec())
    }

    pub(super) fn prominence(&self, words: &[Token]) -> Prominence {
        let leads = words.first().is_some_and(|first| first.gap == Gap::Paragraph);
        match self.page.tokens.len() {
            _ if self.shadow.is_some() => Prominence::Buried,
            ..=BRIEF => Prominence::Alone,
            ..=SHORT if leads => Prominence::Leading,
            _ => Prominence::Buried,
        }
    }
}
