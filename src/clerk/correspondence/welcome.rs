//! What a new player is told: eir holdings, and some moves that would work.

use super::mailer::Mailer;
use crate::clerk::Blame;
use crate::clerk::books::ActFinder;
use crate::contract::Stop;
use crate::game::{Entry, Outcome, PERSON, Post, Space, Step};
use crate::mail::Body;
use crate::reading::{Kind, Stance};
use crate::store::steps;
use anyhow::{Result, anyhow, ensure};
use serde_json::json;

const MOVES: usize = 3;
/// Nobody's first move should be one of these.
const UNWELCOMING: [Kind; 5] = [Kind::Deregister, Kind::Activity, Kind::Leave, Kind::Coe, Kind::Flip];

owner!(Welcome { books, config, store, game, templates, mailer: Mailer, act_finder: ActFinder });

impl Welcome<'_> {
    /// The welcome, if these acts were a player's first.
    pub fn welcome_after(&self, acts: &[Step]) -> Result<Option<String>> {
        let gives_address = |act: &&Step| act.effects.iter().any(|effect| effect.key.0 == Space::Address);
        match acts.iter().find(gives_address).and_then(|act| act.actor.as_ref()) {
            Some(player) if !self.game.is_office()? => self.welcome(player).map(Some),
            _ => Ok(None),
        }
    }

    pub fn welcome(&self, player: &str) -> Result<String> {
        let assets = self.game.profile(player, true).map_err(Stop::into_error)?.assets;
        let context = json!({
            "game": self.config.name, "name": player, "assets": assets.iter().collect::<Vec<_>>(),
            "moves": self.books.rehearse(|| self.first_moves(player))?, "address": self.config.address,
            "forum": self.mailer.main_forum()?.map(|forum| &forum.address),
        });
        self.templates.render("welcome.txt", context)
    }

    /// What contracts suggest, and else their verbs' examples, the newest contract first. Each is played to be sure.
    fn first_moves(&self, player: &str) -> Result<Vec<String>> {
        let (book, mut moves) = (self.game.rulebook()?, Vec::new());
        let mut candidates = self.game.suggested_moves(player)?;
        for contract in book.contracts.iter().rev() {
            let verbs = &contract.code.declared.actions;
            // The contract that registers players has the ways to stop playing.
            if contract.status.authority && verbs.iter().all(|verb| !verb.strangers) {
                candidates.extend(verbs.iter().filter_map(|verb| verb.example.clone()));
            }
        }
        // One move may open the way to another, so each search starts from the top.
        'search: while moves.len() < MOVES {
            for text in candidates.iter().filter(|text| !moves.contains(*text)) {
                if self.books.write(|| self.play_as(player, text)).blame()?.is_ok() {
                    moves.push(text.clone());
                    continue 'search;
                }
            }
            break;
        }
        Ok(moves)
    }

    fn play_as(&self, player: &str, text: &str) -> Result<()> {
        let address = self.game.addresses_of(player)?.into_iter().next().unwrap_or_default();
        let readings =
            self.act_finder.readings(&address, &Body::from_text(text))?.map_err(|limit| anyhow!(limit))?;
        let is_plain = |reading: &crate::reading::Reading| {
            let is_loss = reading.parses.iter().all(|parse| parse.verb == "@destroy");
            reading.stance == Stance::Announce && !UNWELCOMING.contains(&reading.kind) && !is_loss
        };
        ensure!(!readings.is_empty() && readings.iter().all(is_plain), "it is no first move");

        let post = Post {
            address,
            nomics: vec![self.game.rulebook()?.home().into()],
            readings: readings.into(),
            ..Post::default()
        };
        let entry = self.game.in_the_open(|| self.books.enter(self.game.now(), &Entry::Post(post)))?;
        let acts = steps::of_entry(self.store, entry)?;
        // An example may name a real player, who should not be picked on or handed powers.
        let persons = self.game.members(PERSON)?;
        let names_other = text
            .split(|c: char| !c.is_alphanumeric())
            .any(|word| word != player && persons.iter().any(|it| it == word));
        ensure!(!names_other && acts.iter().all(|act| act.outcome == Outcome::Done), "it would not work");
        Ok(())
    }
}
