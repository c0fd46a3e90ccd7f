//! A seeded game in which rules that lean on each other are enacted, amended, repealed and voided.
//!
//! `NOMICD_TEST_SEEDS` sets how many games it plays.

use super::*;
use crate::post::office::at;
use chrono::{DateTime, TimeDelta, Utc};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use std::collections::{BTreeMap, BTreeSet};

const SEEDS: u64 = 2;
const TURNS: usize = 24;
const FAULTS: [&str; 2] = ["code is at fault", "nothing could be made of the text"];

/// Each rule's title, and the texts that it may have. Only the first declares Gold.
const RULES: [(&str, [&str; 3]); 5] = [
    (
        "Mint",
        [
            "Gold is a currency. Every day, each player gets 3 Gold.",
            "Players start with 10 Gold. Every Monday, each player with more than 12 Gold loses 2 Gold.",
            "Gold is a currency. Once a day, a player can dig, gaining 1d6 Gold. Digging is good for the soul.",
        ],
    ),
    (
        "Shop",
        [
            "Hats are an asset. A player can pay 2 Gold to get a Hat.",
            "Hats are a fixed asset. When this rule passes, everyone gets a Hat.",
            "A player can pay 4 Gold to get a Water Gnome.",
        ],
    ),
    (
        "Spirit",
        [
            "Each player has a Mood, which is Calm, Merry or Cross. A player can flip eir Mood by announcement.",
            "Each player has a Mood, which is Calm or Cross. Karma is a player switch, a whole number that defaults to 0.",
            "Karma is a player switch, a whole number that defaults to 0. Once a day, a player can sing, gaining 1d6 Karma.",
        ],
    ),
    (
        "Pot",
        [
            "The Jackpot is a number, initially 10. Every day, the Jackpot increases by 5.",
            "The Jackpot is a number, initially 10. A player can claim the jackpot. When e does so, e gets Gold equal to the Jackpot, and the Jackpot is set to 0.",
            "Every day, a random player gets 2 Gold. The first player to have 20 Gold wins the game.",
        ],
    ),
    (
        "Order",
        [
            "Voting lasts 2 days. Whoever votes gains 1 Gold.",
            "Whenever a proposal is adopted, its author gains 10 Karma. A Cross player cannot dig.",
            "Once a day, a player can rob another player, who then loses 1 Gold.",
        ],
    ),
];

const POSTS: [&str; 6] = [
    "I dig. I sing.",
    "I buy a Hat. I buy a Water Gnome.",
    "I flip my Mood to Merry. I dig.",
    "I flip my Mood to Cross. I sing.",
    "I claim the jackpot. I give Bo 2 Gold.",
    "I rob Ada. I give Wiz a Hat.",
];

struct History {
    office: Office,
    dice: TestRng,
    now: DateTime<Utc>,
    changes: usize,
    /// How often each kind of thing has happened, to show that the game was no empty one.
    tally: BTreeMap<&'static str, usize>,
}

