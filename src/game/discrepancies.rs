//! Where a table of the officer's differs from the game.

use crate::contract::{Attempt, Stop, refused};
use crate::game::bind::Situation;
use crate::game::book::{HOLDER, PERSON, Rulebook};
use crate::game::model::{EarlierIntent, Effect, Entrant, Opening, Order, Standing, written};
use crate::game::run::{Memos, Turn};
use crate::game::state::intents::{Docket, Tabled};
use crate::game::state::{Ledger, View};
use crate::words::names::{fold, listed, natural};
use crate::words::time;
use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Debug, Serialize)]
pub struct Difference {
    /// Which of the table's statements it is about, counting from 0. Absent for what the table leaves out.
    #[serde(skip)]
    pub position: Option<usize>,
    pub holder: String,
    pub name: String,
    pub table: Value,
    pub game: Value,
    /// Why the game can make nothing of the row.
    pub problem: Option<String>,
}

/// What the statements so far have dealt with.
#[derive(Default)]
struct Seen {
    /// Each holder's asset or switch.
    values: BTreeSet<(String, String)>,
    families: BTreeSet<String>,
    persons: BTreeSet<String>,
    intents: BTreeSet<u64>,
}

pub struct Comparison<'a> {
    ledger: &'a Ledger,
    view: &'a View,
    docket: &'a Docket,
    situation: &'a Situation,
    memos: &'a Memos,
}

impl<'a> Comparison<'a> {
    pub fn new(turn: &'a Turn) -> Self {
        let Turn { ledger, view, docket, situation, memos, .. } = turn;
        Self { ledger, view, docket, situation, memos }
    }

    /// The positions of two statements about one thing, however each spells it, and that thing.
    pub fn repetition(&self, orders: &[Order]) -> Result<Option<(usize, usize, String)>> {
        let mut seen = BTreeMap::new();
        for (position, order) in orders.iter().enumerate() {
            let subject = match self.subject_of(order) {
                Ok(Some(subject)) => subject,
                Err(Stop::Fault(error)) => return Err(error),
                _ => continue,
            };
            if let Some(earlier) = seen.insert(subject.clone(), position) {
                return Ok(Some((earlier, position, format!("{}'s {}", subject.0, subject.1))));
            }
        }
        Ok(None)
    }

    fn subject_of(&self, order: &Order) -> Attempt<Option<(String, String)>> {
        Ok(match order {
            Order::Open(Opening::Balance { owner, asset, .. }) => {
                Some((self.ledger.member(owner, HOLDER)?, self.ledger.one_asset_called(asset)?))
            }
            Order::Set { holder, switch, .. } => {
                let holder = self.ledger.member(holder, HOLDER)?;
                let switch = self.ledger.switch_called(&holder, switch)?.name.clone();
                Some((holder, switch))
            }
            _ => None,
        })
    }

    /// `orders` are what loading one table would enter.
    pub fn differences(&self, orders: &[Order]) -> Result<Vec<Difference>> {
        let (mut differences, mut seen) = (Vec::new(), Seen::default());
        for (position, order) in orders.iter().enumerate() {
            let found = match self.compare(order, &mut seen) {
                Ok(found) => found,
                Err(Stop::Refused(why) | Stop::Held(why)) => vec![unmatched(order, why.to_string())],
                Err(stop) => return Err(stop.into_error()),
            };
            differences
                .extend(found.into_iter().map(|found| Difference { position: Some(position), ..found }));
        }
        differences.extend(self.left_out(orders.first(), &seen).map_err(Stop::into_error)?);
        Ok(differences)
    }

