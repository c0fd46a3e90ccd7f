//! Chooses, among the ways to take a sentence, the one verb that it means.

use super::{Binder, Speaker};
use crate::contract::{Attempt, Payment, Stop, Tag, Verb, broken, held, refused};
use crate::game::book::{HOLDER, Owned, Verbs};
use crate::game::model::{Deed, Said};
use crate::reading::model::{Assets, Form, Parse, Quantity, SlotType};
use crate::words::names::listed;
use serde_json::{Value, json};
use std::cmp::Reverse;
use std::rc::Rc;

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
    /// Its `applies` has claimed the sentence, and has said how well that fits if it gave a number.
    Chosen(i64),
}

struct Candidate {
    rank: Rank,
    verb: Option<Rc<Owned<Verb>>>,
    deed: Attempt<Deed>,
}

impl Binder<'_> {
    pub fn bind(&self, verbs: &Verbs, parses: &[Parse]) -> Attempt<Deed> {
        let mut candidates = Vec::new();
        for parse in parses.iter().filter(|parse| !parses.iter().any(|other| verbs.swallows(parse, other))) {
            let speaker = Speaker {
                nomic: parse.nomic.clone().unwrap_or_else(|| self.speaker.nomic.clone()),
                ..self.speaker.clone()
            };
            self.situation.binder(&speaker).gather(verbs, parse, &mut candidates)?;
        }
        self.drop_usurpers(&mut candidates)?;
        let mut ordered = Vec::new();
        for candidate in candidates {
            let check = |verb: &Rc<Owned<Verb>>| self.situation.check_doer(verb, &self.speaker.actor);
            let barred = match candidate.verb.as_ref().map(check) {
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
        best.verb.iter().for_each(|verb| self.situation.cite(verb));
        let is_barred = barred.is_some();
        let deed = best.deed.map_err(|stop| barred.filter(|_| merit.2).map_or(stop, Stop::Refused))?;
        let mut rivals =
            ordered.filter(|(other, ..)| *other == merit).filter_map(|(.., rival)| rival.deed.ok());
        // An `applies` that gives a number has weighed the free words, and found these readings alike.
        let is_weighed = matches!(best.rank, Rank::Chosen(1..));
        let firm = |deed: &Deed| {
            let is_free = |slot: &str| verbs.slot_type(&deed.verb, slot) == Some(&SlotType::Words);
            let said = deed.said.iter().filter(|(slot, _)| !(is_weighed && is_free(slot)));
            Deed { said: said.map(|(slot, value)| (slot.clone(), value.clone())).collect(), ..deed.clone() }
        };
        match rivals.find(|rival| firm(rival) != firm(&deed)) {
            Some(rival) if !is_barred => Err(Stop::held(ambiguity(verbs, &deed, &rival))),
            _ => Ok(deed),
        }
    }

    /// A private contract's verb gives way to the rules', except that its parties may have agreed to other ways with assets and switches.
    fn drop_usurpers(&self, candidates: &mut Vec<Candidate>) -> Attempt<()> {
        let private = |candidate: &Candidate| {
            candidate.verb.as_ref().map(|verb| verb.by.clone()).filter(|by| self.ledger.confines(by))
        };
        if candidates.iter().all(|candidate| private(candidate).is_none())
            || candidates.iter().all(|candidate| private(candidate).is_some())
        {
            return Ok(());
        }
        let is_open = |verb: &Rc<Owned<Verb>>| self.situation.check_doer(verb, &self.speaker.actor).is_ok();
        let of_rules = candidates
            .iter()
            .filter(|candidate| private(candidate).is_none() && candidate.verb.as_ref().is_some_and(is_open));
        let deals = |deed: &Deed| {
            deed.flips
                || deed
                    .said
                    .values()
                    .filter_map(Value::as_array)
                    .flatten()
                    .any(|lot| lot.get("family").is_some())
        };
        let is_dealing = of_rules.filter_map(|candidate| candidate.deed.as_ref().ok()).all(deals);
        let mut kept = Vec::new();
        for candidate in candidates.drain(..) {
            let stays = match private(&candidate) {
                // Its narrowing is of its own things alone.
                Some(by) if candidate.rank != Rank::NarrowedForm => {
                    is_dealing && self.ledger.is(&self.speaker.actor, &by.parties())?
                }
                _ => true,
            };
            kept.extend(stays.then_some(candidate));
        }
        *candidates = kept;
        Ok(())
    }

    fn gather(&self, verbs: &Verbs, parse: &Parse, candidates: &mut Vec<Candidate>) -> Attempt<()> {
        let mut offer = |rank, verb: Option<&Rc<Owned<Verb>>>, said: Attempt<Said>| {
            let deed = said.and_then(|said| {
                verb.map_or(Err(broken!("no verb")), |verb| self.complete(verb, parse, said))
            });
            match deed {
                Err(stop @ (Stop::Fault(_) | Stop::Broken { .. })) => return Err(stop),
                Ok(deed) if let Some(verb) = verb.filter(|verb| verb.is_choosy()) => {
                    let args = [json!(self.speaker.actor), json!(deed.said)];
                    let applies = self.view.work_out(&verb.by, &verb.place, "applies", &args)?;
                    let (rank, verb) =
                        (Rank::Chosen(applies.as_i64().unwrap_or_default()), Some(verb.clone()));
                    let is_meant = !matches!(applies, Value::Null | Value::Bool(false));
                    candidates.extend(is_meant.then_some(Candidate { rank, verb, deed: Ok(deed) }));
                }
                deed => candidates.push(Candidate { rank, verb: verb.cloned(), deed }),
            }
            Ok(())
        };
        if let Some(verb) = verbs.by_id.get(&parse.verb) {
            let typed = parse
                .slots
                .iter()
                // A sale's payment may be foreign, even where its pattern spells that out.
                .filter(|(slot, _)| !(verb.is_sale() && *slot == "payment"))
                .filter_map(|(slot, text)| Some((slot, verbs.slot_type(&parse.verb, slot)?, text)));
            let mut said: Vec<Attempt<_>> = typed
                .map(|(slot, slot_type, text)| Ok((slot.clone(), self.slot_value(slot_type, text)?)))
                .collect();
            // While one slot is not understood, the words may be divided wrongly, so no other can refuse them.
            if self.ledger.is_guarded.get() {
                said.sort_by_key(|slot| matches!(slot, Err(Stop::Refused(_))));
            }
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
            return offer(rank, Some(verb), said.into_iter().collect());
        }
        let (Some(form), sayers @ [_, ..]) = (parse.form(), verbs.sayers(parse)) else { return Ok(()) };
        let said = match self.bind_form(form, parse) {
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

    fn complete(&self, verb: &Owned<Verb>, parse: &Parse, mut said: Said) -> Attempt<Deed> {
        match (parse.slots.get("payment"), verb.payment) {
            _ if said.contains_key("payment") => {}
            (Some(payment), Some(_)) => said.extend(self.payment(verb, payment)?),
            (Some(_), None) => return Err(held!("that act takes no payment")),
            (None, Some(Payment::Required)) => {
                return Err(refused!("that act has a price; write \"I spend ... to ...\""));
            }
            (None, _) => {}
        }
        said.insert("nomic".into(), self.speaker.nomic.clone().into());
        Ok(Deed { verb: verb.id(), said, flips: parse.form() == Some(Form::Flip) })
    }

    pub fn bind_action(&self, parses: &[Parse]) -> Attempt<Deed> {
        let deed = self.bind(&self.ledger.rulebook()?.actions, parses)?;
        let spoken_of =
            ["group", "contract", "holder"].iter().find_map(|slot| deed.said.get(*slot)?.as_str());
        spoken_of.map_or(Ok(()), |holder| self.situation.set_topic(holder))?;
        Ok(deed)
    }

    /// The refusal of a plain flip that no verb claims, unless it may resolve an intent that no contract knows.
    pub fn unflippable(&self, parses: &[Parse]) -> Attempt<Option<Stop>> {
        let [parse] = parses else { return Ok(None) };
        if parse.form() != Some(Form::Flip)
            || parse.slots.contains_key("payment")
            || self.docket.has_unknown_intent()?
        {
            return Ok(None);
        }
        let Ok(said) = self.bind_form(Form::Flip, parse) else { return Ok(None) };
        let switch = said.get("switch").and_then(Value::as_str).unwrap_or_default();
        Ok(Some(refused!("no rule or contract lets a player flip {switch} by announcement")))
    }

    /// A payment's lots, as `payment`. If the verb takes assets that are kept elsewhere, those are `foreign`, as written.
    fn payment(&self, verb: &Owned<Verb>, text: &str) -> Attempt<Said> {
        let written = self.speaker.typed.slot(text).assets.iter().flatten();
        let (mut known, mut foreign) = (Vec::new(), Vec::new());
        for assets in written.filter(|_| verb.tags.contains(&Tag::ForeignPayment)) {
            match self.foreign_lot(assets)? {
                Some(lot) => foreign.push(lot),
                None => known.push(assets),
            }
        }
        // Code that expects one sort or the other would take only a part of a mixed payment.
        if foreign.is_empty() || !known.is_empty() && !verb.is_priced() {
            return Ok(Said::from_iter([("payment".into(), json!(self.lots_called(text)?))]));
        }
        let known = known.into_iter().map(|assets| self.lot(assets)).collect::<Attempt<Vec<_>>>()?;
        let known = (!known.is_empty()).then(|| ("payment".into(), json!(known)));
        Ok(known.into_iter().chain([("foreign".into(), foreign.into())]).collect())
    }

    /// Some of the speaker's own assets, of a sort that the game does not know.
    fn foreign_lot(&self, assets: &Assets) -> Attempt<Option<Value>> {
        let (asset, owner) = self.speaker.spelled(assets);
        let count = match assets.lot.quantity {
            Quantity::Count(count) => count,
            Quantity::Unstated if !asset.split(' ').any(|word| word.ends_with('s')) => 1.0,
            _ => return Ok(None),
        };
        let is_own =
            |owner: &String| self.holder_called(owner, HOLDER).is_ok_and(|owner| owner == self.speaker.actor);
        match self.ledger.asset_called(&asset, None) {
            Err(Stop::Held(_))
                if !self.ledger.rulebook()?.has_asset_like(&asset) && owner.as_ref().is_none_or(is_own) =>
            {
                Ok(Some(json!({ "asset": asset, "count": count })))
            }
            Err(stop @ Stop::Fault(_)) => Err(stop),
            _ => Ok(None),
        }
    }
}

fn ambiguity(verbs: &Verbs, one: &Deed, other: &Deed) -> String {
    let gist = |deed: &Deed| {
        let differing = deed.said.iter().filter(|(slot, _)| one.said.get(*slot) != other.said.get(*slot));
        let values: Vec<&str> = differing.filter_map(|(_, value)| value.as_str()).collect();
        match verbs.by_id.get(&deed.verb).filter(|_| values.is_empty() || one.verb != other.verb) {
            Some(verb) => format!("\"{}\" under {}", verb.name, verb.by.title),
            None => listed(&values, "and"),
        }
    };
    format!("it can be read in two ways ({}, or {})", gist(one), gist(other))
}
