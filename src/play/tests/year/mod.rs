//! Seeded random players play each game for a year. That is slow, so `cargo test` leaves it out and CI adds it:
//! `cargo test year:: -- --ignored`. `YEAR_SEED` gives them another seed.

mod agora;
mod blognomic;
mod cycle13;
mod runners;

use crate::clerk::books::History;
use crate::clerk::desk::{Desk, Terms};
use crate::clerk::founding::Founding;
use crate::clerk::intake::Importer;
use crate::game::{Order, Outcome, Remark};
use crate::play::table::Table;
use crate::words::time::{self, HOUR};
use serde_json::Value;
use std::collections::BTreeMap;

const PLAYERS: [&str; 5] = ["Ada", "Bo", "Cy", "Di", "Ed"];
const DAYS: i64 = 365;

/// Sentences, each with how often it is tried. `<a|b>` is one of those, `<1..6>` a number, and `<@class>` a member.
type Repertoire = [(usize, &'static str)];

struct Year {
    table: Table,
    state: u64,
    /// How many acts had each outcome.
    outcomes: BTreeMap<&'static str, usize>,
    announcements: String,
}

impl Year {
    fn of(game: &str) -> Self {
        let seed = std::env::var("YEAR_SEED").map_or(1, |seed| seed.parse().unwrap());
        let founding = Founding::of(game, time::parse("2024-01-01 09:00").unwrap()).unwrap();
        let table = Table::new(Founding { seed: Some(seed.to_string()), ..founding }).unwrap();
        let year = Self { table, state: seed, outcomes: BTreeMap::new(), announcements: String::new() };
        for player in PLAYERS {
            year.table.send(player, &[], None, "I register.", &[]).unwrap();
        }
        year
    }

    /// Plays `turn` every few hours, and checks `invariants` after each. Every report is written once a month.
    fn play(&mut self, turns_a_day: i64, turn: fn(&mut Self), invariants: fn(&Self)) {
        let began = self.table.books.began().unwrap();
        for number in 1..=DAYS * turns_a_day {
            self.table.mark().unwrap();
            Importer::over(&self.table.books)
                .advance(time::after(began, number * 24 * HOUR / turns_a_day))
                .unwrap();
            turn(self);
            self.table.check_code().unwrap();
            self.take_note();
            invariants(self);
            if number % (30 * turns_a_day) == 0 {
                for report in &self.table.books.read(|| self.table.books.game().rulebook()).unwrap().reports {
                    self.table.report(&report.name).unwrap();
                }
            }
        }
        let verified = History::over(&self.table.books).verify(true).unwrap();
        println!("{:?} in {} steps", self.outcomes, verified.steps);
    }

    fn take_note(&mut self) {
        for step in self.table.steps_since_mark().unwrap() {
            let is_sound = step.message_id.is_some() || step.actor.is_some() || step.outcome == Outcome::Done;
            assert!(is_sound, "a duty stopped: {step:?}");
            if step.message_id.is_some() {
                *self.outcomes.entry(step.outcome.name()).or_default() += 1;
            }
            for remark in &step.remarks {
                if let Remark::Announce { subject, text } = remark {
                    self.announcements += &format!("{subject}\n{text}\n");
                }
            }
        }
    }

    /// So that a year in which little worked does not pass.
    fn assert_lively(&self, least_done: usize, milestones: &[&str]) {
        assert!(self.outcomes["done"] >= least_done, "{:?}", self.outcomes);
        for milestone in milestones {
            assert!(self.announcements.contains(milestone), "nobody heard of {milestone:?}");
        }
    }

    /// SplitMix64.
    fn below(&mut self, count: usize) -> usize {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((mixed ^ (mixed >> 31)) % count as u64) as usize
    }

    fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    fn any<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn filled(&mut self, template: &str) -> String {
        let Some((before, rest)) = template.split_once('<') else { return template.into() };
        let (blank, after) = rest.split_once('>').unwrap();
        let words = if let Some(class) = blank.strip_prefix('@') {
            let members = self.members(class);
            if members.is_empty() {
                format!("{} 1", class.replace("open matter", "Proposal"))
            } else {
                self.any(&members)
            }
        } else if let Some((low, high)) = blank.split_once("..") {
            let (low, high): (usize, usize) = (low.parse().unwrap(), high.parse().unwrap());
            (low + self.below(high - low + 1)).to_string()
        } else {
            self.any(&blank.split('|').collect::<Vec<_>>()).into()
        };
        format!("{before}{words}{}", self.filled(after))
    }

    fn sentence(&mut self, repertoire: &Repertoire) -> String {
        let weighted: Vec<&str> =
            repertoire.iter().flat_map(|(weight, sentence)| vec![*sentence; *weight]).collect();
        let template = self.any(&weighted);
        self.filled(template)
    }

    fn say(&mut self, player: &str, fora: &[&str], text: &str) {
        let text = self.filled(text);
        self.table.send(player, fora, None, &text, &[]).unwrap();
    }

    /// One player, any of them, posts a few sentences.
    fn someone_posts(&mut self, repertoire: &Repertoire) {
        let player = self.any(&PLAYERS);
        let sentences: Vec<String> = (0..=self.below(3)).map(|_| self.sentence(repertoire)).collect();
        self.say(player, &[], &sentences.join("\n\n"));
    }

    /// An entry that would be refused is left out.
    fn officer_orders(&self, order: Order) {
        let refusal = Desk::over(&self.table.books).order(&Terms::default(), || Ok(vec![order])).err();
        assert!(
            refusal.as_ref().is_none_or(|error| error.is::<crate::clerk::desk::RefusedOrder>()),
            "{refusal:?}"
        );
    }

    fn officer_grants(&mut self, owner: &str, count: i64, asset: &str) {
        let (owner, asset) = (self.filled(owner), self.filled(asset));
        self.officer_orders(Order::Grant { owner, count, asset });
    }

    fn officer_sets(&mut self, holder: &str, switch: &str, value: &str) {
        let (holder, value) = (self.filled(holder), self.filled(value));
        self.officer_orders(Order::Set { holder, switch: switch.into(), value });
    }

    fn members(&self, class: &str) -> Vec<String> {
        self.table.books.read(|| self.table.books.game().members(class)).unwrap()
    }

    fn value(&self, holder: &str, switch: &str) -> Value {
        let (books, game) = (&self.table.books, self.table.books.game());
        let read = || Ok(game.switch_of(holder, switch)?.map(|switch| game.value(holder, &switch).unwrap()));
        books.read(read).unwrap().unwrap_or_default()
    }

    fn number(&self, holder: &str, switch: &str) -> i64 {
        self.value(holder, switch).as_i64().unwrap()
    }

    /// Empty for null.
    fn text(&self, holder: &str, switch: &str) -> String {
        self.value(holder, switch).as_str().unwrap_or_default().into()
    }

    /// Each owner, and eir count.
    fn holdings(&self, asset: &str) -> Vec<(String, i64)> {
        self.table
            .books
            .read(|| self.table.books.game().owners(asset))
            .unwrap()
            .into_iter()
            .map(|holding| (holding.owner, holding.count))
            .collect()
    }
}
