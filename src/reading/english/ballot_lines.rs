//! Ballots with no "I vote", which only their layout marks as ballots.

use super::ballot::{self, Ballots};
use crate::reading::clause::scene::Scene;
use crate::reading::engine::product::Match;
use crate::reading::message::hold;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::sentence;
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Gap, Token};

pub const CONDITIONAL: &str = "the ballot is conditional";
/// How far into its line a ballot's option may stand, and its comment start.
const FARTHEST: usize = 40;
/// A longer line is no ballot, unless something marks it as one or may be its matter.
const LONGEST_VAGUE: usize = 12;

/// Where a line stands.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub scene: Scene<'a>,
    /// The sender has said that ballots follow.
    pub is_announced: bool,
    /// It is in a list of the sender's acts.
    pub is_listed: bool,
}

pub fn unclear(words: &[Token], why: &str) -> Vec<Reading> {
    vec![Reading {
        phrase: words.abridged(),
        kind: Kind::Vote,
        doubt: Some(why.into()),
        ..Reading::default()
    }]
}

fn is_number(token: &Token) -> bool {
    token.class == Class::Number
}

fn is_shouted(token: &Token) -> bool {
    token.text != token.word && token.text.bytes().filter(u8::is_ascii_uppercase).nth(2).is_some()
}

