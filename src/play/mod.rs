//! Runs plays: a game's mail, with what must follow. docs/authors/plays.md gives the format.

mod audition;
mod checks;
mod commands;
mod script;
mod table;
#[cfg(test)]
mod tests;

pub use audition::{Audition, try_out};

use crate::clerk::books::History;

use crate::clerk::founding::Founding;
use crate::clerk::intake::Importer;
use crate::contract::{Code, Source};
use crate::game::{Entrant, Outcome};
use crate::mail::Attachment;
use crate::offices::tables::Rule;
use crate::words::time::{self, DAY, Time};
use anyhow::{Context, Result, bail, ensure};
use script::{Direction, Expected, Line, Mail};
use serde::Serialize;
use std::collections::BTreeMap;
use std::path::Path;
use table::Table;

pub const EXTENSION: &str = "play";
pub const DEFAULT_SEED: &str = "play";
/// Players' code brings its own plays, and each day that passes is work.
const MOST_DAYS: i64 = 10 * 366;

/// What a play runs against.
#[derive(Clone, Copy)]
pub struct Stage<'a> {
    /// Stands in for any bundled contract of its id. A play may also include its files.
    pub contract: Option<&'a Source>,
    /// Where the play's paths start. With none, it can read nothing from the disk.
    pub folder: Option<&'a Path>,
    pub seed: &'a str,
    pub trial: Option<Probation<'a>>,
}

/// The terms on which the plays of staged code run.
#[derive(Clone, Copy)]
pub struct Probation<'a> {
    /// The code that the real game runs, which stands in for the bundled.
    running: &'a [Code],
    /// The code on trial is installed without the rules' authority.
    confined: bool,
}

/// How one play went.
#[derive(Debug, Serialize)]
pub struct Played {
    pub play: String,
    pub passed: bool,
    /// The first line that did not hold, if it was one line's fault.
    pub line: Option<usize>,
    pub reason: Option<String>,
}

impl std::fmt::Display for Played {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let line = self.line.map(|line| format!(":{line}")).unwrap_or_default();
        write!(out, "{}{line}: {}", self.play, self.reason.as_deref().unwrap_or("passed"))
    }
}

/// Runs a contract's own plays against its code. They touch no file, so the contract need not be trusted.
pub fn run_own<'a>(
    contract: &'a Source,
    seed: &'a str,
    trial: Option<Probation<'a>>,
) -> impl Iterator<Item = Played> {
    let stage = Stage { contract: Some(contract), folder: None, seed, trial };
    let plays = contract.files.iter().filter(|(path, _)| is_play(Path::new(path)));
    plays.map(move |(path, text)| run(&format!("{}/{path}", contract.id), text, stage))
}

pub fn is_play(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == EXTENSION)
}

/// Runs one play in a new game, in memory.
pub fn run(name: &str, text: &str, stage: Stage) -> Played {
    let short = |line, reason| Played { play: name.into(), passed: false, line, reason: Some(reason) };
    let mut play = Play {
        stage,
        game: "agora".into(),
        founder: None,
        offices: Vec::new(),
        rules: None,
        table: None,
        mails: BTreeMap::new(),
    };
    for line in script::lines(text) {
        if let Err(error) = play.take(&line) {
            return short(Some(line.number), format!("{}: {error:#}", line.text));
        }
    }
    match play.table().and_then(|table| History::over(&table.books).verify(true)) {
        Ok(_) => Played { play: name.into(), passed: true, line: None, reason: None },
        Err(error) => short(None, format!("{error:#}")),
    }
}

/// The mistakes in a play that show without running it, each with its line.
pub fn mistakes(text: &str) -> Vec<(usize, String)> {
    let mistake = |line: &Line| Some((line.number, line.step().err()?.to_string()));
    script::lines(text).iter().filter_map(mistake).collect()
}

struct Play<'a> {
    stage: Stage<'a>,
    game: String,
    founder: Option<String>,
    offices: Vec<String>,
    rules: Option<Vec<Rule>>,
    table: Option<Table>,
    /// Message-IDs by the play's names for them. The last mail's name is "".
    mails: BTreeMap<String, String>,
}

