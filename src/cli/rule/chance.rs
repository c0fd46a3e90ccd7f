//! `nomicd chance`.

use super::outcome;
use crate::arguments::Flags;
use crate::chance::beacon::Beacon;
use crate::chance::beacon::{self, Awaited};
use crate::chance::{Proof, SeedSource};
use crate::clerk::desk::{Desk, Terms};
use crate::cli::{Context, output};
use crate::daemon;
use crate::game::Order;
use crate::words::names::counted;
use crate::words::text;
use crate::words::time;
use anyhow::{Context as _, Result, ensure};
use serde_json::{Value, json};
use std::io::Read;
use std::path::{Path, PathBuf};

/// Shows or changes the source of chance, and checks a published draw
#[derive(clap::Args)]
pub struct Chance {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Recomputes each draw in a published message. Needs no game
    Check {
        /// The message, or text pasted from it [default: standard input]
        file: Option<PathBuf>,
    },
    /// Chooses the source for duties' draws from now on, and tells the list
    Use {
        source: SeedSource,
        #[command(flatten)]
        flags: Flags,
    },
    /// Enters a round of the drand beacon that no relay gave
    Beacon { round: u64, signature: String },
    /// Lets play go on without the draw that waits for the beacon, and tells the list
    GiveUp {
        /// [default: the round that the next duty waits for]
        round: Option<u64>,
        #[command(flatten)]
        flags: Flags,
    },
}

impl Chance {
    pub fn run(self, context: &Context) -> Result<()> {
        match self.command {
            None => {
                let books = context.books()?;
                let (next, pledge) =
                    books.read(|| Ok((books.game().next_draw()?, books.game().pledge()?)))?;
                context.show(&next, |_| pledge)
            }
            Some(Command::Check { file }) => check(context, file.as_deref()),
            Some(Command::Use { source, flags }) => {
                let terms: Terms = flags.into();
                let books = context.books()?;
                ensure!(
                    terms.at.is_none_or(|at| books.clock().is_ok_and(|clock| at >= clock)),
                    "past draws stand, so the source changes only from the game clock on"
                );
                let entered = Desk::over(&books).order(&terms, || Ok(vec![Order::Chance { source }]))?;
                if source == SeedSource::Drand && books.config().chance.relays.is_empty() {
                    output::remark(
                        "Now list some `relays` under [chance] in nomicd.toml, or draws will wait.",
                    );
                }
                outcome::tell(context, &books, &entered, &terms)
            }
            Some(Command::GiveUp { round, flags }) => give_up(context, round, &flags.into()),
            Some(Command::Beacon { round, signature }) => {
                let (books, beacon) = (context.books()?, Beacon::verified(round, &signature)?);
                books.write(|| books.game().keep_beacon(&beacon))
            }
        }
    }
}

fn give_up(context: &Context, round: Option<u64>, terms: &Terms) -> Result<()> {
    let (books, now) = (context.books()?, time::wall_clock());
    ensure!(
        books.read(|| books.game().next_draw())?.get("round").is_some_and(Value::is_u64),
        "this game's draws do not use the beacon"
    );
    let round = match round {
        Some(round) => round,
        None => {
            let stop = books.rehearse(|| books.game().advance(now)).err();
            stop.context("no draw waits for the beacon")?.downcast::<Awaited>()?.round
        }
    };
    let due = beacon::time_of(round);
    ensure!(
        (books.clock()?..=now).contains(&due),
        "no draw can be waiting for round {round}, which is due at {}",
        time::spoken(due)
    );
    ensure!(
        daemon::supply_beacon(&books, &Awaited { round, due }).is_err(),
        "the beacon has answered, so the draw goes ahead"
    );
    let entered = Desk::over(&books).order(terms, || Ok(vec![Order::GiveUp { round }]))?;
    outcome::tell(context, &books, &entered, terms)
}

fn check(context: &Context, file: Option<&Path>) -> Result<()> {
    let mut bytes = Vec::new();
    match file {
        Some(file) => {
            bytes = std::fs::read(file).with_context(|| format!("cannot read {}", file.display()))?
        }
        None => drop(std::io::stdin().read_to_end(&mut bytes).context("cannot read standard input")?),
    }
    let proofs = proofs_in(&bytes)?;
    ensure!(!proofs.is_empty(), "it has no draw; one starts at a line \"Label:\" and ends at \"Result:\"");
    let faults: Vec<Option<String>> =
        proofs.iter().map(|proof| proof.check().err().map(|error| error.to_string())).collect();
    let checked = || proofs.iter().zip(&faults);
    let data = checked().map(|(proof, fault)| {
        json!({ "label": proof.label, "entropy": proof.entropy, "result": proof.result, "sound": fault.is_none(), "fault": fault })
    });
    context.show(&data.collect::<Value>(), |_| {
        let verdict = |(proof, fault): (&Proof, &Option<String>)| {
            let finding = fault.as_ref().map_or_else(|| proof.finding(), |fault| format!("WRONG: {fault}."));
            format!("{}\n{}\n", text::printable(&proof.label), text::wrap(&finding, "  ", "  "))
        };
        checked().map(verdict).collect()
    })?;
    let wrong = faults.iter().flatten().count();
    ensure!(wrong == 0, "{} did not check", counted(wrong, "draw"));
    Ok(())
}

/// A message's text may be encoded, pasted text has no headers, and a saved page has tags.
fn proofs_in(bytes: &[u8]) -> Result<Vec<Proof>> {
    let message =
        mail_parser::MessageParser::default().parse(bytes).filter(|message| message.from().is_some());
    let body = message.as_ref().and_then(|message| message.body_text(0));
    let text = body.unwrap_or_else(|| String::from_utf8_lossy(bytes));
    let is_page = ["</pre>", "</p>"].iter().any(|tag| text.contains(tag));
    Proof::all_in(&if is_page { mail_parser::decoders::html::html_to_text(&text).into() } else { text })
}
