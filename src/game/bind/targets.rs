//! Which intent a response or a resolution means.

use super::{Binder, Speaker};
use crate::contract::{Attempt, Stop, held, refused};
use crate::game::book::PERSON;
use crate::game::state::intents::Intent;
use crate::reading::model::{Parse, Target};
use crate::words::names::{fold, listed};
use anyhow::Result;
use std::collections::BTreeSet;

/// Whether an intent is one that the act could apply to.
pub type Applies<'a> = &'a dyn Fn(&Intent) -> Result<bool>;

impl Binder<'_> {
    /// By what the act says, else the quoted text, else the thread, else by being the only one. Never empty.
    pub fn targets(&self, target: &Target, applies: Applies) -> Attempt<Vec<Intent>> {
        let sponsor = target.by.as_ref().map(|by| self.holder_called(by, PERSON)).transpose()?;
        let (sponsor, is_any) = (sponsor.as_deref(), self.docket.has_open_intent(sponsor.as_deref())?);
        let about = target.about.as_ref().filter(|_| is_any);
        let mut pool = match (sponsor, about) {
            (Some(sponsor), _) if !is_any => return Err(refused!("{sponsor} has no open intent")),
            (_, Some(about)) => self.intents_described(about, &target.about_parses, sponsor)?,
            (_, None) => self.intents_in_context(target, sponsor)?,
        };
        let is_described = sponsor.is_some() || about.is_some();
        let is_settled = is_described && (pool.len() == 1 || target.every);
        if !is_settled {
            self.narrow_by_context(&mut pool, target, is_described)?;
        }
        if pool.len() > 1 {
            let mut applicable = Vec::new();
            for intent in &pool {
                applicable.extend(applies(intent)?.then(|| intent.clone()));
            }
            if applicable.is_empty() {
                return Err(refused!("there is no open intent that this could apply to"));
            }
            pool = applicable;
        }
        match pool.as_slice() {
            [] => Err(refused!("no intent is open")),
            [only] => {
                self.situation.in_message(|message| message.last_intent = Some(only.number));
                Ok(pool)
            }
            _ if target.every => Ok(pool),
            several => {
                let titles: Vec<String> = several.iter().take(5).map(Intent::title).collect();
                Err(held!("it could mean {}; quote the one that you mean", listed(&titles, "or")))
            }
        }
    }

    fn intents_described(
        &self,
        about: &str,
        parses: &[Parse],
        sponsor: Option<&str>,
    ) -> Attempt<Vec<Intent>> {
        let (verbs, mut numbers) = (&self.ledger.rulebook()?.actions, self.docket.numbers_worded(about)?);
        let mut sponsors = BTreeSet::new();
        for verb in parses.iter().flat_map(|parse| verbs.meant_by(parse)) {
            sponsors.extend(self.docket.sponsors_of(&verb.id())?);
        }
        for (actor, nomic) in
            sponsors.into_iter().filter(|(by, _)| sponsor.is_none_or(|sponsor| sponsor == by))
        {
            let as_sponsor = Speaker { actor, nomic, ..self.speaker.clone() };
            let is_eirs = |intent: &Intent| intent.by == as_sponsor.actor && intent.nomic == as_sponsor.nomic;
            match self.situation.binder(&as_sponsor).bind(verbs, parses) {
                Ok(deed) => numbers.extend(
                    self.docket.intents_to(&deed)?.into_iter().filter(is_eirs).map(|intent| intent.number),
                ),
                Err(stop @ Stop::Fault(_)) => return Err(stop),
                Err(_) => {}
            }
        }
        // Binding was only to compare.
        self.situation.citation.borrow_mut().clause = None;
        let mut described = self.open_of(numbers, sponsor)?;
        // "The intent to appeal" may give only the start of its words.
        if described.is_empty() && self.ledger.is_guarded.get() {
            let start = format!("{} ", fold(about));
            described = self.docket.open_intents(sponsor)?;
            described.retain(|intent| fold(&intent.text).starts_with(&start));
        }
        if described.is_empty() {
            Err(held!("no open intent is plainly the one to {about}"))
        } else {
            Ok(described)
        }
    }

    /// Those that `narrow_by_context` could settle on.
    fn intents_in_context(&self, target: &Target, sponsor: Option<&str>) -> Attempt<Vec<Intent>> {
        let last =
            self.situation.in_message(|message| message.last_intent).flatten().filter(|_| !target.every);
        let mut clues = Vec::from_iter(last);
        if last.is_none() || !target.quoted.is_empty() {
            clues.extend(self.situation.thread_intents()?.into_iter().flatten());
        }
        for quoted in &target.quoted {
            clues.extend(self.docket.numbers_worded(quoted)?);
        }
        if sponsor.is_none() && clues.is_empty() && !target.every && self.docket.has_open_intent(None)? {
            self.check_guess(target)?;
        }
        if sponsor.is_none() && (!clues.is_empty() || !target.quoted.is_empty()) {
            return Ok(self.docket.open_among(clues)?);
        }
        // A sponsor's name outweighs a quotation of others' intents.
        let pointed = self.open_of(clues, sponsor)?;
        if pointed.is_empty() || target.every || !target.quoted.is_empty() {
            Ok(self.docket.open_intents(sponsor)?)
        } else {
            Ok(pointed)
        }
    }

    /// With no clue, the only open intent is taken to be meant, unless the act answers something else.
    fn check_guess(&self, target: &Target) -> Attempt<()> {
        if target.quoted.is_empty()
            && self.situation.answers_unsettled()?
            && self.situation.thread_intents()?.is_none()
        {
            Err(held!("it answers a message whose act has not taken effect; name the intent that you mean"))
        } else if target.answers_talk {
            Err(held!(
                "the text that it quotes speaks of no intent that is open; quote or name the one that you mean"
            ))
        } else {
            Ok(())
        }
    }

    fn open_of(&self, numbers: Vec<u64>, sponsor: Option<&str>) -> Result<Vec<Intent>> {
        let mut intents = self.docket.open_among(numbers)?;
        intents.retain(|intent| sponsor.is_none_or(|sponsor| intent.by == sponsor));
        Ok(intents)
    }

    /// A clue that points at an intent which is over refuses the act, so that it never lands on another.
    fn narrow_by_context(&self, pool: &mut Vec<Intent>, target: &Target, is_described: bool) -> Attempt<()> {
        let mut is_narrowed = is_described;
        let mut narrow = |pool: &mut Vec<Intent>, fits: &dyn Fn(&Intent) -> bool| {
            let is_any = pool.iter().any(fits);
            if is_any {
                pool.retain(fits);
            }
            std::mem::replace(&mut is_narrowed, true) || is_any
        };
        let mut quoted = BTreeSet::new();
        for words in &target.quoted {
            quoted.extend(self.docket.numbers_worded(words)?);
        }
        let is_quoted = |intent: &Intent| quoted.contains(&intent.number);
        if !target.quoted.is_empty()
            && !narrow(pool, &is_quoted)
            && self.situation.thread_intents()?.is_none()
        {
            return Err(refused!("the intent that it quotes is not open"));
        }
        let is_astray = !target.quoted.is_empty() && !is_described && !pool.iter().any(is_quoted);
        let last = self
            .situation
            .in_message(|message| message.last_intent)
            .flatten()
            .filter(|_| !target.every && !is_astray);
        let pointed = match last {
            Some(last) if target.quoted.is_empty() || pool.iter().any(|intent| intent.number == last) => {
                Some(vec![last])
            }
            _ => self.situation.thread_intents()?,
        };
        let Some(numbers) = pointed else { return Ok(()) };
        let is_pointed = |intent: &Intent| numbers.contains(&intent.number);
        if is_astray && pool.iter().any(is_pointed) {
            return Err(held!("it quotes one intent, and replies to another"));
        } else if narrow(pool, &is_pointed) && !is_astray {
            return Ok(());
        }
        let Some(intent) =
            numbers.last().map(|number| self.docket.intent(&number.to_string())).transpose()?.flatten()
        else {
            return Err(refused!("the intent that it answers never took effect"));
        };
        let why = self.docket.obstacle_to(&intent, &self.docket.intent_settings()?)?;
        Err(refused!("{} is over: {}", intent.title(), why.unwrap_or_default()))
    }
}