    fn compare(&self, order: &Order, seen: &mut Seen) -> Attempt<Vec<Difference>> {
        let (holder, name) = self.subject_of(order)?.unwrap_or_default();
        seen.values.insert((holder.clone(), name.clone()));
        let (table, game) = match order {
            Order::Open(Opening::Balance { count, .. }) => {
                seen.families.extend(self.ledger.family_of(&name)?.map(|named| named.family.name.clone()));
                ((*count).into(), self.ledger.count(&holder, &name)?.into())
            }
            Order::Set { value, .. } => {
                let switch = self.ledger.switch_called(&holder, &name)?;
                let stated =
                    match self.situation.value_called(&switch, value, &self.memos.glossary_of(value)?)? {
                        Value::Null => self.view.default_value(&holder, &switch)?,
                        stated => stated,
                    };
                (switch.show(&stated), switch.show(&self.view.value(&holder, &switch)?))
            }
            Order::Open(Opening::NextNumber { series, next }) => {
                let series = self.ledger.rulebook()?.series_called(series)?;
                let coming = self.memos.coming_number(&series)?;
                return Ok(differing(&series, "next number", (*next).into(), coming.into())
                    .into_iter()
                    .collect());
            }
            Order::Open(Opening::Entrant(entrant)) => return self.compare_entrant(entrant, seen),
            Order::Open(Opening::Intent(intent)) => return self.compare_intent(intent, seen),
            Order::Open(Opening::Member { name, class, .. }) => {
                return self.ledger.member(name, class).map(|_| Vec::new());
            }
            _ => return Ok(Vec::new()),
        };
        Ok(differing(&holder, &name, table, game).into_iter().collect())
    }

    fn compare_entrant(&self, entrant: &Entrant, seen: &mut Seen) -> Attempt<Vec<Difference>> {
        let holder = self.ledger.member(&entrant.name, HOLDER)?;
        seen.persons.insert(holder.clone());
        let (stated, standing) = (entrant.standing, self.situation.standing_of_holder(&holder)?);
        // With no status, a roster lists the players.
        let stated = stated.unwrap_or(if standing == Standing::Former { Standing::Active } else { standing });
        let mut found =
            Vec::from_iter(differing(&holder, "status", stated.name().into(), standing.name().into()));
        for alias in &entrant.aliases {
            found.extend(differing(
                alias,
                "name of",
                holder.as_str().into(),
                json!(self.ledger.find(alias, None)?),
            ));
        }
        for address in &entrant.addresses {
            found.extend(differing(
                address,
                "address of",
                holder.as_str().into(),
                json!(self.ledger.person_at(address)?),
            ));
        }
        Ok(found)
    }

    fn compare_intent(&self, stated: &EarlierIntent, seen: &mut Seen) -> Attempt<Vec<Difference>> {
        let by = self.ledger.member(&stated.by, PERSON)?;
        let is_meant = |open: &Tabled| {
            open.by == by && fold(&open.text) == fold(&stated.action) && !seen.intents.contains(&open.number)
        };
        let nearness = |open: &Tabled| (open.announced - stated.announced).abs();
        let Some(open) = self.docket.intents(true)?.into_iter().filter(is_meant).min_by_key(nearness) else {
            return Err(refused!("{by} has no open intent in those words"));
        };
        seen.intents.insert(open.number);
        let sorted = |names: &[String]| {
            let mut persons =
                names.iter().map(|name| self.ledger.member(name, PERSON)).collect::<Attempt<Vec<_>>>()?;
            persons.sort_by(|left, right| natural(left, right));
            Ok::<Value, Stop>(listed(&persons, "and").into())
        };
        let n = if open.n.is_null() { Value::Null } else { stated.terms.n.unwrap_or(1.0).into() };
        let fields = [
            ("method", json!(stated.terms.method), json!(open.method)),
            ("n", n, open.n.clone()),
            ("time", time::spoken(stated.announced).into(), time::spoken(open.announced).into()),
            ("objectors", sorted(&stated.objectors)?, sorted(&open.objectors)?),
            ("supporters", sorted(&stated.supporters)?, sorted(&open.supporters)?),
        ];
        let holder = format!("intent {}", open.number);
        Ok(fields
            .into_iter()
            .filter_map(|(name, table, game)| differing(&holder, name, table, game))
            .collect())
    }

