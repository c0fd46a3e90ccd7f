//! What is left of a message once its acts are read, by the rules of `grammar/leftovers.toml`.

use super::sentences::SHORT;
use super::{Scanner, hold};
use crate::reading::clause::impersonal::UNSPOKEN;
use crate::reading::english::ballot::{MATTER_BEFORE, is_long_number};
use crate::reading::english::heading_signs;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Prepared, Token};
use crate::reading::text::{document, lines};
use std::ops::Range;

/// In tokens.
pub const LONGEST_LINE: usize = 30;
const FARTHEST_NUMBER: usize = 40;
const MOST_LINES: usize = 400;
const MOST_NUMBERS: usize = 50;

/// "New proposal!", which only leads up to one.
pub fn heralds_a_proposal(act: &Reading) -> bool {
    act.doubt.as_deref() == Some(UNSPOKEN) && act.phrase.to_lowercase().contains("proposal")
}

impl<'s, 'a> Scanner<'s, 'a> {
    pub(super) fn leave_over(&mut self, talk: Range<usize>) {
        if !self.is_shaded(talk.start) && self.tentative.is_none() && self.notice.is_none() {
            self.talk.push(talk);
        }
    }

    /// "=== Notice of Honour ===".
    pub(super) fn hold_banner(&mut self, at: usize, rule: &Token) {
        let label = Prepared::new(document::label(rule));
        if let Some(found) = self.scene.lexicon.read("banner", &label.tokens()) {
            let mut act = Reading { doubt: Some(UNSPOKEN.into()), ..Reading::default() };
            act.trace.fired(&found.rules);
            self.keep(vec![act], at, document::label(rule).into());
        }
    }

    pub(super) fn hold_leftovers(&mut self) {
        self.hold_leftover_ballot();
        self.hold_leftover_heading();
        self.hold_leftover_statement();
        self.doubt_unplaced_ballots();
        self.doubt_unread_index();
    }

    fn hold_leftover_ballot(&mut self) {
        let tokens = self.page.tokens;
        if (tokens.iter().any(is_long_number) || tokens.has("$votes|ranking"))
            && let Some(line) = self.first_leftover(|at, line| self.may_be_ballot(at, line))
        {
            self.hold_line(line, Kind::Vote, "it may be a ballot, as may others like it; write \"I vote\"");
        }
    }

    fn hold_leftover_heading(&mut self) {
        let lexicon = self.scene.lexicon;
        let rule_change = |line: &[Token]| {
            let text = line.first().filter(|text| text.class == Class::Block)?;
            lexicon.read("leftover-proposal", text.inner_tokens().until(LONGEST_LINE))
        };
        let texts =
            Vec::from_iter(self.acts.iter().filter(|act| matches!(act.kind, Kind::Propose | Kind::Agree)));
        let is_proposal = |line: &[Token]| match line.after("title :") {
            _ if texts.is_empty() => heading_signs::may_head_a_proposal(line) || rule_change(line).is_some(),
            Some(title) => texts.iter().all(|act| {
                act.doubt.is_none() && act.slot("title").is_some_and(|own| !title.written().contains(own))
            }),
            None => false,
        };
        if let Some(line) = self.first_leftover(|_, line| is_proposal(line)) {
            self.acts.retain(|act| !heralds_a_proposal(act));
            self.hold_line(line, Kind::Propose, "it is laid out as a proposal, but no sentence submits it");
            if let (Some(act), Some(found)) = (self.acts.last_mut(), rule_change(line)) {
                act.trace.fired(&found.rules);
            }
        }
    }

    fn hold_leftover_statement(&mut self) {
        if self.acts.is_empty()
            && self.page.tokens.len() <= SHORT
            && let Some(line) = self.first_leftover(|_, line| line.opens("$statement-labels"))
        {
            self.hold_line(line, Kind::Cfj, "it is laid out as a case, but no sentence calls it");
        }
    }

    fn hold_line(&mut self, line: &[Token], kind: Kind, why: &str) {
        self.acts.push(Reading {
            text: line.abridged(),
            kind,
            doubt: Some(why.into()),
            ..Reading::default()
        });
    }

    /// One line is enough to bring the message before the officer.
    fn first_leftover(&self, is_wanted: impl Fn(usize, &[Token]) -> bool) -> Option<&'s [Token<'a>]> {
        let tokens = self.page.tokens;
        let lines = self.talk.iter().flat_map(|sentence| {
            lines::of(tokens.get(sentence.clone()).unwrap_or_default())
                .scan(sentence.start, |next, line| Some((std::mem::replace(next, *next + line.len()), line)))
        });
        let mut lines = lines.take(MOST_LINES).filter(|(_, line)| line.len() <= LONGEST_LINE);
        let (at, line) = lines.find(|(at, line)| is_wanted(*at, line))?;
        (!self.is_only_shown(at + line.len())).then_some(line)
    }

    fn may_be_ballot(&self, at: usize, line: &[Token]) -> bool {
        let above = self.page.tokens.between(at.saturating_sub(FARTHEST_NUMBER), at);
        let has_number = |_: &str| above.iter().any(is_long_number) && !self.follows_ballot();
        self.scene.lexicon.read_having("leftover-ballot", line, has_number).is_some()
    }

    /// Whether the line that ends at `end` is part of a draft, or of an officer's notice.
    fn is_only_shown(&self, end: usize) -> bool {
        let tokens = self.page.tokens;
        tokens.has("proto|draft")
            || self.scene.lexicon.find("showing-others-texts", tokens.until(end)).is_some()
    }

    /// A ballot with no matter falls on that of the thread, so it is held if a number that no act has may be its matter.
    fn doubt_unplaced_ballots(&mut self) {
        let is_unplaced = |act: &Reading| match act.parses.as_slice() {
            [own] => matches!(own.verb.as_str(), "@vote" | "@retract") && act.slot("matter").is_none(),
            _ => false,
        };
        if !self.acts.iter().any(is_unplaced) {
            return;
        }
        let tokens = self.page.tokens;
        let used: String = self.acts.iter().map(|act| act.phrase.as_str()).collect();
        let is_free = |(at, number): (usize, &Token)| {
            !is(tokens.word_before(at), "rule|rules|in|since") && !used.contains(number.word)
        };
        let numbers = tokens.iter().enumerate().filter(|(_, token)| is_long_number(token));
        if numbers.take(MOST_NUMBERS).any(is_free) {
            let unplaced = self.acts.iter_mut().filter(|act| is_unplaced(act));
            unplaced.for_each(|act| hold(std::slice::from_mut(act), MATTER_BEFORE));
        }
    }

    /// A proposal that would get the default index is held if the words around it give one.
    fn doubt_unread_index(&mut self) {
        let mut proposals = self.acts.iter_mut().filter(|act| act.kind == Kind::Propose);
        let (Some(only), None) = (proposals.next(), proposals.next()) else { return };
        let Some(text) = only.slot("text").filter(|_| only.slot("ai").is_none()) else { return };
        if heading_signs::has_index(self.page.tokens)
            && !heading_signs::has_index(&Prepared::new(text).tokens())
        {
            hold(
                std::slice::from_mut(only),
                "an adoption index near it may be meant for it; put that in its heading",
            );
        }
    }
}