impl Play<'_> {
    fn take(&mut self, line: &Line) -> Result<()> {
        let step = line.step()?;

        if let (
            Some(table),
            Direction::At(_) | Direction::Players(_) | Direction::Mail(_) | Direction::Command { .. },
        ) = (&mut self.table, &step)
        {
            table.mark()?;
        }
        match step {
            Direction::Game(_) | Direction::Founder(_) | Direction::Offices(_) | Direction::Rules(_)
                if self.table.is_some() =>
            {
                bail!("this belongs before the first `at`")
            }
            Direction::Game(name) => self.game = name.into(),
            Direction::Founder(name) => self.founder = Some(name),
            Direction::Offices(names) => self.offices = names,
            Direction::Rules(numbers) => self.rules = Some(numbers.into_iter().map(plain_rule).collect()),
            Direction::At(time) => self.move_to(time)?,
            Direction::Players(names) => names.iter().try_for_each(|name| self.register(name))?,
            Direction::Mail(mail) => {
                let body = line.body(mail.first_line, &|path| self.stage.read(path))?;
                let attached =
                    line.attachments().map(|path| self.stage.attachment(path)).collect::<Result<Vec<_>>>()?;
                self.send(&mail, &body, &attached)?
            }
            Direction::Command { text, refusal } => {
                self.command(text, &line.continued.join("\n"), refusal)?
            }
            Direction::Check(check) => return self.check(&check),
        }
        self.table.as_ref().map_or(Ok(()), Table::check_code)
    }

    fn table(&self) -> Result<&Table> {
        self.table.as_ref().context("the game has not begun; a play needs an `at TIME` first")
    }

    fn move_to(&mut self, time: Time) -> Result<()> {
        if let Some(table) = &self.table {
            if time > time::after(table.books.began()?, MOST_DAYS * DAY) {
                bail!("a play covers at most {MOST_DAYS} days");
            }
            return Importer::over(&table.books).advance(time);
        }
        let mut founding = Founding { seed: Some(self.stage.seed.into()), ..Founding::of(&self.game, time)? };
        if !self.offices.is_empty() {
            founding.narrow_to(&self.offices, self.rules.is_some())?;
        }
        founding.rules = self.rules.take().unwrap_or(founding.rules);
        if let Some(founder) = &self.founder {
            let name = founder.split('<').next().unwrap_or_default().trim();
            let addresses = vec![table::address_of(name)];
            founding.found_by(Entrant { name: name.into(), addresses, ..Entrant::default() })?;
        }
        for bundled in &mut founding.contracts {
            self.stage.stand_in(&bundled.id).into_iter().for_each(|own| bundled.clone_from(own));
        }
        self.table = Some(Table::new(founding)?);
        Ok(())
    }

    fn register(&mut self, name: &str) -> Result<()> {
        self.send(&Mail { sender: name, ..Mail::default() }, "I register.", &[])?;
        checks::expect_outcomes(&self.acts_of("")?, &[Expected { outcomes: vec![Outcome::Done], reason: "" }])
            .with_context(|| format!("{name} did not register"))
    }

    fn send(&mut self, mail: &Mail, body: &str, attached: &[Attachment]) -> Result<()> {
        let parent = mail.parent.map(|name| self.mail_named(name)).transpose()?;
        let id = self.table()?.send(mail.sender, &mail.fora, parent, body, attached)?;
        self.mails.extend(mail.name.into_iter().chain([""]).map(|name| (name.into(), id.clone())));
        Ok(())
    }

    fn mail_named(&self, name: &str) -> Result<&str> {
        let unknown = || {
            if name.is_empty() { "no mail has been sent".into() } else { format!("no mail is named {name}") }
        };
        self.mails.get(name).map(String::as_str).with_context(unknown)
    }

    fn acts_of(&self, mail: &str) -> Result<Vec<crate::game::Step>> {
        self.table()?.acts(self.mail_named(mail)?)
    }
}

impl Stage<'_> {
    /// What takes the place of the bundled contract of an id.
    fn stand_in(&self, id: &str) -> Option<&Source> {
        let running = self.trial.into_iter().flat_map(|trial| trial.running).map(|code| &code.source);
        self.contract.into_iter().chain(running).find(|source| source.id.eq_ignore_ascii_case(id))
    }

    fn attachment(&self, path: &str) -> Result<Attachment> {
        // Otherwise code on trial could put more code on trial, without end.
        ensure!(self.trial.is_none(), "the plays of staged code attach nothing");
        Ok(Attachment {
            name: path.rsplit('/').next().unwrap_or(path).into(),
            content: self.read(path)?.into_bytes(),
        })
    }
    fn read(&self, path: &str) -> Result<String> {
        match (self.folder, self.contract.and_then(|contract| contract.files.get(path))) {
            (Some(folder), _) => {
                std::fs::read_to_string(folder.join(path)).with_context(|| format!("cannot read {path}"))
            }
            (None, Some(text)) => Ok(text.clone()),
            (None, None) => bail!("the contract has no file {path}"),
        }
    }
}

fn plain_rule(number: u64) -> Rule {
    Rule {
        number,
        title: format!("Title {number}"),
        power: 1.0,
        text: format!("The text of {number}."),
        ..Rule::default()
    }
}
