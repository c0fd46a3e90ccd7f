//! Reads the officer's reply as a person types it. It knows nothing of the game, so it only finds what is wished.

mod arguments;
mod layout;
#[cfg(test)]
mod tests;
mod vocabulary;

use super::Teaching;
use crate::words::time::{self, Time};
use anyhow::{Context, Result, ensure};
use layout::{Word, words};
use vocabulary::{
    CLOSINGS, EVERY, EXCEPT, HARMLESS, LEAD_INS, NEGATIONS, ORDINALS, POINTERS, RESERVATIONS, Verb, has, is,
    opening,
};

pub use arguments::{Amount, settings};

const LONGEST_REPLY: usize = 20_000;
/// Each costs a reading by the game's grammar.
const MOST_GUESSES: usize = 20;

/// Which acts a wish is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Which {
    #[default]
    Unsaid,
    Named(Vec<String>),
    /// Those that nothing else in the reply is about, but for these.
    All(Vec<String>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    Yes(Which),
    /// A "yes" that may be only an acknowledgement.
    Okay,
    No,
    Accept(Which),
    Dismiss(Which),
    Void(Which),
    Admit(Which),
    Restate {
        act: Option<String>,
        text: String,
        always: bool,
    },
    /// An act's words with no command before them.
    Sentence(String),
    Add {
        message: Option<String>,
        text: String,
    },
    Move {
        message: Option<String>,
        to: Option<Time>,
    },
    Undo(Which),
    /// With nothing, the wordings that were offered.
    Teach(Option<Teaching>),
    Grant(Amount),
    Revoke(Amount),
    /// A holder, a switch and a value, which only the game can tell apart.
    Set(String),
    Revise(Which),
    Deny(Which),
    Held,
    Help,
}

#[derive(Debug, Default, PartialEq)]
pub struct Reply {
    pub wishes: Vec<Wish>,
    pub why: Option<String>,
    /// What is no command.
    pub remarks: Vec<String>,
    /// The words that make it unsafe to obey without asking.
    pub reservation: Option<String>,
}

/// What the reply is read against.
pub struct Scene<'a> {
    /// Those of the mail that it answers, in order.
    pub acts: &'a [String],
    /// The words of the writer's name and of the actors', in lower case.
    pub names: &'a [String],
    pub is_act: &'a dyn Fn(&str) -> bool,
}

struct Reader<'a> {
    scene: &'a Scene<'a>,
    reply: Reply,
    guesses: usize,
}

impl Reply {
    pub fn read(text: &str, scene: &Scene) -> Result<Self> {
        ensure!(
            text.len() <= LONGEST_REPLY,
            "it is over {} kB long, without its quotations",
            LONGEST_REPLY / 1000
        );
        let mut reader = Reader { scene, reply: Self::default(), guesses: 0 };
        for statement in layout::statements(text, scene.names) {
            let mut rest = statement.as_str();
            let begun = reader.reply.wishes.len();
            while !rest.is_empty() {
                rest = reader.clause(rest)?;
            }
            // "OK, dismiss it" and "No, e meant this" have one wish.
            let said = reader.reply.wishes.split_off(begun);
            let is_opener = |wish: &Wish| matches!(wish, Wish::Yes(Which::Unsaid) | Wish::Okay | Wish::No);
            let openers = said.iter().position(|wish| !is_opener(wish)).unwrap_or(0);
            let is_addition = matches!(
                said.get(openers),
                Some(Wish::Grant(_) | Wish::Revoke(_) | Wish::Set(_) | Wish::Held)
            );
            let is_kept =
                |(at, wish): &(usize, Wish)| *at >= openers || is_addition && matches!(wish, Wish::Yes(_));
            reader.reply.wishes.extend(said.into_iter().enumerate().filter(is_kept).map(|(_, wish)| wish));
        }
        reader.reply.wishes.dedup();
        if reader.reply.wishes.iter().any(|wish| matches!(wish, Wish::Yes(_))) {
            reader.reply.wishes.retain(|wish| *wish != Wish::Okay);
        }
        Ok(reader.reply.weighed())
    }

