//! Ballots that the rest of their message puts in doubt, and those that a mail program lost.

use super::ballots::LONGEST_UNCLEAR;
use super::sentences::SHORT;
use super::{Scanner, hold};
use crate::reading::english::ballot;
use crate::reading::english::ballot_lines::{Setting, unclear};
use crate::reading::model::{Kind, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Prepared};

pub const UNCLEAR_SIDE: &str = "it is not clear which ballot is for which matter";
const MOST_LOST: usize = 200;
const MOST_COMPARED: usize = 200;

impl Scanner<'_, '_> {
    /// With a ballot on each side of one row, the sender may be writing above the rows.
    pub(super) fn doubt_side(&mut self, ballots: &[Reading]) {
        let is_first_below = self.scene.seen == 1 && !self.is_answered && self.follows_ballot();
        if let (Some(last), Some(next)) = (self.acts.last_mut(), ballots.first())
            && is_first_below
            && last.slot("matter") == next.slot("matter")
        {
            hold(std::slice::from_mut(last), UNCLEAR_SIDE);
            self.tentative = Some(UNCLEAR_SIDE.into());
        }
    }

    /// "Bo: FOR" tells of Bo's ballot, and "Herald: PRESENT" names its matter. Under a row, other labels are comment.
    pub(super) fn doubt_label(&self, ballots: &mut [Reading], at: usize) {
        let (tokens, label) = (self.page.tokens, self.last_talk);
        let is_labelled = tokens.word_before(at) == ":"
            && tokens.get(at).is_some_and(|first| !first.starts_line())
            && !label.is_empty();
        let is_name = || {
            self.scene.lexicon.fits("proper-name", label)
                && !label.opens("$interjections|$adverbs|$votes|verdict")
        };
        if is_labelled && (self.scene.row_answered().is_none() || is_name()) {
            hold(ballots, "the words before it may qualify it");
        }
    }

    /// Two lines that vote differently on one matter may be a change of mind, or two people's ballots.
    pub(super) fn doubt_rivals(&mut self, ballots: &mut [Reading]) {
        const WHY: &str = "another line gives a different ballot on the same matter";
        let is_single = |act: &Reading| act.slot("option").is_some() && act.slot("count").is_none();
        for ballot in ballots
            .iter_mut()
            .filter(|ballot| is_single(ballot) && ballot.doubt.is_none() && self.tentative.is_none())
        {
            let Some(matter) = ballot.slot("matter") else { continue };
            let mut recent = self.acts.iter_mut().rev().take(MOST_COMPARED);
            if let Some(last) = recent.find(|act| act.slot("matter") == Some(matter))
                && is_single(last)
                && last.on_behalf.is_none()
                && last.slot("option") != ballot.slot("option")
            {
                [last, ballot].into_iter().for_each(|act| hold(std::slice::from_mut(act), WHY));
            }
        }
    }

    /// A ballot on "all" is held if a later one makes an exception, and one on "the rest" if what it leaves out is unsure.
    pub(super) fn doubt_wholesale_ballots(&mut self) {
        let is_on = |act: &Reading, matter: &str| {
            act.slot("option").is_some() && act.slot("matter").is_some_and(|own| own == matter)
        };
        let is_ballot = |act: &&Reading| act.kind == Kind::Vote;
        for at in 0..self.acts.len() {
            let Some((earlier, [act, later @ ..])) = self.acts.split_at_mut_checked(at) else { continue };
            let is_exception = |other: &Reading| {
                other.slot("option").is_some_and(|option| Some(option) != act.slot("option"))
                    && other.on_behalf == act.on_behalf
                    && other.condition.is_none()
            };
            let is_numbered = |other: &Reading| {
                other.doubt.is_none()
                    && other.slot("matter").is_some_and(|matter| matter.ends_with(char::is_numeric))
            };
            let numbers_above = || {
                let above = self.page.tokens.until(self.places.get(at).copied().unwrap_or(0));
                above.iter().any(|token| token.class == Class::Number)
            };
            if is_on(act, "all") && later.iter().find(is_ballot).is_some_and(is_exception) {
                hold(
                    std::slice::from_mut(act),
                    "a later ballot makes an exception to it; give that one first",
                );
            } else if is_on(act, "the rest")
                && (!earlier.iter().filter(is_ballot).all(is_numbered)
                    || earlier.is_empty() && numbers_above())
            {
                hold(std::slice::from_mut(act), "it is not clear which matters are left");
            }
        }
    }

    /// Holds the ballots that a mail program put behind quotation marks, or else the announcement of ballots that never came.
    pub(super) fn hold_lost_ballots(&mut self) {
        let tokens = self.page.tokens;
        let is_voting = self.mode.voting
            || self.follows_ballot()
            || tokens.len() <= SHORT
                && tokens.until(LONGEST_UNCLEAR).has("$votes|voting")
                && self.acts.is_empty()
            || tokens.iter().take(LONGEST_UNCLEAR).all(|token| token.class == Class::Citation);
        if !is_voting || self.mode.depth > 0 {
            return;
        }
        let setting = Setting { is_announced: false, ..self.setting() };
        let is_declared = self.mode.voting || tokens.has("$ballots-follow");
        let (mut row, mut lost) = (None, Vec::new());
        for line in self.scene.passages.iter().flat_map(|passage| passage.lines) {
            let source = Prepared::new(&line.text);
            let mut words = source.tokens();
            if let Some(found) = ballot::row(&words, self.scene.lexicon) {
                row = Some((found.matter, line.depth));
                // A ballot may have been typed at the end of the row.
                let last = words.len().saturating_sub(1);
                let is_voted_on = found.is_plain && last > 2 && setting.shouted_option(&words) == Some(last);
                words.drain(..if is_voted_on { last } else { words.len() });
            }
            // Someone else's ballot is quoted less deeply than its row, but so may one be that the sender has declared.
            if let Some((matter, _)) = row
                .as_ref()
                .filter(|(_, depth)| (line.depth >= *depth || is_declared) && lost.len() < MOST_LOST)
                && (words.len() <= 4
                    || words.len() <= LONGEST_UNCLEAR && setting.shouted_option(words.until(1)).is_some())
                && !self
                    .acts
                    .iter()
                    .flat_map(|act| &act.parses)
                    .any(|own| own.slots.get("matter") == Some(matter))
                && let Some([ballot]) = setting.line(words.past("i")).as_deref()
            {
                let option = ["option", "voter"]
                    .iter()
                    .filter_map(|slot| ballot.slot(slot).cloned())
                    .collect::<Vec<_>>()
                    .join(" ");
                let (text, suggestion) = (words.written(), Some(format!("I vote {option} on {matter}.")));
                lost.extend(
                    unclear(&words, "it stands behind a quotation mark").into_iter().map(|act| Reading {
                        text: text.clone(),
                        suggestion: suggestion.clone(),
                        ..act
                    }),
                );
                row = None;
            }
        }
        let is_announced = self.mode.voting || row.is_some() && is_declared;
        if lost.is_empty() && is_announced && self.acts.iter().all(|act| act.kind != Kind::Vote) {
            let words = tokens.until(LONGEST_UNCLEAR);
            lost.extend(
                unclear(words, "it announces ballots, but none could be read")
                    .into_iter()
                    .map(|act| Reading { text: words.abridged(), ..act }),
            );
        }
        self.acts.extend(lost);
    }
}
