//! Lists of acts: "I do the following: ...", "I vote as follows: ...", "If I can: ...".

use super::examples::Shadow;
use super::{Mode, Scanner};

use crate::reading::clause::frame::Frame;
use crate::reading::clause::subjects;
use crate::reading::english::number;
use crate::reading::model::{List, Reading};
use crate::reading::text::document::{self, Extent, Found};
use crate::reading::text::sentence::{End, Sentence};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Token};

/// The sentence that introduces a list.
struct Heading<'s, 'a> {
    /// What stands before its "I", or all of it if it has none.
    lead: &'s [Token<'a>],
    /// What follows its verb.
    rest: &'s [Token<'a>],
    votes: bool,
    /// It has no "I", so it introduces a list only if it says something of how to act.
    is_bare: bool,
}

impl<'s, 'a> Heading<'s, 'a> {
    fn of(words: &'s [Token<'a>]) -> Option<Self> {
        let heading = |lead, rest, votes| Some(Self { lead, rest, votes, is_bare: false });
        if words
            .after("my votes|my vote|votes|voting|my ballot|my ballots")
            .is_some_and(|rest| rest.is_empty() || rest.opens("are|follow|below|inline|in line"))
        {
            return heading(&[], &[], true);
        }
        for subject in (0..words.len()).rev().filter(|at| words.word(*at) == "i") {
            let (lead, phrase) = (words.until(subject), words.onward(subject + 1).past("$adverbs"));
            let is_general = |rest: &[Token]| {
                let rest = rest.onward(usize::from(rest.first().is_some_and(is_comment)));
                let names_matter =
                    rest.iter().any(|token| token.word.starts_with(|c: char| c.is_ascii_digit()));
                rest.is_empty()
                    || rest.opens("on|in|as follows")
                        && !rest.has("for|against|present")
                        && (!names_matter || rest.has("follows"))
            };
            // "I act on behalf of Bo to do the following": the principal is found in `rest`.
            let agency =
                phrase.after("act").and_then(|rest| rest.around("to|as follows")).filter(|(who, list)| {
                    who.has("behalf") && list.past("$doing-as-follows").past("actions").is_empty()
                });
            if let Some((principal, _)) = agency {
                return heading(lead, principal, false);
            } else if phrase.after("$voting-as-follows").is_some_and(is_general) {
                return heading(lead, &[], true);
            } else if let Some(rest) = phrase.after("$doing-as-follows") {
                return heading(lead, rest, false);
            } else if phrase.is_empty() && !subjects::speaks(lead) {
                return heading(lead, phrase, false);
            } else if let Some(rest) = phrase.after("do this").filter(|rest| number::times(rest).is_some()) {
                return heading(lead, rest, false);
            }
        }
        let frames = words.opens("$conditional")
            || words.opens("with|without")
            || words.past("$adverbs|$joints").opens("on behalf|acting")
            || words.opens("as") && words.has("$for-another|'s agent|'s executor|'s proxy")
            || number::times(words).is_some();
        (frames && !subjects::speaks(words) && words.before("$claim|$judgement").is_none()).then_some(Self {
            lead: words,
            rest: &[],
            votes: false,
            is_bare: true,
        })
    }
}

/// "(comments inline)", but not "(FOR unless I say so)".
fn is_comment(token: &Token) -> bool {
    token.class == Class::Aside
        && token.inner_tokens().opens("comments|with comments|inline|reasons|with reasons|sorry")
}

impl<'a> Scanner<'_, 'a> {
    /// Reads the list that a sentence introduces, if it does, and returns where the list ends.
    pub(super) fn list(&mut self, at: usize, sentence: Sentence<'_, 'a>) -> Result<Option<usize>, String> {
        let block = sentence.closing_block();
        let points_ahead = sentence.end == End::Colon
            || sentence.words.has("following|follows|do the next")
            || sentence.words.before("$ballots-follow").is_some()
            || (sentence.end == End::Open || sentence.words.last_word() == "below")
                && sentence.words.trimmed().before("$voting-as-follows").is_some();
        if !points_ahead && block.is_none() {
            return Ok(None);
        } else if self.only_announces(sentence) {
            return Ok(Some(sentence.next));
        }
        let words = sentence.words.until(sentence.words.len() - usize::from(block.is_some())).trimmed();
        let Some(heading) = Heading::of(words) else { return Ok(None) };
        let below = self.page.tokens.onward(sentence.next);
        let ranks = |product| self.scene.lexicon.read_opening(product, below).is_some();
        let is_ranking = block.is_some_and(|list| {
            list.text.contains(',')
                && self.scene.lexicon.fits("ranked", &[list])
                && !list.text.contains(|c: char| c.is_ascii_digit())
        });
        if heading.votes
            && words.has("i")
            && (is_ranking || ranks("places") || words.has("election") && ranks("ranked"))
        {
            return Ok(None);
        }
        let Some(mut frame) = self.frame_of(&heading) else { return Ok(None) };
        if heading.votes && block.is_none() && frame.is_plain() {
            self.mode.voting = true;
            self.tentative = None;
            return Ok(Some(sentence.next));
        }
        let braced =
            block.map(|text| Found { text, start: at, end: sentence.next, bounded: true, doubt: None });
        let found = braced.or_else(|| self.page.at(sentence.next, Extent::Open, self.page.indent(at)));
        let Some(found) = found else { return Ok(None) };
        let is_qualified = !frame.is_plain();
        let mode = Mode { listing: !heading.votes, voting: heading.votes, ..self.mode };
        let mut acts = self.within(at, &document::content(&found.text), mode)?;
        if acts.len() != 1
            && let Some(times) = frame.times.take()
        {
            repeat(&mut acts, List { at, times });
        }
        frame.stamp(&mut acts);
        self.keep(acts, at, String::new());
        if is_qualified && !found.bounded {
            self.shadow = Some(Shadow::OPEN_LIST);
        }
        Ok(Some(found.end))
    }

    /// Whether "I award the following:" stands above acts that are whole in themselves.
    fn only_announces(&self, Sentence { words, next, end, .. }: Sentence) -> bool {
        let below = self.page.tokens.onward(next);
        let repeats_verb = words.onward(2).is_only("the following")
            && words.opens("i")
            && words.onward(1).opens("$giving")
            && (below.word(0), below.word(1)) == ("i", words.word(1));
        let heads_calls = words.opens("i")
            && words.has("cfjs")
            && below.opens("cfj :")
            && !words.has("$conditional|behalf|barring");
        end == End::Colon && (repeats_verb || heads_calls)
    }

    fn frame_of(&self, heading: &Heading<'_, 'a>) -> Option<Frame<'a>> {
        let mut frame = Frame::default();
        let is_meant =
            frame.lead(heading.lead.short_of("i|hereby"), self.scene.lexicon, self.last_condition.as_ref());
        if !is_meant || heading.is_bare && frame.is_plain() {
            return None;
        }
        let mut rest = [&[Token::implied("do")], heading.rest].concat();
        frame.take_principal(&mut rest);
        frame.take_condition(&mut rest);
        let times = (0..rest.len()).find_map(|index| number::times(rest.onward(index)));
        frame.times = times.map(|(times, _)| times).or(frame.times);
        if frame.every || frame.terms.is_some() || rest.has("each|until|as many") {
            frame.hold("the words that introduce its list may qualify it");
        }
        Some(frame)
    }
}

fn repeat(acts: &mut Vec<Reading>, list: List) {
    acts.retain(|_| list.times > 0);
    acts.iter_mut().for_each(|act| act.lists.push(list));
}