    /// "Dismiss, e didn't mean it" is no change of mind, but "Yes. No." is.
    fn weighed(mut self) -> Self {
        let takes_away = self
            .wishes
            .iter()
            .all(|wish| matches!(wish, Wish::Dismiss(_) | Wish::Void(_) | Wish::Undo(_) | Wish::No));
        let is_reserved = |remark: &&String| {
            let words = words(remark);
            let names_command = (0..words.len()).any(|at| {
                let verb = vocabulary::verb_in(words.get(at..).unwrap_or_default());
                matches!(verb, Some((Verb::Dismiss | Verb::Void | Verb::Undo, _)))
            });
            has(&words, RESERVATIONS)
                || words.iter().any(Word::is_act)
                || has(&words, NEGATIONS)
                    && (!takes_away
                        || names_command
                        || words.last().is_some_and(|last| is(&last.plain, NEGATIONS)))
        };
        let is_torn = self.wishes.iter().skip(1).any(|wish| *wish == Wish::No)
            || matches!(self.wishes.as_slice(), [Wish::No, Wish::Yes(_) | Wish::Okay, ..]);
        let reservation = self.remarks.iter().find(is_reserved).cloned().or(is_torn.then(|| "no".into()));
        self.reservation = self.reservation.or(reservation);
        self
    }

    /// A remark that says more than "yes" to `suggested` would.
    pub fn beyond(&self, suggested: &str) -> Option<&String> {
        self.remarks.iter().find(|remark| !adds_nothing(remark, suggested))
    }
}

/// Whether a text has only idle words, and those of `known`.
pub fn adds_nothing(text: &str, known: &str) -> bool {
    let known = words(known);
    words(text).iter().all(|word| {
        [HARMLESS, LEAD_INS, CLOSINGS].iter().any(|list| is(&word.plain, list))
            || !word.plain.contains(char::is_alphanumeric)
            || known.iter().any(|own| own.plain == word.plain)
    })
}

