//! The changes to a holder that take a contract's code or the reader.

use super::Turn;
use crate::contract::{Attempt, Class, Given, Measure, Switch, refused};
use crate::game::book::Owned;
use crate::game::model::{Key, Space, written};
use crate::game::state::is_number;
use crate::reading::model::Reference;
use crate::words::names::fold;
use serde_json::Value;

const LONGEST_NAME: usize = 80;

impl Turn {
    /// Null puts it back to its default.
    pub fn set(&self, holder: &str, switch: &Owned<Switch>, value: Value) -> Attempt<()> {
        if switch.derived.is_some() {
            return Err(refused!("{} is worked out from other things, and cannot be set", switch.name));
        }
        let mut value =
            if value.is_null() { value } else { self.ledger.checked(switch, switch.value_type(), value)? };
        if switch.accepts.is_some() && !value.is_null() {
            let accepted = self.run(&switch.by, &switch.place, "accepts", &[value.clone(), holder.into()])?;
            if accepted != true {
                return Err(refused!("{} is not a possible value of {}", written(&value), switch.name));
            }
        }
        let default = self.view.default_value(holder, switch)?;
        // A computed default may move, and a value that was set must not follow it.
        if value == default && !matches!(switch.default, Some(Given::Computed(_))) {
            value = Value::Null;
        }
        let key = Space::Switch.key(holder, &switch.name);
        self.move_topic(&key, &default, &value)?;
        Ok(self.writer.change(key, value, default, switch.audience())?)
    }

    /// After "I paint my Square, and move west", "it" is the Square that the actor is on now.
    fn move_topic(&self, key: &Key, default: &Value, value: &Value) -> Attempt<()> {
        let topic = self.situation.in_message(|message| message.topic.clone()).flatten();
        let Some(topic) = topic.filter(|_| self.draft.actor().as_ref() == Some(&key.1)) else {
            return Ok(());
        };
        let stored = self.ledger.row(key)?;
        let [before, after] = [&stored, value].map(|own| if own.is_null() { default } else { own }.as_str());
        if let Some(after) = after.filter(|_| before == Some(&topic) && self.ledger.is_guarded.get()) {
            self.situation.set_topic(after)?;
        }
        Ok(())
    }

    /// Makes a new holder, in a class if one is given.
    pub fn create(&self, class: Option<&str>, name: &str) -> Attempt<String> {
        let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
        self.claim_name(&name, &name, class)?;
        class.map_or(Ok(()), |class| self.writer.enrol(&name, class))?;
        Ok(name)
    }

    /// Makes `name` stand for `holder`.
    pub fn claim_name(&self, name: &str, holder: &str, class: Option<&str>) -> Attempt<()> {
        self.check_name(name, |other| Some(other.name.as_str()) == class)?;
        if let Some(taken) = self.ledger.find_exactly(&*self.ledger.rulebook()?, &fold(name))? {
            return Err(refused!("the name {taken} is taken"));
        }
        self.ledger.meter.count(Measure::Names, 1);
        Ok(self.writer.write(Space::Name.key(&fold(name), ""), holder.into())?)
    }

    /// Refuses a name that means something else, or that a class will number, unless that class `is_own`.
    pub fn check_name(&self, name: &str, is_own: impl Fn(&Owned<Class>) -> bool) -> Attempt<()> {
        let (book, folded) = (self.ledger.rulebook()?, fold(name));
        if name.is_empty() || name.chars().count() > LONGEST_NAME || name.contains(char::is_control) {
            return Err(refused!("a name has from 1 to {LONGEST_NAME} characters"));
        }
        // Otherwise a player called "Proposal 7" would block the seventh proposal.
        let in_series = |other: &Owned<Class>| {
            !is_own(other)
                && folded
                    .strip_prefix(&fold(&other.name))
                    .is_some_and(|rest| rest.starts_with(' ') && is_number(rest))
        };
        let is_pronoun = matches!(
            self.memos.glossary_of(name)?.slot(name).reference,
            Some(Reference::Speaker | Reference::Actor | Reference::Topic(None))
        );
        if is_pronoun || folded == written(&Value::Null) || book.classes.values().any(in_series) {
            return Err(refused!("\"{name}\" cannot be a name, since it means something else"));
        }
        Ok(())
    }
}
