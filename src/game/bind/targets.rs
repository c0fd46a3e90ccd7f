//! Which intent a response or a resolution means.

use super::{Binder, Speaker};
use crate::contract::{Attempt, Stop, held, refused};
use crate::game::book::PERSON;
use crate::game::state::intents::Intent;
use crate::reading::model::Target;
use crate::words::names::{fold, listed};
use anyhow::Result;

/// Whether an intent is one that the act could apply to.
pub type Applies<'a> = &'a dyn Fn(&Intent) -> Result<bool>;

impl Binder<'_> {
    /// By what the act says, else the quoted text, else the thread, else by being the only one. Never empty.
    pub fn targets(&self, target: &Target, applies: Applies) -> Attempt<Vec<Intent>> {
        let mut pool = self.docket.open_intents()?;
        let is_described = self.narrow_by_description(&mut pool, target)?;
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

    fn narrow_by_description(&self, pool: &mut Vec<Intent>, target: &Target) -> Attempt<bool> {
        if let Some(by) = &target.by {
            let sponsor = self.holder_called(by, PERSON)?;
            pool.retain(|intent| intent.by == sponsor);
            if pool.is_empty() {
                return Err(refused!("{sponsor} has no open intent"));
            }
        }
        let Some(about) = target.about.as_ref().filter(|_| !pool.is_empty()) else {
            return Ok(target.by.is_some());
        };
        let mut described = Vec::new();
        for intent in pool.drain(..) {
            let as_sponsor =
                Speaker { actor: intent.by.clone(), nomic: intent.nomic.clone(), ..self.speaker.clone() };
            let is_same = match (
                self.situation
                    .binder(&as_sponsor)
                    .bind(&self.ledger.rulebook()?.actions, &target.about_parses),
                &intent.deed,
            ) {
                (Err(stop @ Stop::Fault(_)), _) => return Err(stop),
                (Ok(deed), Some(intended)) => deed.is_same_as(intended),
                _ => false,
            };
            described.extend((is_same || is_worded(&intent, about)).then_some(intent));
        }
        // Binding was only to compare.
        self.situation.citation.borrow_mut().clause = None;
        *pool = described;
        if pool.is_empty() { Err(held!("no open intent is plainly the one to {about}")) } else { Ok(true) }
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
        let is_quoted = |intent: &Intent| target.quoted.iter().any(|quoted| is_worded(intent, quoted));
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
        let (_, why) = self.docket.status_of(&intent, &self.docket.intent_settings()?)?;
        Err(refused!("{} is over: {}", intent.title(), why.unwrap_or_default()))
    }
}

fn is_worded(intent: &Intent, words: &str) -> bool {
    let words = fold(words);
    fold(&intent.text) == words
        || words.trim_start_matches("intent ").trim_start_matches('#') == intent.number.to_string()
}
