//! Chooses, among the ways to take a sentence, the one verb that it means.

use super::rulebook::Verbs;
use super::slots::Speaker;
use super::{Game, Owned, Rulebook};
use crate::contract::{Attempt, Forum, Payment, Stop, Verb, broken, held, refused};
use crate::reading::model::{Form, Parse, Reading, SlotType};
use crate::words::names::{a, listed};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::cmp::Reverse;
use std::rc::Rc;

/// The values of a verb's slots.
pub(super) type Said = Map<String, Value>;

/// A verb with its slots filled.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Deed {
    pub verb: String,
    pub said: Said,
    /// It came by the form "@flip".
    pub flips: bool,
}

/// The more particular wording wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Form,
    NarrowedForm,
    /// A pattern with a free run of words in it.
    LoosePattern,
    /// One with a name that need stand for nothing.
    BroadPattern,
    Pattern,
}

struct Candidate {
    rank: Rank,
    verb: Option<Rc<Owned<Verb>>>,
    deed: Attempt<Deed>,
}

impl Deed {
    /// Whether both do the same thing, wherever each was announced and however it is paid for.
    pub fn is_same_as(&self, other: &Self) -> bool {
        let is_essential = |slot: &str| match slot {
            "nomic" | "payment" | "former" => false,
            // "Flip the Wizard to Ada" names a switch and its holder, which "make Ada Wizard" leaves unsaid.
            "holder" | "switch" => {
                self.said.contains_key(slot) && other.said.contains_key(slot) || self.flips == other.flips
            }
            _ => true,
        };
        let essence = |deed: &Self| -> Vec<(String, String)> {
            let slots = deed.said.iter().filter(|(slot, _)| is_essential(slot));
            let plain =
                |value: &Value| value.as_str().map_or_else(|| value.to_string(), crate::words::names::fold);
            slots.map(|(slot, value)| (slot.clone(), plain(value))).collect()
        };
        self.verb == other.verb && essence(self) == essence(other)
    }
}

impl Rulebook {
    /// Whether a sentence in private mail may be meant for a verb that is heard there.
    pub fn hears_in_private(&self, reading: &Reading) -> bool {
        let is_private = |verb: &Rc<Owned<Verb>>| verb.forum != Forum::Public;
        let by_parse = |parse: &Parse| self.actions.meant_by(parse).any(is_private);
        let is_unclear =
            reading.parses.is_empty() && reading.stance == crate::reading::model::Stance::Announce;
        reading.parses.iter().any(by_parse) || is_unclear && self.actions.by_id.values().any(is_private)
    }
}

impl Verbs {
    /// Whether a parse differs from another only by taking a pattern's optional words into a slot of free words.
    fn swallows(&self, parse: &Parse, other: &Parse) -> bool {
        let covers = |(slot, words): (&String, &String)| {
            let is_free = matches!(self.slot_type(&parse.verb, slot), Some(SlotType::Name | SlotType::Words));
            other.slots.get(slot).is_some_and(|fewer| words == fewer || is_free && words.contains(fewer))
        };
        parse.verb == other.verb
            && parse.slots != other.slots
            && parse.slots.len() == other.slots.len()
            && parse.slots.iter().all(covers)
    }
}

impl Game {
    pub(super) fn bind(&self, verbs: &Verbs, parses: &[Parse], speaker: &Speaker) -> Attempt<Deed> {
        let mut candidates = Vec::new();
        for parse in parses.iter().filter(|parse| !parses.iter().any(|other| verbs.swallows(parse, other))) {
            let speaker = Speaker {
                nomic: parse.nomic.clone().unwrap_or_else(|| speaker.nomic.clone()),
                ..speaker.clone()
            };
            self.gather(verbs, parse, &speaker, &mut candidates)?;
        }
        let mut ordered = Vec::new();
        for candidate in candidates {
            let barred = match candidate.verb.as_ref().map(|verb| self.check_doer(verb, &speaker.actor)) {
                Some(Err(Stop::Refused(reason))) => Some(reason),
                Some(Err(stop)) => return Err(stop),
                _ => None,
            };
            let is_sure = !matches!(candidate.deed, Err(Stop::Held(_)));
            ordered.push((
                (candidate.deed.is_ok(), barred.is_none() && candidate.deed.is_ok(), is_sure, candidate.rank),
                barred,
                candidate,
            ));
        }
        ordered.sort_by_key(|(merit, ..)| Reverse(*merit));
        let mut ordered = ordered.into_iter();
        let Some((merit, barred, best)) = ordered.next() else {
            return Err(held!("no contract knows this act"));
        };
        best.verb.iter().for_each(|verb| self.cite(verb));
        let is_barred = barred.is_some();
        let deed = best.deed.map_err(|stop| barred.filter(|_| merit.2).map_or(stop, Stop::Refused))?;
        let mut rivals =
            ordered.filter(|(other, ..)| *other == merit).filter_map(|(.., rival)| rival.deed.ok());
        match rivals.find(|rival| *rival != deed) {
            Some(rival) if !is_barred => Err(Stop::held(ambiguity(&deed, &rival))),
            _ => Ok(deed),
        }
    }

