//! Importing a year of mail and a decade of it, and then working on each game.

use crate::archive::{self, Letter};
use crate::game::{self, Game, Used, output};
use crate::{median, row, seconds};
use chrono::{DateTime, TimeDelta, Utc};
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::process::Command;

const SMALL: usize = 10_000;
const LARGE: usize = 100_000;
const REPEATS: usize = 15;
/// A small import is over so soon that one run says more of the machine's moment than of the program.
const SMALL_IMPORTS: usize = 7;
const PYTHON: &str = "import email, email.policy, mailbox, sys
for m in mailbox.mbox(sys.argv[1], lambda f: email.message_from_binary_file(f, policy=email.policy.default)):
    m['From'], m['Date'], m['Subject'], m['Message-ID'], m.get_body().get_content()";

struct Imported {
    game: Game,
    used: Used,
    /// The time of the last message.
    clock: DateTime<Utc>,
}

fn import(folder: PathBuf, count: usize) -> Imported {
    let game = Game::new(folder, 40, game::start());
    let mut clock = game::start();
    let used = game
        .import(archive::years(&game.players, game::start(), count).inspect(|letter| clock = letter.time));
    Imported { game, used, clock }
}

/// The same for `agora-2026`, with the ruleset that `NOMICD_TEST_RULESET` names or else the game's own.
pub fn measure_today(scratch: &Path) {
    let ruleset = std::env::var("NOMICD_TEST_RULESET").ok();
    let rules = ruleset.iter().flat_map(|file| ["--rules", file]);
    let options: Vec<&str> = ["--game", "agora-2026"].into_iter().chain(rules).collect();
    let [small, large] = [SMALL, LARGE].map(|count| {
        let start: DateTime<Utc> = "2026-06-01T10:00:00Z".parse().unwrap();
        // Spendies are handed out as a month begins.
        let game =
            Game::registered(scratch.join(format!("game{count}")), 40, start - TimeDelta::days(1), &options);
        for office in ["Promotor", "Assessor", "Arbitor"] {
            game.run(&["set", office, "Holder", &game.players[0]]);
        }
        let used = game.import(archive::years_of_today(&game.players, start, count));
        assert_eq!((game.count("held"), game.count("failed")), (0, 0), "some acts were not done");
        used
    });
    row("import of 10,000 messages", rate(small.seconds), None);
    growth(small, large);
}

fn rate(seconds: f64) -> String {
    format!("{:.0} messages/s", SMALL as f64 / seconds)
}

fn growth(small: Used, large: Used) {
    let (time, memory) = (large.seconds / small.seconds, large.peak_mib / small.peak_mib);
    row(
        "import of 100,000",
        format!("{:.1} s, {time:.1}x the time", large.seconds),
        Some(("12x", time <= 12.0)),
    );
    let is_lean = memory <= 2.0 && large.peak_mib < 150.0;
    row(
        "  peak memory",
        format!("{:.0} MiB, {memory:.1}x", large.peak_mib),
        Some(("2x and 150 MiB", is_lean)),
    );
}

/// The least that any importer must do: parse each message, and store it durably.
fn parse_and_insert(mbox: &Path) {
    let conn = rusqlite::Connection::open(mbox.with_extension("sqlite")).unwrap();
    conn.execute_batch("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE mail (id, subject, length, raw); BEGIN").unwrap();
    let messages =
        mail_parser::mailbox::mbox::MessageIterator::new(BufReader::new(std::fs::File::open(mbox).unwrap()));
    for (message, number) in messages.map(Result::unwrap).zip(1..) {
        let parsed = mail_parser::MessageParser::new().parse(message.contents()).unwrap();
        let row = (
            parsed.message_id(),
            parsed.subject(),
            parsed.body_text(0).unwrap().len() as i64,
            message.contents(),
        );
        conn.prepare_cached("INSERT INTO mail VALUES (?, ?, ?, ?)").unwrap().execute(row).unwrap();
        if number % 2000 == 0 {
            conn.execute_batch("COMMIT; BEGIN").unwrap();
        }
    }
    conn.execute_batch("COMMIT").unwrap();
}

