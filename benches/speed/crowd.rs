//! A game with 1,000 players, 1,000 subscribers and every Square painted, against a tenth of each.

use crate::archive::Letter;
use crate::game::{self, Game};
use crate::{row, seconds};
use chrono::TimeDelta;
use std::path::Path;

const SQUARES: usize = 101 * 101;
/// Ten times the size makes linear work 10 times as long, and quadratic work 100.
const MOST_GROWTH: f64 = 20.0;

fn timings(scratch: &Path, size: usize) -> Vec<(&'static str, f64)> {
    let mut made = None;
    let joining =
        seconds(|| made = Some(Game::new(scratch.join(format!("game{size}")), size, game::start())));
    let game = made.unwrap();
    let paint = |square: usize| {
        format!("\"({}, {})\",Colour,{}\n", square % 101, square / 101, ["Red", "Blue", "Green"][square % 3])
    };
    let table =
        String::from("holder,switch,value\n") + &(0..SQUARES * size / 1000).map(paint).collect::<String>();
    let mut timings = vec![
        ("everyone registers and joins", joining),
        ("the Squares are painted", seconds(|| game.load(table))),
    ];

    let turn = "I flip my Colour to Red. I move north. I award Player0 a Lotto Ticket numbered 101.";
    let everyone = |text: &str, time| {
        let letter = |name: &String| Letter::public(name, time, format!("{name}.{}", text.len()), text);
        game.import(game.players[1..].iter().map(letter)).seconds
    };
    timings.push(("everyone takes a turn", everyone(turn, game::start())));
    let motion = "I submit this proposal: {Repeal Rule 101.} I intend, with Party Consent, to flip the Wizard to Player1.";
    game.import([Letter::public(&game.players[0], game::start(), "motion".into(), motion)]);
    timings.push(("everyone supports one intent", everyone("I support.", game::start())));

    let conn = rusqlite::Connection::open(game.database()).unwrap();
    let readers = format!("WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < {size})");
    conn.execute(&format!("{readers} INSERT INTO subscriber (address, token) SELECT 'reader' || i || '@example.org', 't' || i FROM n"), []).unwrap();
    conn.execute("INSERT INTO subscription (address, topic) SELECT address, 'digest' FROM subscriber", [])
        .unwrap();
    drop(conn);
    timings.push((
        "the week's duties, reports and mail",
        seconds(|| game.run(&["run", "--once", "--at", "2009-06-08 01:00"])),
    ));
    assert!(
        std::fs::read_dir(game.folder.join("outbox/new")).unwrap().count() > size,
        "not every subscriber was mailed"
    );

    let voting = everyone("I vote FOR Proposal 1.", game::start() + TimeDelta::weeks(1));
    timings.push(("everyone votes", voting));
    timings.push(("the votes are counted", seconds(|| game.run(&["advance", "2009-06-15"]))));

    let site = game.folder.join("site");
    timings.push(("the site", seconds(|| game.run(&["site", site.to_str().unwrap()]))));
    timings.push(("verify", seconds(|| game.run(&["verify"]))));
    row(&format!("the database for {size}"), format!("{:.0} MB", game::size(&game.database()) / 1e6), None);
    timings
}

pub fn measure(scratch: &Path) {
    for ((work, small), (_, large)) in timings(scratch, 100).into_iter().zip(timings(scratch, 1000)) {
        let figures = format!("{small:.2} s for 100, {large:.2} s for 1,000, {:.1}x", large / small);
        row(work, figures, Some(("not quadratic", large / small <= MOST_GROWTH)));
    }
}
