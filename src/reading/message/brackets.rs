//! Braces and brackets that stand outside any sentence.

use super::{Mode, Scanner, hold};
use crate::reading::clause::frame::Frame;
use crate::reading::clause::{impersonal, subjects, verbless};
use crate::reading::english::instrument;
use crate::reading::model::{Kind, Reading};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Class, Token};

const IN_BRACES: &str = "it is in braces, which set off text that does not act";

impl<'a> Scanner<'_, 'a> {
    /// Braces that no sentence announces hold a text, but a clear act in them may have been meant.
    pub(super) fn stray_block(&mut self, at: usize, block: &Token) -> Result<(), String> {
        self.stray = Some((at, at + 1));
        self.leave_over(at..at + 1);
        let mut acts = self.within(at, block.inner(), Mode { listing: false, voting: false, ..self.mode })?;
        acts.retain(|act| act.doubt.as_deref().is_none_or(|doubt| doubt == IN_BRACES));
        hold(&mut acts, IN_BRACES);
        let is_headed = instrument::has_title(block) || self.last_talk.opens("$heading-labels");
        let adjoins =
            self.page.tokens.class(at.wrapping_sub(1)) == Some(Class::Block) && self.last_talk.is_empty();
        let may_be_another = |kind: &Kind| match kind {
            Kind::Propose => is_headed || adjoins && block.inner_tokens().opens("$orders"),
            Kind::Cfj => adjoins && !block.inner_tokens().until(2).has("$case-labels"),
            _ => false,
        };
        if let Some(kind) = self.acts.last().map(|act| act.kind).filter(may_be_another) {
            let doubt = Some("it may be another text like the last, but no sentence submits it".into());
            acts.push(Reading { text: "{...}".into(), kind, doubt, ..Reading::default() });
        }
        self.acts.extend(acts);
        Ok(())
    }

    /// A sentence in round brackets acts; one in square brackets is a comment, and may not be meant to.
    pub(super) fn aside(&mut self, at: usize, aside: &Token<'a>) -> Result<(), String> {
        let inner = aside.inner_tokens();
        if (self.scene.answers_election() || self.page.tokens.len() == 1 && inner.has(",|>"))
            && self.scene.lexicon.fits("ranked", &[*aside])
            && aside.text.starts_with('[')
        {
            let mut acts =
                subjects::commands(&[Token::implied("vote"), *aside], &Frame::default(), self.scene);
            hold(&mut acts, impersonal::UNSPOKEN);
            self.keep(acts, at, [*aside].written());
        }
        self.leave_over(at..at + 1);
        self.take_label(at, aside);
        self.take_foreword(at, &inner);
        if self.take_afterword(inner.short_of("."), &mut []) {
            return Ok(());
        } else if verbless::redirects(&inner) {
            self.redirect()?;
        } else if inner.has("i|$claim") {
            let mut acts =
                self.within(at, aside.inner(), Mode { listing: false, voting: false, ..self.mode })?;
            acts.retain(|act| act.held_because().is_none() || !inner.has("i"));
            if aside.text.starts_with('[') {
                hold(&mut acts, "it is in square brackets, which mark a comment");
            }
            self.keep(acts, at, String::new());
        }
        Ok(())
    }
}
