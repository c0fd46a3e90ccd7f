//! Gives a sentence the text that it announces, below it or above.

use super::examples::OPENING;
use super::sentences::SHORT;
use super::{Scanner, hold};
use crate::reading::MOST_ACTS;
use crate::reading::clause::subjects;
use crate::reading::english::instrument;
use crate::reading::model::{Kind, Parse, Reading, Stance};
use crate::reading::text::document::{self, Extent, Found};
use crate::reading::text::sentence::{self, End, Sentence};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Gap, Prepared, Token};
use crate::reading::text::unmarked;
use crate::words::text::one_line;

/// A longer text is shown as `{...}` beside its sentence.
const LONGEST_SHOWN: usize = 200;
/// In words. A shorter sentence is a sign-off.
const SHORTEST_RUN_ON: usize = 3;
/// In tokens, up to where a pledge is spoken of again.
const LONGEST_RUN_ON: usize = 80;

pub struct Read {
    pub acts: Vec<Reading>,
    pub text: String,
    /// The token after the sentence and any text that directly follows it.
    pub next: usize,
    /// Nothing marks the end of that text.
    pub is_unbounded: bool,
}

impl<'a> Scanner<'_, 'a> {
    pub(super) fn with_document(&mut self, at: usize, sentence: Sentence<'_, 'a>) -> Read {
        let block = sentence.closing_block();
        let acts = self.read(sentence, block);
        let mut read = Read { acts, text: String::new(), next: sentence.next, is_unbounded: false };
        if read.acts.is_empty() {
            return read;
        }
        read.text = sentence.written.abridged();
        // "I retract my votes and vote as follows:"
        let announces = |act: &Reading| {
            act.kind == Kind::Vote
                && act.on_behalf.is_none()
                && Prepared::new(&act.phrase).tokens().is_only("$voting-as-follows")
        };
        if read.acts.len() > 1
            && block.is_none()
            && read.acts.iter().any(announces)
            && sentence.words.has("follows")
        {
            read.acts.retain(|act| !announces(act));
            self.mode.voting = true;
            return read;
        }
        if block.is_some()
            || read.acts.iter().any(|act| self.is_notice(act))
            || self.found_contract(&mut read.acts, sentence.words)
        {
            return read;
        }
        self.run_on(&mut read, at, sentence.words);
        let Some(mut found) = self.document_for(&read.acts, at, sentence) else { return read };
        let proposes = |acts: &[Reading]| acts.iter().any(|act| act.kind == Kind::Propose);
        let unaided = std::mem::replace(&mut read.acts, self.read(sentence, Some(found.text)));
        // Only its text shows that "I submit this:" makes a proposal, which may then run on.
        if proposes(&read.acts)
            && !proposes(&unaided)
            && let Some(whole) = self.page.at(found.start, Extent::Proposal, self.page.indent(at))
        {
            (read.acts, found) = (self.read(sentence, Some(whole.text)), whole);
        }
        if self.claimed.contains_key(&found.start) {
            self.settle_rivals(&mut read.acts);
        }
        read.is_unbounded = !found.bounded;
        found.doubt.iter().for_each(|why| hold(&mut read.acts, why));
        if found.start == sentence.next {
            let is_short = found.text.text.len() <= LONGEST_SHOWN;
            let shown = if is_short { one_line(found.text.text) } else { "{...}".into() };
            (read.text, read.next) = (format!("{} {shown}", read.text), found.end);
        } else if found.start > sentence.next {
            self.claimed.insert(found.start, found.end);
        }
        let has_text = |act: &Reading| act.kind.has_text();
        let is_quoted = |at: usize| {
            self.page.tokens.get(at).is_some_and(|text| text.class == Class::Quote && text.gap == Gap::Line)
        };
        let is_column = self.page.tokens.class(found.start) == Some(Class::Quote)
            && is_quoted(found.start + 1)
            && self.page.enclosed(read.next).is_some();
        if (is_column || instrument::is_plural(sentence.words)) && read.acts.first().is_some_and(has_text) {
            while let Some(more) = self.page.enclosed(read.next).filter(|_| read.acts.len() <= MOST_ACTS) {
                let place = read.acts.iter().take_while(|act| has_text(act)).count();
                read.acts
                    .splice(place..place, self.read(sentence, Some(more.text)).into_iter().filter(has_text));
                read.next = more.end;
            }
            if read.acts.iter().filter(|act| has_text(act)).count() == 1 {
                hold(
                    &mut read.acts,
                    "it speaks of several texts, and only one is marked off; put each in braces",
                );
            }
        }
        read
    }

    /// Two sentences have announced one text. "Here is a proposal" only leads up to the second.
    fn settle_rivals(&mut self, acts: &mut [Reading]) {
        const WHY: &str = "two sentences submit the same text";
        let last = self.acts.last().filter(|last| last.kind.has_text());
        if last.is_none_or(|last| acts.iter().all(|act| act.kind != last.kind)) {
            return;
        }
        if self.last_is_headed {
            (_, _) = (self.acts.pop(), self.places.pop());
        } else {
            self.hold_last_sentence(WHY);
            hold(acts, WHY);
        }
    }

    /// A proposal that starts in its own sentence has the rest of the paragraph, up to the sender's next act.
    /// So has a pledge, if that speaks of it.
    fn run_on(&self, read: &mut Read, at: usize, words: &[Token]) {
        let [act] = read.acts.as_mut_slice() else { return };
        let (paragraph, mut end) = (self.page.tokens.until(self.page.paragraph_end(at)), read.next);
        let goes_on = act.kind == Kind::Propose
            || act.kind == Kind::Agree
                && paragraph.onward(end).until(LONGEST_RUN_ON).has("this pledge|the pledge");
        let is_inline = goes_on && self.scene.lexicon.find("inline", words).is_some();
        let text = act.parses.first_mut().and_then(|parse| parse.slots.get_mut("text"));
        let Some(text) = text.filter(|_| is_inline && act.doubt.is_none()) else { return };
        while end < paragraph.len() {
            let more = sentence::at(paragraph, end, &|_| false);
            if more.words.len() < SHORTEST_RUN_ON
                || subjects::speaks(more.words)
                || !self.scene.lexicon.bare_senses(more.words).is_empty()
                || unmarked::is_closing_talk(more.written)
                || self.scene.lexicon.fits("afterword", more.words.until(OPENING))
            {
                break;
            }
            end = more.next;
        }
        text.extend((!text.ends_with('.')).then_some('.'));
        if let Some(found) = self.page.cut(read.next, end, true).filter(|_| end > read.next) {
            text.extend([" ", &document::content(&found.text)]);
            (read.text, read.next) =
                (format!("{} {}", read.text, paragraph.between(read.next, end).abridged()), end);
        }
    }

    /// To agree to a text that the same message sets out above is to make a contract, not to join one.
    fn found_contract(&mut self, acts: &mut [Reading], words: &[Token]) -> bool {
        let ([act], Some((start, end))) = (acts, self.stray) else { return false };
        let group = act.slot("group");
        let (Some(group), Some(found)) = (group, self.page.cut(start, end, true)) else { return false };
        let is_meant = words.has("above|this|it") || one_line(found.text.text).contains(group.as_str());
        if act.kind != Kind::Join || !is_meant || !words.has("agree|consent") {
            return false;
        }
        let slots = instrument::contract(&document::content(&found.text));
        (act.kind, act.parses) =
            (Kind::Agree, vec![Parse { verb: "@agree".into(), slots, ..Parse::default() }]);
        self.take_stray();
        true
    }

    /// The text from a "Title:" above to its closing brace, or else to the sentence at `at` if no act stands between.
    fn headed_text(&mut self, at: usize) -> Option<(usize, usize)> {
        let start = self.title_line.take()?;
        let braced = self.stray.filter(|(open, end)| {
            *open > start && self.page.enclosed(start).is_some_and(|found| found.end == *end)
        });
        let is_clear = self.page.tokens.get(at)?.starts_line()
            && self.stray.is_none_or(|(_, end)| end <= start)
            && !self.page.tokens.between(start, at).iter().any(|token| token.class == Class::Citation)
            && self.acts.iter().zip(&self.places).all(|(act, place)| *place < start || act.doubt.is_some());
        braced
            .map(|(_, end)| end)
            .or(is_clear.then_some(at - usize::from(self.page.tokens.class(at - 1) == Some(Class::Rule))))
            .map(|end| (start, end))
    }

    /// The unannounced text above, whose sentences turn out not to be acts.
    fn take_stray(&mut self) -> Option<Found<'a>> {
        let (start, end) = self.stray.take()?;
        let before = self.places.partition_point(|place| *place < start);
        let after = self.places.partition_point(|place| *place < end);
        self.acts.drain(before..after);
        self.places.drain(before..after);
        self.page.cut(start, end, true)
    }

    /// Where a labelled statement starts below its arguments, if no act stands between.
    fn later_statement(&self, sentence: Sentence) -> Option<usize> {
        let below = self.page.tokens.onward(sentence.next).until(SHORT);
        let label = (0..below.len()).find(|at| {
            below.get(*at).is_some_and(Token::starts_line) && below.onward(*at).opens("$statement-labels")
        })?;
        let between = below.until(label);
        let is_free = !subjects::speaks(between) && !between.has("$act-headings");
        (is_free && (sentence.end != End::Colon || unmarked::is_case_label(below)))
            .then_some(sentence.next + label)
    }

    /// The document that the acts of a sentence call for, if they do.
    fn document_for(&mut self, acts: &[Reading], at: usize, sentence: Sentence) -> Option<Found<'a>> {
        let (words, next) = (sentence.words, sentence.next);
        // In "CoE on my report: ...", the words before the colon are only its subject.
        let lacks_text = acts
            .iter()
            .any(|act| instrument::lacks_text(act) || act.kind == Kind::Coe && sentence.end == End::Colon);
        let has_text =
            words.around("following|follows|:").is_some_and(|(_, rest)| rest.iter().any(Token::is_text));
        let breaks_off = sentence.end == End::Open
            && words.before("statement|text|on|reads|reading").is_some()
            && !self.page.is_signature(next);
        let points_ahead = words.has("following|follows|below|this text|this promise") && !has_text
            || lacks_text && breaks_off;
        let is_followed = sentence.end == End::Colon || self.page.tokens.class(next) == Some(Class::Block);
        if !(lacks_text
            || acts.iter().any(|act| may_take_text(act, points_ahead)) && (points_ahead || is_followed))
        {
            return None;
        }
        let ends_message = self.page.paragraph_end(at) + SHORTEST_RUN_ON >= self.page.tokens.len();
        let is_just_above = self.stray.is_some_and(|(_, end)| end == at || end + 1 == at);
        let points_back = words.has("above|preceding|foregoing")
            || is_just_above
                && (words.has("that statement|on it") || words.has("this|that|it") && ends_message);
        if lacks_text && points_back && !points_ahead && !is_followed {
            self.stray = self.headed_text(at).or(self.stray).map(|(start, end)| (start.min(at), end.min(at)));
            return self.take_stray();
        }
        let is_brief =
            acts.iter().all(|act| matches!(act.kind, Kind::Cfj | Kind::Coe)) && !instrument::is_plural(words);
        let is_statement = is_brief || !points_ahead && !lacks_text;
        let is_proposal = acts.iter().any(|act| act.kind == Kind::Propose);
        let extent = if is_statement {
            Extent::Paragraph
        } else if is_proposal {
            Extent::Proposal
        } else {
            Extent::Open
        };
        let margin = self.page.indent(at);
        let next = is_brief.then(|| self.later_statement(sentence)).flatten().unwrap_or(next);
        let below = self.page.tokens.onward(next);
        let underlined = (below.word(0) == "statement" && below.class(1) == Some(Class::Rule)).then_some(2);
        let quoted =
            below.opening("the statement is").filter(|at| below.get(*at).is_some_and(Token::is_text));
        if let Some(label) = below.opening("$statement-labels").or(underlined).or(quoted).filter(|_| is_brief)
        {
            let (start, quoted) = (next + label, sentence::at(self.page.tokens, next + label, &|_| false));
            let found = match quoted.words {
                [text] if text.is_text() => self.page.cut(start, start + 1, true),
                _ => self.page.at(start, extent, margin),
            };
            return found.map(|found| Found { start: next, ..found });
        } else if is_followed {
            return self.page.at(self.page.past_signature(next), extent, margin);
        }
        self.page.further(next, &|index| self.claimed.contains_key(&index)).or_else(|| {
            let adjoins = is_statement || self.page.tokens.get(next)?.starts_line();
            let is_act = |start: usize| {
                subjects::speaks(sentence::at(self.page.tokens.until(start + 200), start, &|_| false).words)
            };
            // "I CFJ on the statement below. I bar Bo."
            let is_past_act =
                words.has("below") && !self.page.tokens.get(next)?.starts_line() && is_act(next);
            let start = if adjoins && !is_past_act { next } else { self.page.paragraph_end(next) };
            let start = self.page.past_signature(start);
            let is_act = is_act(start);
            // "I CoE this. Bo is missing."
            let explains =
                acts.iter().all(|act| act.kind == Kind::Coe) && self.page.paragraph_end(at) > start;
            let is_text = !is_act && (points_ahead || !is_statement || explains)
                || points_ahead && self.page.indent(start) > margin;
            let is_free = !self.claimed.contains_key(&start);
            (is_text && is_free).then(|| self.page.at(start, extent, margin)).flatten()
        })
    }
}

fn may_take_text(act: &Reading, points_ahead: bool) -> bool {
    match act.kind {
        Kind::Intend | Kind::Resolve | Kind::Other | Kind::Create | Kind::Agree | Kind::Flip => true,
        Kind::Transfer | Kind::Destroy | Kind::Spend | Kind::Activity | Kind::Deregister if points_ahead => {
            true
        }
        _ => act.parses.is_empty() && act.stance == Stance::Announce,
    }
}
