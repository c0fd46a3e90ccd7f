//! What surrounds an act: its condition, its method, its principal, its count.

use super::accounting;
use super::subjects::LONGEST_INSERT;
use super::{condition, remark};
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::engine::product::Match;
use crate::reading::engine::shape::{is_name, name};
use crate::reading::english::lots;
use crate::reading::english::{number, terms, words};
use crate::reading::model::Trace;
use crate::reading::model::{Condition, Reading, Terms};
use crate::reading::text::span::{Span, is};
use crate::reading::text::token::{Class, Token};

#[derive(Clone, Debug, Default)]
pub struct Frame<'a> {
    pub condition: Option<Condition>,
    pub on_behalf: Option<String>,
    pub terms: Option<Terms>,
    /// The sender reports how an intent fared, so the act resolves it.
    pub resolves: bool,
    pub times: Option<u64>,
    /// The sentence ends in a colon, so a text may follow.
    pub has_colon: bool,
    /// "For each intent above, ...".
    pub every: bool,
    pub doubt: Option<String>,
    /// Fronted words that belong at the end of the phrase: "by destroying 2 Notes", "in B".
    pub fronted: Vec<Token<'a>>,
    /// "To Bo, ...": a fronted phrase that is used only if the act lacks it.
    pub addressee: Vec<Token<'a>>,
    /// What follows "for each".
    pub roster: Vec<Token<'a>>,
    /// The words of the only condition.
    pub proviso: Vec<Token<'a>>,
    pub trace: Trace,
}

impl<'a> Frame<'a> {
    pub fn is_plain(&self) -> bool {
        self.condition.is_none()
            && self.on_behalf.is_none()
            && self.terms.is_none()
            && self.times.is_none()
            && !self.every
    }

    pub fn hold(&mut self, why: &str) {
        self.doubt.get_or_insert_with(|| why.into());
    }

    /// Takes note of the rules that read some of its words.
    pub fn note(&mut self, found: &Match) {
        self.trace.fired(&found.rules);
        found.doubt().iter().for_each(|why| self.hold(why));
    }

    fn set_aside(&mut self, place: &'static str, words: &[Token], lexicon: &Lexicon) {
        accounting::doubt(place, words, lexicon, &mut self.trace).iter().for_each(|why| self.hold(why));
    }