    /// A table is taken to give all holdings of the assets that it names, all players, or all open intents.
    fn left_out(&self, first: Option<&Order>, seen: &Seen) -> Attempt<Vec<Difference>> {
        let mut found = Vec::new();
        for family in &seen.families {
            for holding in self.ledger.owners(family)? {
                if !seen.values.contains(&(holding.owner.clone(), holding.asset.clone())) {
                    found.extend(differing(&holding.owner, &holding.asset, 0.into(), holding.count.into()));
                }
            }
        }
        match first {
            Some(Order::Open(Opening::Entrant(_))) => {
                for person in
                    self.ledger.members(PERSON)?.iter().filter(|person| !seen.persons.contains(*person))
                {
                    let standing =
                        Some(self.situation.standing_of_holder(person)?).filter(|is| *is != Standing::Former);
                    found.extend(differing(person, "status", Value::Null, json!(standing)));
                }
            }
            Some(Order::Open(Opening::Intent(_))) => {
                for open in
                    self.docket.intents(true)?.iter().filter(|open| !seen.intents.contains(&open.number))
                {
                    let action = format!("{}: {}", open.by, open.text);
                    found.extend(differing(
                        &format!("intent {}", open.number),
                        "action",
                        Value::Null,
                        action.into(),
                    ));
                }
            }
            _ => {}
        }
        Ok(found)
    }
}

impl std::fmt::Display for Difference {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let Self { holder, name, .. } = self;
        let (stated, game) = (written(&self.table), written(&self.game));
        match &self.problem {
            Some(problem) => {
                write!(out, "{holder}'s {name} is {stated} in the report, but in the game {problem}")
            }
            None if name.ends_with(" of") => write!(
                out,
                "{holder} is the {name} {stated} in the report, and of {} in the game",
                if self.game.is_null() { "nobody" } else { &game }
            ),
            None => write!(out, "{holder}'s {name} is {stated} in the report, and {game} in the game"),
        }
    }
}

impl Difference {
    /// Of a change that loading would make.
    pub fn of_effect(effect: &Effect, book: &Rulebook) -> Self {
        let (holder, name) = (effect.key.1.clone(), effect.key.2.clone());
        let show = |value: &Value| {
            book.switches_named(&effect.key.2).first().map_or(value.clone(), |switch| switch.show(value))
        };
        Self {
            position: None,
            holder,
            name,
            table: show(effect.new_value()),
            game: show(effect.old()),
            problem: None,
        }
    }

    /// The game's side, in words.
    pub fn in_game(&self) -> String {
        self.problem.clone().unwrap_or_else(|| written(&self.game))
    }
}

fn differing(holder: &str, name: &str, table: Value, game: Value) -> Option<Difference> {
    let is_same = table == game || table.as_f64().is_some_and(|number| game.as_f64() == Some(number));
    (!is_same).then(|| Difference {
        position: None,
        holder: holder.into(),
        name: name.into(),
        table,
        game,
        problem: None,
    })
}

fn unmatched(order: &Order, why: String) -> Difference {
    let (holder, name, table): (&str, &str, Value) = match order {
        Order::Open(Opening::Balance { owner, asset, count }) => (owner, asset, (*count).into()),
        Order::Open(Opening::Entrant(entrant)) => {
            (&entrant.name, "status", entrant.standing.unwrap_or(Standing::Active).name().into())
        }
        Order::Open(Opening::Intent(intent)) => (&intent.by, "intent", intent.action.as_str().into()),
        Order::Open(Opening::NextNumber { series, next }) => (series, "next number", (*next).into()),
        Order::Open(Opening::Member { name, class, .. }) => (name, "class", class.as_str().into()),
        Order::Set { holder, switch, value } => (holder, switch, value.as_str().into()),
        _ => ("", "", Value::Null),
    };
    Difference {
        position: None,
        holder: holder.into(),
        name: name.into(),
        table,
        game: Value::Null,
        problem: Some(why),
    }
}
