//! The command line.

mod author;
mod help;
mod look;
mod machine;
mod operate;
mod output;
mod peek;
mod publish;
mod rule;
mod start;
mod terminal;

use crate::apart::{self, Job};
use crate::chance::beacon::Awaited;
use crate::clerk::Books;
use crate::report;
use crate::{arguments, daemon, play};
use anyhow::Result;
use clap::CommandFactory;
use clap::parser::ValueSource;
use clap::{FromArgMatches, Parser, Subcommand};
use std::path::PathBuf;
use std::process::ExitCode;

/// Keeps a nomic played by e-mail: reads the list, applies the acts, and mails receipts and reports.
#[derive(Parser)]
#[command(
    name = "nomicd",
    version,
    after_help = "TIME is in UTC: 2009-06-01, \"2009-06-01 10:00\" or RFC 3339."
)]
struct Cli {
    #[command(flatten)]
    context: Context,
    #[command(subcommand)]
    command: Command,
}

/// What every command is given.
#[derive(clap::Args)]
struct Context {
    /// The game's folder [default: the current one if it holds a game, or else /var/lib/nomicd]
    #[arg(short = 'C', value_name = "DIR", default_value = ".", hide_default_value = true, global = true)]
    folder: PathBuf,
    /// Print data as JSON
    #[arg(long, global = true)]
    json: bool,
    /// Whether `-C` was given, for a command that also works with no game.
    #[arg(skip)]
    names_a_game: bool,
}

#[derive(Subcommand)]
enum Command {
    Demo(start::demo::Demo),
    Init(start::init::Init),
    Setup(Box<start::setup::Setup>),
    #[command(flatten)]
    Members(operate::members::Command),
    Run(operate::run::Run),
    #[command(flatten)]
    Upkeep(operate::upkeep::Command),
    Inbox(operate::inbox::Inbox),
    #[command(flatten)]
    Import(rule::import::Command),
    Read(look::read::Read),
    #[command(flatten)]
    Queries(look::queries::Command),
    #[command(flatten)]
    Inquiries(look::inquiries::Command),
    #[command(flatten)]
    Instruction(arguments::Command),
    Deputy(rule::deputy::Deputy),
    Reconcile(look::reconcile::Reconcile),
    Rulings(look::rulings::List),
    Taught(look::taught::Taught),
    #[command(flatten)]
    Code(rule::code::Command),
    Chance(rule::chance::Chance),
    #[command(flatten)]
    Reports(publish::reports::Command),
    Site(publish::site::Site),
    Contract(author::contract::Contract),
    Test(author::test::Test),
    #[command(flatten)]
    Backups(operate::backups::Command),
    #[command(name = apart::COMMAND, hide = true)]
    Apart {
        job: String,
    },
}

impl Context {
    fn books(&self) -> Result<Books> {
        Books::open(&self.folder, play::try_out)
    }
}

impl Command {
    /// Settles which game is meant, and takes on its user if it is the machine's.
    fn enter_game(&self, context: &mut Context) -> Result<()> {
        use operate::{backups::Command as Backups, upkeep::Command as Upkeep};
        match self {
            Self::Demo(_) | Self::Init(_) | Self::Contract(_) | Self::Test(_) | Self::Apart { .. } => {
                return Ok(());
            }
            Self::Upkeep(Upkeep::Completions { .. } | Upkeep::Man)
            | Self::Backups(Backups::Rebuild { .. }) => return Ok(()),
            Self::Read(_) if !context.names_a_game => return Ok(()),
            _ if !context.names_a_game && machine::is_meant() => context.folder = machine::FOLDER.into(),
            _ if !machine::keeps(&context.folder) => return Ok(()),
            _ => {}
        }
        machine::enter()?;
        match self {
            Self::Setup(_) => Ok(()),
            Self::Run(_) | Self::Upkeep(Upkeep::Doctor { .. }) => {
                machine::check_begun().and_then(|()| machine::leave_roots_files())
            }
            _ => machine::check_begun(),
        }
    }

    fn run(self, context: &Context) -> Result<()> {
        match self {
            Self::Demo(command) => command.run(context),
            Self::Init(command) => command.run(context),
            Self::Setup(command) => command.run(context),
            Self::Members(command) => command.run(context),
            Self::Run(command) => command.run(context),
            Self::Upkeep(command) => command.run(context),
            Self::Inbox(command) => command.run(context),
            Self::Import(command) => command.run(context),
            Self::Read(command) => command.run(context),
            Self::Queries(command) => command.run(context),
            Self::Inquiries(command) => command.run(context),
            Self::Backups(command) => command.run(context),
            Self::Instruction(command) => rule::instructions::obey(context, command),
            Self::Deputy(command) => command.run(context),
            Self::Reconcile(command) => command.run(context),
            Self::Rulings(command) => command.run(context),
            Self::Taught(command) => command.run(context),
            Self::Code(command) => command.run(context),
            Self::Chance(command) => command.run(context),
            Self::Reports(command) => command.run(context),
            Self::Site(command) => command.run(context),
            Self::Contract(command) => command.run(context),
            Self::Test(command) => command.run(context),
            Self::Apart { job } if job == play::Audition::NAME => apart::serve::<play::Audition>(),
            Self::Apart { .. } => apart::serve::<report::Sections>(),
        }
    }
}

pub fn main() -> ExitCode {
    let matches = help::grouped(Cli::command()).get_matches();
    let Cli { mut context, command } = Cli::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    context.names_a_game = matches.value_source("folder") == Some(ValueSource::CommandLine);
    daemon::logging::start(if matches!(command, Command::Run(_)) { "info" } else { "warn" });
    let mut result = command.enter_game(&mut context).and_then(|()| command.run(&context));
    // A command that waits for the beacon has been taken back, or can be run again.
    while let Some(awaited) = result.as_ref().err().and_then(|error| error.downcast_ref::<Awaited>()) {
        let supplied = context.books().and_then(|books| daemon::supply_beacon(&books, awaited));
        result = supplied.and_then(|()| Cli::parse().command.run(&context));
    }
    match result {
        Err(error) if !output::is_closed_pipe(&error) => {
            output::complain(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
