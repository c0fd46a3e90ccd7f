//! Wordings that the officer has taught. Each stands for a sentence that the game knows, or for talk.

use super::{number, terms};
use crate::mail::Body;
use crate::reading::clause::remark;
use crate::reading::engine::lexicon::{Lexicon, TAUGHT};
use crate::reading::engine::pattern::{Dialect, Op, Pattern};
use crate::reading::engine::primitives;
use crate::reading::engine::rules::{Compiled, Rule};
use crate::reading::model::{Grammar, Reading, Stance};
use crate::reading::model::{Lesson, Trace};
use crate::reading::text::span::Span;
use crate::reading::text::token::{Prepared, Token};
use std::collections::BTreeSet;

const LONGEST: usize = 60;

impl Lexicon {
    /// A later lesson outranks an earlier one.
    pub fn teach(&mut self, lesson: &Lesson) -> Result<(), String> {
        let (wording, mut slots) = (lesson.wording.trim().trim_end_matches(['.', '!']), Vec::new());
        let typed = with_slots(after_subject(wording).unwrap_or(wording), |slot| {
            slots.push(slot.to_owned());
            format!("<{slot}: any>")
        })?;
        let pattern = Pattern::compile(
            &if after_subject(wording).is_some() { typed } else { format!("^{typed}") },
            Dialect::Verb,
        )?;
        if typed_words(&pattern) == 0 {
            return Err("the wording needs a word of its own, besides its slots".into());
        }
        let meaning = match lesson.meaning.as_deref().map(|sentence| sentence.trim().trim_end_matches('.')) {
            None => String::new(),
            Some(sentence) => {
                let phrase =
                    after_subject(sentence).ok_or("the sentence that it means must start with \"I\"")?;
                let mut unused = slots.clone();
                let mut unknown = None;
                let template = with_slots(phrase, |slot| {
                    unused.retain(|own| own != slot);
                    unknown = unknown
                        .take()
                        .or_else(|| (!slots.iter().any(|own| own == slot)).then(|| slot.to_owned()));
                    format!("<{slot}>")
                })?;
                if let Some(slot) = unknown {
                    return Err(format!("the sentence has <{slot}>, which the wording lacks"));
                }
                if let Some(slot) = unused.first() {
                    return Err(format!("the sentence has no <{slot}>, so those words would be dropped"));
                }
                template
            }
        };
        let fillers = pattern.slots.iter().map(|slot| primitives::filler(&slot.type_name)).collect();
        let rule = Rule { name: format!("{TAUGHT}.{}", lesson.number), ..Rule::default() };
        self.meanings.insert(rule.name.clone(), Prepared::new(&meaning).into_owned());
        self.taught.insert(rule.into(), Compiled { pattern, fillers, forgives: true });
        Ok(())
    }
}

fn typed_words(pattern: &Pattern) -> usize {
    pattern.steps.iter().filter(|step| matches!(step, Op::Word(_))).count()
}

fn after_subject(sentence: &str) -> Option<&str> {
    sentence.strip_prefix("I ").or(sentence.strip_prefix("i "))
}

/// A text with each `<slot>` rewritten.
fn with_slots(text: &str, mut rewrite: impl FnMut(&str) -> String) -> Result<String, String> {
    let mut pieces = text.split('<');
    let mut rewritten = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let is_name = |slot: &str| !slot.is_empty() && slot.chars().all(|c| c.is_ascii_alphanumeric());
        let (slot, rest) = piece
            .split_once('>')
            .filter(|(slot, _)| is_name(slot))
            .ok_or("a slot is one word in angle brackets, as <whom> is")?;
        rewritten.extend([&rewrite(slot), rest]);
    }
    Ok(rewritten)
}

