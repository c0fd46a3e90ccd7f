//! Checks a contract's declarations against each other and against the rest of the rulebook.

use super::{Installed, LIST_OF, PLAIN_TYPES, Rulebook, Verbs, check_form, is_built_in};
use crate::contract::{Code, Given, Place, STRING_METHODS, Verb};
use crate::words::names::fold;
use crate::words::time::Period;
use anyhow::Result;
use std::collections::{BTreeMap, BTreeSet};

const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];
const WIDEST_PLANE: i64 = 1000;

type Checked = Result<(), String>;

impl Rulebook {
    /// The first mistake, with its file and line. Other contracts may lean on this one, so they are checked too,
    /// but for those that are `private`.
    pub fn validate(&self, changed: &Installed, is_private: impl Fn(&Installed) -> bool) -> Checked {
        let others =
            self.contracts.iter().map(|contract| &**contract).filter(|contract| contract.id != changed.id);
        check_names(others.clone().chain([changed]).map(|contract| &*contract.code))?;
        self.check_switch_names(changed, is_private(changed))?;
        others
            .filter(|other| !is_private(other))
            .chain([changed])
            .try_for_each(|contract| self.check_state(contract))?;
        let declared = &changed.code.declared;
        declared.actions.iter().try_for_each(|verb| self.check_verb(changed, verb, &self.actions))?;
        declared
            .instructions
            .iter()
            .try_for_each(|verb| self.check_verb(changed, verb, &self.instructions))?;
        if let Some(verb) = declared.instructions.first() {
            require(changed.status.authority, &verb.place, || {
                "only a contract with the rules' authority has instructions".into()
            })?;
        }
        if let Some(overriding) = declared.overrides.first() {
            require(changed.status.authority, &overriding.place, || {
                "only the rules can override a switch".into()
            })?;
        }
        for duty in &declared.duties {
            require(duty.every.is_some(), &duty.place, || "a duty needs `every`".into())?;
            let days_fit =
                duty.on.iter().all(|day| WEEKDAYS.contains(&day.as_str()) && duty.every == Some(Period::Day));
            require(days_fit, &duty.place, || {
                "`on` lists weekdays such as \"Monday\", with `every = \"day\"`".into()
            })?;
        }
        declared.timers.iter().try_for_each(|timer| {
            require(timer.every.is_none(), &timer.place, || "a timer has no `every`".into())
        })
    }

    fn check_switch_names(&self, changed: &Installed, with_aliases: bool) -> Checked {
        // A holder can be in two classes, so sharing a name would let one contract write another's rows.
        for switch in
            self.switches.iter().filter(|switch| switch.by.id == changed.id && !changed.status.authority)
        {
            let names = [&switch.name].into_iter().chain(switch.called.iter().filter(|_| with_aliases));
            let shared = names
                .flat_map(|name| self.switches_named(name))
                .find(|other| other.by.id != changed.id && (other.of.is_some() || switch.of.is_some()));
            require(shared.is_none(), &switch.place, || {
                format!("another contract has a switch called {}", switch.name)
            })?;
        }
        Ok(())
    }

    fn check_class(&self, class: &str, place: &Place) -> Checked {
        require(self.has_class(class), place, || format!("no class is called \"{class}\""))
    }

