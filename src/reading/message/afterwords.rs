//! Sentences that put the acts before them in doubt.

use super::examples::OPENING;
use super::{Scanner, hold, verb};
use crate::reading::model::Reading;
use crate::reading::text::span::Span;
use crate::reading::text::token::Token;

/// How far back an offer or a late correction reaches, in tokens.
const FARTHEST: usize = 80;

impl<'a> Scanner<'_, 'a> {
    /// "*east" as "correction east", since its star is no token.
    pub(super) fn starred(&self, words: &[Token<'a>]) -> Option<Vec<Token<'a>>> {
        let is_starred = words.len() <= 3 && words.first().is_some_and(|first| self.page.is_starred(first));
        is_starred.then(|| [&[Token::implied("correction")], words].concat())
    }

    /// Holds what a sentence corrects, takes back or bargains over, and says whether it does. `own` are its own acts.
    pub(super) fn take_afterword(&mut self, words: &[Token<'a>], own: &mut [Reading]) -> bool {
        let Some(last) = self.acts.last() else { return false };
        let starred = self.starred(words);
        let words = starred.as_deref().unwrap_or(words.until(OPENING));
        let has = |need: &str| match need {
            "answer" => own.is_empty() && self.is_answered && self.scene.row_answered().is_some(),
            _ => self.last_talk.len() <= 2,
        };
        let Some(found) = self.scene.lexicon.read_having("afterword", words, has) else { return false };
        let (is_near, why) = (found.get("needs") == Some("nearness"), found.doubt().unwrap_or_default());
        let is_unlike =
            own.iter().any(|act| act.doubt.is_none()) && own.iter().all(|act| verb(act) != verb(last));
        if is_near && is_unlike {
            return false;
        }
        let (place, like) = (
            self.places.last().copied().unwrap_or(0),
            self.acts.iter().rev().take_while(|act| verb(act) == verb(last)).count(),
        );
        let holds_all = found.get("holds") == Some("all");
        let reach = if holds_all { FARTHEST } else { 0 };
        let from = self
            .places
            .partition_point(|other| other + reach < place)
            .min(self.acts.len() - if is_near { like } else { 0 });
        for act in self.acts.iter_mut().skip(from).chain(own.iter_mut().filter(|_| is_near || holds_all)) {
            act.doubt.get_or_insert_with(|| why.clone());
            act.trace.fired(&found.rules);
        }
        true
    }

    /// Acts happen now and in the order written, which "but first" or a plan before "then" says is not meant.
    pub(super) fn doubt_order(&mut self, acts: &mut [Reading], words: &[Token]) {
        const WHY: &str = "its acts may be meant in another order than they are written";
        if words.opens("then|and then|after that")
            && self.scene.lexicon.fits("plan", self.last_talk.until(OPENING))
        {
            hold(acts, "it may go on with the plan before it, and not be meant to act now");
        }
        let reaches_back = words.opens("$reorderings") && self.follows_act();
        if reaches_back {
            self.hold_last_sentence(WHY);
        }
        if reaches_back
            || acts.len() > 1 && words.onward(1).has("$reorderings") && !words.opens("$reorderings")
        {
            hold(acts, WHY);
        }
    }

    pub(super) fn follows_act(&self) -> bool {
        !self.acts.is_empty() && self.last_talk.is_empty()
    }

    pub(super) fn hold_last_sentence(&mut self, why: &str) {
        let from = self.places.last().map_or(0, |last| self.places.partition_point(|place| place < last));
        hold(self.acts.get_mut(from..).unwrap_or_default(), why);
    }
}