/// What a phrase was taught to mean, with any count, condition or remark after it. Talk means no words.
/// A `bare` one is a sentence with no "I".
pub fn meaning<'a>(
    words: &[Token<'a>],
    bare: bool,
    lexicon: &'a Lexicon,
    trace: &mut Trace,
) -> Option<Vec<Token<'a>>> {
    lexicon.taught.candidates(words).next()?;
    let own = remark::core(words.until(LONGEST)).len();
    let ends = |at: &usize| {
        let rest = words.onward(*at).past(",");
        *at == own
            || *at == words.len()
            || rest.opens("$conditional|$temporal|$for-another")
            || number::times(rest).is_some()
            || terms::leading(rest).is_some()
            || number::multiplier(rest).is_some_and(|(_, length)| length == rest.len())
            || lexicon.nomic(rest).is_some_and(|(before, _)| before.is_empty())
    };
    let (end, found) = (1..=words.len().min(LONGEST))
        .filter(ends)
        .find_map(|end| Some((end, lexicon.lesson_for(words.until(end), bare)?)))?;
    trace.fired(&found.rules);
    let template = lexicon.meanings.get(*found.rules.first()?)?.tokens();
    let (mut meant, mut rest) = (Vec::new(), template.as_slice());
    while let Some(token) = rest.first() {
        let is_slot = token.word == "<" && rest.word(2) == ">";
        meant.extend(if is_slot { found.span(rest.get(1)?.text, words) } else { rest.until(1) });
        rest = rest.onward(if is_slot { 3 } else { 1 });
    }
    Some(if meant.is_empty() { meant } else { [&meant, words.onward(end)].concat() })
}

/// Tries words in a lesson's slots until its sentence is sure. The wording must then mean the same.
pub fn check(lesson: &Lesson, after: &Lexicon, before: &dyn Grammar) -> Result<(), String> {
    const MOST_TRIALS: usize = 3000;
    Lexicon::default().teach(lesson)?;
    let Some(meaning) = &lesson.meaning else { return Ok(()) };
    let mut slots = Vec::new();
    with_slots(meaning, |slot| {
        slots.push(slot.to_owned());
        String::new()
    })?;
    let verb = meaning.split_whitespace().nth(1).unwrap_or_default().to_lowercase();
    let values = after.vocabulary(&verb).into_iter().filter(|word| after.is_value(&word.to_lowercase()));
    let fillers: Vec<&str> = ["Bo", "2 Coins", "2", "FOR", "\"Tea.\""]
        .into_iter()
        .chain(values.collect::<BTreeSet<_>>())
        .collect();
    let mut fault = None;
    for trial in 0..fillers.len().saturating_pow(slots.len() as u32).min(MOST_TRIALS) {
        let filler = |slot: &str| {
            let place = slots.iter().position(|own| own == slot).unwrap_or(0);
            fillers
                .get(trial / fillers.len().saturating_pow(place as u32) % fillers.len())
                .copied()
                .unwrap_or_default()
                .to_owned()
        };
        let read = |grammar: &dyn Grammar, text| grammar.acts(&Body::from_text(&with_slots(text, filler)?));
        let meant = read(before, meaning)?;
        let is_unknown = |act: &Reading| act.parses.is_empty() && act.stance == Stance::Announce;
        let doubt = meant
            .iter()
            .find_map(|act| act.held_because().or(is_unknown(act).then_some("no contract knows this act")));
        if let Some(doubt) = doubt.or(meant.is_empty().then_some("it holds no act")) {
            fault.get_or_insert_with(|| format!("\"{meaning}\" would be held too: {doubt}"));
            continue;
        }
        let gist = |acts: Vec<Reading>| {
            acts.into_iter()
                .map(|act| (act.doubt, act.parses, act.stance, act.times, act.condition))
                .collect::<Vec<_>>()
        };
        if gist(read(after, &lesson.wording)?) == gist(meant) {
            return Ok(());
        }
        fault =
            Some("that wording cannot stand for that sentence; give each one verb, and one sentence".into());
    }
    Err(fault.unwrap_or_default())
}