    fn check_state(&self, contract: &Installed) -> Checked {
        let declared = &contract.code.declared;
        for timer in &declared.timers {
            timer.reminds.iter().try_for_each(|class| self.check_class(class, &timer.place))?;
        }
        for class in &declared.classes {
            let fits = class
                .plane
                .is_none_or(|plane| (0..=WIDEST_PLANE).contains(&plane.max.saturating_sub(plane.min)));
            require(fits, &class.place, || {
                format!("a plane's `max` is from 0 to {WIDEST_PLANE} above its `min`")
            })?;
            let is_builtin = is_built_in(&class.name) || PLAIN_TYPES.contains(&class.name.as_str());
            require(!is_builtin, &class.place, || format!("\"{}\" is built in", class.name))?;
        }
        for switch in &declared.switches {
            let is_reserved = switch.name == "name" || STRING_METHODS.contains(&switch.name.as_str());
            require(!is_reserved, &switch.place, || {
                format!("a switch cannot be called \"{}\"; capitalise it", switch.name)
            })?;
            let is_plain = switch.default.is_none() && switch.derived.is_none() && !switch.private;
            require(!switch.keyed || switch.internal && is_plain, &switch.place, || {
                "a keyed switch is `internal`, and not `private`, `derived` or with a `default`".into()
            })?;
            switch.of.iter().try_for_each(|class| self.check_class(class, &switch.place))?;
            let type_name = switch.type_name.as_deref().unwrap_or("text").trim_start_matches(LIST_OF);
            let is_known = PLAIN_TYPES.contains(&type_name)
                || self.words.contains_key(type_name)
                || self.has_class(type_name);
            require(is_known, &switch.place, || {
                format!("no type, words or class is called \"{type_name}\"")
            })?;
        }
        if let Some(rules) = contract.code.source.grammar() {
            require(contract.status.authority, &declared.heading.place, || {
                "only the rules can have a grammar.toml".into()
            })?;
            self.actions
                .reader
                .check_rules(rules)
                .map_err(|fault| format!("{}/grammar.toml:1: {fault}", contract.id))?;
        }
        for asset in &declared.assets {
            asset.owners.iter().flatten().try_for_each(|class| self.check_class(class, &asset.place))?;
            let known = asset
                .kinds
                .as_ref()
                .is_none_or(|kinds| self.words.contains_key(kinds) || self.has_class(kinds));
            require(known, &asset.place, || "`kinds` must name words or a class".into())?;
            let fits = asset
                .format
                .as_ref()
                .is_none_or(|format| asset.kinds.is_some() && format.matches("{}").count() == 1);
            require(fits, &asset.place, || "`format` goes with `kinds`, and has one {} for the kind".into())?;
        }
        Ok(())
    }

    fn check_verb(&self, contract: &Installed, verb: &Verb, verbs: &Verbs) -> Checked {
        let place = &verb.place;
        require(!verb.says.is_empty(), place, || "`says` needs a pattern".into())?;
        require(!verb.strangers || contract.status.authority, place, || {
            "only the rules can hear strangers".into()
        })?;
        verb.doer.iter().try_for_each(|class| self.check_class(class, place))?;
        if let Some(Given::Fixed(ways)) = &verb.dependent {
            ways.iter().flat_map(|way| &way.among).try_for_each(|class| self.check_class(class, place))?;
        }
        let mut slots = BTreeSet::new();
        for pattern in verb.patterns() {
            let own =
                verbs.reader.slots(pattern).map_err(|error| format!("{place}: in \"{pattern}\": {error}"))?;
            slots.extend(own.into_iter().filter(|(slot, _)| slot != "times"));
        }
        for (slot, slot_type) in &slots {
            require(self.is_slot_type(slot_type), place, || {
                format!("the slot <{slot}> has the unknown type \"{slot_type}\"")
            })?;
            let agreed = verbs.slot_type(&format!("{}/{}", contract.id, verb.name), slot) == Some(slot_type);
            require(agreed, place, || format!("the slot <{slot}> has two types"))?;
        }
        for said in verb.forms() {
            check_form(self, contract, said).map_err(|error| format!("{place}: in \"{said}\": {error}"))?;
        }
        Ok(())
    }
}

/// Refuses a name that is declared twice.
pub fn check_names<'a>(codes: impl IntoIterator<Item = &'a Code>) -> Checked {
    let mut seen = BTreeMap::new();

    for code in codes {
        let (declared, id) = (&code.declared, &code.source.id);
        let mut names: Vec<(String, &String, &Place)> = Vec::new();
        macro_rules! gather {
                ($($list:ident: $what:literal),*) => {
                    $(names.extend(declared.$list.iter().map(|one| (format!($what), &one.name, &one.place)));)*
                };
            }
        gather!(classes: "class or words", words: "class or words", assets: "asset", reports: "report");
        gather!(actions: "action of {id}", instructions: "instruction of {id}", offers: "offer of {id}");
        gather!(duties: "duty of {id}", timers: "duty of {id}");
        for switch in &declared.switches {
            names.push((
                format!("switch of {}", switch.of.as_ref().unwrap_or(&declared.heading.title)),
                &switch.name,
                &switch.place,
            ));
        }
        for (what, name, place) in names {
            if let Some(earlier) = seen.insert((what.clone(), fold(name)), place) {
                return Err(format!("{place}: the {what} called {name} is already declared at {earlier}"));
            }
        }
    }
    Ok(())
}

fn require(holds: bool, place: &Place, complaint: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(format!("{place}: {}", complaint())) }
}