pub fn measure(scratch: &Path) {
    let side_by_side = |run| {
        let small = import(scratch.join(format!("small{run}")), SMALL);
        let bare = seconds(|| parse_and_insert(&small.game.mbox()));
        (small, bare)
    };
    let (mut smalls, bares): (Vec<_>, Vec<_>) = (0..SMALL_IMPORTS).map(side_by_side).unzip();
    smalls.sort_by(|one, other| one.used.seconds.total_cmp(&other.used.seconds));
    let (small, bare) = (smalls.swap_remove(SMALL_IMPORTS / 2), median(bares));
    let python = seconds(|| output(Command::new("python3").args(["-c", PYTHON]).arg(small.game.mbox())));
    row("import of 10,000 messages", rate(small.used.seconds), None);
    for (peer, seconds, aim) in
        [("  Python's parse alone", python, 15.0), ("  bare parse and insert", bare, 0.4)]
    {
        let lead = seconds / small.used.seconds;
        row(
            peer,
            format!("{}; import is {lead:.2}x that", rate(seconds)),
            Some((&format!("{aim}x"), lead >= aim)),
        );
    }

    let large = import(scratch.join("large"), LARGE);
    growth(small.used, large.used);
    let (database, mail) = (game::size(&large.game.database()), game::size(&large.game.mbox()));
    row(
        "  database",
        format!("{:.0} MB, {:.2}x the mail", database / 1e6, database / mail),
        Some(("1.5x", database <= 1.5 * mail)),
    );

    compare("show", [&small, &large], |imported, _| drop(imported.game.run(&["show", "Player1"])));
    compare("report grid", [&small, &large], |imported, _| drop(imported.game.run(&["report", "grid"])));
    compare("one new message", [&small, &large], |imported, turn| {
        imported.game.import([Letter::public(
            &imported.game.players[1 + turn],
            imported.clock,
            format!("new{turn}"),
            "I move east.",
        )]);
    });

    let site = |imported: &Imported| {
        seconds(|| imported.game.run(&["site", imported.game.folder.join("site").to_str().unwrap()]))
    };
    row("the whole site", format!("{:.1} s small, {:.1} s large", site(&small), site(&large)), None);
    compare("one message and the site", [&small, &large], |imported, turn| {
        let player = &imported.game.players[1 + turn];
        imported.game.import([Letter::public(
            player,
            imported.clock,
            format!("newer{turn}"),
            "I move west.",
        )]);
        site(imported);
    });

    let week_ago = (large.clock - TimeDelta::weeks(1)).to_rfc3339();
    let acts = large.game.json(&["log", "--since", &week_ago, "--outcome", "done"]);
    let ruling =
        median((0..5).map(|turn| seconds(|| large.game.run(&["void", acts[turn]["id"].as_str().unwrap()]))));
    let share = large.used.seconds / ruling;
    row(
        "ruling on last week's act",
        format!("{:.0} ms, 1/{share:.0} of the import", ruling * 1e3),
        Some(("1/20", share > 20.0)),
    );
    row("verify", format!("{:.2} s", seconds(|| large.game.run(&["verify"]))), None);
}

/// Takes turns between the games, so that both meet the same load.
fn compare(work: &str, games: [&Imported; 2], once: impl Fn(&Imported, usize)) {
    let samples: Vec<[f64; 2]> =
        (0..REPEATS).map(|turn| games.map(|game| seconds(|| once(game, turn)))).collect();
    let [small, large] = [0, 1].map(|side| median(samples.iter().map(|pair| pair[side])) * 1e3);
    row(
        work,
        format!("{small:.1} ms small, {large:.1} ms large, {:.1}x", large / small),
        Some(("2x", large <= 2.0 * small)),
    );
}
