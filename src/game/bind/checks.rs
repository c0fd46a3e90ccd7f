//! Whether a bound act is one that its actor can do now.

use super::Situation;
use crate::contract::{Attempt, Forum, Verb, held, refused};
use crate::game::book::Owned;
use crate::game::model::{Deed, Said, written};
use crate::words::names::a;
use serde_json::Value;
use std::rc::Rc;

impl Situation {
    /// The verb of an action, if its contract is running.
    pub fn verb_of(&self, deed: &Deed) -> Attempt<Rc<Owned<Verb>>> {
        let verb = self.ledger.rulebook()?.actions.by_id.get(&deed.verb).cloned();
        let verb = verb.ok_or_else(|| held!("the action {} is no longer in any contract", deed.verb))?;
        self.cite(&verb);
        if let Some(rule) = self.ledger.rulebook()?.repealed_rule(&verb.by, &verb.place) {
            return Err(refused!("the rule \"{rule}\", which allowed that, has been repealed"));
        }
        match verb.by.status.suspended {
            Some(_) => Err(held!("{} is suspended", verb.by.title)),
            None => Ok(verb),
        }
    }

    /// Refuses an actor, or a forum, that the verb is not for.
    pub fn check_doer(&self, verb: &Owned<Verb>, actor: &str) -> Attempt<()> {
        let book = self.ledger.rulebook()?;
        let is_action = || {
            book.actions.by_id.get(&verb.id()).is_some_and(|action| action.place.index == verb.place.index)
        };
        match (verb.forum, self.post().map(|post| post.private)) {
            (Forum::Public, Some(true)) if is_action() => {
                return Err(refused!("that works only on a public forum"));
            }
            (Forum::Private, Some(false)) if is_action() => {
                return Err(refused!("that works only by private mail to the daemon"));
            }
            _ => {}
        }
        // Otherwise its patterns could take over any sentence of any player's.
        let title = &verb.by.title;
        if !verb.by.status.authority && !self.ledger.is(actor, &verb.by.parties())? {
            return Err(refused!("only a party to {title} can do that, and {actor} is not one"));
        }
        match &verb.doer {
            Some(class) if !self.ledger.is(actor, class)? => {
                Err(refused!("only {} can do that, and {actor} is not one", a(book.class_noun(class))))
            }
            _ => Ok(()),
        }
    }

    /// Refuses a flip that would change nothing, or that mistakes the present value.
    pub fn check_flip(&self, actor: &str, said: &Said) -> Attempt<()> {
        let text = |slot: &str| said.get(slot).and_then(Value::as_str).unwrap_or_default();
        let (holder, name) = (text("holder"), text("switch"));
        let switch = self.ledger.switch_called(holder, name)?;
        // The reason would give the value away.
        if self.is_secret_from(actor, holder, &switch) {
            return Ok(());
        }
        let present = self.view.value(holder, &switch)?;
        let state = |how: &str| refused!("{holder}'s {name} is {how}{}", written(&present));
        match (said.get("value").unwrap_or(&Value::Null), said.get("former")) {
            (value, _) if *value == present => Err(state("already ")),
            (_, Some(former)) if *former != present => Err(state("in fact ")),
            _ => Ok(()),
        }
    }
}
