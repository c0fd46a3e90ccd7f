//! What sort of thing a holder is, and how a list names it. `templates/kinds.toml` has the games' words for that.

use super::{Templates, at_fault};
use crate::contract::Stop;
use crate::game::Game;
use crate::words::text;
use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, UndefinedBehavior};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use std::cell::{OnceCell, RefCell};

const LONGEST_TITLE: usize = 300;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(default)]
    kind: Vec<Kind>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Kind {
    name: String,
    classes: Vec<String>,
    /// The classes of those that await a decision.
    open: Vec<String>,
    searched: bool,
    title: String,
    status: String,
    detail: String,
    text: String,
}

/// A holder in a line or two. A field is empty where its kind says nothing.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub name: String,
    pub kind: String,
    pub title: String,
    pub status: String,
    pub detail: String,
    pub is_open: bool,
}

/// All that anyone may know of a holder.
#[derive(Serialize)]
pub struct Portrait {
    pub card: Card,
    pub classes: Vec<String>,
    /// Its switches that have a value, but for those that are private or keyed.
    pub values: Map<String, Value>,
    /// Its own words, such as a rule's text.
    pub text: String,
    pub is_searched: bool,
}

pub struct Kinds {
    kinds: Vec<Kind>,
    /// It has each template that has been used, under its own text as the name.
    environment: RefCell<Environment<'static>>,
    /// Why the first template that failed did so.
    fault: OnceCell<String>,
}

impl Kinds {
    pub fn load(templates: &Templates) -> Result<Self> {
        let mut environment = templates.new_environment()?;
        environment.set_undefined_behavior(UndefinedBehavior::Chainable);
        environment.set_auto_escape_callback(|_| minijinja::AutoEscape::None);
        Ok(Self {
            kinds: templates.table::<File>("kinds.toml")?.kind,
            environment: environment.into(),
            fault: OnceCell::new(),
        })
    }

    /// The name of the kind that has one of these classes.
    pub fn name_of(&self, classes: &[String]) -> Option<&str> {
        self.of(classes).map(|kind| kind.name.as_str())
    }

    fn of(&self, classes: &[String]) -> Option<&Kind> {
        self.kinds.iter().find(|kind| kind.classes.iter().any(|class| classes.contains(class)))
    }

    /// The names of the kinds that come to be decided.
    pub fn decided(&self) -> impl Iterator<Item = &str> {
        self.kinds.iter().filter(|kind| !kind.open.is_empty()).map(|kind| kind.name.as_str())
    }

    /// The holders that await a decision, kind by kind.
    pub fn open(&self, game: &Game) -> Result<Vec<String>> {
        let (book, mut open) = (game.rulebook()?, Vec::new());
        for class in self.kinds.iter().flat_map(|kind| &kind.open) {
            if book.classes.get(class).is_some_and(|class| class.by.status.authority) {
                open.extend(game.members(class)?);
            }
        }
        let mut seen = std::collections::BTreeSet::new();
        open.retain(|name| seen.insert(name.clone()));
        Ok(open)
    }

    pub fn portrait(&self, game: &Game, name: &str) -> Result<Portrait> {
        self.portray(game, name, game.classes_of(name)?, values_of(game, name)?)
    }

    pub(super) fn portray(
        &self,
        game: &Game,
        name: &str,
        classes: Vec<String>,
        values: Map<String, Value>,
    ) -> Result<Portrait> {
        let card = Card { name: name.into(), ..Card::default() };
        let Some(kind) = self.of(&of_the_rules(game, &classes)?) else {
            return Ok(Portrait { card, classes, values, text: String::new(), is_searched: false });
        };
        let context =
            minijinja::Value::from(Serde(json!({ "name": name, "it": values, "classes": classes })));
        let line =
            |source| Ok::<_, anyhow::Error>(text::shorten(&self.render(source, &context)?, LONGEST_TITLE));
        let card = Card {
            kind: kind.name.clone(),
            title: line(&kind.title)?,
            status: line(&kind.status)?,
            detail: line(&kind.detail)?,
            is_open: kind.open.iter().any(|class| classes.contains(class)),
            ..card
        };
        Ok(Portrait {
            card,
            text: self.render(&kind.text, &context)?,
            is_searched: kind.searched,
            classes,
            values,
        })
    }

    pub fn fault(&self) -> Option<&String> {
        self.fault.get()
    }

    /// A rule can give a switch a type that a template did not foresee. That costs one line, and no page or mail.
    pub(super) fn render(&self, source: &str, context: &minijinja::Value) -> Result<String> {
        let mut environment = self.environment.borrow_mut();
        let name = format!("/{source}");
        if environment.get_template(&name).is_err() {
            environment.add_template_owned(name.clone(), source.to_owned()).map_err(at_fault)?;
        }
        let text = environment.get_template(&name).and_then(|template| template.render(context));
        Ok(text.unwrap_or_else(|error| {
            self.fault.get_or_init(|| at_fault(error).to_string());
            String::new()
        }))
    }
}

/// A private contract's class must not pass for one of the rules', whatever it is called.
pub(super) fn of_the_rules(game: &Game, classes: &[String]) -> Result<Vec<String>> {
    let book = game.rulebook()?;
    let is_the_rules =
        |class: &&String| book.classes.get(*class).is_none_or(|class| class.by.status.authority);
    Ok(classes.iter().filter(is_the_rules).cloned().collect())
}

pub(super) fn values_of(game: &Game, name: &str) -> Result<Map<String, Value>> {
    let mut values = Map::new();
    for switch in game.rulebook()?.switches.iter().filter(|switch| !switch.private && !switch.keyed) {
        if switch.by.status.authority && game.has_switch(name, switch)? {
            match game.in_the_open(|| game.value(name, switch)) {
                Err(Stop::Fault(error)) => return Err(error),
                Err(_) | Ok(Value::Null) => {}
                Ok(value) => drop(values.insert(switch.name.clone(), value)),
            }
        }
    }
    Ok(values)
}
