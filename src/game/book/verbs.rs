//! The verbs that contracts declare, and the grammar that they make.

use super::{CONTRACT, Installed, Owned, Rulebook};
use crate::contract::{Forum, Recipe, Tag, Verb};
use crate::reading::model::{
    Form, Grammar, NOTICE_SLOTS, Parse, Reader, Reading, Shape, SlotType, Stance, Vocabulary,
};
use anyhow::Result;
use foldhash::HashMap;
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;
use strum::IntoEnumIterator;

const MOST_LEXICONS: usize = 32;

pub type Narrowed = (Rc<Owned<Verb>>, String);

/// Players' announcements, or the clauses of adopted texts.
pub struct Verbs {
    pub reader: &'static dyn Reader,
    /// By "contract/name".
    pub by_id: BTreeMap<String, Rc<Owned<Verb>>>,
    /// The type of each slot of a verb's patterns, by the verb's id.
    pub(super) slot_types: OnceCell<HashMap<String, HashMap<String, SlotType>>>,
    /// By form: each verb that says it, with what it narrows the form to ("Colour of square").
    pub(super) by_form: BTreeMap<Form, Vec<Narrowed>>,
    /// By the ids of the contracts that each leaves out.
    lexicons: RefCell<BTreeMap<Vec<String>, Arc<dyn Grammar>>>,
}

impl Verbs {
    pub fn new(reader: &'static dyn Reader) -> Self {
        let (by_id, by_form, slot_types, lexicons) = Default::default();
        Self { reader, by_id, by_form, slot_types, lexicons }
    }

    pub fn add(&mut self, verb: Owned<Verb>) {
        let verb = Rc::new(verb);
        for (form, narrowing) in verb.forms().filter_map(narrowed) {
            self.by_form.entry(form).or_default().push((verb.clone(), narrowing.into()));
        }
        self.by_id.insert(verb.id(), verb);
    }

    /// The verbs that say a parse's form.
    pub fn sayers(&self, parse: &Parse) -> &[Narrowed] {
        parse.form().and_then(|form| self.by_form.get(&form)).map_or(&[], Vec::as_slice)
    }

    /// Each verb that a parse may turn out to mean.
    pub fn meant_by(&self, parse: &Parse) -> impl Iterator<Item = &Rc<Owned<Verb>>> {
        self.by_id.get(&parse.verb).into_iter().chain(self.sayers(parse).iter().map(|(verb, _)| verb))
    }

    pub fn slot_type(&self, verb: &str, slot: &str) -> Option<&SlotType> {
        let types = self.slot_types.get_or_init(|| {
            let slots = |verb: &Verb| {
                let notice = NOTICE_SLOTS
                    .into_iter()
                    .filter(|_| verb.tags.contains(&Tag::Notice))
                    .map(|slot| (slot.into(), SlotType::Text));
                verb.patterns().flat_map(|said| self.reader.slots(said)).flatten().chain(notice).collect()
            };
            self.by_id.iter().map(|(id, verb)| (id.clone(), slots(verb))).collect()
        });
        types.get(verb)?.get(slot)
    }

    /// Whether a parse differs from another only by taking a pattern's optional words into a slot of free words.
    pub fn swallows(&self, parse: &Parse, other: &Parse) -> bool {
        let is_free =
            |slot: &str| matches!(self.slot_type(&parse.verb, slot), Some(SlotType::Name | SlotType::Words));
        let covers = |((slot, words), (other_slot, fewer)): ((&String, &String), (&String, &String))| {
            slot == other_slot && (words == fewer || words.contains(fewer) && is_free(slot))
        };
        !std::ptr::eq(parse, other)
            && parse.slots.len() == other.slots.len()
            && parse.verb == other.verb
            && parse.slots.iter().zip(&other.slots).all(covers)
            && parse.slots != other.slots
    }
}

impl Owned<Verb> {
    pub fn id(&self) -> String {
        [&self.by.id, "/", &self.name].concat()
    }

    /// Whether it has an `applies`.
    pub fn is_choosy(&self) -> bool {
        self.recipe().is_some_and(|recipe| recipe.applies.is_some())
    }

    /// Whether it has `costs`, which account for every part of a stated payment.
    pub fn is_priced(&self) -> bool {
        self.recipe().is_some_and(|recipe| !recipe.costs.is_empty())
    }

    /// Whether it is a purchase that its `applies` tells from those of other offices with the same words.
    pub fn is_sale(&self) -> bool {
        self.is_choosy() && self.is_priced() && self.tags.contains(&Tag::ForeignPayment)
    }

    fn recipe(&self) -> Option<&Recipe> {
        self.by.code.declared.recipes.get(&self.place.index)
    }
}

impl Rulebook {
    /// The grammar of the verbs. Patterns were checked at install.
    pub fn lexicon(&self, verbs: &Verbs) -> Arc<dyn Grammar> {
        self.lexicon_without(verbs, Vec::new())
    }

