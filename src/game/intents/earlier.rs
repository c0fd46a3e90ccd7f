//! Intents that were announced before the daemon kept the game.

use super::Intent;
use crate::contract::{Attempt, refused};
use crate::game::holders::PERSON;
use crate::game::slots::Speaker;
use crate::game::{EarlierIntent, Game};
use crate::reading::model::{Reading, Response};
use crate::words::names::{a, fold};
use crate::words::time;
use anyhow::Result;

impl Game {
    pub(in crate::game) fn record_intent(&self, earlier: &EarlierIntent) -> Attempt<()> {
        let (by, when) = (self.member(&earlier.by, PERSON)?, time::spoken(earlier.announced));
        let is_same = |open: &Intent| {
            open.by == by && open.announced == earlier.announced && fold(&open.text) == fold(&earlier.action)
        };
        if let Some(open) = self.open_intents()?.iter().find(|open| is_same(open)) {
            return Err(refused!("the game has that already, as {}", open.title()));
        } else if earlier.announced > self.now() {
            return Err(refused!("{when} is after the game clock, {}", time::spoken(self.now())));
        }
        let reading =
            Reading { phrase: earlier.action.clone(), parses: earlier.parses.clone(), ..Reading::default() };
        let speaker = Speaker::new(&by, self.rulebook()?.home(), earlier.typed.clone());
        let mut intent = self.table_intent(&reading, &earlier.terms, &speaker, earlier.announced)?;
        let closes = intent.closes(&self.intent_settings()?);
        if closes < self.now() {
            return Err(refused!("that intent expired at {}; delete the row", time::spoken(closes)));
        }
        for (names, response) in
            [(&earlier.objectors, Response::Objection), (&earlier.supporters, Response::Support)]
        {
            for name in names {
                let person = self.member(name, PERSON)?;
                if !self.is(&person, &intent.responders)? {
                    let class = a(self.rulebook()?.class_noun(&intent.responders));
                    return Err(refused!("only {class} can respond, and {person} is not one"));
                } else if response == Response::Support && person == by {
                    return Err(refused!("{by} cannot support eir own intent"));
                } else if !self.stands(&intent, response, &person)? {
                    self.add_answer(&mut intent, response, &person, earlier.announced)?;
                }
            }
        }
        self.announce_intent(intent)
    }

    pub(in crate::game) fn open_intent_texts(&self) -> Result<Vec<String>> {
        Ok(self.open_intents()?.into_iter().map(|intent| intent.text).collect())
    }
}
