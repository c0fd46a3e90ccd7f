//! Finds the acts in a message's text. Pure: no clock, no state of the game.
//!
//! `text` makes tokens, which `message` walks sentence by sentence, passing over each document.
//! `clause` finds every "I" and its verbs, and takes off conditions and methods. What is left goes to
//! the grammar of its topic in `english`, or to the `engine`, which tries the shared forms and the
//! game's patterns. The result is a `model::Reading`. `adopted` does the same for the clauses of a proposal,
//! and `provisions` for the sentences of a rule.

mod adopted;
mod clause;
mod engine;
mod english;
mod grammar;
mod message;
pub mod model;
mod provisions;
mod summary;
#[cfg(test)]
mod tests;
mod text;

pub use adopted::instructions;
pub use engine::lexicon::Lexicon;
pub use engine::pattern::{example_of, slots_of};

pub use engine::suggestion::plainly;
pub use model::*;

pub use summary::{explained, summary};

use crate::mail::Body;
use clause::{doubt, passage, scene};
use std::sync::Arc;
use text::brackets;

const MOST_BYTES: usize = 1 << 20;
const MOST_ACTS: usize = 2000;
/// Several acts can each carry one text, or one quotation.
const MOST_READ_BYTES: usize = 8 << 20;
/// The game refuses a larger "N times" as one act.
const MOST_TIMES: u64 = 1000;
const MOST_OFFERS: usize = 50;
const DEEPEST_BRACES: usize = 64;

/// Compiles the shared grammar now, and not at the first message.
pub fn warm_up() {
    _ = read(&Body::from_text("Hello."), Lexicon::plain());
}

/// The acts in a message, in the order written, or the limit that the message is past. See `unrolled` for repeats.
pub fn read(body: &Body, lexicon: &Lexicon) -> Result<Vec<Reading>, String> {
    let mut acts = scan(body, lexicon)?;
    acts.iter_mut()
        .filter(|act| lexicon.is_empty() && act.stance == Stance::Announce)
        .for_each(doubt::check_names);
    let alike = acts.chunk_by_mut(|one, next| one.text == next.text && one.suggestion == next.suggestion);
    alike.take(MOST_OFFERS).for_each(|acts| engine::suggestion::offer(acts, lexicon));
    acts.iter_mut().for_each(|act| lexicon.type_slots(act));
    Ok(acts)
}

fn scan(body: &Body, lexicon: &Lexicon) -> Result<Vec<Reading>, String> {
    let (text, passages) = passage::divide(body);
    check_size(&text)?;
    let mut acts = message::scan(&text, scene::Scene::new(lexicon, &passages))?;
    let times = |act: &Reading| act.times.filter(|times| (1..=MOST_TIMES).contains(times)).unwrap_or(1);
    let counts = acts.iter().map(|act| act.rounds().saturating_mul(times(act)));
    check_acts(counts.fold(0, u64::saturating_add).try_into().unwrap_or(usize::MAX), 0)?;
    passage::restore(&mut acts, &passages)?;
    Ok(acts)
}

/// The reader that a game is given.
pub struct English;

impl Reader for English {
    fn grammar(&self, vocabulary: &Vocabulary, shape_of: &dyn Fn(&SlotType) -> Shape) -> Arc<dyn Grammar> {
        let mut lexicon = Lexicon::new(vocabulary.nomics);
        lexicon.lacks_changes = !vocabulary.hears_changes;
        lexicon.notices = vocabulary.notices.iter().copied().map(String::from).collect();
        vocabulary.nouns.iter().for_each(|noun| lexicon.add_noun(noun));
        let mut faults = Vec::new();
        for (verb, pattern) in &vocabulary.patterns {
            faults.extend(lexicon.add(verb, pattern, &|type_name| shape_of(&type_name.into())).err());
        }
        faults.extend(vocabulary.rules.iter().filter_map(|file| lexicon.own.add(file).err()));
        faults.extend(vocabulary.lessons.iter().filter_map(|lesson| lexicon.teach(lesson).err()));
        faults.iter().for_each(|fault| tracing::warn!("in the game's grammar: {fault}"));
        Arc::new(lexicon)
    }

    fn check_rules(&self, file: &str) -> Result<(), String> {
        grammar::check(file)
    }

    fn slots(&self, pattern: &str) -> Result<Vec<(String, SlotType)>, String> {
        Ok(slots_of(pattern)?
            .into_iter()
            .map(|(slot, type_name)| (slot, type_name.as_str().into()))
            .collect())
    }

    fn glossary(&self, words: &str) -> Glossary {
        let mut typed = Glossary::default();
        typed.note(words, 0);
        typed
    }

    fn first_words(&self, pattern: &str) -> Vec<String> {
        engine::pattern::first_words(pattern)
    }

    fn provisions(&self, grammar: &str, text: &str) -> Result<(Vec<Provision>, usize), String> {
        provisions::read(grammar, text)
    }
}

impl Grammar for Lexicon {
    fn acts(&self, body: &Body) -> Result<Vec<Reading>, String> {
        read(body, self)
    }

    fn clauses(&self, text: &str) -> Result<Vec<Reading>, String> {
        instructions(text, self)
    }

    fn condition(&self, words: &str) -> Reading {
        let clause = format!("if {words}");
        let mut reading = Reading::default();
        let source = text::token::Prepared::new(&clause);
        reading.condition = Some(clause::condition::parse(&source.tokens(), &mut reading.trace));
        self.type_slots(&mut reading);
        reading
    }

    fn check_lesson(&self, lesson: &Lesson, before: &dyn Grammar) -> Result<(), String> {
        english::taught::check(lesson, self, before)
    }
}

fn check_size(text: &str) -> Result<(), String> {
    if text.len() > MOST_BYTES {
        Err("it has over 1 MB of its own text; send it in smaller parts".into())
    } else if brackets::brace_depth(text) > DEEPEST_BRACES {
        Err(format!("its braces nest over {DEEPEST_BRACES} deep; close each brace that it opens"))
    } else {
        Ok(())
    }
}

fn check_acts(count: usize, bytes: usize) -> Result<(), String> {
    if count > MOST_ACTS {
        Err("it has over 2,000 acts; send them in several messages".into())
    } else if bytes > MOST_READ_BYTES {
        Err("its acts repeat over 8 MB of text between them; send them in several messages".into())
    } else {
        Ok(())
    }
}
