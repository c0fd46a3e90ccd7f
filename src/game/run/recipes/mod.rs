//! Carries out the declarative fields of an action, duty or listener.
//!
//! Every change goes through the services that Luau calls, so a recipe has the authority and the budget of code.

mod checks;
mod formulas;
mod functions;
mod prices;
mod quantities;

use super::Turn;
use crate::contract::{Attempt, Formula, Recipe, Stop, Vm, broken, refused};
use crate::game::book::Installed;
use crate::game::model::written;
use serde_json::{Map, Value, json};
use std::collections::BTreeMap;

const MOST_TIMES: i64 = 1000;
const STEPS_A_CALL: usize = 10;

/// One run of a recipe.
pub struct Cook<'a> {
    turn: &'a Turn,
    vm: &'a Vm,
    by: &'a Installed,
    variables: Map<String, Value>,
    /// Memory in use: for the variables that formulas have set, and for values on their way to a function.
    kept_bytes: usize,
    gathered_bytes: usize,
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
        Self { turn, vm, by, variables, kept_bytes: 0, gathered_bytes: 0 }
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
        let times = self.times(recipe)?;
        self.admit(recipe)?;
        let mut price = self.amounts(&recipe.costs)?;
        if times > 1 && !price.is_empty() {
            // A price may rise with each round, and all of it is paid before the first.
            let before = (self.variables.clone(), self.kept_bytes);
            self.turn.without_effect(|| {
                (1..times).try_for_each(|_| {
                    self.bring_about(recipe)?;
                    let more = self.amounts(&recipe.costs)?;
                    price.values_mut().zip(more.into_values()).for_each(|(total, more)| *total += more);
                    Ok(())
                })
            })?;
            (self.variables, self.kept_bytes) = before;
        }
        let payee = self.optional(&recipe.payee)?;
        self.charge(&price, payee.as_str(), checks::takes_foreign(self.by, recipe))?;
        for _ in 1..times {
            self.bring_about(recipe)?;
            self.admit(recipe)?;
        }
        self.bring_about(recipe)
    }

    fn times(&mut self, recipe: &Recipe) -> Attempt<i64> {
        let stated = self.optional(&recipe.times)?;
        let times = if formulas::is_true(&stated) { stated.as_i64() } else { Some(1) };
        times.filter(|times| (1..=MOST_TIMES).contains(times)).ok_or_else(|| {
            refused!("that can be done from 1 to {MOST_TIMES} times at once, not {}", written(&stated))
        })
    }

    /// A listener has one only if its event does.
    fn actor(&self, field: &str) -> Attempt<String> {
        let actor = self.variables.get("actor").and_then(Value::as_str);
        actor.map(String::from).ok_or_else(|| broken!("`{field}` needs an actor, and there is none"))
    }

    fn admit(&mut self, recipe: &Recipe) -> Attempt<()> {
        for required in &recipe.requires {
            if !self.holds(&required.that)? {
                return Err(Stop::refused(written(&self.value(&required.otherwise)?)));
            }
        }
        match self.optional(&recipe.limit)? {
            Value::Object(mut limit) => {
                let deed = limit.remove("deed").unwrap_or_else(|| recipe.name.clone().into());
                self.serve("allow", &[self.actor("limit")?.into(), deed, limit.into()]).map(drop)
            }
            Value::Null | Value::Bool(false) => Ok(()),
            _ => Err(broken!("`limit` must be a table, such as {{ times = 2, per = \"week\" }}")),
        }
    }

    fn bring_about(&mut self, recipe: &Recipe) -> Attempt<Value> {
        let owners = match (&recipe.each, checks::changes(recipe)) {
            (Some(each), _) => formulas::items(self.value(each)?),
            (None, Some(field)) => vec![self.actor(field)?.into()],
            (None, None) => Vec::new(),
        };
        for owner in owners {
            self.keep("each", owner.clone())?;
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
        self.vm.spend(STEPS_A_CALL)?;
        self.turn.runner.host()?.serve(&self.by.id, function, args)
    }
}
