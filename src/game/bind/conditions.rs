//! Settles the conditions that players put on their acts.

use super::{Binder, Situation, Speaker};
use crate::contract::{Attempt, Stop, Switch, held};
use crate::game::book::{CONTRACT, HOLDER, Owned, PARTY_TO, PERSON, foremost};
use crate::game::model::{Outcome, Standing};
use crate::reading::model::{Compare, Condition, Glossary, Qualifier};
use crate::words::names::fold;
use serde_json::Value;
use std::cmp::Ordering;
use std::rc::Rc;

/// A switch, and the value that a condition gives it.
type Stated<'a> = (&'a Rc<Owned<Switch>>, Value);

impl Binder<'_> {
    pub fn holds(&self, condition: &Condition) -> Attempt<bool> {
        let each =
            |parts: &[Condition]| parts.iter().map(|part| self.holds(part)).collect::<Attempt<Vec<bool>>>();
        match condition {
            Condition::Possible => Ok(true),
            Condition::Unknown(words) | Condition::Once { words, .. } => Err(unsettled(words)),
            Condition::Asked(_) => Err(held!("only an adopted text can ask that")),
            Condition::Not(inner) => Ok(!self.holds(inner)?),
            Condition::All(parts) => Ok(!each(parts)?.contains(&false)),
            Condition::Any(parts) => Ok(each(parts)?.contains(&true)),
            Condition::PreviousDone => {
                match self.situation.in_message(|message| message.previous).flatten() {
                    None | Some(Outcome::Held | Outcome::Logged) => {
                        Err(held!("it depends on an act that is not settled"))
                    }
                    Some(outcome) => Ok(outcome == Outcome::Done),
                }
            }
            Condition::Owns { who, compare, count, asset } => {
                let owner = self.holder_called(who, HOLDER)?;
                let named = match self.ledger.asset_called(asset, Some(&self.speaker.nomic)) {
                    // "If I have at least 5 HP".
                    Err(Stop::Held(_))
                        if self.ledger.switch_of(&owner, asset)?.is_some_and(|switch| !switch.internal) =>
                    {
                        return self.compare_switch(
                            Some(who),
                            asset,
                            compare.unwrap_or(Compare::Equal),
                            &count.to_string(),
                        );
                    }
                    named => named?,
                };
                let owned =
                    self.ledger.count(&owner, &named.asset().unwrap_or_else(|| named.family.name.clone()))?;
                // Someone with three Coins has two, but does not have none.
                let unstated = if *count == 0 { Compare::Equal } else { Compare::AtLeast };
                Ok(meets(compare.unwrap_or(unstated), owned.cmp(count)))
            }
            Condition::Switch { holder, switch, compare, value } => {
                self.compare_switch(holder.as_deref(), switch, *compare, value)
            }
            Condition::Is { who, what } => self.is_described(&self.holder_called(who, HOLDER)?, what),
        }
    }

    fn compare_switch(
        &self,
        holder: Option<&str>,
        name: &str,
        compare: Compare,
        text: &str,
    ) -> Attempt<bool> {
        let (holder, switch) = self.switch_meant(holder, name)?;
        if self.situation.is_secret_from(&self.speaker.actor, &holder, &switch) {
            return Err(held!("a condition cannot turn on {holder}'s {}, which is private", switch.name));
        }
        let present = self.view.value(&holder, &switch)?;
        if let Some((left, right)) = present.as_f64().zip(text.trim().parse::<f64>().ok()) {
            return Ok(meets(compare, left.total_cmp(&right)));
        }
        let pointed_at = present.as_str().filter(|_| compare == Compare::Equal);
        match self
            .situation
            .parse_value(&switch, text, &self.speaker.typed, &|name, _| self.holder_called(name, HOLDER))
        {
            Ok(stated) if compare == Compare::Equal => Ok(stated == present),
            // "If my Square is White".
            Err(Stop::Held(_)) if let Some(holder) = pointed_at => self.is_described(holder, text),
            Err(stop @ (Stop::Fault(_) | Stop::Held(_))) => Err(stop),
            _ => Err(unsettled(&format!("{name} is {text}"))),
        }
    }

    /// Whether the holder's one switch for a place on a plane names that place. Nothing if it has no such switch.
    fn is_at(&self, holder: &str, place: &str) -> Attempt<Option<bool>> {
        let (book, mut verdicts) = (self.ledger.rulebook()?, Vec::new());
        for switch in book.switches.iter().filter(|switch| switch.is_public()) {
            let class = switch.value_type();
            if book.classes.get(class).is_some_and(|class| class.plane.is_some())
                && self.ledger.has_switch(holder, switch)?
                && let Some(place) = self.ledger.find(place, Some(class))?
                && self.ledger.is(&place, class)?
            {
                verdicts.push((switch.by.status.authority, (switch, Value::from(place))));
            }
        }
        self.sole_verdict(holder, verdicts)
    }

    /// Whether a switch has a value, if the words fit just one switch.
    fn sole_verdict(&self, holder: &str, fitting: Vec<(bool, Stated)>) -> Attempt<Option<bool>> {
        let [(switch, value)] = &foremost(fitting)[..] else { return Ok(None) };
        Ok(Some(self.view.value(holder, switch)? == *value))
    }

    /// The person other than the speaker whom a simple condition is about.
    pub fn person_spoken_of(&self, condition: &Condition) -> Attempt<Option<String>> {
        let who = match condition {
            Condition::Not(inner) => return self.person_spoken_of(inner),
            Condition::Owns { who, .. } | Condition::Is { who, .. } => who,
            Condition::Switch { holder: Some(who), switch, .. }
                if self
                    .ledger
                    .rulebook()?
                    .switches_named(switch)
                    .iter()
                    .all(|switch| switch.value_type() == "number") =>
            {
                who
            }
            _ => return Ok(None),
        };
        let subject = self.holder_called(who, HOLDER)?;
        Ok((subject != self.speaker.actor && self.ledger.is(&subject, PERSON)?).then_some(subject))
    }

    /// "a player", "a party to The Grid", "active", "the Wizard".
    fn is_described(&self, holder: &str, what: &str) -> Attempt<bool> {
        let book = self.ledger.rulebook()?;
        let (folded, nomic) = book.split_nomic(what);
        let nomic = nomic.unwrap_or(&self.speaker.nomic);
        let qualifier = &self.speaker.typed.slot(what).qualifier;
        if let Some(Qualifier::PartyTo(group)) = qualifier {
            let contract = self.holder_called(book.without_nomic(group).0, CONTRACT)?;
            self.situation.set_topic(&contract)?;
            return Ok(self.ledger.is(holder, &format!("{PARTY_TO}{contract}"))?);
        }
        if let Some(Qualifier::At(place)) = qualifier
            && let Some(verdict) = self.is_at(holder, book.without_nomic(place).0)?
        {
            return Ok(verdict);
        }
        if let Some(class) = book.class_of_noun(&folded) {
            return Ok(self.ledger.is(holder, &book.class_within(class, nomic))?);
        }
        let mut verdicts = Vec::new();
        for switch in book.switches.iter().filter(|switch| switch.is_public()) {
            let listed = switch.values.iter().flatten().find(|value| fold(value) == folded).cloned();
            let is_local = !switch.per_nomic || switch.nomic.as_deref().unwrap_or(book.home()) == nomic;
            let value = book.word(switch.value_type(), &folded).ok().or(listed);
            if let Some(value) = value.filter(|_| is_local)
                && self.ledger.has_switch(holder, switch)?
            {
                verdicts.push((switch.by.status.authority, (switch, value.into())));
            }
        }
        match self.sole_verdict(holder, verdicts)? {
            Some(verdict) => Ok(verdict),
            None => match self.holder_called(what, HOLDER) {
                Ok(other) => Ok(other == holder),
                Err(stop @ Stop::Fault(_)) => Err(stop),
                Err(_) => Err(unsettled(&format!("{holder} is {what}"))),
            },
        }
    }
}

impl Situation {
    pub fn at_home(&self, person: &str) -> Attempt<Speaker> {
        Ok(Speaker::new(person, self.ledger.rulebook()?.home(), Glossary::default()))
    }

    pub fn standing_of_holder(&self, holder: &str) -> Attempt<Standing> {
        let speaker = self.at_home(holder)?;
        let is = |what: &str| match self.binder(&speaker).is_described(holder, what) {
            Err(Stop::Held(_)) => Ok(false),
            settled => settled,
        };
        Ok(match (self.ledger.is(holder, PERSON)?, is("player")?) {
            (false, _) => Standing::Contract,
            (true, false) => Standing::Former,
            (true, true) if is("inactive")? => Standing::Inactive,
            (true, true) => Standing::Active,
        })
    }
}

fn meets(compare: Compare, ordering: Ordering) -> bool {
    match compare {
        Compare::Less => ordering.is_lt(),
        Compare::AtMost => ordering.is_le(),
        Compare::Equal => ordering.is_eq(),
        Compare::AtLeast => ordering.is_ge(),
        Compare::More => ordering.is_gt(),
    }
}

fn unsettled(words: &str) -> Stop {
    held!("the state of the game cannot settle \"{words}\"")
}
