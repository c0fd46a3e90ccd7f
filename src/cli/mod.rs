//! The command line.

mod authoring;
mod chance;
mod code;
mod demo;
mod doctor;
mod entries;
mod init;
mod inquiries;
mod keeping;
mod loading;
mod manual;
mod members;
mod moving;
mod operating;
mod output;
mod peek;
mod publishing;
mod queries;
mod read;
mod rulings;
mod run;
mod setup;
mod site;
mod status;
mod terminal;
mod testing;

use crate::clerk::Books;
use crate::{arguments, play};
use anyhow::Result;
use clap::{Parser, Subcommand};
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
    /// The game's folder
    #[arg(short = 'C', value_name = "DIR", default_value = ".", global = true)]
    folder: PathBuf,
    /// Print data as JSON
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Demo),
    Init(init::Init),
    Setup(Box<setup::Setup>),
    #[command(flatten)]
    Members(members::Command),
    Run(run::Run),
    #[command(flatten)]
    Operating(operating::Operating),
    #[command(flatten)]
    Moving(moving::Moving),
    Read(read::Read),
    #[command(flatten)]
    Queries(queries::Queries),
    #[command(flatten)]
    Inquiries(inquiries::Command),
    #[command(flatten)]
    Instruction(arguments::Command),
    Reconcile(loading::Reconcile),
    Rulings(rulings::List),
    #[command(flatten)]
    Code(code::Code),
    Chance(chance::Chance),
    #[command(flatten)]
    Publishing(publishing::Publishing),
    Site(site::Site),
    Contract(authoring::Contract),
    Test(testing::Test),
    #[command(flatten)]
    Keeping(keeping::Keeping),
}

impl Context {
    fn books(&self) -> Result<Books> {
        Books::open(&self.folder, play::try_out)
    }
}

pub fn main() -> ExitCode {
    let Cli { context, command } = Cli::parse();
    crate::daemon::logging::start(if matches!(command, Command::Run(_)) { "info" } else { "warn" });
    let result = match command {
        Command::Demo(command) => command.run(&context),
        Command::Init(command) => command.run(&context),
        Command::Setup(command) => command.run(&context),
        Command::Members(command) => command.run(&context),
        Command::Run(command) => command.run(&context),
        Command::Operating(command) => command.run(&context),
        Command::Moving(command) => command.run(&context),
        Command::Read(command) => command.run(context.json),
        Command::Queries(command) => command.run(&context),
        Command::Inquiries(command) => command.run(&context),
        Command::Keeping(command) => command.run(&context),
        Command::Instruction(command) => entries::obey(&context, command),
        Command::Reconcile(command) => command.run(&context),
        Command::Rulings(command) => command.run(&context),
        Command::Code(command) => command.run(&context),
        Command::Chance(command) => command.run(&context),
        Command::Publishing(command) => command.run(&context),
        Command::Site(command) => command.run(&context),
        Command::Contract(command) => command.run(&context),
        Command::Test(command) => command.run(&context),
    };
    match result {
        Err(error) if !output::is_closed_pipe(&error) => {
            output::complain(&error);
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
