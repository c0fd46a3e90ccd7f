//! A notice: a sentence, such as an officer's "I distribute these", with the tables, tallies and texts that follow it.

use super::{Scanner, hold};
use crate::reading::model::{Kind, NOTICE, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::Class;
use std::ops::Range;

/// How far into a sentence its "I" may stand, in tokens.
const LONGEST_LEAD: usize = 12;

pub struct Notice {
    acts: Range<usize>,
    /// The token after its sentence.
    start: usize,
}

impl Scanner<'_, '_> {
    /// Sifts the acts from `first` on, which the tokens of `read` gave. The sender's next act ends a notice.
    pub(super) fn follow_notices(&mut self, first: usize, read: Range<usize>) {
        let first = first.min(self.acts.len());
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
            self.notice = Some(Notice { acts: first..self.acts.len(), start: read.end });
        }
    }

    pub(super) fn is_notice(&self, act: &Reading) -> bool {
        act.parses.iter().any(|parse| self.scene.lexicon.is_notice(&parse.verb))
    }

    pub(super) fn end_notice(&mut self, end: usize) {
        let Some(Notice { acts, start }) = self.notice.take() else { return };
        let is_text = |at: &usize| self.page.tokens.class(*at).is_some_and(|class| class != Class::Citation);
        // A quotation at its end is the mail that it answers.
        let end = (start..end).rfind(is_text).map_or(start, |last| last + 1);
        let Some(found) = self.page.cut(start, end, true).filter(|_| end > start) else { return };
        let parses = self.acts.get_mut(acts).into_iter().flatten().flat_map(|act| &mut act.parses);
        for parse in parses.filter(|parse| self.scene.lexicon.is_notice(&parse.verb)) {
            parse.slots.insert(NOTICE.into(), found.text.text.into());
        }
    }
}
