//! What one act costs, in a game that has grown and in one that has not.

use crate::archive::{self, Letter};
use crate::game::{self, Game};
use crate::{median, row};
use chrono::{DateTime, TimeDelta, Utc};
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

/// The seconds for each of a round's acts, beyond what the program takes to start and stop.
fn each_act(game: &Game, time: DateTime<Utc>, work: impl FnOnce() -> f64) -> f64 {
    let idle = |number| game.import([letter(game, time, 0, &format!("Hello {number}."))]).seconds;
    let idle = median((0..3).map(idle));
    (work() - idle) / ACTS as f64
}

fn letter(game: &Game, time: DateTime<Utc>, player: usize, text: &str) -> Letter {
    let id = format!("{}.{player}.{}", time.timestamp(), text.replace(|c: char| !c.is_alphanumeric(), ""));
    Letter::public(&game.players[player], time, id, text)
}

fn in_a_crowd(scratch: &Path) {
    let games = [100, 1000].map(|size| Game::new(scratch.join(format!("crowd{size}")), size, game::start()));
    // The last round's intent has expired by the next.
    let time =
        |part: usize, round: usize| game::start() + TimeDelta::days(15 * (part * REPEATS + round) as i64);
    let sizes = ["among 100", "among 1,000"];
    let measure = |part: usize, work: &str, outcome: &str, opening: &str, act: &dyn Fn(usize) -> String| {
        let before = games.each_ref().map(|game| game.count(outcome));
        let each = side_by_side(&games, |game, round| {
            let time = time(part, round);
            game.import([letter(game, time, 0, opening)]);
            let letters = (1..=ACTS).map(|player| letter(game, time, player, &act(player)));
            each_act(game, time, || game.import(letters).seconds)
        });
        for (game, before) in games.iter().zip(before) {
            assert!(game.count(outcome) >= before + REPEATS * ACTS, "{work}: some acts were not {outcome}");
        }
        compare(work, sizes, each);
    };
    let intent = "I intend, with Party Consent, to flip the Wizard to Player1.";
    measure(0, "supporting a unanimous intent", "done", intent, &|_| "I support.".into());
    measure(1, "suggesting a name", "held", "Hello.", &|player| format!("I attack Playre{player}."));

    let each = side_by_side(&games, |game, round| {
        let (called, last) = (time(2, round), format!("CFJ {}", (round + 1) * ACTS));
        game.import((1..=ACTS).map(|player| letter(game, called, player, "CFJ: Tea is hot.")));
        let due = called + TimeDelta::weeks(1);
        let eve = due - TimeDelta::minutes(1);
        game.run(&["advance", &eve.to_rfc3339()]);
        let each = each_act(game, eve, || game.import([letter(game, due, 0, "Hello.")]).seconds);
        assert_eq!(game.json(&["show", &last])["switches"]["Status"], "Assigned");
        each
    });
    compare("choosing a judge", sizes, each);
}

pub fn measure(scratch: &Path) {
    with_rules(scratch);
    in_a_crowd(scratch);
}
