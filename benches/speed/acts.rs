//! What one act costs, in a game that has grown and in one that has not.

use crate::archive::{self, Letter};
use crate::game::{self, Game};
use crate::{median, row};
use chrono::TimeDelta;
use std::path::Path;

const REPEATS: usize = 5;
/// Few enough for the smaller crowd to do once each.
const ACTS: usize = 90;
const MESSAGES: usize = 4000;

/// The sentences of ten rules. `#` stands for letters that make a name new.
const RULES: [&str; 10] = [
    "Players start with 5 Nut#s.",
    "Every Friday, each player gains 1 Nut#.",
    "Players may buy a Kite# for 3 Nut#s.",
    "Once a day, a player can splash# another player, who then loses 1 Nut#.",
    "Whenever a player splash#s another, the target gains 2 Kite#s.",
    "Each player has a Temper#, which is Mild#, Sunny# or Stormy#.",
    "A Stormy# player cannot vote.",
    "Whenever a proposal is adopted, its author earns 2 Nut#s.",
    "The Captain# is an office.",
    "The first player to have 900 Kite#s wins.",
];

fn compare(work: &str, sizes: [&str; 2], [small, large]: [f64; 2]) {
    let figures = format!(
        "{:.0} µs {}, {:.0} µs {}, {:.1}x",
        small * 1e6,
        sizes[0],
        large * 1e6,
        sizes[1],
        large / small
    );
    row(work, figures, Some(("2x", large <= 2.0 * small)));
}

/// The median for each game. They take turns, so that both meet the same load.
fn side_by_side(games: &[Game; 2], once: impl Fn(&Game, usize) -> f64) -> [f64; 2] {
    let samples: Vec<[f64; 2]> =
        (0..REPEATS).map(|round| games.each_ref().map(|game| once(game, round))).collect();
    [0, 1].map(|side| median(samples.iter().map(|pair| pair[side])))
}

fn with_rules(scratch: &Path) {
    let games = ["bare", "ruled"].map(|name| Game::new(scratch.join(name), 40, game::start()));
    let rule = |number: usize| {
        let letters = format!("{}ot", char::from(b'a' + (number / RULES.len()) as u8));
        let text = RULES[number % RULES.len()].replace('#', &letters);
        format!("Enact a rule titled \"Custom {number}\" with power 3 and the text: {{ {text} }}\n\n")
    };
    let file = scratch.join("rules.txt");
    for first in (0..200).step_by(RULES.len()) {
        std::fs::write(&file, (first..first + RULES.len()).map(rule).collect::<String>()).unwrap();
        let said =
            games[1].run(&["apply", file.to_str().unwrap(), "--ai", "3", "--as", &format!("Custom {first}")]);
        assert_eq!(said.matches("Runs:").count(), RULES.len(), "some rules do not run: {said}");
    }
    let each = side_by_side(&games, |game, round| {
        let mail =
            archive::years(&game.players, game::start(), (round + 1) * MESSAGES).skip(round * MESSAGES);
        game.import(mail).seconds / (MESSAGES / 2) as f64
    });
    compare("an act, with 200 rules that run", ["without", "with"], each);
}

fn in_a_crowd(scratch: &Path) {
    let games = [100, 1000].map(|size| Game::new(scratch.join(format!("crowd{size}")), size, game::start()));
    let mut day = 0;
    let mut measure = |work: &str, outcome: &str, opening: &str, act: &dyn Fn(usize) -> String| {
        let before = games.each_ref().map(|game| game.count(outcome));
        let each = side_by_side(&games, |game, round| {
            // The last intent has expired by then.
            let time = game::start() + TimeDelta::days(day + 15 * round as i64);
            let letter = |player: usize, text: &str| {
                Letter::public(&game.players[player], time, format!("{day}.{round}.{player}"), text)
            };
            game.import([letter(0, opening)]);
            game.import((1..=ACTS).map(|player| letter(player, &act(player)))).seconds / ACTS as f64
        });
        for (game, before) in games.iter().zip(before) {
            assert!(game.count(outcome) >= before + REPEATS * ACTS, "{work}: some acts were not {outcome}");
        }
        day += 15 * REPEATS as i64;
        compare(work, ["among 100", "among 1,000"], each);
    };
    let intent = "I intend, with Party Consent, to flip the Wizard to Player1.";
    measure("supporting a unanimous intent", "done", intent, &|_| "I support.".into());
    measure("suggesting a name", "held", "Hello.", &|player| format!("I attack Playre{player}."));
    measure("choosing a judge", "done", "Hello.", &|player| {
        format!("I call for judgement on \"{player} is odd.\"")
    });
}

pub fn measure(scratch: &Path) {
    with_rules(scratch);
    in_a_crowd(scratch);
}
