//! The services for running the sentences of a text, and for tying code to rules.

use super::Call;
use crate::contract::{Attempt, Measure, Stop, Switch, Verb, refused};
use crate::game::book::{Installed, Owned, Rulebook};
use crate::game::run::Installer;
use crate::reading::model::SlotType;
use crate::words::names::{fold, is_form_of};
use serde_json::{Value, json};
use sha2::{Digest, Sha256};

const STEPS_A_WORK: usize = 2;
const WORK_A_LOOKUP: usize = 2000;

impl Call<'_> {
    /// The text as it was first read, so that a better reader never changes what a rule did.
    pub(super) fn sentences(&self) -> Attempt<Value> {
        let (turn, text) = (self.rules()?, self.text(0)?);
        let label = format!("sentences|{}|{}", turn.memos.label(), hex::encode(Sha256::digest(text)));
        if let kept @ Value::Array(_) = turn.memos.memo(&label)? {
            return Ok(kept);
        }
        let grammar = self.by.code.source.sentences();
        let (sentences, steps) =
            self.ledger.rulebook()?.actions.reader.provisions(&grammar, text).map_err(Stop::broken)?;
        self.ledger.meter.count(Measure::Work, steps / STEPS_A_WORK);
        turn.keep_reading(label, json!(sentences))?;
        Ok(json!(sentences))
    }

    /// All that some words can name. What is private or internal is left out.
    pub(super) fn meaning(&self) -> Attempt<Value> {
        let (book, written) = (self.ledger.rulebook()?, self.text(0)?);
        self.ledger.meter.count(Measure::Work, WORK_A_LOOKUP);
        let folded = fold(written);
        let is_named = |name: &String| is_form_of(&folded, &fold(name)) || is_form_of(&fold(name), &folded);
        let asset = match self.ledger.asset_called(written, None) {
            Err(stop @ Stop::Fault(_)) => return Err(stop),
            named => named.ok().map(|named| {
                let family = &named.family;
                let own = json!({
                    "name": named.asset().unwrap_or(family.name.clone()), "family": family.name,
                    "has_kinds": named.asset().is_none(), "fixed": family.fixed,
                    "called": if named.asset().as_ref() == Some(&family.name) { &family.called[..] } else { &[] },
                    "is_exact": named.asset().iter().chain([&family.name]).any(is_named),
                });
                with_contract(own, &family.by)
            }),
        };
        let (mut switches, mut values) = (Vec::new(), Vec::new());
        for switch in book.switches.iter().filter(|switch| switch.is_public() && switch.nomic.is_none()) {
            let listed =
                book.words.get(switch.value_type()).map(|words| &words.values).or(switch.values.as_ref());
            if switch.called.iter().chain([&switch.name]).any(is_named) {
                switches.push(described(&book, switch, listed));
            }
            let value = listed.into_iter().flatten().find(|value| is_form_of(&folded, &fold(value)));
            values.extend(
                value.map(|value| json!({ "value": value, "switch": described(&book, switch, listed) })),
            );
        }
        let class = book.class_of_noun(&folded).and_then(|name| book.classes.get(name));
        let class = class.map(|class| {
            with_contract(
                json!({ "name": class.name, "of_persons": book.is_of_persons(&class.name) }),
                &class.by,
            )
        });
        let verbs = book.actions.by_id.values().filter_map(|verb| self.verb_called(verb, &folded));
        Ok(json!({
            "asset": asset, "switches": switches, "values": values, "class": class, "verbs": verbs.collect::<Value>(),
        }))
    }

    /// A verb goes by its first words, its tags and its forms.
    fn verb_called(&self, verb: &Owned<Verb>, word: &str) -> Option<Value> {
        let (book, id) = (self.ledger.rulebook().ok()?, verb.id());
        let reader = book.actions.reader;
        let is_first = |pattern: &str| {
            pattern.contains(word) && reader.first_words(pattern).iter().any(|own| own == word)
        };
        let is_called = verb.patterns().any(is_first)
            || verb.forms().any(|form| form.split(' ').next() == Some(word))
            || verb.tags.iter().any(|tag| json!(tag) == word);
        let slots = || verb.patterns().flat_map(|pattern| reader.slots(pattern)).flatten();
        let typed = |(name, slot_type): (String, SlotType)| json!({ "name": name, "is_person": book.is_of_persons(&slot_type.to_string()) });
        let own = || {
            json!({
                "id": id, "name": verb.name, "unlisted": verb.unlisted, "says": verb.says,
                "slots": slots().map(typed).collect::<Value>(),
            })
        };
        is_called.then(|| with_contract(own(), &verb.by))
    }

    /// Gives the reason if the declarations cannot be put in force.
    pub(super) fn declare(&self) -> Attempt<Option<String>> {
        let (turn, declarations) = (self.rules()?, self.arg_or::<Vec<(String, Value)>>(1, Vec::new())?);
        if let Some((function, _)) =
            declarations.iter().find(|(name, _)| !name.chars().all(|c| c.is_ascii_lowercase()))
        {
            return Err(refused!("nothing is declared by \"{function}\""));
        }
        let authority = self.arg_or(2, false)?;
        match turn.attempt(|| Installer::new(turn).declare(self.text(0)?, &declarations, authority)) {
            Err(Stop::Refused(why) | Stop::Held(why)) => Ok(Some(why.to_string())),
            other => other.map(|()| None),
        }
    }

    /// The contracts that follow a rule, and the settings that are its figures.
    pub(super) fn followers(&self) -> Attempt<Value> {
        let (book, rule) = (self.ledger.rulebook()?, self.text(0)?);
        let follows = |by: &&std::rc::Rc<Installed>| {
            by.status.authority && by.code.declared.rules.values().any(|title| title == rule)
        };
        let contracts: Vec<&String> = book.contracts.iter().filter(follows).map(|by| &by.title).collect();
        let figures = book.switches.iter().filter(|switch| {
            follows(&&switch.by) && switch.by.code.declared.rule_followed(&switch.place) == Some(rule)
        });
        let figures = figures.filter_map(|switch| {
            Some(json!({ "holder": switch.by.title, "name": switch.name, "words": switch.figure.as_ref()? }))
        });
        Ok(json!({ "contracts": contracts, "figures": figures.collect::<Value>() }))
    }
}

fn described(book: &Rulebook, switch: &Owned<Switch>, values: Option<&Vec<String>>) -> Value {
    let own = json!({
        "name": switch.name, "of": switch.of, "of_persons": switch.of.as_ref().is_some_and(|class| book.is_of_persons(class)),
        "names_person": book.is_of_persons(switch.value_type()),
        "type": switch.value_type(), "values": values, "min": switch.min,
        "max": switch.max, "secured": switch.secured, "derived": switch.derived.is_some(), "setting": switch.setting,
    });
    with_contract(own, &switch.by)
}

fn with_contract(mut thing: Value, by: &Installed) -> Value {
    let fields =
        [("contract", json!(by.title)), ("source", json!(by.id)), ("authority", json!(by.status.authority))];
    thing
        .as_object_mut()
        .into_iter()
        .for_each(|own| own.extend(fields.clone().map(|(name, value)| (name.into(), value))));
    thing
}
