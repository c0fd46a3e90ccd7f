//! Intents that were announced before the daemon kept the game.

use super::Intents;
use crate::contract::{Attempt, refused};
use crate::game::bind::Speaker;
use crate::game::book::PERSON;
use crate::game::model::EarlierIntent;
use crate::game::state::intents::Intent;
use crate::reading::model::{Reading, Response};
use crate::words::names::{a, fold};
use crate::words::time;

impl Intents<'_> {
    pub fn record_intent(&self, earlier: &EarlierIntent) -> Attempt<()> {
        let (by, when) = (self.ledger.member(&earlier.by, PERSON)?, time::spoken(earlier.announced));
        let is_same = |open: &Intent| {
            open.by == by && open.announced == earlier.announced && fold(&open.text) == fold(&earlier.action)
        };
        if let Some(open) = self.docket.open_intents(Some(&by))?.iter().find(|open| is_same(open)) {
            return Err(refused!("the game has that already, as {}", open.title()));
        } else if earlier.announced > self.ledger.now() {
            return Err(refused!("{when} is after the game clock, {}", time::spoken(self.ledger.now())));
        }
        let reading =
            Reading { phrase: earlier.action.clone(), parses: earlier.parses.clone(), ..Reading::default() };
        let speaker = Speaker::new(&by, self.ledger.rulebook()?.home(), earlier.typed.clone());
        let mut intent = self.table_intent(&reading, &earlier.terms, &speaker, earlier.announced)?;
        let closes = intent.closes(&self.docket.intent_settings()?);
        if closes < self.ledger.now() {
            return Err(refused!("that intent expired at {}; delete the row", time::spoken(closes)));
        }
        for (names, response) in
            [(&earlier.objectors, Response::Objection), (&earlier.supporters, Response::Support)]
        {
            for name in names {
                let person = self.ledger.member(name, PERSON)?;
                if !self.ledger.is(&person, &intent.responders)? {
                    let class = a(self.ledger.rulebook()?.class_noun(&intent.responders));
                    return Err(refused!("only {class} can respond, and {person} is not one"));
                } else if response == Response::Support && person == by {
                    return Err(refused!("{by} cannot support eir own intent"));
                } else if !self.docket.stands(&intent, response, &person)? {
                    self.docket.add_answer(self.writer, &mut intent, response, &person, earlier.announced)?;
                }
            }
        }
        self.announce_intent(intent)
    }
}
