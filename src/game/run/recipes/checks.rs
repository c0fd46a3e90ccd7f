//! The mistakes in a recipe that show before it runs.

use super::formulas::FORMS;
use super::functions::FUNCTIONS;
use crate::contract::{Attempt, Recipe, Tag, refused};
use crate::game::book::Installed;
use crate::game::run::Turn;
use crate::words::names::suggestion;
use anyhow::Result;
use serde_json::Value;

impl Turn {
    pub fn check_recipes(&self, contract: &Installed) -> Attempt<()> {
        let declared = &contract.code.declared;
        let timed = declared.duties.iter().chain(&declared.timers).map(|duty| &duty.place);
        let standing = declared.standing.iter().map(|standing| &standing.place);
        let overrides = declared.overrides.iter().map(|overriding| &overriding.place);
        let actorless: Vec<usize> = timed.chain(standing).chain(overrides).map(|place| place.index).collect();
        for (index, recipe) in &declared.recipes {
            let mistake = self
                .wrong_call(recipe)
                .or(self.wrong_name(recipe, takes_foreign(contract, recipe))?)
                .or_else(|| need_of_actor(recipe).filter(|_| actorless.contains(index)));
            if let Some(mistake) = mistake {
                return Err(refused!("{}: {mistake}", recipe.place));
            }
        }
        Ok(())
    }

    fn wrong_call(&self, recipe: &Recipe) -> Option<String> {
        let known = || [FORMS, FUNCTIONS, self.runner.services].into_iter().flatten().copied();
        let is_known = |name: &Value| known().any(|known| name == known);
        if let [first, _, ..] = recipe.does.as_slice()
            && is_known(first)
        {
            return Some(format!("`does` is a list of formulas; write {{ {{ {first}, ... }} }}"));
        }
        Some(match recipe.functions().into_iter().find(|name| !is_known(name))? {
            Value::String(name) => format!("a formula has no `{name}`{}", suggestion(name, known())),
            Value::Object(fields) if fields.contains_key("function") => {
                "a formula is data, and cannot hold a Luau function".into()
            }
            _ => "a formula starts with a function's name".into(),
        })
    }

    fn wrong_name(&self, recipe: &Recipe, takes_foreign: bool) -> Result<Option<String>> {
        let (book, costs) = (self.ledger.rulebook()?, recipe.costs.keys().filter(|_| !takes_foreign));
        for name in
            costs.chain([&recipe.takes, &recipe.gives, &recipe.sets].into_iter().flat_map(|by| by.keys()))
        {
            let is_declared = book.family(name).is_some() || !book.switches_named(name).is_empty();
            if !is_declared && self.ledger.family_of(name)?.is_none() {
                return Ok(Some(format!("no asset or switch is called \"{name}\"")));
            }
        }
        Ok(None)
    }
}

/// Whether it is that of an action whose `costs` may be in assets which the game does not keep.
pub fn takes_foreign(contract: &Installed, recipe: &Recipe) -> bool {
    let mut actions = contract.code.declared.actions.iter();
    actions.any(|verb| verb.place.index == recipe.place.index && verb.tags.contains(&Tag::ForeignPayment))
}

/// A field that it has, of those that `each` governs.
pub fn changes(recipe: &Recipe) -> Option<&'static str> {
    let fields = [("takes", &recipe.takes), ("gives", &recipe.gives), ("sets", &recipe.sets)];
    fields.into_iter().find(|(_, amounts)| !amounts.is_empty()).map(|(field, _)| field)
}

fn need_of_actor(recipe: &Recipe) -> Option<String> {
    if recipe.limit.is_some() || !recipe.costs.is_empty() {
        return Some("nobody acts here, so it can have no `limit` or `costs`".into());
    }
    let field = changes(recipe).filter(|_| recipe.each.is_none())?;
    Some(format!("nobody acts here, so `{field}` needs `each` to say whom it is for"))
}
