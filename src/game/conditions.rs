//! Settles the conditions that players put on their acts.

use super::holders::{CONTRACT, HOLDER, PARTY_TO, PERSON};
use super::slots::Speaker;
use super::{Game, Outcome};
use crate::contract::{Attempt, Stop, held};
use crate::reading::model::{Compare, Condition, Qualifier};
use crate::words::names::{fold, is_form_of};
use std::cmp::Ordering;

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

impl Game {
    pub(super) fn holds(&self, condition: &Condition, speaker: &Speaker) -> Attempt<bool> {
        let each = |parts: &[Condition]| {
            parts.iter().map(|part| self.holds(part, speaker)).collect::<Attempt<Vec<bool>>>()
        };
        match condition {
            Condition::Possible => Ok(true),
            Condition::Unknown(words) => Err(unsettled(words)),
            Condition::Not(inner) => Ok(!self.holds(inner, speaker)?),
            Condition::All(parts) => Ok(!each(parts)?.contains(&false)),
            Condition::Any(parts) => Ok(each(parts)?.contains(&true)),
            Condition::PreviousDone => match self.in_message(|message| message.previous).flatten() {
                None | Some(Outcome::Held | Outcome::Logged) => {
                    Err(held!("it depends on an act that is not settled"))
                }
                Some(outcome) => Ok(outcome == Outcome::Done),
            },
            Condition::Owns { who, compare, count, asset } => {
                let owner = self.holder_called(speaker, who, HOLDER)?;
                let named = match self.asset_called(asset, Some(&speaker.nomic)) {
                    // "If I have at least 5 HP".
                    Err(Stop::Held(_))
                        if self.switch_of(&owner, asset)?.is_some_and(|switch| !switch.internal) =>
                    {
                        return self.compare_switch(
                            speaker,
                            Some(who),
                            asset,
                            compare.unwrap_or(Compare::Equal),
                            &count.to_string(),
                        );
                    }
                    named => named?,
                };
                let owned =
                    self.count(&owner, &named.asset().unwrap_or_else(|| named.family.name.clone()))?;
                // Someone with three Coins has two, but does not have none.
                let unstated = if *count == 0 { Compare::Equal } else { Compare::AtLeast };
                Ok(meets(compare.unwrap_or(unstated), owned.cmp(count)))
            }
            Condition::Switch { holder, switch, compare, value } => {
                self.compare_switch(speaker, holder.as_deref(), switch, *compare, value)
            }
            Condition::Is { who, what } => {
                self.is_described(speaker, &self.holder_called(speaker, who, HOLDER)?, what)
            }
        }
    }

    fn compare_switch(
        &self,
        speaker: &Speaker,
        holder: Option<&str>,
        name: &str,
        compare: Compare,
        text: &str,
    ) -> Attempt<bool> {
        let (holder, switch) = self.switch_meant(speaker, holder, name)?;
        // Even one's own: the outcome would be public.
        if switch.private && (holder != speaker.actor || !self.post().is_some_and(|post| post.private)) {
            return Err(held!("a condition cannot turn on {holder}'s {}, which is private", switch.name));
        }
        let present = self.value(&holder, &switch)?;
        if let Some((left, right)) = present.as_f64().zip(text.trim().parse::<f64>().ok()) {
            return Ok(meets(compare, left.total_cmp(&right)));
        }
        let pointed_at = present.as_str().filter(|_| compare == Compare::Equal);
        match self
            .parse_value(&switch, text, &speaker.typed, &|name, _| self.holder_called(speaker, name, HOLDER))
        {
            Ok(stated) if compare == Compare::Equal => Ok(stated == present),
            // "If my Square is White".
            Err(Stop::Held(_)) if let Some(holder) = pointed_at => self.is_described(speaker, holder, text),
            Err(stop @ (Stop::Fault(_) | Stop::Held(_))) => Err(stop),
            _ => Err(unsettled(&format!("{name} is {text}"))),
        }
    }

    /// Whether the holder's one switch for a place on a plane names that place. Nothing if it has no such switch.
    fn is_at(&self, holder: &str, place: &str) -> Attempt<Option<bool>> {
        let (book, mut verdicts) = (self.rulebook()?, Vec::new());
        for switch in book.switches.iter().filter(|switch| switch.is_public()) {
            let class = switch.value_type();
            if book.classes.get(class).is_some_and(|class| class.plane.is_some())
                && self.has_switch(holder, switch)?
                && let Some(place) = self.find(place, Some(class))?
                && self.is(&place, class)?
            {
                verdicts.push(self.value(holder, switch)? == place);
            }
        }
        Ok(verdicts.pop().filter(|_| verdicts.is_empty()))
    }

    /// The person other than the speaker whom a simple condition is about.
    pub(super) fn person_spoken_of(
        &self,
        condition: &Condition,
        speaker: &Speaker,
    ) -> Attempt<Option<String>> {
        let who = match condition {
            Condition::Not(inner) => return self.person_spoken_of(inner, speaker),
            Condition::Owns { who, .. } | Condition::Is { who, .. } => who,
            Condition::Switch { holder: Some(who), switch, .. }
                if self
                    .rulebook()?
                    .switches_named(switch)
                    .iter()
                    .all(|switch| switch.value_type() == "number") =>
            {
                who
            }
            _ => return Ok(None),
        };
        let subject = self.holder_called(speaker, who, HOLDER)?;
        Ok((subject != speaker.actor && self.is(&subject, PERSON)?).then_some(subject))
    }

    /// "a player", "a party to The Grid", "active", "the Wizard".
    pub(super) fn is_described(&self, speaker: &Speaker, holder: &str, what: &str) -> Attempt<bool> {
        let book = self.rulebook()?;
        let (folded, nomic) = book.split_nomic(what);
        let nomic = nomic.unwrap_or(&speaker.nomic);
        let qualifier = &speaker.typed.slot(what).qualifier;
        if let Some(Qualifier::PartyTo(group)) = qualifier {
            let contract = self.holder_called(speaker, book.without_nomic(group).0, CONTRACT)?;
            self.set_topic(&contract)?;
            return Ok(self.is(holder, &format!("{PARTY_TO}{contract}"))?);
        }
        if let Some(Qualifier::At(place)) = qualifier
            && let Some(verdict) = self.is_at(holder, book.without_nomic(place).0)?
        {
            return Ok(verdict);
        }
        let is_called =
            |class: &&String| book.class_words(class).iter().any(|word| is_form_of(&folded, word));
        if let Some(class) = book.classes.keys().find(is_called) {
            return Ok(self.is(holder, &book.class_within(class, nomic))?);
        }
        let mut verdicts = Vec::new();
        for switch in book.switches.iter().filter(|switch| switch.is_public()) {
            let listed = switch.values.iter().flatten().find(|value| fold(value) == folded).cloned();
            let is_local = !switch.per_nomic || switch.nomic.as_deref().unwrap_or(book.home()) == nomic;
            let value = book.word(switch.value_type(), &folded).ok().or(listed);
            if let Some(value) = value.filter(|_| is_local)
                && self.has_switch(holder, switch)?
            {
                verdicts.push(self.value(holder, switch)? == value);
            }
        }
        match verdicts.as_slice() {
            [only] => Ok(*only),
            _ => match self.holder_called(speaker, what, HOLDER) {
                Ok(other) => Ok(other == holder),
                Err(stop @ Stop::Fault(_)) => Err(stop),
                Err(_) => Err(unsettled(&format!("{holder} is {what}"))),
            },
        }
    }
}
