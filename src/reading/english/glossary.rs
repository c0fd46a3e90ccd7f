//! Types the words that a reading leaves in its slots, so that the game never reads them itself.

use super::lots::ANY;
use super::lots::lots;
use super::number::number_in;
use crate::reading::engine::lexicon::Lexicon;
use crate::reading::model::{
    Assets, Condition, Form, Glossary, Literal, Lot, Namesake, Parse, Qualifier, Quantity, Reading,
    Reference, Shape, Slot, SlotType, Stance,
};
use crate::reading::text::span::is;
use crate::words::names::fold;
use std::collections::BTreeSet;

/// As in "the Square of the Wizard of ...", where each level repeats the rest.
const DEEPEST: usize = 8;

impl Lexicon {
    /// Fills in `typed`.
    pub fn type_slots(&self, reading: &mut Reading) {
        let mut typed = self.glossary_of(&reading.parses);
        let mut names = vec![&reading.on_behalf];
        match &reading.stance {
            Stance::Intend(terms) => names.push(&terms.among),
            Stance::Resolve { target, .. }
            | Stance::Respond { target, .. }
            | Stance::Withdraw { target, .. } => {
                self.note_parses(&target.about_parses, &mut typed);
                names.push(&target.by);
            }
            Stance::Announce | Stance::Echo => {}
        }
        names.into_iter().flatten().for_each(|name| typed.note(name, 0));
        reading.condition.iter().for_each(|condition| typed.note_condition(condition));
        reading.typed = typed;
        reading.offered.iter_mut().for_each(|offered| self.type_slots(offered));
    }

    pub fn glossary_of(&self, parses: &[Parse]) -> Glossary {
        let mut typed = Glossary::default();
        self.note_parses(parses, &mut typed);
        typed
    }

    fn note_parses(&self, parses: &[Parse], typed: &mut Glossary) {
        // Parses differ in few of their slots.
        let mut names = BTreeSet::new();
        for parse in parses {
            for (slot, words) in &parse.slots {
                let has = |shape| self.shapes(&parse.verb, slot).any(|own| *own == shape);
                let (is_name, is_assets) = match parse.form().map(|form| (form, form.slot_type(slot))) {
                    Some((_, SlotType::Assets)) => (false, true),
                    Some((Form::Flip, _) | (_, SlotType::Declared(_))) => (true, false),
                    Some(_) => (false, false),
                    // A class may share its name with a family of assets.
                    None => {
                        if has(Shape::Assets) {
                            (true, true)
                        } else {
                            (has(Shape::Name), slot == "payment")
                        }
                    }
                };
                if is_name && names.insert(words) {
                    typed.note(words, 0);
                }
                if is_assets && typed.slot(words).assets.is_none() {
                    typed.note_assets(words, self);
                }
            }
        }
    }
}

impl Glossary {
    pub fn note(&mut self, words: &str, depth: usize) {
        let (words, folded) = (words.trim(), fold(words));
        let slot = Slot {
            reference: reference(&folded),
            literal: literal(words, &folded),
            qualifier: qualifier(&folded),
            items: (words.is_empty() || words.contains(','))
                .then(|| items(words))
                .filter(|items| *items != [words]),
            assets: self.slot(words).assets.clone(),
        };
        if slot == Slot::default() || depth > DEEPEST {
            return;
        }
        let mut within: Vec<&str> = slot.items.iter().flatten().map(String::as_str).collect();
        if let Some(Reference::Possessed { owner, .. }) = &slot.reference {
            within.push(owner);
        }
        if let Some(Qualifier::PartyTo(group)) = &slot.qualifier {
            // The game takes off a closing "in B".
            within.extend(group.rsplit_once(" in ").map(|(bare, _)| bare).into_iter().chain([&**group]));
        }
        within.into_iter().for_each(|words| self.note(words, depth + 1));
        self.0.insert(words.into(), slot);
    }

    fn note_assets(&mut self, words: &str, lexicon: &Lexicon) {
        let Some(mut lots) = lots(words, lexicon) else { return };
        // JSON has no infinity, and a count of 400 digits must not make its entry unreadable.
        lots.iter_mut().for_each(|lot| {
            if let Quantity::Count(count) = &mut lot.quantity {
                *count = count.clamp(f64::MIN, f64::MAX)
            }
        });
        lots.iter().flat_map(|lot| &lot.owner).for_each(|owner| self.note(owner, 0));
        let assets = lots.into_iter().map(|lot| {
            let any_kind = lot.asset.starts_with(ANY);
            Assets {
                named_after: namesake(&lot),
                any_kind,
                lot: Lot { asset: lot.asset.trim_start_matches(ANY).into(), ..lot },
            }
        });
        self.0.entry(words.trim().into()).or_default().assets = Some(assets.collect());
    }