impl Setting<'_> {
    fn is_placed(self) -> bool {
        self.is_announced || self.scene.row_answered().is_some()
    }

    /// "Vote FOR 7001!" may be said to the others.
    pub fn urges(self, line: &[Token]) -> bool {
        !self.is_placed() && !self.is_listed && line.after("vote").is_some_and(|rest| !rest.opens(":"))
    }

    pub fn shouted_option(self, words: &[Token]) -> Option<usize> {
        (0..words.len()).find(|at| {
            words.get(*at).is_some_and(is_shouted) && ballot::is_option(words.onward(*at), self.scene.lexicon)
        })
    }

    /// The ballots that a line starts with. Its comment is read only for what may qualify them.
    pub fn line(self, line: &[Token]) -> Option<Vec<Reading>> {
        let (scene, lexicon) = (self.scene.under_line(), self.scene.lexicon);
        if !ballot::may_have_option(line, lexicon) {
            return None;
        }
        let item = line.onward(sentence::bullet(line));
        // In "1. FOR", the number is the matter's.
        let line = if line.class(0) != Some(Class::Number) || lexicon.fits("listed-ballot", item) {
            item
        } else {
            line
        };
        let (mut kept, mut asides) = (Vec::with_capacity(line.len()), Vec::new());
        // A row of a table with one column of options.
        let is_option = |token: &&Token| is_shouted(token) && ballot::is_option(&[**token], lexicon);
        let has_bars =
            line.iter().any(|token| token.word == "|") && line.iter().filter(is_option).count() == 1;
        for token in line.iter().filter(|token| !(has_bars && token.word == "|")) {
            match (token.class == Class::Aside).then(|| token.inner_tokens()) {
                Some(inner)
                    if lexicon.fits("vote-count", &inner)
                        || kept.is_empty() && ballot::is_long_number(token)
                        || inner.len() <= 2
                            && lexicon.fits("deferring", kept.onward(kept.len().wrapping_sub(1)))
                        || inner.len() == 1 && inner.opens("$nothing") && kept.last_word() == ":" =>
                {
                    kept.extend(inner)
                }
                Some(inner) => asides.push(inner),
                None => kept.push(*token),
            }
        }
        let unglued = ballot::unglued(&kept, lexicon);
        let words = unglued.past("vote|votes|my votes|my vote|my ballot|in order|respectively|:|,|- >|= >|→");
        let exclaimed = words.after("yes ,|no ,").filter(|rest| self.shouted_option(rest.until(1)).is_some());
        let words = exclaimed.unwrap_or(words);
        let shouted = self.shouted_option(words.until(FARTHEST));
        // "For Proposal 7, I vote AGAINST" starts with no ballot.
        let is_fronted = words.opens("for") && shouted != Some(0) && words.has("i vote");
        if line.last_word() == ":" || words.is_empty() || is_fronted {
            return None;
        } else if lexicon.fits("empty-row", words) {
            return Some(Vec::new());
        }
        if words.opens("conditional|conditionally|$conditional") && shouted.is_some() && self.is_placed() {
            return Some(unclear(line, CONDITIONAL));
        }
        let at = shouted.or_else(|| ballot::first_option(words, 8, lexicon))?;
        if !self.is_placed() && lexicon.fits("tally", words) {
            return None;
        }

        let is_numbered = lexicon.fits("numbered-ballot", words.until(FARTHEST));
        let opens_with_matter = words.until(2).iter().any(|token| is_number(token) && token.word.len() > 3);
        let is_marked = self.is_placed() || shouted.is_some() || is_numbered;
        // Much talk has a "no" or a "for" near its start, and trying it as ballots is slow.
        let may_name = |token: &Token| token.is_glued || matches!(token.class, Class::Number | Class::Quote);
        let is_vague = || {
            !words.iter().any(may_name)
                && scene.quoted_matters().is_empty()
                && !lexicon.fits("speaking-of-several", words)
        };
        if !is_marked && words.len() > LONGEST_VAGUE && is_vague() {
            return None;
        }
        let read = |words: &[Token], end: usize| {
            let rest = words.onward(end);
            let is_bare = rest.trimmed().is_empty() && !rest.has("?");
            let has = |need: &str| match need {
                "rows" => {
                    scene.quoted_matters().len() > 1
                        && !words.until(end).iter().any(is_number)
                        && !words.until(end).has("all|each|everything|both|these")
                }
                _ => (self.is_placed() || opens_with_matter) && shouted.is_some(),
            };
            let comment = if is_bare {
                None
            } else {
                Some(is_marked.then(|| lexicon.read_having("ballot-comment", rest, has))??)
            };
            // In "PRESENT, no strong view", the "no" is part of the comment.
            let runs_on = comment.as_ref().is_some_and(|comment| comment.get("needs") == Some("emphasis"));
            let mut ballots = Ballots::read(words.until(end), false, scene)
                .filter(|ballots| !(ballots.is_casual && runs_on))?;
            // So is the "for" of "AGAINST, for now".
            let is_aside =
                words.get(end - 1).is_some_and(|last| last.class == Class::Word && last.text == last.word)
                    && is(words.word_before(end - 1), ",|;|and|but")
                    && (shouted.is_some() || scene.quoted_matters().len() < 2)
                    && (ballots.is_casual && shouted.is_some() || rest.class(0) == Some(Class::Word));
            // Under one row, what follows a comma names no other matter.
            let takes_comma = words.word_before(end) == ","
                && rest.trimmed().len() > 1
                && scene.quoted_matters().len() == 1;
            let waits = words.word_before(end) == "once" && rest.class(0) == Some(Class::Word);
            if waits
                || is_aside && !rest.opens("respectively|in that order")
                || takes_comma
                || rest.opens("%")
            {
                return None;
            }
            // And so may the number be in "AGAINST, 7 does it better".
            let may_stray = scene.row_answered().is_some() || words.word_before(end - 1) == ",";
            if runs_on && may_stray && words.class(end - 1) == Some(Class::Number) {
                ballots.doubt = Some("it is not clear which matter it is for".into());
            }
            if words.class(end - 1) == Some(Class::Number)
                && rest.after(",|and").is_some_and(|more| more.class(0) == Some(Class::Number))
                && scene.row_answered().is_none()
            {
                ballots.doubt.get_or_insert_with(|| "its list of matters may go on".into());
            }
            // "7001 For the birds AGAINST"
            if runs_on && self.shouted_option(words.until(end)).is_none() {
                ballots.doubt.get_or_insert_with(|| "it is not clear which word is its option".into());
            }
            Some((ballots, comment, rest.trimmed().written()))
        };
        let longest = |words: &[Token]| {
            (1..=words.len())
                .rev()
                .filter(|end| *end <= FARTHEST || *end >= words.trimmed().len())
                .find_map(|end| read(words, end))
        };
        // "7001  Tea Time  FOR".
        let is_titled = self.is_announced
            && words.class(0) == Some(Class::Number)
            && (shouted.is_some() || at + 1 == words.len());
        let may_open = at < 3
            || words.until(4).iter().any(|token| matches!(token.class, Class::Number | Class::Quote))
            || words.opens("on|re")
            || is(words.word_before(at), ":|-") && scene.quotes_title(&words.until(at - 1).written());
        let titled = || is_titled.then(|| longest(&[words.until(1), words.onward(at)].concat()))?;
        let is_in_column = at > 1 && words.get(at).is_some_and(|option| option.gap == Gap::Wide);
        let (ballots, comment, remark) = is_in_column
            .then(titled)
            .flatten()
            .or_else(|| may_open.then(|| longest(words))?)
            .or_else(titled)?;

        let is_under_row = self.scene.row_answered().is_some_and(|row| row.is_plain);
        if !(is_marked || ballots.name_their_matters())
            || ballots.is_casual && !(self.is_announced || is_under_row || ballots.name_their_matters())
        {
            return None;
        }
        let stands_alone =
            scene.passages.is_empty() && comment.is_none() && lexicon.fits("plain-ballot", words);
        let is_unsure = !self.is_announced && !stands_alone && (ballots.is_casual || !is_marked && at == 0)
            || self.urges(line);
        // With no other quotation, nothing shows that the sender answers row by row.
        let is_under_all = ballots.is_bare()
            && (scene.passages.len(), scene.seen) == (1, 1)
            && scene.row.is_none()
            && scene.quoted_matters().len() > 1;
        let mut acts = ballots.acts();
        if is_under_all {
            hold(&mut acts, "it is not clear whether it is for the last matter quoted, or for all");
        }
        let hedges = asides.into_iter().filter_map(|inner| {
            let may_qualify = inner.opens("$conditional|only|conditional|i mean|and|then")
                || self.shouted_option(&inner).is_some();
            let as_comment = may_qualify.then(|| lexicon.read("ballot-comment", &inner)?.doubt()).flatten();
            as_comment.or_else(|| lexicon.read("bracketed", inner.until(FARTHEST))?.doubt())
        });
        comment.iter().filter_map(Match::doubt).chain(hedges).for_each(|why| hold(&mut acts, &why));
        for act in &mut acts {
            comment.iter().for_each(|comment| act.trace.fired(&comment.rules));
            act.trace
                .harmless
                .extend(Some(remark.clone()).filter(|remark| !remark.is_empty() && act.doubt.is_none()));
            if is_unsure && act.doubt.is_none() {
                (act.doubt, act.suggestion) = (
                    Some("it may be an opinion rather than a ballot".into()),
                    Some(format!("I {}.", act.phrase)),
                );
            }
        }
        Some(acts)
    }

    /// The ballot that ends a sentence of talk: "This misses the point, so AGAINST."
    pub fn closing(self, words: &[Token]) -> Option<Vec<Reading>> {
        if !self.is_placed() {
            return self.line(words);
        }
        let concluded = words
            .find(", so|therefore|thus|hence")
            .and_then(|at| Some(at + self.shouted_option(words.onward(at).until(3))?));
        let last_part = words.rsplit(|token| is(token.word, ",|;|but")).next().unwrap_or_default();
        let last = self.shouted_option(last_part.until(1)).map(|_| words.len() - last_part.len());
        let Some(option) = concluded.or(last).or_else(|| self.shouted_option(words)) else {
            return self.line(words);
        };
        let starts = |at: &usize| {
            *at == 0
                || is(words.word_before(*at), "$breaks|so|therefore|thus|hence|but")
                || words.get(*at).is_some_and(Token::starts_line)
        };
        let found = (option.saturating_sub(4)..=option)
            .filter(starts)
            .find_map(|at| Some((words.until(at), self.line(words.onward(at))?)));
        match found {
            Some((lead, _)) if lead.has("$conditional|otherwise|else") => Some(unclear(words, CONDITIONAL)),
            Some((lead, mut acts)) => {
                if lead.has("would|'d|not|maybe|probably|perhaps|leaning|might|was|voted|votes")
                    && lead.before("so|therefore|thus|hence").is_none()
                {
                    hold(&mut acts, "the words before it may qualify it");
                }
                Some(acts)
            }
            None => {
                let is_reported = is(words.word_before(option), "voted|votes|voting|be|was|were")
                    || words.word_before(option) == "vote"
                        && words.until(option).has("was|would|'d|'ll|will|might|can't");
                (!is_reported
                    || self.shouted_option(last_part).is_some() && last_part.len() + option < words.len())
                .then(|| unclear(words, "it may be a ballot, but is not laid out as one"))
            }
        }
    }
}
