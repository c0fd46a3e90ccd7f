//! Carries out the declarative fields of an action, duty or listener.
//!
//! Every change goes through the services that Luau calls, so a recipe has the authority and the budget of code.

mod formulas;
mod functions;
mod quantities;

use super::Turn;
use crate::contract::{Attempt, Formula, Recipe, Stop, Vm, refused};
use crate::game::book::Installed;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const MOST_TIMES: i64 = 1000;

/// One run of a recipe.
pub struct Cook<'a> {
    turn: &'a Turn,
    vm: &'a Vm,
    by: &'a Installed,
    variables: Map<String, Value>,
}

impl Turn {
    /// Refuses a formula that calls what is no function.
    pub fn check_recipes(&self, contract: &Installed) -> Attempt<()> {
        let is_known = |name: &str| {
            [formulas::FORMS, functions::FUNCTIONS, self.runner.services]
                .iter()
                .any(|names| names.contains(&name))
        };
        for recipe in contract.code.declared.recipes.values() {
            match recipe.functions().into_iter().find(|name| !name.as_str().is_some_and(is_known)) {
                Some(Value::String(name)) => {
                    return Err(refused!("{}: a formula has no `{name}`", recipe.place));
                }
                Some(_) => return Err(refused!("{}: a formula starts with a function's name", recipe.place)),
                None => {}
            }
        }
        Ok(())
    }
}

impl<'a> Cook<'a> {
    /// `args` are those that the declaration's function would get.
    pub fn new(turn: &'a Turn, vm: &'a Vm, by: &'a Installed, args: &[Value]) -> Self {
        let mut variables = match args {
            [Value::Object(details)] | [_, Value::Object(details)] => details.clone(),
            [changes @ Value::Array(_)] => Map::from_iter([("changes".into(), changes.clone())]),
            [holder] => Map::from_iter([("holder".into(), holder.clone())]),
            _ => Map::new(),
        };
        variables
            .extend(args.first().filter(|_| args.len() == 2).map(|actor| ("actor".into(), actor.clone())));
        Self { turn, vm, by, variables }
    }

    /// Gives the value of the last thing that it `does`, or nothing if it does not apply.
    pub fn follow(mut self, recipe: &Recipe, field: &str) -> Attempt<Option<Value>> {
        let mut follow = || match (&recipe.applies, field) {
            (Some(applies), "applies") => self.value(applies).map(Some),
            // An action's was asked when its sentence was bound.
            (Some(applies), "run") if !self.holds(applies)? => Ok(None),
            _ => self.follow_whole(recipe).map(Some),
        };
        follow().map_err(|stop| match stop {
            Stop::Broken { contract: None, error } => Stop::broken(format!("{}: {error}", recipe.place)),
            other => other,
        })
    }

    fn follow_whole(&mut self, recipe: &Recipe) -> Attempt<Value> {
        let times = self.optional(&recipe.times)?.as_i64().unwrap_or(1);
        if !(1..=MOST_TIMES).contains(&times) {
            return Err(refused!("that can be done from 1 to {MOST_TIMES} times at once, not {times}"));
        }
        self.admit(recipe)?;
        let mut price = self.amounts(&recipe.costs)?;
        if times > 1 {
            // A price may rise with each round, and all of it is paid before the first.
            self.turn.without_effect(|| {
                (1..times).try_for_each(|_| {
                    self.bring_about(recipe)?;
                    let more = self.amounts(&recipe.costs)?;
                    price.values_mut().zip(more.into_values()).for_each(|(total, more)| *total += more);
                    Ok(())
                })
            })?;
        }
        let payee = self.optional(&recipe.payee)?;
        self.charge(&price, payee.as_str())?;
        for _ in 1..times {
            self.bring_about(recipe)?;
            self.admit(recipe)?;
        }
        self.bring_about(recipe)
    }

    fn admit(&mut self, recipe: &Recipe) -> Attempt<()> {
        for required in &recipe.requires {
            if !self.holds(&required.that)? {
                let reason = self.value(&required.otherwise)?;
                self.serve("fail", &[reason])?;
            }
        }
        if let Value::Object(mut limit) = self.optional(&recipe.limit)? {
            let deed = limit.remove("deed").unwrap_or_else(|| recipe.name.clone().into());
            self.serve("allow", &[self.variable("actor"), deed, limit.into()])?;
        }
        Ok(())
    }

    fn bring_about(&mut self, recipe: &Recipe) -> Attempt<Value> {
        let owners = match &recipe.each {
            Some(each) => formulas::items(self.value(each)?),
            None => formulas::items(self.variable("actor")),
        };
        for owner in owners {
            self.variables.insert("each".into(), owner.clone());
            for (function, amounts) in
                [("lose", &recipe.takes), ("gain", &recipe.gives), ("put", &recipe.sets)]
            {
                for (name, formula) in amounts {
                    let amount = self.value(formula)?;
                    self.apply(function, &[owner.clone(), json!(name), amount])?;
                }
            }
        }
        self.sequence(&recipe.does)
    }

    fn amounts(&mut self, formulas: &BTreeMap<String, Formula>) -> Attempt<BTreeMap<String, f64>> {
        let amount = |(name, formula): (&String, &Formula)| {
            Ok((name.clone(), functions::number(&self.value(formula)?).max(0.0)))
        };
        formulas.iter().map(amount).collect()
    }

    fn optional(&mut self, formula: &Option<Formula>) -> Attempt<Value> {
        formula.as_ref().map_or(Ok(Value::Null), |formula| self.value(formula))
    }

    fn serve(&self, function: &str, args: &[Value]) -> Attempt<Value> {
        self.turn.runner.host()?.serve(&self.by.id, function, args)
    }
}