    fn note_condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Owns { who, .. } => self.note(who, 0),
            Condition::Is { who, what } => [who, what].into_iter().for_each(|words| self.note(words, 0)),
            Condition::Switch { holder, value, .. } => {
                holder.iter().chain([value]).for_each(|words| self.note(words, 0))
            }
            Condition::Not(inner) | Condition::Once { condition: inner, .. } => self.note_condition(inner),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().for_each(|part| self.note_condition(part))
            }
            Condition::PreviousDone | Condition::Possible | Condition::Asked(_) | Condition::Unknown(_) => {}
        }
    }
}

fn reference(folded: &str) -> Option<Reference> {
    Some(match (folded, folded.split_once(' ')) {
        ("i" | "me" | "my" | "mine" | "myself" | "my own" | "self" | "my possession", _) => {
            Reference::Speaker
        }
        ("e" | "em" | "eir" | "he" | "him" | "his" | "she" | "her" | "their", _) => Reference::ThirdPerson,
        ("himself" | "herself" | "themself", _) => Reference::Principal,
        ("emself", _) => Reference::Actor,
        ("it" | "its" | "this" | "that", _) => Reference::Topic(None),
        (_, Some(("this" | "that" | "said" | "above" | "attached", noun))) => {
            Reference::Topic(Some(noun.into()))
        }
        (_, None) => return None,
        (_, first) => {
            let by_pronoun = first.filter(|(word, _)| is(word, "my|its") || is(word, "$third-possessives"));
            let by_of = || folded.split_once(" of ").map(|(switch, owner)| (owner, switch));
            let (owner, switch) = folded.split_once("'s ").or(by_pronoun).or_else(by_of)?;
            let switch = switch.trim_start_matches("own ").trim_start_matches("current ");
            Reference::Possessed { owner: owner.into(), switch: switch.into() }
        }
    })
}

fn literal(words: &str, folded: &str) -> Option<Literal> {
    match folded {
        "nothing" | "nobody" | "no one" | "none" | "null" | "vacant" => Some(Literal::Nothing),
        "true" | "yes" | "on" => Some(Literal::Flag(true)),
        "false" | "no" | "off" => Some(Literal::Flag(false)),
        _ => number_in(words.trim_end_matches('%'))
            .filter(|number| words.parse() != Ok(*number))
            .map(Literal::Number),
    }
}

fn qualifier(folded: &str) -> Option<Qualifier> {
    let after =
        |starts: &[&str]| starts.iter().find_map(|start| folded.strip_prefix(start)).map(String::from);
    let (every, rest): (Vec<&str>, Vec<&str>) =
        folded.split_whitespace().partition(|word| is(word, "all|unanimous|every"));
    after(&["party to ", "party of ", "member of ", "in "])
        .map(Qualifier::PartyTo)
        .or_else(|| after(&["standing on ", "on ", "at "]).map(Qualifier::At))
        .or_else(|| (!every.is_empty()).then(|| Qualifier::Every(rest.join(" "))))
}

/// Splits at commas outside brackets.
fn items(text: &str) -> Vec<String> {
    let mut depth = 0;
    let is_separator = |c| {
        depth += i32::from(c == '(') - i32::from(c == ')');
        c == ',' && depth == 0
    };
    text.split(is_separator).map(str::trim).filter(|item| !item.is_empty()).map(String::from).collect()
}

fn namesake(lot: &Lot) -> Option<Namesake> {
    let (noun, whose) = match lot.asset.strip_suffix(" type") {
        Some(rest) => rest.rsplit_once(" of ")?,
        // `lots` takes "Stamps of Bo" for the owner of a "type".
        None => lot.owner.as_ref().filter(|_| lot.asset == "type")?.rsplit_once(" of ")?,
    };
    let whose = whose.trim_end_matches(" own");
    Some(Namesake {
        noun: noun.into(),
        person: whose.trim_end_matches("'s").into(),
        pronoun: reference(whose).filter(|_| whose == "my" || is(whose, "$third-possessives")),
        owner: lot.owner.clone().filter(|_| lot.asset != "type"),
    })
}
