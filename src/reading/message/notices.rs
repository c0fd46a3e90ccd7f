//! A notice: a sentence, such as an officer's "I distribute these", with the tables, tallies and texts that follow it.

use super::{Scanner, hold};
use crate::reading::model::{Kind, NOTICE_SLOTS, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Gap};
use std::ops::Range;

/// How far into a sentence its "I" may stand, in tokens.
const LONGEST_LEAD: usize = 12;

pub struct Notice {
    acts: Range<usize>,
    /// The first token of its sentence, and the one after that sentence.
    opening: usize,
    start: usize,
}

impl Scanner<'_, '_> {
    /// Sifts the acts from `first` on, which the tokens of `read` gave. The sender's next act ends a notice.
    pub(super) fn follow_notices(&mut self, first: usize, read: Range<usize>) {
        let first = first.min(self.acts.len());
        let goes_on = self.acts.iter().skip(first).any(|act| self.is_notice(act));
        // "The below is CFJ 7. I assign it to Bo." is one notice.
        if let Some(notice) = self.notice.as_mut().filter(|notice| goes_on && notice.start == read.start)
            && self.page.tokens.get(read.start).is_some_and(|next| next.gap < Gap::Paragraph)
        {
            (notice.acts.end, notice.start) = (self.acts.len(), read.end);
            return;
        }
        if let Some(notice) = &self.notice {
            let mut acts = self.acts.split_off(first);
            let is_own = self.page.tokens.between(read.start, read.end).until(LONGEST_LEAD).has("i");
            let is_past_rule = self.last_rule.is_some_and(|rule| rule >= notice.start);
            acts.retain(|act| match is_own {
                true => !act.parses.is_empty() || act.kind != Kind::Other,
                false => !is_past_rule && act.doubt.is_none() && act.kind != Kind::Vote,
            });
            let is_enclosed =
                is_past_rule && (self.page.has_rule_after(read.start) || !self.page.is_at_margin(read.start));
            if is_enclosed {
                hold(&mut acts, "it stands among the texts of a notice");
            } else if !acts.is_empty() {
                self.end_notice(read.start);
            }
            self.acts.extend(acts);
        }
        if self.notice.is_none() && self.acts.iter().skip(first).any(|act| self.is_notice(act)) {
            self.notice = Some(Notice { acts: first..self.acts.len(), opening: read.start, start: read.end });
        }
    }

    pub(super) fn is_notice(&self, act: &Reading) -> bool {
        act.parses.iter().any(|parse| self.scene.lexicon.is_notice(&parse.verb))
    }

    pub(super) fn end_notice(&mut self, end: usize) {
        let Some(Notice { acts, opening, start }) = self.notice.take() else { return };
        let tokens = self.page.tokens;
        let is_quotation = |at: &usize| tokens.class(*at) == Some(Class::Citation);
        // A quotation at its end is the mail that it answers.
        let end = (start..end).rfind(|at| !is_quotation(at)).map_or(start, |last| last + 1);
        let above = self.page.paragraph_start(opening);
        let above = [above, above.wrapping_sub(1)].into_iter().find(is_quotation);
        let below = Some(self.page.paragraph_end(start.saturating_sub(1))).filter(is_quotation);
        let ranges = [
            Some(start..end).filter(|text| !text.is_empty()),
            above.map(|at| at..at + 1),
            below.map(|at| at..at + 1),
        ];
        let text_of = |range: Range<usize>| Some(self.page.cut(range.start, range.end, true)?.text.text);
        let texts = ranges.map(|range| range.and_then(text_of));
        let parses = self.acts.get_mut(acts).into_iter().flatten().flat_map(|act| &mut act.parses);
        for parse in parses.filter(|parse| self.scene.lexicon.is_notice(&parse.verb)) {
            let slots = NOTICE_SLOTS
                .into_iter()
                .zip(texts)
                .filter_map(|(slot, text)| Some((slot.into(), text?.into())));
            parse.slots.extend(slots);
        }
    }
}