    fn gather(
        &self,
        verbs: &Verbs,
        parse: &Parse,
        speaker: &Speaker,
        candidates: &mut Vec<Candidate>,
    ) -> Attempt<()> {
        let mut offer = |rank, verb: Option<&Rc<Owned<Verb>>>, said: Attempt<Said>| {
            let deed = said.and_then(|said| {
                verb.map_or(Err(broken!("no verb")), |verb| self.complete(verb, parse, speaker, said))
            });
            match deed {
                Err(stop @ (Stop::Fault(_) | Stop::Broken { .. })) => return Err(stop),
                deed => candidates.push(Candidate { rank, verb: verb.cloned(), deed }),
            }
            Ok(())
        };
        if let Some(verb) = verbs.by_id.get(&parse.verb) {
            let typed = parse
                .slots
                .iter()
                .filter_map(|(slot, text)| Some((slot, verbs.slot_type(&parse.verb, slot)?, text)));
            let said = typed.map(|(slot, slot_type, text)| {
                Ok((slot.clone(), self.slot_value(speaker, slot_type, text)?))
            });
            let has = |slot_type| {
                parse.slots.keys().any(|slot| verbs.slot_type(&parse.verb, slot) == Some(slot_type))
            };
            let rank = if has(&SlotType::Words) {
                Rank::LoosePattern
            } else if has(&SlotType::Name) {
                Rank::BroadPattern
            } else {
                Rank::Pattern
            };
            return offer(rank, Some(verb), said.collect());
        }
        let (Some(form), sayers @ [_, ..]) = (parse.form(), verbs.sayers(parse)) else { return Ok(()) };
        let said = match self.bind_form(speaker, form, parse) {
            Ok(said) => said,
            Err(stop) => return offer(Rank::Form, None, Err(stop)),
        };
        for (verb, narrowing) in sayers {
            if self.fits_narrowing(form, narrowing, &said)? {
                offer(
                    if narrowing.is_empty() { Rank::Form } else { Rank::NarrowedForm },
                    Some(verb),
                    Ok(said.clone()),
                )?;
            }
        }
        Ok(())
    }

    fn complete(
        &self,
        verb: &Owned<Verb>,
        parse: &Parse,
        speaker: &Speaker,
        mut said: Said,
    ) -> Attempt<Deed> {
        match (parse.slots.get("payment"), verb.payment) {
            _ if said.contains_key("payment") => {}
            (Some(payment), Some(_)) => match self.foreign_payment(speaker, verb, payment)? {
                Some(lots) => drop(said.insert("foreign".into(), lots)),
                None => drop(said.insert("payment".into(), json!(self.lots_called(speaker, payment)?))),
            },
            (Some(_), None) => return Err(held!("that act takes no payment")),
            (None, Some(Payment::Required)) => {
                return Err(refused!("that act has a price; write \"I spend ... to ...\""));
            }
            (None, _) => {}
        }
        said.insert("nomic".into(), speaker.nomic.clone().into());
        Ok(Deed { verb: verb.id(), said, flips: parse.form() == Some(Form::Flip) })
    }

    /// Refuses an actor, or a forum, that the verb is not for.
    pub(super) fn check_doer(&self, verb: &Owned<Verb>, actor: &str) -> Attempt<()> {
        let is_action = self
            .rulebook()?
            .actions
            .by_id
            .get(&verb.id())
            .is_some_and(|action| action.place.index == verb.place.index);
        match (verb.forum, self.post().filter(|_| is_action).map(|post| post.private)) {
            (Forum::Public, Some(true)) => {
                return Err(refused!("that works only on a public forum"));
            }
            (Forum::Private, Some(false)) => {
                return Err(refused!("that works only by private mail to the daemon"));
            }
            _ => {}
        }
        // Otherwise its patterns could take over any sentence of any player's.
        let title = &verb.by.title;
        if !verb.by.status.authority && !self.is(actor, &format!("{}{title}", super::holders::PARTY_TO))? {
            return Err(refused!("only a party to {title} can do that, and {actor} is not one"));
        }
        match &verb.doer {
            Some(class) if !self.is(actor, class)? => Err(refused!(
                "only {} can do that, and {actor} is not one",
                a(self.rulebook()?.class_noun(class))
            )),
            _ => Ok(()),
        }
    }

    /// Makes the running step come under a verb's contract and clause.
    pub(super) fn cite(&self, verb: &Owned<Verb>) {
        let mut scene = self.scene.borrow_mut();
        (scene.contract, scene.clause) = (Some(verb.by.id.clone()), verb.clause.clone());
    }
}

fn ambiguity(one: &Deed, other: &Deed) -> String {
    let gist = |deed: &Deed| {
        let differing = deed.said.iter().filter(|(slot, _)| one.said.get(*slot) != other.said.get(*slot));
        let values: Vec<&str> = differing.filter_map(|(_, value)| value.as_str()).collect();
        if values.is_empty() || one.verb != other.verb { deed.verb.clone() } else { listed(&values, "and") }
    };
    format!("it can be read in two ways ({}, or {})", gist(one), gist(other))
}