impl Reader<'_> {
    /// Reads one command or remark, and gives the text after it.
    fn clause<'t>(&mut self, text: &'t str) -> Result<&'t str> {
        let all = words(text);
        let (mut rest, mut named) = (all.as_slice(), Vec::new());
        while let Some(first) = rest.first() {
            let verb = vocabulary::verb_in(rest);
            let lead_in = opening(rest, LEAD_INS).filter(|length| verb.is_none_or(|(_, own)| own < *length));
            let is_sentence = match verb {
                None => first.plain == "i" || lead_in.is_none() && !first.is_act(),
                Some((verb, length)) => {
                    matches!(verb, Verb::Move | Verb::Add)
                        && rest.get(length).is_some_and(|next| !next.is_id() && next.plain != "i")
                }
            };
            if is_sentence && let Some(after) = self.sentence(first.onward, named.first()) {
                return Ok(after);
            }
            let skipped = match (lead_in, verb) {
                (Some(length), _) => length,
                (None, Some((verb, length))) if !is_sentence => {
                    return self.command(verb, rest, length, named);
                }
                _ if first.is_act() => {
                    named.push(first.written.to_owned());
                    1
                }
                _ if let Some(act) = self.counted(first) => {
                    named.push(act.clone());
                    1 + usize::from(rest.get(1).is_some_and(|next| next.plain == "one"))
                }
                _ if first.plain == "but"
                    && vocabulary::verb_in(rest.get(1..).unwrap_or_default()).is_some() =>
                {
                    self.reply.reservation.get_or_insert(first.onward.into());
                    1
                }
                _ if first.plain == "the" && rest.get(1).is_some_and(|next| self.counted(next).is_some()) => {
                    1
                }
                _ if self.scene.names.contains(&first.plain) => 1,
                _ if rest.len() < all.len() && is(&first.plain, "is|was|are") => 1,
                _ => break,
            };
            rest = rest.get(skipped..).unwrap_or_default();
        }
        let after = rest.iter().find(|word| word.ends_clause).map_or("", |last| last.after);
        let remark = text.strip_suffix(after).unwrap_or(text).trim();
        if !rest.is_empty() || !named.is_empty() {
            self.reply.remarks.push(remark.into());
        }
        self.note_question(remark);
        Ok(after)
    }

    fn note_question(&mut self, said: &str) {
        if said.contains('?') {
            self.reply.reservation.get_or_insert(said.trim().into());
        }
    }

    fn sentence<'t>(&mut self, text: &'t str, act: Option<&String>) -> Option<&'t str> {
        self.guesses += 1;
        let (text, after) = arguments::sentence(text);
        let first = text.split_inclusive(". ").next().unwrap_or_default();
        (self.guesses <= MOST_GUESSES && (self.scene.is_act)(first)).then(|| {
            self.reply.wishes.push(match act {
                Some(act) => Wish::Restate { act: Some(act.clone()), text, always: false },
                None => Wish::Sentence(text),
            });
            after
        })
    }

    /// `said` starts with the verb's `length` words, and `named` came before them.
    fn command<'t>(
        &mut self,
        verb: Verb,
        said: &[Word<'t>],
        length: usize,
        named: Vec<String>,
    ) -> Result<&'t str> {
        let (own, rest) = said.split_at_checked(length).context("a command is cut short")?;
        let (first, last) = own.first().zip(own.last()).context("a command is cut short")?;
        let id = rest.first().filter(|id| if verb == Verb::Restate { id.is_act() } else { id.is_id() });
        let (subject, text) =
            (id.map(|id| id.written.into()).or(named.first().cloned()), id.unwrap_or(last).after);
        let (wish, after) = match verb {
            Verb::Why
                if first.plain == "why" && last.after.trim_end().ends_with('?')
                    || rest.is_empty() && verb == Verb::Why =>
            {
                self.reply.remarks.push(first.onward.into());
                self.note_question(first.onward);
                return Ok("");
            }
            Verb::Why => {
                self.reply.why = Some(arguments::unquoted(last.after).into());
                return Ok("");
            }
            Verb::Restate => {
                let (text, after) = arguments::sentence(arguments::past_joint(text));
                let always = text.strip_suffix("--always").map(|text| arguments::unquoted(text).to_owned());
                let rest = after.trim_start().strip_prefix("--always");
                let is_always = always.is_some() || rest.is_some();
                (
                    Wish::Restate { act: subject, text: always.unwrap_or(text), always: is_always },
                    rest.unwrap_or(after),
                )
            }
            Verb::Add => {
                let (text, after) = arguments::sentence(text);
                (Wish::Add { message: subject, text }, after)
            }
            Verb::Move => {
                let (text, after) = arguments::sentence(arguments::past_joint(text));
                let to = (!text.is_empty()).then(|| time::parse(text.trim_end_matches('.'))).transpose();
                (Wish::Move { message: subject, to: to.map_err(anyhow::Error::msg)? }, after)
            }
            Verb::Teach if last.after.contains('"') => {
                (Wish::Teach(Some(arguments::teaching(last.after)?)), "")
            }
            Verb::Grant | Verb::Revoke | Verb::Set => {
                let (text, after) = arguments::entry(last.after);
                self.note_question(text);
                let wish = match verb {
                    Verb::Grant => Wish::Grant(Amount::read(text, "grant")?),
                    Verb::Revoke => Wish::Revoke(Amount::read(text, "revoke")?),
                    _ => Wish::Set(text.into()),
                };
                (wish, after)
            }
            _ => {
                let (which, taken) =
                    self.which(if last.ends_clause && id.is_none() { &[] } else { rest }, named);
                let (end, next) = (
                    taken.checked_sub(1).and_then(|at| rest.get(at)).unwrap_or(last),
                    rest.get(taken..).unwrap_or_default(),
                );
                self.note_question(first.onward.strip_suffix(end.after).unwrap_or_default());
                // "Accept my apologies" and "ignore my last mail" are no rulings.
                let is_whole = end.ends_clause
                    || vocabulary::verb_in(next).is_some_and(|(next, _)| next != Verb::Okay)
                    || next.first().is_none_or(Word::is_act);
                let tail = next.iter().find(|word| word.ends_clause).map_or("", |word| word.after);
                let attached = words(end.after.strip_suffix(tail).unwrap_or_default());
                let is_polite = attached.iter().all(|word| {
                    is(&word.plain, LEAD_INS) || is(&word.plain, CLOSINGS) || is(&word.plain, "me|you|think")
                });
                if !is_whole && (!is_polite || end.plain == "the") && !matches!(verb, Verb::Yes | Verb::Okay)
                {
                    self.reply
                        .reservation
                        .get_or_insert(first.onward.strip_suffix(tail).unwrap_or_default().trim().into());
                }
                let wish = match verb {
                    Verb::Okay if which == Which::Unsaid => Wish::Okay,
                    Verb::Yes | Verb::Okay => Wish::Yes(which),
                    Verb::Accept => Wish::Accept(which),
                    Verb::Dismiss => Wish::Dismiss(which),
                    Verb::Void => Wish::Void(which),
                    Verb::Admit => Wish::Admit(which),
                    Verb::Undo => Wish::Undo(which),
                    Verb::Revise => Wish::Revise(which),
                    Verb::Deny => Wish::Deny(which),
                    Verb::Teach => Wish::Teach(None),
                    Verb::Held => Wish::Held,
                    Verb::Help => Wish::Help,
                    _ if matches!(which, Which::Named(_)) => {
                        self.reply.reservation.get_or_insert("no".into());
                        Wish::Dismiss(which)
                    }
                    _ => Wish::No,
                };
                (wish, end.after)
            }
        };
        self.reply.wishes.push(wish);
        Ok(after)
    }

    /// The act that "first" or "last" is.
    fn counted(&self, word: &Word) -> Option<&String> {
        let place = ORDINALS.iter().position(|ordinal| *ordinal == word.plain);
        place.map_or(self.scene.acts.last().filter(|_| word.plain == "last"), |place| {
            self.scene.acts.get(place)
        })
    }

    /// The acts that some words point to, and how many of the words that takes.
    fn which(&self, words: &[Word], mut ids: Vec<String>) -> (Which, usize) {
        let (mut taken, mut is_all, mut is_excepting) = (0, false, false);
        // In "7.1 yes, 7.2 dismiss" each id comes before its command.
        let is_named = !ids.is_empty();
        while let Some(rest @ [word, ..]) = words.get(taken..) {
            // In "dismiss 7.1, 7.2 is fine" the second id begins a clause.
            let next = rest.get(1..).filter(|_| !word.ends_clause).unwrap_or_default();
            let is_subject = opening(next, "is|was|i").is_some()
                || vocabulary::verb_in(next).is_some_and(|(verb, length)| {
                    verb != Verb::Why && !next.get(length).is_some_and(Word::is_act)
                });
            if word.is_act() && !ids.is_empty() && is_subject {
                break;
            }
            let goes_on = rest.get(1).is_some_and(|next| next.is_id() || next.plain == "and");
            if let Some(length) = opening(rest, EXCEPT).filter(|_| is_all) {
                (is_excepting, taken) = (true, taken + length);
                continue;
            } else if word.is_id() && !is_named {
                ids.push(word.written.into());
            } else if let Some(act) = self.counted(word) {
                ids.push(act.clone());
            } else if is(&word.plain, EVERY) {
                is_all = true;
            } else if !is(&word.plain, POINTERS) {
                break;
            }
            taken += 1;
            if word.ends_clause
                && !(goes_on && word.onward.strip_suffix(word.after).is_some_and(|own| own.contains(',')))
            {
                break;
            }
        }
        let which = match ids.is_empty() {
            _ if is_all && is_excepting != ids.is_empty() => Which::All(ids),
            // "All but Bo's" is left to the remark to put in doubt.
            true => Which::Unsaid,
            false => Which::Named(ids),
        };
        (which, taken)
    }
}