impl History {
    fn new(seed: u64) -> Self {
        let (office, now) = (Office::new(), at("2009-06-01 10:00"));
        let dice = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(4));
        Self { office, dice, now, changes: 0, tally: BTreeMap::new() }
    }

    fn pick(&mut self, choices: usize) -> usize {
        self.dice.next_u32() as usize % choices
    }

    fn list(&self, command: &str) -> Vec<Value> {
        self.office.json(&[command]).as_array().unwrap().clone()
    }

    /// The game may refuse an order, but nothing may crash.
    fn order(&mut self, kind: &'static str, arguments: &[&str]) {
        let output = self.office.command(arguments).output().unwrap();
        assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments:?}: {output:?}");
        *self.tally.entry(kind).or_default() += usize::from(output.status.success());
    }

    /// The title of each rule in force. A voided repeal can leave two of one title.
    fn rules(&self) -> BTreeMap<String, String> {
        let ruleset = self.office.ok(&["report", "ruleset"]);
        let heading = regex::Regex::new(r"(?m)^(Rule \d+)/\d+ .*\n(.*)").unwrap();
        heading.captures_iter(&ruleset).map(|found| (found[1].into(), found[2].into())).collect()
    }

    /// By the officer at once, or by a proposal that takes effect in some later round.
    fn change_a_rule(&mut self) {
        let (title, texts) = RULES[self.pick(RULES.len() + 1) % RULES.len()];
        let text = texts[self.pick(texts.len())];
        let (kind, change) =
            match self.rules().into_iter().find_map(|(rule, own)| (own == title).then_some(rule)) {
                None => ("enacted", enactment(title, text)),
                Some(rule) if self.pick(3) == 0 => ("repealed", format!("Repeal {rule}.")),
                Some(rule) => ("amended", format!("Amend {rule} to read: {{{{ {text} }}}}")),
            };
        self.changes += 1;
        let name = format!("Change {}", self.changes);
        if kind != "enacted" && self.pick(3) == 0 {
            self.office.post(Note::public(
                "Bo",
                &format!("I submit a proposal titled \"{name}\" (AI 3): {{ {change} }}"),
            ));
        } else {
            self.order(kind, &applying(&self.office, &name, &change).each_ref().map(String::as_str));
        }
    }

    fn play(&mut self) {
        for player in PLAYERS {
            let post = POSTS[self.pick(POSTS.len())];
            self.office.post(Note::public(player, &format!("{post} I vote FOR on all proposals.")));
        }
        let minutes = self.pick(48 * 60);
        self.now += TimeDelta::minutes(minutes as i64);
        self.office.run_at(&self.now.format("%F %R").to_string());
    }

    /// One of the latest rule changes or uses of a rule, or else the last such ruling.
    fn void(&mut self) {
        if let Some(last) = self.list("rulings").last().filter(|_| self.pick(4) == 0) {
            return self.order("undone", &["undo", &last["number"].to_string()]);
        }
        let (is_change, mut steps) = (self.pick(3) > 0, self.list("log"));
        steps.retain(|step| if is_change { step["kind"] == "clause" } else { is_under_a_rule(step) });
        steps.retain(|step| step["outcome"] == "done");
        if let Some(step) = steps.iter().rev().nth(self.pick(4)) {
            self.order(
                if is_change { "change voided" } else { "use voided" },
                &["void", step["id"].as_str().unwrap()],
            );
        }
    }

    /// Nothing outlives its rule, and no code has erred.
    fn check(&self) {
        let (rules, contracts) = (self.rules(), self.list("code"));
        for contract in contracts {
            let title = contract["title"].as_str().unwrap();
            assert!(contract["suspended"].is_null(), "{contract}");
            assert!(!title.starts_with("Rule ") || rules.contains_key(title), "{contract}");
        }
        if !rules.values().any(|title| title == "Mint") {
            assert_eq!(PLAYERS.map(|player| owned(&self.office, player, "Gold")), [0; 3]);
        }
    }

    fn finish(mut self) -> BTreeSet<&'static str> {
        self.office.ok(&["verify", "--deep"]);
        let steps = self.list("log");
        let is_faulty = |step: &&Value| FAULTS.iter().any(|words| step.to_string().contains(words));
        let faulty: Vec<_> = steps.iter().filter(is_faulty).collect();
        assert!(faulty.is_empty(), "{faulty:#?}");
        let done = || steps.iter().filter(|step| step["outcome"] == "done");
        let is_adopted = |step: &&Value| step["actor"].as_str().is_some_and(|by| by.starts_with("Proposal "));
        self.tally.insert("used", done().filter(|step| is_under_a_rule(step)).count());
        self.tally.insert("adopted", done().filter(is_adopted).count());
        println!("{:?}", self.tally);
        self.tally.into_iter().filter(|(_, count)| *count > 0).map(|(kind, _)| kind).collect()
    }
}

fn is_under_a_rule(step: &Value) -> bool {
    step["kind"] == "act"
        && step["contract"].as_str().is_some_and(|by| by.starts_with("Rule ") || by.starts_with("rule_"))
}

#[test]
fn history_replays_whatever_is_enacted_amended_repealed_and_voided() {
    let seeds = std::env::var("NOMICD_TEST_SEEDS").map_or(SEEDS, |seeds| seeds.parse().unwrap());
    let mut seen = BTreeSet::new();
    for seed in 1..=seeds {
        println!("seed {seed}");
        let mut history = History::new(seed);
        for turn in 1..=TURNS {
            history.change_a_rule();
            history.play();
            if turn % 3 == 0 {
                history.void();
                history.check();
            }
        }
        seen.extend(history.finish());
    }
    let all = ["enacted", "amended", "repealed", "adopted", "used", "change voided", "use voided", "undone"];
    assert_eq!(seen, all.into());
}