    /// Takes in the words before a verb. False if they show it to be talk.
    pub fn lead(&mut self, lead: &[Token<'a>], lexicon: &Lexicon, earlier: Option<&Condition>) -> bool {
        let mut lead = lead.trimmed().past("and|then|also|,|but|so").to_vec();
        if lead.is_empty() {
            return true;
        }
        if lead.has("otherwise|if not ,|else|failing that") && !lead.has("$no-alternatives")
            || lead.before("if not").is_some()
        {
            self.condition = Some(condition::otherwise(earlier));
            lead.retain(|token| token.word != "otherwise");
            lead = lead.after("if not").unwrap_or(&lead).to_vec();
        } else if let Some(rest) =
            lead.after("if so|in that case").or(earlier.and(lead.after("having done so")))
        {
            self.condition = Some(earlier.map_or(Condition::Unknown("if so".into()), condition::carried_on));
            lead = rest.to_vec();
        }
        if lead.has("what if|even if|suppose|supposing|imagine|pretend|say|hypothetically") {
            return false;
        }
        if lead.has("my own behalf|as myself|personally") {
            self.on_behalf = None;
        }
        self.take_principal(&mut lead);
        if let Some(start) = lead.find("$conditional").or(lead
            .find("$temporal")
            .filter(|at| !lead.onward(*at).opens("$one-time") && at + 1 < lead.len()))
        {
            let is_terms =
                |at: &usize| lead.word_before(*at) == "," && terms::leading(lead.onward(*at)).is_some();
            let end = (start..lead.len()).find(is_terms).unwrap_or(lead.len());
            if !lead.onward(start).opens("just in case") {
                self.require(
                    lead.between(start, end).short_of(",|then|also|hereby|however|therefore|anyway"),
                );
            }
            lead.drain(start..end);
        }
        // A "why" or a "how" governs only its own part of the lead.
        let governs = |at: usize| {
            let rest = lead.onward(at).until(LONGEST_INSERT);
            rest.opens("$reporting")
                && !rest.opens("whether to|how about")
                && !(rest.opens("why|how") && (rest.has(",") || rest.opens("why not")))
        };
        if (0..lead.len()).any(governs) && !lead.opens("$grounds") {
            return false;
        }
        self.doubt_setting(&lead);
        if lead.after("after i").is_some_and(|rest| lexicon.is_verb(rest.word(0))) {
            self.hold("it speaks of an earlier act; write each out, in order");
        }
        if let Some((_, roster)) = lead.around("for each") {
            self.roster = roster.trimmed().to_vec();
        }
        self.every |= lead.has("for each|for every|for all|for both");
        let has_terms = self.take_terms(&mut lead);
        self.resolves |= !has_terms && terms::is_outcome(&lead);
        for part in lead.split(|token| token.word == ",") {
            self.front(part, lexicon);
        }
        if lead.opens("by|destroying|spending|paying")
            && lead.has(",")
            && self.fronted.len() < lead.short_of(",").len()
            && !self.fronted.is_empty()
        {
            self.fronted = lead.short_of(",").to_vec();
        }
        if self.fronted.len() < lead.trimmed().len() {
            self.set_aside("lead", lead.trimmed(), lexicon);
        }
        true
    }

    /// Holds an act that its opening words put at another time or in another world.
    fn doubt_setting(&mut self, lead: &[Token]) {
        let gives_reason = lead.opens("as|since|because|having|per|given|seeing")
            || lead.has("as intended|as announced|as promised")
            || lead.iter().any(|token| words::is_clausal(token.word) && token.word != "i")
                && !lead.opens("after|before");
        if !gives_reason && is_not_now(lead) {
            self.hold("it names another time than now");
        } else if lead
            .find("$unreal-settings")
            .filter(|at| !lead.onward(*at).opens("either way"))
            .is_some_and(|at| at == 0 || lead.get(at).is_some_and(|word| word.text == word.word))
        {
            self.hold("the words before it may qualify it");
        }
    }

    fn front(&mut self, part: &[Token<'a>], lexicon: &Lexicon) {
        let is_price = part.opens("$by-paying");
        let is_nomic = lexicon.nomic(part).is_some_and(|(rest, _)| rest.is_empty());
        let is_purpose = part.after("to|in order to").is_some_and(|purpose| lexicon.is_verb(purpose.word(0)));
        let is_heading = part.opens("with|under")
            && lexicon.find("field", part).is_some_and(|(at, _)| at < 2)
            || part.after("barring").is_some_and(|who| lexicon.fits("proper-name", who));
        if let Some((times, _)) = number::times(part).filter(|(_, length)| *length == part.len()) {
            self.times = Some(times).filter(|times| *times != 1);
        } else if is_price || is_nomic || is_purpose || is_heading {
            self.fronted.extend(part);
        } else if let Some(matter) = part.after("with respect to|as for|as to") {
            self.addressee = [&[Token::implied("regarding")], matter].concat();
        } else if part.opens("to|on|for|in|regarding") && part.len() <= 10 {
            self.addressee = part.to_vec();
        }
    }

    fn require(&mut self, words: &[Token<'a>]) {
        self.proviso = if self.condition.is_none() { words.to_vec() } else { Vec::new() };
        self.condition =
            condition::both(self.condition.take(), Some(condition::parse(words, &mut self.trace)));
    }

    pub fn take_terms(&mut self, run: &mut Vec<Token<'a>>) -> bool {
        let found = terms::take("terms", run, &mut self.trace);
        let took = found.is_some();
        self.terms = found.or(self.terms.take());
        took
    }

    /// Removes "on behalf of Bo" or "on Bo's behalf".
    pub fn take_principal(&mut self, run: &mut Vec<Token<'a>>) {
        let (start, who, end) = if let Some(start) = run.find("$for-another") {
            let first = start + run.onward(start).opening("$for-another").unwrap_or(0);
            let length = (1..=8)
                .rev()
                .find(|length| first + length <= run.len() && is_name(run.between(first, first + length)));
            (start, first..first + length.unwrap_or(0), first + length.unwrap_or(0))
        } else if let Some(behalf) = run.find("'s behalf|'s agent|'s executor|'s proxy")
            && let Some(on) = run.until(behalf).iter().rposition(|token| is(token.word, "on|as"))
        {
            (on, on + 1..behalf, behalf + 2)
        } else if let Some(own) = run.before("$for-the-same").filter(|_| self.on_behalf.is_some()) {
            return run.truncate(own.short_of(",|acting").len());
        } else {
            if run.has("behalf") && !run.has("my own behalf|my behalf") {
                self.hold("it does not name the person for whom it acts");
            }
            return;
        };
        if run.has("$for-oneself-too")
            || !run.opens("as") && run.until(start).short_of(",").before("and").is_some()
        {
            self.hold("it is for more than one person; give each a sentence");
        }
        // "my zombie, Cy," names Cy.
        let apposed = (1..=3).find(|length| {
            run.word(who.start) == "my"
                && run.word(end) == ","
                && matches!(run.word(end + 1 + length), "," | "")
                && is_name(run.between(end + 1, end + 1 + length))
        });
        let (who, end) = apposed
            .map_or((who, end), |length| (end + 1..end + 1 + length, (end + 1 + length).min(run.len())));
        let who = run.between(who.start, who.end);
        self.on_behalf = Some(name(who)).filter(|_| !who.opens("myself")).or(self.on_behalf.take());
        run.drain(start..end);
    }

    /// Removes what stands in brackets, keeping any that bears on the act.
    pub fn take_asides(&mut self, run: &mut Vec<Token<'a>>, lexicon: &Lexicon) {
        let mut kept = Vec::with_capacity(run.len());
        for token in run.iter() {
            let is_ranking = token.text.starts_with('[')
                && (is(kept.last_word(), "$votes|of")
                    || run.opens("vote") && kept.before("election and").is_some());
            if token.class != Class::Aside || is_ranking {
                kept.push(*token);
                continue;
            }
            let mut inner = token.inner_tokens();
            let is_count = number::times(&inner)
                .or(number::multiplier(&inner))
                .is_some_and(|(_, length)| length == inner.len());
            if is_count
                || inner.opens("$particulars")
                || inner.opens("in") && inner.short_of("nomic").len() == 2
            {
                kept.extend(inner);
            } else if inner.opens("$conditional") {
                self.require(&inner);
            } else if inner.opens("$for-another") || inner.before("'s behalf").is_some() {
                self.take_principal(&mut inner);
            } else if let Some(agrees) = lots::specify(&mut kept, &inner, lexicon) {
                if !agrees {
                    self.hold("the list in brackets does not agree with the number before it");
                }
            } else if inner.len() <= 4 && is_not_now(&inner) {
                self.hold("what stands in brackets may qualify it");
            } else {
                self.set_aside("bracketed", &inner, lexicon);
            }
        }
        *run = kept;
    }

    /// Removes a closing condition, and holds the act if a remark may qualify it.
    pub fn take_condition(&mut self, run: &mut Vec<Token<'a>>) {
        let remark = remark::start(run).unwrap_or(run.len());
        self.every |= run.until(remark).has("for each|for every") && !run.opens("vote|cast")
            || is_rate(run.onward(remark));
        let opens = |at: &usize| {
            let tail = run.onward(*at);
            let waits = tail.opens("$temporal")
                && (tail.word(0) != "once"
                    || tail.len() > 2 && !tail.opens("once more|once again|once and|once ,"));
            (tail.opens("$conditional")
                && !tail.opens("just in case|if i may")
                && !is(run.word_before(*at), "just|even|as|on|is|are|be|was|were|has|have"))
                || waits
        };
        // "; if" and "- if" go on with the act, whereas "because if" does not.
        let reach = remark + if run.onward(remark).opens(";|-|...|, but") { 3 } else { 0 };
        if let Some(start) = (1..run.len().min(reach)).find(opens) {
            let tail = run.onward(start);
            let remark = remark::start(tail).filter(|_| !remark::hedges(tail.onward(2)));
            let (proviso, remark) = tail.split_at(remark.unwrap_or(tail.len()));
            self.require(proviso);
            self.set_aside("remark", remark, Lexicon::plain());
            let end = run.until(start).short_of(",|but|;|-|...").len();
            run.truncate(end);
        } else if remark::hedges(run.onward(remark)) || run.before("... not|- not|, not").is_some() {
            self.hold("the rest of the sentence may qualify it");
        }
    }

    pub fn stamp(&self, acts: &mut [Reading]) {
        let mut condition = self.condition.clone();
        for (index, act) in acts.iter_mut().enumerate() {
            if index == 1 {
                condition = condition.as_ref().map(condition::carried_on);
            }
            act.condition = condition::both(condition.clone(), act.condition.take());
            act.on_behalf = act.on_behalf.take().or(self.on_behalf.clone());
            act.doubt = act.doubt.take().or(self.doubt.clone());
            act.trace.add(&self.trace);
            if let Some(times) = self.times {
                act.times = Some(times.saturating_mul(act.times.unwrap_or(1)));
            }
        }
    }
}

/// "per vote", as against "per Rule 7" or "per our deal".
fn is_rate(tail: &[Token]) -> bool {
    tail.after("per").is_some_and(|unit| {
        let is_numbered = unit.until(2).iter().any(|token| token.word.contains(|c: char| c.is_ascii_digit()));
        !is_numbered
            && !unit.opens("the|this|that|above|usual|request|agreement")
            && !unit.opens("$possessives")
            && !unit.until(4).has("'s")
    })
}

/// "tomorrow", "every week", "in 3 days": the words tell of a plan or a habit.
pub fn is_not_now(run: &[Token]) -> bool {
    Lexicon::plain().find("another-time", run).is_some()
}