    /// As if the contracts with these ids had no verbs.
    pub fn lexicon_without(&self, verbs: &Verbs, ids: Vec<String>) -> Arc<dyn Grammar> {
        let mut lexicons = verbs.lexicons.borrow_mut();
        if lexicons.len() > MOST_LEXICONS {
            lexicons.clear();
        }
        let made = lexicons.entry(ids).or_insert_with_key(|ids| {
            let heard = verbs.by_id.iter().filter(|(_, verb)| !ids.contains(&verb.by.id));
            let notices = heard.clone().filter(|(_, verb)| verb.tags.contains(&Tag::Notice));
            let patterns = heard.flat_map(|(id, verb)| verb.patterns().map(|said| (id.as_str(), said)));
            let of_rules = self.contracts.iter().filter(|contract| contract.status.authority);
            let rules = of_rules.filter_map(|contract| contract.code.source.grammar()).collect();
            let assets =
                self.assets.iter().filter(|asset| asset.by.status.authority && asset.nomic.is_none());
            let nouns = assets
                .flat_map(|asset| asset.called.iter().chain([&asset.name]))
                .map(String::as_str)
                .collect();
            let vocabulary = Vocabulary {
                nomics: &self.nomics,
                nouns,
                patterns: patterns.collect(),
                notices: notices.map(|(id, _)| id.as_str()).collect(),
                rules,
                lessons: &self.lessons,
                hears_changes: verbs.by_form.contains_key(&Form::Change),
            };
            verbs.reader.grammar(&vocabulary, &|slot_type| self.shape(slot_type))
        });
        made.clone()
    }

    pub fn shape(&self, slot_type: &SlotType) -> Shape {
        match slot_type {
            SlotType::Number | SlotType::Decimal => Shape::Number,
            SlotType::Text => Shape::Text,
            SlotType::Words => Shape::Words,
            SlotType::Assets => Shape::Assets,
            SlotType::Declared(name) if let Some(words) = self.words.get(name) => {
                Shape::OneOf(words.values.iter().chain(words.aliases.keys()).cloned().collect())
            }
            SlotType::Declared(name) if self.family(name).is_some() => Shape::Assets,
            SlotType::Declared(_) | SlotType::Name => Shape::Name,
        }
    }

    /// Whether `help` and the site offer it.
    pub fn is_listed(&self, by: &Installed, verb: &Verb) -> bool {
        !verb.unlisted && self.repealed_rule(by, &verb.place).is_none()
    }

    /// Whether a sentence in private mail may be meant for a verb that is heard there.
    pub fn hears_in_private(&self, reading: &Reading) -> bool {
        let is_private = |verb: &Rc<Owned<Verb>>| verb.forum != Forum::Public;
        let by_parse = |parse: &Parse| self.actions.meant_by(parse).any(is_private);
        let is_unclear = reading.parses.is_empty() && reading.stance == Stance::Announce;
        reading.parses.iter().any(by_parse)
            || is_unclear
                && self.actions.by_id.values().any(|verb| verb.by.status.authority && is_private(verb))
    }

    pub fn is_slot_type(&self, slot_type: &SlotType) -> bool {
        let SlotType::Declared(name) = slot_type else { return true };
        self.words.contains_key(name) || self.has_class(name) || self.family(name).is_some()
    }
}

/// The parts of "@transfer Medal".
fn narrowed(said: &str) -> Option<(Form, &str)> {
    let (form, narrowing) = said.split_once(' ').unwrap_or((said, ""));
    Some((Form::called(form)?, narrowing))
}

/// Checks one entry of a verb's `says`.
pub fn check_form(book: &Rulebook, contract: &Installed, said: &str) -> Result<(), String> {
    let forms = || Form::iter().map(|form| form.to_string()).collect::<Vec<_>>().join(", ");
    let (form, narrowing) = narrowed(said).ok_or_else(|| format!("the forms are {}", forms()))?;
    if narrowing.is_empty() {
        return if contract.status.authority {
            Ok(())
        } else {
            Err("only the rules can claim a whole form".into())
        };
    }
    let (names, class) = if form == Form::Flip { flip_narrowing(book, narrowing) } else { (narrowing, None) };
    for name in names.split('|') {
        let owners: Vec<&Rc<Installed>> = match form {
            Form::Flip => {
                let switches = book.switches_named(name).iter();
                switches
                    .filter(|switch| class.is_none() || switch.of.as_deref() == class)
                    .map(|switch| &switch.by)
                    .collect()
            }
            Form::Transfer | Form::Destroy | Form::Create => {
                book.family(name).map(|family| &family.by).into_iter().collect()
            }
            Form::Change if contract.status.authority => continue,
            Form::Join | Form::Leave if name == CONTRACT && contract.status.authority => {
                continue;
            }
            Form::Join | Form::Leave => {
                let class = book
                    .classes
                    .values()
                    .find(|class| class.name == name || class.members.iter().any(|member| member == name));
                class.map(|class| &class.by).or(book.contract(name)).into_iter().collect()
            }
            _ => return Err(format!("{form} cannot be narrowed")),
        };
        if owners.is_empty() {
            return Err(format!("nothing that {form} could apply to is called \"{name}\""));
        } else if !contract.status.authority && owners.iter().any(|owner| owner.id != contract.id) {
            return Err(format!("\"{name}\" belongs to another contract"));
        }
    }
    Ok(())
}

/// The switches and the class in "Colour of square".
pub fn flip_narrowing<'a>(book: &Rulebook, narrowing: &'a str) -> (&'a str, Option<&'a str>) {
    let split = narrowing.rsplit_once(" of ").filter(|(_, class)| book.has_class(class));
    split.map_or((narrowing, None), |(names, class)| (names, Some(class)))
}
