//! Words that only complete the act before them.

use super::{Scanner, attachments};
use crate::reading::engine::{lexicon::Lexicon, rules::VALUE};
use crate::reading::english::{heading_signs, headings::Headings};
use crate::reading::model::{Kind, Reading, Stance};
use crate::reading::text::sentence::{self, Sentence};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Gap, Prepared, Token};

const LONGEST_FIELDS: usize = 40;

impl<'a> Scanner<'_, 'a> {
    /// "I intend to appeal. This needs 2 support" is one act.
    pub(super) fn take_method(&self, sentence: Sentence<'_, 'a>, read: &mut attachments::Read) {
        let tokens = self.page.tokens;
        if !matches!(read.acts.as_slice(), [act] if act.kind == Kind::Intend && act.stance == Stance::Announce)
            || tokens.get(read.next).is_none_or(|next| next.gap == Gap::Paragraph)
        {
            return;
        }
        let next = sentence::at(tokens, read.next, &|_| false);
        let Some(found) = self.scene.lexicon.read("method-added", next.words) else { return };
        let words = [sentence.words, &[Token::implied(",")], &found.tokens(VALUE, next.words)].concat();
        let mut acts = self.read(Sentence { words: &words, ..sentence }, None);
        if matches!(acts.as_slice(), [act] if matches!(act.stance, Stance::Intend(_))) {
            acts.iter_mut().for_each(|act| act.trace.fired(&found.rules));
            (read.acts, read.next) = (acts, next.next);
            read.text = [sentence.written, next.written].concat().written();
        }
    }

    /// "Its AI is 3" after a proposal gives its index. A label there may head another text, so it holds the proposal.
    pub(super) fn take_late_fields(&mut self, at: usize, sentence: Sentence) {
        let last = self
            .acts
            .last_mut()
            .filter(|last| matches!(last.kind, Kind::Propose | Kind::Agree) && self.last_talk.is_empty());
        let Some(Reading { parses, doubt, .. }) = last else { return };
        let Some(proposal) = parses.first_mut() else { return };
        let is_label = sentence.written.opens("$heading-labels")
            || sentence.written.after("$coauthors").is_some_and(|rest| rest.opens(":"));
        let mut late = Headings::default();
        if is_label {
            late.take_fields(self.page.tokens.between(at, self.page.line_end(at)).until(LONGEST_FIELDS));
            late.slots.retain(|slot, _| !proposal.slots.contains_key(slot));
        } else if sentence
            .words
            .opens("its|title is|ai is|it has|it is|it 's|call it|the ai|the title|the adoption index")
            || sentence.words.opens("ai") && heading_signs::is_labelled(sentence.words)
        {
            late.take_fields(sentence.words.until(LONGEST_FIELDS));
        }
        for (slot, value) in late.slots {
            if is_label || *proposal.slots.entry(slot).or_insert_with(|| value.clone()) != value {
                doubt.get_or_insert_with(|| "a heading after it may be meant for it".into());
            }
        }
    }

    /// "Call me Dee" after a registration gives its name, unless the game makes an act of that.
    pub(super) fn take_name(&mut self, words: &[Token], own: &[Reading]) -> bool {
        let last =
            self.acts.last_mut().filter(|last| last.kind == Kind::Register && last.on_behalf.is_none());
        let Some(parse) = last.and_then(|last| last.parses.first_mut()) else { return false };
        let is_free = parse.slots.is_empty() && own.iter().all(|act| act.parses.is_empty());
        let found = self.scene.lexicon.read("own-nickname", words.trimmed()).filter(|_| is_free);
        let name = found.as_ref().and_then(|found| found.get("name"));
        parse.slots.extend(name.map(|name| ("name".into(), name.into())));
        name.is_some()
    }
}

/// "I create this contract and consent to it" is one act, and so is "I consent to this contract and join it".
pub(super) fn drop_assent(acts: &mut Vec<Reading>, last: Option<&Reading>) {
    let is = |product, act: &Reading| Lexicon::plain().fits(product, &Prepared::new(&act.phrase).tokens());
    acts.dedup_by(|act, before| before.kind == Kind::Join && is("joining-again", act));
    let mut before = last.map(|last| last.kind);
    acts.retain(|act| !(before.replace(act.kind) == Some(Kind::Agree) && is("assent", act)));
}
